//! Rewrites a page's JSON Schema into one that every model provider accepts.
//!
//! A provider refuses a whole request over one tool's schema, so only widely known keywords are
//! kept. The result may accept more than the original, which `page_tools_list` still gives.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

type Object = Map<String, Value>;

const DEEPEST: usize = 12;
const LONGEST_PROPERTY_NAME: usize = 64;
/// References are written out in place, up to this many bytes: one may be recursive, or multiply.
const MOST_REFERENCED: usize = 16 << 10;

const TYPES: [&str; 7] = ["string", "number", "integer", "boolean", "object", "array", "null"];
const TEXT_KEYWORDS: [&str; 3] = ["title", "description", "format"];
const NUMBER_KEYWORDS: [&str; 4] = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"];
const COUNT_KEYWORDS: [&str; 4] = ["minLength", "maxLength", "minItems", "maxItems"];

/// An object schema with `properties`, each of them typed, and no union at the top.
pub(super) fn portable(schema: &Value) -> Value {
    let mut rewriter = Rewriter { root: schema, budget: MOST_REFERENCED };
    let mut top = rewriter.flatten(schema, 0);
    // Of a union's branches, any property may be given and none has to be.
    for branch in branches(&top).to_vec() {
        add_properties(&mut top, &rewriter.flatten(&branch, 1));
    }
    top.retain(|keyword, _| ["properties", "required", "description"].contains(&keyword.as_str()));
    let mut portable = rewriter.typed(&top, "object", 0);
    describe_odd_names(&mut portable);
    portable
}

/// Anthropic's API refuses a top-level property with a name like a form's `user[name]`. A model
/// that is told of it in words can still pass it.
fn describe_odd_names(schema: &mut Value) {
    let is_plain = |name: &str| {
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte);
        (1..=LONGEST_PROPERTY_NAME).contains(&name.len()) && name.bytes().all(is_allowed)
    };
    let properties = schema["properties"].as_object().into_iter().flatten();
    let odd: Vec<_> = properties.map(|(name, _)| name.clone()).filter(|it| !is_plain(it)).collect();
    if odd.is_empty() {
        return;
    }
    let mut moved = json!({});
    if let Some(properties) = schema["properties"].as_object_mut() {
        moved["properties"] = odd.iter().filter_map(|it| properties.remove_entry(it)).collect();
    }
    if let Some(Value::Array(required)) = schema.get_mut("required") {
        moved["required"] =
            required.extract_if(.., |it| !it.as_str().is_some_and(is_plain)).collect();
    }
    add_words(schema, &format!("It also takes, beside the others: {moved}"));
}

/// Adds to a schema's description.
pub(super) fn add_words(schema: &mut Value, words: &str) {
    let own = schema["description"].as_str();
    schema["description"] = own.map_or(words.to_owned(), |own| format!("{own} {words}")).into();
}

struct Rewriter<'a> {
    root: &'a Value,
    budget: usize,
}

