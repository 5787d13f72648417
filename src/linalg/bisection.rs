//! Balanced bisection of points: power iteration towards their principal direction, steps of two-means from there, and
//! a cut at the median.

use super::top::top;
use super::vector::Block;

/// About how many of the points decide the direction.
const SAMPLE: usize = 192;
const POWER_STEPS: usize = 4;
const MEANS_STEPS: usize = 2;

/// A plane among points that are no further than one from the origin.
pub struct Hyperplane {
    normal: Block,
    threshold: f32,
}

impl Hyperplane {
    /// Whether `point`, times `scale`, is on the far side.
    pub fn is_beyond(&self, point: &Block, scale: f32) -> bool {
        reach(point, scale, &self.normal) >= self.threshold
    }
}

/// The plane that has `far_count` of `members` on its far side, then the near members and the far ones, in their order.
/// A member is a place in `points` and in `scales`, whose product has a length of one at most. `None` if none is far.
#[inline(never)]
pub fn bisect(
    points: &[Block],
    scales: &[f32],
    members: &[u32],
    far_count: usize,
) -> Option<(Hyperplane, [Vec<u32>; 2])> {
    let scaled = |&member: &u32| points[member as usize] * scales[member as usize];
    let normal = direction(members.iter().step_by(members.len().div_ceil(SAMPLE)).map(scaled).collect());
    let far = top(&reaches(points, scales, members, &normal), far_count);
    let plane = Hyperplane { normal, threshold: far.iter().min()?.score() };
    let mut near = members.to_vec();
    let far = far.iter().map(|scored| std::mem::replace(&mut near[scored.place() as usize], u32::MAX)).collect();
    near.retain(|&member| member != u32::MAX);
    near.shrink_to_fit();
    Some((plane, [near, far]))
}

/// How far a point reaches along `normal`, shifted to between 1 and 3, since only what is above zero can be ranked.
#[inline(always)]
fn reach(point: &Block, scale: f32, normal: &Block) -> f32 {
    2.0 + point.dot(normal) * scale
}

#[inline(never)]
fn reaches(points: &[Block], scales: &[f32], members: &[u32], normal: &Block) -> Vec<f32> {
    members.iter().map(|&member| reach(&points[member as usize], scales[member as usize], normal)).collect()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_clusters_fall_on_either_side() {
        let point = |at: usize| Block::from_fn(|lane| f32::from(lane == at % 2) + 0.05 * ((at * lane) as f32).sin());
        let points: Vec<Block> = (0..40).map(point).collect();
        let scales: Vec<f32> = points.iter().map(Block::inverse_length).collect();
        let (plane, [near, far]) = bisect(&points, &scales, &(0..40).collect::<Vec<_>>(), 20).unwrap();
        for (side, is_far) in [(near, false), (far, true)] {
            assert!(side.len() == 20 && side.iter().all(|member| member % 2 == side[0] % 2));
            assert!(side.iter().all(|&at| plane.is_beyond(&points[at as usize], scales[at as usize]) == is_far));
        }
    }
}
