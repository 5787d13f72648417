//! Version 2: tagged sections, each with its own checksum.

use std::ops::Range;

use xxhash_rust::xxh32::xxh32;

use super::Sections;
use super::envelope::{MAGIC, VERSION, cut_short, damaged, newer};
use crate::Result;

/// A reader may skip a section that it does not know, unless its tag begins with a capital.
type Tag = [u8; 4];

const START: Tag = *b"STRT";
const END: Tag = *b"DONE";

/// Each section with its tag, in the order of the file.
fn tagged<'a, 'b>(sections: &'b mut Sections<'a>) -> Vec<(Tag, &'b mut &'a [u8])> {
    vec![
        (START, &mut sections.start),
        (*b"JOIN", &mut sections.join),
        (*b"HEAD", &mut sections.header),
        (*b"tune", &mut sections.tuning),
        (*b"ITEM", &mut sections.catalog),
        (*b"CNTS", &mut sections.counts),
        (*b"LEVL", &mut sections.levels),
        (*b"GAPS", &mut sections.gaps),
        (*b"like", &mut sections.related),
        (*b"with", &mut sections.together),
        (*b"fact", &mut sections.facts),
        (*b"cost", &mut sections.prices),
        (*b"imag", &mut sections.images),
        (*b"more", &mut sections.fields),
        (*b"summ", &mut sections.summaries),
    ]
}

/// Where the first section's body is, if that section is a start.
pub(super) fn start(first: &[u8]) -> Option<Range<usize>> {
    let after = first.strip_prefix(MAGIC)?.strip_prefix(&VERSION.to_le_bytes())?.strip_prefix(&START)?;
    // The length and the checksum come before it.
    let (body, length) = (first.len() - after.len() + 8, u32::from_le_bytes(*after.first_chunk()?));
    Some(body..body.checked_add(length as usize)?)
}

fn checksum(tag: Tag, body: &[u8]) -> [u8; 4] {
    xxh32(body, u32::from_le_bytes(tag)).to_le_bytes()
}

pub(super) fn seal(mut sections: Sections) -> Vec<u8> {
    let mut file = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
    let filled = tagged(&mut sections).into_iter().map(|(tag, body)| (tag, *body)).filter(|(_, body)| !body.is_empty());
    for (tag, body) in filled.chain([(END, &[][..])]) {
        file.extend([tag, (body.len() as u32).to_le_bytes(), checksum(tag, body)].as_flattened());
        file.extend(body);
    }
    file
}

pub(super) fn open(mut bytes: &[u8]) -> Result<Sections<'_>> {
    let mut sections = Sections::default();
    while let Some((fields, rest)) = bytes.split_first_chunk::<12>() {
        let [tag, length, sum] = [0, 1, 2].map(|at| fields.as_chunks().0[at]);
        let Some((body, rest)) = rest.split_at_checked(u32::from_le_bytes(length) as usize) else { break };
        if checksum(tag, body) != sum || (tag == END && !rest.is_empty()) {
            return Err(damaged());
        }
        if tag == END {
            return Ok(sections);
        }
        match tagged(&mut sections).into_iter().find(|(known, _)| *known == tag) {
            Some((_, section)) => *section = body,
            None if tag[0].is_ascii_uppercase() => return Err(newer("a section that this release cannot read")),
            None => {}
        }
        bytes = rest;
    }
    Err(cut_short())
}