impl Rewriter<'_> {
    /// `schema` with its `$ref` and `allOf` merged into it.
    fn flatten(&mut self, schema: &Value, depth: usize) -> Object {
        let Some(schema) = schema.as_object().filter(|_| depth <= DEEPEST) else {
            return Object::new();
        };
        let reference = schema.get("$ref").and_then(Value::as_str);
        let target = reference.and_then(|it| self.root.pointer(it.strip_prefix('#')?));
        let target = target.filter(|target| self.can_afford(target));
        let mut flat = schema.clone();
        for part in target.into_iter().chain(list(schema, "allOf")) {
            let part = self.flatten(part, depth + 1);
            add_properties(&mut flat, &part);
            let required = [list(&flat, "required"), list(&part, "required")].concat();
            flat.insert("required".into(), required.into());
            for (keyword, value) in part {
                flat.entry(keyword).or_insert(value);
            }
        }
        flat
    }

    fn can_afford(&mut self, schema: &Value) -> bool {
        if self.budget > 0 {
            self.budget = self.budget.saturating_sub(schema.to_string().len());
        }
        self.budget > 0
    }

    fn rewrite(&mut self, schema: &Value, depth: usize) -> Value {
        let schema = self.flatten(schema, depth);
        let mut options: Vec<_> =
            types_of(&schema).into_iter().map(|name| self.typed(&schema, name, depth)).collect();
        if options.is_empty() {
            let branches = branches(&schema).iter();
            options = branches.map(|branch| self.rewrite(branch, depth + 1)).collect();
        }
        let mut rewritten = match options.len() {
            0 => anything(),
            1 => options.remove(0),
            _ => json!({ "anyOf": options }),
        };
        if let Some(description) = schema.get("description").filter(|it| it.is_string()) {
            rewritten["description"] = description.clone();
        }
        // Each provider compiles a pattern in a dialect of its own, and refuses what that lacks.
        if let Some(pattern) = schema.get("pattern").and_then(Value::as_str) {
            add_words(&mut rewritten, &format!("Pattern: {pattern}"));
        }
        if let Some(default) = schema.get("default") {
            rewritten["default"] = default.clone();
        }
        rewritten
    }

    /// The part of `schema` that concerns values of one type.
    fn typed(&mut self, schema: &Object, name: &str, depth: usize) -> Value {
        let mut typed = json!({ "type": name });
        for (keyword, value) in schema {
            if (TEXT_KEYWORDS.contains(&keyword.as_str()) && value.is_string())
                || (NUMBER_KEYWORDS.contains(&keyword.as_str()) && value.is_number())
                || (COUNT_KEYWORDS.contains(&keyword.as_str()) && value.is_u64())
            {
                typed[keyword] = value.clone();
            }
        }
        let fits = |value: &&Value| type_of(value) == name || (name == "integer" && value.is_i64());
        // A form's options can share a value, which older drafts of JSON Schema forbid in a list.
        let mut seen = BTreeSet::new();
        let values = listed_values(schema).filter(fits);
        let values: Vec<_> = values.filter(|value| seen.insert(value.to_string())).collect();
        if !values.is_empty() {
            typed["enum"] = json!(values);
        }
        if name == "array" {
            typed["items"] = self.rewrite(schema.get("items").unwrap_or(&Value::Null), depth + 1);
        }
        if name == "object" {
            self.add_members(&mut typed, schema, depth);
        }
        typed
    }

    fn add_members(&mut self, typed: &mut Value, schema: &Object, depth: usize) {
        let properties = schema.get("properties").and_then(Value::as_object).into_iter().flatten();
        let properties: Object = (properties.filter(|(_, property)| **property != false))
            .map(|(name, property)| (name.clone(), self.rewrite(property, depth + 1)))
            .collect();
        let is_required = |name: &&String| list(schema, "required").iter().any(|it| it == *name);
        let required: Vec<_> = properties.keys().filter(is_required).collect();
        if !required.is_empty() {
            typed["required"] = json!(required);
        }
        if let Some(others) = schema.get("additionalProperties").filter(|it| it.is_object()) {
            typed["additionalProperties"] = self.rewrite(others, depth + 1);
        }
        typed["properties"] = properties.into();
    }
}

fn list<'a>(schema: &'a Object, keyword: &str) -> &'a [Value] {
    schema.get(keyword).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

fn branches(schema: &Object) -> &[Value] {
    Some(list(schema, "anyOf")).filter(|it| !it.is_empty()).unwrap_or(list(schema, "oneOf"))
}

/// The values that a schema allows by name, also as a union of constants.
fn listed_values(schema: &Object) -> impl Iterator<Item = &Value> {
    let constants: Option<Vec<_>> = branches(schema).iter().map(|it| it.get("const")).collect();
    let own = list(schema, "enum").iter().chain(schema.get("const"));
    let constants = constants.filter(|_| own.clone().next().is_none());
    own.chain(constants.into_iter().flatten())
}

/// Adds `other`'s properties. One that both have, and differently, becomes a union of the two.
fn add_properties(schema: &mut Object, other: &Object) {
    let Some(added) = other.get("properties").and_then(Value::as_object) else { return };
    let own = schema.get("properties").and_then(Value::as_object);
    let mut properties = own.cloned().unwrap_or_default();
    for (name, property) in added {
        match properties.entry(name).or_insert_with(|| property.clone()) {
            known if known == property => {}
            Value::Object(known) if known.len() == 1 && !list(known, "anyOf").is_empty() => {
                known["anyOf"] =
                    [list(known, "anyOf"), std::slice::from_ref(property)].concat().into();
            }
            known => *known = json!({ "anyOf": [known, property] }),
        }
    }
    schema.insert("properties".into(), properties.into());
}

/// The types that a schema states, or else implies.
fn types_of(schema: &Object) -> Vec<&'static str> {
    let stated = list(schema, "type").iter().chain(schema.get("type")).filter_map(Value::as_str);
    let states = |name: &&str| stated.clone().any(|it| it.eq_ignore_ascii_case(name));
    let implies = |name: &&str| {
        let keywords: &[&str] = match *name {
            "string" => &["pattern", "format", "minLength", "maxLength"],
            "number" => &NUMBER_KEYWORDS,
            "object" => &["properties"],
            "array" => &["items"],
            _ => &[],
        };
        keywords.iter().any(|keyword| schema.contains_key(*keyword))
            || listed_values(schema).any(|value| type_of(value) == *name)
    };
    let stated: Vec<_> = TYPES.into_iter().filter(states).collect();
    if stated.is_empty() { TYPES.into_iter().filter(implies).collect() } else { stated }
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

