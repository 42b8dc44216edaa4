//! The adapters under races, and what they leave in the database. `tests/clients` drives them with the
//! official clients.

use futures_util::future::join_all;

use crate::support::*;

const AI_SDK: &str = "/v1/agents/default/ai-sdk";
const CONFIG: &str = r#"
    [agents.default]
    tools = ["erase", "locate"]
    [tools.erase]
    approval = true
    [tools.locate]
    client = true
"#;

fn user(text: &str) -> Value {
    json!({"id": text, "role": "user", "parts": [{"type": "text", "text": text}]})
}

fn assistant(id: &str, part: Value) -> Value {
    json!({"id": id, "role": "assistant", "parts": [part]})
}

/// Sends copies of a request to two nodes at once. All must get the same run, whose id is returned.
async fn race(nodes: [&Node; 2], body: Value, last_chunk: &str) -> String {
    let copies = (0..6).map(|copy| nodes[copy % 2].post(AI_SDK, body.clone()).into_future());
    let responses = join_all(copies).await;
    for response in &responses {
        assert_contains(response.text(), last_chunk);
        assert_eq!(response.header("runwire-run-id"), responses[0].header("runwire-run-id"));
    }
    responses[0].header("runwire-run-id").unwrap().into()
}

#[tokio::test]
async fn copies_of_a_request_that_race_on_two_nodes_double_nothing() {
    scenario(CONFIG, async |app| {
        let other = app.add_node().await;
        let nodes = [&app.node, &other];
        app.provider.push(Chat::new().text("1"));
        app.provider.push(Chat::new().open_call("c1", "erase").arguments("{}"));
        app.provider.push(Chat::new().text("2"));
        app.provider.push(Chat::new().text("II"));
        app.tools.push(Reply::text("gone"));

        let first = race(nodes, json!({"id": "chat", "messages": [user("One")]}), r#""stop""#).await;
        let mut messages =
            vec![user("One"), assistant(&first, json!({"type": "text", "text": "1"})), user("Two")];
        let second = race(nodes, json!({"id": "chat", "messages": messages}), r#""tool-calls""#).await;
        let regenerate =
            json!({"id": "chat", "messages": messages, "trigger": "regenerate-message", "messageId": second});
        let approval = json!({"type": "tool-erase", "toolCallId": "c1", "approval": {"approved": true}});
        messages.push(assistant(&second, approval));
        assert_eq!(race(nodes, json!({"id": "chat", "messages": messages}), r#""delta":"2""#).await, second);
        race(nodes, regenerate, r#""delta":"II""#).await;

        assert_eq!((app.provider.requests().len(), app.tools.requests().len()), (4, 1));
        let threads = app.list("/v1/threads").await;
        assert_eq!(threads.len(), 2);
        assert_eq!(pluck(&app.messages(&id(&threads[0])).await, "content"), json!(["One", "1", "Two", "II"]));
        assert_eq!(
            pluck(&app.messages(&id(&threads[1])).await, "content"),
            json!(["One", "1", "Two", "", "gone", "2"])
        );

        for thread in &threads {
            assert_eq!(app.delete(format!("/v1/threads/{}", id(thread))).await.text(), "");
        }
        assert_eq!((app.db.count("runwire.chats").await, app.db.count("runwire.chat_prompts").await), (0, 0));
    })
    .await;
}

#[tokio::test]
async fn a_result_that_comes_with_the_next_message_is_kept() {
    scenario(CONFIG, async |app| {
        app.provider.push(Chat::new().open_call("c1", "locate").arguments("{}"));
        // The cancel may come before or after the paused run asks again.
        app.provider.respond(|request| match request.last_message()["role"] == "user" {
            true => Chat::new().text("Fine").into(),
            false => Chat::new().hang(),
        });
        let paused = app.post(AI_SDK, json!({"id": "chat", "messages": [user("One")]})).await;
        let result =
            json!({"type": "tool-locate", "toolCallId": "c1", "state": "output-available", "output": "Oslo"});
        let messages =
            [user("One"), assistant(paused.header("runwire-run-id").unwrap(), result), user("Two")];
        app.post(AI_SDK, json!({"id": "chat", "messages": messages})).await;

        let stored = app.messages(paused.header("runwire-thread-id").unwrap()).await;
        assert_eq!(pluck(&stored, "content"), json!(["One", "", "Oslo", "Two", "Fine"]));
    })
    .await;
}

#[tokio::test]
async fn a_message_whose_run_never_started_joins_the_next_run() {
    scenario("[limits]\nactive_runs = 1", async |app| {
        app.provider.push(Chat::new().text("busy").hang());
        app.provider.push(Chat::new().text("Both"));
        let mut blocker = app.start(json!({"input": "Wait"})).await;
        blocker.until("llm_stream_chunk").await;
        let queued = app.post(AI_SDK, json!({"id": "chat", "messages": [user("One")]})).stream().await;
        assert_eq!(app.cancel(&queued.run_id()).await["started_at"], Value::Null);
        app.cancel(&blocker.run_id()).await;
        app.post(AI_SDK, json!({"id": "chat", "messages": [user("One"), user("Two")]})).await;

        assert_eq!(pluck(&app.messages(&queued.thread_id()).await, "content"), json!(["One", "Two", "Both"]));
    })
    .await;
}

#[tokio::test]
async fn a_bad_request_names_its_cause_and_stores_nothing() {
    scenario("", async |app| {
        let ag_ui = |content| json!({"threadId": "t", "runId": "r", "messages": [{"id": "m", "role": "user", "content": content}]});
        let handle = json!([{"type": "image", "source": {"type": "file", "value": "file-1"}}]);
        for (path, body, cause) in [
            (AI_SDK, json!({"id": "chat"}), "missing field `messages`"),
            (AI_SDK, json!({"id": "chat", "messages": []}), "nothing to answer"),
            (AI_SDK, json!({"id": "a\0b", "messages": [user("Hi")]}), "id: must not contain NUL"),
            ("/v1/agents/%FF/ai-sdk", json!({}), "UTF-8"),
            ("/v1/agents/default/ag-ui", ag_ui(json!("")), "nothing to answer"),
            ("/v1/agents/default/ag-ui", ag_ui(handle), "expected `data` or `url`"),
        ] {
            assert_contains(app.post(path, body).await.error(400, "invalid_request"), cause);
        }
        app.post("/v1/agents/nobody/ag-ui", ag_ui(json!("Hi"))).await.error(400, "unknown_agent");
        assert_eq!(app.db.count("runwire.threads").await, 0);
    })
    .await;
}

#[tokio::test]
async fn a_providers_own_tool_and_its_citations_are_passed_on() {
    scenario("[providers.mock]\nprotocol = \"openai-responses\"\n[agents.default]\nmax_iterations = 1", async |app| {
        let answer = include_str!("../../src/provider/tests/fixtures/openai-responses.sse");
        app.provider.respond(move |_| Reply::sse().bytes(answer));

        let chunks = app.post(AI_SDK, json!({"id": "chat", "messages": [user("Sky?")]})).await.text();
        assert_contains(&chunks, r#"{"type":"data-builtin-tool","data":{"tool":"web_search","#);
        assert_contains(&chunks, r#""source-url","sourceId":"source-1","title":"Sky","url":"https://example.com/sky"}"#);
        let input = json!({"threadId": "t", "runId": "r", "messages": [{"id": "m", "role": "user", "content": "Sky?"}]});
        let events = app.post("/v1/agents/default/ag-ui", input).await.text();
        assert_contains(events, r#"{"type":"CUSTOM","name":"builtin_tool_result","value":{"tool":"web_search","#);
    })
    .await;
}

#[tokio::test]
async fn the_wait_for_a_superseded_run_is_bounded() {
    let config = "[server]\nrequest_timeout_secs = 1\n[agents.default]\ntools = ['slow']\n[tools.slow]\napproval = true\ntimeout_secs = 600";
    scenario(config, async |app| {
        app.provider.push(Chat::new().open_call("c1", "slow").arguments("{}"));
        app.tools.on("/slow", Gate::new().holding(Reply::text("done")));
        let user = |id: &str| json!({"id": id, "role": "user", "parts": [{"type": "text", "text": id}]});
        let send = |messages: Value| app.post("/v1/agents/default/ai-sdk", json!({"id": "chat", "messages": messages}));
        send(json!([user("first")])).stream().await.finish().await;

        let call = json!({"type": "tool-slow", "toolCallId": "c1", "state": "approval-responded", "input": {}, "approval": {"approved": true}});
        let approved = json!({"id": "answer", "role": "assistant", "parts": [call]});
        let refusal = send(json!([user("first"), approved, user("second")])).await;
        assert_contains(refusal.error(409, "thread_busy"), "has not finished");
    })
    .await;
}
