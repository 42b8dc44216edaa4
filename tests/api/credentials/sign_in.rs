//! Runwire's own code flow. MCP's conformance suite covers the many forms of discovery.

use std::collections::HashMap;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use sha2::{Digest, Sha256};
use url::Url;

use super::{ADMIN, KEY, as_owner, grant};
use crate::{
    actions::{answer, approve},
    hooks::dump,
    mcp::fake::{Fake, Transport, says},
    support::*,
    tools::{assert_error, offered},
};

const PUBLIC_URL: &str = "https://agents.example.com";
const CRM: &str = r#"
    [agents.default]
    tools = ["contacts", "export"]
    subagents = ["helper"]
    [agents.helper]
    tools = ["contacts"]
    [tools.contacts]
    credential = "crm"
    [tools.export]
    credential = "crm"
    deferred = true
    [credentials.crm]
    authorization_url = "https://crm.example.com/authorize?prompt=consent"
    token_url = "@TOOLS@/token"
    client_id = "runwire"
    scopes = ["read"]
"#;

fn open_setup(config: &str) -> Setup {
    Setup::new(&format!("[server]\npublic_url = \"{PUBLIC_URL}\"\n{config}"))
        .env("RUNWIRE_ENCRYPTION_KEY", KEY)
        .env("RUST_LOG", "debug")
}

fn setup(config: &str) -> Setup {
    open_setup(config).env("RUNWIRE_API_KEY", ADMIN)
}

type Fields = HashMap<String, String>;

fn fields(encoded: &[u8]) -> Fields {
    url::form_urlencoded::parse(encoded).into_owned().collect()
}

/// The query of the address that a browser is sent on to.
fn redirect(response: &Response) -> Fields {
    assert_eq!(response.status, 303, "{}", response.text());
    fields(Url::parse(response.header("location").unwrap()).unwrap().query().unwrap().as_bytes())
}

async fn paused(app: &App, client: &Client, calls: Chat) -> Value {
    app.provider.push(calls);
    let run = client.run(json!({"input": "Go"})).await;
    assert_eq!(run["pending_actions"][0]["type"], "authorization", "{run}");
    run
}

fn link(run: &Value) -> &str {
    text(&run["pending_actions"][0]["url"]).strip_prefix(PUBLIC_URL).unwrap()
}

/// Where the service sends the browser back to.
fn callback(asked: &Fields, answer: &str) -> String {
    format!("{}?state={}&{answer}", asked["redirect_uri"].strip_prefix(PUBLIC_URL).unwrap(), asked["state"])
}

fn confirm(client: &Client, page: &Fields) -> Call {
    client.post(
        format!("/v1/credentials/{}/confirm", page["credential"]),
        json!({"confirmation": page["confirmation"]}),
    )
}

/// Opens a run's link in a browser that has no key, consents, and returns what was asked and the page's query.
async fn consent(browser: &Client, run: &Value) -> (Fields, Fields) {
    let asked = redirect(&browser.get(link(run)).await);
    let page = redirect(&browser.get(callback(&asked, "code=the-code")).await);
    (asked, page)
}

fn contacts() -> Chat {
    Chat::new().call("contacts", json!({}))
}

