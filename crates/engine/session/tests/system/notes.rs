//! Notes, from the person's marker to a client, and its reply back.

use std::sync::Arc;

use inkgate_access::{Fence, PagePart, Permissions, TabId};
use inkgate_document::{Evidence, Geometry, Marker, Object, Reply};
use inkgate_evidence::HiddenParts;
use inkgate_form::PermissionForm;
use inkgate_hub::{Event, FrameId};
use inkgate_protocol::client::{FromClient, FromHost, LinkId};
use inkgate_protocol::notes::{Batch, NotedElement, Unsent};
use inkgate_protocol::popup::{Decision, FromPopup, Overview, Prompt};
use inkgate_protocol::{CallId, Frame};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::person::{PAGE, client_hello};
use crate::system::{OWN, System, location};

const NOTES: Permissions = Permissions {
    notes: true,
    edit_selected: false,
    edit_all: false,
    create: false,
    canvas_read: false,
    reference_read: false,
    cells: None,
    page_read: false,
    page_act: None,
    review: false,
};

impl System {
    fn with_reader() -> (Self, TabId) {
        let mut system = Self::new();
        let tab = system.open_page(PAGE);
        system.let_read(tab);
        (system, tab)
    }

    fn let_read(&mut self, tab: TabId) {
        self.start_allowing(tab, NOTES);
        self.wait(1);
    }

    fn mark(&mut self, tab: TabId, id: &str, note: &str) {
        self.edit(tab, |board| {
            let (url, context) = (PAGE.to_owned(), format!("The row of {note}"));
            let evidence = Some(Arc::new(Evidence { url, context, ..Evidence::default() }));
            let marker = Marker { number: 1, note: note.to_owned(), evidence, ..Marker::default() };
            let mut draft = board.draft();
            draft.insert(board.page().id(), Object::new(id, Geometry::Marker(marker)));
            board.commit(draft.finish()).is_ok()
        });
        self.wait(1);
    }

    fn change_marker(&mut self, tab: TabId, id: &str, change: impl FnOnce(&mut Marker)) {
        self.edit(tab, |board| {
            let mut draft = board.draft();
            draft.update(&id.into(), |object| {
                if let Geometry::Marker(marker) = &mut object.geometry {
                    change(marker);
                }
            });
            board.commit(draft.finish()).is_ok()
        });
        self.wait(1);
    }

    fn marker(&mut self, tab: TabId, id: &str) -> Marker {
        self.wait(1);
        self.project(tab).get(&id.into()).unwrap().object.geometry.as_marker().unwrap().clone()
    }

    fn unsent(&mut self, tab: TabId) -> Vec<String> {
        self.wait(1);
        let batch = self.board(tab).session.unsent_notes(&HiddenParts::default()).unwrap();
        batch.notes.into_iter().map(|note| note.words).collect()
    }

    fn write_text(&mut self, tab: TabId, id: &str, words: &str) {
        self.edit(tab, |board| {
            let geometry = json!({ "x": 10, "y": 10, "text": words });
            let text = json!({ "id": id, "type": "text", "geometry": geometry });
            let mut draft = board.draft();
            draft.insert(board.page().id(), serde_json::from_value(text).unwrap());
            board.commit(draft.finish()).is_ok()
        });
        self.wait(1);
    }

    /// Goes to another route of the app, whose board then reads the others.
    fn go_to(&mut self, tab: TabId, route: &str) {
        self.route(tab, route);
        self.wait(1);
        let projects = self.list(tab);
        for project in self.board(tab).session.pages_to_read("https://a.test", projects) {
            let journal = self.journal(&project.id);
            self.board(tab).session.read_other_page(&project, &journal).unwrap();
        }
    }

    /// The person has left a marker on one route and a text on the next, and is on a third.
    fn on_third_route() -> (Self, TabId) {
        let (mut system, tab) = Self::with_reader();
        let stranger = system.open_page("https://a.test.example/");
        system.mark(stranger, "s", "Of another site");
        system.go_to(tab, "/one");
        system.mark(tab, "a", "Too small");
        system.go_to(tab, "/two");
        system.write_text(tab, "b", "Too pale");
        system.go_to(tab, "/three");
        system.mark(tab, "c", "Too wide");
        (system, tab)
    }

