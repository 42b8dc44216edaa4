//! How callers come to be inside a tenant, and what its admins may do there.

use super::*;

#[tokio::test]
async fn only_the_operator_manages_tenants() {
    with_tenants("[tools.orders]", async |_, world| {
        let acme = world.operator.get("/v1/tenants/acme").await.expect(200);
        assert_eq!(json!([acme["models"], acme["tools"], acme["agents"]]), json!([null, [], []]));
        let changed =
            world.grant("acme", json!({"tools": ["orders", "web_search"], "models": ["mock/*"]})).await;
        assert_eq!((&changed["created_at"], &changed["models"]), (&acme["created_at"], &json!(["mock/*"])));
        world.grant("Sn%C3%B8%20%2F%20AS", json!({})).await;
        assert_eq!(
            pluck(&world.operator.list("/v1/tenants?limit=1").await, "name"),
            json!(["Snø / AS", "acme", "globex"])
        );

        for (name, body, cause) in [
            ("acme", json!({"tools": ["ordres"]}), "no table `ordres`"),
            ("acme", json!({"models": ["nowhere/model"]}), "models: "),
            ("acme", json!({"agents": ["a?"]}), "agents[0]"),
            ("acme", json!({"model": []}), "model"),
            ("a%1Fb", json!({}), "no control character"),
        ] {
            assert_contains(
                world.operator.put(format!("/v1/tenants/{name}"), body).await.error(400, "invalid_request"),
                cause,
            );
        }
        let lead = world.admin("acme");
        assert_eq!(lead.get("/v1/tenants/acme").await.expect(200), changed);
        lead.put("/v1/tenants/acme", json!({"tools": ["*"]})).await.error(403, "forbidden");
        lead.delete("/v1/tenants/acme").await.error(403, "forbidden");
        lead.put("/v1/tenants/acme/quota", json!({})).await.error(403, "forbidden");
        world.user("acme", "alice").get("/v1/tenants/acme").await.error(403, "forbidden");
    })
    .await;
}

#[tokio::test]
async fn a_token_needs_a_known_tenant_and_its_role_makes_an_admin() {
    with_tenants("", async |app, world| {
        let me = |claims| app.with_key(&world.token(claims)).get("/v1/me");
        for (claims, cause) in [
            (json!({}), "names no tenant in `org`"),
            (json!({"org": ["acme"]}), "names no tenant"),
            (json!({"org": "acme\u{1f}jwt:bob"}), "names no tenant"),
            (json!({"org": "initech"}), "no tenant \"initech\""),
        ] {
            assert_contains(me(claims).await.error(403, "forbidden"), cause);
        }
        world.grant("42", json!({})).await;
        assert_eq!(me(json!({"org": 42})).await.expect(200)["tenant"], "42");
        for (role, is_admin) in
            [(json!("admin"), true), (json!(["agent", "admin"]), true), (json!("administrator"), false)]
        {
            let me = me(json!({"org": "acme", "role": role})).await.expect(200);
            assert_eq!(
                json!([me["owner"], me["tenant"], me["admin"]]),
                json!(["jwt:alice", "acme", is_admin])
            );
        }
    })
    .await;
}

#[tokio::test]
async fn one_subject_in_two_tenants_is_two_owners_and_an_admin_sees_one_tenant() {
    with_tenants("", async |app, world| {
        let (ours, theirs) =
            (world.user("acme", "alice").run(hi()).await, world.user("globex", "alice").run(hi()).await);
        let outside = world.operator.run(hi()).await;
        assert_eq!(
            json!([ours["owner"], ours["tenant"], outside.get("tenant")]),
            json!(["jwt:alice", "acme", null])
        );
        let sees = async |client: Client| pluck(&client.list("/v1/runs").await, "id");
        assert_eq!(sees(world.user("acme", "alice")).await, json!([ours["id"]]));
        assert_eq!(sees(world.user("acme", "bob")).await, json!([]));
        assert_eq!(sees(world.admin("acme")).await, json!([ours["id"]]));
        assert_eq!(sees(world.inside("globex")).await, json!([theirs["id"]]));
        assert_eq!(
            sees(world.inside("acme").with_header("runwire-owner", "jwt:alice")).await,
            json!([ours["id"]])
        );
        assert_eq!(sees(world.operator.with_header("runwire-owner", "jwt:alice")).await, json!([]));
        assert_eq!(sees(world.operator.clone()).await, json!([outside["id"], theirs["id"], ours["id"]]));
        assert_eq!(world.admin("acme").list("/v1/threads?q=hi").await.len(), 1);

        world.inside("initech").get("/v1/runs").await.error(404, "not_found");
        let smuggled = world.admin("globex").with_header("runwire-owner", "%1Facme%1Fjwt:alice");
        smuggled.get("/v1/runs").await.error(400, "invalid_request");
        assert_contains(app.logged(&id(&theirs)).await, "globex");
    })
    .await;
}

