//! The panel around the rows: opening it, its keys, and what it does to all notes at once.

use inkgate_board::Board;
use inkgate_document::{Id, NoteState};
use inkgate_editor::{Command, Editor, clearable_markers, listed_marks};
use sycamore::prelude::*;
use sycamore::web::tags::{div, h2, p, section, span, ul};
use sycamore::web::{events, queue_microtask};
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

use super::list::NoteList;
use super::{other_pages, row, tying};
use crate::context::Context;
use crate::editor::Each;
use crate::ui::commands::command_button;
use crate::widgets::{
    box_of, button, comes_from, focus, icon_button, icons, key_of, pressed, step_focus, when,
    with_shortcut,
};

pub(in crate::ui) const NAME: &str = "Notes";
pub(in crate::ui) const SHORTCUT: &str = "Alt+N";

/// The button in the corner, with the number of open notes. It is there once there is a note.
pub(in crate::ui) fn toggle(cx: Context) -> View {
    let counts = cx.editor.watch(Each::Revision, |_, board| Counts::of(board));
    let shows = cx.view_options.shows_notes;
    when(
        move || shows.get() || counts.get().listed > 0 || other_pages::exist(cx),
        move || {
            let open =
                move || Some(counts.get().open).filter(|it| *it > 0).map(|it| it.to_string());
            let button = icon_button(NAME, icons::NOTES, move || open_or_close(cx))
                .class("icon notes-toggle")
                .attr("data-count", open)
                .attr("aria-description", move || counts.get().words());
            pressed(with_shortcut(button, NAME, SHORTCUT), move || shows.get())
        },
    )
}

pub(in crate::ui) fn open_or_close(cx: Context) {
    let shows = cx.view_options.shows_notes;
    shows.set(!shows.get());
    queue_microtask(move || {
        let selectors = [".notes .name", ".notes", "[data-browsing] .notes-toggle"];
        match selectors.into_iter().find_map(|it| document().query_selector(it).ok()?) {
            Some(control) => drop(control.unchecked_into::<HtmlElement>().focus()),
            None => cx.stage.focus(),
        }
    });
}

pub(in crate::ui) fn panel(cx: Context) -> View {
    when(move || cx.view_options.shows_notes.get(), move || NoteList::new(cx).view())
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Counts {
    listed: usize,
    open: usize,
    resolved: usize,
}

impl Counts {
    fn of(board: &Board) -> Self {
        let marks = listed_marks(board);
        let markers = marks.iter().filter(|it| it.geometry.as_marker().is_some());
        let resolved = marks.iter().filter(|it| NoteState::of(it) == NoteState::Resolved).count();
        Self { listed: marks.len(), open: markers.count() - resolved, resolved }
    }

    fn words(self) -> String {
        match (self.open, self.resolved) {
            (0, 0) => String::new(),
            (open, 0) => format!("{open} open"),
            (open, resolved) => format!("{open} open, {resolved} resolved"),
        }
    }
}

impl NoteList {
    fn new(cx: Context) -> Self {
        Self {
            cx,
            node: create_node_ref(),
            is_editable: cx.editor.watch(Each::Revision, |_, board| !board.is_read_only()),
            announcement: create_signal(String::new()),
            departure: create_signal(None),
        }
    }

    fn view(self) -> View {
        let ids = self.cx.editor.watch(Each::Revision, |_, board| {
            listed_marks(board).into_iter().map(|it| it.id.clone()).collect::<Vec<_>>()
        });
        let rows = view! { Keyed(list=ids, view=move |id| row::row(self, id), key=Id::clone) };
        let empty = when(
            move || ids.with(Vec::is_empty),
            || p().class("muted").children("To add a note, place a numbered marker (M)."),
        );
        let announcement = div().class("visually-hidden").attr("role", "status");
        let (is_tying, covers_flash) = (tying::is_tying(self), self.covers_flash());
        section()
            .r#ref(self.node)
            .class("panel notes")
            .attr("aria-label", NAME)
            .attr("tabindex", "-1")
            .bool_attr("hidden", move || is_tying.get())
            .bool_attr("data-faded", move || covers_flash.get())
            .on(events::keydown, move |event: KeyboardEvent| self.key_down(&event))
            .children((
                self.header(),
                empty,
                div()
                    .class("notes-body")
                    .children((ul().children(rows), other_pages::view(self.cx))),
                self.footer(),
                announcement.children(move || self.announcement.get_clone()),
            ))
            .into()
    }

    fn header(self) -> View {
        let cx = self.cx;
        let counts = cx.editor.watch(Each::Revision, |_, board| Counts::of(board));
        // The board's own Undo is put away then.
        let undo = when(
            move || cx.surface.is_browsing.get(),
            move || command_button(cx, Command::Undo, icons::UNDO),
        );
        (div().class("notes-header"))
            .children((
                h2().children(NAME),
                span().class("muted").children(move || counts.get().words()),
                undo,
                icon_button("Close the notes", icons::CLOSE, move || open_or_close(cx)),
            ))
            .into()
    }

    /// The actions on all notes at once.
    fn footer(self) -> View {
        let editor = self.cx.editor;
        let can_clear = editor.watch(Each::Revision, |_, board| {
            !board.is_read_only() && clearable_markers(board).next().is_some()
        });
        let clear = move || {
            focus(self.node);
            editor.update(Editor::clear_resolved);
            self.announcement.set("Cleared the resolved notes".to_owned());
        };
        let clear = when(move || can_clear.get(), move || button("Clear resolved", clear));
        div().class("notes-footer").children(clear).into()
    }

    /// Whether the panel lies over the mark that was just found.
    fn covers_flash(self) -> ReadSignal<bool> {
        self.cx.editor.watch(Each::Frame, move |editor, board| {
            let Some((ring, panel)) = editor.flash(board).pop().zip(self.node.try_get()) else {
                return false;
            };
            let ring = editor.camera().transform() * ring.object.bounds(board.fonts());
            ring.overlaps(box_of(panel.unchecked_ref()))
        })
    }

    fn key_down(self, event: &KeyboardEvent) {
        if comes_from(event, "textarea") {
            return;
        }
        if matches!(&*key_of(event).chord(), "Escape" | SHORTCUT) {
            event.prevent_default();
            open_or_close(self.cx);
        } else if comes_from(event, ".name") {
            step_focus(event, ".name", ["ArrowUp", "ArrowDown"]);
        }
    }
}
