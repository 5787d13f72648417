//! A progress bar on standard error, for jobs long enough to want one.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rectree::import::Stage;

const STEPS: u64 = 1000;
const QUIET_START: Duration = Duration::from_millis(200);

/// Draws on a terminal only, and clears itself when dropped.
pub fn bar() -> impl Fn(Stage, f64) {
    let style = ProgressStyle::with_template("{msg:8} {wide_bar} {percent:>3}%").expect("the template is sound");
    let bar = ProgressBar::new(STEPS).with_style(style).with_finish(ProgressFinish::AndClear);
    move |stage, share| {
        if bar.elapsed() > QUIET_START {
            bar.set_message(format!("{stage:?}"));
            bar.set_position((share * STEPS as f64) as u64);
        }
    }
}
