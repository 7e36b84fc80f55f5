//! The Draw API: tools for objects.

mod batch;
mod diagram;
mod diagram_list;
mod operation;
mod preview;
mod slides;
mod state;
