use crate::person::Person;

#[test]
fn reordering_keeps_the_selections_own_order() {
    let mut person = Person::new();
    let [a, b, c] = [100, 120, 140].map(|x| person.rect(x, 100));
    person.editor.choose(&mut person.board, [a.clone(), b.clone()]);
    assert_eq!(person.keys("Ctrl+]").ids(), [&c, &a, &b]);
    assert_eq!(person.keys("Ctrl+[").ids(), [&a, &b, &c]);
    assert_eq!(person.keys("Ctrl+Shift+]").ids(), [&c, &a, &b]);
    assert_eq!(person.keys("Ctrl+Shift+[").ids(), [&a, &b, &c]);
}

#[test]
fn one_step_forward_passes_the_next_object_that_overlaps() {
    let mut person = Person::new();
    let [back, far, over] = [100, 800, 120].map(|x| person.rect(x, 100));
    person.editor.choose(&mut person.board, [back.clone()]);
    assert_eq!(person.keys("Ctrl+]").ids(), [&far, &over, &back]);
}

#[test]
fn a_group_is_aligned_as_one() {
    let mut person = Person::new();
    let [upper, lower] = [(400, 300), (600, 400)].map(|(x, y)| person.rect(x, y));
    person.keys("Ctrl+A Ctrl+G").rect(100, 100);
    person.keys("Ctrl+A Ctrl+Shift+ArrowUp");
    assert_eq!([&upper, &lower].map(|id| person.place(id)[1]), [100, 200]);
}

#[test]
fn distributing_evens_the_gaps_between_shapes_and_their_arrows_follow() {
    let mut person = Person::new();
    let [_, middle, _] = [100, 250, 700].map(|x| person.rect(x, 100));
    let arrow = person.draw("A", (150, 130), (300, 130));
    person.keys("Ctrl+A Alt+H");
    assert_eq!((person.place(&middle)[0], person.place(&arrow)[2]), (400, 396));
}
