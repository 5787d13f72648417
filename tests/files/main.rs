//! Reading, searching and packing, through the library.

mod search;

use std::sync::LazyLock;

use rectree::Dataset;

static FILMS: LazyLock<Dataset> =
    LazyLock::new(|| rectree::format::read(include_bytes!("../../data/default.rtree")).unwrap());
