use super::*;

#[tokio::test]
async fn what_the_agent_streams_is_stored_and_goes_back_under_its_own_ids() {
    scenario(CONFIG, async |app| {
        let usage = json!([{"provider": "acme", "model": "big", "inputTokens": 7, "outputTokens": 3}]);
        let script = |call: &str| {
            Script::new()
                .event(json!({"type": "REASONING_MESSAGE_CHUNK", "messageId": "r", "delta": "Hm"}))
                .event(json!({"type": "REASONING_ENCRYPTED_VALUE", "entityId": "r", "encryptedValue": "sealed"}))
                .text("m1", "Looking.")
                .call(call, "weather")
                .result(call, "snow")
                .event(json!({"type": "CUSTOM", "name": "mood", "value": {"cold": true}}))
                .event(json!({"type": "OF_A_LATER_VERSION"}))
                .event(json!({"type": "TEXT_MESSAGE_CHUNK", "messageId": "m2", "delta": "It "}))
                .event(json!({"type": "TEXT_MESSAGE_CHUNK", "delta": "snows."}))
                .event(json!({"type": "RUN_FINISHED", "usage": usage}))
                .0
        };
        app.tools.push(script("call:1"));
        app.tools.push(script("call:1").split_every(7));
        let run = app.run(json!({"input": "Weather?", "context": {"org": "acme"}})).await;
        assert_eq!((&run["output"], &run["usage"]["total_tokens"]), (&json!("It snows."), &json!(10)));
        let events = app.events(&id(&run)).await;
        assert_eq!(events.one("llm_thinking_chunk")["thinking_chunk"], "Hm");
        assert_eq!(events.one("tool_selected")["arguments"], json!({"n": 1}));
        assert_eq!(events.one("tool_result")["result"], "snow");
        assert_eq!(events.one("custom")["value"], json!({"cold": true}));
        assert_eq!(events.one("usage")["model"], "acme/big");

        let first = app.tools.request(0).await;
        assert_eq!(first.json["context"], json!([{"description": "org", "value": "acme"}]));
        assert_eq!(first.header("x-key"), Some("the-agents-own-key"));
        let key = jsonwebtoken::DecodingKey::from_secret(SECRET.as_bytes()).unwrap();
        let validation = jsonwebtoken::Validation::new(jsonwebtoken::Algorithm::HS256);
        let token = jsonwebtoken::decode::<Value>(first.header("runwire-token").unwrap(), &key, &validation).unwrap();
        assert_eq!(token.claims["run_id"], run["id"]);

        assert_eq!(app.run_on(text(&run["thread_id"]), json!({"input": "Again"})).await["status"], "completed");
        let call = json!({"id": "call:1", "type": "function", "function": {"name": "weather", "arguments": "{\"n\":1}"}});
        assert_eq!(
            sent(app, 1).await["messages"],
            json!([
                {"id": "runwire-m1", "role": "user", "content": "Weather?"},
                {"id": "r", "role": "reasoning", "content": "Hm", "encryptedValue": "sealed"},
                {"id": "m1", "role": "assistant", "content": "Looking.", "toolCalls": [call]},
                {"id": "of-call:1", "role": "tool", "toolCallId": "call:1", "content": "snow"},
                {"id": "m2", "role": "assistant", "content": "It snows."},
                {"id": "runwire-m5", "role": "user", "content": "Again"},
            ])
        );
    })
    .await;
}

