//! Keeps the second click of a double click on the drawing.
//!
//! The first click can open a panel under the pointer. So for a moment a small part of the drawing
//! area lies above the controls, where that click was.

use gloo_timers::callback::Timeout;
use kurbo::Rect;
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{HtmlDiv, div};
use web_sys::PointerEvent;

use crate::widgets::{comes_from, place};

/// Wider than a finger strays between two taps.
const SIDE: f64 = 24.0;
/// The usual time for a double click.
const WAIT_MS: u32 = 500;
/// A tap's `click` comes just after its release.
const TAP_MS: u32 = 50;

pub(super) fn guard(stage: HtmlDiv) -> HtmlDiv {
    let (area, is_second) = (create_signal(None::<Rect>), create_signal(false));
    let timer = create_signal(None::<Timeout>);
    let scope = use_current_scope();
    let release = move |_: PointerEvent| {
        let wait = if is_second.get() { TAP_MS } else { WAIT_MS };
        timer.set(Some(Timeout::new(wait, move || scope.run_in(|| area.set(None)))));
    };
    let cover = div()
        .class("second-click")
        .bool_attr("hidden", move || area.get().is_none())
        .attr("style", move || area.get().map(place));
    stage
        .on(events::pointerdown, move |event: PointerEvent| {
            let at = (f64::from(event.client_x()), f64::from(event.client_y()));
            timer.set(None);
            is_second.set(comes_from(&event, ".second-click"));
            area.set((event.button() == 0).then(|| Rect::from_center_size(at, (SIDE, SIDE))));
        })
        .on(events::pointerup, release)
        .on(events::pointercancel, release)
        .children(cover)
}
