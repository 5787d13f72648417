use super::Row;

/// The mean of the ratings in `rows`, whose levels are places in `values`, and their standard deviation, never zero.
#[inline(never)]
pub(crate) fn moments<'a>(rows: impl Iterator<Item = Row<'a>>, values: &[f64]) -> (f64, f64) {
    let mut counts = vec![0; values.len()];
    rows.for_each(|row| count_levels(row, &mut counts));
    let total = f64::from(counts.iter().sum::<u32>());
    let average = |of: &dyn Fn(f64) -> f64| {
        values.iter().zip(&counts).map(|(&value, &count)| of(value) * f64::from(count)).sum::<f64>() / total
    };
    let mean = average(&|value| value);
    (mean, average(&|value| (value - mean) * (value - mean)).sqrt().max(f64::MIN_POSITIVE))
}

/// Never inlined, because a wasm engine can swap in optimised code only at a call.
#[inline(never)]
fn count_levels(row: Row, counts: &mut [u32]) {
    row.cells().for_each(|(_, level)| counts[level] += 1);
}
