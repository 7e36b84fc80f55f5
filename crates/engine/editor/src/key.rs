//! A key, named the same on every layout.

use smol_str::{SmolStr, format_smolstr};

use crate::Modifiers;

/// A key that went down.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Key {
    /// What it means on the person's layout, as the DOM's `key` has it.
    pub name: SmolStr,
    /// Where it is on the keyboard, as the DOM's `code` has it.
    pub code: SmolStr,
    /// The keys held.
    pub modifiers: Modifiers,
    /// Whether it belongs to an input method that is composing a word.
    pub composing: bool,
}

impl Key {
    /// The key as shortcuts are written, such as `Ctrl+Shift+Z`. Empty while composing.
    pub fn chord(&self) -> SmolStr {
        if self.composing {
            return SmolStr::default();
        }
        // Some layouts need Shift to type these, and others do not.
        let is_sign = matches!(&*self.name, "?" | "+" | "=" | "-" | "<" | ">");
        let Modifiers { shift, control, alt } = self.modifiers;
        let held = |is_down: bool, name: &'static str| if is_down { name } else { "" };
        let (control, alt) = (held(control, "Ctrl+"), held(alt, "Alt+"));
        let shift = held(shift && !is_sign, "Shift+");
        let base = if is_sign { self.name.clone() } else { self.base() };
        format_smolstr!("{control}{alt}{shift}{base}")
    }

    /// A Latin letter goes by its name. Where the layout, Shift or Alt has made the key into
    /// something else, it goes by its place.
    fn base(&self) -> SmolStr {
        let place = match &*self.code {
            "BracketLeft" => Some("["),
            "BracketRight" => Some("]"),
            code if self.name.is_ascii() && self.name != "Dead" => code.strip_prefix("Digit"),
            code => code.strip_prefix("Digit").or(code.strip_prefix("Key")),
        };
        match self.name.as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => self.name.to_ascii_uppercase().into(),
            _ => place.map_or_else(|| self.name.clone(), SmolStr::new),
        }
    }
}
