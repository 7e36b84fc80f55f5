//! Commands that move the camera.

use inkgate_board::Board;
use inkgate_cells::{CELL_HEIGHT, CellRect};
use inkgate_document::PageId;
use inkgate_render::light_areas;
use kurbo::{Point, Rect, Size, Vec2};

use crate::frame::Frame;
use crate::{Camera, Command, Editor, Setting};

/// How far an arrow key pans for each pixel that it would move an object.
const PAN_STEP: f64 = 20.0;
/// Around what is fitted into the view, as a part of its longer side.
const AIR: f64 = 0.04;
/// Keeps the last line of a log clear of the controls at the bottom.
const LOG_MARGIN: f64 = 72.0;

impl Editor {
    /// Goes to a page, and brings an area of it into view.
    pub fn show(&mut self, board: &mut Board, page: &PageId, area: Rect) {
        if page != board.focus().page() {
            self.stop_typing(board);
            board.go_to_page(page);
            self.sync(board);
        }
        if !self.camera.visible().contains_rect(area) {
            self.camera.fit(airy(area), self.camera.zoom().max(1.0));
        }
    }

    /// As [`Editor::show`], and clear of `cover`, a part of the viewport that a panel hides.
    pub fn show_beside(&mut self, board: &mut Board, page: &PageId, area: Rect, cover: Rect) {
        let max_zoom = self.camera.zoom().max(1.0);
        self.show(board, page, area);
        if (self.camera.transform() * area).overlaps(cover) {
            self.camera.fit_beside(cover, airy(area), max_zoom);
        }
    }

    /// Pans to the selection, if none of it is in view.
    pub fn reveal_selection(&mut self, board: &Board) {
        let bounds = self.selection_bounds(board);
        if let Some(bounds) = bounds.filter(|bounds| !bounds.overlaps(self.camera.visible())) {
            let viewport = self.camera.viewport().to_rect();
            self.camera
                .pan((viewport.center() - self.camera.transform() * bounds.center()).round());
        }
    }

    /// The middle of the selection, in the viewport.
    pub fn selection_centre(&self, board: &Board) -> Option<Point> {
        Some(self.camera.transform() * self.selection_bounds(board)?.center())
    }

    fn selection_bounds(&self, board: &Board) -> Option<Rect> {
        Frame::around(self.context(board).selected(), board.fonts()).map(Frame::bounds)
    }

    /// Follows the window's size. A slide or a blank page stays fitted, until the person moves it.
    pub fn resize(&mut self, board: &Board, viewport: Size) {
        let can_move = board.project().is_slides() || self.index.bounds().is_none();
        let refits = can_move && self.camera == self.first_view;
        self.camera.resize(viewport);
        if refits {
            self.frame_page(board);
        }
    }

    /// Puts the camera where the web page under the board is scrolled to, at life size.
    pub fn follow_scroll(&mut self, board: &Board, corner: Point) {
        self.camera = Camera::new(self.camera.viewport());
        self.camera.pan(-corner.to_vec2());
        if let Some(last) = self.pointing.last {
            self.pointer_moved(board, last);
        }
    }

    /// Whether the text field lies on a picture, which has light paper.
    pub fn is_typing_on_picture(&self, board: &Board) -> bool {
        self.text_field(board).is_some_and(|field| {
            let at = self.camera.to_page(field.transform * field.frame.center());
            let near = self.context(board).near(Rect::from_points(at, at)).map(|it| &*it.object);
            let areas = light_areas(board.page().settings().reference.as_ref(), near, &self.fonts);
            areas.iter().any(|(placement, frame)| frame.contains(placement.inverse() * at))
        })
    }

    /// Whether the page has artwork, and none of it is in view.
    pub fn is_lost(&self, board: &Board) -> bool {
        let (view, cells) = (self.camera.visible(), board.page().cells());
        (self.index.bounds().is_some() || !cells.is_empty())
            && self.context(board).near(view).next().is_none()
            && cells.runs_touching(CellRect::covering_pixels(view)).next().is_none()
    }

