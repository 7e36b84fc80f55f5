//! Getting what is sound out of a damaged line, which may hold a whole project.

use inkgate_document::{Change, Edit};

use super::losses::{Losses, Part};

const PUT: &str = r#"{"put":{"#;
/// How each kind of change starts. JSON escapes the quotes in text, so no text looks like these.
const STARTS: [(&str, Option<Part>); 7] = [
    (PUT, Some(Part::Object)),
    (r#"{"remove":""#, Some(Part::Object)),
    (r#"{"cells":["#, Some(Part::Cells)),
    (r#"{"putPage":["#, Some(Part::Page)),
    (r#"{"removePage":""#, Some(Part::Page)),
    (r#"{"asset":["#, Some(Part::Picture)),
    // A page's settings start like this too.
    (r#"{"name":""#, None),
];

pub(super) const METADATA_START: &str = r#"{"metadata":"#;

/// The history and the proposals hold changes too, which must not be made. A line of theirs is
/// known by its start or, if the damage lies there, by a field at its end.
const OTHER_STARTS: [&str; 2] = [METADATA_START, r#"{"review":{"#];
const OTHER_FIELDS: [&str; 2] = [r#""uncollected":["#, r#""proposedBy":"#];

/// The changes to the project that can still be read in `line`.
pub(super) fn salvage(line: &str, losses: &mut Losses) -> Edit {
    // A damaged newline joins two lines.
    let end = OTHER_STARTS.iter().filter_map(|start| line.find(start)).min();
    let mut rest = &line[..end.unwrap_or(line.len())];
    if OTHER_FIELDS.iter().any(|field| rest.contains(field)) {
        return leading_changes(rest);
    }
    let mut changes = Vec::new();
    while let Some(at) = rest.find('{') {
        rest = &rest[at..];
        let part = STARTS.iter().find(|(start, _)| rest.starts_with(start)).map(|(_, part)| part);
        match part.and_then(|_| take_change(&mut rest)) {
            Some(change) => changes.push(change),
            None => {
                match serial_of(rest) {
                    Some(serial) => losses.add_object(serial),
                    None => part.into_iter().flatten().for_each(|part| losses.add(*part)),
                }
                rest = &rest[1..];
            }
        }
    }
    changes.into_iter().collect()
}

/// The changes up to the damage, in a line that runs on into one whose start was destroyed.
fn leading_changes(line: &str) -> Edit {
    let mut lists = [r#"{"project":{"changes":["#, r#"{"edit":{"changes":["#].into_iter();
    let mut rest = lists.find_map(|start| line.strip_prefix(start)).unwrap_or_default();
    let next = || {
        let change = take_change(&mut rest)?;
        rest = rest.strip_prefix(',').unwrap_or_default();
        Some(change)
    };
    std::iter::from_fn(next).collect()
}

/// The serial of the object that a damaged change puts, if that much can be read.
fn serial_of(change: &str) -> Option<u64> {
    let (_, rest) = change.strip_prefix(PUT)?.split(PUT).next()?.split_once(r#""serial":"#)?;
    rest.split([',', '}']).next()?.parse().ok()
}

fn take_change(text: &mut &str) -> Option<Change> {
    let mut stream = serde_json::Deserializer::from_str(text).into_iter();
    let change = stream.next()?.ok()?;
    *text = &text[stream.byte_offset()..];
    Some(change)
}
