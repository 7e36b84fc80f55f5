use inkgate_board::Board;
use inkgate_diagram::{ChartBody, ChartRequest, DiagramError, ErrorLocation, RenderedChart};
use inkgate_document::Object;
use inkgate_interchange::lay_out_chart;
use kurbo::Vec2;
use serde_json::{Value, json};

use crate::rig::{Rig, code, fonts};

/// Stands in for the renderer: a bar and a text for each line after the first.
pub(crate) fn bars(request: &ChartRequest) -> Result<RenderedChart, DiagramError> {
    if request.source.text.contains("fault") {
        return Err(DiagramError {
            place: ErrorLocation::Line(2),
            ..DiagramError::invalid("a fault")
        });
    }
    let bar = |(row, words): (usize, &str)| {
        let y = 40 * row;
        format!(
            "<rect y='{y}' width='90' height='30' fill='tan'/><text y='{}'>{words}</text>",
            y + 20
        )
    };
    let bars: String = request.source.text.lines().skip(1).enumerate().map(bar).collect();
    let svg =
        format!("<svg xmlns='http://www.w3.org/2000/svg' width='99' height='99'>{bars}</svg>");
    Ok(RenderedChart { body: ChartBody::Svg(svg), words: Vec::new(), notes: Vec::new() })
}

fn draw(rig: &mut Rig, mermaid: &str) -> Value {
    let call = rig.send("ai", "draw_diagram", json!({ "id": "d", "mermaid": mermaid }));
    rig.run();
    if let Some((call, source)) = rig.session.take_chart() {
        rig.session.hear_chart(call, Ok(lay_out_chart(source, &fonts(), bars)));
        rig.run();
    }
    rig.reply(call).unwrap()
}

fn words(rig: &Rig) -> Vec<&str> {
    let texts = rig.project().first_page().objects().filter_map(|it| Object::text(it));
    texts.filter(|text| !text.is_empty()).collect()
}

fn counts(reply: &Value) -> [usize; 3] {
    ["created", "changed", "deleted"].map(|list| reply[list].as_array().unwrap().len())
}

#[test]
fn a_chart_is_one_undo_step_and_names_the_board() {
    let mut rig = Rig::granting(&["create"]);
    rig.person(|board| board.rename("Untitled")).unwrap();
    let reply = draw(&mut rig, "pie title Harvest\nbeans\nleeks");
    assert_eq!((counts(&reply), &reply["warnings"]), ([4, 0, 0], &json!([])));
    assert_eq!((words(&rig), rig.project().name()), (vec!["beans", "leeks"], "Harvest"));
    rig.person(Board::undo).unwrap();
    assert_eq!(rig.stack(), [""; 0]);
}

#[test]
fn a_changed_chart_is_replaced_where_the_person_put_it() {
    let mut rig = Rig::granting(&["create"]);
    let first = draw(&mut rig, "pie\nbeans");
    let ids: Vec<_> = rig.project().first_page().objects().map(|it| it.id.clone()).collect();
    rig.edit(|draft, _| {
        ids.iter().for_each(|id| draft.update(id, |it| it.translate(Vec2::new(300.0, 0.0))));
    });
    assert_eq!(counts(&draw(&mut rig, "pie\nbeans")), [0; 3]);
    let second = draw(&mut rig, "pie\nplums\nleeks");
    assert_eq!((counts(&second), words(&rig)), ([4, 0, 2], vec!["plums", "leeks"]));
    let x = |reply: &Value| reply["bounds"]["x"].as_f64().unwrap();
    assert_eq!(x(&second), x(&first) + 300.0);
}

#[test]
fn a_chart_and_a_flowchart_take_each_others_place() {
    let mut rig = Rig::granting(&["create"]);
    for (mermaid, expected) in [("graph TD\na", "a"), ("pie\nbeans", "beans"), ("graph TD\nb", "b")]
    {
        draw(&mut rig, mermaid);
        assert_eq!(words(&rig), [expected]);
    }
}

#[test]
fn a_fault_in_a_chart_has_its_line() {
    let reply = draw(&mut Rig::granting(&["create"]), "pie\nfault");
    assert_eq!((code(&reply), &reply["error"]["line"]), ("invalid_input", &json!(2)), "{reply}");
}

#[test]
fn stop_does_not_wait_for_a_chart() {
    let mut rig = Rig::granting(&["create"]);
    let call = rig.send("ai", "draw_diagram", json!({ "mermaid": "pie\nbeans" }));
    rig.run();
    let (_, source) = rig.session.take_chart().unwrap();
    assert!(rig.session.awaits_chart(call));
    rig.stop("ai");
    assert!(!rig.session.awaits_chart(call));
    assert_eq!(code(&rig.reply(call).unwrap()), "access_not_granted");
    rig.session.hear_chart(call, Ok(lay_out_chart(source, &fonts(), bars)));
    rig.run();
    assert_eq!(rig.stack(), [""; 0]);
}
