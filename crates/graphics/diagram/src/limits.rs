//! How large a diagram may be.

use std::time::Duration;

/// Bytes of Mermaid, and of the labels of all edges together.
pub const SOURCE_BYTES: usize = 1 << 20;
/// Bytes of the Mermaid of a chart, as in Mermaid itself.
pub const CHART_BYTES: usize = 50_000;
/// The objects that a chart becomes.
pub const CHART_OBJECTS: usize = 20_000;
/// How long the layout of a chart may take.
pub const CHART_TIME: Duration = Duration::from_secs(20);
/// Nodes and groups together.
pub const NODES: usize = 5_000;
/// Edges, or the messages, notes and blocks of a sequence.
pub const EDGES: usize = 10_000;
/// Participants of a sequence.
pub const PARTICIPANTS: usize = 500;
/// Groups or blocks inside one another.
pub const DEPTH: usize = 32;
/// Characters in a label or an id.
pub const TEXT: usize = 2_000;
/// Characters in a label at one end of a line.
pub const END_TEXT: usize = inkgate_document::limits::NAME_LENGTH;
/// Bytes in the rows of one entity or class.
pub const ROW_BYTES: usize = inkgate_document::limits::TEXT_LENGTH;
/// How many rows all edges together may pass on their way.
pub const PASSAGES: usize = 400_000;
