use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rectree::evaluate::{Contender, Metric, Protocol, RATING_COUNTS, Rules, Split, Study, USER_COUNTS, thesis_sizes};
use rectree::import::{DataFiles, DataOptions, Loaded};
use rectree::{Dataset, ErrorCode, Result};

use super::print::{Format, PrintArgs};
use crate::data::{self, DataArgs};
use crate::output::note;

const EXAMPLES: &str = "\
Examples:
  rectree evaluate
  rectree evaluate visitors --given 3,10,30 --algorithm rectree,item-knn,pop
  rectree evaluate --algorithm 'rectree-2000,rectree-2000 fill=root' --metrics mae,roc
  rectree evaluate --data u.data --test u1.test u2.test --algorithm all
  rectree evaluate thesis --data ml-1m.zip -o thesis.html";

const USUAL_ALGORITHMS: [&str; 4] = ["rectree", "rectree-2000", "corrcf", "popavg"];
const USUAL_LIST_MAKERS: [&str; 5] = ["rectree", "knn-votes", "weighted-majority", "pop", "random"];
const USUAL_METRICS: [Metric; 7] = [
    Metric::Mae,
    Metric::Rmse,
    Metric::Coverage,
    Metric::Ndcg,
    Metric::BatchTime,
    Metric::VisitorTime,
    Metric::ListTime,
];
const STEPS: u64 = 1000;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Experiment {
    /// Random folds of the ratings, or the given --test sets
    Folds,
    /// Users who were kept out of training, and give a few ratings
    Visitors,
    /// The thesis's GivenXUser: 200 to 1,400 users with 80 ratings each
    GivenUsers,
    /// The thesis's GivenXRating: 1,400 users with 20 to 80 ratings each
    GivenRatings,
    /// The thesis's InteractiveXUser: 20 users join with 10 ratings
    Interactive,
    /// The lecture's accuracy at K: a recommendation at each of a new user's likes
    Replay,
    /// The lecture's measures of clusterings
    Clusters,
    /// All of the thesis's tables and figures, and its five claims
    Thesis,
}

/// Measure algorithms' accuracy and speed, or run the thesis's experiments
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Evaluate {
    #[arg(default_value = "folds", ignore_case = true)]
    experiment: Experiment,
    /// What to compare: names from `rectree algorithms`, each with any settings after spaces, or "all"
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    algorithm: Vec<Contender>,
    /// A setting, for each algorithm that has it
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Tables of withheld ratings, each a fold. Their pairs are taken out of --data for training
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = "folds")]
    test: Vec<PathBuf>,
    /// For folds: how many [default: 5]
    #[arg(long, value_name = "N")]
    folds: Option<usize>,
    /// Ratings that each user gives; for visitors, 0 is four fifths [default: 10 for visitors, else the thesis's]
    #[arg(long, value_name = "N,..", value_delimiter = ',')]
    given: Vec<usize>,
    /// Numbers of users [default: the thesis's, scaled down for small data]
    #[arg(long, value_name = "N,..", value_delimiter = ',')]
    users: Vec<usize>,
    /// For clusters: how many [default: 20]
    #[arg(long, value_name = "N,..", value_delimiter = ',')]
    clusters: Vec<usize>,
    /// Fixes the splits
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    /// Repeats on new splits, to average over [default: 10 for the thesis, else 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    runs: Option<u16>,
    /// mae, mse, rmse, filled-rmse, correlation, coverage, reversals, precision, recall, f, roc, ndcg, catalogue,
    /// fit-ms, batch-ms, visitor-us, list-ms [default: the main ones in a table, else all]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    metrics: Vec<Metric>,
    /// The lowest rating that is a like [default: three quarters of the way up the scale]
    #[arg(long, value_name = "RATING", allow_negative_numbers = true)]
    liked: Option<f64>,
    /// The smallest error that is a reversal [default: three quarters of the scale]
    #[arg(long, value_name = "ERROR")]
    reversal: Option<f64>,
    /// Judge raw predictions, as the thesis does, without holding them to the scale
    #[arg(long)]
    no_clamp: bool,
    /// The most users in each split whose lists are judged
    #[arg(long, value_name = "N", default_value = "1000")]
    lists: usize,
    #[command(flatten)]
    print: PrintArgs,
    #[command(flatten)]
    data: DataArgs,
}

