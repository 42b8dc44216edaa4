//! A Chat Completions server whose last message scripts its answer: `TOKENS GAP_MS [TOKEN_BYTES]`.

use std::{convert::Infallible, time::Duration};

use anyhow::Result;
use async_stream::stream;
use axum::{Json, Router, body::Body, extract::DefaultBodyLimit, routing::post, serve::ListenerExt};
use futures_util::StreamExt;
use serde_json::Value;
use tokio::{
    net::TcpListener,
    time::{Instant, sleep_until},
};

/// Returns its base URL.
pub async fn start() -> Result<String> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let url = format!("http://{}", listener.local_addr()?);
    let app = Router::new().route("/chat/completions", post(answer)).layer(DefaultBodyLimit::disable());
    tokio::spawn(axum::serve(listener.tap_io(|socket| _ = socket.set_nodelay(true)), app).into_future());
    Ok(url)
}

async fn answer(Json(request): Json<Value>) -> Body {
    let script = request["messages"].as_array().and_then(|messages| messages.last()?["content"].as_str());
    let mut numbers = script.unwrap_or_default().split(' ').filter_map(|word| word.parse::<u32>().ok());
    let (tokens, gap, bytes) =
        (numbers.next().unwrap_or(1), numbers.next().unwrap_or(0), numbers.next().unwrap_or(12));
    let frame = |delta: &str, end: &str| {
        format!("data: {{\"choices\":[{{\"delta\":{{{delta}}},\"finish_reason\":{end}}}]}}\n\n")
    };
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
