//! What is an owner's own in a catalogue: images, addresses made by a pattern, the currency, and the columns that they
//! name for publishing.

use std::sync::Arc;

use super::cells;
use super::options::DataOptions;
use super::roles::{Role, plain_name};
use super::table::{Cells, Table};
use crate::catalog::{Item, MAX_FIELDS, is_address};
use crate::{ErrorCode, Result};

/// A longer value is cut.
const MAX_VALUE_CHARS: usize = 2000;
/// The plain names of the columns that `unpack --catalogue` always writes, which no field can share.
const BUILT_IN: &str = "item title othertitles year genres creator cast tags minutes language audience summary link \
                        available imdb tmdb like expectedrating expectedpopularity price currency image";
/// A sign that several currencies share stands for the commonest, which is shown with the same sign.
const CURRENCY_SIGNS: [(char, &str); 6] =
    [('€', "EUR"), ('£', "GBP"), ('$', "USD"), ('¥', "JPY"), ('₹', "INR"), ('₩', "KRW")];

/// What the owner asked for, and what the tables have had of it so far.
#[derive(Default)]
pub(super) struct OwnFields {
    names: Vec<Arc<str>>,
    link_pattern: Option<String>,
    image_pattern: Option<String>,
    /// The names and patterns that a table had the columns for.
    met: Vec<String>,
    /// The currency that the first prices are written in.
    pub currency: Option<String>,
}

/// Where one table has those.
pub(super) struct OwnColumns {
    fields: Vec<(Arc<str>, usize)>,
    link_pattern: Option<Pattern>,
    image_pattern: Option<Pattern>,
}

impl OwnFields {
    pub fn asked_in(options: &DataOptions) -> Result<Self> {
        let mut names: Vec<Arc<str>> =
            options.fields.iter().map(|name| name.trim()).filter(|name| is_own(name)).map(Arc::from).collect();
        names.sort_unstable();
        names.dedup();
        if names.len() > MAX_FIELDS || names.iter().any(|name| name.is_empty()) {
            return Err(ErrorCode::BadOption.because(format!("up to {MAX_FIELDS} fields can be given, each by a name")));
        }
        let (link_pattern, image_pattern) = (options.link_pattern.clone(), options.image_pattern.clone());
        Ok(Self { names, link_pattern, image_pattern, ..Self::default() })
    }

    /// Also gives the columns that serve these a role, if they have none.
    pub fn columns_in(&mut self, table: &mut Table) -> Result<OwnColumns> {
        let is_kept_back = |at: usize| table.chosen.contains(&(Role::Unused, at));
        let column = |name: &Arc<str>| Some((name.clone(), table.find(name).ok().filter(|&at| !is_kept_back(at))?));
        let mut fields: Vec<_> = self.names.iter().filter_map(column).collect();
        self.met.extend(fields.iter().map(|(name, _)| name.to_string()));
        for &(_, at) in table.chosen.iter().filter(|(role, _)| *role == Role::Field) {
            let name = table.header()[at];
            if name.is_empty() || !is_own(name) || fields.len() == MAX_FIELDS {
                let need = format!("a field needs a name that no built-in one has, and there may be {MAX_FIELDS}");
                return Err(ErrorCode::BadOption.because(format!("{} cannot be published: {need}", table.label(at))));
            }
            fields.push((name.into(), at));
        }
        let [link_pattern, image_pattern] = [&self.link_pattern, &self.image_pattern].map(|text| {
            let pattern = Pattern::of(text.as_ref()?, table)?;
            self.met.extend(text.clone());
            Some(pattern)
        });
        let priced = [Role::Currency, Role::Price].into_iter().filter_map(|role| table.column(role));
        self.currency = self.currency.take().or_else(|| priced.flat_map(|at| table.sample(at)).find_map(currency_in));
        let patterns = [(Role::Link, &link_pattern), (Role::Image, &image_pattern)];
        let steps =
            patterns.into_iter().flat_map(|(role, it)| it.iter().flat_map(|it| &it.steps).map(move |it| (role, it.1)));
        for (role, at) in fields.iter().map(|&(_, at)| (Role::Field, at)).chain(steps) {
            if table.roles[at] == Role::Unused {
                table.roles[at] = role;
            }
        }
        Ok(OwnColumns { fields, link_pattern, image_pattern })
    }

