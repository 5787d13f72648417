//! Greedy selection: each place goes to the best candidate that crowds nothing and has the features that are due.

use super::calibration::Quotas;
use super::variety::Run;
use crate::linalg::Scored;
use crate::model::fit::features::Features;

/// Past this many, the candidates are mostly of one kind, and putting more off would only cost time.
const PATIENCE: usize = 100;
/// How many items with the rarest feature that is due are looked at for one that has the others too.
const PATIENCE_FOR_QUOTAS: usize = 24;
/// A quota is not met with an item whose score is under this part of the best one's.
const LEAST_SCORE: f32 = 0.003;

/// The list, place by place.
pub(super) struct Selection<'a, I, F> {
    features: &'a Features,
    quotas: Quotas<'a>,
    run: Run<'a>,
    is_listed: Vec<bool>,
    listed: usize,
    general: Queue<I>,
    /// The candidates that have one feature, for each that was ever the rarest due.
    special: Vec<(u32, Queue<I>)>,
    with_feature: F,
}

impl<'a, I: Iterator<Item = Scored>, F: Fn(u32) -> I> Selection<'a, I, F> {
    /// `candidates` come from the best down, as do those that `with_feature` gives.
    pub fn new(features: &'a Features, quotas: Quotas<'a>, items: usize, candidates: I, with_feature: F) -> Self {
        let (run, is_listed, general) = (Run::new(features), vec![false; items], Queue::of(candidates));
        Self { features, quotas, run, is_listed, listed: 0, general, special: Vec::new(), with_feature }
    }

    fn choose(&mut self) -> Option<Scored> {
        let Self { features, run, is_listed, general, special, .. } = self;
        let due = self.quotas.due(self.listed);
        let crowding = |item: u32| (!is_listed[item as usize]).then(|| usize::from(run.is_crowded_by(item)));
        // Crowding is worse than lacking every feature.
        let faults = |item: u32| {
            Some(crowding(item)? * (due.len() + 1) + due.iter().filter(|&&id| !features.has(item, id)).count())
        };
        let best = general.best(1, &crowding)?;
        let for_quotas = due.first().filter(|_| faults(best.place()) != Some(0)).and_then(|&rarest| {
            let at = special.iter().position(|(id, _)| *id == rarest).unwrap_or_else(|| {
                special.push((rarest, Queue::of((self.with_feature)(rarest))));
                special.len() - 1
            });
            special[at].1.best(PATIENCE_FOR_QUOTAS, &faults)
        });
        let is_fit = |found: &Scored| !run.is_crowded_by(found.place()) && found.score() >= LEAST_SCORE * best.score();
        for_quotas.filter(is_fit).or_else(|| general.best(PATIENCE, &crowding))
    }
}

impl<I: Iterator<Item = Scored>, F: Fn(u32) -> I> Iterator for Selection<'_, I, F> {
    type Item = Scored;

    fn next(&mut self) -> Option<Scored> {
        let next = self.choose()?;
        self.is_listed[next.place() as usize] = true;
        self.listed += 1;
        self.run.add(next.place());
        self.quotas.count(next.place());
        Some(next)
    }
}

/// Candidates from the best down, of which the first may be passed over.
struct Queue<I> {
    seen: Vec<Scored>,
    rest: I,
}

impl<I: Iterator<Item = Scored>> Queue<I> {
    fn of(rest: I) -> Self {
        Self { seen: Vec::new(), rest }
    }

    /// Among the first `patience`, the first with the fewest `faults`. An item for which those are `None` leaves the queue.
    fn best(&mut self, patience: usize, faults: &dyn Fn(u32) -> Option<usize>) -> Option<Scored> {
        let (mut best, mut at) = (None::<(usize, Scored)>, 0);
        while at < patience && best.is_none_or(|(fewest, _)| fewest > 0) {
            if at == self.seen.len() {
                let Some(next) = self.rest.next() else { break };
                self.seen.push(next);
            }
            match faults(self.seen[at].place()) {
                None => _ = self.seen.remove(at),
                Some(faults) => {
                    best = best.filter(|&(fewest, _)| fewest <= faults).or(Some((faults, self.seen[at])));
                    at += 1;
                }
            }
        }
        best.map(|(_, scored)| scored)
    }
}
