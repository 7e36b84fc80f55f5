//! The panel around the rows: opening it, scrolling it, and its keys.

use std::collections::HashSet;

use inkgate_document::Groups;
use inkgate_editor::{ObjectTree, TreeItem, TreeRow};
use sycamore::prelude::*;
use sycamore::web::tags::{div, h2, p, section, span, ul};
use sycamore::web::{events, queue_microtask};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, KeyboardEvent};

use super::list::ObjectList;
use super::row;
use crate::context::Context;
use crate::editor::Each;
use crate::widgets::{comes_from, icon_button, icons, pressed, viewport, when, with_shortcut};

pub(in crate::ui) const NAME: &str = "Objects";
pub(in crate::ui) const SHORTCUT: &str = "Alt+O";
/// As in `panels.css`.
const ROW_HEIGHT: usize = 32;
/// Rows beyond each edge, so that Tab and a quick scroll find them there.
const SPARE_ROWS: usize = 8;

pub(in crate::ui) fn toggle(cx: Context) -> View {
    let button = icon_button(NAME, icons::LAYERS, move || open_or_close(cx));
    pressed(with_shortcut(button, NAME, SHORTCUT), move || cx.view_options.shows_objects.get())
        .into()
}

pub(in crate::ui) fn open_or_close(cx: Context) {
    cx.view_options.shows_objects.set(!cx.view_options.shows_objects.get());
    // By then the list has scrolled to the selection, and so has its row.
    queue_microtask(move || {
        let find = |selector| document().query_selector(selector).ok()?;
        match find(".objects .name[aria-pressed=true]").or_else(|| find(".objects .name")) {
            Some(row) => drop(row.unchecked_into::<HtmlElement>().focus()),
            None => cx.stage.focus(),
        }
    });
}

pub(in crate::ui) fn panel(cx: Context) -> View {
    when(move || cx.view_options.shows_objects.get(), move || ObjectList::new(cx).view())
}

impl ObjectList {
    fn new(cx: Context) -> Self {
        let (first, folded) = (create_signal(0), create_signal(HashSet::<Groups>::new()));
        let tree = cx.editor.watch(Each::Revision, move |_, board| {
            folded.with(|folded| ObjectTree::new(board, |group| folded.contains(group)))
        });
        let rows = create_selector(move || {
            cx.editor.trigger(Each::Revision).track();
            let most = viewport().height as usize / ROW_HEIGHT + 2 * SPARE_ROWS;
            tree.with(|tree| {
                tree.rows().iter().skip(first.get()).take(most).cloned().collect::<Vec<_>>()
            })
        });
        let count = create_selector(move || tree.with(|tree| tree.rows().len()));
        let (scroller, anchor) = (create_node_ref(), create_signal(None));
        Self { cx, scroller, tree, first, rows, count, folded, anchor }
    }

    fn view(self) -> View {
        self.follow_selection();
        let rows =
            view! { Keyed(list=self.rows, view=move |it| row::row(self, it), key=TreeRow::clone) };
        let extent = move || {
            let [top, all] = [self.first.get(), self.count.get()].map(|rows| rows * ROW_HEIGHT);
            format!("padding-top:{}px;height:{all}px", top.min(all))
        };
        let scroller = div()
            .r#ref(self.scroller)
            .class("rows")
            .on(events::scroll, move |_| self.follow_scroll())
            .on(events::keydown, move |event: KeyboardEvent| self.key_down(&event))
            .children(ul().attr("style", extent).children(rows));
        let empty = when(
            move || self.count.get() == 0,
            || p().class("muted").children("What you draw is listed here, to name, hide or lock."),
        );
        let objects = self.cx.editor.watch(Each::Revision, |_, board| board.page().objects().len());
        let count = span().class("muted").children(move || objects.get().to_string());
        let header = div().class("objects-header").children((h2().children(NAME), count));
        section()
            .class("panel objects")
            .attr("aria-label", NAME)
            .children((header, empty, scroller))
            .into()
    }

    /// Brings the row of an object that is selected on the board into view.
    fn follow_selection(self) {
        let only = self.cx.editor.watch(Each::Revision, |_, board| {
            let selection = board.focus().objects();
            selection.first().filter(|_| selection.len() == 1).cloned()
        });
        on_mount(move || {
            create_effect(on(only, move || {
                only.get_clone()
                    .and_then(|id| self.index_of(&TreeItem::Object(id)))
                    .into_iter()
                    .for_each(|row| self.reveal(row));
            }));
        });
    }

    fn follow_scroll(self) {
        let top = usize::try_from(self.element().scroll_top()).unwrap_or(0);
        let first = (top / ROW_HEIGHT).saturating_sub(SPARE_ROWS);
        if first != self.first.get() {
            self.first.set(first);
        }
    }

    fn reveal(self, row: usize) {
        let (scroller, top) = (self.element(), (row * ROW_HEIGHT) as i32);
        let least = top + ROW_HEIGHT as i32 - scroller.client_height();
        scroller.set_scroll_top(scroller.scroll_top().max(least).min(top));
        self.follow_scroll();
    }

    /// The arrow keys go from row to row, to rows that do not exist yet too.
    fn key_down(self, event: &KeyboardEvent) {
        let row =
            event.target().and_then(|it| it.unchecked_into::<Element>().closest("li").ok()?);
        let place = row.and_then(|row| row.get_attribute("aria-posinset")?.parse::<usize>().ok());
        let Some(here) = place.filter(|_| !comes_from(event, "input")).map(|place| place - 1)
        else {
            return;
        };
        let page = self.element().client_height() as usize / ROW_HEIGHT;
        let next = match &*event.key() {
            "ArrowUp" => here.saturating_sub(1),
            "ArrowDown" => here + 1,
            "PageUp" => here.saturating_sub(page),
            "PageDown" => here + page,
            "Home" => 0,
            "End" => usize::MAX,
            _ => return,
        };
        event.prevent_default();
        let next = next.min(self.count.get().saturating_sub(1));
        self.reveal(next);
        let name = self.element().query_selector(&format!("[aria-posinset='{}'] .name", next + 1));
        name.ok().flatten().map(|name| name.unchecked_into::<HtmlElement>().focus());
    }

    fn element(self) -> Element {
        self.scroller.get().unchecked_into()
    }
}
