//! Choosing objects, and naming, hiding and locking them.

use inkgate_board::Board;
use inkgate_document::{Id, Object, limits};
use kurbo::Point;

use crate::context::is_pickable;
use crate::{CellCommand, Direction, Editor, Tool, TreeItem};

impl Editor {
    /// Selects exactly these objects, as a list of them does.
    pub fn choose(&mut self, board: &mut Board, ids: impl IntoIterator<Item = Id>) {
        self.use_tool(board, Tool::Select);
        self.select(board, ids);
    }

    /// Selects what a context menu at a point of the viewport is about. That can be a locked
    /// object, so that it can be unlocked.
    pub fn choose_at(&mut self, board: &mut Board, at: Point) {
        if self.tool == Tool::Cells {
            return self.choose_cell_at(board, at);
        }
        self.use_tool(board, Tool::Select);
        let (context, point) = (self.context(board), self.camera.to_page(at));
        let ids = match context.pick_among(point, |_| true) {
            Some((object, _)) if !context.selection().contains(&object.id) => {
                context.with_groups([object])
            }
            None if !context.is_in_selection(point) => Vec::new(),
            _ => return,
        };
        self.select(board, ids);
    }

    /// Names an object.
    pub fn set_label(&mut self, board: &mut Board, id: &Id, label: &str) {
        let label = label.trim().chars().take(limits::NAME_LENGTH).collect();
        self.edit(board, |_, draft| draft.update(id, |object| object.label = label));
    }

    /// Shows or hides an object, or all of a group.
    pub fn set_visible(&mut self, board: &mut Board, item: impl Into<TreeItem>, visible: bool) {
        self.change_item(board, &item.into(), |object| object.visible = visible);
    }

    /// Locks or unlocks an object, or all of a group.
    pub fn set_locked(&mut self, board: &mut Board, item: impl Into<TreeItem>, locked: bool) {
        self.change_item(board, &item.into(), |object| object.locked = locked);
    }

    fn change_item(&mut self, board: &mut Board, item: &TreeItem, change: impl Fn(&mut Object)) {
        self.edit(board, |context, draft| match item {
            TreeItem::Object(id) => draft.update(id, &change),
            TreeItem::Group(path) => {
                let members = context.board.objects().filter(|it| it.groups.starts_with(path));
                members.for_each(|object| draft.update(&object.id, &change));
            }
        });
    }

    pub(super) fn toggle_lock(&mut self, board: &mut Board) {
        let locks = self.context(board).selected().all(|object| !object.locked);
        self.change_selected(board, |object| object.locked = locks);
    }

    pub(super) fn toggle_hidden(&mut self, board: &mut Board) {
        let hides = self.context(board).selected().all(|object| object.visible);
        self.change_selected(board, |object| object.visible = !hides);
    }

    fn change_selected(&mut self, board: &mut Board, change: impl Fn(&mut Object)) {
        self.edit(board, |context, draft| {
            context.selection().iter().for_each(|id| draft.update(id, &change));
        });
    }

    /// Selects the objects, or on a page that has only cells, those.
    pub(super) fn select_all(&mut self, board: &mut Board) {
        let objects = board.objects().filter(|object| is_pickable(object));
        let ids: Vec<Id> = objects.map(|object| object.id.clone()).collect();
        let has_cells = !board.page().cells().is_empty();
        if has_cells && ids.is_empty() {
            self.use_tool(board, Tool::Cells);
            return self.run_on_cells(board, CellCommand::SelectAll);
        }
        self.choose(board, ids);
        if has_cells {
            self.point_to_cell_mode();
        }
    }

    /// Goes to the nearest object that way, or with nothing selected to the one nearest the middle.
    pub(super) fn select_next(&mut self, board: &mut Board, direction: Direction) {
        let (context, way) = (self.context(board), direction.unit());
        let from = context.frame().map(|frame| frame.rect.center());
        let cost = |object: &Object| {
            let centre = object.bounds(context.fonts()).center();
            let Some(offset) = from.map(|from| centre - from) else {
                return Some(centre.distance(self.camera.visible().center()));
            };
            (offset.dot(way) > 0.0).then(|| offset.dot(way) + 2.0 * offset.cross(way).abs())
        };
        let others = board.objects().filter(|object| {
            is_pickable(object)
                && object.bindings().count() < 2
                && !context.selection().contains(&object.id)
        });
        let costs = others.filter_map(|object| Some((cost(object)?, object)));
        if let Some((_, next)) = costs.min_by(|one, other| one.0.total_cmp(&other.0)) {
            let (id, bounds) = (next.id.clone(), next.bounds(context.fonts()));
            self.choose(board, [id]);
            self.camera.reveal(bounds);
        }
    }
}
