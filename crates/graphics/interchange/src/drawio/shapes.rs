//! draw.io's shapes by name, as a board's own or as paths.

use inkgate_document::{Form, Geometry, Shape};
use kurbo::{Affine, BezPath, Insets, Rect, Size};

use super::style::Style;

/// A shape as it faces east, with its corner at the origin.
pub(super) struct Figure {
    /// What is filled, and what edges are bound to.
    pub(super) body: Body,
    /// Lines on the body.
    pub(super) detail: BezPath,
    /// The part of its box that its label leaves free.
    pub(super) margins: Insets,
}

pub(super) enum Body {
    /// With the radius of its corners.
    Rect(f64),
    Ellipse,
    Diamond,
    Form(Form),
    Path(BezPath),
}

impl Body {
    pub(super) fn in_frame(self, frame: Rect) -> Geometry {
        let shape = Shape::new(frame);
        match self {
            Self::Rect(radius) => Geometry::Rect(Shape { radius, ..shape }),
            Self::Ellipse => Geometry::Ellipse(shape),
            Self::Diamond => Geometry::Diamond(shape),
            Self::Form(form) => Geometry::Rect(Shape { form: Some(form), ..shape }),
            Self::Path(path) => super::path(path),
        }
    }
}

/// The name and the style that draw.io has for a form.
pub(super) fn style_of(form: Form) -> Option<&'static str> {
    Some(match form {
        Form::Cylinder => "shape=cylinder3;boundedLbl=1;size=7",
        Form::Hexagon => "shape=hexagon;perimeter=hexagonPerimeter2;fixedSize=1;size=14",
        Form::LeanRight => {
            "shape=parallelogram;perimeter=parallelogramPerimeter;fixedSize=1;size=14"
        }
        Form::LeanLeft => {
            "shape=parallelogram;perimeter=parallelogramPerimeter;fixedSize=1;size=14;flipH=1"
        }
        Form::Trapezoid => "shape=trapezoid;perimeter=trapezoidPerimeter;fixedSize=1;size=14",
        Form::Funnel => "shape=trapezoid;perimeter=trapezoidPerimeter;fixedSize=1;size=14;flipV=1",
        Form::Subroutine => "shape=process;fixedSize=1;size=8",
        Form::Document => "shape=document;boundedLbl=1;size=0.15",
        Form::Note => "shape=note;size=8",
        Form::Flag | Form::Person => return None,
    })
}

/// `None` for a shape that a board lacks.
pub(super) fn figure(style: &Style<'_>, size: Size) -> Option<Figure> {
    let name = style.shape();
    let name = ["mxgraph.flowchart.", "mxgraph.basic."]
        .iter()
        .find_map(|it| name.strip_prefix(it))
        .unwrap_or(name);
    let body = |body| Figure { body, detail: BezPath::new(), margins: Insets::ZERO };
    let stretch = Affine::scale_non_uniform(size.width / 100.0, size.height / 100.0);
    let stretched = |path| stretch * parse(path);
    if let Some(own) = own_shape(name, style, size) {
        return Some(Figure {
            detail: stretched(detail(symbol(style).unwrap_or(name))),
            ..body(own)
        });
    }
    if let Some((outline, detail, margins)) = sized(name, style, size) {
        let outline = outline.map_or(Body::Rect(0.0), |it| Body::Path(parse(&it)));
        return Some(Figure { body: outline, detail: parse(&detail), margins });
    }
    let outline = Body::Path(stretched(outline(name)?));
    Some(Figure { detail: stretched(detail(name)), ..body(outline) })
}

pub(super) fn radius(style: &Style<'_>, size: Size) -> f64 {
    let arc = style.number("arcSize").map(f64::abs);
    let radius = match (style.is_on("rounded"), style.is_on("absoluteArcSize")) {
        (false, _) => 0.0,
        (true, true) => arc.unwrap_or(20.0) / 2.0,
        (true, false) => arc.unwrap_or(15.0) / 100.0 * size.min_side(),
    };
    radius.min(size.min_side() / 2.0)
}

fn parse(path: &str) -> BezPath {
    BezPath::from_svg(path).unwrap_or_default()
}

