//! Vector stores, the reading of documents, and citations.

mod agents;
mod attachments;
mod citations;
mod indexing;
mod meaning;
mod public_documents;
mod reading;
mod rights;
mod samples;
mod stores;

use crate::{files::upload, support::*};

pub const POLICY: &str = "# Returns\nAn anvil can be returned within 30 days.\n\n# Hours\nWe open at nine.\n";
const SEARCHER: &str = "[agents.default]\nknowledge = ['docs']\n";

/// Returns the path of a new store.
pub async fn new_store(client: &Client, name: &str) -> String {
    format!(
        "/v1/vector_stores/{}",
        id(&client.post("/v1/vector_stores", json!({"name": name})).await.expect(200))
    )
}

fn id_in(path: &str) -> &str {
    path.rsplit('/').next().unwrap()
}

async fn uploaded(client: &Client, name: &str, bytes: impl AsRef<[u8]>) -> String {
    id(&upload(client, name, "application/octet-stream", bytes.as_ref()).await.expect(201))
}

/// Adds a file, and returns its path in the store.
async fn begin(client: &Client, store: &str, name: &str, bytes: impl AsRef<[u8]>) -> String {
    let file = uploaded(client, name, bytes).await;
    client.post(format!("{store}/files"), json!({"file_id": file})).await.expect(200);
    format!("{store}/files/{file}")
}

/// What is at the path of a store, a file or a batch, once its indexing has ended.
pub async fn settled(client: &Client, path: &str) -> Value {
    eventually("the indexing", async || client.get(path).await.expect(200)["status"] != "in_progress").await;
    client.get(path).await.expect(200)
}

/// Returns the path of a file that has been indexed.
pub async fn add(client: &Client, store: &str, name: &str, bytes: impl AsRef<[u8]>) -> String {
    let path = begin(client, store, name, bytes).await;
    let file = settled(client, &path).await;
    assert_eq!(file["status"], "completed", "{file}");
    path
}

async fn search(client: &Client, store: &str, query: &str) -> Value {
    client.post(format!("{store}/search"), json!({"query": query})).await.expect(200)["data"].take()
}

async fn names_found(client: &Client, store: &str, query: &str) -> Value {
    pluck(search(client, store, query).await.as_array().unwrap(), "filename")
}

pub async fn text_of(client: &Client, file: &str) -> String {
    let content = client.get(format!("{file}/content")).await.expect(200);
    content["data"].as_array().unwrap().iter().map(|page| text(&page["text"])).collect()
}

fn searching(query: &str) -> Chat {
    Chat::new().call("search_knowledge", json!({"query": query}))
}

/// The titles of the sources that the latest request to the model ends with.
fn titles_sent(app: &App) -> Value {
    let request = app.provider.requests_to("/v1/chat/completions").pop().unwrap();
    let result: Value = serde_json::from_str(text(&request.last_message()["content"])).unwrap();
    pluck(result["sources"].as_array().unwrap(), "title")
}

/// The titles that a search for "anvil" gives a run of this agent.
async fn titles_for(app: &App, client: &Client, agent: &str) -> Value {
    app.provider.push(searching("anvil"));
    app.provider.push(Chat::new().text("OK"));
    assert_eq!(client.run(json!({"agent": agent, "input": "Go"})).await["status"], "completed");
    titles_sent(app)
}

pub async fn until_purged(app: &App) {
    eventually("the purge", async || app.db.count("runwire.dead_passages").await == 0).await;
}
