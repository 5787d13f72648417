//! Conditions on the fields that an owner named.

use crate::catalog::Item;
use crate::{ErrorCode, Result};

/// For each item, what `truth` says of its value of the field with this name, in any letter case.
pub(super) fn truths(
    items: &[Item],
    name: &str,
    truth: &dyn Fn(Option<&str>) -> Option<bool>,
) -> Result<Vec<Option<bool>>> {
    let known = Item::field_names(items);
    let found = known.iter().find(|&&own| own == name).or_else(|| known.iter().find(|own| is_same(own, name)));
    let name = found.ok_or_else(|| {
        let choices = if known.is_empty() { "none".into() } else { known.join(", ") };
        ErrorCode::BadOption.because(format!("there is no field \"{name}\"; the data has {choices}"))
    })?;
    Ok(items.iter().map(|item| truth(item.field(name))).collect())
}

/// Whether `wanted` is the value, or one of its parts between bars.
pub(super) fn holds(value: &str, wanted: &str) -> bool {
    is_same(value, wanted) || value.split('|').any(|part| is_same(part, wanted))
}

#[inline(never)]
fn is_same(a: &str, b: &str) -> bool {
    let letters = |text| str::trim(text).chars().flat_map(char::to_lowercase);
    letters(a).eq(letters(b))
}

/// The number that `value` starts with: 250 of `250 g`. A comma is a decimal point unless three digits follow it.
pub(super) fn number(value: &str) -> Option<f64> {
    let (sign, rest) = value.strip_prefix('-').map_or((1.0, value), |rest| (-1.0, rest));
    let (rest, mut digits, mut divisor) = (rest.as_bytes(), None, None);
    for (at, &byte) in rest.iter().enumerate() {
        match byte {
            b'0'..=b'9' => {
                digits = Some(digits.unwrap_or(0.0) * 10.0 + f64::from(byte - b'0'));
                divisor = divisor.map(|divisor: f64| divisor * 10.0);
            }
            b',' if rest[at + 1..].iter().take_while(|next| next.is_ascii_digit()).count() == 3 => {}
            b'.' | b',' if divisor.is_none() => divisor = Some(1.0),
            _ => break,
        }
    }
    Some(sign * digits? / divisor.unwrap_or(1.0))
}

#[cfg(test)]
mod tests {
    use super::number;

    #[test]
    fn a_number_is_read_before_its_unit() {
        let numbers = ["250 g", "0.3l", "1,200", "1,5 kg", "-18 °C", ".5"].map(number);
        assert_eq!(numbers, [250.0, 0.3, 1200.0, 1.5, -18.0, 0.5].map(Some));
        assert_eq!(["", "large", "-"].map(number), [None; 3]);
    }
}
