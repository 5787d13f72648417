//! Single cells: reading numbers, years and ids as people write them, and writing text so that it stays text.

use std::borrow::Cow;

use html_escape::decode_html_entities;

use super::words::Wording;
use crate::catalog::ImdbId;

/// What stands between the thousands of a number. The first two may also be its decimal mark.
const GROUP_MARKS: [char; 6] = [',', '.', ' ', '\'', '\u{A0}', '\u{202F}'];

/// A finite number, with a decimal point or a decimal comma.
#[inline]
pub(super) fn number(cell: &str) -> Option<f64> {
    // A lone digit, or one with a decimal, is what most ratings are. The division is exact to the last bit.
    match *cell.as_bytes() {
        [ones @ b'0'..=b'9'] => return Some((ones - b'0').into()),
        [ones @ b'0'..=b'9', b'.', tenths @ b'0'..=b'9'] => {
            return Some(f64::from((ones - b'0') * 10 + (tenths - b'0')) / 10.0);
        }
        [] | [b'A'..=b'Z' | b'a'..=b'z', ..] => return None,
        _ => {}
    }
    let respelt = || narrow(cell).replacen(',', ".", 1).replacen('−', "-", 1).parse().ok();
    cell.parse().ok().or_else(respelt).filter(|value: &f64| value.is_finite())
}

/// A number that is not negative and is mostly whole, so that `1,200` and `1.200` are both twelve hundred.
pub(super) fn count(cell: &str) -> Option<f64> {
    let groups: Vec<&str> = cell.split(GROUP_MARKS).collect();
    let is_grouped = groups[0].len() <= 3 && !cell.starts_with('0') && groups[1..].iter().all(|group| group.len() == 3);
    let spaceless = || cell.replace(&GROUP_MARKS[2..], "");
    number(&if is_grouped { groups.concat() } else { spaceless() }).filter(|&count| count >= 0.0)
}

/// A rating as people type it (4.5, "4½", "8/10", "80%", "★★★½", "4 stars"), and the best rating if the cell says.
pub(super) fn rating(cell: &str) -> Option<(f64, Option<f64>)> {
    let plain = |text: &str| match text.trim().strip_suffix('½') {
        Some("") => Some(0.5),
        Some(whole) => Some(number(whole.trim())? + 0.5),
        None => number(text.trim()),
    };
    if let Some(value) = plain(cell) {
        return Some((value, None));
    }
    if let Some((value, best)) = cell.split_once('/').or_else(|| cell.split_once("out of")) {
        let best = best.trim_end_matches("stars");
        return Some((plain(value)?, Some(plain(best).filter(|&best| best > 0.0)?)));
    }
    if let Some(share) = cell.strip_suffix('%') {
        return Some((plain(share)?, Some(100.0)));
    }
    let weight = |mark| match mark {
        '★' | '⭐' | '*' => Some(1.0),
        '½' => Some(0.5),
        '☆' | '\u{FE0F}' | ' ' => Some(0.0),
        _ => None,
    };
    let counted = cell.to_lowercase().trim_end_matches('s').strip_suffix("star").and_then(plain);
    counted.or_else(|| cell.chars().map(weight).sum()).map(|stars| (stars, None))
}

/// `cell` with ASCII for the full-width digits and signs that East Asian keyboards type.
fn narrow(cell: &str) -> String {
    let ascii =
        |mark: char| if matches!(mark, '！'..='～') { char::from((mark as u32 - 0xFEE0) as u8) } else { mark };
    cell.chars().map(ascii).collect()
}

