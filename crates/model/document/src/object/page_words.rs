//! Taking out of a mark all that it has from its web page.
//!
//! Each struct is taken apart whole, so that a new field does not compile until it is decided here.

use super::{Anchor, Geometry, Hold, Marker, Object};

impl Object {
    /// Whether it holds words, names or pictures of a web page.
    pub fn has_page_words(&self) -> bool {
        let has_evidence = matches!(&self.geometry, Geometry::Marker(it) if it.evidence.is_some());
        let anchor = self.element_anchor();
        has_evidence || anchor.is_some_and(|it| it.without_words().as_ref() != Some(it))
    }

    /// This object with none of those, and no hash of them.
    #[must_use]
    pub fn without_page_words(&self) -> Self {
        let mut object = self.clone();
        object.anchor = self.anchor.as_deref().and_then(Anchor::without_words).map(Box::new);
        if let Geometry::Marker(marker) = &mut object.geometry {
            let Marker {
                x: _,
                y: _,
                number: _,
                note: _,
                side: _,
                room: _,
                obstacles: _,
                thread: _,
                resolved: _,
                drawing: _,
                evidence,
            } = marker;
            *evidence = None;
        }
        object
    }
}

impl Anchor {
    /// Only the element's position among its page's elements, its role, and the box of its words.
    fn without_words(&self) -> Option<Self> {
        let Self { selector, quote: _, role, text: _, frame, lost: _, changed: _, hold } = self;
        let (position, frame) = match hold {
            Some(Hold {
                position,
                grip,
                fingerprint: _,
                page: _,
                at: _,
                drift: _,
                passage: _,
                reflow: _,
                presence: _,
                is_waiting: _,
                is_elsewhere: _,
            }) => (position, Some(*grip)),
            None => (selector, *frame),
        };
        is_position(position).then(|| Self {
            selector: position.clone(),
            role: role.clone(),
            frame,
            ..Self::default()
        })
    }
}

/// Whether a selector has only tags and places, and so no id, class or attribute.
fn is_position(selector: &str) -> bool {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || " >:-()".contains(letter);
    selector.starts_with("body") && selector.chars().all(is_plain)
}