#[tokio::test]
async fn every_run_that_waits_goes_on_after_one_consent_on_any_node() {
    setup(CRM)
        .run(async |app| {
            app.tools.on("/token", |_| grant("the-access-token", "the-refresh-token"));
            let alice = as_owner(app, "alice");
            let both = paused(app, &alice, contacts().call("export", json!({}))).await;
            app.provider.push(Chat::new().call("helper", json!({"input": "Look"})));
            let parent = paused(app, &alice, contacts()).await;
            let bobs = paused(app, &as_owner(app, "bob"), contacts()).await;
            assert_eq!(
                pluck(both["pending_actions"].as_array().unwrap(), "credential"),
                json!(["crm", "crm"])
            );

            let asked = redirect(&app.get(link(&parent)).await);
            app.kill().await;
            let other = app.add_node().await;
            let page = redirect(&other.get(callback(&asked, "code=the-code")).await);
            let mut stored = dump(app).await;
            let alice = as_owner(&other, "alice");
            confirm(&alice, &page).await.expect(200);

            for run in [&both, &parent] {
                alice.follow(&id(run)).await.finish().await;
                assert_eq!(alice.get_run(&id(run)).await["status"], "completed");
            }
            assert_eq!(as_owner(&other, "bob").get_run(&id(&bobs)).await["status"], "paused");
            let calls = [app.tools.requests_to("/contacts"), app.tools.requests_to("/export")].concat();
            let bearers = Vec::from_iter(calls.iter().map(|call| call.header("authorization")));
            assert_eq!(bearers, [Some("Bearer the-access-token"); 3]);

            let traded = fields(&app.tools.requests_to("/token")[0].body);
            assert_eq!(
                asked["code_challenge"],
                BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(&traded["code_verifier"]))
            );
            assert_eq!([&asked["prompt"], &asked["scope"], &traded["code"]], ["consent", "read", "the-code"]);
            stored.extend([("a log".into(), app.log()), ("a log".into(), other.log())]);
            stored.extend(dump(app).await);
            let secrets = [
                "the-access-token",
                "the-refresh-token",
                &asked["state"],
                &page["confirmation"],
                &traded["code_verifier"],
            ];
            for (place, content) in stored {
                assert!(!secrets.iter().any(|secret| content.contains(secret)), "{place} has {content}");
            }
            other.get(link(&parent)).await.error(404, "not_found");
        })
        .await;
}

#[tokio::test]
async fn a_link_that_is_passed_on_connects_nobody_and_each_secret_works_once() {
    setup(CRM)
        .run(async |app| {
            app.tools.on("/token", |_| grant("the-victims-token", "refresh"));
            let mallory = as_owner(app, "mallory");
            let run = paused(app, &mallory, contacts()).await;
            for victim in [as_owner(app, "alice"), app.with_key(ADMIN)] {
                let (asked, page) = consent(app, &run).await;
                app.get(callback(&asked, "code=another")).await.error(404, "not_found");
                // The sender can learn a state by opening the link, and pass on the service's address instead.
                let with_state = Fields::from([
                    ("credential".into(), "crm".into()),
                    ("confirmation".into(), asked["state"].clone()),
                ]);
                confirm(&mallory, &with_state).await.error(404, "not_found");
                assert_contains(
                    confirm(&victim, &page).await.error(403, "forbidden"),
                    "begun by someone else",
                );
                confirm(&mallory, &page).await.error(404, "not_found");
            }

            let asked = redirect(&app.get(link(&run)).await);
            let (_, page) = consent(app, &run).await;
            app.db.execute("UPDATE runwire.sign_ins SET expires_at = now()").await;
            app.get(callback(&asked, "code=late")).await.error(404, "not_found");
            confirm(&mallory, &page).await.error(404, "not_found");
            assert_eq!(app.db.count("runwire.credentials").await, 0);
            assert_eq!(mallory.get_run(&id(&run)).await["status"], "paused");

            for _ in 0..25 {
                app.get(link(&run)).await;
            }
            assert_eq!(app.db.count("runwire.sign_ins WHERE stage = 'begun'").await, 20);
        })
        .await;
}

#[tokio::test]
async fn without_authentication_the_consent_is_enough_and_a_refusal_denies_the_call() {
    open_setup(CRM)
        .run(async |app| {
            let declined = paused(app, app, contacts()).await;
            let asked = redirect(&app.get(link(&declined)).await);
            assert_eq!(app.get(callback(&asked, "error=access_denied")).await.status, 200);
            let events = app.follow(&id(&declined)).await.finish().await;
            assert_error(events.one("tool_error"), "denied", "declined to connect");

            let run = paused(app, app, contacts()).await;
            app.tools
                .on("/token", |_| Reply::json(400, json!({"error": "invalid_client", "hint": "a secret"})));
            let asked = redirect(&app.get(link(&run)).await);
            let failure = app.get(callback(&asked, "code=1")).await.error(502, "sign_in_failed");
            assert!(failure.ends_with("400 Bad Request, invalid_client"), "{failure}");

            app.tools.on("/token", |_| grant("token", "refresh"));
            let asked = redirect(&app.get(link(&run)).await);
            assert_contains(app.get(callback(&asked, "code=1")).await.text(), "is connected");
            assert_eq!(app.follow(&id(&run)).await.finish().await.one("tool_result")["result"], "ok");
        })
        .await;
}

