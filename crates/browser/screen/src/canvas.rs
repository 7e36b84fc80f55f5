//! Marks as Canvas2D calls.

use std::f64::consts::TAU;

use inkgate_color::Color;
use inkgate_document::Align;
use inkgate_render::{Face, Figure, Lettering, Rgba, Stroke, magnification};
use js_sys::{Array, Reflect};
use kurbo::{Affine, PathEl, Rect, Size};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{
    CanvasRenderingContext2d, CanvasWindingRule, ContextAttributes2d, HtmlCanvasElement,
    ImageBitmap, OffscreenCanvas,
};

use crate::document;

/// Text is set at this size and scaled. Browsers round and limit font sizes, but not transforms.
const FONT_SIZE: f64 = 64.0;

/// A canvas element and its context.
pub(crate) struct Canvas {
    element: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    state: State,
}

/// What the context is known to be set to. Setting it again costs as much as drawing does.
#[derive(Default)]
struct State {
    transform: Option<Affine>,
    fill: Option<Rgba>,
    stroke: Option<Rgba>,
    width: Option<f64>,
    dash: Option<Option<[f64; 2]>>,
    font: Option<(Face, bool)>,
    flow: Option<(Align, bool)>,
}

/// Stores `wanted`, and says whether that was a change.
fn changes<T: PartialEq + Copy>(known: &mut Option<T>, wanted: T) -> bool {
    known.replace(wanted) != Some(wanted)
}

impl Canvas {
    pub(crate) fn of(element: HtmlCanvasElement) -> Result<Self, JsValue> {
        Self::with_options(element, &ContextAttributes2d::new())
    }

    /// A canvas that is not in the document.
    pub(crate) fn detached(side: u32) -> Result<Self, JsValue> {
        let mut canvas = Self::of(document()?.create_element("canvas")?.unchecked_into())?;
        canvas.resize(side, side);
        Ok(canvas)
    }

    /// A canvas whose pixels will be read, which the browser then keeps off the graphics card.
    pub(crate) fn readable() -> Result<Self, JsValue> {
        let options = ContextAttributes2d::new();
        options.set_will_read_frequently(true);
        // A worker has no elements. An offscreen canvas has all the members that are used here.
        Self::with_options(OffscreenCanvas::new(1, 1)?.unchecked_into(), &options)
    }

    fn with_options(
        element: HtmlCanvasElement,
        options: &ContextAttributes2d,
    ) -> Result<Self, JsValue> {
        let context = element.get_context_with_context_options("2d", options)?;
        let context = context.ok_or("the browser gave no 2D canvas")?.unchecked_into();
        Ok(Self { element, context, state: State::default() })
    }

    pub(crate) fn size(&self) -> Size {
        Size::new(self.element.width().into(), self.element.height().into())
    }

    /// Gives it a size, and clears it.
    pub(crate) fn resize(&mut self, width: u32, height: u32) {
        self.element.set_width(width);
        self.element.set_height(height);
        self.state = State::default();
    }

    pub(crate) fn pixels(&self) -> Result<Vec<u8>, JsValue> {
        let Size { width, height } = self.size();
        Ok(self.context.get_image_data(0.0, 0.0, width, height)?.data().0)
    }

    pub(crate) fn clear(&mut self, area: Rect) -> Result<(), JsValue> {
        self.set_transform(Affine::IDENTITY)?;
        self.context.clear_rect(area.x0, area.y0, area.width(), area.height());
        Ok(())
    }