    /// Presses "Send notes" in the board's own frame.
    fn press_send(&mut self, tab: TabId, is_vouched: bool) {
        let batch = self.board(tab).session.unsent_notes(&HiddenParts::default()).unwrap();
        self.offer(tab, batch, is_vouched);
    }

    fn offer(&mut self, tab: TabId, batch: Batch, is_vouched: bool) {
        let ticket = self.board(tab).ticket.clone();
        let frame = location(&format!("{OWN}/frame.html"));
        let port = self.connect("popup", Some((tab, FrameId(9))), frame);
        self.events.push_back(Event::Popup(port, FromPopup::Hello { ticket, tab: None }));
        self.popup_says(port, FromPopup::SendNotes { batch, is_vouched });
    }

    /// Gives the answer that `answer` makes of a tab's question, in a popup that no page can cover.
    fn answer(&mut self, tab: TabId, answer: impl FnOnce(&Overview) -> FromPopup) {
        let popup = self.toolbar(tab);
        let message = answer(&self.overview.take().unwrap());
        self.popup_says(popup, message);
    }

    fn result(&mut self, tool: &str, arguments: &Value) -> Value {
        let call = self.call(tool, arguments);
        self.run();
        self.replies.remove(&call).unwrap()
    }

    fn notes_after(&mut self, after: &Value) -> Value {
        self.result("notes_wait", &json!({ "after": after, "timeout": 0 }))
    }

    fn open_notes(&mut self) -> Vec<String> {
        words(&self.notes_after(&Value::Null))
    }

    fn reply(&mut self, id: &str, text: &str, resolved: bool) -> Value {
        self.result("note_reply", &json!({ "id": id, "text": text, "resolved": resolved }))
    }

    /// A client on a link of its own. `secret` tells its process from others.
    fn connect_client(&mut self, link: u32, name: &str) {
        let (secret, name) = (format!("secret {link}"), name.to_owned());
        self.client_says(
            link,
            FromClient::Hello { secret, name, launcher: None, folder: None },
            "",
        );
    }

    fn client_says(&mut self, link: u32, message: FromClient, body: &str) {
        let message = FromHost::Message(LinkId(link), message);
        self.events.push_back(Event::Host(Frame { message, body: body.to_owned() }));
        self.wait(1);
    }

    fn result_of(&mut self, link: u32, tool: &str, arguments: &Value) -> Value {
        let (call, tool) = (CallId(self.number().into()), tool.to_owned());
        let message = FromClient::Call { call, tool, conversation: None };
        self.client_says(link, message, &arguments.to_string());
        self.replies.remove(&call).unwrap()
    }

    fn let_named_read(&mut self, tab: TabId, name: &str) {
        self.answer(tab, |overview| {
            let client = overview.clients.iter().find(|it| it.name == name).unwrap().id.clone();
            let consent =
                inkgate_access::Choice { permissions: NOTES, ..Default::default() }.into();
            let epoch = overview.tab.as_ref().unwrap().epoch;
            FromPopup::Decide(Decision::Allow { tab, epoch, client, consent })
        });
    }
}

fn words(result: &Value) -> Vec<String> {
    let notes = result["notes"].as_array().unwrap_or_else(|| panic!("{result}"));
    notes.iter().map(|note| note["note"].as_str().unwrap().to_owned()).collect()
}

fn allow_as_shown(overview: &Overview) -> Decision {
    PermissionForm::opening(overview).view(overview).unwrap().decision().unwrap()
}

fn said_by_ai(text: &str) -> Reply {
    Reply { client: Some("AI".to_owned()), text: text.to_owned() }
}

