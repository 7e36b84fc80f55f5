//! `page_act`'s job, with the script's answers given by hand.

use inkgate_automation::{Job, Next, PageGrant, Question};
use inkgate_catalogue::Tool;
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{grant, job_for};

fn asking() -> PageGrant {
    PageGrant { asks_first: true, ..grant() }
}

fn click(target: &str) -> Value {
    json!({ "action": "click", "target": target })
}

fn named(reference: &str, label: &str) -> Value {
    json!({ "ref": reference, "label": label })
}

fn performed(more: &Value) -> Value {
    let mut answer = json!({ "type": "performed", "isLeaving": false });
    answer.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    answer
}

fn job(steps: &Value, grant: PageGrant) -> ToolResult<Box<dyn Job>> {
    job_for(Tool::PageAct, &json!({ "steps": steps }).to_string(), grant)
}

fn refusal(step: &Value) -> ToolError {
    job(&json!([click("e1"), step]), grant()).err().unwrap()
}

/// A job, and what it wants now.
struct Call {
    job: Box<dyn Job>,
    next: Next,
}

impl Call {
    fn start(steps: &Value, grant: PageGrant) -> Self {
        let mut job = job(steps, grant).unwrap();
        Self { next: job.start(), job }
    }

    fn question(&self) -> Value {
        let Next::Ask(question) = &self.next else { panic!("{:?}", self.next) };
        json!(question)
    }

    fn answer(&mut self, question: &str, answer: &Value) -> &mut Self {
        assert_eq!(self.question()["type"], question);
        self.next = self.job.answered(&answer.to_string());
        self
    }

    fn ready(&mut self, reference: &str, label: &str) -> &mut Self {
        self.answer("prepare", &json!({ "type": "ready", "elements": [named(reference, label)] }))
    }

    fn perform(&mut self) -> &mut Self {
        self.answer("perform", &performed(&json!({})))
    }

    fn pin(&mut self, steps: &Value) -> &mut Self {
        self.answer("pin", &json!({ "type": "pinned", "steps": steps }))
    }

    /// Says yes, and returns what the person was shown.
    fn approve(&mut self) -> Vec<String> {
        let Next::Approve(steps) = &self.next else { panic!("{:?}", self.next) };
        let words = steps.iter().map(|it| format!("{} {} {:?}", it.action, it.element, it.text));
        let words = words.collect();
        self.next = self.job.start();
        words
    }

    fn leave(&mut self) -> &mut Self {
        self.next = self.job.document_left();
        self
    }

    fn finish(&mut self) -> Value {
        let report = json!({ "url": "https://shop.test/cart", "title": "Cart", "isNewPage": false,
            "changes": null, "errors": ["TypeError: no cart"] });
        self.answer("finish", &report).envelope()
    }

    fn envelope(&self) -> Value {
        let Next::Reply(result) = &self.next else { panic!("{:?}", self.next) };
        serde_json::from_str(&result.clone().unwrap_or_else(|error| error.envelope())).unwrap()
    }

    fn stopped(&self) -> Value {
        json!(self.job.interrupted(ToolError::new(ErrorCode::AccessNotGranted, "Stopped.")))
    }
}

#[test]
fn a_fault_in_any_step_refuses_the_call_before_its_first() {
    for (step, path) in [
        (json!({ "action": "click" }), "/steps/1/target"),
        (json!({ "action": "click", "target": " " }), "/steps/1/target"),
        (json!({ "action": "click", "target": "e1", "count": 4 }), "/steps/1/count"),
        (json!({ "action": "click", "target": "e1", "text": "Save" }), "/steps/1/text"),
        (json!({ "action": "press", "key": "Hello" }), "/steps/1/key"),
        (json!({ "action": "scroll" }), "/steps/1/by"),
        (json!({ "action": "wait", "text": "a", "gone": "b" }), "/steps/1/text"),
        (json!({ "action": "wait", "timeout": 30_001 }), "/steps/1/timeout"),
        (json!({ "action": "upload", "target": "e1", "sourceRef": "a" }), "/steps/1/sourceRef"),
    ] {
        let error = json!(refusal(&step));
        assert_eq!(
            (&error["path"], &error["step"], &error["done"]),
            (&json!(path), &json!(1), &json!(0))
        );
    }
}

