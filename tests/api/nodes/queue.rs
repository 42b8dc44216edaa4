//! The queue: whose run is next, and what is ready.

use super::*;

const KEY: &str = "a-key-0123456789abcdef";

#[tokio::test]
async fn another_owners_run_gets_the_next_free_slot() {
    Setup::new("[limits]\nactive_runs = 1")
        .env("RUNWIRE_API_KEY", KEY)
        .run(async |app| {
            let (gate, of) = (Gate::new(), |owner| app.with_key(KEY).with_header("runwire-owner", owner));
            in_mid_answer(app, &of("busy"), &gate).await;
            for owner in ["busy"; 20].into_iter().chain(["alone", "quiet"]) {
                of(owner).post("/v1/runs", json!({"input": owner, "background": true})).await.expect(202);
            }
            gate.open();

            app.provider.request(3).await;
            let inputs = pluck(app.provider.requests()[1..4].iter().map(Request::last_message), "content");
            assert_eq!(inputs, json!(["quiet", "alone", "busy"]));
        })
        .await;
}

#[tokio::test]
async fn runs_behind_an_unfinished_one_are_blocked_until_their_turn() {
    scenario("", async |app| {
        let gate = Gate::new();
        let thread = in_mid_answer(app, app, &gate).await.thread_id();
        let mut runs = Vec::new();
        for input in ["2", "3", "4"] {
            let queue =
                app.post(format!("/v1/threads/{thread}/runs"), json!({"input": input, "background": true}));
            runs.push(id(&queue.await.expect(202)));
        }
        app.cancel(&runs[0]).await;
        assert_eq!(
            app.db.column("SELECT state FROM runwire.queue ORDER BY turn").await,
            ["claimed", "blocked", "blocked"]
        );

        gate.open();
        assert_eq!(app.wait(&runs[2]).await["status"], "completed");
        let inputs = pluck(app.provider.requests().iter().map(Request::last_message), "content");
        assert_eq!(inputs, json!(["Hi", "3", "4"]));
    })
    .await;
}

#[tokio::test]
async fn late_news_does_not_end_a_pause() {
    scenario("[agents.default]\ntools = ['pay']\n[tools.pay]\napproval = true", async |app| {
        app.provider.push(Chat::new().call("pay", json!({})));
        let run = app.run(json!({"input": "Hi"})).await;
        // As a title's run sends it when it ends.
        let send = "INSERT INTO runwire.inbox (run_id, kind, news_generation)
                    SELECT run_id, 'subagent', runwire.join_generation() FROM runwire.queue";
        assert_eq!(app.db.column(&format!("{send} RETURNING run_id")).await, [id(&run)]);
        eventually("the news to be taken", async || app.db.count("runwire.inbox").await == 0).await;

        crate::actions::approve(app, &run).await.expect(200);
        assert_eq!(app.events(&id(&run)).await.one("tool_result")["result"], "ok");
        assert_eq!(app.db.count("runwire.inbox").await + app.db.count("runwire.queue").await, 0);
    })
    .await;
}

#[tokio::test]
async fn plans_that_were_made_for_an_empty_queue_do_not_read_a_full_one() {
    scenario("", async |app| {
        app.stop().await;
        let claim = "SELECT run_id FROM runwire.claim(gen_random_uuid(), '{}', '', 5, 5, 100, 5, '{}', '{}')";
        let add_runs = |count| {
            format!(
                "WITH threads AS (
                     INSERT INTO runwire.threads (id, owner) SELECT gen_random_uuid(), 'default' FROM generate_series(1, {count}) RETURNING *
                 ), runs AS (
                     INSERT INTO runwire.runs (thread_id, turn, id, owner, spec, metadata, agent, created_at)
                     SELECT id, 1, id, owner, '{{}}', '{{}}', '', now() FROM threads
                 )
                 INSERT INTO runwire.queue (thread_id, turn, run_id, owner, needs, state, generation)
                 SELECT id, 1, id, owner, '{{}}', 'ready', runwire.join_generation() FROM threads"
            )
        };
        // `column` keeps one connection, and with it the plans.
        app.db.column("VACUUM ANALYZE runwire.queue").await;
        app.db.column(&add_runs(1)).await;
        assert_eq!(app.db.column(claim).await.len(), 1);
        app.db.column(&add_runs(2000)).await;

        let rows_read = "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = 'queue'";
        app.db.column("BEGIN").await;
        let before: u32 = app.db.column(rows_read).await[0].parse().unwrap();
        assert_eq!(app.db.column(claim).await.len(), 5);
        let after: u32 = app.db.column(rows_read).await[0].parse().unwrap();
        app.db.column("COMMIT; DELETE FROM runwire.threads").await;
        assert!((5..200).contains(&(after - before)), "a claim of 5 runs read {} rows", after - before);
    })
    .await;
}

#[tokio::test]
async fn large_inputs_in_the_queue_hold_up_no_request() {
    scenario("[server]\nrequest_timeout_secs = 600\n[limits]\nactive_runs = 1", async |app| {
        let running = in_mid_answer(app, app, &Gate::new()).await;
        // More than the memory for inputs.
        let body = json!({"input": "Hi", "instructions": "a".repeat(30 << 20), "background": true});
        let mut runs = Vec::new();
        for _ in 0..5 {
            runs.push(id(&app.post("/v1/runs", body.clone()).await.expect(202)));
        }
        for run in &runs[1..] {
            app.cancel(run).await;
        }
        app.cancel(&running.run_id()).await;
        assert_eq!(app.wait(&runs[0]).await["status"], "completed");
        assert!(app.provider.request(1).await.body.len() > 30 << 20);
    })
    .await;
}

#[tokio::test]
async fn only_the_newest_node_does_the_housekeeping() {
    scenario("[server]\nlease_secs = 600", async |app| {
        let newest = app.add_node().await;
        let unpacked = async || app.db.count("runwire.live_events").await;
        // The first node learns of the second with its next renewal.
        let renewals =
            async || app.db.column("SELECT lease_until::text FROM runwire.nodes ORDER BY id LIMIT 1").await;
        let next_renewal = async || {
            let before = renewals().await;
            eventually("a renewal", async || renewals().await != before).await;
        };
        next_renewal().await;
        next_renewal().await;
        newest.freeze();
        // A short log would be packed by the commit that ends its run.
        app.run(json!({"input": "Hi. ".repeat(5000)})).await;
        next_renewal().await;
        next_renewal().await;
        assert!(unpacked().await > 0);

        newest.thaw();
        newest.stop().await;
        eventually("the packing", async || unpacked().await == 0).await;
    })
    .await;
}
