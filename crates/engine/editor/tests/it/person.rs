//! Someone at an editor. The view starts at 100% on the origin, so points are points of the page.

use std::rc::Rc;

use inkgate_access::ProjectId;
use inkgate_board::{Board, Identity};
use inkgate_document::{Connector, Draft, Id, Object, Project};
use inkgate_editor::{
    Button, Command, Device, Editor, Ink, Input, Key, Modifiers, Pointer, Preview, Property,
    Setting,
};
use inkgate_render::{Fonts, Placeholders};
use kurbo::{Point, Rect, Size};

pub(crate) const VIEWPORT: Size = Size::new(1280.0, 800.0);

thread_local! {
    static FONTS: Rc<Fonts> = Rc::new(Fonts::bundled(Placeholders).unwrap());
}

pub(crate) struct Person {
    pub(crate) board: Board,
    pub(crate) editor: Editor,
    pub(crate) pointer: Pointer,
}

pub(crate) fn board(project: Project) -> Board {
    board_in("session", project)
}

/// A board's new ids follow from its session, so a project that is opened again needs another.
pub(crate) fn board_in(session: &str, project: Project) -> Board {
    let identity = Identity { project: ProjectId("project".into()), session: session.into() };
    Board::new(identity, project, FONTS.with(Rc::clone))
}

/// The key that a chord such as `Ctrl+Shift+Z` stands for, on an American keyboard.
pub(crate) fn key(chord: &str) -> Key {
    let name = chord.rsplit_once('+').map_or(chord, |(_, name)| name);
    Key { name: name.into(), modifiers: modifiers(chord), ..Key::default() }
}

fn modifiers(held: &str) -> Modifiers {
    let [shift, control, alt] = ["Shift", "Ctrl", "Alt"].map(|name| held.contains(name));
    Modifiers { shift, control, alt }
}

impl Person {
    pub(crate) fn new() -> Self {
        let mut person = Self::at(board(Project::freeform("Test")), Setting::OwnTab);
        person.editor.follow_scroll(&person.board, Point::ZERO);
        person
    }

    pub(crate) fn at(board: Board, setting: Setting) -> Self {
        let editor = Editor::new(&board, FONTS.with(Rc::clone), VIEWPORT, setting);
        Self { board, editor, pointer: Pointer::default() }
    }

    pub(crate) fn input(&mut self, input: Input) -> &mut Self {
        self.editor.input(&mut self.board, input);
        self
    }

    /// Presses each of these chords, which spaces separate.
    pub(crate) fn keys(&mut self, chords: &str) -> &mut Self {
        for chord in chords.split(' ') {
            self.editor.run(&mut self.board, Command::of(&key(chord)).expect(chord));
        }
        self
    }

    /// Holds exactly these modifiers from now on.
    pub(crate) fn hold(&mut self, held: &str) -> &mut Self {
        self.pointer.modifiers = modifiers(held);
        self.input(Input::Modifiers(modifiers(held)))
    }

    pub(crate) fn using(&mut self, device: Device) -> &mut Self {
        (self.pointer.device, self.pointer.id) = (device, device as i32);
        self
    }

    pub(crate) fn press(&mut self, at: (i32, i32)) -> &mut Self {
        self.pointer.time += 1000.0;
        self.to(at).input_with(|pointer| Input::Press(pointer, Button::Primary))
    }

    pub(crate) fn to(&mut self, (x, y): (i32, i32)) -> &mut Self {
        self.pointer.at = Point::new(x.into(), y.into());
        self.input_with(Input::Move)
    }

    pub(crate) fn release(&mut self) -> &mut Self {
        self.input_with(Input::Release)
    }

    pub(crate) fn input_with(&mut self, input: impl FnOnce(Pointer) -> Input) -> &mut Self {
        self.input(input(self.pointer))
    }

    pub(crate) fn click(&mut self, at: (i32, i32)) -> &mut Self {
        self.press(at).release()
    }

    pub(crate) fn double_click(&mut self, at: (i32, i32)) -> &mut Self {
        self.click(at).input_with(|pointer| Input::Press(pointer, Button::Primary)).release()
    }

    pub(crate) fn drag(&mut self, from: (i32, i32), to: (i32, i32)) -> &mut Self {
        self.press(from).to(to).release()
    }

    /// Draws with the tool that has this key, and returns what that made.
    pub(crate) fn draw(&mut self, tool: &str, from: (i32, i32), to: (i32, i32)) -> Id {
        self.keys(tool).drag(from, to).front().id.clone()
    }

    /// Draws a rectangle of 100 by 60.
    pub(crate) fn rect(&mut self, x: i32, y: i32) -> Id {
        self.draw("R", (x, y), (x + 100, y + 60))
    }

    /// Types into the open text field, letter by letter.
    pub(crate) fn write(&mut self, text: &str) -> &mut Self {
        let part = self.editor.text_field(&self.board).map(|it| it.part).unwrap_or_default();
        for (at, letter) in text.char_indices() {
            self.editor.type_text(&mut self.board, part, &text[..at + letter.len_utf8()]);
        }
        self
    }

    /// Changes the board behind the editor's back, as a client does.
    pub(crate) fn meanwhile(&mut self, change: impl FnOnce(&mut Draft<'_>)) -> &mut Self {
        let mut draft = self.board.draft();
        change(&mut draft);
        let edit = draft.finish();
        self.board.commit(edit).unwrap();
        self
    }

    pub(crate) fn set(&mut self, property: &Property) -> &mut Self {
        self.editor.set_property(&mut self.board, property);
        self
    }

    /// Where a point of the page is in the viewport.
    pub(crate) fn sees(&self, point: impl Into<Point>) -> (i32, i32) {
        let Point { x, y } = (self.editor.camera().transform() * point.into()).round();
        (x as i32, y as i32)
    }

    pub(crate) fn preview(&mut self) -> Preview {
        self.editor.sync(&mut self.board);
        self.editor.preview(&self.board)
    }

    pub(crate) fn shows(&mut self, ink: Ink) -> bool {
        !self.preview().decorations.path(ink).elements().is_empty()
    }

    pub(crate) fn get(&self, id: &Id) -> &Object {
        &self.board.project().get(id).unwrap().object
    }

    pub(crate) fn connector(&self, id: &Id) -> &Connector {
        self.get(id).geometry.as_connector().unwrap()
    }

    pub(crate) fn front(&self) -> &Object {
        self.board.page().objects().next_back().unwrap()
    }

    /// From the back to the front.
    pub(crate) fn ids(&self) -> Vec<&Id> {
        self.board.page().objects().map(|object| &object.id).collect()
    }

    /// From the back to the front.
    pub(crate) fn selected(&self) -> Vec<&Id> {
        self.ids().into_iter().filter(|id| self.board.focus().objects().contains(id)).collect()
    }

    pub(crate) fn bounds(&self, id: &Id) -> Rect {
        self.get(id).bounds(self.board.fonts())
    }

    /// Left, top, right and bottom, to the nearest pixel.
    pub(crate) fn place(&self, id: &Id) -> [i32; 4] {
        let Rect { x0, y0, x1, y1 } = self.bounds(id);
        [x0, y0, x1, y1].map(|edge| edge.round() as i32)
    }
}
