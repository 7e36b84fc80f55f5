//! The Draw API: tools for objects.
#![expect(missing_docs, reason = "a comment on a field is listed to every model, and costs tokens")]

mod batch;
mod describe;
mod diagram;
mod read;
mod slides;

pub use batch::{ApplyBatch, Batch, Fields, MAX_OPERATIONS, Operation, ValidateBatch, Verb};
pub use describe::{Describe, describe};
pub use diagram::{Corner, DrawDiagram};
pub use read::{GetPreview, GetState, Preview, View};
pub use slides::DrawSlides;

/// The version of the Draw API.
pub const PROTOCOL_VERSION: u32 = 1;
