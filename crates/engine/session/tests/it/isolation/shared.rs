//! What the person does on both boards alike.

use inkgate_anchor::{Element, Excerpt, PageReport, Run};
use inkgate_cells::{CellPoint, GridBuilder};
use inkgate_document::{Area, Asset, Draft, Id, ImageFormat, Object, PageId};
use kurbo::{Rect, Vec2};
use serde_json::{Value, json};

use super::scope::{GRANTED_CELLS, THIS_PAGE, placed};
use super::twins::Twins;
use crate::rig::{Rig, arrow, fonts, grouped, rect, zone};

/// The shades of a picture that a shared object shows, and of one that only secrets show.
pub(super) const ASSETS: [u8; 2] = [60, 180];

/// It lies around most of what is drawn, secrets included.
pub(super) const ZONE: &str = "shared-zone";

pub(super) fn picture(shade: u8) -> Asset {
    let mut file = Vec::new();
    png::Encoder::new(&mut file, 1, 1).write_header().unwrap().write_image_data(&[shade]).unwrap();
    Asset { format: ImageFormat::Png, width: 1, height: 1, data: file.into() }
}

pub(super) fn image(id: &str, asset: &Asset) -> Value {
    let geometry = json!({ "x": 20, "y": 20, "width": 90, "height": 90, "asset": asset.id() });
    json!({ "id": id, "type": "image", "geometry": geometry })
}

pub(super) fn marker(id: &str, x: i32, y: i32) -> Value {
    json!({ "id": id, "type": "marker", "geometry": { "x": x, "y": y, "number": 1, "note": id } })
}

pub(super) fn element(x: f64, y: f64) -> Element {
    let frame = Area { x, y, width: 100.0, height: 60.0 };
    Element { role: "button".into(), control: true, frame, grip: frame, ..Element::default() }
}

/// The element, of which all of `text` is quoted.
pub(super) fn quoted(element: Element, text: &str) -> Element {
    let run = Run { start: 0, end: text.len(), lines: vec![element.frame] };
    let excerpt = Excerpt { text: text.into(), runs: vec![run], quote: None };
    Element { excerpt: Some(excerpt.into()), ..element }
}

pub(super) fn object(json: Value) -> Object {
    serde_json::from_value(json).unwrap()
}

/// The person writes cells, unless they would leave a slide.
pub(super) fn write(rig: &mut Rig, page: &PageId, (x, y): (i64, i64), text: &str) {
    let mut cells = GridBuilder::default();
    cells.text(CellPoint::new(x, y), text, &Default::default());
    rig.person(|board| {
        let mut draft = board.draft();
        draft.cells(page, cells.finish().into());
        board.commit(draft.finish()).ok();
    });
}

/// The person changes an object in the way with this number, of five.
pub(super) fn change(draft: &mut Draft<'_>, id: &Id, way: usize) {
    match way {
        0 => draft.update(id, |it| it.translate(Vec2::new(30.0, 10.0))),
        1 => draft.update(id, |it| it.locked = !it.locked),
        2 => draft.update(id, |it| it.label += "!"),
        3 => draft.remove(id),
        _ => draft.update(id, |it| it.visible = !it.visible),
    }
}

impl Twins {
    /// Fills the boards, with the secrets of one among what they share.
    pub(super) fn furnish(&mut self) {
        let asset = picture(ASSETS[0]);
        let view = Area { x: 0.0, y: 0.0, width: 300.0, height: 200.0 };
        let groups = vec![vec![quoted(element(40.0, 40.0), "shared")]];
        let page = PageReport { view, groups, picture: Some(asset.clone()) };
        let namesake = self.scope.namesake();
        self.both(|rig| {
            rig.page = page.clone();
            rig.allow(namesake, &["create"]);
            rig.allow("other", &["create", "cells:all"]);
            if rig.project().is_slides() {
                rig.edit(|draft, _| _ = draft.add_slide(None, None, 1));
            }
            rig.draw([grouped(rect("shared-0", 0, 0), &["shared-group", "shared-subgroup"])]);
        });
        self.tie_in_secret();
        (0..4).for_each(|_| self.work_in_secret());
        self.both(|rig| {
            rig.edit(|draft, page| {
                draft.add_asset(asset.clone());
                draft.insert(page, object(image("shared-1", &asset)));
                draft.insert(page, object(arrow("shared-2", "shared-0", "shared-1")));
                draft.insert(page, object(zone(ZONE, -20, -20)));
            });
            write(rig, &"page-1".into(), (3, 3), "shared");
        });
        self.differ_at_the_edge();
        (0..4).for_each(|_| self.work_in_secret());
    }

    /// The objects that both boards have, on the active page or on any.
    pub(super) fn shared_ids(&self, active_only: bool) -> Vec<Id> {
        let active = self.plain.session.board().unwrap().page().id();
        let objects = placed(self.plain.project()).filter(|it| !active_only || it.page == *active);
        let ids = objects.map(|it| it.object.id.clone());
        ids.filter(|id| self.rich.project().get(id).is_some()).collect()
    }

