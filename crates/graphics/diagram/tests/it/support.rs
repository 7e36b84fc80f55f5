//! Laying a diagram out, and what must hold of every layout.

use inkgate_diagram::{Block, Diagram, Key, Pixels, Plan, Symbol, Wire};
use inkgate_document::{Canvas, Draft, Object, Project, TextPart};
use inkgate_inspect::{Part, Sighted, inspect};
use inkgate_render::{Fonts, Placeholders, ink_bounds};
use kurbo::{Rect, Shape as _};

thread_local! {
    static FONTS: Fonts = Fonts::bundled(Placeholders).unwrap();
}

pub(crate) fn plan(mermaid: &str) -> Plan {
    let diagram =
        Diagram::from_mermaid(mermaid).unwrap_or_else(|error| panic!("{error}\n{mermaid}"));
    FONTS.with(|fonts| diagram.lay_out(&Pixels(fonts))).finish().unwrap()
}

/// The plan of a diagram that takes the place of `earlier`.
pub(crate) fn updated(earlier: &Plan, mermaid: &str) -> Plan {
    let mut diagram = Diagram::from_mermaid(mermaid).unwrap();
    FONTS.with(|fonts| {
        let objects = earlier.recorded_objects("d", fonts);
        diagram.recall(objects.iter().filter_map(|object| object.drawn.as_deref()));
        diagram.lay_out(&Pixels(fonts)).finish().unwrap()
    })
}

pub(crate) fn block<'a>(plan: &'a Plan, id: &str) -> &'a Block {
    plan.blocks.iter().find(|block| block.key == Key::Given(id.to_owned())).unwrap()
}

pub(crate) fn pieces(wire: &Wire) -> impl Iterator<Item = Rect> {
    wire.points.array_windows().map(|&[from, to]| Rect::from_points(from, to))
}

/// The objects as a board holds them, with their connectors routed.
fn on_a_board(plan: &Plan, fonts: &Fonts) -> Vec<Object> {
    let mut project = Project::freeform("Test");
    let mut draft = Draft::new(&project, fonts);
    for object in plan.objects(fonts) {
        draft.insert(project.first_page().id(), object);
    }
    project.apply(draft.finish()).unwrap();
    project.first_page().objects().map(|object| Object::clone(object)).collect()
}

/// All that is wrong with the picture of a plan.
pub(crate) fn faults(plan: &Plan) -> Vec<String> {
    let mut faults = FONTS.with(|fonts| {
        let objects = on_a_board(plan, fonts);
        let sighted =
            |object| Sighted { object, bounds: ink_bounds(object, fonts), part: Part::Created };
        let canvas = Canvas { width: 1e6, height: 1e6 };
        let warnings = inspect(&Vec::from_iter(objects.iter().map(sighted)), canvas, fonts);
        let mut faults: Vec<_> = warnings.into_iter().map(|warning| warning.message).collect();
        let planned = plan.stacking().into_iter().map(|index| plan.blocks[index].frame);
        for (object, frame) in objects.iter().zip(planned) {
            if object.bounds(fonts).size() != frame.size() {
                faults.push(format!("{} had to grow for its text", object.id));
            }
        }
        let corner = (objects[0].bounds(fonts).origin()
            - plan.blocks[plan.stacking()[0]].frame.origin())
        .round();
        for (object, wire) in objects[plan.blocks.len()..].iter().zip(&plan.wires) {
            let line = object.outline(fonts);
            let on_course = |piece: Rect| {
                line.segments().any(|it| it.bounding_box().inset(1.0).overlaps(piece + corner))
            };
            if !pieces(wire).all(on_course) {
                faults.push(format!("{} does not run as planned", object.id));
            }
        }
        faults
    });
    faults.extend(zone_faults(plan));
    faults.extend(line_faults(plan));
    faults
}

/// Each label at the end of a line that meets a box, a line or another text.
pub(crate) fn end_label_faults(plan: &Plan) -> Vec<String> {
    FONTS.with(|fonts| {
        let (mut labels, mut others) = (Vec::new(), Vec::new());
        let objects = on_a_board(plan, fonts);
        let solid = plan
            .stacking()
            .into_iter()
            .zip(&objects)
            .filter(|it| !plan.blocks[it.0].symbol.is_backdrop());
        others.extend(solid.map(|(_, object)| object.bounds(fonts)));
        for object in &objects[plan.blocks.len()..] {
            others.extend(object.geometry.as_connector().unwrap().pieces());
            for (part, caption) in object.captions(fonts) {
                others.push(caption.frame);
                labels.extend((part != TextPart::Main).then_some((
                    &object.id,
                    part,
                    caption.frame,
                )));
            }
        }
        labels.retain(|(.., frame)| others.iter().filter(|it| it.overlaps(*frame)).count() > 1);
        labels
            .into_iter()
            .map(|(id, part, _)| format!("{part:?} of {id} meets something"))
            .collect()
    })
}

fn zone_faults(plan: &Plan) -> Vec<String> {
    let mut faults = Vec::new();
    let around = |index: usize| std::iter::successors(Some(index), |it| plan.blocks[*it].zone);
    for (zone, Block { frame, key, .. }) in
        plan.blocks.iter().enumerate().filter(|it| it.1.symbol == Symbol::Zone)
    {
        for (index, block) in plan.blocks.iter().enumerate() {
            let is_right = match around(index).any(|it| it == zone) {
                true => frame.contains_rect(block.frame),
                false if around(zone).any(|it| it == index) || block.symbol == Symbol::Lifeline => {
                    true
                }
                false => !frame.overlaps(block.frame),
            };
            faults.extend(
                (!is_right).then(|| format!("{:?} is on the wrong side of {key:?}", block.key)),
            );
        }
    }
    faults
}

fn line_faults(plan: &Plan) -> Vec<String> {
    let mut faults = Vec::new();
    for (index, wire) in plan.wires.iter().enumerate() {
        if wire.points.len() < 2 || pieces(wire).any(|piece| piece.area() > 0.0) {
            faults.push(format!("line {index} is not square: {:?}", wire.points));
        }
        for (other_index, other) in plan.wires[..index].iter().enumerate() {
            // Lines merge at a dot, which has room for only one, and on the way to a mindmap's parent.
            let is_trunk = wire.points[0] == other.points[0] && wire.tips.heads() == [None; 2];
            let merges = is_trunk
                || wire
                    .ends
                    .iter()
                    .any(|end| other.ends.contains(end) && plan.blocks[*end].symbol.is_dot());
            let runs_along = |one: Rect, two: Rect| {
                one.overlaps(two) && one.intersect(two).size().max_side() > 0.0
            };
            if !merges && pieces(wire).any(|one| pieces(other).any(|two| runs_along(one, two))) {
                faults.push(format!("lines {other_index} and {index} run along each other"));
            }
        }
    }
    faults
}
