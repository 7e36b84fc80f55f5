//! `calc()` and its kin, for numbers that have at most one unit among them.

use super::syntax::{bracketed, split};

/// The most brackets inside one another.
const MAX_NESTING: u32 = 16;

/// Works out expressions in which some names stand for numbers, as a colour's channels do.
struct Calculator<'a> {
    names: &'a [(&'a str, f64)],
    /// The one unit that its numbers have had.
    unit: &'a str,
    depth: u32,
}

/// The value of an expression with its unit, unless it mixes units or is no expression.
pub(super) fn calculate<'a>(expression: &'a str, names: &'a [(&'a str, f64)]) -> Option<String> {
    let mut calculator = Calculator { names, unit: "", depth: 0 };
    let value = calculator.sum(expression).filter(|value| value.is_finite())?;
    Some(format!("{value}{}", calculator.unit))
}

impl<'a> Calculator<'a> {
    fn sum(&mut self, mut text: &'a str) -> Option<f64> {
        let (mut sum, mut term) = (0.0, self.factor(&mut text)?);
        while let Some((operator, rest)) = text.trim_start().split_at_checked(1) {
            text = rest;
            let next = self.factor(&mut text)?;
            (sum, term) = match operator {
                "+" => (sum + term, next),
                "-" => (sum + term, -next),
                "*" => (sum, term * next),
                "/" => (sum, term / next),
                _ => return None,
            };
        }
        text.trim().is_empty().then_some(sum + term)
    }

    /// Takes a number, a name or a call from the start of `text`.
    fn factor(&mut self, text: &mut &'a str) -> Option<f64> {
        let start = text.trim_start();
        let word;
        (word, *text) = start.split_at(start.find([' ', '*', '/', '(']).unwrap_or(start.len()));
        if text.starts_with('(') {
            let arguments;
            (arguments, *text) = bracketed(text);
            return self.call(word, arguments);
        }
        if let Some((_, value)) = self.names.iter().find(|(name, _)| *name == word) {
            return Some(*value);
        }
        let number = word.trim_end_matches(|it: char| it.is_ascii_alphabetic() || it == '%');
        match &word[number.len()..] {
            "" => {}
            unit if self.unit.is_empty() || self.unit == unit => self.unit = unit,
            _ => return None,
        }
        number.parse().ok()
    }

    fn call(&mut self, function: &str, arguments: &'a str) -> Option<f64> {
        self.depth = Some(self.depth + 1).filter(|depth| *depth <= MAX_NESTING)?;
        let values: Vec<_> = split(arguments, ',').map(|it| self.sum(it)).collect::<Option<_>>()?;
        self.depth -= 1;
        match (function, &values[..]) {
            ("" | "calc", [value]) => Some(*value),
            ("clamp", [least, value, most]) => Some(value.min(*most).max(*least)),
            ("min", _) => values.into_iter().reduce(f64::min),
            ("max", _) => values.into_iter().reduce(f64::max),
            _ => None,
        }
    }
}
