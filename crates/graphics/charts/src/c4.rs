//! The library's reading of a C4 diagram, as cards. Its own layout is a grid that ignores the
//! relationships, whose lines then run through the boxes.

use std::collections::{HashMap, HashSet};

use inkgate_diagram::{Card, CardColors, CardGraph, CardLink, Symbol};
use inkgate_document::Form;
use serde_json::Value;

use crate::model::text;
use crate::relationships::unmarked;

/// The boundary that the library puts around everything.
const OUTERMOST: &str = "global";
/// Each a fill and an outline.
const OWN: [&str; 2] = ["#dbeafe", "#1e40af"];
const PERSON: [&str; 2] = ["#ede9fe", "#5b21b6"];
const EXTERNAL: [&str; 2] = ["#e2e8f0", "#64748b"];
const BOUNDARY: [&str; 2] = ["#f8fafc", "#94a3b8"];

/// `title` is that of the front matter, if the diagram states none.
pub(crate) fn cards(model: &Value, title: Option<&str>) -> CardGraph {
    let list = |name: &str| model[name].as_array().into_iter().flatten();
    let boundaries = list("boundaries").filter(|it| it["alias"] != OUTERMOST).map(boundary);
    let is_numbered = model["c4Type"] == "C4Dynamic";
    // `UpdateRelStyle` reaches only the first with its ends, and is meant for them all.
    let mut firsts = HashMap::new();
    let links = list("rels").zip(1..).map(|(it, number)| {
        let ends = [unmarked(&text(&it["from"])).to_owned(), text(&it["to"])];
        link(it, firsts.entry(ends).or_insert(it), is_numbered.then_some(number))
    });
    let (mut zones, mut boxes) =
        (Vec::from_iter(boundaries), Vec::from_iter(list("shapes").map(element)));
    rename_zones_with_ids_of_boxes(&mut zones, &mut boxes);
    CardGraph {
        title: given(model, "title").or(title.map(str::to_owned)).unwrap_or_default(),
        cards: zones.into_iter().chain(boxes).collect(),
        links: links.collect(),
    }
}

/// A boundary and an element may have the same alias, by which a relationship means the element.
fn rename_zones_with_ids_of_boxes(zones: &mut [Card], boxes: &mut [Card]) {
    let taken: HashSet<_> = boxes.iter().map(|it| it.id.clone()).collect();
    let rename = |id: &mut String| {
        if taken.contains(id) {
            id.push_str(", the boundary");
        }
    };
    zones.iter_mut().map(|it| &mut it.id).for_each(rename);
    zones.iter_mut().chain(boxes).filter_map(|it| it.zone.as_mut()).for_each(rename);
}

fn boundary(boundary: &Value) -> Card {
    let kind = text(&boundary["type"]);
    // The library writes the kinds that it supplies in capitals.
    let kind = match &*kind {
        "ENTERPRISE" | "SYSTEM" | "CONTAINER" => kind[..1].to_owned() + &kind[1..].to_lowercase(),
        _ => kind,
    };
    card(boundary, Symbol::Zone, &kind, BOUNDARY)
}

fn element(element: &Value) -> Card {
    // Such as "external_container_db".
    let name = text(&element["typeC4Shape"]);
    let is = |part: &str| name.split('_').any(|it| it == part);
    let kinds = [("person", "Person"), ("container", "Container"), ("component", "Component")];
    let kind = kinds.into_iter().find(|(part, _)| is(part)).map_or("Software System", |it| it.1);
    let (symbol, colors) = match () {
        () if is("person") => (Symbol::Form(Form::Person), PERSON),
        () if is("db") => (Symbol::Form(Form::Cylinder), OWN),
        () if is("queue") => (Symbol::Stadium, OWN),
        () => (Symbol::Rounded, OWN),
    };
    let kind = match text(&element["techn"]) {
        technology if technology.is_empty() => kind.to_owned(),
        technology => format!("{kind}: {technology}"),
    };
    card(element, symbol, &kind, if is("external") { EXTERNAL } else { colors })
}

fn card(part: &Value, symbol: Symbol, kind: &str, [fill, stroke]: [&str; 2]) -> Card {
    let own_fill = given(part, "bgColor");
    // An outline follows a fill that the author chose.
    let stroke = given(part, "borderColor").or(own_fill.is_none().then(|| stroke.to_owned()));
    let fill = own_fill.or(Some(fill.to_owned()));
    Card {
        id: text(&part["alias"]),
        zone: given(part, "parentBoundary").filter(|it| it != OUTERMOST),
        symbol,
        texts: [text(&part["label"]), bracketed(kind), text(&part["descr"])],
        colors: CardColors { fill, stroke, text: given(part, "fontColor") },
    }
}

fn link(relationship: &Value, style: &Value, number: Option<usize>) -> CardLink {
    let [from, to, label, technology, description] =
        ["from", "to", "label", "techn", "descr"].map(|key| text(&relationship[key]));
    let from = unmarked(&from).to_owned();
    let (ends, heads) = match relationship["type"].as_str() {
        Some("birel") => ([from, to], [true, true]),
        Some("rel_b") => ([to, from], [false, true]),
        Some("rel_u") => ([to, from], [true, false]),
        _ => ([from, to], [false, true]),
    };
    let label = number.map(|number| format!("{number}: ")).unwrap_or_default() + &label;
    let lines = [label, bracketed(&technology), description];
    let text = Vec::from_iter(lines.into_iter().filter(|line| !line.is_empty())).join("\n");
    let [stroke, color] = ["lineColor", "textColor"].map(|key| given(style, key));
    CardLink { ends, heads, text, colors: CardColors { fill: None, stroke, text: color } }
}

fn given(part: &Value, key: &str) -> Option<String> {
    Some(text(&part[key])).filter(|it| !it.is_empty())
}

fn bracketed(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("[{text}]") }
}
