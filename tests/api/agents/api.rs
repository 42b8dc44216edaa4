use super::*;
use crate::actions::approve;

#[tokio::test]
async fn a_change_reaches_every_node_at_once_and_only_a_change_makes_a_version() {
    scenario("", async |app| {
        let other = app.add_node().await;
        let put = async |body| app.put("/v1/agents/caf%C3%A9", body).await.expect(200);
        let odd = "One \"\u{7f}\0\n${HOME} {{ today }}";
        assert_eq!(put(json!({"instructions": odd, "temperature": 1})).await["version"], 1);
        assert_eq!(put(json!({"temperature": 1.0, "instructions": odd, "model": null})).await["version"], 1);
        let second = put(json!({"instructions": "Two"})).await;
        assert_eq!((&second["version"], &second["definition"]), (&json!(2), &json!({"instructions": "Two"})));
        assert_eq!(other.get("/v1/agents/caf%C3%A9").await.expect(200), second);

        assert_eq!(other.run(json!({"input": "Hi", "agent": "café"})).await["agent_version"], 2);
        assert_eq!(
            other.run(json!({"input": "Hi", "agent": "café", "agent_version": 1})).await["agent_version"],
            1
        );
        assert_eq!(app.provider.requests().iter().map(system_prompt).collect::<Vec<_>>(), ["Two", odd]);
        assert_eq!(
            pluck(&other.list("/v1/agents/caf%C3%A9/versions?limit=1").await, "version"),
            json!([2, 1])
        );
        other
            .post("/v1/runs", json!({"agent": "café", "agent_version": 3}))
            .await
            .error(400, "unknown_agent");

        app.put("/v1/agents/a&b", json!({})).await.expect(200);
        assert_eq!(pluck(&other.list("/v1/agents?limit=1").await, "name"), json!(["default", "a&b", "café"]));
    })
    .await;
}

#[tokio::test]
async fn a_run_keeps_its_version_through_a_pause_a_crash_and_deletion() {
    scenario("[tools.pay]\napproval = true", async |app| {
        app.put("/v1/agents/shop", json!({"instructions": "One", "tools": ["pay"]})).await.expect(200);
        app.provider.push(Chat::new().call("pay", json!({})));
        let run = app.run(json!({"input": "Hi", "agent": "shop"})).await;
        app.put("/v1/agents/shop", json!({"instructions": "Two"})).await.expect(200);
        app.delete("/v1/agents/shop").await.expect(204);
        app.restart().await;

        approve(app, &run).await.expect(200);
        assert_eq!(app.wait(&id(&run)).await["agent_version"], 1);
        assert_eq!((system_prompt(&app.provider.request(1).await), app.tools.requests().len()), ("One", 1));
        app.get("/v1/agents/shop").await.error(404, "not_found");
        app.post("/v1/runs", json!({"agent": "shop"})).await.error(400, "unknown_agent");
        assert_eq!(
            app.put("/v1/agents/shop", json!({"instructions": "Two"})).await.expect(200)["version"],
            3
        );
    })
    .await;
}

#[tokio::test]
async fn an_agent_can_name_only_what_the_file_offers() {
    scenario("", async |app| {
        for (body, cause) in [
            (json!({"model": "nowhere/model"}), "model: unknown provider"),
            (json!({"tools": ["missing"]}), "tools: unknown tool `missing`"),
            (json!({"subagents": ["missing"]}), "subagents: there is no agent `missing`"),
            (json!({"url": "http://127.0.0.1:1"}), "unknown field `url`"),
            (json!({"temperature": 3}), "temperature: must be a number from 0 to 2"),
            (json!({"instructions_template": "{{ oops"}), "instructions_template: syntax error"),
            (json!({"instructions": "a", "instructions_template": "b"}), "cannot be combined"),
            (json!({"provider_options": {"a": [null]}}), "cannot hold null"),
            (json!({"instructions": "a".repeat(300_000)}), "256 KiB"),
        ] {
            assert_contains(app.put("/v1/agents/new", body).await.error(400, "invalid_request"), cause);
        }
        app.put("/v1/agents/default", json!({})).await.error(409, "read_only_agent");
        app.delete("/v1/agents/default").await.error(409, "read_only_agent");
        assert_eq!(app.list("/v1/agents").await.len(), 1);
    })
    .await;
}

#[tokio::test]
async fn a_sub_agent_that_has_been_deleted_is_an_error_that_the_model_reads() {
    scenario("", async |app| {
        app.put("/v1/agents/helper", json!({"description": "Helps"})).await.expect(200);
        app.put("/v1/agents/boss", json!({"subagents": ["helper"]})).await.expect(200);
        let gate = Gate::new();
        app.provider.push(Chat::new().gate(&gate).call("helper", json!({"input": "Go"})));
        let mut stream = app.start(json!({"input": "Hi", "agent": "boss"})).await;
        assert_eq!(app.provider.request(0).await.json["tools"][0]["function"]["description"], "Helps");
        app.delete("/v1/agents/helper").await.expect(204);
        gate.open();

        let events = stream.finish().await;
        assert_contains(text(&events.one("tool_error")["error"]), "no agent `helper`");
        assert_eq!(events.text(), "OK");
    })
    .await;
}

#[tokio::test]
async fn a_repeated_request_finds_its_run_after_the_agent_is_gone_but_not_in_another_context() {
    scenario("", async |app| {
        app.put("/v1/agents/acme", json!({})).await.expect(200);
        let start = |context: &str| {
            let body = json!({"agent": "acme", "input": "Hi", "stream": false});
            app.post("/v1/runs", body).header("idempotency-key", "once").header("runwire-context", context)
        };
        let run = start("{}").await.expect(200);
        assert_eq!(app.events(&id(&run)).await.one("execution_start")["pruner_on"], true);
        assert_eq!(start("{\"org\":2}").await.status, 409);
        app.delete("/v1/agents/acme").await;
        assert_eq!(start("{}").await.expect(200)["id"], run["id"]);
    })
    .await;
}

#[tokio::test]
async fn what_cannot_hold_is_refused_or_gets_a_warning() {
    scenario("", async |app| {
        let refused = app.put("/v1/agents/acme", json!({"provider_options": {"mcp_servers": []}})).await;
        assert_contains(refused.error(400, "invalid_request"), "provider_options.mcp_servers");

        app.put("/v1/agents/helper", json!({})).await.expect(200);
        app.put("/v1/agents/acme", json!({"subagents": ["helper"]})).await.expect(200);
        app.delete("/v1/agents/helper").await;
        let run = app.run(json!({"agent": "acme", "input": "Hi"})).await;
        let log = json!(app.events(&id(&run)).await).to_string();
        assert_contains(&log, "the sub-agent helper has been deleted");
    })
    .await;
}

#[tokio::test]
async fn an_agent_of_the_file_takes_no_version_from_the_threads_last_agent() {
    scenario("", async |app| {
        assert!(app.put("/v1/agents/stored", json!({"instructions": "Stored"})).await.status < 300);
        let first = app.run(json!({"input": "Hi", "agent": "stored"})).await;
        assert_eq!(first["agent_version"], 1);

        let second = app.run_on(text(&first["thread_id"]), json!({"input": "Hi", "agent": "default"})).await;
        assert_eq!((&second["agent"], &second["agent_version"]), (&json!("default"), &Value::Null));
    })
    .await;
}
