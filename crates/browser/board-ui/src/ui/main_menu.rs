//! The menu in the top left corner.

use inkgate_editor::Command;
use inkgate_protocol::board::ProjectKind;
use inkgate_render::Paper;
use kurbo::Point;
use sycamore::prelude::*;

use super::commands::command_item;
use super::{find, help, history, note_list, object_list, page_menu, projects};
use crate::context::Context;
use crate::files;
use crate::widgets::{Item, icon_button, icons, separator};

const NAME: &str = "Menu";
/// Under its button.
const CORNER: Point = Point::new(12.0, 60.0);

pub(super) fn opener(cx: Context) -> View {
    let is_open = move || cx.menus.is_open(NAME);
    let toggle = move || match is_open() {
        true => cx.menus.close(),
        false => cx.menus.open(NAME, CORNER, move || items(cx)),
    };
    icon_button(NAME, icons::MENU, toggle)
        .attr("aria-haspopup", "menu")
        .attr("aria-expanded", move || is_open().to_string())
        .into()
}

fn items(cx: Context) -> Vec<View> {
    let app = cx.app;
    let start = |name, kind| Item::new(name, move || app.new_project(kind));
    let snaps = cx.editor.read(|editor, _| editor.snaps()) == Some(true);
    vec![
        start("New project", ProjectKind::Freeform).icon(icons::NEW_FILE).into(),
        start("New slides", ProjectKind::Slides).icon(icons::SLIDES).into(),
        Item::new(projects::NAME, move || projects::open(cx)).icon(icons::LAYERS).into(),
        files::OPEN.item(cx),
        files::SAVE.item(cx),
        files::EXPORT.item(cx),
        page_menu::items(cx),
        separator(),
        Item::new(find::NAME, move || find::open(cx))
            .icon(icons::FIND)
            .shortcut(find::SHORTCUT)
            .into(),
        history::menu_item(cx),
        files::REFERENCE.item(cx),
        Item::new(note_list::NAME, move || note_list::open_or_close(cx))
            .shortcut(note_list::SHORTCUT)
            .checked(cx.view_options.shows_notes.get())
            .into(),
        Item::new(object_list::NAME, move || object_list::open_or_close(cx))
            .shortcut(object_list::SHORTCUT)
            .checked(cx.view_options.shows_objects.get())
            .into(),
        command_item(cx, Command::ToggleSnapping).checked(snaps).into(),
        Item::new("Dark paper", move || cx.paper.toggle())
            .checked(cx.paper.get() == Paper::Dark)
            .enabled(cx.paper.applies.get())
            .if_enabled(),
        separator(),
        Item::new(help::NAME, move || help::open(cx))
            .icon(icons::HELP)
            .shortcut(help::SHORTCUT)
            .into(),
        Item::new("Close the board", move || app.close())
            .icon(icons::CLOSE)
            .enabled(app.is_on_page())
            .if_enabled(),
    ]
}
