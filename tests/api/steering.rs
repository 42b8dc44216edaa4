//! `"on_busy": "steer"`.

use crate::{actions::approve, debugging::assert_requests_are_as_sent, support::*};

const TOOLS: &str = r#"
    [server]
    lease_secs = 1
    [agents.default]
    tools = ["look", "pay"]
    [agents.other]
    [tools.look]
    [tools.pay]
    approval = true
"#;

fn steer(client: &Client, thread: &str, input: &str) -> Call {
    let body = json!({"input": input, "on_busy": "steer", "background": true});
    client.post(format!("/v1/threads/{thread}/runs"), body)
}

/// A run that has said "First " and waits at the gate.
async fn answering(app: &App, gate: &Gate, body: Value) -> Stream {
    app.provider.push(Chat::new().text("First ").gate(gate).text("answer"));
    let mut stream = app.start(body).await;
    stream.until("llm_stream_chunk").await;
    stream
}

async fn contents(client: &Client, thread: &str) -> Value {
    pluck(&client.messages(thread).await, "content")
}

#[tokio::test]
async fn messages_from_another_node_follow_the_results_of_the_calls_under_way() {
    scenario(TOOLS, async |app| {
        let (gate, other) = (Gate::new(), app.add_node().await);
        app.provider.push(Chat::new().call("look", json!({})));
        app.tools.push(Reply::text("").gate(&gate).bytes("seen"));
        let mut run = app.start(json!({"input": "One"})).await;
        gate.reached().await;
        let thread = run.thread_id();
        for input in ["Two", "Two", "Three"] {
            let steered = steer(&other, &thread, input).header("idempotency-key", input).await.expect(202);
            assert_eq!(id(&steered), run.run_id());
        }
        gate.open();

        assert_eq!(run.finish().await.of("execution_steered").len(), 2);
        let sent = app.provider.request(1).await;
        assert_eq!(pluck(&sent.messages()[2..], "content"), json!(["seen", "Two\n\nThree"]));
        assert_eq!((app.provider.requests().len(), app.list("/v1/runs").await.len()), (2, 1));
        assert_requests_are_as_sent(app).await;
    })
    .await;
}

#[tokio::test]
async fn a_run_that_writes_its_last_answer_goes_on_and_one_that_has_ended_is_followed() {
    scenario(TOOLS, async |app| {
        let gate = Gate::new();
        let first = answering(app, &gate, json!({"input": "One", "agent": "other"})).await;
        let thread = first.thread_id();
        let mut stream = app.start_on(&thread, json!({"input": "Two", "on_busy": "steer"})).await;
        assert_eq!(stream.run_id(), first.run_id());
        gate.open();
        assert_eq!(stream.finish().await.of("iteration_start").len(), 2);

        assert_eq!(app.run_on(&thread, json!({"input": "Three", "on_busy": "steer"})).await["turn"], 2);
        assert_eq!(contents(app, &thread).await, json!(["One", "First answer", "Two", "OK", "Three", "OK"]));
        let empty = app.post(format!("/v1/threads/{thread}/runs"), json!({"on_busy": "steer"})).await;
        assert_contains(empty.error(400, "invalid_request"), "input");
    })
    .await;
}

#[tokio::test]
async fn a_message_that_comes_between_the_answer_and_the_end_makes_a_run_of_its_own() {
    scenario(TOOLS, async |app| {
        let gate = Gate::new();
        let mut first = answering(app, &gate, json!({"input": "One"})).await;
        // The commit that ends the run fails, and is tried again, until the trigger goes.
        app.db
            .execute(
                "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
                 CREATE TRIGGER refuse BEFORE DELETE ON runwire.queue FOR EACH ROW EXECUTE FUNCTION refuse()",
            )
            .await;
        let other = app.add_node().await;
        gate.open();
        first.until("llm_response").await;
        let thread = first.thread_id();
        let second = steer(&other, &thread, "Two").await.expect(202);
        assert_eq!(second["turn"], 2);
        app.db.execute("DROP TRIGGER refuse ON runwire.queue").await;

        app.run_on(&thread, json!({"input": "Three"})).await;
        assert_eq!(contents(app, &thread).await, json!(["One", "First answer", "Two", "OK", "Three", "OK"]));
    })
    .await;
}

