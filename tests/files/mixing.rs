//! The guessing benchmark, on its invented shop. Every pack is fresh, so each bound is far from what chance gives.

#[path = "../../benches/guessing/file.rs"]
mod file;
#[path = "../../benches/guessing/leaks.rs"]
mod leaks;
#[path = "../../benches/guessing/shop.rs"]
mod shop;

use rand::SeedableRng;
use rand_pcg::Pcg64;

use self::file::{File, GUESSERS};
use self::leaks::{COMPARISONS, Success};

#[test]
fn neither_a_long_history_nor_a_unique_one_comes_out() {
    let shop = shop::invented(3000, 1);
    let [exact, mixed] = [true, false].map(|exact| File::of(&shop, &[], exact).unwrap());
    assert!(leaks::longest_rows(&shop, &exact) > 0.4 && leaks::longest_rows(&shop, &mixed) < 0.4);
    let [unique, whole] = leaks::whole_histories(&shop, &exact);
    assert!(unique > 1000 && whole == unique);
    assert_eq!(leaks::whole_histories(&shop, &mixed), [unique, 0]);
}

#[test]
fn three_items_tell_little_of_the_rest() {
    let (shop, random) = (shop::invented(5000, 1), &mut Pcg64::seed_from_u64(1));
    let mut gain = |exact: bool, runs: usize| {
        let guessed: Vec<_> = (0..runs).flat_map(|_| leaks::rest_of_history(&shop, exact, random).unwrap()).collect();
        assert!(guessed.iter().all(|one| one.length > 3));
        Success::mean(guessed.iter().flat_map(|one| (0..GUESSERS.len()).map(|at| one.by[at]))).gain()
    };
    let (exact, mixed) = (gain(true, 1), gain(false, 4));
    assert!(exact > 0.2 && mixed < 0.05, "{exact} {mixed}");
}

#[test]
fn two_packs_do_not_show_a_newcomer() {
    let shop = shop::invented(2000, 1);
    assert_eq!(leaks::newcomer(&shop, 0, true).unwrap()[0].present, 1.0);
    let runs: Vec<_> = (0..3).map(|_| leaks::newcomer(&shop, 0, false).unwrap()).collect();
    for (at, name) in COMPARISONS.iter().enumerate() {
        // The newcomer has a tenth of all products.
        let success = Success::mean(runs.iter().map(|run| run[at]));
        assert!(success.present < 0.5, "{name}: {success:?}");
    }
}
