//! Making zones.

use inkgate_board::Board;
use inkgate_color::Color;
use inkgate_document::{Align, Geometry, Object, Paint, Shape, Style, VerticalAlign};
use kurbo::Insets;

use crate::Editor;

/// Around what a new zone holds. The top has room for a title.
const MARGINS: Insets = Insets::new(24.0, 40.0, 24.0, 24.0);
const BORDER: u32 = 0x868e96;

impl Editor {
    /// Draws a zone around the selection and behind it, and selects that.
    pub(super) fn put_in_zone(&mut self, board: &mut Board) {
        let added = self.edit(board, |context, draft| {
            let objects = context.stacked_with_contents();
            let boxes = objects.iter().map(|object| object.bounds(context.fonts()));
            let shape = Shape {
                zone: true,
                radius: 8.0,
                font_size: Some(14.0),
                align: Some(Align::Left),
                vertical_align: VerticalAlign::Top,
                ..Shape::new((boxes.reduce(|all, one| all.union(one))? + MARGINS).expand())
            };
            let style = Style {
                stroke: Paint(Some(Color::from_rgb(BORDER))),
                stroke_width: 1.0,
                text_color: Some(Color::INK),
                ..Style::default()
            };
            let (id, groups) = (context.board.new_id(), context.entered().clone());
            let zone = Object { style, groups, ..Object::new(id.clone(), Geometry::Rect(shape)) };
            draft.insert(context.page(), zone);
            draft.stack_under(&objects[0].id, [&id]);
            Some(id)
        });
        if let Some(id) = added.flatten() {
            self.select(board, [id]);
        }
    }

    /// Makes the selected shapes zones, or plain shapes if any of them is a zone.
    pub(super) fn toggle_zone(&mut self, board: &mut Board) {
        self.edit(board, |context, draft| {
            let is_zone = !context.editable().any(Object::is_zone);
            for object in context.editable() {
                draft.update(&object.id, |object| {
                    object.geometry.as_shape_mut().into_iter().for_each(|it| it.zone = is_zone);
                });
            }
        });
    }
}
