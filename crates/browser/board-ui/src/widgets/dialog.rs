//! Modal dialogs. One is open at a time.

use std::rc::Rc;

use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{self, div, h2};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlDialogElement, HtmlElement, PointerEvent};

use super::button::icon_button;
use super::focus::Stage;
use super::icons;

/// The dialog that is open, if one is.
#[derive(Clone, Copy)]
pub(crate) struct Dialogs {
    open: Signal<Option<Dialog>>,
    stage: Stage,
}

#[derive(Clone)]
struct Dialog {
    title: String,
    content: Rc<dyn Fn() -> View>,
}

impl Dialogs {
    pub(crate) fn new(stage: Stage) -> Self {
        Self { open: create_signal(None), stage }
    }

    /// Opens a dialog in place of any other. It is as wide as its content. The element with
    /// `autofocus` gets the focus, and a last `div.actions` is a row of buttons.
    pub(crate) fn open(self, title: impl Into<String>, content: impl Fn() -> View + 'static) {
        self.open.set(Some(Dialog { title: title.into(), content: Rc::new(content) }));
    }

    /// Whether the open dialog has this title.
    pub(crate) fn is_open(self, title: &str) -> bool {
        self.open.with(|dialog| dialog.as_ref().is_some_and(|dialog| dialog.title == title))
    }

    /// Closes the dialog. Its signals go with it, so read them first.
    pub(crate) fn close(self) {
        self.open.set(None);
        self.stage.focus();
    }

    /// Where the open dialog is shown.
    pub(crate) fn view(self) -> View {
        View::from(move || self.open.get_clone().map(|dialog| untrack(|| show(self, dialog))))
    }
}

fn show(dialogs: Dialogs, Dialog { title, content }: Dialog) -> View {
    let node = create_node_ref();
    let element = move || node.get().unchecked_into::<HtmlDialogElement>();
    on_mount(move || {
        element().show_modal().ok();
        borrow_permission_popup(&element());
    });
    // Closing the element, and not just removing it, gives the focus back to where it was.
    let close = move || element().close();
    let heading = h2().id("dialog-title").children(title);
    let header =
        div().class("dialog-header").children((heading, icon_button("Close", icons::CLOSE, close)));
    tags::dialog()
        .r#ref(node)
        .class("panel dialog")
        .attr("aria-labelledby", "dialog-title")
        .on(events::close, move |_| dialogs.open.set(None))
        // The content covers the element, so only the backdrop is a press on the element itself.
        .on(events::pointerdown, move |event: PointerEvent| {
            if event.target() == event.current_target() {
                close();
                pass_on_stop(&event);
            }
        })
        .children((header, div().class("dialog-body").children(content())))
        .into()
}

/// Keeps the permission popup inside a modal dialog until the current scope ends. Outside it the
/// popup would be inert, and a press on Allow would be one on the backdrop.
fn borrow_permission_popup(dialog: &Element) -> Option<()> {
    let holder = document().query_selector(".consent-holder").ok()??;
    let (home, next) = (holder.parent_node()?, holder.next_sibling());
    dialog.append_child(&holder).ok();
    show_again(&holder);
    on_cleanup(move || {
        home.insert_before(&holder, next.as_ref()).ok();
        show_again(&holder);
    });
    Some(())
}

/// Moving a popover hides it.
fn show_again(holder: &Element) {
    if let Some(popup) = holder.first_element_child() {
        popup.unchecked_ref::<HtmlElement>().show_popover().ok();
    }
}

/// A modal dialog makes the rest of the board inert, and Stop must still work at the first press.
fn pass_on_stop(press: &PointerEvent) {
    let under = document().element_from_point(press.client_x() as f32, press.client_y() as f32);
    if let Some(stop) = under.filter(|it| it.matches(".consent-mark button") == Ok(true)) {
        stop.unchecked_ref::<HtmlElement>().click();
    }
}
