//! The `canvas_*` tools: cells, pages, and undoing one's own edits.

/// Declares the input of a tool that edits: its own fields, then those that they all have.
/// `#[serde(flatten)]` would do the same, but its errors cannot name the field at fault.
macro_rules! edit_input {
    ($(#[$about:meta])* $name:ident { $($fields:tt)* }) => {
        $(#[$about])*
        #[derive(serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields, rename_all = "camelCase")]
        pub(crate) struct $name {
            $($fields)*
            page_id: Option<inkgate_document::PageId>,
            canvas_id: Option<String>,
            request_id: Option<String>,
            expected_revision: Option<u64>,
        }

        impl $name {
            fn target(&self) -> $crate::target::Target {
                $crate::target::Target {
                    page: self.page_id.clone(),
                    canvas: self.canvas_id.clone(),
                    request: self.request_id.clone(),
                    revision: self.expected_revision,
                }
            }
        }
    };
}

mod manage;
mod read;
mod rectangle;
mod search;
mod undo;
mod write;

pub(crate) use manage::CanvasManage;
pub(crate) use read::CanvasRead;
pub(crate) use rectangle::{CanvasErase, CanvasFill};
pub(crate) use search::CanvasSearch;
pub(crate) use undo::CanvasUndo;
pub(crate) use write::{CanvasRender, CanvasWrite};
