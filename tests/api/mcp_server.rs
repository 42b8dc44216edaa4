//! Agents as MCP tools. The official clients drive the usual paths, in `tests/clients` and `tests/python`.

use crate::{
    auth::{issuer::Key, jwt},
    support::*,
    tenants::with_tenants,
    workspace::write,
};

const AGENTS: &str = r#"
    [agents.default]
    tools = ["pay", "wire"]
    subagents = ["clerk"]
    [agents.clerk]
    tools = ["pay"]
    [agents.rater]
    workspace = true
    max_iterations = 3
    response_schema = { type = "object", properties = { stars = { type = "integer" } }, required = ["stars"] }
    [tools.pay]
    approval = true
    [tools.wire]
    approval = true
    approver = "backend"
"#;

fn elicits() -> Value {
    json!({"elicitation": {"form": {}, "url": {}}})
}

fn takes_tasks() -> Value {
    json!({"elicitation": {"form": {}}, "extensions": {"io.modelcontextprotocol/tasks": {}}})
}

fn request(client: &Client, capabilities: Value, method: &str, mut params: Value) -> Call {
    let name = params.get("name").or(params.get("taskId")).map(|name| text(name).to_owned());
    params["_meta"] = json!({
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": capabilities,
    });
    let call = client.post("/mcp", json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}));
    let call = call.header("mcp-protocol-version", "2026-07-28").header("mcp-method", method);
    name.into_iter().fold(call, |call, name| call.header("mcp-name", name))
}

/// The response, which a slow call sends as its stream's last event.
async fn send(client: &Client, capabilities: Value, method: &str, params: Value) -> Value {
    let body = request(client, capabilities, method, params).await.text();
    let last = body.lines().rfind(|line| line.contains('{')).unwrap();
    serde_json::from_str(last.trim_start_matches("data: ")).unwrap()
}

async fn call(client: &Client, capabilities: Value, params: Value) -> Value {
    send(client, capabilities, "tools/call", params).await["result"].take()
}

fn go(agent: &str) -> Value {
    json!({"name": agent, "arguments": {"input": "Go"}})
}

fn accepting(asked: &Value, content: Value) -> Value {
    let key = asked["inputRequests"].as_object().unwrap().keys().next().unwrap();
    json!({key: {"action": "accept", "content": content}})
}

fn retry(asked: &Value, content: Value) -> Value {
    json!({"name": "default", "requestState": asked["requestState"], "inputResponses": accepting(asked, content)})
}

fn pay() -> Chat {
    Chat::new().call("pay", json!({}))
}

