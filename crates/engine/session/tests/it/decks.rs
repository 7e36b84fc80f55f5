use inkgate_board::Board;
use inkgate_document::{Draft, Id, Object, Order};
use inkgate_interchange::lay_out_chart;
use inkgate_protocol::activity::OutlineChange;
use inkgate_protocol::board::{ProjectKind, Storage};
use serde_json::{Value, json};

use crate::charts::bars;
use crate::rig::{Rig, code, fonts, rect, with};

const DRAWING: [&str; 2] = ["create", "cells:all"];
const COVER: &str = "<!-- paginate: true -->\n# Harvest";
const BEANS: &str = "## Beans\n- **Early** ones\n- Late ones";
const FLOW: &str = "## Flow\n```mermaid\ngraph LR\nSow -->|wait| Reap\n```";
const LEEKS: &str = "## Leeks\n| a | b |\n|---|---|\n| 1 | 2 |";

fn slides_board(permissions: &[&str]) -> Rig {
    let mut rig = Rig::of(ProjectKind::Slides, Storage::Stored);
    rig.allow("ai", permissions);
    rig
}

fn deck(slides: &[&str]) -> Value {
    json!({ "markdown": slides.join("\n\n---\n\n") })
}

fn draw(rig: &mut Rig, slides: &[&str]) -> Value {
    rig.call("draw_slides", deck(slides))
}

fn names(rig: &Rig) -> Vec<&str> {
    rig.project().pages().iter().map(|page| &*page.settings().name).collect()
}

fn words(rig: &Rig, slide: usize) -> Vec<&str> {
    rig.project().pages()[slide].objects().flat_map(|object| object.texts()).collect()
}

fn statuses(reply: &Value) -> Vec<&str> {
    reply["slides"].as_array().unwrap().iter().map(|it| it["status"].as_str().unwrap()).collect()
}

fn saying(rig: &Rig, words: &str) -> Id {
    let mut objects = rig.project().objects().map(|placed| &placed.object);
    objects.find(|object| object.text() == Some(words)).unwrap().id.clone()
}

fn reword(rig: &mut Rig, old: &str, new: &str) {
    let id = saying(rig, old);
    rig.edit(|draft, _| draft.update(&id, |it| *it.text_mut().unwrap() = new.to_owned()));
}

#[test]
fn a_deck_takes_a_blank_board_of_either_kind_and_is_one_undo_step() {
    for kind in [ProjectKind::Slides, ProjectKind::Freeform] {
        let mut rig = Rig::of(kind, Storage::Stored);
        rig.allow("ai", &DRAWING);
        let before = rig.project().clone();
        let reply = draw(&mut rig, &[COVER, BEANS, FLOW]);
        assert_eq!(
            (names(&rig), &reply["warnings"]),
            (vec!["Harvest", "Beans", "Flow"], &json!([]))
        );
        assert!(rig.project().is_slides());
        let drawn = rig.project().clone();
        rig.person(Board::undo).unwrap();
        assert!(*rig.project() == before);
        rig.person(Board::redo).unwrap();
        rig.reload();
        assert!(*rig.project() == drawn);
    }
}

#[test]
fn the_client_can_take_back_a_deck_and_its_update() {
    let mut rig = slides_board(&DRAWING);
    let mut steps = Vec::new();
    for slides in [&[COVER, BEANS, FLOW][..], &[COVER, LEEKS]] {
        steps.push((rig.project().clone(), draw(&mut rig, slides)["operationId"].take()));
    }
    for (before, operation) in steps.into_iter().rev() {
        assert_eq!(code(&rig.call("canvas_undo", json!({ "operationId": operation }))), "ok");
        assert!(*rig.project() == before);
    }
}

#[test]
fn it_needs_to_create_and_to_change_pages_before_any_work_is_done() {
    for permissions in [&["create"][..], &["cells:all", "editAll"], &["create", "cells:selected"]] {
        assert_eq!(code(&draw(&mut slides_board(permissions), &[""])), "permission_denied");
    }
}

