//! What no request can bring about, and so the integration tests cannot.

use std::{fs, os::unix::fs::PermissionsExt, time::Duration};

use clap::Parser;
use futures_util::StreamExt;
use tokio::task::JoinSet;

use super::*;
use crate::{
    config::Flags,
    domain::{ErrorType, Event, Input, NodeId, OnBusy, Overrides, Part, RunRequest, RunStatus},
    private_postgres::PrivatePostgres,
    provider::{Model, ModelEvent, ModelRequest, ModelStream, Reply},
};

const CONFIG: &str = "[providers.buggy]\nprotocol = 'openai-chat'\nbase_url = 'http://127.0.0.1:1'";

/// Repeats its input, and panics at the word PANIC.
struct Buggy;

impl Model for Buggy {
    fn stream(&self, request: &ModelRequest<'_>) -> ModelStream {
        let text = request.messages.last().unwrap().text();
        async_stream::stream! {
            for word in text.split_inclusive(' ') {
                assert_ne!(word, "PANIC");
                yield Ok(ModelEvent::Text(word.to_owned()));
            }
            yield Ok(ModelEvent::Done(Reply { parts: vec![Part::text(text)], ..Reply::default() }));
        }
        .boxed()
    }
}

#[tokio::test]
async fn a_panic_ends_only_its_own_run() {
    let dir = tempfile::tempdir().unwrap();
    fs::set_permissions(&dir, fs::Permissions::from_mode(0o755)).unwrap();
    let postgres = PrivatePostgres::start(dir.path()).await.unwrap();
    let store = Store::connect(&postgres.url(), &postgres.url(), 4).await.unwrap();
    store.migrate(crate::store::FromFile { key_names: &[], agents: &Default::default() }).await.unwrap();
    let file = dir.path().join("runwire.toml");
    fs::write(&file, CONFIG).unwrap();
    let flags = Flags::parse_from(["runwire", "--config", file.to_str().unwrap()]);
    let config = Config::load(&flags, crate::builtin::tool_names).unwrap();
    let mut runtime = Runtime::start(Arc::new(config)).unwrap();
    runtime.providers.replace("buggy", Arc::new(Buggy));
    let runtime = Arc::new(runtime);
    let id = NodeId::generate();
    let mut tasks = JoinSet::new();
    let log = Log::start(store.clone(), id, runtime.memory.clone(), &mut tasks);
    let worker = Worker::new(id, store.clone(), log.clone(), runtime.clone());
    let vault = Vault::new(runtime.config.clone(), store.clone()).unwrap();
    let service = Service::new(store.clone(), log.clone(), worker.clone(), runtime, vault);
    worker.start(service.clone(), &mut tasks).await.unwrap();
    let caller = Caller::without_authentication();
    let run = async |placement, input: &str| {
        let request = RunRequest {
            overrides: Overrides { model: Some("buggy/model".into()), ..Overrides::default() },
            input: Some(Input::Text(input.into())),
            ..RunRequest::default()
        };
        let run = service.start_run(&caller, NewRun::new(request, placement)).await.unwrap();
        let address = run.address();
        let ended = log.wait(&address, |run| run.status.has_ended());
        tokio::time::timeout(Duration::from_secs(60), ended).await.unwrap().unwrap()
    };
    let new_thread = || Placement::NewThread;

    let long_input = "word ".repeat(5000);
    let (neighbour, buggy) = tokio::join!(run(new_thread(), &long_input), run(new_thread(), "Now PANIC"));

    assert_eq!(neighbour.outcome.output, Some(long_input));
    assert_eq!(buggy.outcome.error.as_ref().unwrap().error_type, ErrorType::Internal);
    let events = store.read_log(buggy.key(), 0).await.unwrap().chunk.unwrap();
    let kinds: Vec<&[u8]> = events.events().map(|(_, line)| Event::kind_of(line)).collect();
    assert!(kinds.ends_with(&[b"execution_error", b"execution_complete"]));

    let same_thread = Placement::Thread { id: buggy.thread_id, on_busy: OnBusy::Reject };
    assert_eq!(run(same_thread, "Again").await.status, RunStatus::Completed);
    assert!(tasks.try_join_next().is_none(), "the node's own tasks go on");
    postgres.stop().await;
}
