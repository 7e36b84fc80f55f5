//! `validateBatch` and `applyBatch`.

use std::collections::BTreeMap;

use inkgate_document::{Arrangement, Id, Object, Order, PageId};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use crate::{Definition, Effect};

/// The most operations in one batch.
pub const MAX_OPERATIONS: usize = 10_000;

/// Operations on objects, and the state that they were written for. Each field that is given is
/// checked. "This page" must give them all, apart from the page and the canvas.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Batch {
    pub protocol_version: Option<u32>,
    pub document_id: Option<String>,
    pub session_id: Option<String>,
    pub request_id: Option<String>,
    pub expected_revision: Option<u64>,
    pub context_revision: Option<u64>,
    pub grant_id: Option<String>,
    /// create/replace {object}; update {id, changes: partial object}; delete {id};
    /// reorder {id, to}; arrange {ids, how}. A shape's text is centred unless it has align or
    /// verticalAlign (top|middle|bottom). Only a rect has radius or form: cylinder, hexagon,
    /// leanRight, leanLeft, trapezoid, funnel, subroutine, flag, document, note, person.
    /// A rect's rows (strings) go under its text: a tab starts a column, "---" is a divider. A connector has
    /// fromText, toText, fromHead and toHead: open, triangle, hollowTriangle, diamond, hollowDiamond,
    /// dot, exactlyOne, zeroOrOne, oneOrMany, zeroOrMany.
    /// A shape with zone: true carries what lies in it. subgroups nest inside groupId, outermost first.
    /// To mark page text: anchor {quote, selector?}; a highlight (type), rect or ellipse then needs
    /// no geometry
    #[schemars(with = "Vec<Operation>", length(max = MAX_OPERATIONS))]
    pub operations: Vec<Box<RawValue>>,
    pub page_id: Option<PageId>,
    pub canvas_id: Option<String>,
}

impl Batch {
    /// What "This page" must give beside `operations`.
    pub const FULL_FORM: [&str; 7] = [
        "protocolVersion",
        "documentId",
        "sessionId",
        "requestId",
        "expectedRevision",
        "contextRevision",
        "grantId",
    ];

    /// How a page's agent fills them in.
    pub(crate) const FULL_FORM_HINT: &str = "From draw_get_state take documentId, sessionId, \
        contextRevision, grantId (grant.id) and expectedRevision (revision; or the last edit's). \
        protocolVersion is 1. Use a new requestId for each edit; after outcome_unknown resend the \
        same batch.";
    /// What takes its place for every other client.
    pub(crate) const SHORT_FORM_HINT: &str = "Only operations is required. It fails if it would \
        overwrite an object that someone else changed since you read it. With a requestId, sending \
        it again edits nothing.";

    /// The first field of the full form that it lacks.
    pub fn missing_field(&self) -> Option<&'static str> {
        let given = [
            self.protocol_version.is_some(),
            self.document_id.is_some(),
            self.session_id.is_some(),
            self.request_id.is_some(),
            self.expected_revision.is_some(),
            self.context_revision.is_some(),
            self.grant_id.is_some(),
        ];
        Self::FULL_FORM.into_iter().zip(given).find_map(|(name, given)| (!given).then_some(name))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct ValidateBatch(pub Batch);

#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct ApplyBatch(pub Batch);

impl Definition for ValidateBatch {
    const NAME: &str = "draw_validate_batch";
    const TITLE: &str = "Check an edit of objects";
    const METHOD: Option<&str> = Some("validateBatch");
    const DESCRIPTION: &str = "A dry run of draw_apply_batch: returns valid, every fault \
        (diagnostics) and warnings. Optional, since a bad batch changes nothing.";
}

impl Definition for ApplyBatch {
    const NAME: &str = "draw_apply_batch";
    const TITLE: &str = "Edit objects";
    const EFFECT: Effect = Effect::Changes;
    const METHOD: Option<&str> = Some("applyBatch");
    const DESCRIPTION: &str = "Edits objects: all or nothing, one undo step. Fix the warnings \
        it returns.\n\
        Object: {id, type, geometry, style?: {stroke, fill (CSS colour or \"none\"), strokeWidth, \
        dash: dashed|dotted, textColor, bold, font: mono}, transform?: {x, y, scale, rotation \
        (degrees)}, opacity? (0-1), groupId?, label? (not drawn), \
        anchor?: {selector}}. Geometry by type, in px, y down:\n\
        rect, ellipse, diamond: {x, y, width, height, text? (wraps, grows the shape), \
        fontSize?, align?, verticalAlign?, radius?, form?}\n\
        text: {x, y (first baseline), text, fontSize, align?: left|center|right, maxWidth?}\n\
        connector: {from, to (each {id} to follow a shape, or {x, y}), route?: \
        straight|elbow|curved, arrowheads?: none|start|end|both, text?}\n\
        path: {commands: [[\"M\",x,y], [\"L\",x,y], [\"Q\",…], [\"C\",…], [\"Z\"]]}";
}

/// `create` and `replace` take `object`; `update` takes `id` and `changes`; `delete` takes `id`;
/// `reorder` takes `id` and `to`; `arrange` takes `ids` and `how`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an operation")]
pub struct Operation {
    pub op: Verb,
    #[schemars(with = "Option<Object>")]
    pub object: Option<Box<RawValue>>,
    pub id: Option<Id>,
    /// A partial object. `geometry`, `style` and `transform` merge by field; null resets a field.
    #[schemars(with = "Option<Map<String, Value>>")]
    pub changes: Option<Fields>,
    pub to: Option<Order>,
    pub ids: Option<Vec<Id>>,
    pub how: Option<Arrangement>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Verb {
    Create,
    Replace,
    Update,
    Delete,
    Reorder,
    Arrange,
}

/// A JSON object whose values are still text. As a tree they could take a hundred times as much.
pub type Fields = BTreeMap<String, Box<RawValue>>;
