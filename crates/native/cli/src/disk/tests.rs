#![cfg(unix)]

use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;
use std::thread;

use tempfile::TempDir;

use super::*;
use crate::home::Home;

fn folder_with_file() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let file = folder.path().canonicalize().unwrap().join("board.svg");
    fs::write(&file, "old").unwrap();
    (folder, file)
}

#[test]
fn a_write_replaces_only_what_it_expects() {
    let (folder, file) = folder_with_file();
    for expected in [Expected::Absent, Expected::Version(Version::of(b"odd"))] {
        assert!(matches!(write(&file, b"new", expected), Err(WriteError::Changed)));
        assert_eq!(fs::read(&file).unwrap(), b"old");
    }
    let version = write(&file, b"new", Expected::Version(Version::of(b"old"))).unwrap();
    assert_eq!(fs::read(&file).unwrap(), b"new");

    fs::remove_file(&file).unwrap();
    assert!(matches!(write(&file, b"", Expected::Version(version)), Err(WriteError::Changed)));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_write_keeps_the_mode_and_refuses_a_read_only_file() {
    let (_folder, file) = folder_with_file();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    write(&file, b"new", Expected::Anything).unwrap();
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);

    fs::set_permissions(&file, fs::Permissions::from_mode(0o444)).unwrap();
    let refusal = write(&file, b"newer", Expected::Anything).unwrap_err();
    assert_eq!(refusal.to_string(), "it is read-only");
}

#[test]
fn a_write_follows_a_symbolic_link_and_spares_a_hard_one() {
    let (_folder, file) = folder_with_file();
    let (symbolic, hard) = (file.with_file_name("symbolic"), file.with_file_name("hard"));
    symlink("board.svg", &symbolic).unwrap();
    fs::hard_link(&file, &hard).unwrap();
    write(&symbolic, b"new", Expected::Anything).unwrap();
    assert!(symbolic.is_symlink());
    assert_eq!((fs::read(file).unwrap(), fs::read(hard).unwrap()), ("new".into(), "old".into()));
}

#[test]
fn what_a_killed_writer_left_is_cleared_away() {
    let (folder, file) = folder_with_file();
    fs::write(file.with_file_name(".inkgate-saving"), "half").unwrap();
    drop(Lock::acquire(&file).unwrap());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn the_lock_makes_writers_take_turns() {
    let (_folder, file) = folder_with_file();
    let append = || {
        for _ in 0..10 {
            let lock = Lock::acquire(&file).unwrap();
            let longer = [fs::read(&file).unwrap(), b"+".into()].concat();
            lock.write(&longer, Expected::Anything).unwrap();
        }
    };
    thread::scope(|scope| drop([scope.spawn(append), scope.spawn(append)]));
    assert_eq!(fs::read(&file).unwrap().len(), "old".len() + 20);
}

#[test]
fn a_claim_has_one_owner_until_it_is_dropped() {
    let (_folder, file) = folder_with_file();
    let home = Home::at(file.with_file_name("home"));
    let is_claimed = |file: &Path| Claim::exists(&home, &Lock::acquire(file).unwrap()).unwrap();
    let claim = Claim::take(&home, &file).unwrap();
    assert!(claim.is_some() && is_claimed(&file));
    assert!(Claim::take(&home, &file).unwrap().is_none());
    assert!(!is_claimed(&file.with_extension("png")));
    drop(claim);
    assert!(!is_claimed(&file));
}

#[test]
fn a_missing_file_has_the_real_path_that_it_will_have() {
    let (_folder, file) = folder_with_file();
    let at = |path: &str| file.with_file_name(path);
    symlink("docs/new", at("dangling")).unwrap();
    symlink("circle", at("circle")).unwrap();
    assert_eq!(real_path(&at("./dangling/a.svg")).unwrap(), at("docs/new/a.svg"));
    assert!(real_path(&at("circle")).is_err());
    assert!(real_path(&at("missing/../a.svg")).is_err());

    create_folders(&at("docs/new/a.svg")).unwrap();
    assert_eq!(real_path(&at("dangling/a.svg")).unwrap(), at("docs/new/a.svg"));
}

#[test]
fn a_failure_after_the_rename_says_that_the_file_was_replaced() {
    let (folder, file) = folder_with_file();
    let lock = Lock::acquire(&file).unwrap();
    // A folder that cannot be read cannot be synced, except by root.
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o300)).unwrap();
    let (can_sync, outcome) = (File::open(&folder).is_ok(), lock.write(b"new", Expected::Anything));
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o700)).unwrap();
    assert_eq!(fs::read(&file).unwrap(), b"new");
    assert_eq!(matches!(outcome, Err(WriteError::Unsynced(_))), !can_sync);
}
