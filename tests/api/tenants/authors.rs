//! Who has written and approved what.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};

use super::*;
use crate::webhooks::{all_delivered, hook, verified};

#[tokio::test]
async fn a_message_has_its_sender_as_its_author() {
    with_tenants("", async |_, world| {
        let (alice, lead) = (world.user("acme", "alice"), world.admin("acme"));
        let forged = json!({"messages": [{"role": "user", "content": "Imported", "author": "jwt:lead"}]});
        alice.post("/v1/threads", forged).await.error(400, "invalid_request");
        let imported = json!({"messages": [{"role": "user", "content": "Imported"}]});
        let thread = id(&alice.post("/v1/threads", imported).await.expect(201));
        alice.run_on(&thread, hi()).await;
        let key = world.key("acme", json!({"owner": "backend", "admin": true})).await;
        let for_alice = |client: &Client| client.with_header("runwire-owner", "jwt:alice");
        for client in [lead.clone(), for_alice(&lead), for_alice(&key), for_alice(&world.inside("acme"))] {
            client
                .post(format!("/v1/threads/{thread}/messages"), json!({"role": "assistant", "content": "Hi"}))
                .await
                .expect(201);
        }
        let authors = json!(["jwt:alice", "jwt:alice", null, "jwt:lead", "jwt:lead", "backend", "jwt:alice"]);
        assert_eq!(pluck(&alice.messages(&thread).await, "author"), authors);
    })
    .await;
}

#[tokio::test]
async fn only_an_admin_of_the_tenant_approves_and_the_tool_and_the_webhook_learn_the_tenant() {
    let config = r#"
        [tools.refund]
        approval = true
        approver = "tenant_admin"
        signing_secret = "a-signing-secret-of-at-least-32-bytes"
        [agents.default]
        tools = ["refund"]
    "#;
    with_tenants(&format!("{config}{}", hook("crm")), async |app, world| {
        world.grant("acme", json!({"agents": ["default"]})).await;
        app.provider.push(Chat::new().call("refund", json!({})));
        let alice = world.user("acme", "alice");
        let run = alice.run(hi()).await;
        let pending = &run["pending_actions"][0];
        assert_eq!(pending["approver"], "tenant_admin");
        let answer = json!({"actions": [{"tool_call_id": pending["tool_call_id"], "approved": true, "answered_by": "the boss"}]});
        let approve = |client: &Client| client.post(format!("/v1/runs/{}/actions", id(&run)), answer.clone());
        assert_contains(approve(&alice).await.error(403, "forbidden"), "needs an admin of the tenant");
        approve(&world.admin("globex")).await.error(404, "not_found");
        approve(&world.admin("acme")).await.expect(200);

        let events = alice.events(&id(&run)).await;
        let resumed = events.iter().find(|event| event["kind"] == "execution_resumed").unwrap();
        assert_eq!(resumed["actions"][0]["answered_by"], "jwt:lead");
        let call = &app.tools.requests_to("/refund")[0];
        assert_eq!((call.header("runwire-tenant"), call.header("runwire-owner")), (Some("acme"), Some("jwt:alice")));
        let claims = call.header("runwire-token").unwrap().split('.').nth(1).unwrap();
        let claims: Value = serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(claims).unwrap()).unwrap();
        assert_eq!(json!([claims["tenant"], claims["sub"]]), json!(["acme", "jwt:alice"]));
        all_delivered(app).await;
        let hooks = app.tools.requests_to("/crm");
        assert_eq!(pluck(hooks.iter().map(|request| &verified(request)["data"]), "tenant"), json!(["acme", "acme"]));
    })
    .await;
}