fn refuse<T>(fault: impl Into<String>) -> Result<T> {
    Err(ErrorCode::BadOption.because(fault))
}

/// `given`, unless it is empty.
fn or<T: Clone>(given: &[T], usual: &[T]) -> Vec<T> {
    if given.is_empty() { usual } else { given }.to_vec()
}

impl Evaluate {
    pub fn run(self) -> anyhow::Result<()> {
        self.check()?;
        let target = self.print.target()?;
        let loaded = self.data.load()?;
        let splits = self.test.iter().map(|path| self.split(&loaded, path)).collect::<anyhow::Result<Vec<_>>>()?;
        let (data, metrics) = (&loaded.data, self.metrics());
        let contenders = self.contenders(data)?;
        let style = ProgressStyle::with_template("Evaluating {wide_bar} {percent:>3}% {elapsed}")?;
        let bar = ProgressBar::new(STEPS).with_style(style).with_finish(ProgressFinish::AndClear);
        let study = Study {
            data,
            seed: self.seed,
            runs: self.runs.map_or(if self.experiment == Experiment::Thesis { 10 } else { 1 }, usize::from),
            rules: self.rules(data, &metrics)?,
            progress: &|share| bar.set_position((share * STEPS as f64) as u64),
        };
        let report = match self.experiment {
            Experiment::Thesis => study.thesis(),
            Experiment::Replay => study.replay(&contenders),
            Experiment::Clusters => study.clusters(&or(&self.clusters, &[20])),
            _ if splits.is_empty() => study.compare(&self.protocols(data)?, &contenders, &metrics),
            _ => study.compare_on(&splits, &contenders, &metrics),
        }?;
        drop(bar);
        self.print.print(&report, target)
    }

    /// Refuses an option that the experiment would pass over.
    fn check(&self) -> Result<()> {
        use Experiment::*;
        let options: [(&str, bool, &[Experiment]); 8] = [
            ("test", self.test.is_empty(), &[Folds]),
            ("folds", self.folds.is_none(), &[Folds]),
            ("given", self.given.is_empty(), &[Visitors, GivenUsers, GivenRatings]),
            ("users", self.users.is_empty(), &[GivenUsers, GivenRatings, Interactive]),
            ("clusters", self.clusters.is_empty(), &[Clusters]),
            ("metrics", self.metrics.is_empty(), &[Folds, Visitors, GivenUsers, GivenRatings, Interactive]),
            ("algorithm", self.algorithm.is_empty(), &[Folds, Visitors, GivenUsers, GivenRatings, Interactive, Replay]),
            ("set", self.set.is_empty(), &[Folds, Visitors, GivenUsers, GivenRatings, Interactive, Replay]),
        ];
        let misplaced = options.iter().find(|(_, is_absent, users)| !is_absent && !users.contains(&self.experiment));
        let Some((option, _, users)) = misplaced else { return Ok(()) };
        let names: Vec<_> =
            users.iter().filter_map(ValueEnum::to_possible_value).map(|name| name.get_name().to_owned()).collect();
        refuse(format!("--{option} goes with these experiments only: {}", names.join(", ")))
    }

    fn contenders(&self, data: &Dataset) -> Result<Vec<Contender>> {
        let needs_lists = self.experiment == Experiment::Replay || data.scale().is_none();
        let usual = if needs_lists { &USUAL_LIST_MAKERS[..] } else { &USUAL_ALGORITHMS };
        let usual = usual.iter().map(|name| name.parse()).collect::<Result<Vec<Contender>>>()?;
        let expand = |one: Contender| if one.to_string() == "all" { Contender::all(data) } else { vec![one] };
        let mut contenders: Vec<_> = or(&self.algorithm, &usual).into_iter().flat_map(expand).collect();
        contenders.iter().try_for_each(|contender| contender.check(data))?;
        for setting in &self.set {
            let Some((key, value)) = setting.split_once('=') else {
                return refuse(format!("write a setting as KEY=VALUE, not \"{setting}\""));
            };
            if !contenders.iter().any(|contender| contender.takes(key)) {
                return refuse(format!("none of the algorithms has a setting \"{key}\": see `rectree algorithms`"));
            }
            contenders =
                contenders.into_iter().map(|one| if one.takes(key) { one.with(key, value) } else { one }).collect();
        }
        Ok(contenders)
    }

