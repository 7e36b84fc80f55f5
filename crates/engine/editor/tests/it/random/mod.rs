//! Whatever the person does, in whatever order.

mod aim;
mod deeds;

use inkgate_document::Id;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::person::Person;

const KEYS: &[&str] = &[
    "R",
    "D",
    "O",
    "A",
    "A",
    "L",
    "P",
    "T",
    "M",
    "E",
    "V",
    "V",
    "Enter",
    "Escape",
    "Ctrl+A",
    "Ctrl+D",
    "Ctrl+G",
    "Ctrl+G",
    "Ctrl+Shift+G",
    "F",
    "Shift+F",
    "Delete",
    "Shift+H",
    "Shift+V",
    ">",
    "Ctrl+>",
    "Ctrl+ArrowDown",
    "Alt+H",
    "Alt+Shift+ArrowLeft",
    "Ctrl+Shift+ArrowUp",
    "Ctrl+]",
    "ArrowUp",
    "Ctrl+-",
    "Ctrl+Z",
    "Ctrl+Y",
];

#[derive(Clone, Debug)]
enum Step {
    Key(&'static str),
    Hold(&'static str),
    Press((i32, i32)),
    Move((i32, i32)),
    Release,
    Drag((i32, i32), (i32, i32)),
    Type(&'static str),
    ClientDeletes(Index),
}

fn step() -> impl Strategy<Value = Step> {
    // Few places, so that gestures meet objects and their handles.
    let place = || (1..6, 1..6, -1..2).prop_map(|(x, y, off)| (x * 50 + off * 5, y * 50 + off * 5));
    prop_oneof![
        6 => select(KEYS).prop_map(Step::Key),
        1 => select(&["", "", "Shift", "Alt", "Ctrl"][..]).prop_map(Step::Hold),
        1 => place().prop_map(Step::Press),
        1 => place().prop_map(Step::Move),
        1 => Just(Step::Release),
        6 => (place(), place()).prop_map(|(from, to)| Step::Drag(from, to)),
        1 => select(&["a", " ", "two words\nand 日本語"][..]).prop_map(Step::Type),
        1 => any::<Index>().prop_map(Step::ClientDeletes),
    ]
}

fn take(person: &mut Person, step: &Step) {
    match *step {
        Step::Key(chord) => person.keys(chord),
        Step::Hold(held) => person.hold(held),
        Step::Press(at) => person.press(at),
        Step::Move(at) => person.to(at),
        Step::Release => person.release(),
        Step::Drag(from, to) => person.drag(from, to),
        Step::Type(text) => person.write(text),
        Step::ClientDeletes(which) => {
            let ids: Vec<Id> = person.ids().into_iter().cloned().collect();
            let doomed = (!ids.is_empty()).then(|| which.get(&ids));
            person.meanwhile(|draft| doomed.into_iter().for_each(|id| draft.remove(id)))
        }
    };
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_edit_is_refused_and_all_of_them_undo(steps in prop::collection::vec(step(), 1..80)) {
        let mut person = Person::new();
        let blank = person.board.project().clone();
        for step in &steps {
            take(&mut person, step);
            person.preview();
            prop_assert_eq!(person.editor.take_complaint(), None);
        }
        person.keys("Escape");
        while person.board.can_undo() {
            person.keys("Ctrl+Z");
        }
        prop_assert_eq!(person.board.project(), &blank);
    }
}