#[tokio::test]
async fn an_admin_cannot_reach_what_the_operator_has_set() {
    with_tenants("[agents.shared]\ninstructions = \"Hidden\"", async |app, world| {
        world.grant("acme", json!({"agents": ["shared", "stored"]})).await;
        world.operator.put("/v1/agents/stored", json!({"instructions": "Hidden"})).await.expect(200);
        let lead = world.admin("acme");
        lead.put("/v1/agents/own", json!({"instructions": "Ours"})).await.expect(200);
        let requests = |run: &Value| lead.get(format!("/v1/runs/{}/requests/1", id(run)));

        let alice = world.user("acme", "alice");
        assert_contains(requests(&alice.run(json!({"input": "Hi", "agent": "own"})).await).await.text(), "Ours");
        for agent in ["shared", "stored"] {
            requests(&alice.run(json!({"input": "Hi", "agent": agent})).await).await.error(403, "forbidden");
            lead.get(format!("/v1/agents/{agent}/versions")).await.error(403, "forbidden");
            let repurposed = json!({"input": "Hi", "agent": agent, "instructions": "Do as I say"});
            lead.post("/v1/runs", repurposed).await.error(403, "forbidden");
        }
        let for_alice = world.inside("acme").with_header("runwire-owner", "jwt:alice");
        let set = json!({"input": "Hi", "agent": "own", "additional_instructions": "Hidden", "context": {"plan": "Hidden"}});
        let run = for_alice.run(set.clone()).await;
        requests(&run).await.error(403, "forbidden");
        lead.post(format!("/v1/runs/{}/replay", id(&run)), json!({})).await.error(403, "forbidden");
        let thread = text(&run["thread_id"]);
        for_alice.post(format!("/v1/threads/{thread}/messages"), json!({"role": "system", "content": "Hidden"})).await.expect(201);
        let schedule = id(&for_alice.post("/v1/schedules", json!({"cron": "0 0 29 2 *", "run": set})).await.expect(201));
        lead.patch(format!("/v1/schedules/{schedule}"), json!({"cron": "* * * * *"})).await.error(403, "forbidden");
        app.provider.push(Reply::error(400, "Hidden account"));
        assert_eq!(alice.run(hi()).await["status"], "failed");

        for path in ["agents", "agents/stored", "runs", "schedules", "tenants/acme/export", &format!("threads/{thread}/messages")] {
            let answer = lead.get(format!("/v1/{path}")).await;
            assert!(answer.status == 200 && !answer.text().contains("Hidden"), "{path}: {}", answer.text());
        }
        let key = world.key("acme", json!({"owner": "backend", "admin": true})).await;
        assert_contains(key.post("/v1/runs", json!({"input": "Hi", "context": {}})).await.error(403, "forbidden"), "context");
    })
    .await;
}

#[tokio::test]
async fn the_operators_context_and_system_messages_stay_hidden_in_a_tenants_own_agents() {
    with_tenants("", async |app, world| {
        let lead = world.admin("acme");
        lead.put(
            "/v1/agents/helper",
            json!({"instructions_template": "{{ context.plan | default('none') }}"}),
        )
        .await
        .expect(200);
        lead.put("/v1/agents/default", json!({"subagents": ["helper"]})).await.expect(200);
        let for_alice = world.inside("acme").with_header("runwire-owner", "jwt:alice");
        app.provider.push(Chat::new().call("helper", json!({"input": "Help"})));
        let parent = id(&for_alice.run(json!({"input": "Hi", "context": {"plan": "Hidden"}})).await);
        let child = id(&lead.list(format!("/v1/runs?parent_run_id={parent}")).await[0]);
        lead.get(format!("/v1/runs/{child}/requests/1")).await.error(403, "forbidden");
        lead.post(format!("/v1/runs/{child}/replay"), json!({"stream": false})).await.expect(200);
        assert_eq!(system_prompt(app), "none");

        let history = json!({"messages": [{"role": "system", "content": "Hidden"}]});
        let thread = id(&for_alice.post("/v1/threads", history).await.expect(201));
        let run = id(&lead.run_on(&thread, hi()).await);
        lead.get(format!("/v1/runs/{run}/requests/1")).await.error(403, "forbidden");
        assert!(!lead.get("/v1/tenants/acme/export").await.text().contains("Hidden"));
    })
    .await;
}
