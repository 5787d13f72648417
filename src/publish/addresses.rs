//! Keeping e-mail addresses out of the catalogue. They get there by swapped columns, gift cards and notes.

use std::borrow::Cow;

use super::rebuilt;
use crate::catalog::Item;
use crate::{Dataset, ErrorCode, Remedy, Result};

/// `data` without the items whose id or title holds an address.
pub(super) fn removed(data: &Dataset) -> Result<Cow<'_, Dataset>> {
    let is_address: Vec<bool> = data.catalog().items().iter().map(names_someone).collect();
    if !is_address.contains(&true) {
        return Ok(Cow::Borrowed(data));
    }
    let raters = data.matrix().raters().iter().zip(&is_address);
    let lost: usize = raters.filter(|(_, is_address)| **is_address).map(|(&raters, _)| raters as usize).sum();
    if 2 * lost > data.matrix().rating_count() {
        let fault = ErrorCode::BadFile.because("most items look like e-mail addresses, which are never published");
        return Err(fault.suggest(": check ", Remedy::ItemColumn).suggest(" and ", Remedy::UserColumn));
    }
    Ok(Cow::Owned(match data.orders() {
        Some(orders) => data.with_lines(orders.lines().to_vec(), |item| !is_address[item as usize])?,
        None => rebuilt(data, data.matrix().entries().collect(), |item| !is_address[item])?,
    }))
}

fn names_someone(item: &Item) -> bool {
    [&item.id, &item.title].into_iter().chain(&item.aliases).any(|text| holds_address(text))
}

/// Whether `text` has `name@host.ending` anywhere in it, also as a URL or a full-width keyboard writes it.
fn holds_address(text: &str) -> bool {
    let is_host = |after: &str| {
        let host = after.split(|mark: char| !mark.is_alphanumeric() && !"-_.．".contains(mark)).next().unwrap_or("");
        host.split(['.', '．']).skip(1).any(|label| label.chars().take_while(|mark| mark.is_alphabetic()).count() > 1)
    };
    let has_name = |before: &str| before.ends_with(|mark: char| !mark.is_whitespace() && mark != '/');
    let mut signs = ["@", "＠", "%40"].into_iter().flat_map(|sign| text.match_indices(sign));
    signs.any(|(at, sign)| has_name(&text[..at]) && is_host(&text[at + sign.len()..]))
}

#[cfg(test)]
mod tests {
    use super::holds_address;

    #[test]
    fn an_address_is_found_wherever_it_stands() {
        let addresses = "ann@example.org|A.B+c@mail.example.co.uk|Gift card for <bo@example.org>.|gift-bo@example.org-20|\
            /unsubscribe?to=ann%40example.org|ann＠example．jp|zoë@bücher.example";
        addresses.split('|').for_each(|text| assert!(holds_address(text), "{text}"));
        let others = "Young@Heart|Live @ St.Paul's|@ann|@scope/name.js|react@18.2.0|example.org/@ann.lee|2@3.50|a@";
        others.split('|').for_each(|text| assert!(!holds_address(text), "{text}"));
    }
}
