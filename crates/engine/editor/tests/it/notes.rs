//! Markers on a page: where they sit, their replies, and what the list of notes does to them.

use inkgate_anchor::{Candidate, Element, Tracker, Viewport};
use inkgate_document::{Evidence, Id, Marker, NoteState, Object, Reply};
use inkgate_editor::{Tool, listed_marks};
use inkgate_protocol::notes::PageDialog;
use kurbo::{Point, Rect};

use crate::person::Person;

const NOTE: &str = "This should say what happens to the order once it has been sent";

/// A person over a page that is just as large as its window.
struct OverPage {
    person: Person,
    tracker: Tracker,
    window: Rect,
    /// That of the element which was marked last.
    key: u32,
}

fn button(text: &str, frame: Rect) -> Element {
    let mut element =
        Element { frame: frame.into(), grip: frame.into(), control: true, ..Element::default() };
    element.fingerprint.text = text.into();
    element
}

fn save() -> Element {
    button("Save", Rect::new(100.0, 100.0, 200.0, 136.0))
}

impl OverPage {
    fn new() -> Self {
        let mut page =
            Self { person: Person::new(), tracker: Tracker::default(), window: Rect::ZERO, key: 0 };
        page.resize(1280.0);
        page
    }

    fn resize(&mut self, width: f64) {
        let size = (width, 800.0);
        let viewport = Viewport { window: size, document: size, ..Viewport::default() };
        self.window = viewport.window();
        self.tracker.hear_viewport(viewport);
        self.person.board.follow_elements(&self.tracker);
    }

    /// Clicks the middle of an element, and lets the page say what is there.
    fn click(&mut self, element: &Element) {
        let Point { x, y } = element.frame.rect().center();
        let board = &mut self.person.click((x as i32, y as i32)).board;
        let mut placement = board.take_placement().unwrap();
        placement.window = Some(self.window);
        board.pin(&placement, std::slice::from_ref(element));
        let watches = self.tracker.watch(board.page().anchored()).into_iter().flatten();
        self.key = watches.map(|it| it.key).max().unwrap_or(self.key);
        self.has(Some(element));
    }

    fn mark(&mut self, element: &Element) -> Id {
        self.person.keys("M");
        self.click(element);
        self.person.write(NOTE).keys("Escape").front().id.clone()
    }

    /// Draws an ellipse around an element.
    fn circle(&mut self, element: &Element) -> Id {
        let Rect { x0, y0, x1, y1 } = element.frame.rect().inset(12.0);
        self.person.keys("O").drag((x0 as i32, y0 as i32), (x1 as i32, y1 as i32));
        let board = &mut self.person.board;
        let placement = board.take_placement().unwrap();
        board.pin(&placement, std::slice::from_ref(element));
        self.person.keys("Escape").front().id.clone()
    }

    fn resolve(&mut self, id: &Id, resolved: bool) {
        self.person.editor.set_resolved(&mut self.person.board, id, resolved);
    }

    fn has(&mut self, element: Option<&Element>) {
        let found = element.map(|it| Candidate { element: it.clone(), ..Candidate::default() });
        self.tracker.hear(self.key, found.as_slice());
        self.person.board.follow_elements(&self.tracker);
    }

    fn reply(&mut self, id: &Id, text: &str) {
        self.change(id, |marker| {
            marker.thread.push(Reply { client: Some("Codex".into()), text: text.into() });
            marker.resolved = true;
        });
    }

    fn change(&mut self, id: &Id, change: impl FnOnce(&mut Marker)) {
        self.person
            .meanwhile(|it| it.update(id, |it| change(it.geometry.as_marker_mut().unwrap())));
    }

    fn shown(&self, id: &Id) -> &Object {
        &self.person.board.view().get(id).unwrap().object
    }

    fn stored(&self, id: &Id) -> &Marker {
        self.person.get(id).geometry.as_marker().unwrap()
    }

    fn disc_and_card(&self, id: &Id) -> [Rect; 2] {
        let (marker, fonts) = (self.shown(id), self.person.board.fonts());
        [marker.bounds(fonts), marker.card(fonts).unwrap().frame]
    }

    fn states(&self) -> Vec<NoteState> {
        listed_marks(&self.person.board).into_iter().map(NoteState::of).collect()
    }

    #[track_caller]
    fn assert_clear_of(&self, id: &Id, element: Rect) {
        let [disc, card] = self.disc_and_card(id);
        let is_clear = self.window.contains_rect(disc.union(card))
            && disc.intersect(element).area() <= 4.0
            && card.intersect(element).is_zero_area()
            && card.intersect(disc).is_zero_area();
        assert!(is_clear, "{disc:?} and {card:?} at {element:?}");
    }
}

