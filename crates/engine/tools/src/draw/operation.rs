//! One operation of a batch.

use std::collections::BTreeMap;

use inkgate_board::{GrantedDraft, Rejection};
use inkgate_document::{Arrangement, FaultKind, Faults, Id, Object, Order};
use inkgate_protocol::to_json;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value};

use crate::diagnostic::Diagnostic;

/// `create` and `replace` take `object`; `update` takes `id` and `changes`; `delete` takes `id`;
/// `reorder` takes `id` and `to`; `arrange` takes `ids` and `how`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an operation")]
pub(super) struct Operation {
    op: Verb,
    #[schemars(with = "Option<Object>")]
    object: Option<Box<RawValue>>,
    id: Option<Id>,
    /// A partial object. `geometry`, `style` and `transform` merge by field; null resets a field.
    #[schemars(with = "Option<Map<String, Value>>")]
    changes: Option<Fields>,
    to: Option<Order>,
    ids: Option<Vec<Id>>,
    how: Option<Arrangement>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
enum Verb {
    Create,
    Replace,
    Update,
    Delete,
    Reorder,
    Arrange,
}

/// A JSON object whose values are still text. As a tree they could take a hundred times as much.
type Fields = BTreeMap<String, Box<RawValue>>;

/// A refused change, and the field of the operation that holds it.
type Refused = (String, Rejection);

/// Adds the operation in `json` to `draft`, and returns its faults, with paths that start at it.
pub(super) fn perform(json: &str, draft: &mut GrantedDraft<'_>) -> Vec<Diagnostic> {
    let mut faults = Faults::default();
    let operation = faults.read::<Operation>(json).filter(|it| it.has_its_fields(&mut faults));
    let refused = operation.and_then(|operation| operation.perform(draft, &mut faults).err());
    let refused = refused.map(|(at, it)| Diagnostic { path: at + it.field, error: it.error });
    faults.into_vec().into_iter().map(Diagnostic::from).chain(refused).collect()
}

impl Operation {
    fn has_its_fields(&self, faults: &mut Faults) -> bool {
        let needed: &[&str] = match self.op {
            Verb::Create | Verb::Replace => &["object"],
            Verb::Update => &["id", "changes"],
            Verb::Delete => &["id"],
            Verb::Reorder => &["id", "to"],
            Verb::Arrange => &["ids", "how"],
        };
        let given = [
            ("object", self.object.is_some()),
            ("id", self.id.is_some()),
            ("changes", self.changes.is_some()),
            ("to", self.to.is_some()),
            ("ids", self.ids.is_some()),
            ("how", self.how.is_some()),
        ];
        let mut complete = true;
        for (field, given) in given.into_iter().filter(|(it, given)| needed.contains(it) != *given)
        {
            complete &= given;
            let path = format!("/{field}");
            if !faults.has(&path) {
                let (fault, needed) =
                    (if given { "unknown" } else { "missing" }, needed.join(" and "));
                let message = format!("{fault} field `{field}`: this op takes {needed}");
                faults.add(FaultKind::Invalid, path, message);
            }
        }
        complete
    }

    fn perform(self, draft: &mut GrantedDraft<'_>, faults: &mut Faults) -> Result<(), Refused> {
        let at = |path: &'static str| move |rejection| (path.to_owned(), rejection);
        let mut read = |path, json: &str| faults.within(path, |faults| Object::read(json, faults));
        match self {
            Self { op: Verb::Create, object: Some(json), .. } => read("/object", json.get())
                .map_or(Ok(()), |object| draft.create(object).map_err(at("/object"))),
            Self { op: Verb::Replace, object: Some(json), .. } => read("/object", json.get())
                .map_or(Ok(()), |object| draft.replace(object).map_err(at("/object"))),
            Self { op: Verb::Update, id: Some(id), changes: Some(changes), .. } => {
                let old = draft.editable(&id).map_err(at(""))?;
                match read("/changes", &merged(&old, changes)) {
                    Some(object) if object.id == id => {
                        draft.replace(object).map_err(at("/changes"))
                    }
                    Some(_) => {
                        faults.add(FaultKind::Invalid, "/changes/id", "an id cannot change");
                        Ok(())
                    }
                    None => Ok(()),
                }
            }
            Self { op: Verb::Delete, id: Some(id), .. } => draft.delete(&id).map_err(at("")),
            Self { op: Verb::Reorder, id: Some(id), to: Some(to), .. } => {
                draft.reorder(&id, to).map_err(at(""))
            }
            Self { op: Verb::Arrange, ids: Some(ids), how: Some(how), .. } => draft
                .arrange(&ids, how)
                .map_err(|(index, it)| (format!("/ids/{index}"), Rejection { field: "", ..it })),
            // `has_its_fields` has reported what is missing.
            _ => Ok(()),
        }
    }
}

/// `object` with `changes`. Merging stops at the second level, so that a connector's end is
/// replaced whole, and an `{id}` never mixes with an `{x, y}`.
fn merged(object: &Object, changes: Fields) -> String {
    let fields_of = |json: &str| serde_json::from_str::<Fields>(json).ok();
    let set = |fields: &mut Fields, name: String, value: Box<RawValue>| match value.get() {
        "null" => drop(fields.remove(&name)),
        _ => drop(fields.insert(name, value)),
    };
    let mut fields = fields_of(&to_json(object)).unwrap_or_default();
    for (name, change) in changes {
        let old = fields.get(&name).and_then(|old| fields_of(old.get()));
        let both = old.zip(fields_of(change.get())).and_then(|(mut inner, changes)| {
            changes.into_iter().for_each(|(name, value)| set(&mut inner, name, value));
            to_raw_value(&inner).ok()
        });
        set(&mut fields, name, both.unwrap_or(change));
    }
    to_json(&fields)
}
