//! What each service's export implies beyond its column names.

use super::outcome::ScaleTaken;
use super::row::List;
use crate::import::table::Table;

pub(super) const OWN_IDS: &str = "table";

pub(super) struct Service {
    pub name: &'static str,
    /// Columns that together give the service away.
    signature: &'static [&'static str],
    /// The scales that its ratings may be on, smallest first.
    scales: &'static [f64],
    /// What a row with an empty rating is.
    pub unrated: Option<List>,
}

const SERVICES: [Service; 9] = [
    Service { name: "IMDb", signature: &["const"], scales: &[10.0], unrated: Some(List::Watchlist) },
    Service { name: "TMDB", signature: &["tmdbid", "seasonnumber"], scales: &[10.0], unrated: Some(List::Watchlist) },
    Service { name: "TMDB", signature: &["tmdbid", "yourrating"], scales: &[10.0], unrated: Some(List::Watchlist) },
    Service { name: "MovieLens", signature: &["movieid", "imdbid", "averagerating"], scales: &[5.0], unrated: None },
    Service { name: "Criticker", signature: &["score", "filmname"], scales: &[10.0, 100.0], unrated: None },
    Service { name: "Letterboxd", signature: &["letterboxduri"], scales: &[5.0], unrated: Some(List::Watched) },
    Service { name: "Letterboxd", signature: &["rating10"], scales: &[5.0], unrated: Some(List::Watched) },
    // Its import format as we export it, whose columns anyone might use for a sheet on another scale.
    Service {
        name: "Letterboxd",
        signature: &["imdbid", "tmdbid", "title", "year", "rating"],
        scales: SHEET.scales,
        unrated: Some(List::Watched),
    },
    Service { name: "sheet", signature: &["watcheddate"], scales: SHEET.scales, unrated: Some(List::Watched) },
];
pub(super) const SHEET: Service = Service { name: "sheet", signature: &[], scales: &[5.0, 10.0, 100.0], unrated: None };

impl Service {
    pub fn of(table: &Table) -> Option<&'static Self> {
        SERVICES.iter().find(|service| service.signature.iter().all(|name| table.has(name)))
    }

    /// The scale of `ratings`: the one `stated`, else the smallest that holds them. A lone rating far above the
    /// rest (45 for 4.5) is a slip of the finger, and must not shrink the others.
    pub fn scale(&self, ratings: &[f64], stated: Option<f64>) -> ScaleTaken {
        let holds = |&&best: &&f64| {
            let mut above = ratings.iter().filter(|&&rating| rating > best);
            let is_slip = |&rating: &f64| self.name == SHEET.name && ratings.len() >= 5 && rating > 10.0;
            above.next().is_none_or(is_slip) && above.next().is_none()
        };
        let largest = self.scales[self.scales.len() - 1];
        match (self.scales, stated) {
            (&[out_of], _) | (_, Some(out_of)) => ScaleTaken { out_of, assumed: false },
            (scales, None) => {
                let out_of = *scales.iter().find(holds).unwrap_or(&largest);
                ScaleTaken { out_of, assumed: self.name == SHEET.name || out_of < largest }
            }
        }
    }
}

/// The list that a file's name speaks of.
pub(super) fn list_named(file_name: &str) -> Option<List> {
    let words = [
        ("watchlist", List::Watchlist),
        ("wishlist", List::Watchlist),
        ("watched", List::Watched),
        ("seen", List::Watched),
        ("history", List::Watched),
        ("diary", List::Watched),
        ("like", List::Liked),
        ("favo", List::Liked),
    ];
    words.iter().find(|(word, _)| file_name.contains(word)).map(|&(_, list)| list)
}

/// Whether a title type, in any of the services' languages, is a series, a part of one, or a game: no film, though
/// it may have a film's title and year.
pub(super) fn is_tv(kind: &str) -> bool {
    let kind = kind.to_lowercase();
    kind == "tv"
        || [
            "serie",
            "série",
            "episod",
            "épisod",
            "episód",
            "folge",
            "show",
            "season",
            "game",
            "jeu",
            "gioco",
            "juego",
            "jogo",
            "videospiel",
        ]
        .iter()
        .any(|word| kind.contains(word))
}
