//! A call's arguments: their limits, their fingerprint, and reading them.

use std::cell::Cell;
use std::fmt;

use inkgate_document::Faults;
use inkgate_protocol::{ErrorCode, MAX_MESSAGE_BYTES, ToolError, ToolResult};
use serde::de::{self, DeserializeOwned, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::Tool;
use crate::diagnostic::refusal;

/// How many levels of arrays and objects a request may have.
pub(crate) const MAX_DEPTH: u64 = 64;

/// A JSON object that is no deeper than a request may be.
#[derive(Debug)]
pub struct Arguments<Json = String> {
    json: Json,
    hash: u64,
    hash_without_request_id: u64,
}

/// Reads a tool's input, with an error that names each field at fault.
pub fn read_arguments<Input: DeserializeOwned>(json: &str) -> ToolResult<Input> {
    check_size(json)?;
    Arguments::new(json)?.read()
}

/// Refuses arguments that are too long for a client to send.
pub fn check_size(json: &str) -> ToolResult<()> {
    let refusal = || too_large(&format!("The request is over {MAX_MESSAGE_BYTES} bytes"));
    (json.len() <= MAX_MESSAGE_BYTES).then_some(()).ok_or_else(refusal)
}

fn too_large(cause: &str) -> ToolError {
    ToolError::new(ErrorCode::LimitExceeded, format!("{cause}. Split it."))
}

impl<Json: AsRef<str>> Arguments<Json> {
    /// Checks `json`. No arguments are an empty object.
    pub fn new(source: Json) -> ToolResult<Self> {
        let json = or_empty(source.as_ref());
        let invalid = |message| ToolError::new(ErrorCode::InvalidInput, message);
        let too_deep = Cell::new(false);
        let without_request_id = Cell::new(0);
        let hasher =
            Hasher { depth: 0, too_deep: &too_deep, without_request_id: &without_request_id };
        match hasher.deserialize(&mut serde_json::Deserializer::from_str(json)) {
            Ok(hash) if json.trim_start().starts_with('{') => {
                Ok(Self { json: source, hash, hash_without_request_id: without_request_id.get() })
            }
            Ok(_) => Err(invalid("The arguments must be a JSON object.".to_owned())),
            Err(_) if too_deep.get() => {
                Err(too_large(&format!("The request is over {MAX_DEPTH} levels deep")))
            }
            Err(error) => Err(invalid(format!("The arguments are not valid JSON: {error}."))),
        }
    }

    /// The JSON as it came.
    pub fn into_json(self) -> Json {
        self.json
    }

    /// The same for the same call, however its JSON is spaced and its keys are ordered.
    pub fn fingerprint(&self, tool: Tool) -> u64 {
        // A batch is checked by one tool and applied by the other.
        let tool = if tool == Tool::ValidateBatch { Tool::ApplyBatch } else { tool };
        xxh3_64_with_seed(tool.name().as_bytes(), self.hash)
    }

    /// The same for calls that differ at most in their `requestId`.
    pub fn fingerprint_without_request_id(&self) -> u64 {
        self.hash_without_request_id
    }

    /// Reads them as a tool's input, with an error that names each field at fault.
    pub fn read<Input: DeserializeOwned>(&self) -> ToolResult<Input> {
        let mut faults = Faults::default();
        let input = faults.read(or_empty(self.json.as_ref()));
        faults.or(input).map_err(|faults| refusal(faults.into_iter().map(Into::into).collect()))
    }
}

fn or_empty(json: &str) -> &str {
    if matches!(json, "" | "null") { "{}" } else { json }
}

/// Hashes a JSON value as it is parsed, without building it.
#[derive(Clone, Copy)]
struct Hasher<'a> {
    depth: u64,
    too_deep: &'a Cell<bool>,
    /// Takes the hash of the outermost object without that field.
    without_request_id: &'a Cell<u64>,
}

impl Hasher<'_> {
    fn inside<E: de::Error>(self) -> Result<Self, E> {
        if self.depth == MAX_DEPTH {
            self.too_deep.set(true);
            return Err(E::custom("too deep"));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }
}

fn hash_text(text: &str) -> u64 {
    xxh3_64_with_seed(text.as_bytes(), b'"'.into())
}

fn chain(first: u64, next: u64) -> u64 {
    xxh3_64_with_seed(&next.to_le_bytes(), first)
}

impl<'de> DeserializeSeed<'de> for Hasher<'_> {
    type Value = u64;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<u64, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Hasher<'_> {
    type Value = u64;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<u64, E> {
        Ok(0)
    }

    fn visit_bool<E>(self, value: bool) -> Result<u64, E> {
        Ok(chain(b'?'.into(), value.into()))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<u64, E> {
        self.visit_f64(value as f64)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<u64, E> {
        self.visit_f64(value as f64)
    }

    fn visit_f64<E>(self, value: f64) -> Result<u64, E> {
        Ok(chain(b'#'.into(), value.to_bits()))
    }

    fn visit_str<E>(self, value: &str) -> Result<u64, E> {
        Ok(hash_text(value))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<u64, A::Error> {
        let (inner, mut hash) = (self.inside()?, b'['.into());
        while let Some(item) = items.next_element_seed(inner)? {
            hash = chain(hash, item);
        }
        Ok(hash)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<u64, A::Error> {
        let (inner, mut sum) = (self.inside()?, 0_u64);
        while let Some((key, value)) = entries.next_entry_seed(inner, inner)? {
            sum = sum.wrapping_add(chain(key, value));
            if self.depth == 0 && key != hash_text("requestId") {
                self.without_request_id.update(|sum| sum.wrapping_add(chain(key, value)));
            }
        }
        Ok(chain(b'{'.into(), sum))
    }
}
