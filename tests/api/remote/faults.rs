use super::*;

#[tokio::test]
async fn a_bad_stream_fails_its_run_with_the_cause_and_the_thread_goes_on() {
    scenario(&format!("{CONFIG}timeout_secs = 1\n[limits]\nmodel_output_bytes = 10000"), async |app| {
        let begun = || Script::new().call("c", "pay").call("d", "pay").result("c", "paid");
        let after = |event: Value| begun().event(event).finish();

        let faults = [
            (begun().text("m", "Half").0, "without RUN_FINISHED"),
            (begun().0.cut(), "broke off"),
            (begun().0.gate(&Gate::new()), "no event for timeout_secs"),
            (begun().text("m", &"x".repeat(20_000)).finish(), "model_output_bytes"),
            (Reply::sse().data(json!({"type": "RUN_FINISHED"})), "not RUN_STARTED"),
            (
                after(json!({"type": "TEXT_MESSAGE_CONTENT", "messageId": "m", "delta": "x"})),
                "without TEXT_MESSAGE_START",
            ),
            (after(json!({"type": "TEXT_MESSAGE_START", "messageId": "m"})), "before the end of `m`"),
            (begun().result("e", "?").finish(), "without TOOL_CALL_START for `e`"),
            (after(json!({"type": "TOOL_CALL_START"})), "cannot be read"),
            (after(json!({"type": "RUN_ERROR", "message": "no the-agents-own-key here"})), "failed: no "),
            (Reply::json(422, json!({"detail": "Unreadable"})), "Unreadable"),
            (Reply::text("<html>"), "no event stream"),
        ];
        let thread = app.thread().await;
        for (reply, cause) in faults {
            app.tools.push(reply);
            let run = app.run_on(&thread, json!({"input": "Hi"})).await;
            assert_contains(text(&run["error"]["message"]), cause);
            assert!(!run.to_string().contains("the-agents-own-key"));
        }
        app.tools.push(says("Fine"));
        assert_eq!(app.run_on(&thread, json!({"input": "Hi"})).await["output"], "Fine");
    })
    .await;
}

async fn in_mid_answer(app: &App, gate: &Gate) -> Stream {
    let chunk = json!({"type": "TEXT_MESSAGE_CHUNK", "messageId": "m", "delta": "Half"});
    app.tools.push(Script::new().event(chunk).0.gate(gate));
    let mut stream = app.start(json!({"input": "Hi"})).await;
    stream.until("llm_stream_chunk").await;
    stream
}

#[tokio::test]
async fn a_cancel_closes_the_request() {
    scenario(CONFIG, async |app| {
        let gate = Gate::new();
        let stream = in_mid_answer(app, &gate).await;
        assert_eq!(app.cancel(&stream.run_id()).await["output"], "Half");
        gate.abandoned().await;
    })
    .await;
}

#[tokio::test]
async fn a_lost_node_calls_again_only_an_idempotent_agent() {
    for idempotent in [false, true] {
        scenario(&format!("{CONFIG}idempotent = {idempotent}"), async |app| {
            let stream = in_mid_answer(app, &Gate::new()).await;
            app.tools.respond(|_| says("Whole"));
            app.kill().await;
            app.restart().await;
            let run = app.wait(&stream.run_id()).await;
            if idempotent {
                assert_eq!((&run["output"], sent(app, 1).await), (&json!("Whole"), sent(app, 0).await));
            } else {
                assert_contains(text(&run["error"]["message"]), "the outcome is unknown");
                assert_eq!(app.tools.requests().len(), 1);
            }
        })
        .await;
    }
}
