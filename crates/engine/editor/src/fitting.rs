//! Shapes grow to hold their text, and go back to their own size when it needs less room.

use inkgate_document::{Align, Id, Measure, Object, Shape};
use kurbo::{Point, Size, Vec2};
use rustc_hash::FxHashMap;

use crate::frame::Frame;

/// The sizes that shapes had before the person's text or style made them grow.
#[derive(Debug, Default)]
pub(crate) struct Fitting(FxHashMap<Id, Growth>);

#[derive(Debug)]
struct Growth {
    from: Size,
    /// Each size that it has grown to, since undo can bring any of them back. At any other size,
    /// someone has resized the shape.
    to: Vec<Size>,
}

impl Fitting {
    /// Changes an object, and fits a shape to its text again if the change bears on that.
    pub(crate) fn change(
        &mut self,
        object: &mut Object,
        fonts: &dyn Measure,
        change: impl FnOnce(&mut Object),
    ) {
        let face = |object: &Object| (object.style.font, object.style.bold, object.style.italic);
        let (before, old_face) = (object.geometry.as_shape().cloned(), face(object));
        let held = before.is_some().then(|| Frame::of(object, fonts));
        change(object);
        let Some((before, held)) = before.zip(held) else { return };
        if object.geometry.as_shape() == Some(&before) && face(object) == old_face {
            return;
        }
        let size = exact_size(&before);
        let known = self.0.remove(&object.id).filter(|growth| growth.to.contains(&size));
        let mut growth = known.unwrap_or(Growth { from: size, to: vec![size] });
        if let Some(shape) = object.geometry.as_shape_mut() {
            (shape.width, shape.height) = growth.from.into();
        }
        object.fit_text(fonts);
        let fitted = object.geometry.as_shape().map_or(size, exact_size);
        if fitted != size {
            let side = fixed_side(object);
            let on_page = |frame: Frame| -> Point { frame.turn() * frame.edge(side) };
            object.translate(on_page(held) - on_page(Frame::of(object, fonts)));
        }
        if !growth.to.contains(&fitted) {
            growth.to.push(fitted);
        }
        if growth.to.len() > 1 {
            self.0.insert(object.id.clone(), growth);
        }
    }
}

/// Unlike that of its frame, it has no rounding that depends on where the shape is.
fn exact_size(shape: &Shape) -> Size {
    Size::new(shape.width, shape.height)
}

/// The point of a shape's top that stays as it grows. It is the one that its text is aligned to, so
/// a shape in a column stays in line with the others.
fn fixed_side(object: &Object) -> Vec2 {
    let align = match object.geometry.as_shape() {
        Some(shape) if shape.rows.is_empty() => shape.align.unwrap_or(Align::Center),
        _ => Align::Left,
    };
    Vec2::new(2.0 * align.fraction() - 1.0, -1.0)
}