#[test]
fn limits_hold_at_their_value_and_just_past_it() {
    let typing = |length| json!([{ "action": "type", "target": "e1", "text": "é".repeat(length) }]);
    let clicks = |count| json!(vec![click("e1"); count]);
    let file = |base64: String| json!({ "name": "a", "mediaType": "", "base64": base64 });
    let upload = |end| {
        let base64 = "AAAA".repeat((10 << 20) / 3) + end;
        json!([{ "action": "upload", "target": "e1", "file": file(base64) }])
    };
    for (fits, exceeds) in [
        (clicks(50), clicks(51)),
        (typing(100_000), typing(100_001)),
        (upload("AA=="), upload("AAA=")),
    ] {
        assert!(job(&fits, grant()).is_ok());
        assert_eq!(job(&exceeds, grant()).err().unwrap().code, ErrorCode::LimitExceeded);
    }
}

#[test]
fn goto_stays_on_the_site_and_needs_the_whole_page() {
    let goto = |url| json!({ "action": "goto", "url": url });
    for url in ["/cart", "cart?at=1:2", "#top", "https://shop.test", "HTTPS://shop.test/a"] {
        assert!(job(&json!([goto(url)]), grant()).is_ok(), "{url}");
    }
    for url in
        ["//other.test", "https://shop.test.other.test", "https://shop.test:1", "javascript:a"]
    {
        assert_eq!(refusal(&goto(url)).code, ErrorCode::PermissionDenied, "{url}");
    }
    for step in [goto("/cart"), json!({ "action": "back" }), json!({ "action": "reload" })] {
        let error = job(&json!([step]), PageGrant { has_picked_parts: true, ..grant() }).err();
        assert_eq!(error.unwrap().code, ErrorCode::PermissionDenied);
    }
}

#[test]
fn a_key_s_name_becomes_the_fields_of_its_event() {
    let key = |name| {
        let call = Call::start(&json!([{ "action": "press", "key": name }]), grant());
        let key = &call.question()["step"]["key"];
        json!([key["key"], key["code"], key["keyCode"], key["ctrlKey"], key["shiftKey"]])
    };
    assert_eq!(key("esc"), json!(["Escape", "Escape", 27, false, false]));
    assert_eq!(key("Control+A"), json!(["a", "KeyA", 65, true, false]));
    assert_eq!(key("Ctrl+Shift+z"), json!(["Z", "KeyZ", 90, true, true]));
    assert_eq!(key("Control++"), json!(["+", "Equal", 187, true, false]));
    assert_eq!(key("Space"), json!([" ", "Space", 32, false, false]));
    assert_eq!(
        refusal(&json!({ "action": "press", "key": "Meta+v" })).code,
        ErrorCode::NeedsPerson
    );
}

#[test]
fn the_first_failure_ends_the_call_and_says_how_far_it_got() {
    let mut call = Call::start(&json!([click("e1"), click("e2"), click("e3")]), grant());
    let fault = json!({ "type": "covered", "by": named("e9", "dialog \"Cookies\"") });
    call.ready("e1", "button")
        .perform()
        .answer("prepare", &json!({ "type": "refused", "fault": fault }));
    let error = &call.finish()["error"];
    assert_eq!(
        (&error["code"], &error["step"], &error["done"]),
        (&json!("element_not_usable"), &json!(1), &json!(1))
    );
    assert!(error["message"].as_str().unwrap().contains("dialog \"Cookies\" [e9]"));
}

