//! Keys that the API makes, and blocks.

use super::*;

#[tokio::test]
async fn a_key_is_shown_once_is_stored_as_a_hash_and_belongs_to_its_makers_tenant() {
    with_tenants("", async |app, world| {
        let other = app.add_node().await;
        other.with_key(&world.token(json!({"org": "acme"}))).get("/v1/me").await.expect(200);
        let lead = world.admin("acme");
        let mut made = lead.post("/v1/keys", json!({"owner": "billing"})).await.expect(201);
        let key = made.as_object_mut().unwrap().remove("key").unwrap();
        let me = other.with_key(text(&key)).get("/v1/me").await.expect(200);
        assert_eq!(json!([me["owner"], me["tenant"], me["admin"]]), json!(["billing", "acme", false]));
        assert_eq!(lead.list("/v1/keys").await, [made.clone()]);
        assert_eq!(world.operator.list("/v1/keys").await, [made]);

        let (start, secret) = text(&key).rsplit_once('_').unwrap();
        assert!(!app.db.column("SELECT k::text FROM runwire.keys k").await[0].contains(secret));
        assert!(!app.log().contains(secret));
        app.with_key(&format!("{start}_{}", "0".repeat(64))).get("/v1/me").await.error(401, "unauthorized");
        app.with_key(text(&key)).post("/v1/keys", json!({"owner": "more"})).await.error(403, "forbidden");
        for body in [
            json!({"owner": ""}),
            json!({"owner": "jwt:alice"}),
            json!({"owner": "ops"}),
            json!({"owner": "old", "expires_at": "2020-01-01T00:00:00Z"}),
        ] {
            lead.post("/v1/keys", body).await.error(400, "invalid_request");
        }
    })
    .await;
}

#[tokio::test]
async fn a_key_has_only_its_agents_and_ends_at_its_expiry() {
    with_tenants("", async |app, world| {
        for name in ["help-desk", "payroll"] {
            world.admin("acme").put(format!("/v1/agents/{name}"), json!({})).await.expect(200);
        }
        let key = world.key("acme", json!({"owner": "desk", "admin": true, "agents": ["help-*"]})).await;
        assert_eq!(pluck(&key.list("/v1/agents").await, "name"), json!(["help-desk"]));
        key.post("/v1/runs", json!({"input": "Hi", "agent": "payroll"})).await.error(403, "forbidden");
        assert!(!key.get("/v1/tenants/acme/export").await.text().contains("payroll"));
        key.delete("/v1/agents/payroll").await.error(403, "forbidden");
        key.post("/v1/keys", json!({"owner": "wider", "agents": ["*"]})).await.error(403, "forbidden");
        assert_eq!(
            key.post("/v1/keys", json!({"owner": "same"})).await.expect(201)["agents"],
            json!(["help-*"])
        );

        let until = json!({"owner": "contractor", "admin": true, "expires_at": "2999-01-01T00:00:00.000Z"});
        let contractor =
            app.with_key(text(&world.operator.post("/v1/keys", until.clone()).await.expect(201)["key"]));
        assert_eq!(
            contractor.post("/v1/keys", json!({"owner": "heir"})).await.expect(201)["expires_at"],
            until["expires_at"]
        );
        key.post("/v1/keys", until).await.error(400, "invalid_request");

        let soon = (chrono::Utc::now() + Duration::from_secs(2)).to_rfc3339();
        let brief =
            world.operator.post("/v1/keys", json!({"owner": "brief", "expires_at": soon})).await.expect(201);
        let brief = app.with_key(text(&brief["key"]));
        eventually("the expiry", async || brief.get("/v1/me").await.text().contains("has expired")).await;
    })
    .await;
}

/// Opens a thread's streams with `client` and with a ticket, has `revoke` called on another node, and checks that all end.
async fn assert_locked_out(app: &App, secret: &str, status: u16, revoke: impl AsyncFnOnce()) {
    let other = app.add_node().await;
    let client = other.with_key(secret);
    let events = format!("/v1/threads/{}/events", client.thread().await);
    let ticket = client.post(events.replace("events", "tickets"), json!({})).await.expect(201);
    let ticketed = format!("{events}?ticket={}", text(&ticket["ticket"]));
    let streams = [client.get(&events).stream().await, other.get(&ticketed).stream().await];

    revoke().await;
    assert_eq!(app.with_key(secret).get("/v1/me").await.status, status);
    for mut stream in streams {
        stream.finish().await;
    }
    assert_eq!(client.get("/v1/me").await.status, status);
    other.get(&ticketed).await.error(401, "unauthorized");
}

