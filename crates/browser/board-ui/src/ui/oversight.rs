//! What the activity list and the question about a proposal can do on this board.

use inkgate_access::ClientId;
use inkgate_board::{Board, Reverted, Trace};
use inkgate_cells::CellRect;
use inkgate_consent::Oversight;
use inkgate_editor::{Command, Editor, Tool};
use inkgate_protocol::activity::Operation;
use kurbo::Rect;
use wasm_bindgen_futures::spawn_local;

use crate::context::Context;
use crate::editor::Each;

impl Oversight for Context {
    fn operations(&self) -> Vec<(ClientId, Operation)> {
        self.editor.trigger(Each::Revision).track();
        let owned =
            |(client, operation): (&ClientId, &Operation)| (client.clone(), operation.clone());
        self.editor.read(|_, board| board.operations().map(owned).collect()).unwrap_or_default()
    }

    fn show(&self, operation: Operation) {
        let Some(Trace { page, objects, cells }) =
            self.editor.read(|_, it| it.trace(&operation)).flatten()
        else {
            return self.toasts.show("Nothing of that edit is on the board.");
        };
        self.editor.update(move |editor, board| {
            let drawn = objects.iter().filter_map(|id| board.view().get(id));
            let drawn = drawn.map(|placed| placed.object.bounds(board.fonts()));
            let written = cells.map(CellRect::frame);
            if let Some(bounds) = drawn.chain(written).reduce(|all, next| all.union(next)) {
                editor.show(board, &page, bounds);
            }
            if objects.is_empty() {
                editor.run(board, Command::Use(Tool::Cells));
                board.select_cells(cells);
            } else {
                editor.choose(board, objects);
            }
        });
    }

    fn undo(&self, operations: Vec<Operation>) {
        let toasts = self.toasts;
        self.editor.update(move |_, board| {
            let message = message(board.revert(&operations));
            // An update must not touch signals.
            spawn_local(async move { toasts.show(message) });
        });
    }

    fn show_proposal(&self, popup: Rect) {
        let place = self.app.read_proposal(|board, edit| board.extent(edit)).flatten();
        let Some((page, bounds)) = place else { return };
        // A web page cannot be zoomed, or scrolled past its edge. There the popup makes way.
        let is_following = self.surface.is_following.get_untracked();
        self.editor.update(move |editor, board| match is_following {
            true => editor.show(board, &page, bounds),
            false => editor.show_beside(board, &page, bounds, popup),
        });
    }

    fn proposal_areas(&self) -> Vec<Rect> {
        self.editor.trigger(Each::Frame).track();
        let areas = |editor: &Editor, _: &Board| {
            self.app.read_proposal(|board, edit| editor.proposal_areas(board, edit))
        };
        self.editor.read(areas).flatten().unwrap_or_default()
    }
}

fn message(Reverted { any, kept, refusal }: Reverted) -> String {
    match (any, kept, refusal.map(|it| it.reason())) {
        (true, _, Some(why)) => format!("Only a part was undone: {why}."),
        (false, _, Some(why)) => format!("Nothing was undone: {why}."),
        (true, false, None) => "Undone.".into(),
        (true, true, None) => "Undone, except what later work has changed or depends on.".into(),
        (false, true, None) => {
            "Nothing was undone: later work has changed it or depends on it.".into()
        }
        (false, false, None) => "Nothing of that is left to undo.".into(),
    }
}
