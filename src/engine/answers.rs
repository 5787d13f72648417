//! What the engine gives back.

use serde::{Serialize, Serializer};

use crate::catalog::{Audience, FoundBy, is_address, names};
use crate::ratings::Scale;
use crate::{About, Dataset};

/// The data set in a few figures.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Info {
    /// The name, nouns, credit, licence and currency.
    #[serde(flatten)]
    pub about: About,
    /// `None` for positive-only data, which has no predictions.
    pub scale: Option<Scale>,
    /// The number of users.
    pub users: usize,
    /// The number of items, rated or not.
    pub items: usize,
    /// The number of ratings.
    pub ratings: usize,
    /// The names of the genres.
    pub genres: Vec<String>,
    /// The earliest and the latest year in the catalogue.
    pub years: Option<[i16; 2]>,
}

impl Info {
    /// The figures of `data`.
    pub fn of(data: &Dataset) -> Self {
        let years = || data.catalog().items().iter().filter_map(|item| item.year);
        Self {
            about: data.about.clone(),
            scale: data.scale(),
            users: data.matrix().user_count(),
            items: data.matrix().item_count(),
            ratings: data.matrix().rating_count(),
            genres: data.catalog().genres().to_vec(),
            years: years().min().zip(years().max()).map(Into::into),
        }
    }
}

/// An item, ready to show.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Item"))]
#[non_exhaustive]
pub struct Listing {
    /// The data's own id.
    pub item: String,
    /// As people say it ("The Matrix"), without the year; the id where the catalogue has no title.
    pub title: String,
    /// The year of release.
    pub year: Option<i16>,
    /// The names of its genres.
    pub genres: Vec<String>,
    /// Like `tt0133093`.
    pub imdb: Option<String>,
    /// The directors, authors or artists, between commas.
    pub creator: Option<String>,
    /// The same names, one by one.
    pub creators: Vec<String>,
    /// The leading actors.
    pub cast: Vec<String>,
    /// Moods, themes and forms, the most telling first.
    pub tags: Vec<String>,
    /// The length.
    pub minutes: Option<u16>,
    /// The main language.
    pub language: Option<String>,
    /// Whom it suits: a guide, not a certificate.
    pub audience: Option<Audience>,
    /// One line about it.
    pub summary: Option<String>,
    /// The owner's page about the item, if its address starts with `http://`, `https://`, `/`, `./` or `../`.
    pub link: Option<String>,
    /// The owner's picture of it, under the same rule. To fetch it tells a server that the item is being shown.
    pub image: Option<String>,
    /// What the owner asks for it, in the data's `currency`.
    pub price: Option<f64>,
    /// Its values in the columns that the owner named for publishing.
    #[serde(serialize_with = "as_map")]
    #[cfg_attr(test, ts(type = "{ [name: string]: string }"))]
    pub fields: Vec<(String, String)>,
    /// An item that is not available can be rated, but is never recommended.
    pub available: bool,
    /// How many users rated it.
    pub raters: u32,
    /// Whether nobody in the data has rated it, so that what is said of it rests on its fields and related items.
    pub estimated: bool,
}

fn as_map<S: Serializer>(pairs: &[(String, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(name, value)| (name, value)))
}

impl Listing {
    /// The listing for the item at `index`.
    pub fn of(data: &Dataset, index: u32) -> Self {
        let item = data.catalog().item(index);
        let address = |text: &String| is_address(text).then(|| text.clone());
        let known = |text: String| Some(text).filter(|text| !text.is_empty());
        let raters = data.matrix().raters()[index as usize];
        Self {
            item: item.id.clone(),
            title: item.name().into(),
            year: item.year,
            genres: item.genres.iter().map(|&genre| data.catalog().genres()[usize::from(genre)].clone()).collect(),
            imdb: item.imdb.map(|id| id.to_string()),
            creator: known(item.creator.replace('|', ", ")),
            creators: names(&item.creator).map(String::from).collect(),
            cast: names(&item.cast).map(String::from).collect(),
            tags: names(&item.tags).map(String::from).collect(),
            minutes: item.minutes,
            language: known(item.language.clone()),
            audience: item.audience,
            summary: known(item.summary.clone()),
            link: address(&item.link),
            image: address(&item.image),
            fields: item.fields.iter().map(|(name, value)| (String::from(&**name), value.clone())).collect(),
            price: item.price,
            available: item.available,
            raters,
            estimated: raters == 0,
        }
    }
}

