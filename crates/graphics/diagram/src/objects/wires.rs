//! The connectors of a plan, bound to their blocks wherever those have ended up.

use inkgate_document::{Commands, Connector, End, Geometry, Id, Measure, Object, Obstacles};
use kurbo::{Point, Rect, Vec2};

use super::blocks::is_solid;
use super::merge::merged;
use super::{Member, Piece, palette};
use crate::mermaid::Kind;
use crate::plan::pieces;
use crate::{Plan, Wire};

/// How many connectors at most get a new way around blocks that were moved.
const MAX_STEERED: usize = 128;

struct Wiring<'a> {
    plan: &'a Plan,
    blocks: &'a [Piece<'a>],
    fonts: &'a dyn Measure,
    origin: Vec2,
    /// Where each block is.
    frames: Vec<Rect>,
    /// The blocks that lines must go around, and those of them that are not where the plan says.
    solid: Vec<usize>,
    strays: Vec<usize>,
    /// Its lines are those that have their way already.
    obstacles: Obstacles,
    steered: usize,
}

pub(super) fn wires<'a>(
    plan: &Plan,
    ids: &[Id],
    members: Vec<Option<Member<'a>>>,
    blocks: &[Piece<'_>],
    origin: Point,
    fonts: &dyn Measure,
) -> Vec<Piece<'a>> {
    let (origin, frames) =
        (origin.to_vec2(), blocks.iter().map(|it| it.object.bounds(fonts)).collect());
    let solid = (0..blocks.len()).filter(|index| is_solid(&plan.blocks[*index])).collect();
    let (strays, obstacles, steered) = Default::default();
    let mut wiring =
        Wiring { plan, blocks, fonts, origin, frames, solid, strays, obstacles, steered };
    wiring.strays =
        wiring.solid.iter().copied().filter(|block| wiring.has_strayed(*block)).collect();
    let settled =
        plan.wires.iter().filter(|wire| !wire.ends.iter().any(|end| wiring.has_strayed(*end)));
    wiring.obstacles.lines =
        settled.flat_map(|wire| pieces(&wire.points)).map(|piece| piece + origin).collect();
    let wires = plan.wires.iter().zip(&ids[blocks.len()..]).zip(members);
    wires.map(|((wire, id), member)| wiring.piece(wire, id, member)).collect()
}

impl<'p> Wiring<'p> {
    fn planned(&self, block: usize) -> Rect {
        self.plan.blocks[block].frame + self.origin
    }

    fn has_strayed(&self, block: usize) -> bool {
        !is_same(self.frames[block], self.planned(block))
    }

