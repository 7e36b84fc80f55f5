//! A plan as ordinary objects: new ones, or those that the same diagram drew before.

mod blocks;
mod chart;
mod copies;
mod declarations;
mod free_place;
mod merge;
mod names;
pub(crate) mod palette;
mod pixels;
mod recall;
mod rewording;
mod room;
mod stamp;
mod wires;

use std::collections::BTreeMap;

use inkgate_document::{Canvas, Drawn, Id, Measure, Object};
use kurbo::{Point, Rect};
use rustc_hash::FxHashMap;

use crate::{Key, Plan};
pub use copies::{id_of_file, records_of_copies};
pub use free_place::FreePlace;
use names::{Ids, Name};
pub use pixels::Pixels;
pub use stamp::{DiagramId, Stamp};

/// Where a diagram is to be drawn.
#[derive(Default)]
pub struct Site<'a> {
    /// The diagram's id.
    pub id: &'a str,
    /// Which diagram this is.
    pub stamp: Stamp,
    /// Ends the id of each new object, so it must differ each time that one is created.
    pub salt: u64,
    /// The top left corner of a new diagram. If absent, one in `free` that is clear of `taken`.
    pub at: Option<Point>,
    /// The page's nominal size.
    pub canvas: Canvas,
    /// What is left of the diagram from before.
    pub members: Vec<Member<'a>>,
    /// The shapes among its [additions](crate::Addition), by their ids in the diagram.
    pub added: BTreeMap<String, Object>,
    /// The bounds of everything else that is known.
    pub taken: Vec<Rect>,
    /// Where nothing lies that is not known.
    pub free: FreePlace,
}

/// An object that the diagram drew before.
pub struct Member<'a> {
    /// As it is now.
    pub object: Object,
    /// As it was drawn.
    pub drawn: &'a Drawn,
    /// If not, it stays as it is, and the rest is drawn around it.
    pub is_editable: bool,
}

/// The changes that draw a diagram.
#[derive(Debug, Default)]
pub struct Drawing {
    /// The objects to create, from the back to the front, each with its record.
    pub created: Vec<(Object, Drawn)>,
    /// The members to replace.
    pub replaced: Vec<(Object, Drawn)>,
    /// The members that the diagram no longer has.
    pub removed: Vec<Id>,
    /// What must then be sent to the back, in this order, so that a new zone covers no old node.
    pub sunk: Vec<Id>,
    /// The object of each node, group and participant, by its author's id.
    pub nodes: BTreeMap<String, Id>,
    /// Around all of it.
    pub bounds: Rect,
}

/// One object on its way to the page.
struct Piece<'a> {
    /// As the diagram draws it.
    drawn: Object,
    /// With what the person did to it.
    object: Object,
    member: Option<Member<'a>>,
}

impl<'a> Site<'a> {
    /// An empty page, for the diagram `id`.
    fn blank(id: &'a str) -> Self {
        Self { id, stamp: DiagramId::new(id, std::iter::empty()).stamp(0), ..Self::default() }
    }
}

impl Drawing {
    fn into_recorded_objects(self) -> Vec<Object> {
        let created = self.created.into_iter();
        created.map(|(object, record)| Object { drawn: Some(record.into()), ..object }).collect()
    }
}

impl Plan {
    /// The objects of a diagram that nobody will draw again, as they would be on an empty page.
    pub fn objects(&self, fonts: &dyn Measure) -> Vec<Object> {
        self.draw(Site::default(), fonts).created.into_iter().map(|(object, _)| object).collect()
    }

    /// The same with their records, so that the diagram `id` can be updated.
    pub fn recorded_objects(&self, id: &str, fonts: &dyn Measure) -> Vec<Object> {
        self.draw(Site::blank(id), fonts).into_recorded_objects()
    }

