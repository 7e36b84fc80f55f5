//! Graphs whose boxes have a name over smaller words, as in C4.
//!
//! A library reads them, and the layout of flowcharts places them, so that lines go around boxes.

use inkgate_color::Color;
use inkgate_document::{
    ASCENT, Align, Arrowheads, Dash, Geometry, Groups, Head, Measure, Object, Paint, Style, Text,
};
use kurbo::{Point, Rect, Size, Vec2};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::graph::{Edge, Graph};
use crate::mermaid::{Kind, plain_text};
use crate::objects::palette;
use crate::{
    Body, Diagram, DiagramError, EndRoom, Key, Label, Look, Medium, Pixels, Site, Spacing, Symbol,
    Tips,
};

/// The width at which a card's words wrap.
const TEXT_WIDTH: f64 = 200.0;
/// What a card has around its words beyond the least that objects keep.
const AIR: Size = Size::new(12.0, 16.0);
/// Between a card's texts.
const GAP: f64 = 4.0;

/// Cards, the zones around them, and the links between them. Texts may have Mermaid's markup.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CardGraph {
    /// Stands over it.
    pub title: String,
    /// Its boxes and zones.
    pub cards: Vec<Card>,
    /// Its arrows.
    pub links: Vec<CardLink>,
}

/// A box, or a zone if that is its symbol.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Card {
    /// No other card has it.
    pub id: String,
    /// The id of the zone that it lies in.
    pub zone: Option<String>,
    /// Its shape.
    pub symbol: Symbol,
    /// Its name, its kind and its description. Any may be empty.
    pub texts: [String; 3],
    /// Its colours.
    pub colors: CardColors,
}

/// An arrow between two cards.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CardLink {
    /// The ids of the card that should stand higher, and of the other.
    pub ends: [String; 2],
    /// Whether each of those ends has a head.
    pub heads: [bool; 2],
    /// Its label.
    pub text: String,
    /// Its colours.
    pub colors: CardColors,
}

/// CSS colours. The palette has one for any that is absent or invalid.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CardColors {
    /// Of the inside.
    pub fill: Option<String>,
    /// Of the outline or the line.
    pub stroke: Option<String>,
    /// Of the words.
    pub text: Option<String>,
}

impl CardGraph {
    /// Lays it out. A card's words are texts in a group with its shape.
    pub fn objects(&self, fonts: &dyn Measure) -> std::result::Result<Vec<Object>, DiagramError> {
        let boxes = self.cards.iter().filter(|card| card.symbol != Symbol::Zone);
        let stacks = boxes.map(|card| Ok((&*card.id, Stack::of(card, fonts)?)));
        let medium = Cards { pixels: Pixels(fonts), stacks: stacks.collect::<Result<_>>()? };
        let title = Some(Label::plain(&plain_text(&self.title)?)?);
        let diagram = Diagram { title, kind: Kind::Flowchart, body: Body::Graph(self.graph()?) };
        let mut plan = diagram.lay_out(&medium).finish()?;
        for block in &mut plan.blocks {
            if matches!(&block.key, Key::Given(id) if medium.stacks.contains_key(&**id)) {
                block.label.text.clear();
            }
        }
        let drawing = plan.draw(Site::default(), fonts);
        let stacks =
            drawing.nodes.iter().filter_map(|(key, id)| Some((id, medium.stacks.get(&**key)?)));
        let stacks: FxHashMap<_, _> = stacks.collect();
        let with_words = |(mut object, _): (Object, _)| {
            let Some(stack) = stacks.get(&object.id) else { return vec![object] };
            object.groups = Groups::from_iter([object.id.clone()]);
            let words = stack.on(&object, fonts);
            [object].into_iter().chain(words).collect()
        };
        Ok(drawing.created.into_iter().flat_map(with_words).collect())
    }

