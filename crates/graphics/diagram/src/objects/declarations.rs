//! The declaration in each object's record.

use inkgate_document::Declared;

use super::{Piece, palette};
use crate::declaration::{Declaration, Role, keep_ranks};
use crate::mermaid::{Kind, css};
use crate::{Block, Key, Plan, Wire};

/// Those of the blocks and then of the wires of the diagram `id`, which have become `pieces`.
pub(super) fn declarations(plan: &Plan, id: &str, pieces: &[Piece<'_>]) -> Vec<Option<Declared>> {
    let (blocks, wires) = pieces.split_at(plan.blocks.len());
    let blocks = plan.blocks.iter().zip(blocks).map(|(block, piece)| of_block(block, piece));
    let wires = plan.wires.iter().zip(wires).map(|(wire, piece)| of_wire(wire, piece, plan.kind));
    let whole = |part| Declaration { diagram: id.into(), kind: plan.kind, flow: plan.flow, ..part };
    let mut all: Vec<_> = blocks.chain(wires).map(whole).collect();
    keep_ranks(&mut all, pieces.iter().map(|it| Declaration::of(it.member.as_ref()?.drawn)));
    all.iter().map(Declaration::stored).collect()
}

fn of_block(block: &Block, piece: &Piece<'_>) -> Declaration {
    let mut declaration = Declaration { css: css(&block.label.look), ..block.declaration.clone() };
    if let (Key::Given(id), Role::Plain) = (&block.key, declaration.role) {
        declaration.id = Some(id.clone());
        declaration.symbol = Some(block.symbol).filter(|it| *it != palette::symbol(&piece.drawn));
    }
    declaration
}

fn of_wire(wire: &Wire, piece: &Piece<'_>, kind: Kind) -> Declaration {
    // A message outlasts the activation that it is bound to.
    let needs_ends = kind == Kind::Sequence || piece.drawn.bindings().count() < 2;
    let ends = wire.declaration.ends.filter(|_| needs_ends);
    Declaration { css: css(&wire.label.look), ends, ..wire.declaration.clone() }
}
