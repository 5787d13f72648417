//! A table of many people's ratings.

use foldhash::{HashMap, HashSet};

use super::about::noun_of;
use super::cells;
use super::deeds::{Deed, Deeds};
use super::evidence::is_rounded;
use super::latest::Dates;
use super::layout::lay_out;
use super::log::Log;
use super::owner::DataOptions;
use super::preview::Preview;
use super::report::TableReport;
use super::roles::Role;
use super::source::too_large;
use super::table::{Table, excerpt};
use crate::ratings::{Entry, LIKE, Line, MAX_ITEMS, MAX_RATINGS, MAX_USERS};
use crate::{ErrorCode, Result};

const MAX_ID_BYTES: usize = 1000;
pub(super) const NO_RATING: &str = "no rating";
pub(super) const NOT_A_NUMBER: &str = "the rating is not a number";
pub(super) const REPLACED: &str = "replaced by a later rating";

/// Ids, numbered in the order in which they first come.
#[derive(Default)]
pub(super) struct Ids {
    /// Most ids fit in the key itself, which spares a look elsewhere in memory.
    short: HashMap<u64, u32>,
    long: HashMap<Box<str>, u32>,
    list: Vec<String>,
}

impl Ids {
    #[inline]
    pub fn number(&mut self, id: &str) -> u32 {
        self.find(id).unwrap_or_else(|| self.add(id, Self::key(id)))
    }

    #[inline]
    pub fn find(&self, id: &str) -> Option<u32> {
        Self::key(id).map_or_else(|| self.long.get(id), |key| self.short.get(&key)).copied()
    }

    #[inline]
    fn key(id: &str) -> Option<u64> {
        (id.len() < 8).then(|| id.bytes().fold(1, |key, byte| key << 8 | u64::from(byte)))
    }

    fn add(&mut self, id: &str, key: Option<u64>) -> u32 {
        let number = self.list.len() as u32;
        match key {
            Some(key) => self.short.insert(key, number),
            None => self.long.insert(id.into(), number),
        };
        self.list.push(id.into());
        number
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn into_list(self) -> Vec<String> {
        self.list
    }
}

pub(super) struct Ratings {
    /// No pair twice.
    pub entries: Vec<Entry>,
    pub log: Option<Vec<Line>>,
    pub users: Vec<String>,
    pub items: Vec<String>,
    /// For each of `items`, or for none, the title that its rows give.
    pub titles: Vec<String>,
    pub is_positive_only: bool,
    /// The name of the item column, which often says what the items are.
    pub item_column: String,
    pub report: TableReport,
}

/// For each item, the title that most of its rows have, by Boyer and Moore's majority vote.
#[derive(Default)]
struct Titles {
    leaders: Vec<(String, u32)>,
    /// How many rows were for their item's leader, and how many against.
    votes: [usize; 2],
}

impl Titles {
    fn vote(&mut self, item: u32, title: &str) {
        self.leaders.resize_with(self.leaders.len().max(item as usize + 1), Default::default);
        let (leader, lead) = &mut self.leaders[item as usize];
        if *lead == 0 {
            title.clone_into(leader);
        } else {
            self.votes[usize::from(leader != title)] += 1;
        }
        *lead = if leader == title { *lead + 1 } else { *lead - 1 };
    }

    /// Not where an item's rows differ. Unless the column's name says that it `names_items`, also not where the rows
    /// are too few to tell or most items share a title: it may then hold customers' own words.
    fn are_sound(&self, names_items: bool) -> bool {
        let different: HashSet<&String> = self.leaders.iter().map(|(title, _)| title).collect();
        let is_shown = self.votes[0] > 0 && different.len() * 2 > self.leaders.len();
        self.votes[0] >= 4 * self.votes[1] && (names_items || is_shown)
    }

