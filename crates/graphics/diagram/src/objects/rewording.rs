//! Finding the parts whose words the person has changed.
//!
//! Messages, notes and parallel edges have no ids, and are told apart by counting. If a diagram comes
//! back with the person's new words in it, the count can point to a neighbour.

use inkgate_document::TextPart;
use rustc_hash::FxHashMap;

use super::Member;
use crate::present::words;
use crate::{Key, Plan};

/// Moves each such member, given for the blocks and then the wires, to the part with its words.
/// Returns the members that lose their places by that.
pub(super) fn follow_words<'a>(plan: &Plan, members: &mut [Option<Member<'a>>]) -> Vec<Member<'a>> {
    let is_reworded =
        |member: &Member<'_>| !member.drawn.had_text(TextPart::Main, member.object.text());
    if !members.iter().flatten().any(is_reworded) {
        return Vec::new();
    }
    let blocks = plan.blocks.iter().map(|block| {
        matches!(block.key, Key::Made(_)).then_some((&block.declaration, &block.label.text))
    });
    let wires = plan.wires.iter().map(|wire| Some((&wire.declaration, &wire.label.text)));
    let (mut lacking, mut reworded) = (FxHashMap::<_, Vec<_>>::default(), Vec::new());
    for (index, (part, member)) in blocks.chain(wires).zip(&*members).enumerate() {
        let Some((declaration, text)) = part else { continue };
        let kind = (declaration.role, declaration.ends, declaration.within);
        let now = member.as_ref().map(|member| words(&member.object));
        if now.as_ref() != Some(text) {
            lacking.entry((kind, text.clone())).or_default().push(index);
            let now = now.filter(|_| member.as_ref().is_some_and(is_reworded));
            reworded.extend(now.map(|now| (index, (kind, now))));
        }
    }
    let lift = |(index, wanted): (usize, _)| {
        let place = lacking.get_mut(&wanted)?.pop()?;
        Some((place, members[index].take()?))
    };
    let lifted: Vec<_> = reworded.into_iter().rev().filter_map(lift).collect();
    lifted.into_iter().filter_map(|(place, member)| members[place].replace(member)).collect()
}
