//! The queue: whose run is next, and what is due.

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
async fn runs_behind_an_unfinished_one_are_not_due_until_their_turn() {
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
        assert_eq!(app.db.count("runwire.runs WHERE due_at IS NOT NULL").await, 0);

        gate.open();
        assert_eq!(app.wait(&runs[2]).await["status"], "completed");
        let inputs = pluck(app.provider.requests().iter().map(Request::last_message), "content");
        assert_eq!(inputs, json!(["Hi", "3", "4"]));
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
        app.run(json!({"input": "Hi"})).await;
        next_renewal().await;
        next_renewal().await;
        assert!(unpacked().await > 0);

        newest.thaw();
        newest.stop().await;
        eventually("the packing", async || unpacked().await == 0).await;
    })
    .await;
}
