//! Stopping a node in good order, and starting one.

use super::*;

/// With these, a test that had to wait for a lease or for the drain window would time out.
const LONG_LEASE: &str = "lease_secs = 600";
const LONG_DRAIN: &str = "drain_secs = 600";

#[tokio::test]
async fn a_draining_node_is_unready_takes_no_run_and_lets_a_short_one_finish() {
    for signal in [Signal::SIGTERM, Signal::SIGINT] {
        scenario(&config(LONG_DRAIN), async |app| {
            let gate = Gate::new();
            let mut stream = in_mid_answer(app, app, &gate).await;

            app.signal(signal);

            until_readiness_is(app, 503).await;
            assert_eq!(app.get("/healthz").await.status, 200);
            let refusal = app.post("/v1/runs", json!({"input": "Late"})).await;
            refusal.error(503, "unavailable");
            assert!(refusal.header("retry-after").is_some());
            // An EventSource would give up for good on anything but a 200.
            let mut late = app.follow(&stream.run_id()).await;
            assert!(late.finish().await.is_empty() && late.frames[0].raw.starts_with("retry:"));

            gate.open();
            let events = stream.finish().await;
            assert_eq!((events.text().as_str(), events.of("execution_resumed").len()), ("Half and half", 0));
            assert!(app.exited().await.success());
        })
        .await;
    }
}

