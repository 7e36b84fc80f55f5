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