/// As near to "any value" as typed schemas come.
fn anything() -> Value {
    let mut options = vec![
        json!({ "type": "string" }),
        json!({ "type": "number" }),
        json!({ "type": "boolean" }),
        json!({ "type": "object", "properties": {} }),
    ];
    options.push(json!({ "type": "array", "items": { "anyOf": options } }));
    json!({ "anyOf": options })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_typed(schema: &Value) -> bool {
        match schema["type"].as_str() {
            Some("object") => schema["properties"].as_object().unwrap().values().all(is_typed),
            Some("array") => is_typed(&schema["items"]),
            Some(name) => TYPES.contains(&name),
            None => schema["anyOf"].as_array().is_some_and(|it| it.iter().all(is_typed)),
        }
    }

    #[test]
    fn a_plain_schema_is_kept_as_it_is() {
        let schema = json!({
            "type": "object",
            "properties": {
                "query": { "type": "string", "description": "What to find", "maxLength": 80 },
                "sizes": { "type": "array", "items": { "type": "integer", "enum": [1, 2] } },
                "exact": { "type": "boolean", "default": false },
            },
            "required": ["query"],
        });
        assert_eq!(portable(&schema), schema);
    }

    #[test]
    fn a_union_at_the_top_becomes_one_object() {
        let branch = |kind: &str, field: &str| {
            let properties = json!({ "kind": { "const": kind }, field: { "type": "number" } });
            json!({ "properties": properties, "required": ["kind", field] })
        };
        let schema = json!({ "oneOf": [branch("a", "x"), branch("b", "y"), branch("c", "y")] });
        let number = json!({ "type": "number" });
        let kind = json!({ "type": "string", "enum": ["a", "b", "c"] });
        let properties = json!({ "kind": kind, "x": number, "y": number });
        assert_eq!(portable(&schema), json!({ "type": "object", "properties": properties }));
    }

    #[test]
    fn what_a_provider_would_refuse_in_a_form_s_schema_is_put_in_words() {
        let properties = json!({
            "city": { "type": "string", "description": "Where.", "pattern": r"\p{L}+" },
            "seat": { "type": "string", "enum": ["", "in", ""] },
            "user[age]": { "type": "number" },
        });
        let schema = json!({ "properties": properties, "required": ["city", "user[age]"] });
        let moved = json!({ "properties": { "user[age]": { "type": "number" } }, "required": ["user[age]"] });
        let expected = json!({
            "type": "object",
            "description": format!("It also takes, beside the others: {moved}"),
            "properties": {
                "city": { "type": "string", "description": r"Where. Pattern: \p{L}+" },
                "seat": { "type": "string", "enum": ["", "in"] },
            },
            "required": ["city"],
        });
        assert_eq!(portable(&schema), expected);
    }

    #[test]
    fn references_are_written_out() {
        let point = json!({ "type": "object", "properties": { "x": { "type": "number" } } });
        let schema =
            json!({ "properties": { "at": { "$ref": "#/$defs/p" } }, "$defs": { "p": point } });
        assert_eq!(portable(&schema)["properties"]["at"], point);
    }

    #[test]
    fn whatever_a_page_sends_comes_out_typed_and_small() {
        let recursive = json!({ "$ref": "#" });
        let many: Object =
            (0..1000).map(|index| (format!("p{index}"), recursive.clone())).collect();
        for schema in [
            json!(null),
            json!("text"),
            json!({ "type": "string" }),
            json!({ "properties": [], "required": true }),
            json!({ "properties": { "a": true, "b": {}, "c": { "type": "Array" }, "d": 7 } }),
            json!({ "properties": { "a": { "type": ["string", "null"] }, "b": { "type": "date" } } }),
            json!({ "properties": { "a": { "$ref": "https://example.com/remote" } } }),
            json!({ "properties": { "a": recursive, "b": recursive, "c": recursive, "d": recursive } }),
            json!({ "properties": many }),
            json!({ "allOf": [recursive, recursive], "anyOf": [recursive, 3] }),
        ] {
            let rewritten = portable(&schema);
            assert!(rewritten["type"] == "object" && is_typed(&rewritten), "{schema}: {rewritten}");
            assert!(rewritten.to_string().len() < 500_000, "{schema}");
        }
    }
}
