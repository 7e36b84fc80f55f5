//! Markdown as slides of ordinary objects.
//!
//! A [`Layout`] reads Marp's Markdown, and sets one slide at a time until it has a [`Deck`].
//! [`Deck::draw`] says what must change on a board to show that deck, given what an earlier version
//! has left there. Nothing is cropped: what does not fit goes on to another slide, and what cannot be
//! shown is a [`Warning`].

pub mod limits;

mod chart;
mod content;
mod drawing;
mod figure;
mod layout;
mod read;
mod record;
mod warning;
mod words;
mod work;

pub use drawing::{Action, Drawing, Placement, Site};
pub use layout::Slide;
pub use read::is_marp;
pub use warning::{DeckError, Warning, WarningKind};
pub use work::{Layout, Step};

/// Slides that are laid out, and are on no board yet.
#[derive(Debug)]
pub struct Deck {
    title: Option<String>,
    slides: Vec<Slide>,
    warnings: Vec<Warning>,
}

impl Deck {
    /// The `title` in its front matter, or else that of its first slide.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Its slides, of which there is at least one.
    pub fn slides(&self) -> &[Slide] {
        &self.slides
    }

    /// What is not shown as its author wrote it, in the order of the source.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}
