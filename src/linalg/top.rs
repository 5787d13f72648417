//! Finding the few highest of many scores, without putting the rest in order.

use std::collections::BinaryHeap;

use wide::f32x4;

/// A score that is not negative, and its place, as one number. It sorts by score, and then the earlier place first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scored(u64);

impl Scored {
    pub fn new(score: f32, place: u32) -> Self {
        Self(u64::from(score.to_bits()) << 32 | u64::from(!place))
    }

    pub fn place(self) -> u32 {
        !(self.0 as u32)
    }

    pub fn score(self) -> f32 {
        f32::from_bits((self.0 >> 32) as u32)
    }
}

/// The `count` highest of the `scores` that are above zero, in order of place.
pub fn top(scores: &[f32], count: usize) -> Vec<Scored> {
    let floor = floor(scores, count).max(f32::MIN_POSITIVE);
    let mut high = Vec::with_capacity(scores.len().min(count.saturating_mul(2)));
    let (sixteens, rest) = scores.as_chunks::<16>();
    let mut last = [0.0; 16];
    last[..rest.len()].copy_from_slice(rest);
    for (first, sixteen) in (0..).step_by(16).zip(sixteens.iter().chain([&last])) {
        let bits = |at: usize| f32x4::from(sixteen.as_chunks().0[at]).simd_ge(f32x4::splat(floor)).to_bitmask();
        let mut reached = bits(0) | bits(1) << 4 | bits(2) << 8 | bits(3) << 12;
        while reached != 0 {
            let at = reached.trailing_zeros();
            high.push(Scored::new(sixteen[at as usize], first + at));
            reached &= reached - 1;
        }
    }
    if let Some(next) = next_after(high.clone(), count) {
        high.retain(|&scored| scored > next);
    }
    high
}

/// A score that more than `count` of `scores` reach and not many more, or zero. The scores are dealt into groups, and
/// only each group's best is looked at.
fn floor(scores: &[f32], count: usize) -> f32 {
    if count >= scores.len() / 4 {
        return 0.0;
    }
    let mut bests = vec![0.0_f32; (2 * count + 1).next_multiple_of(4)];
    for round in scores.chunks(bests.len()) {
        bests.iter_mut().zip(round).for_each(|(best, &score)| *best = if *best < score { score } else { *best });
    }
    next_after(bests.into_iter().map(|best| Scored::new(best, 0)).collect(), count).map_or(0.0, Scored::score)
}

/// The highest that is not among the `count` highest.
fn next_after(mut scores: Vec<Scored>, count: usize) -> Option<Scored> {
    let lower = scores.len().checked_sub(count)?.checked_sub(1)?;
    Some(*scores.select_nth_unstable(lower).1)
}

/// The `scores` that are above zero, from the highest down. It costs little more than the number that are asked for.
pub fn descending(mut scores: Vec<f32>) -> impl Iterator<Item = Scored> {
    let (mut waiting, mut batch) = (BinaryHeap::new(), 16_usize);
    std::iter::from_fn(move || {
        if waiting.is_empty() {
            batch = batch.saturating_mul(4);
            waiting = top(&scores, batch).into();
            waiting.iter().for_each(|taken| scores[taken.place() as usize] = 0.0);
        }
        waiting.pop()
    })
}

/// The places of [`descending`].
pub fn highest(scores: Vec<f32>) -> impl Iterator<Item = u32> {
    descending(scores).map(Scored::place)
}

/// `in_order` again from the highest down, with each score times the least of its place's `count` factors. No factor is
/// above one, so only a score that could still come next is asked for its next `factor`.
pub fn lazily_rescored(
    in_order: impl Iterator<Item = Scored>,
    count: usize,
    mut factor: impl FnMut(u32, usize) -> f32,
) -> impl Iterator<Item = Scored> {
    // Each waits with the most that its score can be, the number of its factors that are known, and its first score.
    let (mut unscored, mut waiting) = (in_order.peekable(), BinaryHeap::<(Scored, usize, Scored)>::new());
    std::iter::from_fn(move || {
        loop {
            let (most, known, first) = match unscored.next_if(|&next| Some(next) > waiting.peek().map(|top| top.0)) {
                Some(next) => (next, 0, next),
                None => waiting.pop()?,
            };
            if known == count {
                return Some(most);
            }
            let rescored = Scored::new(first.score() * factor(first.place(), known), first.place());
            waiting.push((most.min(rescored), known + 1, first));
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Scores with ties, zeros and negatives.
    fn scores() -> Vec<f32> {
        (0..1003).map(|place| (place * 37 % 101 - 20) as f32).collect()
    }

    fn sorted(scores: &[f32]) -> Vec<u32> {
        let mut places: Vec<u32> = (0..scores.len() as u32).filter(|&place| scores[place as usize] > 0.0).collect();
        places.sort_by(|&a, &b| scores[b as usize].total_cmp(&scores[a as usize]));
        places
    }

    #[test]
    fn top_is_the_head_of_a_full_sort() {
        for count in [0, 1, 7, 200, 600, usize::MAX] {
            let mut expected: Vec<u32> = sorted(&scores()).into_iter().take(count).collect();
            expected.sort_unstable();
            assert_eq!(top(&scores(), count).into_iter().map(Scored::place).collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn lazy_rescoring_gives_the_order_of_the_products() {
        let factor = |place: u32, at: usize| 1.0 / (1 << (place % [3, 5][at])) as f32;
        let least = |place| factor(place, 0).min(factor(place, 1));
        let products: Vec<f32> = (0..).zip(scores()).map(|(place, score)| score * least(place)).collect();
        assert_eq!(
            lazily_rescored(descending(scores()), 2, factor).map(Scored::place).collect::<Vec<_>>(),
            sorted(&products)
        );
    }
}
