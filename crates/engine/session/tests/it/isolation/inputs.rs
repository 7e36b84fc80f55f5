//! Arguments for any tool, drawn from its schema and from words that mean something on the board.

use inkgate_catalogue::Tool;
use inkgate_catalogue::draw::Batch;
use serde_json::{Map, Value, json};

use super::Dice;
use super::scope::THIS_PAGE;
use super::shared::{ASSETS, ZONE, picture};
use super::twins::Twins;

/// That a taken id cannot be created is a stated exception, so no secret has one of these.
const NEW_IDS: [&str; 5] = ["new-0", "new-1", "new-2", "new-3", "shared-0"];
/// The ids of secrets, and of nothing.
const OTHER_IDS: [&str; 4] = ["secret-0", "secret-1", "secret-2", "none"];
/// Versions of one deck, and another.
const DECKS: [&str; 4] = ["# A\n***\n## B\nb", "# A\n***\n## B\nc\n***\nd", "# A", "e"];

pub(super) struct Inputs {
    schemas: Value,
}

impl Inputs {
    pub(super) fn new() -> Self {
        Self { schemas: inkgate_catalogue::schemas().remove("tools").unwrap() }
    }

    pub(super) fn draw(&self, tool: Tool, twins: &mut Twins) -> Value {
        let root = &self.schemas[tool.name()];
        let mut ids: Vec<Value> = twins.shared_ids(false).iter().map(|id| json!(id)).collect();
        ids.extend(twins.state["editableIds"].as_array().unwrap().iter().cloned());
        let (state, is_tied) = (&twins.state, twins.tracker.is_some());
        let is_page = twins.scope.client == THIS_PAGE;
        let mut drawing = Drawing {
            root,
            dice: &mut twins.dice,
            operations: &twins.operations,
            state,
            ids,
            is_tied,
        };
        let mut input = drawing.value("", root);
        if matches!(tool, Tool::ApplyBatch | Tool::ValidateBatch)
            && (is_page || drawing.dice.one_in(2))
        {
            for field in Batch::FULL_FORM {
                input[field] = drawing.value(field, &root["properties"][field]);
            }
        }
        if tool == Tool::CanvasManage {
            drawing.fit_to_action(input.as_object_mut().unwrap());
        }
        input
    }
}

struct Drawing<'a> {
    root: &'a Value,
    dice: &'a mut Dice,
    state: &'a Value,
    ids: Vec<Value>,
    operations: &'a [Value],
    /// Whether a mark follows an element. Rounding would then tell the boards apart once a client
    /// lines it up, and an elbow's way is not the same after going there and back.
    is_tied: bool,
}

