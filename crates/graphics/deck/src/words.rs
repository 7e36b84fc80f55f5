//! Text with its emphasis, before that has colours.

use hl_lite::Kind;

/// What sets a piece of text apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Emphasis {
    pub(crate) bold: bool,
    pub(crate) italic: bool,
    pub(crate) struck: bool,
    pub(crate) role: Role,
}

/// What a piece of text is, which decides its colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Role {
    #[default]
    Prose,
    Aside,
    Link,
    Code,
    /// In a block of code.
    Token(Kind),
}

impl From<Role> for Emphasis {
    fn from(role: Role) -> Self {
        Self { role, ..Self::default() }
    }
}

/// Pieces of text, of which none is empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Words(Vec<(String, Emphasis)>);

impl Words {
    pub(crate) fn new(text: &str, emphasis: impl Into<Emphasis>) -> Self {
        let mut words = Self::default();
        words.push(text, emphasis);
        words
    }

    pub(crate) fn push(&mut self, text: &str, emphasis: impl Into<Emphasis>) {
        let emphasis = emphasis.into();
        match self.0.last_mut() {
            _ if text.is_empty() => {}
            Some((last, its)) if *its == emphasis => last.push_str(text),
            _ => self.0.push((text.to_owned(), emphasis)),
        }
    }

    pub(crate) fn append(&mut self, other: &Self) {
        other.pieces().for_each(|(text, emphasis)| self.push(text, emphasis));
    }

    pub(crate) fn pieces(&self) -> impl Iterator<Item = (&str, Emphasis)> {
        self.0.iter().map(|(text, emphasis)| (&**text, *emphasis))
    }

    pub(crate) fn text(&self) -> String {
        self.pieces().map(|(text, _)| text).collect()
    }

    /// In bytes.
    pub(crate) fn len(&self) -> usize {
        self.pieces().map(|(text, _)| text.len()).sum()
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.pieces().all(|(text, _)| text.trim().is_empty())
    }

    /// Without white space at either end.
    pub(crate) fn trimmed(&self) -> Self {
        let text = self.text();
        self.slice(text.len() - text.trim_start().len(), text.trim_end().len())
    }

    /// The two halves, cut after a sentence or a word if one ends near the middle.
    pub(crate) fn halves(&self) -> Option<[Self; 2]> {
        let text = self.text();
        let middle = text.floor_char_boundary(text.len() / 2);
        let cut_after = |end: &str| Some(text[..middle].rfind(end)? + end.len());
        let cuts = ["\n", ". ", "。", " "].into_iter().filter_map(cut_after);
        let cut = cuts.chain([middle]).find(|cut| *cut > middle / 2)?;
        Some([self.slice(0, cut), self.slice(cut, text.len())])
    }

    fn slice(&self, start: usize, end: usize) -> Self {
        let (mut slice, mut at) = (Self::default(), 0);
        for (text, emphasis) in self.pieces() {
            let [from, to] = [start, end].map(|edge| edge.clamp(at, at + text.len()) - at);
            slice.push(text.get(from..to).unwrap_or_default(), emphasis);
            at += text.len();
        }
        slice
    }
}
