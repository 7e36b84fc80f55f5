//! Moving, stretching and turning objects.

use inkgate_document::{Draft, End, Geometry, Id, Measure, Object, Route, limits};
use kurbo::{Affine, Point, Vec2};

use crate::Property;
use crate::context::EditorContext;
use crate::frame::Frame;
use crate::property::font_size;

/// How far, in pixels, a connector must be pulled to come off its shapes. No key moves that far.
const PULL_OFF: f64 = 12.0;

impl<'a> EditorContext<'a> {
    /// Moves the selection, with what its zones hold. Connectors that are pulled away on their own
    /// come off their shapes.
    pub(crate) fn carry(self, draft: &mut Draft<'_>, by: Vec2) {
        let is_loose = by.length() > PULL_OFF * self.pixel().max(1.0)
            && self.editable().all(|object| object.geometry.as_connector().is_some());
        // A connector with both ends bound has nothing of its own to move.
        let moves = |object: &&Object| is_loose || object.bindings().count() < 2;
        for object in
            self.editable().chain(self.contents()).filter(moves).filter(|_| by != Vec2::ZERO)
        {
            draft.update(&object.id, |object| {
                if let Geometry::Connector(connector) = &mut object.geometry {
                    connector.unbind(|_| is_loose);
                }
                object.translate(by);
            });
        }
    }

    pub(crate) fn stretch(self, draft: &mut Draft<'_>, stretch: Stretch) {
        for object in self.editable().chain(self.links()) {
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
        let turn = |object: &mut Object| match &mut object.geometry {
            // An elbow stays upright, so its corners are of no use at a slant.
            Geometry::Connector(line) if line.route == Route::Elbow && degrees % 90.0 != 0.0 => {
                (line.via, line.text_at) = (Vec::new(), None);
            }
            Geometry::Connector(_) | Geometry::Marker(_) => {}
            _ => object.transform.rotation = whole_turns_off(object.transform.rotation + degrees),
        };
        let turned: Vec<_> = self.editable().chain(self.links()).collect();
        for object in &turned {
            draft.update(&object.id, |object| {
                reshape_about_centre(object, on_page, self.fonts(), turn);
            });
        }
        for object in turned {
            self.turn_aims(draft, object, degrees);
        }
    }

    /// Keeps a connector aimed at the same spots of the shapes that `draft` has turned.
    fn turn_aims(self, draft: &mut Draft<'_>, connector: &Object, degrees: f64) {
        let Some(line) = connector.geometry.as_connector() else { return };
        let turned = |end: &End, (x, y): (f64, f64)| {
            let (old, new) = (self.get(end.bound()?)?, &*draft.get(end.bound()?)?.object);
            let [before, after] = [old, new].map(|it| it.bounds(self.fonts()).size());
            let spot = Point::new(x * before.width, y * before.height);
            let spot = Affine::rotate(degrees.to_radians()) * spot;
            let share = |offset: f64, side: f64| (offset / side * 1e6).round() / 1e6 + 0.0;
            (old != new && after.min_side() > 0.0).then(|| {
                let [x, y] = [share(spot.x, after.width), share(spot.y, after.height)];
                (x.clamp(-0.5, 0.5), y.clamp(-0.5, 0.5))
            })
        };
        let aim = [(&line.from, line.aim[0]), (&line.to, line.aim[1])]
            .map(|(end, aim)| turned(end, aim).unwrap_or(aim));
        draft.update(&connector.id, |object| {
            if let Geometry::Connector(line) = &mut object.geometry {
                line.aim = aim;
            }
        });
    }

    /// The connectors that join two selected objects. They are reshaped with them, although they
    /// are not selected.
    fn links(self) -> impl Iterator<Item = &'a Object> {
        let is_selected = move |id: &Id| self.selection().contains(id);
        self.editable().flat_map(move |from| {
            let others =
                self.board.project().connectors_of(&from.id).filter(move |id| !is_selected(id));
            others.filter_map(move |id| self.get(id)).filter(move |link| {
                let mut ends = link.bindings();
                let to = (ends.next() == Some(&from.id)).then(|| ends.next()).flatten();
                let to =
                    to.filter(|to| **to != from.id && is_selected(to)).and_then(|to| self.get(to));
                !link.locked && to.is_some_and(|to| !to.locked)
            })
        })
    }

    /// Takes the elbows that `draft` has rerouted around the shapes in their way.
    pub(crate) fn steer(self, draft: &mut Draft<'_>) {
        draft.steer_elbows(|area| self.near(area).map(|it| it.object.id.clone()).collect());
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

    /// Stops short of making a shape too small for its text.
    pub(crate) fn with_room_for_text(mut self, shape: &Object, fonts: &dyn Measure) -> Self {
        let before = self.frame.rect.size();
        let has_text = shape.geometry.as_shape().is_some() && shape.texts().next().is_some();
        if has_text && before.min_side() > 0.0 {
            let mut trial = shape.clone();
            self.apply(&mut trial, fonts);
            let after = Frame::of(&trial, fonts).rect.size();
            self.factor.x = (after.width / before.width).copysign(self.factor.x);
            self.factor.y = (after.height / before.height).copysign(self.factor.y);
        }
        self
    }

    fn apply(self, object: &mut Object, fonts: &dyn Measure) {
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
