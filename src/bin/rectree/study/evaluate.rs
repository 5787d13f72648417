use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rectree::evaluate::{Contender, Metric, Protocol, RATING_COUNTS, Rules, Split, Study, USER_COUNTS, thesis_sizes};
use rectree::import::{DataFiles, DataOptions, Loaded};
use rectree::publish::relate;
use rectree::{DEFAULT_ALGORITHM, Dataset, ErrorCode, Result};

use super::exchange::{self, ExchangeArgs};
use super::print::{Format, PrintArgs};
use crate::data::{self, DataArgs};
use crate::options::setting;
use crate::output::note;

const EXAMPLES: &str = "\
Examples:
  rectree evaluate
  rectree evaluate visitors --given 3,10,30 --algorithm rectree,item-knn,pop
  rectree evaluate visitors --given 10,0 --algorithm rectree,best-ease
  rectree evaluate time --data ratings.csv -k 20 --answers my-lists.csv
  rectree evaluate newcomers --data ratings.csv --items films.csv
  rectree evaluate baskets --data orders.csv --from 2025-10-01
  rectree evaluate --algorithm 'rectree-2000,rectree-2000 fill=root' --metrics mae,roc
  rectree evaluate --data u.data --test u1.test u2.test --algorithm all
  rectree evaluate thesis --data ml-1m.zip -o thesis.html";

const USUAL_ALGORITHMS: [&str; 4] = ["rectree", "rectree-2000", "corrcf", "popavg"];
const USUAL_LIST_MAKERS: [&str; 5] = ["rectree", "knn-votes", "weighted-majority", "pop", "random"];
const USUAL_METRICS: [Metric; 9] = [
    Metric::Mae,
    Metric::Rmse,
    Metric::Coverage,
    Metric::Ndcg,
    Metric::ListRecall,
    Metric::Mrr,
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
    /// The newest ratings, from all that came before them
    Time,
    /// The newest items with all their ratings hidden, by each source of likeness
    Newcomers,
    /// The rest of a shop's latest orders from one item and from three, by packed files and by their peers
    Baskets,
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
    /// What each of the default model's parameters is worth, on --data and any --also
    Tune,
}

/// Measure algorithms' accuracy and speed, or run the thesis's experiments
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Evaluate {
    #[arg(default_value = "folds", ignore_case = true)]
    experiment: Experiment,
    /// What to compare: names from `rectree algorithms`, each with any settings after spaces; "all"; or "best-ease"
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    algorithm: Vec<Contender>,
    /// A setting, for each algorithm that has it
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting)]
    set: Vec<(String, String)>,
    /// Tables of withheld ratings, each a fold. Their pairs are taken out of --data for training
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = "folds")]
    test: Vec<PathBuf>,
    /// For tune: more data sets, each as --data takes it, with no other option
    #[arg(long, value_name = "SOURCE", num_args = 1..)]
    also: Vec<PathBuf>,
    /// For folds: how many [default: 5]
    #[arg(long, value_name = "N")]
    folds: Option<usize>,
    /// Ratings that each user gives; for visitors, 0 is four fifths [default: 10 for visitors, else the thesis's]
    #[arg(long, value_name = "N,..", value_delimiter = ',')]
    given: Vec<usize>,
    /// For visitors: the fewest ratings that one has [default: 15, or one more than is given where histories are short]
    #[arg(long, value_name = "N")]
    shortest: Option<usize>,
    /// For time and newcomers: the share of all ratings that is the test [default: 0.2 and 0.1]
    #[arg(long, value_name = "SHARE")]
    withhold: Option<f64>,
    /// For baskets: the first day of the two weeks to test on, such as 2025-10-01 [default: the last two weeks]
    #[arg(long, value_name = "DATE", value_parser = day)]
    from: Option<u32>,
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
    /// mae, mse, rmse, filled-rmse, correlation, coverage, reversals, precision, recall, f, roc, ndcg, list-recall,
    /// mrr, hit-rate, catalogue, fit-ms, batch-ms, visitor-us, list-ms [default: the main ones in a table, else all]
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
    /// The length of those lists
    #[arg(short, long, value_name = "N", default_value = "10", value_parser = clap::value_parser!(u32).range(1..))]
    k: u32,
    #[command(flatten)]
    exchange: ExchangeArgs,
    #[command(flatten)]
    print: PrintArgs,
    #[command(flatten)]
    data: DataArgs,
}

fn refuse<T>(fault: impl Into<String>) -> Result<T> {
    Err(ErrorCode::BadOption.because(fault))
}

/// The first second of a day, since 1970.
fn day(text: &str) -> std::result::Result<u32, &'static str> {
    let start = text.parse::<chrono::NaiveDate>().ok().map(|day| day.and_time(chrono::NaiveTime::MIN));
    start.and_then(|start| start.and_utc().timestamp().try_into().ok()).ok_or("write it like 2025-10-01")
}

