//! Which tools a client is offered, and how they are listed.

use std::collections::BTreeSet;

use inkgate_catalogue::{Audience, Effect, Tool, definitions};
use inkgate_protocol::ToolDefinition;
use serde_json::{Value, json};

use crate::RpcError;

/// Azure OpenAI refuses a request over a tool with a longer description. A schema's has no limit.
pub const LONGEST_DESCRIPTION: usize = 1024;

/// Every page tool that a client has been offered, also under a grant that has ended. A call of one
/// goes on to the gate, whose refusal the model can read.
#[derive(Default)]
pub struct OfferedTools(BTreeSet<String>);

impl OfferedTools {
    /// Notes page tools that the client holds now.
    pub fn add(&mut self, page_tools: &[ToolDefinition]) {
        self.0.extend(page_tools.iter().map(|tool| tool.name.clone()));
    }

    /// Refuses a name that the client was never offered.
    pub fn check(&self, name: &str) -> Result<(), RpcError> {
        if Tool::from_name(name).is_some() || self.0.contains(name) {
            return Ok(());
        }
        let cause = format!("Unknown tool: {name:.128}. For a page's tools, call page_tools_list.");
        Err(RpcError::invalid_params(&cause))
    }
}

/// The result of `tools/list`: Inkgate's own tools, then the client's `page_tools`.
pub fn tool_list(
    audience: Audience,
    page_tools: Vec<ToolDefinition>,
    cursor: Option<&str>,
) -> Result<Value, RpcError> {
    if cursor.is_some() {
        return Err(RpcError::invalid_params("The list has one page, and no cursor."));
    }
    let tools = definitions(audience).into_iter().chain(page_tools).map(|tool| annotated(&tool));
    Ok(Value::from_iter([("tools", tools.collect::<Value>())]))
}

/// States every hint, since a client takes the worst for one that is missing.
fn annotated(definition: &ToolDefinition) -> Value {
    let (effect, is_open_world) = match Tool::from_name(&definition.name) {
        Some(own) => (own.effect(), own.is_open_world()),
        None if definition.annotations.read_only_hint => (Effect::Reads, true),
        None => (Effect::Changes, true),
    };
    let title = definition.title.as_deref().filter(|title| !title.is_empty());
    let mut tool = json!(definition);
    let hints = &mut tool["annotations"];
    hints["title"] = title.unwrap_or(&definition.name).into();
    hints["readOnlyHint"] = (effect == Effect::Reads).into();
    hints["destructiveHint"] = matches!(effect, Effect::Overwrites | Effect::Changes).into();
    hints["idempotentHint"] = matches!(effect, Effect::Reads | Effect::Overwrites).into();
    hints["openWorldHint"] = is_open_world.into();
    tool
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_tool_states_every_hint() {
        let page_tools = json!([
            { "name": "pay", "annotations": { "destructiveHint": false, "openWorldHint": false } },
            { "name": "price", "annotations": { "readOnlyHint": true } },
        ]);
        let page_tools = serde_json::from_value(page_tools).unwrap();
        let list = tool_list(Audience::Local, page_tools, None).unwrap();
        let tools = list["tools"].as_array().unwrap();
        let having = |hint: &str| {
            let has = |tool: &&Value| tool["annotations"][hint].as_bool().unwrap();
            tools.iter().filter(has).map(|it| it["name"].as_str().unwrap()).collect::<Vec<_>>()
        };
        let (read_only, destructive) = (having("readOnlyHint"), having("destructiveHint"));
        for tool in tools {
            let name = tool["name"].as_str().unwrap();
            let kinds = [read_only.contains(&name), destructive.contains(&name)];
            assert_eq!(
                kinds[0] == kinds[1],
                matches!(name, "request_access" | "note_reply"),
                "{name}"
            );
            assert!(tool["annotations"]["title"].as_str().is_some_and(|it| !it.is_empty()));
        }
        assert!(read_only.contains(&"price") && destructive.contains(&"pay"));
        assert!(!having("idempotentHint").contains(&"pay"));
        assert_eq!(
            having("openWorldHint"),
            [
                "draw_get_preview",
                "page_read",
                "page_outline",
                "page_act",
                "page_tools_list",
                "page_tool_call",
                "pay",
                "price"
            ]
        );
    }
}
