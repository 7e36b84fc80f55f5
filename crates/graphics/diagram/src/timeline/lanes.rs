//! The columns of a sequence.

use kurbo::Size;

use super::NOTE;
use crate::plan::half;
use crate::sequence::{Event, Message, Participant, Sequence, Side};
use crate::{Medium, Spacing, Symbol};

/// A participant's column.
#[derive(Default)]
pub(super) struct Lane {
    pub(super) x: f64,
    pub(super) head: Size,
    /// Where its head's top is, if a message created it.
    pub(super) born: Option<f64>,
    /// Where its foot's top is, if it was destroyed.
    pub(super) gone: Option<f64>,
    /// The blocks of its activations that have not ended, from the outside in.
    pub(super) active: Vec<usize>,
}

/// The columns, each as far from those before it as the texts between them need.
pub(super) fn lanes(sequence: &Sequence, medium: &dyn Medium) -> Vec<Lane> {
    let Spacing { beside, clearance, padding, .. } = medium.spacing();
    let (participants, clearance) = (&sequence.participants, clearance.width);
    let head = |participant: &Participant| {
        // Together, the heads in a box are as wide as its title.
        let share = participant.team.map_or(0.0, |team| {
            let members = participants.iter().filter(|it| it.team == Some(team)).count();
            2.0 * (medium.block(Symbol::Zone, &sequence.teams[team]).width / members as f64 / 2.0)
                .ceil()
        });
        medium.block(participant.symbol, &participant.label).max(Size::new(share, 0.0))
    };
    let heads: Vec<_> = participants.iter().map(head).collect();
    let mut needs = Vec::new();
    for event in &sequence.events {
        needs.extend(match event {
            Event::Message(Message { from, to, label, .. }) if from == to => {
                vec![(*from, from + 1, medium.caption(label, true).width + 3.0 * clearance)]
            }
            // Its text stands between its sender and the next lifeline, and so crosses none.
            Event::Message(Message { from, to, label, creates, .. }) => {
                let left = if from < to { *from } else { from - 1 };
                let head = if *creates { half(heads[*to].width) } else { 0.0 };
                vec![(left, left + 1, medium.caption(label, true).width + head + 2.0 * clearance)]
            }
            Event::Note(side, [first, last], label) => {
                let (width, before) = (medium.block(NOTE, label).width, first.wrapping_sub(1));
                match side {
                    Side::Left => vec![(before, *first, width + 2.0 * clearance)],
                    Side::Right => vec![(*last, last + 1, width + 2.0 * clearance)],
                    Side::Over if first < last => vec![(*first, *last, width - 2.0 * clearance)],
                    Side::Over => [before, *first]
                        .map(|it| (it, it.wrapping_add(1), half(width) + clearance))
                        .into(),
                }
            }
            _ => Vec::new(),
        });
    }
    let gap = |left: usize| {
        let borders =
            [left, left + 1].iter().filter(|it| participants[**it].team.is_some()).count();
        let borders =
            if participants[left].team == participants[left + 1].team { 0 } else { borders };
        half(heads[left].width + heads[left + 1].width + 1.0)
            + beside.width
            + borders as f64 * padding.width
    };
    let mut gaps: Vec<_> = (0..heads.len() - 1).map(gap).collect();
    needs.retain(|(first, last, _)| first < last && *last < heads.len());
    needs.sort_by_key(|(first, last, _)| last - first);
    for (first, last, need) in needs {
        let more = ((need - gaps[first..last].iter().sum::<f64>()) / (last - first) as f64).ceil();
        gaps[first..last].iter_mut().for_each(|gap| *gap += more.max(0.0));
    }
    let columns =
        gaps.into_iter().chain([0.0]).scan(0.0, |x, gap| Some(std::mem::replace(x, *x + gap)));
    columns.zip(heads).map(|(x, head)| Lane { x, head, ..Lane::default() }).collect()
}
