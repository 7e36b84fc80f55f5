use inkgate_document::Id;
use inkgate_editor::Command;

use crate::person::Person;

/// On the zone's top edge.
const EDGE: (i32, i32) = (150, 160);

/// A zone from (76, 160) to (424, 284) around two boxes, and a box outside it.
fn zoned() -> (Person, [Id; 4]) {
    let mut person = Person::new();
    let [a, b, outside] = [100, 300, 800].map(|x| person.rect(x, 200));
    let zone = person.selects([&a, &b]).keys("F").selected()[0].clone();
    person.keys("Alt+S Escape");
    (person, [zone, a, b, outside])
}

fn tops<const N: usize>(person: &Person, ids: &[Id; N]) -> [i32; N] {
    ids.each_ref().map(|id| person.place(id)[1])
}

#[test]
fn a_zone_carries_what_it_holds_as_one_undo_step() {
    let (mut person, ids) = zoned();
    assert_eq!(person.ids(), ids.each_ref());
    let arrow = person.draw("A", (150, 230), (350, 230));
    person.keys("Escape").press(EDGE).to((150, 260));
    assert!(person.preview().lifted.contains(&ids[1]));
    assert_eq!(tops(person.release(), &ids), [260, 300, 300, 200]);
    assert_eq!((person.place(&arrow)[1], person.get(&arrow).bindings().count()), (330, 2));
    assert_eq!(tops(person.keys("Ctrl+Z"), &ids), [160, 200, 200, 200]);
}

#[test]
fn what_is_dragged_out_is_left_and_what_is_dragged_in_goes_along() {
    let (mut person, ids) = zoned();
    person.drag((130, 200), (130, 500)).drag((830, 200), (130, 200));
    assert_eq!(tops(person.click(EDGE).keys("Shift+ArrowDown"), &ids), [170, 500, 210, 210]);
}

#[test]
fn a_plain_shape_carries_nothing_and_a_zone_nothing_that_is_locked() {
    let (mut person, ids) = zoned();
    assert_eq!(tops(person.click(EDGE).keys("Shift+F ArrowDown"), &ids), [161, 200, 200, 200]);
    person.keys("Shift+F");
    person.editor.set_locked(&mut person.board, &ids[1], true);
    assert_eq!(tops(person.keys("ArrowDown"), &ids), [162, 200, 201, 200]);
}

#[test]
fn a_zone_that_is_nudged_over_an_object_does_not_sweep_it_up() {
    let (mut person, [zone, a, _, outside]) = zoned();
    person.selects([&zone]).keys(&["Shift+ArrowRight"; 60].join(" "));
    assert_eq!([&a, &outside].map(|id| person.place(id)[0]), [700, 800]);
}

#[test]
fn zones_nest() {
    let (mut person, ids) = zoned();
    person.selects([&ids[0], &ids[3]]).keys("F Shift+ArrowDown");
    assert_eq!(tops(&person, &ids), [170, 210, 210, 210]);
    assert_eq!(tops(person.selects([&ids[0]]).keys("ArrowUp"), &ids), [169, 209, 209, 210]);
}

#[test]
fn a_duplicate_has_contents_of_its_own_and_carries_only_those() {
    let (mut person, ids) = zoned();
    let copies: Vec<_> =
        person.click(EDGE).keys("Ctrl+D").selected().into_iter().cloned().collect();
    let copies: [Id; 3] = copies.try_into().unwrap();
    person.selects([&copies[0]]).keys("Shift+ArrowDown");
    assert_eq!(
        (tops(&person, &ids), tops(&person, &copies)),
        ([160, 200, 200, 200], [186, 226, 226])
    );
}

#[test]
fn cutting_takes_the_contents_and_deleting_leaves_them() {
    let (mut person, _) = zoned();
    assert_eq!(person.click(EDGE).keys("Delete").ids().len(), 3);
    person.keys("Ctrl+Z").click(EDGE);
    let copied = person.editor.copy(&person.board).unwrap();
    person.editor.run(&mut person.board, Command::Cut);
    assert_eq!(person.ids().len(), 1);
    person.editor.paste(&mut person.board, &copied);
    assert_eq!(person.ids().len(), 4);
}

#[test]
fn a_zone_is_aligned_and_stacked_with_what_it_holds() {
    let (mut person, ids) = zoned();
    let [zone, a, b, outside] = &ids;
    assert_eq!(tops(person.keys("Ctrl+A Ctrl+Shift+ArrowUp"), &ids), [160, 200, 200, 160]);
    person.selects([zone, outside]).keys("Ctrl+Shift+ArrowRight");
    assert_eq!([zone, a].map(|id| person.place(id)[0]), [552, 576]);
    person.keys("Ctrl+Z");
    assert_eq!(person.selects([zone]).keys("Ctrl+Shift+]").ids(), [outside, zone, a, b]);
    assert_eq!(
        tops(person.selects([zone, a]).keys("Ctrl+Shift+ArrowUp"), &ids),
        [160, 160, 200, 160]
    );
}
