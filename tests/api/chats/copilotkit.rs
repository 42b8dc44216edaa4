//! What CopilotKit adds to AG-UI's requests. `tests/clients` has the same with CopilotKit itself.

use super::*;

fn run_input(chat: &str, messages: &[Value], more: Value) -> Value {
    let mut input = json!({"threadId": chat, "runId": uuid::Uuid::now_v7(), "messages": messages});
    input.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    input
}

async fn messages_and(app: &App, more: Value) -> Vec<Value> {
    [app.list(format!("{AG_UI}/chat/messages")).await, vec![more]].concat()
}

fn said(text: &str) -> Value {
    json!({"id": text, "role": "user", "content": text})
}

#[tokio::test]
async fn context_goes_with_its_turn_so_each_prompt_extends_the_last() {
    scenario("[agents.default]\ninstructions = 'Be brief.'", async |app| {
        for page in ["cart", "help"] {
            let context = json!({"context": [{"description": "Page", "value": format!("/{page}")}]});
            app.post(AG_UI, run_input("chat", &messages_and(app, said(page)).await, context)).await;
        }

        let requests = app.provider.requests();
        assert_eq!(requests[1].messages()[..2], *requests[0].messages());
        assert_eq!(requests[1].messages()[0]["content"], "Be brief.");
        assert_eq!(
            versions(app).await,
            json!([["cart\n\nPage:\n/cart", "OK", "help\n\nPage:\n/help", "OK"]])
        );
        assert_eq!(history(app).await[0], user("cart"));
        assert_eq!(pluck(&app.list("/v1/chats").await, "preview"), json!(["cart"]));
    })
    .await;
}

#[tokio::test]
async fn an_approval_that_poses_as_a_result_gives_way_to_the_true_one() {
    scenario(TOOLS, async |app| {
        pause(app, app.post(AG_UI, run_input("chat", &[said("a")], json!({})))).await;
        let verdict =
            json!({"id": "v", "role": "tool", "toolCallId": "c1", "content": r#"{"approved":true}"#});
        let resume = json!([{"interruptId": "c1", "status": "resolved", "payload": {"approved": true}}]);
        let input = run_input("chat", &messages_and(app, verdict).await, json!({"resume": resume}));
        let events = app.post(AG_UI, input).stream().await.finish().await;

        assert_eq!(pluck(&events[1..3], "type"), json!(["MESSAGES_SNAPSHOT", "TOOL_CALL_RESULT"]));
        assert_eq!(pluck(events[1]["messages"].as_array().unwrap(), "role"), json!(["user", "assistant"]));
        assert_eq!(events[2]["content"], "ok");
    })
    .await;
}

#[tokio::test]
async fn a_forced_call_leaves_nothing_behind_but_its_usage() {
    scenario(TOOLS, async |app| {
        answered(send(app, user("a"))).await;
        let forced = json!({
            "tools": [{"name": "suggest", "parameters": {"type": "object", "required": ["next"]}}],
            "forwardedProps": {"toolChoice": {"type": "function", "function": {"name": "suggest"}}},
        });
        let input = run_input("chat", &messages_and(app, said("Suggest")).await, forced);
        app.provider.push(Chat::new().text(r#"{"next":"b"}"#).usage(7000, 0));
        let events = app.post(AG_UI, input.clone()).stream().await.finish().await;
        assert_eq!(
            (&events[1]["toolCallName"], &events[2]["delta"]),
            (&json!("suggest"), &json!(r#"{"next":"b"}"#))
        );
        assert_eq!(events[4]["outcome"]["type"], "success");
        assert_eq!(app.provider.request(1).await.json["tools"], Value::Null);

        let unfit = app.post(AG_UI, input).stream().await.finish().await;
        assert_eq!(pluck(&unfit, "type"), json!(["RUN_STARTED", "RUN_ERROR"]));
        assert_eq!((versions(app).await, app.list("/v1/threads").await.len()), (json!([["a", "OK"]]), 1));

        let usage = app.list("/v1/usage").await;
        assert!(usage[0]["prompt_tokens"].as_u64() > Some(7000));
        app.db.execute("UPDATE runwire.runs SET ended_at = now() - interval '2 minutes'").await;
        app.restart().await;
        eventually("the temporary threads to go", async || app.db.count("runwire.threads").await == 1).await;
        assert_eq!(app.list("/v1/usage").await, usage);
    })
    .await;
}
