//! What one node learns of another's runs, with notifications and without.

use super::*;

/// Starts on `owner`, and reads, waits, queues, cancels and deletes on `other`.
pub async fn everything_crosses(app: &App, owner: &Client, other: &Client) {
    let (thread, gate) = (owner.thread().await, Gate::new());
    let mut of_thread = other.get(format!("/v1/threads/{thread}/events")).stream().await;
    app.provider.push(Chat::new().text("Half ").gate(&gate).text("and half"));
    let first = owner.start_on(&thread, json!({"input": "One"})).await.run_id();
    of_thread.until("llm_stream_chunk").await;

    let mut queued = other.start_on(&thread, json!({"input": "Two"})).await;
    let (waited, ()) = tokio::join!(other.wait(&first), async { gate.open() });
    assert_eq!(waited["output"], "Half and half");
    assert_eq!(queued.finish().await.text(), "OK");

    let gate = Gate::new();
    let mut cancelled = in_mid_answer(app, owner, &gate).await;
    assert_eq!(other.cancel(&cancelled.run_id()).await["status"], "cancelled");
    cancelled.finish().await;
    gate.abandoned().await;

    let gate = Gate::new();
    let mut deleted = in_mid_answer(app, owner, &gate).await;
    other.delete(format!("/v1/threads/{}", deleted.thread_id())).await.expect(204);
    deleted.finish().await;
    gate.abandoned().await;

    while of_thread.until("execution_complete").await["turn"] != 2 {}
    owner.delete(format!("/v1/threads/{thread}")).await.expect(204);
    assert_eq!(of_thread.finish().await.text(), "Half and halfOK");
}

#[tokio::test]
async fn a_run_is_started_on_one_node_read_on_a_second_and_cancelled_on_a_third() {
    scenario("", async |app| {
        let (second, third) = (app.add_node().await, app.add_node().await);
        let run = in_mid_answer(app, app, &Gate::new()).await.run_id();
        let mut stream = second.follow(&run).await;
        stream.until("llm_stream_chunk").await;

        assert_eq!(third.cancel(&run).await["output"], "Half ");

        assert_eq!(stream.finish().await.one("execution_complete")["status"], "cancelled");
        everything_crosses(app, &second, &third).await;
    })
    .await;
}

/// Two nodes whose LISTEN connections go to `url`.
async fn listening_at(app: &App, url: &str) -> Node {
    app.restart_with(|launch| launch.env("DATABASE_DIRECT_URL", url)).await;
    app.add_node_with(|launch| launch.env("DATABASE_DIRECT_URL", url)).await
}

const LISTENERS: &str = "pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'";

#[tokio::test]
async fn everything_crosses_while_listen_is_ended_and_it_is_opened_again() {
    scenario("", async |app| {
        let proxy = Proxy::to_postgres(&app.db).await;
        let other = listening_at(app, &app.db.url_via(&proxy)).await;
        proxy.refuse();
        eventually("LISTEN to end", async || app.db.count(LISTENERS).await == 0).await;

        everything_crosses(app, app, &other).await;

        proxy.restore();
        eventually("both to listen again", async || app.db.count(LISTENERS).await >= 2).await;
    })
    .await;
}

#[tokio::test]
async fn everything_crosses_while_listen_stalls() {
    scenario("", async |app| {
        let proxy = Proxy::to_postgres(&app.db).await;
        let other = listening_at(app, &app.db.url_via(&proxy)).await;
        proxy.stall();

        everything_crosses(app, app, &other).await;
    })
    .await;
}

#[tokio::test]
async fn everything_crosses_while_listen_is_healthy_but_deaf() {
    scenario("", async |app| {
        // Notifications stay within their database.
        let elsewhere = app.db.sibling().await;
        let other = listening_at(app, &elsewhere.url()).await;

        everything_crosses(app, app, &other).await;
    })
    .await;
}

#[tokio::test]
async fn a_megabyte_of_multibyte_result_is_intact_on_a_second_node() {
    scenario(TOOLS, async |app| {
        let (other, gate) = (app.add_node().await, Gate::new());
        let result = "é語😀a".repeat(100_000);
        app.provider.push(Chat::new().call("lookup", json!({})));
        app.tools.push(Reply::text(result.as_str()).after(&gate));
        let run = app.start(json!({"input": "Hi"})).await.run_id();
        let mut stream = other.follow(&run).await;
        stream.until("tool_executing").await;

        gate.open();

        assert!(stream.finish().await.one("tool_result")["result"] == result);
    })
    .await;
}

#[tokio::test]
async fn a_node_reads_a_remote_run_once_for_all_its_clients() {
    scenario("", async |app| {
        let proxy = Proxy::to_postgres(&app.db).await;
        let other = app.add_node_with(|launch| launch.env("DATABASE_URL", app.db.url_via(&proxy))).await;
        // Noise, so that compression cannot hide a second read.
        let mut random = fastrand::Rng::with_seed(1);
        let noise: String = std::iter::repeat_with(|| random.alphanumeric()).take(100_000).collect();
        let gate = Gate::new();
        app.provider.push(Chat::new().gate(&gate).text(&noise).hang());
        let run = app.start(json!({"input": "Hi"})).await.run_id();
        let mut readers = together((0..30).map(|_| other.follow(&run))).await;
        together(readers.iter_mut().map(|reader| reader.until("llm_request"))).await;

        let before = proxy.bytes_received();
        gate.open();
        together(readers.iter_mut().map(|reader| reader.until("llm_stream_chunk"))).await;

        let read = proxy.bytes_received() - before;
        assert!((noise.len() / 2..noise.len() * 3 / 2).contains(&read), "{read} bytes");
    })
    .await;
}

#[tokio::test]
async fn a_run_past_active_runs_queues_until_any_node_has_room() {
    scenario("[limits]\nactive_runs = 1", async |app| {
        let gate = Gate::new();
        let mut first = in_mid_answer(app, app, &gate).await;
        let mut second = app.start(json!({"input": "Two"})).await;
        assert_eq!(second.until("execution_queued").await["behind_run_id"], Value::Null);
        assert_eq!(
            app.get(format!("/v1/runs/{}?wait=1", second.run_id())).await.expect(200)["status"],
            "queued"
        );

        let other = app.add_node().await;
        assert_eq!(second.finish().await.text(), "OK");

        other.stop().await;
        let mut third = app.start(json!({"input": "Three"})).await;
        third.until("execution_queued").await;
        gate.open();
        first.finish().await;
        assert_eq!(third.finish().await.text(), "OK");
    })
    .await;
}
