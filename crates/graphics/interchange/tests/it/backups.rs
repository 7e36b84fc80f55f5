use std::cell::Cell;
use std::io::{self, Read};

use inkgate_document::{Keep, Project};
use inkgate_interchange::{BackedUp, BackupReader, Source};
use serde_json::Value;

use crate::support::refusal;

const FORMAT_2: &str = include_str!("../fixtures/format-2.inkgate-backup");
const NAME: &str = "All projects.inkgate-backup";

fn projects() -> [BackedUp; 3] {
    [
        (Some("https://a.test/\"name\":\"x\""), Some(3_000), "Größe\n世界"),
        (None, Some(2_000), "Two"),
        (None, None, "Three"),
    ]
    .map(|(address, changed_at, name)| BackedUp {
        address: address.map(Into::into),
        changed_at,
        project: Project::slides(name),
    })
}

fn lines() -> [String; 3] {
    projects().map(|project| project.to_line(3))
}

fn read(name: &str, file: impl AsRef<[u8]>) -> Vec<Result<BackedUp, String>> {
    let reader = BackupReader::new(name, file.as_ref()).unwrap();
    reader.map(|item| item.map_err(|problem| problem.to_string())).collect()
}

#[test]
fn a_backup_of_format_2_opens_whole() {
    let projects: Vec<_> = read(NAME, FORMAT_2).into_iter().map(Result::unwrap).collect();
    // A diagram's records are written in a newer form, so they are compared as they are read.
    let json = |line: &str| {
        let mut line: Value = serde_json::from_str(line).unwrap();
        let project = Project::from_file(&line["project"].to_string()).unwrap();
        line["project"]["formatVersion"].take();
        let objects = line["project"]["pages"][0]["objects"].as_array_mut().unwrap();
        objects.iter_mut().for_each(|it| drop(it.as_object_mut().unwrap().remove("drawn")));
        (line, project)
    };
    let written = Vec::from_iter(projects.iter().map(|it| json(&it.to_line(2))));
    assert_eq!(written, Vec::from_iter(FORMAT_2.lines().map(json)));
    assert_eq!([projects[0].changed_at, projects[1].changed_at], [Some(1_767_225_600_000), None]);
    assert_eq!((projects[0].project.object_count(), projects[0].project.unseen()), (17, Keep::ALL));
}

/// As a formatter of JSON leaves it.
fn indented(line: &str) -> String {
    let fields = line.trim_end().strip_prefix('{').unwrap().strip_suffix('}').unwrap();
    format!("{{\n  {}\n}}\n", fields.replace(",\"", ",\n  \""))
}

#[test]
fn a_backup_as_people_save_it_reads_as_the_clean_one() {
    let clean = lines().concat();
    let marked = format!("\u{feff}{clean}");
    for variant in [
        clean.clone().into_bytes(),
        marked.clone().into_bytes(),
        clean.replace('\n', "\r\n").into_bytes(),
        format!("\n \r\n{}", clean.replace('\n', " \n\n\t\n")).into_bytes(),
        clean.trim_end().into(),
        lines().map(|line| indented(&line)).concat().into_bytes(),
        lines().map(|line| format!("\u{feff}{line}")).concat().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        for name in [NAME, "A.INKGATE-BACKUP", "a.inkgate-backup.txt", "a.inkgate", "a"] {
            assert_eq!(read(name, &variant), projects().map(Ok), "{name}");
        }
    }
}

#[test]
fn a_backup_that_is_cut_anywhere_gives_its_whole_lines_and_says_so() {
    let clean = lines().concat();
    for length in 1..clean.len() - 1 {
        let read = read(NAME, &clean.as_bytes()[..length]);
        let whole = clean.as_bytes()[..=length].iter().filter(|byte| **byte == b'\n').count();
        let (found, problems) = read.split_at(whole);
        assert_eq!(found, &projects().map(Ok)[..whole], "{length}");
        let is_explained =
            |it: &Result<_, String>| it.as_ref().is_err_and(|it| it.contains("cut short"));
        assert!(
            !problems.is_empty() && problems.iter().all(is_explained),
            "{length}: {problems:?}"
        );
    }
}

