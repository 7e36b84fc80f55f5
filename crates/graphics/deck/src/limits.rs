//! How large a deck may be.

/// Bytes of Markdown, with the pictures inside it.
pub const SOURCE_BYTES: usize = 50_000_000;
/// Bytes of its words, code and Mermaid.
pub const TEXT_BYTES: usize = 500_000;
/// Its paragraphs, list items, table cells and lines of code.
pub const BLOCKS: usize = 20_000;
/// Slides, with those that continue another.
pub const SLIDES: usize = 300;
/// Mermaid diagrams.
pub const DIAGRAMS: usize = 100;
/// Nodes and edges, or participants and messages, of one diagram.
pub const DIAGRAM_PARTS: usize = 300;
/// Objects on all slides together.
pub const OBJECTS: usize = 50_000;
