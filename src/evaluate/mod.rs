//! Splits, metrics and experiments.
