//! `rectree recommend`.

use std::io::Write;
use std::path::PathBuf;

use rayon::prelude::*;
use rectree::import::{Person, guard_id, guard_text};
use rectree::{Basis, Dataset, Engine, ErrorCode, RecommendOptions, Recommendation, SharedRecommendation, Shelf, Sort};
use serde::Serialize;

use crate::data::DataArgs;
use crate::options::{AlgorithmArgs, Format, HistoryArgs, ListArgs};
use crate::output::{self, DETAIL_COLUMNS, LISTING_COLUMNS, detail_cells, details, listing_cells, note, titled};

/// The user of a history that names none.
const YOU: &str = "you";
/// How many people's lists are held at once while CSV is written.
const BATCH: usize = 2048;
const EXAMPLES: &str = "\
Examples:
  rectree recommend --ratings letterboxd-export.zip --watchlist
  rectree recommend --ratings imdb.csv --exclude-genre Horror --from-year 2000 --discovery 0.5
  rectree recommend --ratings imdb.csv --query \"a funny heist under two hours\"
  rectree recommend --ratings imdb.csv --like Heat --like Zodiac --sort predicted
  rectree recommend --ratings mine.csv --with yours.csv
  rectree recommend --data books.rtree --ratings customers.csv --format csv";

/// List what someone would like, with predicted ratings and reasons
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Recommend {
    /// A service's export, a sheet of titles, or a table with a list for each user [default: none, for favourites]
    #[arg(short, long, value_name = "FILE")]
    ratings: Option<PathBuf>,
    /// A friend's history, for one list that suits everyone; may be repeated
    #[arg(long = "with", value_name = "FILE", requires = "ratings")]
    friends: Vec<PathBuf>,
    /// Only items on the watchlist that comes with the ratings
    #[arg(long, requires = "ratings", conflicts_with = "only")]
    watchlist: bool,
    /// Only items in this file, such as a watchlist
    #[arg(long, value_name = "FILE")]
    only: Option<PathBuf>,
    /// Several short lists: for each taste, and for recent items, makers, finds and the watchlist
    #[arg(long, conflicts_with_all = ["friends", "watchlist", "discovery", "sort"])]
    shelves: bool,
    /// From -1 (crowd favourites) to 1 (hidden gems) [default: 0]
    #[arg(long, allow_negative_numbers = true)]
    discovery: Option<f64>,
    /// The order of the list [default: best]
    #[arg(long, value_name = "ORDER")]
    sort: Option<Order>,
    #[command(flatten)]
    list: ListArgs,
    #[command(flatten)]
    history: HistoryArgs,
    #[command(flatten)]
    algorithm: AlgorithmArgs,
    #[command(flatten)]
    data: DataArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Order {
    Best,
    Predicted,
}

#[derive(Serialize)]
struct Place<'a> {
    user: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    shelf: Option<String>,
    rank: usize,
    #[serde(flatten)]
    recommendation: Recommendation,
}

impl Recommend {
    pub fn run(self) -> anyhow::Result<()> {
        let data = if self.algorithm.is_default() { self.data.load_as_packed(true)? } else { self.data.load()?.data };
        let mut people = self.history.people(self.ratings.as_ref(), &data, self.data.columns())?;
        for friend in &self.friends {
            people.extend(self.history.people(Some(friend), &data, self.data.columns())?);
        }
        if self.watchlist && people.iter().all(|person| person.watchlist.is_empty()) {
            anyhow::bail!("the ratings come with no watchlist that the catalogue knows: give one with --only");
        }
        let only = self.only.as_ref().map(|path| self.history.read(path, &data, self.data.columns())).transpose()?;
        let only = only.map(|import| ids(&data, import.rows.iter().filter_map(|outcome| outcome.item.as_ref())));
        if (self.shelves || !self.friends.is_empty()) && !self.algorithm.is_default() {
            return Err(ErrorCode::BadOption
                .because("only the default algorithm makes shelves, or a list for several people")
                .into());
        }
        let engine = self.algorithm.fit(data)?;
        let mut options = self.list.options(&engine)?;
        (options.only, options.discovery) = (only, self.discovery.unwrap_or(options.discovery));
        options.sort = match self.sort {
            Some(Order::Best) => Sort::Best,
            Some(Order::Predicted) => Sort::Predicted,
            None => options.sort,
        };
        if self.friends.is_empty() {
            return self.print_each(&engine, &people, &options);
        }
        let histories: Vec<_> = people.iter().map(|person| person.history.clone()).collect();
        let list = engine.recommend_together(&histories, &self.options_for(&people, engine.data(), &options))?;
        self.print_shared(&list, people.len(), engine.data())
    }

    fn options_for(&self, people: &[Person], data: &Dataset, shared: &RecommendOptions) -> RecommendOptions {
        let mut options = shared.clone();
        options.exclude.extend(ids(data, people.iter().flat_map(|person| &person.watched)));
        if self.watchlist {
            options.only = Some(ids(data, people.iter().flat_map(|person| &person.watchlist)));
        }
        options
    }

