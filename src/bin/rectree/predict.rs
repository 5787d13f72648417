//! `rectree predict`.

use std::collections::HashMap;
use std::path::PathBuf;

use rayon::prelude::*;
use rectree::import::{Loaded, Pairs, guard_id, read_pairs};
use rectree::ratings::History;

use crate::data::{DataArgs, source};
use crate::options::{AlgorithmArgs, HistoryArgs};
use crate::output::{self, note};

const EXAMPLES: &str = "\
Examples:
  rectree predict --data train.csv --pairs test.csv
  rectree predict --ratings imdb.csv --pairs films.csv";

/// Predict a rating for each user and item in a table, as CSV: user,item,prediction
///
/// Rows keep their order. The prediction is blank where the algorithm has no answer.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Predict {
    /// A table with the columns user and item
    #[arg(long, value_name = "FILE")]
    pairs: PathBuf,
    /// The users' histories; one without a user column serves for everyone [default: those in the --data table]
    #[arg(short, long, value_name = "FILE")]
    ratings: Option<PathBuf>,
    #[command(flatten)]
    history: HistoryArgs,
    #[command(flatten)]
    algorithm: AlgorithmArgs,
    #[command(flatten)]
    data: DataArgs,
}

impl Predict {
    pub fn run(self) -> anyhow::Result<()> {
        let Pairs { users, items, rows, .. } = read_pairs(&source(&self.pairs)?, &self.data.columns())?;
        let Loaded { data, users: members, .. } = self.data.load()?;
        let people = self.history.people(self.ratings.as_ref(), &data, self.data.columns())?;
        anyhow::ensure!(
            users != [""] || people.len() == 1,
            "the ratings are of several users, so the pairs need a user column"
        );
        let is_for_everyone =
            self.ratings.is_some() && people.len() == 1 && (people[0].user.is_empty() || users == [""]);
        let known: HashMap<&str, usize> = match self.ratings {
            Some(_) => people.iter().map(|person| person.user.as_str()).zip(0..).collect(),
            None => members.iter().flatten().map(String::as_str).zip(0..).collect(),
        };
        let place_of = |user: &String| if is_for_everyone { Some(0) } else { known.get(user.as_str()).copied() };
        let places: Vec<Option<usize>> = users.iter().map(place_of).collect();
        let strangers = places.iter().filter(|place| place.is_none()).count();
        if strangers > 0 {
            let why = if members.is_none() && self.ratings.is_none() {
                " (a .rtree file has no user ids: give --ratings)"
            } else {
                ""
            };
            note(format!("{strangers} of {} users have no history{why}", users.len()));
        }
        let unknown: Vec<&String> = items.iter().filter(|id| data.catalog().find(id).is_none()).collect();
        if let Some(first) = unknown.first() {
            note(format!("{} of {} items are not in the data, such as \"{first}\"", unknown.len(), items.len()));
        }

        let engine = self.algorithm.fit(data)?;
        let place_at = |&row: &u32| places[rows[row as usize].0 as usize];
        let mut order: Vec<u32> = (0..rows.len() as u32).collect();
        order.sort_by_key(place_at);
        let by_user: Vec<&[u32]> = order.chunk_by(|a, b| place_at(a) == place_at(b)).collect();
        // In small pieces, as the longest histories come together and would leave one core with most of the work.
        let answers = by_user.par_iter().with_max_len(4).flat_map_iter(|theirs| {
            let history = match place_at(&theirs[0]) {
                None => History::default(),
                Some(place) if self.ratings.is_some() => people[place].history.clone(),
                Some(place) => engine.data().matrix().history(place as u32),
            };
            let ids: Vec<&str> = theirs.iter().map(|&row| items[rows[row as usize].1 as usize].as_str()).collect();
            engine.predict(&history, &ids).into_iter().map(|answer| answer.estimate.prediction)
        });
        let mut predictions = vec![None; rows.len()];
        order.iter().zip(answers.collect::<Vec<_>>()).for_each(|(&row, answer)| predictions[row as usize] = answer);

        let mut csv = output::csv(&["user", "item", "prediction"])?;
        for (&(user, item), prediction) in rows.iter().zip(predictions) {
            let (user, item) = (guard_id(&users[user as usize]), guard_id(&items[item as usize]));
            csv.write_record([&*user, &item, &output::prediction(prediction)])?;
        }
        Ok(csv.flush()?)
    }
}