    fn into_list(self) -> Vec<String> {
        self.leaders.iter().map(|(title, _)| excerpt(&cells::text(title))).collect()
    }
}

/// `catalog` says whether the catalogue has an id. Without one, titles are taken from the rows.
pub(super) fn read(
    table: &mut Table,
    options: &DataOptions,
    catalog: Option<&dyn Fn(&str) -> bool>,
) -> Result<Ratings> {
    let spread = lay_out(table, options, catalog.unwrap_or(&|_| false))?;
    table.retain(|role| role != Role::Title || catalog.is_none());
    let is_rated = table.has_any(&[Role::Rating, Role::ItemRatings]);
    let name = table.name;
    let mut report = TableReport::of(name);
    let (mut users, mut items, mut dates) = (Ids::default(), Ids::default(), Dates::default());
    let (mut entries, mut lines, mut titles) = (Vec::new(), Vec::new(), Titles::default());
    let (mut deeds, mut returns, mut log) = (Deeds::new(&spread), Vec::new(), Log::of(table));
    let off_scale = options.scale.map(|[min, max]| format!("off the scale of {min} to {max}")).unwrap_or_default();
    let fits = |value| !is_rated || options.scale.is_none_or(|[min, max]| (min..=max).contains(&value));
    while let Some(cells) = table.next()? {
        for nth in 0..deeds.per_row() {
            if spread.get(nth).is_some_and(|&(column, _)| cells.at(column).is_empty()) {
                continue;
            }
            report.count_row();
            let Deed { user, item, value } = match deeds.read(&cells, nth)? {
                Ok(deed) if fits(deed.value) => deed,
                refused => {
                    report.drop_row(cells.line, refused.err().unwrap_or(&off_scale));
                    continue;
                }
            };
            if !is_rated && value < 0.0 {
                report.drop_row(cells.line, "a return, a removal or a dislike");
                returns.push((user.into_owned(), item.into_owned(), value));
                continue;
            }
            if entries.try_reserve(1).and(lines.try_reserve(1)).is_err() {
                return Err(ErrorCode::TooLarge.because(format!("{name}, line {}: out of memory", cells.line)));
            }
            let (user, item) = (users.number(&user), items.number(&item));
            entries.push(Entry { user, item, value });
            if let Some(log) = &mut log {
                log.add(&cells, Entry { user, item, value }, deeds.strength(&cells, value));
            }
            if let Some(title) = Some(cells.get(Role::Title)).filter(|title| !title.is_empty()) {
                titles.vote(item, title);
            }
            lines.push(cells.line);
            if cells.has(Role::Time) && is_rated {
                dates.push(cells.single(Role::Time)?);
            }
            let sizes = [
                (users.len(), MAX_USERS, "users"),
                (items.len(), MAX_ITEMS, "items"),
                (report.read, MAX_RATINGS, "rows"),
            ];
            if let Some((_, limit, noun)) = sizes.iter().find(|(count, limit, _)| count > limit) {
                return Err(too_large(name, format!("{limit} {noun}")));
            }
        }
    }
    let is_of_items = |name: &str| name.contains("item") || noun_of(name).is_some();
    let titles = match table.column(Role::Title) {
        Some(at) if table.chosen.contains(&(Role::Title, at)) || titles.are_sound(is_of_items(&table.names[at])) => {
            titles.into_list()
        }
        _ => Vec::new(),
    };
    table.retain(|role| role != Role::Title || !titles.is_empty());
    report.notes.extend((!spread.is_empty()).then(|| "each item's cells count as rows".into()));
    users.list.iter().chain(&items.list).try_for_each(|id| check_unrounded(name, id))?;
    if !is_rated {
        let returns =
            returns.iter().filter_map(|(user, item, count)| Some(((users.find(user)?, items.find(item)?), *count)));
        drop_returned(&mut entries, &mut lines, log.as_mut(), returns, &mut report);
    }
    if entries.is_empty() {
        let reasons: String = report.dropped.iter().map(|dropped| format!("; {dropped}")).collect();
        return Err(ErrorCode::BadFile.because(format!(
            "{name} has no usable row: {}{reasons}",
            Preview::of(table).to_string().replace('\n', "; ")
        )));
    }
    let is_replaced = replaced(&entries, [users.len(), items.len()], &dates).map_err(|([first, second], fault)| {
        table.ambiguity(format!("has the same pair on lines {} and {}, and {fault}", lines[first], lines[second]))
    })?;
    let reason = if is_rated { REPLACED } else { "the same pair again" };
    lines.iter().zip(&is_replaced).filter(|(_, lost)| **lost).for_each(|(&line, _)| report.drop_row(line, reason));
    let mut verdicts = is_replaced.into_iter();
    entries.retain(|_| verdicts.next() == Some(false));
    Ok(Ratings {
        entries,
        log: log.map(Log::finish),
        users: users.into_list(),
        items: items.into_list(),
        titles,
        is_positive_only: !is_rated,
        item_column: table.column(Role::Item).and_then(|at| table.names.get(at)).cloned().unwrap_or_default(),
        report,
    })
}

/// Turns counts into likes, without the pairs of which as much was returned as was bought.
fn drop_returned(
    entries: &mut Vec<Entry>,
    lines: &mut Vec<u32>,
    log: Option<&mut Log>,
    returns: impl Iterator<Item = ((u32, u32), f64)>,
    report: &mut TableReport,
) {
    let mut net = HashMap::<(u32, u32), f64>::default();
    returns.for_each(|(pair, count)| *net.entry(pair).or_default() += count);
    for Entry { user, item, value } in entries.iter_mut() {
        if let Some(net) = net.get_mut(&(*user, *item)) {
            *net += *value;
        }
        *value = LIKE;
    }
    let is_kept = |entry: &Entry| net.get(&(entry.user, entry.item)).is_none_or(|&net| net > 0.0);
    if let Some(log) = log {
        log.lines.retain(|line| is_kept(&Entry { user: line.user, item: line.item, value: LIKE }));
    }
    let mut kept = entries.iter().map(is_kept);
    lines.retain(|&line| {
        let is_kept = kept.next() == Some(true);
        if !is_kept {
            report.drop_row(line, "taken back in full by another row");
        }
        is_kept
    });
    entries.retain(is_kept);
}

pub(super) fn check_unrounded(name: &str, id: &str) -> Result<()> {
    let fault = "which a spreadsheet has rounded, so different ids would merge: export it again, with that column \
                 formatted as text";
    if is_rounded(id) { Err(ErrorCode::BadFile.because(format!("{name} has the id {id}, {fault}"))) } else { Ok(()) }
}

#[inline]
pub(super) fn check_id(id: &str, if_empty: &'static str) -> std::result::Result<(), &'static str> {
    match id.len() {
        0 => Err(if_empty),
        1..=MAX_ID_BYTES if id.bytes().any(|byte| byte < b' ') => Err("an id holds a control character"),
        1..=MAX_ID_BYTES => Ok(()),
        _ => Err("an id is longer than 1000 bytes"),
    }
}

/// For each entry, whether a later one of the same pair replaces it. The error has two entries whose dates do not say.
pub(super) fn replaced(
    entries: &[Entry],
    [users, items]: [usize; 2],
    dates: &Dates,
) -> std::result::Result<Vec<bool>, ([usize; 2], String)> {
    let mut next = vec![0_u32; users + 1];
    entries.iter().for_each(|entry| next[entry.user as usize + 1] += 1);
    (0..users).for_each(|user| next[user + 1] += next[user]);
    let mut by_user = vec![0; entries.len()];
    for (at, entry) in (0_u32..).zip(entries) {
        by_user[next[entry.user as usize] as usize] = at;
        next[entry.user as usize] += 1;
    }
    let mut is_replaced = vec![false; entries.len()];
    // For each item, the last user who rated it, and their latest entry.
    let mut latest = vec![(u32::MAX, 0_u32); items];
    for second in by_user {
        let Entry { user, item, value } = entries[second as usize];
        let slot = &mut latest[item as usize];
        if slot.0 == user {
            let [first, second] = [slot.1, second].map(|at| at as usize);
            let verdict = dates.replaces(second, first);
            let replaces = if entries[first].value == value { Ok(verdict.unwrap_or(true)) } else { verdict };
            if !replaces.map_err(|fault| ([first, second], fault))? {
                is_replaced[second] = true;
                continue;
            }
            is_replaced[first] = true;
        }
        *slot = (user, second);
    }
    Ok(is_replaced)
}