impl Drawing<'_> {
    fn value(&mut self, field: &str, schema: &Value) -> Value {
        if let Some(word) = self.word(field) {
            return word;
        }
        if let Some(reference) = schema["$ref"].as_str() {
            return self.value(field, self.root.pointer(&reference[1..]).unwrap());
        }
        let choices = ["enum", "oneOf", "anyOf"].iter().find_map(|key| schema[key].as_array());
        let choices: Vec<_> =
            choices.into_iter().flatten().filter(|it| it["type"] != "null").collect();
        let kind = schema["type"].as_str().or(schema["type"][0].as_str());
        match kind {
            _ if schema.get("const").is_some() => schema["const"].clone(),
            Some("object") if schema["properties"].is_object() || choices.is_empty() => {
                let mut fields = self.fields(schema);
                if !choices.is_empty() {
                    let variant = self.dice.pick(&choices);
                    fields.append(&mut self.fields(variant));
                }
                fields.into()
            }
            _ if !choices.is_empty() => match self.dice.pick(&choices) {
                variant @ Value::Object(_) => self.value(field, variant),
                choice => choice.clone(),
            },
            Some("array") => {
                let count =
                    schema["minItems"].as_u64().map_or(1 + self.dice.below(2), |it| it as usize);
                let item = schema["prefixItems"].get(0).unwrap_or(&schema["items"]);
                (0..count).map(|_| self.value(field.trim_end_matches('s'), item)).collect()
            }
            Some("boolean") => self.dice.one_in(2).into(),
            Some("integer") => (1 + self.dice.below(10)).into(),
            Some("number") => (1 + self.dice.below(300)).into(),
            _ => self.dice.pick(&["a", "SECRET", "認証 b", "S"]).into(),
        }
    }

    fn fields(&mut self, schema: &Value) -> Map<String, Value> {
        let is_required =
            |name: &str| schema["required"].as_array().is_some_and(|it| it.contains(&name.into()));
        let names_diagram = schema["properties"]["mermaid"].is_object() && !self.dice.one_in(4);
        let is_wanted = |name: &str| {
            ["content", "source", "mermaid", "markdown", "maxSize"].contains(&name)
                || (name == "id" && names_diagram)
        };
        let mut fields = Map::new();
        for (name, field) in schema["properties"].as_object().into_iter().flatten() {
            let is_barred = name == "sourceRef" || (self.is_tied && name == "via");
            // Some fields exclude each other, so one that is not wanted must be rare.
            let rarity =
                if field["type"] == "array" || field["type"][0] == "array" { 9 } else { 5 };
            if is_required(name) || is_wanted(name) || (!is_barred && self.dice.one_in(rarity)) {
                fields.insert(name.clone(), self.value(name, field));
            }
        }
        fields
    }

    /// A value that a field of this name accepts, where its type alone would seldom find one.
    fn word(&mut self, field: &str) -> Option<Value> {
        let (dice, revision) = (&mut *self.dice, self.state["revision"].as_u64().unwrap() as usize);
        Some(match field {
            "id" if self.root["properties"]["mermaid"].is_object() => {
                format!("diagram-{}", dice.below(2)).into()
            }
            "id" if self.ids.is_empty() || dice.one_in(4) => dice.pick(&OTHER_IDS).into(),
            "id" => dice.pick(&self.ids),
            "index" => dice.below(3).into(),
            "protocolVersion" => 1.into(),
            "canvasId" | "documentId" => self.state["documentId"].clone(),
            "grantId" => self.state["grant"]["id"].clone(),
            "contextRevision" => self.state[field].clone(),
            "expectedRevision" if dice.one_in(10) => dice.below(revision + 1).into(),
            "expectedRevision" => revision.into(),
            "viewport" => dice.pick(&[[0, 0, 20, 9], [1, 6, 4, 3], [0, 0, 5_000, 5]]).into(),
            "groupId" => dice.pick(&["shared-group", "secret-group"]).into(),
            "subgroup" => dice.pick(&["shared-subgroup", "secret-subgroup"]).into(),
            "asset" => json!(picture(dice.pick(&ASSETS)).id()),
            "pageId" => dice.pick(&["page-1", "page-2", "page-2", "page-3"]).into(),
            "operationId" => {
                let back = if dice.one_in(4) { dice.below(8) } else { dice.below(2) };
                self.operations.iter().nth_back(back).cloned().unwrap_or_else(|| "op-1".into())
            }
            "requestId" => format!("request-{}", dice.below(200)).into(),
            "stroke" | "fill" | "color" | "bgColor" | "textColor" => {
                dice.pick(&["red", "navy"]).into()
            }
            "opacity" | "scale" => 0.5.into(),
            "maxSize" => 32.into(),
            "commands" | "course" => json!([["M", 0, 0], ["L", dice.below(300), 90]]),
            "mermaid" => dice.pick(&["flowchart LR\na --> b", "flowchart TD\na"]).into(),
            "markdown" => dice.pick(&DECKS).into(),
            "operation" => return Some(self.operation()),
            _ => return None,
        })
    }

    /// An action refuses the fields of the others.
    fn fit_to_action(&mut self, input: &mut Map<String, Value>) {
        let fields: &[&str] = match input["action"].as_str().unwrap() {
            "rename" | "rename_page" => &["name"],
            "create_page" | "reorder_page" => &["index"],
            _ => &[],
        };
        for field in ["name", "index", "size"] {
            input.remove(field);
        }
        for &field in fields {
            input.insert(field.to_owned(), self.value(field, &self.root["properties"][field]));
        }
    }

    /// The schema lists every operation's fields side by side, and each takes only its own.
    fn operation(&mut self) -> Value {
        if !self.is_tied && self.dice.one_in(8) {
            let transform = json!({ "x": self.dice.below(60), "y": self.dice.below(60) });
            return json!({ "op": "update", "id": ZONE, "changes": { "transform": transform } });
        }
        let schema = &self.root["$defs"]["Operation"]["properties"];
        let op = match self.value("op", &schema["op"]) {
            op if self.is_tied && op == "arrange" => "create".into(),
            op => op,
        };
        let fields: &[&str] = match op.as_str().unwrap() {
            "create" | "replace" => &["object"],
            "update" => &["id", "object"],
            "delete" => &["id"],
            "reorder" => &["id", "to"],
            "arrange" => &["ids", "how"],
            other => panic!("say which fields `{other}` takes"),
        };
        let mut operation = json!({ "op": op });
        for field in fields {
            operation[field] = self.value(field, &schema[field]);
        }
        if op == "create" && self.dice.one_in(8) {
            let anchor = json!({ "quote": self.dice.pick(&["shared", "SECRET"]) });
            operation["object"] = json!({ "type": "highlight", "anchor": anchor });
        }
        if op == "create" {
            operation["object"]["id"] = self.dice.pick(&NEW_IDS).into();
        } else if op == "update" {
            let mut changes = operation.as_object_mut().unwrap().remove("object").unwrap();
            changes
                .as_object_mut()
                .unwrap()
                .retain(|name, _| !["id", "type", "geometry"].contains(&&**name));
            operation["changes"] = changes;
        }
        operation
    }
}
