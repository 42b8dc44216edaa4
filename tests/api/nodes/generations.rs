//! The queue while an old snapshot is held, as by a backup.

use super::*;

const PAY: &str = "[agents.payer]\ntools = ['pay']\n[tools.pay]\napproval = true";

/// Waits until both generations that are live now have been retired.
async fn retire_generations(app: &App) {
    let latest = async || app.db.column("SELECT max(number)::text FROM runwire.generations").await;
    for _ in 0..2 {
        let before = latest().await;
        app.db.execute("SELECT nextval('runwire.queue_moves') FROM generate_series(1, 200)").await;
        eventually("a new generation", async || latest().await != before).await;
    }
}

#[tokio::test]
async fn runs_in_every_state_outlast_their_generation() {
    scenario(
        &format!("{PAY}\n[agents.lead]\nsubagents = ['default']\n[quota]\nactive_runs = 1"),
        async |app| {
            app.provider.push(Chat::new().call("pay", json!({})));
            let paused = app.run(json!({"input": "Pay", "agent": "payer"})).await;
            let gate = Gate::new();
            app.provider.push(Chat::new().call("default", json!({"input": "Help"})));
            app.provider.push(Chat::new().gate(&gate).text("Helped"));
            let start = async |path: &str, body: Value| app.post(path, body).await.expect(202);
            let parent =
                start("/v1/runs", json!({"input": "Lead", "agent": "lead", "background": true})).await;
            gate.reached().await;
            let later = json!({"input": "Later", "agent": "default", "background": true});
            let blocked =
                start(&format!("/v1/threads/{}/runs", text(&parent["thread_id"])), later.clone()).await;
            let ready = start("/v1/runs", later.clone()).await;

            retire_generations(app).await;
            // The parent still has the owner's one place.
            let another = start("/v1/runs", later).await;
            assert_eq!(app.db.count("runwire.queue WHERE has_place AND parent_run_id IS NULL").await, 1);
            gate.open();
            for run in [&parent, &blocked, &ready, &another] {
                let events = app.events(&id(run)).await;
                assert_eq!(events.one("execution_complete")["status"], "completed");
                assert!(events.of("execution_resumed").is_empty());
            }
            crate::actions::approve(app, &paused).await.expect(200);
            assert_eq!(app.events(&id(&paused)).await.one("tool_result")["result"], "ok");
        },
    )
    .await;
}

#[tokio::test]
async fn a_claim_does_not_read_the_runs_that_a_snapshot_keeps() {
    scenario("", async |app| {
        let mut backup = app.db.connect().await;
        let hold = "BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT FROM runwire.queue";
        sqlx::raw_sql(hold).execute(&mut backup).await.unwrap();
        // One transaction, so that the node never sees these runs.
        app.db
            .execute(
                "BEGIN;
                 WITH threads AS (
                     INSERT INTO runwire.threads (id, owner) SELECT gen_random_uuid(), 'default' FROM generate_series(1, 1000) RETURNING *
                 ), runs AS (
                     INSERT INTO runwire.runs (thread_id, turn, id, owner, spec, metadata, agent, created_at)
                     SELECT id, 1, id, owner, '{}', '{}', '', now() FROM threads
                 )
                 INSERT INTO runwire.queue (thread_id, turn, run_id, owner, needs, state, has_place, generation)
                 SELECT id, 1, id, owner, '{}', 'ready', true, runwire.join_generation() FROM threads;
                 DELETE FROM runwire.threads;
                 COMMIT",
            )
            .await;
        retire_generations(app).await;

        let entries_read = async || -> u32 {
            let sum = "SELECT sum(pg_stat_get_xact_tuples_returned(indexrelid))::text FROM pg_index
                       WHERE indrelid = 'runwire.queue'::regclass";
            app.db.column(sum).await[0].parse().unwrap()
        };
        app.db.column("BEGIN").await;
        let before = entries_read().await;
        app.db.column("SELECT run_id FROM runwire.claim(gen_random_uuid(), '{}', '', 5, 5, 100, 5, '{}', '{}')").await;
        assert_eq!(app.db.column("SELECT runwire.has_room('default', 1)::text").await, ["true"]);
        assert_eq!(entries_read().await, before);
        app.db.column("COMMIT").await;
    })
    .await;
}
