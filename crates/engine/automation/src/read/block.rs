//! What the scripts gather of a page.

use serde::Deserialize;

/// A heading, a paragraph, a table's row or the like. It makes sense without those around it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Block {
    pub(super) kind: BlockKind,
    /// A heading's level, or how many lists an item's own list is in.
    pub(super) level: Option<usize>,
    /// An item's number.
    pub(super) number: Option<i64>,
    pub(super) is_quoted: Option<bool>,
    /// What it opens or closes.
    pub(super) region: Option<Region>,
    /// The depth of the innermost element that holds both this block and the one before it.
    pub(super) gap: usize,
    pub(super) spans: Vec<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) enum BlockKind {
    Text,
    Heading,
    Item,
    Header,
    Row,
    Code,
    Open,
    Close,
    TooDeep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) enum Region {
    Alert,
    Dialog,
    Frame,
    Group,
    Menu,
    Nav,
    /// The long value of the field before it.
    Value,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) enum Span {
    Code(String),
    Struck(String),
    Image(String),
    Control(Box<Control>),
    #[serde(untagged)]
    Text(String),
    /// Between two cells, or two things that stand side by side.
    #[serde(untagged)]
    Divider(()),
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub(super) struct Control {
    /// A control that has gone has none.
    pub(super) r#ref: Option<String>,
    pub(super) role: String,
    pub(super) name: String,
    pub(super) states: Vec<String>,
    pub(super) value: Option<String>,
    pub(super) href: Option<String>,
    pub(super) options: Option<Vec<String>>,
}

impl Block {
    pub(super) fn controls(&self) -> impl Iterator<Item = &Control> {
        self.spans.iter().filter_map(|span| match span {
            Span::Control(control) => Some(&**control),
            _ => None,
        })
    }

    pub(super) fn has_control(&self) -> bool {
        self.controls().next().is_some()
    }

    /// What it says, without any marks.
    pub(super) fn words(&self) -> String {
        let mut words = String::new();
        for span in &self.spans {
            match span {
                Span::Text(text) | Span::Code(text) | Span::Struck(text) => words += text,
                Span::Image(text) => words.extend([" ", text, " "]),
                Span::Control(control) => {
                    words.extend([" ", &control.name, " "]);
                    words.extend(control.value.iter().flat_map(|value| [value, " "]));
                }
                Span::Divider(()) => words.push(' '),
            }
        }
        words
    }
}
