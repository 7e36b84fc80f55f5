//! What a client is told of a step.

use inkgate_protocol::{ErrorCode, ToolError};

use super::answer::{DialogKind, Fault, Gesture, Named, Reading, Remark};
use super::step::{Awaited, Step};

const MAX_QUOTED_CHARACTERS: usize = 200;
pub(super) const NO_CHANGE: &str =
    "None seen yet. The step was delivered: use wait for its result, and do not repeat it.";

/// A text of the page's or the client's, shortened and in quotes.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_CHARACTERS) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

fn named(element: &Named) -> String {
    format!("{} [{}]", element.label, element.reference)
}

pub(super) fn fault(fault: Fault, step: &Step) -> ToolError {
    use ErrorCode::{
        AmbiguousTarget, ElementNotFound, InvalidInput, NeedsPerson, PermissionDenied,
    };
    let unusable = |message: &str| (ErrorCode::ElementNotUsable, message.to_owned());
    let (code, message) = match fault {
        Fault::NotFound { target } => (
            ElementNotFound,
            format!("Nothing that you can see matches {}. Read the page again.", quoted(&target)),
        ),
        Fault::BadSelector { target, reason } => {
            (InvalidInput, format!("The selector {} is refused: {reason}.", quoted(&target)))
        }
        Fault::Ambiguous { target, count, first } => {
            let first = first.iter().map(named).collect::<Vec<_>>().join(", ");
            (
                AmbiguousTarget,
                format!("{count} elements match {}. Use a ref: {first}.", quoted(&target)),
            )
        }
        Fault::Disabled => unusable("It is disabled."),
        Fault::ReadOnly => {
            unusable("It is read-only. If it opens a picker, click it and choose there.")
        }
        Fault::Covered { by: Some(cover) } => {
            unusable(&format!("It is covered by {}. Close that first.", named(&cover)))
        }
        Fault::Covered { by: None } => unusable(
            "It is covered by something that you were not given. If your step opened that, press \
             Escape. Otherwise ask the person to close it.",
        ),
        Fault::Unreachable => {
            unusable("A pointer cannot reach it: it is out of sight, or takes no clicks.")
        }
        Fault::WrongKind => unusable(wrong_kind(step)),
        Fault::WrongFormat { example } => {
            (InvalidInput, format!("The field takes only text like {}.", quoted(&example)))
        }
        Fault::NoOption { options, count } => (ElementNotFound, no_option(&options, count)),
        Fault::ReachesOutside => unusable("That would act on something that you were not given."),
        Fault::SecretAppend => {
            unusable("A secret field can only be typed whole. Leave out append.")
        }
        Fault::NoFocus => unusable("Nothing that you were given has the focus. Give a target."),
        Fault::NoDrop => unusable(
            "The page did not accept the drop there, and it is where it was. Drop it on an item of \
             the list, or give the list's selector.",
        ),
        Fault::NoEditor => unusable("The cell was double-clicked, and opened no field or list."),
        Fault::OtherSite => (
            PermissionDenied,
            "goto stays on this site. For another, give request_access a url.".to_owned(),
        ),
        Fault::NoHistory => {
            (PermissionDenied, "The page before this one is not on this site. Use goto.".to_owned())
        }
        Fault::TimedOut => (ElementNotFound, timed_out(step)),
        Fault::Gesture { wanted } => (NeedsPerson, gesture(wanted).to_owned()),
    };
    ToolError::new(code, message)
}

fn wrong_kind(step: &Step) -> &'static str {
    match step {
        Step::Type { .. } => {
            "It takes no text. For a list, or a cell that opens one, use select. For a slider, \
             press its arrow keys. Or click it, perhaps with count 2, and type in the field that \
             opens."
        }
        Step::Select { checked: false, .. } => {
            "Only a list that allows several choices can have one cleared. Select another option."
        }
        Step::Select { .. } => {
            "It is not a list or a button that opens one. Click it, and then the option."
        }
        Step::Check { checked: false, .. } => {
            "It is not a checkbox or a switch. To clear a radio button, check another. To clear an \
             option, use select with checked false."
        }
        Step::Check { .. } => "It is not a checkbox, a radio button or a switch. Use click.",
        Step::Upload { .. } => "It is not a file field, opens none, and takes no dropped file.",
        _ => "Nothing there scrolls that way. Give the panel as target.",
    }
}

