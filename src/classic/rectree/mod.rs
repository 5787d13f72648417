//! RecTree as the thesis defines it (3.4).

mod branches;
mod config;

use std::sync::Arc;

pub(crate) use branches::{Branches, Growth};
pub use config::{Config, Delegation, Fill, Unit, split_limit};

use super::parts::{Group, Means, Ratings, map, rows_of, select};
use crate::ratings::{History, Matrix, Rated};
use crate::scorer::Scorer;
use crate::tree::{NodeId, ROOT, Tree};

/// How a node answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It is split. A user who stays at it gets its item means.
    Internal,
    /// Its users advise each other, and its parent's item means fill in.
    Leaf,
    /// It is too small to trust, so its users get its parent's item means.
    Outlier,
}

/// The thesis's RecTree.
///
/// As a [`Scorer`] it does not change, and answers a new visitor as if they had been inserted: they count in their
/// node's size and item means. Only the split that would follow in a full leaf is left to [`RecTree::insert`], so that a
/// query never costs more than its leaf.
#[derive(Clone, Debug)]
pub struct RecTree {
    config: Config,
    rows: Vec<Ratings>,
    branches: Branches,
    /// For a node that is not split: its size, and its users as advisors. An outlier may be one visitor short of a leaf.
    ends: Vec<Option<(usize, Arc<Group>)>>,
}

impl RecTree {
    /// Builds the tree of everyone in `matrix`. Users keep their numbers.
    pub fn new(matrix: &Matrix, config: Config) -> Self {
        let rows = rows_of(matrix);
        let size = if config.unit == Unit::Users { matrix.user_count() } else { matrix.rating_count() };
        let mut built = Self { config, branches: config.grow(&rows, size, Branches::new), rows, ends: Vec::new() };
        built.train(ROOT);
        built
    }

    /// The nodes and their members.
    pub fn tree(&self) -> &Tree {
        &self.branches.tree
    }

    /// How the node `id` answers.
    pub fn kind(&self, id: NodeId) -> Kind {
        match self.ends[id] {
            None => Kind::Internal,
            Some((size, _)) if size < self.config.outlier_size => Kind::Outlier,
            Some(_) => Kind::Leaf,
        }
    }

    /// The item means of the users at or below the node `id`.
    pub fn means(&self, id: NodeId) -> &Means {
        &self.branches.means[id]
    }

    /// The node of `user`, if they are in the tree.
    pub fn home(&self, user: u32) -> Option<NodeId> {
        self.branches.home(user)
    }

    /// Adds a user, splits their node if that makes it too large, and gives their number.
    pub fn insert(&mut self, history: &History) -> u32 {
        self.rows.push(Arc::from([]));
        self.branches.homes.push(None);
        let user = self.rows.len() as u32 - 1;
        self.update(user, history);
        user
    }

    /// Takes a user out, and says whether they were in the tree. Their number is not used again.
    pub fn remove(&mut self, user: u32) -> bool {
        let Some(home) = self.home(user) else { return false };
        let ratings = std::mem::replace(&mut self.rows[user as usize], Arc::from([]));
        self.branches.homes[user as usize] = None;
        self.branches.tree.remove(user, home);
        self.branches.recount(home, &ratings, -1);
        self.train(home);
        true
    }

    /// Gives `user` a new history: a removal, then an insert under the same number. The result need not equal a tree
    /// built afresh.
    ///
    /// # Panics
    /// If nobody ever had that number.
    pub fn update(&mut self, user: u32, history: &History) {
        self.remove(user);
        let home = self.branches.descend(history.ratings());
        self.rows[user as usize] = history.ratings().into();
        self.branches.homes[user as usize] = Some(home);
        self.branches.tree.insert(user, home);
        self.branches.recount(home, history.ratings(), 1);
        if self.kind(home) != Kind::Internal {
            self.config.grow(&self.rows, self.size(ROOT), |growth| self.branches.grow(home, growth));
        }
        self.train(home);
    }

    /// The rating expected of `user` for each of `items`. Someone who is not in the tree gets the root's item means.
    pub fn predict_user(&self, user: u32, items: &[u32]) -> Vec<Option<f64>> {
        let Some(home) = self.home(user) else { return self.means_at(ROOT, items) };
        let slot = self.tree().node(home).members.binary_search(&user).ok();
        self.answer(home, &self.rows[user as usize], slot, 0, items)
    }

    fn size(&self, id: NodeId) -> usize {
        self.config.unit.size(&self.rows, &self.tree().node(id).members)
    }

    /// Trains the node `changed` and any that are new; all of them where they fill from the root, whose means moved.
    fn train(&mut self, changed: NodeId) {
        let fills_from_root = self.config.fill == Fill::Root;
        self.ends = map(self.tree().nodes().len(), 1, |id| {
            if id != changed && !fills_from_root && id < self.ends.len() {
                return self.ends[id].clone();
            }
            let (node, means) = (self.tree().node(id), &self.branches.means);
            node.children.is_none().then(|| {
                let fill = means[if fills_from_root { ROOT } else { id }].clone();
                (
                    self.size(id),
                    Arc::new(Group::filled_from(&select(&self.rows, &node.members), means[id].clone(), fill)),
                )
            })
        });
    }

    fn means_at(&self, id: NodeId, items: &[u32]) -> Vec<Option<f64>> {
        items.iter().map(|&item| self.means(id).get(item)).collect()
    }

    /// The dual prediction for the member in `slot` of `home`, or for a visitor who adds `extra` to its size.
    fn answer(
        &self,
        home: NodeId,
        ratings: &[Rated],
        slot: Option<usize>,
        extra: usize,
        items: &[u32],
    ) -> Vec<Option<f64>> {
        let Config { similarity, predictor, outlier_size, delegation, .. } = &self.config;
        let Some((size, group)) = &self.ends[home] else { return self.means_at(home, items) };
        let mut answers = if size + extra < *outlier_size {
            vec![None; items.len()]
        } else {
            if slot.is_none() {
                group.fetch(ratings, items);
            }
            predictor.predict(group, similarity.weights(group, ratings, slot), ratings, items)
        };
        let steps = match delegation {
            Delegation::None => 0,
            Delegation::Parent => 1,
            Delegation::Root => usize::MAX,
        };
        // A root that is not split stands in for its own parent.
        let parent = self.tree().node(home).parent.unwrap_or(ROOT);
        for (answer, &item) in answers.iter_mut().zip(items).filter(|(answer, _)| answer.is_none()) {
            *answer = self.tree().ancestry(parent).take(steps).find_map(|id| self.means(id).get(item));
        }
        answers
    }
}

impl Scorer for RecTree {
    fn predict(&self, history: &History, items: &[u32]) -> Vec<Option<f64>> {
        let ratings = history.ratings();
        if let Some(user) = history.member() {
            return self.predict_user(user, items);
        }
        if ratings.is_empty() {
            return self.means_at(ROOT, items);
        }
        let home = self.branches.descend(ratings);
        let extra = if self.config.unit == Unit::Users { 1 } else { ratings.len() };
        self.answer(home, ratings, None, extra, items)
    }
}
