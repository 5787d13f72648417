//! The modern baselines: linear models, fitted by regularised least squares.

mod als;
mod biased;
mod ease;
mod implicit;

use super::{LIKED, SEED};
use crate::classic::settings::PASSES;
use crate::classic::{Algorithm, Setting};

const LAMBDA: Setting = Setting::number("lambda", "", 1e-4, 1e9).help("The weight of the penalty on large weights");
const FACTORS: Setting = Setting::whole("factors", "32", 1, 1024).help("How many latent factors there are");
const CONFIDENCE: Setting =
    Setting::number("confidence", "3", 1.0, 1e4).help("The weight of a like, where any other cell has 1");
const DAMPING: Setting =
    Setting::number("damping", "5", 0.0, 1e6).help("How many ratings' worth each bias is drawn towards zero");
const MOST_ITEMS: Setting = Setting::whole("most-items", "12000", 1, 30_000)
    .help("With more users and more items than this, only so many of the most rated items are modelled");

pub(super) const FILTERS: &[Algorithm] = &[
    Algorithm::new(
        "ease",
        "EASE: each item regressed on all the others (Steck, 2019)",
        &[&[LAMBDA.or("300"), LIKED.or("0"), MOST_ITEMS]],
        ease::fit,
    )
    .lists_only(),
    Algorithm::new(
        "ials",
        "Matrix factorisation for implicit feedback, by alternating least squares (Hu, Koren and Volinsky, 2008)",
        &[&[FACTORS, LAMBDA.or("30"), CONFIDENCE, LIKED.or("0"), PASSES.or("12"), SEED]],
        implicit::fit,
    )
    .lists_only(),
    Algorithm::new(
        "biased-mf",
        "Biases, and matrix factorisation of what they leave, by alternating least squares (Zhou and others, 2008)",
        &[&[FACTORS, LAMBDA.or("0.1"), DAMPING, PASSES.or("10"), SEED]],
        biased::fit,
    ),
];
