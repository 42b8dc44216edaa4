//! Puts the examples of `examples.yaml` where they belong in the document.

use serde_json::Value;

use super::fields;

pub fn add(document: &mut Value) {
    let mut examples: Value = yaml_serde::from_str(include_str!("examples.yaml")).expect("valid YAML");
    for (name, example) in fields(&mut examples["schemas"]) {
        document["components"]["schemas"][name]["example"] = example.take();
    }
    for (_, operation) in fields(&mut document["paths"]).flat_map(|(_, item)| fields(item)) {
        let id = operation["operationId"].as_str().unwrap_or_default();
        add_to(&examples["operations"][id], operation);
    }
}

fn add_to(example: &Value, operation: &mut Value) {
    let set = |place: &mut Value, key: &str, value: &Value| {
        if !value.is_null() {
            place[key] = value.clone();
        }
    };
    set(operation, "x-example-after", &example["after"]);
    set(operation, "x-example-needs", &example["needs"]);
    set(operation, "x-example-file", &example["file"]);
    for parameter in operation.get_mut("parameters").and_then(Value::as_array_mut).into_iter().flatten() {
        let name = parameter["name"].as_str().unwrap_or_default().to_owned();
        if parameter["in"] == "path" {
            set(parameter, "example", &example["path"][&name]);
        }
        set(parameter, "x-example-variable", &example["variables"][&name]);
    }
    if let Some(body) = operation.pointer_mut("/requestBody/content/application~1json") {
        set(body, "example", &example["body"]);
    }
    for (media_type, answer) in operation.pointer_mut("/responses/200/content").into_iter().flat_map(fields) {
        set(answer, "example", &example["answer"][media_type]);
    }
}
