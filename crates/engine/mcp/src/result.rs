//! The result of `tools/call`.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use inkgate_protocol::{ErrorCode, ToolError, to_json};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

/// The official client drops its link at 10 MiB; this leaves room for the rest of a reply.
const MAX_RESULT_BYTES: usize = (9 << 20) - (16 << 10);

/// Models' providers refuse a whole conversation over a picture in any other format.
const PICTURE_TYPES: [&str; 4] = ["image/png", "image/jpeg", "image/gif", "image/webp"];

/// The fields of an envelope that decide what becomes of it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Envelope<'a> {
    ok: bool,
    data_url: Option<&'a str>,
    #[serde(default)]
    pictures: Vec<&'a str>,
    markdown: Option<String>,
    #[serde(borrow)]
    result: Option<&'a RawValue>,
    #[serde(default)]
    navigated: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct CallResult {
    content: Vec<Block>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    structured_content: Option<Map<String, Value>>,
    #[serde(default)]
    is_error: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", rename_all_fields = "camelCase")]
enum Block {
    Text { text: String },
    Image { data: String, mime_type: String },
    Audio { data: String, mime_type: String },
    Resource { resource: Resource },
    ResourceLink(Link),
}

impl Block {
    /// A client throws away the whole result over one block that it cannot read.
    fn is_readable_in(&self, revision: &str) -> bool {
        let is_base64 = |data| BASE64_STANDARD.decode(data).is_ok();
        // Revisions are dates, which compare as text.
        match self {
            Self::Text { .. } | Self::Resource { resource: Resource::Text { .. } } => true,
            Self::Image { data, mime_type } => {
                PICTURE_TYPES.contains(&mime_type.as_str()) && is_base64(data)
            }
            Self::Audio { data, .. } => revision >= "2025-03-26" && is_base64(data),
            Self::Resource { resource: Resource::Blob { blob, .. } } => is_base64(blob),
            Self::ResourceLink(_) => revision >= "2025-06-18",
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Link {
    uri: String,
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mime_type: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
enum Resource {
    Text {
        uri: String,
        text: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        mime_type: Option<String>,
    },
    Blob {
        uri: String,
        blob: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        mime_type: Option<String>,
    },
}

/// A tool's envelope as the result of `tools/call`, for a client on this `revision` of MCP.
///
/// The envelope is the text. A picture becomes an image block, since as base64 text it would fill
/// the model's context. A page's Markdown becomes a text block of its own, where it needs no
/// quoting. A page's tool that already answers in MCP's form is passed through.
pub fn tool_result(envelope: String, revision: &str) -> Value {
    let fields = serde_json::from_str::<Envelope<'_>>(&envelope).ok();
    let is_error = !fields.as_ref().is_some_and(|fields| fields.ok);
    if escaped_length(&envelope) > MAX_RESULT_BYTES {
        let message = "The result is over 9 MiB, which MCP clients cannot take. Ask for less: a \
            smaller limit, viewport or maxSize.";
        return tool_result(ToolError::new(ErrorCode::LimitExceeded, message).envelope(), revision);
    }
    let blocks = fields.as_ref().and_then(|fields| fields.with_blocks(&envelope));
    match blocks.filter(|it| it.content.iter().all(|block| block.is_readable_in(revision))) {
        Some(result) => json!(result),
        None => text_result(envelope, is_error),
    }
}

fn text_result(text: String, is_error: bool) -> Value {
    let mut result = json!({ "content": [{ "type": "text" }], "isError": is_error });
    // Moved in, because `json!` would copy it.
    result["content"][0]["text"] = text.into();
    result
}

impl Envelope<'_> {
    /// The result, if it is more than the envelope's text.
    fn with_blocks(&self, envelope: &str) -> Option<CallResult> {
        if let Some(url) = self.data_url {
            return with_pictures(envelope, "dataUrl", &[url]);
        }
        if !self.pictures.is_empty() {
            return with_pictures(envelope, "pictures", &self.pictures);
        }
        if let Some(text) = self.markdown.clone() {
            let content = vec![text_without(envelope, "markdown")?, Block::Text { text }];
            return Some(CallResult { content, structured_content: None, is_error: false });
        }
        let value = self.result?.get();
        if value.starts_with("\"data:image/") {
            return with_pictures(envelope, "result", &[serde_json::from_str(value).ok()?]);
        }
        let mut own = value.starts_with('{').then(|| passed_through(value))??;
        if self.navigated {
            own.content.push(text_without(envelope, "result")?);
        }
        Some(own)
    }
}

fn text_without(envelope: &str, field: &str) -> Option<Block> {
    let mut rest: BTreeMap<&str, &RawValue> = serde_json::from_str(envelope).ok()?;
    rest.remove(field);
    Some(Block::Text { text: to_json(&rest) })
}

fn with_pictures(envelope: &str, field: &str, urls: &[&str]) -> Option<CallResult> {
    let images = urls.iter().map(|url| {
        let (mime_type, data) = url.strip_prefix("data:")?.split_once(";base64,")?;
        Some(Block::Image { data: data.to_owned(), mime_type: mime_type.to_owned() })
    });
    let content =
        [text_without(envelope, field)].into_iter().chain(images).collect::<Option<_>>()?;
    Some(CallResult { content, structured_content: None, is_error: false })
}

/// A page's value, if it is an MCP result. One with other fields is data that happens to have
/// `content`, and stays text so that nothing of it is lost.
fn passed_through(value: &str) -> Option<CallResult> {
    let fields: BTreeMap<String, &RawValue> = serde_json::from_str(value).ok()?;
    let known =
        |name: &String| matches!(&**name, "content" | "structuredContent" | "isError" | "_meta");
    fields.keys().all(known).then(|| serde_json::from_str(value).ok())?
}

/// The length of JSON text once it is quoted inside other JSON.
fn escaped_length(json: &str) -> usize {
    if json.len() < MAX_RESULT_BYTES / 2 {
        // Quoting at most doubles it, so counting could not change the outcome.
        return json.len();
    }
    json.len() + json.bytes().filter(|byte| matches!(byte, b'"' | b'\\' | b'\n')).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    const REVISION: &str = "2025-11-25";

    fn envelope_of(value: &Value) -> String {
        json!({ "ok": true, "result": value }).to_string()
    }

    fn of_page_value(value: &Value) -> Value {
        tool_result(envelope_of(value), REVISION)
    }

    #[test]
    fn a_failure_is_an_error_result_with_the_envelope_as_text() {
        let envelope = ToolError::new(ErrorCode::InvalidInput, "No.").envelope();
        let expected =
            json!({ "content": [{ "type": "text", "text": envelope }], "isError": true });
        assert_eq!(tool_result(envelope, REVISION), expected);
    }

    #[test]
    fn the_long_reply_to_an_edit_stays_whole() {
        let ids: Vec<_> = (0..5_000).map(|number| format!("object-{number}")).collect();
        let error = json!({ "changedIds": ids, "diagnostics": ids });
        for envelope in [
            json!({ "ok": true, "created": ids, "nodes": ids }).to_string(),
            json!({ "ok": false, "error": error }).to_string(),
        ] {
            assert_eq!(tool_result(envelope.clone(), REVISION)["content"][0]["text"], envelope);
        }
    }

    #[test]
    fn a_picture_is_an_image_block_and_not_text() {
        let result = tool_result(
            r#"{"ok":true,"dataUrl":"data:image/png;base64,AAAA","width":3}"#.into(),
            REVISION,
        );
        let image = json!({ "type": "image", "data": "AAAA", "mimeType": "image/png" });
        let text = json!({ "type": "text", "text": r#"{"ok":true,"width":3}"# });
        assert_eq!(result["content"], json!([text, image]));
        assert_eq!(of_page_value(&json!("data:image/png;base64,AAAA"))["content"][1], image);
    }

    #[test]
    fn a_page_s_markdown_follows_the_envelope_unquoted() {
        let markdown = "# \"Desks\"\n[Oak](e1)";
        let envelope = json!({ "ok": true, "markdown": markdown }).to_string();
        let texts =
            [r#"{"ok":true}"#, markdown].map(|text| json!({ "type": "text", "text": text }));
        assert_eq!(tool_result(envelope, REVISION)["content"], json!(texts));
    }

    #[test]
    fn a_page_s_own_mcp_result_passes_through() {
        let own = json!({ "content": [{ "type": "text", "text": "Sold out" }], "isError": true });
        assert_eq!(of_page_value(&own), own);
    }

    #[test]
    fn a_result_that_passes_through_is_followed_by_its_destination() {
        let own = json!({ "type": "text", "text": "Going" });
        let mut envelope = json!({ "navigated": true, "ok": true, "url": "https://a.test/b" });
        let destination = json!({ "type": "text", "text": envelope.to_string() });
        envelope["result"] = json!({ "content": [own] });
        assert_eq!(
            tool_result(envelope.to_string(), REVISION)["content"],
            json!([own, destination])
        );
    }

    #[test]
    fn a_block_passes_through_from_the_revision_that_has_it() {
        let audio = json!({ "type": "audio", "data": "AAAA", "mimeType": "audio/wav" });
        let link =
            json!({ "type": "resource_link", "uri": "a:b", "name": "c", "description": "d" });
        for (block, without, with) in
            [(audio, "2024-11-05", "2025-03-26"), (link, "2025-03-26", "2025-06-18")]
        {
            let envelope = envelope_of(&json!({ "content": [block] }));
            assert_eq!(tool_result(envelope.clone(), with)["content"][0], block);
            assert_eq!(tool_result(envelope.clone(), without)["content"][0]["text"], envelope);
        }
    }

    #[test]
    fn a_picture_that_clients_would_refuse_stays_text() {
        let image = |data, kind| json!({ "content": [{ "type": "image", "data": data, "mimeType": kind }] });
        for value in [
            image("AAAA", "image/svg+xml"),
            image("data:image/png;base64,AAAA", "image/png"),
            json!("data:image/png;base64,not base64"),
        ] {
            assert_eq!(of_page_value(&value)["content"][0]["text"], envelope_of(&value));
        }
    }

    #[test]
    fn data_that_only_resembles_an_mcp_result_stays_whole() {
        for value in [
            json!({ "content": [], "title": "An article" }),
            json!({ "content": [{ "type": "paragraph" }] }),
            json!({ "content": "words" }),
        ] {
            let text = of_page_value(&value)["content"][0]["text"].clone();
            let envelope: Value = serde_json::from_str(text.as_str().unwrap()).unwrap();
            assert_eq!(envelope["result"], value);
        }
    }

    #[test]
    fn a_result_that_quoting_would_take_past_the_limit_is_refused() {
        assert_eq!(of_page_value(&json!("x".repeat(5 << 20)))["isError"], false);
        let refused = of_page_value(&json!("\"".repeat(5 << 19)));
        assert!(refused["content"][0]["text"].as_str().unwrap().contains("limit_exceeded"));
    }
}
