//! Filters that count likes. They make lists but predict no ratings, and so suit positive-only data.

use rand::RngExt;

use super::genres::Genres;
use super::{Kept, LIKED, SEED, Taste, ranks};
use crate::Dataset;
use crate::classic::parts::{Group, add, borrowed, random_for, rows_of};
use crate::classic::settings::Settings;
use crate::classic::{Algorithm, Setting};
use crate::ratings::Rated;
use crate::scorer::{Ranked, Scorer, best};

const NEAREST: Setting = Setting::whole("neighbours", "30", 1, u32::MAX).help("How many of the closest vote");
const VOTERS: Setting =
    Setting::choice("voters", &["people", "genres", "both"]).help("Real users, a pseudo-user for each genre, or both");
const OVER: Setting =
    Setting::choice("over", &["rated", "all"]).help("Count disagreements on the asker's items, or on all");
const RATE: Setting = Setting::whole("rate", "50", 1, 99).help("The learning rate R, in %");
const CREDIT: Setting =
    Setting::choice("credit", &["paper", "lecturer"]).help("A hit multiplies credibility by 2 - R, or by 1 / R");

pub(super) const FILTERS: &[Algorithm] = &[
    Algorithm::new(
        "knn-votes",
        "The summed likes of the users who disagree least (lecture, K-NN)",
        &[&[NEAREST, VOTERS, OVER, LIKED]],
        knn_votes,
    )
    .lists_only(),
    Algorithm::new(
        "genre-knn",
        "The same, among pseudo-users who each like one genre (lecture)",
        &[&[NEAREST.or("3"), VOTERS.or("genres"), OVER, LIKED]],
        knn_votes,
    )
    .lists_only()
    .by_genre(),
    Algorithm::new(
        "weighted-majority",
        "Experts on pairs of items, pairs of users and single items, weighed by their record (lecture, 5)",
        &[&[RATE, CREDIT, LIKED]],
        weighted_majority,
    )
    .lists_only(),
    Algorithm::new(
        "siteseer",
        "SiteSeer: what is most often in the folders that overlap a person's own; a folder is a genre's likes (2.4.1)",
        &[&[NEAREST, LIKED]],
        siteseer,
    )
    .lists_only(),
    Algorithm::new(
        "phoaks",
        "PHOAKS: the number of people who endorse the item (2.4.3)",
        &[&[LIKED]],
        |settings, data| {
            let mut endorsers = vec![0.0; data.matrix().item_count()];
            Taste::new(settings, data).lists(data).iter().for_each(|likes| add(&mut endorsers, likes, 1.0));
            ranks(move |_| voted(endorsers.clone()))
        },
    )
    .lists_only(),
    Algorithm::new("pop", "The number of people who rated the item (lecture, POP)", &[], |_, data| {
        let raters: Vec<f64> = data.matrix().raters().iter().map(|&raters| raters.into()).collect();
        ranks(move |_| raters.clone())
    })
    .lists_only(),
    Algorithm::new("random", "A random order (lecture)", &[&[SEED]], |settings, data| {
        let (seed, items) = (settings.get(SEED) as u64, data.matrix().item_count());
        ranks(move |history| random_for(seed, history.ratings()).random_iter().take(items).collect())
    })
    .lists_only(),
];

/// `votes`, with the items that got none ruled out.
fn voted(votes: Vec<f64>) -> Vec<f64> {
    votes.into_iter().map(|votes| if votes > 0.0 { votes } else { f64::NEG_INFINITY }).collect()
}

/// Adds to `votes` the `count` of `lists` whose closeness is highest. A list without one does not vote.
fn poll(votes: &mut [f64], lists: &[Vec<Rated>], count: usize, closeness: impl Fn(usize) -> Option<f64>) {
    let scored =
        (0..lists.len()).filter_map(|at| Some(Ranked { item: at as u32, score: closeness(at)?, prediction: None }));
    best(scored, count).iter().for_each(|ranked| add(votes, &lists[ranked.item as usize], 1.0));
}

fn knn_votes(settings: &Settings, data: &Dataset) -> Box<dyn Scorer> {
    let (taste, count, items) = (Taste::new(settings, data), settings.get(NEAREST), data.matrix().item_count());
    let [has_people, has_genres] = [[true, false], [false, true], [true, true]][settings.get(VOTERS)];
    let mut lists = if has_people { taste.lists(data) } else { Vec::new() };
    if has_genres {
        lists.extend(Genres::new(data).members);
    }
    let (group, is_over_all) = (Group::new(&borrowed(&lists)), settings.get(OVER) == 1);
    ranks(move |history| {
        let own = history.member().filter(|_| has_people).map(|user| user as usize);
        let shared = group.over_shared(history.ratings(), |mine| {
            let is_liked = taste.likes(mine.value);
            move |_, _| [f64::from(is_liked), f64::from(!is_liked)]
        });
        // Each voter's disagreements, less the asker's number of likes, which is the same for all.
        let distance = |at: usize| {
            let [both, theirs_alone] = shared[at];
            (if is_over_all { lists[at].len() as f64 - both } else { theirs_alone }) - both
        };
        let mut votes = vec![0.0; items];
        poll(&mut votes, &lists, count, |at| (Some(at) != own).then(|| -distance(at)));
        voted(votes)
    })
}

