//! Growing a diagram from the keyboard.

use inkgate_board::Board;
use inkgate_document::{End, Geometry, Groups, Object, Route};
use kurbo::{Point, Rect, Vec2};

use crate::context::EditorContext;
use crate::{Direction, Editor, Tool};

/// Between a shape and the next.
const GAP: f64 = 80.0;
/// Between shapes that follow the same one.
const SIBLING_GAP: f64 = 40.0;
/// How many places to the sides are tried before the first is taken anyway.
const PLACES: i32 = 40;

impl Editor {
    pub(super) fn extend(&mut self, board: &mut Board, direction: Direction) {
        let added = self.edit(board, |context, draft| {
            let source = context.only().filter(|object| object.geometry.as_shape().is_some())?;
            let (bounds, way) = (source.bounds(context.fonts()), direction.unit());
            let by = context.free_place(bounds, way);
            let id = context.board.new_id();
            let mut next = Object {
                id: id.clone(),
                label: String::new(),
                groups: Groups::default(),
                ..source.clone()
            };
            next.clear_texts();
            next.translate(by);
            let mut arrow =
                context.make(Tool::Arrow, context.board.new_id(), Point::ZERO, Point::ZERO)?;
            if let Geometry::Connector(connector) = &mut arrow.geometry {
                [connector.from, connector.to] =
                    [&source.id, &id].map(|id| End::Bound { id: id.clone() });
                if by.cross(way) != 0.0 && connector.route == Route::Straight {
                    connector.route = Route::Elbow;
                }
            }
            draft.insert(context.page(), next);
            draft.insert(context.page(), arrow);
            context.steer(draft);
            Some((id, bounds + by))
        });
        if let Some((id, bounds)) = added.flatten() {
            self.select(board, [id]);
            self.camera.reveal(bounds);
        }
    }
}

impl EditorContext<'_> {
    /// The move from `bounds` to the nearest empty place in the next row or column.
    fn free_place(self, bounds: Rect, way: Vec2) -> Vec2 {
        let step = |way: Vec2, gap: f64| {
            Vec2::new(way.x * (bounds.width() + gap), way.y * (bounds.height() + gap))
        };
        let (ahead, aside) =
            (step(way, GAP), step(Vec2::new(way.y.abs(), way.x.abs()), SIBLING_GAP));
        let is_free = |by: &Vec2| {
            let place = (bounds + *by).inflate(SIBLING_GAP / 4.0, SIBLING_GAP / 4.0);
            self.near(place).map(|placed| &placed.object).all(|other| {
                // A zone around the place does not take it.
                other.geometry.as_connector().is_some()
                    || other.bounds(self.fonts()).contains_rect(place)
            })
        };
        let places =
            (0..PLACES).flat_map(|lane| [lane, -lane]).map(|lane| ahead + aside * f64::from(lane));
        places.into_iter().find(is_free).unwrap_or(ahead)
    }
}
