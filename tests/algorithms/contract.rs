//! What every algorithm promises, the default included.

use std::collections::HashSet;
use std::sync::Arc;

use rectree::evaluate::Contender;
use rectree::ratings::{History, Rating, Scale};
use rectree::scorer::Scorer;
use rectree::{Basis, Dataset, Engine, ErrorCode, RecommendOptions, Recommendation, classic};

use crate::support::{Grid, STARS, X, films, random_rows};

const ITEMS: usize = 24;

/// Small enough parts that the partitioning filters really do partition, and small enough penalties to matter.
const SMALL_PARTS: [&str; 8] = [
    "rectree-2000 beta=6 outlier-size=2",
    "rectree-2000 beta=1 outlier-size=0 fill=root",
    "randneighcorr beta=6",
    "kmeans beta=1",
    "kmeanscorr beta=1",
    "cluster-path distortion=1",
    "ease lambda=1 liked=75 most-items=20",
    "ials lambda=0.1 liked=75",
];

struct Subject {
    name: String,
    engine: Engine,
    scorer: Box<dyn Scorer>,
}

/// Puts a last column after `rows` that nobody has rated.
fn grid(scale: Option<Scale>, rows: &[Vec<f64>]) -> Grid {
    let rows: Vec<_> = rows.iter().map(|row| [&row[..], &[X]].concat()).collect();
    Grid::on(scale, &rows, &["a", "b", "ab", "c", "", "bcd"].repeat(5))
}

fn usual() -> Grid {
    grid(Some(STARS), &random_rows(1, 40, ITEMS, 0.5))
}

fn words(algorithm: &str, setting: &str) -> &'static [&'static str] {
    match classic::find(algorithm).unwrap().settings().find(|found| found.name == setting).unwrap().values {
        classic::Values::Words(words) => words,
        _ => panic!("{setting} is a number"),
    }
}

/// Every algorithm at its defaults, and the thesis's tree with every similarity and predictor.
fn subjects(grid: &Grid) -> impl Iterator<Item = Subject> {
    let mut all = Contender::all(&grid.data);
    assert_eq!(all.len(), classic::algorithms().count() + 1);
    let small = SMALL_PARTS.map(|spec| spec.parse::<Contender>().unwrap());
    for similarity in words("rectree-2000", "similarity") {
        let predictors = words("rectree-2000", "predictor").iter();
        all.extend(
            predictors.map(|predictor| small[0].clone().with("similarity", similarity).with("predictor", predictor)),
        );
        all.push("item-knn predictor=deviation".parse::<Contender>().unwrap().with("similarity", similarity));
    }
    all.into_iter().chain(small).map(|contender| Subject::new(&grid.data, &contender))
}

fn ratings(values: &[f64]) -> Vec<Rating> {
    values.iter().enumerate().map(|(item, &value)| Rating::new(item.to_string(), value)).collect()
}

impl Subject {
    fn new(data: &Arc<Dataset>, contender: &Contender) -> Self {
        let engine = Engine::with_algorithm(data.clone(), &contender.name, &contender.settings).unwrap();
        Self { name: contender.to_string(), engine, scorer: contender.fit(data).unwrap() }
    }

    /// The whole list and every prediction for `history`, once they have passed what must hold for any history.
    fn answers_to(&self, history: &History) -> (Vec<Recommendation>, Vec<Option<f64>>) {
        let (Self { name, engine, scorer }, data) = (self, self.engine.data());
        let items = Vec::from_iter(0..data.catalog().items().len() as u32);
        let mut ids: Vec<&str> = data.catalog().items().iter().map(|item| item.id.as_str()).collect();
        ids.push("not in the catalogue");
        let list = engine.recommend(history, &with!(RecommendOptions::default(), count = items.len())).unwrap();
        let predictions: Vec<_> = engine.predict(history, &ids).iter().map(|one| one.estimate.prediction).collect();
        assert_eq!(predictions.len(), ids.len(), "{name}");
        for shown in predictions.iter().copied().chain(list.iter().map(|one| one.estimate.prediction)).flatten() {
            assert!(data.scale().is_some_and(|scale| scale.contains(shown)), "{name} shows {shown}");
        }
        if name == "rectree" && data.scale().is_some() {
            assert!(predictions.iter().all(Option::is_some), "the default always answers");
        }

        let listed: Vec<u32> = list.iter().map(|one| data.catalog().find(&one.listing.item).unwrap()).collect();
        assert!(listed.iter().all(|&item| history.rating_of(item).is_none()), "{name} offers a rated item");
        assert_eq!(HashSet::<&u32>::from_iter(&listed).len(), listed.len(), "{name} repeats an item");
        for (&item, one) in listed.iter().zip(&list) {
            let (in_list, alone) = (one.estimate.prediction, predictions[item as usize]);
            assert!(
                in_list.zip(alone).map_or(in_list == alone, |(a, b)| (a - b).abs() < 1e-4),
                "{name}: {in_list:?}, {alone:?}"
            );
        }

        let open: Vec<u32> = items.iter().copied().filter(|&item| history.rating_of(item).is_none()).collect();
        let ranked = scorer.rank(history, &open, items.len());
        assert!(scorer.predict(history, &items).iter().flatten().all(|raw| raw.is_finite()), "{name}");
        assert!(ranked.iter().all(|one| one.score.is_finite()), "{name}");
        assert!(ranked.is_sorted_by(|a, b| a.score >= b.score), "{name} is out of order");
        assert_eq!(ranked.iter().map(|one| one.item).collect::<Vec<_>>(), listed, "{name} ranks by another score");
        (list, predictions)
    }

