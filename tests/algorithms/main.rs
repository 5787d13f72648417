//! Every algorithm: worked examples, defining properties and the contract that they share; and their evaluation.

mod accuracy;
mod clusters;
mod command;
mod contract;
mod evaluation;
mod filters;
mod support;
mod updates;
mod worked;