    /// Draws a plan that was measured in [`Pixels`] with the same fonts.
    pub fn draw(&self, site: Site<'_>, fonts: &dyn Measure) -> Drawing {
        let (names, mut new_ids) = (names::names(self), Ids::new(site.salt));
        let was = blocks::origin(&site.members, fonts);
        let origin = self.origin(&site, was, fonts);
        let mut left: FxHashMap<_, _> =
            site.members.into_iter().map(|it| (stamp::part(it.drawn), it)).collect();
        let mut members: Vec<_> = names.iter().map(|name| left.remove(&*name.key)).collect();
        let displaced = rewording::follow_words(self, &mut members);
        // An added shape has no record. It stays where it is, as a locked member does.
        let unrecorded = |it: &Object| Drawn::new(0, String::new(), origin.into(), it.clone());
        let records: Vec<_> = site.added.values().map(unrecorded).collect();
        for ((key, object), drawn) in site.added.into_iter().zip(&records) {
            let key = Key::Given(key);
            if let Some(index) = self.blocks.iter().position(|block| block.key == key) {
                members[index].get_or_insert(Member { object, drawn, is_editable: false });
            }
        }
        let id = |(name, member): (&Name, &Option<Member<'_>>)| {
            member.as_ref().map_or_else(|| new_ids.next(&name.stem), |it| it.object.id.clone())
        };
        let ids: Vec<_> = names.iter().zip(&members).map(id).collect();
        let wire_members = members.split_off(self.blocks.len());
        let mut pieces =
            blocks::blocks(self, &ids, members, [was.unwrap_or(origin), origin], fonts);
        let frames = pieces.iter().map(|piece| piece.object.bounds(fonts));
        let bounds =
            frames.fold(Rect::from_origin_size(origin, self.size), |all, it| all.union(it));
        pieces.extend(wires::wires(self, &ids, wire_members, &pieces, origin, fonts));

        let mut removed: Vec<_> = left
            .into_values()
            .chain(displaced)
            .filter(|it| it.is_editable)
            .map(|it| it.object.id)
            .collect();
        removed.sort();
        let mut drawing = Drawing { removed, bounds, ..Drawing::default() };
        let stacking = self.stacking();
        let backdrops =
            stacking.iter().rev().filter(|index| self.blocks[**index].symbol.is_backdrop());
        if was.is_some() && backdrops.clone().any(|index| pieces[*index].member.is_none()) {
            let movable =
                backdrops.filter(|it| pieces[**it].member.as_ref().is_none_or(|it| it.is_editable));
            drawing.sunk = movable.map(|index| ids[*index].clone()).collect();
        }
        let mut declarations = declarations::declarations(self, site.id, &pieces);
        let mut pieces: Vec<_> = pieces.into_iter().map(Some).collect();
        for index in stacking.into_iter().chain(self.blocks.len()..ids.len()) {
            let Some(Piece { drawn, object, member }) = pieces[index].take() else { continue };
            let (seal, key) = (site.stamp.seal(&object.id), site.stamp.key(&names[index].key));
            let mut record = Drawn::new(seal, key, origin.into(), drawn);
            record.declared = declarations[index].take();
            match member {
                None => drawing.created.push((object, record)),
                Some(member) if member.is_editable => drawing.replaced.push((object, record)),
                Some(_) => {}
            }
            if let Some(Key::Given(name)) = self.blocks.get(index).map(|block| &block.key) {
                drawing.nodes.insert(name.clone(), ids[index].clone());
            }
        }
        drawing
    }

    /// A diagram stays where it `was`, unless it is free to move and would grow into something, or
    /// into a part of the page that is not known to be free.
    fn origin(&self, site: &Site<'_>, was: Option<Point>, fonts: &dyn Measure) -> Point {
        let find_room = || room::free_corner(self.size, &site.taken, site.canvas, site.free);
        let Some(was) = was else { return site.at.unwrap_or_else(find_room) };
        let grow = |all: Rect, Member { object, .. }: &Member<'_>| match object
            .geometry
            .as_connector()
        {
            Some(connector) => connector.via.iter().fold(all, |all, point| all.union_pt(*point)),
            None => all.union(object.bounds(fonts)),
        };
        let old = site.members.iter().fold(Rect::from_points(was, was), grow);
        let meets = |area: Rect| site.taken.iter().any(|taken| taken.overlaps(area));
        // What lies on the old diagram already was put there on purpose, and ties it down.
        let is_tied = site.at.is_some()
            || meets(old)
            || site.members.iter().any(|it| blocks::is_pinned(it, was, fonts));
        let is_clear = |frame: Rect| {
            old.inflate(room::MARGIN, room::MARGIN).contains_rect(frame)
                || site.free.contains(frame)
        };
        let has_room = !meets(Rect::from_origin_size(was, self.size))
            && self.blocks.iter().all(|block| is_clear(block.frame + was.to_vec2()));
        if is_tied || has_room { was } else { find_room() }
    }
}