/// Restarts the first node through a shell command, in which `$0` is the binary.
async fn restart_in_shell(app: &App, command: &str) {
    // If the tests themselves run under `nohup`, a handler here keeps the server from inheriting that.
    let _handler = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::hangup()).unwrap();
    app.restart_with(|launch| {
        launch.binary("/bin/sh").arg("-c").arg(command).arg(env!("CARGO_BIN_EXE_runwire"))
    })
    .await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_closed_terminal_drains_the_node() {
    scenario(&config(LONG_DRAIN), async |app| {
        // Every write to stderr fails, as it does on a terminal that has gone.
        restart_in_shell(app, r#"exec "$0" 2>/dev/full"#).await;
        let gate = Gate::new();
        let mut stream = in_mid_answer(app, app, &gate).await;

        for _ in 0..2 {
            app.signal(Signal::SIGHUP);
            until_readiness_is(app, 503).await;
        }

        gate.open();
        assert_eq!(stream.finish().await.text(), "Half and half");
        assert!(app.exited().await.success());
    })
    .await;
}

#[tokio::test]
async fn under_nohup_a_hangup_is_ignored() {
    scenario("", async |app| {
        restart_in_shell(app, r#"exec nohup "$0""#).await;

        app.signal(Signal::SIGHUP);

        assert_eq!(app.run(json!({"input": "Hi"})).await["status"], "completed");
        assert_eq!(app.get("/readyz").await.status, 200);
    })
    .await;
}

#[tokio::test]
async fn a_long_run_is_handed_over_without_waiting_for_a_lease() {
    scenario(&config(&format!("{LONG_LEASE}\ndrain_secs = 6")), async |app| {
        let other = app.add_node().await;
        let mut stream = in_mid_answer(app, app, &Gate::new()).await;

        // The count goes with the run's row in the queue, so it cannot be read afterwards.
        app.db
            .execute("ALTER TABLE runwire.queue ADD CONSTRAINT a_handover_is_no_crash CHECK (crashes = 0)")
            .await;
        assert!(app.stop().await.success());

        let seen = stream.finish().await;
        let events = other.events(&stream.run_id()).await;
        assert_eq!(seen, events[..seen.len()]);
        assert_eq!(events.one("execution_resumed")["reason"], "handover");
        assert_eq!(events.text(), "OK");
    })
    .await;
}

#[tokio::test]
async fn a_deploy_in_mid_tool_is_no_worse_than_a_crash() {
    scenario(&config(&format!("{SHORT_LEASE}\ndrain_secs = 2")), async |app| {
        let gates = [Gate::new(), Gate::new()];
        let lookup = in_mid_tool(app, "lookup", &gates[0]).await;
        let charge = in_mid_tool(app, "charge", &gates[1]).await;

        app.stop().await;
        gates.iter().for_each(Gate::open);
        let next = app.add_node().await;

        assert_eq!(resume_on(&next, &lookup).await.one("tool_result")["result"], "done");
        assert_eq!(resume_on(&next, &charge).await.one("tool_error")["code"], "outcome_unknown");
        assert_eq!(app.tools.requests_to("/charge").len(), 1);
    })
    .await;
}

#[tokio::test]
async fn idle_and_stuck_streams_do_not_keep_a_node_alive() {
    scenario(&config("drain_secs = 2"), async |app| {
        let thread = app.thread().await;
        let proxy = Proxy::to_node(app).await;
        let path = format!("/v1/threads/{thread}/events");
        let mut idle = app.get(format!("/v1/threads/{}/events", app.thread().await)).stream().await;
        let _stuck = app.via(proxy.address()).get(&path).stream().await;
        proxy.stall();
        let _half_open = tokio::net::TcpStream::connect(app.address()).await.unwrap();
        // More than the sockets on the way to the stuck reader hold.
        let note = json!({"role": "user", "content": "x".repeat(4 << 20)});
        app.post(format!("/v1/threads/{thread}/messages"), note).await.expect(201);

        assert!(app.stop().await.success());

        assert!(idle.finish().await.is_empty());
        let mut resumed = app.add_node().await.get(&path).stream().await;
        resumed.until("execution_complete").await;
    })
    .await;
}

#[tokio::test]
async fn a_node_without_its_database_still_exits() {
    scenario(&config(&format!("{SHORT_LEASE}\ndrain_secs = 1")), async |app| {
        let proxy = Proxy::to_postgres(&app.db).await;
        app.restart_with(|launch| launch.env("DATABASE_URL", app.db.url_via(&proxy))).await;
        let stream = in_mid_answer(app, app, &Gate::new()).await;
        proxy.stall();

        app.stop().await;

        assert_eq!(resume_on(&*app.add_node().await, &stream).await.text(), "OK");
    })
    .await;
}

#[tokio::test]
async fn a_second_signal_exits_now() {
    scenario(&config(&format!("{SHORT_LEASE}\n{LONG_DRAIN}")), async |app| {
        let stream = in_mid_answer(app, app, &Gate::new()).await;
        app.signal(Signal::SIGTERM);
        until_readiness_is(app, 503).await;

        app.signal(Signal::SIGINT);
        app.exited().await;

        assert_eq!(resume_on(&*app.add_node().await, &stream).await.text(), "OK");
    })
    .await;
}

#[tokio::test]
async fn nodes_that_start_together_migrate_once() {
    scenario("", async |app| {
        app.stop().await;
        app.db.execute("DROP SCHEMA runwire CASCADE").await;

        let nodes = together((0..4).map(|_| app.add_node())).await;

        for node in nodes {
            assert_eq!(node.run(json!({"input": "Hi"})).await["status"], "completed");
        }
        assert_eq!(app.db.count("runwire.compatibility").await, 1);
    })
    .await;
}

#[tokio::test]
async fn a_binary_starts_on_a_newer_schema_unless_that_rules_it_out() {
    scenario("", async |app| {
        let newer =
            "INSERT INTO runwire._sqlx_migrations (version, description, success, checksum, execution_time)
                     VALUES (9999, 'from a later release', true, '', 0)";
        app.db.execute(newer).await;
        app.restart().await;

        app.db.execute("UPDATE runwire.compatibility SET oldest_migration = 9999").await;
        let exit = app.launch().output().await;

        assert!(!exit.status.success());
        for part in ["too old", "9999", "Upgrade"] {
            assert_contains(&exit.stderr, part);
        }
    })
    .await;
}

#[tokio::test]
async fn the_schema_is_not_taken_from_under_a_live_node_of_an_older_release() {
    let (db, release) = (Database::new().await, crate::releases::fixture::Release::named("223c325"));
    db.execute(&release.read(crate::releases::fixture::DUMP)).await;
    let renew = "UPDATE runwire.nodes SET lease_until = now() + interval '2 seconds'";
    db.execute(renew).await;
    let heartbeat = async {
        loop {
            db.execute(renew).await;
        }
    };
    let launch = Launch::new().env("DATABASE_URL", db.url());
    let exit = tokio::select! {
        exit = launch.clone().output() => exit,
        never = heartbeat => never,
    };
    assert_contains(&exit.stderr, "Stop all older nodes");
    assert_eq!(db.count("runwire._sqlx_migrations").await, 21);

    // Once that node is gone, its lease is waited out.
    launch.start().await.get("/v1/threads").await.expect(200);
}

#[tokio::test]
async fn a_node_that_lacks_only_the_latest_incompatible_migration_counts_as_older() {
    scenario(&format!("[server]\n{SHORT_LEASE}"), async |app| {
        app.db.execute("UPDATE runwire.compatibility SET oldest_migration = oldest_migration - 1").await;
        assert_contains(&app.launch().output().await.stderr, "Stop all older nodes");
        app.db.execute("UPDATE runwire.compatibility SET oldest_migration = oldest_migration + 1").await;
    })
    .await;
}
