use super::Growth;
use crate::classic::parts::{KMeansPlus, Levels, Measure, Predictor, Ratings, Similarity};
use crate::ratings::Scale;

/// What a node's size counts. The thesis uses both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// Its users.
    Users,
    /// Its users' ratings.
    Ratings,
}

impl Unit {
    pub(crate) fn size(self, rows: &[Ratings], members: &[u32]) -> usize {
        match self {
            Self::Users => members.len(),
            Self::Ratings => members.iter().map(|&user| rows[user as usize].len()).sum(),
        }
    }
}

/// Whose item means fill the gaps in a leaf's similarities.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    /// The leaf's, as Subroutine 3 has it.
    Leaf,
    /// The root's, as the worked examples have it.
    Root,
}

/// How far up a request goes that a leaf or an outlier cannot answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delegation {
    /// To the parent, as in the thesis.
    Parent,
    /// Nowhere.
    None,
    /// To the nearest node above where someone rated the item.
    Root,
}

/// The parameters of a [`RecTree`](super::RecTree).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Config {
    /// β: a node of this size or less is not split.
    pub beta: usize,
    /// A node under this size is an outlier.
    pub outlier_size: usize,
    /// What `beta` and `outlier_size` count.
    pub unit: Unit,
    /// g, the most splits; `None` for [`split_limit`] at the tree's current size.
    pub splits: Option<usize>,
    /// How a node is split.
    pub clustering: KMeansPlus,
    /// How a leaf weighs advisors.
    pub similarity: Similarity,
    /// Where `similarity` gets its item means.
    pub fill: Fill,
    /// How a leaf combines advice.
    pub predictor: Predictor,
    /// Who answers when a leaf cannot.
    pub delegation: Delegation,
}

impl Config {
    /// The thesis's algorithm as written, with its largest leaves, for data on `scale`.
    pub fn new(scale: Option<Scale>) -> Self {
        let levels = Levels::of(scale);
        Self {
            beta: 300,
            outlier_size: 20,
            unit: Unit::Users,
            splits: None,
            clustering: KMeansPlus::default(),
            similarity: Similarity::new(Measure::CorrelationPlus, levels),
            fill: Fill::Leaf,
            predictor: Predictor::new(levels),
            delegation: Delegation::Parent,
        }
    }

    /// Calls `grow` with the rules for a tree of `rows` whose size is `total`.
    pub(super) fn grow<T>(&self, rows: &[Ratings], total: usize, grow: impl FnOnce(&Growth) -> T) -> T {
        let size = |members: &[u32]| self.unit.size(rows, members);
        let splits = |members: &[u32]| size(members) >= self.outlier_size && size(members) > self.beta;
        let limit = self.splits.unwrap_or_else(|| split_limit(total, self.beta));
        grow(&Growth { rows, clustering: self.clustering, size: &size, splits: &splits, limit })
    }
}

/// The thesis's heuristic for g (4.3.2), rounded up.
pub fn split_limit(size: usize, beta: usize) -> usize {
    if size <= beta {
        return 0;
    }
    let (size, beta) = (size as u64, beta.max(1) as u64);
    // With L = size / β and H = size - β + 1, these are 1.5 L and L + (H - L) / 3.
    (3 * size).div_ceil(2 * beta).max((2 * size + (size - beta + 1) * beta).div_ceil(3 * beta)) as usize
}