#[tokio::test]
async fn a_result_has_the_structured_answer_and_says_when_there_is_none() {
    scenario(AGENTS, async |app| {
        app.provider.push(write("outputs/big.txt", &"x".repeat(3 << 20)));
        app.provider.push(Chat::new().text("Five"));
        app.provider.push(Chat::new().text(r#"{"stars": 5, "why": "A bolt (m2.5)"}"#));
        let result = call(app, json!({}), go("rater")).await;
        assert_eq!(
            result["structuredContent"]["output_json"],
            json!({"stars": 5, "why": "A bolt (m2.5)"}),
            "{result}"
        );
        assert_eq!(
            pluck(result["content"].as_array().unwrap(), "type"),
            json!(["text", "resource_link", "text"])
        );

        for (reply, cause) in [
            (Chat::new().text("Half").finish("length"), "its answer is cut off"),
            (Chat::new().into(), "ended without an answer"),
            (Reply::error(400, "no"), "The run failed"),
            (pay().into(), "whom this client cannot ask: Allow the call to pay"),
        ] {
            app.provider.push(reply);
            let result = call(app, json!({}), go("default")).await;
            assert_eq!(result["isError"], true);
            assert_contains(text(&result["content"][0]["text"]), cause);
        }
        let paused = &app.list("/v1/runs?status=paused").await[0];
        for (arguments, cause) in [
            (json!({"input": "And?", "thread_id": paused["thread_id"]}), "waits for an answer"),
            (json!({"input": "Go", "thread_id": "first"}), "thread_id: use that of an earlier result"),
            (json!({"prompt": "Go"}), "unknown field `prompt`"),
        ] {
            let result = call(app, json!({}), json!({"name": "default", "arguments": arguments})).await;
            assert_contains(text(&result["content"][0]["text"]), cause);
        }
        assert_eq!(send(app, json!({}), "tools/call", go("nobody")).await["error"]["code"], -32602);
    })
    .await;
}

#[tokio::test]
async fn an_answer_that_cites_sources_goes_out_without_their_markers() {
    let config =
        "[agents.default]\ntools = [\"look\"]\nresponse_schema = { type = \"object\" }\n[tools.look]";
    scenario(config, async |app| {
        app.provider.push(Chat::new().call("look", json!({})));
        app.tools.push(Reply::text(r#"{"sources": [{"text": "Anvils are of iron."}]}"#));
        app.provider.push(Chat::new().text(r#"{"metal": "Iron [m3.1]"}"#));
        let result = &call(app, json!({}), go("default")).await["structuredContent"];
        assert_eq!(result["output_json"], json!({"metal": "Iron"}));
        assert_eq!(result["output"], r#"{"metal": "Iron"}"#);
    })
    .await;
}

#[tokio::test]
async fn an_agents_schema_holds_in_every_protocol_and_only_its_valid_answer_is_sent() {
    scenario(AGENTS, async |app| {
        app.provider.push(Chat::new().text("Five"));
        app.provider.push(Chat::new().text(r#"{"stars": 5}"#));
        let body = json!({"model": "rater", "messages": [{"role": "user", "content": "Go"}]});
        let completion = app.post("/v1/chat/completions", body).await.expect(200);
        assert_eq!(completion["choices"][0]["message"]["content"], r#"{"stars": 5}"#);
        let wrong = app.put("/v1/agents/other", json!({"response_schema": {"type": 7}})).await;
        assert_contains(wrong.error(400, "invalid_request"), "response_schema: not a valid JSON Schema");
    })
    .await;
}

#[tokio::test]
async fn an_answer_counts_for_its_own_pause_only_on_any_node() {
    scenario(AGENTS, async |app| {
        app.provider.push(Chat::new().call("clerk", json!({"input": "Pay twice"})));
        app.provider.push(pay());
        app.provider.push(pay());
        let first = call(app, elicits(), go("default")).await;
        let other = app.add_node().await;
        assert_eq!(call(&other, elicits(), retry(&first, json!({}))).await["isError"], true);

        let second = call(&other, elicits(), retry(&first, json!({"approve": true}))).await;
        assert_ne!(second["inputRequests"], first["inputRequests"]);
        let repeated = call(app, elicits(), retry(&first, json!({"approve": true}))).await;
        assert_eq!(repeated["inputRequests"], second["inputRequests"]);

        let result = call(app, elicits(), retry(&second, json!({"approve": false}))).await;
        assert_eq!(result["structuredContent"]["output"], "OK");
        assert_eq!(app.tools.requests_to("/pay").len(), 1);
    })
    .await;
}

#[tokio::test]
async fn a_task_is_answered_and_cancelled_by_its_own_owner_who_cannot_give_the_backends_approval() {
    with_tenants(AGENTS, async |app, world| {
        world.grant("acme", json!({"agents": ["default"]})).await;
        let alice = world.user("acme", "alice");
        let tools = send(&alice, json!({}), "tools/list", json!({})).await;
        assert_eq!(pluck(tools["result"]["tools"].as_array().unwrap(), "name"), json!(["default"]));
        assert!(send(&alice, json!({}), "tools/call", go("rater")).await["error"].is_object());

        app.provider.push(Chat::new().call("wire", json!({})));
        let created = call(&alice, takes_tasks(), go("default")).await;
        assert_eq!(created["resultType"], "task");
        let (run, task) = (text(&created["taskId"]), json!({"taskId": created["taskId"]}));
        let get = async || send(&alice, takes_tasks(), "tasks/get", task.clone()).await["result"].take();
        let paused = alice.wait(run).await;
        assert_eq!(get().await["statusMessage"], "Waiting for somebody else to approve wire.");

        app.provider.push(pay());
        crate::actions::approve(&world.operator, &paused).await.expect(200);
        alice.wait(run).await;
        let mut update = task.clone();
        update["inputResponses"] = accepting(&get().await, json!({"approve": true}));
        for stranger in [world.user("acme", "bob"), world.user("globex", "alice"), world.admin("globex")] {
            for (method, params) in [("tasks/get", &task), ("tasks/update", &update), ("tasks/cancel", &task)]
            {
                let refusal = send(&stranger, takes_tasks(), method, params.clone()).await;
                assert_eq!(refusal["error"]["data"]["code"], "not_found", "{refusal}");
            }
            let resumed = call(&stranger, elicits(), json!({"name": "default", "requestState": run})).await;
            assert_eq!(resumed["content"][0]["text"], "there is no run with that id");
        }

        app.provider.push(Chat::new().hang());
        send(&alice, takes_tasks(), "tasks/update", update).await;
        app.provider.request(2).await;
        assert_eq!(get().await["status"], "working");
        send(&alice, takes_tasks(), "tasks/cancel", task.clone()).await;
        assert_eq!(get().await["status"], "cancelled");
    })
    .await;
}

#[tokio::test]
async fn an_older_clients_answer_and_cancel_may_reach_another_node() {
    scenario(AGENTS, async |app| {
        let message = |id: u8, method: &str, params: Value| json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params});
        let us = json!({"protocolVersion": "2025-06-18", "capabilities": {"elicitation": {}}, "clientInfo": {"name": "t", "version": "1"}});
        let greeting = app.post("/mcp", message(0, "initialize", us)).await;
        assert_eq!(greeting.expect(200)["result"]["protocolVersion"], "2025-06-18");
        let in_session = |node: &Node| {
            node.with_header("mcp-session-id", greeting.header("mcp-session-id").unwrap()).with_header("mcp-protocol-version", "2025-06-18")
        };
        let other = in_session(&app.add_node().await);

        app.provider.push(pay());
        app.provider.push(pay());
        app.provider.push(Chat::new().hang());
        let mut stream = in_session(app).post("/mcp", message(1, "tools/call", go("default"))).stream().await.unaudited();
        let asked = stream.next().await.unwrap();
        assert_eq!(asked["method"], "elicitation/create");
        let empty = json!({"jsonrpc": "2.0", "id": asked["id"], "result": {"action": "accept"}});
        other.post("/mcp", empty).await.error(400, "invalid_request");
        let asked = stream.next().await.unwrap();
        let result = json!({"action": "accept", "content": {"approve": true}});
        let approval = json!({"jsonrpc": "2.0", "id": asked["id"], "result": result});
        // An answer that cannot be stored is no refusal.
        app.db.execute(
            "CREATE SEQUENCE tries;
             CREATE FUNCTION fail_once() RETURNS trigger LANGUAGE plpgsql AS $$
             BEGIN IF nextval('tries') = 1 THEN RAISE disk_full; END IF; RETURN NEW; END $$;
             CREATE TRIGGER fail_once BEFORE INSERT ON runwire.inbox FOR EACH ROW EXECUTE FUNCTION fail_once()",
        ).await;
        other.post("/mcp", approval.clone()).await.error(503, "unavailable");
        assert_eq!(other.post("/mcp", approval).await.status, 202);
        app.provider.request(2).await;
        assert_eq!(app.tools.requests_to("/pay").len(), 1);

        let cancel = json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 1}});
        assert_eq!(other.post("/mcp", cancel).await.status, 202);
        assert_eq!(stream.next().await.unwrap()["result"]["content"][0]["text"], "The run was cancelled.");
    })
    .await;
}

#[tokio::test]
async fn a_client_without_a_token_finds_the_identity_provider_and_its_token_is_taken() {
    scenario(
        &format!(
            "[server]\npublic_url = 'https://agents.example.com'\n{}mcp_scopes = ['agents']",
            jwt::CONFIG
        ),
        async |app| {
            let refusal = request(app, json!({}), "tools/list", json!({})).await;
            let path = "/.well-known/oauth-protected-resource/mcp";
            let challenge = format!(r#"Bearer resource_metadata="https://agents.example.com{path}""#);
            assert_eq!((refusal.status, refusal.header("www-authenticate")), (401, Some(challenge.as_str())));
            let metadata = app.get(path).await.expect(200);
            assert_eq!(metadata["authorization_servers"], json!(["https://id.example.com"]));
            assert_eq!(metadata["scopes_supported"], json!(["agents"]));

            let key = Key::curve();
            jwt::publish(app, json!([key.jwk("a")]));
            for (audience, status) in
                [(text(&metadata["resource"]), 200), ("https://other.example.com/mcp", 401)]
            {
                let user = app.with_key(&key.sign(Some("a"), json!({"aud": audience})));
                assert_eq!(request(&user, json!({}), "tools/list", json!({})).await.status, status);
            }
        },
    )
    .await;
}
