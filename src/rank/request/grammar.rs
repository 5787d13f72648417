//! Joining a request's pieces: how far a "not" reaches, and what an "or" is between.

use std::mem::discriminant;
use std::ops::Range;

use super::{Cue, Meaning, Piece, Wish};
use crate::catalog::Catalog;
use crate::rank::conditions::{Condition, Term};
use crate::rank::steering::Sort;

struct Negation {
    /// Its first token.
    start: usize,
    /// "No gore and violence" refuses both, where "not scary and funny" refuses one.
    is_wide: bool,
    is_used: bool,
}

#[derive(Default)]
struct Joiner {
    wish: Wish,
    unknown: Vec<Range<usize>>,
    negation: Option<Negation>,
    /// The tokens of an "or" that waits for its second side.
    or: Option<Range<usize>>,
    /// The condition that the last piece went into, which an "or" adds to.
    last: Option<usize>,
    /// Whether this clause has a negation before a word that is not understood, so that what follows may be refused too.
    is_in_doubt: bool,
}

/// What the pieces ask for, and the tokens that count for nothing in that.
pub(super) fn join(mut pieces: Vec<Piece>, catalog: &Catalog) -> (Wish, Vec<Range<usize>>) {
    use Cue::{And, But, Comma, Fine, Free, No, Not, Or, Whatever, Without};
    pieces.retain(|piece| {
        piece
            .meaning
            .cue()
            .is_none_or(|cue| [And, But, Comma, Fine, Free, No, Not, Or, Whatever, Without].contains(&cue))
    });
    tidy(&mut pieces);
    let mut joiner = Joiner::default();
    for at in 0..pieces.len() {
        joiner.add(&pieces[at..], catalog);
    }
    joiner.end_clause(pieces.last().map_or(0, |last| last.tokens.end));
    (joiner.wish, joiner.unknown)
}

/// Rewrites "gore-free" as "no gore" and "A, B or C" as "A or B or C", and drops what is said not to matter.
fn tidy(pieces: &mut Vec<Piece>) {
    for at in (0..pieces.len()).rev() {
        let meaning = |at: usize| pieces.get(at).map(|piece| &piece.meaning);
        let (cue, term) = (|at| meaning(at)?.cue(), |at| meaning(at)?.first_term());
        let before = at.wrapping_sub(1);
        let is_negated = matches!(cue(at.wrapping_sub(2)), Some(Cue::No | Cue::Not | Cue::Without));
        let is_list = term(before).zip(term(at + 1)).is_some_and(|(a, b)| {
            is_same_kind(a, b)
                || is_negated && is_topic(a) && is_topic(b) && pieces[at + 1].tokens.start == pieces[at].tokens.end
        });
        match cue(at) {
            Some(Cue::Comma) if matches!(cue(at + 1), Some(Cue::Or | Cue::And)) => _ = pieces.remove(at),
            Some(Cue::Comma) if is_list && cue(at + 2) == Some(Cue::Or) => pieces[at].meaning = Meaning::Cue(Cue::Or),
            Some(Cue::Free) if term(before).is_some() => {
                pieces[at].meaning = Meaning::Cue(Cue::Not);
                pieces.swap(before, at);
            }
            Some(Cue::Free) => pieces[at].meaning = Meaning::Unknown,
            Some(Cue::Fine) if term(before).is_some() => pieces[before].meaning = Meaning::Cue(Cue::But),
            Some(Cue::Whatever) => {
                let ends = |&end: &usize| term(end).is_none() && cue(end) != Some(Cue::Or);
                let end = (at + 1..pieces.len()).find(ends).unwrap_or(pieces.len());
                pieces.drain(at + 1..end);
            }
            _ => {}
        }
    }
}

impl Joiner {
    /// Takes the first of `pieces`, and may look at the next.
    fn add(&mut self, pieces: &[Piece], catalog: &Catalog) {
        let Piece { meaning, tokens } = &pieces[0];
        let next =
            pieces.get(1).filter(|next| next.tokens.start == tokens.end).and_then(|next| next.meaning.first_term());
        let is_negated = self.negation.as_ref().is_some_and(|negation| !negation.is_used || self.or.is_some());
        match meaning {
            Meaning::Cue(cue @ (Cue::No | Cue::Without | Cue::Not)) => {
                self.is_in_doubt = false;
                // In "don't want no gore" the second is for emphasis.
                let start = self.negation.take().filter(|last| !last.is_used).map_or(tokens.start, |last| last.start);
                self.negation = Some(Negation { start, is_wide: *cue != Cue::Not, is_used: false });
                return;
            }
            Meaning::Cue(Cue::Or) => return (self.or, self.is_in_doubt) = (Some(tokens.clone()), false),
            Meaning::Cue(Cue::And) if is_named(next) && self.negation.as_ref().is_some_and(|last| last.is_wide) => {
                return (self.or, self.is_in_doubt) = (Some(tokens.clone()), false);
            }
            Meaning::Cue(_) => return self.end_clause(tokens.start),
            Meaning::Wants(_) if self.is_in_doubt && is_named(meaning.first_term()) => {
                self.unknown.push(tokens.clone())
            }
            Meaning::Wants(conditions) if !is_negated || conditions.len() == 1 => {
                let is_alternative = self.or.is_some();
                for condition in conditions {
                    self.want(if is_negated { opposite(condition) } else { condition.clone() }, next, tokens);
                }
                let is_wide = self.negation.as_ref().is_some_and(|negation| negation.is_wide);
                // "No cheesy romance" is not a request for romance.
                if is_negated && is_wide && !is_alternative && is_qualifier(meaning.first_term(), next) {
                    self.or = Some(tokens.clone());
                }
                if !is_named(meaning.first_term()) {
                    self.negation.iter_mut().for_each(|negation| negation.is_wide = false);
                }
            }
            Meaning::Discovery(amount) => self.wish.discovery = Some(if is_negated { -amount } else { *amount }),
            Meaning::ByPrediction if !is_negated => self.wish.sort = Some(Sort::Predicted),
            Meaning::Like(item) if !is_negated => self.wish.like.push(catalog.item(*item).id.clone()),
            _ => {
                let unused = self.negation.as_ref().filter(|negation| !negation.is_used);
                self.is_in_doubt |= unused.is_some();
                self.unknown.push(unused.map_or(tokens.start, |negation| negation.start.min(tokens.start))..tokens.end);
            }
        }
        if meaning.first_term().is_none() {
            (self.or, self.last) = (None, None);
        }
        self.negation = self.negation.take().filter(|_| is_negated).map(|last| Negation { is_used: true, ..last });
    }

