//! Counting pairs: `G = XᵀX`, of which each item keeps the entries that stand out, with the people behind each.
//!
//! ```text
//! rank_ij = G_ij · trend_j^TREND / (G_jj / mean G + FLOOR)^damping
//! ```

use super::baskets::{Baskets, Estimator};
use crate::classic::parts::map;
use crate::linalg::highest;

/// So many of each item's pairs are kept, so that enough are left whatever number of people is asked of them.
const CANDIDATES: usize = 96;
const TREND: f32 = 0.2;
const FLOOR: f32 = 0.3;
/// The items are counted in this many interleaved runs, each with its own scratch space.
const RUNS: usize = 8;

#[derive(Clone, Copy)]
pub struct Pair {
    pub other: u32,
    pub rank: f32,
    /// How many different people had both in one basket.
    pub people: u32,
}

pub struct Pairs {
    pub estimator: Estimator,
    /// For each item, from the highest rank down.
    pub candidates: Vec<Vec<Pair>>,
    /// `G_ii`.
    pub squares: Vec<f32>,
    /// All of `G`, which only the regression has.
    pub gram: Vec<Vec<f32>>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    sum: f32,
    people: u32,
    /// One more than the last person who was counted.
    last: u32,
}

impl Pairs {
    pub fn count(baskets: &Baskets) -> Self {
        let (Baskets { estimator, rows, trends }, items) = (baskets, baskets.trends.len());
        let (mut columns, mut squares) = (vec![Vec::new(); items], vec![0.0; items]);
        for (basket, (_, row)) in (0_u32..).zip(rows) {
            for &(item, value) in row {
                columns[item as usize].push((basket, value));
                squares[item as usize] += value * value;
            }
        }
        let (is_dense, mean) = (*estimator == Estimator::Regression, squares.iter().sum::<f32>() / items as f32);
        let damping = if is_dense { 0.7 } else { 0.12 };
        let factor = |(square, trend): (&f32, &f32)| trend.powf(TREND) / (square / mean + FLOOR).powf(damping);
        let factors: Vec<f32> = squares.iter().zip(trends).map(factor).collect();

        let run = |first: usize| {
            let (mut tallies, mut met) = (vec![Tally::default(); items], Vec::new());
            let of_item = |item: usize| {
                for &(basket, own) in &columns[item] {
                    let (person, row) = &rows[basket as usize];
                    for &(other, value) in row {
                        let tally = &mut tallies[other as usize];
                        if tally.last == 0 {
                            met.push(other);
                        }
                        let people = tally.people + u32::from(tally.last != person + 1);
                        *tally = Tally { sum: tally.sum + own * value, people, last: person + 1 };
                    }
                }
                let dense: Vec<f32> =
                    tallies.iter().take(if is_dense { items } else { 0 }).map(|one| one.sum).collect();
                let pair = |other: u32| {
                    let Tally { sum, people, .. } = std::mem::take(&mut tallies[other as usize]);
                    Pair { other, rank: sum * factors[other as usize] * f32::from(other as usize != item), people }
                };
                let pairs: Vec<Pair> = met.drain(..).map(pair).collect();
                let best = highest(pairs.iter().map(|pair| pair.rank).collect()).take(CANDIDATES);
                (best.map(|at| pairs[at as usize]).collect(), dense)
            };
            (first..items).step_by(RUNS).map(of_item).collect::<Vec<(Vec<Pair>, _)>>().into_iter()
        };
        let mut runs = map(RUNS, 1, run);
        let (candidates, gram) = (0..items).filter_map(|item| runs[item % RUNS].next()).unzip();
        Self { estimator: *estimator, candidates, squares, gram }
    }
}
