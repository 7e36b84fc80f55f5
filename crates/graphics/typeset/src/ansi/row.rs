//! One row of the screen, which unlike a grid is dense and quick to overwrite.

use std::iter;
use std::ops::Range;

use inkgate_cells::Cluster;

use super::pen::{Palette, StyleId};
use crate::sheet::Sheet;

/// What one column shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Glyph {
    /// A printable ASCII character; a space where nothing was printed.
    Ascii(u8),
    /// Any other cluster, by its bytes in the row's text.
    Cluster { start: u32, length: u8, width: u8 },
    /// The right half of a wide cluster.
    Continuation,
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    glyph: Glyph,
    style: StyleId,
}

impl Slot {
    fn blank(style: StyleId) -> Self {
        Self { glyph: Glyph::Ascii(b' '), style }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    slots: Vec<Slot>,
    /// Every cluster printed here since the row was last cleared.
    text: String,
    /// The style of the blanks from the last slot to the right edge.
    fill: StyleId,
}

impl Row {
    pub(super) fn len(&self) -> usize {
        self.slots.len()
    }

    pub(super) fn clear(&mut self, style: StyleId) {
        self.slots.clear();
        self.text.clear();
        self.fill = style;
    }

    pub(super) fn put_ascii(&mut self, x: usize, text: &[u8], style: StyleId) {
        self.put(x, text.iter().map(|&byte| Slot { glyph: Glyph::Ascii(byte), style }));
    }

    pub(super) fn put_cluster(&mut self, x: usize, cluster: Cluster<'_>, style: StyleId) {
        let (start, length) = (self.text.len() as u32, cluster.text.len() as u8);
        self.text.push_str(cluster.text);
        let glyphs = [Glyph::Cluster { start, length, width: cluster.width }, Glyph::Continuation];
        self.put(x, glyphs[..cluster.width.into()].iter().map(|&glyph| Slot { glyph, style }));
    }

    pub(super) fn erase(&mut self, columns: Range<usize>, style: StyleId) {
        self.put(columns.start, iter::repeat_n(Slot::blank(style), columns.len()));
    }

    /// Erases from `x` to the right edge.
    pub(super) fn erase_from(&mut self, x: usize, style: StyleId) {
        self.cut_at(x);
        if x < self.len() || style != self.fill {
            self.slots.resize(x, Slot::blank(self.fill));
        }
        self.fill = style;
    }

    /// Pushes what is at and after `x` to the right, and off an edge at `columns`.
    pub(super) fn insert(&mut self, x: usize, count: usize, columns: usize, style: StyleId) {
        self.reach(x);
        self.cut_at(x);
        self.slots.splice(x..x, iter::repeat_n(Slot::blank(style), count.min(columns - x)));
        self.cut_at(columns);
        self.slots.truncate(columns);
    }

    /// Removes columns at `x`, and lets blanks in from an edge at `columns`.
    pub(super) fn delete(&mut self, x: usize, count: usize, columns: usize, style: StyleId) {
        let end = columns.min(x + count);
        self.reach(if style == self.fill { end } else { columns });
        self.cut_at(x);
        self.cut_at(end);
        self.slots.drain(x..end);
        self.fill = style;
    }

    /// Sets the row on `sheet`, up to its last column that shows.
    pub(super) fn typeset(
        &self,
        sheet: &mut Sheet,
        columns: usize,
        palette: &Palette,
        word: &mut String,
    ) {
        let fill = palette.style(self.fill);
        let shows = |slot: &Slot| {
            slot.glyph != Glyph::Ascii(b' ') || palette.style(slot.style).shows_on_blank()
        };
        let end = match fill.shows_on_blank() {
            true => self.len(),
            false => self.slots.iter().rposition(shows).map_or(0, |last| last + 1),
        };
        for slots in self.slots[..end].chunk_by(|a, b| a.style == b.style) {
            let style = palette.style(slots[0].style);
            for slot in slots {
                match slot.glyph {
                    Glyph::Ascii(byte) => word.push(byte.into()),
                    Glyph::Cluster { start, length, width } => {
                        sheet.text(word, style);
                        word.clear();
                        let text = &self.text[start as usize..][..length.into()];
                        sheet.cluster(Cluster { text, width }, style);
                    }
                    Glyph::Continuation => {}
                }
            }
            sheet.text(word, style);
            word.clear();
        }
        if fill.shows_on_blank() {
            sheet.blanks((columns - end) as i64, fill);
        }
    }

    fn put(&mut self, x: usize, slots: impl ExactSizeIterator<Item = Slot>) {
        if x >= self.len() {
            self.reach(x);
            return self.slots.extend(slots);
        }
        let end = x + slots.len();
        self.reach(end);
        self.cut_at(x);
        self.cut_at(end);
        self.slots[x..end].iter_mut().zip(slots).for_each(|(old, new)| *old = new);
    }

    fn reach(&mut self, length: usize) {
        if length > self.len() {
            self.slots.resize(length, Slot::blank(self.fill));
        }
    }

    /// Blanks a wide cluster that lies across the left edge of column `x`.
    fn cut_at(&mut self, x: usize) {
        if let Some(&Slot { glyph: Glyph::Continuation, style }) = self.slots.get(x) {
            self.slots[x - 1..=x].fill(Slot::blank(style));
        }
    }
}
