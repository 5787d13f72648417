//! A shelf for each group of likes, the most promising first.
//!
//! ```text
//! score_i · [i has the group's theme] · exp(FOCUS·cos(t_i, group) + TAG·[i has its tag] + BREADTH·Σ_f want_f)
//! ```
//!
//! `f` runs over the item's genres and tags that no shelf has yet.

use super::{Shelver, Subject};
use crate::linalg::{Block, Scored, highest, top};
use crate::model::Query;
use crate::model::fit::features::{Features, Field};
use crate::model::groups::{Group, groups};
use crate::rank::ranked;

/// The most groups of likes. Where there are fewer than `LEAST_TASTES`, the best candidates suggest more.
const TASTES: usize = 6;
const LEAST_TASTES: usize = 5;
const SUGGESTERS: usize = 12;
/// With this many likes, one that is below the visitor's own mean shows no taste.
const LONG_HISTORY: usize = 50;
/// Less focus and more breadth reach more of what a visitor likes, but put cartoons among violent dramas.
const FOCUS: f32 = 2.5;
const TAG: f32 = 0.8;
const BREADTH: f32 = 0.1;
/// A shelf is chosen from this many times its length.
const POOL: usize = 2;
/// The part of a group that must have its theme, and its tag.
const THEME_SHARE: f32 = 0.5;
const TAG_SHARE: f32 = 0.25;
/// A like stands for a shelf only if its cosine with the group is above this.
const EXEMPLARY: f32 = 0.5;

struct Taste {
    direction: Block,
    /// A genre or a language.
    theme: Option<u32>,
    /// The group's items that have it.
    members: Vec<u32>,
    /// For each item, the factor for its theme and its cosine.
    closeness: Vec<f32>,
}

impl Shelver<'_> {
    pub(super) fn add_tastes(&mut self) {
        let query = self.query;
        let likes: Vec<usize> = (0..query.items.len()).filter(|&at| query.is_liked[at]).collect();
        let keen = likes.iter().filter(|&&at| likes.len() < LONG_HISTORY || query.values[at] >= query.mean_value);
        let keen: Vec<u32> = keen.map(|&at| query.items[at]).collect();
        if keen.is_empty() {
            return;
        }
        let (mut themes, mut wants) = (Vec::new(), wants(query));
        let tastes = self.tastes(&keen, TASTES, &mut themes);
        for at in highest(tastes.iter().map(|taste| self.promise(taste)).collect()) {
            self.add_taste(&tastes[at as usize], &mut wants);
        }
        for _ in self.stacks.len()..LEAST_TASTES {
            let best = ranked(self.party, self.interests.clone(), &[query.voted()], 0.0, SUGGESTERS);
            let best: Vec<u32> = best.into_iter().map(Scored::place).collect();
            let suggested = self.tastes(&best, 2, &mut themes.clone());
            let is_new = |taste: &&Taste| taste.theme.is_some_and(|theme| !themes.contains(&theme));
            let Some(taste) = suggested.iter().find(is_new) else { break };
            themes.extend(taste.theme);
            self.add_taste(taste, &mut wants);
        }
    }

    /// Each takes a theme that is not among the `themes` if it has one, and adds it to them.
    fn tastes(&self, items: &[u32], most: usize, themes: &mut Vec<u32>) -> Vec<Taste> {
        let (features, tree) = (&self.model.features, self.model.taste_tree());
        let is_theme = |id: u32| match features.field(id) {
            Field::Genre => !features.is_format(self.model.data.catalog(), id),
            _ => features.is_rare_language(id),
        };
        let taste = |Group { items: mut members, direction }| {
            let theme = distinctive(features, &members, THEME_SHARE, &|id| is_theme(id) && !themes.contains(&id))
                .or_else(|| distinctive(features, &members, THEME_SHARE, &is_theme));
            themes.extend(theme);
            let has_theme = |item: u32| theme.is_none_or(|id| features.has(item, id));
            members.retain(|&item| has_theme(item));
            let closeness = |item: u32| {
                if has_theme(item) { (FOCUS * (tree.tastes.affinity(item, &direction) - 1.0)).exp() } else { 0.0 }
            };
            Taste { direction, theme, members, closeness: (0..self.interests.len() as u32).map(closeness).collect() }
        };
        groups(&tree.tastes, &tree.partition, items, most).into_iter().map(taste).collect()
    }

    /// The interest of the shelf that a taste would get.
    fn promise(&self, taste: &Taste) -> f32 {
        let best = top(&self.weighted(|item| taste.closeness[item as usize]), self.count);
        best.iter().map(|own| self.interests[own.place() as usize]).sum()
    }

    fn add_taste(&mut self, Taste { direction, theme, members, closeness }: &Taste, wants: &mut [f32]) {
        let (features, tree) = (&self.model.features, self.model.taste_tree());
        let is_new_tag = |id: u32| {
            let is_named = |subject: &Subject| matches!(subject, Subject::Taste { tag, .. } if *tag == Some(id));
            features.field(id) == Field::Tag && !self.stacks.iter().any(|stack| is_named(&stack.subject))
        };
        let tag = distinctive(features, members, TAG_SHARE, &is_new_tag).filter(|_| members.len() > 1);
        let has_tag = |item: u32| tag.is_some_and(|id| features.has(item, id));
        let boost = TAG.exp();
        let interests = self.weighted(|item| closeness[item as usize] * if has_tag(item) { boost } else { 1.0 });
        let ones = vec![1.0; members.len()];
        let candidates = ranked(self.party, interests, &[(members, &ones)], 0.0, self.count.saturating_mul(POOL));
        let items = broadest(features, candidates, wants, self.count);
        // A title must be true of most of its shelf.
        let is_common =
            |id: u32| is_new_tag(id) && 2 * items.iter().filter(|&&item| features.has(item, id)).count() > items.len();
        let tag = distinctive(features, members, TAG_SHARE / 2.0, &is_common);
        let typicality = |item: u32| {
            let (affinity, has_tag) =
                (tree.tastes.affinity(item, direction), tag.is_some_and(|id| features.has(item, id)));
            f32::from(closeness[item as usize] > 0.0 && affinity > EXEMPLARY)
                * affinity.powi(4)
                * (1.0 + f32::from(has_tag))
        };
        let subject = Subject::Taste { leaf: tree.partition.leaf(direction), theme: *theme, tag };
        self.add(subject, self.examples(&typicality), items);
    }
}

