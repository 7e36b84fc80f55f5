//! A diagram read back from its objects, with all that has been done to them since it was drawn.

mod export;
mod graph;
mod left_out;
mod nodes;
mod sequence;
mod update;

use std::collections::BTreeMap;
use std::rc::Rc;

use inkgate_document::{Connector, Drawn, Geometry, Id, Object, Rows, TextPart};
use rustc_hash::FxHashMap;

use crate::declaration::{Declaration, Role};
use crate::mermaid::{self, Kind};
use crate::objects::palette;
use crate::{Body, Diagram, DiagramId, Direction, Label, Stamp, Symbol, Tips, limits};
pub use export::MermaidExport;
pub use left_out::LeftOut;
pub use update::Addition;

/// What a page has of one diagram.
pub struct Present<'a> {
    /// The id that it was drawn with.
    pub id: String,
    /// Which of the diagrams with that id it is.
    pub stamp: Stamp,
    /// In the order of the diagram's statements.
    parts: Vec<Part<'a>>,
    others: Rc<Others<'a>>,
}

/// An object that the diagram drew.
struct Part<'a> {
    object: &'a Object,
    record: &'a Drawn,
    declaration: Declaration,
}

/// The objects of the page that are no diagram's, each with its place in the stack.
#[derive(Default)]
struct Others<'a> {
    shapes: FxHashMap<&'a Id, (usize, &'a Object)>,
    /// The connectors at each object.
    connectors: FxHashMap<&'a Id, Vec<(usize, &'a Object)>>,
}

impl<'a> Present<'a> {
    /// The diagrams among the objects of a page, by their ids.
    pub fn all(objects: impl Iterator<Item = &'a Object>) -> Vec<Self> {
        let (mut diagrams, mut rest) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for object in objects {
            match Part::of(object) {
                Some((stamp, part)) => {
                    diagrams
                        .entry((part.declaration.diagram.clone(), stamp))
                        .or_default()
                        .push(part);
                }
                None => rest.push(object),
            }
        }
        let others = Rc::new(Others::new(if diagrams.is_empty() { &[] } else { &rest }));
        let present = |((id, stamp), mut parts): (_, Vec<Part<'a>>)| {
            parts.sort_by_key(|part| part.declaration.rank);
            Self { id, stamp, parts, others: Rc::clone(&others) }
        };
        diagrams.into_iter().map(present).collect()
    }

    /// The objects that it drew.
    pub fn members(&self) -> impl Iterator<Item = &'a Object> {
        self.parts.iter().map(|part| part.object)
    }

    /// Its Mermaid. `None` if no node or participant is left.
    pub fn to_mermaid(&self) -> Option<String> {
        let (kind, flow) = self.header();
        let body = match kind {
            Kind::Sequence => Body::Sequence(sequence::read(&self.parts)?),
            _ => Body::Graph(graph::read(self, flow)?.graph),
        };
        let title = self.parts.iter().find(|part| part.declaration.role == Role::Title);
        Some(mermaid::write(&Diagram { title: title.map(Part::label), kind, body }))
    }

    /// That of most parts: a locked one keeps the record that it had.
    fn header(&self) -> (Kind, Direction) {
        let mut votes = BTreeMap::<_, usize>::new();
        for Part { declaration, .. } in &self.parts {
            *votes.entry((declaration.kind, declaration.flow)).or_default() += 1;
        }
        votes.into_iter().max_by_key(|(_, votes)| *votes).unwrap_or_default().0
    }
}

impl<'a> Part<'a> {
    fn of(object: &'a Object) -> Option<(Stamp, Self)> {
        let record = object.drawn.as_deref()?;
        let declaration = Declaration::of(record)?;
        let stamp = DiagramId::new(&declaration.diagram, std::iter::empty()).stamp_of(object)?;
        Some((stamp, Self { object, record, declaration }))
    }

    /// Its words as they are, and the look that its author chose. Drawing it again keeps the
    /// person's colours by itself, so of their look only a line's pattern counts, which has meaning.
    fn label(&self) -> Label {
        let mut look = mermaid::look(&self.declaration.css);
        let dash = self.object.style.dash;
        if self.connector().is_some() && dash != self.record.object.style.dash {
            look.dash = Some(dash);
        }
        Label { look, ..wording(self.object) }
    }

    fn symbol(&self) -> Symbol {
        let (now, drawn) = (palette::symbol(self.object), palette::symbol(&self.record.object));
        self.declaration.symbol.filter(|it| now == drawn || *it == Symbol::Zone).unwrap_or(now)
    }

    fn connector(&self) -> Option<&'a Connector> {
        self.object.geometry.as_connector()
    }
}

impl<'a> Others<'a> {
    fn new(objects: &[&'a Object]) -> Self {
        let mut others = Self::default();
        for (place, object) in objects.iter().copied().enumerate() {
            if object.geometry.as_shape().is_some() || matches!(object.geometry, Geometry::Text(_))
            {
                others.shapes.insert(&object.id, (place, object));
            }
            for end in object.bindings() {
                others.connectors.entry(end).or_default().push((place, object));
            }
        }
        others
    }
}

/// An object's text as Mermaid can hold it: with single spaces, and not too long.
pub(crate) fn words(object: &Object) -> String {
    let line = |line: &str| line.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
    let lines: Vec<_> = object.text().unwrap_or_default().lines().map(line).collect();
    lines.join("\n").chars().take(limits::TEXT).collect::<String>().trim().to_owned()
}

/// All of an object's texts, with no look.
fn wording(object: &Object) -> Label {
    let part = |part| object.text_part(part).unwrap_or_default().to_owned();
    let (rows, ends) = (Rows(part(TextPart::Rows)), TextPart::ENDS.map(part));
    Label { text: words(object), rows, ends, ..Label::default() }
}

fn tips(connector: &Connector) -> Tips {
    Tips::new(connector.heads())
}
