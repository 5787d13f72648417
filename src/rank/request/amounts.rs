//! Years, lengths, prices and ages in a request.
//!
//! ```text
//! amount   = [bound] quantity [("to" | "and" after "between") quantity] [bound]
//! quantity = ["early" | "mid" | "late"] decade | ["$"] number [unit]
//! ```

use super::Meaning;
use super::tokens::{Token, unbroken};
use super::vocabulary::Vocabulary;
use crate::rank::conditions::{Condition, Term};

const UNITS: [&str; 19] = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
/// From twenty, without their endings, which are "y" for a number and "ies" for a decade.
const TENS: [&str; 8] = ["twent", "thirt", "fort", "fift", "sixt", "sevent", "eight", "ninet"];
/// The oldest that a child of each audience is.
const AGES: [(f64, &str); 4] = [
    (7.0, "for:kids|for:family>children"),
    (12.0, "for:family|for:kids>children"),
    (17.0, "for:teen|for:family"),
    (f64::MAX, "@filler"),
];

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Year,
    Minutes,
    Hours,
    Price,
}

/// A decade is one quantity, with two ends.
#[derive(Clone, Copy)]
struct Quantity {
    unit: Option<Unit>,
    low: f64,
    high: f64,
}

#[derive(Clone, Copy)]
struct Cursor<'a> {
    vocabulary: &'a Vocabulary,
    tokens: &'a [Token],
}

/// The amount that `tokens` start with, and its length. The data may lack the field that it is about.
pub(super) fn amount(vocabulary: &Vocabulary, tokens: &[Token]) -> Option<(Meaning, usize)> {
    let tokens = unbroken(tokens);
    [Cursor::age, Cursor::last_years, Cursor::range].into_iter().find_map(|read| {
        let mut cursor = Cursor { vocabulary, tokens };
        Some((read(&mut cursor)?, tokens.len() - cursor.tokens.len()))
    })
}

