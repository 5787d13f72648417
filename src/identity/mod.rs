//! Which of a person's entries are about the same thing, and which item of a catalogue that is.
//!
//! An imported row, a stored rating and an entry of a backup are each a [`Mention`], and [`identify`] is the one rule
//! for them all. Ids decide where both sides have one of a kind. Otherwise the title, the year and the kind do.

mod fingerprint;
mod groups;
#[cfg(feature = "import")]
pub(crate) mod join;
mod locate;
mod mention;

use self::groups::Groups;
use self::locate::{BY_ID, EXACT, Locator};
use self::mention::Ids;
pub use self::mention::Mention;
use crate::Dataset;
use crate::catalog::Found;
use crate::order::order_by;

/// What a mention turned out to be.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// The same number for mentions of the same thing, in the catalogue or not: the place of the first of them.
    pub group: u32,
    /// The item's index, where it is known.
    pub item: Option<u32>,
    /// Whether an id found the item, and not a title.
    pub is_by_id: bool,
    /// The items that it may be, best known first, where only its writer can say.
    pub candidates: Vec<u32>,
    /// Whether its own id now belongs to another item, or may.
    pub is_displaced: bool,
}

/// What a mention of an item without a title should carry as its [`Mention::fingerprint`]. `None` where every item has
/// a title.
pub fn fingerprint(data: &Dataset) -> Option<String> {
    data.catalog().items().iter().any(|item| item.title.is_empty()).then(|| fingerprint::of(data))
}

/// Finds each mention's item in `data`, and the mentions that are about the same thing.
///
/// ```
/// use rectree::identity::{Mention, identify};
///
/// let films = rectree::format::read(rectree::DEFAULT_DATA)?;
/// let (mut by_title, mut by_id) = (Mention::default(), Mention::default());
/// (by_title.title, by_title.year) = ("Se7en".into(), Some(1995));
/// by_id.imdb = "tt0114369".into();
/// let found = identify(&[by_title, by_id], &films);
/// assert_eq!((found[1].group, found[1].item), (0, found[0].item));
/// # Ok::<(), rectree::Error>(())
/// ```
pub fn identify(mentions: &[Mention], data: &Dataset) -> Vec<Identity> {
    let locator = Locator::new(data);
    let mut identities = vec![Identity::default(); mentions.len()];
    let mut claims = Vec::new();
    for (at, mention) in mentions.iter().enumerate() {
        match locator.locate(mention) {
            Found::Item { item, rank } => claims.push(Claim { at, item, rank }),
            Found::Perhaps(candidates) => identities[at].candidates = candidates,
            Found::Nothing => {}
        }
    }
    // By item, and for each item the surest first.
    let order = order_by(claims.iter().map(|claim| claim.item << 8 | u32::from(claim.rank)));
    let claims: Vec<Claim> = order.iter().map(|&at| claims[at as usize]).collect();
    let mut groups = Groups::new(mentions);
    for rivals in claims.chunk_by(|a, b| a.item == b.item) {
        award(rivals, mentions, &mut identities);
        let winners: Vec<u32> =
            rivals.iter().filter(|claim| identities[claim.at].item.is_some()).map(|claim| claim.at as u32).collect();
        groups.join(&winners);
    }
    groups.join_namesakes(&|at| identities[at].item.is_none());
    for (at, (identity, mention)) in (0..).zip(identities.iter_mut().zip(mentions)) {
        identity.group = groups.first(at);
        identity.is_displaced = locator.own_item(mention).is_some_and(|item| identity.item != Some(item));
    }
    identities
}

/// The mention `at` fits `item`, the more surely the lower its `rank`.
#[derive(Clone, Copy)]
struct Claim {
    at: usize,
    item: u32,
    rank: u8,
}

/// Gives one item to those of its `rivals` that can be the same thing. Two films of one title and year cannot both be
/// the catalogue's: the surer claim wins, and between equals their writer is asked.
fn award(rivals: &[Claim], mentions: &[Mention], identities: &mut [Identity]) {
    let mut held = Ids::default();
    let mut is_open = false;
    for equals in rivals.chunk_by(|a, b| a.rank == b.rank) {
        let Claim { item, rank, .. } = equals[0];
        let ids = |claim: &Claim| mentions[claim.at].ids();
        let fits = |claim: &Claim| rank == BY_ID || !ids(claim).contradicts(&held);
        let joined = Ids::agreed(&mut equals.iter().filter(|claim| fits(claim)).map(ids));
        is_open |= rank != BY_ID && joined.is_none();
        for claim in equals {
            let identity = &mut identities[claim.at];
            if fits(claim) && !is_open {
                (identity.item, identity.is_by_id) = (Some(item), rank == BY_ID);
            } else if fits(claim) || rank == EXACT {
                identity.candidates = vec![item];
            }
        }
        // An item may have had another own id before, so its present one rules nothing out.
        held = held.with(&joined.unwrap_or(ids(&equals[0])).without_own());
    }
}
