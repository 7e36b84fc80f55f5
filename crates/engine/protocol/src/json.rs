//! JSON that JavaScript wrote.

use std::borrow::Cow;

/// Replaces each escape of an unpaired surrogate with that of U+FFFD. JavaScript writes them for
/// text that was cut inside an emoji, and strict parsers further on refuse the whole message.
pub fn well_formed(json: &str) -> Cow<'_, str> {
    let mut mended = Cow::Borrowed(json);
    let mut next = 0;
    while let Some(offset) = json.get(next..).and_then(|rest| rest.find('\\')) {
        let at = next + offset;
        let is_paired = || matches!(code_unit(json, at + 6), Some(0xdc00..=0xdfff));
        next = match code_unit(json, at) {
            Some(0xd800..=0xdbff) if is_paired() => at + 12,
            Some(0xd800..=0xdfff) => {
                mended.to_mut().replace_range(at..at + 6, r"\ufffd");
                at + 6
            }
            _ => json.ceil_char_boundary(at + 2),
        };
    }
    mended
}

/// The value of the `\uXXXX` escape at `at`.
fn code_unit(json: &str, at: usize) -> Option<u16> {
    u16::from_str_radix(json.get(at..at + 6)?.strip_prefix(r"\u")?, 16).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_unpaired_surrogates_are_replaced() {
        let json =
            r#"["\ud83c\udf89", "\\ud800", "a\ud83c", "\uDF89\ud83c\ud83c\udf89", "\u00e9"]"#;
        let texts: Vec<String> = serde_json::from_str(&well_formed(json)).unwrap();
        assert_eq!(texts, ["🎉", r"\ud800", "a\u{fffd}", "\u{fffd}\u{fffd}🎉", "é"]);
    }

    #[test]
    fn text_that_is_no_json_passes_through() {
        for text in [r"\", r"\u", r"\語\ud8", r"C:\users\語"] {
            assert_eq!(well_formed(text), text);
        }
    }
}
