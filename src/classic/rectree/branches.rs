use std::sync::Arc;

use crate::classic::parts::{Bearing, Means, Ratings, map, select};
use crate::ratings::Rated;
use crate::tree::{NodeId, ROOT, Tree};

/// A tree with each node's item means, which a new user descends by correlation (thesis 3.4.4).
#[derive(Clone, Debug)]
pub(crate) struct Branches {
    pub tree: Tree,
    pub means: Vec<Arc<Means>>,
    /// For a split node with users on both sides: how much better a vector correlates with the first child's centre.
    forks: Vec<Option<Arc<Bearing>>>,
    /// The lowest node that holds each user; `None` once they are removed.
    pub homes: Vec<Option<NodeId>>,
}

impl Branches {
    pub fn new(tree: Tree, rows: &[Ratings]) -> Self {
        let mut branches = Self { tree, means: Vec::new(), forks: Vec::new(), homes: Vec::new() };
        branches.catch_up(rows, ROOT);
        branches
    }

    /// Takes in the nodes that have grown from `start`.
    pub fn catch_up(&mut self, rows: &[Ratings], start: NodeId) {
        let (known, nodes) = (self.means.len(), self.tree.nodes());
        let fresh = &nodes[known..];
        self.means.extend(map(fresh.len(), 1, |at| Arc::new(Means::of(&select(rows, &fresh[at].members)))));
        self.homes.resize(rows.len(), None);
        for (id, node) in (known..).zip(fresh) {
            node.members.iter().for_each(|&user| self.homes[user as usize] = Some(id));
        }
        self.forks.extend(map(fresh.len(), 1, |at| self.fork(known + at)));
        self.forks[start] = self.fork(start);
    }

    /// Counts `ratings` in (`sign` 1) or out (-1) from `home` up to the root.
    pub fn recount(&mut self, home: NodeId, ratings: &[Rated], sign: i32) {
        for id in self.tree.ancestry(home) {
            self.means[id] = Arc::new(self.means[id].changed(ratings, sign));
            self.forks[id] = self.fork(id);
        }
    }

    fn fork(&self, id: NodeId) -> Option<Arc<Bearing>> {
        let [first, second] = self.tree.node(id).children?.map(|child| {
            let size = self.tree.node(child).members.len();
            (size > 0).then(|| Bearing::of_part(&self.means[id], &self.means[child], size))
        });
        Some(Arc::new(first?.over(&second?)))
    }

    /// The node where someone with `ratings` belongs. On a tie they stay at a split node.
    pub fn descend(&self, ratings: &[Rated]) -> NodeId {
        if ratings.is_empty() {
            return ROOT;
        }
        let mut offsets = Vec::with_capacity(ratings.len());
        self.tree.descend(|id, children| {
            let Some(fork) = &self.forks[id] else {
                return children.into_iter().find(|&child| !self.tree.node(child).members.is_empty());
            };
            offsets.clear();
            offsets.extend(self.means[id].offsets(ratings));
            let lead = fork.correlation(&offsets, self.means[id].spread(&offsets));
            (lead != 0.0).then_some(children[usize::from(lead < 0.0)])
        })
    }

    /// The node of a user who is in the tree.
    pub fn home(&self, user: u32) -> Option<NodeId> {
        *self.homes.get(user as usize)?
    }
}
