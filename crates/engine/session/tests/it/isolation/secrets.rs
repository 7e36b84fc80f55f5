//! What only one of the boards has: work outside the grant, by the person and by another client.

use inkgate_anchor::{Candidate, PassageReport, Tracker};
use inkgate_document::{Asset, Draft, Id, Image, Order, PageId, Reference, stamp_as_capture};
use serde_json::{Value, json};

use super::scope::{THIS_PAGE, placed};
use super::shared::{ASSETS, change, element, image, marker, object, picture, quoted, write};
use super::twins::Twins;
use crate::rig::{Rig, arrow, create, grouped, rect, with, zone};

pub(super) fn set_reference(rig: &mut Rig, page: &PageId, asset: Asset, x: f64) {
    rig.person(|board| {
        let mut draft = board.draft();
        let image = Image { x, y: 0.0, width: 900.0, height: 900.0, asset: draft.add_asset(asset) };
        let reference = Some(Reference { image, opacity: 1.0 });
        draft.update_page(board.project().page(page).unwrap(), |it| it.reference = reference);
        board.commit(draft.finish()).unwrap();
    });
}

impl Twins {
    /// Sometimes ties the object that was drawn last to an element that the grant does not show, or
    /// to words in one.
    pub(super) fn tie_in_secret(&mut self) {
        if self.scope.has("pageRead") || !self.dice.one_in(4) {
            return;
        }
        let mut tracker = Tracker::default();
        let under = self.dice.pick(&[element(0.0, 0.0), quoted(element(0.0, 0.0), "SECRET")]);
        let watches = self.rich.person(|board| {
            let placement = board.take_placement().unwrap();
            board.pin(&placement, &[under]);
            tracker.watch_passages(board.page().anchored());
            tracker.watch(board.page().objects().map(AsRef::as_ref)).unwrap()
        });
        self.tracker = Some((tracker, watches[0].key));
    }

    /// Gives both boards things that reach into the grant, and that differ in all the rest.
    pub(super) fn differ_at_the_edge(&mut self) {
        let (has_link, visible) = (self.dice.one_in(2), !self.scope.sees_objects());
        let (hides_cells, is_page) = (!self.scope.sees_cells(), self.scope.client == THIS_PAGE);
        let first = PageId::from("page-1");
        let mut looks = [("red", "認", 10), ("navy", "証", 240)].into_iter();
        self.both(|rig| {
            let (colour, wide, shade) = looks.next().unwrap();
            if has_link {
                let far = with(rect(colour, 200, 150), "style", json!({ "fill": colour }));
                rig.draw([with(far, "visible", visible), arrow("shared-3", "shared-0", colour)]);
            }
            if hides_cells {
                write(rig, &first, (1, 7), wide);
            }
            if is_page {
                let mut capture = picture(shade).data.to_vec();
                stamp_as_capture(&mut capture);
                set_reference(rig, &first, Asset { data: capture.into(), ..picture(shade) }, 0.0);
            }
        });
    }

    /// One thing happens that the grant does not show.
    pub(super) fn work_in_secret(&mut self) {
        let (way, pages) = (self.dice.below(16), self.rich.project().pages());
        let active = self.rich.session.board().unwrap().page();
        let any = &pages[self.dice.below(pages.len())];
        let page = if self.dice.one_in(3) { any } else { active }.id().clone();
        let hides_pages = !self.scope.sees_objects() && !self.scope.sees_cells();
        let x = self.dice.below(300) as f64;
        self.story.push(format!("in secret: way {way}, {page}"));
        match way {
            0..6 => self.draw_secret(&page),
            6..10 => self.change_secret(),
            10 | 11 if !self.scope.sees_cells() => self.write_secret(&page),
            12 if !self.scope.has("referenceRead") => {
                set_reference(&mut self.rich, &page, picture(ASSETS[1]), x);
            }
            13 if hides_pages => self.rich.person(|board| {
                let mut draft = board.draft();
                draft.rename(&format!("SECRET {x}"));
                draft.update_page(board.page(), |it| it.name = format!("SECRET {x}"));
                if board.project().is_slides() {
                    draft.add_slide(Some("SECRET"), None, 1);
                }
                board.commit(draft.finish()).unwrap();
            }),
            14 if !self.scope.sees_objects() && self.dice.one_in(3) => {
                let diagram = json!({ "mermaid": "flowchart LR\nSECRET", "id": "diagram-0" });
                let client = self.dice.pick(&["other", self.scope.namesake()]);
                let drawn = self.rich.call_as(client, "draw_diagram", diagram);
                self.note_author(client, &drawn);
            }
            _ => {}
        }
        if let Some((tracker, key)) = &mut self.tracker {
            let found =
                Candidate { selected: true, element: element(x, 64.0), ..Candidate::default() };
            tracker.hear(*key, (!self.dice.one_in(4)).then_some(found).as_slice());
            let texts = vec![(0, self.story.len() as u32, format!("SECRET {x}"))];
            tracker.hear_passages(PassageReport { texts, lines: Vec::new() });
            tracker.locate_passages();
            let lines = vec![(1, vec![element(x, 0.0).frame, element(0.0, 60.0).frame])];
            tracker.hear_passages(PassageReport { texts: Vec::new(), lines });
            self.rich.person(|board| board.follow_elements(tracker));
        }
    }