    fn piece<'a>(&mut self, wire: &Wire, id: &Id, member: Option<Member<'a>>) -> Piece<'a> {
        let mut drawn = Object { id: id.clone(), ..palette::wire(&wire.label, wire.text_beside) };
        self.bind(wire, &mut drawn);
        if self.plan.kind == Kind::Mindmap {
            drawn.style.stroke.clone_from(&self.blocks[wire.ends[1]].drawn.style.stroke);
        }
        if !wire.label.text.is_empty() {
            self.place_text(wire, &mut drawn);
        }
        let mut object = drawn.clone();
        self.bend(wire, &mut object);
        // A graph's record has the line as it was planned, since the next layout starts from that.
        if self.plan.kind == Kind::Sequence {
            drawn.clone_from(&object);
        }
        if let Some(member) = &member {
            object = merged(member.object.clone(), member.drawn, &object);
            if let Some(own) = self.own_way(wire, member) {
                edit(&mut object, |it| (it.via, it.text_at) = (own.via.clone(), own.text_at));
            }
        }
        Piece { drawn, object, member }
    }

    fn bind(&self, wire: &Wire, object: &mut Object) {
        let points: Vec<_> = wire.points.iter().map(|point| *point + self.origin).collect();
        let [from, to] = [(0, points[0]), (1, points[points.len() - 1])].map(|(end, point)| {
            let block = wire.ends[end];
            // A bound end leaves its shape outwards, and this one would leave a zone inwards.
            let is_inwards = points.iter().all(|it| self.planned(block).inset(0.5).contains(*it));
            if is_inwards {
                point.into()
            } else {
                End::Bound { id: self.blocks[block].object.id.clone() }
            }
        });
        edit(object, |connector| {
            (connector.from, connector.to) = (from, to);
            connector.pass_through(&points);
            connector.head = wire.tips.head;
            connector.set_heads(wire.tips.heads());
        });
    }

    /// Takes a line to where its blocks are, and around those in its way.
    fn bend(&mut self, wire: &Wire, object: &mut Object) {
        let has_moved = wire.ends.iter().any(|end| self.has_strayed(*end));
        if has_moved {
            let [planned, actual] =
                [wire.ends.map(|end| self.planned(end)), wire.ends.map(|end| self.frames[end])];
            edit(object, |connector| connector.carry_via(planned, actual));
        }
        let may_steer = !wire.text_beside && self.steered < MAX_STEERED;
        if may_steer && (has_moved || self.meets(wire, object, &self.strays)) {
            self.steered += 1;
            self.obstacles.boxes = self.boxes(wire, &self.solid);
            object.steer(self.ends(wire), &self.obstacles, self.fonts);
            edit(object, |connector| {
                self.obstacles.lines.extend(connector.pieces());
                connector.course = Commands::default();
            });
        }
    }

    fn ends(&self, wire: &Wire) -> [&'p Object; 2] {
        wire.ends.map(|end| &self.blocks[end].object)
    }

    /// The frames of `blocks`, without those at a wire's ends.
    fn boxes(&self, wire: &Wire, blocks: &[usize]) -> Vec<Rect> {
        blocks
            .iter()
            .filter(|block| !wire.ends.contains(block))
            .map(|block| self.frames[*block])
            .collect()
    }

    fn routed(&self, wire: &Wire, object: &Object) -> Object {
        let mut routed = object.clone();
        routed.route(self.fonts, |id| self.ends(wire).into_iter().find(|end| end.id == *id));
        routed
    }

    /// Whether a connector, or its text, meets one of `blocks`.
    fn meets(&self, wire: &Wire, object: &Object, blocks: &[usize]) -> bool {
        if blocks.is_empty() {
            return false;
        }
        let (routed, boxes) = (self.routed(wire, object), self.boxes(wire, blocks));
        routed.geometry.as_connector().is_some_and(|connector| connector.crosses(&boxes))
            || routed
                .caption(self.fonts)
                .is_some_and(|text| boxes.iter().any(|it| it.overlaps(text.frame)))
    }

    fn place_text(&self, wire: &Wire, object: &mut Object) {
        let planned = |block: usize| {
            let mut object = self.blocks[block].drawn.clone();
            object.translate(self.planned(block).origin() - object.bounds(self.fonts).origin());
            object
        };
        let (ends, mut routed) = (wire.ends.map(planned), object.clone());
        routed.route(self.fonts, |id| ends.iter().find(|end| end.id == *id));
        let place = Commands(routed.outline(self.fonts)).fraction_at(wire.text_at + self.origin);
        edit(object, |connector| connector.text_at = (place != 0.5).then_some(place));
    }

    /// The way that a connector has been given since it was drawn, if that still leads clear of
    /// every block between the same two places.
    fn own_way<'m>(&self, wire: &Wire, member: &'m Member<'_>) -> Option<&'m Connector> {
        let (now, drawn) = member
            .object
            .geometry
            .as_connector()
            .zip(member.drawn.object.geometry.as_connector())?;
        let stays = |end: &usize| {
            let before = self.blocks[*end].member.as_ref();
            before.is_some_and(|it| is_same(it.object.bounds(self.fonts), self.frames[*end]))
        };
        // Moving the whole diagram takes each line along, and that alone makes no way the person's.
        let shift = self.origin - Vec2::from(member.drawn.origin);
        let is_carried = |(now, drawn): (&(f64, f64), &(f64, f64))| {
            (Point::from(*drawn) + shift).distance((*now).into()) < 0.1
        };
        let is_as_drawn = (now.via.len(), now.text_at) == (drawn.via.len(), drawn.text_at)
            && now.via.iter().zip(&drawn.via).all(is_carried);
        (!is_as_drawn
            && wire.ends.iter().all(stays)
            && !self.meets(wire, &member.object, &self.solid))
        .then_some(now)
    }
}

fn edit(object: &mut Object, change: impl FnOnce(&mut Connector)) {
    if let Geometry::Connector(connector) = &mut object.geometry {
        change(connector);
    }
}

fn is_same(one: Rect, other: Rect) -> bool {
    one.inset(0.01).contains_rect(other) && other.inset(0.01).contains_rect(one)
}
