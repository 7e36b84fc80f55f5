//! What the editor shows on top of the board.

use inkgate_board::Board;
use inkgate_cells::Patch;
use inkgate_document::{Change, Id, Object, Placed, TextPart};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::context::EditorContext;
use crate::frame::Frame;
use crate::joints::{Joint, joints};
use crate::{Decorations, Editor, Ink, Tool};

/// In a larger selection the objects are not outlined one by one.
pub(crate) const MOST_OUTLINES: usize = 500;
/// How much of its opacity an object keeps while it waits to be erased.
pub(crate) const FADED: f64 = 0.2;

/// The pointer's shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names are those of CSS")]
pub enum Cursor {
    Default,
    Crosshair,
    Text,
    Move,
    Copy,
    Pointer,
    Grab,
    Grabbing,
    Eraser,
    ResizeAcross,
    ResizeDown,
    /// From the top left to the bottom right.
    ResizeFalling,
    /// From the bottom left to the top right.
    ResizeRising,
}

/// What a frame shows besides the board itself.
#[derive(Clone, Debug)]
pub struct Preview {
    /// The board's objects that are not to be painted, since `live` has them.
    pub lifted: FxHashSet<Id>,
    /// Objects as they would be if the gesture ended now, from the back to the front.
    pub live: Vec<Placed>,
    /// How the page's cells would change.
    pub live_cells: Patch,
    /// The selection, its handles and the guides.
    pub decorations: Decorations,
    /// The pointer's shape.
    pub cursor: Cursor,
}

impl Editor {
    /// What to show now. The board must not have changed since [`Editor::sync`].
    pub fn preview(&self, board: &Board) -> Preview {
        let context = self.context(board);
        let mut preview = match &self.pointing.active {
            Some(active) => context.under_way(active),
            None => context.without_gesture(),
        };
        // The text field shows the words, so the object must not.
        let typed_in = self.typed_in().and_then(|id| board.view().get(id));
        preview.live.extend(typed_in.map(|placed| {
            altered(placed, |object| {
                let (part, has_rows) = (self.typed_part(), object.table(board.fonts()).is_some());
                if let Some(text) = object.text_part_mut(part) {
                    // A header keeps its height, and its place over the rows.
                    text.retain(|it| it == '\n' && has_rows);
                    text.extend((part == TextPart::Rows).then_some(' '));
                }
                object.geometry.as_marker_mut().into_iter().for_each(|it| it.thread.clear());
            })
        }));
        preview.live.sort_by(|one, other| one.rank.cmp(&other.rank));
        let ids = preview.live.iter().map(|placed| &placed.object.id);
        preview.lifted = ids.filter(|id| context.get(id).is_some()).cloned().collect();
        preview.live.extend(self.flash(board));
        self.draw_matches(board, &mut preview.decorations);
        if !self.pointing.panning.is_empty() {
            preview.cursor = Cursor::Grabbing;
        } else if self.pointing.is_space_down {
            preview.cursor = Cursor::Grab;
        }
        preview
    }
}

