//! The system's fonts, for text that the bundled ones lack.
//!
//! Each snippet is set as a small SVG, since resvg already finds fonts, shapes every script and
//! draws every kind of colour glyph.

mod resolver;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use icu_segmenter::LineSegmenter;
use inkgate_render::{Fallback, Rgba, Snippet, Sprite, escape_xml};
use resvg::tiny_skia::Transform;
use resvg::usvg::{GlyphId, Node, Options, Resolvers, Text, Tree};

use self::resolver::Resolver;

const SIZE: f32 = 100.0;
const EMOJI_FAMILIES: &str = "'Apple Color Emoji', 'Segoe UI Emoji', 'Noto Color Emoji', Twemoji";
/// Asked for by name, or the first font with an ideograph would do, serifs and all.
const IDEOGRAPH_FAMILIES: &str = "'Hiragino Sans', 'Yu Gothic', 'Noto Sans CJK JP', 'Noto Sans JP'";
const MONO_FAMILIES: &str = "'DejaVu Sans Mono', Menlo, Consolas, 'Courier New'";
const OTHER_FAMILIES: &str = "'Segoe UI', Arial, 'DejaVu Sans', 'Noto Sans', sans-serif";
/// A note lists at most this many of the characters that no font has.
const MAX_LISTED: usize = 20;

#[derive(Clone, Default)]
pub(crate) struct SystemFonts {
    /// Reads the system's fonts when it is first asked for one.
    resolver: Rc<Resolver>,
    missing: Rc<RefCell<BTreeSet<char>>>,
}

impl SystemFonts {
    /// Names the characters that were to be drawn, and that no font had.
    pub(crate) fn note(&self) -> Option<String> {
        let missing = self.missing.borrow();
        let listed: String = missing.iter().take(MAX_LISTED).collect();
        (!missing.is_empty()).then(|| {
            format!("No font on this computer has {listed}; install one that does, such as Noto.")
        })
    }

    fn set(&self, snippet: &Snippet, [red, green, blue, alpha]: Rgba) -> Option<Tree> {
        let is_emoji = |character| matches!(character, '\u{fe0f}' | '\u{231a}'..='\u{2b55}' | '\u{1f000}'..='\u{1faff}');
        let families = match &snippet.text {
            text if text.contains(is_emoji) => EMOJI_FAMILIES,
            text if text.contains(|character| character >= '\u{2e80}') => IDEOGRAPH_FAMILIES,
            _ if snippet.face.is_mono() => MONO_FAMILIES,
            _ => OTHER_FAMILIES,
        };
        let weight = if snippet.face.is_bold() { "bold" } else { "normal" };
        let text = escape_xml(&snippet.text);
        let svg = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"><text xml:space="preserve" font-size="{SIZE}" font-family="{families}, {OTHER_FAMILIES}" font-weight="{weight}" fill="#{red:02x}{green:02x}{blue:02x}{alpha:02x}">{text}</text></svg>"##
        );
        let resolvers = Resolvers { font: &*self.resolver, ..Resolvers::default() };
        Tree::from_str(&svg, &Options::default(), &resolvers).ok()
    }
}

impl Fallback for SystemFonts {
    fn advance(&self, snippet: &Snippet) -> f32 {
        if snippet.text.parse().is_ok_and(is_square) {
            return 1.0;
        }
        match self.set(snippet, [u8::MAX; 4]).as_ref().and_then(text) {
            Some(text) => text.bounding_box().width() / SIZE,
            None if snippet.text.trim().is_empty() => 0.3,
            None => 1.0,
        }
    }

    fn draw(&self, snippet: &Snippet, size: f32, color: Rgba, sprite: &mut Sprite) {
        let (tree, mut missing) = (self.set(snippet, color), self.missing.borrow_mut());
        let Some((tree, text)) = tree.as_ref().and_then(|tree| Some((tree, text(tree)?))) else {
            return missing.extend(snippet.text.chars().filter(|it| !it.is_whitespace()));
        };
        let glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
        let unknown = glyphs.filter(|glyph| glyph.id == GlyphId(0));
        missing.extend(unknown.flat_map(|glyph| glyph.text.chars()));
        let (x, y) = (sprite.origin.0 as f32, sprite.origin.1 as f32);
        let transform = Transform::from_scale(size / SIZE, size / SIZE).post_translate(x, y);
        resvg::render(tree, transform, &mut sprite.pixmap.as_mut());
    }

    fn word_boundaries(&self, paragraph: &str) -> Vec<usize> {
        LineSegmenter::new_dictionary(Default::default()).segment_str(paragraph).collect()
    }
}

/// Whether it is Chinese, Japanese or Korean, and so set in a square of one em. No font need be read
/// to measure these, and a diagram is laid out alike on every computer, also one that has none.
fn is_square(character: char) -> bool {
    matches!(
        character,
        '\u{2e80}'..='\u{9fff}'
            | '\u{ac00}'..='\u{d7a3}'
            | '\u{f900}'..='\u{faff}'
            | '\u{ff01}'..='\u{ff60}'
            | '\u{20000}'..='\u{3ffff}'
    )
}

fn text(tree: &Tree) -> Option<&Text> {
    match tree.root().children() {
        [Node::Text(text)] => Some(text),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thai_is_divided_into_words_with_no_font() {
        let words = ["ระบบ", "ตรวจ", "สอบ", "สิทธิ์"];
        let text = words.concat();
        let boundaries = SystemFonts::default().word_boundaries(&text);
        assert!(boundaries.array_windows().map(|&[start, end]| &text[start..end]).eq(words));
    }
}
