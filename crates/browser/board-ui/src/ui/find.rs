//! The bar that finds text on the board.

use inkgate_editor::{Editor, SearchProgress};
use kurbo::Rect;
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{div, input, span};
use wasm_bindgen::prelude::*;
use web_sys::{Event, HtmlInputElement, KeyboardEvent};

use crate::context::Context;
use crate::editor::Each;
use crate::widgets::{
    box_of, comes_from, icon_button, icons, keeps_focus, key_of, value_of, when, with_shortcut,
};

pub(super) const NAME: &str = "Find on the board";
pub(super) const SHORTCUT: &str = "Ctrl+F";

const PREVIOUS: &str = "M6 14.5l6-6 6 6";
const NEXT: &str = "M6 9.5l6 6 6-6";

/// Opens the bar, or goes back to it, with its words selected.
pub(super) fn open(cx: Context) {
    cx.view_options.shows_find.set(true);
    select_field();
}

pub(super) fn bar(cx: Context) -> View {
    let shows = cx.view_options.shows_find;
    // While the person browses, finding is the browser's. A new load has a new editor.
    let is_presenting = cx.editor.watch(Each::Frame, |editor, _| editor.is_presenting());
    create_effect(move || {
        if cx.surface.is_browsing.get() || is_presenting.get() {
            shows.set(false);
        }
    });
    let loads = create_selector(move || cx.app.status.with(|status| status.loads));
    create_effect(on(loads, move || shows.set(false)));
    when(move || shows.get(), move || form(cx))
}

fn form(cx: Context) -> View {
    let query = cx.view_options.query;
    let find = move || {
        let (words, covers) = (query.get_clone_untracked(), covers());
        cx.editor.update(move |editor, board| editor.find(board, &words, &covers));
    };
    let step = move |by| {
        let covers = covers();
        cx.editor.update(move |editor, board| editor.step_search(board, by, &covers));
    };
    let close = move || {
        cx.editor.update(Editor::end_search);
        cx.stage.focus();
        cx.root_scope.run_in(|| cx.view_options.shows_find.set(false));
    };
    on_mount(move || {
        select_field();
        find();
    });
    on_cleanup(move || {
        sycamore::web::queue_microtask(move || cx.editor.update(|editor, _| editor.clear_search()));
    });
    let progress = cx.editor.watch(Each::Revision, Editor::search_progress);
    let field = input()
        .r#type("text")
        .attr("aria-label", NAME)
        .attr("placeholder", NAME)
        .attr("dir", "auto")
        .attr("autocomplete", "off")
        .attr("spellcheck", "false")
        .prop("value", JsValue::from(query.get_clone_untracked()))
        .on(events::input, move |event: Event| {
            query.set(value_of(&event));
            find();
        });
    let count = move || match query.with(|words| words.trim().is_empty()) {
        true => String::new(),
        false => wording(progress.get()),
    };
    let stepper = |name, icon, chord, by| {
        with_shortcut(icon_button(name, icon, move || step(by)), name, chord)
            .attr("aria-disabled", move || (progress.get().count == 0).then_some("true"))
    };
    keeps_focus(div().class("panel bar find"))
        .attr("role", "search")
        .on(events::keydown, move |event: KeyboardEvent| {
            let action: &dyn Fn() = match &*key_of(&event).chord() {
                "Enter" if comes_from(&event, "button") => return,
                "Enter" | "F3" | "Ctrl+G" => &|| step(1),
                "Shift+Enter" | "Shift+F3" | "Ctrl+Shift+G" => &|| step(-1),
                "Escape" => &close,
                _ => return,
            };
            event.prevent_default();
            action();
        })
        .children((
            field,
            span().class("muted").attr("role", "status").children(count),
            stepper("Previous match", PREVIOUS, "Shift+Enter", -1),
            stepper("Next match", NEXT, "Enter", 1),
            icon_button("Stop finding", icons::CLOSE, close),
        ))
        .into()
}

fn wording(SearchProgress { current, count, is_cut }: SearchProgress) -> String {
    match (count, is_cut) {
        (0, _) => "No match".to_owned(),
        (_, true) => format!("{current} of {count}+"),
        (_, false) => format!("{current} of {count}"),
    }
}

fn select_field() {
    if let Ok(Some(field)) = document().query_selector(".find input") {
        let field: HtmlInputElement = field.unchecked_into();
        field.focus().ok();
        field.select();
    }
}

/// The parts of the window that controls hide.
fn covers() -> Vec<Rect> {
    let Ok(panels) = document().query_selector_all(".controls .panel") else { return Vec::new() };
    let panels = (0..panels.length()).filter_map(|at| panels.get(at));
    panels.map(|panel| box_of(panel.unchecked_ref())).collect()
}