    /// `next` is the term straight after this condition's `tokens`.
    fn want(&mut self, condition: Condition, next: Option<&Term>, tokens: &Range<usize>) {
        let (conditions, term) = (&mut self.wish.conditions, &condition.terms()[0]);
        let is_kin = |other: &Condition, term| !other.is_negative() && is_same_kind(&other.terms()[0], term);
        let mut home = conditions.iter().position(|other| is_same(other, &condition) || excludes(other, &condition));
        if let Some((or, last)) = self.or.take().zip(self.last) {
            let is_refusal = self.negation.as_ref().is_some_and(|negation| negation.is_used);
            // "French comedy or Korean thriller" is taken as French or Korean, and comedy or thriller.
            let is_parallel =
                !is_kin(&conditions[last], term) && next.is_some_and(|next| is_kin(&conditions[last], next));
            if is_parallel && last > 0 && !condition.is_negative() && is_kin(&conditions[last - 1], term) {
                add_terms(&mut conditions[last - 1], &condition);
                return self.or = Some(tokens.clone());
            }
            match (conditions[last].is_negative(), condition.is_negative()) {
                (true, true) => home = Some(last),
                _ if is_refusal => {}
                (false, false) => home = Some(last),
                _ => self.unknown.push(or),
            }
        }
        self.last = home.or(Some(conditions.len()));
        match home {
            Some(home) => add_terms(&mut conditions[home], &condition),
            None => conditions.push(condition),
        }
    }

    /// A negation with nothing to refuse is not understood, up to the token `end`.
    fn end_clause(&mut self, end: usize) {
        let unused = self.negation.take().filter(|negation| !negation.is_used);
        self.unknown.extend(unused.map(|negation| negation.start..end.max(negation.start + 1)));
        (self.or, self.last, self.is_in_doubt) = (None, None, false);
    }
}

fn add_terms(to: &mut Condition, from: &Condition) {
    let (Condition::AnyOf(terms) | Condition::NoneOf(terms)) = to;
    for term in from.terms() {
        if !terms.contains(term) {
            terms.push(term.clone());
        }
    }
}

fn is_same(a: &Condition, b: &Condition) -> bool {
    (a.is_negative(), a.terms().len()) == (b.is_negative(), b.terms().len())
        && a.terms().iter().all(|term| b.terms().contains(term))
}

fn is_same_kind(a: &Term, b: &Term) -> bool {
    discriminant(a) == discriminant(b)
}

fn is_named(term: Option<&Term>) -> bool {
    !matches!(term, None | Some(Term::Year(_) | Term::Minutes(_) | Term::Price(_) | Term::Audience(_)))
}

fn is_topic(term: &Term) -> bool {
    matches!(term, Term::Genre(_) | Term::Tag(_) | Term::Mentions(_))
}

fn is_qualifier(term: Option<&Term>, next: Option<&Term>) -> bool {
    matches!((term, next), (Some(Term::Tag(_)), Some(Term::Genre(_))))
}

/// Whether no item could meet both, so that "French and Italian" or "80s and 90s" must mean either.
fn excludes(a: &Condition, b: &Condition) -> bool {
    let (Condition::AnyOf(a), Condition::AnyOf(b)) = (a, b) else { return false };
    a.iter().all(|a| match (a, &b[0]) {
        (Term::Language(_), Term::Language(_)) => !b.contains(a),
        (Term::Year([Some(start), Some(end)]), Term::Year([Some(first), Some(last)])) => end < first || last < start,
        _ => false,
    })
}

/// "Not over two hours" becomes "at most two hours".
fn opposite(condition: &Condition) -> Condition {
    let rest = |range: &[Option<f64>; 2], per_unit: f64| match *range {
        [Some(least), None] => Some([None, Some((least * per_unit - 1.0).round() / per_unit)]),
        [None, Some(most)] => Some([Some((most * per_unit + 1.0).round() / per_unit), None]),
        _ => None,
    };
    let complement = match condition.terms() {
        _ if condition.is_negative() => return Condition::AnyOf(condition.terms().to_vec()),
        [Term::Year(range)] => rest(range, 1.0).map(Term::Year),
        [Term::Minutes(range)] => rest(range, 1.0).map(Term::Minutes),
        [Term::Price(range)] => rest(range, 100.0).map(Term::Price),
        _ => None,
    };
    complement.map_or_else(|| Condition::NoneOf(condition.terms().to_vec()), |term| Condition::AnyOf(vec![term]))
}
