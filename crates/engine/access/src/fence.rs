//! The parts of a page that a grant is limited to, and those that are hidden from it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

/// How many parts can be picked, and how many hidden.
pub const MOST_PAGE_PARTS: usize = 32;

/// Where on a page a grant may read and act. The default is the whole page.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Fence {
    /// "Only the parts I pick". With none picked, nothing is inside.
    pub only_picked: bool,
    /// What is inside, if not the whole page is.
    pub picked: Vec<PagePart>,
    /// What is outside in any case.
    pub hidden: Vec<PagePart>,
}

/// Which of a fence's lists a part is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum PartKind {
    /// [`Fence::picked`].
    Picked,
    /// [`Fence::hidden`].
    Hidden,
}

/// An element that the person pointed at.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PagePart {
    /// Given when it was picked.
    pub id: SmolStr,
    /// What sort of element it is, such as "Form".
    pub noun: String,
    /// Its name or first words, for the person alone. Never on disk.
    pub words: String,
    /// JSON by which it is found again. It has words of the page, so it is never on disk.
    pub fingerprint: Option<String>,
    /// The same with hashes for words and without numbers, if that can tell it from others.
    pub digest: Option<String>,
}

/// Parts that are not on the page at one address.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Absence {
    /// A digest of the whole address.
    pub address: SmolStr,
    /// Their ids.
    pub parts: BTreeSet<SmolStr>,
}

impl Fence {
    /// Whether it leaves nothing out.
    pub fn is_whole_page(&self) -> bool {
        !self.only_picked && self.hidden.is_empty()
    }

    /// One of its lists.
    pub fn list(&self, kind: PartKind) -> &[PagePart] {
        match kind {
            PartKind::Picked => &self.picked,
            PartKind::Hidden => &self.hidden,
        }
    }

    /// The same, to change.
    pub fn list_mut(&mut self, kind: PartKind) -> &mut Vec<PagePart> {
        match kind {
            PartKind::Picked => &mut self.picked,
            PartKind::Hidden => &mut self.hidden,
        }
    }

    /// The parts of both lists.
    pub fn parts(&self) -> impl Iterator<Item = &PagePart> {
        self.picked.iter().chain(&self.hidden)
    }

    /// What may go to disk. A picked part can have a hidden one's words, so neither kind keeps any.
    #[must_use]
    pub fn without_words(&self) -> Self {
        let strip = |parts: &[PagePart]| {
            let strip = |part: &PagePart| PagePart {
                words: String::new(),
                fingerprint: None,
                ..part.clone()
            };
            parts.iter().map(strip).collect()
        };
        Self { picked: strip(&self.picked), hidden: strip(&self.hidden), ..*self }
    }
}