    fn answers(&self, ratings: &[Rating]) -> (Vec<Recommendation>, Vec<Option<f64>>) {
        self.answers_to(&self.engine.history(ratings).unwrap())
    }
}

/// Every algorithm keeps the contract on `grid`, for its first member and for visitors from one end of the scale to
/// the other.
fn check_all(grid: &Grid) {
    let Scale { min, max, .. } = grid.data.scale().unwrap_or(STARS);
    for subject in subjects(grid) {
        subject.answers_to(&grid.member(0));
        for values in [&[][..], &[max], &[min, min], &[max, min, max, (min + max) / 2.0]] {
            subject.answers(&ratings(values));
        }
    }
}

#[test]
fn with_no_ratings_the_default_gives_labelled_favourites() {
    for subject in subjects(&usual()) {
        let (list, _) = subject.answers(&[]);
        assert!(list.iter().all(|one| one.basis == Basis::Favourite), "{}", subject.name);
        assert!(subject.name != "rectree" || list.len() >= 10);
    }
}

#[test]
fn one_rating_equal_ratings_and_only_dislikes_are_answered() {
    for subject in subjects(&usual()) {
        for values in [&[4.0][..], &[3.0; 8], &[5.0; 8], &[1.0; 8], &[1.0, 2.0, 1.0, 1.0, 2.0], &[3.3; 7]] {
            let (list, _) = subject.answers(&ratings(values));
            assert!(list.iter().all(|one| one.basis == Basis::Personal), "{}", subject.name);
            assert!(subject.name != "rectree" || list.len() >= 10);
        }
    }
}

#[test]
fn an_ordinary_history_gets_a_list_from_every_algorithm() {
    // A partition of one user may rightly have nothing to say.
    for subject in subjects(&usual()).filter(|subject| !subject.name.contains("beta=1")) {
        let (list, _) = subject.answers(&ratings(&[5.0, 1.0, 4.0, 2.0, 5.0, 3.0, 1.0, 4.0]));
        assert!(!list.is_empty(), "{}", subject.name);
    }
}

#[test]
fn with_every_item_rated_the_list_is_empty() {
    for subject in subjects(&usual()) {
        assert!(subject.answers(&ratings(&[1.0, 5.0, 3.0, 4.0, 2.0].repeat(5))).0.is_empty(), "{}", subject.name);
    }
}

#[test]
fn unknown_items_change_nothing_and_the_last_of_a_repeat_counts() {
    let plain = ratings(&[5.0, 1.0, 4.0, 2.0]);
    let unknown = [Rating::new("", 2.0), Rating::new("<b>nope</b>", 5.0)];
    let repeated = [&[Rating::new("0", 1.0), Rating::new("3", 2.0)], &plain[..]].concat();
    for subject in subjects(&usual()) {
        let expected = subject.answers(&plain);
        assert_eq!(subject.answers(&[&plain[..], &unknown].concat()), expected, "{}", subject.name);
        assert_eq!(subject.answers(&unknown), subject.answers(&[]), "{}", subject.name);
        assert_eq!(subject.answers(&repeated), expected, "{}", subject.name);
    }
}

#[test]
fn the_same_data_and_history_give_the_same_answer_whatever_was_asked_before() {
    let (grid, history) = (usual(), ratings(&[5.0, 1.0, 4.0, 2.0]));
    for (fresh, used) in subjects(&grid).zip(subjects(&grid)) {
        used.answers(&ratings(&[1.0, 5.0, 2.0, 2.0, 3.0, 5.0]));
        used.answers_to(&grid.member(3));
        assert_eq!(used.answers(&history), fresh.answers(&history), "{}", fresh.name);
    }
}

#[test]
fn a_rating_off_the_scale_or_not_a_number_is_refused_by_name() {
    for subject in subjects(&usual()) {
        for rating in [Some(0.0), Some(5.5), Some(f64::NAN), Some(f64::INFINITY), None] {
            let error = subject
                .engine
                .history(&[Rating::new("1", 3.0), with!(Rating::like("17"), rating = rating)])
                .unwrap_err();
            assert_eq!(error.code(), ErrorCode::BadRating);
            assert!(error.to_string().contains("\"17\""), "{error}");
        }
    }
}

