//! Users' and items' ids: which are sound, and a number for each.

use foldhash::HashMap;

use super::cells::number;
use crate::{ErrorCode, Result};

const MAX_ID_BYTES: usize = 1000;

/// Ids, numbered in the order in which they first come.
#[derive(Default)]
pub(super) struct Ids {
    /// By an id that is a small number, its own number plus one. Most ids are, and hashing them misses the cache.
    small: Vec<u32>,
    others: HashMap<Box<str>, u32>,
    list: Vec<String>,
}

impl Ids {
    #[inline]
    pub fn number(&mut self, id: &str) -> u32 {
        self.find(id).unwrap_or_else(|| self.add(id))
    }

    #[inline(always)]
    pub fn find(&self, id: &str) -> Option<u32> {
        match small_number(id) {
            Some(at) => self.small.get(at)?.checked_sub(1),
            None => self.others.get(id).copied(),
        }
    }

    fn add(&mut self, id: &str) -> u32 {
        let number = self.list.len() as u32;
        if let Some(at) = small_number(id) {
            self.small.resize(self.small.len().max(at + 1), 0);
            self.small[at] = number + 1;
        } else {
            self.others.insert(id.into(), number);
        }
        self.list.push(id.into());
        number
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        self.list.iter().map(String::as_str)
    }

    pub fn into_list(self) -> Vec<String> {
        self.list
    }
}

/// An id of up to six digits. It has no leading zero, since `007` is not `7`.
#[inline(always)]
fn small_number(id: &str) -> Option<usize> {
    let add = |sum: usize, byte: u8| byte.is_ascii_digit().then(|| sum * 10 + usize::from(byte - b'0'));
    ((1..=6).contains(&id.len()) && !id.starts_with('0')).then(|| id.bytes().try_fold(0, add))?
}

/// The error is why a row with this id is dropped.
pub(super) fn check_id(id: &str, if_empty: &'static str) -> std::result::Result<(), &'static str> {
    match id.len() {
        0 => Err(if_empty),
        1..=MAX_ID_BYTES if id.bytes().any(|byte| byte < b' ') => Err("an id holds a control character"),
        1..=MAX_ID_BYTES => Ok(()),
        _ => Err("an id is longer than 1000 bytes"),
    }
}

/// Refuses what a spreadsheet leaves of long numbers: any id like `9.78014E+12`, or most of them like `9780140000000`.
pub(super) fn check_unrounded<'a>(file: &str, ids: impl Iterator<Item = &'a str> + Clone) -> Result<()> {
    let is_scientific = |id: &&str| {
        let Some((digits, power)) = id.split_once(['E', 'e']) else { return false };
        // Without either mark it may be a hexadecimal id.
        let is_marked = power.starts_with('+') || digits.contains(['.', ',']);
        let drops_digits =
            power.parse().is_ok_and(|power: usize| power >= 10 && digits.len() <= power.saturating_add(1));
        is_marked && drops_digits && number(digits).is_some()
    };
    let mut padded = ids.clone().filter(|id| id.len() >= 12 && id.ends_with("000000") && number(id).is_some());
    let are_padded = padded.clone().count() * 2 > ids.clone().count();
    let Some(id) = ids.clone().find(is_scientific).or_else(|| padded.next().filter(|_| are_padded)) else {
        return Ok(());
    };
    Err(ErrorCode::BadFile.because(format!(
        "{file} has the id {id}, which a spreadsheet has rounded, so different ids would merge: export it again, with \
         that column formatted as text"
    )))
}
