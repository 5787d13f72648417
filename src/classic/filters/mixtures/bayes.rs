//! Each user is of one hidden class, and a class rates each item independently of the others.

use rand::RngExt;

use super::{Habits, accumulate, posterior, shares};
use crate::Dataset;
use crate::classic::filters::{SEED, USER_CLUSTERS, predicts};
use crate::classic::parts::{Levels, inner, map, random_for, rows_of, transposed};
use crate::classic::settings::{PASSES, Settings};
use crate::ratings::Rated;
use crate::scorer::Scorer;

/// Each class's ratings of an item are smoothed with this many made-up ones, spread as the class's ratings at large.
const SMOOTHING: f64 = 5.0;

struct Model {
    levels: Levels,
    prior: Vec<f64>,
    /// For each item that anyone rated.
    habits: Vec<Habits>,
}

impl Model {
    /// The M step: the model that best fits users who belong to the classes by these `memberships`.
    fn new(columns: &[Vec<Rated>], memberships: &[Vec<f64>], levels: Levels) -> Self {
        let classes = memberships[0].len();
        let counts = map(columns.len(), 64, |item| {
            let mut counts = vec![0.0; levels.count() * classes];
            for rated in &columns[item] {
                accumulate(
                    &mut counts[levels.nearest(rated.value) * classes..],
                    &memberships[rated.item as usize],
                    1.0,
                );
            }
            counts
        });
        let (mut at_large, mut sizes) = (vec![1.0; levels.count() * classes], vec![1.0; classes]);
        counts.iter().for_each(|counts| accumulate(&mut at_large, counts, 1.0));
        memberships.iter().for_each(|membership| accumulate(&mut sizes, membership, 1.0));
        let at_large: Vec<f64> = Habits::new(at_large, levels).logs.iter().map(|log| log.exp()).collect();
        let habits = map(columns.len(), 64, |item| {
            let mut counts = counts[item].clone();
            accumulate(&mut counts, &at_large, SMOOTHING);
            Habits::new(counts, levels)
        });
        Self { levels, prior: sizes.iter().map(|size| size.ln()).collect(), habits }
    }

    /// The E step: the chance that someone with `ratings` is of each class.
    fn membership(&self, ratings: &[Rated]) -> Vec<f64> {
        let evidence =
            |rated: &Rated| Some(self.habits.get(rated.item as usize)?.evidence(self.levels.nearest(rated.value)));
        posterior(&self.prior, ratings.iter().filter_map(evidence))
    }
}

pub(super) fn fit(settings: &Settings, data: &Dataset) -> Box<dyn Scorer> {
    let (rows, levels) = (rows_of(data.matrix()), Levels::of(data.scale()));
    let columns = transposed(&rows, data.matrix().raters().partition_point(|&raters| raters > 0));
    let mut random = random_for(settings.get(SEED) as u64, &[]);
    // Nearly even to start with: a firm first guess would be learnt by heart and never left.
    let mut guess = || shares((0..settings.get(USER_CLUSTERS)).map(|_| random.random_range(1.0..1.1)).collect());
    let mut model = Model::new(&columns, &rows.iter().map(|_| guess()).collect::<Vec<_>>(), levels);
    for _ in 0..settings.get(PASSES) {
        model = Model::new(&columns, &map(rows.len(), 64, |user| model.membership(&rows[user])), levels);
    }
    predicts(move |history, items| {
        let membership = model.membership(history.ratings());
        items.iter().map(|&item| Some(inner(&membership, &model.habits.get(item as usize)?.expected))).collect()
    })
}
