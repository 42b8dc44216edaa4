//! A tenant's quota, usage, turn among others, and own keys for providers.

use super::*;

const OWN_KEYS: &str = r#"
    [providers.mock]
    api_key = "the-operators-key"
    credential = "mock"
"#;

async fn set_quota(world: &World, quota: Value) {
    world.operator.put("/v1/tenants/acme/quota", quota).await.expect(200);
}

#[tokio::test]
async fn a_quota_holds_for_all_of_a_tenants_users_together_and_usage_groups_by_tenant() {
    with_tenants("", async |app, world| {
        app.provider.respond(|_| Chat::new().text("OK").usage(40, 20));
        set_quota(world, json!({"tokens_per_day": 100})).await;
        for user in ["alice", "bob"] {
            world.user("acme", user).run(hi()).await;
        }
        let refusal = world.user("acme", "carol").post("/v1/runs", hi()).await.error(429, "quota_exceeded");
        assert_contains(refusal, "this tenant's tokens_per_day");
        world.user("globex", "alice").run(hi()).await;
        world.operator.run(hi()).await;

        let lead = world.admin("acme");
        assert_eq!(lead.get("/v1/tenants/acme/quota").await.expect(200)["tokens_today"], 120);
        let rows = world.operator.list("/v1/usage?group_by=tenant").await;
        assert_eq!(
            (pluck(&rows, "tenant"), pluck(&rows, "total_tokens")),
            (json!(["acme", "globex", null]), json!([120, 60, 60]))
        );
        assert_eq!(
            pluck(&lead.list("/v1/usage?group_by=owner").await, "owner"),
            json!(["jwt:alice", "jwt:bob"])
        );
        assert_eq!(world.operator.list("/v1/usage").await[0]["total_tokens"], 240);
    })
    .await;
}

#[tokio::test]
async fn a_run_stops_when_others_have_spent_the_tenants_quota() {
    with_tenants("[tools.orders]\n[agents.default]\ntools = [\"orders\"]", async |app, world| {
        world.grant("acme", json!({"agents": ["default"]})).await;
        set_quota(world, json!({"tokens_per_day": 10_000})).await;
        let gate = Gate::new();
        app.tools.on("/orders", gate.holding(Reply::text("none")));
        app.provider.push(Chat::new().call("orders", json!({})).usage(1, 1));
        let alice = world.user("acme", "alice");
        let run = alice.start(json!({"input": "Hi"})).await.run_id();
        gate.reached().await;
        app.provider.push(Chat::new().text("OK").usage(10_000, 1));
        world.user("acme", "bob").run(hi()).await;
        gate.open();
        assert_eq!(alice.wait(&run).await["stop_reason"], "budget");
        assert_eq!(app.provider.requests().len(), 2);
    })
    .await;
}

#[tokio::test]
async fn stored_bytes_count_for_the_tenant_and_an_admin_sets_quotas_within_it() {
    with_tenants("[quota]\nactive_runs = 5", async |_, world| {
        set_quota(world, json!({"stored_bytes": 100_000})).await;
        let upload = async |tenant, user| {
            crate::files::upload(&world.user(tenant, user), "a.txt", "text/plain", &[b'a'; 60_000]).await
        };
        upload("acme", "alice").await.expect(201);
        assert_contains(upload("acme", "bob").await.error(429, "quota_exceeded"), "tenant's stored_bytes");
        upload("globex", "bob").await.expect(201);

        let set = |quota| world.admin("acme").put("/v1/owners/jwt:alice/quota", quota);
        assert_eq!(
            set(json!({"stored_bytes": 70_000, "active_runs": 5})).await.expect(200)["stored_bytes"],
            70_000
        );
        assert_contains(
            set(json!({"stored_bytes": 100_001})).await.error(403, "forbidden"),
            "at most 100000",
        );
        assert_contains(set(json!({"active_runs": 6})).await.error(403, "forbidden"), "at most 5");
    })
    .await;
}

async fn start(world: &World, tenant: &str, user: &str) -> String {
    let body = json!({"input": format!("{tenant} {user}"), "background": true});
    id(&world.user(tenant, user).post("/v1/runs", body).await.expect(202))
}

