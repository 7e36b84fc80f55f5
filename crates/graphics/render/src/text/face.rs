//! The bundled faces, and the shaping of text that they cover.

use std::cell::OnceCell;
use std::sync::Arc;

use harfrust::font::glyph::outline::{DrawMemory, DrawOptions, PathSink};
use harfrust::{Buffer, Direction, Font, GlyphId, Script, ShapeOptions, ShapePlan, ShaperFont};
use inkgate_document::{FontFamily, TextBlock};
use tiny_skia::{Path, PathBuilder};

/// The bytes of a font file.
pub type FontBytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// How far italics lean: the slant that browsers give a face with no italic of its own.
pub(crate) const SLANT: f64 = 0.25;

/// One of the bundled font files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Face {
    /// Inter.
    Sans,
    /// Inter Bold.
    SansBold,
    /// DejaVu Sans Mono.
    Mono,
    /// DejaVu Sans Mono Bold.
    MonoBold,
}

impl Face {
    /// Every face, in the order that [`Fonts::new`](crate::Fonts::new) takes their files.
    pub const ALL: [Self; 4] = [Self::Sans, Self::SansBold, Self::Mono, Self::MonoBold];

    /// The face of a family in a weight.
    pub fn new(mono: bool, bold: bool) -> Self {
        Self::ALL[usize::from(mono) * 2 + usize::from(bold)]
    }

    /// The face that a block of text is set in.
    pub fn of(block: &TextBlock<'_>) -> Self {
        Self::new(block.family == FontFamily::Mono, block.bold)
    }

    /// The file's name under `assets/fonts`, and under `fonts` in the extension.
    pub fn file_name(self) -> &'static str {
        ["sans-regular.ttf", "sans-bold.ttf", "mono-regular.ttf", "mono-bold.ttf"][self as usize]
    }

    /// Whether this is a bold face.
    pub fn is_bold(self) -> bool {
        matches!(self, Self::SansBold | Self::MonoBold)
    }

    /// Whether all its glyphs are equally wide.
    pub fn is_mono(self) -> bool {
        matches!(self, Self::Mono | Self::MonoBold)
    }

    /// The name under which the file is offered to CSS.
    pub fn family(self) -> &'static str {
        if self.is_mono() { "Inkgate Mono" } else { "Inkgate Sans" }
    }

    /// A CSS `font-family` list: this face, then the nearest that a system may have.
    pub fn css_families(self) -> &'static str {
        if self.is_mono() {
            "'Inkgate Mono', 'DejaVu Sans Mono', monospace"
        } else {
            "'Inkgate Sans', Inter, sans-serif"
        }
    }
}

/// A bundled font file that could not be read.
#[derive(Debug, thiserror::Error)]
#[error("the font {} is damaged; install Inkgate again", .0.file_name())]
pub struct DamagedFont(Face);

/// A glyph of a bundled face, placed in ems from the start of its line, y downwards.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Glyph {
    pub(crate) id: u32,
    pub(crate) x: f32,
    pub(crate) y: f32,
}

/// A face whose file has been read.
pub(crate) struct LoadedFace {
    pub(crate) bytes: FontBytes,
    font: Font,
    /// For left to right, and for right to left. Made on first use, so that a board with no text
    /// never pays for them.
    plans: [OnceCell<ShapePlan>; 2],
}

impl LoadedFace {
    pub(crate) fn new(face: Face, bytes: FontBytes) -> Result<Self, DamagedFont> {
        let font = Font::new(Arc::clone(&bytes), 0).filter(|font| font.units_per_em() > 0);
        Ok(Self { font: font.ok_or(DamagedFont(face))?, bytes, plans: Default::default() })
    }

    pub(crate) fn has(&self, character: char) -> bool {
        self.font.charmap().map_unicode(character).is_some_and(|glyph| glyph != GlyphId::NOTDEF)
    }

    /// Appends the glyphs of `text`, from `pen` to the right, and returns where the pen ends.
    pub(crate) fn shape(
        &self,
        text: &str,
        right_to_left: bool,
        mut pen: f32,
        glyphs: &mut Vec<Glyph>,
    ) -> f32 {
        // Latin, Greek and Cyrillic have the same features in these files, so one plan serves.
        let script = Some(Script::LATIN);
        let direction = if right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
        let plan = self.plans[usize::from(right_to_left)]
            .get_or_init(|| ShapePlan::new(&self.font, direction, script, None, &[]));
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.set_direction(direction);
        buffer.set_script(script);
        let options = ShapeOptions::new().plan(Some(plan));
        if harfrust::shape(&ShaperFont::new(&self.font), &mut buffer, options).is_err() {
            return pen;
        }
        let ems = |units: i32| units as f32 / f32::from(self.font.units_per_em());
        for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let (x, y) = (pen + ems(position.x_offset), -ems(position.y_offset));
            glyphs.push(Glyph { id: info.glyph_id, x, y });
            pen += ems(position.x_advance);
        }
        pen
    }

    /// The outline of a glyph in ems, y downwards. A blank glyph has none.
    pub(crate) fn outline(&self, id: u32) -> Option<Path> {
        let mut pen = Pen(PathBuilder::new());
        let glyph = self.font.outline_glyphs().get(GlyphId::new(id))?;
        glyph.draw(&DrawOptions::new(), DrawMemory::Scratch, &mut pen).ok()?;
        let em = f32::from(self.font.units_per_em()).recip();
        pen.0.finish()?.transform(tiny_skia::Transform::from_scale(em, -em))
    }
}

struct Pen(PathBuilder);

impl PathSink for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
