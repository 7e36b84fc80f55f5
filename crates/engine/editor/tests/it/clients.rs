//! A client edits the board while the person is in the middle of something.

use inkgate_document::{Draft, Id};
use kurbo::Vec2;

use crate::person::Person;

#[test]
fn a_drag_keeps_what_a_client_changed_meanwhile() {
    let mut person = Person::new();
    let id = person.rect(100, 100);
    person.press((150, 130)).to((250, 130));
    person.meanwhile(|draft| draft.update(&id, |object| object.label = "renamed".into()));
    person.to((350, 130)).release();
    assert_eq!((&*person.get(&id).label, person.place(&id)), ("renamed", [300, 100, 400, 160]));
}

#[test]
fn no_gesture_brings_back_what_a_client_deleted() {
    for handle in [(150, 130), (205, 165), (150, 75)] {
        let mut person = Person::new();
        let id = person.rect(100, 100);
        person.press(handle).to((400, 400)).meanwhile(|draft| draft.remove(&id));
        assert!(person.preview().live.is_empty());
        assert!(person.to((500, 500)).release().ids().is_empty());
        assert_eq!(person.editor.take_complaint(), None);
    }
}

#[test]
fn an_arrow_from_a_shape_that_has_gone_is_free() {
    let mut person = Person::new();
    let id = person.rect(100, 100);
    person
        .keys("A")
        .press((150, 130))
        .to((400, 130))
        .meanwhile(|draft| draft.remove(&id))
        .release();
    assert_eq!(person.place(&person.front().id), [150, 130, 400, 130]);
}

#[test]
fn typing_follows_a_shape_that_a_client_moves() {
    let mut person = Person::new();
    let id = person.rect(100, 100);
    person.keys("Enter").write("A");
    person.meanwhile(|draft| draft.update(&id, |object| object.translate(Vec2::new(300.0, 0.0))));
    assert_eq!(person.write("AB").place(&id), [400, 100, 500, 160]);
}

#[test]
fn words_are_not_lost_when_a_client_deletes_their_shape() {
    let mut person = Person::new();
    let id = person.rect(100, 100);
    person.keys("Enter").write("Mi").meanwhile(|draft| draft.remove(&id)).write("Mine");
    assert_eq!(person.get(&id).text(), Some("Mine"));
}

#[test]
fn undo_and_redo_tell_of_a_change_that_the_board_does_not_show() {
    type Change = fn(&mut Draft<'_>, [&Id; 3]);
    let cases: [(Change, Option<&str>); 6] = [
        (|draft, _| draft.rename("Theirs"), Some("renamed the project to “Theirs”")),
        (
            |draft, [near, ..]| draft.update(near, |it| it.locked = true),
            Some("changed an object's lock"),
        ),
        (|draft, [_, far, _]| draft.remove(far), Some("changed something outside the view")),
        (|draft, [.., hidden]| draft.remove(hidden), Some("changed a hidden object")),
        (|draft, [near, ..]| draft.update(near, |it| it.opacity = 0.5), None),
        (|draft, ids| ids.into_iter().rev().for_each(|id| draft.remove(id)), None),
    ];
    for (change, words) in cases {
        let mut person = Person::new();
        let [near, far, hidden] = [100, 300, 500].map(|x| person.rect(x, 100));
        person.meanwhile(|draft| {
            draft.update(&far, |object| object.translate(Vec2::new(9000.0, 0.0)));
            draft.update(&hidden, |object| object.visible = false);
        });
        person.meanwhile(|draft| change(draft, [&near, &far, &hidden]));
        let undone = person.keys("Ctrl+Z").editor.take_notice();
        assert_eq!(undone.is_some_and(|it| it.starts_with("Undo ")), words.is_some());
        let redone = person.keys("Ctrl+Shift+Z").editor.take_notice();
        assert_eq!(redone, words.map(|words| format!("Redo {words}.")));
    }
}
