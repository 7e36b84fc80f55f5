//! Rewriting the Mermaid from which the library would drop words.

/// The HTML that a chart's labels may have. Any other `<word>` is text, as in `Vec<T>`.
const TAGS: [&str; 12] =
    ["a", "b", "br", "code", "em", "i", "small", "span", "strong", "sub", "sup", "u"];

pub(crate) fn repaired(header: &str, mermaid: &str) -> String {
    match header {
        "journey" => with_a_first_section(mermaid),
        // These keep angle brackets, or have them in their grammar.
        _ if ["C4", "railroad", "zenuml"].iter().any(|kind| header.starts_with(kind)) => {
            mermaid.to_owned()
        }
        _ => with_escaped_brackets(mermaid),
    }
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
