//! A section as one slide, or as several if it has more than fits.

mod body;
mod column;
mod cover;
mod overflow;
mod palette;
mod pen;
mod table;

use inkgate_color::Color;
use inkgate_document::{Align, LINE_HEIGHT, Measure, Object, TextBlock};
use kurbo::{Point, Rect};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use self::body::Body;
use self::palette::Palette;
use self::pen::{Lettering, Pen, named, panel};
use crate::content::{Block, Content, PicturePlace, Section, Settings};
use crate::warning::Warnings;
use crate::words::{Role, Words};
use crate::{DeckError, WarningKind, limits};

/// A slide of the default size.
const SLIDE: Rect = Rect::new(0.0, 0.0, 900.0, 486.0);
/// Inside its margins, which hold the header, the footer and the number.
const CONTENT: Rect = Rect::new(56.0, 36.0, SLIDE.x1 - 56.0, SLIDE.y1 - 40.0);
/// What a title of one line leaves of that.
pub(crate) const BODY: Rect = Rect { y0: 114.0, ..CONTENT };
/// The label of a title.
const TITLE: &str = "Title";
/// The sizes of a title, each with the most lines that it may have.
const TITLE_SIZES: [(f64, f64); 5] =
    [(36.0, 1.0), (33.0, 1.0), (30.0, 2.0), (26.0, 2.0), (24.0, 3.0)];
const MARGIN_SIZE: f64 = 12.0;
/// The characters of a slide's name.
const NAME_LENGTH: usize = 80;

/// One slide, laid out.
#[derive(Debug)]
pub struct Slide {
    pub(crate) name: String,
    pub(crate) has_title: bool,
    /// Differs if what it shows does, its number aside.
    pub(crate) digest: u64,
    /// From the back to the front. Only those of figures have ids.
    pub(crate) objects: Vec<Object>,
    pub(crate) number: Option<Object>,
}

impl Slide {
    /// Its title, or else its first words.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// Where a section stands in its deck.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    /// How many slides come before it.
    pub(crate) index: usize,
    /// The level of the titles of most slides.
    pub(crate) usual_level: usize,
}

pub(crate) fn slides(
    mut section: Section,
    position: Position,
    fonts: &dyn Measure,
    warnings: &mut Warnings,
) -> Result<Vec<Slide>, DeckError> {
    report_pictures(&mut section.blocks, warnings);
    let cover = cover::level(&section, position).and_then(|level| {
        let palette = Palette::of_cover(&section.settings, position.index == 0);
        let objects = cover::objects(&section, level, Pen { fonts, palette: &palette })?;
        Some((palette, vec![objects]))
    });
    let is_cover = cover.is_some();
    let (palette, pages) = cover.unwrap_or_else(|| {
        let palette = Palette::of_slide(&section.settings);
        let most = limits::SLIDES.saturating_sub(position.index);
        let pages = titled(&section.blocks, most, Pen { fonts, palette: &palette }, warnings);
        (palette, pages)
    });
    DeckError::check(position.index + pages.len(), limits::SLIDES, "slides")?;

    let (pen, count) = (Pen { fonts, palette: &palette }, pages.len());
    let (name, has_title) = name(&section.blocks);
    let left = if is_cover { cover::ROOM.x0 } else { CONTENT.x0 };
    let slide = |(part, content): (usize, Vec<Object>)| {
        let kind = format!("{part} {count} {is_cover} {}", palette.paper.as_str());
        let has_paper = palette.paper.rgba() != Color::PAPER.rgba();
        let paper =
            has_paper.then(|| named("Background", panel(SLIDE, 0.0, palette.paper.clone())));
        let number = section.settings.has_number && !is_cover;
        Slide {
            name: if part == 0 { name.clone() } else { format!("{name} ({})", part + 1) },
            has_title,
            digest: xxh3_64_with_seed(kind.as_bytes(), section.digest),
            objects: paper
                .into_iter()
                .chain(content)
                .chain(margins(&section.settings, left, pen))
                .collect(),
            number: number.then(|| slide_number(position.index + part + 1, pen)),
        }
    };
    Ok(pages.into_iter().enumerate().map(slide).collect())
}

/// Pictures that are still such were not at hand. A background has a frame only on an empty slide.
fn report_pictures(blocks: &mut Vec<Block>, warnings: &mut Warnings) {
    for block in blocks.iter().filter(|block| matches!(block.content, Content::Picture(_))) {
        warnings.add(WarningKind::PictureMissing, block.context.line);
    }
    let is_content = |it: &Block| !matches!(&it.content, Content::Picture(it) if it.place != PicturePlace::Inline);
    if blocks.iter().any(is_content) {
        blocks.retain(is_content);
    }
}

