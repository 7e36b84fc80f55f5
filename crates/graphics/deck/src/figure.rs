//! Diagrams and pictures, which are scaled as a whole to the room that a slide has for them.

use inkgate_diagram::{Chart, Diagram, DiagramError, Direction, Pixels};
use inkgate_document::{AssetId, End, Geometry, Id, Image, Measure, Object};
use kurbo::{Rect, Size, TranslateScale};

use crate::limits;

/// The sizes of a diagram's letters: the least that a room can read, and the most that looks right.
pub(crate) const SMALLEST_LETTERS: f64 = 10.0;
const LARGEST_LETTERS: f64 = 22.0;
/// With smaller letters than these, a graph is tried in the other direction.
const TURN_UNDER: f64 = 12.0;
/// How much larger that must make it.
const WORTH_TURNING: f64 = 1.3;
/// A slide of Marp's is 1,280 pixels wide.
const MARP_PIXEL: f64 = 900.0 / 1280.0;

#[derive(Debug)]
pub(crate) struct Figure {
    objects: Vec<Object>,
    bounds: Rect,
    /// The usual size of its letters. A picture has none.
    pub(crate) letters: Option<f64>,
}

impl Figure {
    /// A graph or a sequence, and whether it was turned to be read in `room`.
    pub(crate) fn of_diagram(
        mermaid: &str,
        room: Size,
        fonts: &dyn Measure,
    ) -> Result<(Self, bool), DiagramError> {
        let mut diagram = Diagram::from_mermaid(mermaid)?;
        DiagramError::check(diagram.parts(), limits::DIAGRAM_PARTS, "parts on a slide")?;
        let lay_out = |diagram: Diagram| -> Result<Self, DiagramError> {
            let objects = diagram.lay_out(&Pixels(fonts)).finish()?.objects(fonts);
            Ok(Self::of_drawing(routed(&objects, fonts), fonts))
        };
        let written = lay_out(diagram.clone())?;
        let scale = written.scale_in(room);
        if written.letters.is_none_or(|letters| letters * scale >= TURN_UNDER) {
            return Ok((written, false));
        }
        if !diagram.turn_upright() {
            diagram.turn(Direction::Right);
        }
        let turned = lay_out(diagram).ok().filter(|it| it.scale_in(room) >= WORTH_TURNING * scale);
        Ok(turned.map_or((written, false), |turned| (turned, true)))
    }

    pub(crate) fn of_chart(Chart { mut objects, .. }: Chart, fonts: &dyn Measure) -> Self {
        for object in &mut objects {
            object.groups = object.groups.spliced(0..0, &["chart".into()]);
        }
        Self::of_drawing(routed(&objects, fonts), fonts)
    }

    /// It keeps its proportions, within the width and the height that are `asked` for.
    pub(crate) fn of_picture(asset: AssetId, own: Size, asked: [Option<f64>; 2]) -> Self {
        let scales = asked
            .into_iter()
            .zip([own.width, own.height])
            .filter_map(|(asked, own)| Some(MARP_PIXEL * asked? / own));
        let size @ Size { width, height } = own * scales.reduce(f64::min).unwrap_or(1.0);
        let image = Geometry::Image(Image { x: 0.0, y: 0.0, width, height, asset });
        Self { objects: vec![Object::new("picture", image)], bounds: size.to_rect(), letters: None }
    }

    fn of_drawing(objects: Vec<Object>, fonts: &dyn Measure) -> Self {
        let (mut frames, mut sizes) = (Vec::new(), Vec::new());
        for object in &objects {
            frames.push(object.bounds(fonts).inset(object.style.stroke_width));
            for (_, caption) in object.captions(fonts) {
                frames.push(object.placement(fonts).transform_rect_bbox(caption.frame));
                sizes.push(caption.block.size * object.transform.scale);
            }
        }
        sizes.sort_by(f64::total_cmp);
        let bounds = frames.into_iter().reduce(|all, next| all.union(next)).unwrap_or_default();
        let letters = sizes.get(sizes.len() / 2).copied().unwrap_or(LARGEST_LETTERS);
        Self { objects, bounds, letters: Some(letters) }
    }

    pub(crate) fn size(&self) -> Size {
        self.bounds.size()
    }

    /// The scale at which it fills `room`, unless that would be too large.
    pub(crate) fn scale_in(&self, room: Size) -> f64 {
        let largest = self.letters.map_or(1.0, |letters| LARGEST_LETTERS / letters);
        (room.width / self.bounds.width())
            .min(room.height / self.bounds.height())
            .min(largest)
            .max(0.0)
    }

    /// Its objects, scaled about the middle of `frame`. Their ids and groups start with `prefix`.
    pub(crate) fn objects(&self, frame: Rect, prefix: &str, fonts: &dyn Measure) -> Vec<Object> {
        let scale = self.scale_in(frame.size());
        let shift = frame.center().to_vec2() - scale * self.bounds.center().to_vec2();
        let place = |mut object: Object| {
            object.zoom(TranslateScale::new(shift, scale), fonts);
            rename(&mut object, |id| format!("{prefix}{id}").into());
            object
        };
        self.objects.iter().cloned().map(place).collect()
    }
}

/// The objects with the courses of their connectors, which a plan leaves to the board.
fn routed(objects: &[Object], fonts: &dyn Measure) -> Vec<Object> {
    let route = |mut object: Object| {
        object.route(fonts, |id| objects.iter().find(|other| other.id == *id));
        object
    };
    objects.iter().cloned().map(route).collect()
}

/// Changes every id in an object: its own, its groups' and those that it is bound to.
pub(crate) fn rename(object: &mut Object, mut new: impl FnMut(&Id) -> Id) {
    object.id = new(&object.id);
    object.groups = object.groups.iter().map(&mut new).collect();
    if let Geometry::Connector(connector) = &mut object.geometry {
        for (end, _) in connector.ends_mut() {
            if let End::Bound { id } = end {
                *id = new(id);
            }
        }
    }
}
