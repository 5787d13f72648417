//! What each of the default model's parameters is worth, on several data sets at once.

use super::Study;
use super::report::{Cell, Column, Report, Section};
use crate::publish::{Attempt, Validation, tune};
use crate::{Aim, Dataset, Param, Params, Result};

/// How many users of each set are held out.
const USERS: usize = 1000;
/// The mean gain, in per cent, for which a move is taken.
const WORTHWHILE: f64 = 0.3;

/// A change to one parameter.
#[derive(Clone, Copy)]
enum Move {
    Lower,
    Higher,
    Off,
}

/// One data set, and how its own parameters do on it.
struct Bench<'a> {
    validation: &'a Validation,
    base: Attempt<'a>,
    rmse: Option<f64>,
}

impl Move {
    fn apply(self, param: &Param, params: Params) -> Params {
        match self {
            Self::Lower => params.moved(param.name, -1),
            Self::Higher => params.moved(param.name, 1),
            Self::Off => params.with(param.name, 0.0).unwrap_or(params),
        }
    }

    fn label(self, param: &Param) -> String {
        format!("{} {}", param.name, ["lower", "higher", "off"][self as usize])
    }
}

impl Bench<'_> {
    /// In per cent: the rise in nDCG, or the fall in RMSE.
    fn gain(&mut self, params: Params, aim: Aim) -> Option<f64> {
        if params == self.base.params {
            return None;
        }
        Some(match aim {
            Aim::Lists => {
                100.0 * f64::from(Attempt::new(self.validation, params).gain(&mut self.base, usize::MAX).mean)
            }
            Aim::Ratings => 100.0 * (1.0 - self.validation.rmse(params)? / self.rmse?),
        })
    }
}

fn mean(gains: impl Iterator<Item = Option<f64>>) -> Option<f64> {
    let gains: Vec<f64> = gains.flatten().collect();
    (!gains.is_empty()).then(|| gains.iter().sum::<f64>() / gains.len() as f64)
}

impl Study<'_> {
    /// For the study's data and the `others`: the parameters that packing would choose, and the gain from moving each
    /// parameter or turning it off. With several sets, each is also left out while the rest choose the moves.
    /// `settings` are laid over each set's own parameters.
    pub fn tuning(&self, others: &[Dataset], settings: &[(String, String)]) -> Result<Report> {
        let sets: Vec<&Dataset> = [self.data].into_iter().chain(others).collect();
        let validations = sets.iter().map(|data| Validation::of(data, USERS, self.seed)).collect::<Result<Vec<_>>>()?;
        let mut chosen =
            Section::new("Chosen for each set", "", ["Data", "Parameters"].map(|label| Column::new(label, 0)));
        let mut benches = Vec::new();
        for (data, validation) in sets.iter().zip(&validations) {
            let params = tune(data, &|_, _| ())?.with_all(settings)?;
            chosen.rows.push(vec![Cell::text(&data.about.name), Cell::Text(params.to_string())]);
            benches.push(Bench { validation, base: Attempt::new(validation, params), rmse: validation.rmse(params) });
        }

        let moves = Params::ALL.iter().flat_map(|param| [Move::Lower, Move::Higher, Move::Off].map(|how| (param, how)));
        let mut gains = Vec::new();
        for (done, (param, how)) in moves.enumerate() {
            (self.progress)(done as f64 / (3 * Params::ALL.len()) as f64);
            let gain = |bench: &mut Bench| bench.gain(how.apply(param, bench.base.params), param.aim);
            gains.push((param, how, benches.iter_mut().map(gain).collect::<Vec<_>>()));
        }
        gains.retain(|(_, _, gains)| gains.iter().any(Option::is_some));

        // Two sets may have one name.
        let columns =
            (1..).zip(&sets).map(|(at, data)| Column { key: format!("set-{at}"), ..Column::new(&data.about.name, 2) });
        let columns = || [Column::new("Move", 0)].into_iter().chain(columns.clone()).chain([Column::new("Mean", 2)]);
        let mut sections = vec![chosen];
        for (aim, title) in [(Aim::Lists, "Lists: rise in nDCG@20, %"), (Aim::Ratings, "Ratings: fall in RMSE, %")] {
            let mut section = Section::new(title, "", columns());
            let own = || gains.iter().filter(|(param, ..)| param.aim == aim);
            let mut add = |label: String, row: Vec<Option<f64>>| {
                section.add(Cell::Text(label), row.iter().copied().chain([mean(row.iter().copied())]));
            };
            own().for_each(|(param, how, gains)| add(how.label(param), gains.clone()));
            let left_out = |(at, bench): (usize, &mut Bench)| {
                let of_others =
                    |gains: &[Option<f64>]| mean((0..gains.len()).filter(|&set| set != at).map(|set| gains[set]));
                let taken =
                    own().filter(|(_, how, gains)| !matches!(how, Move::Off) && of_others(gains) > Some(WORTHWHILE));
                let params = taken.fold(bench.base.params, |params, (param, how, _)| how.apply(param, params));
                bench.gain(params, aim).or(Some(0.0))
            };
            if !others.is_empty() {
                add(
                    "every move that the other sets choose".into(),
                    benches.iter_mut().enumerate().map(left_out).collect(),
                );
            }
            sections.extend(own().next().is_some().then_some(section));
        }
        Ok(self.report("The default model's parameters", sections))
    }
}