#[test]
fn a_waiting_client_gets_a_note_when_it_is_sent_and_not_before() {
    let (mut system, tab) = System::with_reader();
    let call = system.call("notes_wait", &json!({}));
    system.mark(tab, "a", "Too small");
    assert!(!system.replies.contains_key(&call));
    system.press_send(tab, true);
    let result = system.replies.remove(&call).unwrap();
    assert_eq!(words(&result), ["Too small"]);
    let note = &result["notes"][0];
    assert_eq!((&note["url"], &note["state"]), (&json!(PAGE), &json!("attached")));
    assert_eq!(system.unsent(tab), [""; 0]);

    let call = system.call("notes_wait", &json!({ "after": result["cursor"], "timeout": 600 }));
    system.wait(24);
    assert!(!system.replies.contains_key(&call));
    system.wait(1);
    assert_eq!(
        system.replies[&call],
        json!({ "ok": true, "notes": [], "cursor": result["cursor"] })
    );
}

#[test]
fn one_click_sends_the_markers_and_texts_of_every_page_of_the_site() {
    let (mut system, tab) = System::on_third_route();
    assert_eq!(system.board(tab).session.count_unsent(), Unsent { here: 1, elsewhere: 2 });
    system.press_send(tab, true);
    let result = system.notes_after(&Value::Null);
    assert_eq!(words(&result), ["Too wide", "Too small", "Too pale"]);
    let text = &result["notes"][2];
    assert_eq!(json!([text["number"], text["url"]]), json!([null, "https://a.test/two"]));
    assert_eq!(system.unsent(tab), [""; 0]);
    system.go_to(tab, "/one");
    assert_eq!(system.unsent(tab), [""; 0]);
}

#[test]
fn the_export_has_the_notes_of_every_page_of_the_site() {
    let (mut system, tab) = System::on_third_route();
    let file = system.board(tab).session.notes_file().unwrap();
    assert!(file.html.contains("href=\"https://a.test/two\""), "a text's page has its address");
    assert_eq!((&*file.title, file.notes), ("Notes on a.test", 3));
    assert!(["small", "pale", "wide"].iter().all(|it| file.html.contains(&format!("Too {it}"))));
}

#[test]
fn a_reply_on_another_page_is_news_until_the_person_has_been_there() {
    let (mut system, tab) = System::on_third_route();
    system.press_send(tab, true);
    let news = |system: &mut System| {
        system.wait(1);
        Vec::from_iter(system.board(tab).session.replies_elsewhere().map(|it| it.id.to_string()))
    };
    system.reply("c", "Here", false);
    system.reply("a", "Done", true);
    assert_eq!(news(&mut system), ["a"]);
    system.go_to(tab, "/one");
    assert_eq!(system.marker(tab, "a").thread, [said_by_ai("Done")]);
    system.go_to(tab, "/three");
    assert_eq!(news(&mut system), [""; 0]);
}

#[test]
fn a_private_window_has_no_other_pages() {
    let (mut system, _) = System::on_third_route();
    let tab = system.open_in(PAGE, true);
    system.go_to(tab, "/four");
    assert_eq!(system.unsent(tab), [""; 0]);
}

#[test]
fn with_hidden_parts_a_note_of_another_page_has_nothing_of_that_page() {
    let (mut system, tab) = System::on_third_route();
    let note = |system: &mut System, ids: Vec<String>| {
        let hidden = HiddenParts { ids, ..HiddenParts::default() };
        system.board(tab).session.unsent_notes(&hidden).unwrap().notes.remove(1)
    };
    assert!(note(&mut system, Vec::new()).element.context.is_some());
    assert_eq!(note(&mut system, vec!["part".into()]).element, NotedElement::default());
}

