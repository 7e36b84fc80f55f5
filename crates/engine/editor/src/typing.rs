//! Editing an object's text in place.
//!
//! The interface's text field has the caret, the input method and its own undo. Every change in it
//! is stored at once, and all of them make one step of the board's history.

use inkgate_board::Board;
use inkgate_color::Color;
use inkgate_document::{
    ASCENT, Align, FontFamily, Geometry, Id, LINE_HEIGHT, Object, Rows, Text, TextPart, limits,
};
use kurbo::{Affine, Point, Rect, Vec2};

use crate::context::EditorContext;
use crate::hit::Contact;
use crate::{Editor, Key, Tool};

/// How near to a hollow shape's centre, as a part of its size, a click means "in this shape".
const HEART: f64 = 0.3;
/// How near to a connector's end, in pixels of the screen, a click means the label there.
const NEAR_END: f64 = 24.0;

pub(crate) struct Typing {
    /// The object as last seen. New text is not on the board until it has a letter, and if a client
    /// deletes the object, the next letter brings it back.
    object: Object,
    part: TextPart,
    run: u64,
}

/// Where the text field goes, and how it looks.
#[derive(Clone, Debug, PartialEq)]
pub struct TextField {
    /// The object. Another id is another field.
    pub id: Id,
    /// Which of its texts. Another one is another field too.
    pub part: TextPart,
    /// Whether Tab goes on to another of them.
    pub has_next: bool,
    /// From one baseline to the next, in font sizes.
    pub line_height: f64,
    /// The words so far.
    pub text: String,
    /// The box around the lines, before `transform`.
    pub frame: Rect,
    /// To the viewport.
    pub transform: Affine,
    /// Longer lines wrap.
    pub max_width: Option<f64>,
    /// In pixels, before `transform`.
    pub font_size: f64,
    /// The typeface.
    pub family: FontFamily,
    /// Whether it is bold.
    pub bold: bool,
    /// Whether it is italic.
    pub italic: bool,
    /// How the lines stand.
    pub align: Align,
    /// The letters' colour.
    pub color: Color,
    /// Whether it stands on a card, as a marker's note and a connector's text do.
    pub has_card: bool,
    /// Whether it is a marker's note.
    pub is_note: bool,
}

impl TextField {
    /// Whether this key ends the typing. None does while an input method is composing, since its
    /// Enter confirms a word and its Escape drops one.
    pub fn ends_on(&self, key: &Key) -> bool {
        match &*key.chord() {
            "Escape" | "Ctrl+Enter" => true,
            "Enter" => self.is_note,
            _ => false,
        }
    }
}

impl Editor {
    /// The text field, while there is one.
    pub fn text_field(&self, board: &Board) -> Option<TextField> {
        let (object, part) = (self.typing_object(board)?, self.typed_part());
        let slot = object.part_slot(part, board.fonts())?;
        let is_note = matches!(object.geometry, Geometry::Marker(_));
        Some(TextField {
            id: object.id.clone(),
            part,
            has_next: next_part(object, part).is_some(),
            line_height: if part == TextPart::Rows { Rows::LINE_HEIGHT } else { LINE_HEIGHT },
            text: slot.block.text.to_owned(),
            frame: slot.frame,
            transform: Affine::from(self.camera.transform()) * object.placement(board.fonts()),
            max_width: slot.block.max_width,
            font_size: slot.block.size,
            family: slot.block.family,
            bold: slot.block.bold,
            italic: slot.block.italic,
            align: slot.align,
            color: if is_note { Color::INK } else { object.text_color() },
            has_card: !object.geometry.is_bindable(),
            is_note,
        })
    }

    /// The text field of `part` now holds `text`. A field can outlast the Tab that leaves it.
    pub fn type_text(&mut self, board: &mut Board, part: TextPart, text: &str) {
        let is_at_end = TextPart::ENDS.contains(&part);
        let limit = if is_at_end { limits::NAME_LENGTH } else { limits::TEXT_LENGTH };
        let text: String = text.chars().take(limit).collect();
        self.change_typed(board, |object| {
            if let Some(words) = object.text_part_mut(part) {
                *words = text;
            }
        });
    }

    /// Goes on to the object's next text, in the same undo step.
    pub fn type_in_next(&mut self, board: &Board) {
        let next = self.typing_object(board).and_then(|it| next_part(it, self.typed_part()));
        if let Some((typing, next)) = self.typing.as_mut().zip(next) {
            typing.part = next;
            self.revision += 1;
        }
    }

    /// Closes the text field. Text or rows with no words in them are deleted.
    pub fn stop_typing(&mut self, board: &mut Board) {
        let stored = self.typed_in().and_then(|id| board.view().get(id));
        if stored.is_some_and(|placed| has_blank_rows(&placed.object)) {
            self.type_text(board, TextPart::Rows, "");
        }
        let Some(Typing { object, run, .. }) = self.typing.take() else { return };
        self.revision += 1;
        let stored = board.view().get(&object.id);
        if stored.is_some_and(|placed| is_blank_text(&placed.object)) {
            let mut draft = board.draft();
            draft.remove(&object.id);
            let edit = draft.finish();
            self.commit_run(board, run, edit);
        }
        if self.tool == Tool::Select {
            self.select(board, [object.id]);
        }
    }

    /// The object whose text is being typed.
    pub fn typed_in(&self) -> Option<&Id> {
        self.typing.as_ref().map(|typing| &typing.object.id)
    }

