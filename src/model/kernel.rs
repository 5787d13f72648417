//! Items as vectors of what the advisors say of them. The product of two such vectors is how alike the items are rated.

use wide::f32x4;

use super::Model;
use super::bots::{AVERAGE, BOTS, CONSTANT, ERAS, FAME, GENRES, Verdicts};
use super::member::Member;
use super::panel::{Cell, Panel, STEPS};
use super::solve::Symmetric;
use super::tastes::{Blend, POOLED, TASTES};
use super::vector::{add_scaled, dot};

/// The variance of a visitor's rating that each kind of advisor can account for.
#[derive(Clone, Copy)]
pub struct Emphasis {
    /// What the panel thought of the item.
    pub opinion: f32,
    /// Who on the panel rated it at all.
    pub seen: f32,
    /// Which tastes it suits.
    pub taste: f32,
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
/// The same for the size of its blend of tastes, in raters.
const TASTE_PRIOR: f32 = 0.3;

/// A weight for every advisor.
pub struct Weights {
    /// For each seat, the weight of its opinion and of its having rated the item.
    seats: Vec<[f32; 2]>,
    traits: Blend,
}

pub struct Kernel<'a> {
    panel: &'a Panel,
    model: &'a Model,
    emphasis: Emphasis,
    /// The square root of the emphasis of each bot.
    bot_factors: Verdicts,
    /// The visitor's own seat, which is left empty.
    absent: Option<usize>,
    member: Option<Member<'a>>,
}

impl<'a> Kernel<'a> {
    /// The kernel for `member`, who never advises themself, or for someone who is not in the data.
    pub fn new(model: &'a Model, panel: &'a Panel, emphasis: Emphasis, member: Option<u32>) -> Self {
        let mut bots = [0.0; BOTS];
        bots[GENRES].fill(emphasis.genre);
        bots[ERAS].fill(emphasis.era);
        (bots[CONSTANT], bots[AVERAGE], bots[FAME]) = (emphasis.constant, emphasis.average, emphasis.fame);
        let (absent, member) =
            (member.and_then(|user| panel.seat_of(user)), member.map(|user| Member::new(model, user)));
        Self { panel, model, member, emphasis, bot_factors: bots.map(f32::sqrt), absent }
    }

    /// What a cell's residual, and its mere presence, are multiplied by in `item`'s vector.
    fn factors(&self, item: u32) -> [f32; 2] {
        let opinion = self.emphasis.opinion / (self.panel.disagreement[item as usize] + OPINION_PRIOR);
        let seen = self.emphasis.seen / (self.panel.column(item).len() as f32 + SEEN_PRIOR);
        [opinion.sqrt() / STEPS, seen.sqrt()]
    }

    /// `item`'s pooled tastes and the bots' verdicts on it, as the others' ratings make them.
    fn profile(&self, item: u32) -> ([f32; POOLED], Verdicts) {
        let (mut pooled, mut verdicts) =
            (self.model.tastes.items[item as usize].as_chunks().0[0], self.model.verdicts[item as usize]);
        if let Some(member) = &self.member {
            member.withdraw(item, &mut pooled, &mut verdicts);
        }
        (pooled, verdicts)
    }

    /// `item`'s offset, as the others' ratings make it.
    pub fn offset(&self, item: u32) -> f32 {
        self.profile(item).1[AVERAGE]
    }

    /// The dense part of `item`'s vector: the direction of its blend of the pooled tastes, then the bots' verdicts.
    pub fn traits(&self, item: u32) -> Blend {
        let (blend, verdicts) = self.profile(item);
        let prior = TASTE_PRIOR * self.model.viewing.item_weights[item as usize].powi(2);
        let mut traits = [0.0; TASTES];
        add_scaled(&mut traits, (self.emphasis.taste / (dot(&blend, &blend) + prior)).sqrt(), &blend);
        let verdicts = verdicts.iter().zip(&self.bot_factors);
        traits[POOLED..].iter_mut().zip(verdicts).for_each(|(value, (verdict, factor))| *value = verdict * factor);
        traits
    }

    /// The sum of the items' vectors, each times its amount.
    pub fn combine(&self, items: &[u32], amounts: &[f32]) -> Weights {
        let (mut seats, mut traits) = (vec![[0.0; 2]; self.panel.users.len()], [0.0; TASTES]);
        for (&item, &amount) in items.iter().zip(amounts) {
            let [opinion, seen] = self.factors(item).map(|factor| factor * amount);
            for cell in self.panel.column(item) {
                let seat = &mut seats[usize::from(cell.seat)];
                *seat = [seat[0] + opinion * f32::from(cell.residual), seat[1] + seen];
            }
            add_scaled(&mut traits, amount, &self.traits(item));
        }
        if let Some(seat) = self.absent {
            seats[seat] = [0.0; 2];
        }
        Weights { seats, traits }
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
        dot(&sums, &self.factors(item)) + dot(&self.traits(item), &weights.traits)
    }

    /// The products of the items' vectors with each other.
    pub fn gram(&self, items: &[u32]) -> Symmetric {
        let mut gram = Symmetric::zeros(items.len());
        let traits: Vec<Blend> = items.iter().map(|&item| self.traits(item)).collect();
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
                let [opinion, seen] = self.factors(item);
                let products = (opinions * opinion + seens * seen).to_array();
                for ((cell, product), other) in
                    gram.row_mut(row)[first..].iter_mut().zip(products).zip(&traits[first..])
                {
                    *cell = product + dot(&traits[row], other);
                }
            }
            spread.fill([[0.0; 4]; 2]);
        }
        gram
    }
}
