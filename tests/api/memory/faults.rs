//! A note and its tool result are stored together, or not at all.

use super::*;

const SHORT_LEASE: &str = "[server]\nlease_secs = 1\n[agents.default]\nmemory = true";

/// Starts a run whose model calls `remember` once `gate` is open.
async fn about_to_remember(app: &App, node: &Client, gate: &Gate) -> String {
    app.provider.push(Chat::new().text("Noted").gate(gate).call("remember", json!({"text": "Likes tea"})));
    let mut stream = node.start(json!({"input": "Hi"})).await;
    stream.until("llm_stream_chunk").await;
    stream.run_id()
}

/// A run whose `remember` waits for this lock, with all before it committed.
async fn in_mid_call(app: &App) -> (String, sqlx::PgConnection) {
    let gate = Gate::new();
    let run = about_to_remember(app, app, &gate).await;
    let reads = app.db.lock("memories IN ACCESS EXCLUSIVE MODE").await;
    gate.open();
    app.follow(&run).await.until("tool_selected").await;
    (run, reads)
}

async fn assert_saved_once(app: &App, events: &[Value]) {
    let [note] = &app.list("/v1/memories").await[..] else { panic!("not one note") };
    assert_eq!(events.one("tool_result")["result"], format!("Saved as {}", id(note)));
}

#[tokio::test]
async fn killed_while_a_note_commits_the_run_stores_it_once() {
    for commit_goes_through in [false, true] {
        scenario(SHORT_LEASE, async |app| {
            let (run, reads) = in_mid_call(app).await;
            let (writes, ()) = tokio::join!(app.db.lock("memories IN SHARE MODE"), async {
                app.db.until_blocked("SHARE MODE", 1).await;
                drop(reads);
            });
            app.db.until_blocked("runwire.append(", 1).await;
            app.kill().await;
            assert_eq!(app.db.count("runwire.messages WHERE tool_call_id IS NOT NULL").await, 0);
            if !commit_goes_through {
                let end = "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity
                           WHERE datname = current_database() AND query LIKE 'SELECT runwire.append(%'";
                app.db.execute(end).await;
            }
            drop(writes);

            app.restart().await;
            let events = app.events(&run).await;
            assert_saved_once(app, &events).await;
            let position = |kind| events.kinds().iter().position(|it| *it == kind).unwrap();
            assert_eq!(position("tool_result") < position("execution_resumed"), commit_goes_through);
        })
        .await;
    }
}

#[tokio::test]
async fn a_claim_that_is_lost_stores_no_note() {
    scenario(CONFIG, async |app| {
        let (run, reads) = in_mid_call(app).await;
        app.db.execute("UPDATE runwire.queue SET epoch = epoch + 1").await;
        drop(reads);
        assert_saved_once(app, &app.events(&run).await).await;
    })
    .await;
}

#[tokio::test]
async fn erasure_takes_a_note_that_a_run_writes_while_it_is_under_way() {
    let test = async |app: &App| {
        let (gate, acme) = (Gate::new(), acting(app, "acme"));
        let run = about_to_remember(app, &acme, &gate).await;
        // The erasure waits for this lock before it deletes the thread. The run does not.
        let mut blocker = app.db.connect().await;
        sqlx::raw_sql("BEGIN; SELECT FROM runwire.threads FOR KEY SHARE")
            .execute(&mut blocker)
            .await
            .unwrap();
        let meanwhile = async {
            eventually("the erasure to begin", async || app.db.count("runwire.erasures").await == 1).await;
            gate.open();
            acme.wait(&run).await;
            assert_eq!(texts(&acme).await, json!(["Likes tea"]));
            add(&acme, "Afterwards").await;
            drop(blocker);
        };
        tokio::join!(app.with_key(ADMIN).delete("/v1/owners/acme").into_future(), meanwhile).0.expect(204);
        assert_eq!(texts(&acme).await, json!(["Afterwards"]));
    };
    Setup::new(CONFIG).env("RUNWIRE_API_KEY", ADMIN).run(test).await;
}
