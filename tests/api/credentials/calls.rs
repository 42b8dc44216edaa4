//! HTTP tools that are called with their owner's token.

use super::*;

#[tokio::test]
async fn each_run_uses_its_owners_token_or_asks_for_one() {
    let test = async |app: &App| {
        let (ann, bob) = (as_owner(app, "ann"), as_owner(app, "bob"));
        put(&ann, json!({"token": "t-of-ann"})).await;
        assert_error(&call(app, &bob).await, "credential_required", "`crm` is missing");
        put(&bob, json!({"token": "t-of-bob"})).await;
        for owner in [&ann, &bob] {
            assert_eq!(call(app, owner).await["result"], "ok");
        }
        ann.delete(PATH).await;
        assert_error(&call(app, &ann).await, "credential_required", "`crm` is missing");
        put(&bob, json!({"token": "t-of-bob", "expires_at": PAST})).await;
        assert_error(&call(app, &bob).await, "credential_required", "`crm` has expired");
        assert_eq!(bearers(app), ["t-of-ann", "t-of-bob"]);
    };
    setup(TOOL).run(test).await;
}

#[tokio::test]
async fn a_401_is_met_with_one_refresh_and_one_more_try() {
    let test = async |app: &App| {
        let ann = as_owner(app, "ann");
        put(&ann, json!({"token": "first", "refresh_token": "r1"})).await;
        for reply in [Reply::status(401), grant("second", "r2"), Reply::text("found")] {
            app.tools.push(reply);
        }
        assert_eq!(call(app, &ann).await["result"], "found");
        let requests = app.tools.requests_to("/contacts");
        assert_eq!(requests[0].header("idempotency-key"), requests[1].header("idempotency-key"));

        app.tools.on("/contacts", |_| Reply::status(401));
        app.tools.push(grant("third", "r3"));
        assert_error(&call(app, &ann).await, "credential_required", "was refused by the tool");
        put(&ann, json!({"token": "alone"})).await;
        assert_error(&call(app, &ann).await, "credential_required", "was refused by the tool");
        assert_eq!(bearers(app), ["first", "second", "second", "third", "alone"]);
    };
    setup(TOOL).run(test).await;
}

#[tokio::test]
async fn a_token_that_the_tool_quotes_is_hidden() {
    let test = async |app: &App| {
        let (ann, token) = (as_owner(app, "ann"), "hunter2/and+more");
        put(&ann, json!({"token": token, "refresh_token": "hunter2-refresh"})).await;
        app.tools.push(Reply::text(format!(
            r"{token} hunter2\/and+more hunter2/and\u002Bmore hunter2%2Fand%2Bmore"
        )));
        assert_eq!(call(app, &ann).await["result"], ["[secret]"; 4].join(" "));
        app.tools.push(Reply::status(500).bytes(format!("no {token}")));
        assert_error(&call(app, &ann).await, "failed", "no [secret]");

        app.tools.push(Reply::text("x".repeat(992) + token).split_every(1001));
        let cut = call(app, &ann).await.to_string();
        assert!(cut.contains("[cut: ") && !cut.contains("hunter2"), "{cut}");
        assert!(!app.log().contains("hunter2"));
    };
    setup(&format!("{TOOL}[limits]\ntool_result_bytes = 1000")).run(test).await;
}
