use std::fs;

use crate::rig::Home;

#[test]
fn a_damaged_file_is_refused_with_its_cause_once() {
    let home = Home::new();
    let [input, output] = ["a.inkgate", "a.png"].map(|name| home.join(name));
    fs::write(&input, "{").unwrap();
    let arguments = ["convert", input.to_str().unwrap(), "-o", output.to_str().unwrap()];
    let printed = home.run(&arguments).unwrap_err();
    assert_eq!(printed.matches("line 1 column 1").count(), 1, "{printed}");
    assert!(!output.exists());
}

#[test]
fn a_backup_is_called_a_backup_and_not_a_damaged_project() {
    let home = Home::new();
    let [input, output] = ["all.inkgate-backup", "a.png"].map(|name| home.join(name));
    fs::write(&input, r#"{"address":null,"project":{"formatVersion":1,"name":"A","pages":[]}}"#)
        .unwrap();
    let arguments = ["convert", input.to_str().unwrap(), "-o", output.to_str().unwrap()];
    let printed = home.run(&arguments).unwrap_err();
    assert!(printed.contains("it is a backup") && printed.contains("Restore…"), "{printed}");
    assert!(!output.exists());
}