    /// The view that a page has when it is first shown.
    pub(crate) fn frame_page(&mut self, board: &Board) {
        let settings = board.page().settings();
        if settings.slide.is_some() {
            self.frame_slide(settings.canvas.frame());
        } else if self.setting == Setting::OwnTab {
            self.camera.fit(settings.canvas.frame(), 1.0);
            // A long text is read from its top, so cells count only if none is in view.
            let is_cut =
                self.index.bounds().is_some_and(|it| !self.camera.visible().contains_rect(it));
            if is_cut || self.is_lost(board) {
                self.move_view(board, Command::ZoomToFit);
            }
        }
        self.first_view = self.camera;
    }

    /// Keeps the end of a growing log in view, unless the person has scrolled away from it.
    pub(crate) fn follow_log(&mut self, board: &Board) {
        let Some(end) = board.log_end().map(|row| row as f64 * CELL_HEIGHT) else { return };
        let height = self.camera.viewport().height;
        let on_screen = |camera: &Camera, y| (camera.transform() * Point::new(0.0, y)).y;
        let follows = match self.log_end {
            None => self.camera == self.first_view,
            // The window may have shrunk under a view that nobody has moved.
            Some((last, top)) => {
                (0.0..=height).contains(&on_screen(&self.camera, last))
                    || top == Some(on_screen(&self.camera, 0.0))
            }
        };
        let (bottom, shown) = ((height - LOG_MARGIN).max(0.0), on_screen(&self.camera, end));
        if follows && !(0.0..=bottom).contains(&shown) {
            // A log that has started anew is shown from its top.
            let to_top = on_screen(&self.first_view, 0.0) - on_screen(&self.camera, 0.0);
            self.camera.pan(Vec2::new(0.0, (bottom - shown).min(to_top).round()));
        }
        self.log_end = Some((end, follows.then(|| on_screen(&self.camera, 0.0))));
    }

    /// Brings artwork that came after the board opened into view, unless the person has moved that.
    pub fn frame_artwork(&mut self, board: &Board) {
        if self.camera == self.first_view {
            self.frame_page(board);
            if !board.project().is_slides() {
                self.move_view(board, Command::ZoomToFit);
            }
        }
    }

    /// Carries out `command` if it is about the view.
    pub(super) fn move_view(&mut self, board: &Board, command: Command) -> bool {
        let viewport = self.camera.viewport();
        match command {
            Command::ZoomIn => self.camera.zoom_in(),
            Command::ZoomOut => self.camera.zoom_out(),
            Command::ResetZoom => self.camera.zoom_to(1.0),
            Command::ZoomToFit => {
                let settings = board.page().settings();
                let slide = settings.slide.map(|_| settings.canvas.frame());
                let reference = settings.reference.as_ref().map(|it| it.image.frame());
                let cells = board.page().cells().bounds().map(CellRect::frame);
                let parts = [self.index.bounds(), cells, slide, reference];
                match parts.into_iter().flatten().reduce(|all, one| all.union(one)) {
                    Some(all) => {
                        self.camera.fit(airy(all), if slide.is_some() { 2.0 } else { 1.0 });
                    }
                    None => self.camera.fit(settings.canvas.frame(), 1.0),
                }
            }
            Command::ZoomToSelection => {
                if let Some(bounds) = self.selection_bounds(board) {
                    self.camera.fit(airy(bounds), 4.0);
                }
            }
            Command::Scroll(direction) => {
                let Vec2 { x, y } = direction.unit() * -0.8;
                self.camera.pan(Vec2::new(x * viewport.width, y * viewport.height).round());
            }
            Command::Nudge(direction, pixels) if board.focus().objects().is_empty() => {
                self.camera.pan(direction.unit() * -PAN_STEP * f64::from(pixels));
            }
            _ => return false,
        }
        true
    }
}

fn airy(area: Rect) -> Rect {
    let air = area.size().max_side().max(1.0) * AIR;
    area.inflate(air, air)
}
