//! How accurate each algorithm is expected to be on the films of 2016.

use std::ops::RangeInclusive;

use rectree::evaluate::{Contender, Metric, Protocol, Rules, trial};

use crate::support::films;

type Range = RangeInclusive<f64>;

/// RMSE, the least coverage, and nDCG@10, on the first of five folds. Being too good is suspect as well, since it is
/// what a leak looks like.
const PREDICTORS: &[(&str, Range, f64, Range)] = &[
    ("rectree", 0.814..=0.830, 1.0, 0.300..=0.320),
    ("rectree-2000", 0.99..=1.03, 0.91, 0.00..=0.02),
    ("popavg", 0.97..=1.01, 0.94, 0.00..=0.02),
    ("corrcf", 0.89..=0.93, 0.94, 0.00..=0.02),
    ("randneighcorr", 0.94..=0.98, 0.89, 0.00..=0.02),
    ("kmeans", 0.89..=0.93, 0.94, 0.00..=0.02),
    ("kmeanscorr", 0.89..=0.93, 0.91, 0.00..=0.02),
    ("ringo-msd", 0.93..=0.97, 0.94, 0.00..=0.02),
    ("ringo-constrained", 0.95..=0.99, 0.94, 0.00..=0.02),
    ("ringo-average", 0.97..=1.01, 0.94, 0.00..=0.02),
    ("cosine", 0.89..=0.93, 0.94, 0.00..=0.02),
    ("personality", 1.16..=1.20, 0.94, 0.10..=0.19),
    ("user-knn", 0.97..=1.01, 0.94, 0.00..=0.02),
    ("ringo-items", 0.94..=0.98, 0.90, 0.00..=0.02),
    ("item-knn", 0.87..=0.91, 0.94, 0.00..=0.03),
    ("cluster-path", 0.97..=1.01, 0.94, 0.00..=0.02),
    ("user-clusters", 0.94..=0.98, 0.84, 0.00..=0.02),
    ("item-clusters", 0.93..=0.97, 0.97, 0.06..=0.13),
    ("repeated-clusters", 1.04..=1.08, 0.81, 0.00..=0.03),
    ("co-clusters", 1.01..=1.05, 1.00, 0.11..=0.19),
    ("naive-bayes", 0.96..=1.00, 0.94, 0.08..=0.15),
    ("gibbs-clusters", 0.89..=0.93, 1.00, 0.12..=0.21),
    ("soft-co-clusters", 0.87..=0.91, 1.00, 0.01..=0.05),
    ("genre-bots", 0.87..=0.91, 0.98, 0.00..=0.02),
    ("tfidf-agents", 0.90..=0.94, 0.98, 0.00..=0.02),
    ("own-agent", 1.37..=1.41, 0.98, 0.10..=0.19),
    ("biased-mf", 0.86..=0.90, 1.00, 0.02..=0.10),
    ("fab", 0.89..=0.93, 0.93, 0.00..=0.02),
];

/// nDCG@10 for the algorithms that only make lists.
const LIST_MAKERS: &[(&str, Range)] = &[
    ("knn-votes", 0.16..=0.27),
    ("genre-knn", 0.02..=0.07),
    ("weighted-majority", 0.12..=0.22),
    ("siteseer", 0.19..=0.32),
    ("phoaks", 0.11..=0.20),
    ("pop", 0.11..=0.20),
    ("ease", 0.25..=0.36),
    ("ials", 0.22..=0.33),
    ("random", 0.00..=0.02),
];

#[test]
fn every_algorithm_is_within_its_range() {
    let data = films();
    let split = Protocol::Folds(5).split(&data, 1, 0).unwrap();
    let (rules, mut faults) = (with!(Rules::new(data.scale()), lists = 100), Vec::new());
    for contender in Contender::all(&data) {
        let scores = trial(&split, &contender, &rules).unwrap();
        let found = [Metric::Rmse, Metric::Coverage, Metric::Ndcg].map(|metric| scores.get(metric));
        let is_within = match found {
            [Some(rmse), Some(coverage), Some(ndcg)] => PREDICTORS.iter().any(|(name, errors, least, gains)| {
                *name == contender.name && errors.contains(&rmse) && coverage >= *least && gains.contains(&ndcg)
            }),
            [None, None, Some(ndcg)] => {
                LIST_MAKERS.iter().any(|(name, gains)| *name == contender.name && gains.contains(&ndcg))
            }
            _ => false,
        };
        faults.extend((!is_within).then(|| format!("{contender} {found:.4?}")));
    }
    assert!(faults.is_empty(), "out of range, as [RMSE, coverage, nDCG]:\n{}", faults.join("\n"));
}
