//! A tenant's own agents, the shared ones, and what each may use.

use super::*;

const FILE: &str = r#"
    [agents.default]
    instructions = "The operator's"
    [agents.shared]
    instructions = "Shared"
    model = "mock/large"
    tools = ["refund"]
    subagents = ["helper"]
    [agents.helper]
    instructions = "The operator's helper"
    [tools.orders]
    [tools.refund]
"#;

#[tokio::test]
async fn a_run_that_names_no_agent_gets_the_tenants_default_or_else_the_shared_one_or_else_a_bare_model() {
    with_tenants(FILE, async |app, world| {
        let prompt = async |tenant| {
            assert_eq!(world.user(tenant, "alice").run(hi()).await["status"], "completed");
            system_prompt(app)
        };
        assert_eq!(prompt("acme").await, "");
        world.grant("acme", json!({"agents": ["default"]})).await;
        assert_eq!(prompt("acme").await, "The operator's");
        world.admin("acme").put("/v1/agents/default", json!({"instructions": "Acme's"})).await.expect(200);
        assert_eq!((prompt("acme").await, prompt("globex").await), ("Acme's".into(), "".into()));

        // The operator needs no header to go on with a tenant's thread.
        world.operator.run_on(&world.user("acme", "alice").thread().await, hi()).await;
        assert_eq!(system_prompt(app), "Acme's");
        world.operator.run(hi()).await;
        assert_eq!(system_prompt(app), "The operator's");
        world.admin("acme").delete("/v1/agents/default").await.expect(204);
        assert_eq!(prompt("acme").await, "The operator's");
    })
    .await;
}

#[tokio::test]
async fn a_tenant_lists_its_own_agents_and_the_granted_ones_once_each() {
    with_tenants(FILE, async |_, world| {
        world.grant("acme", json!({"agents": ["shared", "helper", "x-*"]})).await;
        for name in ["x-1", "x-3", "x-4", "private"] {
            world
                .operator
                .put(format!("/v1/agents/{name}"), json!({"description": "shared"}))
                .await
                .expect(200);
        }
        for name in ["helper", "x-2", "x-3", "z"] {
            world
                .admin("acme")
                .put(format!("/v1/agents/{name}"), json!({"description": "own"}))
                .await
                .expect(200);
        }
        world.admin("globex").put("/v1/agents/x-0", json!({})).await.expect(200);
        let alice = world.user("acme", "alice");
        for limit in [1, 2, 50] {
            let agents = alice.list(format!("/v1/agents?limit={limit}")).await;
            assert_eq!(
                pluck(&agents, "name"),
                json!(["default", "shared", "helper", "x-1", "x-2", "x-3", "x-4", "z"])
            );
            assert_eq!(
                pluck(&agents, "description"),
                json!([null, null, "own", "shared", "own", "own", "shared", "own"])
            );
        }
        let operators = pluck(&world.operator.list("/v1/agents").await, "name");
        assert_eq!(operators, json!(["default", "helper", "shared", "private", "x-1", "x-3", "x-4"]));
        alice.get("/v1/agents/private").await.error(404, "not_found");
        alice.post("/v1/runs", json!({"input": "Hi", "agent": "private"})).await.error(400, "unknown_agent");
        world.admin("acme").delete("/v1/agents/x-1").await.error(404, "not_found");
    })
    .await;
}

#[tokio::test]
async fn an_agent_uses_only_what_is_granted_when_it_is_stored_and_when_it_runs() {
    with_tenants(FILE, async |_, world| {
        world.grant("acme", json!({"tools": ["orders"], "agents": ["shared"]})).await;
        let lead = world.admin("acme");
        for (field, value) in [
            ("model", json!("mock/large")),
            ("fallback_models", json!(["mock/large"])),
            ("title_model", json!("mock/large")),
            ("pruner", json!({"curator": "mock/large"})),
            ("tools", json!(["orders", "refund"])),
            ("builtin_tools", json!(["web_search"])),
            ("provider_options", json!({"service_tier": "priority"})),
        ] {
            assert_contains(
                lead.put("/v1/agents/own", json!({field: value})).await.error(403, "forbidden"),
                field,
            );
        }
        lead.put("/v1/agents/own", json!({"subagents": ["helper"]})).await.error(400, "invalid_request");
        lead.put("/v1/agents/own", json!({"tools": ["orders"], "subagents": ["shared"]})).await.expect(200);
        let start = |agent, model| {
            lead.post("/v1/runs", json!({"input": "Hi", "stream": false, "agent": agent, "model": model}))
        };
        start("own", None).await.expect(200);
        start("own", Some("mock/large")).await.error(403, "forbidden");
        assert_eq!(start("shared", None).await.expect(200)["model"], "mock/large");
        start("shared", Some("mock/largest")).await.error(403, "forbidden");

        world.grant("acme", json!({})).await;
        assert_contains(start("own", None).await.error(403, "forbidden"), "`orders`");
        start("shared", None).await.error(400, "unknown_agent");
    })
    .await;
}

#[tokio::test]
async fn a_shared_agent_keeps_its_own_subagents_and_a_tenants_agent_gets_the_tenants() {
    with_tenants(FILE, async |app, world| {
        world.grant("acme", json!({"agents": ["shared"]})).await;
        let lead = world.admin("acme");
        lead.put("/v1/agents/helper", json!({"instructions": "Acme's helper"})).await.expect(200);
        lead.put("/v1/agents/own", json!({"subagents": ["helper"]})).await.expect(200);
        for (agent, helper) in [("shared", "The operator's helper"), ("own", "Acme's helper")] {
            app.provider.push(Chat::new().call("helper", json!({"input": "Help"})));
            let run = world.user("acme", "alice").run(json!({"input": "Hi", "agent": agent})).await;
            assert_eq!(app.provider.take_requests()[1].messages()[0]["content"], helper);
            let children = lead.list(format!("/v1/runs?parent_run_id={}", id(&run))).await;
            assert_eq!(pluck(&children, "tenant"), json!(["acme"]));
        }
    })
    .await;
}

#[tokio::test]
async fn a_tenant_cannot_move_a_shared_agent_to_its_own_provider_key() {
    let own =
        "[providers.own]\nprotocol = \"openai-chat\"\nbase_url = \"@PROVIDER@/v1\"\ncredential = \"own\"";
    with_tenants(&format!("{FILE}{own}"), async |_, world| {
        world.grant("acme", json!({"agents": ["shared"], "models": ["own/*"]})).await;
        let lead = world.admin("acme");
        lead.put("/v1/tenants/acme/credentials/own", json!({"token": "key"})).await.expect(200);
        let start = |agent| {
            lead.post(
                "/v1/runs",
                json!({"input": "Hi", "stream": false, "agent": agent, "model": "own/model"}),
            )
        };
        assert_contains(start("shared").await.error(403, "forbidden"), "the tenant's own key");
        start("default").await.expect(200);
    })
    .await;
}