impl Cursor<'_> {
    /// Passes a phrase that has this role, if one is next.
    fn take(&mut self, role: &str) -> bool {
        let length = self.vocabulary.role(self.tokens, role);
        self.tokens = &self.tokens[length..];
        length > 0
    }

    fn take_any(&mut self, roles: &[&'static str]) -> &'static str {
        roles.iter().copied().find(|role| self.take(role)).unwrap_or_default()
    }

    fn take_word<T>(&mut self, read: impl Fn(&Token) -> Option<T>) -> Option<T> {
        let (first, rest) = self.tokens.split_first()?;
        read(first).inspect(|_| self.tokens = rest)
    }

    fn wants(&self, term: Term) -> Meaning {
        if self.vocabulary.knows(&term) { Meaning::Wants(vec![Condition::AnyOf(vec![term])]) } else { Meaning::Unknown }
    }

    fn number(&mut self) -> Option<f64> {
        let unit = |token: &Token| UNITS.iter().position(|&unit| unit == token.word).map(|at| at as f64 + 1.0);
        let spelt = match self.take_word(|token| tens(token, "y")) {
            Some(tens) => Some(tens + self.take_word(unit).unwrap_or(0.0)),
            None => self.take_word(unit).or_else(|| self.take("#couple").then_some(2.0)),
        };
        let number = spelt.or_else(|| self.take_word(Token::number))?;
        Some(if self.take("#and a half") { number + 0.5 } else { number })
    }

    /// "6 year old", "aged 6", "5 and 8 year olds". The youngest decides.
    fn age(&mut self) -> Option<Meaning> {
        let is_age = self.take("#aged");
        let (mut age, mut other) = (self.number()?, *self);
        if let Some(second) = (other.take("#to") || other.take("#and")).then(|| other.number()).flatten() {
            (age, *self) = (age.min(second), other);
        }
        let row = AGES.iter().find(|(oldest, _)| age <= *oldest)?.1;
        (self.take("#years old") || is_age).then(|| self.vocabulary.read(row, None).unwrap_or(Meaning::Unknown))
    }

    /// "Last five years", counted back from the data's newest.
    fn last_years(&mut self) -> Option<Meaning> {
        let count = self.take("#last").then(|| self.number())??;
        let first = self.vocabulary.newest? - count + 1.0;
        self.take("#years").then(|| self.wants(Term::Year([Some(first.floor()), None])))
    }

    fn range(&mut self) -> Option<Meaning> {
        let mut bound = self.take_any(&["#at most", "#at least", "#under", "#over", "#around", "#between"]);
        let (mut first, mut ahead) = (self.quantity()?, *self);
        let is_joined = ahead.take("#to") || bound == "#between" && ahead.take("#and");
        let second = is_joined.then(|| ahead.quantity()).flatten();
        let mut last = first;
        if let Some(second) = second {
            (last, *self) = (second, ahead);
            if first.unit == Some(Unit::Year) && last.unit.is_none() {
                // "1990-95".
                last.high += (first.low / 100.0).floor() * 100.0;
            }
            (first.unit, last.unit) = (first.unit.or(last.unit), last.unit.or(first.unit));
        }
        self.take("#long");
        let mut ahead = *self;
        let after = ahead.take_any(&["#or less", "#or more"]);
        // In "1990 or before 1950" the words belong to the next amount.
        if !after.is_empty() && { ahead }.quantity().is_none() {
            (bound, *self) = (after, ahead);
            self.take_any(&["#hours", "#minutes"]);
        }

        let guessed = if self.vocabulary.has_prices { Unit::Price } else { Unit::Minutes };
        let is_plausible = !bound.is_empty() && (self.vocabulary.has_prices || last.high >= 30.0);
        let unit = first.unit.or(is_plausible.then_some(guessed))?;
        let scaled = |value: f64, unit| if unit == Some(Unit::Hours) { (value * 60.0).round() } else { value };
        let (low, high) = (scaled(first.low, first.unit), scaled(last.high, last.unit));
        let (low, high) = (low.min(high), high.max(low));
        let (term, step, leeway): (fn(_) -> Term, _, _) = match unit {
            Unit::Year => (Term::Year, 1.0, 2.0),
            Unit::Price => (Term::Price, 0.01, low / 5.0),
            _ => (Term::Minutes, 1.0, (low / 8.0).round()),
        };
        let ends = match bound {
            "#under" if second.is_none() => [None, Some(low - step)],
            "#over" if second.is_none() => [Some(high + step), None],
            "#at most" | "#or less" | "#under" => [None, Some(high)],
            "#at least" | "#or more" | "#over" => [Some(low), None],
            // Nobody means a length or a price exactly.
            _ if second.is_none() && (bound == "#around" || unit != Unit::Year) => {
                [Some(low - leeway), Some(high + leeway)]
            }
            _ => [Some(low), Some(high)],
        };
        Some(self.wants(term(ends.map(|end| end.map(|end| (end * 100.0).round() / 100.0)))))
    }

    fn quantity(&mut self) -> Option<Quantity> {
        let of = |unit, value| Some(Quantity { unit, low: value, high: value });
        self.take("#the");
        let mut ahead = *self;
        if let Some(decade) = ahead.decade() {
            *self = ahead;
            return Some(decade);
        }
        if self.take("#half an hour") {
            return of(Some(Unit::Minutes), 30.0);
        }
        let (is_price, is_an_hour) = (self.take("#money"), self.take("#an hour"));
        let number = if is_an_hour { 1.0 } else { self.number()? };
        // In "2+ hours" the unit is left to be passed with the bound.
        let mut ahead = *self;
        if ahead.take("#plus") && ahead.take("#hours") {
            return of(Some(Unit::Hours), number);
        }
        if is_an_hour || self.take("#hours") {
            let mut ahead = *self;
            let is_joined = ahead.take("#and");
            let minutes = ahead.number().filter(|&minutes| minutes < 60.0 && (ahead.take("#minutes") || !is_joined));
            if let Some(minutes) = minutes.filter(|_| !{ ahead }.take("#s")) {
                *self = ahead;
                return of(Some(Unit::Hours), number + minutes / 60.0);
            }
            return of(Some(Unit::Hours), if self.take("#and a half") { number + 0.5 } else { number });
        }
        if self.take("#money") || is_price {
            return of(Some(Unit::Price), number);
        }
        if self.take("#minutes") {
            return of(Some(Unit::Minutes), number);
        }
        of((1870.0..2100.0).contains(&number).then_some(Unit::Year), number)
    }

    fn decade(&mut self) -> Option<Quantity> {
        let part = self.take_any(&["#early", "#mid", "#late"]);
        let start = match self.take_word(|token| tens(token, "ies")) {
            Some(tens) => 1900.0 + tens,
            None if self.take("#noughties") => 2000.0,
            None => match self.take_word(Token::number).filter(|start| start % 10.0 == 0.0 && self.take("#s"))? {
                start @ ..30.0 => 2000.0 + start,
                start @ ..100.0 => 1900.0 + start,
                start => start,
            },
        };
        let (first, last) = match part {
            "#early" => (0.0, 4.0),
            "#mid" => (3.0, 7.0),
            "#late" => (6.0, 9.0),
            _ => (0.0, 9.0),
        };
        Some(Quantity { unit: Some(Unit::Year), low: start + first, high: start + last })
    }
}

fn tens(token: &Token, ending: &str) -> Option<f64> {
    let root = token.word.strip_suffix(ending)?;
    TENS.iter().position(|&tens| tens == root).map(|at| 20.0 + 10.0 * at as f64)
}
