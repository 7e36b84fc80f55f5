//! Painting on the two frames that lie under the board's own, and take no clicks.
//!
//! One scrolls with the document, so the browser moves its marks in the very frame in which it
//! moves the page. No message from the page could be as quick.

use std::cell::Cell;
use std::rc::Rc;

use inkgate_anchor::Viewport;
use inkgate_document::{Placed, Presence};
use inkgate_render::{Fonts, Index};
use inkgate_screen::{Screen, Shot};
use js_sys::{Array, Reflect};
use kurbo::{Point, Rect, Size, TranslateScale};
use sycamore::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Document, HtmlCanvasElement, Window};

use crate::widgets::place;

/// What is painted above and below the window, as a share of its height, for a scroll to reveal.
const MARGIN: f64 = 0.5;
/// The painted part moves in steps of this many device pixels, and between them nothing is painted.
const STEP: f64 = 128.0;

pub(super) struct Sheets {
    scrolling: Document,
    /// The stage's own canvas, which goes to the scrolling sheet.
    canvas: HtmlCanvasElement,
    /// The part of that sheet which it covers, while it is there.
    place: Cell<Option<Rect>>,
    fixed_canvas: HtmlCanvasElement,
    fixed: Screen,
    has_fixed: bool,
}

impl Sheets {
    pub(super) fn find(
        stage: &web_sys::Node,
        fonts: Rc<Fonts>,
        request_frame: impl Fn() + 'static,
    ) -> Option<Self> {
        let stage = stage.unchecked_ref::<web_sys::Element>();
        let canvas = stage.query_selector("canvas").ok()??.unchecked_into();
        let fixed_canvas: HtmlCanvasElement =
            document().create_element("canvas").ok()?.unchecked_into();
        let fixed = Screen::new(fixed_canvas.clone(), fonts, request_frame).ok()?;
        sheet("fixed")?.body()?.append_child(&fixed_canvas).ok()?;
        Some(Self {
            scrolling: sheet("scrolling")?,
            canvas,
            place: None.into(),
            fixed_canvas,
            fixed,
            has_fixed: false,
        })
    }

    pub(super) fn paint(
        &mut self,
        screen: &mut Screen,
        shot: Shot<'_>,
        index: &mut Index,
        Viewport { x, y, left, .. }: Viewport,
    ) -> Result<bool, JsValue> {
        let window = Rect::from_origin_size((x, y), shot.size);
        let (ratio, margin) = (shot.pixel_ratio, shot.size.height * MARGIN);
        let fixed = index.touching(window.inflate(0.0, 2.0 * margin)).map(|it| &it.placed);
        let fixed: Vec<Placed> = fixed
            .filter(|it| {
                it.object.presence() == Presence::Fixed && !shot.lifted.contains(&it.object.id)
            })
            .cloned()
            .collect();
        // Most pages have no such marks, and must not pay for a second canvas.
        if std::mem::replace(&mut self.has_fixed, !fixed.is_empty()) || self.has_fixed {
            let size = if self.has_fixed { shot.size } else { Size::new(1.0, 1.0) };
            self.fixed.paint_only_live(Shot { live: &fixed, size, ..shot }, index)?;
            set_area(&self.fixed_canvas, ((size * ratio).round() / ratio).to_rect())?;
            request_render(&self.fixed_canvas);
        }

        let top = ((y - margin) * ratio / STEP).floor() * STEP / ratio;
        let corner = Point::new((x * ratio).round() / ratio, top);
        let size = Size::new(shot.size.width, shot.size.height + 2.0 * margin + STEP);
        let place = Rect::from_origin_size(corner - (left, 0.0), (size * ratio).round() / ratio);
        match self.place.replace(Some(place)) {
            Some(earlier) if earlier == place => {}
            Some(_) => set_area(&self.canvas, place)?,
            None => {
                set_area(&self.canvas, place)?;
                self.scrolling.body().ok_or("the sheet is gone")?.append_child(&self.canvas)?;
            }
        }
        let mut lifted = shot.lifted.clone();
        lifted.extend(fixed.iter().map(|it| it.object.id.clone()));
        let camera = TranslateScale::translate(-corner.to_vec2());
        request_render(&self.canvas);
        screen.paint(Shot { camera, size, lifted: &lifted, ..shot }, index)
    }

    pub(super) fn set_hidden(&self, hidden: bool) {
        self.canvas.set_hidden(hidden);
        self.fixed_canvas.set_hidden(hidden);
    }

    /// Gives the canvas back to the stage.
    pub(super) fn detach(&self, stage: &web_sys::Node) -> Result<(), JsValue> {
        if self.place.take().is_some() {
            self.fixed_canvas.set_width(0);
            self.canvas.remove_attribute("style")?;
            let decorations = stage.unchecked_ref::<web_sys::Element>().query_selector("svg")?;
            stage.insert_before(&self.canvas, decorations.as_deref())?;
        }
        Ok(())
    }
}

/// The document of the page's frame that is the sheet with this name, with the board's fonts.
fn sheet(name: &str) -> Option<Document> {
    let page = window().parent().ok()??;
    let address = format!("/sheet.html#{name}");
    let sheet = (0..page.length()).rev().find_map(|at| {
        let frame: Window = Reflect::get_u32(&page, at).ok()?.unchecked_into();
        // Any other origin's frame throws.
        Reflect::get(&frame, &"document".into()).ok()?;
        frame.location().href().ok()?.ends_with(&address).then(|| frame.document())?
    })?;
    for font in Array::from(&document().fonts()) {
        sheet.fonts().add(font.unchecked_ref()).ok();
    }
    Some(sheet)
}

/// Chromium may not show what another frame has painted on a canvas until the canvas's own frame
/// has some reason to render.
fn request_render(canvas: &HtmlCanvasElement) {
    let sheet = canvas.owner_document().and_then(|sheet| sheet.default_view());
    let nothing = Closure::once_into_js(|| {});
    sheet.map(|sheet| sheet.request_animation_frame(nothing.unchecked_ref()));
}

fn set_area(canvas: &HtmlCanvasElement, area: Rect) -> Result<(), JsValue> {
    canvas.set_attribute("style", &format!("position:absolute;{}", place(area)))
}
