//! The test harness. A test looks like this:
//!
//! ```ignore
//! use crate::support::*;
//!
//! const CONFIG: &str = r#"
//!     [agents.default]
//!     tools = ["weather"]
//!     [tools.weather]
//! "#;
//!
//! #[tokio::test]
//! async fn the_model_sees_what_a_tool_returned() {
//!     scenario(CONFIG, async |app| {
//!         let gate = Gate::new();
//!         app.provider.push(Chat::new().call("weather", json!({"city": "Oslo"})));
//!         app.provider.push(Chat::new().text("It ").gate(&gate).text("snows."));
//!         app.tools.push(Reply::text("snow"));
//!
//!         let mut stream = app.start(json!({"input": "Weather?"})).await;
//!         stream.until("llm_stream_chunk").await;
//!         gate.open();
//!         assert_eq!(stream.finish().await.text(), "It snows.");
//!         assert_eq!(app.provider.request(1).await.last_message()["content"], "snow");
//!         app.get("/v1/runs/nonsense").await.error(404, "not_found");
//!     })
//!     .await;
//! }
//! ```
//!
//! | Piece | Gives |
//! |---|---|
//! | [`scenario`], [`Setup`] | A database, two mocks and a server. Afterwards every run is audited |
//! | [`App`] | `provider`, `tools`, `db`, `add_node`. It is also its first [`Node`] |
//! | [`Node`], [`Launch`] | A server process: signals, restarts, its log. It is also a [`Client`] |
//! | [`Client`], [`Stream`], [`Events`] | Requests, SSE, and questions about a list of events |
//! | [`Mock`], [`Reply`], [`Chat`], [`Gate`] | A scripted provider, tool or webhook receiver |
//! | [`Database`], [`Cluster`], [`Standby`], [`Proxy`] | SQL, a Postgres to crash or fail over, a network to break |
//!
//! A scenario completes its config: `[providers.mock]` speaks `openai-chat` to `app.provider`, an agent
//! without a `model` gets `mock/model`, and a tool without a `url` is `app.tools` at `/NAME`. In the config
//! and in variables, `@PROVIDER@` and `@TOOLS@` stand for the two mocks' URLs.
//!
//! The audit cancels what is unfinished, replays every run through a fresh node, and holds it to the
//! promises of `docs/runs/events.md`. A test need not ask for that, and need not wait for its runs.

mod app;
mod audit;
mod chat;
mod client;
mod config;
mod daemon;
mod ledger;
mod mock;
mod node;
mod postgres;
pub mod promises;
mod proxy;
mod reply;
mod standby;
pub mod stored;
mod stream;

pub use std::time::Duration;

pub use nix::sys::signal::Signal;
pub use reqwest::Method;
pub use serde_json::{Value, json};

pub use self::{
    app::{App, Setup, scenario},
    chat::Chat,
    client::{Call, Client, Response},
    daemon::Daemon,
    ledger::watch_deleted_runs,
    mock::{Mock, Request},
    node::{Exit, Launch, Node},
    postgres::{Cluster, Database},
    proxy::Proxy,
    reply::{Gate, Reply},
    standby::{BaseBackup, Standby},
    stream::{Events, Stream},
};

/// How long any one wait may take. Only a failing test comes near it, however busy the machine.
pub const DEADLINE: Duration = Duration::from_secs(60);

/// Awaits `future`, or fails the test at the deadline.
pub async fn within<T>(what: &str, future: impl IntoFuture<Output = T>) -> T {
    tokio::time::timeout(DEADLINE, future).await.unwrap_or_else(|_| panic!("timed out waiting for {what}"))
}

/// Polls until `holds`, for states that no event announces.
pub async fn eventually(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    within(what, async {
        while !holds().await {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    })
    .await;
}

/// Awaits all of these at once.
pub async fn together<F: IntoFuture>(futures: impl IntoIterator<Item = F>) -> Vec<F::Output> {
    futures_util::future::join_all(futures.into_iter().map(F::into_future)).await
}

/// For a test that opens more connections than a shell's usual limit allows.
pub fn raise_descriptor_limit() {
    use nix::sys::resource::{Resource::RLIMIT_NOFILE, getrlimit, setrlimit};
    let (soft, hard) = getrlimit(RLIMIT_NOFILE).unwrap();
    setrlimit(RLIMIT_NOFILE, soft.max(hard.min(10_000)), hard).unwrap();
}

/// The string in `value`.
#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a string"))
}

/// The `id` of a thread, run or message.
#[track_caller]
pub fn id(resource: &Value) -> String {
    text(&resource["id"]).into()
}

/// One field of each item, as an array to compare with `json!([…])`.
pub fn pluck<'a>(items: impl IntoIterator<Item = &'a Value>, field: &str) -> Value {
    items.into_iter().map(|item| item[field].clone()).collect()
}

#[track_caller]
pub fn assert_contains(haystack: impl AsRef<str>, needle: &str) {
    let haystack = haystack.as_ref();
    assert!(haystack.contains(needle), "`{needle}` is missing from: {haystack}");
}
