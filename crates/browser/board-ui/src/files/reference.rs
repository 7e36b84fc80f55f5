//! The dialog for the picture that lies under a page, to trace over.

use gloo_events::{EventListener, EventListenerOptions};
use inkgate_document::{Asset, AssetId};
use inkgate_interchange::ImportError;
use inkgate_render::{PictureOptions, Scene};
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{div, img, input, label, p, span};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::{ClipboardEvent, DataTransfer, DragEvent, Event, File, HtmlInputElement};

use super::transfer::{choose, list};
use super::worker;
use crate::app::Answer;
use crate::context::Context;
use crate::editor::Each;
use crate::widgets::{button, keyed, shortcut_text, when};

const PICTURES: &str = ".png,.jpg,.jpeg,.webp";
/// The longer side of the dialog's picture, in pixels.
const PREVIEW_SIDE: u32 = 720;

pub(super) fn open(cx: Context) {
    let error_message = cx.root_scope.run_in(|| create_signal(String::new()));
    cx.dialogs.open("Reference image", move || form(cx, error_message));
}

fn form(cx: Context, error_message: Signal<String>) -> View {
    let take = move |files: Vec<File>| {
        files.into_iter().take(1).for_each(|file| set(cx, file, error_message));
    };
    let on = |name, data: fn(&Event) -> Option<DataTransfer>| {
        let listener = move |event: &Event| {
            event.prevent_default();
            take(list(data(event).and_then(|data| data.files())));
        };
        let options = EventListenerOptions::enable_prevent_default();
        let listener = EventListener::new_with_options(&document(), name, options, listener);
        on_cleanup(move || drop(listener));
    };
    on("paste", |event| event.unchecked_ref::<ClipboardEvent>().clipboard_data());
    on("drop", |event| event.unchecked_ref::<DragEvent>().data_transfer());

    let asset = cx.editor.watch(Each::Revision, |_, board| {
        board.page().settings().reference.as_ref().map(|it| it.image.asset.clone())
    });
    let is_set = move || asset.with(Option::is_some);
    let paste = shortcut_text("Ctrl+V");
    let picture = move |asset: Option<AssetId>| match asset.and_then(|_| thumbnail(cx)) {
        Some(url) => View::from(img().class("file-picture").alt("The reference image").src(url)),
        None => p()
            .class("file-picture muted")
            .children(format!("Drop a picture here, or paste one with {paste}."))
            .into(),
    };
    let remove = move || cx.editor.update(|editor, board| editor.remove_reference(board));
    let fit = move || cx.editor.update(|editor, board| editor.fit_reference(board));
    div()
        .class("file-form")
        .children((
            keyed(move || asset.get_clone(), picture),
            when(is_set, move || opacity(cx)),
            p().class("muted").children("It lies under your drawing, and is in no export. An AI tool sees it only with “Read the reference image”."),
            p().class("file-complaint").attr("role", "alert").children(move || error_message.get_clone()),
            div().class("actions").children((
                button("Remove", remove).disabled(move || !is_set()),
                button("Fit to the view", fit).disabled(move || !is_set()),
                button("Choose a file…", move || choose(PICTURES, false, take)).bool_attr("autofocus", true),
                button("Done", move || cx.dialogs.close()).class("primary"),
            )),
        ))
        .into()
}

fn opacity(cx: Context) -> View {
    let percent = cx.editor.watch(Each::Revision, |_, board| {
        board
            .page()
            .settings()
            .reference
            .as_ref()
            .map_or(0, |it| (it.opacity * 100.0).round() as u8)
    });
    let slide = move |event: Event| {
        let slider = event.target().map(JsCast::unchecked_into::<HtmlInputElement>);
        if let Some(opacity) = slider.map(|slider| slider.value_as_number() / 100.0) {
            cx.editor.update(move |editor, board| editor.fade_reference(board, opacity));
        }
    };
    let slider =
        input().r#type("range").attr("aria-label", "Opacity").attr("min", "5").attr("step", "5");
    let slider =
        slider.prop("value", move || JsValue::from(percent.get())).on(events::input, slide);
    label()
        .children((
            "Opacity",
            slider,
            span().class("file-percent").children(move || format!("{}%", percent.get())),
        ))
        .into()
}

fn thumbnail(cx: Context) -> Option<String> {
    cx.editor.read(|_, board| {
        let mut reference = board.page().settings().reference.clone()?;
        reference.opacity = 1.0;
        let assets = |id: &AssetId| board.project().asset(id);
        let scene = Scene::new(cx.app.fonts(), &assets, []).with_reference(Some(&reference));
        let options =
            PictureOptions { max_scale: f64::INFINITY, ..PictureOptions::within(PREVIEW_SIDE) };
        Some(scene.png(reference.image.frame().into(), options).ok()?.data_url())
    })?
}

fn set(cx: Context, file: File, error_message: Signal<String>) {
    spawn_local(cx.app.expecting_edit(async move {
        match cx.tasks.run(format!("Opening {}…", file.name()), picture_in(&file)).await {
            Some(Ok(asset)) => {
                error_message.set(String::new());
                cx.editor.update(|editor, board| editor.set_reference(board, asset));
            }
            Some(Err(why)) => {
                error_message.set(format!("{} could not be opened: {why}.", file.name()));
            }
            None => {}
        }
    }));
}

async fn picture_in(file: &File) -> Answer<Asset> {
    let project = worker::import_picture(file).await?.project()?;
    let mut objects = project.first_page().objects();
    let asset = objects.find_map(|object| project.asset(object.geometry.asset()?));
    asset.cloned().ok_or_else(|| ImportError::NoPicture.to_string())
}
