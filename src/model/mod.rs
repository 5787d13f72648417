//! The default RecTree. `docs/model.md` explains it.
//!
//! A wasm engine starts a function unoptimised, optimises the whole of it once any loop in it has run for a while, and
//! can swap in the better code only at a call. So a pass over the matrix does each row in a function that is never
//! inlined, and so does each step of the fit: merged into one, they take longer to optimise than to run.

mod baseline;
mod bots;
pub mod branches;
mod columns;
mod interest;
mod kernel;
pub mod list;
mod member;
mod panel;
mod partition;
pub mod questions;
pub mod rating;
pub mod reasons;
mod series;
pub mod similar;
mod tastes;
mod viewing;
pub mod visitor;

use std::sync::{Arc, Mutex, PoisonError};

use self::baseline::Baseline;
use self::bots::Bots;
use self::list::Outlook;
use self::panel::Panel;
use self::partition::Partition;
use self::rating::Liking;
use self::series::Series;
use self::tastes::Tastes;
use self::viewing::Viewing;
use self::visitor::Visitor;
use crate::Dataset;
use crate::linalg::Scored;
use crate::ratings::History;
use crate::scorer::{Ranked, Scorer};
use crate::tree::{NodeId, Tree};

/// A page serves one visitor, who moves between few branches. A batch meets them all.
const KEPT_PANELS: usize = if cfg!(target_arch = "wasm32") { 2 } else { 128 };

/// The ratings that it takes to trust a visitor's first step down the tree. Each further step takes twice as many.
const TRUSTED_LENGTH: usize = 8;

/// The default algorithm, fitted to a data set.
pub struct Model {
    data: Arc<Dataset>,
    pub baseline: Baseline,
    bots: Bots,
    series: Series,
    viewing: Viewing,
    tastes: Tastes,
    partition: Partition,
    /// For each node, one in how many of its users a panel has room for.
    strides: Vec<usize>,
    /// The panels last used, the latest last. They change no answer.
    panels: Mutex<Vec<(NodeId, Arc<Panel>)>>,
}

impl Model {
    pub fn fit(data: Arc<Dataset>) -> Self {
        let baseline = Baseline::fit(&data);
        let (bots, series) = (Bots::of(&data), Series::unread(data.matrix().item_count()));
        let viewing = Viewing::of(data.matrix());
        let tastes = Tastes::fit(data.matrix(), &baseline, &viewing, &bots);
        let partition = Partition::grow(&tastes.users);
        let strides = partition.tree.nodes().iter().map(|node| panel::stride(data.matrix(), &node.members)).collect();
        Self { data, baseline, bots, series, viewing, tastes, partition, strides, panels: Mutex::default() }
    }

    pub fn tree(&self) -> &Tree {
        &self.partition.tree
    }

    /// The panel of a visitor who descends to `leaf` with `length` ratings: the highest branch on their way that fits
    /// on one, or a sample of the lowest that so many ratings can be trusted to have found.
    pub fn panel(&self, leaf: NodeId, length: usize) -> Arc<Panel> {
        let mut path: Vec<NodeId> = self.tree().ancestry(leaf).collect();
        path.reverse();
        path.truncate(1 + (length / TRUSTED_LENGTH).checked_ilog2().map_or(0, |doublings| 1 + doublings as usize));
        let home = path.iter().copied().find(|&node| self.strides[node] == 1).unwrap_or(path[path.len() - 1]);
        let mut panels = self.panels.lock().unwrap_or_else(PoisonError::into_inner);
        let panel = match panels.iter().position(|(node, _)| *node == home) {
            Some(at) => panels.remove(at).1,
            None => {
                if panels.len() == KEPT_PANELS {
                    panels.remove(0);
                }
                let branch = self.tree().node(home).members.iter().copied().step_by(self.strides[home]);
                Arc::new(Panel::seat(self, branch.collect()))
            }
        };
        panels.push((home, Arc::clone(&panel)));
        panel
    }

    /// A value of the model's as a rating; `None` for positive-only data.
    pub fn prediction(&self, value: f32) -> Option<f64> {
        self.data.scale().map(|_| self.baseline.rating(value))
    }
}

impl Scorer for Model {
    fn predict(&self, history: &History, items: &[u32]) -> Vec<Option<f64>> {
        let visitor = Visitor::new(self, history);
        let liking = Liking::fit(self, &visitor);
        items.iter().map(|&item| self.prediction(liking.value(item))).collect()
    }

    fn predict_unlisted(&self, history: &History) -> Option<f64> {
        self.prediction(Liking::fit(self, &Visitor::new(self, history)).unlisted_value())
    }

    fn rank(&self, history: &History, candidates: &[u32], count: usize) -> Vec<Ranked> {
        let visitor = Visitor::new(self, history);
        let party = [Outlook::new(self, &visitor)];
        let ranked = |scored: Scored| {
            let prediction = self.prediction(party[0].liking.value(scored.place()));
            Ranked { item: scored.place(), score: scored.score().into(), prediction }
        };
        let mut open = vec![false; self.data.matrix().item_count()];
        candidates.iter().for_each(|&item| open[item as usize] = true);
        list::list(self, &party, &open, 0.0, count).into_iter().map(ranked).collect()
    }
}
