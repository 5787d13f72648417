//! Each stage against its equation, written out plainly over dense matrices.

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::fit::features::Field;
use super::fit::panel::STEPS;
use super::score::content::Content;
use super::score::interest::ridge;
use super::{Model, Params, Query};
use crate::catalog::{Catalog, Item, Related};
use crate::linalg::{BLOCK, Scored};
use crate::ratings::{Entry, History, Rated, Scale};
use crate::{About, Dataset};

type Dense = Vec<Vec<f64>>;

const USERS: usize = 90;
const ITEMS: usize = 140;

/// Three tastes. The last ten items have no ratings, and every fifth resembles two others.
fn model(params: Params) -> Model {
    let mut random = Pcg32::seed_from_u64(1);
    let item = |at: usize| Item {
        title: if at < 60 { format!("Saga {}: {at}", char::from(b'a' + at as u8 % 23)) } else { String::new() },
        year: Some(1950 + at as i16 / 2),
        genres: vec![at as u16 % 3],
        tags: format!("tag {}|mood {}", at % 7, at % 4),
        related: [3, 6].map(|weight| Related { item: (at as u32 + u32::from(weight)) % 100, weight })[..]
            .iter()
            .copied()
            .filter(|_| at.is_multiple_of(5))
            .collect(),
        expected_popularity: (at >= ITEMS - 10).then_some(30.0),
        ..Item::bare(at.to_string())
    };
    let mut entries = Vec::new();
    for (user, item) in (0..USERS as u32).flat_map(|user| (0..ITEMS as u32 - 10).map(move |item| (user, item))) {
        let is_own = user % 3 == item % 3;
        if random.random_bool(if is_own { 0.5 } else { 0.1 }) {
            entries.push(Entry { user, item, value: f64::from(random.random_range(1..=3) + 2 * u8::from(is_own)) });
        }
    }
    let catalog = Catalog::new((0..ITEMS).map(item).collect(), ["a", "b", "c"].map(String::from).to_vec());
    Model::fit(Arc::new(Dataset::new(About::default(), Some(Scale::HALF_STARS), catalog, entries).unwrap().0), params)
}

/// Spread over the catalogue, so that some of its items borrow.
fn history(length: usize) -> History {
    History::new((0..length).map(|at| Rated { item: (at * 37 % ITEMS) as u32, value: [5.0, 4.0, 1.0, 3.5][at % 4] }))
}

