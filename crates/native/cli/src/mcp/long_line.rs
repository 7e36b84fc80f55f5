//! A line that is too long to hold. Its requests still get answers, and their ids may come last.

use inkgate_mcp::{LATEST_WITH_INITIALIZE, tool_result};
use inkgate_protocol::{ErrorCode, MAX_MESSAGE_BYTES, ToolError, to_json};
use rmcp::ErrorData;
use rmcp::model::RequestId;
use serde::Deserialize;
use serde_json::{Value, json};

/// The largest arguments, and room for the request around them.
pub(super) const MAX_LINE_BYTES: usize = MAX_MESSAGE_BYTES + (1 << 20);
const MAX_OUTLINE_BYTES: usize = 1 << 20;

/// The line's JSON, with nothing inside a message's `params`, `result` or the like.
#[derive(Default)]
pub(super) struct LongLine {
    outline: Vec<u8>,
    is_batch: bool,
    depth: usize,
    is_in_string: bool,
    is_escaped: bool,
}

#[derive(Deserialize)]
struct Message {
    id: Option<RequestId>,
    method: Option<String>,
}

impl LongLine {
    pub(super) fn extend(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            let before = self.depth;
            match byte {
                _ if self.is_escaped => self.is_escaped = false,
                b'"' => self.is_in_string = !self.is_in_string,
                _ if self.is_in_string => self.is_escaped = byte == b'\\',
                b' ' | b'\t' => continue,
                b'{' | b'[' => {
                    self.is_batch |= before == 0 && byte == b'[';
                    self.depth += 1;
                }
                b'}' | b']' => self.depth = before.saturating_sub(1),
                _ => {}
            }
            let is_outside = before.min(self.depth) <= 1 + usize::from(self.is_batch);
            if is_outside && self.outline.len() < MAX_OUTLINE_BYTES {
                self.outline.push(byte);
            }
        }
    }

    /// The line that refuses its requests.
    pub(super) fn answer(self) -> Option<String> {
        let outline = encoding_rs::UTF_8.decode(&self.outline).0;
        if let Ok(messages) = serde_json::from_str::<Vec<Message>>(&outline) {
            let answers: Vec<_> = messages.into_iter().filter_map(Message::refusal).collect();
            return (!answers.is_empty()).then(|| to_json(&answers));
        }
        match serde_json::from_str::<Message>(&outline) {
            Ok(message) => message.refusal().map(|answer| to_json(&answer)),
            Err(_) => Some(to_json(&error(None))),
        }
    }
}

impl Message {
    fn refusal(self) -> Option<Value> {
        let id = self.id?;
        if self.method? != "tools/call" {
            return Some(error(Some(&id)));
        }
        let envelope = ToolError::new(ErrorCode::LimitExceeded, cause()).envelope();
        let mut result = tool_result(envelope, LATEST_WITH_INITIALIZE);
        // Later revisions need it, and earlier ones allow it.
        result["resultType"] = "complete".into();
        Some(json!({ "jsonrpc": "2.0", "id": id, "result": result }))
    }
}

fn error(id: Option<&RequestId>) -> Value {
    json!({ "jsonrpc": "2.0", "id": id, "error": ErrorData::invalid_request(cause(), None) })
}

fn cause() -> String {
    format!("The request is over {MAX_MESSAGE_BYTES} bytes. Split it.")
}
