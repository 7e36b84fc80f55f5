//! The board's controls.
//!
//! They keep no state of their own about the drawing. Each one reads the editor through the
//! [`Context`], and hands it the person's input.

mod banners;
mod cells;
mod clipboard;
mod commands;
mod context_menu;
mod copy_cells;
mod file_status;
mod find;
mod help;
mod hint;
mod history;
mod jump;
mod keyboard;
mod leaving;
mod links;
mod main_menu;
mod name;
mod note_list;
mod object_list;
mod oversight;
mod page_exports;
mod page_menu;
mod pointers;
mod projects;
mod saved_views;
mod second_click;
mod sending;
mod slides;
mod stage;
mod stopped;
mod style;
mod text_field;
mod toolbar;
mod view_controls;
mod welcome;
mod wording;

use std::rc::Rc;

use inkgate_consent::{AccessControl, NoteSource, Oversight};
use sycamore::prelude::*;
use sycamore::web::tags::{self, div, h1};

use crate::context::Context;
use crate::editor::Each;
use crate::page;
use crate::widgets::{icon_button, icons, keeps_focus, when};

/// The whole board.
pub(crate) fn board(cx: Context) -> View {
    let surface = cx.surface;
    provide_context::<Rc<dyn Oversight>>(Rc::new(cx));
    provide_context::<Rc<dyn NoteSource>>(Rc::new(sending::Sending::start(cx)));
    projects::open_if_asked(cx);
    leaving::ask_when_needed(cx);
    saved_views::keep(cx);
    clear_toasts_with_project(cx);
    keyboard::listen(cx);
    clipboard::listen(cx);
    crate::files::listen_for_drops(cx);
    crate::files::serve_charts(cx);
    let menus = div().class("panel bar").children((
        main_menu::opener(cx),
        style::toggle(cx),
        name::label(cx),
    ));
    let open_notes = move || note_list::open_or_close(cx);
    let notices = div().class("notices").children((
        banners::banners(cx),
        page::lost_marks(cx.editor, cx.view_options.shows_notes, open_notes),
        page::replies_elsewhere(surface, cx.view_options.shows_notes, open_notes),
        note_list::tying_prompt(cx),
        hint::hint(cx),
    ));
    let progress_and_toasts = when(
        move || !projects::is_open(cx),
        move || (cx.tasks.view(move || background_work(cx)), cx.toasts.view()),
    );
    let messages = div().class("messages").children((jump::offers(cx), progress_and_toasts));
    let controls = pointers::zooming(cx, div().class("controls")).children((
        div().class("top-left").children(keeps_focus(menus)),
        div().class("top").children(toolbar::toolbar(cx)),
        div().class("top-right").children(corner(cx)),
        div().class("left").children((style::panel(cx), cells::panel(cx))),
        div().class("middle").children((notices, messages)),
        div().class("right").children((
            find::bar(cx),
            note_list::panel(cx),
            object_list::panel(cx),
        )),
        div().class("bottom").children(slides::list(cx)),
        div().class("bottom-left").children((view_controls::controls(cx), file_status::label(cx))),
        div().class("bottom-right").children(help::opener(cx)),
    ));
    tags::main()
        .class(if cx.app.is_on_page() { "board over-page" } else { "board" })
        .attr("data-paper", move || crate::paper::css_name(cx.paper.get()))
        .bool_attr("data-browsing", move || surface.is_browsing.get())
        .bool_attr("data-stopped", move || cx.app.is_stopped.get())
        .bool_attr("data-following", move || surface.is_following.get())
        .children((
            h1().class("visually-hidden").children("Inkgate"),
            (stage::stage(cx), page::picker(surface)),
            welcome::welcome(cx),
            text_field::text_field(cx),
            cells::layer(cx),
            slides::presenting(cx),
            controls,
            cx.menus.view(),
            stopped::stopped(cx),
            cx.dialogs.view(),
        ))
        .into()
}

/// A message is about the project that was open.
fn clear_toasts_with_project(cx: Context) {
    let project = cx.editor.watch(Each::Change, |_, board| Some(board.identity().project.clone()));
    create_effect(on(project, move || cx.toasts.clear()));
}

fn background_work(cx: Context) -> Option<&'static str> {
    match (cx.app.is_opening.get(), cx.app.status.with(|it| it.is_working)) {
        (true, _) => Some("Opening the project…"),
        (_, true) => Some("An AI tool is at work…"),
        _ => None,
    }
}

fn corner(cx: Context) -> View {
    let app = cx.app;
    let ticket = app.ticket();
    let close = (app.is_on_page())
        .then(|| icon_button("Close the board", icons::CLOSE, move || cx.app.close()).into());
    let access = view! { AccessControl(ticket=ticket) };
    let controls = (access, note_list::toggle(cx), object_list::toggle(cx), close);
    match app.is_on_page() {
        true => page::movable_bar(cx.surface, page::mode_switch(cx.surface), controls.into()),
        false => div().class("panel bar").children(controls).into(),
    }
}
