//! The table of permissions. The form, `request_access`, the checks' messages and the manual all
//! come from it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

macro_rules! permissions {
    ($($permission:ident {
        name: $name:literal,
        state_flag: $state_flag:expr,
        label: $label:literal,
        hint: $hint:literal,
        gloss: $gloss:literal,
        manual: $manual:literal,
    })*) => {
        /// What a client can ask for, and the person can allow.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
        #[expect(missing_docs, reason = "a comment on a variant would be listed to every model")]
        pub enum Permission {
            $(#[serde(rename = $name)] $permission,)*
        }

        impl Permission {
            /// Every permission, in the form's order.
            pub const ALL: &[Self] = &[$(Self::$permission),*];

            /// What each name means, for a model.
            pub const GLOSSARY: &str = concat!($($name, ": ", $gloss, ". "),*).trim_ascii_end();

            /// Its name in `request_access`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$permission => $name,)* }
            }

            /// The field of `getState`'s `grant` that says whether it is on, if one does.
            pub fn state_flag(self) -> Option<&'static str> {
                match self { $(Self::$permission => $state_flag,)* }
            }

            /// Its label in the form, which outside programs rely on.
            pub fn label(self) -> &'static str {
                match self { $(Self::$permission => $label,)* }
            }

            /// The line under its label.
            pub fn hint(self) -> &'static str {
                match self { $(Self::$permission => $hint,)* }
            }

            /// What it allows, in the manual's Markdown.
            pub fn manual(self) -> &'static str {
                match self { $(Self::$permission => $manual,)* }
            }
        }
    };
}

permissions! {
    Create {
        name: "create",
        state_flag: Some("allowCreate"),
        label: "Create objects",
        hint: "Draw, and change what it drew",
        gloss: "draw, and edit what you drew",
        manual: "Create objects, and read and edit those. That includes what a client of the same name [drew on the project before](draw-api.md#earlier-work). Rename a board that holds nothing else",
    }
    EditSelected {
        name: "editSelected",
        state_flag: Some("allowEditSelected"),
        label: "Edit selected objects",
        hint: "See and change the objects that you select",
        gloss: "the person's selection",
        manual: "Read and edit the objects that are [selected](#which-selection) at the moment of Allow",
    }
    EditAll {
        name: "editAll",
        state_flag: Some("allowEditAll"),
        label: "Edit all objects",
        hint: "See, change and delete anything visible",
        gloss: "every object",
        manual: "Read and edit every visible object, later ones too, and rename the board",
    }
    CanvasRead {
        name: "canvasRead",
        state_flag: Some("allowCanvasRead"),
        label: "Read the whole canvas",
        hint: "See everything visible on the board",
        gloss: "see the whole board",
        manual: "Read every visible object and cell",
    }
    ReferenceRead {
        name: "referenceRead",
        state_flag: Some("allowReferenceRead"),
        label: "Read the reference image",
        hint: "See the picture behind your drawing",
        gloss: "the picture behind it",
        manual: "See the reference image in previews",
    }
    Cells {
        name: "cells",
        state_flag: None,
        label: "Read and write cells",
        hint: "Text diagrams and tables, in a grid of characters",
        gloss: "the canvas_* text grid",
        manual: "All cells, or the rectangle that is [selected](#which-selection) at the moment of Allow",
    }
    Notes {
        name: "notes",
        state_flag: None,
        label: "Get the notes I send",
        hint: "Read and answer those, and nothing else of the page or the board",
        gloss: "notes_wait and note_reply",
        manual: "Read and answer the [notes that you send](notes.md) to it, and nothing else of the page or the board. Never for \"This page\"",
    }
    PageRead {
        name: "pageRead",
        state_flag: Some("allowPageRead"),
        label: "See the page",
        hint: "Its text and controls, and pictures of this tab",
        gloss: "see the web page",
        manual: "[Read the page](reading-pages.md), anchor marks to its elements, and get [pictures of the tab](pages.md#see-the-page). Never for \"This page\"",
    }
    PageAct {
        name: "pageAct",
        state_flag: None,
        label: "Click and type",
        hint: "Use the page as you would, and see what is in its fields",
        gloss: "click and type on it",
        manual: "[Use the page](using-pages.md), and read the values of ordinary fields. It includes \"See the page\". Never for \"This page\"",
    }
    PageTools {
        name: "pageTools",
        state_flag: None,
        label: "This site's own tools",
        hint: "Let an AI use actions that this site offers",
        gloss: "call its own tools",
        manual: "Call the tools that are ticked under it, at once or after asking you. See [page tools](page-tools.md)",
    }
}

impl Permission {
    /// Those that have one checkbox each.
    pub fn with_checkboxes() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|permission| *permission != Self::PageTools)
    }

    /// Whether it is about the page itself, and so needs no board.
    pub fn is_of_page(self) -> bool {
        matches!(self, Self::Notes | Self::PageRead | Self::PageAct)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_has_the_table() {
        let row =
            |it: &Permission| format!("| {} | `{}` | {} |\n", it.label(), it.name(), it.manual());
        let table: String = Permission::ALL.iter().map(row).collect();
        let manual = include_str!("../../../../docs/permissions.md");
        assert!(
            manual.contains(&format!("---|\n{table}\n")),
            "docs/permissions.md lacks:\n{table}"
        );
    }
}
