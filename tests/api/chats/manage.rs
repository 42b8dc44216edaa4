//! Listing, renaming and deleting chats, and what their threads and runs say of them.

use super::*;

fn regenerate(client: &Client) -> Call {
    client.post(AI_SDK, json!({"id": "chat", "messages": [user("a")], "trigger": "regenerate-message"}))
}

#[tokio::test]
async fn a_chat_is_listed_once_and_renamed_and_deleted_with_all_its_versions() {
    scenario("[agents.helper]", async |app| {
        answered(send(app, user("a"))).await;
        answered(app.post("/v1/agents/helper/ai-sdk", json!({"id": "a/b c", "message": user("x")}))).await;
        let thread = answered(regenerate(app)).await.thread_id();
        let lookalike = app.post("/v1/threads", json!({"metadata": {"chat_id": "chat"}})).await.expect(201);

        let renamed = app.patch("/v1/chats/chat", json!({"title": "Mine"})).await.expect(200);
        let chats = app.list("/v1/chats?limit=1").await;
        assert_eq!(
            renamed,
            json!({
                "id": "chat", "agent": "default", "thread_id": thread, "title": "Mine", "preview": "a",
                "updated_at": chats[0]["updated_at"],
            })
        );
        assert_eq!(chats, [renamed, app.get("/v1/chats/a%2Fb%20c").await.expect(200)]);
        assert_eq!(chats[1]["agent"], "helper");
        let refusal = app.patch("/v1/chats/chat", json!({"title": "a\0"})).await;
        assert_contains(refusal.error(400, "invalid_request"), "title");

        app.provider.push(Chat::new().text("Endless").hang());
        let mut endless = regenerate(app).stream().await;
        assert_eq!(app.get("/v1/chats/chat").await.expect(200)["title"], "Mine");
        app.add_node().await.delete("/v1/chats/chat").await.expect(204);
        assert_eq!(endless.finish().await.last().unwrap()["type"], "error");
        assert_eq!(
            pluck(&app.list("/v1/threads").await, "id"),
            json!([lookalike["id"], chats[1]["thread_id"]])
        );
        for method in [Method::GET, Method::PATCH, Method::DELETE] {
            app.request(method, "/v1/chats/chat").json(json!({})).await.error(404, "not_found");
        }
    })
    .await;
}

#[tokio::test]
async fn owners_with_the_same_chat_id_never_meet() {
    let key = "admin-key-0123456789abcdef";
    let checks = async |app: &App| {
        let [acme, globex] = ["acme", "globex"].map(|it| app.with_key(key).with_header("runwire-owner", it));
        answered(send(&acme, user("a"))).await;
        let before = (acme.list("/v1/chats").await, history(&acme).await);
        answered(send(&globex, user("g"))).await;

        assert_eq!(versions(&globex).await, json!([["g", "OK"]]));
        assert_eq!(pluck(&globex.list("/v1/chats").await, "preview"), json!(["g"]));
        globex.patch("/v1/chats/chat", json!({"title": "Ours"})).await.expect(200);
        globex.delete("/v1/chats/chat").await.expect(204);
        assert_eq!((acme.list("/v1/chats").await, history(&acme).await), before);
    };
    Setup::new("").env("RUNWIRE_API_KEY", key).run(checks).await;
}

#[tokio::test]
async fn a_chat_keeps_a_thread_whose_metadata_is_replaced() {
    scenario("", async |app| {
        let thread = answered(send(app, user("a"))).await.thread_id();
        let change = json!({"metadata": {"pinned": true}});
        let changed = app.patch(format!("/v1/threads/{thread}"), change).await.expect(200);
        answered(regenerate(app)).await;

        assert_eq!(changed["metadata"], json!({"pinned": true, "chat_id": "chat"}));
        assert_eq!(versions(app).await, json!([["a", "OK"], ["a", "OK"]]));
    })
    .await;
}

#[tokio::test]
async fn a_requests_metadata_is_its_runs() {
    scenario("", async |app| {
        let metadata = json!({"page": "/cart", "chat_id": "another"});
        let ai_sdk = |text, metadata| json!({"id": "chat", "message": user(text), "metadata": metadata});
        let ag_ui = |text, field: &str, value| {
            let messages = [json!({"id": text, "role": "user", "content": text})];
            json!({"threadId": "chat", "runId": text, "messages": messages, field: value})
        };
        app.post(AI_SDK, ai_sdk("a", metadata.clone())).await;
        app.post(AG_UI, ag_ui("b", "metadata", metadata.clone())).await;
        app.post(AG_UI, ag_ui("c", "forwardedProps", json!({"metadata": metadata}))).await;
        app.post(AI_SDK, ai_sdk("d", json!("no object"))).await;

        let kept = json!({"page": "/cart", "chat_id": "chat"});
        assert_eq!(
            pluck(&app.list("/v1/runs").await, "metadata"),
            json!([{"chat_id": "chat"}, kept, kept, kept])
        );
        let refusal = app.post(AI_SDK, ai_sdk("e", json!({"long": "x".repeat(20_000)}))).await;
        assert_contains(refusal.error(400, "invalid_request"), "metadata: must be at most");
    })
    .await;
}

#[tokio::test]
async fn a_threads_preview_is_the_start_of_its_first_message() {
    scenario("", async |app| {
        let preview =
            async |id: &str| app.get(format!("/v1/threads/{id}")).await.expect(200)["preview"].clone();
        let thread = app.thread().await;
        assert_eq!(preview(&thread).await, Value::Null);
        app.run_on(&thread, json!({"input": format!("\0{}", "é".repeat(300))})).await;
        app.run_on(&thread, json!({"input": "Later"})).await;
        let fork = app.post(format!("/v1/threads/{thread}/fork"), json!({})).await.expect(201);
        let messages = json!([{"role": "user", "content": "Imported"}]);
        let imported = app.post("/v1/threads", json!({"messages": messages})).await.expect(201);
        app.run(json!({"input": "New"})).await;

        let start = "é".repeat(200);
        assert_eq!(pluck([&fork, &imported], "preview"), json!([start, "Imported"]));
        assert_eq!(
            pluck(&app.list("/v1/threads").await, "preview"),
            json!(["New", "Imported", start, start])
        );
    })
    .await;
}
