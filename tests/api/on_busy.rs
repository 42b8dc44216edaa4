//! A second run on a thread that is busy.

use crate::support::*;

/// A run that has said "First " and waits at the gate.
async fn busy(app: &App, gate: &Gate) -> Stream {
    app.provider.push(Chat::new().text("First ").gate(gate).text("answer"));
    let mut stream = app.start(json!({"input": "One"})).await;
    stream.until("llm_stream_chunk").await;
    stream
}

#[tokio::test]
async fn by_default_runs_queue_and_take_turns() {
    scenario("", async |app| {
        let gate = Gate::new();
        let first = busy(app, &gate).await;
        let thread = first.thread_id();
        let mut second = app.start_on(&thread, json!({"input": "Two"})).await;
        let mut third = app.start_on(&thread, json!({"input": "Three", "on_busy": "queue"})).await;

        assert_eq!(second.until("execution_queued").await["behind_run_id"], first.run_id());
        assert_eq!(third.until("execution_queued").await["behind_run_id"], second.run_id());
        assert_eq!(app.get_run(&second.run_id()).await["status"], "queued");
        assert_eq!(pluck(&app.messages(&thread).await, "content"), json!(["One"]));

        gate.open();
        third.finish().await;
        let history = pluck(app.provider.request(2).await.messages(), "content");
        assert_eq!(history, json!(["One", "First answer", "Two", "OK", "Three"]));
    })
    .await;
}

#[tokio::test]
async fn reject_refuses_and_stores_nothing() {
    scenario("", async |app| {
        let gate = Gate::new();
        let mut first = busy(app, &gate).await;
        let (thread, body) = (first.thread_id(), json!({"input": "Two", "on_busy": "reject"}));

        let refusal = app.post(format!("/v1/threads/{thread}/runs"), body.clone()).await;
        assert_contains(refusal.error(409, "thread_busy"), &first.run_id());

        gate.open();
        first.finish().await;
        assert_eq!(app.run_on(&thread, body).await["turn"], 2);
    })
    .await;
}

#[tokio::test]
async fn interrupt_cancels_every_earlier_run() {
    scenario("", async |app| {
        let mut first = busy(app, &Gate::new()).await;
        let thread = first.thread_id();
        let mut second = app.start_on(&thread, json!({"input": "Two"})).await;

        let third = app.run_on(&thread, json!({"input": "Three", "on_busy": "interrupt"})).await;

        assert_eq!(third["status"], "completed");
        assert_eq!(first.until("execution_complete").await["status"], "cancelled");
        assert_eq!(second.finish().await.kinds(), ["execution_queued", "execution_complete"]);
        assert_eq!(pluck(&app.messages(&thread).await, "content"), json!(["One", "First ", "Three", "OK"]));
    })
    .await;
}

#[tokio::test]
async fn runs_sent_at_once_each_get_a_turn() {
    scenario("", async |app| {
        let thread = app.thread().await;
        let runs = together((0..12).map(|n| app.run_on(&thread, json!({"input": n.to_string()})))).await;

        assert!(runs.iter().all(|run| run["status"] == "completed"));
        let sizes: Vec<_> = app.provider.requests().iter().map(|request| request.messages().len()).collect();
        assert_eq!(sizes, (0..12).map(|earlier| 2 * earlier + 1).collect::<Vec<_>>());
    })
    .await;
}

#[tokio::test]
async fn a_full_queue_refuses_the_next_run() {
    scenario("[limits]\nqueued_runs_per_thread = 2", async |app| {
        let first = busy(app, &Gate::new()).await;
        let path = format!("/v1/threads/{}/runs", first.thread_id());
        let enqueue = || app.post(&path, json!({"input": "More", "background": true}));
        let queued = enqueue().await.expect(202);
        enqueue().await.expect(202);

        assert_contains(enqueue().await.error(429, "queue_full"), "queued_runs_per_thread");
        app.cancel(&id(&queued)).await;
        enqueue().await.expect(202);
    })
    .await;
}
