//! The state that the panel and its rows share.

use inkgate_document::Object;
use sycamore::prelude::*;
use web_sys::HtmlElement;

use crate::context::Context;
use crate::ui::wording;
use crate::widgets::focus;

#[derive(Clone, Copy)]
pub(super) struct NoteList {
    pub(super) cx: Context,
    pub(super) node: NodeRef,
    pub(super) is_editable: ReadSignal<bool>,
    /// What a screen reader says of the last action.
    pub(super) announcement: Signal<String>,
    /// Where the person left off to tie a mark again.
    pub(super) departure: Signal<Option<Departure>>,
}

#[derive(Clone)]
pub(super) struct Departure {
    pub(super) control: Option<HtmlElement>,
    pub(super) was_browsing: bool,
}

impl NoteList {
    /// Gives the keys to a control, or to the panel if that is gone.
    pub(super) fn focus(self, control: Option<HtmlElement>) {
        match control.filter(|it| it.is_connected()) {
            Some(control) => drop(control.focus()),
            None => focus(self.node),
        }
    }
}

/// What a mark is called in a sentence.
pub(super) fn name_of(object: &Object) -> String {
    match object.geometry.as_marker() {
        Some(marker) => format!("note {}", marker.number),
        None => format!("the {}", wording::kind(object).0.to_lowercase()),
    }
}
