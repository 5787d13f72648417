//! Item features: a sparse matrix `X` with a column for each era, genre, language, series, person and tag.
//!
//! An item's part of `X` for one field has a length of one, or is zero. Eras are evenly spaced in `ln(1 + age / 2)`, and
//! an item is shared between the two on either side of it.

use foldhash::HashMap;

use crate::catalog::{Audience, Catalog, Item, names, series};
use crate::linalg::{Scored, top};
use crate::order::running_sums;

const ERAS: usize = 9;
const ERA_SPACING: f32 = 0.49;
/// Ages count from the year that this share of the items reach, so that one mistyped year does not age all the others.
const NEWEST_SHARE: usize = 200;

/// Languages whose films have much the same public.
const SHARED_CINEMAS: [&str; 13] = [
    "Hindi|India",
    "Tamil|India",
    "Telugu|India",
    "Malayalam|India",
    "Kannada|India",
    "Bengali|India",
    "Marathi|India",
    "Punjabi|India",
    "Mandarin|China",
    "Cantonese|China",
    "Danish|Scandinavia",
    "Norwegian|Scandinavia",
    "Swedish|Scandinavia",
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
    starts: Vec<u32>,
    entries: Vec<Feature>,
}

/// The features while they are gathered.
struct Gathering<'a> {
    fields: Vec<Field>,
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
        let lengths: Vec<u32> = items.iter().map(|item| gathering.add(item)).collect();
        let Gathering { fields, entries, ids, .. } = gathering;
        let family = ids.get(&(Field::Audience, Audience::Family.as_str())).copied();
        let mut counts = vec![0; fields.len()];
        entries.iter().for_each(|feature| counts[feature.id as usize] += 1);
        Self { fields, counts, family, starts: running_sums(&lengths), entries }.shared()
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
        (self.fields, self.counts) = self.fields.into_iter().zip(self.counts).filter(|&(_, count)| count > 1).unzip();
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

    pub fn has(&self, item: u32, id: u32) -> bool {
        self.of_item(item).iter().any(|feature| feature.id == id)
    }

    #[inline]
    pub fn field(&self, id: u32) -> Field {
        self.fields[id as usize]
    }
}

/// A language as names between bars: itself, and the cinema that it shares with others.
fn languages(language: &str) -> &str {
    SHARED_CINEMAS.into_iter().find(|both| names(both).next() == Some(language)).unwrap_or(language)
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
        Self {
            fields: [vec![Field::Era; ERAS], vec![Field::Genre; genres]].concat(),
            ids: HashMap::with_capacity_and_hasher(items.len(), Default::default()),
            entries: Vec::with_capacity(5 * items.len()),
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
    fn add(&mut self, item: &'a Item) -> u32 {
        let start = self.entries.len();
        if let Some(year) = item.year {
            let age = (self.newest.saturating_sub(year).max(0) as usize).min(self.eras.len() - 1);
            self.entries.extend(self.eras[age].into_iter().filter(|era| era.value > 0.0));
        }
        let value = (item.genres.len() as f32).sqrt().recip();
        self.entries.extend(item.genres.iter().map(|&genre| Feature { id: ERAS as u32 + u32::from(genre), value }));
        // What is made for children and what is fit for them are watched by the same people.
        let audience = item.audience.map_or("", |audience| audience.max(Audience::Family).as_str());
        for (field, text) in [
            (Field::Novelty, if self.newest_rated.is_some() && item.year > self.newest_rated { "new" } else { "" }),
            (Field::Audience, audience),
            (Field::Language, if item.language.is_empty() { "" } else { languages(&item.language) }),
            (Field::Series, series(&item.title)),
            (Field::Creator, &item.creator),
            (Field::Cast, &item.cast),
            (Field::Tag, &item.tags),
        ] {
            if !text.is_empty() {
                self.add_names(field, text);
            }
        }
        (self.entries.len() - start) as u32
    }

    #[inline(never)]
    fn add_names(&mut self, field: Field, text: &'a str) {
        let start = self.entries.len();
        for name in names(text) {
            let id = *self.ids.entry((field, name)).or_insert_with(|| {
                self.fields.push(field);
                self.fields.len() as u32 - 1
            });
            self.entries.push(Feature { id, value: 0.0 });
        }
        let value = ((self.entries.len() - start) as f32).sqrt().recip();
        self.entries[start..].iter_mut().for_each(|feature| feature.value = value);
    }
}
