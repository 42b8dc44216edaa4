//! `pg_dump` under load. Each dump succeeds unless Postgres goes away, and the last one restores whole.

use std::{collections::HashSet, fs::File, io::Seek};

use futures_util::{StreamExt, stream};
use tokio::sync::Mutex;

use super::{Round, erasure::VISITOR, owners::ADMIN, programs};
use crate::{nodes::unwritable::accept_events, support::*};

pub const CHECKS: &[&str] = &["dumps", "runs of a restored dump"];
/// How many logs are compared. They are the latest, which were on their way between tables.
const COMPARED_RUNS: usize = 300;

/// The latest that has succeeded. Its lock lets one dump run at a time.
pub type Dumps = Mutex<Option<Dump>>;

pub struct Dump {
    file: File,
    /// The runs that had ended before it began, newest first.
    ended: Vec<String>,
}

/// Newest first. Visitors are left out, since their erasure removes their runs.
async fn runs(db: &Database, condition: &str) -> Vec<String> {
    let from = format!("runwire.runs_with_status WHERE {condition} AND owner NOT LIKE '{VISITOR}%'");
    db.column(&format!("SELECT id FROM {from} ORDER BY id DESC")).await
}

pub async fn dump(round: &Round<'_>) {
    let mut latest = round.dumps.lock().await;
    let postgres = round.postgres.read().await;
    let ended = runs(&round.app.db, "ended_at IS NOT NULL").await;
    let file = tempfile::tempfile().unwrap();
    let mut command = round.app.postgres().command("pg_dump");
    // The whole database, since the tests' triggers have their functions outside the schema.
    command.args(["--format=custom", "--compress=0", &round.app.db.url()]).stdout(file.try_clone().unwrap());
    if programs::run_beside_faults(round, postgres, command).await {
        round.tally.checked("dumps", 1);
        *latest = Some(Dump { file, ended });
    } else {
        round.tally.note("dump broken off by an outage");
    }
}

pub async fn has_ended_runs(round: &Round<'_>) -> bool {
    round.dumps.lock().await.as_ref().is_some_and(|dump| !dump.ended.is_empty())
}

/// Ended runs are as in the original, and the others have logs that a node can bring to a proper end.
pub async fn judge(round: &Round<'_>, original: &Client) {
    let Some(Dump { file, ended }) = round.dumps.lock().await.take() else { return };
    let db = restore(round.app.postgres(), file).await;
    let restored = HashSet::<String>::from_iter(runs(&db, "ended_at IS NOT NULL").await);
    assert_eq!(ended.iter().find(|run| !restored.contains(*run)), None, "the dump lacks a run");
    let unfinished = runs(&db, "ended_at IS NULL").await;

    // This node has no provider and no tool, so it repeats no call.
    let launch = Launch::new().config("[server]\nlease_secs = 2").env("RUNWIRE_API_KEY", ADMIN);
    let node = launch.env("DATABASE_URL", db.url()).start().await;
    let copy = node.with_key(ADMIN);
    let compare = async |run: &String| {
        assert_eq!(copy.events(run).await, original.events(run).await, "the restored log of {run}");
        round.tally.checked("runs of a restored dump", 1);
    };
    stream::iter(ended.iter().take(COMPARED_RUNS)).for_each_concurrent(4, compare).await;
    let end = async |run: &String| {
        copy.cancel(run).await;
        let events = copy.events(run).await;
        promises::check(&events).unwrap_or_else(|error| panic!("restored, {error:#}: {events:#?}"));
        round.tally.checked("runs of a restored dump", 1);
    };
    stream::iter(&unfinished).for_each_concurrent(32, end).await;
    assert_eq!(copy.run(json!({"input": "Hi"})).await["status"], "completed");
}

async fn restore(cluster: &Cluster, mut file: File) -> Database {
    let db = cluster.database().await;
    file.rewind().unwrap();
    let mut command = cluster.command("pg_restore");
    command.args(["--exit-on-error", "--no-owner", "--dbname", &db.url()]).stdin(file);
    let output = command.output().await.unwrap();
    assert!(output.status.success(), "pg_restore: {}", String::from_utf8_lossy(&output.stderr));
    // The dump may have caught the fault that refuses events.
    accept_events(&db).await;
    db
}
