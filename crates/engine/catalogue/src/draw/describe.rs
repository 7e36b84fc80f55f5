//! `describe`: the API's version, methods, limits and defaults.

use std::sync::LazyLock;

use inkgate_cells::{CELL_HEIGHT, CELL_WIDTH};
use inkgate_document::{Canvas, LINE_HEIGHT, Style, Text, Transform, limits};
use inkgate_protocol::{MAX_MESSAGE_BYTES, ToolResult, success};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{GetPreview, GetState, MAX_OPERATIONS, PROTOCOL_VERSION};
use crate::arguments::MAX_DEPTH;
use crate::{Definition, Tool, read_arguments};

/// Describes the API.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Describe {
    /// Add full JSON Schemas (long)
    #[serde(default)]
    schemas: bool,
    #[serde(rename = "canvasId")]
    #[schemars(skip)]
    _canvas: Option<String>,
}

impl Definition for Describe {
    const NAME: &str = "draw_describe";
    const TITLE: &str = "Describe the Draw API";
    const METHOD: Option<&str> = Some("describe");
    const DESCRIPTION: &str = "The API's version, methods, limits and defaults. Needs no grant.";
}

/// Answers `draw_describe`, which needs no board and says nothing about any.
pub fn describe(arguments: &str) -> ToolResult<String> {
    // Any page can ask in a loop, and deriving the schemas each time would hold up everyone else.
    static FULL: LazyLock<String> = LazyLock::new(|| description(true));
    let input: Describe = read_arguments(arguments)?;
    Ok(if input.schemas { FULL.clone() } else { description(false) })
}

fn description(with_schemas: bool) -> String {
    let mut fields = json!({
        "protocolVersion": PROTOCOL_VERSION,
        "methods": Tool::ALL.iter().filter_map(|tool| tool.method()).collect::<Vec<_>>(),
        "limits": {
            "operationsPerBatch": MAX_OPERATIONS,
            "objectsPerProject": limits::OBJECTS,
            "commandsPerPath": limits::PATH_COMMANDS,
            "messageBytes": MAX_MESSAGE_BYTES,
            "jsonDepth": MAX_DEPTH,
            "objectsPerStatePage": GetState::MAX_LIMIT,
            "previewSide": GetPreview::MAX_SIDE,
            "imagePixels": limits::IMAGE_PIXELS,
            "imageBytes": limits::IMAGE_BYTES,
            "coordinate": limits::COORDINATE,
            "idLength": limits::ID_LENGTH,
            "textLength": limits::TEXT_LENGTH,
            "quoteLength": limits::QUOTE_LENGTH,
            "cellsPerProject": limits::CELLS,
            "nodesPerDiagram": inkgate_diagram::limits::NODES,
            "edgesPerDiagram": inkgate_diagram::limits::EDGES,
        },
        "defaults": {
            "canvas": Canvas::default(),
            "label": "",
            "visible": true,
            "locked": false,
            "opacity": 1,
            "transform": Transform::default(),
            "style": Style::default(),
            "fontSize": Text::default_size(),
            "previewSide": GetPreview::DEFAULT_SIDE,
            "lineHeight": LINE_HEIGHT,
            "objectsPerStatePage": GetState::DEFAULT_LIMIT,
        },
        "cellSize": { "width": CELL_WIDTH, "height": CELL_HEIGHT },
    });
    if with_schemas {
        fields["schemas"] = json!(crate::schemas());
    }
    success(&fields)
}
