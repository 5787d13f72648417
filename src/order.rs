//! One sort for everything in the first wasm, where each further copy of the standard one costs kilobytes.

/// The places of `keys` from the lowest key to the highest. Equal keys keep their order.
pub fn order_by(keys: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut keyed: Vec<u64> = keys.zip(0..).map(|(key, place): (u32, u64)| u64::from(key) << 32 | place).collect();
    keyed.sort_unstable();
    keyed.iter().map(|&both| both as u32).collect()
}

/// A key that sorts as `value` does.
pub fn float_key(value: f32) -> u32 {
    if value.is_sign_negative() { !value.to_bits() } else { value.to_bits() | 1 << 31 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_sort_by_value_and_ties_by_place() {
        assert_eq!(order_by([0.5, -1.0, 7.0, -2.5, 0.5, 0.0].into_iter().map(float_key)), [3, 1, 5, 0, 4, 2]);
    }
}
