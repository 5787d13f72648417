//! The default's tree decides who advises, where the data is too large for everyone to.

use rectree::tree::ROOT;
use rectree::{Engine, RecommendOptions};

use crate::support::{Grid, X, random_rows};

#[test]
fn a_visitor_is_advised_by_their_own_branch_and_not_by_the_root() {
    // Two camps, with thirty columns each.
    let mut rows = random_rows(1, 40_000, 60, 0.3);
    for (user, row) in rows.iter_mut().enumerate() {
        row[user % 2 * 30..][..30].fill(X);
    }
    let grid = Grid::new(&rows);
    let (engine, options) = (Engine::new(grid.data.clone()), RecommendOptions::default());
    let homes = [0, 30].map(|start| {
        let visitor = grid.visitor(&[vec![X; start], [5.0, 2.0, 4.0].repeat(4)].concat());
        let (list, home) = (engine.recommend(&visitor, &options).unwrap(), engine.tree(&visitor).path[1]);
        let advised_by = |branch| engine.recommend_in_branch(&visitor, branch, &options).unwrap();
        assert!(list.iter().all(|place| (start..start + 30).contains(&place.listing.item.parse().unwrap())));
        // The root's children are 1 and 2.
        assert!(list == advised_by(home) && list != advised_by(ROOT) && list != advised_by(3 - home));
        home
    });
    assert_ne!(homes[0], homes[1]);
}
