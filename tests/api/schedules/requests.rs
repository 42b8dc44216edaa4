//! Creating, reading, changing and deleting.

use super::*;

#[tokio::test]
async fn a_schedule_is_created_listed_changed_and_deleted() {
    scenario("", async |app| {
        let run = json!({"input": "Brief \0 me", "temperature": 0.5, "metadata": {"kind": "brief"}});
        let body = json!({"cron": "15 9 29 2 *", "timezone": "Asia/Kolkata", "run": run, "metadata": {"n": 1}});
        let path = create(app, body).await;
        let schedule = app.get(&path).await.expect(200);
        assert!(text(&schedule["next_run_at"]).ends_with("-02-29T03:45:00.000Z"), "{schedule}");
        let expected = json!({
            "id": schedule["id"], "owner": "default", "cron": "15 9 29 2 *", "timezone": "Asia/Kolkata", "at": null,
            "thread_id": null, "run": run, "by_end_user": false, "context": null, "metadata": {"n": 1}, "paused": false,
            "next_run_at": schedule["next_run_at"], "last_outcome": null,
            "firings": {"started": 0, "skipped": 0, "failed": 0},
            "created_at": schedule["created_at"], "updated_at": schedule["created_at"],
        });
        assert_eq!(schedule, expected);

        let other = app.get(create(app, json!({"cron": RARELY, "run": {}})).await).await.expect(200);
        assert_eq!(other["timezone"], "UTC");
        assert_eq!(app.list("/v1/schedules?limit=1").await, [other, schedule.clone()]);
        assert_eq!(app.list("/v1/schedules?metadata.n=1").await, [schedule]);

        let change = async |body| app.patch(&path, body).await.expect(200);
        assert!(text(&change(json!({"timezone": "UTC"})).await["next_run_at"]).ends_with("T09:15:00.000Z"));
        let once = change(json!({"at": "2999-01-01T01:00:00+01:00", "run": {"input": "Once"}})).await;
        assert_eq!(
            ["cron", "timezone", "next_run_at", "run"].map(|field| once[field].clone()),
            [Value::Null, Value::Null, json!("2999-01-01T00:00:00.000Z"), json!({"input": "Once"})]
        );
        let thread = app.thread().await;
        let moved = change(json!({"cron": RARELY, "thread_id": thread})).await;
        assert_eq!((&moved["at"], text(&moved["thread_id"])), (&Value::Null, thread.as_str()));
        assert_eq!(change(json!({"thread_id": null})).await["thread_id"], Value::Null);

        app.delete(&path).await.expect(204);
        app.get(&path).await.error(404, "not_found");
    })
    .await;
}

#[tokio::test]
async fn a_mistake_is_refused_with_its_cause() {
    scenario("", async |app| {
        let path = create(app, json!({"cron": RARELY, "run": {}})).await;
        let before = app.get(&path).await.expect(200);
        for (mut body, cause) in [
            (json!({"cron": "* * * * * *"}), "cron: must have five fields"),
            (json!({"cron": "@daily"}), "cron: must have five fields"),
            (json!({"cron": "0 24 * * *"}), "`24` is not a valid hour"),
            (json!({"cron": "*/0 * * * *"}), "`*/0` is not a valid minute"),
            (json!({"cron": "0 0 * * \0"}), "is not a valid day of week"),
            (json!({"cron": "0 0 30 2 *"}), "never fires"),
            (json!({"cron": "* 2 * 3 SUN#2", "timezone": "America/New_York"}), "never fires"),
            (json!({"cron": RARELY, "timezone": "Mars/Olympus"}), "not an IANA time zone"),
            (json!({"cron": RARELY, "at": in_seconds(60)}), "not both"),
            (json!({"at": in_seconds(-60)}), "at: is in the past"),
            (json!({"at": "2999-01-01T09:00:00"}), "at: must be a time with its offset"),
            (json!({"at": "+12000-01-01T09:00:00Z"}), "at: "),
            (json!({"at": in_seconds(60), "timezone": "UTC"}), "timezone: goes with `cron` only"),
            (json!({"cron": RARELY, "run": {"temperature": 3}}), "in `run`, temperature"),
            (json!({"cron": RARELY, "run": {"tools": ["none"]}}), "has no tool `none`"),
            (json!({"cron": RARELY, "run": {"inptu": "Hi"}}), "unknown field `inptu`"),
            (json!({"cron": RARELY, "run": {"input": "a".repeat(300_000)}}), "at most 256 KiB"),
            (json!({"cron": RARELY, "metadata": {"a": "\0"}}), "metadata: must not contain NUL"),
        ] {
            body.as_object_mut().unwrap().entry("run").or_insert(json!({}));
            assert_contains(
                app.post("/v1/schedules", body.clone()).await.error(400, "invalid_request"),
                cause,
            );
            assert_contains(app.patch(&path, body).await.error(400, "invalid_request"), cause);
        }
        let post = |body| app.post("/v1/schedules", body);
        assert_contains(post(json!({"run": {}})).await.error(400, "invalid_request"), "cron, at");
        post(json!({"cron": RARELY, "run": {"agent": "nobody"}})).await.error(400, "unknown_agent");
        post(json!({"cron": RARELY, "run": {}, "thread_id": before["id"]})).await.error(404, "not_found");
        assert_eq!(app.list("/v1/schedules").await, [before]);
    })
    .await;
}