/// The objects of each slide that a title and its body take.
fn titled(
    blocks: &[Block],
    most: usize,
    pen: Pen<'_>,
    warnings: &mut Warnings,
) -> Vec<Vec<Object>> {
    let is_picture = |it: &Block| it.is_figure() || matches!(it.content, Content::Picture(_));
    let first = blocks.iter().position(|block| !is_picture(block)).unwrap_or(0);
    let words = match &blocks[first].content {
        Content::Heading(_, words) if blocks[first].stands_alone() => Some(words),
        _ => None,
    };
    // One that is too long for a title, with the count of its slides after it, is part of the body.
    let words = words.filter(|words| title(words, " (000/000)", pen).is_some());
    let mut body = blocks.to_vec();
    if words.is_some() {
        body.remove(first);
    }
    let head = |suffix: &str| {
        let untitled = || (Vec::new(), Rect { y0: CONTENT.y0 + 12.0, ..CONTENT });
        words.and_then(|words| title(words, suffix, pen)).unwrap_or_else(untitled)
    };
    let (heading, room) = head("");
    if let Some(body) = Body::best(&body, room, pen) {
        return vec![[heading, body.into_objects(pen, warnings)].concat()];
    }
    let bodies = overflow::spread(&body, head(" (000/000)").1, most, pen);
    let count = bodies.len();
    if count > 1 {
        let cause = format_args!("it takes {count}; shorten it, or split it with ---");
        warnings.explain(WarningKind::SlideContinued, blocks[0].context.line, cause);
    }
    let page = |(part, body): (usize, Body)| {
        let suffix = if count > 1 { format!(" ({part}/{count})") } else { String::new() };
        [head(&suffix).0, body.into_objects(pen, warnings)].concat()
    };
    (1..).zip(bodies).map(page).collect()
}

/// A title with the bar under it, and the room that they leave. `None` if it is too long.
fn title(words: &Words, suffix: &str, pen: Pen<'_>) -> Option<(Vec<Object>, Rect)> {
    let mut words = words.clone();
    words.push(suffix, Role::Aside);
    TITLE_SIZES.into_iter().find_map(|(size, lines)| {
        let look = Lettering::new(size, &pen.palette.title).bold();
        // Titles of one line end at one height, so that the bar stays put from slide to slide.
        let drop = if lines == 1.0 { LINE_HEIGHT * (TITLE_SIZES[0].0 - size) } else { 0.0 };
        let text =
            pen.text(&words, look, Point::new(CONTENT.x0, CONTENT.y0 + drop), CONTENT.width());
        let frame = text.bounds(pen.fonts);
        (frame.height() < (lines + 0.5) * LINE_HEIGHT * size).then(|| {
            let bar = Rect::from_origin_size((CONTENT.x0, frame.y1.round() + 7.0), (56.0, 4.0));
            let objects = vec![named(TITLE, text), panel(bar, 2.0, pen.palette.accent.clone())];
            (objects, Rect { y0: bar.y1 + 24.0, ..CONTENT })
        })
    })
}

/// The header and the footer, each on one line.
fn margins(Settings { header, footer, .. }: &Settings, left: f64, pen: Pen<'_>) -> Vec<Object> {
    let width = CONTENT.x1 - left - 48.0;
    let lines = [("Header", header, 14.0), ("Footer", footer, SLIDE.y1 - 28.0)];
    let object = |(label, text, top): (&str, &String, f64)| {
        let size = MARGIN_SIZE.min(width / pen.fonts.measure(&TextBlock::plain(text, 1.0)).width);
        let (words, look) =
            (Words::new(text, Role::Prose), Lettering::new(size, &pen.palette.aside));
        named(label, pen.text(&words, look, Point::new(left, top), width))
    };
    lines.into_iter().filter(|(_, text, _)| !text.is_empty()).map(object).collect()
}

fn slide_number(number: usize, pen: Pen<'_>) -> Object {
    let look = Lettering::new(MARGIN_SIZE, &pen.palette.aside).aligned(Align::Right);
    let (words, at) =
        (Words::new(&number.to_string(), Role::Prose), (CONTENT.x1 - 40.0, SLIDE.y1 - 28.0));
    named("Slide number", pen.text(&words, look, at.into(), 40.0))
}

/// A section's highest heading or else its first words, and whether that is a heading.
fn name(blocks: &[Block]) -> (String, bool) {
    let texts = blocks.iter().filter_map(|block| match &block.content {
        Content::Heading(level, words) => Some((*level, words)),
        Content::Paragraph(words) if !words.is_blank() => Some((usize::MAX, words)),
        _ => None,
    });
    let Some((level, words)) = texts.min_by_key(|(level, _)| *level) else {
        return ("Untitled slide".to_owned(), false);
    };
    let line = Vec::from_iter(words.text().split_whitespace()).join(" ");
    (line.chars().take(NAME_LENGTH).collect(), level != usize::MAX)
}
