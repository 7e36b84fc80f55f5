//! A sparse grid of Unicode cells, and its invertible patches.
//!
//! A cell holds one grapheme cluster, one or two columns wide. Cells are stored and handed out as
//! [`Run`]s, so every operation costs what the occupied cells cost, never what the area does.

mod builder;
mod cluster;
mod export;
mod figure;
mod form;
mod grid;
mod lines;
mod patch;
mod rect;
mod restyle;
mod ruled;
mod run;
mod search;
mod strip;
mod style;
mod wiring;

pub use builder::GridBuilder;
pub use cluster::{Cluster, MAX_CLUSTER_BYTES, clusters, text_width};
pub use export::{TextFormat, TooSparse};
pub use figure::Figure;
pub use grid::Grid;
pub use lines::LineKind;
pub use patch::Patch;
pub use rect::{CellPoint, CellRect, InvalidRect, MAX_COORDINATE};
pub use restyle::{AttributeChange, StyleChange};
pub use ruled::{MAX_EXACT_AREA, Ruled};
pub use run::{Cell, Run};
pub use search::{InvalidQuery, Match, Query};
pub use style::{Attributes, InvalidLink, Link, Style};
pub use wiring::{Pen, Wiring};

/// The width of a column, in the pixels that objects use. Cell (0, 0) starts at their origin.
pub const CELL_WIDTH: f64 = 9.0;
/// The height of a row, in the pixels that objects use.
pub const CELL_HEIGHT: f64 = 18.0;
/// The most columns that one edit may write.
pub const MAX_EDIT_CELLS: u64 = 4_000_000;
/// The most rows that one edit may write in, since a row costs as much memory as some fifty cells.
/// A long row counts once for each 256 columns.
pub const MAX_EDIT_ROWS: u64 = 1_000_000;