/// Whether a cell that should hold a number says that there is none.
pub(super) fn is_missing(cell: &str) -> bool {
    ["", "-", "–", "na", "n/a", "#n/a", "null", "none", "\\n"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// Whether a cell heads a row or a column that sums up the others.
#[inline]
pub(super) fn is_total(cell: &str) -> bool {
    // This is asked of many rows, and most start with a number or are long.
    cell.len() < 16 && cell.bytes().next().is_some_and(|first| first > b'9') && Wording::of(cell).is("total")
}

/// Yes or no, in words or as a count.
pub(super) fn truth(cell: &str) -> Option<bool> {
    let worded = || {
        // As in "https://schema.org/InStock".
        let word = Wording::of(cell.rsplit_once("schema.org/").map_or(cell, |(_, word)| word));
        [true, false].into_iter().find(|&is_yes| word.is(if is_yes { "yes" } else { "no" }))
    };
    number(cell).or_else(|| cell.starts_with(char::is_numeric).then(|| count(cell))?).map(|it| it > 0.0).or_else(worded)
}

/// A thumb in Netflix's code: 1 for down, 2 for up and 3 for two up.
pub(super) fn thumb(cell: &str) -> Option<f64> {
    let worded = || [("down", 1.0), ("up", 2.0)].into_iter().find(|(way, _)| Wording::of(cell).is(way));
    number(cell).or_else(|| worded().map(|(_, code)| code))
}

/// An entry of a numbered list, such as "12. Heat", without its number.
pub(super) fn unnumbered(cell: &str) -> Option<&str> {
    let rest = cell.trim_start_matches(|mark: char| mark.is_ascii_digit());
    Some(rest.strip_prefix(['.', ')'])?.strip_prefix([' ', '\t'])?.trim_start()).filter(|_| rest.len() < cell.len())
}

/// A year by itself, or the year of a date.
pub(super) fn year(cell: &str) -> Option<i16> {
    if cell.len() < 4 {
        return None;
    }
    let cell = narrow(cell);
    let ungrouped = cell.replace(GROUP_MARKS, "");
    let digits = cell.split(|mark: char| !mark.is_ascii_digit()).chain([ungrouped.as_str()]).find(|run| run.len() == 4);
    digits?.parse().ok().filter(|year| (1000..3000).contains(year))
}

/// A whole number, also as a data frame or a spreadsheet writes it ("862.0", "113,277").
pub(super) fn whole(cell: &str) -> Option<u32> {
    let is_spelt = || cell.starts_with(char::is_numeric) && !cell.contains(['e', 'E']);
    let spelt = || is_spelt().then(|| count(cell))?.filter(|number| number.fract() == 0.0 && *number < 4e9);
    cell.parse().ok().or_else(|| spelt().map(|number| number as u32)).filter(|&number| number > 0)
}

/// An IMDb id with or without `tt` and leading zeros, or in an address.
pub(super) fn imdb(cell: &str) -> Option<ImdbId> {
    if cell.is_empty() {
        return None;
    }
    whole(cell).map(ImdbId).or_else(|| cell.to_lowercase().split(['/', '?']).find_map(|part| part.parse().ok()))
}

/// A film's address at Letterboxd, short or long, without its scheme.
pub(super) fn letterboxd(cell: &str) -> Option<String> {
    ["boxd.it/", "letterboxd.com/film/"].iter().find_map(|start| {
        let name = cell.split_once(start)?.1.split(['/', '?', '#']).next()?;
        (1..=200).contains(&name.len()).then(|| format!("{start}{name}"))
    })
}

/// `text` with a space for each character that could steer a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |mark: char| mark.is_control() || matches!(mark, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    if text.contains(steers) { text.replace(steers, " ").into() } else { text.into() }
}

/// Where a spreadsheet may start a new cell. One that splits at another mark than the file's does not see its quotes.
const SEPARATORS: [char; 3] = [',', ';', '|'];

/// `text` as a CSV cell in which no spreadsheet finds a formula, whatever its separator.
pub fn guard_text(text: &str) -> Cow<'_, str> {
    guarded(text, |rest| rest.trim_start_matches(is_padding).starts_with(['=', '+', '-', '@']))
}

/// An id as a CSV cell. It stays as it is ("-7", "@ann") unless a spreadsheet could run it, or a part of it; that gets
/// an apostrophe in front, which this crate's readers take off again.
pub fn guard_id(id: &str) -> Cow<'_, str> {
    guarded(id, could_run)
}

