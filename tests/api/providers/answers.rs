//! What a provider's stream becomes: events, a message, usage and cost.

use super::*;

#[tokio::test]
async fn every_protocol_yields_the_same_events() {
    on_all_protocols(WEATHER, async |app| {
        for (round, wire) in Wire::ALL.into_iter().enumerate() {
            app.provider.push(wire.busy().split_every(37));
            app.provider.push(wire.says(": sunny"));
            let mut stream = app.start(wire.ask()).await;
            let events = stream.finish().await;

            assert_eq!(events.text(), "Looking up ☀️: sunny", "{wire:?}");
            let thought: String =
                events.of("llm_thinking_chunk").iter().map(|it| text(&it["thinking_chunk"])).collect();
            assert_eq!(thought, "Two cities.");
            assert_contains(events.one("reasoning_state")["state"].to_string(), "SIGNED");
            assert!(events.one("builtin_tool_result")["result"].is_object());
            let selected = events.of("tool_selected");
            assert_eq!(pluck(selected.clone(), "arguments"), json!([{"city": "Oslo"}, {"city": "Lima"}]));
            for call in selected {
                let deltas = events
                    .of("tool_call_delta")
                    .into_iter()
                    .filter(|it| it["tool_call_id"] == call["tool_call_id"]);
                let joined: String = deltas.map(|it| text(&it["arguments_fragment"])).collect();
                assert_eq!(joined, call["arguments"].to_string());
            }
            assert_eq!(app.tools.requests().len(), 2 * (round + 1), "only the two calls are ours to run");

            let message = &app.messages(&stream.thread_id()).await[1];
            assert_eq!(
                message["citations"],
                json!([{"url": "https://example.com/sky", "title": "Sky", "text": null}])
            );
            let parts = message["parts"].as_array().unwrap();
            assert_eq!(
                pluck(parts, "type"),
                json!(["reasoning", "builtin_tool", "text", "tool_call", "tool_call"])
            );
        }
    })
    .await;
}

#[tokio::test]
async fn usage_and_cost_are_reported_per_call_and_per_run() {
    let prices = r#"
        [models."claude/model"]
        price = { input = 1e5, output = 2e5, cache_read = 0.5e5, cache_write = 3e5 }
        [models."mock/model"]
        price = { input = 1e5, output = 1e5 }
    "#;
    on_all_protocols(&format!("{WEATHER}{prices}"), async |app| {
        app.provider.push(Wire::Anthropic.busy());
        app.provider.push(Wire::Anthropic.busy());
        app.provider.push(Wire::Anthropic.says("Sunny"));
        let run = app.run(Wire::Anthropic.ask()).await;
        let events = app.events(&id(&run)).await;
        let mut calls = events.of("usage");
        let unreported = calls.pop().unwrap();
        assert_eq!(unreported["estimated"], true);
        for (field, each) in [
            ("prompt_tokens", 100),
            ("completion_tokens", 20),
            ("total_tokens", 120),
            ("reasoning_tokens", 5),
            ("cache_read_tokens", 60),
            ("cache_write_tokens", 10),
        ] {
            assert_eq!(pluck(calls.clone(), field), json!([each, each]));
            assert_eq!(run["usage"][field], 2 * each + unreported[field].as_u64().unwrap_or(0));
        }
        assert_eq!(pluck(calls, "cost_usd"), json!([13.0, 13.0]));
        assert_eq!(run["cost_usd"], 26.0 + unreported["cost_usd"].as_f64().unwrap());

        app.provider.push(
            Chat::new()
                .text("Hi")
                .raw_usage(json!({"prompt_tokens": 3, "completion_tokens": 1, "cost": 0.25})),
        );
        assert_eq!(app.run(Wire::Chat.ask()).await["cost_usd"], 0.25, "the provider's own figure wins");
    })
    .await;
}

#[tokio::test]
async fn a_paused_turn_continues_by_itself() {
    on_all_protocols("", async |app| {
        let paused = [
            json!({"type": "text", "text": "Searching. "}),
            json!({"type": "server_tool_use", "id": "srvtoolu_1", "name": "web_search", "input": {"query": "sky"}}),
        ];
        let result = json!({"type": "web_search_tool_result", "tool_use_id": "srvtoolu_1", "content": []});
        let rest = [result, json!({"type": "text", "text": "Blue."})];
        app.provider.push(anthropic(&paused, "pause_turn"));
        app.provider.push(anthropic(&rest, "end_turn"));
        let mut stream = app.start(Wire::Anthropic.ask()).await;
        let events = stream.finish().await;
        assert_eq!(pluck(events.of("llm_response"), "stop_reason"), json!(["pause", "stop"]));
        assert_eq!(events.one("builtin_tool_result")["tool"], "web_search");
        assert_eq!(*latest(app).last_message(), json!({"role": "assistant", "content": paused}));

        app.provider.push(Wire::Anthropic.says("Yes."));
        app.run_on(&stream.thread_id(), Wire::Anthropic.ask()).await;
        assert_eq!(latest(app).messages()[1]["content"], json!([paused, rest].concat()));
    })
    .await;
}

#[tokio::test]
async fn a_call_that_a_length_stop_cut_off_never_runs() {
    on_all_protocols(WEATHER, async |app| {
        let item =
            json!({"type": "function_call", "call_id": "c", "name": "weather", "status": "incomplete"});
        let part = json!({"functionCall": {"name": "weather", "willContinue": true}});
        let cut = [
            Chat::new().open_call("c", "weather").arguments("{\"city\": \"Os").finish("length"),
            Reply::sse()
                .data(json!({"type": "response.output_item.done", "output_index": 0, "item": item}))
                .data(json!({"type": "response.incomplete", "response": {}})),
            anthropic(
                &[json!({"type": "tool_use", "id": "c", "name": "weather", "input": {}})],
                "max_tokens",
            ),
            Reply::sse()
                .data(json!({"candidates": [{"content": {"parts": [part]}, "finishReason": "MAX_TOKENS"}]})),
        ];
        for (wire, reply) in Wire::ALL.into_iter().zip(cut) {
            app.provider.push(reply);
            app.provider.respond(move |_| wire.says("Sorry"));
            let events = app.start(wire.ask()).await.finish().await;
            assert_eq!(events.of("llm_response")[0]["stop_reason"], "length");
            assert_eq!(events.one("tool_error")["code"], "invalid_arguments");
        }
        assert!(app.tools.requests().is_empty());
    })
    .await;
}
