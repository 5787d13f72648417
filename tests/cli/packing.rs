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
    let ratings: String = (0..600).map(|at| format!("{},{},{}\n", at / 3, at % 7, at % 5)).collect();
    let desk = Desk::with(&[("ratings.csv", &ratings), ("LICENSE", "Ours.")]);
    assert!(desk.ok("pack . -o a.rtree --noun story --name tales").err.contains("mixed histories"));
    let facts = desk.ok("inspect a.rtree").out;
    for fact in ["Name     tales", "7 stories", "0 to 4, in steps of 1", "Tree ", "Licence  Ours."] {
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
fn curated_lists_join_whole_after_the_mixing() {
    let ratings: String =
        (0..300).map(|at| format!("u{},{},{}\n", at / 3, ["a", "b", "c"][at % 3], at % 5 + 1)).collect();
    let desk = Desk::with(&[
        ("ratings.csv", &ratings),
        ("items.csv", "id,title\na,Ant\nb,Bee\nc,Cat\nx,Fox\ny,Yak\nz,Zebu\n"),
        ("lists.csv", "List,Item\nwild,x\nwild,y\nfarm,z\nfarm,nope\n"),
        ("one.txt", "y\nz\n"),
        ("wrong.txt", "nope\n"),
    ]);
    let ran = desk.ok("pack ratings.csv --items items.csv --lists lists.csv --lists one.txt -o a.rtree");
    assert!(ran.err.contains("2 lists") && ran.err.contains("\"nope\""), "{}", ran.err);
    let unpacked = desk.ok("unpack a.rtree").out;
    let mut listed: Vec<&str> =
        unpacked.lines().filter_map(|line| Some(line.split_once(',')?.1)).filter(|rest| *rest >= "x").collect();
    listed.sort_unstable();
    assert_eq!(listed, ["x,5", "y,5", "y,5", "z,5", "z,5"]);
    assert_eq!(desk.run("pack ratings.csv --lists wrong.txt -o b.rtree").status, 1);
}

#[test]
fn unpack_quotes_and_guards_ids() {
    let desk = Desk::with(&[("table.csv", "user,item,rating\nann,\"a,b\",1\nann,\"6\"\" nail\",2.5\nann,=1+1,3\n")]);
    desk.ok("pack table.csv --exact -o table.rtree");
    let ran = desk.ok("unpack table.rtree");
    assert_eq!(ran.column("item"), ["a,b", "'=1+1", "6\" nail"]);
    assert_eq!(ran.column("rating"), ["1", "3", "2.5"]);
}
