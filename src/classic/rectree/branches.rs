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
    forks: Vec<Option<Arc<Bearing>>>,
    /// The lowest node that holds each user; `None` once they are removed.
    pub homes: Vec<Option<NodeId>>,
}

/// How a tree grows.
pub(crate) struct Growth<'a> {
    pub rows: &'a [Ratings],
    pub clustering: KMeansPlus,
    /// The size of a node with these members. The largest is split first.
    pub size: &'a dyn Fn(&[u32]) -> usize,
    /// Whether a node with these members should be split.
    pub splits: &'a dyn Fn(&[u32]) -> bool,
    /// The most splits in the whole tree.
    pub limit: usize,
}

/// Splits by KMeans+, and keeps the means that it works out on the way.
struct Rule<'a> {
    growth: &'a Growth<'a>,
    /// Of each new node, in order.
    means: Vec<Arc<Means>>,
    /// Of each unsplit node, with its first member.
    waiting: Vec<(u32, Arc<Means>)>,
}

impl SplitRule for Rule<'_> {
    fn size(&self, members: &[u32]) -> usize {
        (self.growth.size)(members)
    }

    fn split(&mut self, members: &[u32]) -> Option<[Vec<u32>; 2]> {
        let Growth { rows, clustering, splits, .. } = self.growth;
        let at = splits(members).then(|| self.waiting.iter().rposition(|node| node.0 == members[0]))??;
        let (_, means) = self.waiting.swap_remove(at);
        let mut halves = [Vec::new(), Vec::new()];
        let homes = clustering.cluster(&select(rows, members), &means, 2)?;
        members.iter().zip(homes).for_each(|(&user, home)| halves[home].push(user));
        // Most splits peel off a few users, so the larger half's means come cheapest by subtraction.
        let smaller = usize::from(halves[1].len() < halves[0].len());
        let few = select(rows, &halves[smaller]);
        for (at, half) in halves.iter().enumerate() {
            let means = Arc::new(if at == smaller { Means::of(&few) } else { means.changed(&few, -1) });
            self.waiting.push((half[0], means.clone()));
            self.means.push(means);
        }
        Some(halves)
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
        let waiting = vec![(self.tree.node(start).members[0], self.means[start].clone())];
        let mut rule = Rule { growth, means: Vec::new(), waiting };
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

    fn fork(&self, id: NodeId) -> Option<Arc<Bearing>> {
        let [first, second] = self.tree.node(id).children?.map(|child| {
            let size = self.tree.node(child).members.len();
            (size > 0).then(|| Centre::of_part(&self.means[id], &self.means[child], size))
        });
        Some(Arc::new(Bearing::towards(&self.means[id], &first?, Some(&second?))))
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
            (lead != 0.0).then_some(children[usize::from(lead < 0.0)])
        })
    }

    /// The node of a user who is in the tree.
    pub fn home(&self, user: u32) -> Option<NodeId> {
        *self.homes.get(user as usize)?
    }
}
