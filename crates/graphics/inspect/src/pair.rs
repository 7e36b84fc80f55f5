//! What two objects do to each other.

use inkgate_document::Geometry;

use crate::figure::Figure;
use crate::{Warning, WarningKind};

/// The worst thing between two objects. `is_container` says whether the front one (true) or the
/// back one (false) holds others, which lines may then cross.
pub(crate) fn clash(
    back: &Figure<'_>,
    front: &Figure<'_>,
    is_container: impl Fn(bool) -> bool,
) -> Option<Warning> {
    overlap(back, front)
        .or_else(|| through(back, front).filter(|_| !is_container(true)))
        .or_else(|| through(front, back).filter(|_| !is_container(false)))
        .or_else(|| text_on_text(back, front))
        .or_else(|| covered(back, front))
        .or_else(|| text_meets(back, front))
        .or_else(|| text_meets(front, back))
}

fn overlap(back: &Figure<'_>, front: &Figure<'_>) -> Option<Warning> {
    // A group is one picture, whose parts may overlap as they like.
    let is_one = back.object.groups.shared_depth(&front.object.groups) > 0;
    (!is_one && back.body()?.partly_overlaps(front.body()?)).then(|| {
        let message = format!(
            "{back} and {front} partly overlap. Move them apart, or give them one groupId if they \
             are one picture."
        );
        WarningKind::ShapesOverlap.about(&[back, front], message)
    })
}

fn through(connector: &Figure<'_>, shape: &Figure<'_>) -> Option<Warning> {
    let ends = [connector.line().first()?.p0, connector.line().last()?.p1];
    let body = shape.body()?;
    let is_its_end = connector.object.bindings().any(|id| *id == shape.object.id)
        || ends.into_iter().any(|end| body.holds_point(end));
    (!is_its_end && connector.crosses(body)).then(|| {
        let message =
            format!("{connector} runs through {shape}. Move a shape, or add via: [[x, y], …].");
        WarningKind::ConnectorThroughShape.about(&[connector, shape], message)
    })
}

fn text_on_text(back: &Figure<'_>, front: &Figure<'_>) -> Option<Warning> {
    back.words().any(|words| front.words().any(|other| words.overlaps(other))).then(|| {
        let message = format!("The texts of {back} and {front} overlap. Move them apart.");
        WarningKind::TextCollision.about(&[back, front], message)
    })
}

fn covered(back: &Figure<'_>, front: &Figure<'_>) -> Option<Warning> {
    let fill = front.object.style.fill.0.as_ref().map_or(0, |fill| fill.rgba()[3]);
    let is_opaque = f64::from(fill) * front.object.opacity > 200.0;
    let body = front.body().filter(|_| is_opaque)?;
    back.words().any(|words| body.overlaps(words)).then(|| {
        let message = format!("The text of {back} is hidden by {front}. Move or reorder one.");
        WarningKind::TextCollision.about(&[back, front], message)
    })
}

/// Words against another object's line or outline.
fn text_meets(text: &Figure<'_>, other: &Figure<'_>) -> Option<Warning> {
    let sticks_out = || {
        text.words().any(|it| other.body().is_some_and(|body| body.overlaps(it) && !body.holds(it)))
    };
    let (kind, message) = match text.object.geometry {
        _ if text.words().any(|words| other.crosses(words)) => (
            WarningKind::TextCollision,
            format!("The text of {text} is crossed by {other}. Move one of them."),
        ),
        Geometry::Text(_) if sticks_out() => (
            WarningKind::TextOverflow,
            format!(
                "{text} sticks out of {other}. As that shape's own text it would wrap and fit."
            ),
        ),
        Geometry::Connector(_) if sticks_out() => (
            WarningKind::TextCollision,
            format!("The text of {text} runs into {other}. Leave more room between the shapes."),
        ),
        _ => return None,
    };
    Some(kind.about(&[text, other], message))
}
