//! Putting what a client did, or wants to do, into words.

use inkgate_protocol::ErrorCode;
use inkgate_protocol::activity::{Activity, Tally};

use crate::wording::count;

/// The three kinds of change, which the board tells apart by colour and by sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Something new.
    Added,
    /// Something different.
    Changed,
    /// Something gone.
    Removed,
}

/// Each thing that an edit does, such as "3 objects added".
pub fn effects(tally: Tally) -> Vec<(Effect, String)> {
    let Tally { added, changed, removed, written, erased, outline } = tally;
    // Writing over a cleared area is writing, to the person.
    let erased = if written == 0 { erased } else { 0 };
    let counted = [
        (Effect::Added, added, "object", "added"),
        (Effect::Added, written as usize, "cell", "written"),
        (Effect::Changed, changed, "object", "changed"),
        (Effect::Removed, removed, "object", "removed"),
        (Effect::Removed, erased as usize, "cell", "erased"),
    ];
    let counted = counted.into_iter().filter(|(_, number, ..)| *number > 0);
    counted
        .map(|(effect, number, noun, verb)| (effect, format!("{} {verb}", count(number, noun))))
        .chain(outline.then(|| (Effect::Changed, "the slides or the name changed".to_owned())))
        .collect()
}

/// How a call went.
pub fn outcome(entry: &Activity) -> String {
    let words = match (entry.error, &entry.edited) {
        (Some(code), _) => failure(code),
        (None, Some(edited)) => {
            effects(edited.tally).into_iter().map(|(_, words)| words).collect::<Vec<_>>().join(", ")
        }
        (None, None) => success(&entry.tool).to_owned(),
    };
    if entry.times > 1 { format!("{words} ({} times)", entry.times) } else { words }
}

fn success(tool: &str) -> &'static str {
    match inkgate_catalogue::Tool::from_name(tool) {
        None => "Ran the site's tool",
        Some(tool) if tool.route() != inkgate_catalogue::Route::Board && tool.edits() => "Asked",
        Some(tool) if tool.edits() => "Changed nothing",
        Some(_) => "Read",
    }
}

/// An error code, for someone who has not read the API.
pub fn failure(code: ErrorCode) -> String {
    use ErrorCode::*;
    let known = match code {
        AccessNotGranted | AccessExpired => "Refused: no access",
        PermissionDenied => "Refused: outside its access",
        ObjectLocked => "Refused: locked",
        RevisionConflict | ContextChanged | StaleSession => "Refused: the board had changed",
        ReviewPending => "Waited for your answer",
        ReviewRejected => "You said no",
        OutcomeUnknown => "Cut off before its answer",
        _ => {
            let name = inkgate_protocol::to_json(&code);
            return format!("Failed: {}", name.trim_matches('"').replace('_', " "));
        }
    };
    known.to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_is_told_by_what_it_does() {
        let tally = Tally { added: 1, removed: 2, written: 5, erased: 9, ..Tally::default() };
        let words: Vec<_> = effects(tally).into_iter().map(|(_, words)| words).collect();
        assert_eq!(words, ["1 object added", "5 cells written", "2 objects removed"]);
    }
}
