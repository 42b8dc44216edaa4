//! Nothing is lost, or left behind, in silence.

use super::*;
use crate::{
    files::upload,
    webhooks::{all_delivered, hook, verified},
};

#[tokio::test]
async fn a_conversation_outlasts_its_responses() {
    scenario("", async |app| {
        let respond = async |field: &str, basis: &str| {
            id(&app
                .post("/v1/responses", json!({"model": "default", "input": "Hi", field: basis}))
                .await
                .expect(200))
        };
        for items in [json!([{"role": "user", "content": "Kept"}]), json!([])] {
            let conversation = id(&app.post("/v1/conversations", json!({"items": items})).await.expect(200));
            let first = respond("conversation", &conversation).await;
            let second = respond("previous_response_id", &first).await;
            let before = app.list(format!("/v1/conversations/{conversation}/items")).await;
            for response in [first, second] {
                app.delete(format!("/v1/responses/{response}")).await.expect(200);
            }
            assert_eq!(app.list(format!("/v1/conversations/{conversation}/items")).await, before);
        }
    })
    .await;
}

#[tokio::test]
async fn a_message_that_cannot_be_stored_is_an_error() {
    scenario("", async |app| {
        let thread = text(&app.run(hi()).await["thread_id"]).to_owned();
        app.db.execute("UPDATE runwire.threads SET last_turn = 0").await;
        let message = json!({"role": "user", "content": "Lost?"});
        app.post(format!("/v1/threads/{thread}/messages"), message).await.error(500, "internal");
        assert_eq!(app.messages(&thread).await.len(), 2);
    })
    .await;
}

#[tokio::test]
async fn a_deleted_threads_runs_are_still_reported_without_their_text() {
    let config = format!("{}[agents.default]\ntools = ['ask']\n[tools.ask]\nclient = true", hook("billing"));
    scenario(&config, async |app| {
        app.tools.respond(|_| Reply::status(500));
        app.provider.push(Chat::new().text("Private answer").usage(3, 2));
        let ended = app.run(json!({"input": "Private question", "metadata": {"order": 7}})).await;
        app.provider.push(Chat::new().call("ask", json!({"about": "Private"})));
        let paused = app.run_on(text(&ended["thread_id"]), hi()).await;
        app.tools.request(1).await;
        app.delete(thread_path(&ended)).await.expect(204);
        assert_eq!(
            app.db
                .count(
                    "runwire.webhook_deliveries WHERE paused_state IS NOT NULL OR report::text ~ 'Private'"
                )
                .await,
            0
        );

        app.tools.take_requests();
        app.tools.respond(|_| Reply::status(200));
        all_delivered(app).await;
        let requests = app.tools.requests();
        let report =
            |kind: &str| &requests.iter().map(verified).rfind(|body| body["type"] == kind).unwrap()["data"];
        let mut expected = ended.clone();
        (expected["input"], expected["output"]) = (Value::Null, Value::Null);
        assert_eq!(*report("run.completed"), expected);
        assert_eq!(
            (&report("run.paused")["id"], &report("run.cancelled")["id"]),
            (&paused["id"], &paused["id"])
        );
    })
    .await;
}

#[tokio::test]
async fn a_row_that_cannot_be_deleted_stops_no_other_work() {
    with_customers("", async |app| {
        let mut files = Vec::new();
        for owner in ["stuck", "stuck", "erased", "expiring", "expiring"] {
            backend(app, owner).run(hi()).await;
            files.push(id(&upload(&backend(app, owner), "a.txt", "text/plain", b"Text").await.expect(201)));
        }
        let sql = format!(
            "CREATE TABLE pinned (thread uuid REFERENCES runwire.threads, file uuid REFERENCES runwire.files);
             INSERT INTO pinned SELECT id, '{}' FROM runwire.threads WHERE owner = 'stuck' LIMIT 1;
             INSERT INTO runwire.erasures VALUES ('stuck', now()), ('erased', now() + interval '1 ms');
             UPDATE runwire.files SET expires_at = created_at WHERE owner = 'expiring'",
            files[3]
        );
        app.db.execute(&sql).await;

        let left = "SELECT owner FROM runwire.erasures UNION ALL SELECT owner FROM runwire.files
                    UNION ALL SELECT owner FROM runwire.threads WHERE owner <> 'expiring'";
        eventually("all else to go", async || app.db.column(left).await == ["stuck", "expiring", "stuck"])
            .await;
        let metrics = admin(app).get("/metrics").await.text();
        for job in ["finish_erasures", "expire_files"] {
            assert_contains(&metrics, &format!("runwire_job_failures_total{{job=\"{job}\"}}"));
            assert_contains(app.log(), job);
        }

        app.db.execute("DROP TABLE pinned").await;
        eventually("the rest to go", async || app.db.column(left).await.is_empty()).await;
    })
    .await;
}
