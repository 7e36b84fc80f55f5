//! One operation of a batch.

use std::borrow::Cow;

use inkgate_board::{GrantedDraft, Rejection};
use inkgate_catalogue::Diagnostic;
use inkgate_catalogue::draw::{Fields, Operation, Verb};
use inkgate_document::{FaultKind, Faults, Object};
use inkgate_protocol::to_json;
use serde_json::value::{RawValue, to_raw_value};

/// A refused change, and the field of the operation that holds it.
type Refused = (String, Rejection);

/// Adds the operation in `json` to `draft`, and returns its faults, with paths that start at it.
pub(super) fn perform(json: &str, draft: &mut GrantedDraft<'_>) -> Vec<Diagnostic> {
    let mut faults = Faults::default();
    let operation = faults.read::<Operation>(json).filter(|it| has_its_fields(it, &mut faults));
    let refused = operation.and_then(|operation| add_to_draft(operation, draft, &mut faults).err());
    let refused = refused.map(|(at, it)| Diagnostic { path: at + it.field, error: it.error });
    faults.into_vec().into_iter().map(Diagnostic::from).chain(refused).collect()
}

fn has_its_fields(operation: &Operation, faults: &mut Faults) -> bool {
    let needed: &[&str] = match operation.op {
        Verb::Create | Verb::Replace => &["object"],
        Verb::Update => &["id", "changes"],
        Verb::Delete => &["id"],
        Verb::Reorder => &["id", "to"],
        Verb::Arrange => &["ids", "how"],
    };
    let given = [
        ("object", operation.object.is_some()),
        ("id", operation.id.is_some()),
        ("changes", operation.changes.is_some()),
        ("to", operation.to.is_some()),
        ("ids", operation.ids.is_some()),
        ("how", operation.how.is_some()),
    ];
    let mut complete = true;
    for (field, given) in given.into_iter().filter(|(it, given)| needed.contains(it) != *given) {
        complete &= given;
        let path = format!("/{field}");
        if !faults.has(&path) {
            let (fault, needed) = (if given { "unknown" } else { "missing" }, needed.join(" and "));
            let message = format!("{fault} field `{field}`: this op takes {needed}");
            faults.add(FaultKind::Invalid, path, message);
        }
    }
    complete
}

fn add_to_draft(
    operation: Operation,
    draft: &mut GrantedDraft<'_>,
    faults: &mut Faults,
) -> Result<(), Refused> {
    let at = |path: &'static str| move |rejection| (path.to_owned(), rejection);
    let mut read = |path, json: &str| faults.within(path, |faults| Object::read(json, faults));
    match operation {
        Operation { op: Verb::Create, object: Some(json), .. } => {
            read("/object", &without_stray_subgroups(json.get()))
                .map_or(Ok(()), |object| draft.create(object).map_err(at("/object")))
        }
        Operation { op: Verb::Replace, object: Some(json), .. } => {
            read("/object", &without_stray_subgroups(json.get()))
                .map_or(Ok(()), |object| draft.replace(object).map_err(at("/object")))
        }
        Operation { op: Verb::Update, id: Some(id), changes: Some(changes), .. } => {
            let old = draft.editable(&id).map_err(at(""))?;
            match read("/changes", &merged(&old, changes)) {
                Some(object) if object.id == id => draft.replace(object).map_err(at("/changes")),
                Some(_) => {
                    faults.add(FaultKind::Invalid, "/changes/id", "an id cannot change");
                    Ok(())
                }
                None => Ok(()),
            }
        }
        Operation { op: Verb::Delete, id: Some(id), .. } => draft.delete(&id).map_err(at("")),
        Operation { op: Verb::Reorder, id: Some(id), to: Some(to), .. } => {
            draft.reorder(&id, to).map_err(at(""))
        }
        Operation { op: Verb::Arrange, ids: Some(ids), how: Some(how), .. } => draft
            .arrange(&ids, how)
            .map_err(|(index, it)| (format!("/ids/{index}"), Rejection { field: "", ..it })),
        // `has_its_fields` has reported what is missing.
        _ => Ok(()),
    }
}

/// A client that knows only `groupId` takes an object or its copy out of its groups by leaving that out.
fn without_stray_subgroups(json: &str) -> Cow<'_, str> {
    let fields = json.contains("subgroups").then(|| serde_json::from_str::<Fields>(json).ok());
    match fields.flatten() {
        Some(mut fields) if fields.get("groupId").is_none_or(|group| group.get() == "null") => {
            fields.remove("subgroups");
            to_json(&fields).into()
        }
        _ => json.into(),
    }
}

/// `object` with `changes`. Merging stops at the second level, so that a connector's end is
/// replaced whole, and an `{id}` never mixes with an `{x, y}`. An anchor is replaced whole too.
fn merged(object: &Object, changes: Fields) -> String {
    let fields_of = |json: &str| serde_json::from_str::<Fields>(json).ok();
    let set = |fields: &mut Fields, name: String, value: Box<RawValue>| match value.get() {
        "null" => drop(fields.remove(&name)),
        _ => drop(fields.insert(name, value)),
    };
    let mut fields = fields_of(&to_json(object)).unwrap_or_default();
    if changes.get("groupId").is_some_and(|group| group.get() == "null") {
        fields.remove("subgroups");
    }
    for (name, change) in changes {
        let old =
            fields.get(&name).filter(|_| name != "anchor").and_then(|old| fields_of(old.get()));
        let both = old.zip(fields_of(change.get())).and_then(|(mut inner, changes)| {
            changes.into_iter().for_each(|(name, value)| set(&mut inner, name, value));
            to_raw_value(&inner).ok()
        });
        set(&mut fields, name, both.unwrap_or(change));
    }
    to_json(&fields)
}
