//! Fits a tool's schema to what providers take. A fitted schema only guides the model: its arguments are
//! checked against the original.

use std::{
    borrow::Cow,
    hash::{DefaultHasher, Hash, Hasher},
};

use serde_json::{Value, json};

use super::Trait;
use crate::{
    domain::{Json, ToolSpec},
    provider::schema,
};

const COMBINATORS: [&str; 3] = ["allOf", "anyOf", "oneOf"];
/// The keywords, beside the combinators, that providers refuse at a schema's root.
const NOT_AT_ROOT: [&str; 7] = ["$ref", "not", "enum", "const", "if", "then", "else"];
/// Regular expressions that only some engines read: Unicode classes, look-around and named groups.
const UNPORTABLE: [&str; 6] = [r"\p{", r"\P{", "(?=", "(?!", "(?<", "(?P"];
/// The most `$ref`s that are followed, since references may form a cycle or double at each level.
const MAX_REFERENCES: usize = 32;

pub fn fingerprint(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The hash by which a trait refers to a tool.
pub fn key(tool: &ToolSpec) -> u64 {
    fingerprint(&(&tool.name, &tool.parameters))
}

/// Returns the tool as the model is offered it, or `None` if it cannot be offered.
pub fn fit<'a>(tool: &'a ToolSpec, traits: &[Trait]) -> Option<Cow<'a, ToolSpec>> {
    let key = (!traits.is_empty()).then(|| key(tool));
    let has = |make: fn(u64) -> Trait| key.is_some_and(|key| traits.contains(&make(key)));
    if has(Trait::NoTool) {
        return None;
    }
    // Most schemas need no change, and copying them for each call would cost more than the rest of the view.
    if !has(Trait::PlainSchema) && is_surely_portable(&tool.parameters) {
        return Some(Cow::Borrowed(tool));
    }
    let mut parameters = portable(&tool.parameters)?;
    if has(Trait::PlainSchema) {
        parameters = plain(&parameters, &tool.parameters, &mut { MAX_REFERENCES });
    }
    Some(Cow::Owned(ToolSpec { name: tool.name.clone(), description: tool.description.clone(), parameters }))
}

/// Whether a schema has more than the basic keywords, or a property with an odd name.
pub fn is_unusual(tool: &ToolSpec) -> bool {
    let Some(mut fitted) = portable(&tool.parameters) else { return false };
    let is_odd = |name: &String| !ToolSpec::is_portable_name(name);
    let mut unusual = fitted != plain(&fitted, &tool.parameters, &mut { MAX_REFERENCES });
    schema::walk(&mut fitted, &mut |schema| {
        unusual |=
            schema.get("properties").and_then(Value::as_object).is_some_and(|it| it.keys().any(is_odd));
    });
    unusual
}

/// If so, [`portable`] would leave the schema as it is.
fn is_surely_portable(root: &Value) -> bool {
    fn is_simple(value: &Value) -> bool {
        match value {
            Value::Array(items) => items.iter().all(is_simple),
            Value::Object(fields) => fields.iter().all(|(key, field)| match key.as_str() {
                "pattern" | "patternProperties" => false,
                "type" if field == "array" => fields.contains_key("items"),
                _ => is_simple(field),
            }),
            _ => true,
        }
    }
    let is_flat = NOT_AT_ROOT.iter().chain(&COMBINATORS).all(|keyword| root.get(keyword).is_none());
    root["type"] == "object" && root.get("properties").is_some() && is_flat && is_simple(root)
}

/// Rewrites a schema without what providers commonly refuse. Returns `None` if the schema does not describe an object,
/// since arguments are always one.
fn portable(original: &Value) -> Option<Value> {
    let mut root = flatten(original, original, &mut { MAX_REFERENCES });
    if root.contains_key("type") && !schema::is_object(&root) {
        return None;
    }
    root.retain(|keyword, _| !NOT_AT_ROOT.contains(&keyword.as_str()));
    root.insert("type".into(), "object".into());
    root.entry("properties").or_insert_with(|| json!({}));
    let mut root = root.into();
    schema::walk(&mut root, &mut |schema| {
        let is_portable = |pattern: &str| !UNPORTABLE.iter().any(|syntax| pattern.contains(syntax));
        schema.retain(|keyword, value| match keyword.as_str() {
            "pattern" => value.as_str().is_some_and(is_portable),
            "patternProperties" => value.as_object().is_some_and(|it| it.keys().all(|key| is_portable(key))),
            _ => true,
        });
        if schema.get("type").is_some_and(|kind| kind == "array") {
            schema.entry("items").or_insert_with(|| json!({}));
        }
    });
    Some(root)
}

