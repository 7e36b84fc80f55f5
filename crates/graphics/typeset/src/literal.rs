//! Text as it is: no wrapping, no escapes.

use std::sync::Arc;

use inkgate_cells::{CellPoint, GridBuilder, Style};

use crate::sheet::Sheet;
use crate::{Typeset, TypesetError};

pub(crate) const TAB_COLUMNS: i64 = 4;

/// Whether literal text may not hold this character.
pub(crate) fn is_forbidden(character: char) -> bool {
    character.is_control() && !matches!(character, '\t' | '\n' | '\r')
}

/// The offset of the first control character. Bytes are far quicker to scan than characters.
pub(crate) fn find_control(text: &str) -> Option<usize> {
    const C1_LEAD: u8 = 0xc2;
    let mut suspects =
        text.bytes().enumerate().filter(|&(_, b)| b.is_ascii_control() || b == C1_LEAD);
    suspects.find(|&(at, _)| text[at..].starts_with(char::is_control)).map(|(at, _)| at)
}

pub(crate) fn typeset(
    text: &str,
    at: CellPoint,
    style: &Arc<Style>,
) -> Result<Typeset, TypesetError> {
    let mut sheet = Sheet::new(GridBuilder::without_blanks(), at);
    set(&mut sheet, text, style)?;
    sheet.end_row()?;
    sheet.finish(Vec::new())
}

/// Sets `text` on `sheet`, and leaves its last row open.
pub(crate) fn set(sheet: &mut Sheet, text: &str, style: &Arc<Style>) -> Result<(), TypesetError> {
    let (mut rest, mut line, mut line_start) = (text, 1, 0);
    while let Some(end) = find_control(rest) {
        sheet.text(&rest[..end], style);
        rest = &rest[end..];
        if let Some(after) = rest.strip_prefix('\t') {
            sheet.blanks(TAB_COLUMNS - sheet.column() % TAB_COLUMNS, style);
            rest = after;
        } else if let Some(after) = rest.strip_prefix("\r\n").or(rest.strip_prefix(['\n', '\r'])) {
            sheet.end_row()?;
            (rest, line, line_start) = (after, line + 1, text.len() - after.len());
        } else {
            let column = text[line_start..text.len() - rest.len()].chars().count() + 1;
            let code = rest.chars().next().map_or(0, u32::from);
            return Err(TypesetError::Control { code, line, column });
        }
    }
    sheet.text(rest, style);
    Ok(())
}
