//! The command that adds a release to `tests/releases`.

mod deadlines;
mod workload;

use std::env;

use super::{fixture::*, resources};
use crate::support::*;

#[tokio::test]
#[ignore = "a command, not a check: see docs/contributing/releasing.md"]
async fn record_release() {
    let (name, binary) = match (env::var("RELEASE_COMMIT"), env::var("RELEASE_BINARY")) {
        (Ok(name), Ok(binary)) => (name, binary),
        (Err(_), Err(_)) => return println!("recorded nothing: set RELEASE_COMMIT and RELEASE_BINARY"),
        _ => panic!("set both RELEASE_COMMIT and RELEASE_BINARY"),
    };
    let release = Release::named(&name);
    assert!(!release.exists(), "tests/releases/{name} exists; delete it to record it again");

    let mut files = Vec::new();
    let record = async |app: &App| {
        let paths = resources::store(app).await;
        let chat = workload::store_ended_runs(app).await;
        let paused = workload::store_paused_run(app).await;
        let subagent = workload::store_paused_subagent(app).await;
        let callback = workload::store_deferred_run(app).await;
        deadlines::postpone_pause(app, &paused).await;
        deadlines::postpone_pause(app, &subagent).await;
        deadlines::postpone_callback(&app.db).await;
        workload::start_endless_runs(app).await;

        files = capture(app, &chat).await;
        files.push((CALLBACK.into(), callback));
        let answers =
            together(paths.into_iter().map(async |path| (path.clone(), app.get(path).await.expect(200))));
        files.push((RESOURCES.into(), format!("{:#}\n", Value::from_iter(answers.await))));
        app.kill().await;
        deadlines::backdate_lease(&app.db).await;
        files.push((DUMP.into(), app.postgres().dump(&app.db)));
    };
    let (variable, key) = resources::ENCRYPTION_KEY;
    Setup::new(workload::CONFIG).env(variable, key).binary(binary).own_postgres().run(record).await;
    // Written last, so that a failure leaves no partial folder.
    files.iter().for_each(|(file, content)| release.write(file, content));
}

/// What the server serves now, by the name of the file that keeps it.
async fn capture(app: &App, chat: &Value) -> Vec<(String, String)> {
    let mut repeat = app.post(CHAT_ROUTE, chat.clone()).stream().await;
    repeat.finish().await;
    let mut files = vec![
        (CONFIG.into(), workload::CONFIG.into()),
        (SPEC.into(), app.get("/openapi.yaml").await.text()),
        (CHAT_REQUEST.into(), format!("{chat:#}\n")),
        (CHAT_STREAM.into(), repeat.raw()),
    ];

    let mut records = Vec::new();
    // The API's list leaves out the threads of sub-agents.
    for thread in app.db.column("SELECT id::text FROM runwire.threads ORDER BY id").await {
        let record = ThreadRecord::fetch(app, &thread).await;
        let (mut in_thread, mut earlier_runs_ended) = (0, true);
        for run in &record.runs {
            let (stream, count) = (StreamOf::run(run), stored_events(&app.db, run).await);
            files.push((stream.file(), stream.first(app, count).await));
            // A thread's stream does not go past its first unfinished run.
            if earlier_runs_ended {
                in_thread += count;
            }
            earlier_runs_ended &= has_ended(run);
        }
        let stream = StreamOf::thread(&record.thread);
        files.push((stream.file(), stream.first(app, in_thread).await));
        records.push(record);
    }
    files.push((THREADS.into(), format!("{:#}\n", json!(records))));
    files
}

async fn stored_events(db: &Database, run: &Value) -> usize {
    let (thread, turn) = (text(&run["thread_id"]), &run["turn"]);
    let sql =
        format!("SELECT max(last_seq) FROM runwire.events WHERE thread_id = '{thread}' AND turn = {turn}");
    db.column(&sql).await[0].parse().unwrap()
}
