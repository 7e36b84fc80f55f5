//! A bundled face, cut down to the letters that a file uses.

use skera::{Plan, SubsetFlags, subset_font};
use skrifa::raw::collections::IntSet;
use skrifa::raw::types::NameId;
use skrifa::{FontRef, GlyphId, Tag};

use crate::{Face, Fonts};

/// What some text needs of one face.
#[derive(Default)]
pub(crate) struct Letters {
    characters: IntSet<u32>,
    /// A letter and an accent are shaped as the glyph of a third character, if the face has it.
    glyphs: IntSet<GlyphId>,
}

impl Letters {
    pub(crate) fn add(&mut self, text: &str, face: Face, fonts: &Fonts) {
        self.characters.extend(text.chars().map(u32::from));
        if !text.is_ascii() {
            self.glyphs.extend(fonts.line(text, face).glyphs.iter().map(|it| GlyphId::new(it.id)));
        }
    }

    /// A font file that sets these letters as `file` does, kerning and accents included.
    pub(crate) fn subset(mut self, file: &[u8]) -> Option<Vec<u8>> {
        // Browsers refuse a font with no glyph to draw, and measure lines by its space.
        self.characters.extend([' ', '.'].map(u32::from));
        let (font, every_tag) = (FontRef::new(file).ok()?, IntSet::<Tag>::all());
        let names = [NameId::COPYRIGHT_NOTICE, NameId::FAMILY_NAME, NameId::SUBFAMILY_NAME];
        let plan = Plan::new(
            &self.glyphs,
            &self.characters,
            &font,
            SubsetFlags::SUBSET_FLAGS_NO_HINTING,
            &IntSet::empty(),
            &every_tag,
            &every_tag,
            &names.into_iter().collect(),
            &IntSet::all(),
        );
        subset_font(&font, &plan).ok()
    }
}
