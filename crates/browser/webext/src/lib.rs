//! The extension APIs that Inkgate uses. Both browsers offer them under `chrome`, with promises.
#![cfg(target_arch = "wasm32")]

pub mod action;
pub mod alarms;
pub mod permissions;
pub mod runtime;
pub mod scripting;
pub mod storage;
pub mod tabs;

mod event;
mod link;
mod panic;
mod port;
mod system;
mod value;

pub use event::{Event, Listener};
pub use link::{Link, LinkEvent, LinkEvents};
pub use panic::report_panics;
pub use port::{Port, Reader};
pub use system::{now, random_id};
pub use value::{BrowserError, BrowserResult, from_js, to_js};

/// Every module that links this crate gets it. It is smaller and quicker than the default.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
