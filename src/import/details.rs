//! The columns of a catalogue that describe an item beyond its title, year and genres.

use super::cells;
use super::roles::Role;
use super::table::{Cells, Table};
use crate::catalog::{Audience, Item};

/// A longer summary is cut to a line, and the whole of it only serves to find related items.
const MAX_SUMMARY_CHARS: usize = 200;
/// As much of a text as that needs.
const MAX_DESCRIPTION_CHARS: usize = 2000;
/// Of one item's cast or tags, only the first so many are kept.
pub(super) const MAX_NAMES: usize = 30;
/// About the most that the file holds.
const MAX_PRICE: f64 = 4e7;

const DETAILS: [Role; 12] = [
    Role::OtherTitles,
    Role::Cast,
    Role::Tags,
    Role::Minutes,
    Role::Language,
    Role::Audience,
    Role::Price,
    Role::Available,
    Role::Summary,
    Role::Description,
    Role::ExpectedRating,
    Role::ExpectedPopularity,
];

/// Writes the row's filled cells into `item`. Gives the roles whose cells made no sense.
pub(super) fn add_details(item: &mut Item, cells: &Cells) -> Vec<Role> {
    let filled = DETAILS.into_iter().filter(|&role| cells.has(role) && !cells::is_missing(cells.get(role)));
    filled.filter(|&role| set(item, role, &cells::text(cells.get(role))).is_none()).collect()
}

fn set(item: &mut Item, role: Role, cell: &str) -> Option<()> {
    let narrowed = |number: f64| Some(number as f32).filter(|number| number.is_finite());
    let start = || cell.chars().take(MAX_DESCRIPTION_CHARS).collect();
    match role {
        Role::OtherTitles => cell.split('|').for_each(|title| add_alias(item, title.trim())),
        Role::Cast => item.cast = barred(listed(cell)),
        Role::Tags => item.tags = barred(listed(&cell.to_lowercase())),
        Role::Minutes => item.minutes = Some(minutes(cell)?),
        Role::Language => item.language = listed(cell).next()?.into(),
        Role::Audience => {
            item.audience = Some(Audience::ALL.into_iter().find(|word| cell.eq_ignore_ascii_case(word.as_str()))?)
        }
        Role::Price => item.price = Some(price(cell)?),
        Role::Available => item.available = cells::truth(cell)?,
        Role::Summary => {
            item.summary = line(cell);
            if item.summary != cell {
                item.description = start();
            }
        }
        Role::Description => item.description = start(),
        Role::ExpectedRating => item.expected_rating = Some(narrowed(cells::number(cell)?)?),
        Role::ExpectedPopularity => item.expected_popularity = Some(narrowed(cells::count(cell)?)?),
        _ => unreachable!("not among the details"),
    }
    Some(())
}

pub(super) fn add_alias(item: &mut Item, alias: &str) {
    if !alias.is_empty() && alias != item.title && !item.aliases.iter().any(|known| known == alias) {
        item.aliases.push(alias.into());
    }
}

/// The names in `A|B`, `A; B`, `A, B` or a database's `{A,B}` or `["A", "B"]`.
pub(super) fn listed(cell: &str) -> impl Iterator<Item = &str> {
    let separator = ['|', ';'].into_iter().find(|&separator| cell.contains(separator)).unwrap_or(',');
    let is_quoted = cell.starts_with(['[', '{']);
    let trim = move |name| str::trim_matches(name, |mark| mark == ' ' || is_quoted && "[]{}\"'".contains(mark));
    cell.split(separator).map(trim).filter(|name| !name.is_empty())
}

/// Whether a column's commas stand between names, and not inside one such as "Crime, Thrillers & Mystery".
pub(super) fn has_comma_lists(table: &Table, column: usize) -> bool {
    let cells: Vec<String> = table.sample(column).map(cells::text).collect();
    let is_elsewhere =
        |part: &str, own: &String| cells.iter().any(|cell| cell != own && listed(cell).any(|it| it == part));
    let is_list = |cell: &String| {
        let last = cell.rsplit(',').next().unwrap_or_default();
        !(last.contains(" & ") || last.contains(" and ")) || listed(cell).any(|part| is_elsewhere(part, cell))
    };
    let mut with_commas = cells.iter().filter(|cell| cell.contains(',')).peekable();
    !cells.iter().any(|cell| cell.contains('|')) && (with_commas.peek().is_none() || with_commas.any(is_list))
}

