//! A chat's messages, in each protocol's form.

use super::*;

#[tokio::test]
async fn a_paused_chat_is_given_back_in_both_forms_even_without_its_events() {
    scenario(TOOLS, async |app| {
        assert_eq!(history(app).await, [Value::Null; 0]);
        app.provider.push(Chat::new().reasoning("Hm").text("A"));
        let first = answered(send(app, user("a"))).await.run_id();
        let second = pause(app, send(app, user("b"))).await.run_id();
        let _events = app.db.lock("packed_events IN ACCESS EXCLUSIVE MODE").await;

        let step = json!({"type": "step-start"});
        let data = json!([
            user("a"),
            {"id": first, "role": "assistant", "parts": [
                step,
                {"type": "reasoning", "id": "reasoning-0-1", "text": "Hm", "state": "done"},
                {"type": "text", "text": "A", "state": "done"},
            ]},
            user("b"),
            {"id": second, "role": "assistant", "parts": [step, {
                "type": "tool-erase", "toolCallId": "c1", "state": "approval-requested", "input": {},
                "providerExecuted": true, "approval": {"id": "c1"},
            }]},
        ]);
        assert_eq!(
            app.get(format!("{AI_SDK}/chat/messages")).await.expect(200),
            json!({"data": data, "next_cursor": null, "active_run_id": second})
        );

        let ag_ui = app.get(format!("{AG_UI}/chat/messages")).await.expect(200);
        let call = json!({"id": "c1", "type": "function", "function": {"name": "erase", "arguments": "{}"}});
        assert_eq!(
            ag_ui["data"],
            json!([
                {"id": "a", "role": "user", "content": "a"},
                {"id": format!("{first}-0-0-reasoning"), "role": "reasoning", "content": "Hm"},
                {"id": format!("{first}-0-0"), "role": "assistant", "content": "A"},
                {"id": "b", "role": "user", "content": "b"},
                {"id": format!("{second}-0-0"), "role": "assistant", "toolCalls": [call]},
            ])
        );
        assert_eq!(pluck(ag_ui["interrupts"].as_array().unwrap(), "toolCallId"), json!(["c1"]));
        app.get("/v1/agents/nobody/ai-sdk/chat/messages").await.error(400, "unknown_agent");
    })
    .await;
}

#[tokio::test]
async fn a_message_is_there_while_its_run_is_queued() {
    scenario("[limits]\nactive_runs = 1", async |app| {
        app.provider.push(Chat::new().text("Busy").hang());
        app.start(json!({"input": "Wait"})).await.until("llm_stream_chunk").await;
        let run = send(app, user("a")).stream().await.run_id();

        assert_eq!(history(app).await, [user("a"), json!({"id": run, "role": "assistant", "parts": []})]);
        assert_eq!(pluck(&app.list("/v1/chats").await, "preview"), json!(["a"]));
    })
    .await;
}

#[tokio::test]
async fn a_device_that_has_loaded_half_a_chat_can_resume_after_another_has_had_the_end() {
    scenario("", async |app| {
        let (other, gate) = (app.add_node().await, Gate::new());
        app.provider.push(Chat::new().text("A").gate(&gate));
        let mut first = send(app, user("a")).stream().await;
        gate.reached().await;
        history(&other).await;
        gate.open();

        assert_eq!(first.finish().await, answered(other.get(format!("{AI_SDK}/chat/stream"))).await.events());
    })
    .await;
}

#[tokio::test]
async fn after_a_crash_in_mid_answer_another_device_gets_that_answer_once() {
    scenario("[server]\nlease_secs = 1", async |app| {
        app.provider.push(Chat::new().text("Half").hang());
        let run = send(app, user("a")).stream().await.run_id();
        app.follow(&run).await.until("llm_stream_chunk").await;
        app.kill().await;
        let other = app.add_node().await;
        assert_eq!(pluck(&history(&other).await, "id"), json!(["a", run]));
        other.wait(&run).await;

        let chunks = answered(other.get(format!("{AI_SDK}/chat/stream"))).await.events();
        assert_eq!(
            pluck(chunks.iter().filter(|chunk| chunk["type"] == "text-delta"), "delta"),
            json!(["OK"])
        );
        answered(send_copy(&other, &history(&other).await, user("b"))).await;
        assert_eq!(versions(&other).await, json!([["a", "OK", "b", "OK"]]));
    })
    .await;
}

#[tokio::test]
async fn an_edit_stores_only_what_differs_and_outlives_the_earlier_versions() {
    scenario("", async |app| {
        shout(app);
        for text in ["a", "b", "c"] {
            answered(send(app, user(text))).await;
        }
        for text in ["d", "e"] {
            answered(send(
                app,
                json!({"id": "c", "role": "user", "parts": [{"type": "text", "text": text}]}),
            ))
            .await;
        }
        let stored =
            async || (app.db.count("runwire.messages").await, app.db.count("runwire.chat_prompts").await);
        assert_eq!(stored().await, (10, 5));

        let users_messages = async || Vec::from_iter(history(app).await.into_iter().step_by(2));
        let before = users_messages().await;
        assert_eq!(pluck(&before, "id"), json!(["a", "b", "c"]));
        for version in &app.list("/v1/threads").await[1..] {
            app.delete(format!("/v1/threads/{}", id(version))).await.expect(204);
        }
        assert_eq!((users_messages().await, stored().await), (before, (6, 3)));
        answered(send_copy(app, &history(app).await, user("f"))).await;
        assert_eq!(versions(app).await, json!([["a", "A", "b", "B", "e", "E", "f", "F"]]));
    })
    .await;
}
