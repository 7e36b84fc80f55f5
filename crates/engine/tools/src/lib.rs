//! What each tool does on a board. Its name, description and input are in `inkgate-catalogue`.

mod cells;
mod context;
mod draw;
mod export;
mod page;
mod run;
mod source;
mod target;

pub use context::{AfterChart, AfterPageAnswer, ChartAnswer, Context, Continuation, ToolState};
pub use run::run;
