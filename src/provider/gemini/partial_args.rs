//! Vertex AI can stream a call's arguments as values at JSON paths. This puts them together.

use serde_json::Value;

use crate::{domain::Json, provider::wire::string};

/// The JSON parser accepts no deeper nesting.
const MAX_DEPTH: usize = 120;

/// Applies one fragment, or returns `None` if its path is malformed or contradicts an earlier one.
pub fn apply(arguments: &mut Value, fragment: &Value) -> Option<()> {
    let target = locate(arguments, string(fragment, "jsonPath")?.strip_prefix('$')?)?;
    match (target, fragment["stringValue"].as_str()) {
        (Value::String(text), Some(more)) => text.push_str(more),
        (target, _) => {
            let value = ["stringValue", "numberValue", "boolValue"].iter().find_map(|key| fragment.get(key));
            *target = value.map_or(target.take(), Value::clone);
        }
    }
    Some(())
}

/// Follows steps such as `.city`, `['first name']` and `[0]`, and makes what is missing on the way.
fn locate<'a>(mut value: &'a mut Value, mut path: &str) -> Option<&'a mut Value> {
    for _ in 0..MAX_DEPTH {
        if path.is_empty() {
            return Some(value);
        }
        let key;
        if let Some(rest) = path.strip_prefix('.') {
            (key, path) = rest.split_at(rest.find(['.', '[']).unwrap_or(rest.len()));
        } else if let Some(rest) = path.strip_prefix("['") {
            (key, path) = rest.split_once("']")?;
        } else if let Some(rest) = path.strip_prefix("[\"") {
            (key, path) = rest.split_once("\"]")?;
        } else {
            let (index, rest) = path.strip_prefix('[')?.split_once(']')?;
            value = element(value, index.parse().ok()?)?;
            path = rest;
            continue;
        }
        if value.is_null() {
            *value = Json::new().into();
        }
        value = value.as_object_mut()?.entry(key).or_insert(Value::Null);
    }
    None
}

/// A list grows by one at a time, so that an index cannot ask for gigabytes.
fn element(value: &mut Value, index: usize) -> Option<&mut Value> {
    if value.is_null() {
        *value = Value::Array(Vec::new());
    }
    let list = value.as_array_mut()?;
    if index == list.len() {
        list.push(Value::Null);
    }
    list.get_mut(index)
}
