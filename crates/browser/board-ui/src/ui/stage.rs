//! The drawing itself: the canvas, the decorations on it, and the loop that paints them.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo_events::EventListener;
use inkgate_board::Board;
use inkgate_editor::{Cursor, Decorations, Editor, Ink};
use inkgate_screen::{Screen, Shot};
use sycamore::prelude::*;
use sycamore::web::tags::{self, div};
use wasm_bindgen::prelude::*;

use super::{pointers, second_click, wording};
use crate::context::Context;
use crate::editor::Each;
use crate::widgets::{keyed, place, viewport};

/// Paints a frame when one is asked for, and does nothing at all in between.
struct Painter {
    cx: Context,
    screen: RefCell<Option<Screen>>,
    is_frame_requested: Cell<bool>,
    /// The project, the editor's revision and the state of saving that the controls last saw. A
    /// client's edit is painted at once, and joins the history only when it is stored.
    seen: Cell<Option<((u64, bool), u64)>>,
    /// [`Board::changes`], in the last frame.
    changes: Cell<u64>,
    decorations: Signal<Option<Decorations>>,
    cursor: Signal<Cursor>,
}

pub(super) fn stage(cx: Context) -> View {
    let painter = Rc::new(Painter {
        cx,
        screen: RefCell::default(),
        is_frame_requested: Cell::new(false),
        seen: Cell::new(None),
        changes: Cell::new(0),
        decorations: create_signal(None),
        cursor: create_signal(Cursor::Default),
    });
    let (decorations, cursor) = (painter.decorations, painter.cursor);
    let cursor = create_selector(move || cursor.get());
    let canvas = create_node_ref();
    on_mount(move || {
        painter.start(canvas);
        if cx.surface.takes_focus() {
            cx.stage.focus();
        }
    });
    let inks = Ink::ALL.map(|ink| {
        let path = create_selector(move || {
            decorations.with(|it| it.as_ref().map(|it| it.path(ink).to_svg()))
        });
        View::from(tags::path().attr("class", css_name(ink)).attr("d", move || path.get_clone()))
    });
    let element = div()
        .r#ref(cx.stage.node)
        .class("stage")
        .attr("role", "application")
        .attr("aria-label", "Drawing area")
        .attr("aria-describedby", "hint")
        .attr("tabindex", "0")
        .attr("data-cursor", move || css_name(cursor.get()))
        .children((
            slide(cx),
            tags::canvas().r#ref(canvas),
            tags::svg()
                .attr("class", "decorations")
                .attr("aria-hidden", "true")
                .children(Vec::from(inks)),
        ));
    let selection = cx.editor.watch(Each::Revision, |_, board| wording::selection(board));
    let announcement = div().class("visually-hidden").attr("role", "status");
    let element = second_click::guard(pointers::attach(cx, element));
    (element, announcement.children(move || selection.get_clone())).into()
}

/// A slide's sheet, under the canvas.
fn slide(cx: Context) -> View {
    let sheet = cx.editor.watch(Each::Frame, |editor, board| {
        let settings = board.page().settings();
        settings.slide.map(|_| editor.camera().transform() * settings.canvas.frame())
    });
    let style = move || place(sheet.get().unwrap_or_default());
    keyed(
        move || sheet.get().is_some(),
        move |is_slide| is_slide.then(|| View::from(div().class("slide").attr("style", style))),
    )
}

impl Painter {
    fn start(self: Rc<Self>, canvas: NodeRef) {
        let request_frame = || {
            let painter = Rc::clone(&self);
            move || painter.request_frame()
        };
        let app = self.cx.app;
        match Screen::new(canvas.get().unchecked_into(), app.fonts().clone(), request_frame()) {
            Ok(screen) => *self.screen.borrow_mut() = Some(screen),
            Err(error) => self.report(&error),
        }
        let on_resize = request_frame();
        EventListener::new(&window(), "resize", move |_| on_resize()).forget();
        create_effect(on((app.changed, app.is_opening), request_frame()));
        // A hidden tab has no frames, and the list of what to paint again would grow without end.
        let cx = self.cx;
        create_effect(on(app.changed, move || {
            if document().hidden() {
                cx.editor.read_mut(|_, _| ());
            }
        }));
        create_effect(on(self.cx.surface.moved, request_frame()));
        let paper = create_selector(move || cx.paper.get());
        create_effect(on(paper, request_frame()));
        self.follow_pixel_ratio();
    }

