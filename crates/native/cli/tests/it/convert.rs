use std::fs;
use std::io::Write;
use std::process::Stdio;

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

const FLOW: &str = "flowchart LR\nweb[認証] --> db[Orders]\n";

fn piped(home: &Home, arguments: &[&str], input: &[u8]) -> Vec<u8> {
    let mut command = home.command(&[&["convert", "-", "-o", "-"], arguments].concat());
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    output.stdout
}

#[test]
fn a_board_goes_through_pipes_and_pictures_unchanged() {
    let home = Home::new();
    let project = piped(&home, &["--from", "mmd", "--to", "inkgate"], FLOW.as_bytes());
    let svg = piped(&home, &["--to", "SVG"], &project);
    assert!(svg.starts_with(b"<svg"));
    assert_eq!(piped(&home, &["--to", "inkgate"], &svg), project);
    assert_eq!(piped(&home, &["--from", "txt", "--to", "txt"], FLOW.as_bytes()), FLOW.as_bytes());
    assert!(home.run(&["convert", "-", "-o", "-"]).unwrap_err().contains("--to"));
    let refusal = home.run(&["convert", "-", "-o", "a.pdf"]).unwrap_err();
    assert!(refusal.contains(".inkgate, .png, .svg, .drawio, .excalidraw, .mmd, .txt or .ansi"));
}

#[test]
fn thai_in_cells_wraps_between_words_in_prose_tables_and_diagrams() {
    const WORD: &str = "ประเทศ";
    let run = WORD.repeat(30);
    let markdown = format!("{run}\n\n| {run} | b |\n|-|-|\n\n```mermaid\ngraph TD\na[{run}]\n```");
    let cells = piped(&Home::new(), &["--from", "md", "--to", "txt"], markdown.as_bytes());
    let cells = String::from_utf8(cells).unwrap();
    assert_eq!(cells.matches(WORD).count(), 90, "{cells}");
    assert!(!cells.contains("mermaid") && cells.lines().count() > 12, "{cells}");
}

#[test]
fn the_input_outlasts_an_output_that_is_another_name_for_it() {
    let home = Home::new();
    let [input, output] = ["flow.mmd", "flow.svg"].map(|name| home.join(name));
    fs::write(&input, FLOW).unwrap();
    fs::hard_link(&input, &output).unwrap();
    let [from, to] = [&input, &output].map(|path| path.to_str().unwrap());
    home.run(&["convert", from, "-o", to]).unwrap();
    assert!(fs::read_to_string(&output).unwrap().starts_with("<svg"));
    let refusal = home.run(&["convert", from, "-o", from, "--to", "svg"]).unwrap_err();
    assert!(refusal.contains("is the input"), "{refusal}");
    assert_eq!(fs::read_to_string(&input).unwrap(), FLOW);
}

#[test]
fn a_deck_gets_the_pictures_in_its_own_folder_and_no_others() {
    let home = Home::new();
    fs::create_dir(home.join("talk")).unwrap();
    let logo =
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9"/></svg>"#;
    for name in ["talk/our logo.svg", "outside.svg"] {
        fs::write(home.join(name), logo).unwrap();
    }
    let [input, output] = ["talk/a.md", "a.inkgate"].map(|name| home.join(name));
    fs::write(&input, "---\nmarp: true\n---\n![](our%20logo.svg)\n![](../outside.svg)").unwrap();
    home.run(&["convert", input.to_str().unwrap(), "-o", output.to_str().unwrap()]).unwrap();
    let project = fs::read_to_string(output).unwrap();
    assert!(project.contains("image/png") && project.contains("Picture: outside.svg"));
}
