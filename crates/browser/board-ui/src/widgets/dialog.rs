//! Modal dialogs. One is open at a time.

use std::rc::Rc;

use inkgate_consent::{move_popup_into, pass_on_stop};
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{self, div, h2};
use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, PointerEvent};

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
        move_popup_into(&element());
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
