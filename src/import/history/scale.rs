//! The scale of a sheet's ratings, and which of its numbers only mean "not rated".

use super::outcome::{Outcome, ScaleTaken, Verdict};
use super::row::Row;
use super::service::{SHEET, Service};
use crate::Dataset;
use crate::import::cells::number;

/// What stands for "not rated" among marks of up to ten, as 0 mostly does too.
const CODES: [f64; 3] = [-1.0, 99.0, 999.0];

/// What a sheet tells of its scale, apart from the ratings themselves.
pub(super) struct Clues<'a> {
    pub service: &'a Service,
    /// The name of the ratings' column.
    pub header: Option<&'a str>,
    /// The best rating, if the caller gave it.
    pub given: Option<f64>,
    pub has_own_ids: bool,
}

impl Clues<'_> {
    /// Gives its scale to each rating that does not state one, and takes the codes away. `None` is the data's own scale.
    pub fn apply(&self, rows: &mut [Outcome], data: &Dataset, notes: &mut Vec<String>) -> Option<ScaleTaken> {
        let bare = |row: &Row| row.rating.filter(|_| row.out_of.is_none());
        let sound = rows.iter().filter(|outcome| outcome.verdict != Verdict::NotARow);
        let ratings: Vec<f64> = sound.filter_map(|outcome| bare(&outcome.source)).collect();
        // A sheet for data that runs below zero can only mean the data's scale.
        let is_own_scale =
            self.has_own_ids || (self.service.name == SHEET && data.scale().is_some_and(|scale| scale.min < 0.0));
        let scale = (!ratings.is_empty() && (!is_own_scale || self.given.is_some())).then(|| self.scale(ratings));
        let has_codes = !self.has_own_ids && scale.is_some_and(|scale| scale.out_of <= 10.0);
        // Stars and marks out of ten start above 0, unless the header says otherwise: "Rating (0-10)".
        let has_zero = self.service.quirk == "zero-counts" || self.numbers_in_header().any(|digits| digits == "0");
        let mut codes = [0.0].into_iter().filter(|_| !has_zero).chain(CODES).map(|code| (code, 0)).collect::<Vec<_>>();
        for row in rows.iter_mut().map(|outcome| &mut outcome.source) {
            if let Some(rating) = bare(row) {
                match codes.iter_mut().find(|(code, _)| has_codes && *code == rating) {
                    Some((_, count)) => (row.rating, *count) = (None, *count + 1),
                    None => row.out_of = scale.map(|scale| scale.out_of),
                }
            }
            row.list = row.list.filter(|_| row.rating.is_none());
        }
        let used = codes.iter().filter(|(_, count)| *count > 0);
        notes.extend(used.map(|(code, count)| format!("{code} is taken as \"not rated\", in {count} of the rows")));
        scale
    }

    /// The scale that is stated, else the smallest that holds the `ratings`. A lone rating far above the rest (45 for
    /// 4.5) is a slip of the finger, and must not shrink the others.
    fn scale(&self, mut ratings: Vec<f64>) -> ScaleTaken {
        let (scales, is_sheet) = (&self.service.scales[..], self.service.name == SHEET);
        let in_header = || number(self.numbers_in_header().last()?).filter(|&best| best > 1.0);
        if let (&[out_of], _) | (_, Some(out_of)) = (scales, self.given.or_else(in_header)) {
            return ScaleTaken { out_of, assumed: false };
        }
        let is_mark = |rating: &f64| !CODES.contains(rating);
        if is_sheet && ratings.iter().copied().filter(is_mark).reduce(f64::max).is_some_and(|best| best <= 10.0) {
            ratings.retain(is_mark);
        }
        let holds = |&&best: &&f64| {
            let mut above = ratings.iter().filter(|&&rating| rating > best);
            let is_slip = |&rating: &f64| is_sheet && ratings.len() >= 5 && rating > 10.0;
            above.next().is_none_or(is_slip) && above.next().is_none()
        };
        let largest = scales[scales.len() - 1];
        let out_of = *scales.iter().find(holds).unwrap_or(&largest);
        ScaleTaken { out_of, assumed: is_sheet || out_of < largest }
    }

    /// Those of a name such as "Rating (1-10)" or "Score /100".
    fn numbers_in_header(&self) -> impl Iterator<Item = &str> {
        self.header.unwrap_or_default().split(|mark: char| !mark.is_ascii_digit()).filter(|digits| !digits.is_empty())
    }
}
