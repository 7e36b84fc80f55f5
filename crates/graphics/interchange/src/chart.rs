//! A chart's Mermaid as objects, by way of what a renderer makes of it.

use std::collections::BTreeSet;

use inkgate_color::Color;
use inkgate_diagram::{
    Chart, ChartBody, ChartRenderer, ChartRequest, ChartSource, DiagramError, RenderedChart, limits,
};
use inkgate_document::{Geometry, Object, Paint};
use inkgate_render::{Face, Fonts};
use kurbo::Shape as _;

use crate::sketch::Sketch;
use crate::svg;

/// How many of the words that a chart lacks its note quotes.
const MAX_QUOTED: usize = 8;
/// How far back a label's shape is looked for.
const MAX_PIECES: usize = 8;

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
    let RenderedChart { body, words, notes: faults } = render(&request)?;
    match body {
        ChartBody::Svg(svg) => svg::read_flat(&svg, &mut sketch).map_err(DiagramError::invalid)?,
        ChartBody::Cards(cards) => cards.objects(fonts)?.into_iter().for_each(|it| sketch.add(it)),
    }
    DiagramError::check(sketch.objects.len(), limits::CHART_OBJECTS, "objects in a chart")?;
    let bounds = sketch.bounds().ok_or_else(|| DiagramError::invalid("the chart is empty"))?;
    let (mut notes, mut objects) = (sketch.notes(), sketch.objects);
    // Shadows, blends and the like are the renderer's own decoration, which no author asked for.
    notes.retain(|note| note.contains("left out"));
    notes.extend(faults.into_iter().chain(missing_words(&words, &objects)));
    lighten_words_on_dark_fills(&mut objects, fonts);
    // Without a blend mode, a sankey's bands would cover its words.
    objects.sort_by_key(|object| matches!(object.geometry, Geometry::Text(_)));
    objects.iter_mut().for_each(|object| object.translate(-bounds.origin().floor().to_vec2()));
    Ok(Chart { objects, title: request.source.title, notes })
}

/// An author who gives a part a dark fill often leaves its words the usual colour.
fn lighten_words_on_dark_fills(objects: &mut [Object], fonts: &Fonts) {
    let ink = Color::from_rgb(Chart::INK);
    for index in 0..objects.len() {
        let (earlier, [text, ..]) = objects.split_at_mut(index) else { continue };
        if !matches!(text.geometry, Geometry::Text(_)) || text.text_color().rgba() != ink.rgba() {
            continue;
        }
        let middle = text.bounds(fonts).center();
        let behind = earlier.iter().rev().take(MAX_PIECES).find_map(|shape| {
            let fill = shape
                .style
                .fill
                .0
                .as_ref()
                .filter(|_| !matches!(shape.geometry, Geometry::Text(_)))?;
            let outline = shape.placement(fonts) * shape.outline(fonts);
            outline.contains(middle).then(|| fill.over(&Color::PAPER, shape.opacity))
        });
        if behind.is_some_and(|behind| Color::PAPER.contrast(&behind) > ink.contrast(&behind)) {
            text.style.fill = Paint(Some(Color::PAPER));
        }
    }
}

/// A note on those of `words` that no object shows, if there are any.
fn missing_words(words: &[(usize, String)], objects: &[Object]) -> Option<String> {
    // A layout may break a word across lines or texts. Lower case would depend on what follows a Σ.
    let (mut shown, mut breaks) = (String::new(), BTreeSet::from([0]));
    for text in objects.iter().flat_map(Object::texts) {
        for piece in text.split(|it: char| !it.is_alphanumeric()) {
            shown += &piece.to_uppercase();
            breaks.insert(shown.len());
        }
    }
    let is_shown = |word: &str| {
        breaks
            .iter()
            .any(|at| shown[*at..].starts_with(word) && breaks.contains(&(at + word.len())))
    };
    let missing = Vec::from_iter(words.iter().filter(|(_, word)| !is_shown(&word.to_uppercase())));
    let quoted =
        missing.iter().take(MAX_QUOTED).map(|(line, word)| format!("\"{word:.40}\" (line {line})"));
    let mut list = Vec::from_iter(quoted).join(", ");
    if missing.len() > MAX_QUOTED {
        list = format!("{list} and {} more", missing.len() - MAX_QUOTED);
    }
    (!missing.is_empty()).then(|| format!("The chart does not show these words: {list}."))
}