#[test]
fn the_persons_board_is_never_drawn_over() {
    let mut freeform = Rig::new();
    freeform.draw([rect("theirs", 0, 0)]);
    freeform.allow("ai", &DRAWING);
    let refusal = draw(&mut freeform, &[COVER]);
    assert!(refusal["error"]["message"].as_str().unwrap().contains("open: slides"), "{refusal}");

    let mut slides = Rig::of(ProjectKind::Slides, Storage::Stored);
    slides.draw([rect("theirs", 0, 0)]);
    slides.allow("ai", &DRAWING);
    draw(&mut slides, &[COVER]);
    assert_eq!((names(&slides), slides.stack()), (vec!["Slide 1", "Harvest"], vec!["theirs"]));
}

#[test]
fn an_update_changes_only_the_slides_that_differ_also_in_a_later_session() {
    let mut rig = slides_board(&DRAWING);
    draw(&mut rig, &[COVER, BEANS, FLOW]);
    assert_eq!(draw(&mut rig, &[COVER, BEANS, FLOW])["operationId"], Value::Null);
    reword(&mut rig, "Late ones", "Last ones");
    rig.restart("ai", "ai@2", &DRAWING);
    let changed = FLOW.replace("Reap", "Pick");
    let reply = rig.call_as("ai@2", "draw_slides", deck(&[COVER, &changed, LEEKS, BEANS]));
    assert_eq!(statuses(&reply), ["unchanged", "redrawn", "added", "unchanged"]);
    assert_eq!(names(&rig), ["Harvest", "Flow", "Leeks", "Beans"]);
    assert_eq!(words(&rig, 1), ["Flow", "Sow", "Pick", "wait", "2"]);
    assert_eq!(words(&rig, 3), ["Beans", "Early ones", "Last ones", "4"]);
    let reply = rig.call_as("ai@2", "draw_slides", deck(&[COVER, BEANS]));
    assert_eq!(
        (names(&rig), &reply["removed"]),
        (vec!["Harvest", "Beans"], &json!(["page-3", "page-4"]))
    );
}

#[test]
fn a_slide_that_the_person_has_edited_stays_behind_its_new_version() {
    let mut rig = slides_board(&DRAWING);
    draw(&mut rig, &[COVER, BEANS, LEEKS]);
    reword(&mut rig, "Late ones", "Last ones");
    for last in ["Dry ones", "Wet ones"] {
        let reply = draw(&mut rig, &[COVER, &BEANS.replace("Late ones", last), LEEKS]);
        assert_eq!(
            (names(&rig), &reply["kept"]),
            (vec!["Harvest", "Beans", "Beans", "Leeks"], &json!(["page-2"]))
        );
        assert_eq!([words(&rig, 1)[2], words(&rig, 2)[2]], [last, "Last ones"]);
    }
}

