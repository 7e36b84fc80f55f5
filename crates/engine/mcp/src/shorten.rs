//! The lists in an edit's reply, cut to what a model can take.
//!
//! An edit cannot be called again for a next page, so its reply counts what it leaves out.

use inkgate_catalogue::MODEL_READ_BYTES;
use inkgate_protocol::to_json;
use serde_json::{Map, Value};

/// The lists that can grow with an edit. Those that the caller can least do without come first.
const LISTS: [&str; 6] = ["diagnostics", "nodes", "selection", "changed", "deleted", "created"];
const HINT: &str = "Lists are cut, and omitted counts what each lacks. draw_get_state reads every \
    object, and a batch that is sent again reports the faults that remain.";

/// The envelope of an edit, a dry run or a failure, with its lists cut if it is long.
pub(crate) fn shortened(envelope: String) -> String {
    let Ok(mut whole) = serde_json::from_str::<Map<String, Value>>(&envelope) else {
        return envelope;
    };
    let fields = match whole.get_mut("error") {
        Some(Value::Object(error)) => error,
        _ => &mut whole,
    };
    // A part of it would pass for all that changed. Null already stands for "too many".
    if let Some(ids) =
        fields.get_mut("changedIds").filter(|it| to_json(it).len() > MODEL_READ_BYTES / 2)
    {
        ids.take();
    }
    let lists: Vec<_> = LISTS.iter().filter_map(|name| fields.remove_entry(*name)).collect();
    let mut room = MODEL_READ_BYTES.saturating_sub(to_json(fields).len());
    let mut omitted = Map::new();
    for (name, mut list) in lists {
        let count = cut(&mut list, &mut room);
        if count > 0 {
            omitted.insert(name.clone(), count.into());
        }
        fields.insert(name, list);
    }
    if !omitted.is_empty() {
        fields.extend([("omitted".to_owned(), omitted.into()), ("hint".to_owned(), HINT.into())]);
    }
    to_json(&whole)
}

/// Keeps the entries of a list or map that fit in `room`, and counts the others.
fn cut(list: &mut Value, room: &mut usize) -> usize {
    let mut omitted = 0;
    let mut keep = |size: usize| {
        if omitted == 0 && size < *room {
            *room -= size + 1;
        } else {
            omitted += 1;
        }
        omitted == 0
    };
    match list {
        Value::Array(items) => items.retain(|item| keep(to_json(item).len())),
        Value::Object(entries) => {
            entries.retain(|key, value| keep(to_json(key).len() + 1 + to_json(value).len()));
        }
        _ => {}
    }
    omitted
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::{LATEST_WITH_INITIALIZE, tool_result};

    fn ids(count: usize) -> Vec<String> {
        (0..count).map(|number| format!("object-{number}")).collect()
    }

    /// What a model is given of an envelope, and its length.
    fn given(envelope: &Value) -> (Value, usize) {
        let result = tool_result(envelope.to_string(), LATEST_WITH_INITIALIZE);
        let text = result["content"][0]["text"].as_str().unwrap();
        (serde_json::from_str(text).unwrap(), text.len())
    }

    #[test]
    fn a_long_reply_keeps_the_start_of_each_list_and_counts_the_rest() {
        let nodes: Map<_, _> = ids(500).into_iter().map(|id| (id.clone(), id.into())).collect();
        let envelope = json!({ "ok": true, "revision": 4, "created": ids(5_000), "deleted": ids(3), "nodes": nodes });
        let (reply, length) = given(&envelope);
        assert!((MODEL_READ_BYTES - 100..MODEL_READ_BYTES + 300).contains(&length), "{length}");
        let kept = reply["created"].as_array().unwrap().len();
        assert_eq!(reply["created"], json!(ids(kept)));
        assert_eq!(reply["omitted"], json!({ "created": 5_000 - kept }));
        for field in ["revision", "deleted", "nodes"] {
            assert_eq!(reply[field], envelope[field]);
        }
    }

    #[test]
    fn a_long_failure_never_lists_only_some_of_what_changed() {
        let error = json!({ "code": "revision_conflict", "changedIds": ids(5_000), "diagnostics": ids(5_000) });
        let (reply, length) = given(&json!({ "ok": false, "error": error }));
        assert!(length < MODEL_READ_BYTES + 300);
        assert_eq!(reply["error"]["changedIds"], Value::Null);
        assert!(reply["error"]["omitted"]["diagnostics"].as_u64() > Some(0));
    }

    #[test]
    fn a_page_s_result_and_a_read_with_a_limit_stay_whole() {
        for envelope in [
            json!({ "ok": true, "result": { "created": ids(5_000) } }),
            json!({ "ok": true, "objects": [], "selection": ids(5_000) }),
        ] {
            assert_eq!(given(&envelope).0, envelope);
        }
    }
}
