//! Sharing users out into small groups of like minds. The more alike a group is, the less mixing it costs.

use std::ops::Range;

use super::GROUP;
use crate::classic::parts::map;
use crate::linalg::{Block, bisect};
use crate::tree::{NodeId, ROOT, SplitRule, Tree};

/// The most users among whom groups trade members, which keeps the work linear in the number of users.
const DISTRICT: usize = 2000;
/// How many of the nearest groups a user may trade into.
const NEIGHBOURS: usize = 8;
const TRADING_ROUNDS: usize = 6;

/// Cuts across the axis along which tastes differ most, at a multiple of the group size.
struct Halving<'a> {
    tastes: &'a [Block],
    /// The same for everyone, since a history's length is part of what should match.
    scales: Vec<f32>,
}

impl SplitRule for Halving<'_> {
    fn split(&mut self, members: &[u32]) -> Option<[Vec<u32>; 2]> {
        let near = Some(members.len() / GROUP / 2 * GROUP).filter(|&near| near > 0)?;
        Some(bisect(self.tastes, &self.scales, members, members.len() - near)?.1)
    }
}

/// Users in groups of [`GROUP`], of which the last takes any who are left over. Halving the groups again and again
/// gives the branches of a tree, in which nearer users are more alike.
pub(super) struct Seating {
    /// The user in each seat.
    pub users: Vec<u32>,
}

impl Seating {
    /// Seats `users`, each of whom has the taste at the same place.
    pub fn like_minded(users: &[u32], tastes: &[Block]) -> Self {
        let scales = vec![tastes.iter().map(Block::inverse_length).fold(1.0, f32::min); tastes.len()];
        let tree = Tree::grow(tastes.len(), &mut Halving { tastes, scales }, usize::MAX);
        let districts = highest(&tree, ROOT, DISTRICT);
        let traded = map(districts.len(), 1, |at| {
            let leaves = highest(&tree, districts[at], 0).into_iter();
            let mut groups: Vec<Vec<u32>> = leaves.map(|leaf| tree.node(leaf).members.clone()).collect();
            (0..TRADING_ROUNDS).find(|_| !trade(&mut groups, tastes));
            groups.concat()
        });
        Self { users: traded.into_iter().flatten().map(|at| users[at as usize]).collect() }
    }

    pub fn groups(&self) -> usize {
        self.users.len() / GROUP
    }

    /// The seats of a run of groups.
    pub fn seats(&self, groups: Range<usize>) -> Range<usize> {
        groups.start * GROUP..if groups.end == self.groups() { self.users.len() } else { groups.end * GROUP }
    }

    /// The two branches below a branch, unless it is a single group.
    pub fn halves(groups: &Range<usize>) -> Option<[Range<usize>; 2]> {
        let middle = groups.start + groups.len() / 2;
        (groups.len() > 1).then_some([groups.start..middle, middle..groups.end])
    }
}

/// The highest nodes at or below `node` that are leaves or have at most `size` users.
fn highest(tree: &Tree, node: NodeId, size: usize) -> Vec<NodeId> {
    match tree.node(node).children.filter(|_| tree.node(node).members.len() > size) {
        Some(children) => children.iter().flat_map(|&child| highest(tree, child, size)).collect(),
        None => vec![node],
    }
}

fn centre(members: &[u32], tastes: &[Block]) -> Block {
    let mut sum = Block::ZERO;
    members.iter().for_each(|&user| sum.add(1.0, &tastes[user as usize]));
    sum * (members.len() as f32).recip()
}

#[inline]
fn minus(mut one: Block, other: &Block) -> Block {
    one.add(-1.0, other);
    one
}

/// Lets each user change places with whoever makes both their groups tightest. Says whether anyone moved.
fn trade(groups: &mut [Vec<u32>], tastes: &[Block]) -> bool {
    let mut centres: Vec<Block> = groups.iter().map(|group| centre(group, tastes)).collect();
    let (mut has_moved, mut nearest) = (false, Vec::new());
    for home in 0..groups.len() {
        for seat in 0..groups[home].len() {
            let own = &tastes[groups[home][seat] as usize];
            nearest.clear();
            nearest
                .extend(centres.iter().map(|&centre| minus(centre, own)).map(|gap| gap.dot(&gap).to_bits()).zip(0..));
            nearest.select_nth_unstable(NEIGHBOURS.min(groups.len() - 1));
            let mut best = (0.0, home, seat);
            for &(_, away) in nearest.iter().take(NEIGHBOURS).filter(|&&(_, away)| away != home) {
                let between = minus(centres[home], &centres[away]);
                let share = 1.0 / groups[home].len() as f32 + 1.0 / groups[away].len() as f32;
                for (their_seat, &other) in groups[away].iter().enumerate() {
                    // How much the groups' summed squared distances to their centres fall.
                    let step = minus(tastes[other as usize], own);
                    let gain = 2.0 * between.dot(&step) + share * step.dot(&step);
                    if gain > best.0 {
                        best = (gain, away, their_seat);
                    }
                }
            }
            if let (_, away, their_seat) = best
                && away != home
            {
                (groups[home][seat], groups[away][their_seat]) = (groups[away][their_seat], groups[home][seat]);
                [home, away].into_iter().for_each(|group| centres[group] = centre(&groups[group], tastes));
                has_moved = true;
            }
        }
    }
    has_moved
}
