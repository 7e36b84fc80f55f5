//! A call's arguments, read no deeper than their top level.

use std::collections::BTreeMap;

use inkgate_protocol::{ErrorCode, ToolError, ToolResult, to_json};
use serde::Serialize;
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

/// Each field with its JSON as the client wrote it. Checking them is the tool's job.
#[derive(Default)]
pub(super) struct Arguments(BTreeMap<String, Box<RawValue>>);

impl Arguments {
    pub(super) fn parse(json: &str) -> ToolResult<Self> {
        serde_json::from_str(json).map(Self).map_err(|cause| invalid(&cause))
    }

    /// A field's value, or null.
    pub(super) fn get(&self, field: &str) -> Value {
        self.0.get(field).and_then(|raw| serde_json::from_str(raw.get()).ok()).unwrap_or_default()
    }

    pub(super) fn set(&mut self, field: &str, value: &impl Serialize) -> ToolResult<()> {
        self.0.insert(field.to_owned(), to_raw_value(value).map_err(|cause| invalid(&cause))?);
        Ok(())
    }

    pub(super) fn remove(&mut self, field: &str) {
        self.0.remove(field);
    }

    /// A copy of just these fields.
    pub(super) fn only(&self, fields: &[&str]) -> Self {
        let kept = self.0.iter().filter(|(name, _)| fields.contains(&name.as_str()));
        Self(kept.map(|(name, value)| (name.clone(), value.clone())).collect())
    }

    pub(super) fn json(&self) -> String {
        to_json(&self.0)
    }
}

fn invalid(cause: &serde_json::Error) -> ToolError {
    ToolError::new(
        ErrorCode::InvalidInput,
        format!("The arguments are not a JSON object: {cause}."),
    )
}
