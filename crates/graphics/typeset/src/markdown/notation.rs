//! What class and ER diagrams have as cells: rows in columns, and the signs at the ends of lines.

use inkgate_cells::text_width;
use inkgate_diagram::Label;
use inkgate_document::{Head, Row, Rows};

/// Between two columns.
const GAP: usize = 2;
/// A last column wraps only if this much room is left for it.
const LEAST_ROOM: usize = 12;

/// One line of cells under a header.
pub(super) enum RowLine {
    Divider,
    Text { text: String, is_italic: bool, is_underlined: bool },
}

impl RowLine {
    pub(super) fn width(&self) -> usize {
        match self {
            Self::Divider => 0,
            Self::Text { text, .. } => text_width(text),
        }
    }
}

/// The lines of `rows`. The last column of a row that is longer than `width` goes on under itself,
/// in the lines that `wrap` gives for the room there.
pub(super) fn row_lines(
    rows: &Rows,
    width: usize,
    wrap: impl Fn(&str, usize) -> Vec<String>,
) -> Vec<RowLine> {
    let mut widths = Vec::new();
    for row in rows.iter() {
        let Row::Text { text, .. } = row else { continue };
        for (column, cell) in text.split('\t').enumerate() {
            widths.resize(widths.len().max(column + 1), 0);
            widths[column] = text_width(cell).max(widths[column]);
        }
    }
    let mut lines = Vec::new();
    for row in rows.iter() {
        let Row::Text { text, is_static, is_abstract } = row else {
            lines.push(RowLine::Divider);
            continue;
        };
        let (first, last) =
            text.rsplit_once('\t').map_or((None, text), |(it, last)| (Some(it), last));
        let cells = first.into_iter().flat_map(|it| it.split('\t')).zip(&widths);
        let padded = |(cell, width): (&str, &usize)| {
            cell.to_owned() + &" ".repeat(width + GAP - text_width(cell))
        };
        let mut start: String = cells.filter(|(_, width)| **width > 0).map(padded).collect();
        let indent = text_width(&start).max(GAP);
        let fits = text_width(&start) + text_width(last) <= width;
        let room = width.saturating_sub(indent).max(LEAST_ROOM);
        for piece in if fits { vec![last.to_owned()] } else { wrap(last, room) } {
            let text = std::mem::replace(&mut start, " ".repeat(indent)) + &piece;
            lines.push(RowLine::Text { text, is_italic: is_abstract, is_underlined: is_static });
        }
    }
    lines
}

/// The words at the start (0) or the end (1) of a line. No character is a crow's foot, so that is
/// written as the numbers that it stands for.
pub(super) fn end_text(label: &Label, end: usize, head: Option<Head>) -> String {
    let numbers = match head {
        Some(Head::One | Head::ExactlyOne) => "1",
        Some(Head::Many) => "*",
        Some(Head::ZeroOrOne) => "0..1",
        Some(Head::OneOrMany) => "1..*",
        Some(Head::ZeroOrMany) => "0..*",
        _ => "",
    };
    let words = numbers.split_whitespace().chain(label.ends[end].split_whitespace());
    Vec::from_iter(words).join(" ")
}

/// The character for a head that points as the filled `arrow` does.
pub(super) fn head_character(head: Head, arrow: char) -> Option<char> {
    Some(match (head, arrow) {
        (Head::Open | Head::Triangle, _) => arrow,
        (Head::Dot | Head::HollowDot, _) => '○',
        (Head::Cross, _) => '×',
        (Head::Diamond, _) => '◆',
        (Head::HollowDiamond, _) => '◇',
        (Head::HollowTriangle, '▲') => '△',
        (Head::HollowTriangle, '▼') => '▽',
        (Head::HollowTriangle, '◄') => '◁',
        (Head::HollowTriangle, _) => '▷',
        _ => return None,
    })
}
