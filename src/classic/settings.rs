//! The algorithms' parameters, as text.

use super::Algorithm;
use super::parts::{Advisors, FirstSeed, Formula, KMeansPlus, Levels, Measure, Predictor, Similarity};
use super::rectree::{Config, Delegation, Fill, Unit};
use crate::{Dataset, ErrorCode, Result};

/// A parameter of an algorithm.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Setting {
    /// What `--set` calls it.
    pub name: &'static str,
    /// Its value unless it is set.
    pub default: &'static str,
    /// What it can be.
    pub values: Values,
    /// What it does.
    pub help: &'static str,
}

/// What a setting can be. Amounts on the rating scale are percentages of its range, so they suit any scale.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Values {
    /// A whole number from the first to the second.
    Whole(u32, u32),
    /// Any number from the first to the second.
    Number(f64, f64),
    /// One of these words.
    Words(&'static [&'static str]),
}

impl std::fmt::Display for Values {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Whole(least, u32::MAX) => write!(formatter, "a whole number from {least}"),
            Self::Whole(least, most) => write!(formatter, "a whole number from {least} to {most}"),
            Self::Number(least, most) => write!(formatter, "a number from {least} to {most}"),
            Self::Words(words) => write!(formatter, "one of {}", words.join(", ")),
        }
    }
}

impl Setting {
    pub(super) const fn whole(name: &'static str, default: &'static str, least: u32, most: u32) -> Self {
        Self { name, default, values: Values::Whole(least, most), help: "" }
    }

    pub(super) const fn number(name: &'static str, default: &'static str, least: f64, most: f64) -> Self {
        Self { name, default, values: Values::Number(least, most), help: "" }
    }

