//! Merges an agent's `provider_options` into a request.

use serde_json::Value;

use crate::domain::Json;

/// Objects merge, lists grow, and other values replace ours. TOML has no null, so `false` in place of
/// an object or a list removes it.
pub fn merge(body: &mut Value, options: &Json) {
    let Value::Object(body) = body else { return };
    for (key, option) in options {
        match (body.get_mut(key), option) {
            (Some(ours @ Value::Object(_)), Value::Object(theirs)) => merge(ours, theirs),
            (Some(Value::Array(ours)), Value::Array(theirs)) => ours.extend_from_slice(theirs),
            (Some(Value::Object(_) | Value::Array(_)), Value::Bool(false)) => drop(body.shift_remove(key)),
            _ => drop(body.insert(key.clone(), option.clone())),
        }
    }
}
