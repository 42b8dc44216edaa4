//! `POST /v1/runs/{id}/retry`.

use crate::support::*;

const CONFIG: &str = r#"
    [agents.default]
    tools = ["pay", "look"]
    subagents = ["helper"]
    [agents.helper]
    [tools.pay]
    [tools.look]
"#;

fn no_credit() -> Reply {
    Reply::error(402, "No credit")
}

pub fn retry(client: &Client, run: &Value) -> Call {
    client.post(format!("/v1/runs/{}/retry", id(run)), json!({"stream": false}))
}

#[tokio::test]
async fn the_model_gets_the_same_request_again() {
    scenario(CONFIG, async |app| {
        let body = json!({
            "input": "Hi", "model": "mock/other", "instructions": "Be odd.", "additional_instructions": "And brief.",
            "tools": ["pay"], "client_tools": [{"name": "locate"}], "tool_choice": "required", "seed": 3,
            "temperature": 0.5, "context": {"shop": 1}, "metadata": {"ticket": "7"},
        });
        app.provider.push(no_credit());
        let failed = app.run(body).await;
        app.provider.push(Chat::new().call("pay", json!({})));
        let run = retry(app, &failed).header("idempotency-key", "once").await.expect(200);

        assert_eq!(app.provider.request(1).await.json, app.provider.request(0).await.json);
        assert_contains(app.tools.request(0).await.header("runwire-context").unwrap(), "shop");
        assert_eq!((&run["retry_of"], &run["thread_id"]), (&failed["id"], &failed["thread_id"]));
        assert_eq!((&run["metadata"], &run["output"]), (&failed["metadata"], &json!("OK")));
        assert_eq!(retry(app, &failed).await.expect(200)["id"], run["id"], "a second click starts nothing");
        retry(app, &run).await.error(409, "not_retryable");
    })
    .await;
}

#[tokio::test]
async fn a_call_that_was_made_is_neither_repeated_nor_forced_again() {
    scenario(CONFIG, async |app| {
        app.provider.push(Chat::new().call("pay", json!({})));
        app.provider.push(no_credit());
        let failed = app.run(json!({"input": "Pay", "tool_choice": "pay"})).await;
        retry(app, &failed).await.expect(200);
        assert_eq!(app.provider.request(2).await.json, app.provider.request(1).await.json);
        assert_eq!(app.tools.requests().len(), 1);
    })
    .await;
}

#[tokio::test]
async fn a_cancelled_run_answers_afresh_whether_or_not_it_had_started() {
    scenario(CONFIG, async |app| {
        app.provider.push(Chat::new().text("Half").hang());
        let mut stream = app.start(json!({"input": "First"})).await;
        stream.until("llm_stream_chunk").await;
        let second = json!({"input": "Second", "background": true});
        let queued = app.post(format!("/v1/threads/{}/runs", stream.thread_id()), second).await.expect(202);
        let (queued, started) = (app.cancel(&id(&queued)).await, app.cancel(&stream.run_id()).await);

        let on_fork = retry(app, &started).await.expect(200);
        assert_ne!(on_fork["thread_id"], started["thread_id"]);
        assert_eq!(app.provider.request(1).await.json, app.provider.request(0).await.json);
        assert_eq!(retry(app, &queued).await.expect(200)["thread_id"], started["thread_id"]);
        assert_eq!(app.provider.request(2).await.last_message()["content"], "Second");
    })
    .await;
}

#[tokio::test]
async fn a_replay_stays_a_replay_and_a_sub_agent_is_not_retried() {
    scenario(CONFIG, async |app| {
        app.provider.push(Chat::new().call("pay", json!({})));
        let original = app.run(json!({"input": "Pay"})).await;
        app.provider.push(no_credit());
        let failed = app
            .post(format!("/v1/runs/{}/replay", id(&original)), json!({"stream": false}))
            .await
            .expect(200);
        app.provider.push(Chat::new().call("pay", json!({})));
        assert_eq!(retry(app, &failed).await.expect(200)["replay_of"], original["id"]);
        assert_eq!(app.provider.requests().pop().unwrap().last_message()["content"], "ok");
        assert_eq!(app.tools.requests().len(), 1);

        app.provider.push(Chat::new().call("helper", json!({"input": "Go"})));
        app.provider.push(no_credit());
        let parent = app.run(json!({"input": "Delegate"})).await;
        let child = app.list(format!("/v1/runs?parent_run_id={}", id(&parent))).await.remove(0);
        assert_contains(retry(app, &child).await.error(400, "invalid_request"), &id(&parent));
    })
    .await;
}

#[tokio::test]
async fn a_fork_gets_another_answer_with_the_same_settings() {
    scenario(CONFIG, async |app| {
        let run =
            app.run(json!({"input": "Hi", "instructions": "Be odd.", "tools": ["pay"], "seed": 3})).await;
        let (thread, path) = (run["thread_id"].as_str().unwrap(), format!("/v1/runs/{}/retry", id(&run)));
        let question = app.list(format!("/v1/threads/{thread}/messages")).await.remove(0);
        let fork = app.post(format!("/v1/threads/{thread}/fork"), json!({"message_id": question["id"]}));
        let (fork, empty) = (fork.await.expect(201), app.post("/v1/threads", json!({})).await.expect(201));

        for (number, body) in [
            (1, json!({"thread_id": fork["id"], "stream": false})),
            (2, json!({"thread_id": empty["id"], "input": "Hi", "stream": false})),
        ] {
            let again = app.post(&path, body.clone()).await.expect(200);
            assert_eq!((&again["thread_id"], &again["retry_of"]), (&body["thread_id"], &run["id"]));
            assert_eq!(app.provider.request(number).await.json, app.provider.request(0).await.json);
        }
        assert_contains(
            app.post(&path, json!({"input": "Hi"})).await.error(400, "invalid_request"),
            "thread_id",
        );
    })
    .await;
}

#[tokio::test]
async fn a_run_that_never_started_waits_for_its_turn_again() {
    scenario(CONFIG, async |app| {
        let gate = Gate::new();
        app.provider.push(Reply::from(Chat::new().text("One")).after(&gate));
        let mut first = app.start(json!({"input": "First"})).await;
        first.until("llm_request").await;
        let path = format!("/v1/threads/{}/runs", first.thread_id());
        let second = app.post(&path, json!({"input": "Second", "background": true})).await.expect(202);
        app.post(&path, json!({"input": "Third", "background": true})).await.expect(202);
        app.cancel(&id(&second)).await;
        let again = app.post(format!("/v1/runs/{}/retry", id(&second)), json!({"background": true}));
        let again = again.await.expect(202);
        gate.open();
        app.wait(&id(&again)).await;
        let contents: Value =
            app.messages(&first.thread_id()).await.iter().map(|it| it["content"].clone()).collect();
        assert_eq!(contents, json!(["First", "One", "Third", "OK", "Second", "OK"]));
    })
    .await;
}
