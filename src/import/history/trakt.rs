//! A history that is JSON, as Trakt writes it.

use serde::Deserialize;
use serde::de::{Deserializer, Error, SeqAccess, Visitor};

use super::outcome::{Outcome, ScaleTaken};
use super::row::{List, Row};
use super::service::list_named;
use super::{MAX_ROWS, Sheet, WHAT_IS_NEEDED, too_many_rows};
use crate::Result;
use crate::import::cells;
use crate::import::source::Source;
use crate::import::table::excerpt;

const OUT_OF: f64 = 10.0;

#[derive(Deserialize)]
struct Entry {
    rating: Option<f64>,
    rated_at: Option<String>,
    listed_at: Option<String>,
    #[serde(alias = "last_watched_at")]
    watched_at: Option<String>,
    movie: Option<Work>,
    episode: Option<Work>,
    season: Option<Work>,
    show: Option<Work>,
}

#[derive(Default, Deserialize)]
struct Work {
    title: Option<String>,
    year: Option<i16>,
    ids: Option<WorkIds>,
}

#[derive(Default, Deserialize)]
struct WorkIds {
    imdb: Option<String>,
    tmdb: Option<u32>,
}

/// Reads an array into rows, and gives up as soon as there is one too many.
struct Rows<'a> {
    rows: &'a mut Vec<Outcome>,
    room: usize,
    list: Option<List>,
}

pub(super) fn read(source: &Source, text: &str, room: usize) -> Result<Sheet> {
    let (mut rows, mut json) = (Vec::new(), serde_json::Deserializer::from_str(text));
    let visitor = Rows { rows: &mut rows, room, list: list_named(&source.file_name()) };
    if let Err(error) = json.deserialize_seq(visitor).and_then(|()| json.end()) {
        let fault =
            || source.fault(format!("is not a Trakt export: {}. {WHAT_IS_NEEDED}", excerpt(&error.to_string())));
        return Err(if rows.len() > room { too_many_rows(source.name(), MAX_ROWS) } else { fault() });
    }
    Ok(Sheet { service: "Trakt", scale: Some(ScaleTaken { out_of: OUT_OF, assumed: false }), list_assumed: None, rows })
}

impl<'de> Visitor<'de> for Rows<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("an array of ratings")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> std::result::Result<(), A::Error> {
        while let Some(entry) = entries.next_element::<Entry>()? {
            let number = self.rows.len() + 1;
            self.rows.push(Outcome::new(number, number as u32, entry.into_row(self.list), None));
            if number > self.room {
                return Err(A::Error::custom("too many rows"));
            }
        }
        Ok(())
    }
}

impl Entry {
    fn into_row(self, named: Option<List>) -> Row {
        let tv = self.movie.is_none();
        let series = self.show.as_ref().and_then(|show| show.title.clone());
        // An episode or a season comes with its series, whose ids must not stand for it.
        let Work { title, year, ids } = self.movie.or(self.episode).or(self.season).or(self.show).unwrap_or_default();
        let WorkIds { imdb, tmdb } = ids.unwrap_or_default();
        let list = self.listed_at.map(|_| List::Watchlist).or(self.watched_at.map(|_| List::Watched)).or(named);
        Row {
            imdb: imdb.as_deref().and_then(cells::imdb).map(|id| id.to_string()).unwrap_or_default(),
            tmdb: tmdb.filter(|_| !tv),
            title: excerpt(&title.or(series).unwrap_or_default()),
            year,
            tv,
            rating: self.rating,
            out_of: self.rating.map(|_| OUT_OF),
            date: excerpt(&self.rated_at.unwrap_or_default()),
            list: list.filter(|_| self.rating.is_none()),
            ..Row::default()
        }
    }
}
