//! Reads a call's arguments, which gateways repeat, or encode a second time.

use serde_json::{Deserializer, Value};

use crate::domain::{Json, surrogates::replace_halves};

/// Returns the one object that `text` holds, perhaps several times. An empty object before it is ignored.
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
