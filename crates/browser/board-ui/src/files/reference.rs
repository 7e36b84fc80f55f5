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
use crate::ui::Studio;
use crate::ui::parts::{button, keyed, shortcut_text, when};

const PICTURES: &str = ".png,.jpg,.jpeg,.webp";
/// The longer side of the dialog's picture, in pixels.
const PREVIEW_SIDE: u32 = 720;

pub(super) fn open(studio: Studio) {
    let complaint = studio.outlive(|| create_signal(String::new()));
    studio.open_dialog("Reference image", move || form(studio, complaint));
}

fn form(studio: Studio, complaint: Signal<String>) -> View {
    let take = move |files: Vec<File>| {
        files.into_iter().take(1).for_each(|file| set(studio, file, complaint));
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

    let asset = studio.watch(|_, board| {
        board.page().settings().reference.as_ref().map(|it| it.image.asset.clone())
    });
    let is_set = move || asset.with(Option::is_some);
    let paste = shortcut_text("Ctrl+V");
    let picture = move |asset: Option<AssetId>| match asset.and_then(|_| thumbnail(studio)) {
        Some(url) => View::from(img().class("file-picture").alt("The reference image").src(url)),
        None => p()
            .class("file-picture muted")
            .children(format!("Drop a picture here, or paste one with {paste}."))
            .into(),
    };
    let remove = move || studio.act(|editor, board| editor.remove_reference(board));
    let fit = move || studio.act(|editor, board| editor.fit_reference(board));
    div()
        .class("file-form")
        .children((
            keyed(move || asset.get_clone(), picture),
            when(is_set, move || opacity(studio)),
            p().class("muted").children("It lies under your drawing, and is in no export. An AI tool sees it only with “Read the reference image”."),
            p().class("file-complaint").attr("role", "alert").children(move || complaint.get_clone()),
            div().class("actions").children((
                button("Remove", remove).disabled(move || !is_set()),
                button("Fit to the view", fit).disabled(move || !is_set()),
                button("Choose a file…", move || choose(PICTURES, false, take)).bool_attr("autofocus", true),
                button("Done", move || studio.close_dialog()).class("primary"),
            )),
        ))
        .into()
}

fn opacity(studio: Studio) -> View {
    let percent = studio.watch(|_, board| {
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
            studio.act(move |editor, board| editor.fade_reference(board, opacity));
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

fn thumbnail(studio: Studio) -> Option<String> {
    studio.read(|_, board| {
        let mut reference = board.page().settings().reference.clone()?;
        reference.opacity = 1.0;
        let assets = |id: &AssetId| board.project().asset(id);
        let scene = Scene::new(studio.app().fonts(), &assets, []).with_reference(Some(&reference));
        let options =
            PictureOptions { max_scale: f64::INFINITY, ..PictureOptions::within(PREVIEW_SIDE) };
        Some(scene.png(reference.image.frame().into(), options).ok()?.data_url())
    })?
}

fn set(studio: Studio, file: File, complaint: Signal<String>) {
    spawn_local(async move {
        match studio.busy(format!("Opening {}…", file.name()), picture_in(&file)).await {
            Some(Ok(asset)) => {
                complaint.set(String::new());
                studio.act(|editor, board| editor.set_reference(board, asset));
            }
            Some(Err(why)) => complaint.set(format!("{} could not be opened: {why}.", file.name())),
            None => {}
        }
    });
}

async fn picture_in(file: &File) -> Answer<Asset> {
    // Under this name, whatever is no picture is refused as that.
    let project = worker::import("reference.png".to_owned(), file).await?.project()?;
    let mut objects = project.first_page().objects();
    let asset = objects.find_map(|object| project.asset(object.geometry.asset()?));
    asset.cloned().ok_or_else(|| ImportError::NoPicture.to_string())
}
