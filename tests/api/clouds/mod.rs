//! Bedrock, Vertex AI and Azure. `app.provider` plays the models, and `app.tools` gives out credentials.

mod abilities;
mod azure;
mod bedrock;
mod proxy;
mod settings;
mod tokens;
mod vertex;

use std::collections::HashMap;

use crate::support::*;

/// Runs `body` with the provider `cloud` made of `keys`. Every source of credentials leads to `app.tools`
/// or is off, so no test can reach a real one.
async fn on_cloud(keys: &str, body: impl AsyncFnOnce(&App)) {
    let config = format!("[providers.cloud]\nbase_url = '@PROVIDER@'\nmax_retries = 1\n{keys}");
    Setup::new(&config)
        .env("HOME", ".")
        .env("RUST_LOG", "runwire=trace,reqsign=trace")
        .env("AWS_EC2_METADATA_DISABLED", "true")
        .env("AWS_EC2_METADATA_SERVICE_ENDPOINT", "@TOOLS@")
        .env("AWS_ENDPOINT_URL_STS", "@TOOLS@/sts")
        .env("AZURE_AUTHORITY_HOST", "@TOOLS@")
        .env("AZURE_POD_IDENTITY_AUTHORITY_HOST", "@TOOLS@")
        .run(async |app| {
            app.restart_with(|launch| launch.env("GCE_METADATA_HOST", app.tools.address().to_string())).await;
            app.provider.respond(answer);
            Box::pin(body(app)).await;
            assert!(!app.log().contains("hush"), "a secret is in the log: {}", app.log());
        })
        .await;
}

/// `OK`, for 1,000 prompt tokens, in the protocol of the request's path.
fn answer(request: &Request) -> Reply {
    match request.path.rsplit(['/', ':']).next().unwrap() {
        "completions" => Chat::new().text("OK").usage(1000, 0).into(),
        "responses" => Reply::sse()
            .data(json!({"type": "response.output_text.delta", "output_index": 0, "delta": "OK"}))
            .data(json!({"type": "response.completed", "response": {}})),
        "streamGenerateContent" => Reply::sse()
            .data(json!({"candidates": [{"content": {"parts": [{"text": "OK"}]}, "finishReason": "STOP"}]})),
        _ => Reply::sse()
            .data(json!({"type": "message_start", "message": {"usage": {"input_tokens": 1000, "output_tokens": 0}}}))
            .data(json!({"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": "OK"}}))
            .data(json!({"type": "content_block_stop", "index": 0}))
            .data(json!({"type": "message_delta", "delta": {"stop_reason": "end_turn"}}))
            .data(json!({"type": "message_stop"})),
    }
}

async fn ask(app: &App, model: &str) -> Value {
    app.run(json!({"input": "Hi", "model": format!("cloud/{model}")})).await
}

/// The request of a run that must complete.
async fn sent(app: &App, model: &str) -> Request {
    let run = ask(app, model).await;
    assert_eq!(run["output"], "OK", "{run}");
    app.provider.requests().pop().unwrap()
}

/// The error of a run that must fail for its credentials, with no secret in its events.
async fn refused(app: &App) -> String {
    let events = app.events(&id(&ask(app, "model").await)).await;
    assert!(!json!(events).to_string().contains("hush"), "{events:?}");
    let error = events.iter().find(|event| event["kind"] == "execution_error").expect("the run fails");
    assert_eq!(error["error_type"], "authentication", "{error}");
    error.to_string()
}

/// The fields of a request's query and form.
fn fields(request: &Request) -> Value {
    let encoded = [request.query.as_deref().unwrap_or_default().as_bytes(), &request.body].join(&b'&');
    json!(serde_urlencoded::from_bytes::<HashMap<String, String>>(&encoded).unwrap())
}

fn token(value: &str, seconds: u64) -> Reply {
    Reply::json(200, json!({"access_token": value, "expires_in": seconds, "token_type": "Bearer"}))
}
