//! Dense arithmetic, four lanes at a time. Nothing is fused or reordered, so wasm and native builds agree.

use wide::f32x4;

/// The sum of products over the length of the shorter slice.
#[inline(always)]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let length = a.len().min(b.len());
    let ((a, a_rest), (b, b_rest)) = (a[..length].as_chunks::<8>(), b[..length].as_chunks::<8>());
    let mut sums = [f32x4::ZERO; 2];
    for (a, b) in a.iter().zip(b) {
        for (sum, (&a, &b)) in sums.iter_mut().zip(a.as_chunks().0.iter().zip(b.as_chunks().0)) {
            *sum += f32x4::from(a) * f32x4::from(b);
        }
    }
    let [w, x, y, z] = (sums[0] + sums[1]).to_array();
    a_rest.iter().zip(b_rest).fold((w + y) + (x + z), |sum, (a, b)| sum + a * b)
}

/// Adds `factor` times `from` to `to`, over the length of the shorter slice.
#[inline(always)]
pub fn add_scaled(to: &mut [f32], factor: f32, from: &[f32]) {
    let length = to.len().min(from.len());
    let ((to, to_rest), (from, from_rest)) = (to[..length].as_chunks_mut(), from[..length].as_chunks());
    for (to, &from) in to.iter_mut().zip(from) {
        *to = (f32x4::from(*to) + f32x4::splat(factor) * f32x4::from(from)).to_array();
    }
    to_rest.iter_mut().zip(from_rest).for_each(|(to, from)| *to += factor * from);
}

/// Gives `vector` a length of one, unless it is zero.
pub fn normalize(vector: &mut [f32]) {
    let factor = 1.0 / (dot(vector, vector).sqrt() + 1e-20);
    vector.iter_mut().for_each(|value| *value *= factor);
}