/// An item that a search found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SearchResult {
    /// The item.
    #[serde(flatten)]
    pub listing: Listing,
    /// What the search matched.
    pub found_by: FoundBy,
}

/// An expected rating, held to the scale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Estimate {
    /// On the data's scale. `None` where the algorithm has no answer, and for positive-only data.
    pub prediction: Option<f64>,
    /// Where four ratings in five are expected to fall. Only the default algorithm says.
    pub range: Option<[f64; 2]>,
}

/// The rating expected for one item.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Prediction {
    /// The id as it was asked for.
    pub item: String,
    /// The rating and its range.
    #[serde(flatten)]
    pub estimate: Estimate,
}

/// What one of the visitor's ratings contributes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Reason {
    /// The rated item's id.
    pub item: String,
    /// Its title.
    pub title: String,
    /// The visitor's rating; `None` for positive-only data.
    pub rating: Option<f64>,
    /// How much it contributes.
    pub share: f64,
    /// As a reason for or against an item: up to three things that the two have in common, the rarest first.
    pub shared: Vec<Facet>,
}

/// What a facet names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FacetKind {
    /// A genre.
    Genre,
    /// A language, or a family of cinemas such as "Indian".
    Language,
    /// What the titles of a series have in common.
    Series,
    /// A director, author or artist.
    Creator,
    /// An actor.
    Cast,
    /// A mood, theme or form.
    Tag,
}

/// Something that several items have.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Facet {
    /// What it names.
    pub kind: FacetKind,
    /// As the catalogue has it.
    pub name: String,
}

/// What a list rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Basis {
    /// The visitor's ratings.
    Personal,
    /// What most people like, as the visitor has rated nothing in the catalogue.
    Favourite,
}

/// One place in a list.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Recommendation {
    /// The item.
    #[serde(flatten)]
    pub listing: Listing,
    /// The rating expected for it.
    #[serde(flatten)]
    pub estimate: Estimate,
    /// What the list rests on: what most people like, where nothing that the visitor rated is known.
    pub basis: Basis,
    /// Up to two liked items that helped to put this one in the list and are plainly akin to it, each with its part of
    /// that pull, from 0 to 1. Empty where there is none, or where the prediction is low.
    pub because: Vec<Reason>,
}

/// One place in a list for several people.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SharedRecommendation {
    /// The item.
    #[serde(flatten)]
    pub listing: Listing,
    /// One for each history, in order.
    pub predictions: Vec<Prediction>,
}

/// A prediction, taken apart.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Explanation {
    /// The prediction.
    #[serde(flatten)]
    pub prediction: Prediction,
    /// The prediction for someone with no ratings. With the shares it adds up to the prediction, before that is held to
    /// the scale. An item outside the catalogue has neither.
    pub baseline: Option<f64>,
    /// Each rating's share, in the scale's units, the largest in size first.
    pub shares: Vec<Reason>,
    /// As in a [`Recommendation`].
    pub because: Vec<Reason>,
    /// Whether the prediction is well below both the crowd's mean and the visitor's own.
    pub low: bool,
    /// If so, up to two items that the visitor did not like, that are akin to this one and that lower it most.
    pub against: Vec<Reason>,
}

/// The error on a visitor's own ratings, each predicted from the others.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Accuracy {
    /// How many ratings were predicted.
    pub count: usize,
    /// The mean absolute error, in the scale's units.
    pub error: f64,
    /// The same for the items' averages, which know nothing about the visitor.
    pub crowd_error: f64,
}

/// One node of the tree.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Branch {
    /// The node's id.
    pub id: usize,
    /// `None` for the root.
    pub parent: Option<usize>,
    /// How many users it holds.
    pub users: usize,
    /// The three items that most set it apart from its sibling. Empty for the root.
    pub signature: Vec<Listing>,
    /// Up to three genres, languages and tags that do the same.
    pub facets: Vec<Facet>,
}

/// The top of the tree, and a visitor's way down it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TreeView {
    /// The top five levels below the root. A branch comes after its parent.
    pub branches: Vec<Branch>,
    /// The branches that the visitor descends, from the root. Only the root when nothing is rated.
    pub path: Vec<usize>,
}

/// The whole tree in a few figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Shape {
    /// The number of leaves.
    pub leaves: usize,
    /// The most splits between the root and a leaf.
    pub depth: usize,
    /// The fewest users in a leaf.
    pub smallest_leaf: usize,
    /// The most users in a leaf.
    pub largest_leaf: usize,
}
