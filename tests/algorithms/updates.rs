//! Inserting into and removing from the thesis's tree.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rectree::classic::parts::Measure;
use rectree::classic::rectree::{Config, Fill, Kind, RecTree, Unit};
use rectree::ratings::History;
use rectree::scorer::Scorer;
use rectree::tree::ROOT;

use crate::support::{Grid, STARS, X, assert_same, random_rows};

const ITEMS: usize = 70;

fn small(beta: usize, outlier_size: usize) -> Config {
    with!(Config::new(Some(STARS)), beta = beta, outlier_size = outlier_size)
}

fn configs() -> impl Strategy<Value = Config> {
    let measures = prop::sample::select(&[Measure::CorrelationPlus, Measure::FilledPearson, Measure::Pearson]);
    (1..12_usize, 0..6_usize, measures, any::<[bool; 2]>()).prop_map(|(beta, outliers, measure, [root, ratings])| {
        let mut config = small(beta, outliers);
        config.similarity.measure = measure;
        config.fill = if root { Fill::Root } else { Fill::Leaf };
        if ratings {
            with!(config, unit = Unit::Ratings, beta = beta * 20, outlier_size = outliers * 20)
        } else {
            config
        }
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_visitor_is_answered_as_by_an_insert_that_splits_nothing(seed: u64, config in configs()) {
        let rows = random_rows(seed, 36, ITEMS, 0.25);
        let grid = Grid::new(&rows[..30]);
        let tree = RecTree::new(grid.data.matrix(), config);
        for row in &rows[30..] {
            let visitor = grid.visitor(row);
            let unrated: Vec<u32> = (0..ITEMS as u32).filter(|&item| visitor.rating_of(item).is_none()).collect();
            let mut grown = tree.clone();
            let user = grown.insert(&visitor);
            if grown.tree().splits() == tree.tree().splits() {
                assert_same(&tree.predict(&visitor, &unrated), &grown.predict_user(user, &unrated), "visitor");
            }
        }
    }

    #[test]
    fn every_node_keeps_its_members_means_through_updates(seed: u64, config in configs()) {
        let rows = random_rows(seed, 40, ITEMS, 0.25);
        let grid = Grid::new(&rows[..10]);
        let mut tree = RecTree::new(grid.data.matrix(), config);
        let mut histories: Vec<History> = (0..10).map(|user| grid.data.matrix().history(user)).collect();
        for (turn, row) in rows[10..].iter().enumerate() {
            if turn % 4 == 0 {
                histories[turn] = grid.visitor(row);
                tree.update(turn as u32, &histories[turn]);
            } else {
                histories.push(grid.visitor(row));
                prop_assert_eq!(tree.insert(&grid.visitor(row)) as usize, histories.len() - 1);
            }
            if turn % 4 == 1 {
                prop_assert!(tree.remove(turn as u32) && !tree.remove(turn as u32));
            }
        }
        prop_assert_eq!(tree.tree().node(ROOT).members.len(), histories.len() - 8);
        let items = 0..ITEMS as u32;
        for (id, node) in tree.tree().nodes().iter().enumerate() {
            let mean = |item| {
                let given: Vec<f64> = node.members.iter().filter_map(|&user| histories[user as usize].rating_of(item)).collect();
                (!given.is_empty()).then(|| given.iter().sum::<f64>() / given.len() as f64)
            };
            let kept: Vec<_> = items.clone().map(|item| tree.means(id).get(item)).collect();
            assert_same(&kept, &items.clone().map(mean).collect::<Vec<_>>(), "means");
        }
    }
}

#[test]
fn the_named_tree_has_the_config_that_the_wasm_uses() {
    let grid = Grid::new(&random_rows(2, 700, ITEMS, 0.2));
    let (named, built) = (grid.fit("rectree-2000"), RecTree::new(grid.data.matrix(), Config::new(Some(STARS))));
    let items = Vec::from_iter(0..ITEMS as u32);
    assert!(
        (0..700)
            .map(|row| grid.member(row))
            .all(|member| named.predict(&member, &items) == built.predict(&member, &items))
    );
}

#[test]
fn a_removal_undoes_an_insert_that_split_nothing() {
    let rows = random_rows(7, 21, ITEMS, 0.3);
    let grid = Grid::new(&rows[..20]);
    let before = RecTree::new(grid.data.matrix(), with!(small(5, 0), splits = Some(1)));
    let (mut tree, items) = (before.clone(), Vec::from_iter(0..ITEMS as u32));
    let user = tree.insert(&grid.visitor(&rows[20]));
    assert!((0..20).any(|member| tree.predict_user(member, &items) != before.predict_user(member, &items)));
    tree.remove(user);
    for member in 0..20 {
        assert_same(&tree.predict_user(member, &items), &before.predict_user(member, &items), "member");
    }
}

#[test]
fn a_growing_tree_turns_from_outlier_to_leaf_to_internal() {
    let rows = random_rows(3, 5, ITEMS, 0.3);
    let grid = Grid::new(&rows[..1]);
    let mut tree = RecTree::new(grid.data.matrix(), small(4, 3));
    let kinds = rows[1..].iter().map(|row| {
        tree.insert(&grid.visitor(row));
        tree.kind(ROOT)
    });
    assert_eq!(kinds.collect::<Vec<_>>(), [Kind::Outlier, Kind::Leaf, Kind::Leaf, Kind::Internal]);
}

#[test]
fn nobody_descends_on_a_tie_or_into_an_empty_child() {
    let grid = Grid::new(&[[5.0, 1.0, 3.0], [1.0, 5.0, 3.0]]);
    let mut tree = RecTree::new(grid.data.matrix(), small(1, 0));
    for undecided in [[X, X, X], [X, X, 5.0]] {
        let user = tree.insert(&grid.visitor(&undecided));
        assert_eq!(tree.home(user), Some(ROOT));
        tree.remove(user);
    }
    let emptied = tree.home(grid.user(0)).unwrap();
    tree.remove(grid.user(0));
    tree.insert(&grid.visitor(&[5.0, 1.0, 3.0]));
    assert!(tree.tree().node(emptied).members.is_empty());
}

#[test]
fn a_request_goes_up_one_level_only() {
    let grid = Grid::new(&random_rows(5, 40, ITEMS, 0.1));
    let tree = RecTree::new(grid.data.matrix(), small(4, 0));
    let (all_the_way, items) =
        (grid.fit("rectree-2000 beta=4 outlier-size=0 delegation=root"), Vec::from_iter(0..ITEMS as u32));
    let mut refused = 0;
    for user in 0..40 {
        let parent = tree.tree().node(tree.home(user).unwrap()).parent.unwrap();
        let further = all_the_way.predict(&grid.data.matrix().history(user), &items);
        for (&item, answer) in items.iter().zip(tree.predict_user(user, &items)) {
            assert_eq!(answer.is_some(), tree.means(parent).get(item).is_some());
            assert_eq!(further[item as usize].is_some(), tree.means(ROOT).get(item).is_some());
            refused += usize::from(answer.is_none() && further[item as usize].is_some());
        }
    }
    assert!(refused > 0);
}
