//! Rewriting the Mermaid from which the library would drop words or data.

use inkgate_diagram::ChartSource;

use crate::{gantt, pie, relationships};

/// The HTML that a chart's labels may have. Any other `<word>` is text, as in `Vec<T>`.
const TAGS: [&str; 12] =
    ["a", "b", "br", "code", "em", "i", "small", "span", "strong", "sub", "sup", "u"];

/// The words that start a statement of a gantt or a journey, other than a task.
const KEYWORDS: [&str; 13] = [
    "axisFormat",
    "dateFormat",
    "excludes",
    "gantt",
    "includes",
    "inclusiveEndDates",
    "journey",
    "section",
    "tickInterval",
    "title",
    "topAxis",
    "weekday",
    "weekend",
];

pub(crate) fn repaired(source: &ChartSource) -> String {
    let (header, mermaid) = (&*source.header, &*source.text);
    let in_body = |mermaid: &str, change: fn(&str) -> String| {
        in_lines_from(source.preamble_lines, mermaid, change)
    };
    match header {
        "gantt" => {
            let mermaid = in_body(mermaid, one_statement_to_a_line);
            with_escaped_brackets(&in_body(&mermaid, with_a_plain_end))
        }
        "pie" => with_escaped_brackets(&pie::with_sums(mermaid)),
        "journey" => {
            let mermaid = in_body(mermaid, one_statement_to_a_line);
            with_a_first_section(&in_body(&mermaid, with_escaped_signs))
        }
        "timeline" => with_escaped_brackets(&in_body(mermaid, with_escaped_signs)),
        "venn-beta" => with_escaped_brackets(&in_body(mermaid, with_a_bare_title)),
        // These keep angle brackets, or have them in their grammar.
        _ if header.starts_with("C4") => relationships::all_kept(mermaid),
        _ if ["railroad", "zenuml"].iter().any(|kind| header.starts_with(kind)) => {
            mermaid.to_owned()
        }
        _ => with_escaped_brackets(mermaid),
    }
}

/// Changes each line from the index `first` on, but for comments and the like.
fn in_lines_from(first: usize, mermaid: &str, change: fn(&str) -> String) -> String {
    let lines = mermaid.lines().enumerate().map(|(index, line)| {
        let start = line.trim_start();
        let is_kept = ["%%", "#", "accDescr", "accTitle", "click ", "todayMarker "]
            .iter()
            .any(|it| start.starts_with(it));
        if index >= first && !is_kept { change(line) + "\n" } else { format!("{line}\n") }
    });
    lines.collect()
}

/// The library would drop all that follows a semicolon. One in the middle of a name stays.
fn one_statement_to_a_line(line: &str) -> String {
    let is_statement = |text: &str| {
        let is_task = text.split_once(':').is_some_and(|(_, data)| is_task_data(data))
            || gantt::with_a_short_unit(text).is_some();
        is_task || text.split_whitespace().next().is_some_and(|word| KEYWORDS.contains(&word))
    };
    let mut text = String::new();
    for (index, piece) in line.split(';').enumerate() {
        let last = text.rsplit('\n').next().unwrap_or_default();
        let is_next = is_statement(last) && !ends_in_entity(last) && {
            // After a task's data no name can go on, so what follows starts one.
            is_statement(piece)
                || (last.contains(':') && !piece.trim().is_empty() && !is_heading(last))
        };
        text.extend([
            if index == 0 {
                ""
            } else if is_next {
                "\n"
            } else {
                ";"
            },
            piece,
        ]);
    }
    text
}

/// The library would take a comment for a part of a task's end.
fn with_a_plain_end(line: &str) -> String {
    let is_task = line.split_whitespace().next().is_some_and(|word| !KEYWORDS.contains(&word));
    let Some(data) = line.find(':').filter(|_| is_task) else { return line.to_owned() };
    let task = line[data..].find("%%").map_or(line, |comment| &line[..data + comment]);
    gantt::with_a_short_unit(task).unwrap_or_else(|| task.to_owned())
}

