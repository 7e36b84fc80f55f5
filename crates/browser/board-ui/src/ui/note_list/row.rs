//! One mark in the list.

use gloo_timers::callback::Timeout;
use inkgate_board::Board;
use inkgate_document::{Anchor, Id, NoteState, Object, Presence, Reply};
use inkgate_editor::Editor;
use sycamore::prelude::*;
use sycamore::web::tags::{HtmlButton, bdi, div, li, span};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use super::list::{NoteList, name_of};
use super::{answer, tying};
use crate::editor::Each;
use crate::ui::wording;
use crate::widgets::{button, icon, icons, keyed, when};

const FLASH_MS: u32 = 1_600;

/// What a row shows of its mark.
#[derive(Clone, Default, PartialEq)]
struct RowData {
    name: String,
    /// Only a marker has one.
    number: Option<u32>,
    icon: &'static str,
    words: String,
    /// The first words of its element.
    element: String,
    state: NoteState,
    thread: Vec<Reply>,
    is_missing: bool,
    /// Whether it is missing from the page that it was made on.
    is_lost: bool,
    is_locked: bool,
}

impl RowData {
    fn of(board: &Board, object: &Object) -> Self {
        let marker = object.geometry.as_marker();
        let element = |it: &Anchor| {
            if it.text.is_empty() { it.role.clone() } else { format!("“{}”", it.text) }
        };
        Self {
            name: name_of(object),
            number: marker.map(|it| it.number),
            icon: wording::kind(object).1,
            words: match (board.text_answered_by(&object.id).and_then(Object::text), marker) {
                (Some(text), Some(marker)) if marker.note.is_empty() => text.to_owned(),
                (_, Some(marker)) => marker.note.clone(),
                _ => wording::name(board, object),
            },
            element: object.element_anchor().map(element).unwrap_or_default(),
            state: NoteState::of(object),
            thread: marker.map(|it| it.thread.clone()).unwrap_or_default(),
            is_missing: object.presence() == Presence::Lost,
            is_lost: object.presence() == Presence::Lost && !object.is_elsewhere(),
            is_locked: object.locked,
        }
    }
}

#[derive(Clone, Copy)]
struct Row {
    list: NoteList,
    id: Signal<Id>,
    data: ReadSignal<RowData>,
    node: NodeRef,
    is_answering: Signal<bool>,
}

pub(super) fn row(list: NoteList, id: Id) -> View {
    let id = create_signal(id);
    let data = list.cx.editor.watch(Each::Revision, move |_, board| {
        let placed = id.with(|id| board.view().get(id));
        placed.map(|it| RowData::of(board, &it.object)).unwrap_or_default()
    });
    let row = Row { list, id, data, node: create_node_ref(), is_answering: create_signal(false) };
    let close_answer = move || {
        list.focus(name_in(&row.element()));
        row.is_answering.set(false);
    };
    li().r#ref(row.node)
        .attr("data-state", move || data.with(|it| format!("{:?}", it.state).to_lowercase()))
        .children((
            row.heading(),
            row.status(),
            answer::thread(create_selector(move || data.with(|it| it.thread.clone()))),
            when(
                move || row.is_answering.get(),
                move || answer::field(list.cx, id, &row.name(), close_answer),
            ),
            when(move || list.is_editable.get(), move || row.actions()),
            when(
                move || list.is_editable.get() && data.with(|it| it.is_lost),
                move || row.untie_button(),
            ),
        ))
        .into()
}

impl Row {
    /// The number and the words, which find the mark.
    fn heading(self) -> View {
        let data = self.data;
        let badge = keyed(
            move || data.with(|it| (it.number, it.icon)),
            |(number, outline)| match number {
                Some(number) => span().class("number").children(number.to_string()),
                None => span().class("kind").children(icon(outline)),
            },
        );
        let text = move || data.with(|it| it.words.clone());
        let words = span().class("words").attr("dir", "auto").attr("data-empty", "No note");
        button((badge, " ", words.children(text)), move || self.find())
            .class("quiet name")
            .attr("title", move || data.with(|it| (!it.is_missing).then_some("Find")))
            .attr("aria-label", move || format!("Find {}: {}", self.name(), text()))
            .attr("aria-description", move || self.state())
            .into()
    }

    /// How the mark stands, and on what.
    fn status(self) -> View {
        let element = move || self.data.with(|it| it.element.clone());
        let state = span().class("state").bool_attr("hidden", move || self.state().is_empty());
        let sent = keyed(
            move || self.reader(),
            |name| {
                let words =
                    |name| span().class("state sent").children(("Sent to ", bdi().children(name)));
                name.map(|name: String| View::from(words(name)))
            },
        );
        (div().class("status"))
            .children((state.children(move || self.state()), sent, bdi().children(element)))
            .into()
    }

