use std::fs::{self, File};
use std::process::Command;

use inkgate_diagram::{ChartRequest, ChartSource, DiagramError, RenderedChart};
use serde_json::json;

use super::{Repository, assert_ok};
use crate::rig::Home;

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

#[test]
fn a_chart_that_passes_a_limit_is_refused_and_the_server_goes_on() {
    let repository = Repository::new();
    let mut client = repository.editing("plan.svg");
    let huge = format!("block\n{}", "space:200000\n".repeat(1000));
    let refusal = client.result("draw_diagram", &json!({ "mermaid": huge })).to_string();
    assert!(refusal.contains("the layout of a chart may take at most"), "{refusal}");
    assert_ok(&client.result("draw_diagram", &json!({ "mermaid": GANTT })));
}

#[test]
fn a_child_of_the_host_lays_a_chart_out_and_is_no_second_host() {
    let home = Home::set_up();
    let source = ChartSource::of(GANTT).unwrap().unwrap();
    let advances = (' '..='~').map(|it| (it, [0.5; 2])).collect();
    let request = home.join("request.json");
    fs::write(&request, serde_json::to_vec(&ChartRequest { source, advances }).unwrap()).unwrap();
    let mut child = Command::new(home.join(".inkgate/host/inkgate-host"));
    let output = child.arg("lay-out-chart").stdin(File::open(request).unwrap()).output().unwrap();
    let chart: Result<RenderedChart, DiagramError> =
        serde_json::from_slice(&output.stdout).unwrap();
    assert!(chart.unwrap().words.iter().any(|(_, word)| word == "Water"));
}
