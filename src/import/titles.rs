//! Items' titles from the rows of orders, which need not agree.

use foldhash::HashSet;

use super::cells;
use super::table::excerpt;

/// For each item, the title that most of its rows have, by Boyer and Moore's majority vote.
#[derive(Default)]
pub(super) struct Titles {
    leaders: Vec<(String, u32)>,
    /// How many rows were for their item's leader, and how many against.
    votes: [usize; 2],
}

impl Titles {
    #[inline]
    pub fn vote(&mut self, item: u32, title: &str) {
        if self.leaders.len() <= item as usize {
            self.leaders.resize_with(item as usize + 1, Default::default);
        }
        let (leader, lead) = &mut self.leaders[item as usize];
        match *lead {
            _ if title.is_empty() => {}
            0 => (*leader, *lead) = (title.into(), 1),
            _ if leader == title => (*lead, self.votes[0]) = (*lead + 1, self.votes[0] + 1),
            _ => (*lead, self.votes[1]) = (*lead - 1, self.votes[1] + 1),
        }
    }

    /// Not where an item's rows differ. Unless the column's name says that it `names_items`, also not where the rows
    /// are too few to tell or most items share a title: it may then hold customers' own words.
    pub fn are_sound(&self, names_items: bool) -> bool {
        let different: HashSet<&String> = self.leaders.iter().map(|(title, _)| title).collect();
        let is_shown = self.votes[0] > 0 && different.len() * 2 > self.leaders.len();
        self.votes[0] >= 4 * self.votes[1] && (names_items || is_shown)
    }

    pub fn into_list(self) -> Vec<String> {
        self.leaders.iter().map(|(title, _)| excerpt(&cells::text(title))).collect()
    }
}