#[test]
fn a_field_may_reformat_its_text_but_not_change_it() {
    let outcome = |typed: &str, shown: &str| {
        let mut call =
            Call::start(&json!([{ "action": "type", "target": "e1", "text": typed }]), grant());
        let reading = json!({ "reading": { "holds": false, "shows": shown } });
        call.ready("e1", "textbox").answer("perform", &performed(&reading)).finish()
    };
    for (typed, shown) in [("5551234", "(555) 123-4"), ("ab 12", "AB12")] {
        assert!(outcome(typed, shown)["notes"][0].as_str().unwrap().contains(shown));
    }
    for (typed, shown) in
        [("-5", "5"), ("1.5", "15"), ("Oak desk", "Oak"), ("a", ""), ("", "a"), ("1", "12")]
    {
        assert_eq!(outcome(typed, shown)["error"]["code"], "no_effect", "{typed} as {shown}");
    }
}

#[test]
fn a_cell_that_shows_a_result_says_which() {
    let notes = |shown: &str| {
        let step = json!([{ "action": "type", "target": "e1", "text": "=A1*2" }]);
        let reading = json!({ "reading": { "holds": true, "shows": shown } });
        let mut call = Call::start(&step, grant());
        call.ready("e1", "cell").answer("perform", &performed(&reading)).finish()["notes"].take()
    };
    assert!(notes("#ERROR")[0].as_str().unwrap().contains("#ERROR"));
    assert!(notes("=A1*2").is_null());
}

#[test]
fn one_yes_covers_the_steps_whose_elements_were_shown() {
    let steps = json!([{ "action": "type", "target": "e1", "text": "Oak" },
        { "action": "wait", "text": "Oak" }, click("#save"), click("#confirm")]);
    let mut call = Call::start(&steps, asking());
    call.ready("e1", "textbox").pin(&json!([
        [named("e1", "textbox")],
        [],
        [named("e2", "button")]
    ]));
    assert_eq!(call.approve(), ["Type in textbox Some(\"Oak\")", "Click button None"]);
    call.ready("e1", "textbox").perform();
    call.answer("prepare", &json!({ "type": "ready", "elements": [] })).perform();
    call.ready("e2", "button").perform();
    call.ready("e3", "link").pin(&json!([[named("e3", "link")]]));
    assert_eq!(call.approve(), ["Click link None"]);
    assert_eq!(call.ready("e3", "link").perform().finish()["done"], 4);
    assert!(call.job.steps_done().iter().all(|step| step.text.is_none()));
}

#[test]
fn a_yes_does_not_hold_once_the_app_has_gone_to_another_address() {
    let (mut call, delete) = (Call::start(&json!([click("e1")]), asking()), named("e1", "Delete"));
    call.ready("e1", "Delete").pin(&json!([[delete]])).approve();
    call.answer("prepare", &json!({ "type": "ready", "elements": [delete], "hasMoved": true }));
    assert_eq!(call.question()["type"], "pin");
}

#[test]
fn a_yes_does_not_hold_for_another_element_or_for_other_words() {
    let after_yes = |reference, label| {
        let mut call = Call::start(&json!([click(".next")]), asking());
        call.ready("e1", "Next 1").pin(&json!([[named("e1", "Next 1")]])).approve();
        call.ready(reference, label).question()["type"].clone()
    };
    assert_eq!(after_yes("e1", "Next 1"), "perform");
    assert_eq!(after_yes("e1", "Next 2"), "pin");
    assert_eq!(after_yes("e2", "Next 1"), "pin");
    assert_eq!(after_yes("e1", "Pay"), "pin");
}

#[test]
fn an_upload_asks_also_after_don_t_ask_again() {
    let file = json!({ "name": "a.pdf", "mediaType": "", "base64": "AAAA" });
    let steps = json!([click("e1"), { "action": "upload", "target": "e2", "file": file }]);
    let mut call = Call::start(&steps, asking());
    call.job.stop_asking();
    call.ready("e1", "button").perform().ready("e2", "field").pin(&json!([[named("e2", "field")]]));
    assert_eq!(call.approve(), ["Upload a file to field Some(\"a.pdf (1 kB)\")"]);
    assert_eq!(call.question()["step"]["file"]["base64"], "");
    assert_eq!(call.ready("e2", "field").question()["step"]["file"]["base64"], "AAAA");
}

