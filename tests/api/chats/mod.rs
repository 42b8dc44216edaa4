//! Chats on several devices. `tests/clients` checks the history against what the official clients hold.

mod behind;
mod copilotkit;
mod history;
mod manage;
mod titles;
mod upgrade;

use crate::support::*;

const AI_SDK: &str = "/v1/agents/default/ai-sdk";
const AG_UI: &str = "/v1/agents/default/ag-ui";
const TOOLS: &str = r#"
    [agents.default]
    tools = ["erase"]
    [tools.erase]
    approval = true
"#;

/// A user's message, whose id is its text.
fn user(text: &str) -> Value {
    json!({"id": text, "role": "user", "parts": [{"type": "text", "text": text}]})
}

/// Sends one message to the chat `chat`, as a device that keeps no history does.
fn send(client: &Client, message: Value) -> Call {
    client.post(AI_SDK, json!({"id": "chat", "message": message}))
}

/// Sends a device's copy of that chat, with `more` at its end.
fn send_copy(client: &Client, copy: &[Value], more: Value) -> Call {
    let messages = [copy, &[more]].concat();
    client.post(AI_SDK, json!({"id": "chat", "messages": messages}))
}

/// Reads an answer to its end, which must be a success.
async fn answered(call: Call) -> Stream {
    let mut stream = call.stream().await;
    assert_eq!(stream.finish().await.last(), Some(&json!({"type": "finish", "finishReason": "stop"})));
    stream
}

/// Makes the model answer each message with its text in capitals.
fn shout(app: &App) {
    app.provider.respond(|request| {
        Chat::new().text(&request.last_message()["content"].as_str().unwrap_or("?").to_uppercase())
    });
}

async fn history(client: &Client) -> Vec<Value> {
    client.list(format!("{AI_SDK}/chat/messages")).await
}

/// The texts of each of the chat's threads, the current one first.
async fn versions(client: &Client) -> Value {
    let mut versions = Vec::new();
    for thread in client.list("/v1/threads?metadata.chat_id=chat").await {
        versions.push(pluck(&client.messages(&id(&thread)).await, "content"));
    }
    versions.into()
}

/// Leaves the chat waiting for the approval of the call `c1`.
async fn pause(app: &App, call: Call) -> Stream {
    app.provider.push(Chat::new().open_call("c1", "erase").arguments("{}"));
    let mut stream = call.stream().await;
    stream.finish().await;
    stream
}

/// The assistant's message of [`pause`], once its user has approved.
fn approval(id: &str) -> Value {
    let part = json!({
        "type": "tool-erase", "toolCallId": "c1", "state": "approval-responded", "input": {},
        "approval": {"id": "c1", "approved": true},
    });
    json!({"id": id, "role": "assistant", "parts": [part]})
}

/// The thread's messages as a page makes them from the REST API, with the server's ids.
async fn rebuilt(client: &Client, thread: &str) -> Vec<Value> {
    let convert = |message: &Value| {
        let parts = [json!({"type": "text", "text": message["content"]})];
        json!({"id": message["id"], "role": message["role"], "parts": parts})
    };
    client.messages(thread).await.iter().map(convert).collect()
}
