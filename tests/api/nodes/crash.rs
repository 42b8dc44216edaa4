//! A node that is killed or frozen.

use super::*;

#[tokio::test]
async fn killed_in_mid_token_another_node_withdraws_the_call_and_makes_it_again() {
    scenario(&config(SHORT_LEASE), async |app| {
        let mut stream = in_mid_answer(app, app, &Gate::new()).await;
        let queued = app.start_on(&stream.thread_id(), json!({"input": "Queued"})).await;
        app.kill().await;
        stream.drain().await;

        let other = app.add_node().await;
        let events = resume_on(&other, &stream).await;

        assert_eq!(
            events[stream.events().len()..].kinds()[..4],
            ["execution_resumed", "usage", "llm_retry", "llm_request"]
        );
        assert_eq!(events.one("execution_resumed")["reason"], "recovery");
        assert_eq!(pluck(events.of("llm_request"), "attempt"), json!([1, 2]));
        assert_eq!(events.text(), "OK");
        assert_eq!(other.wait(&queued.run_id()).await["status"], "completed");
        assert_eq!(
            pluck(&other.messages(&stream.thread_id()).await, "content"),
            json!(["Hi", "OK", "Queued", "OK"])
        );
    })
    .await;
}

#[tokio::test]
async fn killed_in_mid_tool_only_an_idempotent_call_is_repeated() {
    scenario(&config(SHORT_LEASE), async |app| {
        let gate = Gate::new();
        app.provider
            .push(["mail", "charge", "lookup"].iter().fold(Chat::new(), |it, tool| it.call(tool, json!({}))));
        app.tools.on("/charge", gate.holding(Reply::text("charged")));
        app.tools.on("/lookup", gate.holding(Reply::text("found")));
        let mut stream = app.start(json!({"input": "Hi"})).await;
        stream.until("tool_result").await;
        gate.reached_by(2).await;

        app.restart().await;
        gate.open();
        let events = resume_on(app, &stream).await;

        assert_eq!(pluck(events.of("tool_result"), "tool_name"), json!(["mail", "lookup"]));
        assert_eq!(events.one("tool_error")["code"], "outcome_unknown");
        assert_eq!(["/mail", "/charge", "/lookup"].map(|path| app.tools.requests_to(path).len()), [1, 1, 2]);
        let lookups = app.tools.requests_to("/lookup");
        assert_eq!(
            lookups[0].header("idempotency-key").unwrap(),
            lookups[1].header("idempotency-key").unwrap()
        );
        assert_contains(text(&app.provider.request(1).await.messages()[3]["content"]), "may or may not");
        assert_takes_another_run(app, &stream).await;
    })
    .await;
}

#[tokio::test]
async fn a_tool_that_takes_three_leases_runs_once() {
    scenario(&config("lease_secs = 3"), async |app| {
        app.add_node().await;
        let gate = Gate::new();
        let mut stream = in_mid_tool(app, "lookup", &gate).await;

        tokio::time::sleep(Duration::from_secs(9)).await;
        gate.open();

        assert!(stream.finish().await.of("execution_resumed").is_empty());
        assert_eq!(app.tools.requests().len(), 1);
    })
    .await;
}

#[tokio::test]
async fn a_frozen_owner_that_wakes_writes_nothing_and_starts_no_tool() {
    scenario(&config(SHORT_LEASE), async |app| {
        let (stale, fresh) = (Gate::new(), Gate::new());
        app.provider.push(Chat::new().text("Stale").gate(&stale).text(" words").call("charge", json!({})));
        let mut on_owner = app.start(json!({"input": "Hi"})).await;
        on_owner.until("llm_stream_chunk").await;
        app.freeze();
        // The rest of its answer will be waiting in its socket.
        stale.open();

        app.provider.push(Chat::new().gate(&fresh).text("Fresh"));
        let other = app.add_node_with(|launch| launch.config(app.config(TOOLS))).await;
        let mut on_other = other.follow(&on_owner.run_id()).await;
        on_other.until("llm_retry").await;
        app.thaw();
        // Its own readers go on too, and by then it knows that the run is lost.
        on_owner.until("llm_retry").await;
        fresh.open();

        assert_eq!(on_other.finish().await.text(), "Fresh");
        on_owner.finish().await;
        assert_eq!(on_owner.raw(), on_other.raw());
        assert_takes_another_run(app, &on_owner).await;
        assert!(app.tools.requests().is_empty());
    })
    .await;
}

