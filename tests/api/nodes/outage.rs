//! Postgres restarts, crashes, or cannot be reached.

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpListener,
};

use super::*;

async fn assert_unavailable(node: &Client, run: &str) {
    until_readiness_is(node, 503).await;
    for request in [node.get(format!("/v1/runs/{run}")), node.post("/v1/runs", json!({"input": "Hi"}))] {
        let refusal = request.await;
        assert_contains(refusal.error(503, "unavailable"), "database");
        assert!(refusal.header("retry-after").is_some());
    }
    assert_eq!(node.get("/healthz").await.status, 200);
    // An EventSource would give up for good on anything but a 200.
    let mut stream = node.follow(run).await;
    assert!(stream.finish().await.is_empty() && stream.frames[0].raw.starts_with("retry:"));
}

/// Restarts the first node with a proxy between it and Postgres.
async fn behind_proxy(app: &App) -> Proxy {
    let proxy = Proxy::to_postgres(&app.db).await;
    app.restart_with(|launch| launch.env("DATABASE_URL", app.db.url_via(&proxy))).await;
    proxy
}

#[tokio::test]
async fn runs_and_streams_go_on_after_a_restart_and_after_a_crash() {
    let setup = Setup::new(&config("lease_secs = 4")).own_postgres();
    setup
        .run(async |app| {
            let other = app.add_node().await;
            for crash in [false, true] {
                let gate = Gate::new();
                let mut local = in_mid_answer(app, app, &gate).await;
                let mut remote = other.follow(&local.run_id()).await;
                remote.until("llm_stream_chunk").await;

                if crash {
                    app.postgres().crash().await
                } else {
                    app.postgres().stop().await
                }
                gate.open();
                assert_unavailable(app, &local.run_id()).await;
                if crash {
                    // Every lease lapses, which must not pass for the death of a node.
                    tokio::time::sleep(Duration::from_secs(4)).await;
                }
                app.postgres().start().await;

                let events = local.finish().await;
                assert_eq!(
                    (events.text().as_str(), events.of("execution_resumed").len()),
                    ("Half and half", 0)
                );
                assert_eq!(remote.finish().await, events);
                until_readiness_is(app, 200).await;
                until_readiness_is(&other, 200).await;
                assert_takes_another_run(&other, &local).await;
            }
        })
        .await;
}

#[tokio::test]
async fn the_first_request_after_a_restart_succeeds() {
    let setup = Setup::new("").own_postgres();
    setup
        .run(async |app| {
            for request in
                [app.get("/v1/threads"), app.post("/v1/runs", json!({"input": "Hi", "stream": false}))]
            {
                app.postgres().stop().await;
                until_readiness_is(app, 503).await;
                app.postgres().start().await;

                request.await.expect(200);
            }
        })
        .await;
}

#[tokio::test]
async fn connections_that_were_closed_just_after_use_fail_no_request() {
    scenario("", async |app| {
        app.stop().await;
        let proxy = behind_proxy(app).await;
        let backends = "pg_stat_activity WHERE datname = current_database() AND application_name = 'runwire'";
        let listening = format!("{backends} AND query LIKE 'LISTEN%'");
        eventually("LISTEN", async || app.db.count(&listening).await == 1).await;
        together((0..8).map(|_| app.get("/v1/threads"))).await;

        // As in a restart that is over before the next heartbeat.
        let open = app.db.column(&format!("SELECT pid FROM {backends}")).await.join(",");
        proxy.cut();
        eventually("them to close", async || {
            app.db.count(&format!("{backends} AND pid IN ({open})")).await == 0
        })
        .await;

        for answer in together((0..8).map(|_| app.get("/v1/threads"))).await {
            answer.expect(200);
        }
    })
    .await;
}

