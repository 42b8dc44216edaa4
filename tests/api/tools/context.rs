//! How a tool learns whom it serves: headers, `_meta` and the signed token.

use jsonwebtoken::{DecodingKey, Validation};
use sha2::{Digest, Sha256};

use super::*;
use crate::mcp::fake::*;

const SECRET: &str = "a-signing-secret-0123456789abcdef";

fn context() -> Value {
    json!({"customer": "Zoë 100%\r\nX-Admin: 1", "seats": 3})
}

/// Checks all that a tool would, and returns the token's `context`.
fn verified_context(request: &Request, run: &Value, tool: &str) -> Value {
    let token = request.header("runwire-token").unwrap();
    let key = DecodingKey::from_secret(SECRET.as_bytes()).unwrap();
    let mut claims: Value = jsonwebtoken::decode(token, &key, &Validation::default()).unwrap().claims;
    let hash: Vec<_> = Sha256::digest(&request.body).iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(claims["body_sha256"], hash.concat());
    assert_eq!([&claims["sub"], &claims["tool"]], ["default", tool]);
    assert_eq!([&claims["run_id"], &claims["thread_id"]], [&run["id"], &run["thread_id"]]);
    assert_eq!(claims["exp"].as_u64().unwrap() - claims["iat"].as_u64().unwrap(), 300);
    claims["context"].take()
}

#[tokio::test]
async fn an_http_tool_gets_the_context_in_a_header_and_signed() {
    let config = format!(
        "[agents.default]\ntools = ['signed', 'plain']\n[tools.plain]\n[tools.signed]\nsigning_secret = '{SECRET}'"
    );
    scenario(&config, async |app| {
        let arguments = json!({"context": {"customer": "another"}});
        app.provider.push(Chat::new().call("signed", arguments.clone()).call("plain", arguments));
        let run = app.run(json!({"input": "Go", "context": context()})).await;

        let (signed, plain) = (&app.tools.requests_to("/signed")[0], &app.tools.requests_to("/plain")[0]);
        assert_eq!(verified_context(signed, &run, "signed"), context());
        assert_eq!(plain.header("runwire-token"), None);
        let escaped = r#"{"customer":"Zo%C3%AB%20100%25\r\nX-Admin:%201","seats":3}"#;
        assert_eq!(plain.header("runwire-context"), Some(escaped));

        app.provider.push(Chat::new().call("signed", json!({})));
        let run = app.run(json!({"input": "Go"})).await;
        let without = app.tools.request(2).await;
        assert_eq!(without.header("runwire-context"), None);
        assert_eq!(verified_context(&without, &run, "signed"), json!({}));
    })
    .await;
}

#[tokio::test]
async fn an_mcp_tool_gets_the_context_in_meta_and_signed() {
    let signing = format!("signing_secret = '{SECRET}'");
    for (transport, more) in [(Transport::Stdio, ""), (Transport::Http, &*signing)] {
        let fake = Fake::new(&["work"]).await;
        scenario(&fake.config(transport, more), async |app| {
            app.provider.push(Chat::new().call("fake__work", says("hi")));
            let run = app.run(json!({"input": "Go", "context": context()})).await;
            let events = app.events(&id(&run)).await;

            let mut meta = fake.message("tools/call", 0).await["params"]["_meta"].take();
            meta.as_object_mut().unwrap().retain(|key, _| key.starts_with("runwire/"));
            let key = format!("{}-{}", id(&run), text(&events.one("tool_result")["tool_call_id"]));
            let expected = json!({
                "runwire/owner": "default", "runwire/context": context(), "runwire/idempotency_key": key,
                "runwire/run_id": run["id"], "runwire/thread_id": run["thread_id"],
            });
            assert_eq!(meta, expected);
            if transport == Transport::Http {
                let call = fake.http.requests().into_iter().find(|it| it.json["method"] == "tools/call");
                assert_eq!(verified_context(&call.unwrap(), &run, "work"), context());
            }
        })
        .await;
    }
}
