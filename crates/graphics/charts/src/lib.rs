//! The kinds of Mermaid that Inkgate does not read itself.
//!
//! Only this crate links merman, which is larger than all the rest. The binary calls it, and the
//! browser has it in a wasm module of its own that is loaded on demand.

mod c4;
mod gantt;
mod measure;
mod model;
mod note;
mod pie;
mod refusal;
mod relationships;
mod repairs;
mod retouch;
mod theme;
mod words;
mod xychart;

use inkgate_diagram::{ChartBody, ChartRequest, DiagramError, RenderedChart};
use merman::runtime::RuntimePolicy;
use merman::svg::{LayoutOptions, ScopedCssPostprocessor, SvgPipeline};
use merman::{
    Engine, OperationControl, ParseOptions, RenderOutput, RenderRequest, Renderer, SvgEnvironment,
    SvgRequest,
};
use serde_json::Value;

/// The width that a gantt fills.
const WIDTH: f64 = 1320.0;

/// Reads a chart, and lays it out unless it is C4. `now` is in milliseconds since 1970, and completes a gantt's dates that lack a year or a day.
pub fn render(request: &ChartRequest, now: i64) -> Result<RenderedChart, DiagramError> {
    let renderer = Renderer::new()
        .with_engine(Engine::new().with_site_config(theme::config(&request.source.header)))
        .with_runtime_policy(RuntimePolicy::deterministic().with_fixed_unix_millis(now))
        .with_parse_options(ParseOptions::strict());
    let source = &request.source;
    // A fault is looked for again in the text as it was given, which has the author's lines.
    let repaired = repairs::repaired(source);
    let (mermaid, model) = match model::read(&repaired, &renderer) {
        Ok(model) => (&repaired, Ok(model)),
        Err(_) => (&source.text, model::read(&source.text, &renderer)),
    };
    let model = model.map_err(|error| refusal::of(error, source, &renderer))?;
    let body = match source.header.starts_with("C4") {
        true => ChartBody::Cards(c4::cards(&model, source.title.as_deref())),
        false => ChartBody::Svg(to_svg(mermaid, &model, request, &renderer)?),
    };
    let mut notes = match &*source.header {
        "gantt" => gantt::notes(source, &model),
        "xychart" | "xychart-beta" => xychart::notes(source, &model),
        _ => Vec::new(),
    };
    let (words, unchecked) = words::to_show(source, mermaid, &model, &renderer);
    notes.extend(unchecked);
    Ok(RenderedChart { body, words, notes: note::sentences(notes, source) })
}

fn to_svg(
    mermaid: &str,
    model: &Value,
    request: &ChartRequest,
    renderer: &Renderer,
) -> Result<String, DiagramError> {
    let environment = SvgEnvironment::deterministic()
        .with_text_measurement_policy(measure::policy(request.advances.clone())?);
    let pipeline =
        SvgPipeline::resvg_safe().with_postprocessor(ScopedCssPostprocessor::new(theme::CSS));
    let mut layout = LayoutOptions::default();
    layout.container_width = WIDTH;
    let svg = SvgRequest { environment, layout, pipeline: Some(pipeline), ..SvgRequest::default() };
    match renderer.render(RenderRequest::svg(mermaid, OperationControl::new(), svg)) {
        Ok(RenderOutput::Svg(Some(svg))) => {
            Ok(retouch::retouched(&request.source.header, svg.into_parts().0, model))
        }
        Ok(_) => Err(DiagramError::invalid("the chart is empty")),
        Err(error) => Err(refusal::of(error, &request.source, renderer)),
    }
}