fn moved(shift: f64, stretch: f64) -> Grid {
    let rows: Vec<Vec<f64>> = random_rows(1, 40, ITEMS, 0.5)
        .iter()
        .map(|row| row.iter().map(|value| (value + shift) * stretch).collect())
        .collect();
    grid(Some(Scale { min: (1.0 + shift) * stretch, max: (5.0 + shift) * stretch, step: Some(stretch) }), &rows)
}

#[test]
fn zero_is_a_rating_like_any_other() {
    let (from_one, from_zero) = (usual(), moved(-1.0, 1.0));
    check_all(&from_zero);
    for (one, zero) in subjects(&from_one).zip(subjects(&from_zero)) {
        // A cosine is taken from the origin, so it does depend on where the scale starts.
        if one.name.contains("cosine") || one.name == "item-knn" {
            continue;
        }
        let (_, expected) = one.answers(&ratings(&[1.0, 5.0, 1.0, 4.0, 2.0]));
        let (_, found) = zero.answers(&ratings(&[0.0, 4.0, 0.0, 3.0, 1.0]));
        let agree =
            |(a, b): (&Option<f64>, &Option<f64>)| a.zip(*b).map_or(a == b, |(a, b)| (a - b - 1.0).abs() < 1e-3);
        assert!(expected.iter().zip(&found).all(agree), "{}: {expected:?}, {found:?}", one.name);
    }
}

#[test]
fn scales_that_are_negative_tiny_or_huge_are_answered() {
    for (shift, stretch) in [(-3.0, 5.0), (0.0, 1e-6), (0.0, 1e9)] {
        check_all(&moved(shift, stretch));
    }
}

#[test]
fn data_of_one_user_is_answered() {
    check_all(&grid(Some(STARS), &random_rows(2, 1, ITEMS, 0.7)));
    check_all(&grid(Some(STARS), &[vec![4.0]]));
}

#[test]
fn data_of_identical_users_is_answered() {
    check_all(&grid(Some(STARS), &vec![random_rows(2, 1, ITEMS, 0.7).remove(0); 30]));
    check_all(&grid(Some(STARS), &vec![vec![3.0; ITEMS]; 30]));
    check_all(&grid(Some(Scale { min: 3.0, max: 3.0, step: None }), &vec![vec![3.0; ITEMS]; 30]));
}

#[test]
fn positive_only_data_is_answered_without_stars() {
    check_all(&grid(None, &random_rows(3, 40, ITEMS, 0.3)));
}

#[test]
fn both_trees_take_the_extreme_histories_on_the_films() {
    let data = Arc::new(films());
    for name in ["rectree", "rectree-2000"] {
        let subject = Subject::new(&data, &name.parse().unwrap());
        for values in
            [vec![], vec![5.0], vec![0.5; 30], vec![3.5; 300], [0.5, 5.0].repeat(data.catalog().items().len())]
        {
            let rated = data.catalog().items().iter().zip(values).map(|(item, value)| Rating::new(&item.id, value));
            let rated: Vec<_> = rated.collect();
            assert_eq!(subject.answers(&rated).0.is_empty(), rated.len() == data.catalog().items().len(), "{name}");
        }
    }
}

#[test]
fn a_list_keeps_the_order_of_predictions_that_show_alike() {
    // Both are predicted above five, and the more rated column, which would win a tie, is the lower.
    let grid = Grid::new(&[[1.0, 2.0, 4.0, 5.0], [X, X, 3.0, X]]);
    let subject = Engine::with_algorithm(grid.data.clone(), "corrcf", &[]).unwrap();
    let list = subject.recommend(&grid.visitor(&[4.0, 5.0]), &RecommendOptions::default()).unwrap();
    let shown: Vec<_> = list.iter().map(|one| (one.listing.item.as_str(), one.estimate.prediction)).collect();
    assert_eq!(shown, [("3", Some(5.0)), ("2", Some(5.0))]);
}

#[test]
fn an_unknown_name_setting_or_value_is_refused_with_the_known_ones() {
    let grid = Grid::new(&[[1.0, 2.0]]);
    for (spec, expected) in [
        ("svd", "rectree, rectree-2000, popavg, corrcf"),
        ("corrcf beta=3", "similarity, predictor"),
        ("popavg beta=3", "it has none"),
        ("corrcf similarity=jaccard", "one of pearson, correlation+"),
        ("rectree-2000 beta=0", "beta must be a whole number from 1"),
        ("rectree-2000 beta=1.5", "not \"1.5\""),
        ("fab", "works from genres"),
    ] {
        let error = spec.parse::<Contender>().unwrap().fit(&grid.data).err().unwrap();
        assert_eq!(error.code(), ErrorCode::BadOption);
        assert!(error.to_string().contains(expected), "{error}");
    }
}
