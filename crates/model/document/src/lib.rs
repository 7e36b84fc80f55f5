//! Projects, their objects, and the one edit that changes them.
//!
//! A [`Draft`] collects changes and settles what follows from them. It yields an [`Edit`], which
//! [`Project::apply`] checks and applies whole, returning its inverse.

pub mod limits;

mod asset;
mod check;
mod draft;
mod edit;
mod fault;
mod file;
mod id;
mod lines;
mod merge;
mod object;
mod page;
mod project;
mod rank;
mod replay;
mod revert;
mod view;
mod weight;
mod zones;

pub use asset::{Asset, ImageFormat, stamp_as_capture};
pub use draft::{Arrangement, Draft, Order};
pub use edit::{Applied, Change, Edit, EditError, Invalidation, Placed};
pub use fault::{Fault, FaultKind, Faults};
pub use file::{FORMAT_VERSION, FileError, Keep, file_schema};
pub use id::{AssetId, Id, PageId};
pub use merge::{Conflicts, Versions};
pub use object::{
    ASCENT, Align, Anchor, Area, Arrowheads, Caption, Card, Commands, Connector, Dash, Declared,
    Drawn, ElementPicture, End, Evidence, Excerpt, Fingerprint, Fit, FontFamily, Form, Geometry,
    Groups, Head, Highlight, Hold, Image, LINE_HEIGHT, MAX_WORD_WIDTH, Marker, Measure, NoteState,
    Object, Obstacles, PageStamp, Paint, Passage, Path, Phrase, Presence, Reflow, Reply, Room,
    Route, Row, RowDigest, RowSignals, Rows, Shape, Side, Signals, SourceLocation, Span, Style,
    Table, Text, TextBlock, TextPart, Transform, VerticalAlign,
};
pub use page::{Canvas, Page, PageSettings, Reference};
pub use project::Project;
pub use rank::Rank;
pub use revert::{LaterEdit, ObjectStates, Reversal, Reverter, Timeline};
pub use view::ProjectView;
pub use zones::Holders;