#[test]
fn deleting_restacking_or_hiding_an_object_keeps_its_slide_also_in_a_later_session() {
    let edits: [fn(&mut Draft<'_>, &Id); 3] = [
        |draft, id| draft.remove(id),
        |draft, id| draft.reorder(id, Order::Forward, |_| true),
        |draft, id| draft.update(id, |it| it.visible = false),
    ];
    for (edit, client) in edits.into_iter().flat_map(|edit| [(edit, "ai"), (edit, "ai@2")]) {
        let mut rig = slides_board(&DRAWING);
        draw(&mut rig, &[COVER, BEANS]);
        let title = saying(&rig, "Beans");
        rig.edit(|draft, _| edit(draft, &title));
        let edited = words(&rig, 1).join("|");
        if client != "ai" {
            rig.restart("ai", client, &DRAWING);
        }
        let reply = rig.call_as(client, "draw_slides", deck(&[COVER, BEANS]));
        assert_eq!(statuses(&reply), ["unchanged", "unchanged"]);
        let reply = rig.call_as(client, "draw_slides", deck(&[COVER, "## Beans\nNone"]));
        assert_eq!((&reply["kept"], words(&rig, 2).join("|")), (&json!(["page-2"]), edited));
    }
}

#[test]
fn redrawing_and_renumbering_a_slide_under_an_addition_is_no_edit() {
    let mut rig = slides_board(&DRAWING);
    let slide = |crop: &str| format!("{}\n- {crop}\n- Peas", FLOW.replace("Reap", crop));
    draw(&mut rig, &[COVER, &slide("Kale")]);
    rig.person(|board| board.go_to_page(&"page-2".into()));
    rig.draw([rect("theirs", 0, 0)]);
    draw(&mut rig, &[COVER, &slide("Corn")]);
    draw(&mut rig, &[COVER, LEEKS, &slide("Corn")]);
    let reply = draw(&mut rig, &[COVER, LEEKS, &slide("Rye")]);
    assert_eq!(statuses(&reply), ["unchanged", "unchanged", "redrawn"]);
}

#[test]
fn what_the_person_adds_stays_in_front_and_keeps_its_slide_seen_or_not() {
    for (permission, visible) in [("canvasRead", true), ("create", true), ("editAll", false)] {
        let mut rig = slides_board(&["create", "cells:all", permission]);
        draw(&mut rig, &[COVER, BEANS]);
        rig.person(|board| board.go_to_page(&"page-2".into()));
        rig.draw([with(rect("theirs", 0, 0), "visible", visible)]);
        assert_eq!(statuses(&draw(&mut rig, &[COVER, "## Beans\nNone"])), ["unchanged", "redrawn"]);
        assert_eq!(rig.project().pages()[1].objects().next_back().unwrap().id.as_str(), "theirs");
        assert_eq!(draw(&mut rig, &[COVER])["kept"], json!(["page-2"]));
        assert_eq!(words(&rig, 1), ["Beans", "None", "2"]);
    }
}

#[test]
fn another_deck_or_another_clients_goes_after_the_first() {
    let mut rig = slides_board(&DRAWING);
    draw(&mut rig, &[COVER, BEANS, LEEKS]);
    assert_eq!(draw(&mut rig, &["# Crops", BEANS, LEEKS])["updated"], true);
    assert_eq!(draw(&mut rig, &["# Tools", FLOW])["updated"], false);
    rig.allow("other", &["create", "cells:all", "canvasRead"]);
    assert_eq!(rig.call_as("other", "draw_slides", deck(&["# Crops"]))["updated"], false);
    assert_eq!(names(&rig), ["Crops", "Beans", "Leeks", "Tools", "Flow", "Crops"]);
}

#[test]
fn a_proposed_deck_names_each_slide_and_waits_for_a_yes() {
    let mut rig = slides_board(&["create", "cells:all", "review"]);
    let call = rig.send("ai", "draw_slides", deck(&[COVER, BEANS, FLOW]));
    assert_eq!((rig.reply(call), names(&rig)), (None, vec!["Slide 1"]));
    let expected = vec![
        OutlineChange::PageRenamed("Slide 1".into(), "Harvest".into()),
        OutlineChange::SlideAdded("Beans".into()),
        OutlineChange::SlideAdded("Flow".into()),
    ];
    assert_eq!(
        rig.proposal.clone().unwrap().tally.outline_change,
        Some(OutlineChange::Several(expected))
    );
    rig.reload();
    rig.decide(true);
    assert_eq!(names(&rig), ["Harvest", "Beans", "Flow"]);
}

#[test]
fn each_chart_is_laid_out_by_the_host_and_a_faulty_one_shows_its_source() {
    let mut rig = slides_board(&DRAWING);
    let charts = ["beans", "fault"].map(|it| format!("```mermaid\npie\n{it}\n```"));
    let call = rig.send("ai", "draw_slides", deck(&[&charts[0], &charts[1]]));
    for _ in charts {
        rig.run();
        let (call, source) = rig.session.take_chart().unwrap();
        rig.session.hear_chart(call, Ok(lay_out_chart(source, &fonts(), bars)));
    }
    let warning = rig.reply(call).unwrap()["warnings"][0].take();
    assert_eq!((&warning["code"], &warning["line"]), (&json!("mermaid_not_drawn"), &json!(10)));
    assert_eq!([words(&rig, 0), words(&rig, 1)], [["beans"], ["pie\nfault"]]);
}

#[test]
fn emphasis_stays_on_its_words_when_they_are_edited() {
    let mut rig = slides_board(&DRAWING);
    draw(&mut rig, &[BEANS]);
    reword(&mut rig, "Early ones", "The Early ones");
    let edited: &Object = rig.object(saying(&rig, "The Early ones").as_str());
    assert_eq!(json!(edited)["geometry"]["spans"], json!([{ "start": 4, "end": 9, "bold": true }]));
}
