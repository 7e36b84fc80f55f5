//! Whether text can be read.

use inkgate_color::Color;
use inkgate_document::Geometry;
use kurbo::Shape as _;

use crate::figure::Figure;
use crate::{Warning, WarningKind};

/// Well under what WCAG asks for: this reports text that cannot be read, not text that is quiet.
const MIN_CONTRAST: f32 = 2.0;
/// What a path with more commands covers is not worked out for each text, any more than a picture's colours.
const MAX_COMMANDS: usize = 1_000;

/// Text against its own fill and all that is `behind` it, from the back to the front.
pub(crate) fn faint_text<'a>(
    text: &'a Figure<'a>,
    behind: impl Iterator<Item = &'a Figure<'a>>,
) -> Option<Warning> {
    text.object.texts().find(|words| !words.trim().is_empty())?;
    // A connector's text has a card behind it, in whichever shade suits it.
    if text.object.geometry.as_connector().is_some() {
        return None;
    }
    let (mut backdrop, mut owner) = (Some(Color::PAPER), None);
    for figure in behind.filter(|figure| lies_under(figure, text)).chain([text]) {
        match (&figure.object.geometry, &figure.object.style.fill.0) {
            (Geometry::Image(_), _) => backdrop = None,
            (Geometry::Text(_), _) | (_, None) => {}
            (Geometry::Path(_), _) if figure.object.effort() > MAX_COMMANDS => backdrop = None,
            (_, Some(fill)) => {
                let is_opaque = fill.rgba()[3] == u8::MAX && figure.object.opacity == 1.0;
                let under = backdrop.or(is_opaque.then_some(Color::PAPER));
                backdrop = under.map(|under| fill.over(&under, figure.object.opacity));
                owner = Some(figure).filter(|it| it.object.id != text.object.id);
            }
        }
    }
    let backdrop = backdrop?;
    let ink = text.object.text_color().over(&backdrop, text.object.opacity);
    (ink.contrast(&backdrop) < MIN_CONTRAST).then(|| {
        let message = format!(
            "The text of {text} ({ink}) cannot be read on {backdrop}. Change style.textColor or \
             the fill."
        );
        WarningKind::LowContrast.about(&Vec::from_iter([text].into_iter().chain(owner)), message)
    })
}

/// Text that was left alone, against the edited shape behind it.
pub(crate) fn faint_on<'a>(text: &'a Figure<'a>, shape: &'a Figure<'a>) -> Option<Warning> {
    faint_text(text, [shape].into_iter()).filter(|warning| warning.ids.contains(&shape.object.id))
}

fn lies_under(figure: &Figure<'_>, text: &Figure<'_>) -> bool {
    let Figure { object, fonts, .. } = *figure;
    match &object.geometry {
        Geometry::Path(_) if object.effort() > MAX_COMMANDS => true,
        Geometry::Path(path) if object.style.fill.0.is_some() => {
            let middle = text.object.bounds(fonts).center();
            path.commands.0.contains(object.placement(fonts).inverse() * middle)
        }
        _ => figure.body().is_some_and(|body| text.words().any(|words| body.holds(words))),
    }
}
