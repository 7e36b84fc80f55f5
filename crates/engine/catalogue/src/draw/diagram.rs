//! `drawDiagram`.

use inkgate_diagram::{Direction, EdgeOutline, GroupOutline, NodeOutline};
use inkgate_document::PageId;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Definition, Effect};

/// A diagram, as Mermaid or as lists.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct DrawDiagram {
    /// Any kind: flowchart, sequenceDiagram, erDiagram, gantt, pie…
    pub mermaid: Option<String>,
    /// A Mermaid file's path, instead of mermaid
    pub source_ref: Option<String>,
    pub nodes: Option<Vec<NodeOutline>>,
    /// fromHead and toHead as in draw_apply_batch
    pub edges: Option<Vec<EdgeOutline>>,
    pub groups: Option<Vec<GroupOutline>>,
    pub direction: Option<Direction>,
    /// Top left [x, y]; default: a free place
    pub at: Option<Corner>,
    pub id: Option<String>,
    pub request_id: Option<String>,
    pub page_id: Option<PageId>,
    pub canvas_id: Option<String>,
}

/// Cells are placed by a pair and objects by `x` and `y`, so a client may well write either.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields, expecting = "a place is [x, y]")]
pub enum Corner {
    Pair([f64; 2]),
    Named { x: f64, y: f64 },
}

impl Definition for DrawDiagram {
    const NAME: &str = "draw_diagram";
    const TITLE: &str = "Draw a diagram";
    const EFFECT: Effect = Effect::Changes;
    const METHOD: Option<&str> = Some("drawDiagram");
    const DESCRIPTION: &str = "Lays out a diagram as editable shapes and bound connectors, with no \
        coordinates or prior read: prefer it for any boxes and arrows. Give mermaid, or nodes, \
        edges and groups. Needs create. The same id again updates it, also in a later session, \
        keeping the person's moves and styles.";
}
