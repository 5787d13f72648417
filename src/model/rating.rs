//! Liking: ridge regression of the visitor's ratings on all the advisors at once, solved with one unknown a rating.

use std::cell::Cell;

use super::Model;
use super::baseline::{ITEM_PRIOR, USER_PRIOR};
use super::kernel::{Described, Emphasis, Kernel, Weights};
use super::panel::Panel;
use super::visitor::Visitor;
use crate::linalg::{Block, add_blocks, add_scaled, dot, dot_blocks, multiply};
use crate::linalg::{Square, conjugate_gradients};

/// The variance of a rating that no advisor, nor its series, can account for: the ridge.
const NOISE: f32 = 0.38;
/// The emphasis on a panel of [`REFERENCE_SEATS`], and the power of the panel's size by which it grows.
const OPINION: f32 = 0.68;
const SEEN: f32 = 0.33;
const REFERENCE_SEATS: f32 = 1000.0;
const GROWTH: f32 = 0.25;
const TASTE: f32 = 0.15;
const GENRE: f32 = 0.055;
const ERA: f32 = 0.036;
const SERIES: f32 = 0.3;
/// The data's users show how far a visitor's generosity may vary, but mixing them can hide some of it.
const LEAST_CONSTANT: f32 = 0.17;
const AVERAGE: f32 = 0.2;
const FAME: f32 = 0.006;

/// The longest history that is solved directly. Past it, iteration is quicker.
const DIRECT_LIMIT: usize = 100;
const TOLERANCE: f32 = 0.03;
/// The noise and what the traits leave of an item's product with itself, roughly, in the guess that speeds the iteration.
const UNTRAITED: f32 = 1.2;
/// The longest history whose ratings are left out one at a time. Past it, a tenth is left out at a time.
const LEAVE_ONE_OUT_LIMIT: usize = 500;
const FOLDS: usize = 10;

/// Imaginary ratings of usual spread that hold back the spread of an item, and of a visitor.
const ITEM_SPREAD_PRIOR: f32 = 20.0;
const VISITOR_SPREAD_PRIOR: f32 = 10.0;
/// The variance of a newcomer's ratings that is unexplained.
const USUAL_VARIANCE: f32 = 0.75;
/// A visitor's first ratings are of famous items, and leave more unknown than their number suggests.
const UNKNOWN_VISITOR: f32 = 3.0;
/// Half the width of a range that holds four ratings in five, in standard deviations.
const RANGE_WIDTH: f32 = 1.25;

/// What a visitor's ratings say about their other ratings.
pub struct Liking<'a> {
    model: &'a Model,
    visitor: &'a Visitor,
    kernel: Kernel<'a>,
    rated: Described,
    /// Each rating less its item's offset.
    surprises: Vec<f32>,
    /// How hard each rating pulls on the items that are like its own.
    pulls: Vec<f32>,
    weights: Weights,
    /// Some items whose values were asked for, since a list asks twice.
    recent: [Cell<Option<(u32, f32)>>; 256],
}

fn emphasis(model: &Model, panel: &Panel) -> Emphasis {
    let growth = (panel.users.len() as f32 / REFERENCE_SEATS).powf(GROWTH);
    Emphasis {
        opinion: OPINION * growth,
        seen: SEEN * growth,
        taste: TASTE,
        genre: GENRE,
        era: ERA,
        series: SERIES,
        constant: model.baseline.generosity_variance.max(LEAST_CONSTANT),
        average: AVERAGE,
        fame: FAME,
    }
}

/// The visitor's kernel, and each of their ratings less its item's offset.
fn kernel_and_surprises<'a>(model: &'a Model, visitor: &'a Visitor) -> (Kernel<'a>, Vec<f32>) {
    let kernel = Kernel::new(model, &visitor.panel, emphasis(model, &visitor.panel), visitor.member);
    let surprise = |(&item, value): (&u32, &f32)| value - kernel.profile(item).offset;
    let surprises = visitor.items.iter().zip(&visitor.values).map(surprise).collect();
    (kernel, surprises)
}

fn pulls(kernel: &Kernel, rated: &Described, surprises: &[f32]) -> Vec<f32> {
    if surprises.len() <= DIRECT_LIMIT {
        return kernel.gram(rated).invert(NOISE).solve_numbers(surprises);
    }
    // The traits hold the kernel's strongest directions, and a system of them alone is small.
    let regression = Square::sum_of_outers(rated.traits.iter().copied()).invert(UNTRAITED);
    let guess = |target: &[f32]| {
        let mut blend = [Block::ZERO; 2];
        rated.traits.iter().zip(target).for_each(|(traits, &amount)| add_blocks(&mut blend, amount, traits));
        let weights = regression.solve(&blend);
        rated.traits.iter().zip(target).map(|(traits, amount)| amount - dot_blocks(traits, &weights)).collect()
    };
    conjugate_gradients(surprises, TOLERANCE, guess, |amounts| {
        let mut image = kernel.products(rated, &kernel.combine(rated, amounts));
        add_scaled(&mut image, NOISE, amounts);
        image
    })
}

