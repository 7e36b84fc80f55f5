//! Marks from a release that stored them where following had taken them.

use inkgate_document::{Draft, Edit, Geometry, Measure, Object, Project};
use kurbo::{Affine, PathEl, Vec2};

/// In pixels: points that are nearer than this are the same.
const TOLERANCE: f64 = 1e-6;
/// How often the guess at a connector's offset is improved before it is given up.
const MAX_GUESSES: usize = 64;

/// The edit that takes each mark back by its [drift](inkgate_document::Hold::drift), and leads its
/// connectors to it there. It is empty for a project that needs neither.
pub fn remove_drift(project: &Project, fonts: &dyn Measure) -> Edit {
    let mut draft = Draft::new(project, fonts);
    let marks = || project.anchored().map(|placed| &*placed.object);
    marks().filter_map(without_drift).for_each(|mark| draft.replace(mark));
    let connectors = marks().flat_map(|mark| project.connectors_of(&mark.id));
    for stored in connectors.filter_map(|id| project.get(id)).map(|placed| &*placed.object) {
        let mut object = stored.clone();
        if let Geometry::Connector(connector) = &mut object.geometry
            && stored.element_anchor().is_none()
        {
            let before = connector.end_boxes(fonts, |id| project.get(id));
            let boxes = before.zip(connector.end_boxes(fonts, |id| draft.get(id)));
            match (offset(stored, &draft, fonts), boxes) {
                (Some(offset), _) => connector.apply(Affine::translate(-offset)),
                (None, Some((before, after))) => connector.carry_via(before, after),
                (None, None) => {}
            }
            draft.replace(object);
        }
        draft.reroute(&stored.id);
    }
    draft.finish()
}

fn without_drift(mark: &Object) -> Option<Object> {
    let drift = Some(Vec2::from(mark.hold()?.drift)).filter(|drift| *drift != Vec2::ZERO)?;
    let mut mark = mark.clone();
    mark.translate(-drift);
    let anchor = mark.anchor.as_mut()?;
    anchor.frame = anchor.frame.map(|frame| (frame.rect() - drift).into());
    let hold = anchor.hold.as_mut()?;
    (hold.grip, hold.drift) = ((hold.grip.rect() - drift).into(), (0.0, 0.0));
    Some(mark)
}

/// How far the marks at both ends of a connector were from their places in `draft` when it was stored.
/// Its points on the way had gone along by as much, and only its course tells how much that was.
fn offset(stored: &Object, draft: &Draft<'_>, fonts: &dyn Measure) -> Option<Vec2> {
    let ends = |object: &Object| {
        let course = object.geometry.as_connector()?.course.0.elements();
        course.first().and_then(PathEl::end_point).zip(course.last().and_then(PathEl::end_point))
    };
    let connector = stored.geometry.as_connector().filter(|it| !it.via.is_empty())?;
    let [from, to] = connector.end_boxes(fonts, |id| draft.get(id))?;
    let (start, end) = ends(stored).filter(|_| stored.bindings().count() == 2)?;
    // How far each end of the stored course is from where that offset would have put it.
    let errors = |offset: Vec2| {
        let mut guess = stored.clone();
        guess.translate(-offset);
        guess.route(fonts, |id| draft.get(id).map(|placed| &*placed.object));
        ends(&guess).map(|guessed| [start - guessed.0 - offset, end - guessed.1 - offset])
    };
    let fits = |errors: [Vec2; 2]| errors.iter().all(|error| error.length() < TOLERANCE);
    if fits(errors(Vec2::ZERO)?) {
        return Some(Vec2::ZERO);
    }
    // An elbow's ends can slide along their boxes. This guess has them nearest to the middle.
    let mut offset = start.midpoint(end) - from.center().midpoint(to.center());
    for _ in 0..MAX_GUESSES {
        let errors = errors(offset)?;
        if fits(errors) {
            return Some(offset);
        }
        offset += (errors[0] + errors[1]) / 2.0;
    }
    None
}
