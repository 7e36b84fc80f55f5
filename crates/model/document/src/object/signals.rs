//! What is stored of an element's surroundings, by which it is known again.

use serde::{Deserialize, Serialize};

/// What was around an element when a mark was tied to it.
///
/// The only words in it are those of the element's own rows. What is only compared for equality
/// is a hash, and 0 stands for nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Signals {
    /// The selector for the name that its author gave it, if any.
    pub name: String,
    /// The names or kinds of its nearest ancestors, from the inside out.
    pub path: Vec<String>,
    /// The way down to it from its row, or else from its nearest ancestor with a name.
    pub place: String,
    /// The nearest named part of the page that it is in.
    pub region: u32,
    /// Its classes, and the attributes that say what it is for.
    pub attributes: Vec<u32>,
    /// Its `href` or `src`.
    pub address: u32,
    /// The first words before it and after it, without their numbers.
    pub neighbors: [u32; 2],
    /// How many others looked the same, beside those in the other rows of its list.
    pub twins: u32,
    /// The rows or cards that it is in, from the inside out. It may be the first itself.
    pub rows: Vec<RowSignals>,
}

/// One of a list's rows or cards.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct RowSignals {
    /// The selector that all rows of its list match.
    pub kind: String,
    /// How many steps the element is below it.
    pub depth: u32,
    /// The selector for its id, if it has one.
    pub key: String,
    /// Whether its tag or role says that it is a row.
    pub declared: bool,
    /// Whether the rows beside it had the like of the element.
    pub repeated: bool,
    /// Its place in the list.
    pub index: u32,
    /// The length of the list.
    pub count: u32,
    /// Its first stretches of text.
    pub phrases: Vec<Phrase>,
    /// The rows before it and after it.
    pub neighbors: [Option<RowDigest>; 2],
    /// In thousandths, how like it the most alike of the other rows was.
    pub rival: u16,
    /// For each row of a short list, in order, the words that told it from the others.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<u16>>", optional))]
    pub labels: Vec<u16>,
}

/// A stretch of a row's text, such as a cell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Phrase {
    /// Its first words.
    pub text: String,
    /// How much it does to tell the row from the others.
    pub weight: u8,
    /// Whether no other row had its words, so that a number in it only counts something.
    pub counts: bool,
}

/// Enough of a row to know it beside another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct RowDigest {
    /// Its words without their numbers.
    pub words: u32,
    /// Its first number.
    pub number: u32,
}

impl Signals {
    /// About how many bytes it takes.
    pub(crate) fn weight(&self) -> usize {
        let text = |text: &String| size_of::<Phrase>() + text.len();
        let rows = self.rows.iter().map(|row| {
            let phrases: usize = row.phrases.iter().map(|it| text(&it.text)).sum();
            size_of::<RowSignals>()
                + row.kind.len()
                + row.key.len()
                + size_of_val(&*row.labels)
                + phrases
        });
        let texts = self.path.iter().chain([&self.name, &self.place]).map(text);
        size_of::<Self>() + size_of_val(&*self.attributes) + rows.chain(texts).sum::<usize>()
    }
}
