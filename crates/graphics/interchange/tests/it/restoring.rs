use inkgate_document::limits::NAME_LENGTH;
use inkgate_document::{Keep, Project};
use inkgate_interchange::{BackupReader, Candidate, Destination, Fingerprint, RestorePlan};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::open;

/// A project that holds `words`.
fn project(name: &str, address: Option<&str>, words: &str) -> Candidate {
    let fingerprint = Fingerprint::of(&open("a.txt", words).project);
    Candidate { name: name.to_owned(), address: address.map(Into::into), fingerprint }
}

/// Restores as a board does. Gives how many stored projects that read.
fn restore(store: &mut Vec<Candidate>, backup: &[Candidate]) -> usize {
    let (mut plan, mut reads) = (RestorePlan::default(), 0);
    for stored in store.iter() {
        plan.add_stored(&stored.name, stored.address.as_deref(), stored.clone());
    }
    for candidate in backup {
        while let Some(Candidate { name, address, fingerprint }) = plan.next_unread(&candidate.name)
        {
            plan.note_content(&name, address, fingerprint);
            reads += 1;
        }
        if let Some(Destination { name, address }) = plan.place(candidate) {
            store.push(Candidate { name, address, fingerprint: candidate.fingerprint });
        }
    }
    reads
}

fn listed(store: &[Candidate]) -> Vec<(&str, Option<&str>)> {
    store.iter().map(|it| (it.name.as_str(), it.address.as_deref())).collect()
}

#[test]
fn a_fingerprint_follows_the_content_through_a_file_and_ignores_the_name() {
    let file = &include_bytes!("../fixtures/format-2.inkgate-backup")[..];
    let read = BackupReader::new("a", file).unwrap().map(|it| it.unwrap().project);
    let [rich, other]: [Project; 2] = Vec::from_iter(read).try_into().unwrap();
    let mut copy = Project::from_file(&rich.to_file(Keep::ALL)).unwrap();
    copy.adopt_name("Another name");
    let without_hidden = Project::from_file(&rich.to_file(Keep::VISIBLE)).unwrap();
    let is_same =
        [copy, without_hidden, other].map(|it| Fingerprint::of(&it) == Fingerprint::of(&rich));
    assert_eq!(is_same, [true, false, false]);
}

#[test]
fn a_copy_that_differs_gets_a_name_of_its_own_and_leaves_the_page_its_board() {
    let mut store = vec![project("Plan", Some("a"), "new")];
    let backup = [project("Plan", Some("a"), "old"), project("Other", Some("b"), "old")];
    restore(&mut store, &backup);
    restore(&mut store, &[project("Plan", None, "older"), project("Plan", Some("a"), "new")]);
    assert_eq!(
        listed(&store),
        [
            ("Plan", Some("a")),
            ("Plan (restored)", None),
            ("Other", Some("b")),
            ("Plan (restored 2)", None)
        ]
    );
}

#[test]
fn an_equal_drawing_on_another_page_comes_back_to_its_own() {
    let backup = [project("App", Some("a"), "same"), project("App", Some("b"), "same")];
    let mut store = backup[1..].to_vec();
    restore(&mut store, &backup);
    assert_eq!(listed(&store), [("App", Some("b")), ("App (restored)", Some("a"))]);
}

#[test]
fn only_namesakes_are_read_and_each_once() {
    let backup = Vec::from_iter((0..20).map(|n| project("Untitled", None, &n.to_string())));
    let mut store = vec![project("Unrelated", None, "0")];
    assert_eq!(restore(&mut store, &backup), 0);
    assert!(store[1..].iter().all(|it| it.name == "Untitled"));
    assert_eq!((restore(&mut store, &backup), store.len()), (20, 21));
}

fn candidates() -> impl Strategy<Value = Vec<Candidate>> {
    let long = "界".repeat(NAME_LENGTH);
    let names = ["A", "A (restored)", "A (restored 2)", "A (restored) (restored)", "", &long];
    let names = prop::sample::select(names.map(String::from).to_vec());
    let contents =
        prop::sample::select(["1", "2", "3"].map(|it| project("", None, it).fingerprint).to_vec());
    let candidate = (names, prop::option::of("[ab]"), contents)
        .prop_map(|(name, address, fingerprint)| Candidate { name, address, fingerprint });
    vec(candidate, 0..8)
}

proptest! {
    #[test]
    fn a_restore_keeps_all_content_under_new_names_and_a_second_adds_nothing(
        before in candidates(),
        backup in candidates(),
    ) {
        let mut store = before.clone();
        restore(&mut store, &backup);
        for wanted in &backup {
            prop_assert!(store.iter().any(|it| it.fingerprint == wanted.fingerprint));
        }
        for added in &store[before.len()..] {
            prop_assert!(added.name.chars().count() <= NAME_LENGTH);
            prop_assert!(before.iter().all(|it| it.name != added.name));
            prop_assert!(added.address.is_none() || before.iter().all(|it| it.address != added.address));
        }
        let once = store.len();
        restore(&mut store, &backup);
        prop_assert_eq!(store.len(), once);
    }
}
