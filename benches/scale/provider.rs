//! A Chat Completions server whose last message scripts its answer: `TOKENS GAP_MS [TOKEN_BYTES]`, or
//! `call` to call the tool `ask`. The model `limited` has a rate limit.

use std::{
    convert::Infallible,
    num::NonZero,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

use anyhow::Result;
use async_stream::stream;
use axum::{
    Router,
    body::{Body, Bytes},
    extract::{DefaultBodyLimit, State},
    http::StatusCode,
    response::{IntoResponse, Response},
    routing::post,
    serve::ListenerExt,
};
use futures_util::StreamExt;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use serde_json::Value;
use tokio::{
    net::TcpListener,
    task::spawn_blocking,
    time::{Instant, sleep_until},
};

/// The rate limit, which also allows this many calls at once.
pub const CALLS_PER_SECOND: NonZero<u32> = NonZero::new(30).unwrap();
const LARGE_REQUEST: usize = 1 << 20;

#[derive(Clone)]
pub struct Provider {
    pub url: String,
    limit: Arc<DefaultDirectRateLimiter>,
    refused: Arc<AtomicUsize>,
}

impl Provider {
    pub async fn start() -> Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let provider = Self {
            url: format!("http://{}", listener.local_addr()?),
            limit: Arc::new(RateLimiter::direct(Quota::per_second(CALLS_PER_SECOND))),
            refused: Arc::default(),
        };
        let app = Router::new().route("/chat/completions", post(respond)).layer(DefaultBodyLimit::disable());
        let listener = listener.tap_io(|socket| _ = socket.set_nodelay(true));
        tokio::spawn(axum::serve(listener, app.with_state(provider.clone())).into_future());
        Ok(provider)
    }

    /// How many calls it has refused since this was last asked.
    pub fn take_refused(&self) -> usize {
        self.refused.swap(0, Ordering::Relaxed)
    }
}

async fn respond(State(provider): State<Provider>, body: Bytes) -> Response {
    let is_large = body.len() > LARGE_REQUEST;
    let parse = move || serde_json::from_slice::<Value>(&body).expect("JSON");
    // This thread also sends, and times, the other runs' tokens.
    let request = if is_large { spawn_blocking(parse).await.expect("no panic") } else { parse() };
    if request["model"] == "limited" && provider.limit.check().is_err() {
        provider.refused.fetch_add(1, Ordering::Relaxed);
        return (StatusCode::TOO_MANY_REQUESTS, [("retry-after", "1")]).into_response();
    }
    answer(&request).into_response()
}

fn answer(request: &Value) -> Body {
    let script = request["messages"].as_array().and_then(|messages| messages.last()?["content"].as_str());
    let mut numbers = script.unwrap_or_default().split(' ').filter_map(|word| word.parse::<u32>().ok());
    let (tokens, gap, bytes) =
        (numbers.next().unwrap_or(1), numbers.next().unwrap_or(0), numbers.next().unwrap_or(12));
    let frame = |delta: &str, end: &str| {
        format!("data: {{\"choices\":[{{\"delta\":{{{delta}}},\"finish_reason\":{end}}}]}}\n\n")
    };
    if script == Some("call") {
        let call = r#""tool_calls":[{"index":0,"id":"a","function":{"name":"ask","arguments":"{}"}}]"#;
        return (frame(call, r#""tool_calls""#) + "data: [DONE]\n\n").into();
    }
    let frames = stream! {
        let start = Instant::now();
        for index in 0..tokens {
            if gap > 0 {
                sleep_until(start + Duration::from_millis(gap.into()) * index).await;
            }
            // Random digits, three times a real token's length and harder to compress.
            let token: String = (0..bytes).map(|_| fastrand::digit(10)).collect();
            yield frame(&format!(r#""content":"{token}""#), "null");
        }
        yield frame("", r#""stop""#) + "data: [DONE]\n\n";
    };
    Body::from_stream(frames.map(Ok::<_, Infallible>))
}