    /// Once every table is read, refuses a name or a pattern that none had the columns for.
    pub fn check_met(&self) -> Result<()> {
        let is_unmet = |text: &&str| !self.met.iter().any(|met| met == text);
        let mut patterns = self.link_pattern.iter().chain(&self.image_pattern).map(String::as_str);
        let fault = match (self.names.iter().map(|name| &**name).find(is_unmet), patterns.find(is_unmet)) {
            (Some(name), _) => format!("the field \"{name}\" is not the name of one column of the catalogue"),
            (_, Some(text)) => {
                format!("the pattern \"{text}\" must name columns of the catalogue in braces: {{Handle}}")
            }
            (None, None) => return Ok(()),
        };
        Err(ErrorCode::BadOption.because(fault))
    }
}

impl OwnColumns {
    /// Writes the row's filled cells into `item`. A variant keeps its product's image unless it has one of its own, as
    /// shops list a product's further images in its variants' rows.
    pub fn describe(&self, item: &mut Item, cells: &Cells, is_variant: bool) {
        let filled = |role| Some(cells.get(role)).filter(|cell| !cells::is_missing(cell));
        let listed =
            filled(Role::VariantImage).or(filled(Role::Image).filter(|_| !is_variant || item.image.is_empty()));
        let first = listed.and_then(|cell| cell.split(", ").next()?.split('|').next()).map(cells::text);
        if let Some(image) = self.image_pattern.as_ref().and_then(|pattern| pattern.fill(cells)).or(first) {
            item.image = anchored(image);
        }
        if let Some(link) = self.link_pattern.as_ref().and_then(|pattern| pattern.fill(cells)) {
            item.link = anchored(link);
        }
        for (name, column) in self.fields.iter().filter(|(_, at)| !matches!(cells.at(*at), "" | "NULL" | "\\N")) {
            let value = cells::text(cells.at(*column)).chars().take(MAX_VALUE_CHARS).collect();
            match item.fields.binary_search_by(|(own, _)| own.cmp(name)) {
                Ok(at) => item.fields[at].1 = value,
                Err(at) => item.fields.insert(at, (name.clone(), value)),
            }
        }
    }
}

fn is_own(name: &str) -> bool {
    !BUILT_IN.split(' ').any(|built_in| built_in == plain_name(name))
}

/// An address with columns' names in braces, such as `/products/{Handle}`.
struct Pattern {
    /// Each column, with the text before it.
    steps: Vec<(String, usize)>,
    end: String,
}

impl Pattern {
    /// `None` unless `text` names columns, and the table has them all.
    fn of(mut text: &str, table: &Table) -> Option<Self> {
        let mut steps = Vec::new();
        while let Some((before, rest)) = text.split_once('{') {
            let name;
            (name, text) = rest.split_once('}')?;
            steps.push((before.into(), table.find(name).ok()?));
        }
        (!steps.is_empty()).then(|| Self { steps, end: text.into() })
    }

    /// `None` if a cell is empty. Cells are escaped, but for one at the very start, which is an address already.
    fn fill(&self, cells: &Cells) -> Option<String> {
        let mut address = String::new();
        for (before, column) in &self.steps {
            let cell = Some(cells::text(cells.at(*column))).filter(|cell| !cell.is_empty())?;
            address += before;
            address += &if address.is_empty() { cell } else { escaped(&cell) };
        }
        Some(address + &self.end)
    }
}

fn escaped(cell: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-._~/".contains(&byte);
    cell.bytes().map(|byte| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") }).collect()
}

/// `text` in a form that [`is_address`] knows, unless it has a scheme other than the web's.
fn anchored(text: String) -> String {
    let has_scheme = text.split(['/', '?', '#']).next().is_some_and(|start| start.contains(':'));
    match () {
        () if text.is_empty() || has_scheme || is_address(&text) => text,
        () if text.starts_with("www.") => format!("https://{text}"),
        () => format!("./{text}"),
    }
}

/// The currency of a cell such as `EUR`, `GBP 12` or `9,99 €`.
fn currency_in(cell: &str) -> Option<String> {
    let is_code = |word: &&str| word.len() == 3 && word.bytes().all(|byte| byte.is_ascii_uppercase());
    let rest = cell.trim_matches(|mark: char| !mark.is_alphabetic());
    let code = Some(rest).filter(|word| is_code(word) && (*word == cell || cell.contains(char::is_numeric)));
    code.or_else(|| CURRENCY_SIGNS.iter().find(|(sign, _)| cell.contains(*sign)).map(|&(_, code)| code)).map(Into::into)
}

/// The code of a currency that the owner states.
pub(super) fn stated_currency(text: &str) -> Result<String> {
    let fault = || format!("the currency is \"{text}\", but must be a code of three letters, such as EUR");
    currency_in(&text.trim().to_uppercase()).ok_or_else(|| ErrorCode::BadOption.because(fault()))
}
