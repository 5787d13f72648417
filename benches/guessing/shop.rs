//! An invented shop, and data sets made from lists of items.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use rectree::catalog::{Catalog, Item};
use rectree::ratings::{Entry, LIKE};
use rectree::{About, Dataset};

const DEPARTMENTS: u32 = 12;
const PRODUCTS_EACH: u32 = 50;

/// Customers who buy three products on average, four in five of them in their own department, where a few sell best.
/// The first customer buys sixty, from all over.
pub fn invented(customers: u32, seed: u64) -> Dataset {
    let random = &mut Pcg64::seed_from_u64(seed);
    let products = DEPARTMENTS * PRODUCTS_EACH;
    let mut entries: Vec<Entry> = (0..60).map(|at| Entry { user: 0, item: at * 10 + 3, value: LIKE }).collect();
    for user in 1..customers {
        let department = random.random_range(0..DEPARTMENTS);
        loop {
            let rank = f64::from(PRODUCTS_EACH + 1).powf(random.random()) as u32 - 1;
            let at_home = random.random_bool(0.8);
            let item = if at_home { department * PRODUCTS_EACH + rank } else { random.random_range(0..products) };
            entries.push(Entry { user, item, value: LIKE });
            if random.random_bool(0.3) {
                break;
            }
        }
    }
    let catalog = Catalog::new((0..products).map(|id| Item::bare(format!("p{id}"))).collect(), Vec::new());
    Dataset::new(About::default(), None, catalog, entries).expect("there are purchases").0
}