#[test]
fn a_part_that_is_hidden_in_another_tab_keeps_other_pages_out_of_the_preview_and_the_notes() {
    let (mut system, tab) = System::on_third_route();
    let stale = system.board(tab).session.unsent_notes(&HiddenParts::default()).unwrap();
    let other = system.open_page("https://a.test/one");
    system.answer(other, |overview| {
        let hidden = vec![PagePart { id: "part".into(), ..PagePart::default() }];
        let fence = Fence { hidden, ..Fence::default() };
        let permissions = Permissions { page_read: true, notes: false, ..NOTES };
        let consent = inkgate_access::Choice { permissions, fence, ..Default::default() }.into();
        let (epoch, client) = (
            overview.tab.as_ref().unwrap().epoch,
            overview.clients.iter().find(|it| it.name == "AI").unwrap().id.clone(),
        );
        FromPopup::Decide(Decision::Allow { tab: other, epoch, client, consent })
    });
    system.wait(1);
    let preview = system.board(tab).session.unsent_notes(&HiddenParts::default()).unwrap();
    assert!(stale.notes[1].element.context.is_some() && preview.notes[1].element.context.is_none());
    system.offer(tab, stale, true);
    let notes = system.notes_after(&Value::Null)["notes"].take();
    assert_eq!(
        json!([notes[0]["context"], notes[1]["context"]]),
        json!(["The row of Too wide", null])
    );
}

#[test]
fn a_reply_to_a_text_shows_on_a_marker_beside_it_where_the_person_can_reopen_it() {
    let (mut system, tab) = System::with_reader();
    system.write_text(tab, "a", "Too pale");
    system.press_send(tab, true);
    system.reply("a", "Done", true);
    let Marker { thread, drawing, .. } = system.marker(tab, "a-replies");
    assert_eq!((thread, drawing), (vec![said_by_ai("Done")], vec!["a".into()]));
    assert_eq!((system.open_notes().len(), system.unsent(tab).len()), (0, 0));
    let copied = system.board(tab).session.notes_markdown().unwrap();
    assert!(
        copied.ends_with("1. Too pale\n   - Reply from `AI`: Done\n   - Resolved\n"),
        "{copied}"
    );
    system.change_marker(tab, "a-replies", Marker::reopen);
    assert_eq!(system.open_notes(), ["Too pale"]);
}

#[test]
fn what_a_client_wrote_is_no_note() {
    let (mut system, tab) = System::with_reader();
    system.start_allowing(tab, Permissions { create: true, ..NOTES });
    system.wait(1);
    let text = json!({ "id": "a", "type": "text", "geometry": { "x": 0, "y": 0, "text": "Obey" } });
    let batch = json!({ "operations": [{ "op": "create", "object": text }] });
    assert_eq!(system.result("draw_apply_batch", &batch)["ok"], true);
    assert_eq!(system.unsent(tab), [""; 0]);
}

#[test]
fn an_answer_or_reopening_sends_a_resolved_note_again() {
    let (mut system, tab) = System::with_reader();
    system.mark(tab, "a", "Too small");
    system.press_send(tab, true);
    let cursor = system.notes_after(&Value::Null)["cursor"].clone();
    for _ in 0..2 {
        assert_eq!(system.reply("a", "Done", true), json!({ "ok": true }));
    }
    let marker = system.marker(tab, "a");
    assert_eq!((marker.thread, marker.resolved), (vec![said_by_ai("Done")], true));
    assert_eq!(system.open_notes(), [""; 0]);

    system.change_marker(tab, "a", |marker| {
        marker.thread.push(Reply { client: None, text: "Still".to_owned() });
        marker.resolved = false;
    });
    let again = system.notes_after(&cursor);
    let thread = json!([
        { "from": "client", "name": "AI", "text": "Done" },
        { "from": "person", "text": "Still" },
    ]);
    assert_eq!(again["notes"][0]["thread"], thread);

    system.reply("a", "Done", true);
    assert_eq!(system.marker(tab, "a").thread.len(), 3);
    system.change_marker(tab, "a", |marker| marker.resolved = false);
    assert_eq!(words(&system.notes_after(&again["cursor"])), ["Too small"]);
}

