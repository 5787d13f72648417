//! The default algorithm behind the interface that every algorithm has.

use super::{Outlook, list};
use crate::linalg::Scored;
use crate::model::{Model, Query};
use crate::ratings::History;
use crate::scorer::{Ranked, Scorer};

impl Scorer for Model {
    fn predict(&self, history: &History, items: &[u32]) -> Vec<Option<f64>> {
        let query = Query::new(self, history);
        let regression = query.regression();
        items.iter().map(|&item| self.prediction(regression.value(item))).collect()
    }

    fn predict_unlisted(&self, history: &History) -> Option<f64> {
        let query = Query::new(self, history);
        self.prediction(query.unlisted_value(&query.regression()))
    }

    fn rank(&self, history: &History, candidates: &[u32], count: usize) -> Vec<Ranked> {
        let query = Query::new(self, history);
        let party = [Outlook::new(&query)];
        let ranked = |scored: Scored| {
            let prediction =
                party[0].regression().map(|regression| self.biases.rating(regression.value(scored.place())));
            Ranked { item: scored.place(), score: scored.score().into(), prediction }
        };
        let mut open = vec![false; self.data.matrix().item_count()];
        candidates.iter().for_each(|&item| open[item as usize] = true);
        list(&party, &open, 0.0, count).into_iter().map(ranked).collect()
    }
}
