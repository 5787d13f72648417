use rectree::ratings::Rating;

use crate::{ENGINE, has};

const HEAT: &str = "6";
const INSOMNIA: &str = "5388";
const MEMENTO: &str = "4226";

fn chain(ratings: &[(&str, f64)], id: &str) -> Vec<rectree::Referral> {
    let ratings: Vec<_> = ratings.iter().map(|&(id, stars)| Rating::new(id, stars)).collect();
    ENGINE.chain(&ENGINE.history(&ratings).unwrap(), id)
}

fn people(ratings: &[(&str, f64)], id: &str) -> Vec<String> {
    chain(ratings, id).into_iter().map(|step| step.person).collect()
}

#[test]
fn a_chain_starts_at_the_nearest_and_then_the_best_loved_item() {
    assert_eq!(people(&[(HEAT, 5.0), (MEMENTO, 4.5), ("1", 1.0)], INSOMNIA), ["Al Pacino"]);
    assert_eq!(people(&[(HEAT, 4.5), (MEMENTO, 5.0), ("1", 1.0)], INSOMNIA), ["Christopher Nolan"]);
    assert_eq!(people(&[(HEAT, 2.0)], INSOMNIA), [""; 0]);
    assert_eq!(people(&[(HEAT, 5.0)], HEAT), [""; 0]);
    assert_eq!(people(&[(HEAT, 5.0)], "nope"), [""; 0]);
}

#[test]
fn each_person_has_a_credit_on_both_sides() {
    let steps = chain(&[(HEAT, 5.0)], MEMENTO);
    let items = [steps[0].from.clone(), steps[1].from.clone(), ENGINE.item(MEMENTO).unwrap()];
    assert_eq!((steps.len(), &*items[0].item), (2, HEAT));
    for (step, both) in steps.iter().zip(items.windows(2)) {
        assert!(both.iter().all(|item| has(&item.creators, &step.person) || has(&item.cast, &step.person)));
    }
}
