//! What each row of an owner's table says: who did what to which item.

use foldhash::HashMap;

use super::cells::{self, is_missing, is_total, number, truth};
use super::evidence::{is_negative, says_yes};
use super::ids::{Ids, check_id};
use super::report::{NO_RATING, NOT_A_NUMBER};
use super::roles::Role;
use super::table::{Cells, TOO_WIDE, Table};
use super::words::Wording;
use crate::ratings::{LIKE, VIEW};

/// The strength of putting an item in a basket, where buying it is 1.
const BASKET: f32 = 0.4;

/// The error is why a row is of no use.
type Verdict<T> = Result<T, &'static str>;

/// What one user did to the item of a row.
pub(super) struct Deed {
    pub user: u32,
    /// From 1, or 0 outside any order.
    pub order: u32,
    /// A rating. Without ratings it is a count, which is negative for a return.
    pub value: f64,
    /// How much a row without a rating wants its item.
    pub strength: f32,
}

#[derive(Default)]
pub(super) struct Deeds {
    pub users: Ids,
    orders: Ids,
    status_columns: Vec<usize>,
    /// Where most ratings are spelt out, as "4/5" or "4 stars", the best rating that the first one states.
    spelt: Option<Option<f64>>,
    /// Shops give an order's customer and its status on its first line only. This is the last order, with its user.
    last_order: (u32, u32),
    /// The last order that was void, and the column that said so.
    void_order: (u32, usize),
    are_void: Memo<bool>,
    cancellations: Memo<bool>,
    returns: Memo<bool>,
    counts: Memo<Option<f64>>,
    events: Memo<Event>,
}

#[derive(Clone, Copy, Default)]
struct Event {
    /// What it adds to the number of times that its user has the item.
    count: f64,
    strength: f32,
}

/// What each word of a column was found to mean. A column has few, in very many rows.
#[derive(Default)]
struct Memo<T>(HashMap<String, T>);

impl<T: Copy> Memo<T> {
    fn of(&mut self, cell: &str, meaning: impl Fn(&str) -> T) -> T {
        const MOST_WORDS: usize = 1000;
        self.0.get(cell).copied().unwrap_or_else(|| {
            let meant = meaning(cell);
            if self.0.len() < MOST_WORDS {
                self.0.insert(cell.into(), meant);
            }
            meant
        })
    }
}

impl Event {
    fn named(cell: &str) -> Self {
        let name = Wording::of(cell);
        let count = match (name.has("rejecting"), name.has("undoing")) {
            (true, _) => f64::NEG_INFINITY,
            (_, true) => -1.0,
            _ => 1.0,
        };
        let lesser = [("basket", BASKET), ("view", VIEW)].into_iter().find(|(meaning, _)| name.has(meaning));
        let is_review = cell.to_lowercase().contains("review");
        Self { count, strength: lesser.filter(|_| !is_review).map_or(1.0, |(_, strength)| strength) }
    }
}

impl Deeds {
    pub fn of(table: &Table) -> Self {
        let status_columns = (0..table.roles.len()).filter(|&at| table.roles[at] == Role::Status).collect();
        let worded = table.column(Role::Rating).filter(|&at| table.mostly(at, |cell| number(cell).is_none()));
        let spelt = worded.and_then(|at| table.sample(at).find_map(cells::rating)).map(|(_, best)| best);
        Self { status_columns, spelt, ..Self::default() }
    }

    /// The deed of a row that has this cell for its `rating`, if the table has ratings.
    #[inline(always)]
    pub fn read(&mut self, cells: &Cells, rating: Option<&str>) -> Verdict<Deed> {
        if cells.is_too_wide() {
            return Err(TOO_WIDE);
        }
        let Some(rating) = rating else { return self.unrated(cells) };
        let user = self.user(cells, 0)?;
        let value = number(rating).map_or_else(|| self.spelt_rating(rating), Ok)?;
        Ok(Deed { user, order: 0, value, strength: 1.0 })
    }

    fn spelt_rating(&self, cell: &str) -> Verdict<f64> {
        match self.spelt.zip(cells::rating(cell)) {
            _ if is_missing(cell) => Err(NO_RATING),
            Some((usual, (value, best))) if best == usual => Ok(value),
            Some(_) => Err("the rating is on another scale than the first"),
            None => Err(NOT_A_NUMBER),
        }
    }

