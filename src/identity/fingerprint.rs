//! Telling a data set that was packed again from an unrelated one with the same name and ids, where no title can.
//!
//! The fingerprint is a SimHash of how popular and how well rated each id is:
//!
//! ```text
//! bit b = [ Σᵢ α s(b, idᵢ) pᵢ/‖p‖ + β s'(b, idᵢ) qᵢ/‖q‖ > 0 ]     pᵢ = √nᵢ − mean √n     qᵢ = Σᵤ (rᵤᵢ − μ) / √nᵢ
//! ```
//!
//! where s and s' are hashes onto ±1. Two data sets whose vectors are θ apart differ in θ/π of their bits: half for
//! unrelated ones, and few after some more ratings.
//!
//! Any two sets whose ids run in order of popularity have much the same p, so α = 1 − ρ², where ρ is the rank correlation
//! of id and popularity. β is 1 where there are ratings. Positive-only data has β = ρ², and in place of rᵤᵢ a hash of
//! the user's other items, not divided by √nᵢ. That makes q a random projection of what goes with what.

use xxhash_rust::xxh32::xxh32;

use crate::Dataset;
use crate::catalog::Item;
use crate::ratings::Entry;

const BITS: usize = 128;

/// In hexadecimal digits.
pub(super) fn of(data: &Dataset) -> String {
    let matrix = data.matrix();
    // For each item, p and q.
    let mut features: Vec<[f64; 2]> = matrix.raters().iter().map(|&count| [f64::from(count).sqrt(), 0.0]).collect();
    let (mut mean_root, mut mean) = (0.0, 0.0);
    let company = data.scale().is_none().then(|| Company::of(data));
    for entry in matrix.entries() {
        let value = company.as_ref().map_or(entry.value, |company| company.beside(entry));
        features[entry.item as usize][1] += value;
        mean += value;
    }
    mean /= matrix.rating_count() as f64;
    features.iter().for_each(|[root, _]| mean_root += root / matrix.item_count() as f64);
    // Above zero, so that a vector which is nothing but rounding error does not count.
    let mut squares = [1e-6; 2];
    for feature in &mut features {
        let [root, sum] = *feature;
        // Mixing gives a rare item other company each time, so there the popular items must count most.
        let spread = if company.is_some() { 1.0 } else { root.max(1.0) };
        *feature = [root - mean_root, (sum - mean * root * root) / spread];
        squares = [0, 1].map(|kind| squares[kind] + feature[kind] * feature[kind]);
    }

    let orderliness = rank_correlation(data.catalog().by_id()).powi(2);
    let weights = [1.0 - orderliness, if company.is_some() { orderliness } else { 1.0 }];
    let mut projections = [0.0; BITS];
    for (item, feature) in data.catalog().items().iter().zip(features) {
        let (values, mut signs) = ([0, 1].map(|kind| weights[kind] * feature[kind] / squares[kind].sqrt()), 0);
        for at in 0..2 * BITS {
            signs = if at % 32 == 0 { xxh32(item.id.as_bytes(), at as u32) } else { signs >> 1 };
            projections[at % BITS] += if signs & 1 == 1 { values[at / BITS] } else { -values[at / BITS] };
        }
    }
    let digit = |four: &[f64]| four.iter().fold(0, |digit, &projection| digit << 1 | usize::from(projection > 0.0));
    projections.chunks(4).map(|four| char::from(b"0123456789abcdef"[digit(four) % 16])).collect()
}

/// Spearman's, between the places in a permutation and its values.
fn rank_correlation(order: &[u32]) -> f64 {
    let count = order.len() as f64;
    let squares: f64 = (0..).zip(order).map(|(place, &rank)| (f64::from(place) - f64::from(rank)).powi(2)).sum();
    1.0 - 6.0 * squares / (count * (count * count - 1.0)).max(1.0)
}

/// A hash onto ±1 for each item, and for each user the sum of those and their number.
struct Company {
    signs: Vec<f64>,
    totals: Vec<[f64; 2]>,
}

impl Company {
    fn of(data: &Dataset) -> Self {
        let sign = |item: &Item| if xxh32(item.id.as_bytes(), u32::MAX) & 1 == 1 { 1.0 } else { -1.0 };
        let signs: Vec<f64> = data.catalog().items().iter().map(sign).collect();
        let mut totals = vec![[0.0; 2]; data.matrix().user_count()];
        for entry in data.matrix().entries() {
            let [sum, count] = totals[entry.user as usize];
            totals[entry.user as usize] = [sum + signs[entry.item as usize], count + 1.0];
        }
        Self { signs, totals }
    }

    /// The hash of the user's items other than this one, scaled so that long histories do not outweigh the rest.
    fn beside(&self, entry: Entry) -> f64 {
        let [sum, count] = self.totals[entry.user as usize];
        (sum - self.signs[entry.item as usize]) / count.sqrt()
    }
}

/// Whether under a third of the bits differ, which is a cosine above one half.
pub(super) fn are_alike(a: &str, b: &str) -> bool {
    let digit = |byte: u8| char::from(byte).to_digit(16).unwrap_or(0);
    let differing: u32 = a.bytes().zip(b.bytes()).map(|(a, b)| (digit(a) ^ digit(b)).count_ones()).sum();
    a.len() == b.len() && 3 * (differing as usize) < BITS
}
