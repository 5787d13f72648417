//! Options as people write them, such as `2MB` and `1..10`, which every interface reads alike.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

/// The bytes in a size such as `2MB` or `500kB`. The error says what to give instead.
pub fn parse_size(text: &str) -> Result<usize, &'static str> {
    let (count, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = match unit.to_lowercase().as_str() {
        "" | "b" => 1.0,
        "k" | "kb" => 1e3,
        "m" | "mb" => 1e6,
        "g" | "gb" => 1e9,
        "kib" => 1024.0,
        "mib" => 1024.0 * 1024.0,
        _ => f64::NAN,
    };
    let bytes = count.trim().parse().ok().map(|count: f64| count * unit).filter(|&bytes| bytes >= 1.0);
    bytes.map(|bytes| bytes as usize).ok_or("give a size such as 2MB, 1.5MB or 500kB")
}

/// The lowest and the highest rating in `1..10`. The error says what to give instead.
pub fn parse_scale(text: &str) -> Result<[f64; 2], &'static str> {
    let ends = text.split_once("..").and_then(|(min, max)| Some([min.trim().parse().ok()?, max.trim().parse().ok()?]));
    ends.filter(|[min, max]| min < max).ok_or("give the lowest and the highest rating, like 1..10 or -10..10")
}

#[cfg(feature = "files")]
pub(crate) fn size<'de, D: Deserializer<'de>>(given: D) -> Result<Option<usize>, D::Error> {
    value_or_text(given, parse_size)
}

pub(crate) fn scale<'de, D: Deserializer<'de>>(given: D) -> Result<Option<[f64; 2]>, D::Error> {
    value_or_text(given, parse_scale)
}

fn value_or_text<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    given: D,
    parse: fn(&str) -> Result<T, &'static str>,
) -> Result<Option<T>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Given<T> {
        Value(Option<T>),
        Text(String),
    }
    match Given::deserialize(given) {
        Ok(Given::Value(value)) => Ok(value),
        Ok(Given::Text(text)) => parse(&text).map(Some).map_err(D::Error::custom),
        // An empty text is refused with the advice that suits a value of any other wrong kind.
        Err(_) => parse("").map(Some).map_err(D::Error::custom),
    }
}
