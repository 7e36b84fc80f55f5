//! What a diagram says of an object that it drew.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

/// JSON that only the diagram's own code understands, kept as compact text.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Declared(Box<RawValue>);

impl Declared {
    /// `None` if `value` cannot be JSON.
    pub fn new(value: &impl Serialize) -> Option<Self> {
        Self::deserialize(serde_json::to_value(value).ok()?).ok()
    }

    /// `None` if it holds something else.
    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_str(self.0.get()).ok()
    }

    pub(crate) fn weight(&self) -> u64 {
        self.0.get().len() as u64
    }
}

/// Through a value, so that a file's spaces, line ends and order of fields make no difference.
impl<'de> Deserialize<'de> for Declared {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut value = Value::deserialize(from)?;
        // The binary's serde_json keeps the order that it reads, since merman asks for that.
        value.sort_all_objects();
        to_raw_value(&value).map(Self).map_err(Error::custom)
    }
}

impl PartialEq for Declared {
    fn eq(&self, other: &Self) -> bool {
        self.0.get() == other.0.get()
    }
}
