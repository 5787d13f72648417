//! The thesis's and the lecture's filters.
