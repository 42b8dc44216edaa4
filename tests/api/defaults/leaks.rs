//! What is the operator's is not shown to end users, and what an admin tries out does not touch them.

use super::*;
use crate::{
    files::upload,
    schedules::RARELY,
    webhooks::{all_delivered, hook},
};

#[tokio::test]
async fn the_backends_instructions_are_hidden_from_an_end_user() {
    with_customers("allow = ['schedules', 'instructions']", async |app| {
        let (alice, backend) = (end_user(app, "alice"), backend(app, "jwt:alice"));
        let secret = json!({"input": "Hi", "instructions": "Private", "additional_instructions": "Private", "context": {"risk": "Private"}});
        let run = id(&backend.run(secret.clone()).await);
        let schedule = crate::schedules::create(&backend, json!({"cron": RARELY, "run": secret})).await;
        let response = id(&respond(&backend, json!({"input": "Hi", "instructions": "Private"})).await.expect(200));
        alice.run(json!({"input": "Hi", "additional_instructions": "My own"})).await;

        let (response, export) = (format!("/v1/responses/{response}"), "/v1/owners/jwt:alice/export");
        for path in [export, "/v1/schedules", &schedule, &response, &format!("{response}?stream=true")] {
            let shown = alice.get(path).await;
            assert!(shown.status == 200 && !shown.text().contains("Private"), "{path}: {}", shown.text());
            assert_contains(backend.get(path).await.text(), "Private");
        }
        assert_contains(alice.get(export).await.text(), "My own");
        alice.post(format!("/v1/runs/{run}/replay"), json!({})).await.error(403, "forbidden");
    })
    .await;
}

#[tokio::test]
async fn an_end_user_gets_plain_words_for_a_providers_error() {
    with_customers("[agents.default]\nsubagents = ['helper']\n[agents.helper]", async |app| {
        let (alice, backend) = (end_user(app, "alice"), backend(app, "jwt:alice"));
        let words = "Organization org-private has used 990 of its tokens";
        app.provider.respond(move |_| Reply::error(403, words));
        app.provider.push(Reply::error(500, words));
        app.provider.push(Chat::new().call("helper", json!({"input": "Go"})));
        let run = alice.run(hi()).await;
        assert_eq!(run["error"], json!({"error_type": "authentication", "message": "the model's provider has refused this server's credentials"}));

        let (path, thread) = (format!("/v1/runs/{}", id(&run)), thread_path(&run));
        let ticket = async |client: &Client, body| text(&client.post(format!("{thread}/tickets"), body).await.expect(201)["ticket"]).to_owned();
        let page = json!({"id": "chat", "messages": [{"id": "1", "role": "user", "parts": [{"type": "text", "text": "Hi"}]}]});
        let calls = [
            alice.get(&path),
            alice.get("/v1/runs"),
            alice.get(format!("{path}/events?subagents=true")),
            alice.post(format!("{path}/cancel"), json!({})),
            alice.get(format!("{thread}/messages")),
            alice.get("/v1/owners/jwt:alice/export"),
            alice.post("/v1/runs", hi()),
            app.get(format!("{path}/events?ticket={}", ticket(&backend, json!({})).await)),
            respond(&alice, hi()),
            alice.post("/v1/chat/completions", json!({"model": "default", "messages": [said("user", "Hi")], "stream": true})),
            backend.post("/v1/agents/default/ai-sdk", page),
        ];
        for (index, call) in calls.into_iter().enumerate() {
            let shown = call.await.text();
            assert!(shown.contains("refused this server") && !shown.contains("org-private"), "{index}: {shown}");
        }

        assert_contains(backend.get(&path).await.text(), words);
        let for_operator = ticket(&backend, json!({"provider_errors": true})).await;
        assert_contains(app.get(format!("{path}/events?ticket={for_operator}")).await.text(), words);
        alice.post(format!("{thread}/tickets"), json!({"provider_errors": true})).await.error(403, "forbidden");
    })
    .await;
}

#[tokio::test]
async fn an_admins_replay_is_the_admins_own_and_fires_no_webhook() {
    let config = format!(
        "{}[agents.default]\nmemory = true\nsubagents = ['helper']\n[agents.helper]",
        hook("billing")
    );
    with_customers(&config, async |app| {
        let (alice, admin) = (end_user(app, "alice"), admin(app));
        alice.post("/v1/memories", json!({"text": "Likes tea"})).await.expect(201);
        let file = id(&upload(&alice, "a.txt", "text/plain", b"Her file").await.expect(201));
        let run = alice.run(json!({"input": [{"type": "file", "file_id": file}]})).await;
        admin.put("/v1/owners/jwt:alice/quota", json!({"tokens_per_day": 0})).await.expect(200);
        let usage = alice.list("/v1/usage").await;

        app.provider.push(Chat::new().call("helper", json!({"input": "Go"})));
        let replay = admin
            .post(format!("/v1/runs/{}/replay", id(&run)), json!({"stream": false, "tools": "live"}))
            .await
            .expect(200);
        assert_eq!(
            json!([replay["owner"], replay["replay_of"], replay["output"]]),
            json!(["default", run["id"], "OK"])
        );
        let sent = app.provider.request(1).await.json;
        assert_eq!(sent, app.provider.request(0).await.json);
        assert_eq!(admin.get(format!("/v1/runs/{}/requests/1", id(&replay))).await.expect(200), sent);

        assert_eq!((alice.list("/v1/threads").await.len(), alice.list("/v1/usage").await), (1, usage));
        all_delivered(app).await;
        assert_eq!(app.tools.requests_to("/billing").len(), 1);

        admin.delete("/v1/owners/jwt:alice").await.expect(204);
        admin.get(thread_path(&replay)).await.error(404, "not_found");
    })
    .await;
}

#[tokio::test]
async fn an_end_user_does_not_read_a_threads_system_messages() {
    with_customers("", async |app| {
        let (backend, alice) = (backend(app, "jwt:alice"), end_user(app, "alice"));
        let system = said("system", "Never refund");
        let thread = id(&backend.post("/v1/threads", json!({"messages": [system]})).await.expect(201));
        let added = backend.post(format!("/v1/threads/{thread}/messages"), system).await.expect(201);

        let paths = [
            format!("/v1/threads/{thread}/messages"),
            format!("/v1/conversations/conv_{thread}/items"),
            "/v1/owners/jwt:alice/export".into(),
        ];
        for path in paths {
            assert_contains(backend.get(&path).await.text(), "Never refund");
            assert!(!alice.get(&path).await.text().contains("Never"), "{path}");
        }
        assert!(!alice.get("/v1/threads").await.text().contains("Never"));
        let events = alice.follow(text(&added["run_id"])).await.unaudited().finish().await;
        assert_eq!(events.one("message_created")["message"]["parts"], json!([]));
    })
    .await;
}
