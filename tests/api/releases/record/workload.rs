//! What a release's binary is made to store. A feature that stores something new adds a step here.

use crate::{releases::fixture::CHAT_ROUTE, support::*};

/// The harness adds the mocks' addresses. Retention is off, so the events stay however old they get.
pub const CONFIG: &str = r#"[server]
public_url = "https://runwire.test"

[agents.default]
tools = ["look", "pay", "locate", "export"]
subagents = ["helper"]

[agents.helper]
description = "Looks things up"
tools = ["pay"]

[agents.forgetful]
model = "mock/small"

[models."mock/model"]
price = { input = 1.0, output = 2.0 }

[models."mock/small"]
context_window = 400

[tools.look]

[tools.pay]
approval = true

[tools.locate]
client = true

[tools.export]
deferred = true

[tools.contacts]
credential = "crm"

[credentials.crm]
"#;

/// A PNG of one pixel.
const IMAGE: &str =
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==";

/// Returns the chat's latest request.
pub async fn store_ended_runs(app: &App) -> Value {
    completed_failed_and_cancelled(app).await;
    attachment(app).await;
    subagent(app).await;
    pruned_thread(app).await;
    let request = chat(app).await;
    // Ended runs' logs are packed a moment later. The unfinished runs cover the other form.
    eventually("the logs to be packed", async || app.db.count("runwire.live_events").await == 0).await;
    request
}

async fn complete(app: &App, body: Value) {
    let run = app.run(body).await;
    assert_eq!(run["status"], "completed", "{run}");
}

async fn completed_failed_and_cancelled(app: &App) {
    let thread = json!({"title": "Weather", "external_id": "weather-1", "metadata": {"city": "Tromsø"}});
    let thread = id(&app.post("/v1/threads", thread).await.expect(201));

    app.provider.push(Chat::new().reasoning("I should look").call("look", json!({})).usage(20, 5));
    app.tools.push(Reply::text("Snow"));
    app.provider.push(Chat::new().text("It snows ").text("in Tromsø ❄").usage(30, 6));
    let run = app.run_on(&thread, json!({"input": "Weather?", "metadata": {"step": 1}})).await;
    assert_eq!(run["status"], "completed", "{run}");

    app.provider.push(Reply::error(401, "Not today"));
    assert_eq!(app.run_on(&thread, json!({"input": "Tomorrow?"})).await["status"], "failed");

    app.provider.push(Chat::new().text("Next week").hang());
    let mut stream = app.start_on(&thread, json!({"input": "Later?"})).await;
    stream.until("llm_stream_chunk").await;
    assert_eq!(app.cancel(&stream.run_id()).await["status"], "cancelled");
}

async fn attachment(app: &App) {
    app.provider.push(Chat::new().text("A dot"));
    let image = json!({"type": "image", "media_type": "image/png", "data": IMAGE});
    complete(app, json!({"input": [{"type": "text", "text": "What is this?"}, image]})).await;
}

async fn subagent(app: &App) {
    app.provider.push(Chat::new().call("helper", json!({"input": "Find it"})));
    app.provider.push(Chat::new().text("Found it"));
    app.provider.push(Chat::new().text("The helper has it"));
    complete(app, json!({"input": "Delegate"})).await;
}

async fn pruned_thread(app: &App) {
    let exchange = |number| {
        [
            json!({"role": "user", "content": format!("Question {number}: {}", "why ".repeat(80))}),
            json!({"role": "assistant", "content": format!("Answer {number}")}),
        ]
    };
    let messages: Vec<_> = (1..=4).flat_map(exchange).collect();
    let thread = id(&app.post("/v1/threads", json!({"messages": messages})).await.expect(201));
    app.provider.push(Chat::new().text("In short"));
    app.run_on(&thread, json!({"agent": "forgetful", "input": "Sum up"})).await;
    assert!(
        app.messages(&thread).await.iter().any(|message| message["parked"] == true),
        "nothing was parked"
    );
}

fn message(id: &str, role: &str, text: &str) -> Value {
    json!({"id": id, "role": role, "parts": [{"type": "text", "text": text}]})
}

async fn chat(app: &App) -> Value {
    let mut messages = vec![message("first", "user", "Hello")];
    app.provider.push(Chat::new().text("Hi there"));
    let first = app.post(CHAT_ROUTE, json!({"id": "chat", "messages": messages})).await;

    messages.push(message(first.header("runwire-run-id").unwrap(), "assistant", "Hi there"));
    messages.push(message("second", "user", "How are you?"));
    let request = json!({"id": "chat", "messages": messages});
    app.provider.push(Chat::new().text("Very ").text("well"));
    assert_contains(app.post(CHAT_ROUTE, request.clone()).await.text(), "well");
    request
}

/// A run that waits for an approval and a client's tool, with another queued behind it.
pub async fn store_paused_run(app: &App) -> Value {
    app.provider.push(Chat::new().call("pay", json!({})).call("locate", json!({})));
    let run = app.run(json!({"input": "Pay"})).await;
    assert_eq!(run["status"], "paused", "{run}");
    let thread = text(&run["thread_id"]);
    app.start_on(thread, json!({"input": "And be quick", "on_busy": "steer"})).await;
    queue_run(app, thread).await;
    run
}

/// Returns a sub-agent's run that waits for an approval, while its parent waits for it.
pub async fn store_paused_subagent(app: &App) -> Value {
    app.provider.push(Chat::new().call("helper", json!({"input": "Pay for it"})));
    app.provider.push(Chat::new().call("pay", json!({})));
    let parent = app.post("/v1/runs", json!({"input": "Have it paid", "background": true})).await.expect(202);
    // Not from the stream, whose bytes the audit compares, and in which the expiry will be replaced.
    let child = async || app.get_run(&id(&parent)).await["pending_actions"][0]["run_id"].clone();
    eventually("the sub-agent's pause", async || !child().await.is_null()).await;
    app.get_run(text(&child().await)).await
}

/// Returns the path and query to which the tool is to post its result.
pub async fn store_deferred_run(app: &App) -> String {
    app.provider.push(Chat::new().call("export", json!({})));
    app.tools.push(Reply::status(202));
    app.start(json!({"input": "Export it"})).await.until("tool_deferred").await;
    let request = app.tools.requests().pop().unwrap();
    request.header("runwire-callback").unwrap().strip_prefix("https://runwire.test").unwrap().into()
}

/// Runs that are still under way when the server is killed: one in mid-stream with another queued behind it,
/// and one whose sub-agent is in mid-stream.
pub async fn start_endless_runs(app: &App) {
    app.provider.push(Chat::new().text("Half an ans").hang());
    let mut stream = app.start(json!({"input": "Tell me"})).await;
    stream.until("llm_stream_chunk").await;
    queue_run(app, &stream.thread_id()).await;

    app.provider.push(Chat::new().call("helper", json!({"input": "Dig"})));
    app.provider.push(Chat::new().text("Still digg").hang());
    let call = app.start(json!({"input": "Delegate again"})).await.until("tool_executing").await;
    let child = text(&call["child_run_id"]);
    // The child is announced just before it is stored.
    eventually("the child run", async || app.get(format!("/v1/runs/{child}")).await.status == 200).await;
    app.follow(child).await.until("llm_stream_chunk").await;
}

async fn queue_run(app: &App, thread: &str) {
    app.start_on(thread, json!({"input": "After that"})).await.until("execution_queued").await;
}
