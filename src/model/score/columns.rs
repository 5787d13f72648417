//! The passes over one item's opinions, which is where most of a query's time goes.

use wide::{f32x4, i16x8, i32x4};

use crate::linalg::{each, total};
use crate::model::fit::panel::{Opinion, STEPS};

/// How many items can be spread out at a time.
pub const LANES: usize = 8;
/// How many items can be explained at a time.
pub const TARGETS: usize = 12;
pub type Targets = [f32; TARGETS];

/// Adds a line in each residual to its seat.
#[inline(never)]
pub fn add_line(column: &[Opinion], [base, slope]: [f32; 2], seats: &mut [f32]) {
    let slope = slope / STEPS;
    each(column, |opinion| seats[opinion.seat()] += base + slope * opinion.residual() as f32);
}

/// Adds to each rater's seat their residual, and one, each times its factor.
#[inline(never)]
pub fn add_column(column: &[Opinion], [per_step, per_rater]: [f32; 2], seats: &mut [[f32; 2]]) {
    each(column, |opinion| {
        let [opinions, seens] = &mut seats[opinion.seat()];
        (*opinions, *seens) = (*opinions + per_step * opinion.residual() as f32, *seens + per_rater);
    });
}

/// The sum of the residuals times their seats' first weights, and the sum of those seats' second weights.
#[inline(never)]
pub fn weigh(column: &[Opinion], seats: &[[f32; 2]]) -> [f32; 2] {
    let (fours, rest) = column.as_chunks::<4>();
    let (mut opinions, mut seens) = (f32x4::ZERO, f32x4::ZERO);
    for four in fours {
        let [a, b, c, d] = [seats[four[0].seat()], seats[four[1].seat()], seats[four[2].seat()], seats[four[3].seat()]];
        let residuals = i32x4::from([four[0].residual(), four[1].residual(), four[2].residual(), four[3].residual()]);
        opinions += f32x4::from([a[0], b[0], c[0], d[0]]) * residuals.round_float();
        seens += f32x4::from([a[1], b[1], c[1], d[1]]);
    }
    rest.iter().fold([total(opinions), total(seens)], |[opinions, seens], opinion| {
        [opinions + seats[opinion.seat()][0] * opinion.residual() as f32, seens + seats[opinion.seat()][1]]
    })
}

/// Writes each residual into one `lane` of its seat.
#[inline(never)]
pub fn spread_out(column: &[Opinion], lane: usize, spread: &mut [i16x8]) {
    each(column, |opinion| spread[opinion.seat()].as_mut_array()[lane % LANES] = opinion.residual() as i16);
}

/// For each lane of `spread`, the sum of its residuals' products with the column's, and the raters that they share.
#[inline(never)]
pub fn meet(column: &[Opinion], spread: &[i16x8]) -> [[f32; 2]; LANES] {
    let (mut evens, mut odds, mut strangers) = (i32x4::ZERO, i32x4::ZERO, i16x8::ZERO);
    each(column, |opinion| {
        // Multiplying 16-bit lanes adds up each pair of them, so a zero beside the residual picks one of the pair.
        let (others, residual) = (spread[opinion.seat()], opinion.residual());
        evens += others.dot(wide::bytemuck::cast(i32x4::splat(residual & 0xffff)));
        odds += others.dot(wide::bytemuck::cast(i32x4::splat(residual << 16)));
        strangers -= others.simd_eq(i16x8::ZERO);
    });
    let (products, strangers) = ([evens.to_array(), odds.to_array()], strangers.to_array());
    std::array::from_fn(|lane| [products[lane % 2][lane / 2] as f32, column.len() as f32 - f32::from(strangers[lane])])
}

/// For each target, the sum of a line in each residual times the weight at its seat's place.
#[inline(never)]
pub fn weigh_targets(column: &[Opinion], [base, slope]: [f32; 2], places: &[u16], weights: &[Targets]) -> Targets {
    let (mut sums, slope) = ([f32x4::ZERO; TARGETS / 4], slope / STEPS);
    for opinion in column {
        let (entry, weights) =
            (base + slope * opinion.residual() as f32, &weights[usize::from(places[opinion.seat()])]);
        sums.iter_mut().zip(weights.as_chunks().0).for_each(|(sum, &four)| *sum += f32x4::from(four) * entry);
    }
    wide::bytemuck::cast(sums)
}