/// `given`, unless it is empty.
fn or<T: Clone>(given: &[T], usual: &[T]) -> Vec<T> {
    if given.is_empty() { usual } else { given }.to_vec()
}

impl Evaluate {
    pub fn run(self) -> anyhow::Result<()> {
        self.check()?;
        let target = self.print.target()?;
        let (loaded, splits, ids) = self.load()?;
        let (data, metrics) = (&loaded.data, self.metrics());
        let rules = self.rules(data, &metrics)?;
        let style = ProgressStyle::with_template("Evaluating {wide_bar} {percent:>3}% {elapsed}")?;
        let bar = ProgressBar::new(STEPS).with_style(style).with_finish(ProgressFinish::AndClear);
        let advance = |share| bar.set_position((share * STEPS as f64) as u64);
        let mut study = Study::of(data);
        (study.seed, study.rules, study.progress) = (self.seed, rules, &advance);
        study.runs = self.runs.map_or(if self.experiment == Experiment::Thesis { 10 } else { 1 }, usize::from);
        match &self.exchange.write_splits {
            Some(folder) if splits.is_empty() => {
                return exchange::write_splits(folder, study.splits(&self.protocols(data)?)?, &ids);
            }
            Some(folder) => return exchange::write_splits(folder, splits.into_iter().map(Ok), &ids),
            None => {}
        }
        if self.experiment == Experiment::Tune {
            let others = self.also.iter().map(|path| data::load_plain(path)).collect::<anyhow::Result<Vec<_>>>()?;
            let report = study.tuning(&others, &self.set)?;
            drop(bar);
            return self.print.print(&report, target);
        }
        let mut contenders = self.contenders(data, rules.liked)?;
        contenders.extend(exchange::contenders(&self.exchange.answers, ids)?);
        let report = match self.experiment {
            Experiment::Time => study.compare_titled("The newest ratings", &splits, &contenders, &metrics),
            Experiment::Newcomers => study.newcomers(self.withhold.unwrap_or(0.1), &contenders, &metrics),
            Experiment::Baskets => study.baskets(self.from),
            Experiment::Thesis => study.thesis(),
            Experiment::Replay => study.replay(&contenders),
            Experiment::Clusters => study.clusters(&or(&self.clusters, &[20])),
            _ if splits.is_empty() => study.compare(&self.protocols(data)?, &contenders, &metrics),
            _ => study.compare_on(&splits, &contenders, &metrics),
        }?;
        drop(bar);
        self.print.print(&report, target)
    }

    /// The data, the splits that no protocol makes, and the users' ids.
    fn load(&self) -> anyhow::Result<(Loaded, Vec<Split>, exchange::UserIds)> {
        let (loaded, mut splits) = match self.experiment {
            Experiment::Time => {
                let (loaded, times) = self.data.load_timed()?;
                let mut split = Split::by_time(&loaded.data, &times, self.withhold.unwrap_or(0.2))?;
                split.train = Arc::new(relate(Arc::unwrap_or_clone(split.train)));
                (loaded, vec![split])
            }
            Experiment::Newcomers | Experiment::Baskets => (self.data.load_unrelated()?, Vec::new()),
            _ => (self.data.load()?, Vec::new()),
        };
        let mut ids = Vec::new();
        for path in &self.test {
            let (split, own_ids) = self.split(&loaded, path)?;
            splits.push(split);
            ids.push(own_ids);
        }
        if ids.is_empty() {
            // As `unpack` numbers them.
            let numbers = || (1..=loaded.data.matrix().user_count()).map(|user| user.to_string()).collect();
            ids.push(loaded.users.clone().unwrap_or_else(numbers));
        }
        Ok((loaded, splits, ids))
    }

    /// Refuses an option that the experiment would pass over.
    fn check(&self) -> Result<()> {
        use Experiment::*;
        let on_splits = [Folds, Visitors, Time, GivenUsers, GivenRatings, Interactive];
        let of_algorithms = [&on_splits[..], &[Newcomers, Replay]].concat();
        let options: &[(&str, bool, &[Experiment])] = &[
            ("shortest", self.shortest.is_none(), &[Visitors]),
            ("from", self.from.is_none(), &[Baskets]),
            ("withhold", self.withhold.is_none(), &[Time, Newcomers]),
            ("write-splits", self.exchange.write_splits.is_none(), &on_splits),
            ("answers", self.exchange.answers.is_empty(), &on_splits),
            ("test", self.test.is_empty(), &[Folds]),
            ("folds", self.folds.is_none(), &[Folds]),
            ("given", self.given.is_empty(), &[Visitors, GivenUsers, GivenRatings]),
            ("users", self.users.is_empty(), &[GivenUsers, GivenRatings, Interactive]),
            ("clusters", self.clusters.is_empty(), &[Clusters]),
            ("metrics", self.metrics.is_empty(), &[&on_splits[..], &[Newcomers]].concat()),
            ("algorithm", self.algorithm.is_empty(), &of_algorithms),
            ("set", self.set.is_empty(), &[&of_algorithms[..], &[Tune]].concat()),
            ("also", self.also.is_empty(), &[Tune]),
        ];
        let misplaced = options.iter().find(|(_, is_absent, users)| !is_absent && !users.contains(&self.experiment));
        let Some((option, _, users)) = misplaced else { return Ok(()) };
        let names: Vec<_> =
            users.iter().filter_map(ValueEnum::to_possible_value).map(|name| name.get_name().to_owned()).collect();
        refuse(format!("--{option} goes with these experiments only: {}", names.join(", ")))
    }

