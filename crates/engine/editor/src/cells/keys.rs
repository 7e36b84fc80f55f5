//! What the person can ask of the cell mode by a key or a button.

use inkgate_board::Board;
use inkgate_cells::{AttributeChange, CellPoint, CellRect, Figure, LineKind, StyleChange};

use crate::context::EditorContext;
use crate::{Command, Direction, Editor, Key, Tool};

/// One thing that the cell mode can be told to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellCommand {
    /// Makes a drag draw this figure, or with none, select.
    Use(Option<Figure>),
    /// Draws with these characters from now on.
    UseLine(LineKind),
    /// Moves the cursor.
    Go(Motion),
    /// Moves the cursor, and selects up to it.
    Extend(Motion),
    /// Moves the selected cells by one.
    Carry(Direction),
    /// Draws the figure across the selection, or else starts the next row.
    Enter,
    /// Erases the selection, or else the cell before the cursor.
    Backspace,
    /// Erases the selection, or else the cell under the cursor.
    Delete,
    /// Selects the box around all of the page's cells.
    SelectAll,
    /// Drops the gesture, else the selection, else the figure, else the cell mode.
    Cancel,
    /// Turns bold on or off.
    Bold,
    /// Turns italic on or off.
    Italic,
    /// Turns the underline on or off.
    Underline,
    /// Turns the line through the text on or off.
    Strike,
}

/// Where a key takes the cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// To the next cell.
    Step(Direction),
    /// To the first cell of the row.
    Home,
    /// Past the last cell of the row.
    End,
}

impl CellCommand {
    /// The command that a key asks for. Keys that type, or belong to an input method, ask for none.
    pub fn of(key: &Key) -> Option<Self> {
        let chord = key.chord();
        let (held, name) = chord.rsplit_once('+').unwrap_or(("", &chord));
        let motion = match name {
            "ArrowLeft" => Some(Motion::Step(Direction::Left)),
            "ArrowRight" => Some(Motion::Step(Direction::Right)),
            "ArrowUp" => Some(Motion::Step(Direction::Up)),
            "ArrowDown" => Some(Motion::Step(Direction::Down)),
            "Home" => Some(Motion::Home),
            "End" => Some(Motion::End),
            _ => None,
        };
        Some(match (held, name, motion) {
            ("", _, Some(motion)) => Self::Go(motion),
            ("Shift", _, Some(motion)) => Self::Extend(motion),
            ("Alt", _, Some(Motion::Step(direction))) => Self::Carry(direction),
            ("" | "Shift", "Enter", _) => Self::Enter,
            ("" | "Shift", "Backspace", _) => Self::Backspace,
            ("", "Delete", _) => Self::Delete,
            ("", "Escape", _) => Self::Cancel,
            ("Ctrl", "A", _) => Self::SelectAll,
            ("Ctrl", "B", _) => Self::Bold,
            ("Ctrl", "I", _) => Self::Italic,
            ("Ctrl", "U", _) => Self::Underline,
            _ => return None,
        })
    }
}

impl Editor {
    /// Carries out a command of the cell mode, if that is on.
    pub fn run_on_cells(&mut self, board: &mut Board, command: CellCommand) {
        self.sync(board);
        if self.cell_mode().is_none() || self.interrupt(board) && command == CellCommand::Cancel {
            return;
        }
        let (selection, cursor) = (board.focus().cells(), self.cells.cursor);
        match (command, selection) {
            (CellCommand::Use(figure), _) => self.cells.figure = figure,
            (CellCommand::UseLine(kind), _) => self.cells.line_kind = kind,
            (CellCommand::Go(motion), _) => {
                self.place_cursor(board, self.context(board).after(motion));
            }
            (CellCommand::Extend(motion), _) => {
                let anchor = selection
                    .map_or(self.context(board).nearest_cell(cursor), |_| self.cells.anchor);
                self.select_cells(board, anchor, self.context(board).after(motion));
            }
            (CellCommand::Carry(direction), _) => self.nudge_cells(board, direction.step()),
            (CellCommand::Enter, Some(_)) if self.cells.figure.is_some() => {
                self.draw_figure(board, [self.cells.anchor, cursor]);
            }
            (CellCommand::Enter, _) => self.start_next_row(board),
            (CellCommand::Backspace, None) => self.erase_backward(board),
            (CellCommand::Backspace | CellCommand::Delete, _) => {
                let rect = selection.unwrap_or(cursor.rect());
                self.commit_cells(board, None, board.page().cells().erasing(rect));
            }
            (CellCommand::SelectAll, _) => {
                if let Some(all) = board.page().cells().bounds() {
                    self.select_rect(board, all);
                }
            }
            (CellCommand::Cancel, Some(_)) => self.place_cursor(board, cursor),
            (CellCommand::Cancel, None) if self.cells.figure.is_some() => self.cells.figure = None,
            (CellCommand::Cancel, None) => self.run(board, Command::Use(Tool::Select)),
            (attribute, _) => self.toggle_attribute(board, attribute),
        }
        if matches!(
            command,
            CellCommand::Go(_)
                | CellCommand::Extend(_)
                | CellCommand::Carry(_)
                | CellCommand::Enter
                | CellCommand::Backspace
        ) {
            self.reveal_cursor();
        }
    }

    fn toggle_attribute(&mut self, board: &mut Board, command: CellCommand) {
        let now = self.cell_style(board).attributes;
        let toggled = |own, is_on: bool| (command == own).then_some(!is_on);
        let attributes = AttributeChange {
            bold: toggled(CellCommand::Bold, now.bold),
            italic: toggled(CellCommand::Italic, now.italic),
            underline: toggled(CellCommand::Underline, now.underline),
            strike: toggled(CellCommand::Strike, now.strike),
            inverse: None,
        };
        self.restyle_cells(
            board,
            &StyleChange { attributes: Some(Some(attributes)), ..StyleChange::default() },
        );
    }
}

impl EditorContext<'_> {
    /// Where `motion` takes the cursor.
    fn after(self, motion: Motion) -> CellPoint {
        let cursor = self.editor.cells.cursor;
        let mut row =
            self.grid().runs_touching(CellRect { y: cursor.y, height: 1, ..CellRect::EVERYTHING });
        let in_column = |x: Option<i64>| CellPoint::new(x.unwrap_or(cursor.x), cursor.y);
        self.nearest_cell(match motion {
            Motion::Step(Direction::Right) => in_column(Some(self.cell_box(cursor).right())),
            Motion::Step(direction) => {
                let (columns, rows) = direction.step();
                cursor.offset(columns, rows)
            }
            Motion::Home => in_column(row.next().map(|first| first.x)),
            Motion::End => in_column(row.last().map(|last| last.right())),
        })
    }
}
