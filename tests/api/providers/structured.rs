//! `response_schema`.

use super::*;

fn schema() -> Value {
    json!({
        "type": "object",
        "properties": {"degrees": {"type": "integer"}},
        "required": ["degrees"],
        "additionalProperties": false,
    })
}

fn ask(wire: Wire, schema: Value) -> Value {
    json!({"input": "How warm?", "model": wire.model(), "response_schema": schema})
}

#[tokio::test]
async fn each_protocol_is_given_the_schema_in_its_own_field() {
    on_all_protocols("", async |app| {
        let fields = [
            "/response_format/json_schema/schema",
            "/text/format/schema",
            "/output_config/format/schema",
            "/generationConfig/responseJsonSchema",
        ];
        for (wire, field) in Wire::ALL.into_iter().zip(fields) {
            app.provider.push(wire.says(r#"{"degrees": 4}"#));
            assert_eq!(app.run(ask(wire, schema())).await["output_json"], json!({"degrees": 4}));
            assert_eq!(latest(app).json.pointer(field), Some(&schema()));
        }
    })
    .await;
}

#[tokio::test]
async fn an_invalid_answer_goes_back_once_with_its_errors_and_then_fails_the_run() {
    scenario("", async |app| {
        app.provider.push(Chat::new().text(r#"{"degrees": "four"}"#));
        app.provider.push(Chat::new().text(r#"{"degrees": 4}"#));
        assert_eq!(app.run(ask(Wire::Chat, schema())).await["output_json"], json!({"degrees": 4}));
        for told in ["at /degrees", &schema().to_string()] {
            assert_contains(text(&latest(app).last_message()["content"]), told);
        }

        app.provider.respond(|_| Chat::new().text("Four degrees."));
        let events = app.start(ask(Wire::Chat, schema())).await.finish().await;
        assert_eq!(events.one("execution_error")["error_type"], "invalid_output");
        assert_eq!(app.provider.requests().len(), 4);
    })
    .await;
}

#[tokio::test]
async fn a_reference_to_a_file_or_url_is_refused_and_never_read() {
    scenario("", async |app| {
        app.tools.respond(|_| Reply::json(200, schema()));
        let file = app.dir().join("schema.json");
        std::fs::write(&file, schema().to_string()).unwrap();
        for target in [format!("{}/schema.json", app.tools.url()), format!("file://{}", file.display())] {
            let refusal = app.post("/v1/runs", ask(Wire::Chat, json!({"$ref": target}))).await.expect(400);
            assert_contains(text(&refusal["error"]["message"]), "response_schema");
        }
        assert!(app.tools.requests().is_empty());

        app.provider.push(Chat::new().text(r#"{"degrees": 4}"#));
        let local = json!({"$ref": "#/$defs/answer", "$defs": {"answer": schema()}});
        assert_eq!(app.run(ask(Wire::Chat, local)).await["output_json"], json!({"degrees": 4}));
    })
    .await;
}

/// Each of `links` definitions refers to the next, and the last wants a string.
fn chain(links: usize, link: impl Fn(Value) -> Value) -> Value {
    let to = |index: usize| json!({"$ref": format!("#/$defs/{index}")});
    let mut schema = to(0);
    for index in 0..links {
        schema["$defs"][index.to_string()] = link(to(index + 1));
    }
    schema["$defs"][links.to_string()] = json!({"type": "string"});
    schema
}

#[tokio::test]
async fn an_answer_that_fails_on_countless_paths_fails_only_its_run() {
    scenario("", async |app| {
        app.provider.respond(|_| Chat::new().text("4"));
        let run = app.run(ask(Wire::Chat, chain(24, |next| json!({"anyOf": [next, next]})))).await;
        assert_eq!(run["error"]["error_type"], "invalid_output");
        assert_contains(text(&run["error"]["message"]), "too involved to list");

        // Under an `$id`, the references lead to the inner definitions and not to the harmless outer one.
        let mut inner = chain(24, |next| json!({"anyOf": [next, next]}));
        inner["$id"] = "urn:inner".into();
        let run = app.run(ask(Wire::Chat, json!({"allOf": [inner], "$defs": {"0": true}}))).await;
        assert_contains(text(&run["error"]["message"]), "too involved to list");

        let run = app.run(ask(Wire::Chat, chain(3, |next| json!({"allOf": [next]})))).await;
        assert_contains(text(&run["error"]["message"]), r#"4 is not of type "string""#);
    })
    .await;
}

#[tokio::test]
async fn a_long_chain_of_references_is_followed_or_refused() {
    scenario("", async |app| {
        let link = |next| json!({"allOf": [next, {"minLength": 1}]});
        let refusal = app.post("/v1/runs", ask(Wire::Chat, chain(8000, link))).await;
        assert_contains(refusal.error(400, "invalid_request"), "too many `$ref`s");

        // The whole chain is followed again on each level of the answer.
        let mut schema = chain(1000, link);
        schema["$defs"]["1000"] = json!({"items": {"$ref": "#"}});
        app.provider.push(Chat::new().text(&("[".repeat(100) + &"]".repeat(100))));
        assert_eq!(app.run(ask(Wire::Chat, schema)).await["status"], "completed");
    })
    .await;
}