/// The first of the different `names`, between bars.
pub(super) fn barred<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut kept = Vec::new();
    for name in names.map(str::trim).filter(|name| !name.is_empty()) {
        if kept.len() < MAX_NAMES && !kept.contains(&name) {
            kept.push(name);
        }
    }
    kept.join("|")
}

/// A length such as `132`, `132 min`, `2h 12m` or `2:12:00`.
fn minutes(cell: &str) -> Option<u16> {
    let cell = cell.to_lowercase();
    let runs = cell
        .split(|mark: char| !mark.is_numeric() && mark != '.' && mark != ',')
        .filter(|run| run.contains(char::is_numeric));
    let numbers: Vec<f64> = runs.map(|run| cells::count(run.trim_matches(['.', ',']))).collect::<Option<_>>()?;
    let minutes = match (&numbers[..], cell.contains(['h', ':'])) {
        (&[minutes], false) => minutes,
        (&[hours], true) => hours * 60.0,
        (&[hours, minutes] | &[hours, minutes, _], true) if minutes < 60.0 => hours * 60.0 + minutes,
        _ => return None,
    };
    u16::try_from(minutes.round() as u32).ok().filter(|&minutes| minutes > 0)
}

/// A price such as `9.99`, `$1,299.00` or `9,99 €`, to a hundredth.
fn price(cell: &str) -> Option<f64> {
    let digits = cell.trim_matches(|mark: char| !mark.is_ascii_digit() && !".-".contains(mark));
    let (whole, part) = digits.rsplit_once(['.', ',']).filter(|(_, part)| part.len() != 3).unwrap_or((digits, "0"));
    let price: f64 = format!("{}.{part}", whole.replace(['.', ',', ' '], "")).parse().ok()?;
    Some((price * 100.0).round() / 100.0).filter(|price| !digits.is_empty() && (0.0..=MAX_PRICE).contains(price))
}

/// `text` if it is short, else as many of its sentences as fit a line, else as many of its words.
fn line(text: &str) -> String {
    let Some((end, _)) = text.char_indices().nth(MAX_SUMMARY_CHARS) else { return text.into() };
    let start = &text[..end];
    // A stop after a short word is more likely an initial's or a title's than a sentence's.
    let ends_sentence =
        |&(stop, _): &(usize, &str)| start[..stop].rsplit(' ').next().is_some_and(|word| word.len() > 3);
    match start.rmatch_indices(". ").find(ends_sentence) {
        Some((stop, _)) => start[..=stop].into(),
        None => format!("{}…", start.rsplit_once(' ').map_or(start, |(words, _)| words)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prices_are_read_as_shops_write_them() {
        let prices = ["9.99", "$1,299.00", "9,99 €", "1.299,5", "GBP 12", "1,200", "0"].map(price);
        assert_eq!(prices, [9.99, 1299.0, 9.99, 1299.5, 12.0, 1200.0, 0.0].map(Some));
        assert_eq!(["ask", "-3", "5-10", "99999999"].map(price), [None; 4]);
    }

    #[test]
    fn lengths_are_read_as_people_write_them() {
        for cell in [
            "132",
            "132.0",
            "132,0",
            "132 min.",
            "2h 12m",
            "2 hours 12 minutes",
            "2:12",
            "02:12:00",
            "PT2H12M",
            "2.2 h",
        ] {
            assert_eq!(minutes(cell), Some(132), "{cell}");
        }
        assert_eq!(minutes("1,440 min"), Some(1440));
        assert_eq!(["long", "0", "90-120", "95:70"].map(minutes), [None; 4]);
    }

    #[test]
    fn a_long_summary_ends_with_a_sentence_or_a_word() {
        let rest = "and so on ".repeat(30);
        assert_eq!(
            line(&format!("A film by Edward F. Cline. It stars Mr. Keaton {rest}")),
            "A film by Edward F. Cline."
        );
        assert!(line(&rest).ends_with(" on…") && line(&rest).chars().count() <= MAX_SUMMARY_CHARS);
    }
}
