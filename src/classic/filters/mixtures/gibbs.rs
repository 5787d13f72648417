//! Each user and each item is in one hidden cluster, and each pair of clusters has its own spread of ratings.

use rand::RngExt;
use rand_pcg::Pcg64;

use super::{Habits, posterior};
use crate::Dataset;
use crate::classic::filters::{ITEM_CLUSTERS, SEED, USER_CLUSTERS, predicts};
use crate::classic::parts::{Levels, inner, map, random_for, rows_of, transposed};
use crate::classic::settings::{PASSES, Settings};
use crate::ratings::Rated;
use crate::scorer::Scorer;

/// Predictions average this many of the last sweeps.
const KEPT: usize = 10;

/// The model as one side sees it: users looking at clustered items, or items looking at clustered users.
struct View {
    levels: Levels,
    prior: Vec<f64>,
    /// The cluster of everything on the other side.
    others: Vec<usize>,
    /// For each cluster of the other side.
    habits: Vec<Habits>,
}

/// One side's clusters.
struct Side {
    homes: Vec<usize>,
    count: usize,
}

impl View {
    /// Draws the parameters, given both sides' clusters. `rows` are the ratings of `own`.
    fn draw<R: AsRef<[Rated]>>(rows: &[R], own: &Side, other: &Side, levels: Levels, random: &mut Pcg64) -> Self {
        let (mut counts, mut sizes) = (vec![vec![1; levels.count() * own.count]; other.count], vec![1; own.count]);
        for (row, &home) in rows.iter().zip(&own.homes) {
            sizes[home] += 1;
            for rated in row.as_ref() {
                counts[other.homes[rated.item as usize]][levels.nearest(rated.value) * own.count + home] += 1;
            }
        }
        let mut draw = |counts: &[u32]| counts.iter().map(|&count| gamma(count, random)).collect::<Vec<_>>();
        let habits = counts.iter().map(|counts| Habits::new(draw(counts), levels)).collect();
        Self { levels, prior: draw(&sizes).iter().map(|size| size.ln()).collect(), others: other.homes.clone(), habits }
    }

    fn habits(&self, other: u32) -> &Habits {
        &self.habits[self.others[other as usize]]
    }

    fn membership(&self, ratings: &[Rated]) -> Vec<f64> {
        posterior(
            &self.prior,
            ratings.iter().map(|rated| self.habits(rated.item).evidence(self.levels.nearest(rated.value))),
        )
    }

    /// Draws each row's cluster anew.
    fn redraw<R: AsRef<[Rated]> + Sync>(&self, rows: &[R], random: &mut Pcg64) -> Vec<usize> {
        let draws: Vec<f64> = rows.iter().map(|_| random.random()).collect();
        map(rows.len(), 64, |at| {
            let mut left = draws[at];
            let is_drawn = |chance: &f64| {
                left -= chance;
                left < 0.0
            };
            self.membership(rows[at].as_ref()).iter().position(is_drawn).unwrap_or(0)
        })
    }
}

/// A Gamma draw of whole shape, as a sum of exponential ones. Normalised, such draws are a Dirichlet draw.
fn gamma(shape: u32, random: &mut Pcg64) -> f64 {
    // Sixteen uniform draws can be multiplied without underflow, and then share one logarithm.
    let mut log_of_product = |count| (0..count).map(|_| random.random_range(f64::EPSILON..1.0)).product::<f64>().ln();
    -(0..shape).step_by(16).map(|done| log_of_product((shape - done).min(16))).sum::<f64>()
}

pub(super) fn fit(settings: &Settings, data: &Dataset) -> Box<dyn Scorer> {
    let (rows, levels) = (rows_of(data.matrix()), Levels::of(data.scale()));
    let columns = transposed(&rows, data.matrix().item_count());
    let mut random = random_for(settings.get(SEED) as u64, &[]);
    let mut scatter = |size, count| Side { homes: (0..size).map(|_| random.random_range(0..count)).collect(), count };
    let mut users = scatter(rows.len(), settings.get(USER_CLUSTERS));
    let mut items = scatter(columns.len(), settings.get(ITEM_CLUSTERS));
    let mut kept = Vec::new();
    for left in (0..settings.get(PASSES)).rev() {
        items.homes = View::draw(&columns, &items, &users, levels, &mut random).redraw(&columns, &mut random);
        let view = View::draw(&rows, &users, &items, levels, &mut random);
        users.homes = view.redraw(&rows, &mut random);
        kept.extend((left < KEPT).then_some(view));
    }
    predicts(move |history, items| {
        let views: Vec<_> = kept.iter().map(|view| (view, view.membership(history.ratings()))).collect();
        let total = |item| views.iter().map(|(view, chances)| inner(chances, &view.habits(item).expected)).sum::<f64>();
        items.iter().map(|&item| Some(total(item) / views.len() as f64)).collect()
    })
}
