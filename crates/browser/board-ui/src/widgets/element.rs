//! Small things that many controls need of their elements.

use inkgate_color::Color;
use kurbo::{Rect, Size};
use sycamore::prelude::window;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlInputElement};

/// The window's size, in CSS pixels.
pub(crate) fn viewport() -> Size {
    let [width, height] = [window().inner_width(), window().inner_height()]
        .map(|side| side.ok().and_then(|side| side.as_f64()).unwrap_or(0.0).max(1.0));
    Size::new(width, height)
}

/// An element's box in the window.
pub(crate) fn box_of(element: &Element) -> Rect {
    let it = element.get_bounding_client_rect();
    Rect::new(it.left(), it.top(), it.right(), it.bottom())
}

/// The CSS that puts an element on a box.
pub(crate) fn place(area: Rect) -> String {
    let (Rect { x0, y0, .. }, Size { width, height }) = (area, area.size());
    format!("left:{x0}px;top:{y0}px;width:{width}px;height:{height}px")
}

/// The value of the input that an event happened in.
pub(crate) fn value_of(event: &Event) -> String {
    let input = event.target().and_then(|target| target.dyn_into::<HtmlInputElement>().ok());
    input.map(|input| input.value()).unwrap_or_default()
}

/// A colour without its alpha, which a colour input does not take.
pub(crate) fn opaque(color: &Color) -> String {
    let [red, green, blue, _] = color.rgba();
    Color::from_rgba([red, green, blue, u8::MAX]).as_str().to_owned()
}
