//! JSON, as the domain's types are read and stored.

use serde::{Deserialize, Deserializer, Serialize, de::DeserializeOwned};
use serde_json::Value;

const BYTES_PER_VALUE: usize = 32;

/// A JSON object.
pub type Json = serde_json::Map<String, Value>;

/// Parses JSON that this server wrote. Its envelopes add a few levels to values that were accepted
/// at up to 128, so the parser's own depth limit would refuse what was validly stored.
pub fn from_stored<T: DeserializeOwned>(bytes: &[u8]) -> serde_json::Result<T> {
    let mut parser = serde_json::Deserializer::from_slice(bytes);
    parser.disable_recursion_limit();
    T::deserialize(&mut parser)
}

/// Serializes one of the domain's types.
pub fn to_stored<T: Serialize>(value: &T) -> Vec<u8> {
    serde_json::to_vec(value).expect("domain types have string keys and infallible serializers")
}

/// For `deserialize_with`: tells a field that is null from one that is left out.
pub fn keep_null<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

/// The elements of an array, and none of anything else.
pub fn elements(array: &Value) -> &[Value] {
    array.as_array().map_or(&[], Vec::as_slice)
}

/// About what a parsed value takes. Many short values take far more than their text.
pub fn bytes_in_memory(value: &Value) -> usize {
    let contents = match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(bytes_in_memory).sum(),
        Value::Object(fields) => fields.iter().map(|(key, field)| key.len() + bytes_in_memory(field)).sum(),
        _ => 0,
    };
    BYTES_PER_VALUE + contents
}
