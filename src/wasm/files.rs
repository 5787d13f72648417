//! The second build's binding: importing and packing.
