//! The list of slides, along the foot of the board.

mod actions;
mod presenting;
mod thumbnail;

use inkgate_document::PageId;
use inkgate_editor::SlideCommand;
use kurbo::Point;
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{bdi, div, li, nav, ol, span};
use wasm_bindgen::JsCast;
use web_sys::{DragEvent, Element, KeyboardEvent, MouseEvent};

pub(super) use presenting::presenting;

use crate::context::Context;
use crate::editor::Each;
use crate::widgets::{button, icon_button, icons, keeps_focus, step_focus, when};

const MORE: &str = "M5 12h.5M11.75 12h.5M18.5 12h.5";
const PLAY: &str = "M7 4.5v15l12-7.5z";

/// What the entries of the list share.
#[derive(Clone, Copy)]
struct SlideList {
    cx: Context,
    /// Each slide's id and name, in order.
    slides: ReadSignal<Vec<(PageId, String)>>,
    active: ReadSignal<PageId>,
    dragged: Signal<Option<PageId>>,
}

pub(super) fn list(cx: Context) -> View {
    let is_slides = cx.editor.watch(Each::Revision, |_, board| board.project().is_slides());
    when(move || is_slides.get(), move || SlideList::new(cx).view())
}

impl SlideList {
    fn new(cx: Context) -> Self {
        let slides = cx.editor.watch(Each::Revision, |_, board| {
            let pages = board.project().pages().iter();
            pages.map(|page| (page.id().clone(), page.settings().name.clone())).collect()
        });
        let active = cx.editor.watch(Each::Revision, |_, board| board.focus().page().clone());
        Self { cx, slides, active, dragged: create_signal(None) }
    }

    fn view(self) -> View {
        let ids = create_selector(move || {
            self.slides.with(|it| it.iter().map(|(id, _)| id.clone()).collect::<Vec<_>>())
        });
        let entries = view! { Keyed(list=ids, view=move |id| self.entry(id), key=PageId::clone) };
        let entries = ol().children(entries).on(events::keydown, |event: KeyboardEvent| {
            step_focus(&event, "button", ["ArrowLeft", "ArrowRight"]);
        });
        let more = icon_button("Slide actions", MORE, || ()).attr("aria-haspopup", "menu");
        let buttons = (
            icon_button("Add a slide", icons::PLUS, move || {
                self.run(self.active.get_clone(), SlideCommand::AddAfter);
            }),
            more.on(events::click, move |event: MouseEvent| {
                self.open_menu(self.active.get_clone(), corner_of(&event));
            }),
            icon_button("Present", PLAY, move || presenting::start(self.cx)),
        );
        let buttons = keeps_focus(div().class("slide-buttons")).children(buttons);
        nav().class("panel slides").attr("aria-label", "Slides").children((entries, buttons)).into()
    }

    fn entry(self, id: PageId) -> View {
        let (node, id) = (create_node_ref(), create_signal(id));
        let place =
            create_selector(move || self.index_and_name(&id.get_clone()).unwrap_or_default());
        let is_active =
            create_selector(move || self.active.with(|active| *active == id.get_clone()));
        on_mount(move || {
            create_effect(move || {
                place.track();
                if is_active.get() {
                    scroll_to(&node.get().unchecked_into());
                }
            });
        });
        let number =
            span().class("muted").children(move || format!("{} ", place.with(|it| it.0) + 1));
        let caption =
            span().class("caption").children((number, bdi().children(move || place.get_clone().1)));
        let open = move || self.run(id.get_clone(), SlideCommand::Open);
        let entry = button((thumbnail::thumbnail(self.cx, id.get_clone()), caption), open)
            .attr("aria-current", move || is_active.get().then_some("page"))
            .attr("title", move || place.get_clone().1)
            // After a click in the cell mode, the next key is text. A key's click has no count.
            .on(events::click, move |event: MouseEvent| {
                let is_typing = self.cx.editor.read(|editor, _| editor.cell_mode().is_some());
                if event.detail() > 0 && is_typing == Some(true) {
                    self.cx.stage.focus();
                }
            })
            .on(events::dblclick, move |_| self.ask_for_name(id.get_clone()))
            .on(events::keydown, move |event| self.key_down(id.get_clone(), &event))
            .on(events::contextmenu, move |event: MouseEvent| {
                event.prevent_default();
                self.open_menu(id.get_clone(), corner_of(&event));
            });
        // Firefox drags no button, so the item around it is what moves.
        li().r#ref(node)
            .attr("draggable", "true")
            .on(events::dragstart, move |_| self.dragged.set(Some(id.get_clone())))
            .on(events::dragend, move |_| self.dragged.set(None))
            .on(events::dragover, move |event: DragEvent| {
                if self.dragged.with(Option::is_some) {
                    event.prevent_default();
                }
            })
            .on(events::drop, move |event: DragEvent| {
                if let Some(dragged) = self.dragged.take() {
                    event.prevent_default();
                    event.stop_propagation();
                    self.run(dragged, SlideCommand::MoveTo(place.with(|it| it.0)));
                }
            })
            .children(entry)
            .into()
    }

    /// A slide's index and name.
    fn index_and_name(self, id: &PageId) -> Option<(usize, String)> {
        self.slides.with(|slides| {
            let index = slides.iter().position(|(other, _)| other == id)?;
            Some((index, slides[index].1.clone()))
        })
    }

    fn run(self, id: PageId, command: SlideCommand) {
        self.cx.editor.update(move |editor, board| editor.run_on_slide(board, &id, command));
    }
}

/// The top left corner of the button that was used, whether by pointer or by key.
fn corner_of(event: &MouseEvent) -> Point {
    let frame =
        event.current_target().map(|it| it.unchecked_into::<Element>().get_bounding_client_rect());
    frame.map_or(Point::ZERO, |frame| Point::new(frame.left(), frame.top()))
}

/// Scrolls the list, and nothing around it: `scrollIntoView` would also move the page under a board.
fn scroll_to(entry: &Element) {
    if let Some(list) = entry.parent_element() {
        let (inner, outer) = (entry.get_bounding_client_rect(), list.get_bounding_client_rect());
        let by = (inner.left() - outer.left()).min(0.0) + (inner.right() - outer.right()).max(0.0);
        list.scroll_by_with_x_and_y(by, 0.0);
    }
}
