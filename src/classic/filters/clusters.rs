//! Filters that answer with a cluster's average.

use super::users::kmeans;
use super::{ITEM_CLUSTERS, LIKED, SEED, Taste, USER_CLUSTERS, predicts};
use crate::Dataset;
use crate::classic::parts::{
    Clustering, Levels, Means, Method, Partition, borrowed, map, normalised, rows_of, select, transposed, weighted,
};
use crate::classic::rectree::{Branches, Growth};
use crate::classic::settings::{FIRST_SEED, PASSES, Settings};
use crate::classic::{Algorithm, Setting};
use crate::ratings::{History, Rated};
use crate::scorer::Scorer;

const DISTORTION: Setting = Setting::whole("distortion", "10", 1, 100)
    .help("A cluster is split while its distortion is over this % of the root's");
const ROUNDS: Setting = Setting::whole("rounds", "10", 1, 1000).help("The most rounds of clustering users, then items");
const BOTH_WAYS: &[Setting] = &[USER_CLUSTERS, ITEM_CLUSTERS, LIKED, PASSES, SEED];

pub(super) const FILTERS: &[Algorithm] = &[
    Algorithm::new(
        "cluster-path",
        "The item means from a person's leaf to the root, weighed by distortion (2.2.4)",
        &[&[DISTORTION, PASSES, FIRST_SEED]],
        cluster_path,
    ),
    Algorithm::new(
        "user-clusters",
        "The vote of a person's cluster (lecture, 1.A)",
        &[&[USER_CLUSTERS, PASSES, FIRST_SEED]],
        |settings, data| {
            let (rows, method) = (rows_of(data.matrix()), Method::KMeansPlus(settings.kmeans_plus()));
            let partition = Partition::new(&borrowed(&rows), method, settings.get(USER_CLUSTERS));
            let means: Vec<_> = partition.parts().iter().map(|part| Means::of(&select(&rows, part))).collect();
            predicts(move |history, items| {
                let means = &means[partition.place(history).0];
                items.iter().map(|&item| means.get(item)).collect()
            })
        },
    ),
    Algorithm::new(
        "item-clusters",
        "A person's average over the item's cluster (lecture, 2.A)",
        &[&[ITEM_CLUSTERS, LIKED, PASSES, SEED]],
        |settings, data| {
            let homes = by_fans(settings, data, &Taste::new(settings, data).lists(data)).homes;
            predicts(move |history, items| {
                let means = Means::of(&[&by_cluster(history.ratings().iter().copied(), &homes)]);
                items.iter().map(|&item| means.get(homes[item as usize] as u32)).collect()
            })
        },
    ),
    Algorithm::new(
        "repeated-clusters",
        "The vote of a cluster of users who like the same clusters of items (2.2.5)",
        &[BOTH_WAYS, &[ROUNDS.or("3")]],
        |settings, data| alternating(settings, data, false),
    ),
    Algorithm::new(
        "co-clusters",
        "The average that a cluster of users gives a cluster of items (lecture, 3)",
        &[BOTH_WAYS, &[ROUNDS]],
        |settings, data| alternating(settings, data, true),
    ),
];

/// Items in clusters by who likes them.
fn by_fans(settings: &Settings, data: &Dataset, likes: &[Vec<Rated>]) -> Clustering {
    let fans: Vec<_> = transposed(likes, data.matrix().item_count()).iter().map(|fans| normalised(fans)).collect();
    kmeans(settings).cluster(&fans, likes.len(), settings.get(ITEM_CLUSTERS))
}

/// `ratings` with each item's cluster in place of the item, in order.
fn by_cluster(ratings: impl Iterator<Item = Rated>, homes: &[usize]) -> Vec<Rated> {
    let mut moved: Vec<_> = ratings.map(|rated| Rated { item: homes[rated.item as usize] as u32, ..rated }).collect();
    moved.sort_by_key(|rated| rated.item);
    moved
}

/// How many of `list` fall in each cluster.
fn tally(list: &[Rated], clusters: &Clustering) -> Vec<Rated> {
    let mut counts = vec![0.0; clusters.count()];
    list.iter().for_each(|cell| counts[clusters.homes[cell.item as usize]] += 1.0);
    (0..).zip(counts).map(|(item, value)| Rated { item, value }).collect()
}

/// Clusters users by their likes in each cluster of items, and items by their fans in each cluster of users, in turn.
fn alternating(settings: &Settings, data: &Dataset, pools_items: bool) -> Box<dyn Scorer> {
    let taste = Taste::new(settings, data);
    let likes = taste.lists(data);
    let fans = transposed(&likes, data.matrix().item_count());
    let recluster = |lists: &[Vec<Rated>], others: &Clustering, count: Setting| {
        let points = map(lists.len(), 256, |at| tally(&lists[at], others));
        kmeans(settings).cluster(&points, others.count(), settings.get(count))
    };
    let mut items = by_fans(settings, data, &likes);
    let mut users = recluster(&likes, &items, USER_CLUSTERS);
    for _ in 1..settings.get(ROUNDS) {
        items = recluster(&fans, &users, ITEM_CLUSTERS);
        let before = std::mem::replace(&mut users, recluster(&likes, &items, USER_CLUSTERS));
        if before.homes == users.homes {
            break;
        }
    }
    let columns = if pools_items { items.homes.clone() } else { (0..fans.len()).collect() };
    let means = map(users.count(), 1, |cluster| {
        let members = data.matrix().rows().zip(&users.homes).filter(|(_, home)| **home == cluster);
        Means::of(&borrowed(&members.map(|(row, _)| by_cluster(row.iter(), &columns)).collect::<Vec<_>>()))
    });
    predicts(move |history, asked| {
        let nearest = || users.nearest(&tally(&taste.liked(history.ratings().iter().copied()), &items));
        let means = &means[history.member().map_or_else(nearest, |user| users.homes[user as usize])];
        asked.iter().map(|&item| means.get(columns[item as usize] as u32)).collect()
    })
}

/// The summed distance of the filled vectors from their centre, which is the item means.
fn distortion(rows: &[&[Rated]]) -> f64 {
    let offsets = Means::of(rows).offsets_of(rows);
    offsets.iter().map(|offsets| offsets.iter().map(|offset| offset.value.powi(2)).sum::<f64>().sqrt()).sum()
}

fn cluster_path(settings: &Settings, data: &Dataset) -> Box<dyn Scorer> {
    let rows = rows_of(data.matrix());
    let limit = settings.share(DISTORTION) * distortion(&borrowed(&rows));
    let splits = |members: &[u32]| distortion(&select(&rows, members)) > limit;
    let growth = Growth {
        rows: &rows,
        clustering: settings.kmeans_plus(),
        size: &<[u32]>::len,
        splits: &splits,
        limit: usize::MAX,
    };
    let branches = Branches::new(&growth);
    // A cluster of one has no distortion, and would otherwise have endless weight.
    let floor = (Levels::of(data.scale()).range() / 4.0).max(1e-9);
    let weights = map(branches.tree.nodes().len(), 1, |id| {
        let members = &branches.tree.node(id).members;
        1.0 / (distortion(&select(&rows, members)) / members.len() as f64 + floor)
    });
    predicts(move |history: &History, items| {
        let home = history.member().and_then(|user| branches.home(user));
        let path: Vec<_> =
            branches.tree.ancestry(home.unwrap_or_else(|| branches.descend(history.ratings()))).collect();
        let answer = |item| weighted(path.iter().filter_map(|&id| Some((weights[id], branches.means[id].get(item)?))));
        items.iter().map(|&item| answer(item)).collect()
    })
}
