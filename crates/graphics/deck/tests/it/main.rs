//! Decks from their Markdown to their objects.
#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod fitting;
mod reading;
mod updating;

use inkgate_deck::{Deck, DeckError, Layout, Step, WarningKind};
use inkgate_document::{Geometry, Object, Text};
use inkgate_render::{Fonts, Placeholders};

thread_local! {
    static FONTS: Fonts = Fonts::bundled(Placeholders).unwrap();
}

struct Drawn {
    names: Vec<String>,
    slides: Vec<Vec<Object>>,
    /// Each with its line.
    warnings: Vec<(WarningKind, usize)>,
}

fn lay_out(markdown: &str) -> Result<Deck, DeckError> {
    let mut layout = Layout::new(markdown)?;
    loop {
        match FONTS.with(|fonts| layout.advance(fonts))? {
            Step::Paused(rest) => layout = rest,
            Step::NeedsChart(..) => panic!("no test here has a chart"),
            Step::Done(deck) => return Ok(deck),
        }
    }
}

fn try_draw(markdown: &str) -> Result<Drawn, DeckError> {
    let deck = lay_out(markdown)?;
    let (names, slides) =
        deck.draw(&[], 0).slides.into_iter().map(|it| (it.name, it.created)).unzip();
    Ok(Drawn {
        names,
        slides,
        warnings: deck.warnings().iter().map(|it| (it.kind, it.line)).collect(),
    })
}

fn draw(markdown: &str) -> Drawn {
    try_draw(markdown).unwrap()
}

impl Drawn {
    /// The texts of each slide, with a bar between them.
    fn words(&self) -> Vec<String> {
        let words = |objects: &Vec<Object>| {
            Vec::from_iter(objects.iter().flat_map(Object::texts)).join("|")
        };
        self.slides.iter().map(words).collect()
    }

    fn text(&self, start: &str) -> &Text {
        let texts = self.slides.iter().flatten().filter_map(|object| match &object.geometry {
            Geometry::Text(text) => Some(text),
            _ => None,
        });
        texts.into_iter().find(|text| text.text.starts_with(start)).unwrap()
    }

    fn has_background(&self) -> Vec<bool> {
        self.slides.iter().map(|objects| objects[0].label == "Background").collect()
    }
}
