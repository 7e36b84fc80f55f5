//! Reading JSON so that every fault is reported at once, each with its place.

use std::fmt::{self, Write};

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::Segment;

/// Each fault costs another pass over the value, so only this many are looked for in one.
const MAX_FAULTS_IN_A_VALUE: usize = 16;
/// A JSON object takes a hundred times its shortest text once it is built. No valid batch has this
/// many, and of a value with more only the first fault is told, by its line and column.
const MAX_OBJECTS_IN_A_VALUE: usize = 200_000;

type PlacedError = serde_path_to_error::Error<serde_json::Error>;

/// Something wrong at one place in a JSON value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Whether the value is wrong or only too large.
    pub kind: FaultKind,
    /// A JSON Pointer.
    pub path: String,
    /// The cause.
    pub message: String,
}

/// The two kinds of [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// The value makes no sense there.
    Invalid,
    /// The value is past one of the [`limits`](crate::limits).
    TooLarge,
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path.as_str() {
            "" => formatter.write_str(&self.message),
            path => write!(formatter, "{path}: {}", self.message),
        }
    }
}

/// The faults found so far.
#[derive(Debug, Default)]
pub struct Faults(Vec<Fault>);

impl Faults {
    /// Notes a fault.
    pub fn add(&mut self, kind: FaultKind, path: impl fmt::Display, message: impl fmt::Display) {
        self.0.push(Fault { kind, path: path.to_string(), message: message.to_string() });
    }

    /// Whether a fault is noted at `path` or inside it.
    pub fn has(&self, path: &str) -> bool {
        let mut inside = self.0.iter().filter_map(|fault| fault.path.strip_prefix(path));
        inside.any(|rest| rest.is_empty() || rest.starts_with('/'))
    }

    /// Runs `check` on the part at `path`. The paths that it reports start there.
    pub fn within<T>(&mut self, path: impl fmt::Display, check: impl FnOnce(&mut Self) -> T) -> T {
        let known = self.0.len();
        let result = check(self);
        for fault in &mut self.0[known..] {
            fault.path = format!("{path}{}", fault.path);
        }
        result
    }

    /// Parses `json`, noting each field at fault. Where the rest makes a value without those
    /// fields, it is returned, so that later checks can report their faults too.
    pub fn read<T: DeserializeOwned>(&mut self, json: &str) -> Option<T> {
        let error = match serde_json::from_str(json) {
            Ok(parsed) => return Some(parsed),
            Err(error) => error,
        };
        // Each kind of deserializer is another copy of every type's code in the wasm, so there are
        // only these two.
        let mut parsed = None;
        self.salvage(json, &error, &mut |value| {
            serde_path_to_error::deserialize(value).map(|salvaged| parsed = Some(salvaged))
        });
        parsed
    }

    /// Notes and drops the fields at fault, until `parse` takes what is left.
    fn salvage(
        &mut self,
        json: &str,
        first: &serde_json::Error,
        parse: &mut dyn FnMut(&Value) -> Result<(), PlacedError>,
    ) -> Option<()> {
        if json.matches('{').nth(MAX_OBJECTS_IN_A_VALUE).is_some() {
            self.add(FaultKind::Invalid, "", format_args!("{:.300}", first.to_string()));
            return None;
        }
        let mut value: Value = serde_json::from_str(json)
            .inspect_err(|error| self.add(FaultKind::Invalid, "", error))
            .ok()?;
        let mut dropped = Vec::new();
        while dropped.len() < MAX_FAULTS_IN_A_VALUE {
            let Err(error) = parse(&value) else { return Some(()) };
            dropped.push(self.drop_field(&mut value, &error, &dropped)?);
        }
        None
    }

    /// Notes `error`, takes the field that holds it out of `value`, and returns that field's path.
    fn drop_field(
        &mut self,
        value: &mut Value,
        error: &PlacedError,
        dropped: &[String],
    ) -> Option<String> {
        let message = format!("{:.300}", error.inner().to_string());
        let segments: Vec<_> = error.path().iter().collect();
        if let Some(field) = message.strip_prefix("missing field `") {
            let path = format!("{}/{}", pointer(&segments), field.trim_end_matches('`'));
            if !dropped.contains(&path) {
                self.add(FaultKind::Invalid, path, message);
            }
            return None;
        }
        self.add(FaultKind::Invalid, format_args!("{:.300}", pointer(&segments)), message);
        let (depth, key) = segments.iter().enumerate().rev().find_map(|(depth, at)| match at {
            Segment::Map { key } => Some((depth, key)),
            _ => None,
        })?;
        value.pointer_mut(&pointer(&segments[..depth]))?.as_object_mut()?.remove(key)?;
        Some(pointer(&segments[..=depth]))
    }

    /// `value` if nothing is at fault.
    pub fn or<T>(self, value: Option<T>) -> Result<T, Vec<Fault>> {
        value.filter(|_| self.0.is_empty()).ok_or(self.0)
    }

    /// The faults, in the order they were found.
    pub fn into_vec(self) -> Vec<Fault> {
        self.0
    }
}

fn pointer(segments: &[&Segment]) -> String {
    segments.iter().fold(String::new(), |mut pointer, segment| {
        // Writing to a string cannot fail.
        let _ = match segment {
            Segment::Seq { index } => write!(pointer, "/{index}"),
            Segment::Map { key } | Segment::Enum { variant: key } => {
                write!(pointer, "/{}", key.replace('~', "~0").replace('/', "~1"))
            }
            Segment::Unknown => Ok(()),
        };
        pointer
    })
}
