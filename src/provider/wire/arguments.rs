//! Reads a call's arguments, which gateways repeat, or encode a second time.

use serde_json::{Deserializer, Value};

use crate::domain::Json;
use crate::domain::surrogates::replace_halves;

/// The one object that `text` holds, however often. An empty one before it is a placeholder.
pub fn parse(text: &str) -> Option<Json> {
    let text = replace_halves(text.as_bytes());
    let mut found: Option<Json> = None;
    for value in Deserializer::from_slice(&text).into_iter() {
        let object = match value.ok()? {
            Value::Object(object) => object,
            Value::String(encoded) => serde_json::from_slice(&replace_halves(encoded.as_bytes())).ok()?,
            _ => return None,
        };
        if found.is_some_and(|earlier| !earlier.is_empty() && earlier != object) {
            return None;
        }
        found = Some(object);
    }
    found
}

/// Whether `fragment` only says again what has been `written`.
pub fn repeats(written: &str, fragment: &str) -> bool {
    written.trim_end().ends_with('}') && parse(fragment).is_some_and(|again| parse(written) == Some(again))
}
