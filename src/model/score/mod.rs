//! What is worked out for each visitor.

pub mod columns;
pub mod content;
pub mod interest;
pub mod kernel;
mod member;
pub mod neighbours;
pub mod rating;
pub mod together;
pub mod votes;
