//! Ranking: interest times liking, for one visitor or several.

use std::collections::BinaryHeap;

use super::Model;
use super::franchise::franchise;
use super::interest::Interest;
use super::rating::Liking;
use super::visitor::Visitor;

/// How steeply the chance of liking an item rises with its expected rating, and where it is one half.
const LIKE_SLOPE: f32 = 1.8;
const EVEN_CHANCE: f32 = -0.4;
/// An item of no interest is ranked by its fame, times this.
const FAME_FLOOR: f32 = 1e-6;
/// At full discovery, interest fades past this part of the top item's raters, and liking takes this much more.
const GEM_FAME: f32 = 0.04;
const GEM_BAR: f32 = 1.0;
/// Each run of this many places holds at most this many parts of one series.
const RUN: usize = 10;
const PARTS_IN_A_RUN: usize = 3;

/// What the model makes of one visitor.
pub struct Outlook<'a> {
    pub visitor: &'a Visitor,
    pub interest: Interest<'a>,
    pub liking: Liking<'a>,
}

impl<'a> Outlook<'a> {
    pub fn new(model: &'a Model, visitor: &'a Visitor) -> Self {
        Self { visitor, interest: Interest::fit(model, visitor), liking: Liking::fit(model, visitor) }
    }
}

/// A score that is not negative, and an item, as one number that sorts by score and then by fame.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scored(u64);

impl Scored {
    fn new(score: f32, item: u32) -> Self {
        Self(u64::from(score.to_bits()) << 32 | u64::from(!item))
    }

    pub fn item(self) -> u32 {
        !(self.0 as u32)
    }

    pub fn score(self) -> f32 {
        f32::from_bits((self.0 >> 32) as u32)
    }
}

/// The best `count` of `candidates` for everyone in `party`. A longer list starts with a shorter one.
pub fn list(model: &Model, party: &[Outlook], candidates: &[u32], discovery: f32, count: usize) -> Vec<Scored> {
    let even = EVEN_CHANCE + GEM_BAR * discovery.max(0.0);
    let liking = |item: u32| {
        let least = party.iter().map(|outlook| outlook.liking.value(item)).fold(f32::INFINITY, f32::min);
        1.0 / (1.0 + (-LIKE_SLOPE * (least - even)).exp())
    };
    // Liking is dear and below one, so it is found only for the items whose interest could still win.
    let mut unrated = descending(interests(model, party, candidates, discovery)).peekable();
    let mut rated = BinaryHeap::new();
    let in_order = std::iter::from_fn(|| {
        while unrated.peek() > rated.peek() {
            let next = unrated.next()?;
            rated.push(Scored::new(next.score() * liking(next.item()), next.item()));
        }
        rated.pop()
    });
    varied(model, in_order, count)
}

/// `scores` from the highest down. Few are ever asked for, so the low ones are not put in order until they are.
fn descending(mut scores: Vec<Scored>) -> impl Iterator<Item = Scored> {
    const HIGH: f32 = 0.2;
    let top = scores.iter().max().map_or(0.0, |top| top.score());
    let high: Vec<Scored> = scores.iter().copied().filter(|scored| scored.score() > HIGH * top).collect();
    let low = std::iter::once_with(move || {
        scores.retain(|scored| scored.score() <= HIGH * top);
        scores
    });
    std::iter::once(high).chain(low).flat_map(|part| {
        let mut heap = BinaryHeap::from(part);
        std::iter::from_fn(move || heap.pop())
    })
}

/// The geometric mean of the party's interest in each candidate, tilted by `discovery`.
fn interests(model: &Model, party: &[Outlook], candidates: &[u32], discovery: f32) -> Vec<Scored> {
    let matrix = model.data.matrix();
    let (raters, per_user) = (matrix.raters(), 1.0 / matrix.user_count() as f32);
    let fame = |item: u32| (raters[item as usize] as f32 + 0.5) * per_user;
    let mut means = vec![1.0; candidates.len()];
    for outlook in party {
        let is_stranger = outlook.visitor.items.is_empty();
        for ((mean, interest), &item) in means.iter_mut().zip(outlook.interest.of_each(candidates)).zip(candidates) {
            let floor = fame(item) * if is_stranger { 1.0 } else { FAME_FLOOR };
            let interest = if interest > floor && !is_stranger { interest } else { floor };
            *mean *= if party.len() == 1 { interest } else { interest.powf(1.0 / party.len() as f32) };
        }
    }
    // A ceiling, where a plain power of fame would bring up items that one neighbour happens to have rated.
    let ceiling = fame(0) * GEM_FAME.powf(discovery);
    let tilt = |item: u32| match discovery {
        0.0 => 1.0,
        ..0.0 => fame(item).powf(-discovery),
        _ => 1.0 / (1.0 + discovery * (fame(item) / ceiling).powi(3)),
    };
    means.into_iter().zip(candidates).map(|(mean, &item)| Scored::new(mean * tilt(item), item)).collect()
}

/// The first `count` of `in_order`, with the parts of a series that would crowd a run put off to the next.
fn varied(model: &Model, mut in_order: impl Iterator<Item = Scored>, count: usize) -> Vec<Scored> {
    // Past this, the candidates are mostly one series, and putting more off would only cost time.
    const MAX_PUT_OFF: usize = 100;
    let (mut list, mut run, mut put_off) = (Vec::<Scored>::new(), Vec::new(), Vec::<(Scored, String)>::new());
    while list.len() < count {
        let has_room =
            |series: &String| series.is_empty() || run.iter().filter(|&other| other == series).count() < PARTS_IN_A_RUN;
        let mut place = put_off.iter().position(|(_, series)| has_room(series));
        while place.is_none()
            && put_off.len() < MAX_PUT_OFF
            && let Some(next) = in_order.next()
        {
            let series = franchise(&model.data.catalog().item(next.item()).title);
            place = has_room(&series).then_some(put_off.len());
            put_off.push((next, series));
        }
        if put_off.is_empty() {
            break;
        }
        let (next, series) = put_off.remove(place.unwrap_or(0));
        // An item that was put off takes the score of its new place, so that scores never rise down a list.
        list.push(Scored::new(list.last().map_or(next.score(), |last| last.score().min(next.score())), next.item()));
        run.push(series);
        if run.len() == RUN {
            run.clear();
        }
    }
    list
}
