//! Keeping the camera on the page's scroll, and the marks on their elements.

use futures::future::OptionFuture;
use inkgate_anchor::{Candidate, PageQuestion, Placing, Target, ToSurface, Viewport};
use inkgate_board::{Board, Placement};
use inkgate_document::Id;
use inkgate_editor::Editor;
use kurbo::{Point, Vec2};
use wasm_bindgen_futures::spawn_local;

use super::picker::Picked;
use super::surface::Surface;

impl Surface {
    /// Scrolls what is under a point of the window, or else the page as a whole.
    pub(crate) fn scroll(self, at: Option<Point>, by: Vec2) {
        self.send(&ToSurface::Scroll { at: at.map(Into::into), by: by.into() });
    }

    /// Brings a mark into view, unless it is there. Only the page can scroll its inner panels.
    pub(crate) fn reveal(self, id: &Id) {
        let hidden = self.editor.read(|editor, board| {
            let mark = &board.view().get(id)?.object;
            let bounds = editor.ink_bounds(mark);
            let top = mark.anchor.as_ref().and_then(|it| it.frame).map_or(0.0, |it| it.y);
            let depth = Target::of(mark, board.fonts()).spot.y - top;
            let is_in_view = mark.is_present() && editor.camera().visible().contains_rect(bounds);
            (!is_in_view).then(|| (board.node_of(mark), depth, bounds))
        });
        match hidden.flatten() {
            Some((Some(node), depth, _)) if self.is_following.get_untracked() => {
                self.send(&ToSurface::Reveal { node, depth });
            }
            Some((.., bounds)) => self.editor.update(move |editor, board| {
                let page = board.focus().page().clone();
                editor.show(board, &page, bounds);
            }),
            None => {}
        }
    }

    /// Puts the camera on the page's scroll. Whatever has moved it since scrolls the page instead.
    pub(crate) fn sync_camera(self, editor: &mut Editor, board: &Board) {
        if !self.is_following.get_untracked() {
            return;
        }
        let camera = *editor.camera();
        // Zooming about the middle moves nothing, and nor does resizing the window.
        let middle = camera.viewport().to_rect().center();
        let corner = camera.to_page(middle) - middle.to_vec2();
        let Viewport { x, y, .. } = self.shared.viewport.get();
        let (load, scrolled) = (self.load_count(), Point::new(x, y));
        let camera_corner = self.shared.camera_corner.replace(Some((load, scrolled)));
        let by = camera_corner.filter(|(then, _)| *then == load).map(|(_, put)| corner - put);
        if let Some(by) = by.filter(|by| by.hypot() >= 1.0) {
            self.scroll(None, by);
        }
        if camera.zoom() != 1.0 || camera.visible().origin() != scrolled {
            editor.follow_scroll(board, scrolled);
        }
    }

    pub(super) fn page_moved(
        self,
        viewport: Viewport,
        moves: &[(u32, Placing)],
        matches: &[(u32, Vec<Candidate>)],
    ) {
        self.shared.viewport.set(viewport);
        let mut tracker = self.shared.tracker.borrow_mut();
        let has_other_room = tracker.hear_viewport(viewport);
        moves.iter().for_each(|&(key, to)| tracker.hear_move(key, to));
        let choices: Vec<_> = matches
            .iter()
            .map(|(key, candidates)| (*key, tracker.hear(*key, candidates)))
            .collect();
        drop(tracker);
        if !choices.is_empty() {
            self.send(&ToSurface::Follow { choices });
            self.locate_passages();
        }
        if has_other_room || !(moves.is_empty() && matches.is_empty()) {
            self.app.follow_elements(&self.shared.tracker);
        }
        self.moved.set(());
    }

    pub(super) fn elements_missing(self, waiting: &[(u32, bool)]) {
        for &(key, is_waiting) in waiting {
            self.shared.tracker.borrow_mut().hear_waiting(key, is_waiting);
        }
        self.app.follow_elements(&self.shared.tracker);
    }

    /// Lets the board pan and zoom by itself, as slides do, or ties it to the page again.
    pub(crate) fn set_free(self, is_free: bool) {
        self.shared.is_free.set(is_free);
        self.sync_with_board();
    }

    /// An edit may have added or removed marks, or placed some that need an element.
    pub(super) fn sync_with_board(self) {
        let app = self.app;
        let Some((changes, is_slides)) = app.read(|it| (it.changes(), it.project().is_slides()))
        else {
            return;
        };
        let follows = !is_slides && !self.shared.is_free.get();
        if self.is_following.get_untracked() != follows {
            self.shared.camera_corner.take();
            self.is_following.set(follows);
            self.moved.set(());
        }
        let load = self.load_count();
        let last = self.shared.followed.replace(Some((load, changes)));
        if is_slides || last == Some((load, changes)) {
            return;
        }
        let tracker = &self.shared.tracker;
        let watches = app.read(|it| tracker.borrow_mut().watch(it.page().anchored())).flatten();
        let is_other_board = last.is_none_or(|(then, _)| then != load);
        let needs_following = is_other_board || watches.is_some();
        if let Some(watches) = watches {
            self.send(&ToSurface::Watch { watches });
        }
        app.read(|it| tracker.borrow_mut().watch_passages(it.page().anchored()));
        self.locate_passages();
        if needs_following {
            app.follow_elements(tracker);
        }
        if is_other_board {
            self.tie_by_position(load);
        }
        app.update(move |board| {
            if let Some(mut placement) = board.take_placement() {
                placement.window = Some(self.shared.viewport.get().window());
                let picked = self.picked_near(placement.target.spot);
                // The element that the person has stepped to comes before any words.
                placement.cover.take_if(|_| picked.as_ref().is_some_and(|it| it.steps != 0));
                match picked {
                    Some(picked) if !picked.is_brief && placement.cover.is_none() => {
                        board.pin(&placement, picked.shown());
                    }
                    picked => self.pin(placement, picked.filter(|it| it.steps != 0), load),
                }
            }
        });
    }

    /// `stepped` is what the picker showed, if the person has stepped to that.
    fn pin(self, placement: Placement, stepped: Option<Picked>, load: u64) {
        let at = stepped.as_ref().map_or(placement.target.spot, |it| it.spot).into();
        let report = self.ask(PageQuestion::Under { at, brief: false });
        let words = placement.cover.as_ref().map(|cover| self.words_under(cover));
        spawn_local(async move {
            let block = OptionFuture::from(words).await.flatten();
            if let Some(report) = report.await.ok().filter(|_| self.load_count() == load) {
                let under = report.groups.concat();
                let words = placement.cover.as_ref().and_then(|it| it.choose(&block?, &under));
                let under = words.map_or(under, |words| vec![words]);
                self.app.update(move |board| match stepped {
                    Some(stepped) => board.pin(&placement, Picked { under, ..stepped }.shown()),
                    None => board.pin(&placement, &under),
                });
            }
        });
    }

    /// Takes the focus, but only once the page has said what is under the mark that was just made.
    pub(crate) fn after_pinning(self, take_focus: impl FnOnce() + 'static) {
        if !self.has_focus() {
            return take_focus();
        }
        self.once_heard(take_focus);
    }

    /// Runs `then` once the page has acted on all that it has been told.
    pub(crate) fn once_heard(self, then: impl FnOnce() + 'static) {
        spawn_local(async move {
            // The page answers in order.
            self.ask(PageQuestion::View).await.ok();
            then();
        });
    }

    pub(super) fn load_count(self) -> u64 {
        self.app.status.with_untracked(|status| status.loads)
    }
}