    fn select_some(&mut self) -> Vec<Id> {
        let mut ids = self.shared_ids(true);
        ids.retain(|_| !self.dice.one_in(4));
        self.both(|rig| rig.person(|board| board.select(ids.clone())));
        ids
    }

    /// Stop, then Allow, often for a new process of the same name.
    pub(super) fn allow_anew(&mut self) {
        let last = self.scope.client;
        if last != THIS_PAGE {
            self.scope.client = self.dice.pick(&["ai", "ai@2", "ai@3"]);
        }
        let client = self.scope.client;
        self.both(|rig| rig.stop(last));
        self.hide_work_of_namesake();
        self.both(|rig| {
            rig.person(|board| {
                board.go_to_page(&"page-1".into());
                board.select_cells(Some(GRANTED_CELLS));
            });
        });
        let ids = self.select_some();
        self.story.push(format!("a new grant for {client}, with {ids:?} selected"));
        self.scope.selected =
            ids.iter().map(|id| self.rich.project().get(id).unwrap().serial).collect();
        let visible = placed(self.rich.project()).filter(|it| it.object.visible);
        self.scope.created = &visible.map(|it| it.serial).collect() & &self.scope.drawn;
        self.allow();
        self.scope.inherited = !self.scope.created.is_empty();
    }

    fn allow(&mut self) {
        let (client, mut ticked) = (self.scope.client, self.scope.permissions.clone());
        ticked.extend(self.scope.asks.then_some("review"));
        self.story.push(format!("allowed: {ticked:?}"));
        let fence = self.fence();
        self.both(|rig| {
            rig.edit(|draft, _| fence(draft));
            rig.allow(client, &ticked);
            rig.person(|board| board.undo().unwrap());
        });
        if !self.scope.has("editSelected") {
            self.scope.selected.clear();
        }
        if !self.scope.has("create") {
            self.scope.created.clear();
        }
    }

    /// The exception for free places: Allow tells roughly how far unseen work reaches. For that
    /// moment both boards get an object and cells that reach as far as any of the secrets.
    fn fence(&self) -> impl Fn(&mut Draft<'_>) + use<> {
        let (project, fonts) = (self.rich.project(), fonts());
        let all = placed(project).map(|it| it.object.bounds(&*fonts).inflate(200.0, 200.0));
        let far = all.fold(Rect::new(0.0, 0.0, 2_000.0, 2_000.0), |all, it| all.union(it));
        let geometry = json!({ "x": 0, "y": 0, "width": far.x1, "height": far.y1 });
        let pages: Vec<_> =
            self.plain.project().pages().iter().map(|page| page.id().clone()).collect();
        let hides_cells = !self.scope.sees_cells();
        move |draft| {
            for page in &pages {
                let id = format!("fence-{page}");
                draft.insert(
                    page,
                    object(json!({ "id": id, "type": "rect", "geometry": geometry })),
                );
                let mut cells = GridBuilder::default();
                for y in (0..20).filter(|_| hides_cells) {
                    cells.text(CellPoint::new(0, y), &"#".repeat(30), &Default::default());
                }
                draft.cells(page, cells.finish().into());
            }
        }
    }

    /// The person does one thing that the grant may well show.
    pub(super) fn work_in_view(&mut self) {
        let (ids, way) = (self.shared_ids(false), self.dice.below(12));
        let (x, y) = (self.dice.below(300) as i32, self.dice.below(300) as i32);
        let pages = self.plain.project().pages();
        let page = pages[self.dice.below(pages.len())].id().clone();
        self.story.push(format!("in view: way {way}, {page}"));
        match way {
            // Deleting a shape leaves a connector's end where the person saw it last.
            3 if self.tracker.is_some() => {}
            0..5 if !ids.is_empty() => {
                let id = self.dice.pick(&ids);
                self.story.push(format!("  of {id}"));
                self.both(|rig| rig.edit(|draft, _| change(draft, &id, way)));
            }
            5 | 6 => {
                let id = format!("shared-at-{}", self.story.len());
                let new = if way == 5 { rect(&id, x, y) } else { marker(&id, x, y) };
                self.both(|rig| rig.edit(|draft, _| draft.insert(&page, object(new.clone()))));
            }
            7 => _ = self.select_some(),
            8 => _ = self.both(|rig| write(rig, &page, (2 + i64::from(x % 9), 4), "seen")),
            9 if !self.scope.permissions.is_empty() => {
                self.scope.permissions.remove(self.dice.below(self.scope.permissions.len()));
                self.allow();
            }
            _ => _ = self.both(|rig| rig.person(|board| board.go_to_page(&page))),
        }
    }
}