#[tokio::test]
async fn a_database_that_falls_silent_is_an_outage_too() {
    scenario(&config(SHORT_LEASE), async |app| {
        let (proxy, gate) = (behind_proxy(app).await, Gate::new());
        let mut stream = in_mid_answer(app, app, &gate).await;

        let waits = Gate::new();
        app.provider.push(Chat::new().gate(&waits).text("Patience"));
        let waiting = tokio::spawn(app.post("/v1/runs", json!({"input": "Hi", "stream": false})).try_send());
        waits.reached().await;
        // Their queries will get as far as Postgres, and never be answered.
        let blocker = app.db.lock("threads IN ACCESS EXCLUSIVE MODE").await;
        let under_way = tokio::spawn(app.get("/v1/threads").try_send());
        let joining = tokio::spawn(app.get(format!("/v1/threads/{}/events", stream.thread_id())).stream());
        app.db.until_blocked("FROM runwire.threads t", 2).await;

        proxy.stall();
        drop(blocker);
        [gate, waits].iter().for_each(Gate::open);
        under_way.await.unwrap().unwrap().error(503, "unavailable");
        assert!(joining.await.unwrap().finish().await.is_empty());
        assert_unavailable(app, &stream.run_id()).await;
        proxy.restore();

        assert_eq!(stream.finish().await.text(), "Half and half");
        assert_eq!(waiting.await.unwrap().unwrap().expect(200)["output"], "Patience");
    })
    .await;
}

#[tokio::test]
async fn connections_that_never_answer_again_are_replaced() {
    scenario(&config(&format!("{SHORT_LEASE}\ndatabase_connections = 2")), async |app| {
        let (proxy, gate) = (behind_proxy(app).await, Gate::new());
        let mut stream = in_mid_answer(app, app, &gate).await;
        together((0..8).map(|_| app.get("/v1/threads"))).await;

        // As after a failover, where the old address drops packets.
        proxy.strand();
        gate.open();

        assert_eq!(stream.finish().await.text(), "Half and half");
        eventually("REST to work", async || app.get("/v1/threads").await.status == 200).await;
        assert_takes_another_run(app, &stream).await;
    })
    .await;
}

#[tokio::test]
async fn a_commit_whose_answer_is_lost_is_stored_once() {
    scenario(&config(""), async |app| {
        let (proxy, gate) = (behind_proxy(app).await, Gate::new());
        let mut stream = in_mid_answer(app, app, &gate).await;
        let blocker = app.db.lock("live_events IN SHARE MODE").await;
        gate.open();
        app.db.until_blocked("runwire.append", 1).await;

        proxy.cut();
        app.db.until_blocked("runwire.append", 2).await;
        drop(blocker);

        let events = stream.finish().await;
        assert_eq!((events.text().as_str(), events.of("execution_resumed").len()), ("Half and half", 0));
    })
    .await;
}

#[tokio::test]
async fn an_outage_pushes_back_on_the_provider() {
    const MEGABYTE: usize = 1 << 20;
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let provider = format!("[providers.mock]\nbase_url = \"http://{}\"", listener.local_addr().unwrap());
    let limits = "[limits]\nmodel_output_bytes = 1000000000";
    scenario(&format!("[server]\n{SHORT_LEASE}\n{limits}\n{provider}"), async |app| {
        let proxy = behind_proxy(app).await;
        let mut stream = app.start(json!({"input": "Hi"})).await;
        stream.until("llm_request").await;
        let (mut socket, _) = listener.accept().await.unwrap();
        socket.read_u8().await.unwrap();
        proxy.refuse();

        let mut sent = 0;
        let endless = async {
            let frame =
                format!("data: {}\n\n", json!({"choices": [{"delta": {"content": "x".repeat(4096)}}]}));
            socket.write_all(b"HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\n\r\n").await.unwrap();
            while tokio::time::timeout(Duration::from_secs(1), socket.write_all(frame.as_bytes()))
                .await
                .is_ok()
            {
                sent += frame.len();
                assert!(sent < 64 * MEGABYTE, "more than sockets buffer, so the node is holding it");
            }
        };
        within("the provider to be held up", endless).await;

        app.kill().await;
    })
    .await;
}
