//! Hooks among tenants and end users.

use super::*;
use crate::tenants::with_tenants;

#[tokio::test]
async fn always_holds_for_a_tenants_own_agent_and_any_other_hook_needs_a_grant() {
    let config = guard(ALL) + "always = true\n[hooks.extra]\nurl = '@TOOLS@/extra'\non = ['input']";
    with_tenants(&config, async |app, world| {
        app.tools.on("/guard", verdict);
        app.tools.on("/extra", verdict);
        let admin = world.admin("acme");
        admin.put("/v1/agents/default", json!({"hooks": []})).await.expect(200);
        assert_eq!(world.user("acme", "ann").run(json!({"input": CARD})).await["input"], "[card]");
        assert_eq!([&asked(app)[0]["tenant"], &asked(app)[0]["owner"]], ["acme", "jwt:ann"]);

        let with_extra = || admin.put("/v1/agents/default", json!({"hooks": ["extra"]}));
        assert_contains(with_extra().await.error(403, "forbidden"), "hooks: `extra`");
        world.grant("acme", json!({"tools": ["extra"]})).await;
        with_extra().await.expect(200);
        let user = world.user("acme", "ann");
        let thread = user.run(json!({"input": "Hi"})).await["thread_id"].clone();
        let message = json!({"role": "user", "content": "More"});
        user.post(format!("/v1/threads/{}/messages", text(&thread)), message).await.expect(201);
        assert_eq!(app.tools.requests_to("/extra").len(), 2);
        assert_nothing_leaked(app).await;
    })
    .await;
}

#[tokio::test]
async fn the_hooks_approver_decides_who_may_answer_also_after_an_edit() {
    let agent = "tools = ['refund']\n[tools.refund]\napproval = true";
    with_tenants(&(config(agent, r#"["tool_call"]"#) + "approver = 'backend'"), async |app, world| {
        app.tools.on("/guard", verdict);
        world.grant("acme", json!({"agents": ["default"]})).await;
        let backend = world.key("acme", json!({"owner": "shop"})).await;
        app.provider.push(Chat::new().open_call("c1", "refund").arguments(r#"{"amount": 5}"#));
        let run = backend.run(json!({"input": "Go"})).await;
        assert_eq!(run["pending_actions"][0]["approver"], Value::Null);

        let run = answer(&backend, &run, json!({"approved": true, "arguments": {"amount": 500}})).await;
        let pending = &run["pending_actions"][0];
        assert_eq!(
            (&pending["approver"], &pending["arguments"]),
            (&json!("backend"), &json!({"amount": 500}))
        );
        let approval = json!({"actions": [{"tool_call_id": "c1", "approved": true}]});
        backend.post(format!("/v1/runs/{}/actions", id(&run)), approval).await.error(403, "forbidden");
        assert_eq!(app.tools.requests_to("/refund").len(), 0);

        assert_eq!(
            answer(&world.inside("acme"), &run, json!({"approved": true})).await["status"],
            "completed"
        );
        assert_eq!(app.tools.requests_to("/refund")[0].json, json!({"amount": 500}));
    })
    .await;
}

#[tokio::test]
async fn an_import_goes_to_no_hook_that_its_tenants_agents_cannot_have() {
    with_tenants(
        &(guard(ALL) + "[hooks.extra]\nurl = '@TOOLS@/extra'\non = ['input']"),
        async |app, world| {
            app.tools.on("/guard", verdict);
            app.tools.on("/extra", verdict);
            world.operator.put("/v1/agents/shared", json!({"hooks": ["extra"]})).await.expect(200);
            world.grant("acme", json!({"tools": ["guard"]})).await;
            world.grant("globex", json!({"agents": ["shared"]})).await;
            for tenant in ["acme", "globex"] {
                let thread = json!({"messages": [{"role": "user", "content": "Private"}]});
                world.user(tenant, "ann").post("/v1/threads", thread).await.expect(201);
            }
            let tenants =
                |path| pluck(app.tools.requests_to(path).iter().map(|request| &request.json), "tenant");
            assert_eq!([tenants("/guard"), tenants("/extra")], [json!(["acme"]), json!(["globex"])]);
        },
    )
    .await;
}

#[tokio::test]
async fn a_message_that_steers_a_subagent_meets_its_parents_hooks() {
    guarded(&config("subagents = ['helper']\n[agents.helper]", r#"["input"]"#), async |app| {
        let gate = Gate::new();
        app.provider.push(Chat::new().call("helper", json!({"input": "Look"})));
        app.provider.push(Chat::new().gate(&gate).text("Found"));
        let mut parent = app.start(json!({"input": "Go"})).await;
        app.provider.request(1).await;
        let children = app.list(format!("/v1/runs?parent_run_id={}", parent.run_id())).await;
        let steer = json!({"input": FORBIDDEN, "on_busy": "steer", "background": true});
        let refused = app.post(format!("/v1/threads/{}/runs", text(&children[0]["thread_id"])), steer).await;
        assert_eq!(refused.status, 400, "{}", refused.text());
        gate.open();
        parent.finish().await;
    })
    .await;
}
