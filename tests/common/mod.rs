//! What several test programs share.

/// The first release's default films, which never change, unlike today's.
pub const FILMS_2016: &[u8] = include_bytes!("../fixtures/films-2016.rtree");

/// A value with some fields assigned, as `..` cannot do for a `non_exhaustive` struct.
macro_rules! with {
    ($start:expr, $($field:ident = $value:expr),+ $(,)?) => {{
        let mut changed = $start;
        $(changed.$field = $value;)+
        changed
    }};
}