#[tokio::test]
async fn a_tenants_active_runs_hold_across_nodes() {
    with_tenants("", async |app, world| {
        set_quota(world, json!({"active_runs": 2})).await;
        let other = app.add_node().await;
        let gate = Gate::new();
        app.provider.respond(gate.holding(Chat::new().text("OK")));
        let runs = together((0..8).map(async |index| {
            let node = if index % 2 == 0 { Client::clone(app) } else { Client::clone(&other) };
            let user = node.with_key(&world.token(json!({"org": "acme", "sub": index.to_string()})));
            id(&user.post("/v1/runs", json!({"input": "Hi", "background": true})).await.expect(202))
        }))
        .await;
        start(world, "globex", "alice").await;
        gate.reached_by(3).await;
        assert_eq!(world.admin("acme").list("/v1/runs?status=queued").await.len(), 6);
        gate.open();
        for run in runs {
            assert_eq!(world.operator.wait(&run).await["status"], "completed");
        }
    })
    .await;
}

#[tokio::test]
async fn places_go_round_tenants_and_then_their_owners() {
    with_tenants("[limits]\nactive_runs = 1", async |app, world| {
        let gate = Gate::new();
        app.provider.push(Chat::new().gate(&gate).text("OK"));
        world.operator.post("/v1/runs", json!({"input": "first", "background": true})).await.expect(202);
        gate.reached().await;
        for (tenant, user) in
            [("acme", "a"), ("acme", "a"), ("acme", "b"), ("acme", "c"), ("globex", "a"), ("globex", "a")]
        {
            start(world, tenant, user).await;
        }
        gate.open();
        app.provider.request(6).await;
        let order =
            pluck(app.provider.requests()[1..].iter().map(|request| request.last_message()), "content");
        assert_eq!(order, json!(["acme a", "globex a", "acme b", "globex a", "acme c", "acme a"]));
    })
    .await;
}

#[tokio::test]
async fn a_provider_gets_the_tenants_own_key_and_never_the_operators() {
    with_tenants(
        &format!("{OWN_KEYS}\n[tools.orders]\n[agents.default]\ntools = [\"orders\"]"),
        async |app, world| {
            world.grant("acme", json!({"agents": ["default"]})).await;
            let (lead, alice, path) =
                (world.admin("acme"), world.user("acme", "alice"), "/v1/tenants/acme/credentials/mock");
            assert_contains(
                alice.post("/v1/runs", hi()).await.error(400, "invalid_request"),
                "credentials/mock",
            );
            lead.put("/v1/tenants/acme/credentials/other", json!({"token": "key"}))
                .await
                .error(404, "not_found");
            let stored = lead.put(path, json!({"token": "acmes-own-key"})).await.expect(200);
            assert_eq!(lead.list("/v1/tenants/acme/credentials").await, [stored]);

            app.provider.push(Reply::error(401, "wrong key: acmes-own-key"));
            let failed = id(&alice.run(hi()).await);
            assert!(!json!(world.operator.events(&failed).await).to_string().contains("acmes-own-key"));
            world.operator.run(hi()).await;

            // The key is deleted between two calls of one run.
            let gate = Gate::new();
            app.tools.on("/orders", gate.holding(Reply::text("none")));
            app.provider.push(Chat::new().call("orders", json!({})));
            let run = alice.start(json!({"input": "Hi"})).await.run_id();
            gate.reached().await;
            assert_eq!(
                app.db.count("runwire.credentials WHERE position('acmes-own-key' IN sealed) > 0").await,
                0
            );
            lead.delete(path).await.expect(204);
            gate.open();
            assert_eq!(alice.wait(&run).await["status"], "failed");

            let requests = app.provider.requests();
            let keys =
                Vec::from_iter(requests.iter().map(|request| request.header("authorization").unwrap()));
            assert_eq!(keys, ["Bearer acmes-own-key", "Bearer the-operators-key", "Bearer acmes-own-key"]);
            assert!(!app.log().contains("acmes-own-key"));
        },
    )
    .await;
}

#[tokio::test]
async fn one_tenants_rate_limit_does_not_hold_up_another() {
    with_tenants(&format!("{OWN_KEYS}\nrate_limit_wait_secs = 3600"), async |app, world| {
        for tenant in ["acme", "globex"] {
            world
                .operator
                .put(format!("/v1/tenants/{tenant}/credentials/mock"), json!({"token": tenant}))
                .await
                .expect(200);
        }
        app.provider.push(Reply::error(429, "slow down").header("retry-after", "50"));
        let mut limited = world.user("acme", "alice").start(json!({"input": "Hi"})).await.unaudited();
        assert!(limited.until("llm_retry").await["delay_ms"].as_u64() > Some(40_000));
        let waiting = start(world, "acme", "bob").await;
        assert_eq!(world.user("globex", "alice").run(hi()).await["status"], "completed");
        assert_eq!(app.provider.requests().len(), 2);
        for run in [limited.run_id(), waiting] {
            world.operator.cancel(&run).await;
        }
    })
    .await;
}
