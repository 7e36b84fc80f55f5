//! Activations that end in several branches of one block.
//!
//! Only one branch of an `alt` happens, so authors end the same activation in each of them.

use crate::sequence::{Event, Sequence};

/// A block that has no end yet.
struct Block {
    /// How many activations each participant had where it began.
    at_start: Vec<usize>,
    /// The `else` that was last passed, and how many each had there.
    branch: Option<(usize, Vec<usize>)>,
}

/// Starts an activation again at the top of each later branch that ends it once more.
pub(super) fn resume_in_branches(Sequence { participants, events, .. }: &mut Sequence) {
    let (mut active, mut open) = (vec![0_usize; participants.len()], Vec::<Block>::new());
    // For each participant, the branches that ended an activation which an earlier one may have ended.
    let mut suspects = vec![Vec::new(); participants.len()];
    let mut resumed = Vec::new();
    for (index, event) in events.iter().enumerate() {
        match *event {
            Event::Open(_) => open.push(Block { at_start: active.clone(), branch: None }),
            Event::Divide(_) => {
                open.last_mut()
                    .into_iter()
                    .for_each(|it| it.branch = Some((index, active.clone())));
            }
            Event::Close => _ = open.pop(),
            Event::Message(ref message) => active[message.to] += usize::from(message.activates),
            Event::Activate(who) => active[who] += 1,
            Event::Deactivate(who) => {
                suspects[who].extend(open.iter().rev().find_map(|Block { at_start, branch }| {
                    let (divide, at_divide) = branch.as_ref()?;
                    (active[who] <= at_divide[who] && at_divide[who] < at_start[who])
                        .then_some(*divide)
                }));
                match active[who].checked_sub(1) {
                    Some(left) => active[who] = left,
                    None => resumed.extend(suspects[who].pop().map(|divide| (divide, who))),
                }
            }
            Event::Note(..) | Event::Destroy(_) => {}
        }
    }
    resumed.sort_unstable();
    for (divide, who) in resumed.into_iter().rev() {
        events.insert(divide + 1, Event::Activate(who));
    }
}
