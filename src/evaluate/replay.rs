//! The lecture's evaluation: follow each new user through their log, and recommend once at each like.

use rayon::prelude::*;

use super::lists::{candidates, sample};
use super::report::{Cell, Chart, Column, Report, Section};
use super::{Contender, Protocol, Study};
use crate::ratings::{History, Rated};
use crate::scorer::Scorer;
use crate::{Dataset, Result};

/// The numbers of trials that are reported.
const TRIALS: [usize; 8] = [1, 3, 7, 10, 15, 25, 35, 50];
/// Each of them costs fifty lists.
const MOST_USERS: usize = 200;

/// For each of a new user's first `trials` likes in `log`, whether the recommendation made just before it was accepted:
/// whether they like that item then or later. No item is recommended twice.
fn replay(data: &Dataset, scorer: &dyn Scorer, log: &[Rated], liked: f64, trials: usize) -> Vec<bool> {
    let mut offered = Vec::new();
    let trial = |at: usize| {
        let history = History::new(log[..at].iter().copied());
        let mut open = candidates(data, &history);
        open.retain(|item| !offered.contains(item));
        let item = scorer.rank(&history, &open, 1).first().map(|ranked| ranked.item);
        offered.extend(item);
        log[at..].iter().any(|rated| Some(rated.item) == item && rated.value >= liked)
    };
    (0..log.len()).filter(|&at| log[at].value >= liked).take(trials).map(trial).collect()
}

/// The mean share accepted among the first `trials`, over the users who had that many; with `None`, among all of each.
fn accuracy(users: &[Vec<bool>], trials: Option<usize>) -> Option<f64> {
    let share = |user: &Vec<bool>| {
        let counted = user.get(..trials.unwrap_or(user.len()))?;
        Some(counted.iter().filter(|&&accepted| accepted).count() as f64 / counted.len() as f64)
    };
    let shares: Vec<f64> = users.iter().filter_map(share).collect();
    (!shares.is_empty()).then(|| shares.iter().sum::<f64>() / shares.len() as f64)
}

impl Study<'_> {
    /// Each contender's accuracy up to the Kth trial. Data sets keep no times, so each log is in a random order.
    pub fn replay(&self, contenders: &[Contender]) -> Result<Report> {
        contenders.iter().try_for_each(|contender| contender.check(self.data))?;
        let mut outcomes = vec![Vec::new(); contenders.len()];
        for (run, seed) in self.seeds().enumerate() {
            let split = Protocol::Visitors(1).split(self.data, seed, 0)?;
            let cases = sample(&split, &self.rules, MOST_USERS);
            let logs: Vec<_> = cases.iter().map(|case| [case.history.ratings(), &case.withheld].concat()).collect();
            for (at, contender) in contenders.iter().enumerate() {
                let (scorer, liked) = (contender.fit(&split.train)?, self.rules.liked);
                outcomes[at]
                    .par_extend(logs.par_iter().map(|log| replay(&split.train, &*scorer, log, liked, TRIALS[7])));
                (self.progress)((run * contenders.len() + at + 1) as f64 / (self.runs * contenders.len()) as f64);
            }
        }
        let mut curve = Section::new(
            "Replay accuracy at K",
            "The share of the first K recommendations that a new user goes on to like, among users with K likes or more.",
            [Column::new("K", 0)].into_iter().chain(contenders.iter().map(|contender| Column::new(contender, 3))),
        );
        for trials in TRIALS {
            curve.add(trials as f64, outcomes.iter().map(|users| accuracy(users, Some(trials))));
        }
        curve.charts.push(Chart::Lines { label: "Accuracy".into(), is_log: false, fits: Vec::new() });
        let mut overall = Section::new(
            "Overall accuracy",
            "Each user's accepted share of all their recommendations, up to fifty, averaged over users.",
            [Column::new("Algorithm", 0), Column::new("Accuracy", 3)],
        );
        for (contender, users) in contenders.iter().zip(&outcomes) {
            overall.add(Cell::text(contender), [accuracy(users, None)]);
        }
        overall.charts.push(Chart::Bars { column: 1 });
        Ok(self.report("Replay", vec![curve, overall]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::About;
    use crate::catalog::{Catalog, Item};
    use crate::ratings::Entry;

    #[test]
    fn accuracy_at_k_leaves_out_users_with_fewer_trials() {
        let users = [vec![true], vec![false, true, true, true]];
        assert_eq!([1, 2, 5].map(|trials| accuracy(&users, Some(trials))), [Some(0.5), Some(0.5), None]);
        assert_eq!(accuracy(&users, None), Some(0.875));
    }

    #[test]
    fn a_replay_never_repeats_and_counts_only_what_is_liked_later() {
        let catalog = Catalog::new((0..5).map(|id| Item::bare(id.to_string())).collect(), Vec::new());
        let entries = (0..3).flat_map(|user| (0..5 - user).map(move |item| Entry { user, item, value: 1.0 }));
        let (data, _) = Dataset::new(About::default(), None, catalog, entries.collect()).unwrap();
        let pop = crate::fit("pop", &[], data.clone().into()).unwrap();
        let log = [(4, 5.0), (1, 1.0), (3, 5.0), (0, 5.0)].map(|(item, value)| Rated { item, value });
        // POP offers item 0, which comes last; then 2, since 1 is rated by then; and then has nothing left.
        assert_eq!(replay(&data, &*pop, &log, 4.0, 50), [true, false, false]);
    }
}
