//! Title slides: the first of a deck, and those that open its parts.

use inkgate_document::{Align, Object};
use kurbo::{Point, Rect, Vec2};

use super::pen::{Lettering, Pen, named, panel};
use super::{Position, SLIDE};
use crate::content::{Block, Content, Section};
use crate::words::{Role, Words};

pub(super) const ROOM: Rect = Rect::new(84.0, 56.0, SLIDE.x1 - 84.0, SLIDE.y1 - 56.0);
/// The size of the title and that of the words under it, from the best to the least.
const SIZES: [(f64, f64); 4] = [(56.0, 26.0), (48.0, 24.0), (42.0, 22.0), (34.0, 20.0)];
/// A title that is taller takes a smaller size, if there is one.
const TALLEST_TITLE: f64 = 160.0;
const BAR: Vec2 = Vec2::new(72.0, 6.0);
/// The most blocks, and the most bytes of text, that a title slide has.
const MOST_BLOCKS: usize = 8;
const MOST_BYTES: usize = 600;

/// The level of the title, if the section is no more than a title and some lines that go with it.
pub(super) fn level(
    Section { blocks, settings, .. }: &Section,
    position: Position,
) -> Option<usize> {
    let is_line = |block: &Block| {
        let is_words = matches!(
            block.content,
            Content::Heading(..) | Content::Paragraph(_) | Content::Picture(_)
        );
        is_words && block.stands_alone()
    };
    let level = blocks.iter().filter_map(heading_level).min()?;
    let is_meant = blocks.iter().all(Block::is_heading)
        || settings.is_lead
        || level < position.usual_level
        || (position.index == 0 && level == 1);
    let is_short =
        blocks.len() <= MOST_BLOCKS && blocks.iter().map(Block::len).sum::<usize>() <= MOST_BYTES;
    (is_meant && is_short && blocks.iter().all(is_line)).then_some(level)
}

fn heading_level(block: &Block) -> Option<usize> {
    if let Content::Heading(level, _) = block.content { Some(level) } else { None }
}

/// `None` if it does not fit.
pub(super) fn objects(section: &Section, level: usize, pen: Pen<'_>) -> Option<Vec<Object>> {
    let align = if section.settings.is_lead { Align::Center } else { Align::Left };
    SIZES.into_iter().enumerate().find_map(|(index, sizes)| {
        let (mut objects, bottom) = stack(&section.blocks, level, sizes, align, pen);
        let titles = objects.iter().filter(|object| object.label == super::TITLE);
        let title_height: f64 = titles.map(|title| title.bounds(pen.fonts).height()).sum();
        let spare = ROOM.y1 - bottom;
        (spare >= 0.0 && (title_height <= TALLEST_TITLE || index + 1 == SIZES.len())).then(|| {
            let down = Vec2::new(0.0, (0.46 * spare).round());
            objects.iter_mut().for_each(|object| object.translate(down));
            objects
        })
    })
}

/// A text that wraps early if that takes no more lines, so that its last line is no lone word.
fn balanced(words: &Words, look: Lettering<'_>, top: f64, pen: Pen<'_>) -> Object {
    let within = |share: f64| {
        let left = ROOM.x0 + look.align.fraction() * (1.0 - share) * ROOM.width();
        pen.text(words, look, Point::new(left, top), share * ROOM.width())
    };
    let wide = within(1.0);
    let bottom = pen.bottom(&wide);
    let wraps = bottom - top > 1.5 * look.size;
    let mut narrower = [0.7, 0.8, 0.9].into_iter().filter(|_| wraps).map(within);
    narrower.find(|text| pen.bottom(text) <= bottom).unwrap_or(wide)
}

/// The objects from the top of the room, and where they end. A bar stands under the title.
fn stack(
    blocks: &[Block],
    level: usize,
    (large, small): (f64, f64),
    align: Align,
    pen: Pen<'_>,
) -> (Vec<Object>, f64) {
    let (colors, mut objects, mut bottom) = (pen.palette, Vec::new(), ROOM.y0);
    let last_title = blocks.iter().rposition(|block| heading_level(block) == Some(level));
    for (index, block) in blocks.iter().enumerate() {
        let (words, look) = match &block.content {
            Content::Heading(its, words) if *its == level => {
                (words.clone(), Lettering::new(large, &colors.title).bold())
            }
            Content::Heading(_, words) => (words.clone(), Lettering::new(small, &colors.body)),
            Content::Paragraph(words) if last_title.is_some_and(|title| index == title + 1) => {
                (words.clone(), Lettering::new(small, &colors.body))
            }
            Content::Paragraph(words) => {
                (words.clone(), Lettering::new(0.8 * small, &colors.aside))
            }
            Content::Picture(picture) => {
                let words = Words::new(&format!("[Picture: {}]", picture.name), Role::Aside);
                (words, Lettering::new(0.6 * small, &colors.aside))
            }
            _ => continue,
        };
        let top = if index == 0 { bottom } else { (bottom + 0.55 * small).round() };
        let text = balanced(&words, look.aligned(align), top, pen);
        bottom = pen.bottom(&text);
        objects.push(if look.bold { named(super::TITLE, text) } else { text });
        if Some(index) == last_title {
            let left = ROOM.x0 + align.fraction() * (ROOM.width() - BAR.x);
            let bar = Rect::from_origin_size((left, (bottom + 0.7 * small).round()), BAR.to_size());
            objects.push(panel(bar, BAR.y / 2.0, colors.accent.clone()));
            bottom = bar.y1 + 0.4 * small;
        }
    }
    (objects, bottom)
}
