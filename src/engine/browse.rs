//! Ways around the catalogue and the tree.

use super::options::{indexes, rated_items};
use super::{Branch, Engine, Listing, RecommendOptions, SearchResult, Shape, TreeView};
use crate::catalog::Hit;
use crate::model::elicit::Interviewer;
use crate::model::{Model, branches};
use crate::ratings::History;
use crate::tree::{NodeId, ROOT};
use crate::{ErrorCode, Result};

/// The levels below the root that a view shows, and the items that name a branch.
const SHOWN_LEVELS: usize = 5;
const SIGNATURE: usize = 3;

impl Engine {
    /// The catalogue's entry for an id.
    pub fn item(&self, id: &str) -> Option<Listing> {
        self.data.catalog().find(id).map(|item| Listing::of(&self.data, item))
    }

    /// The items whose title, people or tags match `text`, best first. It forgives typos, accents and articles.
    pub fn search(&self, text: &str, options: &RecommendOptions) -> Result<Vec<Listing>> {
        Ok(self.search_with_reasons(text, options)?.into_iter().map(|result| result.listing).collect())
    }

    /// The same items, each with what `text` matched.
    pub fn search_with_reasons(&self, text: &str, options: &RecommendOptions) -> Result<Vec<SearchResult>> {
        let catalog = self.data.catalog();
        let open = options.open(&self.data, &vec![true; self.available.len()], std::iter::empty())?;
        let open = self.narrowed(open, options);
        let result = |hit: Hit| SearchResult {
            listing: Listing::of(&self.data, hit.item),
            found_by: hit.found_by(catalog.item(hit.item)),
        };
        Ok(catalog.hits(text).filter(|hit| open[hit.item as usize]).take(options.count).map(result).collect())
    }

    /// What to ask someone about next: items that they are likely to know and that say most about them. `unseen` are
    /// the items that they have said they don't know.
    pub fn ask(&self, history: &History, unseen: &[String], options: &RecommendOptions) -> Result<Vec<Listing>> {
        let catalog = self.data.catalog();
        let seen: Vec<u32> = rated_items(history).collect();
        let unseen: Vec<u32> = indexes(catalog, unseen).filter(|&item| history.rating_of(item).is_none()).collect();
        let open = options.open(&self.data, &vec![true; self.available.len()], seen.iter().chain(&unseen).copied())?;
        let Model { interactions, factors, borrowing, features, params, popularity, .. } = self.model();
        let popularity = popularity.mixed(popularity.present_share(&seen));
        let interviewer =
            Interviewer { items: catalog.items(), interactions, factors, borrowing, features, params, popularity };
        Ok(self.listings(interviewer.ask(&seen, &unseen, &open, options.count)))
    }

    /// The top of the default algorithm's tree, and the way down it for someone with this history.
    pub fn tree(&self, history: &History) -> TreeView {
        let (items, _, votes) = self.model().votes(history);
        let path = self.shown_path(self.model().leaf(&items, &votes));
        TreeView { branches: self.branches.get_or_init(|| self.shown_branches()).clone(), path }
    }

    /// The way from the root towards `leaf`, as far as a view shows.
    pub(super) fn shown_path(&self, leaf: NodeId) -> Vec<NodeId> {
        let mut path: Vec<NodeId> = self.model().tree().ancestry(leaf).collect();
        path.reverse();
        path.truncate(SHOWN_LEVELS + 1);
        path
    }

    fn shown_branches(&self) -> Vec<Branch> {
        let tree = self.model().tree();
        let branch = |id: NodeId, signature: Vec<u32>, features: Vec<u32>| {
            let node = tree.node(id);
            let facets = features.into_iter().filter_map(|feature| self.facet(feature)).take(SIGNATURE).collect();
            Branch { id, parent: node.parent, users: node.members.len(), signature: self.listings(signature), facets }
        };
        // No item names two branches, unless the catalogue is too small for that.
        let (mut shown, mut taken) = (vec![branch(ROOT, Vec::new(), Vec::new())], Vec::new());
        for (id, node) in tree.nodes().iter().enumerate() {
            if let Some(children) = node.children.filter(|_| tree.ancestry(id).count() <= SHOWN_LEVELS) {
                let fans = children.map(|child| self.fans(child));
                let signatures = branches::signatures(&fans, branches::NAMING, &taken, SIGNATURE);
                let fans = fans.map(|fans| branches::feature_fans(&self.model().features, &fans));
                let features = branches::signatures(&fans, usize::MAX, &[], SIGNATURE + 1);
                taken.extend(signatures.concat());
                taken.drain(..taken.len().saturating_sub(self.available.len() / 4));
                let named = children.into_iter().zip(signatures).zip(features);
                shown.extend(named.map(|((child, signature), features)| branch(child, signature, features)));
            }
        }
        shown
    }

    /// The available items that the users of one branch like best.
    pub fn favourites(&self, branch: usize, options: &RecommendOptions) -> Result<Vec<Listing>> {
        let branch = self.checked_branch(branch)?;
        let candidates = options.candidates(&self.data, &self.available, std::iter::empty())?;
        Ok(self.listings(branches::favourites(&self.fans(branch), &self.fans(ROOT), &candidates, options.count)))
    }

    fn fans(&self, branch: NodeId) -> Vec<f32> {
        branches::fans(self.data.matrix(), &self.model().biases, &self.model().tree().node(branch).members)
    }

    pub(super) fn checked_branch(&self, branch: usize) -> Result<NodeId> {
        if branch >= self.model().tree().nodes().len() {
            return Err(ErrorCode::BadOption.because(format!("the tree has no branch {branch}")));
        }
        Ok(branch)
    }

    /// The shape of the default algorithm's whole tree.
    pub fn shape(&self) -> Shape {
        let tree = self.model().tree();
        let leaves = || (0..tree.nodes().len()).filter(|&id| tree.node(id).children.is_none());
        let sizes = || leaves().map(|id| tree.node(id).members.len());
        Shape {
            leaves: leaves().count(),
            depth: leaves().map(|id| tree.ancestry(id).count() - 1).max().unwrap_or(0),
            smallest_leaf: sizes().min().unwrap_or(0),
            largest_leaf: sizes().max().unwrap_or(0),
        }
    }
}
