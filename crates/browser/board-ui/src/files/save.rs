//! Saving the project as an `.inkgate` file.

use inkgate_document::{Asset, Keep, Project};
use inkgate_session::FileProgress;
use sycamore::prelude::*;
use sycamore::web::bind;
use sycamore::web::tags::{div, input, label, p};

use super::transfer::download;
use crate::context::Context;
use crate::widgets::button;

/// Saves at once, unless the file would hold something that the person does not see on the board.
pub(super) fn save(cx: Context) {
    let found =
        cx.editor.read(|_, it| (it.project().unseen(), has_captured_reference(it.project())));
    match found {
        Some((Keep::VISIBLE, _)) => write(cx, Keep::VISIBLE),
        Some((unseen, is_captured)) => {
            let proposed = Keep { hidden: true, reference: !is_captured, page_words: false };
            cx.dialogs.open("Save to a file", move || question(cx, unseen, proposed));
        }
        None => {}
    }
}

/// On a board that is saved to a file as it changes, the keys are habit, and want no second file.
pub(super) fn reassure(cx: Context) {
    match cx.app.status.with_untracked(|status| Some(status.file.as_ref()?.state.clone())) {
        Some(FileProgress::Stopped(_)) | None => save(cx),
        Some(_) => cx.toasts.show("This board is saved to its file as you go."),
    }
}

/// Such a reference image shows a page's words.
fn has_captured_reference(project: &Project) -> bool {
    let references = project.pages().iter().filter_map(|page| page.settings().reference.as_ref());
    references.filter_map(|it| project.asset(&it.image.asset)).any(Asset::shows_a_web_page)
}

fn question(cx: Context, unseen: Keep, proposed: Keep) -> View {
    let parts = [
        (unseen.hidden, "hidden objects"),
        (unseen.reference, "a reference image"),
        (unseen.page_words, "words from the page that it was drawn on"),
    ];
    let parts: Vec<_> = parts.into_iter().filter_map(|(has, name)| has.then_some(name)).collect();
    let what = match &parts[..] {
        [first, second, third] => format!("{first}, {second} and {third}"),
        fewer => fewer.join(" and "),
    };
    let [hidden, reference, page_words] =
        [proposed.hidden, proposed.reference, proposed.page_words].map(create_signal);
    let confirm = move || {
        let keep =
            Keep { hidden: hidden.get(), reference: reference.get(), page_words: page_words.get() };
        cx.dialogs.close();
        write(cx, keep);
    };
    let words = || {
        let explanation = "With them, the file has what marked elements and their rows say, and the \
            page's address. Without them, marks in lists and tables no longer follow their rows.";
        let choice = checkbox("Include the page's words and the notes' pictures", page_words);
        View::from((choice, p().class("muted file-explanation").children(explanation)))
    };
    div()
        .class("file-form")
        .children((
            p().children(format!(
                "This project has {what}. Whoever gets the file can see what it holds."
            )),
            unseen.hidden.then(|| checkbox("Include hidden objects", hidden)),
            unseen.reference.then(|| checkbox("Include the reference image", reference)),
            unseen.page_words.then(words),
            p().class("muted").children("What you leave out stays on your board."),
            div().class("actions").children((
                button("Cancel", move || cx.dialogs.close()),
                button("Save", confirm).class("primary").bool_attr("autofocus", true),
            )),
        ))
        .into()
}

pub(super) fn checkbox(name: &'static str, is_checked: Signal<bool>) -> View {
    label().children((input().r#type("checkbox").bind(bind::checked, is_checked), name)).into()
}

fn write(cx: Context, keep: Keep) {
    let handed = cx.editor.read(|_, board| {
        let project = board.project();
        download(
            project.name(),
            "inkgate",
            "application/octet-stream",
            project.to_file(keep).as_bytes(),
        )
    });
    if let Some(Err(_)) = handed {
        cx.toasts.warn("The browser could not make the file. It may be short of memory.");
    }
}
