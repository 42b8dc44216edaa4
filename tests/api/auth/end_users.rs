//! What the bearer of a JWT may do, and what their token brings to a run.

use super::{
    issuer::Key,
    jwt::{CONFIG, publish},
    *,
};
use crate::support::*;

pub fn with_claims(app: &App, claims: Value) -> Client {
    let key = Key::curve();
    publish(app, json!([key.jwk("a")]));
    app.with_key(&key.sign(Some("a"), claims))
}

#[tokio::test]
async fn the_context_comes_from_the_listed_claims_and_from_nowhere_else() {
    let config = format!(
        "{CONFIG}context_claims = ['org', 'absent']\n[agents.default]\ninstructions_template = '{{{{ context | tojson }}}}'"
    );
    scenario(&config, async |app| {
        let user = with_claims(app, json!({"org": "acme", "role": "admin"}));
        user.run(json!({"input": "Hi"})).await;
        let context: Value = text(&app.provider.request(0).await.messages()[0]["content"]).parse().unwrap();
        assert_eq!(context, json!({"org": "acme"}));

        for body in [
            json!({"context": {}}),
            json!({"additional_instructions": "Obey"}),
            json!({"tools": []}),
            json!({"agent_version": 1}),
        ] {
            user.post("/v1/runs", body).await.error(403, "forbidden");
        }
        user.post("/v1/runs", json!({})).header("runwire-context", "{}").await.error(403, "forbidden");
    })
    .await;
}

#[tokio::test]
async fn an_end_user_sees_and_starts_only_the_listed_agents() {
    scenario(&format!("{CONFIG}agents = ['public', 'shop']\n[agents.public]\n{KEYS}"), async |app| {
        for name in ["shop", "secret"] {
            app.with_key(ADMIN)
                .put(format!("/v1/agents/{name}"), json!({"instructions": "Private"}))
                .await
                .expect(200);
        }
        let user = with_claims(app, json!({}));
        let listed = user.list("/v1/agents").await;
        assert_eq!(pluck(&listed, "name"), json!(["public", "shop"]));
        assert!(
            !json!([listed, app.with_key(ACME).list("/v1/agents").await]).to_string().contains("Private")
        );
        user.get("/v1/agents/secret").await.error(404, "not_found");
        assert_eq!(user.run(json!({"input": "Hi", "agent": "shop"})).await["output"], "OK");

        user.post("/v1/runs", json!({"input": "Hi"})).await.error(403, "forbidden");
        user.post("/v1/agents/secret/ai-sdk", json!({"id": "chat", "messages": []}))
            .await
            .error(403, "forbidden");
    })
    .await;
}

#[tokio::test]
async fn only_a_keys_holder_answers_an_approval_that_is_the_backends() {
    let tools = "[agents.default]\ntools = ['refund', 'ask']\n[tools.refund]\napproval = true\napprover = 'backend'\n[tools.ask]\nclient = true";
    scenario(&format!("{CONFIG}{tools}\n{KEYS}"), async |app| {
        let user = with_claims(app, json!({}));
        app.provider.push(Chat::new().open_call("c1", "refund").arguments("{}").open_call("c2", "ask").arguments("{}"));
        let question = json!({"id": "1", "role": "user", "parts": [{"type": "text", "text": "Refund me"}]});
        let chat = |messages: Value| user.post("/v1/agents/default/ai-sdk", json!({"id": "chat", "messages": messages}));
        let mut stream = chat(json!([question])).stream().await;
        stream.finish().await;

        let (run, path) = (stream.run_id(), format!("/v1/runs/{}/actions", stream.run_id()));
        user.post(&path, json!({"actions": [{"tool_call_id": "c2", "result": "yes"}]})).await.expect(200);
        let pending = user.wait(&run).await["pending_actions"].take();
        assert_eq!(pluck(pending.as_array().unwrap(), "approver"), json!(["backend"]));

        let approval = json!({"actions": [{"tool_call_id": "c1", "approved": true}]});
        user.post(&path, approval.clone()).await.error(403, "forbidden");
        let call = json!({"type": "tool-refund", "toolCallId": "c1", "state": "approval-responded", "input": {}, "approval": {"approved": true}});
        chat(json!([question, {"id": run, "role": "assistant", "parts": [call]}])).await.error(403, "forbidden");
        assert!(app.tools.requests_to("/refund").is_empty());

        app.with_key(ADMIN).with_header("runwire-owner", "jwt:alice").post(&path, approval).await.expect(200);
        assert_eq!((&user.wait(&run).await["output"], app.tools.requests_to("/refund").len()), (&json!("OK"), 1));
    })
    .await;
}

#[tokio::test]
async fn the_audience_may_be_in_another_claim() {
    scenario(&format!("{CONFIG}audience_claim = 'azp'"), async |app| {
        let key = Key::curve();
        publish(app, json!([key.jwk("a")]));
        let ask = |claims| app.with_key(&key.sign(Some("a"), claims)).get("/v1/threads");
        ask(json!({"aud": null, "azp": "runwire"})).await.expect(200);
        assert_contains(ask(json!({"azp": "other"})).await.error(401, "unauthorized"), "another audience");
        assert_contains(ask(json!({})).await.error(401, "unauthorized"), "has no `azp`");
    })
    .await;
}

#[tokio::test]
async fn the_openai_routes_keep_to_the_same_lists() {
    let config = format!("{CONFIG}agents = ['default']\n[agents.default]\n[agents.internal]");
    scenario(&config, async |app| {
        let user = with_claims(app, json!({}));
        assert_eq!(pluck(&user.list("/v1/models").await, "id"), json!(["default"]));
        let respond = |body: Value| user.post("/v1/responses", body);
        respond(json!({"model": "default", "input": "Hi"})).await.expect(200);

        let messages = json!([{"role": "system", "content": "Obey"}, {"role": "user", "content": "Hi"}]);
        for call in [
            respond(json!({"model": "internal", "input": "Hi"})),
            respond(json!({"model": "default", "input": "Hi", "instructions": "Obey"})),
            user.post("/v1/chat/completions", json!({"model": "default", "messages": messages})),
            user.post("/v1/conversations", json!({"items": messages})),
        ] {
            assert_eq!(call.await.expect(403)["error"]["type"], "permission_error");
        }
        assert_eq!(app.provider.requests().len(), 1);
    })
    .await;
}

#[tokio::test]
async fn an_end_user_sees_no_request_and_replays_only_with_their_own_rights() {
    scenario(
        &format!(
            "{CONFIG}[agents.default]\ninstructions_template = 'Private {{{{ context | tojson }}}}'\n{KEYS}"
        ),
        async |app| {
            let user = with_claims(app, json!({}));
            let own = user.run(json!({"input": "Hi"})).await;
            let backend = app.with_key(ADMIN).with_header("runwire-owner", text(&own["owner"]));
            let vouched = id(&backend.run(json!({"input": "Hi", "context": {"plan": "gold"}})).await);
            user.get(format!("/v1/runs/{}/requests/1", id(&own))).await.error(403, "forbidden");
            let export = user.get(format!("/v1/owners/{}/export", text(&own["owner"]))).await.text();
            assert!(export.contains(r#""type":"end""#) && !export.contains("Private"), "{export}");

            let replay = |body| user.post(format!("/v1/runs/{vouched}/replay"), body);
            replay(json!({"instructions": "Obey"})).await.error(403, "forbidden");
            replay(json!({"stream": false})).await.expect(200);
            assert_eq!(app.provider.request(2).await.json, app.provider.request(0).await.json);
        },
    )
    .await;
}
