//! What the library has read of a chart, as JSON.

use merman::{OperationControl, RenderError, Renderer};
use serde_json::Value;

/// Without the settings, of which it has a whole copy.
pub(crate) fn read(mermaid: &str, renderer: &Renderer) -> Result<Value, RenderError> {
    let Some(read) = renderer.prepare_semantic(mermaid, OperationControl::new())? else {
        return Ok(Value::Null);
    };
    let mut model = read.compatibility_json()?.into_unmanaged_value();
    model.as_object_mut().map(|fields| fields.remove("config"));
    Ok(model)
}

/// A string, or one that is wrapped as `{ text }`, with its entities as the author wrote them.
pub(crate) fn text(value: &Value) -> String {
    let text = value.as_str().or(value["text"].as_str()).unwrap_or_default();
    text.replace("ﬂ°°", "#").replace("ﬂ°", "#").replace("¶ß", ";")
}