    fn contenders(&self, data: &Dataset, liked: f64) -> Result<Vec<Contender>> {
        let usual: &[&str] = match (self.experiment, data.scale()) {
            (Experiment::Newcomers, _) => &[DEFAULT_ALGORITHM],
            (Experiment::Replay, _) | (_, None) => &USUAL_LIST_MAKERS,
            _ => &USUAL_ALGORITHMS,
        };
        let usual = usual.iter().map(|name| name.parse()).collect::<Result<Vec<Contender>>>()?;
        let expand = |one: Contender| match one.to_string().as_str() {
            "all" => Contender::all(data),
            "best-ease" => vec![Contender::best_ease(data, liked)],
            _ => vec![one],
        };
        let mut contenders: Vec<_> = or(&self.algorithm, &usual).into_iter().flat_map(expand).collect();
        contenders.iter().try_for_each(|contender| contender.check(data))?;
        for (key, value) in &self.set {
            if !contenders.iter().any(|contender| contender.takes(key)) {
                return refuse(format!("none of the algorithms has a setting \"{key}\": see `rectree algorithms`"));
            }
            contenders =
                contenders.into_iter().map(|one| if one.takes(key) { one.with(key, value) } else { one }).collect();
        }
        Ok(contenders)
    }

    fn metrics(&self) -> Vec<Metric> {
        let usual = match (self.print.format(), self.experiment) {
            (Format::Table, Experiment::Newcomers) => vec![Metric::Rmse, Metric::Ndcg, Metric::ListRecall],
            (Format::Table, _) => USUAL_METRICS.to_vec(),
            _ => Metric::all().collect(),
        };
        or(&self.metrics, &usual)
    }

    fn rules(&self, data: &Dataset, metrics: &[Metric]) -> Result<Rules> {
        let mut rules = Rules::new(data.scale());
        let (liked, reversal) = (self.liked.unwrap_or(rules.liked), self.reversal.unwrap_or(rules.reversal));
        match data.scale() {
            Some(scale) if !scale.contains(liked) => return refuse(format!("--liked is off the scale of {scale}")),
            None if self.liked.is_some() => return refuse("--liked goes with ratings, and this data is positive-only"),
            _ if !(0.0..=f64::MAX).contains(&reversal) => return refuse("--reversal must be a number from 0"),
            _ => {}
        }
        rules.lists = if metrics.iter().any(|metric| metric.needs_lists()) { self.lists } else { 0 };
        (rules.liked, rules.reversal, rules.clamps, rules.k) = (liked, reversal, !self.no_clamp, self.k as usize);
        Ok(rules)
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
            Experiment::Visitors => {
                let visitors = |given: Option<usize>| match self.shortest {
                    Some(shortest) => {
                        Protocol::VisitorsFrom { given: given.unwrap_or(if shortest > 10 { 10 } else { 0 }), shortest }
                    }
                    None => Protocol::visitors_for(data, given),
                };
                let stated: Vec<_> = self.given.iter().copied().map(Some).collect();
                or(&stated, &[None]).into_iter().map(visitors).collect()
            }
            Experiment::GivenUsers => given(users(&USER_COUNTS)?, &RATING_COUNTS[3..]),
            Experiment::GivenRatings => given(users(&USER_COUNTS[5..])?, &RATING_COUNTS),
            Experiment::Interactive => users(&USER_COUNTS)?.into_iter().map(Protocol::Interactive).collect(),
            _ => vec![Protocol::Folds(self.folds.unwrap_or(5))],
        })
    }

    /// The split that a test set makes, and the ids of its users.
    fn split(&self, train: &Loaded, path: &Path) -> anyhow::Result<(Split, Vec<String>)> {
        let scale = train.data.scale().map(|scale| [scale.min, scale.max]);
        let mut options = DataOptions::default();
        (options.scale, options.positive_only, options.columns) = (scale, scale.is_none(), self.data.columns());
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
        let ids: Vec<String> =
            train_ids.iter().chain(test_ids.iter().filter(|id| !known.contains(id))).cloned().collect();
        let users = ids.len() - train_ids.len();
        let items =
            test.data.catalog().items().iter().filter(|item| train.data.catalog().find(&item.id).is_none()).count();
        if users + items > 0 {
            note(format!("  {users} of its users and {items} of its items are not in the data"));
        }
        Ok((Split::of_pair((&train.data, train_ids), (&test.data, test_ids))?, ids))
    }
}
