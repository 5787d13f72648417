//! The default RecTree: bisecting two-means on the directions of the users' tastes or factors, with even cuts.

use crate::linalg::{Block, Hyperplane, bisect};
use crate::tree::{NodeId, SplitRule, Tree};

/// A node with no more users than this stays whole.
const LEAF: usize = 24;
const MAX_SPLITS: usize = 255;

pub struct Partition {
    pub tree: Tree,
    /// Each has a node's second child on its far side. They are in the order of those children.
    planes: Vec<Hyperplane>,
}

impl Partition {
    /// Only the direction of a user's taste counts, so that a short history can be set beside long ones.
    #[inline(never)]
    pub fn grow(users: &[Block]) -> Self {
        let mut rule = EvenCut { users, scales: users.iter().map(Block::inverse_length).collect(), planes: Vec::new() };
        Self { tree: Tree::grow(users.len(), &mut rule, MAX_SPLITS), planes: rule.planes }
    }

    /// The leaf whose users are most like someone with this taste.
    pub fn leaf(&self, taste: &Block) -> NodeId {
        self.tree.descend(|_, children| Some(self.child(children, taste)))
    }

    /// The one of two siblings that a taste goes to.
    pub fn child(&self, children: [NodeId; 2], taste: &Block) -> NodeId {
        children[usize::from(self.planes[children[0] / 2].is_beyond(taste, taste.inverse_length()))]
    }
}

struct EvenCut<'a> {
    users: &'a [Block],
    /// What gives each user's taste a length of one.
    scales: Vec<f32>,
    planes: Vec<Hyperplane>,
}

impl SplitRule for EvenCut<'_> {
    fn split(&mut self, members: &[u32]) -> Option<[Vec<u32>; 2]> {
        if members.len() <= LEAF {
            return None;
        }
        let (plane, halves) = bisect(self.users, &self.scales, members, members.len().div_ceil(2))?;
        self.planes.push(plane);
        Some(halves)
    }
}
