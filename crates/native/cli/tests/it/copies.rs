use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use inkgate_access::{ProjectId, Time};
use inkgate_board::{journal_of, rename_line};
use inkgate_document::Project;
use inkgate_protocol::client::{FromHost, ToHost};
use inkgate_protocol::copies::{Copies, CopiesQuestion, CopySummary, Stamp, ToCopies};
use inkgate_protocol::file::project_id;
use inkgate_protocol::to_json;

use crate::rig::{Browser, Home};

fn stamp(name: &str, time: u64) -> Stamp {
    Stamp {
        name: name.into(),
        address: Some(format!("https://a.test/{time}")),
        changed_at: Time(time),
    }
}

fn id(id: &str) -> ProjectId {
    ProjectId(id.into())
}

fn names(copies: &[CopySummary]) -> Vec<&str> {
    copies.iter().map(|copy| &*copy.stamp.name).collect()
}

fn path(home: &Home, copy: &str) -> PathBuf {
    home.join(format!(".inkgate/copies/{copy}.inkgate-backup"))
}

impl Browser {
    /// A browser profile that has no projects.
    fn of_profile(home: &Home, profile: &str) -> Self {
        let mut browser = Self::start(home);
        browser.hello(profile, &[]);
        browser
    }

    fn request(&mut self, message: ToCopies, body: &str) -> Result<String, String> {
        self.send(ToHost::Copies(message), body);
        let answer = self.hear();
        let FromHost::Copies { error } = answer.message else { panic!("no answer") };
        error.map_or(Ok(answer.body), Err)
    }

    fn hello(&mut self, profile: &str, stored: &[(&str, Stamp)]) -> String {
        let hello = ToCopies::Hello { profile: profile.into(), browser: "Firefox".into() };
        self.request(hello, &to_json(&BTreeMap::from_iter(stored.iter().cloned()))).unwrap()
    }

    fn journal(&mut self, project: &str, is_first: bool, text: &str, stamp: Option<Stamp>) -> bool {
        let sequence = stamp.as_ref().map_or(0, |stamp| stamp.changed_at.0);
        self.request(ToCopies::Journal { project: id(project), is_first, stamp, sequence }, text)
            .is_ok()
    }

    fn store(&mut self, project: &str, name: &str, time: u64) {
        let journal = journal_of(&Project::freeform(name));
        assert!(self.journal(project, true, &journal, Some(stamp(name, time))));
    }

    fn ask(&mut self, question: CopiesQuestion) -> String {
        self.request(ToCopies::Ask(question), "").unwrap()
    }

    fn copies(&mut self) -> Copies {
        serde_json::from_str(&self.ask(CopiesQuestion::List)).unwrap()
    }

    fn restore(&mut self, copy: &CopySummary, project: &str) {
        self.ask(CopiesQuestion::Restored { copy: copy.clone(), project: Some(id(project)) });
    }
}

