//! `openapi.yaml` and the documented events are what the code has.

use std::{collections::BTreeSet, fs};

use runwire::Event;

use crate::support::*;

pub const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/openapi.yaml");

#[tokio::test]
async fn openapi_yaml_is_what_the_server_generates() {
    scenario("", async |app| {
        let served = app.get("/openapi.yaml").await.text();
        if std::env::var_os("UPDATE_OPENAPI").is_some() {
            fs::write(PATH, &served).unwrap();
        }
        assert!(
            fs::read_to_string(PATH).unwrap() == served,
            "openapi.yaml is out of date; run: UPDATE_OPENAPI=1 cargo test --test api openapi_yaml"
        );
    })
    .await;
}

#[tokio::test]
async fn the_events_of_a_run_with_tools_a_retry_and_a_pause_fit_the_spec() {
    scenario("[agents.default]\ntools = [\"look\"]\n[tools.look]", async |app| {
        let mut schema = app.get("/openapi.json").await.expect(200);
        schema["$ref"] = "#/components/schemas/Event".into();
        let schema = jsonschema::validator_for(&schema).unwrap();
        app.provider.push(Reply::error(429, "slow down").header("retry-after", "0"));
        let answer = Chat::new().reasoning("Hm").text("Let me see").usage(5, 3);
        app.provider.push(answer.call("look", json!({})).call("missing", json!({})).call("ask", json!({})));
        let run = id(&app.run(json!({"input": "Hi", "client_tools": [{"name": "ask"}]})).await);
        app.cancel(&run).await;

        for event in app.events(&run).await {
            assert!(schema.is_valid(&event), "{event}");
        }
        assert!(!schema.is_valid(&json!({"kind": "info"})));
    })
    .await;
}

#[test]
fn the_kinds_are_the_enums_variants_in_order() {
    // Serde lists the variants when it meets an unknown one.
    let error = serde_json::from_value::<Event>(json!({"kind": "?"})).unwrap_err().to_string();
    let variants: Vec<&str> = error.split('`').skip(3).step_by(2).collect();
    assert_eq!(variants, Event::KINDS);
}

#[test]
fn each_kind_is_in_the_specs_union_under_its_own_name() {
    let spec: Value = yaml_serde::from_str(&fs::read_to_string(PATH).unwrap()).unwrap();
    let union = &spec["components"]["schemas"]["Event"];
    assert_eq!(union["oneOf"].as_array().unwrap().len(), Event::KINDS.len());
    for (kind, member) in Event::KINDS.iter().zip(union["oneOf"].as_array().unwrap()) {
        assert_eq!(union["discriminator"]["mapping"][kind], member["$ref"]);
        let schema = spec.pointer(&text(&member["$ref"])[1..]).unwrap();
        assert_contains(schema.to_string(), &json!({"enum": [kind]}).to_string()[1..]);
    }
}

#[test]
fn the_manual_has_a_row_for_each_kind() {
    let rows = include_str!("../../docs/runs/events.md").lines().filter_map(|line| line.split('|').nth(1));
    let documented: BTreeSet<&str> = rows.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    let missing: Vec<_> = Event::KINDS.iter().filter(|kind| !documented.contains(*kind)).collect();
    assert!(missing.is_empty(), "docs/runs/events.md lacks {missing:?}");
}

#[test]
fn each_example_fits_its_schema() {
    let mut spec: Value = yaml_serde::from_str(&fs::read_to_string(PATH).unwrap()).unwrap();
    let schemas = spec["components"]["schemas"].as_object().unwrap().values();
    let mut pairs: Vec<_> = schemas.map(|schema| (schema, &schema["example"])).collect();
    for operation in
        spec["paths"].as_object().unwrap().values().flat_map(|item| item.as_object().unwrap().values())
    {
        let bodies = [&operation["requestBody"], &operation["responses"]["200"]]
            .map(|it| &it["content"]["application/json"]);
        pairs.extend(bodies.map(|body| (&body["schema"], &body["example"])));
    }
    let (schemas, examples): (Vec<Value>, Vec<Value>) = pairs
        .into_iter()
        .filter(|(_, example)| !example.is_null())
        .map(|(a, b)| (a.clone(), b.clone()))
        .unzip();
    assert!(examples.len() > 30);
    spec["prefixItems"] = schemas.into();
    let (validator, examples) = (jsonschema::validator_for(&spec).unwrap(), Value::from(examples));
    let errors: Vec<String> = validator.iter_errors(&examples).map(|error| error.to_string()).collect();
    assert_eq!(errors, [""; 0]);
}
