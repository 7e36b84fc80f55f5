//! A chart's Mermaid as objects, by way of the SVG that a renderer makes of it.

use std::collections::BTreeSet;

use inkgate_diagram::{Chart, ChartRenderer, ChartRequest, ChartSource, DiagramError, limits};
use inkgate_document::Geometry;
use inkgate_render::{Face, Fonts};

use crate::sketch::Sketch;
use crate::svg;

/// Lays a chart out with `render`, for words that are set in `fonts`.
pub fn lay_out_chart(
    source: ChartSource,
    fonts: &Fonts,
    render: ChartRenderer,
) -> Result<Chart, DiagramError> {
    let advance = |it: char, bold| fonts.width(it.encode_utf8(&mut [0; 4]), Face::new(false, bold));
    // Dates, percentages and the like add characters of their own.
    let characters = BTreeSet::from_iter(source.text.chars().chain(' '..='~'));
    let advances = characters.into_iter().map(|it| (it, [advance(it, false), advance(it, true)]));
    let request = ChartRequest { advances: advances.collect(), source };
    let mut sketch = Sketch::new("", fonts);
    svg::read_flat(&render(&request)?, &mut sketch).map_err(DiagramError::invalid)?;
    DiagramError::check(sketch.objects.len(), limits::CHART_OBJECTS, "objects in a chart")?;
    let bounds = sketch.bounds().ok_or_else(|| DiagramError::invalid("the chart is empty"))?;
    let (mut notes, mut objects) = (sketch.notes(), sketch.objects);
    // Shadows, blends and the like are the renderer's own decoration, which no author asked for.
    notes.retain(|note| note.contains("left out"));
    // Without a blend mode, a sankey's bands would cover its words.
    objects.sort_by_key(|object| matches!(object.geometry, Geometry::Text(_)));
    objects.iter_mut().for_each(|object| object.translate(-bounds.origin().floor().to_vec2()));
    Ok(Chart { objects, title: request.source.title, notes })
}
