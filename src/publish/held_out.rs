//! Scoring lists on orders that they were not made from: given a few of an order's items, how well they find the rest.

use std::fmt;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;
use serde::Serialize;

use crate::catalog::Item;
use crate::classic::parts::map;
use crate::linalg::highest;
use crate::model::{Model, Query};
use crate::rank::{Outlook, list};
use crate::ratings::{History, LIKE, Line, Rated, VIEW};
use crate::{Dataset, ErrorCode, Params, Result, format};

/// The numbers of items that are given.
pub const GIVEN: [usize; 2] = [1, 3];
pub(crate) const DEPTH: usize = 10;
const DAY: u32 = 86_400;
const TEST_DAYS: u32 = 14;
/// Unless a date is given, the test is longer if that is needed for so many baskets, but at most one in so many of all.
const WANTED: usize = 300;
const ONE_IN: usize = 5;
/// The sizes of order that are tested. A shop with too few of those is tested on its pairs and triples too.
const SIZES: std::ops::RangeInclusive<usize> = 4..=50;
const ENOUGH_ORDERS: usize = 100;
const FEWEST_ORDERS: usize = 20;
/// Orders are asked about again, with other items given, until there are this many questions.
const QUESTIONS: usize = 2000;
/// Scoring packs the data a second time, which is too long a wait with more likes than this.
const MOST_SCORED: usize = 3_000_000;

/// Data without its last orders, and those orders.
pub(crate) struct HeldOut {
    pub train: Dataset,
    pub orders: usize,
    /// The first second of the test. `None` where the data has no times, and orders were drawn at random.
    #[cfg_attr(not(feature = "study"), expect(dead_code, reason = "only the experiments report it"))]
    pub from: Option<u32>,
    /// The ids in one order, shuffled.
    questions: Vec<Vec<String>>,
}

/// How a file's lists did on orders that it was packed without, as nDCG@10.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct OrderScore {
    /// How many orders were held out. Where the data has no orders, each is one person's history.
    pub orders: usize,
    /// For the rest of an order, from one of its items.
    pub file: f64,
    /// The same for a list of best sellers.
    pub best_sellers: f64,
}

impl HeldOut {
    /// The two weeks `from` a time, or else the last two. The error says why `data` has no such test.
    pub fn of(data: &Dataset, from: Option<u32>, seed: u64) -> Result<Self> {
        let refuse = |fault: &str| Err(ErrorCode::BadFile.because(fault));
        if data.scale().is_some() {
            return refuse("baskets are purchases or plays, and this data has ratings: give --positive-only");
        }
        let random = &mut Pcg64::seed_from_u64(seed);
        let rows = data.orders().is_none().then(|| data.rows_as_orders(0..data.matrix().user_count() as u32));
        let orders = data.orders().or(rows.as_ref()).expect("one of them is there");
        let start = |basket: &[Line]| basket.iter().map(|line| line.time).min().unwrap_or(0);
        let mut baskets: Vec<&[Line]> = orders.baskets().collect();
        baskets.shuffle(random);
        baskets.sort_by_key(|basket| !start(basket));
        let most = baskets.len() / ONE_IN;
        let is_timed =
            start(baskets[baskets.len() / 2]) > 0 && start(baskets[most]) > start(baskets[baskets.len() / 2]);
        if from.is_some() && !is_timed {
            return refuse("the data has no times to split by: give a table that does");
        }
        let last_weeks = (start(baskets[0]) / DAY + 1).saturating_sub(TEST_DAYS) * DAY;
        let usual = last_weeks.min(start(baskets[WANTED.min(most)])).max(start(baskets[most]));
        let (end, from) =
            (from.map_or(u32::MAX, |from| from.saturating_add(TEST_DAYS * DAY)), from.or(is_timed.then_some(usual)));
        match from {
            Some(from) => baskets.retain(|basket| (from..end).contains(&start(basket))),
            None => baskets.truncate(most.min(QUESTIONS)),
        }
        let held: foldhash::HashSet<_> = baskets.iter().map(|basket| (basket[0].user, basket[0].order)).collect();
        let is_known = |line: &&Line| from.map_or(!held.contains(&(line.user, line.order)), |from| line.time < from);

        let id = |line: &Line| data.catalog().item(line.item).id.clone();
        let bought = |basket: &&[Line]| basket.iter().filter(|line| line.strength > VIEW).map(id).collect();
        let mut tested: Vec<Vec<String>> = baskets.iter().map(bought).collect();
        let is_enough = tested.iter().filter(|order| SIZES.contains(&order.len())).count() >= ENOUGH_ORDERS;
        tested.retain(|order| (if is_enough { *SIZES.start() } else { 2 }..=*SIZES.end()).contains(&order.len()));
        if tested.len() < FEWEST_ORDERS {
            return refuse(&format!(
                "a test takes {FEWEST_ORDERS} orders of 2 to 50 items, and there are {}",
                tested.len()
            ));
        }
        tested.shuffle(random);
        tested.truncate(QUESTIONS);
        let mut questions: Vec<_> =
            tested.iter().cycle().take(QUESTIONS / tested.len() * tested.len()).cloned().collect();
        questions.iter_mut().for_each(|order| order.shuffle(random));
        let lines: Vec<Line> = orders.lines().iter().filter(is_known).copied().collect();
        // An item that only the test's own lines name cannot have been known.
        let mut was_known: Vec<bool> = data.catalog().items().iter().map(Item::is_listed).collect();
        lines.iter().for_each(|line| was_known[line.item as usize] = true);
        let mut train = data.with_lines(lines, |item| was_known[item as usize])?;
        train.forget_together();
        Ok(Self { train, orders: tested.len(), from, questions })
    }