    /// A box's label is its id, by which [`Cards`] finds its words.
    fn graph(&self) -> Result<Graph> {
        let mut graph = Graph::default();
        for card in &self.cards {
            let node = graph.node(&card.id, card.symbol)?;
            let label = &mut graph.nodes[node].label;
            if card.symbol == Symbol::Zone {
                let lines = card.texts.iter().filter(|it| !it.is_empty()).map(|it| plain_text(it));
                *label = Label::plain(&lines.collect::<Result<Vec<_>>>()?.join("\n"))?;
            }
            let dash = (card.symbol == Symbol::Zone).then_some(Dash::Dashed);
            label.look = Look { dash, ..card.colors.look() };
        }
        let find = |graph: &Graph, id: &str| {
            let unknown = || DiagramError::invalid(format_args!("nothing has the id \"{id:.60}\""));
            graph.find(id).ok_or_else(unknown)
        };
        for (zone, id) in self.cards.iter().filter_map(|it| Some((it.zone.as_ref()?, &it.id))) {
            graph.adopt(find(&graph, zone)?, find(&graph, id)?);
        }
        for CardLink { ends: [from, to], heads, text, colors } in &self.links {
            let label = Label { look: colors.look(), ..Label::plain(&plain_text(text)?)? };
            let tips = Tips { at: Arrowheads::at(*heads), ..Tips::ARROW };
            graph.connect(Edge::new(find(&graph, from)?, find(&graph, to)?, label, tips))?;
        }
        graph.checked()
    }
}

impl CardColors {
    fn look(&self) -> Look {
        let [fill, stroke, text] = [&self.fill, &self.stroke, &self.text]
            .map(|name| name.as_deref().and_then(|name| name.parse::<Color>().ok()));
        let paint = |color| Paint(Some(color));
        Look { fill: fill.map(paint), stroke: stroke.map(paint), text, ..Look::default() }
    }
}

/// A card's texts, one under the other. The middle of its top edge is the origin.
struct Stack {
    texts: Vec<Object>,
    height: f64,
}

impl Stack {
    fn of(card: &Card, fonts: &dyn Measure) -> Result<Self> {
        let (mut texts, mut top) = (Vec::new(), 0.0);
        for (text, (font_size, bold)) in
            card.texts.iter().zip([(16.0, true), (12.0, false), (14.0, false)])
        {
            let text = plain_text(text)?;
            if text.is_empty() {
                continue;
            }
            let (y, max_width) = (top + ASCENT * font_size, Some(TEXT_WIDTH));
            let text = Text {
                align: Align::Center,
                max_width,
                ..Text::new((0.0, y).into(), text, font_size)
            };
            let style = Style { bold, stroke: Paint::NONE, ..Style::default() };
            let object = Object { style, ..Object::new("", Geometry::Text(text)) };
            top += object.frame(fonts).height() + GAP;
            texts.push(object);
        }
        Ok(Self { texts, height: (top - GAP).max(0.0) })
    }

    /// The texts where `shape` would have its own, and in the colour of that.
    fn on(&self, shape: &Object, fonts: &dyn Measure) -> Vec<Object> {
        let middle = shape.text_slot(fonts).map_or(Point::ZERO, |slot| slot.frame.center());
        let mut texts = self.texts.clone();
        for (index, text) in texts.iter_mut().enumerate() {
            text.id = format!("{}-{index}", shape.id).into();
            text.groups.clone_from(&shape.groups);
            text.translate(middle.to_vec2() - Vec2::new(0.0, self.height / 2.0));
            text.style.fill = Paint(Some(shape.text_color()));
        }
        texts
    }
}

/// Measures as [`Pixels`] does, but a card by its stack.
struct Cards<'a> {
    pixels: Pixels<'a>,
    stacks: FxHashMap<&'a str, Stack>,
}

impl Medium for Cards<'_> {
    fn spacing(&self) -> Spacing {
        self.pixels.spacing()
    }

    fn block(&self, symbol: Symbol, label: &Label) -> Size {
        let is_card = !matches!(symbol, Symbol::Zone | Symbol::Text);
        let Some(stack) = self.stacks.get(&*label.text).filter(|_| is_card) else {
            return self.pixels.block(symbol, label);
        };
        let shape = palette::block(symbol, label, Rect::new(0.0, 0.0, 1e7, 0.0), None);
        (shape.size_around(Size::new(TEXT_WIDTH, stack.height) + AIR) / 2.0).ceil() * 2.0
    }

    fn caption(&self, label: &Label, is_beside: bool) -> Size {
        self.pixels.caption(label, is_beside)
    }

    fn end(&self, label: &Label, end: usize, head: Option<Head>) -> EndRoom {
        self.pixels.end(label, end, head)
    }
}
