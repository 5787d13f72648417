//! Sets of mentions that are about one thing: a disjoint-set forest.

use super::mention::{Ids, Mention};
use crate::catalog::{Buckets, Title, plain};

pub(super) struct Groups<'a> {
    mentions: &'a [Mention],
    /// An earlier mention of the same group, or for the first, itself.
    parents: Vec<u32>,
    /// At a group's first mention, the ids of all of it.
    ids: Vec<Ids<'a>>,
}

/// What mentions of one thing share, the surest first. Each gives up to two keys, where empty is none.
const KEYS: [fn(&Mention) -> [String; 2]; 4] = [
    |mention| [mention.imdb.clone(), String::new()],
    |mention| [mention.tmdb.clone(), String::new()],
    // These ids are only trusted beside their title: two data sets may share a name, and a sheet may repeat a link.
    |Mention { letterboxd, dataset, item, fingerprint, title, .. }| {
        [(letterboxd, "", ""), (item, dataset, fingerprint)].map(|(id, dataset, fingerprint)| match id.as_str() {
            "" => String::new(),
            _ => format!("{id}\n{dataset}\n{fingerprint}\n{title}"),
        })
    },
    by_title,
];

/// Stricter than a match with the catalogue, which knows its films: "Victim" and "The Victim" (2011) are two.
fn by_title(mention: &Mention) -> [String; 2] {
    let year = mention.release_year();
    // Without a year, a title says too little to tie an id to.
    let is_telling = year.is_some() || mention.ids().is_empty();
    mention.titles().map(|title| match plain(Title::dated(title).0) {
        words if words.is_empty() || !is_telling => String::new(),
        words => format!("{words}\n{}\n{}", year.unwrap_or(0), u8::from(mention.tv)),
    })
}

impl<'a> Groups<'a> {
    pub fn new(mentions: &'a [Mention]) -> Self {
        Self {
            mentions,
            parents: (0..mentions.len() as u32).collect(),
            ids: mentions.iter().map(Mention::ids).collect(),
        }
    }

    /// The first mention of the group that `at` is in.
    #[inline(never)]
    pub fn first(&mut self, mut at: u32) -> u32 {
        while self.parents[at as usize] != at {
            self.parents[at as usize] = self.parents[self.parents[at as usize] as usize];
            at = self.parents[at as usize];
        }
        at
    }

    pub fn join(&mut self, members: &[u32]) {
        for pair in members.windows(2) {
            let (a, b) = (self.first(pair[0]), self.first(pair[1]));
            let (first, other) = (a.min(b) as usize, a.max(b) as usize);
            self.parents[other] = first as u32;
            self.ids[first] = self.ids[first].with(&self.ids[other]);
        }
    }

    /// Joins those mentions outside the catalogue that share a key. Where ids show that a key stands for two things,
    /// nothing says which of them a third mention means, so it joins none.
    pub fn join_namesakes(&mut self, is_unlisted: &dyn Fn(usize) -> bool) {
        for keys_of in KEYS {
            let mut buckets = Buckets::default();
            for (at, mention) in self.mentions.iter().enumerate().filter(|&(at, _)| is_unlisted(at)) {
                for key in keys_of(mention).into_iter().filter(|key| !key.is_empty()) {
                    buckets.entry(key).push(at as u32);
                }
            }
            for members in buckets.all().iter().filter(|members| members.len() > 1) {
                let firsts: Vec<u32> = members.iter().map(|&at| self.first(at)).collect();
                if Ids::agreed(&mut firsts.iter().map(|&first| self.ids[first as usize])).is_some() {
                    self.join(members);
                }
            }
        }
    }
}
