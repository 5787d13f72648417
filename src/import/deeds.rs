//! What each row of an owner's table says: who did what to which item.

use std::borrow::Cow;

use foldhash::HashMap;

use super::cells::{self, is_missing, is_total, number, truth};
use super::ratings::{NO_RATING, NOT_A_NUMBER, check_id};
use super::roles::{Role, plain_name};
use super::table::{Cells, TOO_WIDE};
use crate::Result;
use crate::ratings::{LIKE, VIEW};

/// Parts of an order's status which say that nothing was bought.
const VOID: &str = "cancel refunded failed void declined expired trash draft storniert annul";
/// Parts of an event's name which say that it takes an earlier one back.
const UNDOING: &str = "remove delete dislike unlike unfav unfollow unsave unsubscribe downvote thumbsdown thumbdown \
                       refund return cancel hide skip notinterested";
/// The starts of other events' names.
const DOING: &str = "view click cart add purchase buy order sale like fav save play watch listen follow";
/// Parts of an event's name which say that it is short of a purchase, and how strong it then is.
const LESSER: [(&str, f32); 2] =
    [("cart basket wishlist checkout", 0.4), ("view click impression visit detail pv", VIEW)];
/// What shops write in place of a customer who has no account.
const GUESTS: [&str; 7] = ["0", "0.0", "-1", "nan", "guest", "anonymous", "unknown"];

/// One user's rating of one item. Without ratings, `value` is a count, which is negative for a return.
pub(super) struct Deed<'a> {
    pub user: Cow<'a, str>,
    pub item: Cow<'a, str>,
    pub value: f64,
}

pub(super) struct Deeds<'a> {
    /// In a table with a column for each item, those columns and their items.
    spread: &'a [(usize, String)],
    /// The last order that was void. Shopify gives the status on an order's first line only.
    void_order: String,
    statuses: Memo,
    events: Memo,
    strengths: Memo<f32>,
}

/// What each word of a column was found to mean. A column has few, in very many rows.
#[derive(Default)]
struct Memo<T = bool>(HashMap<String, T>);

impl<T: Copy> Memo<T> {
    fn of(&mut self, cell: &str, test: impl Fn(&str) -> T) -> T {
        const MOST_WORDS: usize = 1000;
        self.0.get(cell).copied().unwrap_or_else(|| {
            let verdict = test(cell);
            if self.0.len() < MOST_WORDS {
                self.0.insert(cell.into(), verdict);
            }
            verdict
        })
    }
}

impl<'l> Deeds<'l> {
    pub fn new(spread: &'l [(usize, String)]) -> Self {
        Self {
            spread,
            void_order: String::new(),
            statuses: Memo::default(),
            events: Memo::default(),
            strengths: Memo::default(),
        }
    }

    /// How many deeds a row has.
    pub fn per_row(&self) -> usize {
        self.spread.len().max(1)
    }

    /// A row's `nth` deed, or why it is of no use.
    #[inline]
    pub fn read<'a>(&mut self, cells: &Cells<'a>, nth: usize) -> Result<std::result::Result<Deed<'a>, &'static str>>
    where
        'l: 'a,
    {
        let (item, rating) = match self.spread.get(nth) {
            Some((column, name)) => (name.as_str().into(), Some(cells.at(*column))),
            None => (cells::id(cells.single(Role::Item)?), cells.has(Role::Rating).then(|| cells.get(Role::Rating))),
        };
        let mut user = cells.single(Role::User)?;
        if (cells.has(Role::Email) || cells.has(Role::Order)) && is_guest(user) {
            user = cells.single(Role::Email)?;
        }
        let order = if user.is_empty() && rating.is_none() { cells.single(Role::Order)? } else { "" };
        let user = if order.is_empty() { cells::user(user) } else { format!("guest of order {order}").into() };
        Ok(self.value(cells, rating, &user, &item).map(|value| Deed { user, item, value }))
    }

    /// How much a row of positive-only data with this `count` wants its item. A quantity ordered says nothing of that.
    pub fn strength(&mut self, cells: &Cells, count: f64) -> f32 {
        let of_event = |event: &str| {
            let lesser = LESSER.iter().find(|(parts, _)| has_part(event, parts) && !has_part(event, "review"));
            lesser.map_or(1.0, |&(_, strength)| strength)
        };
        match (cells.has(Role::Event), cells.has(Role::Order)) {
            (true, _) => self.strengths.of(cells.get(Role::Event), of_event),
            (_, false) => (1.0 + count.max(1.0) as f32).log2(),
            _ => 1.0,
        }
    }

    #[inline]
    fn value(
        &mut self,
        cells: &Cells,
        rating: Option<&str>,
        user: &str,
        item: &str,
    ) -> std::result::Result<f64, &'static str> {
        if cells.is_too_wide() {
            return Err(TOO_WIDE);
        }
        if is_total(user) {
            return Err("a row of totals");
        }
        let is_void = rating.is_none() && self.is_void(cells);
        check_id(user, "no user")?;
        check_id(item, "no item")?;
        if let Some(cell) = rating {
            return number(cell).ok_or_else(|| if is_missing(cell) { NO_RATING } else { NOT_A_NUMBER });
        }
        if is_void {
            return Err("the order was cancelled, refunded or never paid");
        }
        let counted = [Role::Liked, Role::Count].into_iter().find(|&role| cells.has(role));
        let count = counted.map_or(Some(LIKE), |role| {
            let cell = cells.get(role);
            number(cell).or_else(|| truth(cell).map(f64::from))
        });
        let count = count.filter(|&count| count != 0.0).ok_or("the count is not above zero")?;
        let undoes = cells.has(Role::Event) && self.events.of(cells.get(Role::Event), |event| has_part(event, UNDOING));
        Ok(if undoes { -count.abs() } else { count })
    }

    fn is_void(&mut self, cells: &Cells) -> bool {
        if !cells.has(Role::Status) && !cells.has(Role::Cancelled) {
            return false;
        }
        let [status, cancelled, order] = [Role::Status, Role::Cancelled, Role::Order].map(|role| cells.get(role));
        if status.is_empty() && !order.is_empty() && order == self.void_order {
            return true;
        }
        // A library's loans are returned too, but they come in no orders.
        let is_sale = cells.has(Role::Order);
        let is_undone = |status: &str| {
            (has_part(status, VOID) || (is_sale && has_part(status, "returned"))) && !has_part(status, "partial")
        };
        let is_void =
            self.statuses.of(status, is_undone) || (!is_missing(cancelled) && truth(cancelled) != Some(false));
        if is_void {
            order.clone_into(&mut self.void_order);
        }
        is_void
    }
}

/// Whether a cell is the name of an event, and not some other type or remark.
pub(super) fn is_event(cell: &str) -> bool {
    let name = plain_name(cell);
    DOING.split(' ').chain(UNDOING.split(' ')).any(|start| name.starts_with(start))
}

fn is_guest(user: &str) -> bool {
    is_missing(user) || GUESTS.iter().any(|word| user.eq_ignore_ascii_case(word))
}

fn has_part(cell: &str, parts: &str) -> bool {
    let name = plain_name(cell);
    parts.split(' ').any(|part| name.contains(part))
}
