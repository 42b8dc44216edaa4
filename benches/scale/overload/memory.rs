//! Loads that ask more of a node than it has, with a neighbour's small runs beside them.

use std::{cell::Cell, time::Duration};

use anyhow::{Result, ensure};
use futures_util::{FutureExt, future::try_join_all};
use serde_json::{Value, json};
use tokio::{io::AsyncWriteExt, net::TcpSocket, time::sleep};

use crate::{
    Figures,
    attachments::upload_of,
    client::{SAMPLES, completed, json_of, median_of, middle, send_all, text},
    node::Node,
    rig::{Database, Rig},
};

const BETWEEN_SMALL_RUNS: Duration = Duration::from_millis(50);

async fn start(rig: &Rig, more: &str) -> Result<(Database, Node)> {
    let database = rig.database().await?;
    let url = &rig.provider.url;
    let bulk = format!("providers.bulk = {{ protocol = 'openai-chat', base_url = '{url}/bulk' }}");
    let node = rig.node_with(&database, &format!("{bulk}\n{more}")).await?;
    Ok((database, node))
}

/// Adds to the figures of `load` those of the neighbour, none of whose runs may fail.
async fn beside_a_neighbour(node: &Node, load: impl Future<Output = Result<Figures>>) -> Result<Figures> {
    let small_run = async || {
        sleep(BETWEEN_SMALL_RUNS).await;
        completed(node.post("/v1/runs", &json!({"input": "1 0", "stream": false}))).await
    };
    let quiet = median_of(SAMPLES, small_run).await?;
    let is_over = Cell::new(false);
    let load = node.growth_during(load).inspect(|_| is_over.set(true));
    let neighbour = async {
        let mut times = vec![small_run().await?];
        while !is_over.get() {
            times.push(small_run().await?);
        }
        Ok(times)
    };
    let ((mut figures, growth), times) = tokio::try_join!(load, neighbour)?;
    figures.push(("memory at the peak, MiB", growth / 1024.0));
    figures.push(("the neighbour's median run without the load, ms", quiet));
    figures.push(("the neighbour's median run with it, ms", middle(times)));
    Ok(figures)
}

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

pub async fn calls_in_one_answer(rig: &Rig, calls: usize) -> Result<Figures> {
    let tool = format!("tools.large.url = '{}/megabyte'\nagents.caller.tools = ['large']", rig.provider.url);
    let (_database, node) = start(rig, &tool).await?;
    let body = json!({"input": format!("call large 1 {calls}"), "agent": "caller", "stream": false});
    let load = async { Ok(vec![("the run, ms", completed(node.post("/v1/runs", &body)).await?)]) };
    beside_a_neighbour(&node, load).await
}

/// Each run calls ten sub-agents, and the root is cancelled once there are this many runs.
pub async fn cancelled_tree(rig: &Rig, runs: usize) -> Result<Figures> {
    let (database, node) =
        start(rig, "agents.lead.subagents = ['lead']\nlimits.runs_per_tree = 10000").await?;
    let size = async || database.figure("SELECT count(*) FROM runwire.runs WHERE agent = 'lead'").await;
    let body =
        json!({"input": "call lead 1 10: ".repeat(4) + "600 1000", "agent": "lead", "background": true});
    let grow_and_cancel = async {
        let root = json_of(node.post("/v1/runs", &body)).await?;
        while size().await? < runs as f64 {
            sleep(Duration::from_millis(50)).await;
        }
        json_of(node.post(&format!("/v1/runs/{}/cancel", text(&root["id"])), &json!({}))).await?;
        let at_cancel = size().await?;
        database.wait_until_none("runwire.runs WHERE agent = 'lead' AND ended_at IS NULL").await?;
        Ok(vec![("runs that started after the cancel's answer", size().await? - at_cancel)])
    };
    beside_a_neighbour(&node, grow_and_cancel).await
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

pub async fn unread_pages(rig: &Rig, clients: usize) -> Result<Figures> {
    let (_database, node) = start(rig, "").await?;
    let message = json!({"role": "user", "content": "word ".repeat(420_000)});
    let thread = node.new_thread(&json!({"messages": [message, message]})).await?;
    let ask = async |_| {
        let socket = TcpSocket::new_v4()?;
        socket.set_recv_buffer_size(4096)?;
        let mut socket = socket.connect(node.address.parse()?).await?;
        socket
            .write_all(format!("GET {thread}/messages HTTP/1.1\r\nHost: localhost\r\n\r\n").as_bytes())
            .await?;
        let mut status = [0; 12];
        socket.peek(&mut status).await?;
        anyhow::Ok((socket, status.ends_with(b"503")))
    };
    let load = async {
        let stalled = try_join_all((0..clients).map(ask)).await?;
        sleep(Duration::from_secs(2)).await;
        let refused = stalled.iter().filter(|(_, is_refused)| *is_refused).count();
        Ok(vec![("clients that got a 503", refused as f64)])
    };
    beside_a_neighbour(&node, load).await
}
