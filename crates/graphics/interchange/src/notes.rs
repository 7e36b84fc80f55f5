//! What an import or an export could not keep, counted by kind.

/// The kinds, in the order in which they were first met.
#[derive(Default)]
pub(crate) struct Notes(Vec<Note>);

struct Note {
    sentence: &'static str,
    count: usize,
    first_line: Option<usize>,
}

impl Notes {
    /// Counts one more. `sentence` has no full stop.
    pub(crate) fn add(&mut self, sentence: &'static str) {
        self.add_at(sentence, None);
    }

    pub(crate) fn add_at(&mut self, sentence: &'static str, line: Option<usize>) {
        self.count(Note { sentence, count: 1, first_line: line });
    }

    pub(crate) fn append(&mut self, other: Self) {
        other.0.into_iter().for_each(|note| self.count(note));
    }

    fn count(&mut self, more: Note) {
        match self.0.iter_mut().find(|note| note.sentence == more.sentence) {
            Some(note) => note.count += more.count,
            None => self.0.push(more),
        }
    }

    pub(crate) fn has(&self, sentence: &str) -> bool {
        self.0.iter().any(|note| note.sentence == sentence)
    }

    pub(crate) fn sentences(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|note| {
            let sentence = note.sentence.trim_end_matches('.');
            match (note.first_line, note.count) {
                (Some(line), 1) => format!("Line {line}: {sentence}."),
                (Some(line), count) => format!("Line {line} and {} more: {sentence}.", count - 1),
                (None, count) => format!("{sentence} ({count})."),
            }
        })
    }
}