/// For each genre and tag, about the chance that the visitor wants it: high if it is common, or among their likes.
fn wants(query: &Query) -> Vec<f32> {
    let features = &query.model.features;
    let mut counts: Vec<f32> = (0..features.fields.len() as u32).map(|id| 100.0 * features.share(id)).collect();
    let likes = query.items.iter().zip(&query.is_liked).filter(|(_, is_liked)| **is_liked);
    likes.flat_map(|(&item, _)| features.of_item(item)).for_each(|feature| counts[feature.id as usize] += 1.0);
    let want =
        |(count, field): (f32, &Field)| f32::from(matches!(field, Field::Genre | Field::Tag)) * count / (count + 3.0);
    counts.into_iter().zip(&features.fields).map(want).collect()
}

/// `count` of the `candidates`, chosen greedily. Each meets its features' `wants`.
fn broadest(features: &Features, mut candidates: Vec<Scored>, wants: &mut [f32], count: usize) -> Vec<u32> {
    let next = || {
        let worth = |own: &Scored| {
            let met: f32 = features.of_item(own.place()).iter().map(|feature| wants[feature.id as usize]).sum();
            own.score() * (BREADTH * met).exp()
        };
        let item = candidates.remove(highest(candidates.iter().map(worth).collect()).next()? as usize).place();
        features.of_item(item).iter().for_each(|feature| wants[feature.id as usize] = 0.0);
        Some(item)
    };
    std::iter::from_fn(next).take(count).collect()
}

/// Of the features that `admit` takes and that `least` of the `items` have, the one that chance would explain worst.
fn distinctive(features: &Features, items: &[u32], least: f32, admit: &dyn Fn(u32) -> bool) -> Option<u32> {
    let mut shares = vec![0.0; features.fields.len()];
    let own = items.iter().flat_map(|&item| features.of_item(item));
    own.for_each(|feature| shares[feature.id as usize] += 1.0 / items.len() as f32);
    let surprise = |(id, share): (u32, f32)| {
        if share >= least - 1e-4 && admit(id) { share * (share / features.share(id)).ln() } else { 0.0 }
    };
    highest((0..).zip(shares).map(surprise).collect()).next()
}