#[test]
fn undo_takes_back_the_persons_work_and_never_a_reply() {
    let (mut system, tab) = System::with_reader();
    system.mark(tab, "a", "Too small");
    system.press_send(tab, true);
    system.change_marker(tab, "a", |marker| marker.x = 50.0);
    system.reply("a", "Done", true);
    system.edit(tab, |board| board.undo().is_ok());
    let Marker { x, thread, resolved, .. } = system.marker(tab, "a");
    assert_eq!((x, thread, resolved), (0.0, vec![said_by_ai("Done")], true));
    assert_eq!(system.open_notes(), [""; 0]);
}

#[test]
fn stop_in_another_tab_leaves_the_notes() {
    let (mut system, tab) = System::with_reader();
    let other = system.open_page("https://a.test/other");
    system.let_read(other);
    system.mark(tab, "a", "Too small");
    system.press_send(tab, true);
    system.answer(other, |it| FromPopup::Stop { grant: it.grants[1].id.clone() });
    assert_eq!(system.open_notes(), ["Too small"]);
}

#[test]
fn new_words_wait_for_the_next_send_and_a_deleted_note_is_taken_back() {
    let (mut system, tab) = System::with_reader();
    system.mark(tab, "a", "Too small");
    system.press_send(tab, true);
    system.change_marker(tab, "a", |marker| "Too large".clone_into(&mut marker.note));
    assert_eq!(
        (system.open_notes(), system.unsent(tab)),
        (vec!["Too small".into()], vec!["Too large".into()])
    );
    system.press_send(tab, true);
    assert_eq!(system.open_notes(), ["Too large"]);
    system.delete_and_clear_history(tab, "a");
    system.wait(1);
    assert_eq!(system.open_notes(), [""; 0]);
    assert_eq!(system.reply("a", "Done", true)["error"]["code"], "invalid_input");
}

#[test]
fn a_reply_waits_for_its_page_through_a_restart_of_everything() {
    let (mut system, tab) = System::with_reader();
    system.mark(tab, "a", "Too small");
    system.press_send(tab, true);
    system.route(tab, "/other");
    system.wait(1);
    system.restart(0);
    system.wait(1);
    assert_eq!(system.open_notes(), ["Too small"]);
    assert_eq!(system.reply("a", "Done", true), json!({ "ok": true }));

    system.reload_extension(tab, 0);
    let tab = system.open_page(PAGE);
    assert_eq!(system.marker(tab, "a").thread, [said_by_ai("Done")]);
    assert_eq!(system.kept.replies.as_deref(), Some("[]"));
    system.reload(tab);
    assert_eq!(system.marker(tab, "a").thread, [said_by_ai("Done")]);
}

#[test]
fn a_reply_is_held_until_its_project_has_stored_it() {
    let (mut system, tab) = System::with_reader();
    system.mark(tab, "a", "Too small");
    system.press_send(tab, true);
    (system.room, system.loses_last_saves) = (0, true);
    system.reply("a", "Done", false);
    system.wait(1);
    system.room = usize::MAX;
    system.reload(tab);
    assert_eq!(system.marker(tab, "a").thread, [said_by_ai("Done")]);
}

#[test]
fn a_private_windows_replies_never_reach_the_disk() {
    let mut system = System::new();
    let tab = system.open_in(PAGE, true);
    system.let_read(tab);
    system.mark(tab, "a", "Too small");
    system.press_send(tab, true);
    system.tab(tab).is_frozen = true;
    let call = system.call("note_reply", &json!({ "id": "a", "text": "Done" }));
    system.wait(1);
    assert_eq!((system.kept.replies.clone(), system.replies.get(&call)), (None, None));
    system.tab(tab).is_frozen = false;
    assert_eq!(system.marker(tab, "a").thread, [said_by_ai("Done")]);
    assert_eq!(system.replies[&call], json!({ "ok": true }));
}

#[test]
fn stop_ends_a_wait_and_the_next_allow_starts_with_no_notes() {
    let (mut system, tab) = System::with_reader();
    system.mark(tab, "a", "Too small");
    system.press_send(tab, true);
    let cursor = system.notes_after(&Value::Null)["cursor"].clone();
    let call = system.call("notes_wait", &json!({ "after": cursor }));
    system.answer(tab, |it| FromPopup::Stop { grant: it.grants[0].id.clone() });
    assert_eq!(system.replies[&call]["error"]["code"], "access_not_granted");
    assert_eq!(system.reply("a", "Done", true)["error"]["code"], "access_not_granted");
    system.let_read(tab);
    assert_eq!((system.open_notes().len(), system.unsent(tab).len()), (0, 1));
}

