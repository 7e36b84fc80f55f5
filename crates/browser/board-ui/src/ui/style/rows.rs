//! What the rows of the style panel are made of.

use inkgate_editor::{Properties, Property};
use sycamore::prelude::*;
use sycamore::web::tags::{div, span};

use crate::context::Context;
use crate::widgets::{self, button, pressed, when};

/// What the panel's rows share.
#[derive(Clone, Copy)]
pub(super) struct StylePanel {
    pub(super) cx: Context,
    pub(super) properties: ReadSignal<Properties>,
}

impl StylePanel {
    /// A row that is there while the objects have this kind of property.
    pub(super) fn row(
        self,
        name: &'static str,
        kind: Property,
        buttons: impl Fn() -> View + 'static,
    ) -> View {
        when(move || self.properties.with(|it| it.has(&kind)), move || row(name, buttons()))
    }

    pub(super) fn is(self, property: &Property) -> bool {
        self.properties.with(|properties| properties.shared(property) == Some(property))
    }

    pub(super) fn set(self, property: Property) {
        self.cx.editor.update(move |editor, board| editor.set_property(board, &property));
    }

    pub(super) fn drag_slider(self, property: Property) {
        self.cx.editor.update(move |editor, board| editor.slide_property(board, &property));
    }

    /// A button that sets one value, and is pressed while the objects have it.
    pub(super) fn choice(
        self,
        name: &'static str,
        content: impl Into<View>,
        property: Property,
    ) -> View {
        let chosen = property.clone();
        let button = button(content, move || self.set(chosen.clone()));
        let button = button.class("icon").attr("aria-label", name).attr("title", name);
        pressed(button, move || self.is(&property)).into()
    }
}

pub(in crate::ui) fn row(name: &'static str, buttons: impl Into<View>) -> View {
    let title = span().class("muted").attr("aria-hidden", "true").children(name);
    div().class("style-row").children((title, widgets::toolbar(name).children(buttons))).into()
}
