//! Measuring and breaking text.

use std::borrow::Cow;
use std::fmt;
use std::rc::Rc;

use inkgate_document::{LINE_HEIGHT, MAX_WORD_WIDTH, Measure, TextBlock};
use kurbo::Size;

use super::face::LoadedFace;
use super::line::{Line, is_right_to_left};
use super::spans::Spanned;
use super::wrap::{is_in_dictionary_script, needs_dictionary, words, wrap};
use crate::cache::Cache;
use crate::raster::Stamps;
use crate::{DamagedFont, Face, Fallback, FontBytes, Snippet};

const CACHE_BYTES: usize = 1 << 20;

/// The bundled faces and a fallback for what they lack, with caches of what was shaped and drawn.
pub struct Fonts {
    faces: Rc<[LoadedFace; 4]>,
    lines: [Cache<String, Rc<Line>>; 4],
    advances: Cache<Snippet, f32>,
    boundaries: Cache<String, Rc<[usize]>>,
    pub(crate) fallback: Box<dyn Fallback>,
    pub(crate) stamps: Stamps,
}

impl Fonts {
    /// Reads the files of [`Face::ALL`], in that order.
    pub fn new(
        files: &[FontBytes; 4],
        fallback: impl Fallback + 'static,
    ) -> Result<Self, DamagedFont> {
        let [sans, sans_bold, mono, mono_bold] =
            Face::ALL.map(|face| LoadedFace::new(face, files[face as usize].clone()));
        Ok(Self::of_faces(Rc::new([sans?, sans_bold?, mono?, mono_bold?]), fallback))
    }

    /// The same faces, not read again, with another fallback and with nothing shaped or drawn yet.
    pub fn with_fallback(&self, fallback: impl Fallback + 'static) -> Self {
        Self::of_faces(Rc::clone(&self.faces), fallback)
    }

    fn of_faces(faces: Rc<[LoadedFace; 4]>, fallback: impl Fallback + 'static) -> Self {
        Self {
            faces,
            lines: Face::ALL.map(|_| Cache::new(CACHE_BYTES)),
            advances: Cache::new(CACHE_BYTES),
            boundaries: Cache::new(CACHE_BYTES),
            fallback: Box::new(fallback),
            stamps: Stamps::new(),
        }
    }

    /// The faces that are compiled into the program.
    #[cfg(feature = "bundled")]
    pub fn bundled(fallback: impl Fallback + 'static) -> Result<Self, DamagedFont> {
        let files: [&'static [u8]; 4] = [
            include_bytes!("../../../../../assets/fonts/sans-regular.ttf"),
            include_bytes!("../../../../../assets/fonts/sans-bold.ttf"),
            include_bytes!("../../../../../assets/fonts/mono-regular.ttf"),
            include_bytes!("../../../../../assets/fonts/mono-bold.ttf"),
        ];
        Self::new(&files.map(|file| std::sync::Arc::new(file) as FontBytes), fallback)
    }

    /// The file of a face.
    pub fn file(&self, face: Face) -> &FontBytes {
        &self.face(face).bytes
    }

    /// The width of one line, in ems.
    pub fn width(&self, text: &str, face: Face) -> f64 {
        if text.is_empty() { 0.0 } else { self.line(text, face).width.into() }
    }

    /// Passes each line of a text to `emit`, from the top.
    pub fn lines(&self, block: &TextBlock<'_>, mut emit: impl FnMut(&str)) {
        if let Some(text) = Spanned::of(block) {
            return text.lines(self, emit);
        }
        for paragraph in printable(block.text).split('\n') {
            self.wrap(paragraph, block, &mut emit);
        }
    }

    /// As [`Self::lines`], with a direction mark before each line whose first letter would give it
    /// another direction than its paragraph has.
    pub(crate) fn directed_lines(&self, block: &TextBlock<'_>, mut emit: impl FnMut(&str)) {
        for paragraph in printable(block.text).split('\n') {
            let right_to_left = is_right_to_left(paragraph);
            let mark = if right_to_left { '\u{200f}' } else { '\u{200e}' };
            self.wrap(paragraph, block, |line| match is_right_to_left(line) == right_to_left {
                true => emit(line),
                false => emit(&format!("{mark}{line}")),
            });
        }
    }

