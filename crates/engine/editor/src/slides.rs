//! Adding, renaming, moving, copying and deleting slides, and presenting them.

use inkgate_board::Board;
use inkgate_document::PageId;

use kurbo::{Insets, Rect};

use crate::{Editor, Tool};

/// What the toolbar above a slide and the list of slides below it take of the viewport.
const CONTROLS: Insets = Insets { x0: 24.0, y0: 96.0, x1: 24.0, y1: 120.0 };
/// From this width on, the style panel is open beside the slide.
const WIDTH_FOR_PANEL: f64 = 760.0;
const STYLE_PANEL: f64 = 216.0;
/// Under this width, the toolbar and the zoom buttons each have a row below the list of slides.
const WIDTH_FOR_TOOLBAR: f64 = 1_000.0;
const EXTRA_ROWS: f64 = 100.0;

/// One thing that the person can do with a slide.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SlideCommand {
    /// Goes to it.
    Open,
    /// Adds an empty slide after it, and goes there.
    AddAfter,
    /// Adds a copy after it, and goes there.
    Duplicate,
    /// Gives it a name, unless that is blank.
    Rename(String),
    /// Moves it to this place in the list.
    MoveTo(usize),
    /// Deletes it, unless it is the only one.
    Delete,
}

impl Editor {
    /// Whether the slide fills the view, with nothing selected.
    pub fn is_presenting(&self) -> bool {
        self.is_presenting
    }

    /// Starts or stops presenting, at the active slide.
    pub fn present(&mut self, board: &mut Board, is_on: bool) {
        self.use_tool(board, Tool::Select);
        self.select(board, []);
        self.is_presenting = is_on && board.project().is_slides();
        self.frame_page(board);
    }

    /// Goes forth or back by so many slides, as far as there are any.
    pub fn turn_slides(&mut self, board: &mut Board, by: isize) {
        let pages = board.project().pages();
        let index = pages.iter().take_while(|page| page.id() != board.focus().page()).count();
        let next = pages[index.saturating_add_signed(by).min(pages.len() - 1)].id().clone();
        self.run_on_slide(board, &next, SlideCommand::Open);
    }

    pub(crate) fn frame_slide(&mut self, slide: Rect) {
        let whole = self.camera.viewport().to_rect();
        let mut room = whole - CONTROLS;
        room.x0 += if whole.width() >= WIDTH_FOR_PANEL { STYLE_PANEL } else { 0.0 };
        room.y1 -= if whole.width() < WIDTH_FOR_TOOLBAR { EXTRA_ROWS } else { 0.0 };
        if self.is_presenting || room.size().min_side() <= 0.0 {
            self.camera.fit_into(whole, slide, f64::INFINITY);
        } else {
            self.camera.fit_into(room, slide, 2.0);
        }
    }

    /// Carries out a command on the slide with this id, as one undo step.
    pub fn run_on_slide(&mut self, board: &mut Board, id: &PageId, command: SlideCommand) {
        self.sync(board);
        self.stop_typing(board);
        self.interrupt(board);
        let pages = board.project().pages();
        let Some((index, page)) = pages.iter().enumerate().find(|(_, page)| page.id() == id) else {
            return;
        };
        let (mut draft, mut next) = (board.draft(), None);
        match command {
            SlideCommand::Open => next = Some(id.clone()),
            SlideCommand::AddAfter => {
                next = Some(draft.add_slide(None, page.settings().slide, index + 1));
            }
            SlideCommand::Duplicate => {
                next = Some(draft.duplicate_page(
                    page,
                    page.settings_for_copy(),
                    |_| true,
                    || board.new_id(),
                ));
            }
            SlideCommand::Rename(name) if name.trim().is_empty() => {}
            SlideCommand::Rename(name) => {
                draft.update_page(page, |it| it.name = name.trim().to_owned());
            }
            SlideCommand::MoveTo(index) => draft.move_page(page, index),
            SlideCommand::Delete => {
                draft.remove_page(page);
                let neighbour = pages.get(index + 1).or(pages[..index].last());
                next = neighbour.filter(|_| id == board.focus().page()).map(|it| it.id().clone());
            }
        }
        let edit = draft.finish();
        if self.commit(board, edit)
            && let Some(next) = next
        {
            board.go_to_page(&next);
            self.sync(board);
        }
    }
}