    #[inline(always)]
    fn unrated(&mut self, cells: &Cells) -> Verdict<Deed> {
        let order = Some(cells.get(Role::Order)).filter(|id| !id.is_empty()).map_or(0, |id| self.orders.number(id) + 1);
        let is_unnamed = || cells.get(Role::User).is_empty() && cells.get(Role::Email).is_empty();
        let user = match self.last_order {
            (last, user) if order > 0 && order == last && is_unnamed() => user,
            _ => self.user(cells, order)?,
        };
        self.last_order = (order, user);
        if (cells.has(Role::Status) || cells.has(Role::Cancelled)) && self.is_void(cells, order) {
            return Err("the order was cancelled, refunded or never paid");
        }
        let count = match (cells.has(Role::Liked), cells.has(Role::Count)) {
            (true, _) => self.count(cells.get(Role::Liked)).ok_or("it does not say yes")?,
            (_, true) => self.count(cells.get(Role::Count)).ok_or("the count is not above zero")?,
            _ => LIKE,
        };
        let count = match cells.get(Role::Returned) {
            _ if is_negative(cells.get(Role::Price)) => -count.abs(),
            "" => count,
            returned => self.kept(count, returned).ok_or("it was sent back")?,
        };
        if !cells.has(Role::Event) {
            // A quantity ordered says nothing of how much an item is wanted, as a number of plays does.
            let strength = if cells.has(Role::Order) { 1.0 } else { (1.0 + count.max(1.0) as f32).log2() };
            return Ok(Deed { user, order, value: count, strength });
        }
        let event = self.events.of(cells.get(Role::Event), Event::named);
        let value = match event.count {
            LIKE => count,
            _ if cells.has(Role::Count) => -count.abs(),
            taken_back => taken_back,
        };
        Ok(Deed { user, order, value, strength: event.strength })
    }

    #[inline(always)]
    fn count(&mut self, cell: &str) -> Option<f64> {
        number(cell).or_else(|| self.counts.of(cell, |cell| truth(cell).map(f64::from))).filter(|&count| count != 0.0)
    }

    /// What is left of `count` after the number that was `returned`. A yes or a date returns all.
    fn kept(&mut self, count: f64, returned: &str) -> Option<f64> {
        let lost =
            number(returned).map_or_else(|| if self.returns.of(returned, says_yes) { count } else { 0.0 }, f64::abs);
        (count < 0.0).then_some(count).or(Some(count - lost).filter(|&kept| kept > 0.0))
    }

    /// A user who has come before needs no checks.
    #[inline(always)]
    fn user(&mut self, cells: &Cells, order: u32) -> Verdict<u32> {
        self.users.find(&cells::id(cells.get(Role::User))).map_or_else(|| self.new_user(cells, order), Ok)
    }

    fn new_user(&mut self, cells: &Cells, order: u32) -> Verdict<u32> {
        let (cell, email) = (cells.get(Role::User), cells.get(Role::Email));
        // Elsewhere, 0 and "NA" are ids like any other.
        let is_shop = cells.has(Role::Email) || cells.has(Role::Order);
        let is_nobody =
            || is_missing(cell) || cell.eq_ignore_ascii_case("nan") || number(cell).is_some_and(|id| id <= 0.0);
        let is_named_guest = || match cell {
            "-1" => !cells.has(Role::Rating),
            _ => !cell.contains(|mark: char| mark.is_ascii_digit()) && Wording::of(cell).is("guest"),
        };
        let user = match cell {
            _ if is_total(cell) => return Err("a row of totals"),
            _ if !(is_named_guest() || is_shop && is_nobody()) => cells::user(cell),
            _ if !is_missing(email) => cells::user(email),
            _ if order > 0 => format!("guest of order {}", cells.get(Role::Order)).into(),
            "" => return Err("no user"),
            _ => return Err("a guest, with no order or e-mail address to tell them from others"),
        };
        check_id(&user, "no user")?;
        Ok(self.users.number(&user))
    }

    fn is_void(&mut self, cells: &Cells, order: u32) -> bool {
        if order > 0 && order == self.void_order.0 && cells.at(self.void_order.1).is_empty() {
            return true;
        }
        let is_undone = |status: &str| {
            let status = Wording::of(status);
            // A library's loans are returned too, but they come in no orders.
            (status.has("void") || cells.has(Role::Order) && status.has("returned")) && !status.has("partial")
        };
        let by_status = self.status_columns.iter().copied().find(|&at| self.are_void.of(cells.at(at), is_undone));
        let cancelled = cells.get(Role::Cancelled);
        let cancels = |cell: &str| says_yes(cell) || truth(cell).is_none() && is_undone(cell);
        let is_cancelled = !cancelled.is_empty() && self.cancellations.of(cancelled, cancels);
        let column = by_status.or(cells.column(Role::Cancelled).filter(|_| is_cancelled));
        self.void_order = column.map_or(self.void_order, |column| (order, column));
        column.is_some()
    }
}
