//! The chance that user U likes item M is the sum of A(U, c) P(c, d) B(M, d) over clusters c of users and d of items.
//!
//! A rating counts as a like by how far up the scale it is, and a chance is shown as that far up the scale.

use rand::RngExt;

use super::{accumulate, shares};
use crate::Dataset;
use crate::classic::filters::{ITEM_CLUSTERS, SEED, USER_CLUSTERS, predicts};
use crate::classic::parts::{Levels, inner, map, random_for, rows_of, transposed};
use crate::classic::settings::{PASSES, Settings};
use crate::ratings::Rated;
use crate::scorer::Scorer;

/// Made-up ratings for each cluster, which keep a short history from being fitted exactly.
const SMOOTHING: f64 = 0.05;
/// The EM steps that fit one person's memberships for a query.
const FOLD_IN_STEPS: usize = 30;

type Table = Vec<Vec<f64>>;

/// What a rating adds to the likes and to the dislikes, over the chance that the model gives each.
fn surprise(share: f64, chance: f64) -> [f64; 2] {
    [share / chance, (1.0 - share) / (1.0 - chance)]
}

/// One EM step for one user's or item's memberships. `chances` has, for everything on the other side, the chance of
/// a like in each cluster of this side.
fn refit(own: &[f64], ratings: &[Rated], chances: &Table, levels: Levels) -> Vec<f64> {
    let (mut pull, mut base) = (vec![0.0; own.len()], 0.0);
    for rated in ratings {
        let chances = &chances[rated.item as usize];
        let [like, dislike] = surprise(levels.share(rated.value), inner(own, chances));
        accumulate(&mut pull, chances, like - dislike);
        base += dislike;
    }
    shares(own.iter().zip(pull).map(|(share, pull)| share * (base + pull) + SMOOTHING).collect())
}

/// Each of `memberships` against each row of `blocks`.
fn project(memberships: &Table, blocks: &Table) -> Table {
    memberships.iter().map(|shares| blocks.iter().map(|block| inner(block, shares)).collect()).collect()
}

pub(super) fn fit(settings: &Settings, data: &Dataset) -> Box<dyn Scorer> {
    let (rows, levels) = (rows_of(data.matrix()), Levels::of(data.scale()));
    let columns = transposed(&rows, data.matrix().item_count());
    let (tall, wide) = (settings.get(USER_CLUSTERS), settings.get(ITEM_CLUSTERS));
    let mut random = random_for(settings.get(SEED) as u64, &[]);
    let mut blocks: Table = (0..tall).map(|_| (0..wide).map(|_| random.random_range(0.05..0.95)).collect()).collect();
    let even = |count| shares(vec![1.0; count]);
    let (mut users, mut items) = (vec![even(tall); rows.len()], vec![even(wide); columns.len()]);
    for _ in 0..settings.get(PASSES) {
        let flipped = (0..wide).map(|column| blocks.iter().map(|row| row[column]).collect()).collect();
        let chances = project(&users, &flipped);
        items = map(columns.len(), 64, |item| refit(&items[item], &columns[item], &chances, levels));
        let chances = project(&items, &blocks);
        users = map(rows.len(), 64, |user| refit(&users[user], &rows[user], &chances, levels));
        let by_user = map(rows.len(), 64, |user| {
            let mut sums = [vec![0.0; wide], vec![0.0; wide]];
            for &Rated { item, value } in rows[user].iter() {
                let times = surprise(levels.share(value), inner(&users[user], &chances[item as usize]));
                sums.iter_mut().zip(times).for_each(|(sums, times)| accumulate(sums, &items[item as usize], times));
            }
            sums
        });
        for (row, block) in blocks.iter_mut().enumerate() {
            for (column, chance) in block.iter_mut().enumerate() {
                let total =
                    |side: usize| users.iter().zip(&by_user).map(|(a, sums)| a[row] * sums[side][column]).sum::<f64>();
                let (likes, dislikes) = (*chance * total(0) + SMOOTHING, (1.0 - *chance) * total(1) + SMOOTHING);
                *chance = likes / (likes + dislikes);
            }
        }
    }
    let chances = project(&items, &blocks);
    let mut typical = vec![0.0; tall];
    users.iter().for_each(|user| accumulate(&mut typical, user, 1.0 / rows.len() as f64));
    predicts(move |history, asked| {
        let step = |own: Vec<f64>, _| refit(&own, history.ratings(), &chances, levels);
        let own = match history.member() {
            Some(user) => users[user as usize].clone(),
            None if history.ratings().is_empty() => typical.clone(),
            None => (0..FOLD_IN_STEPS).fold(typical.clone(), step),
        };
        asked.iter().map(|&item| Some(levels.at(inner(&own, &chances[item as usize])))).collect()
    })
}
