use super::*;
use crate::actions::answer;

#[tokio::test]
async fn a_client_tool_pauses_and_its_result_is_in_the_next_request() {
    scenario(CONFIG, async |app| {
        app.tools
            .push(Script::new().call("own", "weather").call("c", "locate").result("own", "snow").finish());
        app.tools.push(says("Oslo it is"));
        let tool = json!({"name": "locate", "description": "Where", "parameters": {"type": "object"}});
        let run = app.run(json!({"input": "Hi", "client_tools": [tool]})).await;
        assert_eq!(
            (&run["pending_actions"][0]["type"], &sent(app, 0).await["tools"]),
            (&json!("client_tool"), &json!([tool]))
        );
        app.restart().await;
        answer(app, &run, json!([{"result": "Oslo"}])).await.expect(200);
        assert_eq!(app.wait(&id(&run)).await["output"], "Oslo it is");
        assert_eq!(app.tools.request(1).await.last_message()["content"], "Oslo");
    })
    .await;
}

#[tokio::test]
async fn interrupts_pause_and_their_answers_resume_the_agent() {
    scenario(CONFIG, async |app| {
        app.tools.push(Script::new().call("a", "pay").call("b", "erase").interrupts(json!([
            {"id": "i1", "reason": "tool_call", "toolCallId": "a"},
            {"id": "i2", "reason": "tool_call", "toolCallId": "b"},
            {"id": "i3", "reason": "input", "message": "Which card?"},
        ])));
        app.tools.push(Script::new().call("a", "pay").result("a", "paid").text("m", "Done").finish());
        let run = app.run(json!({"input": "Hi"})).await;
        let pending = run["pending_actions"].as_array().unwrap();
        assert_eq!(pluck(pending, "type"), json!(["approval", "approval", "client_tool"]));
        assert_eq!(pending[2]["arguments"], json!({"reason": "input", "message": "Which card?"}));

        app.restart().await;
        let answers = json!([{"approved": true, "arguments": {"n": 2}}, {"approved": false, "reason": "No"}, {"result": {"card": 1}}]);
        answer(app, &run, answers).await.expect(200);
        assert_eq!(app.wait(&id(&run)).await["output"], "Done");
        let resumed = sent(app, 1).await;
        assert_eq!(
            resumed["resume"],
            json!([
                {"interruptId": "i1", "status": "resolved", "payload": {"approved": true, "editedArgs": {"n": 2}}},
                {"interruptId": "i2", "status": "resolved", "payload": {"approved": false, "reason": "No"}},
                {"interruptId": "i3", "status": "resolved", "payload": {"card": 1}},
            ])
        );
        let messages = resumed["messages"].as_array().unwrap();
        assert_eq!((messages.len(), pluck(messages[1]["toolCalls"].as_array().unwrap(), "id")), (2, json!(["a", "b"])));
        assert_eq!(app.events(&id(&run)).await.one("tool_error")["code"], "denied");
    })
    .await;
}

#[tokio::test]
async fn an_interrupt_that_nobody_answers_is_cancelled() {
    scenario(&format!("{CONFIG}action_timeout_secs = 0.1"), async |app| {
        app.tools.push(Script::new().interrupts(json!([{"id": "i", "reason": "input"}])));
        app.tools.push(says("Never mind"));
        app.run(json!({"input": "Hi"})).await;
        assert_eq!(sent(app, 1).await["resume"], json!([{"interruptId": "i", "status": "cancelled"}]));
    })
    .await;
}