#[tokio::test]
async fn a_missing_scope_is_asked_for_beside_the_earlier_ones_three_times_at_most() {
    setup(CRM)
        .run(async |app| {
            app.tools.on("/token", |_| grant("token", "refresh"));
            let challenge = r#"Bearer error="insufficient_scope", scope="write""#;
            app.tools.on("/contacts", move |_| Reply::status(403).header("www-authenticate", challenge));
            let alice = as_owner(app, "alice");
            let mut run = paused(app, &alice, contacts()).await;
            for scope in ["read", "read write", "read write"] {
                let (asked, page) = consent(app, &run).await;
                assert_eq!(asked["scope"], scope);
                confirm(&alice, &page).await.expect(200);
                run = alice.wait(&id(&run)).await;
            }
            assert_error(
                alice.events(&id(&run)).await.one("tool_error"),
                "credential_required",
                "lacks a scope",
            );
        })
        .await;
}

/// An MCP server that takes the tokens `first` and `second`, whose authorization server is `app.tools`.
fn publish(app: &App, fake: &Fake, changes: Value) {
    fake.state.lock().tokens = Some(vec![("first", "mine"), ("second", "mine")]);
    let issuer = app.tools.url();
    let resource = json!({"resource": format!("{}/mcp", fake.http.url()), "authorization_servers": [issuer]});
    fake.http.on("/.well-known/oauth-protected-resource/mcp", move |_| Reply::json(200, resource.clone()));
    let mut server = json!({
        "issuer": issuer, "code_challenge_methods_supported": ["S256"],
        "authorization_endpoint": format!("{issuer}/authorize"), "token_endpoint": format!("{issuer}/token"),
        "registration_endpoint": format!("{issuer}/register"),
    });
    json_patch::merge(&mut server, &changes);
    app.tools.on("/.well-known/oauth-authorization-server", move |_| Reply::json(200, server.clone()));
    app.tools
        .on("/register", |_| Reply::json(201, json!({"client_id": "new", "client_secret": "its-secret"})));
}

#[tokio::test]
async fn a_sign_in_unlocks_a_servers_tools_without_approving_them_and_its_token_is_refreshed_on_another_node()
{
    let fake = Fake::new(&["work"]).await;
    setup(&fake.config(
        Transport::Http,
        "oauth = true\noauth_hosts = ['127.0.0.1']\napproval = true\nscopes = ['a']",
    ))
    .run(async |app| {
        publish(app, &fake, json!({"scopes_supported": ["offline_access"]}));
        app.tools.on("/token", |_| grant("first", "refresh"));
        let alice = as_owner(app, "alice");
        let calls = Chat::new().call("fake__credential_required", json!({})).call("fake__work", says("done"));
        let run = paused(app, &alice, calls).await;
        let (asked, page) = consent(app, &run).await;
        assert_eq!(asked["resource"], format!("{}/mcp", fake.http.url()));
        assert_eq!([&asked["scope"], &asked["prompt"]], ["a offline_access", "consent"]);
        confirm(&alice, &page).await.expect(200);

        let run = alice.wait(&id(&run)).await;
        assert_eq!(pluck(run["pending_actions"].as_array().unwrap(), "type"), json!(["approval"]));
        assert_eq!(fake.received("tools/call").len(), 0);
        app.kill().await;
        app.db.execute("UPDATE runwire.credentials SET expires_at = now(), refresh_at = now()").await;
        app.tools.on("/token", |_| grant("second", "next"));
        let alice = as_owner(&app.add_node().await, "alice");
        approve(&alice, &run).await.expect(200);

        let next = app.provider.request(1).await;
        assert_eq!(offered(&next), ["fake__mine", "fake__work"]);
        assert_contains(next.json["messages"].to_string(), "has connected their account");
        assert_eq!(next.last_message()["content"], "done");
        let refresh = app.tools.requests_to("/token").pop().unwrap();
        assert_eq!(fields(&refresh.body)["resource"], asked["resource"]);
        assert_eq!(refresh.header("authorization"), Some("Basic bmV3Oml0cy1zZWNyZXQ="));
        alice.wait(&id(&run)).await;
    })
    .await;
}

