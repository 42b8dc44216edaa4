//! Loads of one large document: inside a request, and as an uploaded file.

use std::time::Instant;

use anyhow::{Result, ensure};
use base64::{Engine, prelude::BASE64_STANDARD};
use reqwest::{Method, RequestBuilder};
use serde_json::json;

use crate::{
    Figures,
    client::{json_of, millis_since, tally, text},
    node::Node,
    rig::{Rig, SIZE},
};

/// It passes for a PDF, and like one it does not compress.
pub fn document(kilobytes: usize) -> Vec<u8> {
    b"%PDF-1.7\n"
        .iter()
        .copied()
        .chain(std::iter::repeat_with(|| fastrand::u8(..)))
        .take(kilobytes * 1000)
        .collect()
}

pub fn upload_of(node: &Node, kilobytes: usize) -> RequestBuilder {
    let head =
        b"--boundary\r\nContent-Disposition: form-data; name=\"file\"; filename=\"report.pdf\"\r\n\r\n";
    let form = [head.as_slice(), &document(kilobytes), b"\r\n--boundary--\r\n"].concat();
    node.request(Method::POST, "/v1/files")
        .header("content-type", "multipart/form-data; boundary=boundary")
        .body(form)
}

/// Another run gets a token every 10 ms meanwhile.
pub async fn inline(rig: &Rig, kilobytes: usize) -> Result<Figures> {
    let database = rig.database().await?;
    let node = rig.node(&database).await?;
    let data = BASE64_STANDARD.encode(document(kilobytes));
    let part = json!({"type": "file", "media_type": "application/pdf", "data": data});
    let request = node.post("/v1/runs", &json!({"input": [part], "stream": false}));
    let without = node.run("/v1/runs", "200 10").await?;

    let other = node.post("/v1/runs", &json!({"input": "800 10"})).send().await?;
    let large = async {
        let start = Instant::now();
        let answer = request.send().await?.error_for_status()?.bytes().await?;
        Ok((answer, millis_since(start), Instant::now()))
    };
    let (with, (answer, time, end)) = tokio::try_join!(tally(other), large)?;
    ensure!(serde_json::from_slice::<serde_json::Value>(&answer)?["status"] == "completed", "the run failed");
    ensure!(with.last_token_at > Some(end), "the other run ended first");
    Ok(vec![
        ("another run's longest gap without it, ms", without.longest_gap.as_secs_f64() * 1000.0),
        ("another run's longest gap with it, ms", with.longest_gap.as_secs_f64() * 1000.0),
        ("its own run, ms", time),
    ])
}

/// The file is used by a run in each of ten threads, one of which is then forked.
pub async fn uploaded(rig: &Rig, kilobytes: usize) -> Result<Figures> {
    let database = rig.database().await?;
    let node = rig.node(&database).await?;
    node.run("/v1/runs", "1 0").await?;
    let empty = database.figure(SIZE).await?;
    let upload = upload_of(&node, kilobytes);
    let (file, uploading) = node.growth_during(json_of(upload)).await?;
    let stored = database.figure(SIZE).await?;

    let body = json!({"input": [{"type": "file", "file_id": file["id"]}], "stream": false});
    let mut thread = String::new();
    for _ in 0..10 {
        thread = node.new_thread(&json!({})).await?;
        let run = json_of(node.post(&format!("{thread}/runs"), &body)).await?;
        ensure!(run["status"] == "completed", "a run failed");
    }
    json_of(node.post(&format!("{thread}/fork"), &json!({}))).await?;
    database.wait_until_packed().await?;
    let used = database.figure(SIZE).await?;

    // A fresh node, whose memory the runs have not already grown.
    let node = rig.node(&database).await?;
    let download = async {
        let response = node.get(&format!("/v1/files/{}/content", text(&file["id"]))).send().await?;
        Ok(response.error_for_status()?.bytes().await?.len())
    };
    let (bytes, downloading) = node.growth_during(download).await?;
    ensure!(bytes == kilobytes * 1000, "the download has {bytes} bytes");
    Ok(vec![
        ("database growth from the upload, kB", (stored - empty) / 1000.0),
        ("from ten threads and a fork, kB", (used - stored) / 1000.0),
        ("memory for the upload, KiB", uploading),
        ("memory for the download, KiB", downloading),
    ])
}