#[test]
fn a_marker_and_its_card_are_in_the_window_and_off_their_element() {
    for (width, height) in [(24.0, 24.0), (100.0, 36.0), (200.0, 200.0), (1280.0, 48.0)] {
        for (across, down) in
            [0.0, 0.03, 0.5, 0.97, 1.0].into_iter().flat_map(|x| [0.0, 0.5, 1.0].map(|y| (x, y)))
        {
            let corner = Point::new(across * (1280.0 - width), down * (800.0 - height)).round();
            let frame = Rect::from_origin_size(corner, (width, height));
            let mut page = OverPage::new();
            let id = page.mark(&button("Save", frame));
            page.assert_clear_of(&id, frame);
            page.reply(&id, NOTE);
            page.change(&id, |marker| marker.resolved = false);
            page.assert_clear_of(&id, frame);
            assert_eq!(page.stored(&id).room, None);
        }
    }
}

#[test]
fn a_marker_follows_the_words_of_a_wide_heading_and_points_into_a_chart() {
    let (frame, words) = (Rect::new(0.0, 80.0, 600.0, 110.0), Rect::new(0.0, 80.0, 140.0, 110.0));
    let mut page = OverPage::new();
    let id = page.mark(&Element { grip: words.into(), control: false, ..button("Title", frame) });
    assert_eq!(page.stored(&id).tip(), Point::new(142.0, 95.0));
    page.assert_clear_of(&id, words);
    let id = page.mark(&button("Chart", Rect::new(100.0, 200.0, 900.0, 600.0)));
    assert_eq!(page.stored(&id).tip(), Point::new(500.0, 400.0));
    page.assert_clear_of(&id, Rect::new(498.0, 399.0, 501.0, 402.0));
}

#[test]
fn two_markers_on_one_element_lie_apart() {
    let mut page = OverPage::new();
    let ids = [page.mark(&save()), page.mark(&save())];
    let [one, other] = ids.map(|id| page.disc_and_card(&id)[0]);
    assert!(!one.overlaps(other));
}

#[test]
fn a_card_changes_sides_when_the_window_narrows_and_nothing_is_stored() {
    let mut page = OverPage::new();
    let frame = Rect::new(600.0, 100.0, 700.0, 136.0);
    let id = page.mark(&button("Save", frame));
    let changes = page.person.board.changes();
    page.resize(740.0);
    page.assert_clear_of(&id, frame);
    page.resize(705.0);
    assert!(page.disc_and_card(&id).iter().all(|it| page.window.contains_rect(*it)));
    assert_eq!(page.person.board.changes(), changes);
    let before = page.stored(&id).tip();
    page.person.editor.set_resolved(&mut page.person.board, &id, true);
    assert_eq!(page.stored(&id).tip(), before);
}

#[test]
fn a_marker_without_a_tip_stays_and_its_card_moves_only_if_it_is_cut_off() {
    let mut page = OverPage::new();
    let id = page.person.keys("M").click((600, 300)).write(NOTE).keys("Escape").front().id.clone();
    let [disc, card] = page.disc_and_card(&id);
    assert_eq!((disc.center(), card.x0), (Point::new(600.0, 300.0), 620.0));
    page.resize(700.0);
    let [same, card] = page.disc_and_card(&id);
    assert!(same == disc && card.x1 == 580.0, "{card:?}");
    assert_eq!(page.stored(&id).room, None);
}

#[test]
fn a_nudged_marker_keeps_its_element_and_one_undo_takes_a_new_marker_away() {
    let mut page = OverPage::new();
    let id = page.mark(&save());
    let placed = page.person.get(&id).clone();
    assert!(page.person.keys("Ctrl+Z").ids().is_empty());
    assert_eq!(page.person.keys("Ctrl+Y").get(&id), &placed);
    page.person.editor.choose(&mut page.person.board, [id]);
    assert!(page.person.keys("ArrowRight ArrowRight ArrowRight").board.take_placement().is_none());
    assert!(page.person.keys("Shift+ArrowRight").board.take_placement().is_some());
}