#[tokio::test]
async fn discovery_goes_only_where_the_file_allows_and_the_metadata_document_names_runwire() {
    let fake = Fake::new(&["work"]).await;
    setup(&fake.config(Transport::Http, "oauth = true"))
        .run(async |app| {
            publish(app, &fake, json!({"client_id_metadata_document_supported": true}));
            let alice = as_owner(app, "alice");
            let run = paused(app, &alice, Chat::new().call("fake__credential_required", json!({}))).await;
            assert_contains(app.get(link(&run)).await.error(502, "sign_in_failed"), "`oauth_hosts`");
            assert_eq!(app.tools.requests().len(), 0);

            let more = format!("oauth = true\nissuer = '{}'", app.tools.url());
            let config =
                format!("[server]\npublic_url = '{PUBLIC_URL}'\n{}", fake.config(Transport::Http, &more));
            let other = app.add_node_with(|launch| launch.config(app.config(&config))).await;
            let asked = redirect(&other.get(link(&run)).await);
            let document = other.get(asked["client_id"].strip_prefix(PUBLIC_URL).unwrap()).await.expect(200);
            assert_eq!(
                (&document["client_id"], &document["redirect_uris"]),
                (&json!(asked["client_id"]), &json!([asked["redirect_uri"]]))
            );
            answer(&alice, &run, json!([{"approved": false}])).await.expect(200);
            assert_eq!(alice.wait(&id(&run)).await["status"], "completed");
        })
        .await;
}

#[tokio::test]
async fn a_pages_word_that_the_user_has_signed_in_approves_nothing_else() {
    let fake = Fake::new(&["work"]).await;
    open_setup(&fake.config(Transport::Http, "oauth = true\noauth_hosts = ['127.0.0.1']\napproval = true"))
        .run(async |app| {
            publish(app, &fake, json!({}));
            app.provider.push(Chat::new().open_call("c1", "fake__work").arguments(&says("done").to_string()));
            let mut messages = vec![json!({"id": "1", "role": "user", "parts": [{"type": "text", "text": "Go"}]})];
            let chat = async |messages: &[Value]| {
                let request = app.post("/v1/agents/default/ai-sdk", json!({"id": "chat", "messages": messages}));
                let chunks = request.stream().await.unaudited().drain().await;
                move |kind: &str| chunks.iter().find(|chunk| chunk["type"] == kind).cloned().unwrap_or_default()
            };
            let chunk = chat(&messages).await;
            assert_eq!(chunk("data-action")["data"]["type"], "authorization");
            app.put("/v1/credentials/fake", json!({"token": "first"})).await.expect(200);
            let run = app.wait(text(&chunk("start")["messageId"])).await;
            assert_eq!(run["pending_actions"][0]["type"], "approval");

            let approval = json!({"id": chunk("tool-approval-request")["approvalId"], "approved": true});
            let part = json!({"type": "tool-fake__work", "toolCallId": "c1", "state": "approval-responded", "input": {}, "approval": approval});
            messages.push(json!({"id": run["id"], "role": "assistant", "parts": [{"type": "step-start"}, part]}));
            assert_eq!(chat(&messages).await("tool-approval-request")["approvalId"], "c1");
            assert_eq!(fake.received("tools/call").len(), 0);
        })
        .await;
}

#[tokio::test]
async fn an_openai_client_gets_the_rest_of_its_run_after_the_sign_in() {
    open_setup(CRM)
        .run(async |app| {
            app.provider.push(contacts());
            let first = app.post("/v1/responses", json!({"model": "default", "input": "Go"})).await.expect(200);
            let asked = first["output"].as_array().unwrap().last().unwrap();
            let action: Value = serde_json::from_str(text(&asked["arguments"])).unwrap();
            let link = text(&action["url"]).strip_prefix(PUBLIC_URL).unwrap();
            app.put("/v1/credentials/crm", json!({"token": "token"})).await.expect(200);
            let stale = app.get(link).header("accept", "text/html,*/*").await;
            assert_eq!((stale.status, &*stale.text()), (404, "This sign-in cannot go on: this link's run no longer waits for a sign-in."));

            let input = json!([{"type": "mcp_approval_response", "approval_request_id": asked["id"], "approve": true}]);
            let body = json!({"model": "default", "previous_response_id": first["id"], "input": input});
            let second = app.post("/v1/responses", body).await.expect(200);
            assert_eq!(second["output"].as_array().unwrap().last().unwrap()["content"][0]["text"], "OK");
            assert_eq!(app.list("/v1/runs").await.len(), 1);
        })
        .await;
}
