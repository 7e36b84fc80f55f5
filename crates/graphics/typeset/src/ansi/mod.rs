//! Terminal output: what an xterm would hold at the end, scrollback included.
//!
//! `vte` parses, [`escapes`] says what each sequence means, and [`terminal`] carries it out.

mod escapes;
mod pen;
mod row;
mod terminal;

use std::borrow::Cow;

use inkgate_cells::{CellPoint, Grid};

use self::escapes::Interpreter;
use self::terminal::Terminal;
use crate::sheet::Sheet;
use crate::{Typeset, TypesetError};

/// The parser runs this far between two looks at whether a limit was passed.
const CHUNK_BYTES: usize = 1 << 14;

pub(crate) fn typeset(
    source: &str,
    at: CellPoint,
    columns: usize,
) -> Result<Typeset, TypesetError> {
    let mut emulator = Emulator::new(at, columns);
    emulator.feed(source)?;
    emulator.interpreter.finish()
}

/// A terminal with its parser. Its input may be cut anywhere.
pub(crate) struct Emulator {
    parser: vte::Parser,
    interpreter: Interpreter,
}

impl Emulator {
    pub(crate) fn new(at: CellPoint, columns: usize) -> Self {
        let interpreter = Interpreter::new(Terminal::new(at, columns));
        Self { parser: vte::Parser::new(), interpreter }
    }

    pub(crate) fn feed(&mut self, source: &str) -> Result<(), TypesetError> {
        for chunk in with_seven_bit_controls(source).as_bytes().chunks(CHUNK_BYTES) {
            self.parser.advance(&mut self.interpreter, chunk);
            self.interpreter.check()?;
        }
        Ok(())
    }

    /// Takes the rows that have left the screen, and tells whether those before them were cleared.
    pub(crate) fn take_scrollback(&mut self) -> (Sheet, bool) {
        self.interpreter.take_scrollback()
    }

    /// The screen as it is now, and whether it is the alternate one, which hides the scrollback.
    pub(crate) fn screen(&mut self) -> Result<(Grid, bool), TypesetError> {
        self.interpreter.screen()
    }
}

/// The parser knows only the two-byte form of controls such as CSI, and would print their arguments.
fn with_seven_bit_controls(source: &str) -> Cow<'_, str> {
    let (bytes, is_control) =
        (source.as_bytes(), |pair: &[u8; 2]| matches!(pair, [0xc2, 0x80..=0x9f]));
    // Looking for one byte goes a word at a time, and nearly always settles it.
    if !bytes.contains(&0xc2) || !bytes.array_windows().any(is_control) {
        return source.into();
    }
    let mut text = String::with_capacity(source.len());
    for character in source.chars() {
        match u8::try_from(character) {
            Ok(control @ 0x80..=0x9f) => text.extend(['\x1b', char::from(control - 0x40)]),
            _ => text.push(character),
        }
    }
    text.into()
}
