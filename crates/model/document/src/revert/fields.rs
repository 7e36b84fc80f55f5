//! The three-way merge of one object's or one page's fields.

use std::mem::discriminant;
use std::sync::Arc;

use crate::{
    Connector, Geometry, Groups, Image, Marker, Measure, Object, PageSettings, Path, Placed, Shape,
    Style, Text, Transform,
};

/// Merges the fields before the semicolon, each alone. The caller sees to those after it. The
/// pattern has no `..`, so a new field does not compile until it is put in one of the lists.
macro_rules! merge_fields {
    ($merge:ident, $now:expr, $before:expr, $after:expr,
        $type:ident { $($field:ident),* $(; $($other:ident),*)? }) => {{
        let $type { $($field,)* $($($other: _,)*)? } = $now;
        $($merge.field($field, &$before.$field, &$after.$field);)*
    }};
}

/// Takes fields back, and notes how that went.
#[derive(Debug, Default)]
pub(crate) struct Merge {
    /// Whether the edit set a field. Values that only followed from others do not count.
    pub(crate) is_edited: bool,
    /// Whether such a field has been changed since, and so stays.
    pub(crate) has_conflict: bool,
}

impl Merge {
    /// Whether a field goes back.
    pub(crate) fn reverts(&mut self, is_edited: bool, is_changed_since: bool) -> bool {
        self.is_edited |= is_edited;
        self.has_conflict |= is_edited && is_changed_since;
        is_edited && !is_changed_since
    }

    pub(crate) fn field<T: Clone + PartialEq>(&mut self, now: &mut T, before: &T, after: &T) {
        if before != after && self.reverts(true, now != after) {
            now.clone_from(before);
        }
    }

    pub(crate) fn page(
        &mut self,
        now: &mut PageSettings,
        before: &PageSettings,
        after: &PageSettings,
    ) {
        merge_fields!(self, now, before, after, PageSettings { name, reference; canvas, slide });
        let size = |settings: &PageSettings| (settings.canvas, settings.slide);
        if self.reverts(size(before) != size(after), size(now) != size(after)) {
            (now.canvas, now.slide) = size(before);
        }
    }

    /// Merges all of an object but a connector's path, which depends on other objects.
    pub(crate) fn placed(
        &mut self,
        now: &mut Placed,
        before: &Placed,
        after: &Placed,
        fonts: &dyn Measure,
    ) {
        // An object never leaves its page.
        merge_fields!(self, now, before, after, Placed { rank; page, serial, object });
        self.object(Arc::make_mut(&mut now.object), &before.object, &after.object, fonts);
    }

    /// The same, apart from its place in the stack.
    pub(crate) fn object(
        &mut self,
        now: &mut Object,
        before: &Object,
        after: &Object,
        fonts: &dyn Measure,
    ) {
        // First, since these two look at more than their own fields.
        self.size(now, before, after, fonts);
        self.position(now, before, after);
        self.geometry(&mut now.geometry, &before.geometry, &after.geometry);
        merge_fields!(self, now, before, after, Object {
            label, visible, locked, opacity;
            id, geometry, transform, style, groups, anchor, drawn
        });
        self.groups(&mut now.groups, &before.groups, &after.groups);
        merge_fields!(self, &mut now.transform, before.transform, after.transform, Transform {
            scale, rotation; x, y
        });
        merge_fields!(
            self,
            &mut now.style,
            before.style,
            after.style,
            Style { stroke, fill, stroke_width, dash, text_color, font, bold, italic }
        );
        // A diagram's record is nobody's work, so a newer one is no conflict.
        if now.drawn == after.drawn {
            now.drawn.clone_from(&before.drawn);
        }
    }

    /// Each level is a field: a group can be taken apart although it has been put in another since.
    fn groups(&mut self, now: &mut Groups, before: &Groups, after: &Groups) {
        if before != after {
            let reverted = now.with_change(after, before);
            self.reverts(true, reverted.is_none());
            if let Some(reverted) = reverted {
                *now = reverted;
            }
        }
    }

    /// An object can be moved by its geometry or by its transform, so the two are one field. An
    /// anchor holds only for the position that it was given at.
    fn position(&mut self, now: &mut Object, before: &Object, after: &Object) {
        let is_moved_since = is_moved(after, now);
        if self.reverts(before.anchor != after.anchor, now.anchor != after.anchor || is_moved_since)
        {
            now.anchor.clone_from(&before.anchor);
        }
        if !self.reverts(is_moved(before, after), is_moved_since) {
            return;
        }
        (now.transform.x, now.transform.y) = (before.transform.x, before.transform.y);
        if let (Geometry::Path(now), Geometry::Path(before)) = (&mut now.geometry, &before.geometry)
        {
            (now.commands, now.pressure) = (before.commands.clone(), before.pressure.clone());
        } else if let Some(([x, y], old)) =
            now.geometry.position_mut().zip(before.geometry.position())
        {
            [*x, *y] = old;
        }
    }

