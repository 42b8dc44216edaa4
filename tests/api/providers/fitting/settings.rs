//! Tools and settings that a model cannot take as they are.

use super::*;

fn tool(name: &str, parameters: Value) -> Value {
    json!({"name": name, "parameters": parameters})
}

fn offered(request: &Request) -> Value {
    request.json["tools"].as_array().unwrap().iter().map(|tool| tool["function"]["name"].clone()).collect()
}

#[tokio::test]
async fn a_tools_schema_is_fitted_and_its_arguments_are_checked_against_the_original() {
    on_all_protocols("", async |app| {
        let by_name =
            json!({"properties": {"name": {"type": "string", "pattern": r"^\p{L}+$"}}, "required": ["name"]});
        let by_ids = json!({"properties": {"ids": {"type": "array"}}, "required": ["ids"]});
        let find = tool("find", json!({"oneOf": [by_name, by_ids]}));
        let call = json!({"type": "tool_use", "id": "c", "name": "find", "input": {"name": "4"}});
        app.provider.push(anthropic(&[call], "tool_use"));
        app.provider.push(Wire::Anthropic.says("OK"));
        let run = json!({"input": "Hi", "model": "claude/model", "client_tools": [find]});
        assert_eq!(app.start(run).await.finish().await.one("tool_error")["code"], "invalid_arguments");
        let properties = json!({"name": {"type": "string"}, "ids": {"type": "array", "items": {}}});
        assert_eq!(
            latest(app).json["tools"][0]["input_schema"],
            json!({"type": "object", "properties": properties})
        );
    })
    .await;
}

#[tokio::test]
async fn a_refused_schema_is_simplified_or_else_costs_its_tool_alone() {
    scenario("", async |app| {
        let with = |name: &str, schema: Value| json!({"type": "object", "properties": {name: schema}});
        let tools = [
            tool("plain", with("a", json!({"type": "string"}))),
            tool("odd", with("a b", json!({"type": "string", "format": "uri"}))),
        ];
        for (model, words) in ["Invalid schema for function 'odd'", "tools.1.custom.input_schema: invalid"]
            .into_iter()
            .enumerate()
        {
            let ask = json!({"input": "Hi", "client_tools": tools, "model": format!("mock/{model}")});
            refuse(app, 400, words, |request| body(request).contains("uri"));
            let run = answered(app, &app.thread().await, ask.clone()).await;
            assert_eq!(offered(&run.request), json!(["plain", "odd"]));
            assert_contains(&run.warnings[0], "`odd` has a simpler schema");

            refuse(app, 400, words, |request| body(request).contains("a b"));
            // A refusal that quotes the tool's name teaches nothing beyond its run.
            for calls in [[3, 3], [2, 1]][model] {
                let run = answered(app, &app.thread().await, ask.clone()).await;
                assert_eq!((offered(&run.request), run.calls), (json!(["plain"]), calls));
                assert_contains(&run.warnings[0], "`odd`");
                assert_contains(body(&run.request), "the tool odd is left out");
            }
        }
    })
    .await;
}

#[tokio::test]
async fn a_response_schema_that_is_refused_goes_in_the_prompt() {
    scenario("", async |app| {
        for (model, words) in ["This response_format type is unavailable now", "Nope"].into_iter().enumerate()
        {
            app.provider.respond(move |request| match request.json.get("response_format") {
                Some(_) => refusal(400, words),
                None => Chat::new().text("{\"degrees\": 4}").into(),
            });
            let schema = json!({"type": "object", "required": ["degrees"]});
            let run = app
                .run(json!({"input": "Hi", "response_schema": schema, "model": format!("mock/{model}")}))
                .await;
            assert_eq!(run["output_json"], json!({"degrees": 4}));
            assert_contains(text(&latest(app).messages()[0]["content"]), &schema.to_string());
        }
    })
    .await;
}

#[tokio::test]
async fn a_reasoning_level_that_the_model_lacks_becomes_the_nearest() {
    scenario("", async |app| {
        let listed = "Unsupported value: 'none'. Supported values are: 'minimal' and 'high'.";
        let unknown = "Invalid reasoning_effort";
        for (model, (asked, words, has)) in
            [("none", listed, Some("minimal")), ("max", unknown, Some("high")), ("low", unknown, None)]
                .into_iter()
                .enumerate()
        {
            refuse(app, 400, words, move |request| request.json["reasoning_effort"].as_str() != has);
            let ask = json!({"input": "Hi", "reasoning": asked, "model": format!("mock/{model}")});
            let run = answered(app, &app.thread().await, ask.clone()).await;
            assert_contains(&run.warnings[0], "`reasoning` is");
            let again = answered(app, &app.thread().await, ask).await;
            assert_eq!((again.calls, again.warnings), (1, run.warnings));
        }
    })
    .await;
}