#[test]
fn a_card_has_the_start_of_the_latest_reply_and_a_resolved_marker_has_none() {
    let mut page = OverPage::new();
    let id = page.mark(&save());
    page.reply(&id, "First");
    page.reply(&id, &"Done.\n".repeat(500));
    assert!(page.shown(&id).card(page.person.board.fonts()).is_none());
    page.person.editor.set_resolved(&mut page.person.board, &id, false);
    let card = page.shown(&id).card(page.person.board.fonts()).unwrap();
    let [name, text] = card.reply_captions().unwrap();
    assert_eq!(name.block.text, "Codex");
    assert_eq!(text.block.text, format!("{}Done.…", "Done. ".repeat(19)));
    assert!(card.frame.contains_rect(text.frame) && name.frame.y0 > card.note.frame.y1);
}

#[test]
fn an_answer_reopens_a_note_in_one_undo_step() {
    let mut page = OverPage::new();
    let id = page.mark(&save());
    page.reply(&id, "Done");
    let resolved = page.stored(&id).clone();
    page.person.editor.answer_note(&mut page.person.board, &id, " \n");
    assert_eq!(page.stored(&id), &resolved);
    page.person.editor.answer_note(&mut page.person.board, &id, " Not yet ");
    assert_eq!(page.stored(&id).thread[1], Reply { client: None, text: "Not yet".into() });
    assert_eq!(page.states(), [NoteState::Attached]);
    assert!(page.person.board.take_placement().is_none());
    page.person.keys("Ctrl+Z");
    assert_eq!(page.stored(&id), &resolved);
}

#[test]
fn clearing_takes_the_resolved_markers_that_are_not_locked() {
    let mut page = OverPage::new();
    let ids = [(); 4].map(|()| page.mark(&save()));
    ids[1..].iter().for_each(|id| page.reply(id, "Done"));
    page.person.editor.set_locked(&mut page.person.board, &ids[3], true);
    page.person.editor.clear_resolved(&mut page.person.board);
    page.person.editor.delete_mark(&mut page.person.board, &ids[3]);
    assert_eq!(page.person.ids(), [&ids[0], &ids[3]]);
    assert_eq!(page.person.keys("Ctrl+Z").ids().len(), 4);
}

#[test]
fn the_list_tells_changed_from_lost_and_from_waiting() {
    let mut page = OverPage::new();
    page.mark(&save());
    page.has(Some(&button("Keep", save().frame.rect())));
    assert_eq!(page.states(), [NoteState::Changed]);
    page.has(None);
    assert_eq!(page.states(), [NoteState::Lost]);
    page.tracker.hear_waiting(page.key, true);
    page.has(None);
    assert_eq!(page.states(), [NoteState::Waiting]);
}

#[test]
fn lost_marks_are_untied_and_tied_again_one_by_one() {
    let mut page = OverPage::new();
    page.person.keys("R");
    page.click(&save());
    let (shape, marker) = (page.person.front().id.clone(), page.mark(&save()));
    page.has(None);
    assert_eq!(page.states(), [NoteState::Lost; 2]);
    page.person.editor.untie(&mut page.person.board, &marker);
    assert_eq!(page.states(), [NoteState::Untied, NoteState::Lost]);
    page.person.keys("Ctrl+Z");

    let other = button("Send", Rect::new(500.0, 400.0, 600.0, 436.0));
    for id in [&shape, &marker] {
        page.person.editor.start_tying(&mut page.person.board, id);
        page.click(&other);
        assert_eq!(page.shown(id).anchor.as_ref().unwrap().text, "Send");
    }
    assert_eq!(
        (page.states(), page.person.editor.tool()),
        (vec![NoteState::Attached], Tool::Select)
    );
    page.assert_clear_of(&marker, other.frame.rect());
    assert_eq!(page.person.keys("Ctrl+Z").get(&marker).anchor.as_ref().unwrap().text, "Save");
}

#[test]
fn escape_gives_up_tying() {
    let mut page = OverPage::new();
    let id = page.mark(&save());
    page.person.editor.start_tying(&mut page.person.board, &id);
    assert_eq!(page.person.keys("Escape M").click((700, 700)).ids().len(), 2);
}

#[test]
fn a_copy_has_the_note_alone() {
    let mut page = OverPage::new();
    let id = page.mark(&save());
    page.reply(&id, "Mended");
    let evidence = Evidence { html: "<b>salary</b>".into(), ..Evidence::default() };
    page.change(&id, |marker| marker.evidence = Some(evidence.into()));
    let person = &mut page.person;
    person.editor.choose(&mut person.board, [id.clone()]);
    let copied = person.editor.copy(&person.board).unwrap();
    assert!(["Mended", "salary", "resolved"].iter().all(|it| !copied.contains(it)), "{copied}");
    person.keys("Ctrl+D");
    person.editor.paste(&mut person.board, &copied);
    for copy in &page.person.ids()[1..=2] {
        let Marker { note, thread, resolved, evidence, room, .. } = page.stored(copy);
        assert!(
            note == NOTE && thread.is_empty() && !resolved && evidence.is_none() && room.is_none()
        );
    }
}

