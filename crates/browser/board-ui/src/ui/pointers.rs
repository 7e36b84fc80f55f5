//! From the browser's pointer and wheel events to the editor's input.

use inkgate_editor::{Button, Device, Input, Modifiers, Pointer};
use kurbo::{Point, Vec2};
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::HtmlDiv;
use wasm_bindgen::prelude::*;
use web_sys::{Element, MouseEvent, PointerEvent, WheelEvent};

use super::commands::send;
use super::context_menu;
use crate::context::Context;

/// What a wheel that counts in lines scrolls for each.
const LINE: f64 = 20.0;

#[wasm_bindgen]
extern "C" {
    /// `web-sys` rounds these to whole pixels, which makes a slow stroke a staircase.
    type Located;
    #[wasm_bindgen(method, getter = clientX)]
    fn x(this: &Located) -> f64;
    #[wasm_bindgen(method, getter = clientY)]
    fn y(this: &Located) -> f64;
}

/// Makes `stage` the surface that the editor is pointed at.
pub(super) fn attach(cx: Context, stage: HtmlDiv) -> HtmlDiv {
    stage
        .on(events::pointerdown, move |event: PointerEvent| press(cx, &event))
        .on(events::pointermove, move |event: PointerEvent| {
            // The browser sends one event a frame. A pen wants all that happened in between.
            let samples = event.get_coalesced_events();
            let mut moves: Vec<_> = samples.iter().map(|it| pointer(it.unchecked_ref())).collect();
            moves.pop();
            moves.push(pointer(&event));
            if event.buttons() == 0 {
                cx.surface.hover(Some(position(&event)));
            }
            let (id, device) = (event.pointer_id(), device(&event));
            cx.editor.update(move |editor, board| {
                for sample in moves {
                    editor.input(board, Input::Move(Pointer { id, device, ..sample }));
                }
            });
        })
        .on(events::pointerleave, move |_| cx.surface.hover(None))
        .on(events::pointerup, move |event| send(cx, Input::Release(pointer(&event))))
        .on(events::pointercancel, move |event| send(cx, Input::Cancel(pointer(&event))))
        // This would move the focus, and after a tap it comes when the text field already has it.
        .on(events::mousedown, |event: MouseEvent| event.prevent_default())
        .on(events::wheel, move |event: WheelEvent| wheel(cx, &event))
        .on(events::contextmenu, move |event: MouseEvent| {
            event.prevent_default();
            context_menu::open_at(cx, position(&event));
        })
}

/// A pinch over a panel zooms the drawing too, and not the browser's page.
pub(super) fn zooming(cx: Context, controls: HtmlDiv) -> HtmlDiv {
    controls.on(events::wheel, move |event: WheelEvent| {
        if event.ctrl_key() {
            wheel(cx, &event);
        }
    })
}

fn press(cx: Context, event: &PointerEvent) {
    if !cx.surface.has_focus() {
        cx.stage.focus();
    }
    let button = match event.button() {
        0 => Button::Primary,
        1 => Button::Middle,
        5 => Button::Eraser,
        _ => return,
    };
    let stage = event.current_target().and_then(|stage| stage.dyn_into::<Element>().ok());
    stage.map(|stage| stage.set_pointer_capture(event.pointer_id()));
    send(cx, Input::Press(pointer(event), button));
}

/// A click that a key stands for.
pub(super) fn click(cx: Context, at: Point) {
    let (device, modifiers) = (Device::Mouse, Modifiers::default());
    let pointer = Pointer { id: 0, device, at, pressure: 0.5, modifiers, time: 0.0 };
    send(cx, Input::Press(pointer, Button::Primary));
    send(cx, Input::Release(pointer));
}

pub(super) fn wheel(cx: Context, event: &WheelEvent) {
    // Firefox counts in pixels only for a listener that reads the distance before its unit.
    let by = Vec2::new(event.delta_x(), event.delta_y());
    let unit = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { LINE };
    let (at, by, modifiers) = (position(event), by * unit, modifiers(event));
    match cx.surface {
        surface if !surface.is_following.get() => send(cx, Input::Wheel { at, by, modifiers }),
        // That is the browser's zoom, which the marks follow.
        _ if modifiers.control => return,
        surface if modifiers.alt && surface.picker_point().is_some() => surface.turn_picker(by.y),
        surface if modifiers.shift && by.x == 0.0 => surface.scroll(Some(at), Vec2::new(by.y, 0.0)),
        surface => surface.scroll(Some(at), by),
    }
    event.prevent_default();
}

fn pointer(event: &PointerEvent) -> Pointer {
    Pointer {
        id: event.pointer_id(),
        device: device(event),
        at: position(event),
        pressure: event.pressure(),
        modifiers: modifiers(event),
        time: event.time_stamp(),
    }
}

fn device(event: &PointerEvent) -> Device {
    match event.pointer_type().as_str() {
        "touch" => Device::Touch,
        "pen" => Device::Stylus,
        _ => Device::Mouse,
    }
}

fn position(event: &MouseEvent) -> Point {
    let located: &Located = event.unchecked_ref();
    Point::new(located.x(), located.y())
}

fn modifiers(event: &MouseEvent) -> Modifiers {
    let control = event.ctrl_key() || event.meta_key();
    Modifiers { shift: event.shift_key(), control, alt: event.alt_key() }
}
