//! Choosing a few of the default model's parameters for one data set, by coordinate ascent on held-out users.
//!
//! Each move is raced against the best so far: it is judged on more and more users, until it is clearly better or
//! unlikely to be. So data that the defaults suit costs little, and noise moves nothing.

use super::validation::{Attempt, Gain, Validation};
use crate::import::{Progress, Stage};
use crate::{Dataset, Params, Result};

/// The most users that are held out, and the fewest that can tell anything.
const USERS: usize = 3000;
const LEAST_USERS: usize = 200;
/// A race starts with this many users, and doubles them.
const FIRST_HEAT: usize = 192;
/// It ends early for a move that is this many standard errors past what it must gain.
const CERTAIN: f32 = 2.5;
/// It also ends once the standard error is this small.
const PRECISE: f32 = 0.004;
/// What a move that makes queries slower must gain besides, as a part of the nDCG.
const COST: f32 = 0.005;

/// What it takes for a move to win.
#[derive(Clone, Copy)]
struct Bar {
    /// The least gain, as a part of the nDCG.
    gain: f32,
    /// The same in standard errors, once every user has been asked.
    errors: f32,
    /// A move is given up when it is this many standard errors short.
    hopeless: f32,
}

/// The defaults have done well on other data, so leaving them takes more evidence than any later move.
const TO_LEAVE: Bar = Bar { gain: 0.008, errors: 1.5, hopeless: 1.0 };
const TO_GO_ON: Bar = Bar { gain: 0.002, errors: 0.5, hopeless: 1.2 };

const ROUNDS: usize = 2;
const SEED: u64 = 2000;

/// What is tried, in order. The first few tell whether the data is of an unusual kind: if none of them moves, the
/// search ends there.
const TUNED: [&str; 11] = [
    "ridge",
    "popularity_bias",
    "like_midpoint",
    "neighbours",
    "steps",
    "item_damping",
    "short_boost",
    "niche_boost",
    "neighbour_weight",
    "neighbour_variance",
    "enthusiasm",
];
const TELLING: usize = 4;

/// `data` with the parameters that [`tune`] chooses, unless it has some already.
pub fn tuned(mut data: Dataset, progress: Progress) -> Result<Dataset> {
    if data.tuning.is_empty() {
        data.tuning = tune(&data, progress)?.changes();
    }
    Ok(data)
}

/// The parameters that give the best lists for users who are held out of `data`. They change no predicted rating, and
/// the same data always gives the same ones. Data with under 200 users who have several items keeps the defaults.
pub fn tune(data: &Dataset, progress: Progress) -> Result<Params> {
    if data.matrix().rows().take_while(|row| row.len() > 1).count() < LEAST_USERS {
        return Ok(Params::default());
    }
    let validation = Validation::of(data, USERS, SEED)?;
    let mut best = Attempt::new(&validation, Params::default());
    // Going round them, the search ends when so many in a row have stayed where they were.
    let mut patience = TELLING;
    for (turn, name) in TUNED.iter().cycle().take(ROUNDS * TUNED.len()).enumerate() {
        progress(Stage::Tuning, turn as f64 / (ROUNDS * TUNED.len()) as f64);
        let applies = data.scale().is_some() || !matches!(*name, "like_midpoint" | "enthusiasm");
        let has_moved = applies && [-1, 1].into_iter().any(|way| climb(&validation, &mut best, name, way));
        patience = if has_moved { TUNED.len() - 1 } else { patience - 1 };
        if patience == 0 {
            break;
        }
    }
    Ok(best.params)
}

/// Moves one parameter of `best` one `way` for as long as that wins, and says whether it did.
fn climb<'a>(validation: &'a Validation, best: &mut Attempt<'a>, name: &str, way: i8) -> bool {
    let (start, is_costly) = (best.params, matches!(name, "neighbours" | "steps"));
    while !(is_costly && way < 0) && best.params.moved(name, way) != best.params {
        let mut bar = if best.params == Params::default() { TO_LEAVE } else { TO_GO_ON };
        bar.gain += if is_costly { COST } else { 0.0 };
        let mut next = Attempt::new(validation, best.params.moved(name, way));
        if !wins(&mut next, best, validation.users(), bar) {
            break;
        }
        *best = next;
    }
    best.params != start
}

fn wins<'a>(next: &mut Attempt<'a>, best: &mut Attempt<'a>, everyone: usize, bar: Bar) -> bool {
    let mut users = FIRST_HEAT;
    loop {
        let Gain { mean, error } = next.gain(best, users);
        if users >= everyone || error < PRECISE {
            return mean > bar.gain.max(bar.errors * error);
        }
        if !(-bar.hopeless * error..CERTAIN * error).contains(&(mean - bar.gain)) {
            return mean > bar.gain;
        }
        users *= 2;
    }
}
