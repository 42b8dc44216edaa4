//! Deferred calls beside other calls, in a sub-agent, and through each protocol.

use super::*;
use crate::actions::approve;

#[tokio::test]
async fn results_come_as_they_finish_and_approvals_are_asked_for_last() {
    scenario(&config(""), async |app| {
        let gate = Gate::new();
        app.provider.push(
            call("pay").call("export", json!({})).call("look", json!({})).call("repeatable", json!({})),
        );
        app.tools.respond(|_| Reply::status(202));
        app.tools.on("/look", gate.holding(Reply::text("seen")));
        app.tools.on("/pay", |_| Reply::text("paid"));
        let mut stream = app.start(json!({"input": "Go"})).await;
        app.tools.request(2).await;
        let [export, repeatable] =
            ["/export", "/repeatable"].map(|path| callback_of(&app.tools.requests_to(path)[0]));

        post(app, &export, json!({"result": "exported"})).await;
        assert_eq!(stream.until("tool_result").await["result"], "exported");
        gate.open();
        until_released(app, &stream.run_id()).await;
        post(app, &repeatable, json!({"result": "repeated"})).await;

        let run = app.wait(&stream.run_id()).await;
        assert_eq!(pluck(run["pending_actions"].as_array().unwrap(), "tool_name"), json!(["pay"]));
        approve(app, &run).await.expect(200);
        stream.finish().await;
        let told = app.provider.request(1).await;
        let results = told.messages().iter().filter(|message| message["role"] == "tool");
        assert_eq!(pluck(results, "content"), json!(["paid", "exported", "seen", "repeated"]));
    })
    .await;
}

#[tokio::test]
async fn an_approved_call_is_deferred_and_no_client_can_answer_it() {
    scenario(&config(""), async |app| {
        app.provider.push(call("guarded"));
        app.tools.push(Reply::status(202));
        let run = app.run(json!({"input": "Go"})).await;
        approve(app, &run).await.expect(200);
        until_released(app, &id(&run)).await;

        crate::actions::answer(app, &run, json!([{"result": "forged"}])).await.error(409, "not_paused");
        assert_eq!(app.list("/v1/runs?status=paused").await, [Value::Null; 0]);
        post(app, &callback_of(&app.tools.request(0).await), json!({"result": "done"})).await;
        assert_eq!(app.events(&id(&run)).await.one("tool_result")["result"], "done");
    })
    .await;
}

#[tokio::test]
async fn a_sub_agent_and_its_parent_both_wait_through_a_crash() {
    scenario(&config("lease_secs = 1"), async |app| {
        app.provider.push(Chat::new().call("helper", json!({"input": "Go"})).call("repeatable", json!({})));
        app.provider.push(call("export"));
        app.tools.respond(|_| Reply::status(202));
        let mut parent = app.start(json!({"input": "Go"})).await;
        let child = text(&parent.until("tool_executing").await["child_run_id"]).to_owned();
        parent.until("tool_deferred").await;
        until_released(app, &child).await;
        until_released(app, &parent.run_id()).await;
        app.restart().await;

        let mut parent = app.follow(&parent.run_id()).await;
        post(app, &callback_of(&app.tools.requests_to("/repeatable")[0]), json!({"result": "own"})).await;
        assert_eq!(parent.until("tool_result").await["result"], "own");
        post(app, &callback_of(&app.tools.requests_to("/export")[0]), json!({"result": "done"})).await;
        assert_eq!(pluck(parent.finish().await.of("tool_result"), "result"), json!(["own", "OK"]));
        assert_eq!(app.events(&child).await.one("tool_result")["result"], "done");
        assert_eq!(app.tools.requests().len(), 2);
    })
    .await;
}

#[tokio::test]
async fn every_protocol_waits_as_for_a_slow_tool() {
    scenario(&config(""), async |app| {
        let said = json!([{"id": "1", "role": "user", "content": "Go"}]);
        let parts = json!([{"id": "1", "role": "user", "parts": [{"type": "text", "text": "Go"}]}]);
        let messages = json!([{"role": "user", "content": "Go"}]);
        let requests = [
            ("/v1/runs", json!({"input": "Go", "stream": false}), r#""status":"completed""#),
            ("/v1/agents/default/ai-sdk", json!({"id": "a", "messages": parts}), r#""output":"exported""#),
            (
                "/v1/agents/default/ag-ui",
                json!({"threadId": "b", "runId": "1", "messages": said}),
                r#""content":"exported""#,
            ),
            (
                "/v1/chat/completions",
                json!({"model": "default", "messages": messages}),
                r#""finish_reason":"stop""#,
            ),
            (
                "/v1/responses",
                json!({"model": "default", "input": "Go", "stream": true}),
                "response.completed",
            ),
        ];
        for (index, (path, body, expected)) in requests.into_iter().enumerate() {
            app.provider.push(call("export"));
            app.provider.push(Chat::new().text("Finished"));
            app.tools.push(Reply::status(202));
            let tool = async {
                let request = app.tools.request(index).await;
                for body in [json!({"progress": 1}), json!({"result": "exported"})] {
                    until_released(app, request.header("runwire-run-id").unwrap()).await;
                    post(app, &callback_of(&request), body).await;
                }
            };
            let answer = tokio::join!(app.post(path, body).into_future(), tool).0.text();
            assert_contains(&answer, expected);
            assert_contains(&answer, "Finished");
        }
    })
    .await;
}
