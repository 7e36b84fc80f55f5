//! The parts that a control can use. Each keeps its own state, and none knows this list.

use sycamore::prelude::*;

use crate::app::App;
use crate::editor::EditorHandle;
use crate::page::{Recorder, Surface};
use crate::paper::PaperChoice;
use crate::widgets::{Dialogs, Menus, Stage, Tasks, Toasts, viewport};

/// A narrower window has no room for a panel beside the drawing.
const MIN_WIDTH_FOR_PANEL: f64 = 760.0;

#[derive(Clone, Copy)]
pub(crate) struct Context {
    pub(crate) app: &'static App,
    pub(crate) editor: EditorHandle,
    pub(crate) stage: Stage,
    /// The web page under the board.
    pub(crate) surface: Surface,
    pub(crate) recorder: Recorder,
    pub(crate) menus: Menus,
    pub(crate) dialogs: Dialogs,
    pub(crate) toasts: Toasts,
    pub(crate) tasks: Tasks,
    pub(crate) paper: PaperChoice,
    pub(crate) view_options: ViewOptions,
    /// The scope of the whole board, for listeners and for work that outlasts its control.
    pub(crate) root_scope: NodeHandle,
}

/// The person's choices about the controls, which last until the board closes.
#[derive(Clone, Copy)]
pub(crate) struct ViewOptions {
    pub(crate) shows_style: Signal<bool>,
    pub(crate) shows_objects: Signal<bool>,
    pub(crate) shows_notes: Signal<bool>,
    pub(crate) shows_find: Signal<bool>,
    /// What was last looked for.
    pub(crate) query: Signal<String>,
    /// What each line of copied cells starts with.
    pub(crate) comment_prefix: Signal<String>,
}

impl Context {
    /// Over a web page, `page_port` resolves to the port to that page.
    pub(crate) fn new(app: App, page_port: js_sys::Promise) -> Self {
        // It lives as long as the document, and a handle that is `Copy` suits closures.
        let app: &'static App = Box::leak(Box::new(app));
        let (editor, stage, menus) = (EditorHandle::new(app), Stage::new(), Menus::new());
        let shows_style = !app.is_on_page() && viewport().width >= MIN_WIDTH_FOR_PANEL;
        let (surface, toasts) =
            (Surface::start(app, editor, stage, menus, page_port), Toasts::new());
        Self {
            app,
            editor,
            stage,
            surface,
            recorder: Recorder::start(surface, toasts),
            menus,
            dialogs: Dialogs::new(stage),
            toasts,
            tasks: Tasks::new(),
            paper: PaperChoice::new(app, editor),
            view_options: ViewOptions {
                shows_style: create_signal(shows_style),
                shows_objects: create_signal(false),
                shows_notes: create_signal(false),
                shows_find: create_signal(false),
                query: create_signal(String::new()),
                comment_prefix: create_signal(String::new()),
            },
            root_scope: use_current_scope(),
        }
    }
}
