//! From what a client has copied out of a reading back to the page's words.

/// The ways to read a quote: as it is, and then without the Markdown that `page_read` adds.
pub(crate) fn spellings(quote: &str) -> Vec<String> {
    let unmarked: Vec<_> = quote.lines().map(|line| inline(without_line_mark(line))).collect();
    let one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut spellings = vec![one_line(quote), one_line(&unmarked.join(" "))];
    spellings.dedup();
    spellings.retain(|spelling| !spelling.is_empty());
    spellings
}

/// Without what makes it a quotation, a heading or an item.
fn without_line_mark(line: &str) -> &str {
    let line = line.strip_prefix("> ").unwrap_or(line).trim_start();
    let is_number = |it: &str| it.strip_suffix('.').is_some_and(|it| it.parse::<u32>().is_ok());
    let is_mark = |it: &str| it == "-" || it.bytes().all(|sign| sign == b'#') || is_number(it);
    line.split_once(' ').filter(|(first, _)| is_mark(first)).map_or(line, |(_, rest)| rest)
}

fn inline(mut rest: &str) -> String {
    let mut words = String::new();
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        rest = match first {
            '\\' if after.starts_with(|it: char| !it.is_alphanumeric()) => {
                let mut escaped = after.chars();
                words.extend(escaped.next());
                escaped.as_str()
            }
            '`' => after,
            '~' if let Some(struck) = after.strip_prefix('~') => struck,
            '[' if let Some((name, after)) = control(after) => {
                words += &inline(name);
                after
            }
            '|' | '·' => {
                words.push(' ');
                after
            }
            _ => {
                words.push(first);
                after
            }
        };
    }
    words
}

/// The name and the rest of `name](e12 button) rest`.
fn control(text: &str) -> Option<(&str, &str)> {
    let (name, details) = text.split_once("](e")?;
    let is_name = name.matches('[').count() == name.matches(']').count()
        && name.find(']').is_none_or(|close| name[..close].contains('['));
    let mut is_quoted = false;
    let end = details.find(|letter| {
        is_quoted ^= letter == '"';
        letter == ')' && !is_quoted
    })?;
    (is_name && details.starts_with(|it: char| it.is_ascii_digit()))
        .then(|| (name, &details[end + 1..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quote_is_tried_as_it_is_and_then_without_markdown() {
        assert_eq!(spellings(" plain\n words "), ["plain words"]);
        for (read, words) in [
            ("## Use `url.parse()`", "Use url.parse()"),
            ("a[0] or [the guide](e12 \"/a(b)\"), ~~not~~ \\`x\\`", "a[0] or the guide, not `x`"),
            ("- one\n2. [two](e3 button)", "one two"),
            ("|Ann|a \\| b|", "Ann a | b"),
        ] {
            assert_eq!(spellings(read).last().unwrap(), words);
        }
    }
}
