//! The modern baselines, against their definitions.

use crate::support::{Grid, X, assert_near, camps, random_rows};

/// Ridge regression of column `target` on the others, by coordinate descent, which is what EASE solves in closed form.
fn regression(rows: &[Vec<f64>], target: usize, lambda: f64) -> Vec<f64> {
    let mut weights = vec![0.0; rows[0].len()];
    for column in (0..weights.len()).cycle().take(300 * weights.len()).filter(|&column| column != target) {
        weights[column] = 0.0;
        let left = |row: &Vec<f64>| row[target] - row.iter().zip(&weights).map(|(x, w)| x * w).sum::<f64>();
        let (top, bottom) =
            rows.iter().fold((0.0, lambda), |sums, row| (sums.0 + row[column] * left(row), sums.1 + row[column]));
        weights[column] = top / bottom;
    }
    weights
}

#[test]
fn ease_is_ridge_regression_whichever_side_is_smaller() {
    for (users, items, spec, least) in
        [(40, 9, "", 1.0), (8, 14, "", 1.0), (40, 9, "liked=75", 4.0), (8, 14, "liked=75", 4.0)]
    {
        let rows = random_rows(5, users, items, 0.6);
        let likes: Vec<Vec<f64>> =
            rows.iter().map(|row| row.iter().map(|&cell| f64::from(cell >= least)).collect()).collect();
        let list = Grid::new(&rows).list(&format!("ease lambda=3 {spec}"), &[X, 5.0, 2.0, 4.0]);
        assert_eq!(list.len(), items - 3);
        for (column, score) in list {
            let weights = regression(&likes, column, 3.0);
            assert_near(score, weights[1] + weights[3] + if least <= 2.0 { weights[2] } else { 0.0 });
        }
    }
}

#[test]
fn ials_at_a_confidence_of_one_shrinks_the_singular_value() {
    // Nine users by four items has the singular value 6, of which a penalty of 2 leaves 4. Each item's factor is then 1,
    // and someone with two likes has 2 / (4 + 2).
    let list = Grid::new(&[[5.0; 4]; 9]).list("ials lambda=2 confidence=1 passes=100", &[5.0, 5.0]);
    assert_eq!(list.len(), 2);
    list.into_iter().for_each(|(_, score)| assert_near(score, 1.0 / 3.0));
    // With every cell weighing 4, it leaves 6 - 2/4, of which each item's factor squared is a quarter.
    let list = Grid::new(&[[5.0; 4]; 9]).list("ials lambda=2 confidence=4 passes=300 factors=1", &[5.0]);
    let square = 5.5 / 4.0;
    assert_near(list[0].1, 4.0 * square / (7.0 * square + 2.0));
}

#[test]
fn biased_mf_is_its_biases_under_a_heavy_penalty_and_finds_tastes_under_a_light_one() {
    // The mean is 3, the items' biases are 2/3 and -2/3, and the visitor's is (5 - 11/3) / 2.
    let grid = Grid::new(&[[5.0, 3.0], [3.0, 1.0]]);
    assert_near(grid.predict("biased-mf lambda=1000 damping=1", &[5.0], 1), 3.0);
    let grid = Grid::new(&camps());
    let [same, other] = [6, 7].map(|column| grid.predict("biased-mf", &[5.0, 1.0, 5.0, 1.0], column).unwrap());
    assert!(same > 4.5 && other < 1.5, "{same} {other}");
}