    /// The client that has this note, while it is open.
    fn reader(self) -> Option<String> {
        let (app, id) = (self.list.cx.app, self.id.get_clone());
        self.list.cx.editor.trigger(Each::Revision).track();
        let is_open = self.data.with(|it| it.state != NoteState::Resolved);
        app.read_notes(|session| session.reader_of(&id).filter(|_| is_open).map(str::to_owned))?
    }

    fn state(self) -> &'static str {
        match self.data.with(|it| it.state) {
            NoteState::Resolved => "Resolved",
            // Away from its page, nothing is known of a mark's element.
            _ if !self.list.cx.app.is_on_page() => "",
            NoteState::Untied => "On no element",
            NoteState::Attached => "Attached",
            NoteState::Changed => "Changed",
            NoteState::Waiting => "Waiting for its element",
            NoteState::Elsewhere => "On another page",
            NoteState::Lost => "Lost",
        }
    }

    fn actions(self) -> View {
        let (list, data) = (self.list, self.data);
        let is_resolved = move || data.with(|it| it.state == NoteState::Resolved);
        let resolve = move || {
            let resolves = !is_resolved();
            let done = if resolves { "Resolved" } else { "Reopened" };
            self.edit(done, move |editor, board, id| editor.set_resolved(board, id, resolves));
        };
        let on_marker = move || {
            let verb = move || if is_resolved() { "Reopen" } else { "Resolve" };
            let answer = move || self.is_answering.set(true);
            (self.action(verb, resolve), self.action(|| "Answer", answer))
        };
        let tie = move || tying::start(list, self.id.get_clone(), name_in(&self.element()));
        let delete = move || {
            self.pass_focus_on();
            self.edit("Deleted", Editor::delete_mark);
        };
        let delete = move || {
            button(icon(icons::TRASH), delete)
                .class("icon")
                .attr("title", "Delete")
                .attr("aria-label", move || format!("Delete, {}", self.name()))
        };
        let is_unlocked = move || data.with(|it| !it.is_locked);
        (div().class("actions"))
            .children((
                when(move || data.with(|it| it.number.is_some()), on_marker),
                when(
                    move || is_unlocked() && list.cx.surface.is_following.get(),
                    move || self.action(|| "Tie again", tie),
                ),
                when(is_unlocked, delete),
            ))
            .into()
    }

    fn untie_button(self) -> View {
        let untie = move || {
            match self.data.with(|it| it.number) {
                Some(_) => self.list.focus(name_in(&self.element())),
                None => self.pass_focus_on(),
            }
            self.edit("Untied", Editor::untie);
            self.show();
        };
        div().class("actions").children(self.action(|| "Show where last seen", untie)).into()
    }

    fn action(
        self,
        verb: impl Fn() -> &'static str + Copy + 'static,
        click: impl FnMut() + 'static,
    ) -> HtmlButton {
        button(View::from(verb), click)
            .class("quiet")
            .attr("aria-label", move || format!("{}, {}", verb(), self.name()))
    }

    /// Changes the mark, and has a screen reader say that this is `done`.
    fn edit(self, done: &str, change: impl FnOnce(&mut Editor, &mut Board, &Id) + 'static) {
        let id = self.id.get_clone();
        self.list.announcement.set(format!("{done} {}", self.name()));
        self.list.cx.editor.update(move |editor, board| change(editor, board, &id));
    }

    fn find(self) {
        if self.data.with(|it| it.is_missing) {
            let words = format!("The element of {} is not on the page now.", self.name());
            return self.list.cx.toasts.show(words);
        }
        self.list.announcement.set(format!("Showing {}", self.name()));
        self.show();
    }

    fn show(self) {
        let (cx, id) = (self.list.cx, self.id.get_clone());
        cx.surface.reveal(&id);
        let flashed = id.clone();
        cx.editor.update(move |editor, _| editor.start_flash(flashed));
        let end = move || cx.editor.update(move |editor, _| editor.end_flash(&id));
        Timeout::new(FLASH_MS, end).forget();
    }

    /// Gives the keys to the nearest row, since this one is about to go.
    fn pass_focus_on(self) {
        let row = self.element();
        let nearest = row.next_element_sibling().or_else(|| row.previous_element_sibling());
        self.list.focus(nearest.as_ref().and_then(name_in));
    }

    fn name(self) -> String {
        self.data.with(|it| it.name.clone())
    }

    fn element(self) -> Element {
        self.node.get().unchecked_into()
    }
}

fn name_in(row: &Element) -> Option<HtmlElement> {
    row.query_selector(".name").ok()?.map(JsCast::unchecked_into)
}