#[tokio::test]
async fn racing_requests_stop_at_the_limit_and_a_schedule_that_is_over_takes_no_place() {
    scenario("[limits]\nschedules_per_owner = 2", async |app| {
        let over = create(app, json!({"at": in_seconds(0), "run": {"input": "Hi"}})).await;
        fired(app, &over, 1).await;
        let body = json!({"cron": RARELY, "run": {}, "paused": true});
        let answers = together((0..8).map(|_| app.post("/v1/schedules", body.clone()))).await;
        assert_eq!(answers.iter().filter(|answer| answer.status == 201).count(), 2);
        let refusal = app.post("/v1/schedules", body).await.error(429, "too_many_schedules");
        assert_contains(refusal, "schedules_per_owner (2)");
        app.patch(&over, json!({"at": in_seconds(60)})).await.error(429, "too_many_schedules");
    })
    .await;
}

#[tokio::test]
async fn a_repeated_request_creates_one_schedule() {
    scenario("[limits]\nschedules_per_owner = 1", async |app| {
        let post = |run| {
            app.post("/v1/schedules", json!({"cron": RARELY, "run": run})).header("idempotency-key", "k")
        };
        let answers = together((0..4).map(|_| post(json!({})))).await;
        assert!(answers.iter().all(|answer| answer.expect(201) == answers[0].expect(201)));
        post(json!({"input": "Other"})).await.error(409, "idempotency_conflict");
    })
    .await;
}

#[tokio::test]
async fn a_schedule_keeps_its_thread_from_retention_and_goes_when_that_is_deleted() {
    scenario("[server]\nthread_retention_days = 1", async |app| {
        let (kept, _idle) = (app.thread().await, app.thread().await);
        let path = create(app, json!({"cron": RARELY, "run": {}, "thread_id": kept})).await;
        app.db.execute("UPDATE runwire.threads SET updated_at = now() - interval '2 days'").await;
        app.restart().await;
        eventually("the idle thread to go", async || app.db.count("runwire.threads").await < 2).await;

        app.delete(format!("/v1/threads/{kept}")).await.expect(204);
        app.get(path).await.error(404, "not_found");
    })
    .await;
}

#[tokio::test]
async fn a_preview_gives_the_next_times_and_stores_nothing() {
    scenario("", async |app| {
        let path = "/v1/schedules/preview";
        let preview =
            app.post(path, json!({"cron": "30 9 * * *", "timezone": "Asia/Tokyo"})).await.expect(200);
        let times: Vec<DateTime<Utc>> = serde_json::from_value(preview["times"].clone()).unwrap();
        assert_eq!(times.len(), 5);
        assert!(times[0] > Utc::now() - TimeDelta::minutes(1) && times[0].to_rfc3339().contains("T00:30:00"));
        assert!(times.windows(2).all(|pair| pair[1] - pair[0] == TimeDelta::days(1)));

        app.post(path, json!({"cron": "daily"})).await.error(400, "invalid_request");
        assert_eq!(app.get("/v1/schedules").await.expect(200)["data"], json!([]));
    })
    .await;
}
