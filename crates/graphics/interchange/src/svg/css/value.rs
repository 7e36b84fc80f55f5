//! The functions in values that usvg does not know: variables, sums and the newer colours.

use inkgate_color::Color;
use rustc_hash::FxHashMap;

use super::Budget;
use super::colors::{channels, mix, relative};
use super::math::calculate;
use super::syntax::{bracketed, split_once};

/// Functions and variables inside more than this many others have no value, which also ends a cycle.
const MAX_NESTING: u32 = 24;

/// The variables that hold for an element.
pub(super) struct Variables<'a> {
    /// As they are written on the element.
    pub(super) own: &'a FxHashMap<&'a str, &'a str>,
    /// As they were worked out around it.
    pub(super) inherited: &'a FxHashMap<String, Option<String>>,
    pub(super) budget: &'a Budget,
}

impl Variables<'_> {
    /// A value with its functions worked out, unless it has no colour or variable where it names one.
    pub(super) fn evaluate(&self, value: &str) -> Option<String> {
        self.nested(value, 0)
    }

    fn nested(&self, mut value: &str, depth: u32) -> Option<String> {
        if depth > MAX_NESTING || !self.budget.write(1 + value.len()) {
            return None;
        }
        let mut result = String::new();
        while let Some((before, _)) = split_once(value, &['(']) {
            let text = before.trim_end_matches(|it: char| it.is_ascii_alphabetic() || it == '-');
            let arguments;
            (arguments, value) = bracketed(&value[before.len()..]);
            result.push_str(text);
            result.push_str(&self.call(&before[text.len()..], arguments, depth + 1)?);
        }
        Some(result + value)
    }

    fn call(&self, function: &str, arguments: &str, depth: u32) -> Option<String> {
        let (first, rest) = split_once(arguments, &[',']).unzip();
        let first = first.unwrap_or(arguments).trim();
        let function = &*function.to_ascii_lowercase();
        match function {
            "var" => self.variable(first, depth).or_else(|| self.nested(rest?.trim(), depth)),
            "light-dark" => self.nested(first, depth),
            "url" => Some(format!("url({arguments})")),
            "color-mix" => mix(&self.nested(rest?, depth)?).map(|it| it.to_string()),
            _ => {
                let arguments = self.nested(arguments, depth)?;
                let call = format!("{function}({arguments})");
                let color = match arguments.trim_start().strip_prefix("from ") {
                    // One that names a channel is worked out with its colour.
                    _ if channels(function).is_none() => {
                        return calculate(&call, &[]).or(Some(call));
                    }
                    Some(arguments) => relative(function, arguments)?,
                    None => call.parse().ok()?,
                };
                Some(Color::from_rgba(color.rgba()).to_string())
            }
        }
    }

    fn variable(&self, name: &str, depth: u32) -> Option<String> {
        match self.own.get(name) {
            Some(value) => self.nested(value, depth),
            None => {
                self.inherited.get(name)?.as_ref().filter(|it| self.budget.write(it.len())).cloned()
            }
        }
    }
}
