//! The model on data that is unlike films: an invented shop, whose customers each keep to one small aisle.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use rectree::{Params, publish};

use super::*;

const AISLES: u32 = 250;
const IN_AN_AISLE: u32 = 4;
const REGULARS: u32 = 1500;

/// The regulars buy from their aisle and among the best sellers. The `passers_by` buy one best seller each.
fn shop(passers_by: u32) -> Dataset {
    let (mut random, mut entries) = (Pcg64::seed_from_u64(1), Vec::new());
    let best_seller = |random: &mut Pcg64| (random.random::<f64>().powi(3) * 60.0) as u32 * 13;
    for user in 0..REGULARS {
        let mut bought: Vec<u32> = (0..3).map(|_| best_seller(&mut random)).collect();
        bought.extend((0..IN_AN_AISLE).filter(|_| random.random_bool(0.7)).map(|at| user % AISLES * IN_AN_AISLE + at));
        bought.sort_unstable();
        bought.dedup();
        entries.extend(bought.into_iter().map(|item| Entry { user, item, value: 1.0 }));
    }
    for user in REGULARS..REGULARS + passers_by {
        entries.push(Entry { user, item: 1 + best_seller(&mut random), value: 1.0 });
    }
    let items = (0..AISLES * IN_AN_AISLE).map(|item| Item::bare(item.to_string())).collect();
    Dataset::new(About::default(), None, Catalog::new(items, Vec::new()), entries).unwrap().0
}

/// The share of first places that are from the aisle of which one item was bought.
fn hit_rate(data: Dataset) -> f64 {
    let engine = Engine::new(Arc::new(data));
    let hits = |aisle: u32| {
        let bought = with!(Rating::new((aisle * IN_AN_AISLE + 3).to_string(), 1.0), rating = None);
        let options = with!(RecommendOptions::default(), count = 3);
        let list = engine.recommend(&engine.history(&[bought]).unwrap(), &options).unwrap();
        count(&list, |item| item.item.parse::<u32>().unwrap() / IN_AN_AISLE == aisle)
    };
    (0..AISLES).map(hits).sum::<usize>() as f64 / f64::from(3 * AISLES)
}

#[test]
fn customers_with_one_item_do_no_harm() {
    let (without, with) = (hit_rate(shop(0)), hit_rate(shop(REGULARS * 85 / 15)));
    assert!(without > 0.3 && with > without - 0.02, "{with} against {without}");
}

#[test]
fn packing_tunes_unusual_data_and_the_file_keeps_the_choice() {
    let packed = publish::pack(&shop(0), &publish::PackOptions::new(true), &|_, _| ()).unwrap();
    let data = rectree::format::read(&packed.bytes).unwrap();
    assert_ne!(Params::of(&data), Params::default());
    assert_eq!(Params::of(&data), publish::tune(&shop(0), &|_, _| ()).unwrap());
    let (tuned, untuned) = (hit_rate(data), hit_rate(shop(0)));
    assert!(tuned > untuned, "{tuned} against {untuned}");
}

#[test]
fn a_parameter_is_refused_by_name_or_by_range() {
    assert!(Params::default().with("rigde", 1.0).unwrap_err().to_string().contains("\"rigde\""));
    for value in [0.0, 1e9, f32::NAN] {
        assert!(Params::default().with("ridge", value).unwrap_err().to_string().starts_with("ridge must be"));
    }
    assert_eq!(Params::default().with("ridge", 7.0).unwrap().changes(), [("ridge".to_owned(), 7.0)]);
}

#[test]
fn the_manual_has_every_parameter_with_its_default() {
    let manual = include_str!("../../docs/model.md");
    for param in Params::ALL {
        assert!(manual.contains(&format!("| `{}` | {} |", param.name, param.default)), "{}", param.name);
    }
}
