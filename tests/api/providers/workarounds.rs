//! Requests adapt to what a server's refusal asks for.

use super::*;

#[tokio::test]
async fn a_models_demands_are_met_and_remembered() {
    scenario("[agents.default]\nmax_tokens = 50\ntemperature = 0.2", async |app| {
        app.provider.respond(|request| {
            if request.json.get("max_tokens").is_some() {
                Reply::error(
                    400,
                    "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
                )
            } else if request.json.get("temperature").is_some() {
                Reply::error(400, "'temperature' does not support 0.2 with this model.")
            } else {
                Chat::new().text("OK").into()
            }
        });
        for requests in [3, 4] {
            assert_eq!(app.run(json!({"input": "Hi"})).await["output"], "OK");
            assert_eq!(app.provider.requests().len(), requests);
            assert_eq!(latest(app).json["max_completion_tokens"], 50);
        }
    })
    .await;
}

#[tokio::test]
async fn history_is_reshaped_for_mistral_and_deepseek() {
    scenario(&format!("{WEATHER}[agents.once]\ntools = [\"weather\"]\nmax_iterations = 1"), async |app| {
        let thread = app.thread().await;
        app.provider.push(Chat::new().call("weather", json!({})));
        app.run_on(&thread, json!({"input": "Weather?", "agent": "once"})).await;
        for refusal in [
            "Tool call id was call_1 but must be a-z, A-Z, 0-9, with a length of 9.",
            "Unexpected role 'user' after role 'tool'",
            "The `reasoning_content` in the thinking mode must be passed back to the API.",
        ] {
            app.provider.push(Reply::error(400, refusal));
        }
        assert_eq!(app.run_on(&thread, json!({"input": "Well?", "agent": "default"})).await["output"], "OK");
        let request = latest(app);
        let messages = &request.messages()[2..];
        assert_eq!(pluck(messages, "role"), json!(["assistant", "tool", "assistant", "user"]));
        assert_eq!(pluck(messages, "reasoning_content"), json!(["", null, "", null]));
        assert_eq!(text(&messages[1]["tool_call_id"]).len(), 9);
    })
    .await;
}

#[tokio::test]
async fn state_that_its_provider_no_longer_accepts_does_not_doom_the_thread() {
    on_all_protocols(WEATHER, async |app| {
        for (wire, refusal) in [
            (Wire::Anthropic, "messages.1.content.0: Invalid `signature` in `thinking` block"),
            (Wire::Responses, "The encrypted content for item rs_1 could not be verified."),
        ] {
            let thread = app.thread().await;
            app.provider.push(wire.busy());
            app.provider.push(Reply::error(400, refusal));
            app.provider.respond(move |_| wire.says("Sunny"));
            assert_eq!(app.run_on(&thread, wire.ask()).await["output"], "Sunny");
            assert!(!body(&latest(app)).contains("SIGNED"));
            app.run_on(&thread, wire.ask()).await;
            assert_contains(body(&latest(app)), "SIGNED");
        }
    })
    .await;
}

#[tokio::test]
async fn a_schema_that_anthropic_refuses_is_asked_for_in_words() {
    on_all_protocols("", async |app| {
        app.provider.push(Reply::error(400, "output_config.format.schema: Circular reference detected"));
        app.provider.push(Wire::Anthropic.says("{}"));
        let schema = json!({"type": "object", "properties": {"next": {"$ref": "#"}}});
        let run = app.run(json!({"input": "Hi", "model": "claude/model", "response_schema": schema})).await;
        assert_eq!(run["output_json"], json!({}));
        assert_contains(text(&latest(app).json["system"][0]["text"]), "\"next\"");
    })
    .await;
}

#[tokio::test]
async fn a_refusal_that_a_change_does_not_cure_fails_the_run() {
    scenario("[agents.default]\ntemperature = 0.2", async |app| {
        app.provider.respond(|_| Reply::error(400, "temperature is not supported"));
        assert_eq!(app.run(json!({"input": "Hi"})).await["status"], "failed");
        assert_eq!(app.provider.requests().len(), 2);
    })
    .await;
}
