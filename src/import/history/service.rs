//! What each service's export implies beyond its column names.

use super::outcome::ScaleTaken;
use super::row::List;
use crate::import::columns::plain_name;
use crate::import::table::Table;

pub(super) const OWN_IDS: &str = "table";

pub(super) struct Service {
    pub name: &'static str,
    /// The names of columns that together give the service away.
    signature: &'static str,
    /// The scales that its ratings may be on, smallest first.
    scales: &'static [f64],
    /// What a row with an empty rating is.
    pub unrated: Option<List>,
    /// Whether a plain "Rating" is everyone else's.
    pub has_crowd_rating: bool,
    /// Whether a title is followed by a slash and the original one.
    pub has_double_titles: bool,
}

const WATCHLIST: Option<List> = Some(List::Watchlist);
const WATCHED: Option<List> = Some(List::Watched);

const fn service(
    name: &'static str,
    signature: &'static str,
    scales: &'static [f64],
    unrated: Option<List>,
) -> Service {
    Service { name, signature, scales, unrated, has_crowd_rating: false, has_double_titles: false }
}

/// The first that fits counts.
const SERVICES: &[Service] = &[
    service("IMDb", "const", &[10.0], WATCHLIST),
    service("Trakt", "traktid listedat", &[10.0], WATCHLIST),
    service("Trakt", "traktid", &[10.0], WATCHED),
    service("Simkl", "simklid", &[10.0], WATCHED),
    Service { has_crowd_rating: true, ..service("TMDB", "tmdbid seasonnumber", &[10.0], WATCHLIST) },
    service("TMDB", "tmdbid yourrating", &[10.0], WATCHLIST),
    service("MovieLens", "movieid imdbid averagerating", &[5.0], None),
    service("Criticker", "score filmname", &[10.0, 100.0], None),
    service("Netflix", "titlename thumbsvalue", &[5.0], None),
    service("Netflix", "titlename starvalue", &[5.0], None),
    service("Netflix", "profilename supplementalvideotype", &[5.0], WATCHED),
    service("Goodreads", "bookid exclusiveshelf", &[5.0], WATCHED),
    service("iCheckMovies", "checked imdburl", &[5.0], WATCHLIST),
    Service { has_double_titles: true, ..service("Douban", "标题 个人评分", &[5.0], WATCHED) },
    service("Kinopoisk", "русскоязычноеназвание", &[10.0], WATCHED),
    Service { has_crowd_rating: true, ..service("Plex", "contentrating studio", &[10.0], None) },
    Service { has_crowd_rating: true, ..service("Plex", "sorttitle", &[10.0], None) },
    service("Letterboxd", "letterboxduri", &[5.0], WATCHED),
    service("Letterboxd", "rating10", &[5.0], WATCHED),
    // Its import format as we export it, whose columns anyone might use for a sheet on another scale.
    service("Letterboxd", "imdbid tmdbid title year rating", SHEET.scales, WATCHED),
    service("sheet", "watcheddate", SHEET.scales, WATCHED),
];
pub(super) const SHEET: Service = service("sheet", "", &[5.0, 10.0, 100.0], None);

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
    pub fn of(table: &Table) -> Option<&'static Self> {
        SERVICES.iter().find(|service| service.signature.split(' ').all(|name| table.has(name)))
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
