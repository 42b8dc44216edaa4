//! `openapi.yaml` and the documented events are what the code has.

use std::{collections::BTreeSet, fs};

use runwire::domain::Event;

use crate::support::*;

const SPEC: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/openapi.yaml");

#[tokio::test]
async fn openapi_yaml_is_what_the_server_generates() {
    scenario("", async |app| {
        let served = app.get("/openapi.yaml").await.text();
        if std::env::var_os("UPDATE_OPENAPI").is_some() {
            fs::write(SPEC, &served).unwrap();
        }
        assert!(
            fs::read_to_string(SPEC).unwrap() == served,
            "openapi.yaml is out of date; run: UPDATE_OPENAPI=1 cargo test --test api openapi_yaml"
        );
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
    let spec: Value = yaml_serde::from_str(include_str!("../../openapi.yaml")).unwrap();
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
    let rows = include_str!("../../docs/events.md").lines().filter_map(|line| line.split('|').nth(1));
    let documented: BTreeSet<&str> = rows.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    let missing: Vec<_> = Event::KINDS.iter().filter(|kind| !documented.contains(*kind)).collect();
    assert!(missing.is_empty(), "docs/events.md lacks {missing:?}");
}
