//! Keys, from names such as `Control+a` to the fields of a keyboard event.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

/// Each key's name, the other names that it goes by, and its `keyCode`.
const NAMED: [(&str, &[&str], u32); 15] = [
    ("Enter", &["Return"], 13),
    ("Tab", &[], 9),
    ("Escape", &["Esc"], 27),
    ("Space", &[" "], 32),
    ("Backspace", &[], 8),
    ("Delete", &["Del"], 46),
    ("ArrowLeft", &["Left"], 37),
    ("ArrowUp", &["Up"], 38),
    ("ArrowRight", &["Right"], 39),
    ("ArrowDown", &["Down"], 40),
    ("Home", &[], 36),
    ("End", &[], 35),
    ("PageUp", &[], 33),
    ("PageDown", &[], 34),
    ("ContextMenu", &[], 93),
];

/// The punctuation of a US keyboard: what a key types without and with Shift, its `code` and its `keyCode`.
const PUNCTUATION: [(&str, &str, u32); 11] = [
    (";:", "Semicolon", 186),
    ("=+", "Equal", 187),
    (",<", "Comma", 188),
    ("-_", "Minus", 189),
    (".>", "Period", 190),
    ("/?", "Slash", 191),
    ("`~", "Backquote", 192),
    ("[{", "BracketLeft", 219),
    ("\\|", "Backslash", 220),
    ("]}", "BracketRight", 221),
    ("'\"", "Quote", 222),
];

/// A key with its modifiers, as `KeyboardEvent`'s constructor takes them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "StepKey"))]
#[serde(rename_all = "camelCase")]
pub struct Key {
    key: String,
    code: String,
    key_code: u32,
    ctrl_key: bool,
    alt_key: bool,
    shift_key: bool,
    meta_key: bool,
}

impl Key {
    /// Whether it only moves the focus or closes something, wherever it is pressed.
    pub(super) fn is_harmless(&self) -> bool {
        matches!(self.key.as_str(), "Escape" | "Tab")
    }

    /// Whether it copies, cuts or pastes.
    pub(super) fn uses_clipboard(&self) -> bool {
        (self.ctrl_key || self.meta_key) && matches!(self.code.as_str(), "KeyC" | "KeyV" | "KeyX")
    }

    fn name(&mut self, name: &str) -> Option<()> {
        let is_it = |other: &&str| other.eq_ignore_ascii_case(name);
        let named = NAMED.iter().find(|(own, others, _)| is_it(own) || others.iter().any(is_it));
        let function = (1..=12).find(|number| is_it(&format!("F{number}").as_str()));
        (self.key, self.code, self.key_code) = match (named, function) {
            (Some(("Space", ..)), _) => (" ".into(), "Space".into(), 32),
            (Some((own, _, number)), _) => ((*own).into(), (*own).into(), *number),
            (_, Some(number)) => (format!("F{number}"), format!("F{number}"), 111 + number),
            _ => self.character(name.parse().ok().filter(|it: &char| !it.is_control())?),
        };
        Some(())
    }

    fn character(&self, character: char) -> (String, String, u32) {
        let capital = character.to_ascii_uppercase();
        let (code, number) = match PUNCTUATION.iter().find(|it| it.0.contains(character)) {
            Some((_, code, number)) => ((*code).to_owned(), *number),
            None if capital.is_ascii_uppercase() => (format!("Key{capital}"), capital.into()),
            None if capital.is_ascii_digit() => (format!("Digit{capital}"), capital.into()),
            None => (String::new(), 0),
        };
        let typed = match (self.shift_key, self.ctrl_key || self.meta_key) {
            (true, _) => capital,
            // People write `Control+A`, and mean no Shift.
            (false, true) => character.to_ascii_lowercase(),
            (false, false) => character,
        };
        (typed.into(), code, number)
    }
}

impl FromStr for Key {
    type Err = &'static str;

    fn from_str(mut rest: &str) -> Result<Self, Self::Err> {
        const ADVICE: &str = "must be one key, such as Enter, ArrowDown, a or Control+Shift+z. For \
            text, use type";
        let mut key = Self::default();
        while let Some((modifier, after)) = rest.split_once('+').filter(|it| !it.0.is_empty()) {
            *match modifier.to_ascii_lowercase().as_str() {
                "control" | "ctrl" => &mut key.ctrl_key,
                "alt" | "option" => &mut key.alt_key,
                "shift" => &mut key.shift_key,
                "meta" | "cmd" | "command" => &mut key.meta_key,
                _ => return Err(ADVICE),
            } = true;
            rest = after;
        }
        key.name(rest).ok_or(ADVICE)?;
        Ok(key)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let modifiers = [
            (self.ctrl_key, "Control+"),
            (self.alt_key, "Alt+"),
            (self.shift_key, "Shift+"),
            (self.meta_key, "Meta+"),
        ];
        for (_, name) in modifiers.iter().filter(|(is_held, _)| *is_held) {
            formatter.write_str(name)?;
        }
        formatter.write_str(if self.key == " " { "Space" } else { &self.key })
    }
}
