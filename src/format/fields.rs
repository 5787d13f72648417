//! What is an owner's own: prices with their currency, and the fields that they named. A section is empty where
//! no item has any.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::columns::{Texts, from_bytes, read_numbers, to_bytes, write_numbers, write_texts};
use super::{malformed, require};
use crate::Result;
use crate::catalog::{Item, MAX_FIELDS};

#[derive(Serialize, Deserialize)]
struct Prices<'a> {
    /// Empty if it is unknown.
    currency: &'a str,
    /// In hundredths, from 1 for what is free.
    amounts: &'a [u8],
}

#[derive(Serialize, Deserialize)]
struct Fields<'a> {
    count: usize,
    /// The names, rising; then every item's value of the first field, of the second, and so on.
    texts: &'a [u8],
}

pub(super) fn write_prices(items: &[Item], currency: Option<&str>) -> Vec<u8> {
    if items.iter().all(|item| item.price.is_none()) {
        return Vec::new();
    }
    let number = |item: &Item| item.price.map_or(0, |price| (price * 100.0 + 1.0).round() as u32);
    to_bytes(&Prices { currency: currency.unwrap_or_default(), amounts: &write_numbers(items.iter().map(number)) })
}

pub(super) fn read_prices(section: &[u8], items: &mut [Item]) -> Result<()> {
    if !section.is_empty() {
        for (number, item) in read_numbers(from_bytes::<Prices>(section)?.amounts, items.len())?.into_iter().zip(items)
        {
            item.price = number.checked_sub(1).map(|hundredths| f64::from(hundredths) / 100.0);
        }
    }
    Ok(())
}

/// The currency in a section of prices, if it has the form of a code.
pub(super) fn read_currency(section: &[u8]) -> Option<String> {
    let Prices { currency, .. } = from_bytes(section).ok()?;
    (currency.len() == 3 && currency.bytes().all(|byte| byte.is_ascii_uppercase())).then(|| currency.into())
}

pub(super) fn write_fields(items: &[Item]) -> Vec<u8> {
    let names = Item::field_names(items);
    if names.is_empty() {
        return Vec::new();
    }
    let values = names.iter().flat_map(|name| items.iter().map(|item| item.field(name).unwrap_or_default()));
    to_bytes(&Fields { count: names.len(), texts: &write_texts(names.iter().copied().chain(values)) })
}

#[inline(never)]
pub(super) fn read_fields(section: &[u8], items: &mut [Item]) -> Result<()> {
    if section.is_empty() {
        return Ok(());
    }
    let Fields { count, texts } = from_bytes(section)?;
    require(count <= MAX_FIELDS)?;
    let (texts, mut last) = (Texts::read(texts, count * (1 + items.len()))?, "");
    for field in 0..count {
        last = texts.get(field).filter(|&name| name > last).ok_or_else(malformed)?;
        let name = Arc::<str>::from(last);
        for (at, item) in (count + field * items.len()..).zip(&mut *items) {
            let value = texts.get(at).ok_or_else(malformed)?;
            item.fields.extend((!value.is_empty()).then(|| (name.clone(), value.into())));
        }
    }
    Ok(())
}
