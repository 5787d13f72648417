//! The covariance of one visitor's ratings of two items: a linear kernel, `k(i, j) = φ_i·φ_j`.
//!
//! ```text
//! φ_i = [ Σ_j S_ij·ψ_j,  σ_f·X_if,  σ_constant,  σ_bias·b_i,  σ_popularity·ln(12·((S·n)_i + 1) / max n) ]
//! ψ_j = [ σ_opinion·e_uj / √(Σ_u e_uj² + opinion_prior),  σ_seen·[u rated j] / √(n_j + seen_prior),  σ_factors·d_j ]      u on the panel
//! ```
//!
//! `φ` has two entries for each advisor and is never written out: its products are passes over the panel's columns.

use wide::i16x8;

use super::columns::{LANES, add_column, meet, spread_out, weigh};
use super::member::Member;
use crate::linalg::{BLOCK, Block, Square};
use crate::model::fit::biases::Biases;
use crate::model::fit::borrowing::Borrowing;
use crate::model::fit::factors::{Factors, inverse_norm};
use crate::model::fit::features::{Feature, Features, Field};
use crate::model::fit::interactions::Interactions;
use crate::model::fit::panel::{Panel, STEPS};
use crate::order::order_by;

/// The entries of `φ` that every item has. They are numbered before the features.
const UNIVERSAL: u32 = 3;
/// The most popular item has about this many times the raters of a usual one.
const MOST_OVER_USUAL: f32 = 12.0;

/// Each `σ²`: the variance of a rating that a part of `φ` can account for.
#[derive(Clone, Copy)]
pub struct Variances {
    pub opinion: f32,
    pub seen: f32,
    pub factors: f32,
    /// By [`Field`].
    pub fields: [f32; Field::ALL.len()],
    pub constant: f32,
    pub bias: f32,
    pub popularity: f32,
    pub opinion_prior: f32,
    /// The raters at which the fact of having rated an item counts by half.
    pub seen_prior: f32,
}

/// What `φ` is made of.
#[derive(Clone, Copy)]
pub struct Ingredients<'a> {
    pub biases: &'a Biases,
    pub borrowing: &'a Borrowing,
    pub features: &'a Features,
    pub interactions: &'a Interactions,
    pub factors: &'a Factors,
    pub panel: &'a Panel,
}

/// A vector in the space of `φ`.
pub struct Weights {
    /// For each seat, the weight of its residual and of its having rated the item.
    seats: Vec<[f32; 2]>,
    direction: Block,
    features: Vec<f32>,
}

/// Some items, with what is worth keeping of their `φ`.
pub struct Basis {
    /// Every source of the items, once.
    pub sources: Vec<u32>,
    /// The [`Kernel::scales`] of each of those.
    scales: Vec<[f32; 2]>,
    /// The entries of `S`: an item's place, its source's place, and the share.
    links: Vec<(usize, usize, f32)>,
    directions: Vec<Block>,
    features: Vec<Feature>,
    /// Where each item's features start, and where the next would.
    starts: Vec<usize>,
    /// What each item adds to its own `k(i, i)` for being a series of one.
    pub lone_variances: Vec<f32>,
}

pub struct Kernel<'a> {
    of: Ingredients<'a>,
    /// Each `σ`.
    deviations: Variances,
    /// The visitor's own seat, which is left empty.
    absent: Option<usize>,
    member: Option<Member<'a>>,
}

impl Basis {
    pub fn len(&self) -> usize {
        self.directions.len()
    }

    fn features(&self, at: usize) -> &[Feature] {
        &self.features[self.starts[at]..self.starts[at + 1]]
    }

    /// Each item's direction and first features, which are the commonest. These hold the kernel's largest eigenvalues.
    pub fn dense(&self) -> Vec<[Block; 2]> {
        let dense = |(at, &direction): (usize, &Block)| {
            let mut first = Block::ZERO;
            for feature in self.features(at).iter().filter(|feature| (feature.id as usize) < BLOCK) {
                first[feature.id as usize] = feature.value;
            }
            [direction, first]
        };
        self.directions.iter().enumerate().map(dense).collect()
    }
}

impl<'a> Kernel<'a> {
    /// The kernel for `member`, who never advises themself, or for someone who is not in the data.
    pub fn new(of: Ingredients<'a>, variances: Variances, member: Option<u32>) -> Self {
        let mut deviations = variances;
        let Variances { opinion, seen, factors, fields, constant, bias, popularity, .. } = &mut deviations;
        for variance in [opinion, seen, factors, constant, bias, popularity].into_iter().chain(fields) {
            *variance = variance.sqrt();
        }
        Self {
            of,
            deviations,
            absent: member.and_then(|user| of.panel.seat_of(user)),
            member: member.map(|user| Member::new(of.biases, of.interactions, of.factors, user)),
        }
    }

