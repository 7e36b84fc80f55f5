//! What a replay could not bring back, in words for the person.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use inkgate_document::Change;

/// What is missing from a journal. It displays as whole sentences.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Losses {
    pub(super) damaged_lines: usize,
    pub(super) is_unfinished: bool,
    parts: BTreeMap<Part, usize>,
    /// Their serials. An object counts once, however many changes to it were lost.
    objects: BTreeSet<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part {
    Object,
    Picture,
    Cells,
    Page,
}

impl Losses {
    /// Whether the project is whole.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether the journal itself is faulty, and does not just lack an edit whose board closed
    /// before it was stored.
    pub fn is_damaged(&self) -> bool {
        self.damaged_lines > 0 || !(self.is_unfinished || self.parts.is_empty())
    }

    pub(super) fn add(&mut self, part: Part) {
        *self.parts.entry(part).or_default() += 1;
    }

    pub(super) fn add_object(&mut self, serial: u64) {
        if self.objects.insert(serial) {
            self.add(Part::Object);
        }
    }

    pub(super) fn skip(&mut self, change: &Change) {
        match change {
            Change::Put(placed) => self.add_object(placed.serial),
            Change::PutPage(..) | Change::RemovePage(_) => self.add(Part::Page),
            // Nothing is lost by not removing what is not there.
            _ => {}
        }
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = self.parts.iter().map(|(part, &number)| match part {
            Part::Object => count(number, "object"),
            Part::Picture => count(number, "picture"),
            Part::Cells => count(number, "block") + " of cells",
            Part::Page => format!("the name and size of {}", count(number, "page")),
        });
        let parts = parts.collect::<Vec<_>>().join(", ");
        let mut sentences = Vec::new();
        if self.is_unfinished {
            sentences.push(UNFINISHED.to_owned());
        }
        if self.damaged_lines > 0 {
            let changes = count(self.damaged_lines, "saved change");
            sentences.push(format!("{changes} could not be read in full."));
        }
        if self.is_damaged() {
            sentences.push(match parts.is_empty() {
                true => "What they added or changed may be missing.".to_owned(),
                false => format!("Missing or out of date: {parts}."),
            });
        }
        out.write_str(&sentences.join(" "))
    }
}

const UNFINISHED: &str = "A large change, such as adding a picture, is missing: the board closed \
    before it was saved. The undo history is gone with it.";

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
