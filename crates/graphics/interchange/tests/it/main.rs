//! Imports and exports, through the crate's public API.
#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod backups;
mod board_files;
mod containers;
mod decks;
mod drawio;
mod drawio_rows;
mod editor_exports;
mod excalidraw;
mod exports;
mod files;
mod nesting;
mod restoring;
mod support;
mod svg;
mod svg_styles;
