//! Item features: a sparse matrix `X` with a column for each era, genre, language, series, person and tag.
//!
//! An item's part of `X` for one field has a length of one, or is zero. Eras are evenly spaced in `ln(1 + age / 2)`, and
//! an item is shared between the two on either side of it.

use std::sync::OnceLock;

use foldhash::HashMap;

use crate::catalog::{Audience, Catalog, Item, names, series};
use crate::linalg::{Scored, top};
use crate::order::running_sums;

const ERAS: usize = 9;
const ERA_SPACING: f32 = 0.49;
/// Ages count from the year that this share of the items reach, so that one mistyped year does not age all the others.
const NEWEST_SHARE: usize = 200;
/// About how much of the credits goes by before another name turns up.
const BYTES_A_NEW_PERSON: usize = 28;
const RARE_LANGUAGE: f32 = 0.1;

/// Languages whose films have much the same public.
const SHARED_CINEMAS: [&str; 13] = [
    "Hindi|Indian",
    "Tamil|Indian",
    "Telugu|Indian",
    "Malayalam|Indian",
    "Kannada|Indian",
    "Bengali|Indian",
    "Marathi|Indian",
    "Punjabi|Indian",
    "Mandarin|Chinese",
    "Cantonese|Chinese",
    "Danish|Scandinavian",
    "Norwegian|Scandinavian",
    "Swedish|Scandinavian",
];

/// What a feature is about, from the broadest kind to the narrowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Field {
    Era,
    Genre,
    /// Being newer than every rated item.
    Novelty,
    Audience,
    Language,
    Series,
    Creator,
    Cast,
    Tag,
}

impl Field {
    pub const ALL: [Self; 9] = [
        Self::Era,
        Self::Genre,
        Self::Novelty,
        Self::Audience,
        Self::Language,
        Self::Series,
        Self::Creator,
        Self::Cast,
        Self::Tag,
    ];
}

/// One entry of an item's row.
#[derive(Clone, Copy)]
pub struct Feature {
    pub id: u32,
    pub value: f32,
}

pub struct Features {
    /// Each feature's field. Eras come first, and then genres.
    pub fields: Vec<Field>,
    /// How many items have each feature.
    pub counts: Vec<u32>,
    /// The feature of being fit for children.
    pub family: Option<u32>,
    /// The year that ages count from.
    pub newest: i16,
    origins: Vec<Origin>,
    /// For each feature, the items that have it, once they are asked for.
    postings: Vec<OnceLock<Box<[u32]>>>,
    starts: Vec<u32>,
    entries: Vec<Feature>,
}

/// Where a feature's name is: an item that has it, and its place among that item's names for the field, or among all genres.
#[derive(Clone, Copy)]
struct Origin {
    item: u32,
    place: u32,
}

/// The features while they are gathered.
struct Gathering<'a> {
    fields: Vec<Field>,
    origins: Vec<Origin>,
    ids: HashMap<(Field, &'a str), u32>,
    entries: Vec<Feature>,
    /// The two eras of each age, with their values.
    eras: Vec<[Feature; 2]>,
    newest: i16,
    newest_rated: Option<i16>,
}

impl Features {
    #[inline(never)]
    pub fn of(catalog: &Catalog, raters: &[u32]) -> Self {
        let items = catalog.items();
        let mut gathering = Gathering::new(items, raters, catalog.genres().len());
        let lengths: Vec<u32> = (0..).zip(items).map(|(at, item)| gathering.add(at, item)).collect();
        let Gathering { fields, origins, entries, ids, newest, .. } = gathering;
        let family = ids.get(&(Field::Audience, Audience::Family.as_str())).copied();
        let mut counts = vec![0; fields.len()];
        entries.iter().for_each(|feature| counts[feature.id as usize] += 1);
        Self { fields, counts, family, newest, origins, postings: Vec::new(), starts: running_sums(&lengths), entries }
            .shared()
    }

    /// Without the features that only one item has, which tell of no other.
    #[inline(never)]
    fn shared(mut self) -> Self {
        let is_shared: Vec<u32> = self.counts.iter().map(|&count| u32::from(count > 1)).collect();
        let (ids, mut kept, mut start) = (running_sums(&is_shared), 0, 0);
        for end in &mut self.starts[1..] {
            for at in start..*end {
                let Feature { id, value } = self.entries[at as usize];
                self.entries[kept as usize] = Feature { id: ids[id as usize], value };
                kept += is_shared[id as usize];
            }
            start = std::mem::replace(end, kept);
        }
        self.family = self.family.filter(|&id| is_shared[id as usize] == 1).map(|id| ids[id as usize]);
        self.entries.truncate(kept as usize);
        self.entries.shrink_to_fit();
        self.origins = self.origins.into_iter().zip(&self.counts).filter(|own| *own.1 > 1).map(|own| own.0).collect();
        (self.fields, self.counts) = self.fields.into_iter().zip(self.counts).filter(|&(_, count)| count > 1).unzip();
        self.postings.resize_with(self.fields.len(), OnceLock::new);
        self
    }

    /// `item`'s row of `X`, with the fields in their order.
    #[inline]
    pub fn of_item(&self, item: u32) -> &[Feature] {
        &self.entries[self.starts[item as usize] as usize..self.starts[item as usize + 1] as usize]
    }

    /// The ids of `item`'s features of one field.
    pub fn of_field(&self, item: u32, field: Field) -> impl Iterator<Item = u32> {
        self.of_item(item).iter().map(|feature| feature.id).filter(move |&id| self.field(id) == field)
    }