fn no_option(options: &[String], count: usize) -> String {
    if options.is_empty() {
        return "The list has no such option.".to_owned();
    }
    let list = options.iter().map(|option| quoted(option)).collect::<Vec<_>>().join(", ");
    let more = count.saturating_sub(options.len());
    let rest = if more > 0 { format!(" and {more} more") } else { String::new() };
    format!("No single option has those words. The list has {list}{rest}.")
}

fn timed_out(step: &Step) -> String {
    let waited = step.waiting_time().as_millis();
    match step {
        Step::Wait {
            until:
                Awaited::Text { text: what, present } | Awaited::Element { target: what, present },
            ..
        } => {
            let state = if *present { "has not appeared" } else { "is still there" };
            format!("After {waited} ms, {} {state}.", quoted(what))
        }
        _ => "The time ran out.".to_owned(),
    }
}

fn gesture(wanted: Gesture) -> &'static str {
    match wanted {
        Gesture::NewTab => {
            "That opens a new tab, which only the person can do. Use goto for an address on this \
             site, or give request_access a url."
        }
        Gesture::OtherProgram => "That link opens another program. Ask the person to click it.",
        Gesture::FilePicker => "That opens the browser's file picker. Use upload on it instead.",
        Gesture::Clipboard => "The browser lets only the person's own click use the clipboard.",
        Gesture::FullScreen => "The browser lets only the person's own click fill the screen.",
    }
}

/// `text` is left out where it could quote something outside the fence.
pub(super) fn dialog(kind: DialogKind, text: Option<&str>) -> ToolError {
    let what = match kind {
        DialogKind::Alert => "an alert",
        DialogKind::Confirm => "a confirm dialog",
        DialogKind::Prompt => "a prompt dialog",
        DialogKind::Print => "the print dialog",
        DialogKind::Leave => "a dialog that asks whether to leave it",
    };
    let words = text.filter(|text| !text.is_empty()).map(|text| format!(": {}", quoted(text)));
    let message = format!(
        "The page opened {what}{}. Only the person can answer it, and the browser may dismiss it if \
         the tab is not in front. Ask them, then read the page.",
        words.unwrap_or_default()
    );
    ToolError::new(ErrorCode::DialogOpen, message)
}

pub(super) fn remark(remark: Remark) -> &'static str {
    match remark {
        Remark::WentWhenPressed => "It left the page when it was pressed, before the release",
        Remark::StillBusy => "The page still waits for a request. Use wait for its result",
        Remark::ScrolledToEnd => "Scrolled to the end",
        Remark::RowMoved => {
            "The text was entered, and then the row moved or left the view, so it was not read back"
        }
    }
}

/// Judges what was read back. A field that only reformats its text has taken it, and gets a note,
/// as does a cell that shows a result.
pub(super) fn read_back(reading: Reading, step: &Step) -> Result<Option<String>, ToolError> {
    let message = match (step, reading.shows) {
        (Step::Type { text, .. }, Some(shown))
            if (reading.holds && !text.starts_with(&shown))
                || (!reading.holds && is_reformatted(text, &shown)) =>
        {
            return Ok(Some(format!("The field shows it as {}", quoted(&shown))));
        }
        _ if reading.holds => return Ok(None),
        (Step::Type { .. }, Some(shown)) => {
            format!("The field did not keep that text. It shows {}.", quoted(&shown))
        }
        (Step::Type { .. }, None) => {
            "The field did not keep that text as it was typed, but may have changed.".to_owned()
        }
        (Step::Check { checked: true, .. }, _) => "It was clicked, and is not checked.".to_owned(),
        (Step::Check { .. }, _) => "It was clicked, and is still checked.".to_owned(),
        (Step::Select { checked: false, .. }, _) => "That option is still chosen.".to_owned(),
        _ => "The list does not show that option as chosen.".to_owned(),
    };
    Err(ToolError::new(ErrorCode::NoEffect, message))
}

/// Whether `shown` is `typed` in another case or spacing, or with punctuation added.
fn is_reformatted(typed: &str, shown: &str) -> bool {
    let characters = |text: &str| {
        text.to_lowercase().chars().filter(|it| !it.is_whitespace()).collect::<Vec<_>>().into_iter()
    };
    let mut typed = characters(typed).peekable();
    let has_no_other_words =
        characters(shown).all(|it| typed.next_if_eq(&it).is_some() || !it.is_alphanumeric());
    has_no_other_words && typed.next().is_none()
}
