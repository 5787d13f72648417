//! Shelves for a visitor's tastes. Groups of their likes, and of their best candidates, each offer a few subjects. The
//! subjects that hold most of the best candidates come first, and then any taste that they leave out.
//!
//! ```text
//! score_i · [i has the theme] · [cos(t_i, group) > GATE] · exp(BREADTH·Σ_f want_f)
//! ```
//!
//! `f` runs over the item's genres and tags that no shelf has yet.

use super::themes::{broadest, distinctive, wants};
use super::{Shelver, Stack, Subject};
use crate::linalg::{Block, Scored, highest};
use crate::model::fit::features::Field;
use crate::model::groups::{Group, groups};
use crate::rank::ranked;

/// The most groups of likes and of candidates, and the most themes that each offers.
const GROUPS: usize = 6;
const THEMES: usize = 3;
/// So many of the best candidates are grouped, and so many judge an offer.
const GROUPED: usize = 40;
const JUDGES: usize = 80;
/// So many shelves are chosen by their promise, and so many more at most for tastes that have none.
const PROMISING: usize = 5;
const LEFT_OUT: usize = 2;
/// An offer's promise counts this much more if it is from a group of likes, and this much less if its theme is taken.
const OWN_TASTE: f32 = 1.1;
const SAME_THEME: f32 = 0.85;
/// With this many likes, one that is below the visitor's own mean shows no taste.
const LONG_HISTORY: usize = 50;
/// The least cosine of a shelf's item with its group.
const GATE: f32 = 0.15;
/// Films for children are kept off the shelf of a group in which under this part are such.
const FAMILY_SHARE: f32 = 0.12;
/// How much an item gains for the tag that must tell its shelf from another of the same theme.
const TAG_BOOST: f32 = 2.5;
const BREADTH: f32 = 0.22;
/// A shelf is chosen from this many times its length.
const POOL: usize = 4;
/// The part of a shelf that must have the tag or the second genre in its title, or fit a taste to serve it.
const MOST: f32 = 0.6;
/// The part of a group that must have its theme, and its tag.
const THEME_SHARE: f32 = 0.5;
const TAG_SHARE: f32 = 0.25;
/// A like stands for a shelf only if its mean cosine with the shelf's items is above this.
const EXEMPLARY: f32 = 0.45;

/// What a shelf could be about.
struct Offer {
    direction: Block,
    /// A genre or a language.
    theme: Option<u32>,
    /// The group's items that have it.
    members: Vec<u32>,
    /// The feature of being for children, if the group is not.
    unfit: Option<u32>,
    /// Whether the group is of likes, and whether the theme is its most distinctive.
    is_liked: bool,
    is_main: bool,
}

