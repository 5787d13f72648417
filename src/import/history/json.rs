//! A history that is JSON, as Trakt and Simkl write it.

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::outcome::{Import, Outcome, ScaleTaken};
use super::row::{List, Row};
use super::service::list_named;
use super::{MAX_ROWS, WHAT_IS_NEEDED};
use crate::Result;
use crate::import::cells;
use crate::import::source::{Source, too_large};
use crate::import::table::excerpt;

const OUT_OF: f64 = 10.0;

#[derive(Deserialize)]
struct Entry {
    #[serde(alias = "user_rating")]
    rating: Option<Scalar>,
    status: Option<String>,
    #[serde(alias = "user_rated_at")]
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
    title: Option<Scalar>,
    year: Option<Scalar>,
    ids: Option<WorkIds>,
}

#[derive(Default, Deserialize)]
struct WorkIds {
    imdb: Option<String>,
    tmdb: Option<Scalar>,
}

/// A number or a text, either of which may be written as the other.
#[derive(Clone, Deserialize)]
#[serde(untagged)]
enum Scalar {
    Number(f64),
    Text(String),
}

impl Scalar {
    fn text(self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text,
        }
    }
}

/// Reads an array, or an object of arrays, into rows, and gives up as soon as there is one too many.
struct Rows<'a> {
    rows: &'a mut Vec<Outcome>,
    room: usize,
    list: Option<List>,
}

pub(super) fn read(source: &Source, text: &str, room: usize) -> Result<Import> {
    let (mut rows, mut json) = (Vec::new(), serde_json::Deserializer::from_str(text));
    let visitor = Rows { rows: &mut rows, room, list: list_named(&source.file_name()) };
    if let Err(error) = json.deserialize_any(visitor).and_then(|()| json.end()) {
        if rows.len() > room {
            return Err(too_large(source.name(), format!("{MAX_ROWS} rows")));
        }
        let error = excerpt(&error.to_string());
        return Err(source.fault(format!("is not an export of Trakt or Simkl: {error}. {WHAT_IS_NEEDED}")));
    }
    if !rows.is_empty() && rows.iter().all(|outcome| outcome.source.names_nothing()) {
        return Err(source.fault(format!("is JSON, but not an export of Trakt or Simkl. {WHAT_IS_NEEDED}")));
    }
    let service = if text.trim_start().starts_with('{') { "Simkl" } else { "Trakt" };
    Ok(Import { service, scale: Some(ScaleTaken { out_of: OUT_OF, assumed: false }), rows, ..Import::default() })
}

impl<'de> DeserializeSeed<'de> for Rows<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> std::result::Result<(), D::Error> {
        json.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Rows<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("an array of ratings")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut parts: A) -> std::result::Result<(), A::Error> {
        while let Some(key) = parts.next_key::<String>()? {
            match key.as_str() {
                "movies" | "shows" | "anime" => {
                    parts.next_value_seed(Rows { rows: self.rows, room: self.room, list: self.list })?
                }
                _ => _ = parts.next_value::<IgnoredAny>()?,
            }
        }
        Ok(())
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
        let dated = self.listed_at.map(|_| List::Watchlist).or(self.watched_at.map(|_| List::Watched));
        let list = self.status.as_deref().and_then(list_named).or(dated).or(named);
        // Their scale starts at 1.
        let rating = self.rating.and_then(|rating| cells::number(&rating.text())).filter(|&rating| rating != 0.0);
        Row {
            imdb: imdb.as_deref().and_then(cells::imdb).map(|id| id.to_string()).unwrap_or_default(),
            tmdb: tmdb.and_then(|id| cells::whole(&id.text())).filter(|_| !tv),
            title: excerpt(&title.or(series).map(Scalar::text).unwrap_or_default()),
            year: year.and_then(|year| cells::year(&year.text())),
            tv,
            rating,
            out_of: rating.map(|_| OUT_OF),
            date: excerpt(&self.rated_at.unwrap_or_default()),
            list: list.filter(|_| rating.is_none()),
            ..Row::default()
        }
    }
}
