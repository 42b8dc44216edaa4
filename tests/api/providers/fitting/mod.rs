//! Whatever a thread holds, its next plain message gets an answer from any model that works.

mod attachments;
mod histories;
mod refusals;
mod settings;
mod strict;

use base64::{Engine, prelude::BASE64_STANDARD};

use super::*;

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n";

fn file(media_type: &str, filename: Option<&str>, bytes: &[u8]) -> Value {
    json!({"type": "file", "media_type": media_type, "filename": filename, "data": BASE64_STANDARD.encode(bytes)})
}

/// A picture that differs from any of another name.
fn picture(name: &str) -> Value {
    file("image/png", Some(name), &[PNG, name.as_bytes()].concat())
}

fn carries(request: &Request, attachment: &Value) -> bool {
    body(request).contains(text(&attachment["data"]))
}

fn said(role: &str, content: impl Into<Value>) -> Value {
    json!({"role": role, "content": content.into()})
}

async fn thread_of(app: &App, messages: &[Value]) -> String {
    id(&app.post("/v1/threads", json!({"messages": messages})).await.expect(201))
}

/// A refusal whose retries do not keep a test waiting.
fn refusal(status: u16, words: &str) -> Reply {
    Reply::error(status, words).header("retry-after-ms", "1")
}

/// Makes the `openai-chat` provider refuse some requests.
fn refuse(
    app: &App,
    status: u16,
    words: &'static str,
    when: impl Fn(&Request) -> bool + Send + Sync + 'static,
) {
    app.provider.respond(
        move |request| if when(request) { refusal(status, words) } else { Chat::new().text("OK").into() },
    );
}

/// A run that has been answered.
struct Answered {
    calls: usize,
    warnings: Vec<String>,
    request: Request,
}

async fn answered(app: &App, thread: &str, run: Value) -> Answered {
    let before = app.provider.requests().len();
    let events = app.start_on(thread, run).await.finish().await;
    let request = latest(app);
    assert_eq!(events.text(), "OK", "{:?}\n{}", events.of("execution_error"), body(&request));
    let warnings = events.of("warning").iter().map(|warning| text(&warning["message"]).into()).collect();
    Answered { calls: app.provider.requests().len() - before, warnings, request }
}