    fn places<'a>(
        &self,
        engine: &Engine,
        people: &'a [Person],
        options: &RecommendOptions,
    ) -> rectree::Result<Vec<Place<'a>>> {
        let of_person = |person: &'a Person| {
            let options = self.options_for(std::slice::from_ref(person), engine.data(), options);
            let lists = if self.shelves {
                let shelves =
                    engine.shelves(&person.history, &ids(engine.data(), person.watchlist.iter()), &options)?;
                shelves.into_iter().map(|shelf| (Some(heading(&shelf)), shelf.items)).collect()
            } else {
                vec![(None, engine.recommend(&person.history, &options)?)]
            };
            let user = if person.user.is_empty() { YOU } else { &person.user };
            let places = lists.into_iter().flat_map(|(shelf, list): (Option<String>, Vec<_>)| {
                (1..).zip(list).map(move |(rank, recommendation)| Place {
                    user,
                    shelf: shelf.clone(),
                    rank,
                    recommendation,
                })
            });
            Ok(places.collect())
        };
        let each: rectree::Result<Vec<Vec<Place>>> = people.par_iter().with_max_len(4).map(of_person).collect();
        Ok(each?.into_iter().flatten().collect())
    }

    fn print_each(&self, engine: &Engine, people: &[Person], options: &RecommendOptions) -> anyhow::Result<()> {
        match self.list.format {
            Format::Json => output::json(&self.places(engine, people, options)?),
            Format::Table => {
                let places = self.places(engine, people, options)?;
                if !places.is_empty() && places.iter().all(|place| place.recommendation.basis == Basis::Favourite) {
                    note("nothing in the catalogue is rated, so these are most people's favourites");
                }
                let row = |Place { user, rank, recommendation: place, .. }: &Place| {
                    let (user, listing) = (if people.len() > 1 { user } else { "" }, &place.listing);
                    let (title, estimate) =
                        (titled(&listing.title, listing.year), output::estimate(place.estimate, engine.data()));
                    let creator = output::cell(listing.creator.as_ref());
                    (vec![user.into(), rank.to_string(), title, creator, estimate, because(place)], details(listing))
                };
                for shelf in places.chunk_by(|one, next| one.shelf.is_none() || next.rank > 1) {
                    if let Some(heading) = &shelf[0].shelf {
                        writeln!(output::stdout(), "\n{}", output::lines(heading))?;
                    }
                    output::annotated_table(
                        &["User", "#", "Title", "By", "Predicted", "Because you liked"],
                        shelf.iter().map(row),
                    )?;
                }
                Ok(())
            }
            Format::Csv => {
                let mut batches = people.chunks(BATCH).map(|batch| self.places(engine, batch, options));
                // A bad option fails here, before the header is printed.
                let first = batches.next().transpose()?;
                let own = ["user", "rank", "item", "prediction", "low", "high"];
                let shelf: &[&str] = if self.shelves { &["shelf"] } else { &[] };
                let mut csv =
                    output::csv(&[&own[..], &LISTING_COLUMNS, &["basis", "because"], &DETAIL_COLUMNS, shelf].concat())?;
                for batch in first.map(Ok).into_iter().chain(batches) {
                    batch?.iter().try_for_each(|place| csv.write_record(csv_row(place)))?;
                }
                Ok(csv.flush()?)
            }
        }
    }

    fn print_shared(&self, list: &[SharedRecommendation], people: usize, data: &Dataset) -> anyhow::Result<()> {
        let users: Vec<String> =
            (0..people).map(|at| if at == 0 { YOU.into() } else { format!("friend {at}") }).collect();
        match self.list.format {
            Format::Json => output::json(&list),
            Format::Table => {
                let header: Vec<&str> = ["#", "Title"].into_iter().chain(users.iter().map(String::as_str)).collect();
                let rows = (1_usize..).zip(list).map(|(rank, SharedRecommendation { listing, predictions, .. })| {
                    let estimates = predictions.iter().map(|prediction| output::estimate(prediction.estimate, data));
                    let own = [rank.to_string(), titled(&listing.title, listing.year)];
                    (own.into_iter().chain(estimates).collect(), details(listing))
                });
                Ok(output::annotated_table(&header, rows)?)
            }
            Format::Csv => {
                let mut csv = output::csv(
                    &[&["user", "rank", "item", "prediction"][..], &LISTING_COLUMNS, &DETAIL_COLUMNS].concat(),
                )?;
                for (at, user) in users.iter().enumerate() {
                    for (rank, SharedRecommendation { listing, predictions, .. }) in (1_usize..).zip(list) {
                        let prediction = output::prediction(predictions[at].estimate.prediction);
                        let own = [user.clone(), rank.to_string(), guard_id(&listing.item).into(), prediction];
                        csv.write_record(own.into_iter().chain(listing_cells(listing)).chain(detail_cells(listing)))?;
                    }
                }
                Ok(csv.flush()?)
            }
        }
    }
}

fn ids<'a>(data: &Dataset, items: impl Iterator<Item = &'a u32>) -> Vec<String> {
    items.map(|&item| data.catalog().item(item).id.clone()).collect()
}

fn heading(Shelf { title, like, .. }: &Shelf) -> String {
    let like: Vec<&str> = like.iter().map(|reason| reason.title.as_str()).collect();
    if like.is_empty() { title.clone() } else { format!("{title}, like {}", like.join(" and ")) }
}

fn because(place: &Recommendation) -> String {
    place.because.iter().map(|reason| reason.title.as_str()).collect::<Vec<_>>().join("; ")
}

fn csv_row(Place { user, shelf, rank, recommendation: place }: &Place) -> impl Iterator<Item = String> {
    let own = [guard_id(user).into(), rank.to_string(), guard_id(&place.listing.item).into()];
    let [low, high] = [0, 1].map(|end| place.estimate.range.map(|range| range[end]));
    let basis = if place.basis == Basis::Favourite { "favourite" } else { "personal" };
    own.into_iter()
        .chain([place.estimate.prediction, low, high].map(output::prediction))
        .chain(listing_cells(&place.listing))
        .chain([basis.into(), guard_text(&because(place)).into()])
        .chain(detail_cells(&place.listing))
        .chain(shelf.iter().map(|shelf| guard_text(shelf).into()))
}
