//! The state that the panel and its rows share.

use inkgate_board::Board;
use inkgate_document::Id;
use sycamore::prelude::*;

use crate::context::Context;

#[derive(Clone, Copy)]
pub(super) struct ObjectList {
    pub(super) cx: Context,
    pub(super) scroller: NodeRef,
    /// The index of the first row that exists.
    pub(super) first: Signal<usize>,
    /// The rows that exist.
    pub(super) ids: ReadSignal<Vec<Id>>,
    pub(super) count: ReadSignal<usize>,
    /// Where a range that Shift selects begins.
    pub(super) anchor: Signal<Option<Id>>,
}

impl ObjectList {
    pub(super) fn index_of(self, id: &Id) -> Option<usize> {
        self.cx.editor.read(|_, board| front_first(board).position(|other| other == id)).flatten()
    }
}

pub(super) fn front_first(board: &Board) -> impl Iterator<Item = &Id> {
    board.page().objects().rev().map(|object| &object.id)
}
