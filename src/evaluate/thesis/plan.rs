//! What each of the thesis's tables and figures measures.

use crate::DEFAULT_ALGORITHM;
use crate::evaluate::{Contender, Metric, Protocol, RATING_COUNTS, USER_COUNTS};

/// One metric, for some algorithms, on some splits.
pub(super) struct Figure {
    pub title: &'static str,
    pub note: &'static str,
    pub protocols: Vec<Protocol>,
    pub contenders: Vec<Contender>,
    pub metric: Metric,
}

/// The thesis's sets and algorithms, at sizes that suit the data.
pub(super) struct Plan<S> {
    /// Turns one of the thesis's sizes into the data's.
    pub size: S,
    /// How many users the data has in all.
    pub users: usize,
}

pub(super) fn named<const N: usize>(names: [&str; N]) -> Vec<Contender> {
    names.map(Contender::named).to_vec()
}

impl<S: Fn(usize) -> usize> Plan<S> {
    /// The largest set, with so many ratings a user.
    pub fn largest(&self, ratings: usize) -> Protocol {
        Protocol::Given { users: (self.size)(USER_COUNTS[5]), ratings }
    }

    /// The whole data and its halves down to an eighth.
    pub fn growing(&self, protocol: fn(usize) -> Protocol) -> Vec<Protocol> {
        [8, 4, 2, 1].map(|part| protocol(self.users / part)).to_vec()
    }

    fn by_users(&self, counts: &[usize]) -> Vec<Protocol> {
        counts.iter().map(|&users| Protocol::Given { users: (self.size)(users), ratings: 80 }).collect()
    }

    /// The thesis's RecTree, with leaves of `beta` users.
    pub fn tree(&self, beta: usize) -> Contender {
        let tree = Contender::named("rectree-2000").with("beta", (self.size)(beta));
        if (self.size)(20) == 20 { tree } else { tree.with("outlier-size", (self.size)(20)) }
    }

    /// The thesis as written, then the other ways in which it can be read or mended.
    pub fn readings(&self) -> Vec<Contender> {
        let changes: [&[(&str, &str)]; 10] = [
            &[],
            &[("fill", "root")],
            &[("similarity", "filled-pearson")],
            &[("similarity", "filled-pearson"), ("fill", "root")],
            &[("similarity", "shared")],
            &[("similarity", "pearson")],
            &[("first-seed", "origin")],
            &[("delegation", "root")],
            &[("advisors", "positive")],
            &[("first-seed", "origin"), ("fill", "root")],
        ];
        let read =
            |changes: &[(&str, &str)]| changes.iter().fold(self.tree(300), |tree, (key, value)| tree.with(key, value));
        let in_ratings = Contender::named("rectree-2000").with("unit", "ratings").with("beta", (self.size)(24_000));
        let corrcf = || Contender::named("corrcf");
        let rivals = [corrcf(), corrcf().with("advisors", "positive"), corrcf().with("similarity", "correlation+")];
        let trees = changes.map(read).into_iter().chain([in_ratings.with("outlier-size", (self.size)(1600))]);
        trees.chain(rivals).chain(named(["popavg", DEFAULT_ALGORITHM])).collect()
    }

