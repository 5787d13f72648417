//! Every algorithm: worked examples, defining properties and the contract that they share.

mod support;
mod updates;
mod worked;
