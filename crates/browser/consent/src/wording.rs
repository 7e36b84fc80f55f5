//! The popup's sentences that depend on what is going on. All of them are plain text.

use inkgate_access::{Choice, Lifetime, ToolAccess};
use inkgate_protocol::popup::{ClientKind, TabView};
use serde_json::Value;

use crate::Checkbox;

/// How much of a call's arguments is shown.
const LONGEST_ARGUMENTS: usize = 20_000;

/// A number with its noun: "1 tool", "3 tools".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// What the system vouches for about a client, since its name is only its own claim.
pub fn client_kind(kind: &ClientKind) -> String {
    match kind {
        ClientKind::Page => "All of this site's scripts, and any AI inside the page".to_owned(),
        ClientKind::Local(None) => "A program on this computer".to_owned(),
        ClientKind::Local(Some(launcher)) => format!("A program on this computer: {launcher}"),
        ClientKind::Extension(id) => format!("A browser extension: {id}"),
    }
}

/// What a checkbox lets a client do.
pub fn checkbox_hint(checkbox: Checkbox, tab: &TabView) -> String {
    match (checkbox, tab.selected_objects) {
        (Checkbox::Create, _) => "Draw, and change what it drew".to_owned(),
        (Checkbox::EditSelected, 0) => "Nothing is selected now".to_owned(),
        (Checkbox::EditSelected, selected) => {
            format!("See and change the {} selected now", count(selected, "object"))
        }
        (Checkbox::EditAll, _) => "See, change and delete anything visible".to_owned(),
        (Checkbox::CanvasRead, _) => "See everything visible on the board".to_owned(),
        (Checkbox::ReferenceRead, _) => "See the picture behind your drawing".to_owned(),
        (Checkbox::Cells, _) => "Text diagrams and tables, in a grid of characters".to_owned(),
        (Checkbox::PageRead, _) => "Its text and controls, and pictures of this tab".to_owned(),
        (Checkbox::Review, _) => "You see each edit first, and accept or reject it".to_owned(),
    }
}

/// An entry of the list "Access ends". A page could keep a grant alive by calling, so its time
/// runs from Allow.
pub fn lifetime(lifetime: Lifetime, kind: &ClientKind) -> String {
    let span = match lifetime {
        Lifetime::Tab => return "when the tab closes".to_owned(),
        Lifetime::Minutes(minutes) if minutes % 60 == 0 => count((minutes / 60).into(), "hour"),
        Lifetime::Minutes(minutes) => count(minutes.into(), "minute"),
    };
    if *kind == ClientKind::Page { format!("in {span}") } else { format!("after {span} unused") }
}

/// All that a choice allows, on one line.
pub fn summary(choice: &Choice, tab: &TabView, kind: &ClientKind) -> String {
    let board = Checkbox::ALL.into_iter().filter(|each| each.is_in(choice.permissions));
    let tools = tab.tools.iter().filter(|tool| choice.tools.contains_key(&tool.key));
    let names = board.map(|each| each.name()).chain(tools.map(|tool| &*tool.name));
    format!("{}. Ends {}.", names.collect::<Vec<_>>().join(", "), lifetime(choice.lifetime, kind))
}

/// How many of the site's tools a choice includes, if any.
pub fn ticked_tools(choice: &Choice) -> Option<String> {
    let unasked = choice.tools.values().filter(|access| **access == ToolAccess::Allow).count();
    let tools = count(choice.tools.len(), "site tool");
    match (choice.tools.len(), unasked) {
        (0, _) => None,
        (_, 0) => Some(format!("Includes {tools}. Each call asks you first.")),
        (_, unasked) => Some(format!("Includes {tools}. {unasked} can run without asking.")),
    }
}

/// A tab's site, which the browser vouches for as it does not for the title.
pub fn site(tab: &TabView) -> String {
    match &tab.origin {
        Some(origin) => origin.trim_start_matches("https://").to_owned(),
        None if tab.board => "Inkgate board".to_owned(),
        None => "Browser page".to_owned(),
    }
}

/// A web page's title. A board's own tab is named well enough by [`site`].
pub fn title(tab: &TabView) -> String {
    if tab.origin.is_none() && tab.board { String::new() } else { tab.title.clone() }
}

/// The mark on a board that these clients have access to: who, and the words after that.
pub fn holders(names: &[String]) -> (String, &'static str) {
    match names {
        [name] => (name.clone(), " has access"),
        names => (format!("{} AI tools", names.len()), " have access"),
    }
}

/// A call's arguments, laid out for reading. Characters that would hide or reorder others are
/// spelled out, so that the person approves what the tool will get.
pub fn arguments(json: &str) -> String {
    let laid_out = serde_json::from_str::<Value>(json).map(|value| format!("{value:#}"));
    let mut letters = laid_out.as_deref().unwrap_or(json).chars();
    let mut shown = String::new();
    for letter in letters.by_ref().take(LONGEST_ARGUMENTS) {
        match letter {
            '\u{200b}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}'
            | '\u{e0000}'..='\u{e007f}' => {
                shown.extend(letter.escape_unicode());
            }
            _ => shown.push(letter),
        }
    }
    match letters.count() {
        0 => shown,
        rest => format!("{} at the end cannot be shown.\n\n{shown}…", count(rest, "character")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pages_time_runs_from_allow_and_a_programs_from_its_last_call() {
        assert_eq!(lifetime(Lifetime::Minutes(30), &ClientKind::Page), "in 30 minutes");
        assert_eq!(
            lifetime(Lifetime::Minutes(60), &ClientKind::Local(None)),
            "after 1 hour unused"
        );
    }

    #[test]
    fn arguments_cannot_hide_or_reorder_text() {
        let shown = arguments("{\"to\":\"a\u{202e}b\u{e0041}\"}");
        assert_eq!(shown, "{\n  \"to\": \"a\\u{202e}b\\u{e0041}\"\n}");
    }

    #[test]
    fn long_arguments_say_first_that_they_are_cut() {
        let shown = arguments(&format!("\"{}\"", "語".repeat(LONGEST_ARGUMENTS)));
        assert!(shown.starts_with("2 characters at the end cannot be shown."));
    }
}