fn own_shape(name: &str, style: &Style<'_>, size: Size) -> Option<Body> {
    Some(match name {
        "" | "ext" | "label" | "rect" | "rectangle" | "plus" | "message" | "html" | "text" => {
            Body::Rect(radius(style, size))
        }
        "process" if style.shape() != name => Body::Rect(radius(style, size)),
        "terminator" => Body::Rect(size.min_side() / 2.0),
        "mxgraph.bpmn.task" | "mxgraph.bpmn.task2" => Body::Rect(10.0),
        "ellipse" | "doubleEllipse" | "orEllipse" | "sumEllipse" | "lineEllipse" | "umlEntity"
        | "umlControl" | "start_1" | "start_2" | "on-page_reference" | "summing_function"
        | "mxgraph.bpmn.event" => Body::Ellipse,
        "rhombus" | "decision" | "sortShape" | "sort" | "mxgraph.bpmn.gateway2" => Body::Diamond,
        "mxgraph.bpmn.shape" if style.get("background") == Some("gateway") => Body::Diamond,
        "mxgraph.bpmn.shape" => Body::Ellipse,
        "cylinder" | "cylinder2" | "cylinder3" | "datastore" | "database" => {
            Body::Form(Form::Cylinder)
        }
        "hexagon" | "preparation" => Body::Form(Form::Hexagon),
        "parallelogram" | "data" if style.is_on("flipH") => Body::Form(Form::LeanLeft),
        "parallelogram" | "data" => Body::Form(Form::LeanRight),
        "trapezoid" if style.is_on("flipV") => Body::Form(Form::Funnel),
        "trapezoid" => Body::Form(Form::Trapezoid),
        "manual_operation" => Body::Form(Form::Funnel),
        "process" | "process2" | "predefined_process" => Body::Form(Form::Subroutine),
        "document" | "document2" | "multi-document" => Body::Form(Form::Document),
        "note" | "note2" => Body::Form(Form::Note),
        "mxgraph.c4.person" | "mxgraph.c4.person2" => Body::Form(Form::Person),
        _ => return None,
    })
}

/// Shapes with a part whose size the style gives: the outline unless it is the box, the lines on it,
/// and the label's margins.
fn sized(name: &str, style: &Style<'_>, size: Size) -> Option<(Option<String>, String, Insets)> {
    let Size { width: w, height: h } = size;
    let given =
        |key, default: f64, most: f64| style.number(key).unwrap_or(default).max(0.0).min(most);
    let plain = |outline| (Some(outline), String::new(), Insets::ZERO);
    let (x, y) = (w / 2.0, h / 2.0);
    Some(match name {
        "step" => {
            let s = if style.is_on("fixedSize") {
                given("size", 20.0, w)
            } else {
                w * given("size", 0.2, 1.0)
            };
            plain(format!("M0 0H{0}L{w} {y}L{0} {h}H0L{s} {y}Z", w - s))
        }
        "card" => plain(format!("M{0} 0H{w}V{h}H0V{0}Z", given("size", 30.0, size.min_side()))),
        "manualInput" | "manual_input" => {
            plain(format!("M0 {}L{w} 0V{h}H0Z", given("size", 30.0, h)))
        }
        "loopLimit" | "loop_limit" => {
            let s = given("size", 20.0, x.min(h));
            plain(format!("M{s} 0H{}L{w} {s}V{h}H0V{s}Z", w - s))
        }
        "singleArrow" | "doubleArrow" | "mxgraph.arrows2.arrow" => {
            let (shaft, head) = match name {
                "mxgraph.arrows2.arrow" => (y * given("dy", 0.5, 1.0), given("dx", 0.5, w)),
                _ => (y * (1.0 - given("arrowWidth", 0.3, 1.0)), w * given("arrowSize", 0.2, 1.0)),
            };
            let (neck, under) = (w - head, h - shaft);
            let tail = if name == "doubleArrow" {
                format!("H{head}V{h}L0 {y}L{head} 0V{shaft}")
            } else {
                format!("H0V{shaft}")
            };
            plain(format!("M{neck} {shaft}V0L{w} {y}L{neck} {h}V{under}{tail}Z"))
        }
        "callout" => {
            let (tail, from) = (given("size", 30.0, h), w * given("position", 0.5, 1.0));
            let (to, tip, floor) =
                (w.min(from + given("base", 20.0, w)), w * given("position2", 0.5, 1.0), h - tail);
            let outline = format!("M0 0H{w}V{floor}H{to}L{tip} {h}L{from} {floor}H0Z");
            (Some(outline), String::new(), Insets::new(0.0, 0.0, 0.0, tail))
        }
        "cube" => {
            let s = given("size", 20.0, size.min_side());
            let outline = format!("M0 0H{}L{w} {s}V{h}H{s}L0 {}Z", w - s, h - s);
            let margin = if style.is_on("boundedLbl") { s } else { 0.0 };
            (
                Some(outline),
                format!("M0 0L{s} {s}H{w}M{s} {s}V{h}"),
                Insets::new(margin, margin, 0.0, 0.0),
            )
        }
        "component" | "module" => {
            let (long, tall) = if name == "module" { (20.0, 10.0) } else { (32.0, 12.0) };
            let (long, tall) = (given("jettyWidth", long, w), given("jettyHeight", tall, h / 4.0));
            let [one, two] = if name == "module" {
                [tall, 3.0 * tall]
            } else {
                [0.3 * h - tall / 2.0, 0.7 * h - tall / 2.0]
            };
            let side = long / 2.0;
            let outline = format!(
                "M{side} 0H{w}V{h}H{side}V{}H0V{two}H{side}V{}H0V{one}H{side}Z",
                two + tall,
                one + tall
            );
            let jetty = |top| format!("M{side} {top}H{long}v{tall}H{side}");
            (Some(outline), jetty(one) + &jetty(two), Insets::ZERO)
        }
        "internalStorage" | "internal_storage" => (
            None,
            format!("M{} 0V{h}M0 {}H{w}", given("dx", 20.0, w), given("dy", 20.0, h)),
            Insets::ZERO,
        ),
        "umlFrame" => {
            let (right, bottom) = (given("width", 60.0, w), given("height", 30.0, h));
            let tab = format!(
                "M{right} 0V{}L{} {bottom}H0",
                (bottom - 15.0).max(0.0),
                (right - 10.0).max(0.0)
            );
            (None, tab, Insets::new(0.0, 0.0, w - right, h - bottom))
        }
        _ => return None,
    })
}

