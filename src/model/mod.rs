//! The default RecTree. `docs/model.md` has its equations in one place.
//!
//! Each stage in `fit` and `score` takes the earlier stages that it needs. [`Model`] and [`Query`] only wire them up.

pub mod branches;
pub mod elicit;
pub mod explain;
pub mod fit;
pub mod groups;
pub mod kinship;
mod params;
mod query;
#[cfg(test)]
mod reference;
pub mod score;
pub mod similar;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub use params::{Aim, Param, Params};
pub use query::Query;

use self::fit::biases::Biases;
use self::fit::borrowing::Borrowing;
use self::fit::factors::Factors;
use self::fit::features::Features;
use self::fit::interactions::Interactions;
use self::fit::panel::{self, Panel};
use self::fit::partition::Partition;
use self::fit::popularity::Popularity;
use self::fit::tastes::Tastes;
use self::score::kernel::Ingredients;
use self::score::together::Together;
use self::score::votes::strengths;
use crate::Dataset;
use crate::linalg::Block;
use crate::ratings::History;
use crate::tree::{NodeId, ROOT, Tree};

/// A page serves one visitor, who moves between few branches. A batch meets them all.
const KEPT_PANELS: usize = if cfg!(target_arch = "wasm32") { 2 } else { 128 };

/// The ratings that it takes to trust a visitor's first step down the tree. Each further step takes twice as many.
const TRUSTED_LENGTH: usize = 8;

/// The default algorithm, fitted to a data set.
pub struct Model {
    pub data: Arc<Dataset>,
    pub params: Params,
    pub borrowing: Borrowing,
    pub biases: Biases,
    pub popularity: Popularity,
    pub features: Features,
    pub interactions: Interactions,
    pub factors: Factors,
    has_together: bool,
    /// Only for data that is too large for one panel.
    cohorts: Option<Cohorts>,
    /// Grown when it is first needed, which no plain list does.
    taste_tree: OnceLock<TasteTree>,
    /// The panels last used, the latest last. They change no answer.
    panels: Mutex<Vec<(NodeId, Arc<Panel>)>>,
}

pub struct TasteTree {
    pub tastes: Tastes,
    pub partition: Partition,
}

/// The users divided by their plain factors. When people were watching helps a panel, though it is no taste.
struct Cohorts {
    partition: Partition,
    /// For each node, one in how many of its advisors a panel has room for.
    strides: Vec<usize>,
}

impl Model {
    pub fn fit(data: Arc<Dataset>, params: Params) -> Self {
        let (items, raters) = (data.catalog().items(), data.matrix().raters());
        let borrowing = Borrowing::of(items, raters, &params);
        let biases = Biases::fit(&data, &borrowing, &params);
        let (popularity, features) = (Popularity::of(items, raters, &params), Features::of(data.catalog(), raters));
        let interactions = Interactions::of(&data, &biases, &params);
        let factors = Factors::fit(&interactions, &params);
        let is_large = panel::stride(data.matrix(), &Vec::from_iter(0..interactions.user_count as u32)) > 1;
        let cohorts = is_large.then(|| {
            let partition = Partition::grow(&factors.users);
            let stride = |node| panel::stride(data.matrix(), advisors(&partition.tree, node, &interactions));
            Cohorts { strides: (0..partition.tree.nodes().len()).map(stride).collect(), partition }
        });
        Self {
            has_together: items.iter().any(|item| !item.together.is_empty()),
            data,
            params,
            borrowing,
            biases,
            popularity,
            features,
            interactions,
            factors,
            cohorts,
            taste_tree: OnceLock::new(),
            panels: Mutex::default(),
        }
    }

    pub fn taste_tree(&self) -> &TasteTree {
        self.taste_tree.get_or_init(|| {
            let Self { features, factors, borrowing, interactions, .. } = self;
            let tastes = Tastes::of(features, factors, borrowing, &interactions.support);
            TasteTree { partition: Partition::grow(&tastes.of_users(interactions)), tastes }
        })
    }

    pub fn tree(&self) -> &Tree {
        &self.taste_tree().partition.tree
    }

