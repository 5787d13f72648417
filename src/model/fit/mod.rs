//! What is learnt from the data, once, when it is loaded.
//!
//! A wasm engine starts a function unoptimised, optimises the whole of it once any loop in it has run for a while, and
//! can swap in the better code only at a call. So a pass over the matrix does each row in a function that is never
//! inlined, and so does each stage: merged into one, they take longer to optimise than to run.

pub mod biases;
pub mod borrowing;
pub mod factors;
pub mod features;
pub mod interactions;
pub mod panel;
pub mod partition;
pub mod popularity;
pub mod tastes;
