//! What the client may change, worked out apart from the code under test.

use std::collections::BTreeSet;

use inkgate_catalogue::Tool;
use inkgate_cells::{Cell, CellRect, Run};
use inkgate_document::{Commands, End, Geometry, Object, Page, Placed, Project};

use super::Dice;

pub(super) const THIS_PAGE: &str = "page:https://a.test";
/// On the first page.
pub(super) const GRANTED_CELLS: CellRect = CellRect { x: 2, y: 2, width: 14, height: 14 };

/// Objects are named by their serials on the board that has the secrets.
#[derive(Default)]
pub(super) struct Scope {
    pub(super) client: &'static str,
    /// They only ever shrink, so a secret stays one.
    pub(super) permissions: Vec<&'static str>,
    pub(super) asks: bool,
    pub(super) selected: BTreeSet<u64>,
    pub(super) created: BTreeSet<u64>,
    /// What clients of its name have created, under any grant.
    pub(super) drawn: BTreeSet<u64>,
    /// Whether its grant began with some of that.
    pub(super) inherited: bool,
    /// What the client itself hid, and so can bring back by undo.
    hidden: BTreeSet<u64>,
}

impl Scope {
    pub(super) fn draw(dice: &mut Dice) -> Self {
        let client = if dice.one_in(6) { THIS_PAGE } else { "ai" };
        let cells = dice.pick(&["cells:all", "cells:selected"]);
        let narrow = ["editSelected", "create", cells].map(|it| (!dice.one_in(4)).then_some(it));
        let wide = ["editAll", "canvasRead", "referenceRead", "pageRead"]
            .map(|it| (dice.one_in(3) && (client, it) != (THIS_PAGE, "pageRead")).then_some(it));
        let permissions = narrow.into_iter().chain(wide).flatten().collect();
        Self { client, permissions, asks: dice.one_in(5), ..Self::default() }
    }

    pub(super) fn has(&self, permission: &str) -> bool {
        self.permissions.contains(&permission)
    }

    /// Another process of the same name. "This page" has none, and another origin comes closest.
    pub(super) fn namesake(&self) -> &'static str {
        if self.client == THIS_PAGE { "page:https://b.test" } else { "ai@beside" }
    }

    pub(super) fn sees_objects(&self) -> bool {
        self.has("editAll") || self.has("canvasRead")
    }

    pub(super) fn sees_cells(&self) -> bool {
        self.has("cells:all") || self.has("canvasRead")
    }

    /// What a call has changed that it may not. `tool` is `None` if it may change nothing at all.
    pub(super) fn breach(
        &mut self,
        before: &Project,
        after: &Project,
        tool: Option<Tool>,
    ) -> Option<String> {
        let Some(tool) = tool else { return (before != after).then(|| "something".to_owned()) };
        for old in placed(before) {
            let new = after.get(&old.object.id).filter(|new| new.serial == old.serial);
            let is_marker = matches!(old.object.geometry, Geometry::Marker(_));
            if !self.may_change(old, tool) || (is_marker && after.page(&old.page).is_some()) {
                if !new.is_some_and(|new| has_at_most_followed(old, new)) {
                    return Some(format!("the object {}", old.object.id));
                }
            } else if new.is_some_and(|new| !new.object.visible) {
                self.hidden.insert(old.serial);
            }
        }
        for new in placed(after).filter(|new| new.serial >= before.next_serial()) {
            let is_copy = self.has("editAll") && before.page(&new.page).is_none();
            if !self.has("create") && !is_copy {
                return Some(format!("the new object {}", new.object.id));
            }
            self.created.insert(new.serial);
            let is_own = before.page(&new.page).is_some() || tool == Tool::DrawSlides;
            self.drawn.extend(is_own.then_some(new.serial));
        }
        let is_changed = |old: &&Page| match after.page(old.id()) {
            Some(new) => {
                old.settings().reference != new.settings().reference
                    || self.cells_outside(old) != self.cells_outside(new)
            }
            None => old.settings().reference.is_some() && tool != Tool::CanvasUndo,
        };
        if let Some(page) = before.pages().iter().find(is_changed) {
            return Some(format!("the cells or the reference image of {}", page.id()));
        }
        let outline = |project: &Project| {
            let pages = project.pages().iter().map(|it| (it.id().clone(), it.settings().clone()));
            pages.collect::<Vec<_>>()
        };
        // The boards always hold the person's work at Allow.
        if before.name() != after.name() && !self.has("cells:all") && !self.has("editAll") {
            return Some("the name".to_owned());
        }
        (!self.has("cells:all") && outline(before) != outline(after)).then(|| "a page".to_owned())
    }

    fn may_change(&self, Placed { serial, object, .. }: &Placed, tool: Tool) -> bool {
        let shows = object.visible || (tool == Tool::CanvasUndo && self.hidden.contains(serial));
        let is_own = self.selected.contains(serial) || self.created.contains(serial);
        !object.locked && (is_own || (self.has("editAll") && shows))
    }

    fn cells_outside<'a>(&self, page: &'a Page) -> Vec<(CellRect, &'a str, String)> {
        let has_rectangle = self.has("cells:selected") && page.id().as_str() == "page-1";
        let is_granted = |cell: &Cell<'_>| {
            self.has("cells:all") || (has_rectangle && GRANTED_CELLS.contains_rect(cell.rect()))
        };
        let cells = page.cells().runs().flat_map(Run::cells).filter(|cell| !is_granted(cell));
        let style = |cell: &Cell<'_>| match cell.style.is_plain() {
            true => String::new(),
            false => format!("{:?}", cell.style),
        };
        cells.map(|cell| (cell.rect(), cell.text, style(&cell))).collect()
    }
}

pub(super) fn placed(project: &Project) -> impl Iterator<Item = &Placed> {
    project.pages().iter().flat_map(Page::objects).filter_map(|it| project.get(&it.id))
}

/// The exception for connectors: one follows its shape across the edge of a grant.
fn has_at_most_followed(old: &Placed, new: &Placed) -> bool {
    let without_way = |placed: &Placed| {
        let mut object = Object::clone(&placed.object);
        if let Geometry::Connector(it) = &mut object.geometry {
            let nowhere = End::Free { x: 0.0, y: 0.0 };
            (it.from, it.to, it.course) = (nowhere.clone(), nowhere, Commands::default());
            (it.via, it.text_at) = (Vec::new(), None);
        }
        (placed.page.clone(), placed.rank.clone(), object)
    };
    let is_bound = old.object.bindings().chain(new.object.bindings()).next().is_some();
    old == new || (is_bound && without_way(old) == without_way(new))
}