    /// Growing to fit the text is no change, by the edit or since. So a shape goes back to the size
    /// that it had, and grows again only as far as its merged text needs.
    fn size(&mut self, now: &mut Object, before: &Object, after: &Object, fonts: &dyn Measure) {
        let [Some(old), Some(left), Some(mut size)] = [before, after, now].map(shape_size) else {
            return;
        };
        let edited = resized(after, old, fonts);
        let since = resized(now, left, fonts);
        for side in 0..2 {
            self.reverts(edited[side], since[side]);
            if !since[side] {
                size[side] = old[side];
            }
        }
        set_shape_size(now, size);
    }

    /// Four fields spell the two heads in more than one way, so it is the heads that are merged.
    fn heads(&mut self, now: &mut Connector, before: &Connector, after: &Connector) {
        let fields = |it: &Connector| (it.arrowheads, it.head, it.from_head, it.to_head);
        if fields(now) == fields(after) {
            self.is_edited |= fields(before) != fields(after);
            (now.arrowheads, now.head, now.from_head, now.to_head) = fields(before);
            return;
        }
        let mut heads = now.heads();
        for (end, head) in heads.iter_mut().enumerate() {
            self.field(head, &before.heads()[end], &after.heads()[end]);
        }
        if heads != now.heads() {
            now.set_heads(heads);
        }
    }

    fn geometry(&mut self, now: &mut Geometry, before: &Geometry, after: &Geometry) {
        if let Some((old, left)) = before.as_shape().zip(after.as_shape())
            && let Some(shape) = now.as_shape_mut()
        {
            merge_fields!(self, shape, old, left, Shape {
                radius, text, font_size, align, vertical_align, form, rows, zone;
                x, y, width, height
            });
            let (mut shape, kind) = (shape.clone(), discriminant(after));
            if self.reverts(discriminant(before) != kind, discriminant(now) != kind) {
                now.clone_from(before);
                now.as_shape_mut().into_iter().for_each(|it| std::mem::swap(it, &mut shape));
            }
            return;
        }
        match (now, before, after) {
            (Geometry::Path(now), Geometry::Path(before), Geometry::Path(after)) => {
                merge_fields!(self, now, before, after, Path { even_odd; commands, pressure });
            }
            (Geometry::Text(now), Geometry::Text(before), Geometry::Text(after)) => {
                merge_fields!(self, now, before, after, Text {
                    font_size, align, max_width; x, y, text, spans
                });
                // Spans count the characters of their own text, so the two are one field.
                let differs = |it: &Text| (&it.text, &it.spans) != (&after.text, &after.spans);
                if self.reverts(differs(before), differs(now)) {
                    (now.text, now.spans) = (before.text.clone(), before.spans.clone());
                }
            }
            (Geometry::Connector(now), Geometry::Connector(before), Geometry::Connector(after)) => {
                merge_fields!(self, &mut **now, before, after, Connector {
                    route, from_text, to_text, text, font_size, text_beside;
                    arrowheads, head, from_head, to_head, from, to, aim, via, text_at, course
                });
                self.heads(now, before, after);
            }
            (Geometry::Image(now), Geometry::Image(before), Geometry::Image(after)) => {
                merge_fields!(self, now, before, after, Image { asset; x, y, width, height });
                let size = |image: &Image| (image.width, image.height);
                if self.reverts(size(before) != size(after), size(now) != size(after)) {
                    (now.width, now.height) = size(before);
                }
            }
            (Geometry::Marker(now), Geometry::Marker(before), Geometry::Marker(after)) => {
                merge_fields!(self, now, before, after, Marker {
                    number, note, side, thread, resolved, drawing, evidence; x, y, room, obstacles
                });
            }
            (now, before, after) => self.field(now, before, after),
        }
    }
}

/// Whether one state of an object lies elsewhere than another. Geometries of different types are
/// compared whole, and not here.
fn is_moved(one: &Object, other: &Object) -> bool {
    (one.transform.x, one.transform.y) != (other.transform.x, other.transform.y)
        || match (&one.geometry, &other.geometry) {
            (Geometry::Path(one), Geometry::Path(other)) => {
                (&one.commands, &one.pressure) != (&other.commands, &other.pressure)
            }
            (one, other) => is_alike(one, other) && one.position() != other.position(),
        }
}

fn is_alike(one: &Geometry, other: &Geometry) -> bool {
    discriminant(one) == discriminant(other) || (one.as_shape().and(other.as_shape())).is_some()
}

/// For the width and the height of a shape that had the size `earlier`, whether someone has set it.
fn resized(shape: &Object, earlier: [f64; 2], fonts: &dyn Measure) -> [bool; 2] {
    let Some(size) = shape_size(shape).filter(|size| *size != earlier) else { return [false; 2] };
    let mut grown = shape.clone();
    set_shape_size(&mut grown, earlier);
    grown.fit_text(fonts);
    let grown = shape_size(&grown).unwrap_or(earlier);
    [0, 1].map(|side| size[side] != earlier[side] && size[side] != grown[side])
}

fn shape_size(object: &Object) -> Option<[f64; 2]> {
    object.geometry.as_shape().map(|shape| [shape.width, shape.height])
}

fn set_shape_size(object: &mut Object, size: [f64; 2]) {
    if let Some(shape) = object.geometry.as_shape_mut() {
        [shape.width, shape.height] = size;
    }
}