impl EditorContext<'_> {
    fn under_way(self, active: &crate::pointing::Active) -> Preview {
        let plan = self.plan(&*active.gesture, &active.drag);
        let (edit, mut decorations) = (plan.draft.finish(), plan.decorations);
        let live: Vec<Placed> = (edit.changes().iter())
            .filter_map(|change| match change {
                Change::Remove(id) => (self.board.view().get(id))
                    .map(|placed| altered(placed, |object| object.opacity *= FADED)),
                other => other.placed().cloned(),
            })
            .collect();
        if self.editor.tool == Tool::Select {
            match plan.selection.filter(|_| active.drag.has_moved) {
                Some(ids) => self.outline_live(ids.iter(), &live, &mut decorations),
                None if active.drag.has_moved => {
                    self.outline_live(self.selection().iter(), &live, &mut decorations);
                }
                None => self.draw_selection(&mut decorations),
            }
        }
        let cursor = active.gesture.cursor(&active.drag);
        Preview { lifted: FxHashSet::default(), live, live_cells: plan.cells, decorations, cursor }
    }

    fn without_gesture(self) -> Preview {
        let mut decorations = Decorations::new(&self.editor.camera);
        if self.editor.typed_in().is_none() {
            self.draw_selection(&mut decorations);
        }
        let live_cells = self.draw_cell_cursor(&mut decorations);
        let at = self.editor.pointing.last.map(|pointer| self.editor.camera.to_page(pointer.at));
        let cursor = match (self.editor.tool, at) {
            (Tool::Select, Some(at)) => match self.handle_at(at) {
                Some(handle) => handle.cursor(self.frame().map_or(0.0, |frame| frame.angle)),
                None if self.is_graspable(at) => Cursor::Move,
                None => Cursor::Default,
            },
            (Tool::Arrow, Some(at)) => {
                self.end(at, self.target_at(at, None), &mut decorations);
                Cursor::Crosshair
            }
            (Tool::Cells, Some(at)) => self.cell_pointer(at),
            (Tool::Select, None) => Cursor::Default,
            (Tool::Hand, _) => Cursor::Grab,
            (Tool::Text, _) => Cursor::Text,
            (Tool::Eraser, _) => Cursor::Eraser,
            _ => Cursor::Crosshair,
        };
        Preview { lifted: FxHashSet::default(), live: Vec::new(), live_cells, decorations, cursor }
    }

    fn draw_selection(self, decorations: &mut Decorations) {
        let pixel = self.pixel();
        if let Some(group) = self.entered_frame() {
            // Clear of the selection's own frame.
            decorations.draw(Ink::Enclosure, &group.with_margin(2.5 * pixel).outline());
        }
        if let Some(connector) = self.only().and_then(|object| object.geometry.as_connector()) {
            let words = self.only().and_then(|it| it.caption(self.fonts())).map(|it| it.frame);
            for (joint, at) in joints(connector, pixel) {
                match joint {
                    // It would hide a letter.
                    Joint::Gap(_) | Joint::Leg(_)
                        if words.is_some_and(|words| words.contains(at)) => {}
                    Joint::Gap(_) | Joint::Leg(_) => decorations.knob(Ink::Midpoint, at),
                    _ => decorations.knob(Ink::Handle, at),
                }
            }
            return;
        }
        self.outline_live(self.selection().iter(), &[], decorations);
        if let Some(frame) = self.frame().map(|frame| frame.with_margin(pixel)) {
            if self.selection().len() > 1 {
                decorations.draw(Ink::Enclosure, &frame.outline());
            }
            if self.has_handles() {
                frame.draw_handles(decorations, pixel);
            }
        }
    }

    /// Outlines each of these objects, in its live state if it has one.
    fn outline_live<'i>(
        self,
        ids: impl ExactSizeIterator<Item = &'i Id>,
        live: &[Placed],
        decorations: &mut Decorations,
    ) {
        if ids.len() > MOST_OUTLINES {
            return;
        }
        let live: FxHashMap<_, _> = live.iter().map(|it| (&it.object.id, &*it.object)).collect();
        for object in ids.filter_map(|id| live.get(id).copied().or_else(|| self.get(id))) {
            let ink = if object.locked || !object.visible { Ink::Enclosure } else { Ink::Outline };
            match object.geometry.as_connector() {
                Some(connector) if ink == Ink::Outline => {
                    decorations.draw(ink, &connector.course.0);
                }
                _ => decorations.draw(
                    ink,
                    &Frame::of(object, self.fonts()).with_margin(self.pixel()).outline(),
                ),
            }
        }
    }
}

pub(crate) fn altered(placed: &Placed, change: impl FnOnce(&mut Object)) -> Placed {
    let mut object = Object::clone(&placed.object);
    change(&mut object);
    Placed { object: object.into(), ..placed.clone() }
}
