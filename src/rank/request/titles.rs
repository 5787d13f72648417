//! Which item a title in a request is.

use super::tokens::{Token, key, keys, spaced};
use crate::catalog::{Buckets, Catalog, SearchField, plain, series, without_article};

/// How much better known an item must be to be meant by a part of its title, when another has those words as its whole.
const WHOLE_TITLE: f32 = 4.0;
/// A title is well known if its item has this share of the most rated one's raters.
const WELL_KNOWN: f32 = 0.04;

/// A title at the start of some tokens.
#[derive(Clone, Copy)]
pub(super) struct Titled {
    pub item: u32,
    pub length: usize,
    pub is_well_known: bool,
}

/// Twice an item's place, plus one if the key is only its series or its subtitle.
pub(super) struct Titles(Buckets);

impl Titles {
    pub fn of(catalog: &Catalog) -> Self {
        let mut index = Buckets::default();
        for (at, item) in (0..).zip(catalog.items()) {
            for title in std::iter::once(&item.title).chain(&item.aliases) {
                let (short, subtitle) = (without_article(title), title.rsplit_once([':', '-']).map(|(_, end)| end));
                let subtitle = subtitle.and_then(|end| end.strip_prefix(' ')).map(without_article);
                index.entry(key(short)).push(2 * at);
                for part in [Some(series(title)).filter(|&series| series != short), subtitle].into_iter().flatten() {
                    index.entry(key(part)).push(2 * at + 1);
                }
                // A typed "the" is passed over, but "a heist" must not be the film Heist.
                if short.len() < title.len() && !title.starts_with("The ") {
                    index.entry(key(title)).push(2 * at);
                }
            }
        }
        Self(index)
    }

    /// The longest title that `tokens` start with, and the year after it if that is its own.
    pub fn exact(&self, catalog: &Catalog, tokens: &[Token]) -> Option<Titled> {
        let article = usize::from(tokens.first()?.word == "the");
        let keys = keys(&tokens[article..]);
        let last = keys.iter().rposition(|key| !self.0.get(key).is_empty())?;
        let year = tokens.get(article + last + 1).and_then(Token::number);
        let gap = |entry: u32| Some((f64::from(catalog.item(entry / 2).year?) - year?).abs()).filter(|&gap| gap < 2.0);
        let merit = |&entry: &u32| {
            let has_article = catalog.item(entry / 2).title.starts_with("The ");
            let fits = u8::from(entry % 2 == 0) + u8::from(has_article == (article == 1));
            let fame = (catalog.popularity()[entry as usize / 2] + 1.0) * WHOLE_TITLE.powi(fits.into());
            (gap(entry).map(|gap| gap == 0.0), fame.to_bits())
        };
        let entry = self.0.get(&keys[last]).iter().copied().max_by_key(merit)?;
        Some(Titled::new(catalog, entry / 2, article + last + 1 + usize::from(gap(entry).is_some())))
    }
}

impl Titled {
    fn new(catalog: &Catalog, item: u32, length: usize) -> Self {
        let popularity = catalog.popularity();
        Self { item, length, is_well_known: popularity[item as usize] >= WELL_KNOWN * popularity[0] }
    }

    /// The item that a search takes all of `tokens` for, if they are a part of its title or a misspelling of it.
    pub fn searched(catalog: &Catalog, tokens: &[Token]) -> Option<Self> {
        let hit = catalog.hits(&spaced(tokens)).next()?;
        let words = plain(&hit.found_by(catalog.item(hit.item)).text).split(' ').count();
        let typed = tokens.iter().filter(|token| token.word != "the" && token.number().is_none()).count();
        let is_title = matches!(hit.field, SearchField::Title | SearchField::OtherTitle) && words >= typed;
        is_title.then(|| Self::new(catalog, hit.item, tokens.len()))
    }
}
