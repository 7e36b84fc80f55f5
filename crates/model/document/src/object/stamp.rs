//! What is stored of the web page that a mark was made on.

use serde::{Deserialize, Serialize};

use super::is_default;

/// Tells the page that a mark was made on from the others that its board can lie over.
///
/// Its numbers are hashes, and 0 stands for nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PageStamp {
    /// The query's parameters that name an item.
    pub item: u32,
    /// The path, and a fragment that is no anchor in the page.
    pub route: u32,
    /// The path alone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub path: u32,
    /// The path and a `#/` route, which with the item are what a board is found by.
    #[serde(default, skip_serializing_if = "is_default")]
    pub board: u32,
    /// Whether the page had a project of its own, and so does not lead to the mark's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub taken: bool,
    /// The parameters that may or may not lead to another page. It is too short to give one away.
    pub filters: u16,
    /// The name and the value of each parameter whose meaning is unknown, in order.
    pub parameters: Vec<[u32; 2]>,
    /// The first main headings, each with its numbers and without them.
    pub headings: Vec<[u32; 2]>,
    /// Where each stretch of text near the mark was, and what it said.
    pub texts: Vec<[u32; 2]>,
}

impl PageStamp {
    /// What is the same for marks that were made at one address.
    pub fn address(&self) -> (u32, u32, Vec<[u32; 2]>) {
        (self.item, self.route, self.parameters.clone())
    }

    /// Whether both were taken at addresses that have one board.
    pub fn has_board_of(&self, other: &Self) -> bool {
        (self.item, self.board) == (other.item, other.board)
    }

    /// Only what says which board its address has.
    #[must_use]
    pub fn bare(&self) -> Self {
        Self { item: self.item, path: self.path, board: self.board, ..Self::default() }
    }

    /// About how many bytes it takes.
    pub(crate) fn weight(&self) -> usize {
        let pairs = self.parameters.len() + self.headings.len() + self.texts.len();
        size_of::<Self>() + pairs * size_of::<[u32; 2]>()
    }
}
