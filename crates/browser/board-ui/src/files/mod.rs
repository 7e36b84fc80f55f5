//! Files in and out: open, insert, drop and paste; save and export; backups; the reference image.

mod backup;
mod charts;
mod export;
mod incoming;
mod reference;
mod save;
mod transfer;
mod worker;

use sycamore::prelude::*;

pub(crate) use backup::{choose_to_restore, export_all, restore_copies};
pub(crate) use charts::serve_charts;
pub(crate) use incoming::{listen_for_drops, paste_files, paste_text};
pub(crate) use transfer::{download, list};

use crate::context::Context;
use crate::editor::Each;
use crate::widgets::{Item, icon_button, icons, with_shortcut};

/// Something that the person can do with files.
#[derive(Clone, Copy)]
pub(crate) struct Action {
    pub(crate) name: &'static str,
    pub(crate) shortcut: &'static str,
    icon: &'static str,
    /// Whether it changes the open project.
    edits: bool,
    pub(crate) run: fn(Context),
}

pub(crate) const OPEN: Action = Action {
    name: "Open…",
    shortcut: "Ctrl+O",
    icon: icons::FOLDER,
    edits: false,
    run: incoming::choose_to_open,
};
pub(crate) const SAVE: Action = Action {
    name: "Save to a file",
    shortcut: "Ctrl+S",
    icon: icons::DOWNLOAD,
    edits: false,
    run: save::save,
};
pub(crate) const EXPORT: Action = Action {
    name: "Export…",
    shortcut: "Ctrl+Shift+E",
    icon: icons::EXPORT,
    edits: false,
    run: export::open,
};
pub(crate) const INSERT: Action = Action {
    name: "Insert an image or a file",
    shortcut: "9",
    icon: icons::IMAGE,
    edits: true,
    run: incoming::choose_to_insert,
};
pub(crate) const REFERENCE: Action = Action {
    name: "Reference image…",
    shortcut: "Shift+R",
    icon: icons::TRACE,
    edits: true,
    run: reference::open,
};

/// The action that these keys ask for, if the board allows it.
pub(crate) fn action_for(cx: Context, chord: &str) -> Option<Action> {
    let has_file = cx.app.status.with_untracked(|status| status.file.is_some());
    let save = if has_file { Action { run: save::reassure, ..SAVE } } else { SAVE };
    let mut actions = [OPEN, save, EXPORT, INSERT, REFERENCE].into_iter();
    actions.find(|action| action.shortcut == chord && action.is_possible(cx))
}

impl Action {
    /// Its line in a menu.
    pub(crate) fn item(self, cx: Context) -> View {
        let item = Item::new(self.name, move || (self.run)(cx));
        item.icon(self.icon).shortcut(self.shortcut).enabled(self.is_possible(cx)).into()
    }

    /// Its button in a toolbar.
    pub(crate) fn button(self, cx: Context) -> View {
        let is_read_only = cx.editor.watch(Each::Revision, |_, board| board.is_read_only());
        let click = move || {
            if self.is_possible(cx) {
                (self.run)(cx);
            }
        };
        with_shortcut(icon_button(self.name, self.icon, click), self.name, self.shortcut)
            .attr("data-key", self.shortcut)
            .attr("aria-disabled", move || (self.edits && is_read_only.get()).then_some("true"))
            .into()
    }

    fn is_possible(self, cx: Context) -> bool {
        !self.edits || cx.editor.read(|_, board| !board.is_read_only()) == Some(true)
    }
}
