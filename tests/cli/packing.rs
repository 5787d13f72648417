use crate::Desk;

#[test]
fn an_exact_file_unpacks_to_its_ratings_and_packs_to_itself() {
    let desk = Desk::with(&[("jokes.csv", "user,item,rating\nann,007,-9.71\nann,=7,10\nbob,007,0\n")]);
    assert!(desk.ok("pack jokes.csv --exact --scale -10..10 -o a.rtree").err.contains("3 rows read, 3 kept"));
    let unpacked = desk.ok("unpack a.rtree").out;
    assert_eq!(unpacked, "user,item,rating\n1,007,-9.71\n1,'=7,10\n2,007,0\n");
    let again = Desk::with(&[("jokes.csv", &unpacked)]);
    again.ok("pack jokes.csv --exact --scale -10..10 -o a.rtree");
    assert_eq!(again.read("a.rtree"), desk.read("a.rtree"));
}

#[test]
fn a_folder_is_mixed_by_default_and_inspect_describes_it() {
    let ratings: String = (0..60).map(|at| format!("{},{},{}\n", at / 3, at % 7, at % 5)).collect();
    let desk = Desk::with(&[("ratings.csv", &ratings), ("LICENSE", "Ours.")]);
    assert!(desk.ok("pack . -o a.rtree --noun story --name tales").err.contains("mixed histories"));
    let facts = desk.ok("inspect a.rtree").out;
    for fact in ["Name     tales", "7 stories", "Ratings  60", "0 to 4, in steps of 1", "Tree ", "Licence  Ours."] {
        assert!(facts.contains(fact), "{fact} in {facts}");
    }
}

#[test]
fn a_failed_pack_leaves_files_as_they_were() {
    let desk =
        Desk::with(&[("bad.csv", "user,item,rating\nann,\"a,4\n"), ("good.csv", "ann,a,4\n"), ("old.rtree", "old")]);
    for line in ["pack bad.csv -o old.rtree", "pack good.csv -o old.rtree", "pack good.csv --exact -o good.csv"] {
        assert_eq!(desk.run(line).status, 1, "{line}");
    }
    assert_eq!([desk.read("old.rtree"), desk.read("good.csv")], [&b"old"[..], b"ann,a,4\n"]);
    assert_eq!(std::fs::read_dir(&desk.0).unwrap().count(), 3);
}

#[test]
fn the_default_data_is_small_and_credited() {
    assert!(include_bytes!("../../data/default.rtree").len() <= 270_000);
    let facts = Desk::with(&[]).ok("inspect").out;
    assert!(["ml-latest-small", "9125 films", "100004", "GroupLens", "Harper"].iter().all(|fact| facts.contains(fact)));
}
