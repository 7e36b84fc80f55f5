//! Code blocks: highlighted, on a tinted panel, and never wrapped.

use std::sync::Arc;

use hl_lite::Kind;
use inkgate_cells::{Style, text_width};
use rustc_hash::FxHashMap;

use super::column::Column;
use super::highlight::highlight;
use super::theme::{BLUE, CODE_BACKGROUND, GREEN, MUTED, NAVY, ORANGE, PURPLE, RED, color};
use crate::TypesetError;
use crate::literal::TAB_COLUMNS;

/// The panel is as wide as its longest line, but one huge line does not widen it past this.
const MAX_PANEL_WIDTH: usize = 200;

pub(super) fn typeset(language: &str, code: &str, column: &mut Column) -> Result<(), TypesetError> {
    let code = expand_tabs(code);
    let width = code.lines().map(text_width).max().unwrap_or(0).min(MAX_PANEL_WIDTH);
    let panel = style(Kind::Plain);
    let mut styles = FxHashMap::default();
    let mut line = Vec::new();
    for (kind, text) in highlight(language, &code) {
        for piece in text.split_inclusive('\n') {
            line.push((piece, styles.entry(kind).or_insert_with(|| style(kind)).clone()));
            if piece.ends_with('\n') {
                column.row(|sheet| {
                    let end = sheet.column() + width as i64 + 2;
                    sheet.blanks(1, &panel);
                    line.drain(..).for_each(|(text, style)| sheet.text(text, &style));
                    sheet.blanks(end - sheet.column(), &panel);
                })?;
            }
        }
    }
    Ok(())
}

/// The code with spaces for tabs, and a line feed after every line.
pub fn expand_tabs(code: &str) -> String {
    const TAB: usize = TAB_COLUMNS as usize;
    let mut expanded = String::with_capacity(code.len() + 1);
    for line in code.lines() {
        for piece in line.split_inclusive('\t') {
            expanded.push_str(piece.trim_end_matches('\t'));
            if piece.ends_with('\t') {
                expanded.extend(std::iter::repeat_n(' ', TAB - text_width(piece) % TAB));
            }
        }
        expanded.push('\n');
    }
    expanded
}

fn style(kind: Kind) -> Arc<Style> {
    let ink = match kind {
        Kind::Plain | Kind::Operator | Kind::Punctuation => None,
        Kind::Keyword => color(RED),
        Kind::String => color(NAVY),
        Kind::Comment => color(MUTED),
        Kind::Number | Kind::Constant | Kind::Property | Kind::Attribute => color(BLUE),
        Kind::Type | Kind::Variable => color(ORANGE),
        Kind::Function => color(PURPLE),
        Kind::Tag => color(GREEN),
    };
    Arc::new(Style { color: ink, background: color(CODE_BACKGROUND), ..Style::default() })
}
