//! A board as its clients meet it: calls in, envelopes out, and a store that can fail.
#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod anchors;
mod authors;
mod batches;
mod cells;
mod charts;
mod decks;
mod diagrams;
mod elements;
mod evidence;
mod free_places;
mod grants;
mod groups;
mod isolation;
mod legibility;
mod mermaid;
mod overlay;
mod oversight;
mod paging;
mod previews;
mod quotes;
mod renaming;
mod retries;
mod review;
mod rig;
mod saving;
mod short_batches;
mod state;
mod stored;
mod undo;
mod warnings;
mod zones;