#[test]
fn a_copy_is_private_holds_no_history_and_outlasts_the_set_up() {
    let home = Home::set_up();
    let mut browser = Browser::of_profile(&home, "one");
    let journal = journal_of(&Project::freeform("Old words"));
    let (start, rest) = journal.split_at(30);
    assert!(browser.journal("a", true, start, None));
    assert!(browser.journal("a", false, rest, Some(stamp("Old words", 1))));
    assert!(browser.journal("a", false, &rename_line("New"), Some(stamp("New", 2))));
    assert!(!browser.journal("unknown", false, &rename_line("New"), Some(stamp("New", 2))));
    let copy = fs::read_to_string(path(&home, "one/a")).unwrap();
    assert!(copy.contains("New") && !copy.contains("Old words"));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    assert_eq!([home.join(".inkgate/copies"), path(&home, "one/a")].map(mode), [0o700, 0o600]);
    let stored = [("a", stamp("New", 2)), ("b", stamp("Other", 3))];
    assert_eq!(Browser::start(&home).hello("one", &stored), r#"["b"]"#);

    let folder = home.join(".inkgate/copies").display().to_string();
    assert!(home.run(&["setup", "--remove"]).unwrap().contains(&folder));
    assert!(home.run(&["projects", "list"]).unwrap().contains("New  <https://a.test/2>"));
}

#[test]
fn a_database_that_is_damaged_emptied_or_older_harms_no_copy() {
    let home = Home::set_up();
    let mut browser = Browser::of_profile(&home, "one");
    browser.store("a", "Sound", 5);
    let sound = fs::read(path(&home, "one/a")).unwrap();
    let damaged = journal_of(&Project::freeform("Sound")).replace("Sound", "Sou d");
    for journal in [&damaged, "", "inkgate journal 99\n"] {
        assert!(browser.journal("a", true, journal, Some(stamp("Sound", 6))));
    }
    browser.hello("one", &[]);
    let copies = browser.copies();
    assert!(names(&copies.missing) == ["Sound"] && copies.is_offered && copies.bin.is_empty());
    assert_eq!(fs::read(path(&home, "one/a")).unwrap(), sound);

    browser.store("a", "Earlier", 4);
    assert_eq!(names(&browser.copies().missing), ["Sound"]);
}

#[test]
fn a_database_that_was_put_back_and_then_edited_replaces_no_later_work() {
    let home = Home::set_up();
    let store = |name, time, sequence| {
        let mut browser = Browser::of_profile(&home, "one");
        let stamp = Some(stamp(name, time));
        let message = ToCopies::Journal { project: id("a"), is_first: true, stamp, sequence };
        browser.request(message, &journal_of(&Project::freeform(name))).unwrap();
        browser.copies().missing
    };
    assert!(store("Last week", 1, 10).is_empty() && store("Yesterday", 2, 50).is_empty());
    assert_eq!(names(&store("Edited once", 3, 11)), ["Yesterday"]);
    assert_eq!(names(&store("Edited twice", 4, 12)), ["Yesterday"]);
}

#[test]
fn a_journal_of_a_newer_format_is_reported_and_not_asked_for_again() {
    let home = Home::set_up();
    let mut browser = Browser::of_profile(&home, "one");
    assert!(browser.journal("a", true, "inkgate journal 99\n", Some(stamp("Plan", 1))));
    assert!(browser.journal("a", false, &rename_line("Plan"), Some(stamp("Plan", 2))));
    assert!(browser.copies().problem.unwrap().contains("is newer"));
    browser.store("a", "Plan", 3);
    assert_eq!(browser.copies().problem, None);
}

#[test]
fn a_copy_that_cannot_be_written_is_reported_and_no_id_leads_out_of_the_folder() {
    let home = Home::set_up();
    let mut browser = Browser::of_profile(&home, "one");
    browser.store("../a", "Astray", 1);
    assert!(browser.copies().problem.unwrap().contains("Astray"));
    assert!(!path(&home, "a").exists());
}

#[test]
fn a_deleted_project_can_be_restored_until_the_bin_is_emptied_or_30_days_pass() {
    let home = Home::set_up();
    let mut browser = Browser::of_profile(&home, "one");
    for (project, time) in [("a", 1), ("b", 2), ("c", 3)] {
        browser.store(project, project, time);
        browser.request(ToCopies::Deleted(id(project)), "").unwrap();
    }
    let Copies { bin, missing, .. } = browser.copies();
    assert!(bin.len() == 3 && missing.is_empty());
    let other = Browser::of_profile(&home, "two").copies();
    assert!(other.bin.is_empty() && other.missing.is_empty());
    for (copy, days) in bin.iter().zip([31, 29]) {
        let (project, deleted_at) = (&copy.stamp.name, copy.deleted_at.unwrap().0);
        let at = |time| path(&home, &format!("one/bin/{project}.{time}"));
        fs::rename(at(deleted_at), at(deleted_at - days * 86_400_000)).unwrap();
    }
    let bin = browser.copies().bin;
    assert_eq!(bin.len(), 2);

    let text = browser.ask(CopiesQuestion::Read { copy: bin[0].id.clone(), offset: 0 });
    browser.restore(&bin[0], "back");
    assert_eq!(fs::read_to_string(path(&home, "one/back")).unwrap(), text);
    assert_eq!(browser.copies().bin, bin[1..]);
    browser.ask(CopiesQuestion::EmptyBin);
    assert_eq!(fs::read_dir(home.join(".inkgate/copies/one/bin")).unwrap().count(), 0);
}

#[test]
fn each_install_is_offered_each_project_once_in_its_latest_form() {
    let home = Home::set_up();
    let mut first = Browser::of_profile(&home, "one");
    for (project, time) in [("a", 1), ("b", 2), ("c", 3), ("d", 4)] {
        first.store(project, project, time);
    }
    let mut second = Browser::of_profile(&home, "two");
    let offer = second.copies();
    assert!(names(&offer.missing) == ["d", "c", "b", "a"] && offer.is_offered);
    second.ask(CopiesQuestion::OfferAnswered);
    offer.missing.iter().for_each(|copy| second.restore(copy, &format!("{}2", copy.stamp.name)));
    assert!(second.copies().missing.is_empty() && first.copies().missing.is_empty());

    first.store("b", "b in one", 5);
    second.store("c2", "c in two", 6);
    first.store("d", "d in one", 7);
    second.store("d2", "d in two", 8);
    let later = second.copies();
    assert!(names(&later.missing) == ["d in one", "b in one"] && !later.is_offered);
    assert_eq!(names(&first.copies().missing), ["d in two", "c in two"]);
    let third = Browser::of_profile(&home, "three").copies().missing;
    assert_eq!(names(&third), ["d in two", "d in one", "c in two", "b in one", "a"]);
}

#[test]
fn a_project_that_was_brought_in_and_deleted_comes_back_only_from_a_browser_still_in_use() {
    let home = Home::set_up();
    Browser::of_profile(&home, "one").store("a", "Plan", 1);
    let record =
        fs::File::options().write(true).open(home.join(".inkgate/copies/one/profile.json"));
    record.unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    let mut second = Browser::of_profile(&home, "two");
    let offer = second.copies().missing;
    second.restore(&offer[0], "a2");
    second.request(ToCopies::Deleted(id("a2")), "").unwrap();
    let mut third = Browser::of_profile(&home, "three");
    assert!(third.copies().missing.is_empty());

    Browser::start(&home).hello("one", &[("a", stamp("Plan", 1))]);
    assert_eq!(names(&third.copies().missing), ["Plan"]);
    assert!(second.copies().missing.is_empty());
}

#[test]
fn the_board_of_a_file_is_not_offered_and_its_copy_can_be_exported() {
    let home = Home::set_up();
    Browser::of_profile(&home, "one").store(&project_id(1).0, "Plan", 1);
    let copies = Browser::of_profile(&home, "two").copies();
    assert!(copies.missing.is_empty() && !copies.is_offered);
    home.run(&["projects", "export", "Plan", "-o", "plan.inkgate"]).unwrap();
    let file = fs::read_to_string(home.join("plan.inkgate")).unwrap();
    assert_eq!(Project::from_file(&file).unwrap().name(), "Plan");
}

#[test]
fn projects_are_listed_and_exported_with_no_browser() {
    let home = Home::set_up();
    let export = |words: &str| {
        home.run(&Vec::from_iter(["projects", "export"].into_iter().chain(words.split(' '))))
    };
    assert!(export("-o all.inkgate-backup").unwrap_err().contains("no copies"));
    let mut browser = Browser::of_profile(&home, "one");
    for (project, name, time) in
        [("a", "Plan", 1), ("b", "Twin", 2), ("c", "Twin", 3), ("d", "Gone", 4)]
    {
        browser.store(project, name, time);
    }
    browser.request(ToCopies::Deleted(id("d")), "").unwrap();
    drop(browser);
    let list = home.run(&["projects", "list"]).unwrap();
    assert_eq!(list.lines().map(|line| &line[..1]).collect::<String>(), "Icbad");
    assert!(list.contains("Firefox") && list.ends_with("(in the bin, deleted just now)\n"));

    export("Plan -o plan.inkgate").unwrap();
    let file = fs::read_to_string(home.join("plan.inkgate")).unwrap();
    assert_eq!(Project::from_file(&file).unwrap().name(), "Plan");
    assert!(export("Gone -o plan.inkgate").unwrap_err().contains("--overwrite"));
    export("Gone -o plan.inkgate --overwrite").unwrap();
    assert!(export("Twin -o twin.inkgate").unwrap_err().contains("give an id"));
    assert!(export("-o all.inkgate").unwrap_err().contains("holds one project"));
    assert!(export("-o all.inkgate-backup").unwrap().contains("3 projects"));

    fs::write(path(&home, "one/b"), "{\"backupVersion\":2,").unwrap();
    assert!(export("-o rest.inkgate-backup").unwrap_err().contains("b.inkgate-backup is left out"));
    assert_eq!(fs::read_to_string(home.join("rest.inkgate-backup")).unwrap().lines().count(), 2);
}
