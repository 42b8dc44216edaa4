//! What a time that comes does.

use super::*;

#[tokio::test]
async fn a_single_time_starts_one_run_and_fires_again_only_for_a_new_time() {
    scenario("", async |app| {
        app.run(json!({"input": "Unscheduled"})).await;
        let run = json!({"input": "Remind me", "metadata": {"kind": "reminder"}, "stream": false});
        let path = create(app, json!({"at": in_seconds(1), "run": run})).await;
        let schedule = fired(app, &path, 1).await;
        let (outcome, run) = (&schedule["last_outcome"], last_run(app, &schedule).await);
        assert_eq!((&schedule["next_run_at"], &outcome["scheduled_at"]), (&Value::Null, &schedule["at"]));
        assert!(time(&run["created_at"]) >= time(&schedule["at"]));
        assert_eq!(
            ["schedule_id", "input", "metadata", "output"].map(|field| run[field].clone()),
            [schedule["id"].clone(), json!("Remind me"), json!({"kind": "reminder"}), json!("OK")]
        );
        assert_contains(app.get("/metrics").await.text(), r#"schedule_firings_total{status="started"} 1"#);

        let same = app.patch(&path, json!({"at": schedule["at"], "paused": false})).await.expect(200);
        assert_eq!(same["next_run_at"], Value::Null);
        assert_eq!(same["last_outcome"]["run_status"], "completed");
        app.patch(&path, json!({"at": in_seconds(0)})).await.expect(200);
        let second = last_run(app, &fired(app, &path, 2).await).await;
        assert_ne!(second["thread_id"], run["thread_id"]);

        app.delete(&path).await.expect(204);
        assert_eq!(app.list(format!("/v1/runs?limit=1&schedule_id={}", id(&schedule))).await, [second, run]);
    })
    .await;
}

#[tokio::test]
async fn a_firing_is_skipped_while_the_previous_run_is_unfinished() {
    scenario("", async |app| {
        let thread = app.thread().await;
        app.provider.push(Chat::new().call("ask", json!({})));
        let run = json!({"input": "Check", "client_tools": [{"name": "ask"}]});
        let path = create(app, json!({"cron": RARELY, "thread_id": thread, "run": run})).await;
        make_due(app).await;
        let first = last_run(app, &fired(app, &path, 1).await).await;

        make_due(app).await;
        let schedule = fired(app, &path, 2).await;
        let outcome = &schedule["last_outcome"];
        assert_eq!((text(&outcome["status"]), text(&outcome["run_status"])), ("skipped", "paused"));
        assert_eq!(outcome["run_id"], first["id"]);
        assert_contains(text(&outcome["reason"]), "has not finished");
        assert!(time(&schedule["next_run_at"]) > Utc::now());

        app.cancel(&id(&first)).await;
        make_due(app).await;
        let schedule = fired(app, &path, 3).await;
        let next = last_run(app, &schedule).await;
        assert_eq!((text(&next["thread_id"]), &next["turn"]), (thread.as_str(), &json!(2)));
        assert_eq!(schedule["firings"], json!({"started": 2, "skipped": 1, "failed": 0}));
    })
    .await;
}

#[tokio::test]
async fn on_busy_decides_about_a_thread_that_someone_else_is_using() {
    scenario("", async |app| {
        let (thread, gate) = (app.thread().await, Gate::new());
        app.provider.push(Chat::new().gate(&gate).text("Done"));
        app.start_on(&thread, json!({"input": "Hi"})).await;
        let body = |on_busy| json!({"at": in_seconds(0), "thread_id": thread, "run": {"input": "Hi", "on_busy": on_busy}});
        let (rejects, queues) = (create(app, body("reject")).await, create(app, body("queue")).await);

        assert_eq!(fired(app, &rejects, 1).await["last_outcome"]["status"], "skipped");
        let queued = fired(app, &queues, 1).await;
        assert_eq!(queued["last_outcome"]["run_status"], "queued");
        gate.open();
        assert_eq!(last_run(app, &queued).await["status"], "completed");
    })
    .await;
}

#[tokio::test]
async fn a_pause_drops_the_times_of_a_cron_and_holds_a_single_time() {
    scenario("", async |app| {
        let cron = create(app, json!({"cron": RARELY, "run": {"input": "Hi"}})).await;
        let once = create(app, json!({"at": in_seconds(0), "run": {"input": "Hi"}, "paused": true})).await;
        assert_eq!(app.patch(&cron, json!({"paused": true})).await.expect(200)["next_run_at"], Value::Null);
        make_due(app).await;
        after_a_poll(app).await;

        let resume = async |path| app.patch(path, json!({"paused": false})).await.expect(200);
        let resumed = resume(&cron).await;
        assert!(time(&resumed["next_run_at"]) > Utc::now());
        fired(app, &once, 0).await;
        resume(&once).await;
        last_run(app, &fired(app, &once, 1).await).await;
        fired(app, &cron, 0).await;
    })
    .await;
}

#[tokio::test]
async fn a_firing_counts_toward_the_quota_and_one_that_cannot_start_says_why() {
    scenario("[quota]\ntokens_per_day = 100", async |app| {
        app.provider.push(Chat::new().text("OK").usage(90, 10));
        app.put("/v1/agents/mine", json!({"model": "mock/model"})).await.expect(200);
        let path = create(app, json!({"cron": RARELY, "run": {"input": "Hi", "agent": "mine"}})).await;
        make_due(app).await;
        last_run(app, &fired(app, &path, 1).await).await;

        let fails_with = async |times, cause| {
            make_due(app).await;
            let schedule = fired(app, &path, times).await;
            let outcome = &schedule["last_outcome"];
            assert_eq!((text(&outcome["status"]), &outcome["run_status"]), ("failed", &Value::Null));
            assert_contains(text(&outcome["reason"]), cause);
            assert!(time(&schedule["next_run_at"]) > Utc::now());
        };
        fails_with(2, "tokens_per_day").await;
        app.delete("/v1/agents/mine").await.expect(204);
        fails_with(3, "there is no agent `mine`").await;
        app.db.execute("UPDATE runwire.schedules SET run = 'damaged'").await;
        fails_with(4, "does not decode").await;
        assert_eq!(app.list("/v1/runs").await.len(), 1);
    })
    .await;
}
