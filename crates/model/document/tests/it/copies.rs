use inkgate_document::{Asset, Drawn, ImageFormat, Keep, Object, Project};

use crate::support::{edit, rect};

#[test]
fn a_picture_that_is_added_twice_is_stored_once() {
    let picture =
        |byte| Asset { format: ImageFormat::Png, width: 1, height: 1, data: [byte].into() };
    let applied = edit(&mut Project::freeform("Test"), |draft, _| {
        for byte in [1, 2, 1] {
            draft.add_asset(picture(byte));
        }
    });
    assert_eq!(applied.edit.changes().len(), 2);
}

#[test]
fn a_copy_holds_nothing_of_how_a_diagram_drew_its_original() {
    let first = Object { label: "since renamed".into(), ..rect("node", 0.0, 0.0) };
    let drawn = Drawn::new(1, "node".into(), (0.0, 0.0), first);
    let node = Object { drawn: Some(drawn.into()), ..rect("node", 0.0, 0.0) };
    let mut project = Project::freeform("Test");
    edit(&mut project, |draft, page| {
        draft.insert_copies(page, vec![node], || "copy".into());
    });
    assert_eq!(project.object_count(), 1);
    assert!(!project.to_file(Keep::ALL).contains("since renamed"));
}
