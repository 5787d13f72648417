//! Version 2: tagged sections, each with its own checksum, so that each can be used as soon as it has arrived.

use xxhash_rust::xxh32::xxh32;

use super::Sections;
use super::envelope::{Arrived, MAGIC, VERSION, damaged, newer};
use crate::Result;

/// A reader may skip a section that it does not know, unless its tag begins with a capital.
type Tag = [u8; 4];

const END: Tag = *b"DONE";

/// Each section with its tag, in the order of the file: first what a list cannot do without.
fn tagged<'a, 'b>(sections: &'b mut Sections<'a>) -> [(Tag, &'b mut &'a [u8]); 12] {
    let Sections { header, tuning, catalog, counts, levels, gaps, related, facts, prices, images, fields, summaries } =
        sections;
    [
        (*b"HEAD", header),
        (*b"tune", tuning),
        (*b"ITEM", catalog),
        (*b"CNTS", counts),
        (*b"LEVL", levels),
        (*b"GAPS", gaps),
        (*b"like", related),
        (*b"fact", facts),
        (*b"cost", prices),
        (*b"imag", images),
        (*b"more", fields),
        (*b"summ", summaries),
    ]
}

/// Whether the last of the sections that cannot be skipped is there.
pub(super) fn has_ratings(sections: &Sections) -> bool {
    !sections.gaps.is_empty()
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

pub(super) fn open(mut bytes: &[u8]) -> Result<Arrived<'_>> {
    let mut sections = Sections::default();
    while let Some((fields, rest)) = bytes.split_first_chunk::<12>() {
        let [tag, length, sum] = [0, 1, 2].map(|at| fields.as_chunks().0[at]);
        let Some((body, rest)) = rest.split_at_checked(u32::from_le_bytes(length) as usize) else { break };
        if checksum(tag, body) != sum || (tag == END && !rest.is_empty()) {
            return Err(damaged());
        }
        if tag == END {
            return Ok(Arrived { sections, is_whole: true });
        }
        match tagged(&mut sections).into_iter().find(|(known, _)| *known == tag) {
            Some((_, section)) => *section = body,
            None if tag[0].is_ascii_uppercase() => return Err(newer("a section that this release cannot read")),
            None => {}
        }
        bytes = rest;
    }
    Ok(Arrived { sections, is_whole: false })
}
