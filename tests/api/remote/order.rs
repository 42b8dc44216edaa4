//! Messages that stream at once, sub-agents' output, and state that is sent again and again.

use super::*;

fn start(id: &str) -> Value {
    json!({"type": "TEXT_MESSAGE_START", "messageId": id})
}

fn content(id: &str, delta: &str) -> Value {
    json!({"type": "TEXT_MESSAGE_CONTENT", "messageId": id, "delta": delta})
}

fn end(id: &str) -> Value {
    json!({"type": "TEXT_MESSAGE_END", "messageId": id})
}

async fn stored(app: &App, run: &Value) -> Value {
    app.messages(text(&run["thread_id"])).await[1..]
        .iter()
        .map(|message| message["content"].clone())
        .collect()
}

#[tokio::test]
async fn alternating_deltas_make_two_whole_messages_and_the_first_streams_live() {
    scenario(CONFIG, async |app| {
        let gate = Gate::new();
        let script = Script::new().event(start("a")).event(start("b"));
        let script =
            (0..150).fold(script, |script, _| script.event(content("a", "x")).event(content("b", "y")));
        app.tools.push(Script(script.0.gate(&gate)).event(end("b")).event(end("a")).finish());
        let mut stream = app.start(json!({"input": "Go"})).await;
        stream.until("llm_stream_chunk").await;
        gate.open();
        stream.finish().await;
        let whole = json!(["x".repeat(150), "y".repeat(150)]);
        assert_eq!(stored(app, &app.get_run(&stream.run_id()).await).await, whole);

        let chunk = |id, delta| json!({"type": "TEXT_MESSAGE_CHUNK", "messageId": id, "delta": delta});
        let script =
            (0..150).fold(Script::new(), |script, _| script.event(chunk("a", "x")).event(chunk("b", "y")));
        app.tools.push(script.finish());
        assert_eq!(stored(app, &app.run(json!({"input": "Go"})).await).await, whole);
    })
    .await;
}

#[tokio::test]
async fn a_call_is_open_until_its_result_and_nested_output_stays_out() {
    scenario(CONFIG, async |app| {
        let nested = |mut event: Value| {
            event["subagentRunId"] = "inner".into();
            event
        };
        let script = Script::new().call("c1", "look").call("c2", "delegate").result("c1", "One");
        let script = script.event(nested(start("n"))).event(content("n", "Inner")).event(nested(end("n")));
        app.tools.push(script.text("m1", "Meanwhile").result("c2", "Two").text("m2", "Done").finish());
        let run = app.run(json!({"input": "Go"})).await;
        assert_eq!(stored(app, &run).await, json!(["", "One", "Two", "Meanwhile", "Done"]));
        assert!(app.events(&id(&run)).await.of("tool_error").is_empty());
    })
    .await;
}

#[tokio::test]
async fn a_delta_that_does_not_apply_is_a_warning_and_changes_nothing() {
    scenario(&format!("{CONFIG}[limits]\nmodel_output_bytes = 10000"), async |app| {
        let delta =
            json!([{"op": "replace", "path": "/n", "value": 2}, {"op": "remove", "path": "/missing"}]);
        let script = Script::new().event(json!({"type": "STATE_SNAPSHOT", "snapshot": {"n": 1}}));
        let double = json!({"op": "copy", "from": "", "path": "/a/-"});
        let doubling =
            json!([vec![json!({"op": "add", "path": "/a", "value": []})], vec![double; 64]].concat());
        let script = [delta, doubling]
            .into_iter()
            .fold(script, |script, delta| script.event(json!({"type": "STATE_DELTA", "delta": delta})));
        app.tools.push(script.text("m", "Done").finish());
        let run = app.run(json!({"input": "Go"})).await;
        let events = app.events(&id(&run)).await;
        assert_contains(text(&events.of("warning")[0]["message"]), "STATE_DELTA");
        assert_contains(text(&events.of("warning")[1]["message"]), "the state is larger");
        app.tools.push(says("Again"));
        app.run_on(text(&run["thread_id"]), json!({"input": "More"})).await;
        assert_eq!(sent(app, 1).await["state"], json!({"n": 1}));
    })
    .await;
}

#[tokio::test]
async fn many_snapshots_store_about_what_has_changed() {
    scenario(CONFIG, async |app| {
        let one_field_changes = |step: usize| json!({"text": "x".repeat(50_000), "step": step});
        let one_text_grows = |step: usize| json!({"text": "x".repeat(50_000 + step)});
        for (index, state) in [one_field_changes, one_text_grows].into_iter().enumerate() {
            let snapshot = |step| json!({"type": "STATE_SNAPSHOT", "snapshot": state(step)});
            app.tools
                .push((0..340).map(snapshot).fold(Script::new(), Script::event).text("m", "Done").finish());
            let run = app.run(json!({"input": "Go"})).await;
            assert!(json!(app.events(&id(&run)).await).to_string().len() < 1 << 20);
            app.tools.push(says("Again"));
            app.run_on(text(&run["thread_id"]), json!({"input": "More"})).await;
            assert!(sent(app, 2 * index + 1).await["state"] == state(339));
        }
    })
    .await;
}

#[tokio::test]
async fn the_output_is_the_agents_last_word() {
    scenario(CONFIG, async |app| {
        let late = json!({"type": "TOOL_CALL_CHUNK", "toolCallId": "c", "toolCallName": "look", "parentMessageId": "a"});
        let script = Script::new().text("a", "Looking").text("b", "Found").event(late).result("c", "It");
        app.tools.push(script.finish());
        assert_eq!(app.run(json!({"input": "Go"})).await["output"], "Found");

        let as_user = json!({"type": "TEXT_MESSAGE_START", "messageId": "u", "role": "user"});
        let script = Script::new().event(as_user).event(content("u", "Check it")).event(end("u"));
        let last = json!({"id": "a", "role": "assistant", "content": "Checked"});
        let snapshot = json!({"type": "MESSAGES_SNAPSHOT", "messages": [last]});
        app.tools.push(script.text("a", "Draft").event(snapshot).finish());
        let run = app.run(json!({"input": "Go"})).await;
        assert_eq!((&run["output"], stored(app, &run).await), (&json!("Checked"), json!(["Draft", "Checked"])));

        app.tools.push(Script::new().text("z", "Bye").finish());
        app.run_on(text(&run["thread_id"]), json!({"input": "Thanks"})).await;
        assert_eq!(app.tools.request(2).await.json["messages"][1], last);
    })
    .await;
}

#[tokio::test]
async fn only_the_first_request_forces_a_call() {
    scenario(CONFIG, async |app| {
        app.tools.push(Script::new().call("c", "locate").finish());
        app.tools.push(Script::new().text("a", "Oslo").finish());
        let run = app
            .run(json!({"input": "Go", "client_tools": [{"name": "locate"}], "tool_choice": "required"}))
            .await;
        let answer = json!({"actions": [{"tool_call_id": "c", "result": "Oslo"}]});
        app.post(format!("/v1/runs/{}/actions", id(&run)), answer).await.expect(200);
        app.wait(&id(&run)).await;
        let choice = |request: &Request| request.json["forwardedProps"]["runwire"]["tool_choice"].clone();
        assert_eq!(app.tools.requests().iter().map(choice).collect::<Value>(), json!(["required", null]));
    })
    .await;
}
