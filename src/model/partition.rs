//! The default RecTree: two-means splits of the users by their tastes, each with an even cut.

use super::tastes::{Blend, POOLED};
use super::vector::{add_scaled, dot, normalize};
use crate::order::{float_key, order_by};
use crate::tree::{NodeId, SplitRule, Tree};

/// A node with no more users than this stays whole.
const LEAF: usize = 24;
const MAX_SPLITS: usize = 255;
/// About how many of a node's users decide the direction of its cut.
const SAMPLE: usize = 192;
/// Steps towards the direction of most variance, and then steps of two-means.
const POWER_STEPS: usize = 4;
const MEANS_STEPS: usize = 2;

type Point = [f32; POOLED];

/// A plane that has a node's second child on its far side.
struct Cut {
    direction: Point,
    threshold: f32,
}

pub struct Partition {
    pub tree: Tree,
    /// In the order in which the nodes were split, which is also the order of their children.
    cuts: Vec<Cut>,
}

/// Only the direction of a blend counts, so that a short history can be set beside long ones.
fn point(blend: &Blend) -> Point {
    let mut point = std::array::from_fn(|taste| blend[taste]);
    normalize(&mut point);
    point
}

impl Partition {
    pub fn grow(users: &[Blend]) -> Self {
        let mut rule = EvenCut { users, cuts: Vec::new() };
        Self { tree: Tree::grow(users.len(), &mut rule, MAX_SPLITS), cuts: rule.cuts }
    }

    /// The leaf whose users are most like someone with this blend.
    pub fn leaf(&self, blend: &Blend) -> NodeId {
        let point = point(blend);
        self.tree.descend(|_, children| {
            let cut = &self.cuts[children[0] / 2];
            Some(children[usize::from(dot(&point, &cut.direction) >= cut.threshold)])
        })
    }
}

struct EvenCut<'a> {
    users: &'a [Blend],
    cuts: Vec<Cut>,
}

impl SplitRule for EvenCut<'_> {
    fn split(&mut self, members: &[u32]) -> Option<[Vec<u32>; 2]> {
        if members.len() <= LEAF {
            return None;
        }
        let point_of = |&user: &u32| point(&self.users[user as usize]);
        let direction = direction(members.iter().step_by(members.len().div_ceil(SAMPLE)).map(point_of).collect());
        let sides: Vec<f32> = members.iter().map(|user| dot(&point_of(user), &direction)).collect();
        let order = order_by(sides.iter().map(|&side| float_key(side)));
        let far = &order[members.len() / 2..];
        let mut is_far = vec![false; members.len()];
        far.iter().for_each(|&at| is_far[at as usize] = true);
        let mut halves = [Vec::new(), Vec::new()];
        members.iter().zip(is_far).for_each(|(&user, is_far)| halves[usize::from(is_far)].push(user));
        self.cuts.push(Cut { direction, threshold: sides[far[0] as usize] });
        Some(halves)
    }
}

/// The direction from one of two clusters of `points` to the other.
fn direction(mut points: Vec<Point>) -> Point {
    let (mut centre, share) = ([0.0; POOLED], 1.0 / points.len() as f32);
    points.iter().for_each(|point| add_scaled(&mut centre, share, point));
    points.iter_mut().for_each(|point| add_scaled(point, -1.0, &centre));
    let mut direction = points[0];
    for step in 0..POWER_STEPS + MEANS_STEPS {
        let mut next = [0.0; POOLED];
        for point in &points {
            let side = dot(point, &direction);
            add_scaled(&mut next, if step < POWER_STEPS { side } else { side.signum() }, point);
        }
        normalize(&mut next);
        direction = next;
    }
    direction
}
