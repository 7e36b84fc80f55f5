//! The size of each block in pixels: just enough for its text, wrapped evenly.

use inkgate_document::{Head, Measure, TextBlock, TextPart};
use kurbo::{Rect, Size};

use super::palette;
use crate::{EndRoom, Label, Medium, Spacing, Symbol};

/// What a shape has around its text beyond the least that objects keep.
const AIR: Size = Size::new(20.0, 12.0);
/// Text wraps at about this many font sizes, unless it is long or has lines of its own.
const LINE_LENGTH: f64 = 13.0;
/// The least width of a box with rows.
const TABLE_WIDTH: f64 = 96.0;
/// The room for a crow's foot or a diamond: beside its line, and along it with a rounded corner.
const NOTATION: [f64; 2] = [24.0, 30.0];
/// What an end label takes beyond its text: beside its line, and along it.
const AROUND_END_LABEL: [f64; 2] = [24.0, 10.0];

/// Measures a diagram for objects, with these fonts.
#[derive(Clone, Copy)]
pub struct Pixels<'a>(pub &'a dyn Measure);

impl Medium for Pixels<'_> {
    fn spacing(&self) -> Spacing {
        Spacing {
            beside: Size::new(36.0, 28.0),
            row: Size::new(56.0, 44.0),
            clearance: Size::new(26.0, 24.0),
            line: Size::new(14.0, 14.0),
            padding: Size::new(24.0, 24.0),
            corner: Size::new(12.0, 8.0),
        }
    }

    fn block(&self, symbol: Symbol, label: &Label) -> Size {
        // Wide enough that nothing wraps yet.
        let object = palette::block(symbol, label, Rect::new(0.0, 0.0, 1e7, 0.0), None);
        if let Some(table) = object.table(self.0) {
            return even(table.size.max(Size::new(TABLE_WIDTH, 0.0)));
        }
        let size = match (symbol, object.caption(self.0)) {
            (Symbol::Start | Symbol::End, _) => Size::new(20.0, 20.0),
            (Symbol::Choice, _) => Size::new(28.0, 28.0),
            (Symbol::Junction | Symbol::Bar, _) => Size::new(8.0, 8.0),
            (Symbol::Activation, _) => Size::new(10.0, 12.0),
            (Symbol::Zone, None) => Size::ZERO,
            (_, None) => Size::new(44.0, 44.0),
            // A title takes the zone's whole width, so it wraps only where its author says.
            (Symbol::Zone, Some(title)) => object.size_around(title.frame.size()),
            (_, Some(caption)) => {
                let (length, air) = match symbol {
                    Symbol::Diamond | Symbol::Circle => (0.6 * LINE_LENGTH, Size::new(2.0, 0.0)),
                    Symbol::Tag | Symbol::Text => (2.0 * LINE_LENGTH, Size::new(4.0, 0.0)),
                    _ => (LINE_LENGTH, AIR),
                };
                let text = &caption.block;
                let wrapped = self.wrapped(text, caption.frame.size(), length * text.size);
                // With the air to spread into, the lines may break in other places.
                let inner = self.within(text, wrapped.width + air.width);
                shaped(symbol, object.size_around(inner + air))
            }
        };
        even(size)
    }

    fn caption(&self, label: &Label, is_beside: bool) -> Size {
        let object = palette::wire(label, is_beside);
        even(object.caption(self.0).map_or(Size::ZERO, |it| it.frame.size()) + Size::new(10.0, 2.0))
    }

    fn end(&self, label: &Label, end: usize, head: Option<Head>) -> EndRoom {
        let mut room = [Size::ZERO; 2];
        if !label.ends[end].is_empty() {
            let object = palette::wire(label, false);
            let text = object
                .part_slot(TextPart::ENDS[end], self.0)
                .map_or(Size::ZERO, |it| it.frame.size());
            room = AROUND_END_LABEL.map(|more| even(text + Size::new(more, more)));
        }
        let least = if head.is_some_and(Head::is_notation) { NOTATION } else { [0.0; 2] };
        let [beside, along] = [0, 1].map(|way| room[way].max(Size::new(least[way], least[way])));
        EndRoom { beside, along }
    }
}

impl Pixels<'_> {
    fn within(self, text: &TextBlock<'_>, width: f64) -> Size {
        self.0.measure(&TextBlock { max_width: Some(width), ..*text })
    }

    /// The size of text in lines of about `length`, none much shorter than the rest.
    fn wrapped(self, text: &TextBlock<'_>, whole: Size, length: f64) -> Size {
        let length = if text.text.contains('\n') { 1.7 * length } else { length };
        if whole.width <= length {
            return whole;
        }
        let mut narrow = self.0.widest_word(text).max(text.size).ceil();
        let mut wide = length.max(narrow).max((3.0 * whole.width * text.size).sqrt());
        let height = self.within(text, wide).height;
        while wide - narrow > text.size {
            let middle = narrow.midpoint(wide);
            let is_taller = self.within(text, middle).height > height;
            (narrow, wide) = if is_taller { (middle, wide) } else { (narrow, middle) };
        }
        self.within(text, wide)
    }
}

/// Gives a shape that just fits its text the proportions of its kind.
fn shaped(symbol: Symbol, Size { width, height }: Size) -> Size {
    match symbol {
        Symbol::Circle if width < 2.0 * height => Size::new(width.max(height), width.max(height)),
        Symbol::Circle | Symbol::Diamond => Size::new(width.max(height), height.max(width / 2.6)),
        Symbol::Stadium => Size::new((width + height / 3.0).max(72.0), height),
        Symbol::Tag | Symbol::Text => Size::new(width, height),
        _ => Size::new(width.max(72.0), height),
    }
}

/// An even size has its middle on a whole pixel.
fn even(size: Size) -> Size {
    (size / 2.0).ceil() * 2.0
}