    /// The items of a history, their ratings as `z`, and the vote for each.
    pub fn votes(&self, history: &History) -> (Vec<u32>, Vec<f32>, Vec<f32>) {
        let (items, values): (Vec<u32>, Vec<f32>) =
            history.ratings().iter().map(|rated| (rated.item, self.biases.standardize(rated.value))).unzip();
        let mut votes = strengths(&values, self.biases.lowest, &self.params);
        votes.iter_mut().zip(history.weights()).for_each(|(vote, weight)| *vote *= weight);
        (items, values, votes)
    }

    /// Where the descent of someone with these `votes` for these `items` ends; the root for an empty history.
    pub fn leaf(&self, items: &[u32], votes: &[f32]) -> NodeId {
        if items.is_empty() {
            return ROOT;
        }
        let TasteTree { tastes, partition, .. } = self.taste_tree();
        partition.leaf(&tastes.of_votes(items, votes))
    }

    /// The panel of a visitor with these `factors` and `length` ratings.
    pub fn panel(&self, factors: &Block, length: usize) -> Arc<Panel> {
        self.panel_towards(self.cohorts.as_ref().map_or(ROOT, |cohorts| cohorts.partition.leaf(factors)), length)
    }

    /// The panel of the highest cohort on the way to `node` that fits on one, or a sample of the lowest that `length`
    /// ratings can be trusted to have found.
    pub fn panel_towards(&self, node: NodeId, length: usize) -> Arc<Panel> {
        let Some(Cohorts { partition, strides }) = self.cohorts.as_ref().filter(|cohorts| node < cohorts.strides.len())
        else {
            return self.panel_of(ROOT);
        };
        let mut path: Vec<NodeId> = partition.tree.ancestry(node).collect();
        path.reverse();
        path.truncate(1 + (length / TRUSTED_LENGTH).checked_ilog2().map_or(0, |doublings| 1 + doublings as usize));
        self.panel_of(path.iter().copied().find(|&node| strides[node] == 1).unwrap_or(path[path.len() - 1]))
    }

    /// A cohort's advisors, or an even sample of them.
    pub fn panel_of(&self, home: NodeId) -> Arc<Panel> {
        let mut panels = self.panels.lock().unwrap_or_else(PoisonError::into_inner);
        let panel = match panels.iter().position(|(node, _)| *node == home) {
            Some(at) => panels.remove(at).1,
            None => {
                // Those of the others in a shared list stay, as its next list will need them all again.
                while panels.len() >= KEPT_PANELS
                    && let Some(idle) = panels.iter().position(|(_, panel)| Arc::strong_count(panel) == 1)
                {
                    panels.remove(idle);
                }
                let users = match &self.cohorts {
                    None => (0..self.interactions.user_count as u32).collect(),
                    Some(Cohorts { partition, strides }) => advisors(&partition.tree, home, &self.interactions)
                        .iter()
                        .copied()
                        .step_by(strides[home])
                        .collect(),
                };
                Arc::new(Panel::seat(self.data.matrix(), &self.biases, users, |user| self.similarity_scale(user)))
            }
        };
        panels.push((home, Arc::clone(&panel)));
        panel
    }

    /// A cosine's denominator, with a prior so that a short history does not make a near neighbour by luck.
    fn similarity_scale(&self, user: u32) -> f32 {
        let square = self.factors.user_squares[user as usize] + self.params.size_prior * self.factors.mean_user_square;
        square.sqrt().recip()
    }

    pub fn ingredients<'a>(&'a self, panel: &'a Panel) -> Ingredients<'a> {
        let Self { biases, borrowing, features, interactions, factors, .. } = self;
        Ingredients { biases, borrowing, features, interactions, factors, panel }
    }

    /// `None` where the file has no lists of what goes together.
    pub fn together(&self) -> Option<Together<'_>> {
        self.has_together.then(|| Together { items: self.data.catalog().items(), borrowing: &self.borrowing })
    }

    /// A value of `z` as a rating; `None` for positive-only data.
    pub fn prediction(&self, value: f32) -> Option<f64> {
        self.data.scale().map(|_| self.biases.rating(value))
    }
}

/// The users of a branch who have more than one item.
fn advisors<'a>(tree: &'a Tree, branch: NodeId, interactions: &Interactions) -> &'a [u32] {
    let members = &tree.node(branch).members;
    &members[..members.partition_point(|&user| (user as usize) < interactions.user_count)]
}
