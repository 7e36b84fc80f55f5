//! Saying why a part of a chart is not drawn as it is written.

use inkgate_diagram::ChartSource;

/// How many are given in full.
const MAX_NOTES: usize = 8;

pub(crate) struct Note {
    /// The index of a line of the source's text.
    pub(crate) line: usize,
    pub(crate) cause: String,
}

/// In the order of their lines, which are numbered as the author has them.
pub(crate) fn sentences(mut notes: Vec<Note>, source: &ChartSource) -> Vec<String> {
    notes.sort_by_key(|note| note.line);
    let number = |note: &Note| source.skipped_lines + note.line + 1;
    let (first, rest) = notes.split_at(notes.len().min(MAX_NOTES));
    let more = rest.first().map(|next| {
        format!("The chart has more such faults from line {} on: {}.", number(next), rest.len())
    });
    first.iter().map(|note| format!("Line {}: {}.", number(note), note.cause)).chain(more).collect()
}
