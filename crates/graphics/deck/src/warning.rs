//! Why a deck is refused, and what one does not show as it was written.

use std::fmt;

use serde::Serialize;

/// Of a kind that names its cause, so many are listed one by one.
const MOST_LISTED: usize = 10;

/// Why Markdown makes no deck.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum DeckError {
    /// It has nothing but directives and comments.
    #[error("the Markdown has nothing to put on a slide")]
    Empty,
    /// It is past a limit.
    #[error("a deck has at most {limit} {what}; split it into several")]
    TooLarge {
        /// The limit.
        limit: usize,
        /// What that counts.
        what: &'static str,
    },
}

impl DeckError {
    pub(crate) fn check(count: usize, limit: usize, what: &'static str) -> Result<(), Self> {
        if count <= limit { Ok(()) } else { Err(Self::TooLarge { limit, what }) }
    }
}

/// The kinds of [`Warning`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum WarningKind {
    /// A slide has more than fits.
    SlideContinued,
    /// Something fits only in small letters.
    TooSmall,
    /// Code is too wide.
    CodeWrapped,
    /// A graph fits only in another direction.
    MermaidTurned,
    /// Mermaid has a fault.
    MermaidNotDrawn,
    /// A chart lacks something.
    MermaidIncomplete,
    /// A picture is not at hand.
    PictureMissing,
    /// A link has words in place of its address.
    LinkAddressLeftOut,
    /// A comment is no directive.
    NotesLeftOut,
    /// There is a theme, a style sheet or a directive that needs one.
    StyleIgnored,
    /// HTML has no Markdown that means the same.
    HtmlSimplified,
    /// A ruler may have been meant.
    RulerIsUnderline,
}

impl WarningKind {
    fn message(self) -> &'static str {
        match self {
            Self::SlideContinued => "The slide has more than fits, and goes on over further slides",
            Self::TooSmall => "This fits only in letters that are too small to present",
            Self::CodeWrapped => "Lines of code are too long for the slide, and wrap",
            Self::MermaidTurned => {
                "A diagram runs in another direction, to be large enough to read"
            }
            Self::MermaidNotDrawn => "A Mermaid diagram is shown as its source",
            Self::MermaidIncomplete => "A chart is not complete",
            Self::PictureMissing => "Pictures were not loaded; paste them onto their slides",
            Self::LinkAddressLeftOut => "Links show their words, and not their addresses",
            Self::NotesLeftOut => "Comments, such as presenter notes, were left out",
            Self::StyleIgnored => "Themes, sizes and CSS were not applied",
            Self::HtmlSimplified => {
                "Of HTML that Markdown has no form for, only the words are shown"
            }
            Self::RulerIsUnderline => {
                "Dashes right under text make a heading; a blank line before them starts a slide"
            }
        }
    }
}

/// Something that is not shown as its author wrote it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Warning {
    /// Its kind.
    #[serde(rename = "code")]
    pub kind: WarningKind,
    /// What happened instead, with no full stop.
    pub message: String,
    /// The first line of the Markdown that it is about, from 1.
    pub line: usize,
    /// How many places it is about.
    pub count: usize,
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { message, line, count, .. } = self;
        match count {
            1 => write!(formatter, "Line {line}: {message}."),
            _ => write!(formatter, "Line {line} and {} more: {message}.", count - 1),
        }
    }
}

#[derive(Default)]
pub(crate) struct Warnings(Vec<Warning>);

impl Warnings {
    /// Counts one more of a kind.
    pub(crate) fn add(&mut self, kind: WarningKind, line: usize) {
        self.count_or_list(kind, line, kind.message().to_owned(), 1);
    }

    /// Lists one that needs its own remedy.
    pub(crate) fn explain(&mut self, kind: WarningKind, line: usize, cause: impl fmt::Display) {
        let message = format!("{}: {}", kind.message(), cause.to_string().trim_end_matches('.'));
        self.count_or_list(kind, line, message, MOST_LISTED);
    }

    fn count_or_list(&mut self, kind: WarningKind, line: usize, message: String, most: usize) {
        match self.0.iter_mut().filter(|it| it.kind == kind).nth(most - 1) {
            Some(last) => last.count += 1,
            None => self.0.push(Warning { kind, message, line, count: 1 }),
        }
    }

    pub(crate) fn into_sorted(mut self) -> Vec<Warning> {
        self.0.sort_by_key(|warning| warning.line);
        self.0
    }
}
