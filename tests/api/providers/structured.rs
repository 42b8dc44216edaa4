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
