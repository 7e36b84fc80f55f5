//! Changing how the selection, and what is drawn next, looks.

use inkgate_board::Board;
use inkgate_document::{Arrowheads, Id, Measure, Object, limits};
use kurbo::Point;

use crate::property::font_size;
use crate::{Editor, Properties, Property, Tool};

/// The style panel looks at no more of a selection than this.
const SAMPLE: usize = 2_000;

impl Editor {
    /// The style of the text being typed, else of the selection, else of what the tool draws.
    pub fn properties(&self, board: &Board) -> Properties {
        let (context, mut properties) = (self.context(board), Properties::default());
        if let Some(object) = self.typing_object(board) {
            properties.add(object, true);
        } else if let Some(next) = context.make(self.tool, Id::default(), Point::ZERO, Point::ZERO)
        {
            properties.add(&next, self.tool == Tool::Text);
            if self.tool == Tool::Line {
                properties.forget(&Property::Arrowheads(Arrowheads::None));
                properties.forget(&Property::StartHead(None));
                properties.forget(&Property::EndHead(None));
            }
        } else if !board.is_read_only() {
            context.editable().take(SAMPLE).for_each(|object| properties.add(object, false));
        }
        properties
    }

    /// Sets a property of the selection, and of what is drawn from now on.
    pub fn set_property(&mut self, board: &mut Board, property: &Property) {
        let run = self.new_run();
        self.set_in_run(board, property, run);
    }

    /// As [`Editor::set_property`], for a slider or a colour picker, whose stops are one undo step.
    pub fn slide_property(&mut self, board: &mut Board, property: &Property) {
        let run = self.run_of("slider");
        self.set_in_run(board, property, run);
    }

    /// The slider was let go, so its next stop begins another undo step.
    pub fn end_slide(&mut self) {
        self.new_run();
    }

    fn set_in_run(&mut self, board: &mut Board, property: &Property, run: u64) {
        self.sync(board);
        self.revision += 1;
        self.palette.remember(self.tool, property.clone());
        if let Some(mut object) = self.typing_object(board).cloned() {
            property.apply(&mut object, board.fonts());
            return self.change_typed(board, |typed_in| *typed_in = object);
        }
        self.restyle(board, run, |object, fonts| property.apply(object, fonts));
    }

    /// Changes each selected object, as a part of the undo step `run`.
    fn restyle(&mut self, board: &mut Board, run: u64, change: impl Fn(&mut Object, &dyn Measure)) {
        let objects: Vec<Object> = self.context(board).editable().cloned().collect();
        let (fonts, mut draft, mut reroutes) = (board.fonts(), board.draft(), false);
        let route = |object: &Object| object.geometry.as_connector().map(|line| line.route);
        for mut object in objects {
            let old_route = route(&object);
            self.fitting.change(&mut object, fonts, |object| change(object, fonts));
            reroutes |= route(&object) != old_route;
            draft.replace(object);
        }
        // A larger font is often tried and taken back, which a new way would outlast.
        if reroutes {
            self.context(board).steer(&mut draft);
        }
        let edit = draft.finish();
        self.commit_run(board, run, edit);
    }

    pub(super) fn copy_style(&mut self, board: &Board) {
        self.copied_style = self.context(board).stacked().last().map(|object| {
            let mut style = Properties::default();
            style.add(object, false);
            style
        });
    }

    pub(super) fn paste_style(&mut self, board: &mut Board) {
        let Some(style) = self.copied_style.clone() else { return };
        let run = self.new_run();
        self.restyle(board, run, |object, fonts| style.apply(object, fonts));
    }

    pub(super) fn scale_text(&mut self, board: &mut Board, factor: f64) {
        let run = self.new_run();
        self.restyle(board, run, |object, fonts| {
            let Some(size) = font_size(object) else { return };
            let step = (size * factor - size).round().abs().max(1.0).copysign(factor - 1.0);
            Property::FontSize((size + step).clamp(1.0, limits::PEN_SIZE)).apply(object, fonts);
        });
    }
}
