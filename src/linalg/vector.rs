//! Dense arithmetic, four lanes at a time. Nothing is fused or reordered, so wasm and native builds agree.

use std::ops::{Index, IndexMut, Mul};

use wide::f32x4;

/// The numbers in a [`Block`].
pub const BLOCK: usize = 32;

/// As many numbers as fit in the registers while something is added to them. It fills two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Block([f32x4; BLOCK / 4]);

impl Block {
    pub const ZERO: Self = Self([f32x4::ZERO; BLOCK / 4]);

    pub fn from_fn(of: impl Fn(usize) -> f32) -> Self {
        let mut block = Self::ZERO;
        (0..BLOCK).for_each(|at| block[at] = of(at));
        block
    }

    /// Adds `factor` times `other`.
    #[inline(always)]
    pub fn add(&mut self, factor: f32, other: &Self) {
        (0..BLOCK / 4).for_each(|at| self.0[at] += f32x4::splat(factor) * other.0[at]);
    }

    #[inline(always)]
    pub fn dot(&self, other: &Self) -> f32 {
        let pair = |at: usize| self.0[at] * other.0[at] + self.0[at + 1] * other.0[at + 1];
        total((pair(0) + pair(2)) + (pair(4) + pair(6)))
    }

    /// The products of the two blocks' numbers, place by place.
    #[inline(always)]
    pub fn times(&self, other: &Self) -> Self {
        let mut products = *self;
        (0..BLOCK / 4).for_each(|at| products.0[at] *= other.0[at]);
        products
    }

    /// What gives the block a length of one, unless it is zero.
    #[inline(always)]
    pub fn inverse_length(&self) -> f32 {
        1.0 / (self.dot(self).sqrt() + 1e-20)
    }
}

impl Mul<f32> for Block {
    type Output = Self;

    #[inline(always)]
    fn mul(mut self, factor: f32) -> Self {
        self.0.iter_mut().for_each(|four| *four *= factor);
        self
    }
}

impl Index<usize> for Block {
    type Output = f32;

    #[inline(always)]
    fn index(&self, at: usize) -> &f32 {
        &self.0[at / 4].as_array()[at % 4]
    }
}

impl IndexMut<usize> for Block {
    #[inline(always)]
    fn index_mut(&mut self, at: usize) -> &mut f32 {
        &mut self.0[at / 4].as_mut_array()[at % 4]
    }
}

/// [`Block::add`] for a vector of several blocks.
#[inline(always)]
pub fn add_blocks(to: &mut [Block], factor: f32, from: &[Block]) {
    to.iter_mut().zip(from).for_each(|(to, from)| to.add(factor, from));
}

/// [`Block::dot`] for vectors of several blocks, over the length of the shorter.
#[inline(always)]
pub fn dot_blocks(a: &[Block], b: &[Block]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a.dot(b)).sum()
}

/// The product of `weights` with the block at each of `places`.
#[inline(never)]
pub fn dots(blocks: &[Block], places: impl Iterator<Item = u32>, weights: &Block) -> Vec<f32> {
    let weights = *weights;
    places.map(|place| blocks[place as usize].dot(&weights)).collect()
}

/// The sum of the blocks at `places`, each times its amount.
#[inline(never)]
pub fn weighted_sum(blocks: &[Block], places: &[u32], amounts: &[f32]) -> Block {
    let mut sum = Block::ZERO;
    places.iter().zip(amounts).for_each(|(&place, &amount)| sum.add(amount, &blocks[place as usize]));
    sum
}

#[inline(always)]
pub fn total(sums: f32x4) -> f32 {
    let [w, x, y, z] = sums.to_array();
    (w + y) + (x + z)
}

/// The sum of products of two slices of one length.
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<16>(), b.as_chunks::<16>());
    let mut sums = f32x4::ZERO;
    for (a, b) in a.iter().zip(b) {
        let product = |at: usize| f32x4::from(a.as_chunks().0[at]) * f32x4::from(b.as_chunks().0[at]);
        sums += (product(0) + product(1)) + (product(2) + product(3));
    }
    a_rest.iter().zip(b_rest).fold(total(sums), |sum, (a, b)| sum + a * b)
}

/// Adds `factor` times `from` to `to`, over the length of the shorter slice.
pub fn add_scaled(to: &mut [f32], factor: f32, from: &[f32]) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to += factor * from);
}

/// Multiplies `values` by `factors`, place by place.
#[inline(never)]
pub fn multiply(values: &mut [f32], factors: &[f32]) {
    values.iter_mut().zip(factors).for_each(|(value, factor)| *value *= factor);
}

/// Raises each of `values`, none of them negative, to the power `exponent`.
#[inline(never)]
pub fn raise(values: &mut [f32], exponent: f32) {
    let ((fours, rest), mut last) = (values.as_chunks_mut::<4>(), [1.0; 4]);
    last[..rest.len()].copy_from_slice(rest);
    for four in fours.iter_mut().chain([&mut last]) {
        *four = f32x4::from(*four).powf_simd(f32x4::splat(exponent)).to_array();
    }
    rest.copy_from_slice(&last[..rest.len()]);
}

/// Calls `visit` with each of `values` in turn, four to a round: a wasm engine checks for interrupts in every round.
#[inline(always)]
pub fn each<T: Copy>(values: &[T], mut visit: impl FnMut(T)) {
    let (fours, rest) = values.as_chunks();
    for &[a, b, c, d] in fours {
        visit(a);
        visit(b);
        visit(c);
        visit(d);
    }
    rest.iter().copied().for_each(visit);
}
