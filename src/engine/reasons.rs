//! Which of a visitor's ratings to name as the reasons for an item, or against it.

use super::{Engine, Facet, FacetKind, Reason};
use crate::linalg::{descending, highest};
use crate::model::fit::features::Field;
use crate::model::kinship::Kinship;
use crate::model::{Model, Query};
use crate::rank::Outlook;
use crate::ratings::{History, Rated};

const REASONS: usize = 2;
/// They are chosen among this many of the ratings with the largest effects.
const CONTENDERS: usize = 10;
/// A later reason must be at least this part as strong as the first.
const WEAKEST: f32 = 0.25;
const SHARED: usize = 3;

impl Engine {
    /// `effects` are the ratings' shares of `item`'s interest.
    pub(super) fn because(
        &self,
        history: &History,
        outlook: &Outlook,
        item: u32,
        mut effects: Vec<f32>,
    ) -> Vec<Reason> {
        if outlook.is_low(item) {
            return Vec::new();
        }
        let total: f32 = effects.iter().filter(|&&effect| effect > 0.0).sum::<f32>() + f32::MIN_POSITIVE;
        let is_liked = outlook.query.is_liked();
        effects.iter_mut().zip(is_liked).for_each(|(effect, &is_liked)| *effect *= f32::from(is_liked) / total);
        self.akin(history, item, &effects, &|at| effects[at].into())
    }

    /// `shares` are the ratings' shares of `item`'s predicted value.
    pub(super) fn against(&self, history: &History, query: &Query, item: u32, shares: &[f32]) -> Vec<Reason> {
        let effects: Vec<f32> =
            shares.iter().zip(query.is_liked()).map(|(share, &is_liked)| -share * f32::from(!is_liked)).collect();
        self.akin(history, item, &effects, &|at| self.model().biases.distance(shares[at]))
    }

    /// The ratings of items akin to `item` with the largest product of effect and kinship.
    fn akin(&self, history: &History, item: u32, effects: &[f32], share: &dyn Fn(usize) -> f64) -> Vec<Reason> {
        let Model { features, factors, borrowing, .. } = self.model();
        let (kinship, ratings) = (Kinship::of(features, factors, borrowing, item), history.ratings());
        // A rated item would always be its own best reason.
        let others = highest(effects.to_vec()).map(|at| at as usize).filter(|&at| ratings[at].item != item);
        let contenders: Vec<usize> = others.take(CONTENDERS).collect();
        let strength = |&at: &usize| {
            // That two things are bought together is a reason in itself.
            let kinship = self.data.scale().map_or(1.0, |_| kinship.strength(ratings[at].item));
            if kinship >= 1.0 { effects[at] * kinship * kinship } else { 0.0 }
        };
        let best: Vec<_> = descending(contenders.iter().map(strength).collect()).take(REASONS).collect();
        let reason = |at: usize| Reason {
            shared: kinship.shared(ratings[at].item).filter_map(|id| self.facet(id)).take(SHARED).collect(),
            ..self.reason(ratings[at], share(at))
        };
        let strong = best.iter().filter(|own| own.score() >= WEAKEST * best[0].score());
        strong.map(|own| reason(contenders[own.place() as usize])).collect()
    }

    pub(super) fn reason(&self, rated: Rated, share: f64) -> Reason {
        let (item, rating) = (self.data.catalog().item(rated.item), self.data.scale().map(|_| rated.value));
        Reason { item: item.id.clone(), title: item.name().into(), rating, share, shared: Vec::new() }
    }

    /// `None` for a feature that has no name to show.
    pub(super) fn facet(&self, feature: u32) -> Option<Facet> {
        let features = &self.model().features;
        let kind = match features.field(feature) {
            Field::Genre => FacetKind::Genre,
            Field::Language => FacetKind::Language,
            Field::Series => FacetKind::Series,
            Field::Creator => FacetKind::Creator,
            Field::Cast => FacetKind::Cast,
            Field::Tag => FacetKind::Tag,
            Field::Era | Field::Novelty | Field::Audience => return None,
        };
        let name = features.name(self.data.catalog(), feature);
        (!features.is_format(self.data.catalog(), feature)).then(|| Facet { kind, name: name.into() })
    }
}
