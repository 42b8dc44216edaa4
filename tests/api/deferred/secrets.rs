//! A callback's token: what it is good for, and where it must not show.

use super::*;

const ACME: &str = "acme-key-0123456789abcdef";
const GLOBEX: &str = "globex-key-0123456789abcdef";

fn keys() -> String {
    format!("[auth.keys.acme]\nkeys = ['{ACME}']\n[auth.keys.globex]\nkeys = ['{GLOBEX}']")
}

#[tokio::test]
async fn a_token_needs_no_key_and_is_good_for_its_call_alone() {
    scenario(&config(&keys()), async |app| {
        let acme = app.with_key(ACME);
        let (mut stream, callback) = waiting(app, &acme, "export").await;
        let (_, foreign) = waiting(app, &app.with_key(GLOBEX), "export").await;
        let ((path, token), (_, foreign_token)) =
            (callback.split_once('?').unwrap(), foreign.split_once('?').unwrap());

        let forged = json!({"result": "forged"});
        app.post(format!("{path}?{foreign_token}"), forged.clone()).await.error(404, "not_found");
        acme.post(path, forged).await.error(401, "unauthorized");
        app.get(format!("/v1/runs/{}?{token}", stream.run_id())).await.error(401, "unauthorized");
        post(app, &callback, json!({"result": "done"})).await;
        assert_eq!(stream.finish().await.one("tool_result")["result"], "done");
    })
    .await;
}

#[tokio::test]
async fn a_server_on_loopback_takes_callbacks_under_its_public_name() {
    scenario(&config(""), async |app| {
        let (_, callback) = waiting(app, app, "export").await;
        let proxied = app.with_header("host", "runwire.test");
        assert_eq!(post(&proxied, &callback, json!({"result": "done"})).await, "accepted");
        proxied.get("/v1/runs").await.error(403, "forbidden_host");
    })
    .await;
}

#[tokio::test]
async fn a_token_shows_nowhere_though_its_tool_quotes_it() {
    let setup = Setup::new(&config(&keys())).env("RUST_LOG", "trace");
    setup
        .run(async |app| {
            let acme = app.with_key(ACME);
            let (mut stream, callback) = waiting(app, &acme, "export").await;
            post(app, &callback, json!({"progress": 1, "message": callback})).await;
            app.get(&callback).await.error(405, "method_not_allowed");
            post(app, &callback, json!({"error": format!("{callback} with the-key-of-the-tool")})).await;
            assert_error(stream.finish().await.one("tool_error"), "failed", "?token=[secret] with [secret]");

            app.tools.on("/export", |request| Reply::status(500).bytes(callback_of(request)));
            app.tools.push(Reply::text(callback));
            for tool in ["export", "look"] {
                let outcome = crate::tools::outcome_for(app, &acme, tool, json!({})).await;
                assert_contains(outcome.to_string(), "?token=[secret]");
            }

            let export = acme.get("/v1/owners/acme/export").await.text();
            assert_contains(&export, r#""type":"callback""#);
            let rows = app
                .db
                .column(
                    "SELECT c::text FROM runwire.callbacks c UNION ALL SELECT i::text FROM runwire.inbox i",
                )
                .await
                .concat();
            for request in app.tools.requests_to("/export") {
                let secret = callback_of(&request).rsplit('_').next().unwrap().to_owned();
                let as_bytea: String = secret.bytes().map(|byte| format!("{byte:02x}")).collect();
                assert!(
                    ![&export, &app.log(), &rows]
                        .iter()
                        .any(|it| it.contains(&secret) || it.contains(&as_bytea))
                );
            }
        })
        .await;
}

#[tokio::test]
async fn the_owners_credential_is_hidden_in_a_posted_result() {
    let config = config("[credentials.crm]").replace("[tools.export]", "[tools.export]\ncredential = 'crm'");
    let setup =
        Setup::new(&config).env("RUNWIRE_ENCRYPTION_KEY", "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=");
    setup
        .run(async |app| {
            app.put("/v1/credentials/crm", json!({"token": "the-owners-token"})).await.expect(200);
            let (mut stream, callback) = waiting(app, app, "export").await;
            post(app, &callback, json!({"result": "used the-owners-token"})).await;
            assert_eq!(stream.finish().await.one("tool_result")["result"], "used [secret]");
        })
        .await;
}
