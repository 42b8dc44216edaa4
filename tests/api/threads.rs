//! Threads: creating, importing, listing, changing and deleting.

use crate::support::*;

async fn titles(app: &App, query: &str) -> Value {
    pluck(&app.list(format!("/v1/threads?{query}")).await, "title")
}

#[tokio::test]
async fn a_thread_reads_back_as_it_was_created() {
    scenario("", async |app| {
        let body = json!({"title": "Reise nach 東京", "metadata": {"plan": "pro", "seats": [1, 2]}});
        let thread = app.post("/v1/threads", body.clone()).await.expect(201);

        assert_eq!((&thread["title"], &thread["metadata"]), (&body["title"], &body["metadata"]));
        assert_eq!(thread["resume_cursor"], "1:0");
        assert_eq!(id(&thread).parse::<uuid::Uuid>().unwrap().get_version_num(), 7);
        assert_eq!(app.get(format!("/v1/threads/{}", id(&thread))).await.expect(200), thread);
    })
    .await;
}

#[tokio::test]
async fn an_external_id_names_one_thread_however_many_ask() {
    scenario("", async |app| {
        let body = json!({"external_id": "chat/7", "messages": [{"role": "user", "content": "Once"}]});
        let answers = together((0..8).map(|_| app.post("/v1/threads", body.clone()))).await;

        let mut statuses: Vec<_> = answers.iter().map(|answer| answer.status).collect();
        statuses.sort();
        assert_eq!(statuses, [200, 200, 200, 200, 200, 200, 200, 201]);
        let thread = id(&answers[0].json());
        assert!(answers.iter().all(|answer| id(&answer.json()) == thread));
        assert_eq!(pluck(&app.messages(&thread).await, "content"), json!(["Once"]));
    })
    .await;
}

