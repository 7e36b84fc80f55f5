//! The popup's sentences that depend on what is going on. All of them are plain text.

use inkgate_access::{Choice, Fence, Lifetime, Permission};
use inkgate_protocol::popup::{ClientKind, ClientView, TabView};
use serde_json::Value;

/// The label of the checkbox that turns a client's edits into proposals.
pub const REVIEW: &str = "Ask before applying";
/// The label of the checkbox that makes each action on a page wait for a yes.
pub const ASK_FIRST: &str = "Ask before each action";
/// The label of the checkbox that allows every tool of a site.
pub const ALL_TOOLS: &str = "All of this site's tools, also new ones";
/// The form's last button.
pub const ALLOW: &str = "Allow AI access";

/// What a fence cannot do.
pub const FENCE_LIMIT: &str =
    "A fence limits what the AI sees and touches, not what the site does after a click.";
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

/// Whom a grant to this client covers, where that is more than it seems.
pub fn covered_chats(client: &ClientView) -> Option<&'static str> {
    match (&client.kind, client.id.conversation()) {
        (ClientKind::Page, _) => None,
        (_, Some(_)) => Some("Access is for this one chat."),
        (ClientKind::Local(_), None) => Some("Access covers all chats of this program."),
        (ClientKind::Extension(_), None) => Some("Access covers all chats of this extension."),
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

/// What a remembered choice allows, on one line.
pub fn allowance(choice: &Choice) -> String {
    let board = Permission::with_checkboxes().filter(|permission| choice.has(*permission));
    let mut parts: Vec<_> = board.map(|permission| permission.label().to_owned()).collect();
    parts.extend(fence(&choice.fence));
    parts.extend(choice.permissions.asks_first().then(|| ASK_FIRST.to_owned()));
    parts.extend((choice.permissions.review && !parts.is_empty()).then(|| REVIEW.to_owned()));
    match (choice.tools.all, choice.tools.allowed.len()) {
        (Some(_), _) => parts.push(ALL_TOOLS.to_owned()),
        (None, 0) => {}
        (None, tools) => parts.push(count(tools, "tool")),
    }
    parts.join(", ")
}

/// What a fence leaves out, if anything.
pub fn fence(fence: &Fence) -> Option<String> {
    let (picked, hidden) = (count(fence.picked.len(), "part"), count(fence.hidden.len(), "part"));
    match (fence.only_picked, fence.hidden.is_empty()) {
        (false, true) => None,
        (false, false) => Some(format!("With {hidden} of the page hidden")),
        (true, true) => Some(format!("Only {picked} of the page")),
        (true, false) => Some(format!("Only {picked} of the page, with {hidden} hidden")),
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

/// The mark on a board that these clients have access to: who, and the words after that.
pub fn holders(names: &[String]) -> (String, &'static str) {
    match names {
        [name] => (name.clone(), " has access"),
        names => (format!("{} AI tools", names.len()), " have access"),
    }
}

/// A call's arguments, laid out for reading.
pub fn arguments(json: &str) -> String {
    let laid_out = serde_json::from_str::<Value>(json).map(|value| format!("{value:#}"));
    plain(laid_out.as_deref().unwrap_or(json))
}

/// Text with the characters that would hide or reorder others spelled out, so that the person
/// approves what the site will get.
pub fn plain(text: &str) -> String {
    let mut letters = text.chars();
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