    /// Runs `draw`, letting it change only the pixels of `area`.
    pub(crate) fn clipped<T>(
        &mut self,
        area: Rect,
        draw: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, JsValue> {
        self.clipped_to(Affine::IDENTITY, area, draw)
    }

    /// The same, for a box that `transform` takes to the canvas.
    pub(crate) fn clipped_to<T>(
        &mut self,
        transform: Affine,
        area: Rect,
        draw: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, JsValue> {
        self.set_transform(Affine::IDENTITY)?;
        self.trace(transform, Figure::Rect(area, 0.0), false)?;
        self.context.save();
        self.context.clip();
        let result = draw(self);
        self.context.restore();
        self.state = State::default();
        Ok(result)
    }

    /// Draws another canvas, stretched to `area`.
    pub(crate) fn copy(&mut self, source: &Self, area: Rect) -> Result<(), JsValue> {
        self.set_transform(Affine::IDENTITY)?;
        let (Rect { x0, y0, .. }, Size { width, height }) = (area, area.size());
        self.context.draw_image_with_html_canvas_element_and_dw_and_dh(
            &source.element,
            x0,
            y0,
            width,
            height,
        )
    }

    pub(crate) fn block(&mut self, rect: Rect, color: Rgba) -> Result<(), JsValue> {
        self.set_transform(Affine::IDENTITY)?;
        self.set_fill(color);
        self.context.fill_rect(rect.x0, rect.y0, rect.width(), rect.height());
        Ok(())
    }

    pub(crate) fn shape(
        &mut self,
        transform: Affine,
        figure: Figure<'_>,
        fill: Option<Rgba>,
        stroke: Option<Stroke>,
    ) -> Result<(), JsValue> {
        // Points are transformed here, in 64 bits: the canvas's 32 would wobble far from the origin.
        self.set_transform(Affine::IDENTITY)?;
        self.trace(transform, figure, stroke.is_some_and(|stroke| stroke.dash.is_some()))?;
        if let Some(color) = fill {
            self.set_fill(color);
            match figure {
                Figure::Path { even_odd: true, .. } => {
                    self.context.fill_with_canvas_winding_rule(CanvasWindingRule::Evenodd);
                }
                _ => self.context.fill(),
            }
        }
        if let Some(stroke) = stroke {
            self.set_stroke(stroke, magnification(transform))?;
            self.context.stroke();
        }
        Ok(())
    }

    pub(crate) fn text(
        &mut self,
        transform: Affine,
        line: &Lettering<'_>,
        right_to_left: bool,
    ) -> Result<(), JsValue> {
        self.set_transform(
            transform.pre_translate(line.anchor.to_vec2()).pre_scale(line.size / FONT_SIZE),
        )?;
        self.set_font(line.face, line.italic)?;
        self.set_fill(line.color);
        if changes(&mut self.state.flow, (line.align, right_to_left)) {
            self.set("direction", if right_to_left { "rtl" } else { "ltr" })?;
            self.context.set_text_align(match line.align {
                Align::Left => "left",
                Align::Center => "center",
                Align::Right => "right",
            });
        }
        self.context.fill_text(line.text, 0.0, 0.0)
    }

    /// The width of one line, in ems.
    pub(crate) fn measure(&mut self, text: &str, face: Face) -> Result<f64, JsValue> {
        self.set_font(face, false)?;
        Ok(self.context.measure_text(text)?.width() / FONT_SIZE)
    }

    pub(crate) fn image(
        &mut self,
        transform: Affine,
        image: &ImageBitmap,
        frame: Rect,
        opacity: f64,
    ) -> Result<(), JsValue> {
        self.set_transform(transform.pre_translate(frame.origin().to_vec2()))?;
        self.set("imageSmoothingQuality", "medium")?;
        self.context.set_global_alpha(opacity);
        let Size { width, height } = frame.size();
        let drawn =
            self.context.draw_image_with_image_bitmap_and_dw_and_dh(image, 0.0, 0.0, width, height);
        self.context.set_global_alpha(1.0);
        drawn
    }

    fn trace(&self, transform: Affine, figure: Figure<'_>, is_dashed: bool) -> Result<(), JsValue> {
        let context = &self.context;
        context.begin_path();
        // Dashes start where the outline does, so a dashed one is traced as on every other surface.
        let is_upright = transform.as_coeffs()[1] == 0.0 && !is_dashed;
        let follow = |element: PathEl| match transform * element {
            PathEl::MoveTo(to) => context.move_to(to.x, to.y),
            PathEl::LineTo(to) => context.line_to(to.x, to.y),
            PathEl::QuadTo(by, to) => context.quadratic_curve_to(by.x, by.y, to.x, to.y),
            PathEl::CurveTo(a, b, to) => context.bezier_curve_to(a.x, a.y, b.x, b.y, to.x, to.y),
            PathEl::ClosePath => context.close_path(),
        };
        match figure {
            Figure::Rect(frame, 0.0) if is_upright => {
                let frame = transform.transform_rect_bbox(frame);
                context.rect(frame.x0, frame.y0, frame.width(), frame.height());
            }
            Figure::Ellipse(frame) if is_upright => {
                let frame = transform.transform_rect_bbox(frame);
                let (centre, radii) = (frame.center(), frame.size() / 2.0);
                context.ellipse(centre.x, centre.y, radii.width, radii.height, 0.0, 0.0, TAU)?;
            }
            Figure::Path { path, .. } => path.iter().for_each(follow),
            _ => figure.to_path(0.05 / magnification(transform)).iter().for_each(follow),
        }
        Ok(())
    }

    fn set_transform(&mut self, transform: Affine) -> Result<(), JsValue> {
        if !changes(&mut self.state.transform, transform) {
            return Ok(());
        }
        let [a, b, c, d, e, f] = transform.as_coeffs();
        self.context.set_transform(a, b, c, d, e, f)
    }

    fn set_fill(&mut self, color: Rgba) {
        if changes(&mut self.state.fill, color) {
            self.context.set_fill_style_str(Color::from_rgba(color).as_str());
        }
    }

    fn set_stroke(&mut self, stroke: Stroke, scale: f64) -> Result<(), JsValue> {
        if self.state.stroke.is_none() {
            self.context.set_line_cap("round");
            self.context.set_line_join("round");
        }
        if changes(&mut self.state.stroke, stroke.color) {
            self.context.set_stroke_style_str(Color::from_rgba(stroke.color).as_str());
        }
        if changes(&mut self.state.width, stroke.width * scale) {
            self.context.set_line_width(stroke.width * scale);
        }
        let dash = stroke.dash.map(|lengths| lengths.map(|length| length * scale));
        if changes(&mut self.state.dash, dash) {
            let lengths: Array = dash.into_iter().flatten().map(JsValue::from).collect();
            self.context.set_line_dash(&lengths)?;
        }
        Ok(())
    }

    fn set_font(&mut self, face: Face, italic: bool) -> Result<(), JsValue> {
        if changes(&mut self.state.font, (face, italic)) {
            let style = if italic { "italic" } else { "normal" };
            let weight = if face.is_bold() { "bold" } else { "normal" };
            self.context
                .set_font(&format!("{style} {weight} {FONT_SIZE}px {}", face.css_families()));
            // Otherwise advances are rounded, and lines come out wider than they were measured.
            self.set("textRendering", "geometricPrecision")?;
        }
        Ok(())
    }

    /// Sets a property that `web_sys` has no method for.
    fn set(&self, property: &str, value: &str) -> Result<(), JsValue> {
        Reflect::set(&self.context, &property.into(), &value.into()).map(drop)
    }
}
