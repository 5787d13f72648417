//! A history in the model's terms, with its place in the tree and its panel.

use std::cell::OnceCell;
use std::sync::Arc;

use super::Model;
use super::fit::features::Field;
use super::fit::panel::Panel;
use super::score::interest::Interest;
use super::score::kernel::{Kernel, Variances};
use super::score::rating::{Regression, left_out_values};
use super::score::votes::Votes;
use crate::ratings::{GivenRating, History, Rated};

/// The size of panel for which the advisors' variances are given.
const USUAL_SEATS: f32 = 1000.0;
/// Mixing can hide some of how far users' biases vary.
const LEAST_USER_VARIANCE: f32 = 0.17;

/// Imaginary ratings of usual spread that hold back the spread of an item, and of a visitor.
const ITEM_SPREAD_PRIOR: f32 = 20.0;
const VISITOR_SPREAD_PRIOR: f32 = 10.0;
/// The variance of a newcomer's ratings that is unexplained.
const USUAL_VARIANCE: f32 = 0.75;
/// A visitor's first ratings are of famous items, and leave more unknown than their number suggests.
const UNKNOWN_VISITOR: f32 = 3.0;
/// Half the width of a range that holds four ratings in five, in standard deviations.
const RANGE_WIDTH: f32 = 1.25;

/// How far below both the crowd's mean and the visitor's own a prediction is low.
const LOW: f32 = 0.4;

pub struct Query<'a> {
    pub model: &'a Model,
    pub items: Vec<u32>,
    /// The ratings as `z`.
    pub values: Vec<f32>,
    /// Their mean, or zero.
    pub mean_value: f32,
    is_liked: OnceCell<Vec<bool>>,
    pub votes: Votes,
    /// How far the visitor is of the present public, from 0 to 1.
    pub present_share: f32,
    history: &'a History,
    pub panel: Arc<Panel>,
}

impl<'a> Query<'a> {
    pub fn new(model: &'a Model, history: &'a History) -> Self {
        let Model { borrowing, interactions, factors, .. } = model;
        let (items, values, strengths) = model.votes(history);
        let votes = Votes::new(&items, strengths, borrowing, &interactions.item_weights, factors);
        let panel = model.panel(&votes.factors, items.len());
        let present_share = model.popularity.present_share(&items);
        // Rounding must not put ratings that are all the same below their mean.
        let mean_value = values.iter().sum::<f32>() / values.len().max(1) as f32 - 1e-3;
        Self { model, items, values, mean_value, is_liked: OnceCell::new(), votes, present_share, history, panel }
    }

    /// For each rating, whether it reaches the crowd's mean, or is a like and reaches the visitor's own.
    pub fn is_liked(&self) -> &[bool] {
        let is_liked = |(&Rated { value, .. }, &z): (&Rated, &f32)| {
            self.model.data.scale().is_none_or(|scale| {
                z >= 0.0 || z >= self.mean_value && GivenRating { value, min: scale.min, max: scale.max }.is_like()
            })
        };
        self.is_liked.get_or_init(|| self.history.ratings().iter().zip(&self.values).map(is_liked).collect())
    }

    /// The rated items, and the vote for each.
    pub fn voted(&self) -> (&[u32], &[f32]) {
        (&self.items, &self.votes.of_ratings)
    }

    /// Whether a predicted value is too low for the item to be called recommended.
    pub fn is_low(&self, value: f32) -> bool {
        value < self.mean_value.clamp(-LOW, 0.0) - LOW
    }

    pub fn interest(&self) -> Interest<'a> {
        let Model { interactions, factors, params, .. } = self.model;
        let seat = self.history.member().and_then(|user| self.panel.seat_of(user));
        Interest::fit(interactions, factors, &self.panel, &self.votes, seat, params)
    }

    /// Each item's interest to the visitor's public, with what it borrows. None is negative.
    pub fn interests(&self, interest: &Interest, open: &[bool]) -> Vec<f32> {
        let Model { popularity, borrowing, .. } = self.model;
        if self.items.is_empty() {
            // All that is known of a stranger is that they are likelier to know what is popular.
            return popularity.mixed(self.present_share);
        }
        let mut interests = interest.of_each(open);
        interests.iter_mut().for_each(|interest| *interest = if *interest > 0.0 { *interest } else { 0.0 });
        popularity.transfer(&mut interests, self.present_share, |rates| borrowing.spread(rates));
        if let Some(together) = self.model.together() {
            together.add_to(&mut interests, &self.items, &self.votes.of_ratings, &self.model.params);
        }
        interests
    }

    pub fn regression(&self) -> Regression<'_> {
        Regression::fit(self.kernel(), &self.items, &self.values, self.model.params.noise)
    }

    /// The value expected for each rated item from the other ratings.
    pub fn left_out_values(&self) -> Vec<f32> {
        left_out_values(&self.kernel(), &self.items, &self.values, self.model.params.noise)
    }

    fn kernel(&self) -> Kernel<'_> {
        let params = &self.model.params;
        // More advisors know more.
        let growth = (self.panel.users.len() as f32 / USUAL_SEATS).sqrt().sqrt();
        let of_field = |field| match field {
            Field::Series => params.series_variance,
            // These say less than the genres do.
            Field::Era | Field::Audience | Field::Language => 0.6 * params.feature_variance,
            _ => params.feature_variance,
        };
        let variances = Variances {
            opinion: params.opinion_variance * growth,
            seen: params.seen_variance * growth,
            factors: params.factor_variance,
            fields: Field::ALL.map(of_field),
            constant: self.model.biases.user_variance.max(LEAST_USER_VARIANCE),
            bias: params.bias_variance,
            popularity: params.feature_variance / 5.0,
            opinion_prior: params.opinion_prior,
            seen_prior: params.opinion_prior / 4.0,
        };
        Kernel::new(self.model.ingredients(&self.panel), variances, self.history.member())
    }

    /// The value expected for an item of which nothing is known.
    pub fn unlisted_value(&self, regression: &Regression) -> f32 {
        regression.residuals.iter().sum::<f32>() / (self.items.len() as f32 + self.model.params.bias_prior)
    }

    /// How far from the expected value four real ones in five fall. It is wider for an item that divides people, for a
    /// visitor whom the advisors fit badly, and where either has few ratings.
    pub fn half_range(&self, regression: &Regression, item: Option<u32>) -> f32 {
        let (panel, count) = (&self.panel, self.items.len() as f32);
        let (squares, raters) =
            item.map_or((0.0, 0.0), |item| (panel.squares[item as usize], panel.column(item).len() as f32));
        let divisiveness = (squares / panel.mean_square + ITEM_SPREAD_PRIOR) / (raters + ITEM_SPREAD_PRIOR);
        let variance =
            (regression.squared_error() + USUAL_VARIANCE * VISITOR_SPREAD_PRIOR) / (count + VISITOR_SPREAD_PRIOR);
        let unknown_biases = UNKNOWN_VISITOR / (count + 8.0) + 1.0 / (raters + self.model.params.bias_prior);
        RANGE_WIDTH * (variance * divisiveness + unknown_biases).sqrt()
    }
}
