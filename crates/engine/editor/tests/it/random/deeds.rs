//! Whole gestures and keys on a drawing. Each changes what it was aimed at and nothing else, and one
//! undo takes it back exactly.

use inkgate_cells::{CellPoint, CellRect, TextFormat, text_width};
use inkgate_document::{Dash, Id, Measure, Object, Project, Route};
use inkgate_editor::{Property, Setting};
use kurbo::{Point, Rect, Shape as _, Vec2};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::aim::Aim;
use crate::person::{Person, board, board_in};

const MOVING_KEYS: &[&str] =
    &["ArrowLeft", "Shift+ArrowDown", "Ctrl+Shift+ArrowUp", "Ctrl+Shift+ArrowLeft", "Alt+H"];
const CHANGING_KEYS: &[&str] =
    &[">", "Shift+H", "Shift+V", "Alt+Shift+ArrowLeft", "Alt+Shift+ArrowDown", "Ctrl+>", "Delete"];
const WORDS: &[&str] = &["Web app", "a 世界 b", "Authentication server"];

#[derive(Clone, Debug)]
enum Deed {
    /// Keys that change the view, the tool or the selection.
    Look(&'static str),
    Choose(Vec<Index>),
    /// A drag that Escape drops, with the tool that has this key.
    Drop(&'static str, Point, Vec2),
    /// A drag of the select tool, on whatever is there.
    Drag(Point, Vec2),
    /// A drag from just inside a shape, where a connector meets it.
    DragByPort(Index, Vec2),
    /// A drag of the selection's corner, with Shift.
    Scale(Vec2),
    Draw(&'static str, Point, Vec2),
    Erase(Point, Vec2),
    Move(&'static str),
    Change(&'static str),
    Regroup(&'static str),
    Restack(&'static str),
    Add(&'static str),
    Style(Property),
    /// A larger font, and then the one before.
    TryFont(Index),
    Label(Index, &'static str),
    /// A paste over so many selected columns.
    PasteCells(CellPoint, i64, &'static str),
    /// A word, Enter and a letter.
    TypeRows(CellPoint),
    PasteDiagram(Point),
}

fn deed() -> impl Strategy<Value = Deed> {
    let point = || {
        (4..80, 4..44)
            .prop_map(|(x, y)| Point::new(f64::from(x), f64::from(y)))
            .prop_map(|it| (it.to_vec2() * 10.0).to_point())
    };
    let way = || {
        (select(&[-90.0, -30.0, 40.0, 120.0][..]), -60..60)
            .prop_map(|(x, y): (f64, i32)| Vec2::new(x, y.into()))
    };
    let cell = || (4..24_i64, 23..27_i64).prop_map(|(x, y)| CellPoint::new(x, y));
    let tool = || select(&["R", "D", "O", "A", "L", "P"][..]);
    let styles = vec![
        Property::Dash(Dash::Dotted),
        Property::Bold(true),
        Property::FontSize(28.0),
        Property::Route(Route::Elbow),
        Property::Route(Route::Curved),
    ];
    prop_oneof![
        2 => select(&["Ctrl+-", "Ctrl+- Ctrl+-", "Ctrl+0", "Shift+1", "Ctrl+A", "Alt+ArrowRight"][..]).prop_map(Deed::Look),
        4 => prop::collection::vec(any::<Index>(), 1..4).prop_map(Deed::Choose),
        1 => (select(&["V", "E", "R", "A"][..]), point(), way()).prop_map(|(tool, at, by)| Deed::Drop(tool, at, by)),
        2 => (point(), way()).prop_map(|(at, by)| Deed::Drag(at, by)),
        2 => (any::<Index>(), way()).prop_map(|(which, by)| Deed::DragByPort(which, by)),
        1 => way().prop_map(Deed::Scale),
        1 => (tool(), point(), way()).prop_map(|(tool, at, by)| Deed::Draw(tool, at, by)),
        1 => (point(), way()).prop_map(|(at, by)| Deed::Erase(at, by)),
        3 => select(MOVING_KEYS).prop_map(Deed::Move),
        3 => select(CHANGING_KEYS).prop_map(Deed::Change),
        2 => select(&["Ctrl+G", "Ctrl+G", "Ctrl+Shift+G"][..]).prop_map(Deed::Regroup),
        1 => select(&["Ctrl+]", "Ctrl+Shift+["][..]).prop_map(Deed::Restack),
        1 => select(&["Ctrl+D", "Ctrl+ArrowDown"][..]).prop_map(Deed::Add),
        1 => select(styles).prop_map(Deed::Style),
        1 => any::<Index>().prop_map(Deed::TryFont),
        1 => (any::<Index>(), select(WORDS)).prop_map(|(which, words)| Deed::Label(which, words)),
        1 => (cell(), 2..24_i64, select(WORDS)).prop_map(|(at, width, words)| Deed::PasteCells(at, width, words)),
        1 => cell().prop_map(Deed::TypeRows),
        1 => point().prop_map(Deed::PasteDiagram),
    ]
}

/// A slide with a flowchart, a stroke, text, a locked and a hidden shape, and cells on its last rows.
fn drawing() -> Project {
    let mut person = Person::at(board_in("earlier", Project::slides("Talk")), Setting::OwnTab);
    person.editor.follow_scroll(&person.board, Point::ZERO);
    for (tool, at, label) in [
        ("R", (140, 100), "Web app"),
        ("D", (420, 100), "Approved?"),
        ("O", (700, 100), "API"),
        ("R", (420, 300), "Database"),
    ] {
        person.keys(tool).click(at).keys("Enter").write(label).keys("Escape");
    }
    for (from, to, route) in [
        ((140, 100), (420, 100), Route::Straight),
        ((420, 100), (700, 100), Route::Curved),
        ((700, 100), (420, 300), Route::Elbow),
    ] {
        person.keys("A").drag(from, to).set(&Property::Route(route));
    }
    person.keys("P").drag((60, 200), (200, 240)).keys("T").click((640, 380)).write("A note");
    person.keys("Escape").rect(60, 300);
    person.keys("Ctrl+Shift+L").rect(200, 300);
    person
        .keys("Ctrl+Shift+H C")
        .click((40, 440))
        .pastes(&"Authentication server 認証\n".repeat(3));
    person.board.project().clone()
}

thread_local! {
    static DRAWING: Project = drawing();
}

impl Person {
    fn selection(&self) -> Vec<Id> {
        self.selected().into_iter().cloned().collect()
    }

    fn choose(&mut self, ids: impl IntoIterator<Item = Id>) -> &mut Self {
        self.editor.choose(&mut self.board, ids);
        self
    }

    fn one_of(&self, which: Index, counts: impl Fn(&Object) -> bool) -> Option<Object> {
        let all: Vec<_> =
            self.board.objects().filter(|it| it.visible && !it.locked && counts(it)).collect();
        (!all.is_empty()).then(|| all[which.index(all.len())].clone())
    }

    fn drag_on_page(&mut self, from: Point, by: Vec2) -> &mut Self {
        let (x, y) = self.sees(from);
        self.drag((x, y), (x + by.x as i32, y + by.y as i32))
    }

    fn click_cell(&mut self, at: CellPoint) -> &mut Self {
        let middle = self.keys("Ctrl+0 C").sees(at.rect().frame().center());
        self.click(middle)
    }

    fn text_in(&self, area: CellRect) -> String {
        let cells = self.board.page().cells().crop(area);
        cells.to_text(TextFormat::Unicode, "").unwrap().trim_end().to_owned()
    }

    fn selection_bounds(&self) -> Option<Rect> {
        let ids = self.selected().into_iter();
        ids.map(|id| self.bounds(id)).reduce(|all, one| all.union(one))
    }
}

/// The box around an object and its texts.
fn extent(object: &Object, fonts: &dyn Measure) -> Rect {
    let texts =
        object.captions(fonts).map(|(_, it)| object.placement(fonts).transform_rect_bbox(it.frame));
    texts.fold(object.bounds(fonts), |all, text| all.union(text))
}

/// Does a deed, and says what it was aimed at, unless the drawing has nothing to do it to.
fn carry_out(person: &mut Person, deed: &Deed) -> Option<Aim> {
    let selection = Aim::at(person.selection());
    let (aim, _) = match *deed {
        Deed::Look(keys) => (Aim::default(), person.keys(keys)),
        Deed::Choose(ref picks) => {
            let all: Vec<Id> = person.ids().into_iter().cloned().collect();
            let picks = picks.iter().filter(|_| !all.is_empty());
            (Aim::default(), person.choose(picks.map(|it| it.get(&all).clone())))
        }
        Deed::Drop(tool, at, by) => {
            let [from, to] = [at, at + by].map(|it| person.sees(it));
            (Aim::default(), person.keys(tool).press(from).to(to).keys("Escape").release())
        }
        Deed::Drag(at, by) => {
            person.choose([]).drag_on_page(at, by);
            let rebinds =
                person.selected().iter().all(|id| person.get(id).geometry.as_connector().is_some());
            (Aim { only_moves: true, rebinds, ..Aim::at(person.selection()) }, person)
        }
        Deed::DragByPort(which, by) => return drag_by_port(person, which, by),
        Deed::Scale(by) => return scale(person, by),
        Deed::Draw(tool, at, by) => {
            (Aim { adds: true, ..Aim::default() }, person.keys(tool).drag_on_page(at, by))
        }
        Deed::Erase(at, by) => {
            let pixel = person.editor.camera().zoom().recip();
            let reach = Rect::from_points(at, at + by * pixel).inset(12.0 * pixel);
            let fonts = person.board.fonts();
            let near =
                person.board.objects().filter(|it| it.visible && extent(it, fonts).overlaps(reach));
            (Aim::at(near.map(|it| it.id.clone())), person.keys("E").drag_on_page(at, by))
        }
        Deed::Move(key) => (Aim { only_moves: true, ..selection }, person.keys(key)),
        Deed::Change(key) => (selection, person.keys(key)),
        Deed::Regroup(key) => return Some(regroup(person, key)),
        Deed::Restack(key) => {
            (Aim { restacks: true, only_moves: true, ..selection }, person.keys(key))
        }
        Deed::Add(key) => (Aim { adds: true, ..Aim::default() }, person.keys(key)),
        Deed::Style(ref property) => (selection, person.set(property)),
        Deed::TryFont(which) => return try_font(person, which),
        Deed::Label(which, words) => {
            let id = person.one_of(which, |it| it.text().is_some())?.id;
            (Aim::at([id.clone()]), person.choose([id]).keys("Enter").write(words).keys("Escape"))
        }
        Deed::PasteCells(at, width, words) => return paste_cells(person, at, width, words),
        Deed::TypeRows(at) => {
            let at = person.click_cell(at).editor.cell_mode()?.cursor();
            person.types("one").cell_keys("Enter").types("2");
            assert_eq!(person.text_in(CellRect::new(at.x, at.y, 3, 1)), "one");
            // A wide cell that is half covered goes whole.
            (Aim { cells: vec![CellRect::new(at.x - 1, at.y, 6, 2)], ..Aim::default() }, person)
        }
        Deed::PasteDiagram(at) => {
            let before = person.board.page().cells().clone();
            person.to(person.sees(at));
            person.editor.insert_text(&mut person.board, "+---+\n| a |\n+---+");
            assert_eq!(before.changes_to(person.board.page().cells()).erased(), 0);
            (Aim { adds: true, cells: vec![CellRect::EVERYTHING], ..Aim::default() }, person)
        }
    };
    Some(aim)
}

/// A group's hidden and locked members stay with it.
fn regroup(person: &mut Person, key: &str) -> Aim {
    let selected = person.selection();
    let is_aimed_at = |it: &&Object| {
        let mut selected = selected.iter().map(|id| person.get(id));
        selected.any(|one| one.id == it.id || one.groups.shared_depth(&it.groups) > 0)
    };
    let aim = Aim::at(person.board.objects().filter(is_aimed_at).map(|it| it.id.clone()));
    person.keys(key);
    Aim { regroups: true, restacks: true, ..aim }
}

fn drag_by_port(person: &mut Person, which: Index, by: Vec2) -> Option<Aim> {
    let arrow = person.one_of(which, |it| it.bindings().count() == 2)?;
    let (shape, fonts) = (person.get(arrow.bindings().last()?).clone(), person.board.fonts());
    let tip = arrow.outline(fonts).elements().last()?.end_point()?;
    let camera = person.editor.camera();
    let inwards = (shape.bounds(fonts).center() - tip).normalize();
    let at = tip + inwards * (4.0 + 2.0 / camera.zoom());
    let (x, y) = person.sees(at);
    let pressed = camera.to_page(Point::new(x.into(), y.into()));
    let is_inside = (shape.placement(fonts) * shape.outline(fonts)).contains(pressed);
    // Where something else lies as well, the press could mean either.
    let around = Rect::from_points(at, at).inset(8.0 / camera.zoom());
    let is_crowded = person
        .board
        .objects()
        .any(|it| it.id != shape.id && it.id != arrow.id && extent(it, fonts).overlaps(around));
    let is_plain = shape.geometry.as_shape().is_some() && shape.visible && !shape.locked;
    let passes_inside =
        arrow.geometry.as_connector()?.pieces().any(|it| it.inset(1.0).contains(pressed));
    if !is_plain || !is_inside || is_crowded || passes_inside || arrow.texts().next().is_some() {
        return None;
    }
    person.choose([]).drag_on_page(at, by);
    assert!(person.selection().contains(&shape.id), "the press missed {}", shape.id);
    Some(Aim { only_moves: true, ..Aim::at(person.selection()) })
}

fn scale(person: &mut Person, by: Vec2) -> Option<Aim> {
    let is_plain = |it: &Object| it.geometry.as_shape().is_some() && it.visible && !it.locked;
    let shapes: Vec<Id> =
        person.board.objects().filter(|it| is_plain(it)).map(|it| it.id.clone()).collect();
    let before = person.choose(shapes.clone()).selection_bounds().filter(|_| shapes.len() > 1)?;
    let spread =
        |person: &Person| person.bounds(&shapes[1]).center() - person.bounds(&shapes[0]).center();
    let old = spread(person);
    let corner =
        Point::new(before.x1, before.y1) + Vec2::splat(5.0 / person.editor.camera().zoom());
    person.hold("Shift").drag_on_page(corner, Vec2::new(by.x.abs(), by.y.abs())).hold("");
    let new = spread(person);
    assert!(old.cross(new).abs() <= 0.001 * old.length() * new.length() + 0.001, "distorted");
    Some(Aim::at(shapes))
}

fn try_font(person: &mut Person, which: Index) -> Option<Aim> {
    let shape = person.one_of(which, |it| it.geometry.as_shape().is_some())?;
    let (size, before) = (shape.geometry.as_shape()?.font_size?, person.bounds(&shape.id));
    person
        .choose([shape.id.clone()])
        .set(&Property::FontSize(size + 16.0))
        .set(&Property::FontSize(size));
    let after = person.bounds(&shape.id);
    assert!(
        before.inset(0.01).contains_rect(after) && after.inset(0.01).contains_rect(before),
        "{before:?} became {after:?}"
    );
    Some(Aim::at([shape.id]))
}

fn paste_cells(person: &mut Person, at: CellPoint, width: i64, words: &str) -> Option<Aim> {
    let end = person.click_cell(at).sees(at.offset(width - 1, 0).rect().frame().center());
    let selected = person.hold("Shift").click(end).hold("").board.focus().cells()?;
    let covered = CellRect { width: selected.width.max(text_width(words) as i64), ..selected };
    assert_eq!(person.pastes(words).text_in(covered), words);
    Some(Aim { cells: vec![CellRect { width: covered.width + 1, ..covered }], ..Aim::default() })
}

impl Deed {
    fn undo_steps(&self) -> usize {
        if matches!(self, Self::TryFont(_) | Self::TypeRows(_)) { 2 } else { 1 }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn only_what_is_aimed_at_changes_and_undo_restores_it(deeds in prop::collection::vec(deed(), 1..24)) {
        let mut person = Person::at(board(DRAWING.with(Project::clone)), Setting::OwnTab);
        for deed in &deeds {
            let before = person.keys("V").board.project().clone();
            let aim = carry_out(&mut person, deed).unwrap_or_default();
            let (after, selection) = (person.board.project().clone(), person.selection());
            aim.check(before.first_page(), after.first_page(), person.board.fonts());
            if after != before {
                let undone = (1..=deed.undo_steps()).find(|_| *person.keys("Ctrl+Z").board.project() == before);
                prop_assert!(undone.is_some(), "undo did not take back {deed:?}");
                person.keys(&vec!["Ctrl+Y"; undone.unwrap()].join(" "));
                prop_assert!(*person.board.project() == after, "redo did not repeat {deed:?}");
                person.choose(selection);
            }
        }
    }
}