/// The id in a cell: the inverse of [`guard_id`].
#[inline(always)]
pub(super) fn id(cell: &str) -> Cow<'_, str> {
    if cell.bytes().any(|byte| byte == b'\'') { unguarded(cell).into() } else { cell.into() }
}

fn unguarded(cell: &str) -> String {
    parts(cell).map(|(part, rest)| part.strip_prefix('\'').filter(|_| could_run(rest)).unwrap_or(part)).collect()
}

/// The user in a cell. An e-mail address is the same in any case.
#[inline]
pub(super) fn user(cell: &str) -> Cow<'_, str> {
    if !cell.bytes().any(|byte| matches!(byte, b'@' | b'\'')) {
        return cell.into();
    }
    let is_address = cell.split_once('@').is_some_and(|(name, host)| !name.is_empty() && host.contains('.'));
    if is_address { id(cell).to_lowercase().into() } else { id(cell) }
}

/// The text in a cell: printable, and without HTML's entities or the guards of [`guard_id`].
pub(super) fn text(cell: &str) -> String {
    if cell.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'%' | b'('..=b'~')) {
        return cell.into();
    }
    // Shops' exports often escape what was escaped already: "&amp;amp;".
    printable(&decode_html_entities(&decode_html_entities(&id(cell)))).into_owned()
}

fn guarded(text: &str, is_formula: fn(&str) -> bool) -> Cow<'_, str> {
    let text = printable(text);
    if !parts(&text).any(|(_, rest)| is_formula(rest)) {
        return text;
    }
    Cow::Owned(parts(&text).flat_map(|(part, rest)| [if is_formula(rest) { "'" } else { "" }, part]).collect())
}

/// Each part of `text` up to a separator, and all of `text` from that part on.
fn parts(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split_inclusive(SEPARATORS).scan(text, |rest, part| Some((part, std::mem::replace(rest, &rest[part.len()..]))))
}

fn is_padding(mark: char) -> bool {
    mark.is_whitespace() || mark == '"'
}

fn could_run(id: &str) -> bool {
    let id = id.trim_start_matches(|mark| is_padding(mark) || mark == '\'');
    let is_plain = || id[1..].chars().all(|mark| mark.is_alphanumeric() || "_-.".contains(mark));
    id.starts_with('=') || (id.starts_with(['+', '-', '@']) && !is_plain())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_guarded_id_reads_back_as_it_was() {
        for id in ["x;=1+1", "x;'=1", "'a;'b", "=1;=2,+3 ", "-cmd|' /C calc'!A0", "a;-7", "a|\"@b(", ";", "'"] {
            assert_eq!(super::id(&super::guard_id(id)), id);
        }
        assert_eq!(["a;-7", "x;=1+1", "-cmd|x"].map(super::guard_id), ["a;-7", "x;'=1+1", "'-cmd|x"]);
    }

    #[test]
    fn full_width_digits_are_digits() {
        assert_eq!(["４．５", "－２", "３，５"].map(super::number), [4.5, -2.0, 3.5].map(Some));
        assert_eq!(super::year("２００１年"), Some(2001));
    }

    #[test]
    fn a_count_may_have_its_thousands_marked() {
        for cell in ["1200", "1,200", "1.200", "1 200", "1'200", "1200.0", "1200.000", "1\u{202F}200,0"] {
            assert_eq!(super::count(cell), Some(1200.0), "{cell}");
        }
        assert_eq!(["0.125", "2,5", "-3", "many"].map(super::count), [Some(0.125), Some(2.5), None, None]);
    }

    #[test]
    fn short_numbers_are_what_the_parser_gives() {
        for cell in (0..100).map(|tenths| format!("{}.{}", tenths / 10, tenths % 10)) {
            assert_eq!([super::number(&cell), super::number(&cell[..1])], [cell.parse().ok(), cell[..1].parse().ok()]);
        }
    }
}
