//! Dense arithmetic, four lanes at a time. Nothing is fused or reordered, so wasm and native builds agree.
//!
//! The wasm is optimised for size, which unrolls no loop, so whole blocks are written out here.

use wide::f32x4;

/// Slices whose length is a multiple of this are the quickest.
pub const BLOCK: usize = 32;

#[inline(always)]
fn lanes(block: &[f32; BLOCK], at: usize) -> f32x4 {
    f32x4::from(block.as_chunks().0[at])
}

/// The sum of products over the length of the shorter slice.
#[inline(always)]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let length = a.len().min(b.len());
    let ((a, a_rest), (b, b_rest)) = (a[..length].as_chunks(), b[..length].as_chunks());
    let mut sums = f32x4::ZERO;
    for at in 0..a.len() {
        macro_rules! products {
            ($($lane:literal)*) => { $(lanes(&a[at], $lane) * lanes(&b[at], $lane) +)* f32x4::splat(-0.0) };
        }
        sums += products!(0 1 2 3) + products!(4 5 6 7);
    }
    if a_rest.is_empty() { total(sums) } else { total(sums) + short_dot(a_rest, b_rest) }
}

#[inline(always)]
fn total(sums: f32x4) -> f32 {
    let [w, x, y, z] = sums.to_array();
    (w + y) + (x + z)
}

fn short_dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks(), b.as_chunks());
    let sums = a.iter().zip(b).fold(f32x4::ZERO, |sums, (&a, &b)| sums + f32x4::from(a) * f32x4::from(b));
    a_rest.iter().zip(b_rest).fold(total(sums), |sum, (a, b)| sum + a * b)
}

/// Adds `factor` times `from` to `to`, over the length of the shorter slice.
#[inline(always)]
pub fn add_scaled(to: &mut [f32], factor: f32, from: &[f32]) {
    let length = to.len().min(from.len());
    let ((to, to_rest), (from, from_rest)) = (to[..length].as_chunks_mut(), from[..length].as_chunks());
    for at in 0..to.len() {
        add_block(&mut to[at], factor, &from[at]);
    }
    if !to_rest.is_empty() {
        add_short(to_rest, factor, from_rest);
    }
}

/// [`add_scaled`] with no loop, so that `to` can stay in registers.
#[inline(always)]
pub fn add_block(to: &mut [f32; BLOCK], factor: f32, from: &[f32; BLOCK]) {
    macro_rules! add {
        ($($lane:literal)*) => { $(to.as_chunks_mut().0[$lane] = (lanes(to, $lane) + f32x4::splat(factor) * lanes(from, $lane)).to_array();)* };
    }
    add!(0 1 2 3 4 5 6 7);
}

fn add_short(to: &mut [f32], factor: f32, from: &[f32]) {
    let ((to, to_rest), (from, from_rest)) = (to.as_chunks_mut(), from.as_chunks());
    for (to, &from) in to.iter_mut().zip(from) {
        *to = (f32x4::from(*to) + f32x4::splat(factor) * f32x4::from(from)).to_array();
    }
    to_rest.iter_mut().zip(from_rest).for_each(|(to, from)| *to += factor * from);
}

/// Gives `vector` a length of one, unless it is zero.
pub fn normalize(vector: &mut [f32]) {
    let factor = 1.0 / (dot(vector, vector).sqrt() + 1e-20);
    let (fours, rest) = vector.as_chunks_mut();
    fours.iter_mut().for_each(|four| *four = (f32x4::from(*four) * factor).to_array());
    rest.iter_mut().for_each(|value| *value *= factor);
}