#[tokio::test]
async fn a_last_iteration_another_agent_or_another_context_makes_a_run_of_its_own() {
    scenario(TOOLS, async |app| {
        for (first, mut second) in [
            (json!({"input": "One", "max_iterations": 1}), json!({})),
            (json!({"input": "One"}), json!({"agent": "other"})),
            (json!({"input": "One", "context": {"user": 1}}), json!({"context": {"user": 2}})),
        ] {
            let gate = Gate::new();
            let thread = answering(app, &gate, first).await.thread_id();
            (second["input"], second["on_busy"]) = (json!("Two"), json!("steer"));
            let mut own = app.start_on(&thread, second).await;
            assert_eq!(own.until("execution_queued").await["turn"], 2);
            gate.open();
            own.finish().await;
            assert_eq!(contents(app, &thread).await, json!(["One", "First answer", "Two", "OK"]));
        }
    })
    .await;
}

#[tokio::test]
async fn a_pause_stays_and_the_message_is_read_after_it() {
    scenario(TOOLS, async |app| {
        app.provider.push(Chat::new().call("pay", json!({})));
        let paused = app.run(json!({"input": "One"})).await;
        let steered = steer(app, text(&paused["thread_id"]), "Two").await.expect(202);
        assert_eq!(steered, paused);

        approve(app, &paused).await.expect(200);
        let sent = app.provider.request(1).await;
        assert_eq!(pluck(sent.messages(), "role"), json!(["user", "assistant", "tool", "user"]));
    })
    .await;
}

#[tokio::test]
async fn a_crash_neither_loses_nor_doubles_a_message() {
    scenario(TOOLS, async |app| {
        let gate = Gate::new();
        let mut run = answering(app, &gate, json!({"input": "One"})).await;
        let thread = run.thread_id();
        app.provider.push(Chat::new().text("Half").hang());
        steer(app, &thread, "Read").await.expect(202);
        gate.open();
        run.until("execution_steered").await;
        run.until("llm_stream_chunk").await;
        steer(app, &thread, "Unread").await.expect(202);
        let other = app.add_node().await;
        app.kill().await;

        assert_eq!(other.events(&run.run_id()).await.one("execution_complete")["status"], "completed");
        assert_eq!(contents(&other, &thread).await, json!(["One", "First answer", "Read", "Unread", "OK"]));
    })
    .await;
}

#[tokio::test]
async fn what_a_cancelled_run_never_read_becomes_runs_in_order() {
    scenario(TOOLS, async |app| {
        let run = answering(app, &Gate::new(), json!({"input": "One"})).await;
        let thread = run.thread_id();
        let mut later = app.get(format!("/v1/threads/{thread}/events?after=2:0")).stream().await;
        steer(app, &thread, "Two").await.expect(202);
        steer(app, &thread, "Three").await.expect(202);
        app.cancel(&run.run_id()).await;

        while later.until("execution_complete").await["turn"] != 3 {}
        assert_eq!(contents(app, &thread).await, json!(["One", "First ", "Two", "OK", "Three", "OK"]));
    })
    .await;
}

#[tokio::test]
async fn a_message_that_would_take_the_others_past_one_body_becomes_a_run() {
    scenario("[limits]\nbody_bytes = 100000", async |app| {
        let gate = Gate::new();
        let mut stream = answering(app, &gate, json!({"input": "One"})).await;
        let mut joined = Vec::new();
        for bytes in [60_000, 60_000, 30_000] {
            let run = steer(app, &stream.thread_id(), &"a".repeat(bytes)).await.expect(202);
            joined.push(id(&run) == stream.run_id());
        }
        assert_eq!(joined, [true, false, true]);
        gate.open();
        assert_eq!(stream.finish().await.of("execution_steered").len(), 2);
    })
    .await;
}
