use std::sync::Arc;

use crate::classic::parts::{Bearing, Centre, KMeansPlus, Means, Ratings, map, select};
use crate::ratings::Rated;
use crate::tree::{NodeId, ROOT, SplitRule, Tree};

/// A tree that is split by KMeans+, with each node's item means. A new user descends it by correlation (thesis 3.4.4).
#[derive(Clone, Debug)]
pub(crate) struct Branches {
    pub tree: Tree,
    pub means: Vec<Arc<Means>>,
    /// For a split node with users on both sides: towards the first child's centre and away from the second's.
    forks: Vec<Option<Bearing>>,
    /// The lowest node that holds each user; `None` once they are removed.
    pub homes: Vec<Option<NodeId>>,
}

/// How a tree grows.
pub(crate) struct Growth<'a> {
    pub rows: &'a [Ratings],
    pub clustering: KMeansPlus,
    /// The size of a node with these members. The largest is split first.
    pub size: &'a (dyn Fn(&[u32]) -> usize + Sync),
    /// Whether a node with these members should be split.
    pub splits: &'a (dyn Fn(&[u32]) -> bool + Sync),
    /// The most splits in the whole tree.
    pub limit: usize,
}

/// The two parts of a node, each with its means.
type Halves = [(Vec<u32>, Arc<Means>); 2];

/// Splits by KMeans+, and keeps the means that it works out on the way.
struct Rule<'a> {
    growth: &'a Growth<'a>,
    /// Of each new node, in order.
    means: Vec<Arc<Means>>,
    /// The unsplit nodes that have not been looked at.
    waiting: Vec<(Vec<u32>, Arc<Means>)>,
    /// Splits that are worked out and not yet asked for, each with its node's first member.
    ready: Vec<(u32, Option<Halves>)>,
}

impl Growth<'_> {
    fn halves(&self, members: &[u32], means: &Means) -> Option<Halves> {
        let homes =
            (self.splits)(members).then(|| self.clustering.cluster(&select(self.rows, members), means, 2))??;
        let mut halves = [Vec::new(), Vec::new()];
        members.iter().zip(homes).for_each(|(&user, home)| halves[home].push(user));
        // Most splits peel off a few users, so the larger half's means come cheapest by subtraction.
        let smaller = usize::from(halves[1].len() < halves[0].len());
        let few = select(self.rows, &halves[smaller]);
        let means = map(2, 1, |at| Arc::new(if at == smaller { Means::of(&few) } else { means.changed(&few, -1) }));
        let [first, second] = halves;
        Some([(first, means[0].clone()), (second, means[1].clone())])
    }
}

impl SplitRule for Rule<'_> {
    fn size(&self, members: &[u32]) -> usize {
        (self.growth.size)(members)
    }

    fn split(&mut self, members: &[u32]) -> Option<[Vec<u32>; 2]> {
        if self.waiting.iter().any(|node| node.0[0] == members[0]) {
            // Nodes owe nothing to each other, so all that wait are split side by side.
            let (growth, nodes) = (self.growth, std::mem::take(&mut self.waiting));
            self.ready.extend(map(nodes.len(), 1, |at| (nodes[at].0[0], growth.halves(&nodes[at].0, &nodes[at].1))));
        }
        let at = self.ready.iter().rposition(|node| node.0 == members[0])?;
        let halves = self.ready.swap_remove(at).1?;
        self.waiting.extend(halves.clone());
        self.means.extend(halves.iter().map(|half| half.1.clone()));
        Some(halves.map(|half| half.0))
    }
}

impl Branches {
    /// The tree of all the rows.
    pub fn new(growth: &Growth) -> Self {
        let tree = Tree::unsplit(growth.rows.len());
        let means = vec![Arc::new(Means::of(&select(growth.rows, &tree.node(ROOT).members)))];
        let mut branches = Self { tree, means, forks: vec![None], homes: vec![Some(ROOT); growth.rows.len()] };
        branches.grow(ROOT, growth);
        branches
    }

    /// Splits the unsplit node `start`, which has members, as far as `growth` allows.
    pub fn grow(&mut self, start: NodeId, growth: &Growth) {
        let waiting = vec![(self.tree.node(start).members.clone(), self.means[start].clone())];
        let mut rule = Rule { growth, means: Vec::new(), waiting, ready: Vec::new() };
        self.tree.grow_from(start, &mut rule, growth.limit);
        let known = self.means.len();
        self.means.append(&mut rule.means);
        for (id, node) in self.tree.nodes().iter().enumerate().skip(known).filter(|(_, node)| node.children.is_none()) {
            node.members.iter().for_each(|&user| self.homes[user as usize] = Some(id));
        }
        self.forks.extend(map(self.means.len() - known, 1, |at| self.fork(known + at)));
        self.forks[start] = self.fork(start);
    }

    /// Counts `ratings` in (`sign` 1) or out (-1) from `home` up to the root.
    pub fn recount(&mut self, home: NodeId, ratings: &[Rated], sign: i32) {
        for id in self.tree.ancestry(home) {
            self.means[id] = Arc::new(self.means[id].changed(&[ratings], sign));
            self.forks[id] = self.fork(id);
        }
    }

    fn fork(&self, id: NodeId) -> Option<Bearing> {
        let [first, second] = self.tree.node(id).children?.map(|child| {
            let size = self.tree.node(child).members.len();
            (size > 0).then(|| Centre::of_part(&self.means[id], &self.means[child], size))
        });
        Some(Bearing::towards(&self.means[id], &first?, Some(&second?)))
    }

    /// The node where someone with `ratings` belongs. On a tie they stay at a split node.
    pub fn descend(&self, ratings: &[Rated]) -> NodeId {
        if ratings.is_empty() {
            return ROOT;
        }
        self.tree.descend(|id, children| {
            let Some(fork) = &self.forks[id] else {
                return children.into_iter().find(|&child| !self.tree.node(child).members.is_empty());
            };
            let lead = fork.product(&self.means[id], ratings);
            // Most splits peel off a few users. On a likely branch, the processor goes on down before the sum is in.
            let larger =
                usize::from(self.tree.node(children[1]).members.len() > self.tree.node(children[0]).members.len());
            if lead * [1.0, -1.0][larger] > 0.0 {
                return Some(children[larger]);
            }
            (std::hint::black_box(lead) != 0.0).then_some(children[1 - larger])
        })
    }

    /// The node of a user who is in the tree.
    pub fn home(&self, user: u32) -> Option<NodeId> {
        *self.homes.get(user as usize)?
    }
}
