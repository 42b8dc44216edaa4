//! Lays the derived schemas out so that code generators understand them.

use serde_json::{Value, json};

use super::{fields, reference};
use crate::domain::elements;

pub fn lay_out(schemas: &mut Value) {
    name_members(schemas, "Part", "type", None);
    name_members(schemas, "InputPart", "type", None);
    name_members(schemas, "Event", "kind", Some("EventEnvelope"));
    schemas["Event"]["description"] =
        "The `data` of a frame. Ignore kinds and fields that you do not know.".into();
    for (name, schema) in fields(schemas) {
        // A page is derived with a copy of its item's schema, which would become a second type.
        if let Some(item) = name.strip_prefix("Page_") {
            schema["properties"]["data"]["items"] = reference(item);
        }
    }
}

/// Makes `union` a choice of named schemas that `tag` tells apart, which generators turn into a sum type.
fn name_members(schemas: &mut Value, union: &str, tag: &str, envelope: Option<&str>) {
    let variants = schemas[union]["oneOf"].take();
    let mut members = Vec::new();
    let mut mapping = json!({});
    for variant in elements(&variants) {
        let mut member = json!({});
        merge(&mut member, variant, schemas);
        let value = member["properties"][tag]["enum"][0].as_str().expect("a variant has a tag").to_owned();
        let words = value.split('_').chain([union]);
        let name: String = words.map(|word| word[..1].to_uppercase() + &word[1..]).collect();
        if let Some(envelope) = envelope {
            let description = member.as_object_mut().and_then(|member| member.shift_remove("description"));
            member = json!({"allOf": [reference(envelope), member]});
            if let Some(description) = description {
                member["description"] = description;
            }
        }
        schemas[&name] = member;
        mapping[value] = reference(&name)["$ref"].take();
        members.push(reference(&name));
    }
    schemas[union]["oneOf"] = members.into();
    schemas[union]["discriminator"] = json!({"propertyName": tag, "mapping": mapping});
}

/// Adds `schema`, and all that it includes, to the one object `merged`. Left inside an `allOf`, an object
/// that allows no other properties would refuse those of its siblings.
fn merge(merged: &mut Value, schema: &Value, schemas: &Value) {
    for (keyword, argument) in schema.as_object().into_iter().flatten() {
        match keyword.as_str() {
            "$ref" | "allOf" => {}
            "properties" => {
                for (name, property) in argument.as_object().into_iter().flatten() {
                    merged[keyword][name] = property.clone();
                }
            }
            "required" => {
                merged[keyword] =
                    elements(&merged[keyword]).iter().chain(elements(argument)).cloned().collect()
            }
            _ if merged.get(keyword).is_none() => merged[keyword] = argument.clone(),
            _ => {}
        }
    }
    let referent = schema["$ref"].as_str().and_then(|path| schemas.get(path.rsplit('/').next()?));
    for included in elements(&schema["allOf"]).iter().chain(referent) {
        merge(merged, included, schemas);
    }
}

/// Says of each object without named properties that it takes any. Generators read silence as "empty".
pub fn open_free_form_objects(value: &mut Value) {
    let is_object = value["type"] == "object" || elements(&value["type"]).iter().any(|name| name == "object");
    if is_object && value.get("properties").is_none() && value.get("additionalProperties").is_none() {
        value["additionalProperties"] = true.into();
    }
    match value {
        Value::Array(items) => items.iter_mut().for_each(open_free_form_objects),
        Value::Object(fields) => fields.values_mut().for_each(open_free_form_objects),
        _ => {}
    }
}
