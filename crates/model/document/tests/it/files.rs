use inkgate_document::{Keep, Page, Project};
use proptest::prelude::*;
use serde_json::json;

use crate::support::{actions, project_after};

/// Written by the first version of the format. It must open, whole, in every later one.
const FORMAT_1: &str = include_str!("../fixtures/format-1.inkgate");
const FORMAT_2: &str = include_str!("../fixtures/format-2.inkgate");

proptest! {
    #[test]
    fn saving_then_opening_gives_the_same_project(actions in actions()) {
        let project = project_after(&actions);
        prop_assert_eq!(Project::from_file(&project.to_file(Keep::ALL)).unwrap(), project);
    }

    #[test]
    fn a_file_without_hidden_objects_does_not_name_them(actions in actions()) {
        let project = project_after(&actions);
        let file = project.to_file(Keep::VISIBLE);
        for object in project.pages().iter().flat_map(Page::objects) {
            prop_assert_eq!(file.contains(&format!("\"id\":\"{}\"", object.id)), object.visible);
        }
    }
}

#[test]
fn a_file_of_format_1_opens_whole() {
    let project = Project::from_file(FORMAT_1).unwrap();
    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    assert_eq!(json(&project.to_file(Keep::ALL)), json(FORMAT_1));
    assert_eq!(
        (project.pages().len(), project.object_count(), project.unseen()),
        (2, 8, Keep { page_words: false, ..Keep::ALL })
    );
}

#[test]
fn a_file_of_format_2_opens_whole() {
    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    assert_eq!(json(&Project::from_file(FORMAT_2).unwrap().to_file(Keep::ALL)), json(FORMAT_2));
}

#[test]
fn notes_and_marks_on_text_open_whole() {
    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    let file = include_str!("../fixtures/format-2-notes.inkgate");
    let project = Project::from_file(file).unwrap();
    assert_eq!(json(&project.to_file(Keep::ALL)), json(file));
    // A marker's side alone is more than format 1 has.
    assert_eq!(json(&project.to_file(Keep::VISIBLE))["formatVersion"], 2);
}

#[test]
fn a_text_with_spans_opens_whole_and_needs_format_2() {
    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    let file = include_str!("../fixtures/format-2-spans.inkgate");
    assert_eq!(json(&Project::from_file(file).unwrap().to_file(Keep::ALL)), json(file));
    let overlapping = Project::from_file(&file.replace("\"start\":15", "\"start\":8"));
    assert!(overlapping.unwrap_err().to_string().contains("must not overlap"));
}

#[test]
fn a_resolved_note_opens_with_its_drawing() {
    let project =
        Project::from_file(include_str!("../fixtures/format-2-resolved.inkgate")).unwrap();
    let marker = project.first_page().markers().find_map(|it| it.geometry.as_marker()).unwrap();
    assert_eq!(marker.drawing, ["typo".into()]);
}

#[test]
fn leaving_out_the_reference_leaves_out_its_picture() {
    let project = Project::from_file(FORMAT_1).unwrap();
    let shared = Project::from_file(&project.to_file(Keep::VISIBLE)).unwrap();
    assert_eq!(shared.unseen(), Keep::VISIBLE);
    assert!(shared.asset(&"photo".into()).is_none() && shared.asset(&"logo".into()).is_some());
}

#[test]
fn a_file_that_does_not_open_says_why() {
    let changed = |from, to| FORMAT_1.replacen(from, to, 1);
    for (file, cause) in [
        (changed("\"formatVersion\": 1", "\"formatVersion\": 3, \"layers\": []"), "format 3"),
        (changed("formatVersion", "version"), "not an Inkgate project"),
        (FORMAT_1[..200].to_owned(), "damaged: EOF"),
        (changed("\"id\": \"decision\"", "\"id\": \"service\""), "service is used twice"),
        (changed("\"asset\": \"logo\"", "\"asset\": \"lost\""), "no picture lost"),
        (changed("\"opacity\": 1.0", "\"opacity\": 100"), "/opacity"),
    ] {
        let error = Project::from_file(&file).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_file_without_the_pages_words_has_only_the_position_of_an_element() {
    let area = json!({ "x": 0, "y": 0, "width": 9, "height": 9 });
    let marker = |id: &str, position: &str| {
        let fingerprint = json!({ "selector": "#hush", "tag": "td", "text": "hush", "row": "hush", "named": true, "twins": 0 });
        let page = json!({ "item": 777, "route": 777, "filters": 777, "parameters": [], "headings": [], "texts": [[777, 777]] });
        let hold = json!({ "fingerprint": fingerprint, "position": position, "page": page, "grip": area, "at": [0, 0], "drift": [0, 0] });
        let picture = json!({ "asset": "logo", "bounds": area, "element": area });
        let evidence = json!({ "url": "hush", "title": "hush", "viewport": area, "context": "hush", "html": "hush", "picture": picture });
        json!({
            "id": id, "type": "marker",
            "geometry": { "x": 1, "y": 1, "number": 1, "note": "Mine", "evidence": evidence },
            "anchor": { "selector": "#hush", "role": "cell", "text": "hush", "hold": hold },
        })
    };
    let mut file: serde_json::Value = serde_json::from_str(FORMAT_1).unwrap();
    let pages = file["pages"].as_array_mut().unwrap();
    pages.truncate(1);
    pages[0]["objects"] =
        json!([marker("a", "body > p:nth-child(2)"), marker("b", ""), marker("c", "body > #hush")]);
    let project = Project::from_file(&file.to_string()).unwrap();
    assert!(project.unseen().page_words && project.to_file(Keep::ALL).contains("logo"));

    let text = project.to_file(Keep::VISIBLE);
    assert!(["hush", "777", "logo"].iter().all(|it| !text.contains(it)), "{text}");
    let shared = Project::from_file(&text).unwrap();
    let anchors = shared.pages()[0].objects().map(|it| Some(it.anchor.as_ref()?.selector.as_str()));
    assert_eq!(anchors.collect::<Vec<_>>(), [Some("body > p:nth-child(2)"), None, None]);
    assert_eq!((shared.unseen(), shared.to_file(Keep::VISIBLE)), (Keep::VISIBLE, text));
}