fn siteseer(settings: &Settings, data: &Dataset) -> Box<dyn Scorer> {
    let (taste, count, genres) = (Taste::new(settings, data), settings.get(NEAREST), Genres::new(data));
    let folders_of = move |likes: &[Rated]| {
        // The last folder is for items without a genre.
        let mut folders = vec![Vec::new(); genres.members.len() + 1];
        for &like in likes {
            match &genres.vectors[like.item as usize][..] {
                [] => folders[genres.members.len()].push(like),
                filed => filed.iter().for_each(|genre| folders[genre.item as usize].push(like)),
            }
        }
        folders.into_iter().filter(|folder| !folder.is_empty())
    };
    let everyone = (0..).zip(taste.lists(data));
    let (owners, folders): (Vec<u32>, Vec<_>) =
        everyone.flat_map(|(user, likes)| folders_of(&likes).map(|folder| (user, folder)).collect::<Vec<_>>()).unzip();
    let (group, items) = (Group::new(&borrowed(&folders)), data.matrix().item_count());
    ranks(move |history| {
        let mut votes = vec![0.0; items];
        for folder in folders_of(&taste.liked(history.ratings().iter().copied())) {
            let shared = group.over_shared(&folder, |_| |_, _| [1.0]);
            poll(&mut votes, &folders, count, |at| {
                let [both] = shared[at];
                let is_neighbour = both > 0.0 && Some(owners[at]) != history.member();
                is_neighbour.then(|| both / ((folder.len() + folders[at].len()) as f64 - both))
            });
        }
        voted(votes)
    })
}

/// An expert is right when a like that it foretold is a like, and wrong when it is some other rating. A missing
/// rating is neither. Scores are the logarithms of summed credibility.
fn weighted_majority(settings: &Settings, data: &Dataset) -> Box<dyn Scorer> {
    let (taste, rate, items) = (Taste::new(settings, data), settings.share(RATE), data.matrix().item_count());
    let (hit, miss) = ([2.0 - rate, 1.0 / rate][settings.get(CREDIT)].ln(), rate.ln());
    // The log credibility that one pair of ratings gives the expert who holds them to be the same.
    let record = move |a: f64, b: f64| [0.0, miss, hit][usize::from(taste.likes(a)) + usize::from(taste.likes(b))];
    let (rows, likes) = (rows_of(data.matrix()), taste.lists(data));
    let group = Group::new(&borrowed(&rows));
    let mut singles = vec![0.0; items];
    data.matrix()
        .entries()
        .for_each(|entry| singles[entry.item as usize] += if taste.likes(entry.value) { hit } else { miss });
    let kept = Kept::new(items);
    ranks(move |history| {
        let mut scores = singles.clone();
        let pairs = group.over_shared(history.ratings(), |mine| move |_, theirs| [1.0, record(mine.value, theirs)]);
        let experts = (0..).zip(pairs).filter(|&(user, [shared, _])| shared > 0.0 && Some(user) != history.member());
        add_lists(&mut scores, experts.map(|(user, [_, credit])| (credit, &likes[user as usize][..])).collect());
        for like in taste.liked(history.ratings().iter().copied()) {
            let credits = kept.row(like.item as usize, || {
                let mut credits = vec![None; items];
                for (user, rating) in group.raters(like.item) {
                    for other in rows[user].iter() {
                        *credits[other.item as usize].get_or_insert(0.0) += record(rating, other.value);
                    }
                }
                credits.into_iter().map(|credit| credit.unwrap_or(f64::NEG_INFINITY)).collect()
            });
            scores.iter_mut().zip(&*credits).for_each(|(score, &credit)| add_log(score, credit));
        }
        scores
    })
}

/// [`add_log`] of each expert's credit to each item on their list. Credits that are near enough to fit one float's range
/// are summed as plain numbers, which spares a logarithm for every item of every list.
fn add_lists(scores: &mut [f64], mut experts: Vec<(f64, &[Rated])>) {
    const RANGE: f64 = 600.0;
    experts.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut rest = &experts[..];
    while let Some(&(top, _)) = rest.first() {
        let (near, far) = rest.split_at(rest.partition_point(|one| one.0 >= top - RANGE));
        let mut sums = vec![0.0; scores.len()];
        near.iter().for_each(|&(credit, list)| add(&mut sums, list, (credit - top).exp()));
        let summed = scores.iter_mut().zip(sums).filter(|(_, sum)| *sum > 0.0);
        summed.for_each(|(score, sum)| add_log(score, top + sum.ln()));
        rest = far;
    }
}

/// Adds to a sum that is kept as its logarithm. Credibilities run far past what a float can hold.
fn add_log(sum: &mut f64, log: f64) {
    let gap = (*sum - log).abs();
    *sum = sum.max(log) + if gap < 37.0 { (-gap).exp().ln_1p() } else { 0.0 };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_add_up_as_their_items_would_however_far_apart_the_credits() {
        let list = |items: &[u32]| items.iter().map(|&item| Rated { item, value: 1.0 }).collect::<Vec<_>>();
        let experts = [(-900.0, list(&[0, 1, 2])), (2000.0, list(&[0])), (1.5, list(&[0, 1])), (0.5, list(&[1]))];
        let (mut together, mut singly) = ([-901.0; 4], [-901.0; 4]);
        add_lists(&mut together, experts.iter().map(|(credit, list)| (*credit, &list[..])).collect());
        for (credit, list) in &experts {
            list.iter().for_each(|like| add_log(&mut singly[like.item as usize], *credit));
        }
        assert!(together.iter().zip(singly).all(|(a, b)| (a - b).abs() < 1e-9), "{together:?} against {singly:?}");
    }
}