    /// In the thesis's order, and then growth beyond its sizes.
    pub fn figures(&self) -> Vec<Figure> {
        use Metric::*;
        let (users, few_users) = (self.by_users(&USER_COUNTS), self.by_users(&[25, 50, 100, 200, 400, 800]));
        let ratings = RATING_COUNTS.map(|ratings| self.largest(ratings)).to_vec();
        let few_ratings = [vec![self.largest(5), self.largest(10)], ratings.clone()].concat();
        let joining = USER_COUNTS.map(|users| Protocol::Interactive((self.size)(users))).to_vec();
        let (batches, joins) = (self.growing(Protocol::Batch), self.growing(Protocol::Joining));

        let random = || Contender::named("randneighcorr");
        let dealt = [50, 100, 200].map(|beta| random().with("beta", (self.size)(beta))).to_vec();
        let by_size = |beta| random().with("unit", "ratings").with("beta", (self.size)(beta));
        let dealt_ratings = [1400, 2800, 4000, 7000, 14_000].map(by_size).to_vec();
        let (trees, tree) = ([100, 200, 300].map(|beta| self.tree(beta)).to_vec(), || self.tree(300));
        let (corrcf, popavg, default) = (named(["corrcf"]), named(["popavg"]), named([DEFAULT_ALGORITHM]));
        let weak = vec![corrcf[0].clone().with("advisors", "weak")];
        let neighbours = named(["user-knn", "ringo-constrained"]);
        let (plain, trusting) = (|tree: Contender| tree.with("similarity", "pearson"), tree().with("outlier-size", 0));
        let ablated = vec![tree(), plain(tree()), trusting.clone(), plain(trusting)];
        let delegated = vec![tree(), tree().with("delegation", "none"), tree().with("delegation", "root")];
        let largest = vec![tree()];

        let figure = |title, note, metric, protocols: &[Protocol], groups: &[&Vec<Contender>]| Figure {
            title,
            note,
            metric,
            protocols: protocols.to_vec(),
            contenders: groups.iter().copied().flatten().cloned().collect(),
        };
        let (randoms, sized) = ([&dealt, &corrcf, &popavg], [&dealt_ratings, &corrcf, &popavg]);
        let (rivals, all) = ([&trees, &corrcf, &default], [&trees, &corrcf, &popavg, &default]);
        vec![
            figure(
                "Figure 4. Coverage against the size of the neighbourhood",
                "The thesis: a smaller neighbourhood answers fewer requests.",
                Coverage,
                &few_users,
                &[&corrcf, &neighbours],
            ),
            figure(
                "Table 5. Advice from weak correlates alone",
                "Weak is within 0.1 of zero. The thesis: MAE 0.87 from all advisors, 0.97 from the weak.",
                Mae,
                &users[5..],
                &[&corrcf, &weak],
            ),
            figure(
                "Table 12. RandNeighCorr's batch time",
                "In milliseconds. The thesis: up to 36 times faster than CorrCF.",
                BatchTime,
                &users,
                &randoms,
            ),
            figure(
                "Figure 16. RandNeighCorr's batch time",
                "The thesis: linear in the data.",
                BatchTime,
                &users,
                &[&dealt, &popavg],
            ),
            figure(
                "Figure 17. CorrCF's batch time",
                "The thesis: quadratic in the data.",
                BatchTime,
                &users,
                &[&corrcf],
            ),
            figure(
                "Figure 18. RandNeighCorr's error against users",
                "The thesis: worse than CorrCF, and worse as users are added.",
                Mae,
                &users,
                &randoms,
            ),
            figure(
                "Figure 19. RandNeighCorr's error against ratings",
                "The thesis: PopAvg is best at 20 ratings.",
                Mae,
                &ratings,
                &sized,
            ),
            figure(
                "Figure 20. RandNeighCorr's coverage against users",
                "The thesis: under CorrCF's, which is under PopAvg's.",
                Coverage,
                &users,
                &randoms,
            ),
            figure(
                "Figure 21. RandNeighCorr's coverage against ratings",
                "The thesis: every coverage rises with ratings.",
                Coverage,
                &ratings,
                &sized,
            ),
            figure(
                "Figure 22. The best advisor's correlation",
                "The thesis: it falls as users are added to random partitions.",
                BestSimilarity,
                &users,
                &[&dealt, &corrcf],
            ),
            figure(
                "Figure 23. RecTree's batch time against users",
                "The thesis: linear, and a third of CorrCF's at 1,400 users.",
                BatchTime,
                &users,
                &[&trees, &corrcf],
            ),
            figure(
                "Figure 24. RecTree's batch time against ratings",
                "The thesis: linear, and always under CorrCF's.",
                BatchTime,
                &ratings,
                &[&trees, &corrcf],
            ),
            figure(
                "Figure 25. RecTree's time for a new user",
                "The thesis: constant, and 10 to 30 times under CorrCF's at 1,400 users.",
                VisitorTime,
                &joining,
                &rivals,
            ),
            figure(
                "Figure 26. RecTree's error against users",
                "The thesis: lower than CorrCF's almost everywhere.",
                Mae,
                &users,
                &all,
            ),
            figure(
                "Figure 27. The mean correlation of advisors",
                "The thesis: always higher in RecTree's leaves than among everyone.",
                MeanSimilarity,
                &users,
                &[&trees, &corrcf],
            ),
            figure(
                "Figure 28. RecTree's error against ratings",
                "The thesis: lower than CorrCF's and PopAvg's throughout.",
                Mae,
                &ratings,
                &all,
            ),
            figure(
                "Figure 29. RecTree's coverage against users",
                "The thesis: above CorrCF's for leaves of 200 users or more.",
                Coverage,
                &users,
                &rivals,
            ),
            figure(
                "Figure 30. RecTree's coverage against ratings",
                "The thesis: almost twice CorrCF's at 10 ratings.",
                Coverage,
                &few_ratings,
                &rivals,
            ),
            figure(
                "Figure 31. Without correlation+ or outliers",
                "The thesis: each of the two lowers the error.",
                Mae,
                &users,
                &[&ablated, &corrcf],
            ),
            figure(
                "Figure 32. Without delegation",
                "The thesis: delegation to the parent is what raises coverage.",
                Coverage,
                &users,
                &[&delegated, &corrcf],
            ),
            figure(
                "Whole histories: time to build",
                "Beyond the thesis's sizes: from an eighth of all the users to all of them.",
                FitTime,
                &batches,
                &[&largest, &corrcf, &default],
            ),
            figure(
                "Whole histories: batch time",
                "Building, and then predicting a fifth of everyone's ratings.",
                BatchTime,
                &batches,
                &[&largest, &corrcf, &default],
            ),
            figure(
                "Whole histories: time for a new user",
                "Each gives 10 ratings and asks for 20.",
                VisitorTime,
                &joins,
                &[&largest, &corrcf, &default],
            ),
        ]
    }
}
