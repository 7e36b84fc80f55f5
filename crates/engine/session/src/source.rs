//! The file that a read-only board follows.

use std::error::Error;

use inkgate_board::Board;
use inkgate_protocol::board::SourcePart;
use inkgate_typeset::{Format, Stream, Update};

use crate::status::Messages;

/// What a board has of its file.
#[derive(Default)]
pub(crate) struct Source {
    stream: Option<Stream>,
    /// Whether the board lacks the stream's last update, on which the next would build.
    is_behind: bool,
    has_grown: bool,
    is_cut: bool,
}

impl Source {
    /// Shows new text. If that fails, the board keeps what it last showed.
    pub(crate) fn show(
        &mut self,
        board: &mut Board,
        name: &str,
        part: SourcePart,
        text: &str,
        messages: &mut Messages,
    ) {
        let was_cut = self.is_cut;
        let error = self.update(board, name, part, text).err();
        messages.load_error = error.map(|it| format!("“{name}” cannot be shown: {it}."));
        if self.is_cut != was_cut {
            let notice = format!("“{name}” is too long for a board, which shows its end.");
            messages.notice = self.is_cut.then_some(notice);
        }
    }

    fn update(
        &mut self,
        board: &mut Board,
        name: &str,
        part: SourcePart,
        text: &str,
    ) -> Result<(), Box<dyn Error>> {
        match part {
            SourcePart::Appended => self.has_grown = true,
            _ => (self.stream, self.is_cut) = (None, part == SourcePart::End),
        }
        let stream = self.stream.get_or_insert_with(|| Stream::of_file(name));
        if std::mem::replace(&mut self.is_behind, true) {
            stream.start_over();
        }
        let Update { first_row, cells } = stream.push(text, Some(board.fonts()))?;
        self.is_cut |= stream.is_cut();
        let is_named_log = name.to_ascii_lowercase().ends_with(".log");
        let is_log =
            self.is_cut || is_named_log || (self.has_grown && stream.format() != Format::Markdown);
        board.show_source(first_row, cells, is_log)?;
        self.is_behind = false;
        Ok(())
    }
}
