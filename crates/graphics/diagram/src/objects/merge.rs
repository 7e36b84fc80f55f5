//! Drawing an object again, and keeping what has been done to it since.

use std::mem::discriminant;

use inkgate_document::{Connector, Drawn, Geometry, Object, Shape, TextPart};

/// Takes each field from `$new` where `$now` still has it as it was `$drawn`.
macro_rules! refresh {
    ($now:ident, $drawn:ident, $new:ident: $($($field:ident).+),+) => {$(
        if $now.$($field).+ == $drawn.$($field).+ {
            $now.$($field).+.clone_from(&$new.$($field).+);
        }
    )+};
}

/// `new`, with each change that took the object from its `record` to `now`. Its place and its line are
/// `new`'s, and so is a text that the diagram itself has changed.
pub(super) fn merged(mut now: Object, record: &Drawn, new: &Object) -> Object {
    let drawn = &record.object;
    refresh!(now, drawn, new: groups, style.stroke, style.fill, style.stroke_width, style.dash,
        style.text_color, style.bold, style.italic);
    (now.transform.x, now.transform.y) = (0.0, 0.0);
    let has_its_type = discriminant(&now.geometry) == discriminant(&drawn.geometry);
    match (&mut now.geometry, &drawn.geometry, &new.geometry) {
        (Geometry::Connector(now), Geometry::Connector(drawn), Geometry::Connector(new)) => {
            connector(now, drawn, new);
        }
        (Geometry::Path(now), _, Geometry::Path(new)) => now.clone_from(new),
        (geometry, drawn, fresh) => {
            if let (Some(now), Some(drawn), Some(new)) =
                (geometry.as_shape(), drawn.as_shape(), fresh.as_shape())
            {
                let mut shape = shape(now.clone(), drawn, new);
                if !record.had_text(TextPart::Rows, Some(&new.rows.0)) {
                    shape.rows.clone_from(&new.rows);
                }
                let plain = Shape { radius: 0.0, form: None, ..shape.clone() };
                *geometry = match if has_its_type { fresh } else { &*geometry } {
                    // Words count for more than an outline that has no room for them.
                    _ if !shape.rows.is_empty() => Geometry::Rect(Shape { form: None, ..shape }),
                    Geometry::Ellipse(_) => Geometry::Ellipse(plain),
                    Geometry::Diamond(_) => Geometry::Diamond(plain),
                    _ => Geometry::Rect(shape),
                };
            }
        }
    }
    for part in [TextPart::Main, TextPart::From, TextPart::To] {
        let new = new.text_part(part);
        if let Some(text) = now.text_part_mut(part).filter(|_| !record.had_text(part, new)) {
            new.unwrap_or_default().clone_into(text);
        }
    }
    now
}

fn shape(mut now: Shape, drawn: &Shape, new: &Shape) -> Shape {
    refresh!(now, drawn, new: width, height, radius, font_size, align, vertical_align, form, zone);
    (now.x, now.y) = (new.frame().center() - now.frame().size().to_vec2() / 2.0).into();
    now
}

fn connector(now: &mut Connector, drawn: &Connector, new: &Connector) {
    refresh!(now, drawn, new: from, to, route, font_size, text_beside);
    if now.from_head.or(now.to_head).or(new.from_head).is_none() {
        refresh!(now, drawn, new: arrowheads, head);
    } else {
        let [is, was, fresh] = [&*now, drawn, new].map(Connector::heads);
        now.set_heads([0, 1].map(|end| if is[end] == was[end] { fresh[end] } else { is[end] }));
    }
    (now.via, now.text_at) = (new.via.clone(), new.text_at);
}
