//! What a tool may post, and how its call ends.

use super::*;
use crate::tools::outcome_of;

#[tokio::test]
async fn a_call_waits_as_a_row_and_any_node_takes_its_progress_and_result() {
    scenario(&config("[limits]\nactive_runs = 1"), async |app| {
        let (mut stream, callback) = waiting(app, app, "export").await;
        let run = app.get_run(&stream.run_id()).await;
        assert_eq!((&run["status"], &run["pending_actions"]), (&json!("running"), &json!([])));
        assert_eq!(app.run(json!({"input": "The one slot is free"})).await["status"], "completed");

        let other = app.add_node().await;
        let report = json!({"progress": 1.0, "total": 2.0, "message": "Half"});
        assert_eq!(post(&other, &callback, report.clone()).await, "accepted");
        let progress = stream.until("tool_progress").await;
        assert!(["progress", "total", "message"].iter().all(|field| progress[field] == report[field]));
        until_released(app, &stream.run_id()).await;
        assert_eq!(post(&other, &callback, json!({"result": {"rows": 3}})).await, "accepted");

        let events = stream.finish().await;
        let kinds = events.kinds();
        let from = kinds.iter().position(|kind| *kind == "tool_executing").unwrap();
        assert_eq!(
            kinds[from..from + 6],
            [
                "tool_executing",
                "tool_deferred",
                "tool_progress",
                "tool_result",
                "message_created",
                "iteration_start"
            ]
        );
        assert_eq!(app.provider.request(2).await.last_message()["content"], r#"{"rows":3}"#);
        assert_eq!(post(app, &callback, json!({"result": {"rows": 3}})).await, "repeated");
        for late in [json!({"result": "other"}), json!({"error": "no"}), json!({"progress": 2})] {
            app.post(&callback, late).await.error(409, "call_finished");
        }
    })
    .await;
}

#[tokio::test]
async fn of_results_that_race_on_two_nodes_one_wins() {
    scenario(&config(""), async |app| {
        let nodes = [app.node.clone(), app.add_node().await];
        let (mut stream, callback) = waiting(app, app, "export").await;
        let answers = together((0..8).map(|n| nodes[n % 2].post(&callback, json!({"result": n})))).await;
        let winners: Vec<usize> = (0..8).filter(|n| answers[*n].status == 200).collect();
        assert_eq!(winners.len(), 1);
        assert_eq!(stream.finish().await.one("tool_result")["result"], winners[0].to_string());
    })
    .await;
}

#[tokio::test]
async fn a_posted_error_fails_the_call_and_not_the_run() {
    scenario(&config(""), async |app| {
        let (mut stream, callback) = waiting(app, app, "export").await;
        post(app, &callback, json!({"result": null, "error": "the disk\0 is full"})).await;
        let events = stream.finish().await;
        assert_error(events.one("tool_error"), "failed", "the disk\0 is full");
        assert_eq!(events.text(), "OK");
    })
    .await;
}

#[tokio::test]
async fn only_a_202_from_a_deferred_tool_defers() {
    scenario(&config(""), async |app| {
        app.tools.push(Reply::status(202).bytes("queued"));
        assert_eq!(outcome_of(app, "look", json!({})).await["result"], "queued");
        assert_eq!(app.tools.request(0).await.header("runwire-callback"), None);

        app.tools.push(Reply::text("at once"));
        assert_eq!(outcome_of(app, "export", json!({})).await["result"], "at once");
        app.tools.push(Reply::status(500));
        assert_error(&outcome_of(app, "export", json!({})).await, "failed", "500");
        for request in app.tools.requests_to("/export") {
            app.post(callback_of(&request), json!({"result": "late"})).await.error(409, "call_finished");
        }
    })
    .await;
}

#[tokio::test]
async fn a_result_that_comes_before_the_answer_wins() {
    scenario(&config(""), async |app| {
        for (index, status) in [Some(202), Some(500), None].into_iter().enumerate() {
            let gate = Gate::new();
            app.provider.push(call("export"));
            app.tools.push(Reply::status(status.unwrap_or(202)).after(&gate));
            let mut stream = app.start(json!({"input": "Go"})).await;
            let callback = callback_of(&app.tools.request(index).await);
            post(app, &callback, json!({"progress": 1})).await;
            assert_eq!(post(app, &callback, json!({"result": "early"})).await, "accepted");
            status.inspect(|_| gate.open());

            let events = stream.finish().await;
            assert_eq!(events.one("tool_progress")["progress"], 1.0);
            assert_eq!(events.one("tool_result")["result"], "early");
        }
    })
    .await;
}

#[tokio::test]
async fn after_timeout_secs_the_call_is_a_timeout_with_or_without_a_202() {
    scenario(&config(""), async |app| {
        for reply in [Reply::status(202), Reply::status(202).after(&Gate::new())] {
            app.tools.push(reply);
            assert_error(&outcome_of(app, "hasty", json!({})).await, "timeout", "timeout_secs, 1 s");
            let callback = callback_of(&app.tools.requests().pop().unwrap());
            app.post(callback, json!({"result": "late"})).await.error(409, "call_timed_out");
        }
    })
    .await;
}

#[tokio::test]
async fn the_callback_tells_of_a_cancel_and_of_a_deleted_thread() {
    scenario(&config(""), async |app| {
        let (mut stream, callback) = waiting(app, app, "export").await;
        assert_eq!(app.cancel(&stream.run_id()).await["status"], "cancelled");
        assert_error(stream.finish().await.one("tool_error"), "cancelled", "may have taken effect");
        for late in [json!({"progress": 1}), json!({"result": "late"})] {
            app.post(&callback, late).await.error(409, "call_cancelled");
        }
        app.delete(format!("/v1/threads/{}", stream.thread_id())).await.expect(204);
        app.post(&callback, json!({"result": "late"})).await.error(404, "not_found");
    })
    .await;
}

#[tokio::test]
async fn bad_posts_are_refused_and_large_ones_cut() {
    scenario(&config("[limits]\nbody_bytes = 10000\ntool_result_bytes = 100"), async |app| {
        let (mut stream, callback) = waiting(app, app, "export").await;
        for (body, cause) in [
            (json!({}), "exactly one of"),
            (json!({"result": 1, "error": "no"}), "exactly one of"),
            (json!({"result": 1, "progress": 1}), "exactly one of"),
            (json!({"message": "Half"}), "go with `progress`"),
            (json!({"progress": "half"}), "progress: invalid type"),
            (json!({"output": 1}), "unknown field `output`"),
        ] {
            assert_contains(app.post(&callback, body).await.error(400, "invalid_request"), cause);
        }
        app.post(&callback, json!({"result": "x".repeat(10_000)})).await.error(413, "body_too_large");

        post(app, &callback, json!({"progress": 1, "message": "é".repeat(2000)})).await;
        post(app, &callback, json!({"result": "x".repeat(200)})).await;
        let events = stream.finish().await;
        assert_eq!(events.one("tool_progress")["message"], "é".repeat(512));
        assert!(
            text(&events.one("tool_result")["result"]).starts_with(&format!("{}\n[cut", "x".repeat(100)))
        );
    })
    .await;
}

#[tokio::test]
async fn after_a_hundred_reports_they_are_thinned_by_the_age_of_the_call() {
    scenario(&config(""), async |app| {
        let (mut stream, callback) = waiting(app, app, "export").await;
        app.db.execute("UPDATE runwire.callbacks SET created_at = now() - interval '10 hours'").await;
        for n in 0..100 {
            assert_eq!(post(app, &callback, json!({"progress": n})).await, "accepted");
        }
        assert_eq!(post(app, &callback, json!({"progress": -1})).await, "dropped");
        app.db.execute("UPDATE runwire.callbacks SET reported_at = now() - interval '7 minutes'").await;
        assert_eq!(post(app, &callback, json!({"progress": 100})).await, "accepted");
        post(app, &callback, json!({"result": null})).await;

        let events = stream.finish().await;
        assert_eq!(
            pluck(events.of("tool_progress"), "progress"),
            (0..=100).map(f64::from).collect::<Value>()
        );
        assert_eq!(events.one("tool_result")["result"], "null");
    })
    .await;
}
