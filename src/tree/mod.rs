//! The binary tree of users that both RecTrees are built on. They differ in how they split a node.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A node's place in its tree.
pub type NodeId = usize;

/// The node that holds everyone.
pub const ROOT: NodeId = 0;

/// How a set of users is cut in two.
pub(crate) trait SplitRule {
    /// How large a node is. The largest waiting node is split first.
    fn size(&self, members: &[u32]) -> usize {
        members.len()
    }

    /// Two sets, neither empty and each rising, that share out `members`; `None` where the node stays whole.
    fn split(&mut self, members: &[u32]) -> Option<[Vec<u32>; 2]>;
}

/// A set of users.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Node {
    /// `None` for the root.
    pub parent: Option<NodeId>,
    /// `None` for a node that is not split.
    pub children: Option<[NodeId; 2]>,
    /// Every user at or below the node, rising.
    pub members: Vec<u32>,
}

/// Users, cut in two again and again. A node comes after its parent.
#[derive(Clone, Debug, PartialEq)]
pub struct Tree {
    nodes: Vec<Node>,
}

impl Tree {
    /// The users `0..users` in one node.
    pub(crate) fn unsplit(users: usize) -> Self {
        Self { nodes: vec![Node { parent: None, children: None, members: (0..users as u32).collect() }] }
    }

    /// The tree that `rule` makes of the users `0..users`, in at most `max_splits` splits.
    pub(crate) fn grow(users: usize, rule: &mut impl SplitRule, max_splits: usize) -> Self {
        let mut tree = Self::unsplit(users);
        tree.grow_from(ROOT, rule, max_splits);
        tree
    }

    /// Splits the unsplit node `start` and its parts, until `rule` stops or the whole tree has `max_splits` splits.
    #[inline(never)]
    pub(crate) fn grow_from(&mut self, start: NodeId, rule: &mut impl SplitRule, max_splits: usize) {
        let mut waiting = BinaryHeap::from([(0, Reverse(start))]);
        while self.splits() < max_splits
            && let Some((_, Reverse(parent))) = waiting.pop()
        {
            let Some(halves) = rule.split(&self.nodes[parent].members) else { continue };
            self.nodes[parent].children = Some(halves.map(|members| {
                let child = self.nodes.len();
                waiting.push((rule.size(&members), Reverse(child)));
                self.nodes.push(Node { parent: Some(parent), children: None, members });
                child
            }));
        }
    }

    /// Puts `user` in the node `home`, and so in every node above it. Nothing is split: see [`Tree::grow_from`].
    pub(crate) fn insert(&mut self, user: u32, home: NodeId) {
        self.edit_path(home, |members| {
            if let Err(at) = members.binary_search(&user) {
                members.insert(at, user);
            }
        });
    }

    /// Takes `user` out of `home`, the lowest node that holds them, and out of every node above it. A node that is
    /// left empty stays in the tree.
    pub(crate) fn remove(&mut self, user: u32, home: NodeId) {
        self.edit_path(home, |members| members.retain(|&member| member != user));
    }

    fn edit_path(&mut self, from: NodeId, edit: impl Fn(&mut Vec<u32>)) {
        let mut next = Some(from);
        while let Some(id) = next {
            edit(&mut self.nodes[id].members);
            next = self.nodes[id].parent;
        }
    }

    /// Every node, by id.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// One node.
    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }

    /// The number of nodes that are split.
    pub fn splits(&self) -> usize {
        self.nodes.len() / 2
    }

    /// `id`, its parent, and so on to the root.
    pub fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        std::iter::successors(Some(id), |&id| self.nodes[id].parent)
    }

    /// Walks down from the root. At each split node, `choose` gets the node and its children, and gives the child to
    /// enter or `None` to stay. Gives the node where the walk ends.
    pub(crate) fn descend(&self, mut choose: impl FnMut(NodeId, [NodeId; 2]) -> Option<NodeId>) -> NodeId {
        let mut at = ROOT;
        while let Some(child) = self.nodes[at].children.and_then(|children| choose(at, children)) {
            at = child;
        }
        at
    }
}
