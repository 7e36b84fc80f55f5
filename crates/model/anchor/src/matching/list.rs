//! What has become of the other rows of a short list, which tells a row that was edited and sorted
//! from one that has come in its stead.

use inkgate_document::RowSignals;

use crate::RowContext;

/// How a row's list compares with that of a row which may be it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ListChange {
    /// It was or is too long to be read whole.
    Unknown,
    /// It is as long, and has most of the other rows in another order. This is none of those.
    Sorted,
    /// The other rows keep their order. So a row in another place has been added to them, as when
    /// one is deleted and the first of the next page comes in.
    InOrder,
    /// This row says what one of the others said, and the one that is sought did not.
    OtherRow,
    /// None of these.
    Other,
}

impl ListChange {
    pub(super) fn of(was: &RowSignals, now: &RowContext) -> Self {
        let labels = now.label_hashes();
        let own = labels.get(now.index as usize).filter(|_| !was.labels.is_empty());
        let Some(own) = own else { return Self::Unknown };
        if was.labels.contains(own) && was.labels.get(was.index as usize) != Some(own) {
            return Self::OtherRow;
        }
        let others = || (0..).zip(&was.labels).filter(|(at, _)| *at != was.index).map(|it| it.1);
        let places = others().filter_map(|other| labels.iter().position(|it| it == other));
        let places: Vec<_> = places.collect();
        let has_most = 3 * places.len() >= 2 * (was.labels.len() - 1);
        if places.is_sorted() {
            Self::InOrder
        } else if has_most && was.count == now.count && others().all(|it| it != own) {
            Self::Sorted
        } else {
            Self::Other
        }
    }
}