fn dense(rows: usize, columns: usize, entry: impl Fn(usize, usize) -> f64) -> Dense {
    (0..rows).map(|row| (0..columns).map(|column| entry(row, column)).collect()).collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The weights of `rows` that best give `target`, each with its own ridge.
fn regress(rows: &[Vec<f64>], ridges: &[f64], target: &[f64]) -> Vec<f64> {
    solve(rows, ridges, rows.iter().map(|row| dot(row, target)).collect())
}

/// `(rows·rowsᵀ + ridges)⁻¹·target`, by Gauss-Jordan elimination.
fn solve(rows: &[Vec<f64>], ridges: &[f64], mut target: Vec<f64>) -> Vec<f64> {
    let size = rows.len();
    let mut matrix = dense(size, size, |a, b| dot(&rows[a], &rows[b]) + if a == b { ridges[a] } else { 0.0 });
    for (pivot, row) in (0..size).flat_map(|pivot| (0..size).map(move |row| (pivot, row))).filter(|(a, b)| a != b) {
        let (factor, own) = (matrix[row][pivot] / matrix[pivot][pivot], matrix[pivot].clone());
        matrix[row].iter_mut().zip(own).for_each(|(entry, own)| *entry -= factor * own);
        target[row] -= factor * target[pivot];
    }
    (0..size).map(|at| target[at] / matrix[at][at]).collect()
}

fn combine(rows: &[Vec<f64>], weights: &[f64]) -> Vec<f64> {
    (0..rows[0].len()).map(|at| rows.iter().zip(weights).map(|(row, weight)| row[at] * weight).sum()).collect()
}

/// No number is further from its expected one than `tolerance` of the largest.
#[track_caller]
fn assert_close(found: impl IntoIterator<Item = f32>, expected: &[f64], tolerance: f64) {
    let (found, largest) = (Vec::from_iter(found), expected.iter().fold(0.0, |most, value| value.abs().max(most)));
    assert!(found.len() == expected.len() && largest > 0.0);
    for (at, (found, expected)) in found.into_iter().zip(expected).enumerate() {
        assert!((f64::from(found) - expected).abs() <= tolerance * largest, "{found} for {expected} at {at}");
    }
}

/// `z`, where there is a rating.
fn standardized(model: &Model) -> Vec<Vec<Option<f64>>> {
    let ratings: Vec<f64> = model.data.matrix().entries().map(|entry| entry.value).collect();
    let mean = ratings.iter().sum::<f64>() / ratings.len() as f64;
    let deviation = (ratings.iter().map(|rating| (rating - mean).powi(2)).sum::<f64>() / ratings.len() as f64).sqrt();
    let mut z = vec![vec![None; ITEMS]; USERS];
    for Entry { user, item, value } in model.data.matrix().entries() {
        z[user as usize][item as usize] = Some(1.1 * (value - mean) / deviation);
    }
    z
}

fn raters(model: &Model, item: usize) -> f64 {
    model.data.matrix().raters()[item].into()
}

/// `S`.
fn borrowing(model: &Model) -> Dense {
    let own = |item: usize| raters(model, item) / (raters(model, item) + f64::from(model.params.borrowing_prior));
    dense(ITEMS, ITEMS, |item, source| {
        let related = &model.data.catalog().item(item as u32).related;
        let weight = |other: &Related| f64::from(other.weight) * own(other.item as usize);
        match related.iter().find(|other| other.item as usize == source) {
            _ if related.is_empty() => f64::from(item == source),
            Some(other) => (1.0 - own(item)) * weight(other) / related.iter().map(weight).sum::<f64>(),
            None => own(item) * f64::from(item == source),
        }
    })
}

/// `w`.
fn item_weights(model: &Model) -> Vec<f64> {
    let damped = |item| (raters(model, item) + (USERS as f64).sqrt()).powf(-f64::from(model.params.item_damping));
    (0..ITEMS).map(|item| damped(item) / damped(0)).collect()
}

/// `A`.
fn interactions(model: &Model) -> Dense {
    let (z, weights, enthusiasm) = (standardized(model), item_weights(model), f64::from(model.params.enthusiasm));
    let lean = |user: usize, z: f64| 1.0 + enthusiasm * (z - f64::from(model.biases.users[user]));
    dense(USERS, ITEMS, |user, item| z[user][item].map_or(0.0, |z| weights[item] * lean(user, z)))
}

/// `Fᵀ`.
fn factors(model: &Model) -> Dense {
    dense(BLOCK, ITEMS, |factor, item| model.factors.items[item][factor].into())
}

/// `e`, where there is a rating.
fn residuals(model: &Model, item: usize) -> Vec<Option<f64>> {
    let (z, biases) = (standardized(model), &model.biases);
    (0..USERS).map(|user| z[user][item].map(|z| z - f64::from(biases.users[user] + biases.items[item]))).collect()
}

/// `X`.
fn features(model: &Model) -> Dense {
    dense(ITEMS, model.features.fields.len(), |item, id| {
        let row = model.features.of_item(item as u32);
        row.iter().find(|feature| feature.id as usize == id).map_or(0.0, |feature| feature.value.into())
    })
}

#[test]
fn biases_are_alternating_regularised_means() {
    let model = model(Params::default());
    let z = standardized(&model);
    let shrunk =
        |values: Vec<f64>| values.iter().sum::<f64>() / (values.len() as f64 + f64::from(model.params.bias_prior));
    let of_items = |users: &[f64]| -> Vec<f64> {
        (0..ITEMS)
            .map(|item| shrunk((0..USERS).filter_map(|user| Some(z[user][item]? - users[user])).collect()))
            .collect()
    };
    let rough = of_items(&[0.0; USERS]);
    let users: Vec<f64> = z
        .iter()
        .map(|row| shrunk(row.iter().zip(&rough).filter_map(|(z, bias)| Some((*z)? - bias)).collect()))
        .collect();
    let items = of_items(&users);
    assert_close(model.biases.users.clone(), &users, 1e-3);
    assert_close(
        model.biases.items.clone(),
        &Vec::from_iter(borrowing(&model).iter().map(|row| dot(row, &items))),
        1e-3,
    );
}

#[test]
fn factors_project_the_interactions_on_an_orthonormal_basis() {
    let model = model(Params::default());
    let (a, f) = (interactions(&model), factors(&model));
    let q =
        dense(BLOCK, USERS, |factor, user| model.factors.range.row(&model.interactions, user as u32)[factor].into());
    for factor in [0, 9, BLOCK - 1] {
        assert_close(model.factors.items.iter().map(|item| item[factor]), &combine(&a, &q[factor]), 1e-3);
        let projected: Vec<f64> = a.iter().map(|row| dot(row, &f[factor])).collect();
        assert_close(model.factors.users.iter().map(|user| user[factor]), &projected, 1e-3);
        let unit: Vec<f64> = (0..BLOCK).map(|other| f64::from(other == factor)).collect();
        assert_close(q.iter().map(|other| dot(other, &q[factor]) as f32), &unit, 0.02);
    }
}

#[test]
fn the_panel_holds_each_residual() {
    let model = model(Params::default());
    let panel = model.panel_of(0);
    for item in [0, 50, 129] {
        let mut found = vec![0.0; USERS];
        panel.column(item).iter().for_each(|opinion| found[opinion.seat()] = opinion.residual() as f32 / STEPS);
        assert_close(found, &Vec::from_iter(residuals(&model, item as usize).iter().map(|e| e.unwrap_or(0.0))), 0.03);
    }
}

#[test]
fn each_field_of_an_item_has_a_length_of_one() {
    let model = model(Params::default());
    for (row, field) in features(&model).iter().zip([Field::Era, Field::Genre, Field::Tag].into_iter().cycle()) {
        let own = row.iter().zip(&model.features.fields).filter(|(_, own)| **own == field);
        assert_close([own.map(|(value, _)| value * value).sum::<f64>() as f32], &[1.0], 1e-5);
    }
}

#[test]
fn the_present_share_is_a_fixed_point_of_expectation_maximisation() {
    let model = model(Params::default());
    let [past, present] = [0.0, 1.0].map(|share| model.popularity.mixed(share));
    assert_close([present.iter().sum()], &[past.iter().sum::<f32>().into()], 1e-4);
    let seen = [0, 1, 2, 3, 135, 136];
    let share = model.popularity.present_share(&seen);
    let chance = |item: usize| share * present[item] / (share * present[item] + (1.0 - share) * past[item]);
    let expected = (seen.iter().map(|&item| chance(item as usize)).sum::<f32>() + 1.0) / 7.1;
    assert_close([share], &[expected.into()], 0.02);
    assert!(share > model.popularity.present_share(&[0, 1, 2, 3, 4, 5]));
}

#[test]
fn with_enough_steps_interest_is_the_exact_ridge_regression() {
    let model = model(Params { steps: 9.0, neighbours: 30.0, ridge: 0.2, dislike: 0.5, ..Params::default() });
    let history = history(20);
    let (params, query) = (&model.params, Query::new(&model, &history));
    let (a, f, s, w) = (interactions(&model), factors(&model), borrowing(&model), item_weights(&model));
    let (mut v, fade) = (vec![0.0; ITEMS], 0.5_f64.powf(0.7));
    for (&item, &z) in query.items.iter().zip(&query.values) {
        v[item as usize] =
            1.0 - fade * (1.0 - f64::from((1.5 * (z - params.indifference)).clamp(-params.dislike, 1.0)));
    }
    let q: Vec<f64> = combine(&s, &v).iter().zip(&w).map(|(vote, weight)| vote * weight).collect();

    let mean_square = a.iter().map(|row| dot(row, row)).sum::<f64>() / USERS as f64;
    let similarity =
        |row: &Vec<f64>| dot(row, &q) / (dot(row, row) + f64::from(params.size_prior) * mean_square).sqrt();
    let mut nearest = a.clone();
    nearest.sort_by(|one, other| similarity(other).total_cmp(&similarity(one)));
    nearest.truncate((30.0 * 2.0_f64.powf(0.7)) as usize);
    let rho = f64::from(ridge(&model.interactions, &query.votes, params));
    let scale =
        rho * nearest.iter().map(similarity).sum::<f64>() / f64::from(params.neighbour_variance) / raters(&model, 0);
    let ridges: Vec<f64> = nearest.iter().map(|row| scale / similarity(row)).chain([rho; BLOCK]).collect();
    let alpha = regress(&[nearest.clone(), f.clone()].concat(), &ridges, &q);

    let advice: Vec<f64> =
        combine(&nearest, &alpha).iter().map(|sum| sum * f64::from(params.neighbour_weight)).collect();
    let rest: Vec<f64> = q.iter().zip(&advice).map(|(q, advice)| q - advice).collect();
    let factored = combine(&f, &regress(&f, &[rho; BLOCK], &rest));
    let interest = |item: usize| {
        let held = f.iter().map(|factor| factor[item].powi(2)).sum::<f64>() / w[item].powi(2) + 0.1;
        let boost = ((raters(&model, item) + 1.0) / held).powf(params.niche_boost.into());
        let advised = (1.0 + f64::from(params.short_boost) / 2.0) * advice[item];
        w[item].powf((-params.popularity_bias).into()) * boost * (factored[item] + advised)
    };
    assert_close(query.interest().of_each(&[true; ITEMS]), &Vec::from_iter((0..ITEMS).map(interest)), 0.01);
}

#[test]
fn ratings_are_kernel_ridge_regression_by_either_solver() {
    let model = model(Params::default());
    let (params, f, s, w, x) =
        (&model.params, factors(&model), borrowing(&model), item_weights(&model), features(&model));
    let (root, growth) = (|variance: f32| f64::from(variance).sqrt(), (USERS as f32 / 1000.0).powf(0.25));
    let psi = |item: usize| -> Vec<f64> {
        let e = residuals(&model, item);
        let squares = e.iter().flatten().map(|e| e * e).sum::<f64>() + f64::from(params.opinion_prior);
        let opinions = e.iter().map(|e| root(params.opinion_variance * growth) * e.unwrap_or(0.0) / squares.sqrt());
        let seen = root(params.seen_variance * growth) / (raters(&model, item) + 70.0).sqrt();
        let length = (f.iter().map(|factor| factor[item].powi(2)).sum::<f64>() + 0.1 * w[item].powi(2)).sqrt();
        let direction = f.iter().map(|factor| root(params.factor_variance) * factor[item] / length);
        opinions.chain(e.iter().map(|e| seen * f64::from(e.is_some()))).chain(direction).collect()
    };
    let (psi, bias) = (Vec::from_iter((0..ITEMS).map(psi)), |item: usize| f64::from(model.biases.items[item]));
    let counts = Vec::from_iter((0..ITEMS).map(|item| raters(&model, item)));
    let phi = |item: usize| -> Vec<f64> {
        let popularity =
            root(params.feature_variance / 5.0) * (12.0 * (dot(&s[item], &counts) + 1.0) / raters(&model, 0)).ln();
        let universal =
            [root(model.biases.user_variance.max(0.17)), root(params.bias_variance) * bias(item), popularity];
        let own = x[item].iter().zip(&model.features.fields).map(|(value, field)| match field {
            Field::Series => root(params.series_variance) * value,
            Field::Era => root(0.6 * params.feature_variance) * value,
            _ => root(params.feature_variance) * value,
        });
        combine(&psi, &s[item]).into_iter().chain(own).chain(universal).collect()
    };
    let phi: Dense = (0..ITEMS).map(phi).collect();
    let is_lone = |item: u32| model.features.of_field(item, Field::Series).count() == 0;
    let noise = |&item: &u32| f64::from(params.noise + params.series_variance * f32::from(is_lone(item)));
    for (length, tolerance) in [(4, 0.01), (30, 0.01), (125, 0.04)] {
        let history = history(length);
        let (query, limit) = (Query::new(&model, &history), 1.5 + length as f64 / 8.0);
        let rows: Dense = query.items.iter().map(|&item| phi[item as usize].clone()).collect();
        let y = |(&item, &z): (&u32, &f32)| (f64::from(z) - bias(item as usize)).clamp(-limit, limit);
        let y = query.items.iter().zip(&query.values).map(y).collect();
        let weights = combine(&rows, &solve(&rows, &Vec::from_iter(query.items.iter().map(noise)), y));
        let expected: Vec<f64> = (0..ITEMS).map(|item| bias(item) + dot(&phi[item], &weights)).collect();
        let regression = query.regression();
        assert_close((0..ITEMS as u32).map(|item| regression.value(item)), &expected, tolerance);
    }
}

#[test]
fn content_is_one_step_of_raking() {
    let model = model(Params::default());
    let history = history(8);
    let (query, x) = (Query::new(&model, &history), features(&model));
    let candidates: Vec<Scored> = (0..40).map(|item| Scored::new(1.0 + item as f32, item)).collect();
    let votes: Vec<f64> = query.votes.of_ratings.iter().map(|&vote| vote.into()).collect();
    let observed = combine(&Vec::from_iter(query.items.iter().map(|&item| x[item as usize].clone())), &votes);
    let total: f64 = votes.iter().map(|vote| vote.max(0.0)).sum();
    let expected = combine(&x[..40], &Vec::from_iter((1..=40).map(|score| total * f64::from(score) / 820.0)));
    let log_lift = |(id, field): (usize, &Field)| match field {
        Field::Series => f64::from(model.params.series_lift) * observed[id].clamp(-1.0, 1.0),
        Field::Tag => {
            f64::from(model.params.content_lift) / 2.0 * ((observed[id] + 1.0).max(0.2) / (expected[id] + 1.0)).ln()
        }
        Field::Novelty => 0.5 * ((observed[id] + 1.0).max(0.2) / (expected[id] + 1.0)).ln(),
        _ => f64::from(model.params.content_lift) * ((observed[id] + 1.0).max(0.2) / (expected[id] + 1.0)).ln(),
    };
    let (log_lifts, content) = (
        Vec::from_iter(model.features.fields.iter().enumerate().map(log_lift)),
        Content::fit(&model.features, &query.items, &query.votes.of_ratings, &candidates, &model.params),
    );
    let lifts: Vec<f64> = x.iter().map(|row| dot(row, &log_lifts)).collect();
    assert_close((0..ITEMS as u32).map(|item| content.log_lift(item)), &lifts, 1e-4);
}
