//! The tools, and the object that each one makes.

use inkgate_document::{Align, Connector, Geometry, Id, Marker, Object, Path, Shape, Text};
use kurbo::{Point, Rect};

use crate::context::EditorContext;

/// What a press on the board does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    /// Selects, moves, resizes and turns.
    #[default]
    Select,
    /// Pans.
    Hand,
    /// Draws a rectangle.
    Rectangle,
    /// Draws a diamond.
    Diamond,
    /// Draws an ellipse.
    Ellipse,
    /// Draws an arrow, bound to the shapes at its ends.
    Arrow,
    /// Draws a line.
    Line,
    /// Draws freehand.
    Pen,
    /// Draws freehand, wide and see-through.
    Highlighter,
    /// Starts text.
    Text,
    /// Places the next numbered marker, and starts its note.
    Marker,
    /// Deletes what it passes over.
    Eraser,
    /// Types, selects and draws on the grid of cells.
    Cells,
}

impl Tool {
    /// Its name in the interface.
    pub fn name(self) -> &'static str {
        match self {
            Self::Select => "Select",
            Self::Hand => "Hand",
            Self::Rectangle => "Rectangle",
            Self::Diamond => "Diamond",
            Self::Ellipse => "Ellipse",
            Self::Arrow => "Arrow",
            Self::Line => "Line",
            Self::Pen => "Pen",
            Self::Highlighter => "Highlighter",
            Self::Text => "Text",
            Self::Marker => "Numbered marker",
            Self::Eraser => "Eraser",
            Self::Cells => "Text cells",
        }
    }

    /// Whether it changes the board, which a read-only one refuses.
    pub(crate) fn edits(self) -> bool {
        !matches!(self, Self::Select | Self::Hand | Self::Cells)
    }

    /// Whether it gives way to [`Tool::Select`] once it has made its object.
    pub(crate) fn is_used_once(self) -> bool {
        use Tool::{Arrow, Diamond, Ellipse, Line, Rectangle, Text};
        matches!(self, Rectangle | Diamond | Ellipse | Arrow | Line | Text)
    }

    /// What it makes of a drag between two points.
    fn geometry(self, from: Point, to: Point) -> Option<Geometry> {
        let shape = || Shape::new(Rect::from_points(from, to));
        let Point { x, y } = from;
        Some(match self {
            Self::Rectangle => Geometry::Rect(shape()),
            Self::Diamond => Geometry::Diamond(shape()),
            Self::Ellipse => Geometry::Ellipse(shape()),
            Self::Arrow | Self::Line => {
                Geometry::Connector(Connector::new(from.into(), to.into()).into())
            }
            Self::Pen | Self::Highlighter => Geometry::Path(Path::default()),
            Self::Text => Geometry::Text(Text {
                x,
                y,
                text: String::new(),
                font_size: Text::default_size(),
                align: Align::Left,
                max_width: None,
                spans: Vec::new(),
            }),
            Self::Marker => Geometry::Marker(Marker { x, y, number: 1, ..Marker::default() }),
            _ => return None,
        })
    }
}

impl EditorContext<'_> {
    /// The object that `tool` makes between two points, in the style that the person last chose.
    pub(crate) fn make(self, tool: Tool, id: Id, from: Point, to: Point) -> Option<Object> {
        let mut object = Object::new(id, tool.geometry(from, to)?);
        self.editor.palette.of(tool).apply(&mut object, self.fonts());
        if let (Tool::Line, Geometry::Connector(line)) = (tool, &mut object.geometry) {
            line.set_heads([None; 2]);
        }
        Some(object)
    }
}
