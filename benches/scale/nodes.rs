//! How long news and runs take from one node to another.

use std::time::Instant;

use anyhow::{Context, Result};
use memchr::memmem;
use reqwest::Response;
use serde_json::json;

use crate::{
    Figures,
    client::{json_of, median_of, millis_since, text},
    rig::Rig,
};

const LONG_ANSWER: &str = "600 100";

/// Reads until a piece holds `phrase`.
async fn until(stream: &mut Response, phrase: &str) -> Result<()> {
    loop {
        let piece = stream.chunk().await?.with_context(|| format!("the stream ended before {phrase}"))?;
        if memmem::find(&piece, phrase.as_bytes()).is_some() {
            return Ok(());
        }
    }
}

pub async fn between(rig: &Rig, samples: usize) -> Result<Figures> {
    let database = rig.database().await?;
    let near = rig.node(&database).await?;
    let far = rig.node(&database).await?;
    let start_run = async || {
        let mut stream = near.post("/v1/runs", &json!({"input": LONG_ANSWER})).send().await?;
        let run = format!("/v1/runs/{}", stream.headers()["runwire-run-id"].to_str()?);
        until(&mut stream, "llm_stream_chunk").await?;
        anyhow::Ok((run, stream))
    };

    let thread = near.new_thread(&json!({})).await?;
    let mut events = far.get(&format!("{thread}/events")).send().await?;
    let message = median_of(samples, async || {
        let start = Instant::now();
        let body = json!({"role": "user", "content": "Hi"});
        let posted = json_of(near.post(&format!("{thread}/messages"), &body)).await?;
        until(&mut events, text(&posted["id"])).await?;
        Ok(millis_since(start))
    })
    .await?;

    let cancel = median_of(samples, async || {
        let (run, mut stream) = start_run().await?;
        let start = Instant::now();
        let ended = async { until(&mut stream, "execution_complete").await.map(|()| millis_since(start)) };
        let (_, time) = tokio::try_join!(json_of(far.post(&format!("{run}/cancel"), &json!({}))), ended)?;
        Ok(time)
    })
    .await?;

    let (run, _) = start_run().await?;
    let mut stream = far.get(&format!("{run}/events")).send().await?;
    drop(near);
    let start = Instant::now();
    until(&mut stream, "execution_resumed").await?;
    Ok(vec![
        ("a posted message until the other node streams it, ms", message),
        ("a cancel on the other node until the run's end, ms", cancel),
        ("from SIGKILL until the other node resumes a run, s", start.elapsed().as_secs_f64()),
    ])
}
