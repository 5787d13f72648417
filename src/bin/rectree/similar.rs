//! `rectree similar`.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use rectree::import::guard_id;
use rectree::{Engine, Listing, Mode, RecommendOptions};

use crate::browse::{listing_header, listing_record, meant, print};
use crate::data::DataArgs;
use crate::options::{Format, ListArgs};
use crate::output;

const EXAMPLES: &str = "\
Examples:
  rectree similar \"Spirited Away\"
  rectree similar tt0133093 --from-year 2010
  rectree similar grinder kettle --mode together --data shop.rtree
  rectree similar --all --mode together -n 6 --data shop.rtree --format json > lists.json";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    /// Alternatives to the items
    Similar,
    /// What is bought or liked along with them
    Together,
    /// What is most wanted now; it takes no item
    Trending,
}

/// List the items that are like some items, or go with them, or are trending
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Similar {
    /// An id, an IMDb id, or a title to search for. Several are a basket
    #[arg(value_name = "ITEM")]
    basket: Vec<String>,
    /// What kind of list
    #[arg(long, default_value = "similar")]
    mode: Kind,
    /// A list for every item, as a static site's build needs: CSV, or JSON of each id's list of ids
    #[arg(long, conflicts_with = "basket")]
    all: bool,
    #[command(flatten)]
    list: ListArgs,
    #[command(flatten)]
    data: DataArgs,
}

impl Similar {
    pub fn run(self) -> anyhow::Result<()> {
        let is_of_items = self.all || !self.basket.is_empty();
        anyhow::ensure!(is_of_items || self.mode == Kind::Trending, "give an item, or --all");
        anyhow::ensure!(!is_of_items || self.mode != Kind::Trending, "what is trending is one list: give no item");
        let data = self.data.load_as_packed(self.mode == Kind::Together)?;
        let ids = self.basket.iter().map(|text| meant(&data, text)).collect::<anyhow::Result<Vec<_>>>()?;
        let engine = Engine::new(Arc::new(data));
        let options = self.list.options(&engine)?;
        let mode = match self.mode {
            Kind::Similar => Mode::Similar,
            Kind::Together => Mode::Together,
            Kind::Trending => return print(&engine.trending(&options)?, self.list.format),
        };
        if self.all {
            return print_all(&engine, mode, &options, self.list.format);
        }
        print(&engine.related(&ids, mode, &options)?, self.list.format)
    }
}

fn print_all(engine: &Engine, mode: Mode, options: &RecommendOptions, format: Format) -> anyhow::Result<()> {
    // So many lists are held at a time, since each has its items' every field.
    const BATCH: usize = 512;
    let catalog = engine.data().catalog();
    let list = |&item: &u32| {
        let id = &catalog.item(item).id;
        engine.related(std::slice::from_ref(id), mode, options).map(|list| (id, list))
    };
    let batches = catalog.by_id().chunks(BATCH).map(|items| items.par_iter().map(list).collect::<Result<Vec<_>, _>>());
    if format == Format::Json {
        let mut lists = BTreeMap::<&String, Vec<String>>::new();
        for batch in batches {
            let ids = |list: Vec<Listing>| list.into_iter().map(|listing| listing.item).collect();
            lists.extend(batch?.into_iter().map(|(id, list)| (id, ids(list))));
        }
        return output::json(&lists);
    }
    let mut csv = output::csv(&[vec!["for"], listing_header()].concat())?;
    for batch in batches {
        for (id, list) in batch? {
            for (rank, listing) in (1..).zip(&list) {
                csv.write_record([guard_id(id).into()].into_iter().chain(listing_record(rank, listing)))?;
            }
        }
    }
    Ok(csv.flush()?)
}