    /// The mean nDCG of what `list` gives, in `data`'s items, for those of the `given` items that `data` has. `None` if no
    /// order has more items than that.
    pub fn ndcg(&self, data: &Dataset, given: usize, list: impl Fn(&[u32]) -> Vec<u32> + Send + Sync) -> Option<f64> {
        let questions: Vec<_> = self.questions.iter().filter(|order| order.len() > given).collect();
        let discount = |place: usize| (place as f64 + 2.0).log2().recip();
        let gains = map(questions.len(), 16, |at| {
            let (known, rest) = questions[at].split_at(given);
            let list = list(&known.iter().filter_map(|id| data.catalog().find(id)).collect::<Vec<_>>());
            let hits = (0..list.len().min(DEPTH)).filter(|&place| rest.contains(&data.catalog().item(list[place]).id));
            hits.map(discount).sum::<f64>() / (0..rest.len().min(DEPTH)).map(discount).sum::<f64>()
        });
        (!gains.is_empty()).then(|| gains.iter().sum::<f64>() / gains.len() as f64)
    }

    /// The same for a score for each of the training data's items.
    pub fn ndcg_of_scores(&self, given: usize, scores: impl Fn(&[u32]) -> Vec<f32> + Send + Sync) -> Option<f64> {
        let list = |known: &[u32]| highest(scores(known)).filter(|item| !known.contains(item)).take(DEPTH).collect();
        self.ndcg(&self.train, given, list)
    }

    /// The same for the items that are in most orders.
    pub fn ndcg_of_best_sellers(&self, given: usize) -> Option<f64> {
        let mut sales = vec![0.0; self.train.matrix().item_count()];
        let lines = self.train.orders().into_iter().flat_map(|orders| orders.lines());
        lines.for_each(|line| sales[line.item as usize] += line.strength);
        self.ndcg_of_scores(given, |_| sales.clone())
    }

    /// The same for the recommendations of a `.rtree` file, for each of the numbers `given`.
    pub fn ndcg_of_file(&self, file: &[u8], given: &[usize]) -> Result<Vec<Option<f64>>> {
        let data = format::read(file)?;
        let params = Params::of(&data);
        let model = Model::fit(data.into(), params);
        let recommended = |known: &[u32]| {
            let mut open = vec![true; model.data.matrix().item_count()];
            known.iter().for_each(|&item| open[item as usize] = false);
            let history = History::new(known.iter().map(|&item| Rated { item, value: LIKE }));
            let query = Query::new(&model, &history);
            list(&[Outlook::new(&query)], &open, 0.0, DEPTH).into_iter().map(|one| one.place()).collect()
        };
        Ok(given.iter().map(|&given| self.ndcg(&model.data, given, recommended)).collect())
    }
}

/// What `pack` scores on `data`'s own last orders. `None` where there are too few to tell.
pub(super) fn score(data: &Dataset, pack: impl FnOnce(&Dataset) -> Result<Vec<u8>>) -> Option<OrderScore> {
    let test = HeldOut::of(Some(data).filter(|data| data.matrix().rating_count() <= MOST_SCORED)?, None, 1).ok()?;
    let file = test.ndcg_of_file(&pack(&test.train).ok()?, &GIVEN[..1]).ok()?[0]?;
    Some(OrderScore { orders: test.orders, file, best_sellers: test.ndcg_of_best_sellers(GIVEN[0])? })
}

impl fmt::Display for OrderScore {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { orders, file, best_sellers } = self;
        write!(
            formatter,
            "on {orders} held-out orders, finding the rest from one item scores {file:.3}, and best sellers {best_sellers:.3} (nDCG@10)"
        )
    }
}