    /// `b_i`, as the others' ratings make it.
    pub fn bias(&self, item: u32) -> f32 {
        self.member
            .as_ref()
            .map_or(self.of.biases.items[item as usize], |member| member.item_bias(item, self.of.biases))
    }

    /// It is borrowed too, or a new item would be taken for an obscure one.
    fn log_popularity(&self, item: u32) -> f32 {
        let Interactions { support, max_support, .. } = self.of.interactions;
        let others = |(source, share): (u32, f32)| {
            let own = self.member.as_ref().is_some_and(|member| member.has_rated(source));
            share * support[source as usize].saturating_sub(own.into()) as f32
        };
        (MOST_OVER_USUAL * (self.of.borrowing.sources(item).map(others).sum::<f32>() + 1.0) / max_support).ln()
    }

    /// What a stored residual, and its mere presence, are multiplied by in `ψ`.
    fn scales(&self, source: u32) -> [f32; 2] {
        let (panel, deviations) = (self.of.panel, &self.deviations);
        let opinion = deviations.opinion / (panel.squares[source as usize] + deviations.opinion_prior).sqrt();
        [opinion / STEPS, deviations.seen / (panel.column(source).len() as f32 + deviations.seen_prior).sqrt()]
    }

    fn direction(&self, item: u32) -> Block {
        let (Ingredients { factors, interactions, borrowing, .. }, mut sum) = (self.of, Block::ZERO);
        let Some(member) = &self.member else { return factors.direction(borrowing, item, self.deviations.factors) };
        for (source, share) in borrowing.sources(item) {
            let own = member.factors(source, factors.items[source as usize]);
            let norm = inverse_norm(&own, interactions.item_weights[source as usize]);
            sum.add(share * self.deviations.factors * norm, &own);
        }
        sum
    }

    fn features(&self, item: u32) -> impl Iterator<Item = Feature> {
        let (Variances { fields, constant, bias, popularity, .. }, features) = (self.deviations, self.of.features);
        let universal = [constant, bias * self.bias(item), popularity * self.log_popularity(item)];
        let own = move |&Feature { id, value }| Feature {
            id: UNIVERSAL + id,
            value: value * fields[features.field(id) as usize],
        };
        (0..).zip(universal).map(|(id, value)| Feature { id, value }).chain(features.of_item(item).iter().map(own))
    }

    pub fn basis(&self, items: &[u32]) -> Basis {
        let (mut features, mut starts, mut entries) = (Vec::new(), vec![0], Vec::new());
        for (at, &item) in items.iter().enumerate() {
            features.extend(self.features(item));
            starts.push(features.len());
            entries.extend(self.of.borrowing.sources(item).map(|(source, share)| (at, source, share)));
        }
        let (mut sources, mut links) = (Vec::new(), Vec::with_capacity(entries.len()));
        for entry in order_by(entries.iter().map(|entry| entry.1)) {
            let (at, source, share) = entries[entry as usize];
            sources.extend((sources.last() != Some(&source)).then_some(source));
            links.push((at, sources.len() - 1, share));
        }
        let lone = |&item: &u32| {
            let series = self.deviations.fields[Field::Series as usize];
            series * series * f32::from(self.of.features.of_field(item, Field::Series).next().is_none())
        };
        let directions = items.iter().map(|&item| self.direction(item)).collect();
        let (scales, lone_variances) =
            (sources.iter().map(|&source| self.scales(source)).collect(), items.iter().map(lone).collect());
        Basis { sources, scales, links, directions, features, starts, lone_variances }
    }

    /// The sum of the items' `φ`, each times its amount.
    pub fn combine(&self, basis: &Basis, amounts: &[f32]) -> Weights {
        let (mut seats, mut on_sources) = (vec![[0.0; 2]; self.of.panel.users.len()], vec![0.0; basis.sources.len()]);
        basis.links.iter().for_each(|&(at, source, share)| on_sources[source] += share * amounts[at]);
        for ((&source, scales), amount) in basis.sources.iter().zip(&basis.scales).zip(on_sources) {
            add_column(self.of.panel.column(source), scales.map(|scale| scale * amount), &mut seats);
        }
        if let Some(seat) = self.absent {
            seats[seat] = [0.0; 2];
        }
        let (mut direction, mut features) = (Block::ZERO, self.no_features());
        for (at, &amount) in amounts.iter().enumerate() {
            direction.add(amount, &basis.directions[at]);
            basis.features(at).iter().for_each(|feature| features[feature.id as usize] += amount * feature.value);
        }
        Weights { seats, direction, features }
    }