#[tokio::test]
async fn deleting_a_key_ends_its_streams_and_tickets_on_every_node_and_pauses_its_schedules() {
    with_tenants("", async |app, world| {
        let lead = world.admin("acme");
        let made = lead.post("/v1/keys", json!({"owner": "billing"})).await.expect(201);
        let schedule = json!({"cron": "0 0 29 2 *", "run": {"input": "Hi"}});
        app.with_key(text(&made["key"])).post("/v1/schedules", schedule).await.expect(201);
        let delete = || lead.delete(format!("/v1/keys/{}", id(&made)));
        assert_locked_out(app, text(&made["key"]), 401, async || _ = delete().await.expect(204)).await;
        delete().await.error(404, "not_found");
        assert_contains(text(&lead.list("/v1/schedules").await[0]["paused_reason"]), "has been deleted");
    })
    .await;
}

#[tokio::test]
async fn a_block_locks_one_user_out_on_every_node_until_it_is_lifted() {
    with_tenants("", async |app, world| {
        let (lead, block) = (world.admin("acme"), "/v1/owners/jwt:alice/block");
        let token = world.token(json!({"org": "acme"}));
        assert_locked_out(app, &token, 403, async || _ = lead.put(block, json!({})).await.expect(204)).await;
        assert_eq!(lead.get(block).await.expect(200), json!({"blocked": true}));
        world
            .inside("acme")
            .with_header("runwire-owner", "jwt:alice")
            .get("/v1/me")
            .await
            .error(403, "forbidden");
        world.user("globex", "alice").get("/v1/me").await.expect(200);
        lead.put("/v1/owners/jwt:lead/block", json!({})).await.error(400, "invalid_request");

        lead.delete(block).await.expect(204);
        assert_eq!(app.with_key(&token).list("/v1/threads").await.len(), 1);
    })
    .await;
}

#[tokio::test]
async fn a_node_that_cannot_read_the_changes_lets_no_stored_key_in() {
    with_tenants("", async |app, world| {
        let made = world.admin("acme").post("/v1/keys", json!({"owner": "billing"})).await.expect(201);
        let proxy = Proxy::to_postgres(&app.db).await;
        let cut_off = app.add_node_with(|launch| launch.env("DATABASE_URL", app.db.url_via(&proxy))).await;
        let client = cut_off.with_key(text(&made["key"]));
        client.get("/v1/me").await.expect(200);
        proxy.refuse();
        world.admin("acme").delete(format!("/v1/keys/{}", id(&made))).await.expect(204);
        eventually("a refusal", async || client.get("/v1/me").await.status == 503).await;
        proxy.restore();
        eventually("the deletion", async || client.get("/v1/me").await.status == 401).await;
    })
    .await;
}

#[tokio::test]
async fn a_schedule_fires_in_its_tenant_unless_its_owner_is_blocked() {
    with_tenants("", async |app, world| {
        let lead = world.admin("acme");
        lead.put("/v1/agents/default", json!({"instructions": "Ours"})).await.expect(200);
        let key = world.key("acme", json!({"owner": "billing"})).await;
        let schedule = json!({"cron": "0 0 29 2 *", "run": {"input": "Hi"}});
        for maker in
            [&key, &lead, &world.inside("acme"), &world.user("acme", "alice"), &world.user("acme", "mallory")]
        {
            maker.post("/v1/schedules", schedule.clone()).await.expect(201);
        }
        let for_alice = lead.with_header("runwire-owner", "jwt:alice").post("/v1/schedules", schedule).await;
        assert_contains(for_alice.error(403, "forbidden"), "use a key");
        lead.put("/v1/owners/jwt:mallory/block", json!({})).await.expect(204);

        app.db.execute("UPDATE runwire.schedules SET next_run_at = now()").await;
        eventually("the pause", async || lead.list("/v1/schedules").await[0]["paused"] == true).await;
        assert_eq!(app.provider.request(3).await.messages()[0]["content"], "Ours");
        let mut owners =
            Vec::from_iter(lead.list("/v1/runs").await.iter().map(|run| text(&run["owner"]).to_owned()));
        owners.sort();
        assert_eq!(owners, ["billing", "jwt:alice", "jwt:lead", "ops"]);
    })
    .await;
}
