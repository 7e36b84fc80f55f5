//! The file that a board is saved to: which it is, and what keeps edits from reaching it.

use inkgate_consent::icon;
use inkgate_protocol::file::Problem;
use inkgate_session::{FileProgress, FileStatus};
use sycamore::prelude::*;
use sycamore::web::tags::{bdi, div, span};

use crate::context::Context;
use crate::widgets::{button, icons, when};

/// Its name, and whether it is saved.
pub(super) fn label(cx: Context) -> View {
    let file = create_selector(move || cx.app.status.with(|status| status.file.clone()));
    let has_opened =
        create_selector(move || file.with(|it| it.as_ref().is_some_and(|it| it.path.is_some())));
    create_effect(on(has_opened, move || {
        if has_opened.get() {
            cx.editor.update(|editor, board| editor.frame_artwork(board));
        }
    }));
    let read = move |part: fn(&FileStatus) -> Option<&str>| {
        file.with(|file| file.as_ref().and_then(part).unwrap_or_default().to_owned())
    };
    let view = move || -> View {
        let name = bdi().class("name").children(move || read(|it| it.name().or(Some("File"))));
        div()
            .class("panel bar file-status")
            .attr("role", "group")
            .attr("aria-label", "File")
            .attr("title", move || read(|it| it.path.as_deref()))
            .bool_attr("data-failing", move || file.with(|it| problem(it.as_ref()).is_some()))
            .children((
                icon(icons::FILE),
                name,
                span().children(move || read(|it| Some(state(it)))),
            ))
            .into()
    };
    when(move || file.with(Option::is_some), view)
}

fn state(file: &FileStatus) -> &'static str {
    match file.state {
        FileProgress::Opening => "Opening…",
        FileProgress::Stopped(_) => "Not saved",
        _ if file.is_behind => "Saving…",
        FileProgress::New => "Made at your first edit",
        FileProgress::Open => "Saved",
    }
}

fn problem(file: Option<&FileStatus>) -> Option<&Problem> {
    if let FileProgress::Stopped(problem) = &file?.state { Some(problem) } else { None }
}

/// What is wrong, if anything is, and the ways out.
pub(super) fn trouble(cx: Context, file: &FileStatus) -> Option<(String, View)> {
    let problem = problem(Some(file))?;
    let name = file.name().map_or("its file".to_owned(), |name| format!("“{name}”"));
    let cause = match problem {
        Problem::NoHost => format!(
            "The board cannot reach {name}, since the inkgate program is not running. \
             The command “inkgate doctor” tells why."
        ),
        Problem::Unknown => {
            "Inkgate no longer knows which file this board was saved to.".to_owned()
        }
        Problem::OtherBrowser => format!("{name} is open in another browser. Close it there."),
        Problem::Missing => format!("{name} has been deleted or moved."),
        Problem::Unreadable(why) => format!(
            "{name} is left alone until it can be read: {why}. \
             Restore the file, or save the board to a new one."
        ),
        Problem::Unwritable(why) => {
            format!("{name} cannot be written: {why}. Inkgate keeps trying.")
        }
        Problem::CannotHold(why) => format!("{name} is not being saved: {why}."),
    };
    let app = cx.app;
    let action = match problem {
        Problem::NoHost | Problem::Unknown | Problem::OtherBrowser => None,
        Problem::Missing => Some(button("Make it again", move || app.recreate_file())),
        _ if file.is_picture() => {
            Some(button("Save as .inkgate", move || app.move_to_project_file()))
        }
        _ => Some(button("Save under a new name", move || app.move_to_project_file())),
    };
    Some((format!("{cause} Your work is kept in this browser."), action.map(View::from).into()))
}
