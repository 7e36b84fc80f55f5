//! Where a reply ended.

use std::fmt;

/// What the replies of one reading show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Page,
    /// One part, with more said of each control.
    Part,
    Controls,
    Find,
}

const LETTERS: [(Mode, char); 4] =
    [(Mode::Page, 'p'), (Mode::Part, 't'), (Mode::Controls, 'c'), (Mode::Find, 'f')];

/// A block in a reading that the page's script keeps. Both numbers count only what is inside the
/// fence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cursor {
    pub(super) reading: u32,
    pub(super) mode: Mode,
    pub(super) from: usize,
}

impl Cursor {
    pub(super) fn parse(text: &str) -> Option<Self> {
        LETTERS.into_iter().find_map(|(mode, letter)| {
            let (reading, from) = text.split_once(letter)?;
            let from = usize::try_from(from.parse::<u32>().ok()?.min(u32::MAX / 2)).ok()?;
            Some(Self { reading: reading.parse().ok()?, mode, from })
        })
    }
}

impl fmt::Display for Cursor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter =
            LETTERS.into_iter().find(|(mode, _)| *mode == self.mode).map_or('p', |it| it.1);
        write!(formatter, "{}{letter}{}", self.reading, self.from)
    }
}
