//! Shelves: short lists that share no item. Each is the visitor's own list, narrowed to a subject.

mod tastes;
mod themes;

use super::{Outlook, candidates, ranked};
use crate::linalg::{Scored, highest};
use crate::model::fit::features::Field;
use crate::model::{Model, Query};
use crate::tree::NodeId;

const MAKERS: usize = 2;
/// A keen viewer has seen everything by their first few favourites, so this many are tried.
const MAKERS_TRIED: usize = 16;
/// The likes that a shelf is said to be like.
const EXAMPLES: usize = 2;
/// A shelf that cannot get this many items is left out.
const FEWEST: usize = 3;
const RECENT_YEARS: i16 = 3;
/// How far above the visitor's mean a maker's items must be in all, as `z`. Every like counts as a little above.
const ESTEEM: f32 = 0.6;
const ESTEEM_OF_A_LIKE: f32 = 0.35;

/// What a shelf holds. Themes, tags and makers are features. A taste without a tag may have a second genre in its place.
pub enum Subject {
    Taste { leaf: NodeId, theme: Option<u32>, tag: Option<u32> },
    Recent,
    Maker(u32),
    Finds,
    Watchlist,
}

/// A shelf in the model's terms.
pub struct Stack {
    pub subject: Subject,
    /// The likes that it grew from.
    pub examples: Vec<u32>,
    pub items: Vec<u32>,
}

struct Shelver<'a> {
    party: &'a [Outlook<'a>; 1],
    query: &'a Query<'a>,
    model: &'a Model,
    /// Zero for an item that is closed or on a shelf.
    interests: Vec<f32>,
    count: usize,
    stacks: Vec<Stack>,
}

/// Shelves of up to `count` of the `open` items. Those on the `watchlist` are on its shelf alone.
pub fn shelves<'a>(party: &'a [Outlook<'a>; 1], open: &[bool], watchlist: &[u32], count: usize) -> Vec<Stack> {
    let (query, mut interests) = (party[0].query, candidates::interests(party, open, 0.0));
    let mut saved = vec![0.0; open.len()];
    watchlist.iter().for_each(|&item| saved[item as usize] += std::mem::take(&mut interests[item as usize]));
    let mut shelver = Shelver { party, query, model: query.model, interests, count, stacks: Vec::new() };
    shelver.add_tastes();
    shelver.add_recent();
    shelver.add_makers();
    let mut unknown = shelver.interests.clone();
    candidates::tilt(party, &mut unknown, 1.0);
    shelver.add(Subject::Finds, Vec::new(), shelver.list(unknown, 1.0));
    shelver.add(Subject::Watchlist, Vec::new(), shelver.list(saved, 0.0));
    shelver.stacks
}

impl Shelver<'_> {
    fn list(&self, interests: Vec<f32>, discovery: f32) -> Vec<u32> {
        ranked(self.party, interests, &[self.query.voted()], discovery, self.count)
            .into_iter()
            .map(Scored::place)
            .collect()
    }

    /// Says whether there were enough `items`.
    fn add(&mut self, subject: Subject, examples: Vec<u32>, items: Vec<u32>) -> bool {
        let is_enough =
            items.len() >= if matches!(subject, Subject::Watchlist) { 1 } else { self.count.clamp(1, FEWEST) };
        if is_enough {
            items.iter().for_each(|&item| self.interests[item as usize] = 0.0);
            self.stacks.push(Stack { subject, examples, items });
        }
        is_enough
    }

    fn add_recent(&mut self) {
        let year = |item: u32| self.model.data.catalog().item(item).year;
        let years =
            (0..).zip(&self.interests).filter(|(_, interest)| **interest > 0.0).filter_map(|(item, _)| year(item));
        let newest = years.max().unwrap_or(0).min(self.model.features.newest);
        let is_recent = |item: u32| year(item) > Some(newest.saturating_sub(RECENT_YEARS));
        let recent = (0..).zip(&self.interests).map(|(item, interest)| interest * f32::from(is_recent(item))).collect();
        self.add(Subject::Recent, Vec::new(), self.list(recent, 0.0));
    }

    fn add_makers(&mut self) {
        let (query, features) = (self.query, &self.model.features);
        let (mut esteem, mut likes) = (vec![0.0; features.fields.len()], vec![0; features.fields.len()]);
        for ((&item, value), &is_liked) in query.items.iter().zip(&query.values).zip(query.is_liked()) {
            for id in features.of_field(item, Field::Creator) {
                esteem[id as usize] += value - query.mean_value + ESTEEM_OF_A_LIKE * f32::from(is_liked);
                likes[id as usize] += usize::from(is_liked);
            }
        }
        let esteemed = |(esteem, likes): (f32, usize)| if likes > 1 && esteem > ESTEEM { esteem } else { 0.0 };
        let mut added = 0;
        for maker in highest(esteem.into_iter().zip(likes).map(esteemed).collect()).take(MAKERS_TRIED) {
            let is_theirs = |item: u32| f32::from(features.has(item, maker));
            let (examples, items) =
                (self.examples(&is_theirs), self.list(features.masked(maker, &self.interests), 0.0));
            added += usize::from(self.add(Subject::Maker(maker), examples, items));
            if added == MAKERS {
                break;
            }
        }
    }

    /// The best loved of the likes that are close to a shelf, and that name no other.
    fn examples(&self, closeness: &dyn Fn(u32) -> f32) -> Vec<u32> {
        let (Query { items, values, .. }, is_liked) = (self.query, self.query.is_liked());
        let worth = |at: usize| {
            let is_taken = self.stacks.iter().any(|stack| stack.examples.contains(&items[at]));
            f32::from(is_liked[at])
                * closeness(items[at])
                * values[at].min(3.0).exp()
                * if is_taken { 1e-3 } else { 1.0 }
        };
        highest((0..items.len()).map(worth).collect()).take(EXAMPLES).map(|at| items[at as usize]).collect()
    }
}