#[test]
fn notes_on_neighbouring_rows_cover_neither_each_other_nor_a_marker() {
    for pitch in [28.0, 40.0, 52.0] {
        let mut page = OverPage::new();
        let ids = [0.0, 1.0, 2.0, 3.0].map(|row| {
            let frame = Rect::from_origin_size((500.0, 300.0 + row * pitch), (100.0, 24.0));
            page.mark(&button(&format!("Row {row}"), frame))
        });
        page.change(&ids[1], |it| it.thread.push(Reply { client: None, text: NOTE.into() }));
        let boxes = ids.each_ref().map(|id| page.disc_and_card(id));
        for (index, [_, card]) in boxes.iter().enumerate() {
            let others = boxes.iter().enumerate().filter(|(other, _)| *other != index);
            let covered = others.flat_map(|it| it.1).find(|it| it.intersect(*card).area() > 0.0);
            assert_eq!(covered, None, "by card {index} at {card:?}, {pitch} apart");
        }
        ids.iter().for_each(|id| page.resolve(id, true));
        assert!(ids.iter().all(|id| page.stored(id).obstacles.is_none()));
    }
}

#[test]
fn a_dialog_hides_the_marks_under_it_and_a_note_beside_it_moves_away() {
    let mut page = OverPage::new();
    let id = page.mark(&button("Save", Rect::new(500.0, 300.0, 600.0, 336.0)));
    let open = |page: &mut OverPage, left, behind: &[u32]| {
        let area = Rect::new(left, 100.0, 1000.0, 600.0).into();
        page.person.board.make_way_for(vec![PageDialog { area, behind: behind.to_vec() }]);
        page.shown(&id).is_present()
    };
    assert!(open(&mut page, 400.0, &[]), "its element is in the dialog");
    assert!(open(&mut page, 650.0, &[0]) && page.disc_and_card(&id)[1].x1 <= 650.0);
    assert!(!open(&mut page, 400.0, &[0]));
    assert_eq!(page.states(), [NoteState::Attached]);

    let stored = page.person.get(&id).anchor.clone();
    page.resolve(&id, true);
    page.person.board.make_way_for(Vec::new());
    assert!(page.shown(&id).is_present() && page.person.get(&id).anchor == stored);
}

#[test]
fn a_circle_goes_and_comes_with_its_note_and_a_later_one_stays() {
    let mut page = OverPage::new();
    let far = page.circle(&button("Far", Rect::new(700.0, 500.0, 800.0, 536.0)));
    let circle = page.circle(&save());
    let id = page.mark(&save());
    let showing = [true, false, true].map(|resolved| {
        page.resolve(&id, resolved);
        [&circle, &far].map(|id| page.shown(id).is_present())
    });
    assert_eq!(showing, [[false, true], [true, true], [false, true]]);

    let later = page.circle(&save());
    assert!(page.shown(&later).is_present());
    page.person.editor.clear_resolved(&mut page.person.board);
    assert_eq!(Vec::from_iter(page.person.board.objects().map(|it| &it.id)), [&far, &later]);
}

#[test]
fn a_circle_stays_while_another_of_its_notes_is_open() {
    let mut page = OverPage::new();
    let circle = page.circle(&save());
    let showing = [page.mark(&save()), page.mark(&save())].map(|id| {
        page.resolve(&id, true);
        page.shown(&circle).is_present()
    });
    assert_eq!(showing, [true, false]);
}

#[test]
fn a_wide_frame_and_the_circle_of_an_open_text_outlast_a_resolved_note() {
    let mut page = OverPage::new();
    let frame = page.circle(&button("All", Rect::new(30.0, 30.0, 930.0, 600.0)));
    let circle = page.circle(&save());
    page.person.keys("T").click((120, 160)).write("Too pale").keys("Escape");
    let board = &mut page.person.board;
    let placement = board.take_placement().unwrap();
    board.pin(&placement, &[button("Below", Rect::new(100.0, 150.0, 300.0, 190.0))]);
    let id = page.mark(&save());
    page.resolve(&id, true);
    assert!(page.shown(&frame).is_present() && page.shown(&circle).is_present());
}
