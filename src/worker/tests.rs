//! What no request can bring about, and so the integration tests cannot.

use std::{fs, os::unix::fs::PermissionsExt};

use clap::Parser;

use super::*;
use crate::{
    config::{Cli, Config},
    domain::{ErrorType, Event, Input, Json, OnBusy, Owner, RunSpec, RunStatus},
    private_postgres::PrivatePostgres,
    store::Placement,
};

#[tokio::test]
async fn a_panic_ends_only_its_own_run() {
    let dir = tempfile::tempdir().unwrap();
    fs::set_permissions(&dir, fs::Permissions::from_mode(0o755)).unwrap();
    let postgres = PrivatePostgres::start(dir.path()).await.unwrap();
    let store = Store::connect(&postgres.url(), &postgres.url(), 4).await.unwrap();
    store.migrate().await.unwrap();
    let file = dir.path().join("runwire.toml");
    fs::write(&file, "").unwrap();
    let config = Config::load(&Cli::parse_from(["runwire", "--config", file.to_str().unwrap()])).unwrap();
    let runtime = Arc::new(Runtime::start(Arc::new(config)).unwrap());
    let (id, mut tasks) = (NodeId::generate(), JoinSet::new());
    let log = Log::start(store.clone(), id, &mut tasks);
    let worker = Worker::start(id, store.clone(), log.clone(), runtime, &mut tasks).await.unwrap();
    let run = async |placement, input: &str| {
        let mut spec = RunSpec {
            model: Some("echo".into()),
            input: Some(Input::Text(input.into())),
            ..RunSpec::default()
        };
        worker.runtime().prepare(&mut spec).unwrap();
        let run = worker
            .submit(NewRun { placement, spec, metadata: Json::new(), idempotency: None })
            .await
            .unwrap();
        let ended = log.wait(run.key(), run.id, |run| run.status.has_ended());
        tokio::time::timeout(Duration::from_secs(60), ended).await.unwrap().unwrap()
    };
    let new_thread = || Placement::NewThread(Owner::default());

    let long_input = "word ".repeat(5000);
    let (neighbour, buggy) = tokio::join!(run(new_thread(), &long_input), run(new_thread(), "Now PANIC"));

    assert_eq!(neighbour.outcome.output, Some(long_input));
    assert_eq!(buggy.outcome.error.as_ref().unwrap().error_type, ErrorType::Internal);
    let events = store.read_log(buggy.key(), 0).await.unwrap().chunk.unwrap();
    let kinds: Vec<&[u8]> = events.events().map(|(_, line)| Event::kind_of(line)).collect();
    assert!(kinds.ends_with(&[b"execution_error", b"execution_complete"]));

    let same_thread = Placement::Thread { id: buggy.thread_id, on_busy: OnBusy::Reject, queue_limit: 0 };
    assert_eq!(run(same_thread, "Again").await.status, RunStatus::Completed);
    assert!(tasks.try_join_next().is_none(), "the node's own tasks go on");
    postgres.stop().await;
}
