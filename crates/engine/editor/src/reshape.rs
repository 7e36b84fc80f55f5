//! Moving, stretching and turning objects.

use inkgate_document::{Draft, Geometry, Measure, Object, limits};
use kurbo::{Affine, Point, Vec2};

use crate::Property;
use crate::context::EditorContext;
use crate::frame::Frame;
use crate::property::font_size;

impl EditorContext<'_> {
    /// Moves the selection. Connectors that are moved on their own come off their shapes.
    pub(crate) fn carry(self, draft: &mut Draft<'_>, by: Vec2) {
        let is_loose = self.editable().all(|object| object.geometry.as_connector().is_some());
        // A connector with both ends bound has nothing of its own to move.
        let moves = |object: &&Object| is_loose || object.bindings().count() < 2;
        for object in self.editable().filter(moves).filter(|_| by != Vec2::ZERO) {
            draft.update(&object.id, |object| {
                if let Geometry::Connector(connector) = &mut object.geometry {
                    connector.unbind(|_| is_loose);
                }
                object.translate(by);
            });
        }
    }

    pub(crate) fn stretch(self, draft: &mut Draft<'_>, stretch: Stretch) {
        for object in self.editable() {
            draft.update(&object.id, |object| stretch.apply(object, self.fonts()));
        }
    }

    /// Whether the selection cannot be stretched one way alone: it has text, or turned objects
    /// among others.
    pub(crate) fn is_rigid(self) -> bool {
        let is_among_others = self.selection().len() > 1;
        self.editable().any(|object| {
            matches!(object.geometry, Geometry::Text(_))
                || (is_among_others && object.transform.rotation % 180.0 != 0.0)
        })
    }

    /// Turns the selection clockwise about its centre.
    pub(crate) fn turn(self, draft: &mut Draft<'_>, degrees: f64) {
        let Some(centre) = self.frame().map(|frame| frame.rect.center()) else { return };
        let on_page = Affine::rotate_about(degrees.to_radians(), centre);
        let turn = |object: &mut Object| {
            if object.geometry.is_bindable() {
                object.transform.rotation = whole_turns_off(object.transform.rotation + degrees);
            }
        };
        for object in self.editable() {
            draft.update(&object.id, |object| {
                reshape_about_centre(object, on_page, self.fonts(), turn);
            });
        }
    }
}

/// Scales along a frame's axes. A negative factor mirrors.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stretch {
    pub(crate) frame: Frame,
    /// The point that stays, before the frame's turn.
    pub(crate) anchor: Point,
    pub(crate) factor: Vec2,
    /// Whether the text in shapes and on connectors is scaled too.
    pub(crate) scales_text: bool,
}

impl Stretch {
    pub(crate) fn on_page(self) -> Affine {
        let turn = self.frame.turn();
        turn * scale_about(self.factor, self.anchor) * turn.inverse()
    }

    pub(crate) fn apply(self, object: &mut Object, fonts: &dyn Measure) {
        let Vec2 { x, y } = self.factor;
        let is_text = matches!(object.geometry, Geometry::Text(_));
        let size = font_size(object).filter(|_| y.abs() != 1.0 && (is_text || self.scales_text));
        reshape_about_centre(object, self.on_page(), fonts, |object| {
            if let Some(size) = size {
                let size = ((size * y.abs() * 100.0).round() / 100.0).clamp(1.0, limits::PEN_SIZE);
                Property::FontSize(size).apply(object, fonts);
            }
            if x * y < 0.0 {
                let mirrored = 2.0 * self.frame.angle.to_degrees() - object.transform.rotation;
                object.transform.rotation = whole_turns_off(mirrored);
            }
            let scale = |width: &mut f64, height: &mut f64| {
                (*width, *height) = (*width * x.abs(), *height * y.abs());
            };
            match &mut object.geometry {
                Geometry::Path(path) => {
                    path.commands.0.apply_affine(Affine::scale_non_uniform(x, y));
                }
                Geometry::Connector(line) => {
                    line.aim =
                        line.aim.map(|(across, down)| (across * x.signum(), down * y.signum()));
                }
                Geometry::Image(image) => scale(&mut image.width, &mut image.height),
                Geometry::Text(text) => {
                    text.max_width = text.max_width.map(|width| (width * x.abs()).max(1.0));
                }
                Geometry::Rect(shape) | Geometry::Ellipse(shape) | Geometry::Diamond(shape) => {
                    scale(&mut shape.width, &mut shape.height);
                }
                Geometry::Highlight(_) | Geometry::Marker(_) => {}
            }
            object.fit_text(fonts);
        });
    }
}

/// Changes an object's form, and puts its centre where `on_page` takes the one it had.
fn reshape_about_centre(
    object: &mut Object,
    on_page: Affine,
    fonts: &dyn Measure,
    change: impl FnOnce(&mut Object),
) {
    let centre = on_page * Frame::of(object, fonts).rect.center();
    change(object);
    match &mut object.geometry {
        Geometry::Connector(connector) => connector.apply(on_page),
        _ => object.translate(centre - Frame::of(object, fonts).rect.center()),
    }
}

fn scale_about(factor: Vec2, fixed: Point) -> Affine {
    let fixed = fixed.to_vec2();
    Affine::translate(-fixed).then_scale_non_uniform(factor.x, factor.y).then_translate(fixed)
}

/// From 0 up to 360, without the dust that converting from radians leaves.
fn whole_turns_off(degrees: f64) -> f64 {
    ((degrees * 1e6).round() / 1e6).rem_euclid(360.0).abs()
}
