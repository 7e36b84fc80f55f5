//! The menu in the top left corner.

use inkgate_editor::Command;
use inkgate_protocol::board::ProjectKind;
use kurbo::Point;
use sycamore::prelude::*;

use super::parts::{Item, icon_button, icons, separator};
use super::{Studio, banners, help, object_list, projects};
use crate::files;

const NAME: &str = "Menu";
/// Under its button.
const CORNER: Point = Point::new(12.0, 60.0);

pub(super) fn opener(studio: Studio) -> View {
    let is_open = move || studio.menu.with(|menu| menu.as_ref().is_some_and(|it| it.name == NAME));
    let toggle = move || match is_open() {
        true => studio.close_menu(),
        false => studio.open_menu(NAME, CORNER, move || items(studio)),
    };
    icon_button(NAME, icons::MENU, toggle)
        .attr("aria-haspopup", "menu")
        .attr("aria-expanded", move || is_open().to_string())
        .into()
}

fn items(studio: Studio) -> Vec<View> {
    let app = studio.app();
    let start = |name, kind| Item::new(name, move || app.new_project(kind));
    let snaps = studio.read(|editor, _| editor.snaps()) == Some(true);
    vec![
        start("New project", ProjectKind::Freeform).icon(icons::NEW_FILE).into(),
        start("New slides", ProjectKind::Slides).icon(icons::SLIDES).into(),
        Item::new(projects::NAME, move || projects::open(studio)).icon(icons::LAYERS).into(),
        files::OPEN.item(studio),
        files::SAVE.item(studio),
        files::EXPORT.item(studio),
        crate::page::menu_items(studio),
        separator(),
        files::REFERENCE.item(studio),
        Item::new(object_list::NAME, move || object_list::open_or_close(studio))
            .shortcut(object_list::SHORTCUT)
            .checked(studio.shows_objects.get())
            .into(),
        Item::command(studio, Command::ToggleSnapping).checked(snaps).into(),
        separator(),
        Item::new(help::NAME, move || help::open(studio))
            .icon(icons::HELP)
            .shortcut(help::SHORTCUT)
            .into(),
        Item::new("Close the board", move || banners::close_board(studio))
            .icon(icons::CLOSE)
            .enabled(app.is_on_page())
            .if_enabled(),
    ]
}
