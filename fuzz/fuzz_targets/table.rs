//! Any bytes as an owner's ratings, and as their catalogue: an error, or data that packs and opens again.

#![no_main]

use rectree::import::{DataFiles, DataOptions, Source, read_data, read_pairs};
use rectree::publish::{PackOptions, pack};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = Source::from_bytes("table", bytes);
    let _ = read_pairs(&source, &Default::default());
    let ratings = Source::from_bytes("ratings", *b"user,item,rating\na,1,3\na,47,4\n");
    for files in [DataFiles::of(source.clone()), DataFiles { items: Some(source), ..DataFiles::of(ratings) }] {
        let Ok(loaded) = read_data(&files, &DataOptions::default(), &|_, _| ()) else { continue };
        let exact = loaded.data.matrix().raters()[0] < rectree::publish::GROUP as u32;
        // Data that can hide nobody, or whose items are e-mail addresses, is refused.
        let Ok(packed) = pack(&loaded.data, &PackOptions { exact, max_size: None }, &|_, _| ()) else { continue };
        let data = rectree::format::read(&packed.bytes).unwrap();
        let is_whole = exact && packed.report.addresses == 0;
        assert!(
            !is_whole || (data.matrix(), data.catalog().items()) == (loaded.data.matrix(), loaded.data.catalog().items())
        );
        data.catalog().search(data.catalog().item(0).name(), 3);
    }
});
