//! The board's controls.
//!
//! They keep no state of their own about the drawing. Each one reads the editor through the
//! [`Studio`], and hands it the person's input.

mod banners;
mod cells;
pub(crate) mod clipboard;
mod context_menu;
mod help;
mod hint;
mod jump;
mod keyboard;
mod main_menu;
mod object_list;
mod oversight;
pub(crate) mod parts;
mod pointers;
mod projects;
mod slides;
mod stage;
mod studio;
mod style;
mod text_field;
mod toolbar;
mod view_controls;
mod welcome;
mod wording;

use std::rc::Rc;

use inkgate_consent::{AccessControl, Oversight};
use sycamore::prelude::*;
use sycamore::web::tags::{self, div, h1};

pub(crate) use studio::Studio;

use crate::app::App;
use crate::page::{self, Surface};
use parts::{icon_button, icons, keeps_focus};

/// The whole board. An [`App`] is in the context, and this adds the [`Studio`].
pub(crate) fn board(page_port: js_sys::Promise) -> View {
    let studio = Studio::new(use_context::<App>());
    provide_context(studio);
    let surface = Surface::start(studio, page_port);
    provide_context(surface);
    provide_context::<Rc<dyn Oversight>>(Rc::new(studio));
    projects::open_if_asked(studio);
    keyboard::listen(studio);
    clipboard::listen(studio);
    crate::files::listen_for_drops(studio);
    let menus =
        div().class("panel bar").children((main_menu::opener(studio), style::toggle(studio)));
    let notices = div().class("notices").children((
        banners::banners(studio),
        page::lost_marks(studio),
        hint::hint(studio),
    ));
    let messages = div().class("messages").children((
        jump::offers(studio),
        parts::progress(studio),
        parts::toasts(studio),
    ));
    let controls = pointers::zooming(studio, div().class("controls")).children((
        div().class("top-left").children(keeps_focus(menus)),
        div().class("top").children(toolbar::toolbar(studio)),
        div().class("top-right").children(corner(studio)),
        div().class("left").children((style::panel(studio), cells::panel(studio))),
        div().class("middle").children((notices, messages)),
        div().class("right").children(object_list::panel(studio)),
        div().class("bottom").children(slides::list(studio)),
        div().class("bottom-left").children(view_controls::controls(studio)),
        div().class("bottom-right").children(help::opener(studio)),
    ));
    tags::main()
        .class(if studio.app().is_on_page() { "board over-page" } else { "board" })
        .bool_attr("data-browsing", move || surface.is_browsing.get())
        .bool_attr("data-following", move || surface.is_following.get())
        .children((
            h1().class("visually-hidden").children("Inkgate"),
            (stage::stage(studio), page::picker(surface)),
            welcome::welcome(studio),
            text_field::text_field(studio),
            cells::layer(studio),
            slides::presenting(studio),
            controls,
            parts::menus(studio),
            parts::dialogs(studio),
        ))
        .into()
}

fn corner(studio: Studio) -> View {
    let app = studio.app();
    let ticket = app.ticket();
    let close = (app.is_on_page()).then(|| {
        icon_button("Close the board", icons::CLOSE, move || banners::close_board(studio)).into()
    });
    let access = view! { AccessControl(ticket=ticket) };
    let mode = page::mode_switch(studio.surface());
    div().class("panel bar").children((mode, access, object_list::toggle(studio), close)).into()
}
