use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use rectree::catalog::{Catalog, Item};
use rectree::evaluate::Contender;
use rectree::ratings::{Entry, History, Rated, Scale};
use rectree::scorer::Scorer;
use rectree::{About, Dataset};

pub const STARS: Scale = Scale { min: 1.0, max: 5.0, step: Some(1.0) };
/// A gap in a grid of ratings.
pub const X: f64 = f64::NAN;

/// A data set made from a grid, which can be asked about by the grid's own rows and columns.
pub struct Grid {
    pub data: Arc<Dataset>,
    rows: Vec<u32>,
}

impl Grid {
    pub fn new<R: AsRef<[f64]>>(rows: &[R]) -> Self {
        Self::on(Some(STARS), rows, &[])
    }

    /// `genres` has a word for each column, with a letter from a to d for each of its genres.
    pub fn on<R: AsRef<[f64]>>(scale: Option<Scale>, rows: &[R], genres: &[&str]) -> Self {
        let item = |column: usize| {
            with!(
                Item::bare(column.to_string()),
                genres = genres
                    .get(column)
                    .map_or(vec![], |word| word.bytes().map(|letter| (letter - b'a').into()).collect())
            )
        };
        let names = if genres.is_empty() { vec![] } else { ["a", "b", "c", "d"].map(String::from).to_vec() };
        let catalog = Catalog::new((0..rows[0].as_ref().len()).map(item).collect(), names);
        let entries = (0..)
            .zip(rows)
            .flat_map(|(user, row)| cells(row.as_ref()).map(move |Rated { item, value }| Entry { user, item, value }));
        let (data, rows) = Dataset::new(About::default(), scale, catalog, entries.collect()).unwrap();
        Self { data: Arc::new(data), rows }
    }

    pub fn user(&self, row: usize) -> u32 {
        self.rows.iter().position(|&given| given as usize == row).unwrap() as u32
    }

    pub fn item(&self, column: usize) -> u32 {
        self.data.catalog().find(&column.to_string()).unwrap()
    }

    pub fn column(&self, item: u32) -> usize {
        self.data.catalog().item(item).id.parse().unwrap()
    }

    pub fn member(&self, row: usize) -> History {
        self.data.matrix().history(self.user(row))
    }

    pub fn visitor(&self, row: &[f64]) -> History {
        History::new(cells(row).map(|rated| Rated { item: self.item(rated.item as usize), ..rated }))
    }

    /// `spec` is a name and any settings: "corrcf neighbours=2".
    pub fn fit(&self, spec: &str) -> Box<dyn Scorer> {
        spec.parse::<Contender>().unwrap().fit(&self.data).unwrap()
    }

    /// What `spec` expects of a visitor for one column.
    pub fn predict(&self, spec: &str, visitor: &[f64], column: usize) -> Option<f64> {
        self.fit(spec).predict(&self.visitor(visitor), &[self.item(column)])[0]
    }

    /// A visitor's whole list from `spec`, as columns and scores.
    pub fn list(&self, spec: &str, visitor: &[f64]) -> Vec<(usize, f64)> {
        let history = self.visitor(visitor);
        let open = (0..self.data.matrix().item_count() as u32).filter(|&item| history.rating_of(item).is_none());
        let ranked = self.fit(spec).rank(&history, &open.collect::<Vec<_>>(), usize::MAX);
        ranked.iter().map(|ranked| (self.column(ranked.item), ranked.score)).collect()
    }
}

pub fn films() -> Dataset {
    rectree::format::read(crate::common::FILMS_2016).unwrap()
}

pub fn cells(row: &[f64]) -> impl Iterator<Item = Rated> + '_ {
    (0..).zip(row).filter(|(_, value)| !value.is_nan()).map(|(item, &value)| Rated { item, value })
}

/// Random stars, with a first column that everyone rated.
pub fn random_rows(seed: u64, users: usize, items: usize, density: f64) -> Vec<Vec<f64>> {
    let mut random = Pcg64::seed_from_u64(seed);
    let mut cell = |item| if item == 0 || random.random_bool(density) { random.random_range(1..=5).into() } else { X };
    (0..users).map(|_| (0..items).map(&mut cell).collect()).collect()
}

/// Two camps of twenty users: the even rows love the even columns and loathe the odd, and the odd rows the reverse.
pub fn camps() -> Vec<Vec<f64>> {
    let mut rows = random_rows(11, 40, 20, 0.8);
    for (user, row) in rows.iter_mut().enumerate() {
        for (item, cell) in row.iter_mut().enumerate().filter(|(_, cell)| !cell.is_nan()) {
            *cell = if (user + item) % 2 == 0 { 5.0 } else { 1.0 };
        }
    }
    rows
}

#[track_caller]
pub fn assert_near(found: impl Into<Option<f64>>, expected: f64) {
    let found = found.into();
    assert!(found.is_some_and(|found| (found - expected).abs() < 1e-4), "found {found:?}, expected {expected}");
}

#[track_caller]
pub fn assert_same(found: &[Option<f64>], expected: &[Option<f64>], what: &str) {
    let agree = |(a, b): (&Option<f64>, &Option<f64>)| a.zip(*b).map_or(a == b, |(a, b)| (a - b).abs() < 1e-7);
    assert!(found.len() == expected.len() && found.iter().zip(expected).all(agree), "{what}: {found:?}, {expected:?}");
}
