//! Text whose parts differ in face, slant or colour.

use inkgate_document::{FontFamily, Span, TextBlock};
use unicode_bidi::{BidiClass, bidi_class};

use super::fonts::printable;
use crate::{Face, Fonts};

/// At one size, letters of fixed width look larger than the proportional ones around them.
const MONO_AMONG_SANS: f64 = 0.9;

/// A block's printable text, cut where its spans start and end.
pub(crate) struct Spanned<'a> {
    block: TextBlock<'a>,
    pub(crate) text: String,
    /// Where each part ends in `text`, and its span.
    parts: Vec<(usize, Option<&'a Span>)>,
}

/// A piece of a line that has one look.
pub(crate) struct Run<'a> {
    pub(crate) text: &'a str,
    pub(crate) span: Option<&'a Span>,
    pub(crate) face: Face,
    /// As a share of the block's size.
    pub(crate) scale: f64,
}

impl<'a> Spanned<'a> {
    /// `None` if the block has one look. So has text with letters that run from right to left,
    /// whose lines cannot be set piece by piece.
    pub(crate) fn of(block: &TextBlock<'a>) -> Option<Self> {
        let runs_left = |it: char| matches!(bidi_class(it), BidiClass::R | BidiClass::AL);
        if block.spans.is_empty() || (!block.text.is_ascii() && block.text.contains(runs_left)) {
            return None;
        }
        let (mut text, mut parts) = (String::new(), Vec::new());
        let (mut rest, mut place) = (block.text, 0);
        let cuts = block.spans.iter().flat_map(|span| [(span.start, None), (span.end, Some(span))]);
        for (end, span) in cuts.chain([(usize::MAX, None)]) {
            let next = rest.char_indices().nth(end.saturating_sub(place));
            let part;
            (part, rest) = rest.split_at(next.map_or(rest.len(), |(at, _)| at));
            place = place.max(end);
            if !part.is_empty() {
                text += &printable(part);
                parts.push((text.len(), span));
            }
        }
        Some(Self { block: *block, text, parts })
    }

    /// The runs of `piece`, which is a slice of this one's `text`.
    pub(crate) fn runs(&self, piece: &str) -> impl Iterator<Item = Run<'_>> + use<'_, 'a> {
        let mut start = piece.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        let end = start + piece.len();
        let first = self.parts.partition_point(|(part_end, _)| *part_end <= start);
        self.parts[first..].iter().map_while(move |&(part_end, span)| {
            let text = self.text.get(start..part_end.min(end)).filter(|_| start < end)?;
            start = part_end;
            let is_mono = self.block.family == FontFamily::Mono;
            let (mono, bold) = span.map_or((false, false), |span| (span.mono, span.bold));
            let face = Face::new(is_mono || mono, self.block.bold || bold);
            let scale = if mono && !is_mono { MONO_AMONG_SANS } else { 1.0 };
            Some(Run { text, span, face, scale })
        })
    }

    /// The width of such a piece, in the block's ems.
    pub(crate) fn width(&self, piece: &str, fonts: &Fonts) -> f64 {
        self.runs(piece).map(|run| run.width(fonts)).sum()
    }

    /// Passes each line to `emit`, as such a piece.
    pub(crate) fn lines(&self, fonts: &Fonts, mut emit: impl FnMut(&str)) {
        for paragraph in self.text.split('\n') {
            fonts.wrap_by(paragraph, &self.block, |piece| self.width(piece, fonts), &mut emit);
        }
    }
}

impl Run<'_> {
    /// In the block's ems.
    pub(crate) fn width(&self, fonts: &Fonts) -> f64 {
        self.scale * fonts.width(self.text, self.face)
    }
}
