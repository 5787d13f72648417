//! Shelves, with their titles.

use serde::Serialize;

use super::options::{indexes, rated_items};
use super::{Engine, Facet, FacetKind, Reason, RecommendOptions, Recommendation, Sort};
use crate::model::Query;
use crate::rank::Outlook;
use crate::rank::shelves::{Stack, Subject, shelves};
use crate::ratings::History;
use crate::{ErrorCode, Result};

/// What a shelf holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ShelfKind {
    /// Items for one of the visitor's tastes.
    Taste,
    /// Items of the catalogue's last three years.
    Recent,
    /// Items by a maker whom the visitor rates highly.
    Maker,
    /// Items that are not famous.
    Finds,
    /// The watchlist, in the visitor's order.
    Watchlist,
}

/// A short list with one subject.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Shelf {
    /// What it holds.
    pub kind: ShelfKind,
    /// In English, such as "Slow-burn crime films".
    pub title: String,
    /// What the title names. Every item has the first, and most have the second.
    pub facets: Vec<Facet>,
    /// Up to two of the visitor's likes that it grew from.
    pub like: Vec<Reason>,
    /// For a taste, the branch of the tree's view that its likes reach.
    pub branch: Option<usize>,
    /// The best first. None is on another shelf.
    pub items: Vec<Recommendation>,
}

impl Engine {
    /// A shelf for each of the visitor's tastes, the most promising first, and then for recent items, makers, finds and the
    /// `watchlist`, by the default algorithm. Each has up to `options.count` items.
    pub fn shelves(&self, history: &History, watchlist: &[String], options: &RecommendOptions) -> Result<Vec<Shelf>> {
        if options.discovery != 0.0 || options.sort != Sort::Best || !options.like.is_empty() {
            return Err(
                ErrorCode::BadOption.because("shelves have their own order, and take no discovery, sort or like")
            );
        }
        let open = options.open(&self.data, &self.available, rated_items(history))?;
        let (query, watchlist) =
            (Query::new(self.model(), history), Vec::from_iter(indexes(self.data.catalog(), watchlist)));
        let party = [Outlook::new(&query)];
        let shelf = |Stack { subject, examples, items }: Stack| {
            let (kind, features, branch) = match subject {
                Subject::Taste { leaf, theme, tag } => (ShelfKind::Taste, [theme, tag], self.shown_path(leaf).pop()),
                Subject::Recent => (ShelfKind::Recent, [None; 2], None),
                Subject::Maker(maker) => (ShelfKind::Maker, [Some(maker), None], None),
                Subject::Finds => (ShelfKind::Finds, [None; 2], None),
                Subject::Watchlist => (ShelfKind::Watchlist, [None; 2], None),
            };
            let facets = features.map(|id| id.and_then(|id| self.facet(id)));
            let is_mixed = features[1].is_some_and(|id| !items.iter().all(|&item| query.model.features.has(item, id)));
            let example =
                |item: u32| self.reason(history.ratings()[query.items.partition_point(|&own| own < item)], 0.0);
            Shelf {
                kind,
                title: title(kind, &facets, is_mixed, &self.data.about.plural),
                like: examples.into_iter().map(example).collect(),
                branch,
                items: self.explained(history, &party[0], &items),
                facets: facets.into_iter().flatten().collect(),
            }
        };
        Ok(shelves(&party, &open, &watchlist, options.count).into_iter().map(shelf).collect())
    }
}

/// A shelf is mixed if some item lacks its second facet.
fn title(kind: ShelfKind, [theme, tag]: &[Option<Facet>; 2], is_mixed: bool, plural: &str) -> String {
    let words = match kind {
        ShelfKind::Taste if is_mixed => format!("mostly {}", taste_title(theme.as_ref(), tag.as_ref(), plural).trim()),
        ShelfKind::Taste => taste_title(theme.as_ref(), tag.as_ref(), plural),
        ShelfKind::Recent => format!("recent {plural}"),
        ShelfKind::Maker => format!("more by {}", theme.as_ref().map_or("", |maker| &maker.name)),
        ShelfKind::Finds => "finds that are not famous".into(),
        ShelfKind::Watchlist => "from your watchlist".into(),
    };
    let mut letters = words.trim().chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

fn taste_title(theme: Option<&Facet>, second: Option<&Facet>, plural: &str) -> String {
    let word = |facet: Option<&Facet>| match facet.map(|facet| (facet, facet.name.to_ascii_lowercase())) {
        None => String::new(),
        Some((facet, _)) if facet.kind != FacetKind::Genre => facet.name.clone(),
        Some((_, genre)) if genre == "children" => "children’s".into(),
        Some((_, genre)) if genre == "animation" => "animated".into(),
        Some((_, genre)) => genre,
    };
    let is_tag = second.is_some_and(|second| second.kind == FacetKind::Tag);
    let is_language = theme.is_some_and(|theme| theme.kind == FacetKind::Language);
    let (theme, second) = (word(theme), word(second));
    // English says "animated western comedy", in that order.
    let place = |genre: &str| {
        let order = ["animated", "children’s", "", "adventure", "thriller", "comedy", "drama"];
        order.iter().position(|&own| own == genre).unwrap_or(2)
    };
    let leads = is_language || !is_tag && place(&theme) <= place(&second);
    match &*second {
        "" if theme.is_empty() => format!("more {plural}"),
        "" => format!("{theme} {plural}"),
        // A plural names what they are about, where any other tag describes them.
        tag if is_tag && tag.ends_with('s') && !tag.ends_with("ss") => format!("{theme} {plural} about {tag}"),
        // As "romantic comedy" does for romance, and "old west" for westerns.
        tag if theme.get(..4).is_some_and(|stem| tag.contains(stem)) => format!("{tag} {plural}"),
        "romance" if !leads => format!("romantic {theme} {plural}"),
        _ if leads && theme == "romance" => format!("romantic {second} {plural}"),
        _ if leads => format!("{theme} {second} {plural}"),
        _ => format!("{second} {theme} {plural}"),
    }
}
