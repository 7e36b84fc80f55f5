//! The objects of a plan's blocks, each where the layout has it unless the person moved it.

use std::collections::BTreeMap;
use std::iter::successors;

use inkgate_document::{Id, Measure, Object};
use kurbo::{Point, Rect, Vec2};

use super::merge::merged;
use super::palette::{self, Hue};
use super::{Member, Piece, room};
use crate::mermaid::Kind;
use crate::{Block, Plan, Symbol};

/// How many blocks at most make way for those that the person moved.
const MAX_STEPS_ASIDE: usize = 100;
/// Between a moved block and the border of a zone that has grown to hold it.
const ZONE_MARGIN: f64 = 32.0;

/// Where the diagram's corner is by now. If most of it was moved together, that has moved too.
pub(super) fn origin(members: &[Member<'_>], fonts: &dyn Measure) -> Option<Point> {
    agreed_origin(members, |member| member.object.geometry.is_bindable(), fonts)
}

/// The same, by the moves of just those members that have a vote.
pub(super) fn agreed_origin(
    members: &[Member<'_>],
    has_vote: impl Fn(&Member<'_>) -> bool,
    fonts: &dyn Measure,
) -> Option<Point> {
    let mut votes: BTreeMap<_, (usize, Point)> = BTreeMap::new();
    let blocks = members.iter().filter(|it| has_vote(it));
    for corner in blocks.clone().map(|member| corner_by(member, fonts)) {
        votes.entry((corner.x.round() as i64, corner.y.round() as i64)).or_insert((0, corner)).0 +=
            1;
    }
    let count = blocks.count();
    let agreed = votes.into_values().find(|(votes, _)| 2 * votes > count).map(|(_, corner)| corner);
    agreed.or(members.iter().max_by_key(|it| it.is_editable).map(|it| it.drawn.origin.into()))
}

/// Whether a block must stay where it is, and not go where the layout would have it.
pub(super) fn is_pinned(member: &Member<'_>, origin: Point, fonts: &dyn Measure) -> bool {
    !member.is_editable
        || (member.object.geometry.is_bindable() && corner_by(member, fonts).distance(origin) > 0.5)
}

/// Whether lines and other blocks must keep out of it. Messages cross a participant's pieces.
pub(super) fn is_solid(block: &Block) -> bool {
    !block.symbol.is_backdrop() && block.group.is_none()
}

/// Where the diagram's corner would be, had all of it moved as this member has.
fn corner_by(member: &Member<'_>, fonts: &dyn Measure) -> Point {
    let place = |object: &Object| {
        object.frame(fonts).center() + Vec2::new(object.transform.x, object.transform.y)
    };
    Point::from(member.drawn.origin) + (place(&member.object) - place(&member.drawn.object))
}

/// The blocks of a diagram whose corner goes from where it `was` to `origin`.
pub(super) fn blocks<'a>(
    plan: &Plan,
    ids: &[Id],
    members: Vec<Option<Member<'a>>>,
    [was, origin]: [Point; 2],
    fonts: &dyn Measure,
) -> Vec<Piece<'a>> {
    let pinned = |index: usize| members[index].as_ref().filter(|it| is_pinned(it, was, fonts));
    let carried = carried_moves(plan, &members, was, fonts);
    let shift = |(index, block): (usize, &Block)| match block.group {
        // A participant's line and bars change length, so they keep its move and not its place.
        Some(leader) => pinned(leader).map(|it| corner_by(it, fonts) - was),
        None => carried[index].or_else(|| {
            let planned = block.frame.center() + origin.to_vec2();
            pinned(index).map(|it| it.object.bounds(fonts).center() - planned)
        }),
    };
    let shifts: Vec<_> = plan.blocks.iter().enumerate().map(shift).collect();
    // Another client may have started a participant's group, which then has another name here.
    let group = |block: &Block| Some(members[block.group?].as_ref()?.object.groups.clone());
    let groups: Vec<_> = plan.blocks.iter().map(group).collect();
    let mut pieces = Vec::new();
    for ((index, member), hue) in members.into_iter().enumerate().zip(hues(plan)) {
        let block = &plan.blocks[index];
        let mut drawn =
            palette::block(block.symbol, &block.label, block.frame + origin.to_vec2(), hue);
        drawn.id = ids[index].clone();
        drawn.groups = block.group.iter().map(|leader| ids[*leader].clone()).collect();
        if let Some(shape) = drawn.geometry.as_shape_mut().filter(|_| block.symbol == Symbol::Zone)
        {
            shape.align = Some(block.align);
        }
        let mut object = drawn.clone();
        object.translate(shifts[index].unwrap_or_default());
        match &member {
            Some(member) if member.is_editable => {
                object = merged(member.object.clone(), member.drawn, &object);
                object.fit_text(fonts);
            }
            Some(member) => object = member.object.clone(),
            None => object.groups = groups[index].clone().unwrap_or(object.groups),
        }
        pieces.push(Piece { drawn, object, member });
    }
    make_way(plan, &mut pieces, &shifts, fonts);
    stretch_zones(plan, &mut pieces, &shifts, fonts);
    pieces
}

/// The move of each zone that has carried its blocks along, for the zone and for those blocks. They
/// keep that move and not their places, so the zone can grow, and a new block lands inside it.
fn carried_moves(
    plan: &Plan,
    members: &[Option<Member<'_>>],
    was: Point,
    fonts: &dyn Measure,
) -> Vec<Option<Vec2>> {
    let own_move = |index: usize| members[index].as_ref().map(|it| corner_by(it, fonts) - was);
    let mut moves = vec![None; members.len()];
    let zones = |index: usize| successors(plan.blocks[index].zone, |zone| plan.blocks[*zone].zone);
    for index in 0..members.len() {
        if let Some(own) = own_move(index).filter(|by| by.hypot() > 0.5)
            && let Some(zone) = zones(index).find(|zone| members[*zone].is_some())
            && let Some(by) = own_move(zone).filter(|by| (*by - own).hypot() <= 0.5)
        {
            (moves[index], moves[zone]) = (Some(own), Some(by));
        }
    }
    for index in (0..members.len()).filter(|index| members[*index].is_none()) {
        moves[index] = zones(index).find(|zone| members[*zone].is_some()).and_then(|it| moves[it]);
    }
    moves
}

/// Moves the blocks that the layout put where the person has put others.
fn make_way(plan: &Plan, pieces: &mut [Piece<'_>], shifts: &[Option<Vec2>], fonts: &dyn Measure) {
    let solid = (0..pieces.len()).filter(|index| is_solid(&plan.blocks[*index]));
    let (pinned, free): (Vec<_>, Vec<_>) = solid.partition(|index| shifts[*index].is_some());
    let mut frames: Vec<Rect> = pieces.iter().map(|piece| piece.object.bounds(fonts)).collect();
    let is_in_the_way =
        |index: &&usize| pinned.iter().any(|it| frames[*it].overlaps(frames[**index]));
    for index in
        free.iter().filter(is_in_the_way).take(MAX_STEPS_ASIDE).copied().collect::<Vec<_>>()
    {
        let others = pinned.iter().chain(&free).filter(|other| **other != index);
        let step =
            room::step_aside(frames[index], &Vec::from_iter(others.map(|other| frames[*other])));
        frames[index] = frames[index] + step;
        pieces[index].drawn.translate(step);
        pieces[index].object.translate(step);
    }
}

/// Grows a zone whose border would cut through one of its own blocks that the person moved.
fn stretch_zones(
    plan: &Plan,
    pieces: &mut [Piece<'_>],
    shifts: &[Option<Vec2>],
    fonts: &dyn Measure,
) {
    for moved in (0..pieces.len()).filter(|index| shifts[*index].is_some()) {
        let mut held = pieces[moved].object.bounds(fonts);
        for zone in successors(plan.blocks[moved].zone, |zone| plan.blocks[*zone].zone) {
            let Piece { drawn, object, .. } = &mut pieces[zone];
            let frame = object.bounds(fonts);
            if shifts[zone].is_some() || frame.contains_rect(held) || !frame.overlaps(held) {
                break;
            }
            held = frame.union(held.inset(ZONE_MARGIN));
            for shape in [drawn, object].into_iter().filter_map(|it| it.geometry.as_shape_mut()) {
                ((shape.x, shape.y), (shape.width, shape.height)) =
                    (held.origin().into(), held.size().into());
            }
        }
    }
}

/// Each zone has a hue of its own, and passes it on to what it holds.
fn hues(plan: &Plan) -> Vec<Option<Hue>> {
    if plan.kind == Kind::Mindmap {
        return branch_hues(plan);
    }
    let mut count = 0..;
    let own = plan
        .blocks
        .iter()
        .map(|block| (block.symbol == Symbol::Zone).then(|| count.next().map(Hue::of_zone))?);
    let own: Vec<_> = own.collect();
    let outside = (count.start > 0).then_some(Hue::OUTSIDE);
    let hue = |index: usize| {
        let block = &plan.blocks[plan.blocks[index].group.unwrap_or(index)];
        own[index].or(block.zone.map_or(outside, |zone| own[zone]))
    };
    (0..own.len()).map(hue).collect()
}

/// Each branch of a mindmap's root has a hue of its own.
fn branch_hues(plan: &Plan) -> Vec<Option<Hue>> {
    let (mut hues, mut count) = (vec![None; plan.blocks.len()], 0..);
    for &[parent, child] in plan.wires.iter().map(|wire| &wire.ends) {
        hues[child] = hues[parent].or_else(|| count.next().map(Hue::of_zone));
    }
    hues.into_iter().map(|hue| hue.or(Some(Hue::OUTSIDE))).collect()
}
