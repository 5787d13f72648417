//! Every algorithm: worked examples, defining properties and the contract that they share; and their evaluation.

#[macro_use]
#[path = "../common/mod.rs"]
mod common;

mod accuracy;
mod baselines;
mod clusters;
mod command;
mod contract;
mod evaluation;
mod filters;
mod newcomers;
mod research;
mod support;
mod tree;
mod updates;
mod worked;