    /// A window that is dragged to another screen keeps its size, and so has no resize event.
    fn follow_pixel_ratio(self: Rc<Self>) {
        let query = format!("(resolution: {}dppx)", window().device_pixel_ratio());
        if let Ok(Some(list)) = window().match_media(&query) {
            EventListener::once(&list, "change", move |_| {
                self.request_frame();
                self.follow_pixel_ratio();
            })
            .forget();
        }
    }

    fn request_frame(self: &Rc<Self>) {
        if !self.is_frame_requested.replace(true) {
            let (painter, root_scope) = (Rc::clone(self), self.cx.root_scope);
            let frame = Closure::once_into_js(move || root_scope.run_in(|| painter.frame()));
            window().request_animation_frame(frame.unchecked_ref()).ok();
        }
    }

    fn frame(self: Rc<Self>) {
        self.is_frame_requested.set(false);
        let cx = self.cx;
        if cx.app.is_opening.get_untracked() {
            return;
        }
        let painted = cx.editor.read_mut(|editor, board| {
            if editor.camera().viewport() != viewport() {
                editor.resize(board, viewport());
            }
            cx.surface.sync_camera(editor, board);
            let messages = (editor.take_notice(), editor.take_complaint());
            (self.paint(editor, board), editor.revision(), board.changes(), messages)
        });
        let Some((painted, revision, changes, (notice, error_message))) = painted else {
            return;
        };
        let seen = Some((cx.app.status.with_untracked(|it| (it.loads, it.unsaved)), revision));
        batch(|| {
            match painted {
                Ok((decorations, cursor)) => {
                    self.decorations.set(Some(decorations));
                    self.cursor.set(cursor);
                }
                Err(error) => self.report(&error),
            }
            if self.changes.replace(changes) != changes {
                cx.toasts.clear_refusal();
            }
            notice.into_iter().for_each(|message| cx.toasts.show(message));
            error_message.into_iter().for_each(|error_message| cx.toasts.refuse(error_message));
            cx.editor.trigger(Each::Frame).set(());
            if self.seen.replace(seen) != seen {
                cx.editor.trigger(Each::Revision).set(());
            }
        });
    }

    fn paint(
        self: &Rc<Self>,
        editor: &mut Editor,
        board: &Board,
    ) -> Result<(Decorations, Cursor), JsValue> {
        let mut preview = editor.preview(board);
        self.cx.app.read_proposal(|board, edit| editor.show_proposal(board, edit, &mut preview));
        let shot = Shot {
            project: board.project(),
            page: board.page(),
            camera: editor.camera().transform(),
            size: editor.camera().viewport(),
            pixel_ratio: window().device_pixel_ratio(),
            lifted: &preview.lifted,
            live: &preview.live,
            live_cells: &preview.live_cells,
            over_page: self.cx.app.is_on_page(),
            paper: untrack(|| self.cx.paper.get()),
        };
        if let Some(screen) = self.screen.borrow_mut().as_mut()
            && self.cx.surface.paint(screen, shot, editor.index_mut())?
        {
            self.request_frame();
        }
        Ok((preview.decorations, preview.cursor))
    }

    fn report(&self, error: &JsValue) {
        let cause = error
            .as_string()
            .unwrap_or_else(|| js_sys::Object::from(error.clone()).to_string().into());
        self.cx.toasts.warn(format!("The browser could not paint the board: {cause}"));
    }
}

/// The style sheet knows a variant by its name in lower case.
fn css_name(variant: impl std::fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}
