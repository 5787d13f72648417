//! Filters in which users advise users: a partition, a similarity and a predictor.

use super::{SEED, predicts};
use crate::Dataset;
use crate::classic::parts::{Group, KMeans, Means, Method, Partition, Ratings, borrowed, map, rows_of, select};
use crate::classic::settings::{BETA, FIRST_SEED, PASSES, Settings, UNIT, advice};
use crate::classic::{Algorithm, Setting};
use crate::scorer::Scorer;

const CORRCF: &[Setting] = &advice("pearson", "deviation", "0");
const BOUNDS: Setting =
    Setting::choice("bounds", &["on", "off"]).help("The lecture's short cuts, which give the same clusters sooner");

pub(super) const FILTERS: &[Algorithm] = &[
    Algorithm::new("popavg", "Each item's mean rating (1.5)", &[], |_, data| {
        let means = Means::of(&borrowed(&rows_of(data.matrix())));
        predicts(move |_, items| items.iter().map(|&item| means.get(item)).collect())
    }),
    Algorithm::new("corrcf", "GroupLens: everyone advises, weighed by Pearson's correlation (2.2.1)", &[CORRCF], flat),
    Algorithm::new(
        "randneighcorr",
        "CorrCF within random partitions (3.2)",
        &[&[BETA, UNIT, SEED], CORRCF],
        |settings, data| partitioned(settings, data, Method::Random(settings.get(SEED) as u64)),
    ),
    Algorithm::new(
        "kmeans",
        "CorrCF within k-means clusters (3.3.2)",
        &[&[BETA, UNIT, PASSES, SEED, BOUNDS], CORRCF],
        |settings, data| {
            let kmeans = KMeans { is_bounded: settings.get(BOUNDS) == 0, ..kmeans(settings) };
            partitioned(settings, data, Method::KMeans(kmeans))
        },
    ),
    Algorithm::new(
        "kmeanscorr",
        "CorrCF within KMeans+ clusters (3.3)",
        &[&[BETA, UNIT, PASSES, FIRST_SEED], CORRCF],
        |settings, data| partitioned(settings, data, Method::KMeansPlus(settings.kmeans_plus())),
    ),
    Algorithm::new("ringo-msd", "Ringo, by mean squared difference (2.2.2)", &[&advice("msd", "average", "0")], flat),
    Algorithm::new(
        "ringo-constrained",
        "Ringo, by correlation about the middle of the scale (2.2.2)",
        &[&advice("constrained", "average", "0")],
        flat,
    ),
    Algorithm::new(
        "ringo-average",
        "Ringo's weighted average, by Pearson's correlation (2.2.2)",
        &[&advice("pearson", "average", "0")],
        flat,
    ),
    Algorithm::new("cosine", "CorrCF with the vector cosine (3.2.3)", &[&advice("cosine", "deviation", "0")], flat),
    Algorithm::new(
        "personality",
        "Personality diagnosis: the most probable rating (2.2.3)",
        &[&advice("personality", "likeliest", "0")],
        flat,
    ),
    Algorithm::new(
        "user-knn",
        "The vote of the closest users who rated the item (lecture, 1)",
        &[&advice("pearson", "average", "40")],
        flat,
    ),
];

pub(super) fn kmeans(settings: &Settings) -> KMeans {
    KMeans { passes: settings.get(PASSES), seed: settings.get(SEED) as u64, is_bounded: true }
}

fn flat(settings: &Settings, data: &Dataset) -> Box<dyn Scorer> {
    with_bots(settings, data, Vec::new())
}

/// Everyone advises, and `bots` do too.
pub(super) fn with_bots(settings: &Settings, data: &Dataset, bots: Vec<Ratings>) -> Box<dyn Scorer> {
    let rows = [rows_of(data.matrix()), bots].concat();
    advised(settings, data, &rows, Partition::whole(rows.len()))
}

fn partitioned(settings: &Settings, data: &Dataset, method: Method) -> Box<dyn Scorer> {
    let rows = rows_of(data.matrix());
    let size = settings.unit().size(&rows, &Vec::from_iter(0..rows.len() as u32));
    advised(settings, data, &rows, Partition::new(&borrowed(&rows), method, size.div_ceil(settings.get(BETA))))
}

fn advised(settings: &Settings, data: &Dataset, rows: &[Ratings], partition: Partition) -> Box<dyn Scorer> {
    let groups = map(partition.parts().len(), 1, |part| Group::new(&select(rows, &partition.parts()[part])));
    let (similarity, predictor) = (settings.similarity(data), settings.predictor(data));
    predicts(move |history, items| {
        let (part, slot) = partition.place(history);
        if slot.is_none() {
            groups[part].fetch(history.ratings(), items);
        }
        let weights = similarity.weights(&groups[part], history.ratings(), slot);
        predictor.predict(&groups[part], weights, history.ratings(), items)
    })
}
