//! Positions in an order that always has room for one more.

use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

/// A position among objects or pages. Ranks compare like words in a dictionary, so one fits
/// between any two, and moving an object never touches its neighbours.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Rank(SmallVec<[i32; 2]>);

impl Rank {
    /// A rank above `below` and under `above`. `None` is the end of the order.
    pub fn between(below: Option<&Self>, above: Option<&Self>) -> Self {
        let above = above.map_or(&[][..], |rank| &rank.0);
        let Some(Self(below)) = below else {
            return Self(smallvec![above.first().map_or(0, |digit| digit.saturating_sub(1))]);
        };
        let shared = below.iter().zip(above).take_while(|(low, high)| low == high).count();
        let mut digits = SmallVec::from_slice(&below[..shared]);
        match (below.get(shared), above.get(shared)) {
            (None, high) => digits.push(high.map_or(0, |high| high.saturating_sub(1))),
            (Some(low), high) if high.is_none_or(|high| low.saturating_add(1) < *high) => {
                digits.push(low.saturating_add(1));
            }
            (Some(low), _) => {
                let next = below.get(shared + 1).map_or(0, |digit| digit.saturating_add(1));
                digits.extend([*low, next]);
            }
        }
        Self(digits)
    }

    /// Ascending ranks for things that are already in order.
    pub fn sequence() -> impl Iterator<Item = Self> {
        (0..).map(|digit| Self(smallvec![digit]))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn there_is_always_room_between_neighbours(places: Vec<prop::sample::Index>) {
            let mut ranks: Vec<Rank> = Vec::new();
            for place in places {
                let at = place.index(ranks.len() + 1);
                let below = at.checked_sub(1).map(|below| &ranks[below]);
                ranks.insert(at, Rank::between(below, ranks.get(at)));
            }
            prop_assert!(ranks.is_sorted_by(|low, high| low < high));
        }
    }
}
