//! Putting what a client did, or wants to do, into words.

use inkgate_access::one_line;
use inkgate_protocol::ErrorCode;
use inkgate_protocol::activity::{Activity, OutlineChange, Tally};

use crate::wording::count;

/// How many characters of a name a row of the activity list has room for.
const NAME_IN_ROW: usize = 40;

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

/// Each thing that an edit does, such as "3 objects added". A name is cut after `longest` characters.
pub fn effects(tally: &Tally, longest: usize) -> Vec<(Effect, String)> {
    let &Tally { added, changed, removed, written, erased, ref outline_change } = tally;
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
    let counted = counted
        .map(|(effect, number, noun, verb)| (effect, format!("{} {verb}", count(number, noun))))
        .collect::<Vec<_>>();
    outline_change.iter().flat_map(|it| outline_effects(it, longest)).chain(counted).collect()
}

/// Each change, unless there are too many to read. The first of each effect then stands for the rest.
fn outline_effects(change: &OutlineChange, longest: usize) -> Vec<(Effect, String)> {
    const MOST_NAMED: usize = 6;
    let OutlineChange::Several(changes) = change else {
        return Vec::from_iter(outline_effect(change, longest));
    };
    let all = Vec::from_iter(changes.iter().filter_map(|it| outline_effect(it, longest)));
    if all.len() <= MOST_NAMED {
        return all;
    }
    let summary = |effect: Effect| {
        let mut alike = all.iter().filter(|(its, _)| *its == effect);
        let (_, first) = alike.next()?;
        Some(match alike.count() {
            0 => (effect, first.clone()),
            more => (effect, format!("{first}, and {more} more")),
        })
    };
    [Effect::Added, Effect::Changed, Effect::Removed].into_iter().filter_map(summary).collect()
}

fn outline_effect(change: &OutlineChange, longest: usize) -> Option<(Effect, String)> {
    let quoted = |name: &str| {
        let rest = if name.chars().count() > longest { "…" } else { "" };
        format!("“{}{rest}”", one_line(name, longest))
    };
    Some(match change {
        OutlineChange::Several(_) => return None,
        OutlineChange::Renamed(name) => {
            (Effect::Changed, format!("Board renamed to {}", quoted(name)))
        }
        OutlineChange::SlideAdded(name) => (Effect::Added, format!("Slide {} added", quoted(name))),
        OutlineChange::SlideRemoved(name) => {
            (Effect::Removed, format!("Slide {} removed", quoted(name)))
        }
        OutlineChange::SlideMoved(name, place) => {
            (Effect::Changed, format!("Slide {} moved to position {place}", quoted(name)))
        }
        OutlineChange::PageRenamed(old, new) => {
            (Effect::Changed, format!("{} renamed to {}", quoted(old), quoted(new)))
        }
    })
}

/// How a call went.
pub fn outcome(entry: &Activity) -> String {
    let words = match (entry.error, &entry.edited) {
        (Some(code), _) => failure(code),
        (None, Some(edited)) => effects(&edited.tally, NAME_IN_ROW)
            .into_iter()
            .map(|(_, words)| words)
            .collect::<Vec<_>>()
            .join(", "),
        (None, None) if !entry.steps.is_empty() => String::new(),
        (None, None) => success(&entry.tool).to_owned(),
    };
    let steps = entry.steps.iter().map(|step| one_line(step, 2 * NAME_IN_ROW));
    let words = steps.chain([words]).filter(|it| !it.is_empty()).collect::<Vec<_>>().join(". ");
    if entry.times > 1 { format!("{words} ({} times)", entry.times) } else { words }
}

fn success(tool: &str) -> &'static str {
    match inkgate_catalogue::Tool::from_name(tool) {
        None => "Ran the site's tool",
        Some(tool) if tool.route() == inkgate_catalogue::Route::Hub && tool.edits() => "Asked",
        Some(inkgate_catalogue::Tool::FileExport) => "Copied what it can see, for a file",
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
        let words: Vec<_> = effects(&tally, 9).into_iter().map(|(_, words)| words).collect();
        assert_eq!(words, ["1 object added", "5 cells written", "2 objects removed"]);
    }

    #[test]
    fn a_name_is_one_line_and_shows_where_it_is_cut() {
        let outline_change = Some(OutlineChange::Renamed("Plan\n\u{202e}for 2027".into()));
        let tally = Tally { outline_change, ..Tally::default() };
        assert_eq!(effects(&tally, 99)[0].1, "Board renamed to “Plan for 2027”");
        assert_eq!(effects(&tally, 4)[0].1, "Board renamed to “Plan…”");
    }
}
