//! `page_outline`, and finding the elements that a batch anchors to.

use inkgate_anchor::{Element, PageReport};
use inkgate_catalogue::page::PageOutline;
use inkgate_catalogue::{Listed, Paging};
use inkgate_document::Area;
use inkgate_protocol::board::AnchorTarget;
use inkgate_protocol::{ToolError, ToolResult, success};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::answer::{Located, parse};
use crate::read::spellings;
use crate::{Job, Next, Question};

/// The most elements in an outline. Those in view come first.
const MOST_OUTLINED: usize = 200;

/// A job of one question that changes nothing, so that the next document can be asked in its place.
struct Inquiry<Reply> {
    question: Question,
    reply: Reply,
}

impl<Reply: Fn(&str) -> ToolResult<String>> Job for Inquiry<Reply> {
    fn start(&mut self) -> Next {
        Next::Ask(self.question.clone())
    }

    fn answered(&mut self, answer: &str) -> Next {
        Next::Reply((self.reply)(answer))
    }

    fn document_left(&mut self) -> Next {
        self.start()
    }

    fn interrupted(&self, cause: ToolError) -> ToolError {
        cause
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Outline {
    viewport: Area,
    truncated: bool,
    next_offset: Option<usize>,
    elements: Vec<Box<RawValue>>,
}

pub(crate) fn outline(PageOutline { selector, offset, limit, .. }: PageOutline) -> Box<dyn Job> {
    let reply = move |answer: &str| {
        let PageReport { view, groups, .. } = parse::<Located<_>>(answer)?.found("selector")?;
        let all = || groups.iter().flatten();
        let Listed { items, next_offset } =
            Paging::for_model(offset, limit).list(all().take(MOST_OUTLINED).map(Element::summary));
        let truncated = all().count() > MOST_OUTLINED;
        Ok(success(&Outline { viewport: view, truncated, next_offset, elements: items }))
    };
    let question = Question::Outline { target: selector, limit: MOST_OUTLINED + 1 };
    Box::new(Inquiry { question, reply })
}

pub(crate) fn find(targets: Vec<AnchorTarget>) -> Box<dyn Job> {
    let spelt = |AnchorTarget { selector, quote }| (selector, quote.as_deref().map(spellings));
    report(Question::FindAnchors { targets: targets.into_iter().map(spelt).collect() })
}

pub(crate) fn marked(nodes: Vec<u32>) -> Box<dyn Job> {
    report(Question::FindMarked { nodes })
}

/// Its reply is the script's [`PageReport`], for a board to read.
fn report(question: Question) -> Box<dyn Job> {
    Box::new(Inquiry { question, reply: |answer: &str| Ok(answer.to_owned()) })
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn reply(arguments: &Value, answer: &Value) -> ToolResult<Value> {
        let Next::Reply(reply) = outline(serde_json::from_value(arguments.clone()).unwrap())
            .answered(&answer.to_string())
        else {
            panic!("it has one question");
        };
        reply.map(|envelope| serde_json::from_str(&envelope).unwrap())
    }

    #[test]
    fn a_model_reads_each_element_once() {
        let area = Area::default();
        let element = |n| {
            let fingerprint = json!({
                "selector": format!("#e{n:0200}"), "tag": "a", "text": "", "named": true, "twins": 0,
            });
            json!({ "fingerprint": fingerprint, "role": "link", "control": true, "box": area, "grip": area })
        };
        let elements: Vec<_> = (0..201).map(element).collect();
        let page = json!({ "found": { "view": area, "groups": [elements] } });
        let first = reply(&json!({}), &page).unwrap();
        let second = reply(&json!({ "offset": first["nextOffset"] }), &page).unwrap();
        let whole = reply(&json!({ "limit": 200 }), &page).unwrap();
        let parts = [&first, &second].map(|it| it["elements"].as_array().unwrap().clone());
        assert_eq!(json!(parts.concat()), whole["elements"]);
        assert_eq!((&whole["truncated"], &second["nextOffset"]), (&json!(true), &Value::Null));
    }

    #[test]
    fn a_selector_that_cannot_be_read_is_named() {
        let error = reply(&json!({ "selector": "[" }), &json!({ "refused": "why" })).unwrap_err();
        assert_eq!(error.message, "/selector: why.");
    }
}
