//! Shows which element a marker would go on.

use inkgate_anchor::{Element, PageQuestion, Target};
use inkgate_editor::Tool;
use kurbo::{Point, Rect};
use sycamore::prelude::*;
use sycamore::web::tags::{b, bdi, div, span};
use wasm_bindgen_futures::spawn_local;

use super::surface::Surface;
use crate::editor::Each;
use crate::widgets::{keyed, place};

/// The room that the label needs above the box.
const LABEL_HEIGHT: f64 = 28.0;
/// How far a hand slips between aiming and clicking.
const NEAR: f64 = 6.0;

impl Surface {
    /// The pointer has moved on the drawing area, or left it.
    pub(crate) fn hover(self, at: Option<Point>) {
        self.pointer.set(at);
    }

    /// What the picker showed at this spot. Chromium moves the focus on the very press, so a menu
    /// that closes with that is gone before the marker is there to ask.
    pub(super) fn take_picked(self, spot: Point) -> Option<Vec<Element>> {
        let (at, under) = self.shared.picked.take()?;
        (at.distance(spot) <= NEAR && !under.is_empty()).then_some(under)
    }
}

/// A box around the element under the pointer, with its role and name.
pub(crate) fn picker(surface: Surface) -> View {
    let is_picking = surface.editor.watch(Each::Revision, |editor, _| {
        editor.tool() == Tool::Marker && editor.typed_in().is_none()
    });
    let (picked, is_asking) = (create_signal(None::<(Rect, String, String)>), create_signal(false));
    let target_point = create_selector(move || {
        let at =
            surface.pointer.get().filter(|_| is_picking.get() && !surface.is_browsing.get())?;
        surface.moved.track();
        let viewport = surface.shared.viewport.get();
        Some(at + (viewport.x, viewport.y))
    });
    let asked = create_signal(None);
    create_effect(move || match target_point.get() {
        None => {
            surface.shared.picked.take();
            asked.set_silent(None);
            picked.set(None);
        }
        // One question at a time, so that a slow page is never behind the pointer by more.
        Some(spot) if !is_asking.get() && asked.replace_silent(Some(spot)) != Some(spot) => {
            is_asking.set_silent(true);
            let brief = !surface.has_focus();
            let report = surface.ask(PageQuestion::Under { at: spot.into(), brief });
            spawn_local(async move {
                let report =
                    report.await.ok().filter(|_| target_point.get().is_some()).unwrap_or_default();
                let under = report.groups.concat();
                let found = Target::at(spot).choose(&under).map(|it| {
                    let frame = it.frame.rect() - report.view.rect().origin().to_vec2();
                    (frame, it.role.clone(), it.fingerprint.text.clone())
                });
                surface.shared.picked.replace((!brief).then_some((spot, under)));
                surface.scope.run_in(|| {
                    picked.set(found);
                    is_asking.set(false);
                });
            });
        }
        Some(_) => {}
    });
    keyed(
        move || picked.get_clone(),
        |picked| picked.map(|(frame, role, text)| outline(frame, role, text)),
    )
}

fn outline(frame: Rect, role: String, text: String) -> View {
    let label = span().children((b().children(role), " ", bdi().children(text)));
    div()
        .class(if frame.y0 < LABEL_HEIGHT { "picker low" } else { "picker" })
        .attr("aria-hidden", "true")
        .attr("style", place(frame))
        .children(label)
        .into()
}
