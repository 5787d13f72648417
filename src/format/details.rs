//! What describes an item beyond its title: cast, tags, length, language, audience, summary and image. A section is empty
//! where no item has any of its fields.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::columns::{Texts, from_bytes, read_numbers, read_starts, to_bytes, write_numbers, write_texts};
use super::{malformed, require};
use crate::catalog::{Audience, Item, names};
use crate::{ErrorCode, Result};

/// The most that the names of one field may come to, once each item has its own copy.
const MAX_NAME_BYTES: usize = 256 << 20;

#[derive(Serialize, Deserialize)]
struct Facts<'a> {
    cast: &'a [u8],
    tags: &'a [u8],
    languages: &'a [u8],
    minutes: &'a [u8],
    /// From 1 for the youngest.
    audiences: &'a [u8],
}

/// Lists of names that recur. Each name is spelt out once, when it is first used.
#[derive(Serialize, Deserialize)]
struct Names<'a> {
    counts: &'a [u8],
    /// 0 for the next of the spellings, else an earlier one's place, from 1.
    uses: &'a [u8],
    spellings: &'a [u8],
}

pub(super) fn write_facts(items: &[Item]) -> Vec<u8> {
    let has_facts = |item: &Item| {
        item.cast.len() + item.tags.len() + item.language.len() > 0 || item.minutes.is_some() || item.audience.is_some()
    };
    if !items.iter().any(has_facts) {
        return Vec::new();
    }
    to_bytes(&Facts {
        cast: &write_names(items, |item| &item.cast),
        tags: &write_names(items, |item| &item.tags),
        languages: &write_names(items, |item| &item.language),
        minutes: &write_numbers(items.iter().map(|item| item.minutes.unwrap_or(0).into())),
        audiences: &write_numbers(items.iter().map(|item| item.audience.map_or(0, |audience| audience as u32 + 1))),
    })
}

/// An item keeps a fact that the section does not give.
#[inline(never)]
pub(super) fn read_facts(section: &[u8], items: &mut [Item]) -> Result<()> {
    if section.is_empty() {
        return Ok(());
    }
    let facts: Facts = from_bytes(section)?;
    read_names(facts.cast, items, |item| &mut item.cast)?;
    read_names(facts.tags, items, |item| &mut item.tags)?;
    read_names(facts.languages, items, |item| &mut item.language)?;
    let (minutes, audiences) = (read_numbers(facts.minutes, items.len())?, read_numbers(facts.audiences, items.len())?);
    for ((item, minutes), audience) in items.iter_mut().zip(minutes).zip(audiences) {
        item.minutes = Some(minutes as u16).filter(|&minutes| minutes > 0).or(item.minutes);
        item.audience = Audience::ALL.get((audience as usize).wrapping_sub(1)).copied().or(item.audience);
    }
    Ok(())
}

/// A section of one text for each item.
pub(super) fn write_lines(items: &[Item], field: fn(&Item) -> &str) -> Vec<u8> {
    if items.iter().map(field).all(str::is_empty) { Vec::new() } else { write_texts(items.iter().map(field)) }
}

/// An item keeps its text where the section has none.
#[inline(never)]
pub(super) fn read_lines(section: &[u8], items: &mut [Item], field: fn(&mut Item) -> &mut String) -> Result<()> {
    if !section.is_empty() {
        let lines = Texts::read(section, items.len())?;
        for (at, item) in items.iter_mut().enumerate() {
            match lines.get(at).ok_or_else(malformed)? {
                "" => {}
                line => *field(item) = line.into(),
            }
        }
    }
    Ok(())
}

fn write_names(items: &[Item], field: fn(&Item) -> &str) -> Vec<u8> {
    let (mut spellings, mut places) = (Vec::new(), HashMap::default());
    let uses = write_numbers(items.iter().flat_map(|item| names(field(item))).map(|name| {
        places.get(name).copied().unwrap_or_else(|| {
            spellings.push(name);
            places.insert(name, spellings.len() as u32);
            0
        })
    }));
    to_bytes(&Names {
        counts: &write_numbers(items.iter().map(|item| names(field(item)).count() as u32)),
        uses: &uses,
        spellings: &write_texts(spellings.into_iter()),
    })
}

#[inline(never)]
fn read_names(column: &[u8], items: &mut [Item], field: fn(&mut Item) -> &mut String) -> Result<()> {
    let columns: Names = from_bytes(column)?;
    let starts = read_starts(columns.counts, items.len())?;
    let mut uses = read_numbers(columns.uses, starts[items.len()] as usize)?;
    let mut count = 0;
    for place in &mut uses {
        require(*place <= count)?;
        count += u32::from(*place == 0);
        *place = if *place == 0 { count } else { *place } - 1;
    }
    let spellings = Texts::read(columns.spellings, count as usize)?;
    let spellings: Vec<&str> =
        (0..count as usize).map(|at| spellings.get(at)).collect::<Option<_>>().ok_or_else(malformed)?;
    if uses.iter().map(|&place| spellings[place as usize].len() as u64).sum::<u64>() > MAX_NAME_BYTES as u64 {
        return Err(ErrorCode::TooLarge.because("a field of the .rtree file is over 256 MB, which is the limit"));
    }
    let mut list = Vec::new();
    for (item, span) in items.iter_mut().zip(starts.windows(2)).filter(|(_, span)| span[0] < span[1]) {
        list.clear();
        list.extend(uses[span[0] as usize..span[1] as usize].iter().map(|&place| spellings[place as usize]));
        *field(item) = list.join("|");
    }
    Ok(())
}