    /// A choice whose default is the first word.
    pub(super) const fn choice(name: &'static str, words: &'static [&'static str]) -> Self {
        Self { name, default: words[0], values: Values::Words(words), help: "" }
    }

    pub(super) const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    pub(super) const fn or(self, default: &'static str) -> Self {
        Self { default, ..self }
    }

    /// The number, or the word's place among the choices.
    fn parse(&self, text: &str) -> Result<f64> {
        let value = match self.values {
            Values::Whole(least, most) => text.parse().ok().filter(|n: &u32| (least..=most).contains(n)).map(f64::from),
            Values::Number(least, most) => text.parse().ok().filter(|n| (least..=most).contains(n)),
            Values::Words(words) => words.iter().position(|word| word.eq_ignore_ascii_case(text)).map(|at| at as f64),
        };
        let Self { name, values, .. } = self;
        value.ok_or_else(|| ErrorCode::BadOption.because(format!("{name} must be {values}, not \"{text}\"")))
    }
}

pub(super) const SIMILARITY: Setting = Setting::choice(
    "similarity",
    &["pearson", "correlation+", "shared", "filled-pearson", "constrained", "msd", "cosine", "personality"],
)
.help("How advisors are weighed");
pub(super) const THRESHOLD: Setting = Setting::whole("threshold", "40", 1, 1000)
    .help("For msd: the root mean squared difference at which a weight is zero, in % of the scale");
pub(super) const NOISE: Setting =
    Setting::whole("noise", "50", 1, 1000).help("For personality: the noise's standard deviation, in % of the scale");
pub(super) const PREDICTOR: Setting = Setting::choice("predictor", &["deviation", "average", "plain", "likeliest"])
    .help("How advisors' ratings are combined");
pub(super) const ADVISORS: Setting =
    Setting::choice("advisors", &["all", "positive", "weak"]).help("Which weights count; weak is within 0.1 of zero");
pub(super) const NEIGHBOURS: Setting =
    Setting::whole("neighbours", "0", 0, u32::MAX).help("How many of the closest advise; 0 takes all");
pub(super) const BETA: Setting = Setting::whole("beta", "300", 1, u32::MAX).help("The size of a leaf or partition");
pub(super) const UNIT: Setting = Setting::choice("unit", &["users", "ratings"]).help("What sizes count");
pub(super) const PASSES: Setting = Setting::whole("passes", "20", 1, 1000).help("The most passes of the fit");
pub(super) const FIRST_SEED: Setting =
    Setting::choice("first-seed", &["centroid", "origin"]).help("What KMeans+'s first seed is farthest from");
const OUTLIER_SIZE: Setting =
    Setting::whole("outlier-size", "20", 0, u32::MAX).help("A smaller node answers with its parent's item means");
const SPLITS: Setting = Setting::whole("g", "0", 0, u32::MAX).help("The most splits; 0 takes the thesis's heuristic");
const FILL: Setting = Setting::choice("fill", &["leaf", "root"]).help("Whose item means fill gaps in a leaf");
const DELEGATION: Setting =
    Setting::choice("delegation", &["parent", "none", "root"]).help("How far up an unanswered request goes");

/// The settings of whatever weighs advisors and combines their ratings, with these three defaults.
pub(super) const fn advice(
    similarity: &'static str,
    predictor: &'static str,
    neighbours: &'static str,
) -> [Setting; 6] {
    [SIMILARITY.or(similarity), PREDICTOR.or(predictor), NEIGHBOURS.or(neighbours), ADVISORS, THRESHOLD, NOISE]
}

pub(super) const TREE: [Setting; 8] = [BETA, OUTLIER_SIZE, UNIT, SPLITS, FILL, DELEGATION, PASSES, FIRST_SEED];

/// The checked value of each of an algorithm's settings.
pub(super) struct Settings(Vec<(&'static str, f64)>);

impl Settings {
    /// Of a setting that is given twice, the last counts.
    pub fn read(algorithm: &Algorithm, given: &[(String, String)]) -> Result<Self> {
        let mut values = Vec::new();
        for setting in algorithm.settings() {
            values.push((setting.name, setting.parse(setting.default)?));
        }
        for (key, text) in given {
            let Some((at, setting)) = algorithm.settings().enumerate().find(|(_, setting)| setting.name == key) else {
                let known: Vec<_> = values.iter().map(|value| value.0).collect();
                let known = if known.is_empty() { "none".into() } else { known.join(", ") };
                let name = algorithm.name;
                return Err(ErrorCode::BadOption.because(format!("{name} has no setting \"{key}\"; it has {known}")));
            };
            values[at].1 = setting.parse(text)?;
        }
        Ok(Self(values))
    }

    /// A whole number, or a choice's place among its words.
    pub fn get(&self, setting: Setting) -> usize {
        self.number(setting) as usize
    }

    pub fn number(&self, setting: Setting) -> f64 {
        self.0.iter().find(|value| value.0 == setting.name).expect("an algorithm lists the settings that it reads").1
    }

    /// A percentage, as a share of one.
    pub fn share(&self, setting: Setting) -> f64 {
        self.number(setting) / 100.0
    }

    pub fn similarity(&self, data: &Dataset) -> Similarity {
        use Measure::*;
        let measures = [
            Pearson,
            CorrelationPlus,
            SharedCorrelation,
            FilledPearson,
            Constrained,
            MeanSquaredDifference,
            Cosine,
            Personality,
        ];
        let (measure, levels) = (measures[self.get(SIMILARITY)], Levels::of(data.scale()));
        Similarity { measure, levels, threshold: self.share(THRESHOLD), noise: self.share(NOISE) }
    }

    pub fn predictor(&self, data: &Dataset) -> Predictor {
        Predictor {
            formula: [Formula::Deviation, Formula::Average, Formula::Plain, Formula::Likeliest][self.get(PREDICTOR)],
            advisors: [Advisors::All, Advisors::Positive, Advisors::Weak][self.get(ADVISORS)],
            neighbours: self.get(NEIGHBOURS),
            levels: Levels::of(data.scale()),
        }
    }

    pub fn kmeans_plus(&self) -> KMeansPlus {
        let first_seed = [FirstSeed::Centroid, FirstSeed::Origin][self.get(FIRST_SEED)];
        KMeansPlus { passes: self.get(PASSES), first_seed }
    }

    pub fn unit(&self) -> Unit {
        [Unit::Users, Unit::Ratings][self.get(UNIT)]
    }

    pub fn tree(&self, data: &Dataset) -> Config {
        Config {
            beta: self.get(BETA),
            outlier_size: self.get(OUTLIER_SIZE),
            unit: self.unit(),
            splits: Some(self.get(SPLITS)).filter(|&splits| splits > 0),
            clustering: self.kmeans_plus(),
            similarity: self.similarity(data),
            fill: [Fill::Leaf, Fill::Root][self.get(FILL)],
            predictor: self.predictor(data),
            delegation: [Delegation::Parent, Delegation::None, Delegation::Root][self.get(DELEGATION)],
        }
    }
}
