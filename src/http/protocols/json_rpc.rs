//! What MCP and A2A share of JSON-RPC.

use serde_json::Value;

/// Each event of a stream repeats its request's id, so a long one would be held many times over.
const MAX_ID_BYTES: usize = 256;

/// `name` is that of the field.
pub fn check_id(name: &str, id: &Value) -> Result<(), String> {
    match id {
        Value::Null | Value::Number(_) => Ok(()),
        Value::String(text) if text.len() <= MAX_ID_BYTES => Ok(()),
        _ => Err(format!("{name}: must be a number, or a string of at most {MAX_ID_BYTES} bytes")),
    }
}
