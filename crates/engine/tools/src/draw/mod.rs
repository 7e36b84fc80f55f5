//! The Draw API: tools for objects.

mod batch;
mod diagram;
mod operation;
mod preview;
mod state;