#[test]
fn a_dialog_ends_the_call_without_another_question() {
    let dialog =
        json!({ "type": "dialog", "kind": "confirm", "text": "Delete Ada?", "hasBegun": true });
    for (grant, is_quoted) in
        [(grant(), true), (PageGrant { has_hidden_parts: true, ..grant() }, false)]
    {
        let mut call = Call::start(&json!([click("e1"), click("e2")]), grant);
        let error = &call.ready("e1", "button").answer("perform", &dialog).envelope()["error"];
        assert_eq!(
            (&error["code"], &error["step"], &error["done"]),
            (&json!("dialog_open"), &json!(0), &json!(1))
        );
        assert_eq!(error.to_string().contains("Ada"), is_quoted);
    }
}

#[test]
fn a_step_is_followed_to_the_next_page_but_not_tried_again_there() {
    let mut call = Call::start(&json!([click("e1"), click("#pay")]), grant());
    call.ready("e1", "link").answer("perform", &performed(&json!({ "isLeaving": true }))).leave();
    call.answer("arrive", &json!({ "type": "arrived", "isNewPage": true, "isLeaving": false }));
    let error = &call.ready("e2", "button").leave().finish()["error"];
    assert_eq!(
        (&error["code"], &error["done"], &error["mayHaveRun"]),
        (&json!("outcome_unknown"), &json!(1), &json!(true))
    );
    assert!(error["changes"].as_str().unwrap().contains("\"Cart\""));
}

#[test]
fn a_fence_withholds_the_path_the_title_and_the_errors() {
    let reply = |grant| {
        Call::start(&json!([click("e1")]), grant).leave().ready("e1", "a").perform().finish()
    };
    assert_eq!(reply(grant())["errors"], json!(["TypeError: no cart"]));
    assert_eq!(reply(PageGrant { has_hidden_parts: true, ..grant() }).get("errors"), None);
    let picked = reply(PageGrant { has_picked_parts: true, ..grant() });
    assert!(!picked.to_string().to_lowercase().contains("cart"), "{picked}");
}

proptest! {
    /// Whatever the page does, a step is performed again only after the script has said that it did
    /// nothing, and an interruption counts exactly the steps that are known to have run.
    #[test]
    fn no_step_runs_twice_and_done_is_exact(events in prop::collection::vec(0..6_u8, 0..40)) {
        let mut call = Call::start(&json!([click("e0"), click("e1"), click("e2")]), grant());
        let (mut begun, mut known) = (0, 0);
        for event in events {
            let Next::Ask(question) = &call.next else { break };
            let (is_performing, question) = (question.has_effect(), question.clone());
            if is_performing {
                prop_assert_eq!(&call.question()["step"]["target"], &json!(format!("e{begun}")));
            }
            let stopped = call.stopped();
            prop_assert_eq!(&stopped["done"], &json!(known));
            prop_assert_eq!(stopped["mayHaveRun"] == true, is_performing || begun > known);
            match (question, event) {
                (_, 0) => {
                    begun += usize::from(is_performing);
                    call.leave()
                }
                (Question::Prepare { .. }, _) => call.ready("e1", "button"),
                (Question::Perform { .. }, 1) => call.answer("perform", &json!({ "type": "notReady" })),
                (Question::Perform { .. }, _) => {
                    (begun, known) = (begun + 1, known + 1);
                    call.answer("perform", &performed(&json!({ "isLeaving": event == 2 })))
                }
                (Question::Arrive, _) => {
                    call.answer("arrive", &json!({ "type": "arrived", "isNewPage": true, "isLeaving": false }))
                }
                _ => break,
            };
        }
    }
}
