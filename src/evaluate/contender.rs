use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::{Answers, Split};
use crate::classic::parts::Levels;
use crate::publish::tune;
use crate::scorer::Scorer;
use crate::{DEFAULT_ALGORITHM, Dataset, Error, ErrorCode, Params, Result, classic};

/// The penalties among which [`Contender::best_ease`] chooses.
const EASE_LAMBDAS: &str = "30/100/300/1000/3000/10000/30000/100000";
const MOST_ALTERNATIVES: usize = 1000;

/// An algorithm with its settings, written like `rectree-2000 beta=100 fill=root`.
///
/// A setting may have alternatives, as in `ease lambda=100/300`. A study then reports the combination that does best on
/// the test itself, which flatters it: that is for a baseline that is to be beaten.
#[derive(Clone)]
pub struct Contender {
    /// The algorithm's name.
    pub name: String,
    /// The settings that differ from its defaults.
    pub settings: Vec<(String, String)>,
    pub(super) outside: Option<Outside>,
}

type Fitter = dyn Fn(&Arc<Dataset>) -> Result<Box<dyn Scorer>> + Send + Sync;
type Answerer = dyn Fn(&Split) -> Result<Answers> + Send + Sync;

/// An algorithm that is not this crate's.
#[derive(Clone)]
pub(super) enum Outside {
    Scorer(Arc<Fitter>),
    Answers(Arc<Answerer>),
}

impl Contender {
    /// An algorithm of your own. `fit` is given each split's training data.
    ///
    /// ```
    /// use rectree::evaluate::{Contender, Metric, Protocol, Study};
    /// use rectree::ratings::History;
    /// use rectree::scorer::Scorer;
    ///
    /// struct Always(f64);
    ///
    /// impl Scorer for Always {
    ///     fn predict(&self, _: &History, items: &[u32]) -> Vec<Option<f64>> {
    ///         vec![Some(self.0); items.len()]
    ///     }
    /// }
    ///
    /// let data = rectree::format::read(rectree::DEFAULT_DATA)?;
    /// let study = Study::of(&data);
    /// let own = Contender::own("always 2", |_train| Ok(Box::new(Always(2.0))));
    /// let scores = &study.score(&[Protocol::Visitors(10)], &[own, "popavg".parse()?])?[0];
    /// assert!(scores[0].get(Metric::Rmse) > scores[1].get(Metric::Rmse));
    /// # Ok::<(), rectree::Error>(())
    /// ```
    pub fn own(
        name: impl Into<String>,
        fit: impl Fn(&Arc<Dataset>) -> Result<Box<dyn Scorer>> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), settings: Vec::new(), outside: Some(Outside::Scorer(Arc::new(fit))) }
    }

    /// Answers that were worked out elsewhere, for each split.
    pub fn answering(
        name: impl Into<String>,
        answer: impl Fn(&Split) -> Result<Answers> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), settings: Vec::new(), outside: Some(Outside::Answers(Arc::new(answer))) }
    }

    /// EASE at the best of eight penalties, on all ratings or on those of `liked` or more.
    pub fn best_ease(data: &Dataset, liked: f64) -> Self {
        let ease = Self::named("ease").with("lambda", EASE_LAMBDAS);
        let percent = (100.0 * Levels::of(data.scale()).share(liked) + 1e-9).floor();
        if data.scale().is_some() { ease.with("liked", format!("0/{percent}")) } else { ease }
    }

    /// Each combination of the settings' alternatives.
    pub(super) fn alternatives(&self) -> Result<Vec<Self>> {
        let mut all = vec![Self { settings: Vec::new(), ..self.clone() }];
        for (key, values) in &self.settings {
            all = all.iter().flat_map(|one| values.split('/').map(|value| one.clone().with(key, value))).collect();
            if all.len() > MOST_ALTERNATIVES {
                let fault = format!("{} has over {MOST_ALTERNATIVES} combinations of settings", self.name);
                return Err(ErrorCode::BadOption.because(fault));
            }
        }
        Ok(all)
    }

    /// Every algorithm that can run on `data`, at its defaults.
    pub fn all(data: &Dataset) -> Vec<Self> {
        let can_run = |algorithm: &&classic::Algorithm| !algorithm.needs_genres || !data.catalog().genres().is_empty();
        let names =
            [DEFAULT_ALGORITHM].into_iter().chain(classic::algorithms().filter(can_run).map(|found| found.name));
        names.map(Self::named).collect()
    }

    pub(super) fn named(name: &str) -> Self {
        Self { name: name.into(), settings: Vec::new(), outside: None }
    }

    /// The same, with one more setting.
    pub fn with(mut self, key: &str, value: impl ToString) -> Self {
        self.settings.push((key.into(), value.to_string()));
        self
    }

    /// Whether the algorithm has a setting called `key`.
    pub fn takes(&self, key: &str) -> bool {
        if self.is_default() {
            return Params::default().get(key).is_some();
        }
        classic::find(&self.name).is_ok_and(|algorithm| algorithm.settings().any(|setting| setting.name == key))
    }

    /// Refuses what [`Self::fit`] would, without the work.
    pub fn check(&self, data: &Dataset) -> Result<()> {
        self.alternatives()?.iter().filter(|one| one.outside.is_none()).try_for_each(|one| one.check_settings(data))
    }

    fn check_settings(&self, data: &Dataset) -> Result<()> {
        if self.is_default() {
            return Params::default().with_all(&self.settings).map(drop);
        }
        classic::find(&self.name)?.check(&self.settings, data)
    }

    fn is_default(&self) -> bool {
        self.name == DEFAULT_ALGORITHM && self.outside.is_none()
    }

    /// The default algorithm with the parameters that packing `data` would choose, beneath its own settings. Any other
    /// is as it was.
    pub(super) fn tuned(&self, data: &Dataset) -> Result<Self> {
        let chosen = if self.is_default() { tune(data, &|_, _| ())?.changes() } else { Vec::new() };
        let chosen = chosen.into_iter().map(|(name, value)| (name, value.to_string()));
        Ok(Self { settings: chosen.chain(self.settings.iter().cloned()).collect(), ..self.clone() })
    }

    /// The algorithm, fitted to `data`.
    pub fn fit(&self, data: &Arc<Dataset>) -> Result<Box<dyn Scorer>> {
        match &self.outside {
            None => crate::fit(&self.name, &self.settings, Arc::clone(data)),
            Some(Outside::Scorer(fit)) => fit(data),
            Some(Outside::Answers(_)) => Err(ErrorCode::BadOption.because(format!("{self} has only fixed answers"))),
        }
    }
}

impl Ord for Contender {
    fn cmp(&self, other: &Self) -> Ordering {
        (&self.name, &self.settings).cmp(&(&other.name, &other.settings))
    }
}

impl PartialOrd for Contender {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Contender {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Contender {}

impl fmt::Debug for Contender {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Contender({self})")
    }
}

impl FromStr for Contender {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut words = text.split_whitespace();
        let bare = Self::named(words.next().unwrap_or_default());
        words.try_fold(bare, |contender, word| match word.split_once('=') {
            Some((key, value)) => Ok(contender.with(key, value)),
            None => Err(ErrorCode::BadOption.because(format!("write a setting as KEY=VALUE, not \"{word}\""))),
        })
    }
}

impl fmt::Display for Contender {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.name)?;
        self.settings.iter().try_for_each(|(key, value)| write!(formatter, " {key}={value}"))
    }
}
