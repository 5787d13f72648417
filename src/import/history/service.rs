//! What each service's export implies beyond its column names.

use super::row::List;
use crate::import::roles::{plain_name, rows};
use crate::import::table::Table;
use crate::import::words::Wording;

pub(super) const OWN_IDS: &str = "table";
pub(super) const SHEET: &str = "sheet";

/// A row of `services.tsv`.
pub(super) struct Service {
    pub name: &'static str,
    /// Whether any of its columns gave it away.
    pub is_export: bool,
    /// The scales that its ratings may be on, smallest first.
    pub scales: Vec<f64>,
    /// What a row with an empty rating is.
    pub unrated: Option<List>,
    /// A column that is not what its name says, as a "Rating" that is everyone else's.
    pub ignored: &'static str,
    pub quirk: &'static str,
}

/// The meanings in `words.tsv` that name a list. The first that fits counts.
const LISTS: [(&str, List); 4] =
    [("not-yet", List::Watchlist), ("watchlist", List::Watchlist), ("watched", List::Watched), ("liked", List::Liked)];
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
}

/// The list that a file's name, a status or the name of a column speaks of.
pub(super) fn list_named(name: &str) -> Option<List> {
    let name = Wording::of(&plain_name(&name.replace(['(', '['], "")));
    let found = LISTS.iter().find(|(meaning, _)| name.has(meaning));
    found.map(|&(_, list)| list).or(name.is("watched-alone").then_some(List::Watched))
}

/// Whether a name says only that its films are not seen yet, which need not mean that they are wanted.
pub(super) fn is_not_yet(name: &str) -> bool {
    Wording::of(&plain_name(name)).has("not-yet")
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
    let is_inner =
        |part: &&str| is_numbered(part, "part teil partie parte volume book collection") || *part == "Limited Series";
    parts.len() > 1
        && (parts[1..].iter().any(|part| is_numbered(part, SEASONS))
            || parts[1..parts.len() - 1].iter().any(is_inner)
            || is_numbered(last, "episode folge épisode episodio"))
}