impl Shelver<'_> {
    pub(super) fn add_tastes(&mut self) {
        let query = self.query;
        let likes: Vec<usize> = (0..query.items.len()).filter(|&at| query.is_liked()[at]).collect();
        let keen = likes.iter().filter(|&&at| likes.len() < LONG_HISTORY || query.values[at] >= query.mean_value);
        let keen: Vec<u32> = keen.map(|&at| query.items[at]).collect();
        if keen.is_empty() {
            return;
        }
        let judges = ranked(self.party, self.interests.clone(), &[query.voted()], 0.0, JUDGES);
        let best: Vec<u32> = judges.iter().take(GROUPED).map(|one| one.place()).collect();
        let (mut offers, mut taken, mut wants) = (self.offers(&keen, true), Vec::<Offer>::new(), wants(query));
        offers.extend(self.offers(&best, false));
        while taken.len() < PROMISING {
            let promises = offers.iter().map(|offer| self.promise(offer, &judges, &taken)).collect();
            let Some(at) = highest(promises).next() else { break };
            let offer = offers.remove(at as usize);
            taken.extend(self.add_taste(&offer, &mut wants).then_some(offer));
        }
        offers.retain(|offer| offer.is_liked && offer.is_main);
        while taken.len() < PROMISING + LEFT_OUT {
            let Some(at) = highest(offers.iter().map(|offer| MOST - self.served(offer)).collect()).next() else {
                break;
            };
            let offer = offers.remove(at as usize);
            taken.extend(self.add_taste(&offer, &mut wants).then_some(offer));
        }
        self.name_examples(&taken);
    }

    /// A like stands only for the shelf that it is closest to. The `taken` offers are those of the shelves so far.
    fn name_examples(&mut self, taken: &[Offer]) {
        let tastes = &self.model.taste_tree().tastes;
        let centre = |Stack { items, .. }: &Stack| {
            let weight = |&item: &u32| tastes.items[item as usize].inverse_length() / items.len() as f32;
            tastes.of_votes(items, &items.iter().map(weight).collect::<Vec<_>>())
        };
        let centres: Vec<Block> = self.stacks.iter().map(centre).collect();
        for (at, offer) in taken.iter().enumerate() {
            let typicality = |item: u32| {
                let affinity = tastes.affinity(item, &centres[at]);
                let is_closest = || centres.iter().all(|other| tastes.affinity(item, other) <= affinity);
                if affinity > EXEMPLARY && self.fits(offer, item) && is_closest() { affinity.powi(4) } else { 0.0 }
            };
            self.stacks[at].examples = self.examples(&typicality);
        }
    }

    fn offers(&self, items: &[u32], is_liked: bool) -> Vec<Offer> {
        let (model, mut offers) = (self.model, Vec::new());
        let (features, tree) = (&model.features, model.taste_tree());
        let is_theme = |id| self.is_theme(id);
        for Group { items, direction } in groups(&tree.tastes, &tree.partition, items, GROUPS) {
            let mut themes: Vec<_> =
                distinctive(features, &items, THEME_SHARE, &is_theme).take(THEMES).map(Some).collect();
            themes.resize(themes.len().max(1), None);
            let is_rare = |&id: &u32| {
                (items.iter().filter(|&&item| features.has(item, id)).count() as f32)
                    < FAMILY_SHARE * items.len() as f32
            };
            let unfit = features.family.filter(is_rare);
            for (place, theme) in themes.into_iter().enumerate() {
                let members =
                    items.iter().copied().filter(|&item| theme.is_none_or(|id| features.has(item, id))).collect();
                offers.push(Offer { direction, theme, members, unfit, is_liked, is_main: place == 0 });
            }
        }
        offers
    }

    fn is_theme(&self, id: u32) -> bool {
        let features = &self.model.features;
        match features.field(id) {
            Field::Genre => !features.is_format(self.model.data.catalog(), id),
            _ => features.is_rare_language(id),
        }
    }

    fn fits(&self, offer: &Offer, item: u32) -> bool {
        let has = |id: u32| self.model.features.has(item, id);
        self.model.taste_tree().tastes.affinity(item, &offer.direction) > GATE
            && offer.theme.is_none_or(has)
            && !offer.unfit.is_some_and(has)
    }

    /// The score of the best of the `judges` that its shelf could still have.
    fn promise(&self, offer: &Offer, judges: &[Scored], taken: &[Offer]) -> f32 {
        let open = judges.iter().filter(|one| self.interests[one.place() as usize] > 0.0);
        let scores = open.filter(|one| self.fits(offer, one.place())).map(|one| one.score());
        let repeats = taken.iter().filter(|other| other.theme == offer.theme).count();
        scores.take(self.count).sum::<f32>()
            * SAME_THEME.powi(repeats as i32)
            * if offer.is_liked { OWN_TASTE } else { 1.0 }
    }

    /// The largest part of any shelf that fits the offer.
    fn served(&self, offer: &Offer) -> f32 {
        let share =
            |items: &[u32]| items.iter().filter(|&&item| self.fits(offer, item)).count() as f32 / items.len() as f32;
        self.stacks.iter().map(|stack| share(&stack.items)).fold(0.0, f32::max)
    }

    /// Says whether the offer had items enough, and a title of its own.
    fn add_taste(&mut self, offer: &Offer, wants: &mut Vec<f32>) -> bool {
        let (features, tree) = (&self.model.features, self.model.taste_tree());
        let Offer { direction, theme, members, .. } = offer;
        let titles = self.stacks.iter().filter_map(|stack| match stack.subject {
            Subject::Taste { theme, tag, .. } => Some((theme, tag)),
            _ => None,
        });
        let is_new_tag = |id: u32| features.field(id) == Field::Tag && titles.clone().all(|(_, tag)| tag != Some(id));
        // A theme that has a shelf already needs a tag to tell the two apart.
        let needs_tag = titles.clone().any(|own| own == (*theme, None));
        let tag = distinctive(features, members, TAG_SHARE, &is_new_tag).next().filter(|_| needs_tag);
        let boost = |item: u32| if tag.is_some_and(|id| features.has(item, id)) { TAG_BOOST } else { 1.0 };
        // The theme's index rules most of a large catalogue out unread.
        let mut interests = theme.map_or_else(|| self.interests.clone(), |id| features.masked(id, &self.interests));
        for (item, interest) in (0..).zip(&mut interests).filter(|(_, interest)| **interest > 0.0) {
            *interest *= if self.fits(offer, item) { boost(item) } else { 0.0 };
        }
        let ones = vec![1.0; members.len()];
        let candidates = ranked(
            self.party,
            interests,
            &[(members, &ones), self.query.voted()],
            0.0,
            self.count.saturating_mul(POOL),
        );
        let mut unmet = wants.clone();
        let items = broadest(features, candidates, &mut unmet, BREADTH, self.count);
        let is_second_genre = |id: u32| {
            let is_named = titles.clone().any(|own| own == (*theme, Some(id)) || own == (Some(id), *theme));
            self.is_theme(id) && theme.is_some_and(|theme| theme != id) && !is_named
        };
        let tag = distinctive(features, &items, MOST, &is_new_tag)
            .chain(distinctive(features, &items, MOST, &is_second_genre))
            .next();
        if needs_tag && tag.is_none() {
            return false;
        }
        let subject = Subject::Taste { leaf: tree.partition.leaf(direction), theme: *theme, tag };
        let is_added = self.add(subject, Vec::new(), items);
        if is_added {
            *wants = unmet;
        }
        is_added
    }
}
