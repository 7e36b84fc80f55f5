//! The table of tools.

use schemars::{JsonSchema, Schema, SchemaGenerator};

use crate::{Definition, Effect, Route, bridge, cells, draw, files, notes, page};

/// What a [`Definition`] says, apart from its schema.
pub(crate) struct Facts {
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    pub(crate) method: Option<&'static str>,
    pub(crate) description: &'static str,
    pub(crate) effect: Effect,
    pub(crate) open_world: bool,
    pub(crate) untrusted: bool,
}

impl Facts {
    const fn of<Input: Definition>() -> Self {
        Self {
            name: Input::NAME,
            title: Input::TITLE,
            method: Input::METHOD,
            description: Input::DESCRIPTION,
            effect: Input::EFFECT,
            open_world: Input::OPEN_WORLD,
            untrusted: Input::UNTRUSTED,
        }
    }
}

/// Expands to separate `match`es, not one array of function pointers, so that a program links only
/// the columns that it uses: the popup names tools without carrying their schemas.
macro_rules! tools {
    ($($route:ident: $module:ident::$tool:ident,)*) => {
        /// One of Inkgate's own tools.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Tool {
            $(#[doc = concat!("The tool whose input is `", stringify!($tool), "`.")] $tool,)*
        }

        impl Tool {
            /// Every tool, in the order that clients list them.
            pub const ALL: &[Self] = &[$(Self::$tool),*];

            /// Who answers it.
            pub fn route(self) -> Route {
                match self { $(Self::$tool => Route::$route,)* }
            }

            pub(crate) fn facts(self) -> Facts {
                match self { $(Self::$tool => Facts::of::<$module::$tool>(),)* }
            }

            pub(crate) fn input_schema(self, generator: SchemaGenerator) -> Schema {
                match self { $(Self::$tool => root_schema::<$module::$tool>(generator),)* }
            }
        }
    };
}

tools! {
    Hub: bridge::RequestAccess,
    Hub: bridge::ListAccess,
    Anyone: draw::Describe,
    Board: draw::GetState,
    Board: draw::ValidateBatch,
    Board: draw::ApplyBatch,
    Board: draw::GetPreview,
    Board: draw::DrawDiagram,
    Board: draw::DrawSlides,
    Board: cells::CanvasWrite,
    Board: cells::CanvasRender,
    Board: cells::CanvasErase,
    Board: cells::CanvasFill,
    Board: cells::CanvasRead,
    Board: cells::CanvasSearch,
    Board: cells::CanvasUndo,
    Board: cells::CanvasManage,
    File: files::FileOpen,
    File: files::FileExport,
    Page: page::PageRead,
    Page: page::PageOutline,
    Page: page::PageAct,
    Hub: notes::NotesWait,
    Hub: notes::NoteReply,
    Hub: bridge::PageToolsList,
    Hub: bridge::PageToolCall,
}

impl Tool {
    /// The tool with this MCP name.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|tool| tool.name() == name)
    }

    /// Its name over MCP and WebMCP.
    pub fn name(self) -> &'static str {
        self.facts().name
    }

    /// Its name on `window.calcbeDrawAgent`, if it has one.
    pub fn method(self) -> Option<&'static str> {
        self.facts().method
    }

    /// Whether it needs the permission for notes.
    pub fn is_for_notes(self) -> bool {
        matches!(self, Self::NotesWait | Self::NoteReply)
    }

    /// Whether it can change anything.
    pub fn edits(self) -> bool {
        self.effect() != Effect::Reads
    }

    /// The most that a call can do.
    pub fn effect(self) -> Effect {
        self.facts().effect
    }

    /// Whether it reaches past Inkgate's own boards, to a web page.
    pub fn is_open_world(self) -> bool {
        self.facts().open_world
    }
}

fn root_schema<Input: JsonSchema>(generator: SchemaGenerator) -> Schema {
    generator.into_root_schema_for::<Input>()
}
