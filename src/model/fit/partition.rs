//! The default RecTree: bisecting two-means on the directions of the users' latent factors, with even cuts.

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
    /// Only the direction of a user's factors counts, so that a short history can be set beside long ones.
    #[inline(never)]
    pub fn grow(users: &[Block]) -> Self {
        let mut rule = EvenCut { users, scales: users.iter().map(Block::inverse_length).collect(), planes: Vec::new() };
        Self { tree: Tree::grow(users.len(), &mut rule, MAX_SPLITS), planes: rule.planes }
    }

    /// The leaf whose users are most like someone with these factors.
    pub fn leaf(&self, factors: &Block) -> NodeId {
        let scale = factors.inverse_length();
        self.tree
            .descend(|_, children| Some(children[usize::from(self.planes[children[0] / 2].is_beyond(factors, scale))]))
    }
}

struct EvenCut<'a> {
    users: &'a [Block],
    /// What gives each user's factors a length of one.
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
