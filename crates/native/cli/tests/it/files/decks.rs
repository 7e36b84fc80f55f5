use inkgate_document::Project;
use serde_json::json;

use super::{Repository, assert_ok};

const DECK: &str =
    "---\nmarp: true\n---\n# Harvest\n\n---\n## Shares\n```mermaid\npie\n\"Beans\": 3\n```\n";

#[test]
fn a_deck_is_drawn_into_a_new_file_and_updated_by_a_later_process() {
    let repository = Repository::new();
    for (crop, is_update) in [("Beans", false), ("Leeks", true)] {
        repository.write("talk.md", &DECK.replace("Beans", crop));
        let mut client = repository.editing("talk.inkgate");
        let reply = client.result("draw_slides", &json!({ "sourceRef": "talk.md" }));
        assert_ok(&reply);
        assert_eq!((&reply["updated"], &reply["kept"]), (&json!(is_update), &json!([])));
    }
    let file = repository.text("talk.inkgate");
    assert!(file.contains("Leeks") && !file.contains("Beans"));
    assert_eq!(Project::from_file(&file).unwrap().pages().len(), 2);
}

#[test]
fn an_opened_deck_is_the_one_that_its_markdown_draws() {
    let repository = Repository::new();
    repository.write("talk.md", DECK);
    let reply = repository.editing("talk.md").result("draw_slides", &json!({ "markdown": DECK }));
    assert_eq!((&reply["updated"], &reply["operationId"]), (&json!(true), &json!(null)), "{reply}");
}
