//! Loads that ask for more memory than a node has.

use std::{cell::Cell, time::Duration};

use anyhow::{Result, ensure};
use base64::{Engine, prelude::BASE64_STANDARD};
use futures_util::future::try_join_all;
use serde_json::{Value, json};
use tokio::{
    io::AsyncWriteExt,
    net::{TcpSocket, TcpStream},
    time::sleep,
};

use super::{NEIGHBOUR, beside_a_neighbour, start};
use crate::{
    Figures,
    attachments::{document, upload_of},
    client::{completed, json_of, median_of, middle, send_all, text, timed},
    node::{ADMIN_KEY, Node},
    rig::{Database, Rig},
};

/// Starts a run at each path, and waits until all have completed.
async fn complete_all(node: &Node, database: &Database, paths: Vec<String>, input: Value) -> Result<Figures> {
    let body = json!({"input": input, "model": "bulk/any", "background": true, "metadata": {"load": "yes"}});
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
    let input = input_with_file(&node, 30_000).await?;
    beside_a_neighbour(&node, complete_all(&node, &database, vec!["/v1/runs".into(); runs], input)).await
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
    beside_a_neighbour(&node, complete_all(&node, &database, paths, json!("Go on"))).await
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
    let mut figures = beside_a_neighbour(&node, one_at_a_time).await?;
    database.wait_until_packed().await?;
    figures.push(("memory of the idle node afterwards, MiB", node.memory()? / 1024.0));
    Ok(figures)
}

/// Sends the start of a request from a client that reads next to nothing.
async fn begin(node: &Node, request_line: &str, rest: &str) -> Result<TcpStream> {
    let socket = TcpSocket::new_v4()?;
    socket.set_recv_buffer_size(4096)?;
    let mut socket = socket.connect(node.address.parse()?).await?;
    let head = format!(
        "{request_line} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {}\r\n{rest}\r\n",
        ADMIN_KEY.1
    );
    socket.write_all(head.as_bytes()).await?;
    Ok(socket)
}

pub async fn unread_pages(rig: &Rig, clients: usize) -> Result<Figures> {
    unread(rig, clients, "messages").await
}

pub async fn unread_streams(rig: &Rig, clients: usize) -> Result<Figures> {
    unread(rig, clients, "events").await
}

async fn unread(rig: &Rig, clients: usize, route: &str) -> Result<Figures> {
    let (_database, node) = start(rig, "").await?;
    let thread = node.new_thread(&json!({})).await?;
    let message = json!({"role": "user", "content": "word ".repeat(840_000)});
    timed(node.post(&format!("{thread}/messages"), &message)).await?;
    let ask = async |_| {
        let socket = begin(&node, &format!("GET {thread}/{route}"), "").await?;
        let mut status = [0; 12];
        socket.peek(&mut status).await?;
        anyhow::Ok((socket, status.ends_with(b"503")))
    };
    let load = async {
        let stalled = try_join_all((0..clients).map(ask)).await?;
        sleep(Duration::from_secs(3)).await;
        let refused = stalled.iter().filter(|(_, is_refused)| *is_refused).count();
        Ok(vec![("clients that got a 503", refused as f64)])
    };
    beside_a_neighbour(&node, load).await
}

/// Clients ask for the events of a run whose input is 20 MB, and read nothing.
pub async fn large_run(rig: &Rig, clients: usize) -> Result<Figures> {
    let (_database, node) = start(rig, "").await?;
    let pdf = json!({"type": "file", "media_type": "application/pdf", "data": BASE64_STANDARD.encode(document(15_000))});
    let request = json!({"input": [pdf], "model": "bulk/any", "stream": false});
    let run: Value = node.post("/v1/runs", &request).send().await?.error_for_status()?.json().await?;
    let line = format!("GET /v1/runs/{}/events", run["id"].as_str().unwrap_or_default());
    let load = async {
        let _stalled = try_join_all((0..clients).map(|_| begin(&node, &line, ""))).await?;
        sleep(Duration::from_secs(5)).await;
        Ok(vec![])
    };
    beside_a_neighbour(&node, load).await
}

/// Three bodies of 30 MB stall after this many kilobytes.
pub async fn stalled_uploads(rig: &Rig, kilobytes: usize) -> Result<Figures> {
    let (_database, node) = start(rig, "").await?;
    let body = json!({"messages": [{"role": "user", "content": "word ".repeat(20_000)}]});
    let message = async || timed(node.post("/v1/threads", &body).header(NEIGHBOUR.0, NEIGHBOUR.1)).await;
    let quiet = median_of(21, message).await?;
    let bytes = vec![b' '; kilobytes * 1000];
    let load = async {
        let mut stalled = Vec::new();
        for _ in 0..3 {
            let mut socket = begin(&node, "POST /v1/threads", "Content-Length: 30000000\r\n").await?;
            // The node stops reading a body for which it has no room.
            tokio::time::timeout(Duration::from_secs(1), socket.write_all(&bytes)).await.ok();
            stalled.push(socket);
        }
        Ok(vec![
            ("another owner's message of 100 KB without them, ms", quiet),
            ("the same with them, ms", median_of(21, message).await?),
        ])
    };
    beside_a_neighbour(&node, load).await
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
    beside_a_neighbour(&node, load).await
}
