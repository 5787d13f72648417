//! Telling a data set that was packed again from an unrelated one with the same name and ids, where no title can.
//!
//! The fingerprint is a SimHash of how popular and how well rated each id is:
//!
//! ```text
//! bit b = [ Σᵢ s(b, idᵢ) pᵢ/‖p‖ + s'(b, idᵢ) qᵢ/‖q‖ > 0 ]     pᵢ = √nᵢ − mean √n     qᵢ = Σᵤ (rᵤᵢ − μ) / √nᵢ
//! ```
//!
//! where s and s' are hashes onto ±1. Two data sets whose vectors are θ apart differ in θ/π of their bits: half for
//! unrelated ones, and few after some more ratings.

use xxhash_rust::xxh32::xxh32;

use crate::Dataset;

const BITS: usize = 128;

/// In hexadecimal digits.
pub(super) fn of(data: &Dataset) -> String {
    let matrix = data.matrix();
    // For each item, p and q.
    let mut features: Vec<[f64; 2]> = matrix.raters().iter().map(|&count| [f64::from(count).sqrt(), 0.0]).collect();
    let (mut mean_root, mut mean) = (0.0, 0.0);
    for entry in matrix.entries() {
        features[entry.item as usize][1] += entry.value;
        mean += entry.value;
    }
    mean /= matrix.rating_count() as f64;
    features.iter().for_each(|[root, _]| mean_root += root / matrix.item_count() as f64);
    // Above zero, so that a vector which is nothing but rounding error does not count.
    let mut squares = [1e-6; 2];
    for feature in &mut features {
        let [root, sum] = *feature;
        *feature = [root - mean_root, (sum - mean * root * root) / root.max(1.0)];
        squares = [0, 1].map(|kind| squares[kind] + feature[kind] * feature[kind]);
    }

    let mut projections = [0.0; BITS];
    for (item, feature) in data.catalog().items().iter().zip(features) {
        let (values, mut signs) = ([0, 1].map(|kind| feature[kind] / squares[kind].sqrt()), 0);
        for at in 0..2 * BITS {
            signs = if at % 32 == 0 { xxh32(item.id.as_bytes(), at as u32) } else { signs >> 1 };
            projections[at % BITS] += if signs & 1 == 1 { values[at / BITS] } else { -values[at / BITS] };
        }
    }
    let digit = |four: &[f64]| four.iter().fold(0, |digit, &projection| digit << 1 | usize::from(projection > 0.0));
    projections.chunks(4).map(|four| char::from(b"0123456789abcdef"[digit(four) % 16])).collect()
}

/// Whether under a third of the bits differ, which is a cosine above one half.
pub(super) fn are_alike(a: &str, b: &str) -> bool {
    let digit = |byte: u8| char::from(byte).to_digit(16).unwrap_or(0);
    let differing: u32 = a.bytes().zip(b.bytes()).map(|(a, b)| (digit(a) ^ digit(b)).count_ones()).sum();
    a.len() == b.len() && 3 * (differing as usize) < BITS
}
