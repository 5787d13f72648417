//! Items as vectors of what the advisors say of them. The product of two such vectors is how alike the items are rated.

use wide::f32x4;

use super::bots::{AVERAGE, BOTS, CONSTANT, ERAS, FAME, GENRES, Verdicts};
use super::panel::{Cell, Panel, STEPS};
use super::solve::Symmetric;
use super::vector::{add_scaled, dot};

/// The variance of a visitor's rating that each kind of advisor can account for.
#[derive(Clone, Copy)]
pub struct Emphasis {
    /// What the panel thought of the item.
    pub opinion: f32,
    /// Who on the panel rated it at all.
    pub seen: f32,
    pub genre: f32,
    pub era: f32,
    /// The visitor's own generosity.
    pub constant: f32,
    /// How far they follow the item's average.
    pub average: f32,
    pub fame: f32,
}

/// Added to the size of an item's opinions, and to its number of raters, so that a few advisors count for little.
const OPINION_PRIOR: f32 = 180.0;
const SEEN_PRIOR: f32 = 10.0;

/// A weight for every advisor.
pub struct Weights {
    /// For each seat, the weight of its opinion and of its having rated the item.
    seats: Vec<[f32; 2]>,
    bots: Verdicts,
}

pub struct Kernel<'a> {
    panel: &'a Panel,
    verdicts: &'a [Verdicts],
    emphasis: Emphasis,
    bot_emphasis: Verdicts,
    /// The visitor's own seat, which is left empty.
    absent: Option<usize>,
}

impl<'a> Kernel<'a> {
    pub fn new(panel: &'a Panel, verdicts: &'a [Verdicts], emphasis: Emphasis, absent: Option<usize>) -> Self {
        let mut bots = [0.0; BOTS];
        bots[GENRES].fill(emphasis.genre);
        bots[ERAS].fill(emphasis.era);
        (bots[CONSTANT], bots[AVERAGE], bots[FAME]) = (emphasis.constant, emphasis.average, emphasis.fame);
        Self { panel, verdicts, emphasis, bot_emphasis: bots, absent }
    }

    /// What a cell's residual, and its mere presence, are multiplied by in `item`'s vector.
    fn factors(&self, item: u32) -> [f32; 2] {
        let opinion = self.emphasis.opinion / (self.panel.disagreement[item as usize] + OPINION_PRIOR);
        let seen = self.emphasis.seen / (self.panel.column(item).len() as f32 + SEEN_PRIOR);
        [opinion.sqrt() / STEPS, seen.sqrt()]
    }

    fn emphasised(&self, verdicts: &Verdicts) -> Verdicts {
        std::array::from_fn(|bot| verdicts[bot] * self.bot_emphasis[bot])
    }

    /// The sum of the items' vectors, each times its amount.
    pub fn combine(&self, items: &[u32], amounts: &[f32]) -> Weights {
        let (mut seats, mut bots) = (vec![[0.0; 2]; self.panel.users.len()], [0.0; BOTS]);
        for (&item, &amount) in items.iter().zip(amounts) {
            let [opinion, seen] = self.factors(item).map(|factor| factor * amount);
            for cell in self.panel.column(item) {
                let seat = &mut seats[usize::from(cell.seat)];
                *seat = [seat[0] + opinion * f32::from(cell.residual), seat[1] + seen];
            }
            add_scaled(&mut bots, amount, &self.verdicts[item as usize]);
        }
        if let Some(seat) = self.absent {
            seats[seat] = [0.0; 2];
        }
        Weights { seats, bots: self.emphasised(&bots) }
    }

    /// The product of `item`'s vector with `weights`.
    pub fn product(&self, item: u32, weights: &Weights) -> f32 {
        let seat = |cell: &Cell| weights.seats[usize::from(cell.seat)];
        let (pairs, rest) = self.panel.column(item).as_chunks::<2>();
        let mut sums = f32x4::ZERO;
        for [a, b] in pairs {
            let ([a_opinion, a_seen], [b_opinion, b_seen]) = (seat(a), seat(b));
            sums += f32x4::from([a_opinion * f32::from(a.residual), a_seen, b_opinion * f32::from(b.residual), b_seen]);
        }
        let sums = sums.to_array();
        let sums = rest.iter().fold([sums[0] + sums[2], sums[1] + sums[3]], |[opinion, seen], cell| {
            [opinion + seat(cell)[0] * f32::from(cell.residual), seen + seat(cell)[1]]
        });
        dot(&sums, &self.factors(item)) + dot(&self.verdicts[item as usize], &weights.bots)
    }

    /// The products of the items' vectors with each other.
    pub fn gram(&self, items: &[u32]) -> Symmetric {
        let mut gram = Symmetric::zeros(items.len());
        // Four items are spread out by seat at a time, so that one pass over another item meets all four.
        let mut spread = vec![[[0.0; 4]; 2]; self.panel.users.len()];
        for (first, four) in (0..).step_by(4).zip(items.chunks(4)) {
            for (lane, &item) in four.iter().enumerate() {
                let [opinion, seen] = self.factors(item);
                for cell in self.panel.column(item) {
                    let seat = &mut spread[usize::from(cell.seat)];
                    (seat[0][lane], seat[1][lane]) = (opinion * f32::from(cell.residual), seen);
                }
            }
            if let Some(seat) = self.absent {
                spread[seat] = [[0.0; 4]; 2];
            }
            for (row, &item) in items.iter().enumerate().skip(first) {
                let (mut opinions, mut seens) = (f32x4::ZERO, f32x4::ZERO);
                for cell in self.panel.column(item) {
                    let [opinion, seen] = spread[usize::from(cell.seat)].map(f32x4::from);
                    opinions += opinion * f32::from(cell.residual);
                    seens += seen;
                }
                let ([opinion, seen], bots) = (self.factors(item), self.emphasised(&self.verdicts[item as usize]));
                let products = (opinions * opinion + seens * seen).to_array();
                for ((cell, product), &other) in gram.row_mut(row)[first..].iter_mut().zip(products).zip(four) {
                    *cell = product + dot(&bots, &self.verdicts[other as usize]);
                }
            }
            spread.fill([[0.0; 4]; 2]);
        }
        gram
    }
}