    /// Each item's value, or zero where it lacks the feature.
    pub fn masked(&self, id: u32, values: &[f32]) -> Vec<f32> {
        let find = || (0..values.len() as u32).filter(|&item| self.has(item, id)).collect();
        let mut masked = vec![0.0; values.len()];
        self.postings[id as usize]
            .get_or_init(find)
            .iter()
            .for_each(|&item| masked[item as usize] = values[item as usize]);
        masked
    }

    pub fn has(&self, item: u32, id: u32) -> bool {
        self.of_item(item).iter().any(|feature| feature.id == id)
    }

    /// The part of all items that have a feature.
    pub fn share(&self, id: u32) -> f32 {
        self.counts[id as usize] as f32 / (self.starts.len() - 1) as f32
    }

    /// Empty for an era and for novelty.
    pub fn name<'a>(&self, catalog: &'a Catalog, id: u32) -> &'a str {
        let Origin { item, place } = self.origins[id as usize];
        match self.field(id) {
            Field::Genre => &catalog.genres()[place as usize],
            field => names(text(catalog.item(item), field)).nth(place as usize).unwrap_or(""),
        }
    }

    /// Whether it is a language other than the catalogue's usual one.
    pub fn is_rare_language(&self, id: u32) -> bool {
        self.field(id) == Field::Language && self.share(id) < RARE_LANGUAGE
    }

    /// Whether it is a genre in capitals, such as IMAX, which says nothing of what an item is about.
    pub fn is_format(&self, catalog: &Catalog, id: u32) -> bool {
        self.field(id) == Field::Genre && self.name(catalog, id).bytes().all(|letter| letter.is_ascii_uppercase())
    }

    #[inline]
    pub fn field(&self, id: u32) -> Field {
        self.fields[id as usize]
    }
}

/// An item's names for a field that it holds as text, between bars.
#[inline(always)]
fn text(item: &Item, field: Field) -> &str {
    match field {
        // What is made for children and what is fit for them are watched by the same people.
        Field::Audience => item.audience.map_or("", |audience| audience.max(Audience::Family).as_str()),
        Field::Language if !item.language.is_empty() => languages(&item.language),
        Field::Series => series(&item.title),
        Field::Creator => &item.creator,
        Field::Cast => &item.cast,
        Field::Tag => &item.tags,
        _ => "",
    }
}

/// A language as names between bars: itself, and the cinema that it shares with others.
fn languages(language: &str) -> &str {
    let starts_with_it = |both: &&str| both.as_bytes().get(language.len()) == Some(&b'|') && both.starts_with(language);
    SHARED_CINEMAS.into_iter().find(starts_with_it).unwrap_or(language)
}

impl<'a> Gathering<'a> {
    fn new(items: &[Item], raters: &[u32], genres: usize) -> Self {
        let years: Vec<f32> = items.iter().map(|item| item.year.unwrap_or(0).into()).collect();
        let newest = top(&years, items.len() / NEWEST_SHARE + 1).into_iter().min().map_or(0.0, Scored::score) as i16;
        let eras_of = |age: u8| {
            let place = ((1.0 + f32::from(age) / 2.0).ln() / ERA_SPACING).min(ERAS as f32 - 1.001);
            let (first, part) = (place as u32, place.fract());
            [Feature { id: first, value: (1.0 - part).sqrt() }, Feature { id: first + 1, value: part.sqrt() }]
        };
        let people = items.iter().map(|item| item.creator.len() + item.cast.len()).sum::<usize>() / BYTES_A_NEW_PERSON;
        Self {
            fields: [vec![Field::Era; ERAS], vec![Field::Genre; genres]].concat(),
            origins: (0..ERAS as u32).chain(0..genres as u32).map(|place| Origin { item: 0, place }).collect(),
            ids: HashMap::with_capacity_and_hasher(items.len() + people, Default::default()),
            entries: Vec::with_capacity(5 * items.len() + 4 * people),
            eras: (0..=u8::MAX / 2).map(eras_of).collect(),
            newest,
            newest_rated: items
                .iter()
                .zip(raters)
                .filter(|(_, raters)| **raters > 0)
                .filter_map(|(item, _)| item.year)
                .max(),
        }
    }

    /// Adds `item`'s row, and gives its length.
    #[inline(never)]
    fn add(&mut self, at: u32, item: &'a Item) -> u32 {
        let start = self.entries.len();
        if let Some(year) = item.year {
            let age = (self.newest.saturating_sub(year).max(0) as usize).min(self.eras.len() - 1);
            self.entries.extend(self.eras[age].into_iter().filter(|era| era.value > 0.0));
        }
        let value = (item.genres.len() as f32).sqrt().recip();
        self.entries.extend(item.genres.iter().map(|&genre| Feature { id: ERAS as u32 + u32::from(genre), value }));
        if self.newest_rated.is_some() && item.year > self.newest_rated {
            self.add_names(at, Field::Novelty, "new");
        }
        for field in [Field::Audience, Field::Language, Field::Series, Field::Creator, Field::Cast, Field::Tag] {
            let text = text(item, field);
            if !text.is_empty() {
                self.add_names(at, field, text);
            }
        }
        (self.entries.len() - start) as u32
    }

    #[inline(never)]
    fn add_names(&mut self, item: u32, field: Field, text: &'a str) {
        let start = self.entries.len();
        for (place, name) in (0..).zip(names(text)) {
            let id = *self.ids.entry((field, name)).or_insert_with(|| {
                self.fields.push(field);
                self.origins.push(Origin { item, place });
                self.fields.len() as u32 - 1
            });
            self.entries.push(Feature { id, value: 0.0 });
        }
        let value = ((self.entries.len() - start) as f32).sqrt().recip();
        self.entries[start..].iter_mut().for_each(|feature| feature.value = value);
    }
}
