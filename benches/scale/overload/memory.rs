//! Loads that ask for more memory than a node has.

use std::{cell::Cell, time::Duration};

use anyhow::{Result, ensure};
use base64::{Engine, prelude::BASE64_STANDARD};
use futures_util::future::try_join_all;
use serde_json::{Value, json};
use tokio::time::sleep;

use super::{beside_a_neighbour, neighbour::NEIGHBOUR, start};
use crate::{
    Figures,
    attachments::{document, upload_of},
    client::{completed, json_of, middle, send_all, text, timed},
    node::Node,
    rig::{Database, Rig},
};

/// Starts a run at each path, and waits until all have completed.
async fn complete_all(
    node: &Node,
    database: &Database,
    paths: Vec<String>,
    mut body: Value,
) -> Result<Figures> {
    body["background"] = true.into();
    body["metadata"] = json!({"load": "yes"});
    send_all(paths.iter().map(|path| node.post(path, &body))).await?;
    let of_load = "runwire.runs WHERE metadata <> '{}'";
    while database.figure(format!("SELECT count(*) FROM {of_load} AND ended_at IS NULL")).await? > 0.0 {
        sleep(Duration::from_millis(250)).await;
    }
    let completed =
        database.figure(format!("SELECT count(*) FROM {of_load} AND final_status = 'completed'")).await?;
    ensure!(completed == paths.len() as f64, "{completed} runs have completed");
    let seconds = format!("SELECT extract(epoch FROM max(ended_at) - min(created_at)) FROM {of_load}");
    Ok(vec![("until all have completed, s", database.figure(seconds).await?)])
}

async fn input_with_file(node: &Node, kilobytes: usize) -> Result<Value> {
    Ok(json!([{"type": "file", "file_id": json_of(upload_of(node, kilobytes)).await?["id"]}]))
}

pub async fn one_pdf(rig: &Rig, runs: usize) -> Result<Figures> {
    let (database, node) = start(rig, "").await?;
    let body = json!({"input": input_with_file(&node, 30_000).await?, "model": "bulk/any"});
    beside_a_neighbour(rig, &node, complete_all(&node, &database, vec!["/v1/runs".into(); runs], body)).await
}

pub async fn long_histories(rig: &Rig, runs: usize) -> Result<Figures> {
    let (database, node) = start(rig, "").await?;
    let message = |n: usize| json!({"role": (["user", "assistant"][n % 2]), "content": "word ".repeat(2000)});
    let thread = node.new_thread(&json!({"messages": (0..60).map(message).collect::<Value>()})).await?;
    let mut paths = Vec::new();
    for _ in 0..runs {
        let fork = json_of(node.post(&format!("{thread}/fork"), &json!({}))).await?;
        paths.push(format!("/v1/threads/{}/runs", text(&fork["id"])));
    }
    let body = json!({"input": "Go on", "model": "bulk/any"});
    beside_a_neighbour(rig, &node, complete_all(&node, &database, paths, body)).await
}

/// Each run waits a second for its model, so that all have started, and then gets four results of 1 MB.
pub async fn long_results(rig: &Rig, runs: usize) -> Result<Figures> {
    let tool = format!("tools.large.url = '{}/megabyte'\nagents.caller.tools = ['large']", rig.provider.url);
    let (database, node) = start(rig, &tool).await?;
    let body = json!({"input": "call large 1 4 1000", "agent": "caller"});
    beside_a_neighbour(rig, &node, complete_all(&node, &database, vec!["/v1/runs".into(); runs], body)).await
}

/// Each answer has 10 MB.
pub async fn long_answers(rig: &Rig, runs: usize) -> Result<Figures> {
    let (database, node) = start(rig, "").await?;
    let body = json!({"input": "200 10 50000"});
    beside_a_neighbour(rig, &node, complete_all(&node, &database, vec!["/v1/runs".into(); runs], body)).await
}

pub async fn memory_returned(rig: &Rig, runs: usize) -> Result<Figures> {
    let (database, node) = start(rig, "").await?;
    let body = json!({"input": input_with_file(&node, 20_000).await?, "model": "bulk/any", "stream": false});
    let one_at_a_time = async {
        for _ in 0..runs {
            completed(node.post("/v1/runs", &body)).await?;
        }
        Ok(vec![])
    };
    let mut figures = beside_a_neighbour(rig, &node, one_at_a_time).await?;
    database.wait_until_packed().await?;
    let idle = node.memory()? / 1024.0;
    ensure!(idle < 60.0, "the idle node keeps {idle} MiB, which is over three times the file");
    figures.push(("memory of the idle node afterwards, MiB", idle));
    Ok(figures)
}

/// Ten clients at once load a chat, which has this many messages of 30 MB.
pub async fn large_chat(rig: &Rig, messages: usize) -> Result<Figures> {
    let (_database, node) = start(rig, "").await?;
    let first = json!({"id": "1", "role": "user", "parts": [{"type": "text", "text": "1 0"}]});
    timed(node.post("/v1/agents/default/ai-sdk", &json!({"id": "chat", "message": first}))).await?;
    let threads = json_of(node.get("/v1/threads")).await?;
    let path = format!("/v1/threads/{}/messages", text(&threads["data"][0]["id"]));
    let message = format!(r#"{{"role": "user", "content": "{}"}}"#, "word ".repeat(6_000_000));
    for _ in 0..messages {
        timed(node.request(reqwest::Method::POST, &path).body(message.clone())).await?;
    }
    let load = async {
        let history = "/v1/agents/default/ai-sdk/chat/messages";
        let responses = try_join_all((0..10).map(|_| node.get(history).send())).await?;
        let count =
            |status: u16| responses.iter().filter(|response| response.status() == status).count() as f64;
        Ok(vec![
            ("clients that got it", count(200)),
            ("those with a 503", count(503)),
            ("those with a 413", count(413)),
        ])
    };
    beside_a_neighbour(rig, &node, load).await
}

pub fn run_with_photo() -> Value {
    let photo = json!({"type": "file", "media_type": "application/pdf", "data": BASE64_STANDARD.encode(document(2000))});
    json!({"input": [photo], "model": "bulk/any"})
}

/// The model takes two seconds over each photo.
pub async fn queued_photos(rig: &Rig, runs: usize) -> Result<Figures> {
    let (database, node) = start(rig, "").await?;
    let with = |field: &str, value: bool| {
        let mut body = run_with_photo();
        body[field] = value.into();
        bytes::Bytes::from(body.to_string())
    };
    let (queued, awaited) = (with("background", true), with("stream", false));
    let post = |body: &bytes::Bytes| node.request(reqwest::Method::POST, "/v1/runs").body(body.clone());
    let others_photo = async || completed(post(&awaited).header(NEIGHBOUR.0, NEIGHBOUR.1)).await;
    let quiet = others_photo().await?;
    let is_over = Cell::new(false);
    let flood = async {
        try_join_all((0..runs).map(|_| timed(post(&queued)))).await?;
        database.wait_until_none(&format!("runwire.queue WHERE owner <> '{}'", NEIGHBOUR.1)).await?;
        is_over.set(true);
        Ok(())
    };
    let others = async {
        let mut times = Vec::new();
        while !is_over.get() {
            times.push(others_photo().await?);
        }
        anyhow::Ok(times)
    };
    let load = async {
        let ((), times) = tokio::try_join!(flood, others)?;
        Ok(vec![
            ("another owner's run with a photo without them, ms", quiet),
            ("the slowest with them, ms", times.iter().copied().fold(0.0, f64::max)),
            ("the median with them, ms", middle(times)),
        ])
    };
    beside_a_neighbour(rig, &node, load).await
}
