//! What the host is told of the stored projects.

use std::collections::BTreeMap;

use inkgate_access::ProjectId;
use inkgate_board::replay;
use inkgate_protocol::board::Question;
use inkgate_protocol::client::FromHost;
use inkgate_protocol::copies::{CopiesQuestion, Stamp, ToCopies};
use inkgate_protocol::{Frame, to_json};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::person::{PAGE, ids};
use crate::system::System;

/// A host that keeps each copy as its stamp and the ids of its objects.
#[derive(Default)]
pub(crate) struct Host {
    journals: BTreeMap<ProjectId, String>,
    copies: BTreeMap<ProjectId, (Stamp, Vec<String>)>,
    bin: Vec<Vec<String>>,
    /// The length of each part of a journal.
    parts: Vec<usize>,
}

impl Host {
    pub(crate) fn answer(&mut self, message: ToCopies, body: &str) -> Frame<FromHost> {
        let mut answer = Frame::from(FromHost::Copies { error: None });
        match message {
            ToCopies::Hello { .. } => {
                let mut stored: BTreeMap<ProjectId, Stamp> = serde_json::from_str(body).unwrap();
                stored.retain(|id, stamp| self.copies.get(id).is_none_or(|it| it.0 != *stamp));
                answer.body = to_json(&Vec::from_iter(stored.keys()));
            }
            ToCopies::Journal { project, is_first, stamp, .. } => {
                self.parts.push(body.len());
                self.journals.extend(is_first.then(|| (project.clone(), String::new())));
                let Some(journal) = self.journals.get_mut(&project) else {
                    return FromHost::Copies { error: Some(String::new()) }.into();
                };
                *journal += body;
                if let Some(stamp) = stamp {
                    let replayed = replay(journal, &stamp.name).unwrap();
                    assert!(!replayed.losses.is_damaged());
                    self.copies.insert(project, (stamp, ids(&replayed.project)));
                }
            }
            ToCopies::Deleted(project) => {
                self.bin.extend(self.copies.remove(&project).map(|it| it.1));
            }
            ToCopies::Ask(_) => answer.body = "answer".to_owned(),
        }
        answer
    }
}

impl System {
    fn with_host() -> Self {
        Self::new().start_host(Host::default())
    }

    fn start_host(mut self, host: Host) -> Self {
        self.copies = Some(host);
        self.restart(0);
        self.run();
        self
    }

    /// The host, a few seconds later.
    fn host(&mut self) -> &mut Host {
        self.wait(2);
        self.wait(2);
        self.copies.as_mut().unwrap()
    }

    fn copied(&mut self, project: &ProjectId) -> (Stamp, Vec<String>) {
        self.host().copies[project].clone()
    }
}

#[test]
fn what_was_stored_before_the_host_is_copied_once_and_then_only_new_lines_are_sent() {
    let mut system = System::new();
    let tab = system.open_page(PAGE);
    system.add_picture(tab, "photo", 1_500_000);
    system.wait(1);
    let (project, mut system) = (system.project_id(tab), system.start_host(Host::default()));
    let (stamp, objects) = system.copied(&project);
    assert_eq!((stamp.address.as_deref(), objects), (Some(PAGE), vec!["photo".to_owned()]));
    assert!(system.host().parts.drain(..).all(|bytes| bytes < 600_000));

    system.draw(tab, "a");
    system.draw(tab, "b");
    assert_eq!(system.copied(&project).1, ["photo", "a", "b"]);
    assert!(matches!(std::mem::take(&mut system.host().parts)[..], [..2_000]));
    system.restart(0);
    assert!(system.host().parts.is_empty());
}

#[test]
fn a_private_window_leaves_no_copy_and_a_page_s_board_cannot_use_them() {
    let mut system = System::with_host();
    let (private, page) = (system.open_in(PAGE, true), system.open_page("https://b.test/"));
    system.draw(private, "secret");
    assert!(system.host().parts.is_empty());
    assert!(system.ask(private, Question::Copies(CopiesQuestion::Offer)).is_err());
    assert!(system.ask(page, Question::Copies(CopiesQuestion::EmptyBin)).is_err());
    assert_eq!(system.ask(page, Question::Copies(CopiesQuestion::List)).unwrap(), "answer");
}

#[test]
fn a_deletion_reaches_the_bin_with_its_last_edit_or_once_the_host_is_back() {
    let mut system = System::with_host();
    let tab = system.open_own_tab();
    system.draw(tab, "just drawn");
    system.run();
    let project = system.project_id(tab);
    system.ask(tab, Question::Delete(project)).unwrap();
    assert_eq!(system.host().bin, [["just drawn"]]);

    system.draw(tab, "second");
    let project = system.project_id(tab);
    assert_eq!(system.copied(&project).0.address, None);
    let host = system.copies.take().unwrap();
    system.restart(0);
    system.run();
    system.ask(tab, Question::Delete(project)).unwrap();
    assert!(system.ask(tab, Question::Copies(CopiesQuestion::List)).is_err());
    assert_eq!(system.start_host(host).host().bin, [["just drawn"], ["second"]]);
}

#[test]
fn only_the_copy_of_a_page_s_present_board_names_the_page() {
    let mut system = System::with_host();
    let tab = system.open_page(PAGE);
    let [first, second] = ["first", "second"].map(|id| {
        system.new_project(tab);
        system.run();
        system.draw(tab, id);
        system.host();
        system.project_id(tab)
    });
    let pages =
        |system: &mut System| [&first, &second].map(|it| system.copied(it).0.address.is_some());
    assert_eq!(pages(&mut system), [false, true]);
    system.open_project(tab, first.clone(), false);
    assert_eq!(pages(&mut system), [true, false]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 24, ..Default::default() })]

    #[test]
    fn a_copy_catches_up_with_the_store_whatever_comes_in_between(
        actions in prop::collection::vec((0..12u8, prop::collection::vec(0..9usize, 0..12)), 1..14),
    ) {
        let mut system = System::with_host();
        let tab = system.open_page(PAGE);
        system.draw(tab, "first");
        for (index, (action, steps)) in actions.into_iter().enumerate() {
            let id = format!("object-{index}");
            system.pass_time(700);
            match action {
                0 if index < 5 => _ = system.add_picture(tab, &id, 900_000),
                1 => system.restart(1),
                2 => system.host().journals.clear(),
                3 => _ = system.edit(tab, |board| { board.clear_history(); true }),
                _ => _ = system.draw(tab, &id),
            }
            for choice in steps {
                system.step(choice);
            }
        }
        let (shown, project) = (system.shown(tab), system.project_id(tab));
        prop_assert_eq!(system.copied(&project).1, shown);
    }
}
