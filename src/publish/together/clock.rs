//! How much a line counts for its age: 2^(−age / half-life), with the half-life suited to how busy the shop is.

use crate::ratings::Line;

const DAY: f32 = 86_400.0;
/// The present is at least this long, and long enough for each item to have been sold this often on average.
const SHORTEST_HALF_LIFE: f32 = 8.0 * DAY;
const SALES_EACH: usize = 4;
/// What goes with what changes this many times more slowly than what sells.
const LASTING: f32 = 12.0;
/// Ages count from the time that all but one line in so many reach, so that a mistyped year does not age the rest.
const NEWEST_SHARE: usize = 500;

#[derive(Clone, Copy)]
pub struct Clock {
    now: u32,
    half_life: f32,
}

impl Clock {
    /// `None` unless most lines have a time, and they span more than the present.
    pub fn of(lines: &[Line], items: usize) -> Option<Self> {
        let mut times: Vec<u32> = lines.iter().map(|line| line.time).filter(|&time| time > 0).collect();
        if 2 * times.len() <= lines.len() {
            return None;
        }
        let last = times.len() - 1;
        let mut newest = |place: usize| *times.select_nth_unstable(last.saturating_sub(place)).1;
        let now = newest(last / NEWEST_SHARE);
        let half_life = SHORTEST_HALF_LIFE.max(now.saturating_sub(newest((SALES_EACH * items).min(last / 4))) as f32);
        ((now - newest(last)) as f32 > half_life).then_some(Self { now, half_life })
    }

    /// The weight of a line for what sells now. One without a time is taken to be old.
    pub fn recent(self, line: &Line) -> f32 {
        (-self.half_lives(line)).exp2()
    }

    /// Its weight for what goes with what.
    pub fn lasting(self, line: &Line) -> f32 {
        (-(self.half_lives(line) / LASTING).min(8.0)).exp2()
    }

    fn half_lives(self, line: &Line) -> f32 {
        self.now.saturating_sub(line.time) as f32 / self.half_life
    }
}
