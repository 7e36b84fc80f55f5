//! What the list of notes shows and does.

use inkgate_board::Board;
use inkgate_color::Color;
use inkgate_document::{
    Draft, Geometry, Id, Marker, NoteState, Object, Paint, Placed, Reply, Shape, limits,
};
use inkgate_render::ink_bounds;
use kurbo::{Point, Rect};

use crate::preview::altered;
use crate::{Editor, Tool};

/// Between what is flashed and the ring around it.
const RING_MARGIN: f64 = 4.0;
const RING_COLOR: [u8; 4] = [66, 99, 235, 255];
const RING_FILL: [u8; 4] = [66, 99, 235, 36];

/// The visible markers by their numbers, and then the other marks whose elements are missing.
pub fn listed_marks(board: &Board) -> Vec<&Object> {
    let mut marks: Vec<_> = board.view().markers(board.page()).filter(|it| it.visible).collect();
    marks.sort_by_key(|it| it.geometry.as_marker().map(|marker| marker.number));
    marks.extend(board.lost_marks().filter(|it| it.geometry.as_marker().is_none()));
    marks
}

/// The markers that [`Editor::clear_resolved`] deletes.
pub fn clearable_markers(board: &Board) -> impl Iterator<Item = &Object> {
    let markers = board.page().markers();
    markers.filter(|it| it.visible && !it.locked && NoteState::of(it) == NoteState::Resolved)
}

impl Editor {
    /// Adds the person's words to a marker's thread, and reopens it. Blank words do nothing.
    pub fn answer_note(&mut self, board: &mut Board, id: &Id, text: &str) {
        let text: String = text.trim().chars().take(limits::TEXT_LENGTH).collect();
        if !text.is_empty() {
            self.change_marker(board, id, |marker| {
                marker.thread.push(Reply { client: None, text });
                marker.reopen();
            });
        }
    }

    /// Resolves a marker with its drawing, or reopens it.
    pub fn set_resolved(&mut self, board: &mut Board, id: &Id, resolved: bool) {
        let drawing = board.drawing_of(id);
        self.change_marker(board, id, |marker| match resolved {
            true => marker.resolve(drawing),
            false => marker.reopen(),
        });
    }

    fn change_marker(&mut self, board: &mut Board, id: &Id, change: impl FnOnce(&mut Marker)) {
        self.stop_typing(board);
        self.edit(board, |_, draft| {
            draft.update(id, |object| {
                if let Some(marker) = object.geometry.as_marker_mut() {
                    change(marker);
                }
            });
        });
    }

    /// Deletes the resolved markers and their drawings, as one undo step.
    pub fn clear_resolved(&mut self, board: &mut Board) {
        self.stop_typing(board);
        self.edit(board, |context, draft| {
            clearable_markers(context.board).for_each(|it| remove(context.board, &it.id, draft));
        });
    }

    /// Deletes one mark, unless it is locked.
    pub fn delete_mark(&mut self, board: &mut Board, id: &Id) {
        self.stop_typing(board);
        if is_unlocked(board, id) {
            self.edit(board, |context, draft| remove(context.board, id, draft));
        }
    }

    /// Unties one mark, which then shows where its element was last seen.
    pub fn untie(&mut self, board: &mut Board, id: &Id) {
        let outcome = board.untie(id);
        self.sync(board);
        self.note(outcome);
    }

    /// Takes up the marker tool, whose next click moves this mark there. Any other tool ends that.
    pub fn start_tying(&mut self, board: &mut Board, id: &Id) {
        if is_unlocked(board, id) {
            self.use_tool(board, Tool::Marker);
            self.tying = (self.tool == Tool::Marker).then(|| id.clone());
        }
    }

    /// The mark that waits for the person to pick its element.
    pub fn tying(&self) -> Option<&Id> {
        self.tying.as_ref()
    }

    pub(crate) fn tie_at(&mut self, board: &mut Board, id: &Id, at: Point) {
        let outcome = board.place_again(id, self.context(board).tidy_point(at));
        self.note(outcome);
        self.use_tool(board, Tool::Select);
    }

    /// Puts rings around a mark and its element, in place of any others.
    pub fn start_flash(&mut self, id: Id) {
        self.flashed = Some(id);
    }

    /// Takes them away, unless another mark has them by now.
    pub fn end_flash(&mut self, id: &Id) {
        self.flashed.take_if(|flashed| flashed == id);
    }

    /// The box on the page around all that is painted of a mark.
    pub fn ink_bounds(&self, object: &Object) -> Rect {
        ink_bounds(object, &self.fonts)
    }

    /// The rings of the flash. They are objects, so that they also show while the person browses.
    pub fn flash(&self, board: &Board) -> Vec<Placed> {
        let placed = self.flashed.as_ref().and_then(|id| board.view().get(id));
        let Some(placed) = placed.filter(|it| it.object.is_present()) else { return Vec::new() };
        let ring = |around: Rect, fill: Option<[u8; 4]>| {
            let shape =
                Shape { radius: 2.0 * RING_MARGIN, ..Shape::new(around.inset(RING_MARGIN)) };
            let mut ring = Object::new(placed.object.id.clone(), Geometry::Rect(shape));
            ring.style.stroke = Paint(Some(Color::from_rgba(RING_COLOR)));
            (ring.style.fill, ring.style.stroke_width) = (Paint(fill.map(Color::from_rgba)), 2.5);
            altered(placed, |object| *object = ring)
        };
        let element = board.node_of(&placed.object).and(placed.object.anchor.as_ref());
        let element = element.and_then(|it| it.frame).map(|it| ring(it.rect(), Some(RING_FILL)));
        element.into_iter().chain([ring(self.ink_bounds(&placed.object), None)]).collect()
    }
}

/// A resolved marker's drawing would otherwise come back.
fn remove(board: &Board, id: &Id, draft: &mut Draft<'_>) {
    let marker = board.project().get(id).and_then(|it| it.object.geometry.as_marker());
    let drawing = marker.into_iter().flat_map(|it| &it.drawing);
    drawing.filter(|it| is_unlocked(board, it)).chain([id]).for_each(|it| draft.remove(it));
}

fn is_unlocked(board: &Board, id: &Id) -> bool {
    board.project().get(id).is_some_and(|placed| !placed.object.locked)
}