/// Merges what `schema` refers to or combines into one level. For `anyOf` and `oneOf`, the result has the properties of
/// every branch, and requires only those that all branches require.
fn flatten(schema: &Value, document: &Value, references: &mut usize) -> Json {
    let mut flat = schema.as_object().cloned().unwrap_or_default();
    let target = flat.shift_remove("$ref").and_then(|to| document.pointer(to.as_str()?.strip_prefix('#')?));
    if let Some(target) = target
        && *references > 0
    {
        *references -= 1;
        merge(&mut flat, flatten(target, document, references));
    }
    for combinator in COMBINATORS {
        let Some(Value::Array(branches)) = flat.shift_remove(combinator) else { continue };
        let mut branches: Vec<Json> = branches.iter().map(|it| flatten(it, document, references)).collect();
        if combinator != "allOf" {
            branches.retain(|branch| branch.get("type").is_none_or(|kind| kind != "null"));
            // The first branch to name a type decides the merged type, so objects go first.
            branches.sort_by_key(|branch| !schema::is_object(branch));
            keep_common(&mut branches);
        }
        branches.into_iter().for_each(|branch| merge(&mut flat, branch));
    }
    flat
}

/// Removes from alternative branches the constraints that not all of them have.
fn keep_common(branches: &mut [Json]) {
    let required =
        |branch: &Json| branch.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
    let common = branches.iter().map(required).reduce(|mut common, next| {
        common.retain(|name| next.contains(name));
        common
    });
    if let [_, _, ..] = branches {
        for branch in branches {
            branch.retain(|keyword, _| ["type", "properties", "items"].contains(&keyword.as_str()));
            branch
                .extend(common.clone().filter(|it| !it.is_empty()).map(|it| ("required".into(), it.into())));
        }
    }
}

fn merge(into: &mut Json, from: Json) {
    for (keyword, value) in from {
        match (keyword.as_str(), into.get_mut(&keyword), value) {
            ("required", Some(Value::Array(names)), Value::Array(mut more)) => {
                more.retain(|name| !names.contains(name));
                names.extend(more);
            }
            ("properties", Some(Value::Object(properties)), Value::Object(more)) => {
                for (name, other) in more {
                    let known = properties.entry(name).or_insert_with(|| other.clone());
                    if let Some(Value::Array(choices)) = known.get_mut("anyOf") {
                        if other.get("anyOf").is_none() && !choices.contains(&other) {
                            choices.push(other);
                        }
                    } else if *known != other {
                        *known = json!({"anyOf": [known.take(), other]});
                    }
                }
            }
            (_, None, value) => drop(into.insert(keyword, value)),
            _ => {}
        }
    }
}

/// Reduces a schema to the keywords that every server knows.
fn plain(schema: &Value, document: &Value, references: &mut usize) -> Value {
    let mut flat = flatten(schema, document, references);
    flat.retain(|keyword, value| {
        match (keyword.as_str(), &mut *value) {
            ("properties", Value::Object(properties)) => {
                properties.values_mut().for_each(|it| *it = plain(it, document, references));
            }
            ("items", items) => *items = plain(items, document, references),
            ("type", Value::Array(kinds)) => {
                *value =
                    kinds.iter().find(|kind| *kind != "null").cloned().unwrap_or_else(|| "string".into());
            }
            ("enum", Value::Array(choices)) => return choices.iter().all(Value::is_string),
            (keyword, _) => return ["type", "description", "required"].contains(&keyword),
        }
        true
    });
    flat.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_schema_is_passed_on_uncopied_only_if_fitting_would_not_change_it() {
        let with = |property| json!({"type": "object", "properties": {"a": property}});
        for (schema, is_unchanged) in [
            (with(json!({"type": "array", "items": {"type": "string"}})), true),
            (with(json!({"anyOf": [{"type": "string"}, {"type": "null"}]})), true),
            (with(json!({"anyOf": [{"type": "array"}]})), false),
            (with(json!({"type": "string", "pattern": "(?=a)"})), false),
            (json!({"type": "object", "properties": {}, "allOf": []}), false),
            (json!({"type": "object"}), false),
            (json!({"properties": {}}), false),
        ] {
            assert_eq!(is_surely_portable(&schema), is_unchanged, "{schema}");
            assert_eq!(portable(&schema).as_ref() == Some(&schema), is_unchanged, "{schema}");
        }
    }
}