    pub(crate) fn typed_part(&self) -> TextPart {
        self.typing.as_ref().map_or(TextPart::Main, |typing| typing.part)
    }

    pub(crate) fn typing_object<'a>(&'a self, board: &'a Board) -> Option<&'a Object> {
        let last_seen = &self.typing.as_ref()?.object;
        Some(board.view().get(&last_seen.id).map_or(last_seen, |placed| &placed.object))
    }

    /// Changes the object that is being typed in, as a part of the typing's undo step.
    pub(crate) fn change_typed(&mut self, board: &mut Board, change: impl FnOnce(&mut Object)) {
        let Some(mut object) = self.typing_object(board).cloned() else { return };
        let Some(typing) = &mut self.typing else { return };
        self.fitting.change(&mut object, board.fonts(), change);
        typing.object = object.clone();
        let (run, mut draft) = (typing.run, board.draft());
        if draft.get(&object.id).is_some() {
            draft.replace(object);
        } else if !is_blank_text(&object) {
            draft.insert(board.focus().page(), object);
        }
        let edit = draft.finish();
        self.commit_run(board, run, edit);
    }

    pub(crate) fn write_in_selection(&mut self, board: &mut Board, part: TextPart) {
        let only = self.context(board).only().filter(|it| it.text_part(part).is_some());
        if let Some(object) = only.cloned() {
            self.start_typing(board, object, part);
        }
    }

    /// Edits the text of what is at a point of the page, or starts new text there.
    pub(crate) fn write_at(&mut self, board: &mut Board, at: Point) {
        let context = self.context(board);
        let meant = context.pick(at).filter(|(object, contact)| {
            let bounds = object.bounds(context.fonts());
            let heart = Rect::from_center_size(bounds.center(), bounds.size() * 2.0 * HEART);
            let is_roomy = bounds.area() > crate::hit::LARGEST_TO_AIM_INTO;
            let is_meant = *contact == Contact::Line || !is_roomy || heart.contains(at);
            object.text().is_some() && is_meant
        });
        let object = meant.map(|(object, _)| object.clone()).or_else(|| {
            let mut text = context.make(Tool::Text, board.new_id(), at, at)?;
            let size = crate::property::font_size(&text).unwrap_or(Text::default_size());
            let baseline = at + Vec2::new(0.0, (ASCENT - LINE_HEIGHT / 2.0) * size);
            text.translate(context.tidy_point(baseline) - at);
            Some(text)
        });
        if let Some(object) = object.filter(|_| !board.is_read_only()) {
            let part = part_at(context, &object, at);
            self.start_typing(board, object, part);
        }
    }

    /// Edits the note of the marker at a point of the page, or places the next marker there.
    pub(crate) fn mark_at(&mut self, board: &mut Board, at: Point) {
        let context = self.context(board);
        let is_marker = |it: &Object| matches!(it.geometry, Geometry::Marker(_)) && !it.locked;
        let marker =
            context.pick_among(at, is_marker).map(|(marker, _)| marker.clone()).or_else(|| {
                let at = context.tidy_point(at);
                let mut marker = [context.make(Tool::Marker, board.new_id(), at, at)?];
                context.number_markers(&mut marker);
                marker.into_iter().next()
            });
        if let Some(marker) = marker {
            self.start_typing(board, marker, TextPart::Main);
            self.change_typed(board, |_| {});
        }
    }

    fn start_typing(&mut self, board: &mut Board, object: Object, part: TextPart) {
        self.select(board, [object.id.clone()]);
        self.typing = Some(Typing { object, part, run: self.new_run() });
    }
}

/// A header leads to its rows, where Tab starts a column. A connector's three texts make a round.
fn next_part(object: &Object, part: TextPart) -> Option<TextPart> {
    let order: &[_] = match part {
        TextPart::Main => &[TextPart::Rows, TextPart::From],
        TextPart::Rows => &[],
        TextPart::From => &[TextPart::To],
        TextPart::To => &[TextPart::Main],
    };
    order.iter().copied().find(|next| object.text_part(*next).is_some())
}

/// The text that a click at a point of the page means.
fn part_at(context: EditorContext<'_>, object: &Object, at: Point) -> TextPart {
    let (fonts, at) = (context.fonts(), object.placement(context.fonts()).inverse() * at);
    if let Some(table) = object.table(fonts) {
        return if at.y > table.header.y1 { TextPart::Rows } else { TextPart::Main };
    }
    let on_words = object.captions(fonts).find(|(_, caption)| caption.frame.contains(at));
    let near_end = || {
        let course = &object.geometry.as_connector()?.course;
        let [from, middle, to] = [0.0, 0.5, 1.0].map(|share| course.at(share).0.distance(at));
        let reach = (NEAR_END * context.pixel()).min(middle / 2.0);
        TextPart::ENDS.into_iter().zip([from, to]).find(|(_, it)| *it < reach).map(|it| it.0)
    };
    on_words.map(|(part, _)| part).or_else(near_end).unwrap_or_default()
}

fn is_blank_text(object: &Object) -> bool {
    matches!(&object.geometry, Geometry::Text(text) if text.text.trim().is_empty())
}

fn has_blank_rows(object: &Object) -> bool {
    object.text_part(TextPart::Rows).is_some_and(|rows| !rows.is_empty() && rows.trim().is_empty())
}
