//! How alike the users are whom a filter lets advise each other (Figures 22 and 27).

use crate::Dataset;
use crate::classic::parts::{Group, Levels, Measure, Method, Partition, Similarity, borrowed, map, rows_of, select};
use crate::classic::rectree::{Config, Kind, RecTree};
use crate::evaluate::{Contender, Metric, Scores};

/// Adds the two similarities to `scores`. Both are Pearson's, whatever the filter's own weights, so they can be compared.
pub(super) fn measure(data: &Dataset, contender: &Contender, scores: &mut Scores) {
    let rows = rows_of(data.matrix());
    let size = |key: &str, usual: usize| {
        contender
            .settings
            .iter()
            .find(|setting| setting.0 == key)
            .and_then(|setting| setting.1.parse().ok())
            .unwrap_or(usual)
    };
    let usual = Config::new(data.scale());
    let config =
        Config { beta: size("beta", usual.beta), outlier_size: size("outlier-size", usual.outlier_size), ..usual };
    let parts = match contender.name.as_str() {
        "rectree-2000" => {
            let tree = RecTree::new(data.matrix(), config);
            let leaves = tree.tree().nodes().iter().enumerate().filter(|(id, _)| tree.kind(*id) == Kind::Leaf);
            leaves.map(|(_, node)| node.members.clone()).collect()
        }
        "randneighcorr" => {
            Partition::new(&borrowed(&rows), Method::Random(1), rows.len().div_ceil(config.beta)).parts().to_vec()
        }
        _ => Partition::whole(rows.len()).parts().to_vec(),
    };
    let (pearson, mut found) = (Similarity::new(Measure::Pearson, Levels::of(data.scale())), Vec::new());
    for part in &parts {
        let members = select(&rows, part);
        let group = Group::new(&members);
        let of_member = |slot: usize| {
            let mut weights = pearson.weights(&group, members[slot], Some(slot));
            weights.retain(|&weight| weight != 0.0);
            Some([weights.iter().copied().reduce(f64::max)?, weights.iter().sum::<f64>() / weights.len() as f64])
        };
        found.extend(map(members.len(), 16, of_member).into_iter().flatten());
    }
    for (at, metric) in [Metric::BestSimilarity, Metric::MeanSimilarity].into_iter().enumerate() {
        scores.set(metric, found.iter().map(|pair| pair[at]).sum::<f64>() / found.len() as f64);
    }
}
