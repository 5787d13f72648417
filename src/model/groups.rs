//! A visitor's several tastes: their likes descend the tree in groups, which a few steps of spherical k-means then tidy.

use super::fit::partition::Partition;
use super::fit::tastes::Tastes;
use crate::linalg::Block;
use crate::tree::{NodeId, ROOT};

/// Fewer likes than this are strays, and no taste.
const SMALLEST: usize = 3;
const STEPS: usize = 4;

pub struct Group {
    pub items: Vec<u32>,
    /// Their mean taste, with a length of one.
    pub direction: Block,
}

/// At most `most` groups of the `likes`. Likes too few to divide are one group.
pub fn groups(tastes: &Tastes, partition: &Partition, likes: &[u32], most: usize) -> Vec<Group> {
    let group = |items: Vec<u32>| {
        let sum = tastes.of_votes(&items, &vec![1.0; items.len()]);
        Group { direction: sum * sum.inverse_length(), items }
    };
    let mut groups: Vec<Group> = descend(tastes, partition, likes, most - 1).into_iter().map(group).collect();
    let nearest = |groups: &[Group], item: u32| {
        let affinities = groups.iter().map(|group| tastes.affinity(item, &group.direction)).enumerate();
        affinities.fold((0, -2.0), |best, next| if next.1 > best.1 { next } else { best })
    };
    // A small taste may have been cut in two on its way down, so the like that fits worst seeds one more group.
    let misfits = likes.iter().map(|&item| (nearest(&groups, item).1, item));
    groups.extend(misfits.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, item)| group(vec![item])));
    let step = |groups: &[Group]| -> Vec<Group> {
        let mut members = vec![Vec::new(); groups.len()];
        likes.iter().for_each(|&item| members[nearest(groups, item).0].push(item));
        members.into_iter().filter(|items| !items.is_empty()).map(group).collect()
    };
    groups = (0..STEPS).fold(groups, |groups, _| step(&groups));
    // Strays are dissolved one group at a time, since two of them may be the halves of one taste.
    while let Some(at) = (0..groups.len()).min_by_key(|&at| groups[at].items.len())
        && groups[at].items.len() < SMALLEST
        && groups.len() > 1
    {
        groups.remove(at);
        groups = step(&groups);
    }
    groups
}

/// The largest group goes down a step at a time. It parts where enough go each way, and otherwise follows the most.
fn descend(tastes: &Tastes, partition: &Partition, likes: &[u32], most: usize) -> Vec<Vec<u32>> {
    let mut groups: Vec<(NodeId, Vec<u32>)> = vec![(ROOT, likes.to_vec())];
    while groups.len() < most {
        let children = |at: usize| Some((at, partition.tree.node(groups[at].0).children?));
        let Some((at, [near, far])) = (0..groups.len()).filter_map(children).max_by_key(|(at, _)| groups[*at].1.len())
        else {
            break;
        };
        let is_far = |&item: &u32| partition.child([near, far], &tastes.items[item as usize]) == far;
        let (beyond, before): (Vec<u32>, Vec<u32>) = groups[at].1.iter().copied().partition(is_far);
        if beyond.len().min(before.len()) >= SMALLEST {
            groups[at] = (near, before);
            groups.push((far, beyond));
        } else {
            groups[at].0 = if beyond.len() > before.len() { far } else { near };
        }
    }
    groups.into_iter().map(|(_, items)| items).collect()
}
