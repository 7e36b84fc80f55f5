//! Finding text on every page, and going from one match to the next.

mod matches;
mod query;

use std::cell::OnceCell;

use inkgate_board::Board;
use kurbo::{Rect, Shape};

use self::matches::{MAX_MATCHES, Match, find_all};
use self::query::Query;
use crate::{Decorations, Editor, Ink, Setting, Tool};

/// A line that is lower than this on the screen cannot be read, so the view zooms in on it.
const LEGIBLE_LINE: f64 = 9.0;

/// Between the words and the outline around them, on the screen.
const MARGIN: f64 = 2.0;

/// The person's search.
#[derive(Default)]
pub(crate) struct Search {
    query: Query,
    /// Found when they are first needed after a change.
    matches: OnceCell<Vec<Match>>,
    current: usize,
}

impl Search {
    /// Follows a change to the artwork.
    pub(crate) fn invalidate(&mut self) {
        self.matches.take();
    }
}

/// How far a search has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SearchProgress {
    /// The number of the current match, from 1. It is 0 if there is none.
    pub current: usize,
    /// How many matches there are.
    pub count: usize,
    /// Whether the search stopped at its limit, so that there may be more.
    pub is_cut: bool,
}

impl Editor {
    /// Looks for `words`, and shows the match that is nearest to hand: the one that was current,
    /// else one in view, else the next from this page on. Controls hide the `covers` of the viewport.
    pub fn find(&mut self, board: &mut Board, words: &str, covers: &[Rect]) {
        self.sync(board);
        let earlier = self.current_match(board).map(|it| (it.page.clone(), it.bounds()));
        self.search = Search { query: Query::new(words), ..Search::default() };
        let (page, view) = (board.focus().page(), self.camera.visible());
        let matches = self.matches(board);
        let first_in = |area: Rect| {
            matches.iter().position(|it| it.page == *page && it.bounds().overlaps(area))
        };
        let mut onwards = board.project().pages().iter().skip_while(|it| it.id() != page);
        self.search.current = (earlier.filter(|(on, _)| on == page))
            .and_then(|(_, area)| first_in(area.inflate(-0.5, -0.5)))
            .or_else(|| first_in(view))
            .or_else(|| {
                onwards.find_map(|page| matches.iter().position(|it| it.page == *page.id()))
            })
            .unwrap_or(0);
        self.show_match(board, covers);
    }

    /// Goes forth or back by so many matches, and round from the last to the first.
    pub fn step_search(&mut self, board: &mut Board, by: isize, covers: &[Rect]) {
        self.sync(board);
        let SearchProgress { current, count, .. } = self.search_progress(board);
        if count > 0 {
            let steps = by.rem_euclid(count.cast_signed()).cast_unsigned();
            self.search.current = (current - 1 + steps) % count;
            self.show_match(board, covers);
        }
    }

    /// Ends the search. The select tool selects the object that was found, so that Enter edits it.
    pub fn end_search(&mut self, board: &mut Board) {
        self.sync(board);
        let here = self.current_match(board).filter(|it| it.page == *board.focus().page());
        if let Some(id) =
            here.and_then(|it| it.object.clone()).filter(|_| self.tool == Tool::Select)
        {
            self.select(board, [id]);
        }
        self.clear_search();
    }

    /// Ends the search, and selects nothing.
    pub fn clear_search(&mut self) {
        self.search = Search::default();
        self.revision += 1;
    }

    /// Which match is the current one, and of how many.
    pub fn search_progress(&self, board: &Board) -> SearchProgress {
        let count = self.matches(board).len();
        let current = count.min(self.search.current + 1);
        SearchProgress { current, count, is_cut: count == MAX_MATCHES }
    }

    /// Marks the matches that are in view.
    pub(crate) fn draw_matches(&self, board: &Board, decorations: &mut Decorations) {
        let (current, view) = (self.search_progress(board).current, self.camera.visible());
        for (number, found) in (1..).zip(self.matches(board)) {
            if found.page == *board.focus().page() && found.bounds().overlaps(view) {
                let ink = if number == current { Ink::Current } else { Ink::Found };
                for line in &found.boxes {
                    decorations.draw(
                        ink,
                        &(found.placement * line.inset(MARGIN / self.camera.zoom()).to_path(0.1)),
                    );
                }
            }
        }
    }

    fn matches(&self, board: &Board) -> &[Match] {
        self.search.matches.get_or_init(|| find_all(&self.search.query, board, &self.fonts))
    }

    fn current_match(&self, board: &Board) -> Option<&Match> {
        self.matches(board).get(self.search_progress(board).current.checked_sub(1)?)
    }

    /// Moves the view only if the match cannot be read where it is.
    fn show_match(&mut self, board: &mut Board, covers: &[Rect]) {
        self.revision += 1;
        let Some(found) = self.current_match(board).cloned() else { return };
        if found.page != *board.focus().page() {
            self.stop_typing(board);
            board.go_to_page(&found.page);
            self.sync(board);
        }
        let (area, zoom) = (found.bounds(), self.camera.zoom());
        let is_in_view = self.camera.visible().contains_rect(area);
        // A slide stays whole, and a web page has its own zoom.
        let is_slide = board.project().is_slides();
        let may_zoom = self.setting == Setting::OwnTab && !is_slide;
        let shown = self.camera.transform() * area;
        let is_covered = !is_slide && covers.iter().any(|cover| cover.overlaps(shown));
        if let Some(height) = found.line_height.filter(|it| may_zoom && it * zoom < LEGIBLE_LINE) {
            self.camera.fit(area, (2.0 * LEGIBLE_LINE / height).max(1.0));
        } else if !is_in_view || is_covered {
            self.camera.centre_on(area.center());
        }
    }
}
