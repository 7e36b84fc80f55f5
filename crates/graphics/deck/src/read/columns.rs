//! Columns, which authors make of a `div` for each inside one that has a class or a style for it.

use crate::content::ColumnId;

/// What such a class or style has in it.
const SIGNS: [&str; 6] = ["column", "cols", "col-", "grid", "flex", "split"];

/// Follows the `div`s of one section.
#[derive(Default)]
pub(super) struct Columns {
    depth: usize,
    /// The depth inside the open `div` that holds columns.
    holder: Option<usize>,
    last: ColumnId,
}

impl Columns {
    pub(super) fn is_open(&self) -> bool {
        self.holder.is_some()
    }

    /// Cuts the next block of HTML where a column starts or ends. The last piece's column goes on.
    pub(super) fn cut<'a>(&mut self, html: &'a str) -> Vec<(&'a str, Option<ColumnId>)> {
        let (lower, mut pieces, mut start) = (html.to_ascii_lowercase(), Vec::new(), 0);
        for (at, _) in lower.match_indices('<') {
            let tag = lower[at + 1..].split(['>', '<']).next().unwrap_or_default();
            let before = self.column();
            match tag.split_whitespace().next() {
                Some("div") => self.open(tag),
                Some("/div") => {
                    self.holder.take_if(|holder| *holder == self.depth);
                    self.depth = self.depth.saturating_sub(1);
                }
                _ => {}
            }
            if self.column() != before {
                pieces.push((&html[std::mem::replace(&mut start, at)..at], before));
            }
        }
        pieces.push((&html[start..], self.column()));
        pieces
    }

    fn open(&mut self, tag: &str) {
        if self.holder == Some(self.depth) {
            self.last.index += 1;
        }
        self.depth += 1;
        let is_holder = SIGNS.iter().any(|sign| tag.contains(sign)) && !tag.contains("direction");
        if self.holder.is_none() && is_holder {
            (self.holder, self.last.set) = (Some(self.depth), self.last.set + 1);
        }
    }

    fn column(&self) -> Option<ColumnId> {
        self.holder.filter(|holder| self.depth > *holder).map(|_| self.last)
    }
}