    fn no_features(&self) -> Vec<f32> {
        vec![0.0; UNIVERSAL as usize + self.of.features.fields.len()]
    }

    /// The product of `weights` with the advisors' part of one source's `ψ`.
    pub fn panel_product(&self, source: u32, weights: &Weights) -> f32 {
        self.scaled_product(source, self.scales(source), weights)
    }

    fn scaled_product(&self, source: u32, [opinion, seen]: [f32; 2], weights: &Weights) -> f32 {
        let [opinions, seens] = weigh(self.of.panel.column(source), &weights.seats);
        opinions * opinion + seens * seen
    }

    /// The product of `weights` with the rest of `item`'s `φ`.
    pub fn own_product(&self, item: u32, weights: &Weights) -> f32 {
        self.direction(item).dot(&weights.direction) + sparse_dot(self.features(item), &weights.features)
    }

    /// The product of `weights` with `item`'s `φ`.
    pub fn product(&self, item: u32, weights: &Weights) -> f32 {
        let advised =
            self.of.borrowing.sources(item).map(|(source, share)| share * self.panel_product(source, weights));
        advised.sum::<f32>() + self.own_product(item, weights)
    }

    /// [`product`](Self::product) for each item of `basis`.
    pub fn products(&self, basis: &Basis, weights: &Weights) -> Vec<f32> {
        let scaled = basis.sources.iter().zip(&basis.scales);
        let advised: Vec<f32> = scaled.map(|(&source, &scales)| self.scaled_product(source, scales, weights)).collect();
        let own = |at: usize| {
            basis.directions[at].dot(&weights.direction)
                + sparse_dot(basis.features(at).iter().copied(), &weights.features)
        };
        let mut products: Vec<f32> = (0..basis.len()).map(own).collect();
        basis.links.iter().for_each(|&(at, source, share)| products[at] += share * advised[source]);
        products
    }

    /// `k` for each pair of the items.
    pub fn gram(&self, basis: &Basis) -> Square {
        let (mut gram, mut spread) = (Square::zeros(basis.len()), self.no_features());
        for row in 0..basis.len() {
            basis.features(row).iter().for_each(|feature| spread[feature.id as usize] += feature.value);
            for column in row..basis.len() {
                gram[[row, column]] = basis.directions[row].dot(&basis.directions[column])
                    + sparse_dot(basis.features(column).iter().copied(), &spread);
            }
            gram[[row, row]] += basis.lone_variances[row];
            basis.features(row).iter().for_each(|feature| spread[feature.id as usize] = 0.0);
        }
        let advised = self.panel_gram(basis);
        for &(row, one, share) in &basis.links {
            for &(column, other, other_share) in basis.links.iter().filter(|link| link.0 >= row) {
                gram[[row, column]] += share * other_share * advised[[one.min(other), one.max(other)]];
            }
        }
        gram
    }

    /// The products of the advisors' parts of the sources' `ψ`.
    fn panel_gram(&self, Basis { sources, scales, .. }: &Basis) -> Square {
        let (panel, mut gram) = (self.of.panel, Square::zeros(sources.len()));
        // Several items are spread out by seat, so that one pass over another item meets them all.
        let mut spread = vec![i16x8::ZERO; panel.users.len()];
        for (first, batch) in (0..).step_by(LANES).zip(sources.chunks(LANES)) {
            spread.fill(i16x8::ZERO);
            batch.iter().enumerate().for_each(|(lane, &source)| spread_out(panel.column(source), lane, &mut spread));
            if let Some(seat) = self.absent {
                spread[seat] = i16x8::ZERO;
            }
            for (column, &source) in sources.iter().enumerate().skip(first) {
                for (row, [opinions, seens]) in (first..=column).zip(meet(panel.column(source), &spread)) {
                    gram[[row, column]] =
                        opinions * scales[row][0] * scales[column][0] + seens * scales[row][1] * scales[column][1];
                }
            }
        }
        gram
    }
}

#[inline]
fn sparse_dot(features: impl Iterator<Item = Feature>, weights: &[f32]) -> f32 {
    features.map(|feature| feature.value * weights[feature.id as usize]).sum()
}
