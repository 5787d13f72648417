//! Timing for the benchmarks.

use std::hint::black_box;
use std::time::Instant;

/// The median of the milliseconds that `job` takes for each of `inputs`.
pub fn median_time<I, T>(inputs: impl IntoIterator<Item = I>, mut job: impl FnMut(I) -> T) -> f64 {
    let time = |input| {
        let start = Instant::now();
        black_box(job(input));
        start.elapsed().as_secs_f64() * 1e3
    };
    let mut times: Vec<f64> = inputs.into_iter().map(time).collect();
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
