//! Ordering and laying out by number. Each further copy of the standard sort would cost the first wasm kilobytes.

/// The places of `keys` from the lowest key to the highest. Equal keys keep their order.
#[inline(never)]
pub fn order_by(keys: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut keyed: Vec<u64> = keys.zip(0..).map(|(key, place): (u32, u64)| u64::from(key) << 32 | place).collect();
    keyed.sort_unstable();
    keyed.iter().map(|&both| both as u32).collect()
}

/// Where each run starts if runs of these `lengths` are laid end to end, and where the last ends. It stops at the
/// largest `u32`.
#[inline(never)]
pub fn running_sums(lengths: &[u32]) -> Vec<u32> {
    let mut sums = vec![0_u32; lengths.len() + 1];
    lengths.iter().enumerate().for_each(|(at, &length)| sums[at + 1] = sums[at].saturating_add(length));
    sums
}

/// What [`order_by`] gives, in linear time, for `keys` that are all below `limit`.
pub fn order_by_small(keys: impl Iterator<Item = u32> + Clone, limit: usize) -> Vec<u32> {
    let mut counts = vec![0; limit];
    keys.clone().for_each(|key| counts[key as usize] += 1);
    let mut next = running_sums(&counts);
    let mut places = vec![0; next[limit] as usize];
    for (place, key) in (0..).zip(keys) {
        places[next[key as usize] as usize] = place;
        next[key as usize] += 1;
    }
    places
}

/// The first `count` places that are `open`.
#[inline(never)]
pub fn first_open(open: &[bool], count: usize) -> Vec<u32> {
    let (mut places, mut found) = (vec![0; count.min(open.len())], 0);
    for (place, &is_open) in (0..).zip(open) {
        // Every place is written and only the open ones are kept, which leaves nothing to guess wrong.
        let Some(next) = places.get_mut(found) else { break };
        (*next, found) = (place, found + usize::from(is_open));
    }
    places.truncate(found);
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_keep_their_order() {
        assert_eq!(order_by([5, 1, 70, 0, 5, 2].into_iter()), [3, 1, 5, 0, 4, 2]);
        assert_eq!(order_by_small([5, 1, 70, 0, 5, 2].into_iter(), 71), [3, 1, 5, 0, 4, 2]);
    }
}