#[tokio::test]
async fn imported_history_has_no_events_and_reaches_the_model() {
    scenario("", async |app| {
        let call = json!({"id": "call_a", "name": "weather", "arguments": {"city": "Oslo"}});
        let history = json!([
            {"role": "user", "content": "Weather?"},
            {"role": "assistant", "content": "", "tool_calls": [call]},
            {"role": "tool", "content": "snow", "tool_call_id": "call_a"},
            {"role": "assistant", "content": "It snows."},
        ]);
        let thread = id(&app.post("/v1/threads", json!({"messages": history})).await.expect(201));

        let messages = app.messages(&thread).await;
        assert_eq!(pluck(&messages, "content"), json!(["Weather?", "", "snow", "It snows."]));
        assert!(messages.iter().all(|message| message["turn"] == 0 && message["run_id"].is_null()));

        let run = app.run_on(&thread, json!({"input": "Thanks"})).await;
        let sent = app.provider.request(0).await;
        assert_eq!(pluck(sent.messages(), "role"), json!(["user", "assistant", "tool", "assistant", "user"]));
        assert_eq!(sent.messages()[1]["tool_calls"][0]["function"]["arguments"], r#"{"city":"Oslo"}"#);

        let first = app.get(format!("/v1/threads/{thread}/events")).stream().await.next().await.unwrap();
        assert_eq!((&first["run_id"], &first["turn"], &first["seq"]), (&run["id"], &json!(1), &json!(1)));
    })
    .await;
}

#[tokio::test]
async fn imported_results_find_their_calls_in_any_order_and_under_repeated_ids() {
    scenario("", async |app| {
        let calls = ["a", "a", "b"].map(|id| json!({"id": id, "name": "t"}));
        let result = |id| json!({"role": "tool", "tool_call_id": id});
        let history =
            json!([{"role": "assistant", "tool_calls": calls}, result("b"), result("a"), result("a")]);
        let thread = id(&app.post("/v1/threads", json!({"messages": history})).await.expect(201));

        let messages = app.messages(&thread).await;
        let renamed = &messages[0]["parts"][1]["id"];
        assert_ne!(renamed, "a");
        assert_eq!(pluck(&messages[1..], "tool_call_id"), json!(["b", "a", renamed]));
    })
    .await;
}

#[tokio::test]
async fn history_that_a_provider_would_refuse_is_not_imported() {
    scenario("", async |app| {
        let user = json!({"role": "user", "content": "Hi"});
        let call =
            json!({"role": "assistant", "content": "", "tool_calls": [{"id": "a", "name": "t", "arguments": {}}]});
        let result = json!({"role": "tool", "content": "r", "tool_call_id": "a"});
        for history in [
            json!([user, call]),
            json!([user, result]),
            json!([user, call, user, result]),
            json!([user, call, result, result]),
            json!([user, {"role": "tool", "content": "r"}]),
            json!([user, {"role": "robot", "content": "Hi"}]),
        ] {
            let refusal = app.post("/v1/threads", json!({"messages": history})).await;
            assert_contains(refusal.error(400, "invalid_request"), "messages");
        }
        assert_eq!(app.db.count("runwire.threads").await + app.db.count("runwire.messages").await, 0);
    })
    .await;
}

#[tokio::test]
async fn threads_are_listed_by_activity_and_filtered() {
    scenario("", async |app| {
        let mut ids = Vec::new();
        for body in [
            json!({"title": "a", "external_id": "x y", "metadata": {"team": "red", "size": 3}}),
            json!({"title": "b", "metadata": {"team": "blue", "o'dd.key": "100%"}}),
            json!({"title": "c", "metadata": {"team": "red", "size": 4}}),
        ] {
            ids.push(id(&app.post("/v1/threads", body).await.expect(201)));
        }
        assert_eq!(titles(app, "").await, json!(["c", "b", "a"]));
        app.run_on(&ids[0], json!({"input": "Hi"})).await;
        assert_eq!(titles(app, "").await, json!(["a", "c", "b"]));

        assert_eq!(titles(app, "external_id=x%20y").await, json!(["a"]));
        assert_eq!(titles(app, "metadata.team=red").await, json!(["a", "c"]));
        assert_eq!(titles(app, "metadata.team=red&metadata.size=4").await, json!(["c"]));
        assert_eq!(titles(app, "metadata.o'dd.key=100%25").await, json!(["b"]));
        assert_eq!(titles(app, "metadata.team=green").await, json!([]));
    })
    .await;
}

#[tokio::test]
async fn pages_hold_fifty_and_cover_a_list_exactly() {
    scenario("", async |app| {
        together((0..52).map(|_| app.thread())).await;

        let page = app.get("/v1/threads").await.expect(200);
        assert_eq!(page["data"].as_array().unwrap().len(), 50);
        assert!(page["next_cursor"].is_string());
        let whole = app.get("/v1/threads?limit=200").await.expect(200);
        assert_eq!((whole["data"].as_array().unwrap().len(), &whole["next_cursor"]), (52, &Value::Null));
        for limit in [1, 7, 26] {
            assert_eq!(json!(app.list(format!("/v1/threads?limit={limit}")).await), whole["data"]);
        }
    })
    .await;
}

#[tokio::test]
async fn a_patch_changes_only_what_it_names() {
    scenario("", async |app| {
        let thread = app.post("/v1/threads", json!({"title": "Old", "metadata": {"a": 1}})).await.expect(201);
        let path = format!("/v1/threads/{}", id(&thread));
        let patch = async |body| {
            let changed = app.patch(&path, body).await.expect(200);
            assert_eq!(app.get(&path).await.expect(200), changed);
            json!([changed["title"], changed["metadata"]])
        };

        assert_eq!(patch(json!({"title": "New"})).await, json!(["New", {"a": 1}]));
        assert_eq!(patch(json!({"metadata": {"a": 2}})).await, json!(["New", {"a": 2}]));
        assert_eq!(patch(json!({"title": null})).await, json!([null, {"a": 2}]));
    })
    .await;
}

#[tokio::test]
async fn deleting_cancels_runs_ends_streams_and_removes_the_data() {
    scenario("", async |app| {
        let (thread, gate) = (app.thread().await, Gate::new());
        app.run_on(&thread, json!({"input": "First"})).await;
        app.provider.push(Chat::new().text("Half").gate(&gate));
        let mut running = app.start_on(&thread, json!({"input": "Second"})).await;
        running.until("llm_stream_chunk").await;
        let queued = app.start_on(&thread, json!({"input": "Third"})).await;
        let follower = app.get(format!("/v1/threads/{thread}/events")).stream().await;
        let run = running.run_id();

        app.delete(format!("/v1/threads/{thread}")).await.expect(204);

        gate.abandoned().await;
        for mut stream in [running, queued, follower] {
            stream.finish().await;
        }
        for path in ["", "/messages", "/runs", "/events"] {
            app.get(format!("/v1/threads/{thread}{path}")).await.error(404, "not_found");
        }
        app.get(format!("/v1/runs/{run}")).await.error(404, "not_found");
        app.delete(format!("/v1/threads/{thread}")).await.error(404, "not_found");
        for table in ["threads", "runs", "messages", "events"] {
            assert_eq!(app.db.count(&format!("runwire.{table}")).await, 0, "{table}");
        }
        assert_eq!(app.provider.requests().len(), 2);
    })
    .await;
}
