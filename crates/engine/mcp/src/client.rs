//! What a client says of itself.

use serde_json::{Map, Value};

/// Where in a call's `_meta` clients name the chat. MCP has no field for it. Codex uses this one.
const CONVERSATION_KEY: &str = "threadId";

/// The name that the person is shown, from a `clientInfo`.
pub fn client_name(info: &Value) -> &str {
    let mut names = ["title", "name"].into_iter().filter_map(|field| info[field].as_str());
    names.find(|name| !name.trim().is_empty()).unwrap_or("MCP client")
}

/// The client's own name for the chat that a call with this `_meta` comes from.
pub fn conversation(meta: &Map<String, Value>) -> Option<&str> {
    meta.get(CONVERSATION_KEY)?.as_str().filter(|id| !id.is_empty())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_client_goes_by_its_title_or_else_its_name() {
        assert_eq!(client_name(&json!({ "name": "codex-mcp-client", "title": "Codex" })), "Codex");
        assert_eq!(client_name(&json!({ "name": "editor", "title": " " })), "editor");
        assert_eq!(client_name(&Value::Null), "MCP client");
    }
}
