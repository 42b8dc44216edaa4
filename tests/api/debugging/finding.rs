//! Filtering and rating runs, and searching threads.

use super::*;

async fn runs(app: &App, query: &str) -> Value {
    pluck(&app.list(format!("/v1/runs?limit=1&{query}")).await, "id")
}

async fn search(client: &Client, words: &str) -> Value {
    let words: String = url::form_urlencoded::byte_serialize(words.as_bytes()).collect();
    pluck(&client.list(format!("/v1/threads?limit=1&q={words}")).await, "id")
}

#[tokio::test]
async fn runs_are_filtered_by_agent_error_parent_and_time() {
    scenario("[agents.default]\nsubagents = ['helper']\n[agents.helper]", async |app| {
        app.provider.push(Chat::new().call("helper", json!({"input": "Go"})));
        let parent = app.run(json!({"input": "Hi"})).await;
        let child = app.list("/v1/runs").await[0].clone();
        // Its error is long enough to be stored compressed.
        app.provider.push(Reply::error(401, &"Wrong key. ".repeat(150)));
        let failed = app.run(json!({"input": "Hi", "agent": "helper"})).await;

        assert_eq!(runs(app, "agent=helper").await, json!([failed["id"], child["id"]]));
        assert_eq!(runs(app, "error_type=authentication").await, json!([failed["id"]]));
        assert_eq!(runs(app, "error_type=provider").await, json!([]));
        assert_eq!(runs(app, &format!("parent_run_id={}", id(&parent))).await, json!([child["id"]]));
        let time = text(&child["created_at"]);
        assert_eq!(runs(app, &format!("created_after={time}")).await, json!([failed["id"]]));
        assert_eq!(runs(app, &format!("created_before={time}")).await, json!([parent["id"]]));
        let always = "created_after=0001-01-01T00:00:00Z&created_before=9999-01-01T00:00:00Z";
        assert_eq!(runs(app, &format!("{always}&agent=helper&status=completed")).await, json!([child["id"]]));
        for bad in
            ["error_type=x", "parent_run_id=x", "created_after=x", "created_before=-9999-01-01T00:00:00Z"]
        {
            let message = app.get(format!("/v1/runs?{bad}")).await.error(400, "invalid_request");
            assert_contains(message, bad.split('=').next().unwrap());
        }
    })
    .await;
}

#[tokio::test]
async fn a_run_is_rated_at_any_time_and_a_chats_run_keeps_its_chat() {
    scenario("", async |app| {
        let gate = Gate::new();
        app.provider.push(Chat::new().gate(&gate).text("OK"));
        let run = app.start(json!({"input": "Hi", "metadata": {"old": true}})).await.run_id();
        let rate = |run: &str, body| app.patch(format!("/v1/runs/{run}"), body);
        assert_eq!(
            rate(&run, json!({"metadata": {"rating": 1}})).await.expect(200)["metadata"],
            json!({"rating": 1})
        );
        gate.open();
        assert_eq!(app.wait(&run).await["status"], "completed");
        assert_eq!(runs(app, "metadata.rating=1").await, json!([run]));
        assert_eq!(rate(&run, json!({})).await.expect(200)["metadata"], json!({"rating": 1}));
        assert_eq!(rate(&run, json!({"metadata": null})).await.expect(200)["metadata"], json!({}));
        for body in [json!({"metadata": {"a": "\u{0}"}}), json!({"metadata": 5}), json!({"status": "failed"})]
        {
            rate(&run, body).await.error(400, "invalid_request");
        }

        let message = json!({"id": "1", "role": "user", "parts": [{"type": "text", "text": "Hi"}]});
        let chat = app.post("/v1/agents/default/ai-sdk", json!({"id": "chat", "message": message})).await;
        let rated = rate(chat.header("runwire-run-id").unwrap(), json!({"metadata": {"rating": 5}})).await;
        assert_eq!(rated.expect(200)["metadata"], json!({"rating": 5, "chat_id": "chat"}));
    })
    .await;
}

#[tokio::test]
async fn threads_are_found_by_any_part_of_their_title_and_preview() {
    Setup::new("")
        .env("RUNWIRE_API_KEY", "admin-key-0123456789abcdef")
        .run(async |app| {
            let admin = app.with_key("admin-key-0123456789abcdef");
            let (ann, bob) =
                (admin.with_header("runwire-owner", "ann"), admin.with_header("runwire-owner", "bob"));
            let trip = id(&ann.post("/v1/threads", json!({"title": "Ärger in Oslo"})).await.expect(201));
            let bill =
                ann.run(json!({"input": "Refund 100% of the Oslo invoice 請求書です"})).await["thread_id"]
                    .clone();
            assert_eq!(search(&ann, "oslo").await, json!([bill, trip]));
            assert_eq!(search(&bob, "oslo").await, json!([]));
            for words in ["VOICE refund", "0%", "請求", "求書です"] {
                assert_eq!(search(&admin, words).await, json!([bill]), "{words}");
            }
            for words in ["_", "oslo' OR 1", "ärger refund"] {
                assert_eq!(search(&ann, words).await, json!([]), "{words}");
            }

            ann.run_on(&trip, json!({"input": "Hotels"})).await;
            assert_eq!(search(&ann, "äRGER hotel").await, json!([trip]));
            ann.patch(format!("/v1/threads/{trip}"), json!({"title": "Bergen"})).await.expect(200);
            assert_eq!(search(&ann, "oslo").await, json!([bill]));
            assert_eq!(search(&ann, "bergen").await, json!([trip]));
            assert_eq!(search(&ann, " ").await, json!([trip, bill]));
            ann.get(format!("/v1/threads?q={}", "x".repeat(1025))).await.error(400, "invalid_request");
        })
        .await;
}
