//! Moving an object up or down its page's stack.

use std::ops::Bound::{self, Excluded, Unbounded};

use schemars::JsonSchema;
use serde::Deserialize;

use super::Draft;
use crate::{Id, PageId, Placed, Rank};

type StackKey = (Rank, Id);

/// Where in the stack an object goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Order {
    /// Over everything.
    Front,
    /// Over the next object.
    Forward,
    /// Under the object before it.
    Backward,
    /// Under everything.
    Back,
}

impl Draft<'_> {
    /// Moves an object in its stack. A single step passes the nearest object that `counts`.
    pub fn reorder(&mut self, id: &Id, order: Order, counts: impl Fn(&Placed) -> bool) {
        let Some(placed) = self.get(id) else { return };
        let (page, here) = (&placed.page, (placed.rank.clone(), id.clone()));
        let counts = |(rank, id): &&StackKey| {
            self.get(id).is_some_and(|other| other.rank == *rank && counts(other))
        };
        let rank = match order {
            Order::Front => Some(self.rank_under(page, None)),
            Order::Back => Some(self.rank_over(page, None)),
            Order::Forward => (self.above(page, Some(&here)).find(counts))
                .map(|passed| self.rank_over(page, Some(passed))),
            Order::Backward => (self.below(page, Some(&here)).find(counts))
                .map(|passed| self.rank_under(page, Some(passed))),
        };
        if let Some(rank) = rank {
            self.put(Placed { rank, ..placed.clone() });
        }
    }

    /// Stacks objects right over `base`, the first one lowest.
    pub fn stack_over<'ids>(&mut self, base: &'ids Id, ids: impl IntoIterator<Item = &'ids Id>) {
        let mut below = base;
        for id in ids {
            self.stack_beside(id, below, Self::rank_over);
            below = id;
        }
    }

    /// Stacks objects right under `cover`, the first one lowest.
    pub fn stack_under<'ids>(&mut self, cover: &Id, ids: impl IntoIterator<Item = &'ids Id>) {
        ids.into_iter().for_each(|id| self.stack_beside(id, cover, Self::rank_under));
    }

    fn stack_beside(
        &mut self,
        id: &Id,
        other: &Id,
        rank: fn(&Self, &PageId, Option<&StackKey>) -> Rank,
    ) {
        if let Some((placed, neighbour)) = self.get(id).zip(self.get(other)) {
            let rank = rank(self, &placed.page, Some(&(neighbour.rank.clone(), other.clone())));
            self.put(Placed { rank, ..placed.clone() });
        }
    }

    /// A rank right under `place`, or at the very front.
    ///
    /// It is nearer than any rank that undo may bring an object back to. Otherwise the order of
    /// those two would depend on what else is in the stack, and tell a client of that.
    pub(super) fn rank_under(&self, page: &PageId, place: Option<&StackKey>) -> Rank {
        let limit = place.map(|(rank, _)| rank);
        let held = self.below(page, place).next().map(|(rank, _)| rank);
        let mut vacated =
            self.project.vacated.range((Unbounded, limit.map_or(Unbounded, Excluded)));
        Rank::between(held.into_iter().chain(vacated.next_back()).max(), limit)
    }

    /// Likewise right over `place`, or at the very back.
    fn rank_over(&self, page: &PageId, place: Option<&StackKey>) -> Rank {
        let limit = place.map(|(rank, _)| rank);
        let held = self.above(page, place).next().map(|(rank, _)| rank);
        let mut vacated =
            self.project.vacated.range((limit.map_or(Unbounded, Excluded), Unbounded));
        Rank::between(limit, held.into_iter().chain(vacated.next()).min())
    }

    /// The places under `start`, or from the very front, nearest first.
    fn below<'s>(
        &'s self,
        page: &PageId,
        start: Option<&StackKey>,
    ) -> impl Iterator<Item = &'s StackKey> + use<'s> {
        let (stored, drafted) = self.places(page, (Unbounded, start.map_or(Unbounded, Excluded)));
        merge(stored.rev(), drafted.rev(), |one, other| one > other)
    }

    /// The places over `start`, or from the very back, nearest first.
    fn above<'s>(
        &'s self,
        page: &PageId,
        start: Option<&StackKey>,
    ) -> impl Iterator<Item = &'s StackKey> + use<'s> {
        let (stored, drafted) = self.places(page, (start.map_or(Unbounded, Excluded), Unbounded));
        merge(stored, drafted, |one, other| one < other)
    }

    /// The project's places, and the draft's. A place that an object has left still counts as a
    /// neighbour, which does no harm and keeps the ends of the stack quick to find.
    fn places<'s>(
        &'s self,
        page: &PageId,
        range: (Bound<&StackKey>, Bound<&StackKey>),
    ) -> (impl StackKeys<'s> + use<'s>, impl StackKeys<'s> + use<'s>) {
        let stored = self.project.page(page).map(|page| page.stack.range(range));
        let drafted = self.stacks.get(page).map(|stack| stack.range(range));
        (stored.unwrap_or_default().map(|(place, _)| place), drafted.unwrap_or_default())
    }
}

trait StackKeys<'s>: DoubleEndedIterator<Item = &'s StackKey> {}
impl<'s, Iter: DoubleEndedIterator<Item = &'s StackKey>> StackKeys<'s> for Iter {}

fn merge<'s>(
    one: impl Iterator<Item = &'s StackKey>,
    other: impl Iterator<Item = &'s StackKey>,
    comes_first: fn(&StackKey, &StackKey) -> bool,
) -> impl Iterator<Item = &'s StackKey> {
    let (mut one, mut other) = (one.peekable(), other.peekable());
    std::iter::from_fn(move || {
        one.next_if(|ours| other.peek().is_none_or(|theirs| comes_first(ours, theirs)))
            .or_else(|| other.next())
    })
}