/// Whether this has a journey's score, or a gantt task's duration, date or end.
fn is_task_data(data: &str) -> bool {
    data.split([',', ':']).map(str::trim).any(|field| {
        let rest = field.trim_start_matches(|it: char| it.is_ascii_digit() || it == '.');
        let has_number = rest.len() < field.len();
        let is_duration = ["ms", "s", "m", "h", "d", "w", "M", "y"].contains(&rest);
        let is_date = rest.starts_with(['-', '/']) || (rest.is_empty() && data.contains(','));
        field.parse::<u8>().is_ok()
            || field.starts_with("until ")
            || (has_number && (is_duration || is_date))
    })
}

/// The library would end a title, a section or a name at the sign in "C#", "#12" or "dig; sow".
fn with_escaped_signs(line: &str) -> String {
    let end = line
        .find(':')
        .filter(|_| !is_heading(line))
        .unwrap_or(line.trim_end_matches([';', ' ']).len());
    let mut text = String::new();
    for (at, character) in line[..end].char_indices() {
        let (before, after) = (&line[..at], &line[at + character.len_utf8()..]);
        let starts_entity = || {
            let rest = after.trim_start_matches(is_in_entity_name);
            rest.len() < after.len() && rest.starts_with(';')
        };
        match character {
            '#' if before.ends_with(' ') && after.starts_with(' ') => return text + &line[at..],
            '#' if !starts_entity() => text.push_str("#35;"),
            ';' if !ends_in_entity(before) => text.push_str("#59;"),
            other => text.push(other),
        }
    }
    text + &line[end..]
}

fn is_heading(statement: &str) -> bool {
    matches!(statement.split_whitespace().next(), Some("title" | "section"))
}

/// Whether a semicolon after `text` would end something like `#quot;`.
pub(crate) fn ends_in_entity(text: &str) -> bool {
    let rest = text.trim_end_matches(is_in_entity_name);
    rest.len() < text.len() && rest.ends_with(['#', '&'])
}

fn is_in_entity_name(character: char) -> bool {
    character.is_ascii_alphanumeric()
}

/// The library would show the quotes.
fn with_a_bare_title(line: &str) -> String {
    let quoted = line.trim().strip_prefix("title \"").and_then(|it| it.strip_suffix('"'));
    let bare = quoted.filter(|title| !title.contains(['"', '#', ';']));
    bare.map_or_else(|| line.to_owned(), |title| format!("title {title}"))
}

/// Tasks before the first section get one with no name.
fn with_a_first_section(mermaid: &str) -> String {
    let is_task = |line: &str| {
        let score = line.split(':').nth(1).unwrap_or_default();
        !line.trim_start().starts_with("%%") && score.trim().parse::<f64>().is_ok()
    };
    let mut lines: Vec<_> = mermaid.lines().collect();
    let body =
        lines.iter().zip(0..).skip_while(|(line, _)| !line.trim_start().starts_with("journey"));
    let mut before = body.take_while(|(line, _)| !line.trim_start().starts_with("section "));
    if let Some((_, index)) = before.find(|(line, _)| is_task(line)) {
        lines.insert(index, "section \u{200b}");
    }
    lines.join("\n")
}

fn with_escaped_brackets(mermaid: &str) -> String {
    let mut parts = mermaid.split('<');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let name = part.split(|it: char| !it.is_alphanumeric()).next().unwrap_or_default();
        let is_tag = TAGS.contains(&name) || name.eq_ignore_ascii_case("br");
        let is_closed = part.lines().next().is_some_and(|line| line.contains('>'));
        let is_text =
            name.starts_with(char::is_alphabetic) && is_closed && !is_tag && !text.ends_with('<');
        text.extend([if is_text { "#lt;" } else { "<" }, part]);
    }
    text
}
