//! Loads of clients that stop reading, or stop sending.

use std::time::Duration;

use anyhow::Result;
use base64::{Engine, prelude::BASE64_STANDARD};
use futures_util::future::try_join_all;
use serde_json::{Value, json};
use tokio::{
    io::AsyncWriteExt,
    net::{TcpSocket, TcpStream},
    time::sleep,
};

use super::{beside_a_neighbour, neighbour::NEIGHBOUR, start};
use crate::{
    Figures,
    attachments::{document, upload_of},
    client::{json_of, median_of, text, timed},
    node::{ADMIN_KEY, Node},
    rig::Rig,
};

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

pub async fn pages(rig: &Rig, clients: usize) -> Result<Figures> {
    unread(rig, clients, "messages").await
}

pub async fn streams(rig: &Rig, clients: usize) -> Result<Figures> {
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
    beside_a_neighbour(rig, &node, load).await
}

/// Clients ask for the events of a run whose input is 20 MB.
pub async fn large_run(rig: &Rig, clients: usize) -> Result<Figures> {
    let (_database, node) = start(rig, "").await?;
    let line = format!("GET {}/events", run_with_large_input(&node).await?);
    stall(rig, &node, &line, clients).await
}

/// Clients change that run, and each is answered with all of it.
pub async fn changes(rig: &Rig, clients: usize) -> Result<Figures> {
    let (_database, node) = start(rig, "").await?;
    let line = format!("PATCH {}", run_with_large_input(&node).await?);
    stall(rig, &node, &line, clients).await
}

/// The file has 30 MB.
pub async fn downloads(rig: &Rig, clients: usize) -> Result<Figures> {
    let (_database, node) = start(rig, "").await?;
    let file = json_of(upload_of(&node, 30_000)).await?;
    stall(rig, &node, &format!("GET /v1/files/{}/content", text(&file["id"])), clients).await
}

/// Returns the run's path.
async fn run_with_large_input(node: &Node) -> Result<String> {
    let pdf = json!({"type": "file", "media_type": "application/pdf", "data": BASE64_STANDARD.encode(document(15_000))});
    let request = json!({"input": [pdf], "model": "bulk/any", "stream": false});
    let run: Value = json_of(node.post("/v1/runs", &request)).await?;
    Ok(format!("/v1/runs/{}", text(&run["id"])))
}

/// The clients send this request, and read nothing for five seconds.
async fn stall(rig: &Rig, node: &Node, request_line: &str, clients: usize) -> Result<Figures> {
    let load = async {
        let _stalled = try_join_all((0..clients).map(|_| begin(node, request_line, ""))).await?;
        sleep(Duration::from_secs(5)).await;
        Ok(vec![])
    };
    beside_a_neighbour(rig, node, load).await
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
    beside_a_neighbour(rig, &node, load).await
}