#[test]
fn a_cut_names_its_project_and_counts_those_after_it() {
    let [first, second, _] = lines();
    assert_eq!(read(NAME, first + &second[..second.len() - 20])[1..], [
        Err("Line 2 (“Two”) was not restored: it is cut short.".to_owned()),
        Err("The backup has only 2 of its 3 projects: it was cut short, or the others could not be exported.".to_owned()),
    ]);
}

#[test]
fn a_damaged_line_costs_only_its_own_project() {
    let [first, second, third] = lines();
    let (before, after) = second.split_once("Two").unwrap();
    let [one, _, three] = projects();
    for (damaged, cause) in [
        (
            second.replace("\"pages\"", "\"pagse\"").into_bytes(),
            "(“Two”) was not restored: it is damaged: unknown field `pagse`",
        ),
        (
            second.replace("\"backupVersion\":2", "\"backupVersion\":3").into_bytes(),
            "format 3, and this Inkgate reads up to 2; update",
        ),
        (
            second.replace("\"formatVersion\":", "\"formatVersion\":9").into_bytes(),
            "update Inkgate",
        ),
        ([before.as_bytes(), b"Caf\xe9", after.as_bytes()].concat(), "other than UTF-8"),
        (b"\0\0\0\0\n".to_vec(), "it is damaged"),
    ] {
        let read = read(NAME, [first.as_bytes(), b"\n", &damaged, third.as_bytes()].concat());
        let [Ok(head), Err(problem), Ok(tail)] = &read[..] else { panic!("{read:?}") };
        assert_eq!((head, tail), (&one, &three));
        assert!(problem.starts_with("Line 3 ") && problem.contains(cause), "{problem}");
    }
    let read = read(NAME, lines().concat().replacen("backupVersion\"", "", 1));
    assert_eq!(Vec::from_iter(read.iter().map(Result::is_ok)), [false, true, true]);
}

#[test]
fn a_project_s_own_file_reads_as_a_backup_of_it() {
    let project = Project::slides("Alone");
    let file: Value = serde_json::from_str(&project.to_file(Keep::ALL)).unwrap();
    let alone = BackedUp { address: None, changed_at: None, project };
    for name in ["a.inkgate", NAME] {
        assert_eq!(read(name, format!("\u{feff}{file:#}")), [Ok(alone.clone())]);
    }
}

#[test]
fn what_is_no_backup_is_refused_with_the_reason() {
    assert_eq!(read(NAME, " \n"), [Err("The file could not be read: it is empty.".to_owned())]);
    let refused = BackupReader::new("a.svg", &b"<svg/>"[..]).err().unwrap();
    assert!(refused.to_string().contains("neither a backup nor a project"));
}

#[test]
fn a_backup_of_either_format_is_not_imported_as_a_damaged_project() {
    let format_1 = format!(
        "{{\"address\":null,\"project\":{}}}",
        Project::slides("Old").to_file(Keep::ALL).trim()
    );
    for backup in [FORMAT_2, &format_1] {
        for name in [NAME, "a.inkgate", "a.json", "a.txt"] {
            assert!(refusal(name, backup).starts_with("it is a backup"), "{name}");
        }
    }
    assert_eq!(Source::of_text("a.json", r#"{"address": "1 High Street"}"#), Source::Text);
}

/// A line over and over, and then an error.
struct Repeated<'a> {
    line: &'a [u8],
    served: &'a Cell<usize>,
    fails_after: usize,
}

impl Read for Repeated<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.served.get() >= self.fails_after {
            return Err(io::Error::other("the drive is gone"));
        }
        let length = (&self.line[self.served.get() % self.line.len()..]).read(buffer)?;
        self.served.set(self.served.get() + length);
        Ok(length)
    }
}

#[test]
fn a_backup_is_read_only_as_far_as_it_is_needed_and_a_read_error_ends_it() {
    let ([line, ..], served) = (lines(), Cell::new(0));
    let file = Repeated { line: line.as_bytes(), served: &served, fails_after: line.len() * 1_000 };
    let mut reader = BackupReader::new(NAME, file).unwrap();
    assert!(reader.next().unwrap().is_ok());
    assert!(served.get() <= Source::HEAD_BYTES + line.len());
    let rest: Vec<_> = reader.map(|item| item.map_err(|problem| problem.to_string())).collect();
    assert_eq!(rest.iter().filter(|item| item.is_ok()).count(), 999);
    assert_eq!(rest[999..], [Err("The file could not be read: the drive is gone.".to_owned())]);
}
