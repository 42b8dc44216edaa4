//! Each time fires once: on several nodes, through a kill, and after downtime.

use sqlx::PgConnection;

use super::*;

const SHORT_LEASE: &str = "[server]\nlease_secs = 1";

/// Until the connection is dropped, a firing waits in its transaction, with the schedule moved on and no run yet.
async fn hold_firings(app: &App) -> PgConnection {
    app.db
        .execute(
            "CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS $$
             BEGIN PERFORM pg_advisory_xact_lock_shared(1); RETURN NEW; END $$;
             CREATE TRIGGER hold BEFORE INSERT ON runwire.runs FOR EACH ROW EXECUTE FUNCTION hold()",
        )
        .await;
    let mut connection = app.db.connect().await;
    sqlx::raw_sql("SELECT pg_advisory_lock(1)").execute(&mut connection).await.unwrap();
    connection
}

#[tokio::test]
async fn a_node_that_is_killed_in_a_firing_leaves_it_to_another() {
    scenario(SHORT_LEASE, async |app| {
        let held = hold_firings(app).await;
        let path = create(app, json!({"at": in_seconds(0), "run": {"input": "Hi"}})).await;
        app.db.until_blocked("runwire.insert_runs", 1).await;
        app.kill().await;
        drop(held);

        let other = app.add_node().await;
        assert_eq!(last_run(&other, &fired(&other, &path, 1).await).await["status"], "completed");
        assert_eq!(other.list("/v1/runs").await.len(), 1);
    })
    .await;
}

#[tokio::test]
async fn of_two_nodes_that_fire_the_same_time_one_starts_a_run() {
    scenario(SHORT_LEASE, async |app| {
        let (_other, thread) = (app.add_node().await, app.thread().await);
        let path = create(app, json!({"cron": RARELY, "thread_id": thread, "run": {"input": "Hi"}})).await;
        // The first node's claim lapses while it waits for the thread.
        let mut held = app.db.connect().await;
        sqlx::raw_sql("BEGIN; SELECT FROM runwire.threads FOR UPDATE").execute(&mut held).await.unwrap();
        make_due(app).await;
        app.db.until_blocked("SET last_turn", 2).await;
        drop(held);

        last_run(app, &fired(app, &path, 1).await).await;
        assert_eq!(app.run_on(&thread, json!({"input": "Next"})).await["turn"], 2);
        fired(app, &path, 1).await;
    })
    .await;
}

#[tokio::test]
async fn a_change_that_meets_a_firing_does_not_bring_its_time_back() {
    scenario("", async |app| {
        let held = hold_firings(app).await;
        let path = create(app, json!({"at": in_seconds(0), "run": {"input": "Hi"}})).await;
        app.db.until_blocked("runwire.insert_runs", 1).await;
        let release = async {
            app.db.until_blocked("revision = revision + 1", 1).await;
            drop(held);
        };
        let (changed, ()) =
            tokio::join!(app.patch(&path, json!({"metadata": {"n": 1}})).into_future(), release);
        let changed = changed.expect(200);
        assert_eq!((&changed["next_run_at"], &changed["metadata"]), (&Value::Null, &json!({"n": 1})));
    })
    .await;
}

#[tokio::test]
async fn after_downtime_the_missed_times_of_each_schedule_fire_once() {
    scenario("", async |app| {
        // More than a batch.
        let paths =
            together((0..40).map(|_| create(app, json!({"cron": RARELY, "run": {"input": "Hi"}})))).await;
        app.stop().await;
        app.db.execute("UPDATE runwire.schedules SET next_run_at = '2012-02-29T00:00:00Z'").await;
        tokio::join!(app.restart(), app.add_node());

        for path in &paths {
            let schedule = fired(app, path, 1).await;
            assert_eq!(schedule["last_outcome"]["scheduled_at"], "2012-02-29T00:00:00.000Z");
            assert!(time(&schedule["next_run_at"]) > Utc::now());
        }
        assert_eq!(app.list("/v1/runs").await.len(), paths.len());
    })
    .await;
}

#[tokio::test]
async fn a_node_without_the_agent_leaves_a_firing_to_one_that_has_it() {
    scenario("[agents.extra]", async |app| {
        let path = create(app, json!({"cron": RARELY, "run": {"input": "Hi", "agent": "extra"}})).await;
        app.stop().await;
        let older = app.add_node_with(|launch| launch.config(app.config(""))).await;
        make_due(app).await;
        after_a_poll(&older).await;
        fired(&older, &path, 0).await;

        app.restart().await;
        assert_eq!(last_run(app, &fired(app, &path, 1).await).await["status"], "completed");

        // The wait has an end.
        app.stop().await;
        app.db.execute("UPDATE runwire.schedules SET next_run_at = now() - interval '30 seconds'").await;
        assert_contains(text(&fired(&older, &path, 2).await["last_outcome"]["reason"]), "no agent `extra`");
    })
    .await;
}