#[tokio::test]
async fn the_state_goes_back_on_the_next_run_and_follows_a_fork() {
    scenario(CONFIG, async |app| {
        let add = |item: &str| json!({"type": "STATE_DELTA", "delta": [{"op": "add", "path": "/cart/-", "value": item}]});
        let snapshot = json!({"type": "STATE_SNAPSHOT", "snapshot": {"cart": []}});
        app.tools.push(Script::new().event(snapshot).event(add("tea")).text("a", "OK").finish());
        app.tools.push(Script::new().call("c", "buy").result("c", "done").event(add("milk")).finish());
        app.tools.respond(|_| says("OK"));
        let thread = app.thread().await;
        app.run_on(&thread, json!({"input": "Tea"})).await;
        let fork = id(&app.post(format!("/v1/threads/{thread}/fork"), json!({})).await.expect(201));
        let other = app.add_node().await;
        let second = other.run_on(&thread, json!({"input": "Milk"})).await;
        assert_eq!(app.events(&id(&second)).await.one("state_snapshot")["state"], json!({"cart": ["tea", "milk"]}));
        for thread in [thread, fork, app.thread().await] {
            app.run_on(&thread, json!({"input": "And?"})).await;
        }
        let states: Vec<Value> = app.tools.requests().iter().map(|it| it.json["state"].clone()).collect();
        let (tea, both) = (json!({"cart": ["tea"]}), json!({"cart": ["tea", "milk"]}));
        assert_eq!(states, [json!({}), tea.clone(), both, tea, json!({})]);
    })
    .await;
}

#[tokio::test]
async fn it_serves_as_a_sub_agent_uses_the_files_tools_and_speaks_openai() {
    let config = "[agents.default]\nsubagents = ['far']\n[agents.far]\nurl = '@TOOLS@/agent'\ntools = ['look']\n[tools.look]";
    scenario(config, async |app| {
        app.provider.push(Chat::new().call("far", json!({"input": "Find it"})));
        app.tools.on("/look", |_| Reply::text("there"));
        app.tools.on("/agent", |request| match request.last_message() {
            last if last["role"] == "tool" => says(text(&last["content"])),
            _ => Script::new().call("c", "look").finish(),
        });
        let run = app.run(json!({"input": "Go"})).await;
        assert_eq!(app.events(&id(&run)).await.one("tool_result")["result"], "there");

        let body = json!({"model": "far", "messages": [{"role": "user", "content": "Hi"}], "temperature": 1});
        assert_eq!(
            app.post("/v1/chat/completions", body).await.expect(200)["choices"][0]["message"]["content"],
            "there"
        );
        let refused = app.post("/v1/runs", json!({"agent": "far", "input": "Hi", "model": "echo"})).await;
        assert_contains(refused.error(400, "invalid_request"), "chooses its own model");
    })
    .await;
}

#[tokio::test]
async fn front_ends_get_its_state_and_custom_events_and_its_chat_gets_a_title() {
    scenario(&format!("{CONFIG}title_model = 'echo'"), async |app| {
        let passed_on = [
            json!({"type": "STATE_SNAPSHOT", "snapshot": {"cart": []}}),
            json!({"type": "STATE_DELTA", "delta": [{"op": "add", "path": "/cart/-", "value": "tea"}]}),
            json!({"type": "CUSTOM", "name": "stock", "value": 3}),
        ];
        let script = passed_on.clone();
        app.tools.respond(move |_| {
            script.iter().cloned().fold(Script::new(), Script::event).text("a", "OK").finish()
        });

        let messages = [json!({"id": "m", "role": "user", "content": "Tea"})];
        let body = json!({"threadId": "one", "runId": "r", "messages": messages});
        let mut stream = app.post("/v1/agents/default/ag-ui", body).stream().await;
        assert_eq!(stream.finish().await[1..4], passed_on);

        let message = json!({"id": "m", "role": "user", "parts": [{"type": "text", "text": "Tea"}]});
        let mut stream =
            app.post("/v1/agents/default/ai-sdk", json!({"id": "two", "message": message})).stream().await;
        let custom = json!({"type": "data-custom", "data": {"name": "stock", "value": 3}, "transient": true});
        assert!(stream.finish().await.contains(&custom));
        let history = app.list("/v1/agents/default/ai-sdk/two/messages").await;
        assert_eq!(history[1]["parts"][1]["text"], "OK");

        eventually("a title", async || app.get("/v1/chats/two").await.expect(200)["title"] == "Tea").await;
        assert_eq!(app.tools.requests().len(), 2);
    })
    .await;
}