#[tokio::test]
async fn an_owner_whose_writes_arrive_late_adds_nothing_to_the_log() {
    scenario(&config(SHORT_LEASE), async |app| {
        let proxy = Proxy::to_postgres(&app.db).await;
        app.restart_with(|launch| launch.env("DATABASE_URL", app.db.url_via(&proxy))).await;
        let gate = Gate::new();
        let mut stream = in_mid_tool(app, "charge", &gate).await;
        proxy.stall();
        gate.open();

        let other = app.add_node().await;
        let events = other.events(&stream.run_id()).await;
        proxy.restore();

        assert_eq!(events.one("tool_error")["code"], "outcome_unknown");
        assert_eq!(stream.finish().await, events);
        assert_eq!(app.tools.requests().len(), 1);
    })
    .await;
}

#[tokio::test]
async fn a_run_that_keeps_losing_its_node_fails_the_fourth_time() {
    scenario(&config("lease_secs = 0.5"), async |app| {
        app.provider.respond(|_| Chat::new().text("Fatal").hang());
        let stream = app.start(json!({"input": "Hi"})).await;
        for call in 0..4 {
            app.provider.request(call).await;
            app.restart().await;
        }

        let run = app.wait(&stream.run_id()).await;
        assert_eq!((&run["status"], &run["error"]["error_type"]), (&json!("failed"), &json!("crashed")));
        assert_eq!(app.provider.requests().len(), 4);
        app.provider.push(Chat::new().text("Fine"));
        assert_takes_another_run(app, &stream).await;
    })
    .await;
}

#[tokio::test]
async fn a_run_that_reaches_a_pause_is_no_longer_a_suspect() {
    scenario(&config("lease_secs = 1"), async |app| {
        let hang = || Chat::new().text("Cut off").hang();
        for reply in [hang(), hang(), Chat::new().call("ask", json!({})).into(), hang(), hang()] {
            app.provider.push(reply);
        }
        let run = app.start(json!({"input": "Hi", "client_tools": [{"name": "ask"}]})).await.run_id();
        let lose_node_in = async |calls: [usize; 2]| {
            for call in calls {
                app.provider.request(call).await;
                app.restart().await;
            }
        };
        lose_node_in([0, 1]).await;
        let call = app.wait(&run).await["pending_actions"][0]["tool_call_id"].take();
        let answer = json!({"actions": [{"tool_call_id": call, "result": "Yes"}]});
        assert!(app.post(format!("/v1/runs/{run}/actions"), answer).await.status < 300);
        lose_node_in([3, 4]).await;

        assert_eq!(app.wait(&run).await["status"], "completed");
    })
    .await;
}

#[tokio::test]
async fn a_run_that_kills_nodes_fails_alone() {
    scenario(&config("lease_secs = 1"), async |app| {
        let gate = Gate::new();
        app.provider.respond(gate.holding(Chat::new().text("Late")));
        let mut runs = Vec::new();
        for input in ["First", "Killer", "Third", "Fourth"] {
            runs.push(id(&app
                .post("/v1/runs", json!({"input": input, "background": true}))
                .await
                .expect(202)));
        }
        gate.reached_by(4).await;
        app.restart().await;
        gate.reached_by(8).await;

        // From here on, the node dies whenever the killer calls its model, and the others are answered.
        let killer = Gate::new();
        let kills = killer.holding(Chat::new());
        app.provider.respond(move |request| match request.last_message()["content"] == "Killer" {
            true => kills(request),
            false => Chat::new().text("Fine").into(),
        });
        app.restart().await;
        for deaths in 1..=2 {
            killer.reached_by(deaths).await;
            assert_eq!(app.db.count("runwire.queue WHERE state = 'claimed'").await, 1);
            // A run that is no suspect starts at once.
            assert_eq!(app.run(json!({"input": "New"})).await["status"], "completed");
            app.restart().await;
        }

        let ended = together(runs.iter().map(|run| app.wait(run))).await;
        assert_eq!(pluck(&ended, "status"), json!(["completed", "failed", "completed", "completed"]));
        assert_eq!(ended[1]["error"]["error_type"], "crashed");
    })
    .await;
}

#[tokio::test]
async fn a_cancel_outlives_the_node_that_should_have_acted_on_it() {
    // The cancel must come before the lease lapses, however busy the machine.
    scenario(&config("lease_secs = 4"), async |app| {
        let stream = in_mid_answer(app, app, &Gate::new()).await;
        let other = app.add_node().await;
        app.kill().await;

        other.cancel(&stream.run_id()).await;

        assert_eq!(resume_on(&other, &stream).await.one("execution_complete")["status"], "cancelled");
        assert_takes_another_run(&other, &stream).await;
    })
    .await;
}
