use serde_json::json;

use super::{Repository, assert_ok};

const GANTT: &str = include_str!("../../../../../graphics/charts/tests/fixtures/gantt.mmd");

#[test]
fn a_chart_is_drawn_into_a_file_and_updated_by_a_later_process() {
    let repository = Repository::new();
    for task in ["Water", "Weed"] {
        let input = json!({ "id": "plan", "mermaid": GANTT.replace("Water", task) });
        assert_ok(&repository.editing("plan.svg").result("draw_diagram", &input));
    }
    let picture = repository.text("plan.svg");
    assert!(picture.contains(">Weed<") && !picture.contains("Water"));
}
