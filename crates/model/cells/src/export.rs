//! A grid as text for other programs.

use std::fmt::Write;
use std::iter;

use inkgate_color::Color;

use crate::lines::ascii_for;
use crate::{Grid, Link, Style};

/// The most padding that an export may need, in bytes.
const MAX_PADDING: u64 = 64_000_000;

/// A kind of text that a grid can be written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextFormat {
    /// The characters as they are.
    Unicode,
    /// Lines, arrows and blocks as `+-|<>^v#`. Words stay in their own script.
    Ascii,
    /// The characters, with their styles and links as terminal escapes.
    Ansi,
}

/// Cells so far apart that their text would be nearly all spaces and line breaks.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the cells lie too far apart to be written as text; select a part of them")]
pub struct TooSparse;

impl Grid {
    /// The box around the cells as text. Each line starts with `prefix` and ends with a line feed.
    pub fn to_text(&self, format: TextFormat, prefix: &str) -> Result<String, TooSparse> {
        let Some(bounds) = self.bounds() else { return Ok(String::new()) };
        let mut padding = bounds.height.unsigned_abs().saturating_mul(1 + prefix.len() as u64);
        let (plain, mut text) = (Style::default(), String::new());
        let mut runs = self.runs().peekable();
        for y in bounds.y..bounds.bottom() {
            let start = text.len();
            text.push_str(prefix);
            let (mut column, mut pen) = (bounds.x, &plain);
            while let Some(run) = runs.next_if(|run| run.y == y) {
                padding = padding.saturating_add(run.x.abs_diff(column));
                if padding > MAX_PADDING {
                    return Err(TooSparse);
                }
                if run.x > column && (pen.shows_on_blank() || *pen != **run.style) {
                    switch_pen(&mut text, &mut pen, &plain);
                }
                text.extend(iter::repeat_n(' ', (run.x - column) as usize));
                if format == TextFormat::Ansi {
                    switch_pen(&mut text, &mut pen, run.style);
                }
                match format {
                    TextFormat::Ascii => {
                        for cell in run.cells() {
                            match cell.text.parse() {
                                Ok(character) => text.push(ascii_for(character)),
                                // An emoji such as ▶️ is no arrowhead, and is two columns wide.
                                Err(_) => text.push_str(cell.text),
                            }
                        }
                    }
                    TextFormat::Unicode | TextFormat::Ansi => text.push_str(run.text),
                }
                column = run.right();
            }
            switch_pen(&mut text, &mut pen, &plain);
            text.truncate(start + text[start..].trim_end_matches(' ').len());
            text.push('\n');
        }
        Ok(text)
    }
}

/// Writes the escapes that take a terminal from the style `pen` to `next`.
fn switch_pen<'a>(text: &mut String, pen: &mut &'a Style, next: &'a Style) {
    let target = |style: &'a Style| style.link.as_ref().and_then(Link::openable);
    if target(pen) != target(next) {
        _ = write!(text, "\x1b]8;;{}\x1b\\", target(next).unwrap_or_default());
    }
    let look = |style: &'a Style| (&style.color, &style.background, style.attributes);
    if look(pen) != look(next) {
        let on = next.attributes;
        let codes =
            [(on.bold, 1), (on.italic, 3), (on.underline, 4), (on.inverse, 7), (on.strike, 9)];
        text.push_str("\x1b[0");
        for (_, code) in codes.iter().filter(|(is_on, _)| *is_on) {
            _ = write!(text, ";{code}");
        }
        for (code, color) in [(38, &next.color), (48, &next.background)] {
            if let Some(color) = color {
                // Terminals know no transparency, so a colour goes out as it looks on the board.
                let [red, green, blue, _] = color.over(&Color::PAPER, 1.0).rgba();
                _ = write!(text, ";{code};2;{red};{green};{blue}");
            }
        }
        text.push('m');
    }
    *pen = next;
}
