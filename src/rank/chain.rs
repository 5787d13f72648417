//! Referral chains, as in the thesis's ReferralWeb (2.4.2) with credits as the documents: a breadth-first search of the
//! graph in which two items are joined if they share a person.

use foldhash::HashMap;

use crate::catalog::Item;

/// Nearly any two films are joined by more people than this, so a longer chain says nothing.
const MAX_PEOPLE: usize = 2;

/// A shortest way to `target` from an item whose `merit` is above zero: each item on it, with the person who leads on
/// to the next. It starts at the item with the most merit, and passes through those that come first in `items`.
pub fn chain<'a>(items: &'a [Item], merit: &[f32], target: u32) -> Vec<(u32, &'a str)> {
    // For each person who is reached, the item through which they were; for each item, the person.
    let mut reached: HashMap<&str, u32> = HashMap::default();
    let (mut through, mut level) = (vec![None; items.len()], vec![target]);
    for _ in 0..MAX_PEOPLE {
        for at in std::mem::take(&mut level) {
            items[at as usize].people().for_each(|person| _ = reached.entry(person).or_insert(at));
        }
        for (at, item) in (0..).zip(items) {
            if at != target && through[at as usize].is_none() {
                through[at as usize] = item.people().find(|person| reached.contains_key(person));
                level.extend(through[at as usize].map(|_| at));
            }
        }
        let loved = level.iter().rev().copied().filter(|&at| merit[at as usize] > 0.0);
        if let Some(start) = loved.max_by_key(|&at| merit[at as usize].to_bits()) {
            let step = |at: u32| Some((at, through[at as usize]?));
            return std::iter::successors(step(start), |&(_, person)| step(reached[person])).collect();
        }
    }
    Vec::new()
}