    fn wrap(&self, paragraph: &str, block: &TextBlock<'_>, emit: impl FnMut(&str)) {
        self.wrap_by(paragraph, block, |text| self.width(text, Face::of(block)), emit);
    }

    /// `width` is given slices of `paragraph`, and answers in ems.
    pub(super) fn wrap_by(
        &self,
        paragraph: &str,
        block: &TextBlock<'_>,
        width: impl Fn(&str) -> f64,
        mut emit: impl FnMut(&str),
    ) {
        let Some(max_width) = block.max_width else { return emit(paragraph) };
        let boundaries = self.word_boundaries(paragraph);
        wrap(
            paragraph,
            boundaries.as_deref().unwrap_or_default(),
            max_width / block.size,
            width,
            emit,
        );
    }

    fn word_boundaries(&self, paragraph: &str) -> Option<Rc<[usize]>> {
        (!paragraph.is_ascii() && paragraph.contains(needs_dictionary)).then(|| {
            self.boundaries.get_or_make(paragraph, || {
                let boundaries = self.fallback.word_boundaries(paragraph);
                let bytes = paragraph.len() + size_of_val(&*boundaries);
                (boundaries.into(), bytes)
            })
        })
    }

    pub(crate) fn face(&self, face: Face) -> &LoadedFace {
        &self.faces[face as usize]
    }

    pub(crate) fn line(&self, text: &str, face: Face) -> Rc<Line> {
        self.lines[face as usize].get_or_make(text, || {
            let line = Line::shape(text, face, self.face(face), |snippet| self.advance(snippet));
            let bytes = text.len() + line.heap_bytes();
            (Rc::new(line), bytes)
        })
    }

    pub(crate) fn advance(&self, snippet: &Snippet) -> f32 {
        self.advances.get_or_make(snippet, || (self.fallback.advance(snippet), snippet.text.len()))
    }
}

impl Measure for Fonts {
    fn word_breaks(&self, text: &str) -> Vec<usize> {
        let boundaries = self.word_boundaries(text).unwrap_or_default();
        boundaries.iter().copied().filter(|at| is_in_dictionary_script(text, *at)).collect()
    }

    fn measure(&self, block: &TextBlock<'_>) -> Size {
        let mut ems = Size::ZERO;
        let mut add_line = |width| ems = Size::new(ems.width.max(width), ems.height + LINE_HEIGHT);
        match Spanned::of(block) {
            Some(text) => text.lines(self, |line| add_line(text.width(line, self))),
            None => self.lines(block, |line| add_line(self.width(line, Face::of(block)))),
        }
        ems * block.size
    }

    fn widest_word(&self, block: &TextBlock<'_>) -> f64 {
        let (mut widest, spanned) = (0.0, Spanned::of(block));
        let text =
            spanned.as_ref().map_or_else(|| printable(block.text), |it| it.text.as_str().into());
        let width = |word: &str| match &spanned {
            Some(text) => text.width(word, self),
            None => self.width(word, Face::of(block)),
        };
        for paragraph in text.split('\n') {
            let boundaries = self.word_boundaries(paragraph);
            widest = words(paragraph, boundaries.as_deref().unwrap_or_default())
                .map(|word| width(word.trim_end()))
                .filter(|width| *width <= MAX_WORD_WIDTH)
                .fold(widest, f64::max);
        }
        widest * block.size
    }
}

impl fmt::Debug for Fonts {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Fonts").finish_non_exhaustive()
    }
}

/// The text with every kind of line end as LF, tabs as spaces, and no other control, since
/// canvas, SVG and our own shaping would each show those differently.
pub(super) fn printable(text: &str) -> Cow<'_, str> {
    let is_line_end = |character| matches!(character, '\r' | '\u{2028}' | '\u{2029}');
    let is_unprintable = |character: char| {
        (character.is_control() && character != '\n')
            || matches!(character, '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(|character| is_unprintable(character) || is_line_end(character)) {
        return text.into();
    }
    let text = text.replace("\r\n", "\n").replace(is_line_end, "\n").replace('\t', "    ");
    text.replace(is_unprintable, "").into()
}