/// Outlines that stretch, in a box of 100 by 100.
fn outline(name: &str) -> Option<&'static str> {
    Some(match name {
        "line" => "M0 50H100",
        "triangle" => "M0 0L100 50L0 100Z",
        "extract_or_measurement" | "acute_triangle" => "M50 0L100 100H0Z",
        "merge_or_storage" => "M0 0H100L50 100Z",
        "orthogonal_triangle" => "M0 0L100 100H0Z",
        "collate" => "M0 0H100L0 100H100Z",
        "pentagon" => "M50 0L100 38L81 100H19L0 38Z",
        "octagon" | "octagon2" => "M29 0H71L100 29V71L71 100H29L0 71V29Z",
        "star" => "M50 0L62 38H100L69 62L81 100L50 76L19 100L31 62L0 38H38Z",
        "cross" => "M40 0H60V40H100V60H60V100H40V60H0V40H40Z",
        "offPageConnector" | "off-page_reference" => "M0 0H100V62L50 100L0 62Z",
        "delay" => "M0 0H60C113 0 113 100 60 100H0Z",
        "display" => "M0 50L25 0H75C108 0 108 100 75 100H25Z",
        "or" => "M0 0C133 0 133 100 0 100Z",
        "xor" => "M0 0C133 0 133 100 0 100Q50 50 0 0Z",
        "dataStorage" | "stored_data" => "M10 0H100Q80 50 100 100H10Q-10 50 10 0Z",
        "direct_data" => "M10 0H90Q110 50 90 100H10Q-10 50 10 0Z",
        "tape" | "paper_tape" => "M0 15Q25 45 50 15T100 15V85Q75 55 50 85T0 85Z",
        "cloud" => {
            "M22 32C22 6 50 2 60 20C74 4 94 22 86 42C106 50 102 80 80 78C74 100 48 100 40 84C26 96 10 86 14 70C-6 62 0 32 22 32Z"
        }
        "actor" => "M0 100C0 60 10 42 50 42C28 42 28 0 50 0S72 42 50 42C90 42 100 60 100 100Z",
        "umlActor" => {
            "M25 12.5A25 12.5 0 1 1 75 12.5A25 12.5 0 1 1 25 12.5ZM50 25V67M0 33H100M50 67L0 100M50 67L100 100"
        }
        "umlBoundary" => "M17 50A41.5 50 0 1 1 100 50A41.5 50 0 1 1 17 50ZM0 25V75M0 50H17",
        "umlDestroy" => "M0 0L100 100M100 0L0 100",
        "crossbar" => "M0 0V100M100 0V100M0 50H100",
        "curlyBracket" => {
            "M100 0Q50 0 50 10M50 10V42M50 42Q50 50 0 50M0 50Q50 50 50 58M50 58V90M50 90Q50 100 100 100"
        }
        "annotation_1" => "M100 0H0M0 0V100M0 100H100",
        "annotation_2" => "M100 0H50M50 0V100M50 100H100M0 50H50",
        _ => return None,
    })
}

/// The symbol inside a shape of BPMN.
pub(super) fn symbol<'a>(style: &Style<'a>) -> Option<&'a str> {
    let mut symbols = ["gwType", "symbol", "taskMarker"].iter().filter_map(|key| style.get(key));
    let symbol = symbols.find(|it| !matches!(*it, "none" | "general" | "abstract"));
    let symbol = symbol.filter(|_| style.shape().starts_with("mxgraph.bpmn."))?;
    Some(if symbol == "message" { "envelope" } else { symbol })
}

/// Lines on a shape, in the same box.
pub(super) fn detail(name: &str) -> &'static str {
    match name {
        "message" => "M0 0L50 50L100 0",
        "envelope" => "M22 32H78V68H22V32L50 52L78 32",
        "exclusive" | "exclusiveGw" => "M36 36L64 64M64 36L36 64",
        "parallel" | "parallelGw" => "M50 28V72M28 50H72",
        "timer" => "M18 50A32 32 0 1 1 82 50A32 32 0 1 1 18 50M50 28V50H66",
        "plus" => "M50 15V85M15 50H85",
        "orEllipse" => "M50 0V100M0 50H100",
        "sumEllipse" | "summing_function" => "M15 15L85 85M85 15L15 85",
        "lineEllipse" | "sortShape" | "sort" => "M0 50H100",
        "doubleEllipse" => "M6 50A44 44 0 1 1 94 50A44 44 0 1 1 6 50",
        "umlEntity" => "M12 100H88",
        "umlControl" => "M62 -10L45 0L62 12",
        "direct_data" => "M90 0Q70 50 90 100",
        _ => "",
    }
}
