//! Every algorithm: worked examples, defining properties and the contract that they share; and their evaluation.

mod accuracy;
mod baselines;
mod clusters;
mod command;
mod contract;
mod evaluation;
mod filters;
mod research;
mod support;
mod updates;
mod worked;
