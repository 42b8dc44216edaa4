//! A release's folder, and reading from a server what the folder keeps.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use crate::support::*;

const RELEASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/releases");

pub const CONFIG: &str = "runwire.toml";
pub const DUMP: &str = "dump.sql";
pub const SPEC: &str = "openapi.yaml";
/// A list of [`ThreadRecord`]s.
pub const THREADS: &str = "threads.json";
/// Paths of other resources, each with its answer.
pub const RESOURCES: &str = "resources.json";
/// The path and query to which the deferred call's result is posted.
pub const CALLBACK: &str = "callback.txt";
/// The body of the AI SDK chat's latest request.
pub const CHAT_REQUEST: &str = "chat.json";
/// The answer to a repeat of that request.
pub const CHAT_STREAM: &str = "streams/chat.sse";

pub const CHAT_ROUTE: &str = "/v1/agents/default/ai-sdk";

pub struct Release {
    pub name: String,
    folder: PathBuf,
}

impl Release {
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), folder: Path::new(RELEASES).join(name) }
    }

    pub fn all() -> Vec<Self> {
        let folders = fs::read_dir(RELEASES).unwrap().map(Result::unwrap).filter(|it| it.path().is_dir());
        let all: Vec<_> = folders.map(|folder| Self::named(folder.file_name().to_str().unwrap())).collect();
        assert!(!all.is_empty(), "{RELEASES} holds no release");
        all
    }

    pub fn exists(&self) -> bool {
        self.folder.exists()
    }

    pub fn has(&self, file: &str) -> bool {
        self.folder.join(file).exists()
    }

    pub fn read(&self, file: &str) -> String {
        let path = self.folder.join(file);
        fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
    }

    pub fn write(&self, file: &str, content: &str) {
        let path = self.folder.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
}

/// All that the REST API tells about a thread.
#[derive(Serialize, Deserialize)]
pub struct ThreadRecord {
    pub thread: Value,
    pub messages: Vec<Value>,
    /// Oldest first.
    pub runs: Vec<Value>,
}

impl ThreadRecord {
    pub async fn fetch(client: &Client, thread: &str) -> Self {
        let mut runs = client.list(format!("/v1/threads/{thread}/runs")).await;
        runs.reverse();
        Self {
            thread: client.get(format!("/v1/threads/{thread}")).await.expect(200),
            messages: client.messages(thread).await,
            runs,
        }
    }
}

pub fn has_ended(run: &Value) -> bool {
    !run["ended_at"].is_null()
}

/// The event stream of a thread or a run.
pub struct StreamOf {
    collection: &'static str,
    id: String,
}

impl StreamOf {
    pub fn thread(thread: &Value) -> Self {
        Self { collection: "threads", id: id(thread) }
    }

    pub fn run(run: &Value) -> Self {
        Self { collection: "runs", id: id(run) }
    }

    pub fn file(&self) -> String {
        format!("streams/{}/{}.sse", self.collection, self.id)
    }

    /// The bytes of the first `count` events. Many of these streams stay open after them.
    pub async fn first(&self, client: &Client, count: usize) -> String {
        let mut stream = client.get(format!("/v1/{}/{}/events", self.collection, self.id)).stream().await;
        for _ in 0..count {
            assert!(stream.next().await.is_some(), "{} has fewer than {count} events", self.file());
        }
        stream.raw()
    }
}
