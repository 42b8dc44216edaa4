//! Fits a JSON Schema to what a provider can enforce. Answers are still validated against the original.

use serde_json::Value;

use super::elements;
use crate::domain::Json;

/// Keywords whose value maps names to schemas.
const NAMED: [&str; 4] = ["properties", "patternProperties", "$defs", "definitions"];
/// Keywords whose value is a schema or a list of them.
const NESTED: [&str; 6] = ["items", "prefixItems", "additionalProperties", "anyOf", "oneOf", "allOf"];

/// Visits a schema and then those inside it, but not data that only looks like one, such as a `default`.
pub fn walk(schema: &mut Value, visit: &mut impl FnMut(&mut Json)) {
    match schema {
        Value::Array(schemas) => schemas.iter_mut().for_each(|schema| walk(schema, visit)),
        Value::Object(schema) => {
            visit(schema);
            for (keyword, value) in schema {
                if NESTED.contains(&keyword.as_str()) {
                    walk(value, visit);
                } else if NAMED.contains(&keyword.as_str())
                    && let Value::Object(named) = value
                {
                    named.values_mut().for_each(|schema| walk(schema, visit));
                }
            }
        }
        _ => {}
    }
}

pub fn is_object(schema: &Json) -> bool {
    schema.contains_key("properties")
        || schema
            .get("type")
            .is_some_and(|kind| kind == "object" || elements(kind).iter().any(|k| k == "object"))
}

/// Whether OpenAI's strict mode takes the schema. It refuses others outright, so they go as guidance.
pub fn is_strict(schema: &Value) -> bool {
    const ALLOWED: &str = "$schema $defs definitions $ref type title description enum const anyOf properties \
        required additionalProperties items minItems maxItems pattern multipleOf minimum maximum \
        exclusiveMinimum exclusiveMaximum";
    let mut strict = schema["type"] == "object" && schema.get("anyOf").is_none();
    walk(&mut schema.clone(), &mut |schema| {
        strict &= schema.keys().all(|key| ALLOWED.split(' ').any(|allowed| allowed == key));
        strict &= ["type", "anyOf"].iter().any(|key| schema.contains_key(*key))
            || (schema.contains_key("$ref") && schema.len() == 1);
        strict &= schema.get("type").is_none_or(|kind| kind != "array") || schema.contains_key("items");
        if is_object(schema) {
            let required = schema.get("required").map_or(&[][..], elements);
            let required: std::collections::HashSet<_> = required.iter().filter_map(Value::as_str).collect();
            let properties = schema.get("properties").and_then(Value::as_object);
            strict &= schema.get("additionalProperties") == Some(&Value::Bool(false))
                && properties.is_some_and(|names| names.keys().all(|name| required.contains(name.as_str())));
        }
    });
    strict
}

/// Asks for a schema in words, where a provider cannot enforce it.
pub fn instruction(schema: &Value) -> String {
    format!(
        "Give your final answer as JSON alone, with no code fence. It must match this JSON Schema: {schema}"
    )
}
