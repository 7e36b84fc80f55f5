//! Carrying out commands.

mod arrange;
mod flowchart;
mod grouping;
mod history;
mod reference;
mod restack;
mod selection;
mod style;
mod view;
mod zoning;

use inkgate_board::{Board, Refusal};
use inkgate_document::TextPart;
use kurbo::Vec2;

use crate::gestures::{DEFAULT_SIZE, Drag};
use crate::{CellCommand, Command, Editor, Tool};

/// From an object to its duplicate.
const BESIDE: Vec2 = Vec2::new(16.0, 16.0);

/// The way that an arrow key points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    /// One column or one row that way.
    pub(crate) fn step(self) -> (i64, i64) {
        match self {
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
            Self::Up => (0, -1),
            Self::Down => (0, 1),
        }
    }

    fn unit(self) -> Vec2 {
        let (x, y) = self.step();
        Vec2::new(x as f64, y as f64)
    }
}

impl Editor {
    /// Carries out a command. Unless it only moves the view, it first ends what is under way.
    pub fn run(&mut self, board: &mut Board, command: Command) {
        self.sync(board);
        if self.move_view(board, command) {
            return;
        }
        self.revision += 1;
        let was_typing = self.typing.is_some();
        self.stop_typing(board);
        if (self.interrupt(board) || (was_typing && command != Command::Undo))
            && matches!(command, Command::Cancel | Command::Confirm | Command::Undo)
        {
            return;
        }
        match command {
            Command::SelectAll if self.tool == Tool::Cells => {
                self.run_on_cells(board, CellCommand::SelectAll);
            }
            Command::Delete | Command::Cut if self.tool == Tool::Cells => {
                self.run_on_cells(board, CellCommand::Delete);
            }
            Command::Use(tool) => self.use_tool(board, tool),
            Command::ToggleKeepTool => self.keeps_tool = !self.keeps_tool,
            Command::ToggleSnapping => self.snaps = !self.snaps,
            Command::Confirm if self.tool.edits() => self.draw_by_key(board),
            Command::Confirm if self.is_group_selected(board) => self.enter_group(board, None),
            Command::Confirm => self.write_in_selection(board, TextPart::Main),
            Command::EditRows => self.write_in_selection(board, TextPart::Rows),
            Command::Cancel if self.tool == Tool::Select => self.leave_group(board),
            Command::Cancel => self.use_tool(board, Tool::Select),
            Command::Undo => self.travel(board, Board::undo, "Undo"),
            Command::Redo => self.travel(board, Board::redo, "Redo"),
            Command::SelectAll => self.select_all(board),
            Command::SelectNext(direction) => self.select_next(board, direction),
            Command::Delete => self.delete(board),
            Command::Cut => self.cut(board),
            Command::Duplicate => self.duplicate(board),
            Command::Group => self.group(board),
            Command::Ungroup => self.ungroup(board),
            Command::PutInZone => self.put_in_zone(board),
            Command::ToggleZone => self.toggle_zone(board),
            Command::Extend(direction) => self.extend(board, direction),
            Command::ToggleLock => self.toggle_lock(board),
            Command::ToggleHidden => self.toggle_hidden(board),
            Command::CopyStyle => self.copy_style(board),
            Command::PasteStyle => self.paste_style(board),
            Command::LargerText => self.scale_text(board, 1.1),
            Command::SmallerText => self.scale_text(board, 1.0 / 1.1),
            other => self.arrange(board, other),
        }
    }

    /// Whether a command would do anything now, for a menu to grey it out if not.
    pub fn can_run(&self, board: &Board, command: Command) -> bool {
        let (context, is_open) = (self.context(board), !board.is_read_only());
        let has_editable = is_open && context.editable().next().is_some();
        match command {
            Command::Use(tool) => is_open || !tool.edits(),
            Command::Undo => board.can_undo(),
            Command::Redo => board.can_redo(),
            Command::Confirm => context.only().is_some_and(|object| object.text().is_some()),
            Command::EditRows => {
                is_open && context.only().is_some_and(|it| it.text_part(TextPart::Rows).is_some())
            }
            Command::Group => has_editable && context.has_units(2),
            Command::Ungroup => {
                is_open && context.editable().any(|object| !object.groups.is_empty())
            }
            Command::ToggleZone => {
                is_open && context.editable().any(|object| object.geometry.as_shape().is_some())
            }
            Command::Cut | Command::PutInZone => has_editable,
            Command::Arrange(how) => has_editable && context.can_arrange(how),
            Command::PasteStyle => has_editable && self.copied_style.is_some(),
            Command::Delete | Command::Reorder(_) | Command::FlipAcross | Command::FlipDown => {
                has_editable
            }
            Command::Duplicate | Command::ToggleLock | Command::ToggleHidden => {
                is_open && !context.selection().is_empty()
            }
            Command::CopyStyle | Command::ZoomToSelection => !context.selection().is_empty(),
            _ => true,
        }
    }

    pub(crate) fn use_tool(&mut self, board: &mut Board, tool: Tool) {
        self.sync(board);
        self.stop_typing(board);
        self.interrupt(board);
        if tool.edits() && board.is_read_only() {
            self.note(Err(Refusal::ReadOnly));
            return;
        }
        (self.tool, self.tying) = (tool, None);
        self.revision += 1;
        if tool.edits() || tool == Tool::Cells {
            self.select(board, []);
        }
        if tool == Tool::Cells {
            self.reset_cell_mode(board);
        }
        board.select_cells(None);
    }

    fn delete(&mut self, board: &mut Board) {
        self.edit(board, |context, draft| {
            context.editable().for_each(|object| draft.remove(&object.id));
        });
    }

    fn cut(&mut self, board: &mut Board) {
        self.edit(board, |context, draft| {
            context.editable().chain(context.contents()).for_each(|it| draft.remove(&it.id));
        });
    }

    fn duplicate(&mut self, board: &mut Board) {
        if let Some(copies) = self.edit(board, |context, draft| context.duplicate(draft, BESIDE)) {
            self.select(board, copies);
        }
    }

    /// Uses the tool in the middle of the view, for people who have no pointer.
    fn draw_by_key(&mut self, board: &mut Board) {
        let mut drag = Drag::click(self.camera.visible().center());
        match self.tool {
            Tool::Pen | Tool::Highlighter | Tool::Eraser => return,
            Tool::Arrow | Tool::Line => {
                let half = Vec2::new(DEFAULT_SIZE.width / 2.0, 0.0);
                drag = Drag { from: drag.from - half, to: drag.to + half, has_moved: true, ..drag };
            }
            _ => {}
        }
        let gesture = self.context(board).gesture(self.tool, &drag);
        self.complete(board, &*gesture, &drag);
    }
}
