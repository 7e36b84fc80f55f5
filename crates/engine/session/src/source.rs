//! The file that a read-only board follows.

use std::error::Error;

use inkgate_board::Board;
use inkgate_typeset::Format;

/// Shows the file's present text. If that fails, the board keeps what it last showed.
pub(crate) fn show(board: &mut Board, name: &str, text: &str) -> Result<(), Box<dyn Error>> {
    let format = Format::of_file(name, text);
    let typeset = inkgate_typeset::render(text, format, Default::default(), None)?;
    Ok(board.show_source(typeset.cells)?)
}
