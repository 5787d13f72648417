//! What each service's export implies beyond its column names.

use super::outcome::ScaleTaken;
use super::row::List;
use crate::import::roles::{plain_name, rows};
use crate::import::table::Table;

pub(super) const OWN_IDS: &str = "table";
pub(super) const SHEET: &str = "sheet";

/// A row of `services.tsv`.
pub(super) struct Service {
    pub name: &'static str,
    /// Whether any of its columns gave it away.
    pub is_export: bool,
    /// The scales that its ratings may be on, smallest first.
    scales: Vec<f64>,
    /// What a row with an empty rating is.
    pub unrated: Option<List>,
    /// A column that is not what its name says, as a "Rating" that is everyone else's.
    pub ignored: &'static str,
    pub quirk: &'static str,
}

/// Parts of a file's name or of a status, as [`plain_name`] gives them, and their list. The first that fits counts.
const LISTS: [(&str, List); 4] = [
    (NOT_YET, List::Watchlist),
    ("watchlist wishlist", List::Watchlist),
    (
        "watched seen history diary checkin viewing completed finished dropped watching reading onhold dislike unlike",
        List::Watched,
    ),
    ("like favo", List::Liked),
];
const NOT_YET: &str = "unwatched notwatched neverwatched notyet haventseen haventwatched unseen notseen neverseen \
                       towatch tobewatched tosee toread unread want planned planning backlog";
/// Parts of a title type, in the services' languages, that mean a series, a part of one, or a game.
const NOT_FILMS: &str = "serie série episod épisod episód folge show season game jeu gioco juego jogo videospiel";
/// What stands before the number of a season in the title of an episode.
const SEASONS: &str = "season series staffel saison temporada stagione seizoen sezon";

impl Service {
    pub fn of(table: &Table) -> Self {
        let fits = |[_, columns, ..]: &[&str; 6]| columns.split_whitespace().all(|name| table.has(name));
        let [name, columns, scales, unrated, ignored, quirk] =
            rows(include_str!("services.tsv")).find(fits).expect("the last fits any table");
        let scales = scales.split(' ').filter_map(|best| best.parse().ok()).collect();
        Self { name, is_export: !columns.is_empty(), scales, unrated: list_named(unrated), ignored, quirk }
    }

    /// The scale of `ratings`: the one `stated`, else the smallest that holds them. A lone rating far above the
    /// rest (45 for 4.5) is a slip of the finger, and must not shrink the others.
    pub fn scale(&self, ratings: &[f64], stated: Option<f64>) -> ScaleTaken {
        let holds = |&&best: &&f64| {
            let mut above = ratings.iter().filter(|&&rating| rating > best);
            let is_slip = |&rating: &f64| self.name == SHEET && ratings.len() >= 5 && rating > 10.0;
            above.next().is_none_or(is_slip) && above.next().is_none()
        };
        let largest = self.scales[self.scales.len() - 1];
        match (&self.scales[..], stated) {
            (&[out_of], _) | (_, Some(out_of)) => ScaleTaken { out_of, assumed: false },
            (scales, None) => {
                let out_of = *scales.iter().find(holds).unwrap_or(&largest);
                ScaleTaken { out_of, assumed: self.name == SHEET || out_of < largest }
            }
        }
    }
}

/// The list that a file's name, a status or the name of a column speaks of.
pub(super) fn list_named(name: &str) -> Option<List> {
    let name = plain_name(&name.replace(['(', '['], ""));
    let found = LISTS.iter().find(|(parts, _)| parts.split(' ').any(|part| name.contains(part)));
    found.map(|&(_, list)| list).or(matches!(&*name, "read" | "hold").then_some(List::Watched))
}

/// Whether a name says only that its films are not seen yet, which need not mean that they are wanted.
pub(super) fn is_not_yet(name: &str) -> bool {
    let name = plain_name(name);
    NOT_YET.split(' ').any(|part| name.contains(part))
}

/// Whether a title type is no film, though it may have a film's title and year.
pub(super) fn is_tv(kind: &str) -> bool {
    let kind = kind.to_lowercase();
    !kind.is_empty() && (kind == "tv" || NOT_FILMS.split(' ').any(|word| kind.contains(word)))
}

/// Whether a title is an episode's, as streaming services write it: "Scream: Season 1: Pilot".
pub(super) fn is_episode(title: &str) -> bool {
    let is_numbered = |part: &str, words: &str| {
        let (word, number) = part.split_once(' ').unwrap_or_default();
        number.parse::<u16>().is_ok() && words.split(' ').any(|own| own.eq_ignore_ascii_case(word))
    };
    let parts: Vec<&str> = title.split(": ").collect();
    let last = parts[parts.len() - 1].trim_end_matches(')').rsplit('(').next().unwrap_or_default();
    let is_inner = |part: &&str| is_numbered(part, "part volume book collection") || *part == "Limited Series";
    parts.len() > 1
        && (parts[1..].iter().any(|part| is_numbered(part, SEASONS))
            || parts[1..parts.len() - 1].iter().any(is_inner)
            || is_numbered(last, "episode folge épisode episodio"))
}
