//! Any bytes as an owner's ratings, and as their catalogue: an error, or data that packs and opens again.

#![no_main]

use rectree::import::{DataFiles, DataOptions, Source, read_data, read_pairs};
use rectree::publish::{PackOptions, as_if_packed, pack};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = Source::from_bytes("table", bytes);
    let _ = read_pairs(&source, &Default::default());
    let mut as_catalogue = DataFiles::of(Source::from_bytes("ratings", *b"user,item,rating\na,1,3\na,47,4\n"));
    as_catalogue.items = Some(source.clone());
    for files in [DataFiles::of(source), as_catalogue] {
        let Ok(loaded) = read_data(&files, &DataOptions::default(), &|_, _| ()) else { continue };
        // Packing takes far longer than reading, so only one input in 32 goes on to it.
        if !xxhash_rust::xxh32::xxh32(bytes, 0).is_multiple_of(32) {
            continue;
        }
        // Mixing needs an item with five raters.
        let exact = loaded.data.matrix().raters()[0] < 5;
        // Data that can hide nobody, or whose items are e-mail addresses, is refused.
        let Ok(packed) = pack(&loaded.data, &PackOptions::new(exact), &|_, _| ()) else { continue };
        let data = rectree::format::read(&packed.bytes).unwrap();
        if exact && packed.report.addresses == 0 {
            let (mut items, _) = as_if_packed(loaded.data.clone()).catalog().clone().into_parts();
            items.iter_mut().for_each(|item| (item.description, item.has_private_title) = (String::new(), false));
            // What goes together depends on the tuning.
            let mut published = data.catalog().items().to_vec();
            published.iter_mut().chain(&mut items).for_each(|item| item.together.clear());
            assert_eq!((data.matrix(), published), (loaded.data.matrix(), items));
        }
        data.catalog().search(data.catalog().item(0).name(), 3);
    }
});