impl<'a> Liking<'a> {
    pub fn fit(model: &'a Model, visitor: &'a Visitor) -> Self {
        let (kernel, surprises) = kernel_and_surprises(model, visitor);
        let rated = kernel.describe(visitor.items.clone());
        let pulls = pulls(&kernel, &rated, &surprises);
        let weights = kernel.combine(&rated, &pulls);
        Self { model, visitor, kernel, rated, surprises, pulls, weights, recent: [const { Cell::new(None) }; _] }
    }

    /// The rating expected for `item`, in the model's units.
    pub fn value(&self, item: u32) -> f32 {
        let recent = &self.recent[item as usize % self.recent.len()];
        let known = recent.get().filter(|known| known.0 == item).map(|known| known.1);
        let value = known
            .unwrap_or_else(|| self.model.baseline.items[item as usize] + self.kernel.product(item, &self.weights));
        recent.set(Some((item, value)));
        value
    }

    /// The rating expected for an item of which nothing is known.
    pub fn unlisted_value(&self) -> f32 {
        self.surprises.iter().sum::<f32>() / (self.surprises.len() as f32 + USER_PRIOR)
    }

    /// How far from the expected rating four real ones in five fall. It is wider for a film that divides people, for a
    /// visitor whom the advisors fit badly, and where either has few ratings.
    pub fn half_range(&self, item: Option<u32>) -> f32 {
        let panel = &self.visitor.panel;
        let (disagreement, raters) =
            item.map_or((0.0, 0.0), |item| (panel.disagreement[item as usize], panel.column(item).len() as f32));
        let divisiveness = (disagreement / panel.usual_disagreement + ITEM_SPREAD_PRIOR) / (raters + ITEM_SPREAD_PRIOR);
        // Close to the sum of the squared leave-one-out errors, without the inverse that those would need.
        let missed = dot(&self.surprises, &self.pulls).powi(2) / (dot(&self.pulls, &self.pulls) + 1e-9);
        let count = self.pulls.len() as f32;
        let variance = (missed + USUAL_VARIANCE * VISITOR_SPREAD_PRIOR) / (count + VISITOR_SPREAD_PRIOR);
        let unknown_offsets = UNKNOWN_VISITOR / (count + 8.0) + 1.0 / (raters + ITEM_PRIOR);
        RANGE_WIDTH * (variance * divisiveness + unknown_offsets).sqrt()
    }

    /// Each rating's share of `item`'s value. With the item's offset they add up to it.
    pub fn shares(&self, item: u32) -> Vec<f32> {
        let weights = self.kernel.combine(&self.kernel.describe(vec![item]), &[1.0]);
        let mut shares = self.kernel.products(&self.rated, &weights);
        multiply(&mut shares, &self.pulls);
        shares
    }
}

/// The value expected for each of the visitor's rated items from their other ratings.
pub fn left_out_values(model: &Model, visitor: &Visitor) -> Vec<f32> {
    let (Visitor { items, values, .. }, (kernel, surprises)) = (visitor, kernel_and_surprises(model, visitor));
    if items.len() <= LEAVE_ONE_OUT_LIMIT {
        let inverse = kernel.gram(&kernel.describe(items.clone())).invert(NOISE);
        let pulls = inverse.solve_numbers(&surprises);
        let errors = pulls.into_iter().zip(inverse.diagonal()).map(|(pull, precision)| pull / precision);
        return values.iter().zip(errors).map(|(value, error)| value - error).collect();
    }
    let mut expected = vec![0.0; items.len()];
    for fold in 0..FOLDS {
        let kept = (0..items.len()).filter(|at| at % FOLDS != fold);
        let (kept, theirs): (Vec<u32>, Vec<f32>) = kept.map(|at| (items[at], surprises[at])).unzip();
        let kept = kernel.describe(kept);
        let weights = kernel.combine(&kept, &pulls(&kernel, &kept, &theirs));
        for at in (fold..items.len()).step_by(FOLDS) {
            expected[at] = values[at] - surprises[at] + kernel.product(items[at], &weights);
        }
    }
    expected
}
