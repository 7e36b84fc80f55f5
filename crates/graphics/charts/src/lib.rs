//! The kinds of Mermaid that Inkgate does not lay out itself, as SVG.
//!
//! Only this crate links merman, which is larger than all the rest. The binary calls it, and the
//! browser has it in a wasm module of its own that is loaded on demand.

mod measure;
mod refusal;
mod repairs;
mod theme;

use inkgate_diagram::{ChartRequest, DiagramError};
use merman::runtime::RuntimePolicy;
use merman::svg::{LayoutOptions, ScopedCssPostprocessor, SvgPipeline};
use merman::{
    Engine, OperationControl, ParseOptions, RenderOutput, RenderRequest, Renderer, SvgEnvironment,
    SvgRequest,
};

/// The width that a gantt fills, and at which a C4 diagram starts a new row.
const WIDTH: f64 = 1200.0;

/// Lays a chart out. `now` is in milliseconds since 1970, and completes a gantt's dates that lack a year or a day.
pub fn to_svg(request: &ChartRequest, now: i64) -> Result<String, DiagramError> {
    let renderer = Renderer::new()
        .with_engine(Engine::new().with_site_config(theme::config(&request.source.header)))
        .with_runtime_policy(RuntimePolicy::deterministic().with_fixed_unix_millis(now))
        .with_parse_options(ParseOptions::strict());
    let environment = SvgEnvironment::deterministic()
        .with_text_measurement_policy(measure::policy(request.advances.clone())?);
    let pipeline =
        SvgPipeline::resvg_safe().with_postprocessor(ScopedCssPostprocessor::new(theme::CSS));
    let mut layout = LayoutOptions::default();
    layout.container_width = WIDTH;
    let svg = SvgRequest { environment, layout, pipeline: Some(pipeline), ..SvgRequest::default() };
    let source = &request.source;
    let render =
        |text| renderer.render(RenderRequest::svg(text, OperationControl::new(), svg.clone()));
    // A fault is looked for again in the text as it was given, which has the author's lines.
    let repaired = repairs::repaired(&source.header, &source.text);
    match render(&repaired)
        .or_else(|error| if repaired == source.text { Err(error) } else { render(&source.text) })
    {
        Ok(RenderOutput::Svg(Some(svg))) => Ok(svg.into_parts().0),
        Ok(_) => Err(DiagramError::invalid("the chart is empty")),
        Err(error) => Err(refusal::of(error, source, &renderer)),
    }
}
