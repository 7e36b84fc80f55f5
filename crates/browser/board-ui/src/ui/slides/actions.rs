//! What can be done with one slide: its menu, its keys, and the dialog for its name.

use inkgate_document::PageId;
use inkgate_editor::SlideCommand;
use kurbo::Point;
use web_sys::KeyboardEvent;

use super::SlideList;
use crate::widgets::{Item, icons, key_of, name_form, separator};

impl SlideList {
    pub(super) fn open_menu(self, id: PageId, at: Point) {
        self.cx.menus.open("Slide", at, move || {
            let item = |name, command: Option<SlideCommand>| {
                let (id, is_enabled) = (id.clone(), command.is_some());
                let run =
                    move || command.clone().into_iter().for_each(|it| self.run(id.clone(), it));
                Item::new(name, run).enabled(is_enabled)
            };
            let renamed = id.clone();
            vec![
                Item::new("Rename", move || self.ask_for_name(renamed.clone()))
                    .icon(icons::RENAME)
                    .shortcut("F2")
                    .into(),
                item("Duplicate", Some(SlideCommand::Duplicate))
                    .icon(icons::DUPLICATE)
                    .shortcut("Ctrl+D")
                    .into(),
                item("Move earlier", self.step(&id, -1)).shortcut("Alt+ArrowLeft").into(),
                item("Move later", self.step(&id, 1)).shortcut("Alt+ArrowRight").into(),
                separator(),
                item("Delete", self.deletion()).icon(icons::TRASH).into(),
            ]
        });
    }

    pub(super) fn key_down(self, id: PageId, event: &KeyboardEvent) {
        let command = match &*key_of(event).chord() {
            "F2" => return self.ask_for_name(id),
            "Ctrl+D" => Some(SlideCommand::Duplicate),
            "Alt+ArrowLeft" => self.step(&id, -1),
            "Alt+ArrowRight" => self.step(&id, 1),
            _ => return,
        };
        event.prevent_default();
        command.into_iter().for_each(|command| self.run(id.clone(), command));
    }

    pub(super) fn ask_for_name(self, id: PageId) {
        let cx = self.cx;
        let old_name = self.index_and_name(&id).unwrap_or_default().1;
        cx.dialogs.open("Rename the slide", move || {
            let id = id.clone();
            name_form(old_name.clone(), move |name| {
                self.run(id.clone(), SlideCommand::Rename(name));
                cx.root_scope.run_in(|| cx.dialogs.close());
            })
        });
    }

    /// The command that moves a slide by one place, if there is such a place.
    fn step(self, id: &PageId, by: isize) -> Option<SlideCommand> {
        let index = self.index_and_name(id)?.0.checked_add_signed(by)?;
        (index < self.slides.with(Vec::len)).then_some(SlideCommand::MoveTo(index))
    }

    fn deletion(self) -> Option<SlideCommand> {
        (self.slides.with(Vec::len) > 1).then_some(SlideCommand::Delete)
    }
}
