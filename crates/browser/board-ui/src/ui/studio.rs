//! The handle that the controls share: the editor, and when to look at it again.

use std::cell::RefCell;

use inkgate_board::Board;
use inkgate_editor::{Command, Editor, Input, Setting};
use kurbo::Size;
use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::parts::{Dialog, Menu, ProgressTask, Toast};
use crate::app::App;
use crate::page::Surface;

/// A narrower window has no room for a panel beside the drawing.
const ROOMY: f64 = 760.0;

/// The editor of the open board, and the state of the controls around it.
#[derive(Clone, Copy)]
pub(crate) struct Studio {
    shared: &'static Shared,
    /// Notified in every frame that is painted.
    pub(crate) frames: Signal<()>,
    /// Notified in a frame in which more than the view or the gesture has changed.
    pub(super) revisions: Signal<()>,
    pub(super) shows_style: Signal<bool>,
    pub(super) shows_objects: Signal<bool>,
    pub(super) menu: Signal<Option<Menu>>,
    pub(super) dialog: Signal<Option<Dialog>>,
    pub(super) toast: Signal<Option<Toast>>,
    pub(super) tasks: Signal<Vec<ProgressTask>>,
    /// The element that takes the pointer and the keys.
    pub(crate) stage: NodeRef,
    /// What takes the keys in its place, while the cell mode is on.
    pub(super) cell_field: NodeRef,
    /// What each line of copied cells starts with.
    pub(super) comment_prefix: Signal<String>,
}

struct Shared {
    app: App,
    /// The editor, and the session of the board that it was made for.
    editor: RefCell<Option<(String, Editor)>>,
    scope: NodeHandle,
}

impl Studio {
    pub(super) fn new(app: App) -> Self {
        let shows_style = !app.is_on_page() && viewport().width >= ROOMY;
        let shared = Shared { app, editor: RefCell::default(), scope: use_current_scope() };
        Self {
            // It lives as long as the document, and a handle that is `Copy` suits closures.
            shared: Box::leak(Box::new(shared)),
            frames: create_signal(()),
            revisions: create_signal(()),
            shows_style: create_signal(shows_style),
            shows_objects: create_signal(false),
            menu: create_signal(None),
            dialog: create_signal(None),
            toast: create_signal(None),
            tasks: create_signal(Vec::new()),
            stage: create_node_ref(),
            cell_field: create_node_ref(),
            comment_prefix: create_signal(String::new()),
        }
    }

    pub(crate) fn app(self) -> &'static App {
        &self.shared.app
    }

    /// The web page under the board.
    pub(crate) fn surface(self) -> Surface {
        self.outlive(use_context)
    }

    /// Lets the editor work on the board, as [`App::update`] does. `work` must not touch signals.
    pub(crate) fn act(self, work: impl FnOnce(&mut Editor, &mut Board) + 'static) {
        self.app().update(move |board| {
            let mut slot = self.shared.editor.borrow_mut();
            let editor = self.editor_for(&mut slot, board);
            editor.sync(board);
            work(editor, board);
        });
    }

    /// As [`Studio::act`], and then hands what came of it to `report`, which may touch signals.
    pub(super) fn act_then<T: 'static>(
        self,
        work: impl FnOnce(&mut Editor, &mut Board) -> T + 'static,
        report: impl FnOnce(Self, T) + 'static,
    ) {
        self.act(move |editor, board| {
            let outcome = work(editor, board);
            wasm_bindgen_futures::spawn_local(async move { report(self, outcome) });
        });
    }

    pub(crate) fn run(self, command: Command) {
        self.act(move |editor, board| editor.run(board, command));
    }

    pub(super) fn input(self, input: Input) {
        self.act(move |editor, board| editor.input(board, input));
    }

    /// Looks at the editor and the board, if a project is open. Not from inside [`Studio::act`].
    pub(crate) fn read<T>(self, look: impl FnOnce(&Editor, &Board) -> T) -> Option<T> {
        self.tend(|editor, board| look(editor, board))
    }

    /// As [`Studio::read`], for work that changes the editor and leaves the board alone.
    pub(super) fn tend<T>(self, work: impl FnOnce(&mut Editor, &Board) -> T) -> Option<T> {
        let damage = self.app().take_damage();
        self.app().read(|board| {
            let mut slot = self.shared.editor.borrow_mut();
            let editor = self.editor_for(&mut slot, board);
            editor.apply_damage(board, &damage);
            work(editor, board)
        })
    }

    /// A value that follows the artwork, the selection and the tool, at most once a frame.
    pub(crate) fn watch<T: Default + PartialEq + 'static>(
        self,
        look: impl Fn(&Editor, &Board) -> T + 'static,
    ) -> ReadSignal<T> {
        self.watch_on(self.revisions, look)
    }

    /// As [`Studio::watch`], for a cheap value that follows the view or the gesture too.
    pub(crate) fn watch_view<T: Default + PartialEq + 'static>(
        self,
        look: impl Fn(&Editor, &Board) -> T + 'static,
    ) -> ReadSignal<T> {
        self.watch_on(self.frames, look)
    }

    pub(crate) fn watch_on<T: Default + PartialEq + 'static>(
        self,
        trigger: Signal<()>,
        look: impl Fn(&Editor, &Board) -> T + 'static,
    ) -> ReadSignal<T> {
        create_selector(move || {
            trigger.track();
            self.read(&look).unwrap_or_default()
        })
    }

    /// Gives the keys back to the drawing.
    pub(crate) fn focus_stage(self) {
        // Leaving the field first makes an input method confirm its word.
        focus(self.stage);
        focus(self.cell_field);
    }

    /// Runs `work` in the scope of the whole board, for a control that may be gone before it ends.
    pub(crate) fn outlive<T>(self, work: impl FnOnce() -> T) -> T {
        self.shared.scope.run_in(work)
    }

    fn editor_for<'a>(
        self,
        slot: &'a mut Option<(String, Editor)>,
        board: &Board,
    ) -> &'a mut Editor {
        let session = board.identity().session.as_str();
        slot.take_if(|(made_for, _)| made_for != session);
        let (_, editor) = slot.get_or_insert_with(|| {
            let app = self.app();
            let setting = if app.is_on_page() { Setting::OverPage } else { Setting::OwnTab };
            (session.to_owned(), Editor::new(board, app.fonts().clone(), viewport(), setting))
        });
        editor
    }
}

/// The window's size, in CSS pixels.
pub(super) fn viewport() -> Size {
    let [width, height] = [window().inner_width(), window().inner_height()]
        .map(|side| side.ok().and_then(|side| side.as_f64()).unwrap_or(0.0).max(1.0));
    Size::new(width, height)
}

pub(super) fn focus(node: NodeRef) {
    node.try_get().and_then(|node| node.dyn_into::<HtmlElement>().ok()).map(|it| it.focus());
}
