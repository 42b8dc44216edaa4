//! A thread's messages: reading them, and adding one without a model call.

use crate::support::*;

#[tokio::test]
async fn messages_are_paged_in_either_order() {
    scenario("", async |app| {
        let thread = app.thread().await;
        let first = app.run_on(&thread, json!({"input": "One"})).await;
        let second = app.run_on(&thread, json!({"input": "Two"})).await;

        let mut messages = app.list(format!("/v1/threads/{thread}/messages?limit=3")).await;
        assert_eq!(pluck(&messages, "content"), json!(["One", "OK", "Two", "OK"]));
        assert_eq!(pluck(&messages, "role"), json!(["user", "assistant", "user", "assistant"]));
        assert_eq!(pluck(&messages, "turn"), json!([1, 1, 2, 2]));
        assert_eq!(pluck(&messages, "run_id"), json!([first["id"], first["id"], second["id"], second["id"]]));
        messages.reverse();
        assert_eq!(app.list(format!("/v1/threads/{thread}/messages?limit=3&order=desc")).await, messages);
    })
    .await;
}

#[tokio::test]
async fn an_added_message_is_a_turn_that_streams_see() {
    scenario("", async |app| {
        let thread = app.thread().await;
        let mut stream = app.get(format!("/v1/threads/{thread}/events")).stream().await;

        let body = json!({"role": "user", "content": "A note"});
        let message = app.post(format!("/v1/threads/{thread}/messages"), body).await.expect(201);

        assert_eq!(stream.until("execution_complete").await["status"], "completed");
        let events = stream.events();
        assert_eq!(events.kinds(), ["execution_start", "message_created", "execution_complete"]);
        assert_eq!(events.one("message_created")["message"], message);
        assert!(app.provider.requests().is_empty());

        // A run without input answers the thread as it stands.
        let run = app.run_on(&thread, json!({})).await;
        assert_eq!((&run["turn"], &run["output"]), (&json!(2), &json!("OK")));
        assert_eq!(pluck(app.provider.request(0).await.messages(), "content"), json!(["A note"]));
    })
    .await;
}

#[tokio::test]
async fn a_message_is_refused_during_a_run_or_if_it_answers_no_call() {
    scenario("", async |app| {
        app.provider.push(Chat::new().hang());
        let mut stream = app.start(json!({"input": "Hi"})).await;
        stream.until("llm_request").await;
        let path = format!("/v1/threads/{}/messages", stream.thread_id());

        let refusal = app.post(&path, json!({"role": "user", "content": "Wait"})).await;
        assert_contains(refusal.error(409, "thread_busy"), &stream.run_id());
        app.cancel(&stream.run_id()).await;
        app.post(&path, json!({"role": "tool", "content": "Stray"})).await.error(400, "invalid_request");

        let added = app.post(&path, json!({"role": "assistant", "content": "Sorry"})).await.expect(201);
        assert_eq!(added["turn"], 2, "a refused message takes no turn");
    })
    .await;
}
