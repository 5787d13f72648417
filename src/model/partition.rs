//! The default RecTree: two-means splits of the users by their tastes, each with an even cut.

use super::top::top;
use super::vector::Block;
use crate::tree::{NodeId, SplitRule, Tree};

/// A node with no more users than this stays whole.
const LEAF: usize = 24;
const MAX_SPLITS: usize = 255;
/// About how many of a node's users decide the direction of its cut.
const SAMPLE: usize = 192;
/// Steps towards the direction of most variance, and then steps of two-means.
const POWER_STEPS: usize = 4;
const MEANS_STEPS: usize = 2;

/// A plane that has a node's second child on its far side.
struct Cut {
    direction: Block,
    threshold: f32,
}

pub struct Partition {
    pub tree: Tree,
    /// In the order in which the nodes were split, which is also the order of their children.
    cuts: Vec<Cut>,
}

impl Partition {
    /// Only the direction of a user's tastes counts, so that a short history can be set beside long ones.
    #[inline(never)]
    pub fn grow(users: &[Block]) -> Self {
        let mut rule = EvenCut { users, units: users.iter().map(Block::inverse_length).collect(), cuts: Vec::new() };
        Self { tree: Tree::grow(users.len(), &mut rule, MAX_SPLITS), cuts: rule.cuts }
    }

    /// The leaf whose users are most like someone with these tastes.
    pub fn leaf(&self, tastes: &Block) -> NodeId {
        let unit = tastes.inverse_length();
        self.tree.descend(|_, children| {
            let cut = &self.cuts[children[0] / 2];
            Some(children[usize::from(side(tastes, unit, &cut.direction) >= cut.threshold)])
        })
    }
}

/// How far `tastes`, times `unit`, reach in `direction`: from 1 to 3, since only what is above zero can be ranked.
#[inline(always)]
fn side(tastes: &Block, unit: f32, direction: &Block) -> f32 {
    2.0 + tastes.dot(direction) * unit
}

struct EvenCut<'a> {
    users: &'a [Block],
    /// What gives each user's tastes a length of one.
    units: Vec<f32>,
    cuts: Vec<Cut>,
}

impl EvenCut<'_> {
    #[inline(never)]
    fn sides(&self, members: &[u32], direction: &Block) -> Vec<f32> {
        members.iter().map(|&user| side(&self.users[user as usize], self.units[user as usize], direction)).collect()
    }
}

impl SplitRule for EvenCut<'_> {
    fn split(&mut self, members: &[u32]) -> Option<[Vec<u32>; 2]> {
        if members.len() <= LEAF {
            return None;
        }
        let point = |&user: &u32| self.users[user as usize] * self.units[user as usize];
        let direction = direction(members.iter().step_by(members.len().div_ceil(SAMPLE)).map(point).collect());
        let far = top(&self.sides(members, &direction), members.len().div_ceil(2));
        self.cuts.push(Cut { direction, threshold: far.iter().min()?.score() });
        let mut near = members.to_vec();
        let far = far.iter().map(|scored| std::mem::replace(&mut near[scored.place() as usize], u32::MAX)).collect();
        near.retain(|&user| user != u32::MAX);
        near.shrink_to_fit();
        Some([near, far])
    }
}

/// The direction from one of two clusters of `points` to the other.
#[inline(never)]
fn direction(mut points: Vec<Block>) -> Block {
    let (mut centre, share) = (Block::ZERO, 1.0 / points.len() as f32);
    points.iter().for_each(|point| centre.add(share, point));
    points.iter_mut().for_each(|point| point.add(-1.0, &centre));
    (0..POWER_STEPS + MEANS_STEPS).fold(points[0], |direction, step| improve(&points, &direction, step >= POWER_STEPS))
}

#[inline(never)]
fn improve(points: &[Block], direction: &Block, is_by_means: bool) -> Block {
    let mut next = Block::ZERO;
    for point in points {
        let side = point.dot(direction);
        next.add(if is_by_means { 1.0_f32.copysign(side) } else { side }, point);
    }
    next * next.inverse_length()
}