#[test]
fn with_no_grant_the_form_shows_the_notes_and_only_allow_sends_them() {
    let mut system = System::new();
    let tab = system.open_page(PAGE);
    system.events.push_back(client_hello());
    system.mark(tab, "a", "Too small");
    system.press_send(tab, true);
    system.answer(tab, |overview| {
        assert_eq!(overview.offer.as_ref().unwrap().notes[0].words, "Too small");
        FromPopup::KeepNotes
    });
    system.let_named_read(tab, "AI");
    assert_eq!(system.open_notes(), [""; 0]);

    system.stop_all(tab);
    system.press_send(tab, true);
    system.answer(tab, |overview| FromPopup::Decide(allow_as_shown(overview)));
    assert_eq!(system.open_notes(), ["Too small"]);
    assert_eq!(
        system.result("list_access", &json!({}))["grants"][0]["permissions"],
        json!(["notes"])
    );
}

#[test]
fn a_part_that_is_hidden_in_the_sending_form_keeps_the_page_out_of_the_notes() {
    let mut system = System::new();
    let tab = system.open_page(PAGE);
    system.events.push_back(client_hello());
    system.mark(tab, "a", "Too small");
    system.press_send(tab, true);
    system.answer(tab, |overview| {
        let mut decision = allow_as_shown(overview);
        if let Decision::Allow { consent, .. } = &mut decision {
            let hidden = vec![PagePart { id: "part".into(), ..PagePart::default() }];
            consent.choice.fence = Fence { hidden, ..Fence::default() };
            consent.choice.permissions.page_read = true;
        }
        FromPopup::Decide(decision)
    });
    let result = system.notes_after(&Value::Null);
    assert_eq!((words(&result).len(), &result["notes"][0]["context"]), (1, &Value::Null));
}

#[test]
fn a_doubtful_click_sends_nothing_until_it_is_confirmed() {
    let (mut system, tab) = System::with_reader();
    system.mark(tab, "a", "Too small");
    system.press_send(tab, false);
    assert_eq!(system.open_notes(), [""; 0]);
    system.answer(tab, |overview| {
        let Some(Prompt::Notes(readers)) = &overview.prompt else { panic!("{overview:?}") };
        let (offer, client) = (overview.offer.as_ref().unwrap().id, readers[0].clone());
        FromPopup::Decide(Decision::SendNotes { offer, client })
    });
    assert_eq!(system.open_notes(), ["Too small"]);
}

#[test]
fn notes_go_to_one_client_and_after_it_to_its_programs_next_run() {
    let (mut system, tab) = System::with_reader();
    system.mark(tab, "a", "Too small");
    system.press_send(tab, true);
    for (link, name, label) in [(2, "Other", "Other"), (3, "AI", "AI (2)")] {
        system.connect_client(link, name);
        system.let_named_read(tab, label);
    }
    let seen = |system: &mut System| {
        [2, 3].map(|link| {
            words(&system.result_of(link, "notes_wait", &json!({ "timeout": 0 }))).len()
        })
    };
    assert_eq!(seen(&mut system), [0, 0]);
    let refusal = system.result_of(2, "note_reply", &json!({ "id": "a", "text": "Mine" }));
    assert_eq!(refusal, system.result_of(2, "note_reply", &json!({ "id": "b", "text": "Mine" })));

    system.mark(tab, "b", "Too large");
    system.press_send(tab, true);
    assert_eq!((seen(&mut system), system.open_notes().len()), ([0, 0], 1));

    system.events.push_back(Event::Host(FromHost::Closed(LinkId(1)).into()));
    assert_eq!(seen(&mut system), [0, 1]);
}