    fn metrics(&self) -> Vec<Metric> {
        or(
            &self.metrics,
            &if self.print.format() == Format::Table { USUAL_METRICS.to_vec() } else { Metric::all().collect() },
        )
    }

    fn rules(&self, data: &Dataset, metrics: &[Metric]) -> Result<Rules> {
        let usual = Rules::new(data.scale());
        let (liked, reversal) = (self.liked.unwrap_or(usual.liked), self.reversal.unwrap_or(usual.reversal));
        match data.scale() {
            Some(scale) if !scale.contains(liked) => return refuse(format!("--liked is off the scale of {scale}")),
            None if self.liked.is_some() => return refuse("--liked goes with ratings, and this data is positive-only"),
            _ if !(0.0..=f64::MAX).contains(&reversal) => return refuse("--reversal must be a number from 0"),
            _ => {}
        }
        let needs_lists =
            [Metric::Ndcg, Metric::Catalogue, Metric::ListTime].iter().any(|metric| metrics.contains(metric));
        Ok(Rules { liked, reversal, clamps: !self.no_clamp, lists: if needs_lists { self.lists } else { 0 } })
    }

    fn protocols(&self, data: &Dataset) -> Result<Vec<Protocol>> {
        let users = |usual: &[usize]| match self.users.is_empty() {
            true => thesis_sizes(data).map(|size| usual.iter().map(|&users| size(users)).collect()),
            false => Ok(self.users.clone()),
        };
        let given = |users: Vec<usize>, usual: &[usize]| {
            let ratings = or(&self.given, usual);
            users
                .iter()
                .flat_map(|&users| ratings.iter().map(move |&ratings| Protocol::Given { users, ratings }))
                .collect()
        };
        Ok(match self.experiment {
            Experiment::Visitors => or(&self.given, &[10]).into_iter().map(Protocol::Visitors).collect(),
            Experiment::GivenUsers => given(users(&USER_COUNTS)?, &RATING_COUNTS[3..]),
            Experiment::GivenRatings => given(users(&USER_COUNTS[5..])?, &RATING_COUNTS),
            Experiment::Interactive => users(&USER_COUNTS)?.into_iter().map(Protocol::Interactive).collect(),
            _ => vec![Protocol::Folds(self.folds.unwrap_or(5))],
        })
    }

    fn split(&self, train: &Loaded, path: &Path) -> anyhow::Result<Split> {
        let scale = train.data.scale().map(|scale| [scale.min, scale.max]);
        let options = DataOptions {
            scale,
            positive_only: scale.is_none(),
            columns: self.data.columns(),
            ..DataOptions::default()
        };
        let test = data::load(&DataFiles::of(data::source(path)?), &options)?;
        let (Some(train_ids), Some(test_ids)) = (&train.users, &test.users) else {
            return Ok(refuse("--test and its --data must be tables, since a .rtree file has no user ids")?);
        };
        anyhow::ensure!(
            scale.is_none() || test.data.scale().is_some(),
            "{} has no ratings to test against",
            path.display()
        );
        let known: HashSet<_> = train_ids.iter().collect();
        let users = test_ids.iter().filter(|id| !known.contains(id)).count();
        let items =
            test.data.catalog().items().iter().filter(|item| train.data.catalog().find(&item.id).is_none()).count();
        if users + items > 0 {
            note(format!("  {users} of its users and {items} of its items are not in the data"));
        }
        Ok(Split::of_pair((&train.data, train_ids), (&test.data, test_ids))?)
    }
}
