//! Structured output, for which Anthropic takes a subset of JSON Schema and refuses the rest.

use serde_json::{Value, json};

use crate::{domain::Json, provider::wire::schema};

const SUPPORTED: &str = "$defs definitions $ref type title description default enum const anyOf allOf \
    properties required additionalProperties items";

/// Returns the schema in that subset, with other constraints moved into descriptions for the model to read.
/// Returns `None` for a schema with a free-form object, which the subset would force to be empty.
pub fn format(original: &Value) -> Option<Value> {
    let mut fitted = original.clone();
    let mut expressible = true;
    schema::walk(&mut fitted, &mut |schema| {
        schema.shift_remove("$schema");
        if !schema.contains_key("anyOf")
            && let Some(variants) = schema.shift_remove("oneOf")
        {
            schema.insert("anyOf".into(), variants);
        }
        if schema::is_object(schema) {
            let others = schema.insert("additionalProperties".into(), false.into());
            expressible &= match others {
                Some(Value::Bool(false)) => true,
                Some(Value::Object(others)) if !others.is_empty() => false,
                _ => schema.contains_key("properties"),
            };
        }
        let (kept, moved): (Json, Json) = std::mem::take(schema)
            .into_iter()
            .partition(|(key, _)| SUPPORTED.split(' ').any(|known| known == key));
        *schema = kept;
        if !moved.is_empty() {
            let described = schema.get("description").and_then(Value::as_str).unwrap_or_default();
            let description = format!("{described} {}", Value::from(moved));
            schema.insert("description".into(), description.trim_start().into());
        }
    });
    expressible.then(|| json!({"type": "json_schema", "schema": fitted}))
}
