//! The relationships of a C4 diagram that the library would drop: one with no label, and all but
//! the last between the same two elements.

use std::collections::HashSet;

/// Ends the number that makes the library take a repeated start for another element.
const MARK: char = '\u{2063}';

pub(crate) fn all_kept(mermaid: &str) -> String {
    let (mut seen, mut text, mut copied, mut next) = (HashSet::new(), String::new(), 0, 0);
    for line in mermaid.split_inclusive('\n') {
        let start = next;
        next += line.len();
        let Some((from, to)) = ends(line, &mermaid[start..]) else { continue };
        let place = |part: &str| part.as_ptr().addr() - mermaid.as_ptr().addr();
        if place(from) < copied {
            continue;
        }
        text += &mermaid[copied..place(alias(from))];
        if !seen.insert([alias(from), alias(to)]) {
            text.extend([start.to_string(), MARK.to_string()]);
        }
        copied = place(to) + to.len();
        text += &mermaid[place(alias(from))..copied];
        if mermaid[copied..].starts_with(')') {
            text += r#", """#;
        }
    }
    text + &mermaid[copied..]
}

/// The alias of a relationship's start as the author wrote it.
pub(crate) fn unmarked(from: &str) -> &str {
    from.split_once(MARK).map_or(from, |(_, alias)| alias)
}

/// The first two arguments, if `line` starts a relationship. `rest` is all from that line on.
fn ends<'a>(line: &str, rest: &'a str) -> Option<(&'a str, &'a str)> {
    let (name, _) = line.split_once('(')?;
    let skipped = match name.trim() {
        "RelIndex" => 1,
        "Rel" | "BiRel" => 0,
        other => other.starts_with("Rel_").then_some(0)?,
    };
    let mut arguments = rest[name.len() + 1..].split_inclusive([',', ')']).skip(skipped);
    Some((arguments.next()?.strip_suffix(',')?, arguments.next()?.strip_suffix([',', ')'])?))
}

fn alias(argument: &str) -> &str {
    argument.trim().trim_matches('"')
}
