//! Webhooks: signed, on each pause and end, at least once.

use crate::support::*;

const SECRET: &str = "whsec_c2VjcmV0LW9mLXRoZS13ZWJob29rLXRlc3RzLTAxMjM=";

pub fn hook(name: &str) -> String {
    format!("[webhooks.{name}]\nurl = \"@TOOLS@/{name}?token=hidden-in-the-url\"\nsecret = \"{SECRET}\"\n")
}

/// The body, once the reference library has accepted its signature.
pub fn verified(request: &Request) -> &Value {
    standardwebhooks::Webhook::new(SECRET).unwrap().verify(&request.body, &request.headers).unwrap();
    &request.json
}

pub async fn all_delivered(app: &App) {
    eventually("an empty queue", async || app.db.count("runwire.webhook_deliveries").await == 0).await;
}

#[tokio::test]
async fn each_end_is_delivered_once_with_the_run_whichever_node_sends_it() {
    scenario(&hook("billing"), async |app| {
        app.add_node().await;
        app.provider.push(Chat::new().text("Snø\u{0} ☃").usage(3, 2));
        let completed = app.run(json!({"input": "Hi", "metadata": {"order": 7}})).await;
        let message = json!({"role": "user", "content": "No run"});
        app.post(format!("/v1/threads/{}/messages", text(&completed["thread_id"])), message)
            .await
            .expect(201);
        app.provider.push(Reply::error(400, "no"));
        let failed = app.run(json!({"input": "Hi"})).await;
        app.provider.push(Chat::new().hang());
        let cancelled = app.cancel(&app.start(json!({"input": "Hi"})).await.run_id()).await;
        all_delivered(app).await;

        let requests = app.tools.requests();
        assert_eq!(requests.len(), 3);
        for (kind, mut run) in
            [("run.completed", completed), ("run.failed", failed), ("run.cancelled", cancelled)]
        {
            let body = requests.iter().map(verified).find(|body| body["type"] == kind).unwrap();
            run["input"] = Value::Null;
            assert_eq!((&body["data"], &body["timestamp"]), (&run, &run["ended_at"]));
        }
    })
    .await;
}

#[tokio::test]
async fn a_refused_pause_is_sent_again_unchanged_after_a_restart_and_the_runs_end() {
    scenario(&hook("billing"), async |app| {
        app.tools.respond(|_| Reply::status(500));
        app.provider.push(Chat::new().call("ask", json!({})));
        let run = app.run(json!({"input": "Hi", "client_tools": [{"name": "ask"}]})).await;
        let first = app.tools.request(0).await;
        assert_eq!(verified(&first)["type"], "run.paused");
        assert_eq!(first.json["data"]["pending_actions"], run["pending_actions"]);
        assert!(!app.logged("a webhook failed").await.contains("hidden-in-the-url"));

        let answer = json!({"tool_call_id": run["pending_actions"][0]["tool_call_id"], "result": "Yes"});
        app.post(format!("/v1/runs/{}/actions", id(&run)), json!({"actions": [answer]})).await.expect(200);
        assert_eq!(app.wait(&id(&run)).await["status"], "completed");
        let events = app.events(&id(&run)).await;
        let start = events.iter().find(|event| event["kind"] == "execution_start").unwrap();
        assert_eq!(run["started_at"], start["time"]);
        app.kill().await;
        app.tools.respond(|_| Reply::status(204));
        // Spares the test the backoff.
        app.db.execute("UPDATE runwire.webhook_deliveries SET due_at = now()").await;
        app.restart().await;
        all_delivered(app).await;

        let requests = app.tools.requests();
        let last = |kind: &str| requests.iter().rfind(|request| verified(request)["type"] == kind).unwrap();
        assert!(requests.iter().filter(|request| request.body == first.body).count() > 1);
        assert_eq!(last("run.paused").body, first.body);
        assert_eq!(last("run.paused").header("webhook-id"), first.header("webhook-id"));
        assert_ne!(last("run.completed").header("webhook-id"), first.header("webhook-id"));
    })
    .await;
}

#[tokio::test]
async fn a_failure_is_retried_ever_later_and_given_up_after_three_days() {
    scenario(&hook("billing"), async |app| {
        app.tools.respond(|_| Reply::status(302).header("location", "/elsewhere"));
        app.run(json!({"input": "Hi"})).await;
        app.tools.request(1).await;
        app.kill().await;
        app.db.execute("UPDATE runwire.webhook_deliveries SET attempts = 1000, due_at = now()").await;
        app.restart().await;
        let much_later = "runwire.webhook_deliveries WHERE due_at - now() BETWEEN '40 minutes' AND '1 hour'";
        eventually("the longest delay", async || app.db.count(much_later).await == 1).await;
        assert!(app.tools.requests_to("/elsewhere").is_empty());

        app.db
            .execute("UPDATE runwire.webhook_deliveries SET created_at = now() - interval '73 hours'")
            .await;
        app.restart().await;
        app.logged("giving up on webhooks").await;
        all_delivered(app).await;
    })
    .await;
}

#[tokio::test]
async fn a_receiver_that_hangs_holds_up_no_run_and_no_other_webhook() {
    scenario(&(hook("slow") + &hook("quick")), async |app| {
        let gate = Gate::new();
        let held = Reply::status(204).after(&gate);
        app.tools.on("/slow", move |_| held.clone());
        for _ in 0..40 {
            app.run(json!({"input": "Hi"})).await;
        }
        eventually("the quick deliveries", async || app.tools.requests_to("/quick").len() == 40).await;
        gate.open();
        all_delivered(app).await;
        assert!(app.tools.requests_to("/slow").len() >= 40);
    })
    .await;
}

#[tokio::test]
async fn a_delivery_is_queued_with_the_end() {
    scenario(&hook("billing"), async |app| {
        app.tools.respond(|_| Reply::status(500));
        app.run(json!({"input": "Hi"})).await;
        let queued = "runwire.webhook_deliveries d JOIN runwire.runs r USING (thread_id)
                      WHERE d.created_at = r.ended_at";
        assert_eq!(app.db.count(queued).await, 1, "one transaction has one now()");
    })
    .await;
}