    fn note_author(&mut self, client: &str, reply: &Value) {
        let created = reply["created"].as_array().into_iter().flatten();
        let ids = created.filter_map(Value::as_str).filter(|_| client.starts_with("ai"));
        self.namesake_drew.extend(ids.map(Id::from));
    }

    /// What a namesake has drawn is a secret only from a grant that began earlier, or while hidden.
    pub(super) fn hide_work_of_namesake(&mut self) {
        let hide = |draft: &mut Draft<'_>, id| draft.update(id, |it| it.visible = false);
        let ids = self.namesake_drew.clone();
        self.rich.edit(|draft, _| ids.iter().for_each(|id| hide(draft, id)));
    }

    fn draw_secret(&mut self, page: &PageId) {
        let (x, y) = (self.dice.below(300) as i32, self.dice.below(300) as i32);
        let wanted = self.dice.pick(&["secret-0", "secret-1", "secret-2"]);
        let is_free = self.rich.project().get(&wanted.into()).is_none();
        let id =
            if is_free { wanted.to_owned() } else { format!("secret-at-{}", self.story.len()) };
        let here = self.rich.project().page(page).unwrap().objects();
        let shapes: Vec<_> = here.filter(|it| it.geometry.is_bindable()).map(|it| &it.id).collect();
        let (way, asset) = (self.dice.below(9), picture(ASSETS[1]));
        let new: Value = match way {
            0 => {
                json!({ "id": id, "type": "text", "geometry": { "x": x, "y": y, "text": "SECRET" } })
            }
            1 => marker(&id, x, y),
            2 => image(&id, &asset),
            3 | 4 if !shapes.is_empty() => {
                arrow(&id, self.dice.pick(&shapes).as_str(), self.dice.pick(&shapes).as_str())
            }
            // It is smaller than the shared one, and would take objects from that.
            7 => with(zone(&id, -60, -60), "transform", json!({ "scale": 0.9 })),
            // It would keep its group out of the shared zone.
            8 => rect(&id, 1_500, y),
            _ => rect(&id, x, y),
        };
        let new = with(new, "visible", !self.scope.sees_objects() && !self.dice.one_in(4));
        let groups = [["secret-group", "shared-group"], ["secret-subgroup", "shared-subgroup"]];
        let new = grouped(new, &groups.map(|names| self.dice.pick(&names))[..=self.dice.below(2)]);
        if way == 6 {
            let client = self.dice.pick(&["other", self.scope.namesake()]);
            let drawn = self.rich.apply_as(client, create([new]));
            return self.note_author(client, &drawn);
        }
        self.rich.edit(|draft, _| {
            draft.add_asset(asset);
            draft.insert(page, object(new));
        });
    }

    fn change_secret(&mut self) {
        let objects =
            placed(self.rich.project()).filter(|it| it.object.id.as_str().starts_with("secret"));
        let secrets: Vec<(Id, PageId)> =
            objects.map(|it| (it.object.id.clone(), it.page.clone())).collect();
        if secrets.is_empty() {
            return;
        }
        let ((id, page), way) = (self.dice.pick(&secrets), self.dice.below(8));
        let order = self.dice.pick(&[Order::Front, Order::Forward, Order::Backward, Order::Back]);
        let may_show = !self.scope.sees_objects();
        self.rich.person(|board| {
            let mut draft = board.draft();
            match way {
                0..4 => change(&mut draft, &id, way),
                4 if may_show => change(&mut draft, &id, way),
                5 => draft.reorder(&id, order, |_| true),
                _ => {
                    let selection = board.focus().objects() ^ &[id].into();
                    return board.select(selection);
                }
            }
            let edit = draft.finish();
            // Undo goes to the page of its edit, which the client would see.
            let is_undone = !edit.is_empty() && page == *board.page().id() && order == Order::Back;
            board.commit(edit).unwrap();
            if is_undone {
                board.undo().unwrap();
            }
        });
    }

    fn write_secret(&mut self, page: &PageId) {
        let around = [(0, 0), (0, 1), (16, 4), (17, 9), (4, 16)];
        let has_rectangle = self.scope.has("cells:selected") && page.as_str() == "page-1";
        let at =
            if has_rectangle { self.dice.pick(&around) } else { (self.dice.below(9) as i64, 5) };
        if self.dice.one_in(2) {
            return write(&mut self.rich, page, at, "SECRET認");
        }
        let input = json!({ "at": at, "content": "SECRET認", "pageId": page });
        self.rich.call_as("other", "canvas_write", input);
    }
}
