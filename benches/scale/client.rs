//! Requests to a node, timed or counted.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use bytes::Bytes;
use futures_util::{StreamExt, TryStreamExt, stream};
use reqwest::{Method, RequestBuilder, Response};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::node::Node;

pub const SAMPLES: usize = 41;
const CONNECTING_AT_ONCE: usize = 64;
const SENDING_AT_ONCE: usize = 16;

/// What a stream held.
#[derive(Default)]
pub struct Tally {
    pub tokens: usize,
    pub resumed: usize,
    pub completed: bool,
    pub last_token_at: Option<Instant>,
    /// Between two tokens.
    pub longest_gap: Duration,
}

/// A whole answer, and the time to its end.
pub struct Received {
    pub bytes: Bytes,
    pub millis: f64,
}

impl Received {
    pub fn count(&self, phrase: &str) -> usize {
        memchr::memmem::find_iter(&self.bytes, phrase).count()
    }
}

pub fn millis_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

impl Node {
    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.http.request(method, format!("http://{}{path}", self.address))
    }

    pub fn get(&self, path: &str) -> RequestBuilder {
        self.request(Method::GET, path)
    }

    pub fn post(&self, path: &str, body: &Value) -> RequestBuilder {
        self.request(Method::POST, path).json(body)
    }

    /// Returns the new thread's path.
    pub async fn new_thread(&self, body: &Value) -> Result<String> {
        Ok(format!("/v1/threads/{}", text(&json_of(self.post("/v1/threads", body)).await?["id"])))
    }

    /// Streams a run of the mock provider to its end.
    pub async fn run(&self, path: &str, script: &str) -> Result<Tally> {
        tally(self.post(path, &json!({"input": script})).send().await?).await
    }

    /// Opens streams without a client library's buffers, and reads no further than their first bytes.
    pub async fn subscribe(&self, paths: impl IntoIterator<Item = String>) -> Result<Vec<TcpStream>> {
        let open = |path: String| async move {
            let mut socket = TcpStream::connect(&self.address).await?;
            socket.write_all(format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n").as_bytes()).await?;
            let mut status = [0; 12];
            socket.read_exact(&mut status).await?;
            ensure!(status.ends_with(b"200"), "{path}: {}", String::from_utf8_lossy(&status));
            Ok(socket)
        };
        stream::iter(paths).map(open).buffer_unordered(CONNECTING_AT_ONCE).try_collect().await
    }
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub async fn json_of(request: RequestBuilder) -> Result<Value> {
    Ok(request.send().await?.error_for_status()?.json().await?)
}

pub async fn receive(request: RequestBuilder) -> Result<Received> {
    let start = Instant::now();
    let bytes = request.send().await?.error_for_status()?.bytes().await?;
    Ok(Received { bytes, millis: millis_since(start) })
}

/// The time to a whole answer, in milliseconds.
pub async fn timed(request: RequestBuilder) -> Result<f64> {
    Ok(receive(request).await?.millis)
}

/// The same for a run that is not streamed, and must complete.
pub async fn completed(request: RequestBuilder) -> Result<f64> {
    let run = receive(request).await?;
    ensure!(
        run.count(r#""status":"completed""#) > 0,
        "a run failed: {}",
        String::from_utf8_lossy(&run.bytes)
    );
    Ok(run.millis)
}

/// Sends them a few at a time.
pub async fn send_all(requests: impl IntoIterator<Item = RequestBuilder>) -> Result<()> {
    stream::iter(requests).map(receive).buffer_unordered(SENDING_AT_ONCE).try_for_each(async |_| Ok(())).await
}

/// The median time to a whole answer, in milliseconds.
pub async fn median(request: impl Fn() -> RequestBuilder) -> Result<f64> {
    median_of(SAMPLES, async || timed(request()).await).await
}

pub async fn median_of(samples: usize, mut sample: impl AsyncFnMut() -> Result<f64>) -> Result<f64> {
    let mut values = Vec::new();
    for _ in 0..samples {
        values.push(sample().await?);
    }
    Ok(middle(values))
}

pub fn middle(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Reads a stream up to its first `execution_complete`.
pub async fn tally(response: Response) -> Result<Tally> {
    let (mut response, mut tally, mut line) = (response.error_for_status()?, Tally::default(), Vec::new());
    while let Some(chunk) = response.chunk().await? {
        for piece in chunk.split_inclusive(|byte| *byte == b'\n') {
            line.extend_from_slice(piece);
            if !line.ends_with(b"\n") {
                continue;
            }
            let kind = line.strip_prefix(br#"data: {"kind":""#).unwrap_or_default();
            if kind.starts_with(b"llm_stream_chunk") {
                let now = Instant::now();
                let previous = tally.last_token_at.replace(now).unwrap_or(now);
                tally.longest_gap = tally.longest_gap.max(now - previous);
                tally.tokens += 1;
            }
            tally.resumed += usize::from(kind.starts_with(b"execution_resumed"));
            if kind.starts_with(b"execution_complete") {
                tally.completed = String::from_utf8_lossy(kind).contains(r#""status":"completed""#);
                return Ok(tally);
            }
            line.clear();
        }
    }
    Ok(tally)
}