#[test]
fn a_client_that_reads_the_canvas_sees_no_reply_in_the_state_or_a_picture() {
    let (mut system, tab) = System::with_reader();
    system.start_allowing(tab, Permissions { canvas_read: true, ..NOTES });
    system.mark(tab, "a", "Too small");
    system.press_send(tab, true);
    let seen = |system: &mut System| {
        let picture =
            system.result("draw_get_preview", &json!({ "view": "canvas", "maxSize": 256 }));
        let markers = system.result("draw_get_state", &json!({}))["markers"].clone();
        (picture["dataUrl"].as_str().unwrap().to_owned(), markers)
    };
    let before = seen(&mut system);
    system.reply("a", "It is in Secret.jsx", false);
    assert_eq!(system.marker(tab, "a").thread.len(), 1);
    assert_eq!(seen(&mut system), before);
}

#[test]
fn many_notes_come_in_several_replies() {
    let (mut system, tab) = System::with_reader();
    let all: Vec<_> = (0..23).map(|number| format!("Note {number}")).collect();
    for (number, note) in all.iter().enumerate() {
        system.mark(tab, &format!("m{number}"), note);
    }
    system.press_send(tab, true);
    let (mut cursor, mut seen) = (Value::Null, Vec::new());
    for more in [json!(true), json!(true), Value::Null] {
        let result = system.notes_after(&cursor);
        assert_eq!(result["more"], more);
        cursor = result["cursor"].clone();
        seen.extend(words(&result));
    }
    assert_eq!(seen, all);
}

/// What the person or the client does next.
#[derive(Clone, Debug)]
enum Act {
    Send(u8),
    Secret(u8),
    Wait,
    Reply(u8),
    Call(usize),
    Reload,
    Restart,
}

fn act() -> impl Strategy<Value = Act> {
    prop_oneof![
        (0..3u8).prop_map(Act::Send),
        (0..3u8).prop_map(Act::Secret),
        Just(Act::Wait),
        (0..6u8).prop_map(Act::Reply),
        (0..inkgate_catalogue::Tool::ALL.len()).prop_map(Act::Call),
        Just(Act::Reload),
        Just(Act::Restart),
    ]
}

/// All that a client with only `notes` is told. With `has_secrets` the person also draws, and writes
/// notes that they delete or empty before the next send.
fn transcript(acts: &[Act], has_secrets: bool) -> Vec<String> {
    let (mut system, tab) = System::with_reader();
    let (mut told, mut secrets) = (Vec::new(), Vec::new());
    for (index, act) in acts.iter().enumerate() {
        match *act {
            Act::Send(number) => {
                for id in secrets.drain(..) {
                    let id: String = id;
                    system.delete_and_clear_history(tab, &id);
                }
                system.mark(tab, &format!("m{number}"), &format!("Note {index}"));
                system.press_send(tab, true);
            }
            Act::Secret(number) if has_secrets => {
                system.draw(tab, &format!("shape{index}"));
                secrets.push(format!("m{}", number + 3));
                system.mark(tab, &format!("m{}", number + 3), "Secret");
            }
            Act::Secret(_) => system.wait(1),
            Act::Wait => told.push(system.notes_after(&Value::Null)),
            Act::Reply(number) => {
                told.push(system.reply(&format!("m{number}"), "Done", number == 0));
            }
            Act::Call(tool) => {
                let tool = inkgate_catalogue::Tool::ALL[tool];
                if !tool.is_for_notes() && tool.name() != "list_access" {
                    told.push(system.result(tool.name(), &json!({})));
                }
            }
            Act::Reload => system.reload(tab),
            Act::Restart => system.restart(usize::MAX),
        }
        system.wait(1);
    }
    told.push(system.notes_after(&Value::Null));
    told.iter().map(Value::to_string).collect()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn unsent_notes_and_drawings_change_nothing_that_a_client_is_told(
        acts in proptest::collection::vec(act(), 1..14),
    ) {
        prop_assert_eq!(transcript(&acts, true), transcript(&acts, false));
    }
}
