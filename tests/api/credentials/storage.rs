//! The routes, and what the database holds.

use super::*;

const NEXT_KEY: &str = "ICEiIyQlJicoKSorLC0uLzAxMjM0NTY3ODk6Ozw9Pj8=";

#[tokio::test]
async fn an_owner_stores_lists_and_deletes_only_their_own() {
    let test = async |app: &App| {
        let (ann, bob) = (as_owner(app, "ann"), as_owner(app, "bob"));
        let stored =
            put(&ann, json!({"token": "t-of-ann", "refresh_token": "r-of-ann", "expires_at": PAST})).await;
        let expected = json!({
            "name": "crm", "owner": "ann", "expires_at": PAST, "revoked": false, "updated_at": stored["updated_at"],
        });
        assert_eq!(stored, expected);
        assert_eq!(ann.list("/v1/credentials").await, [expected]);
        ann.get(PATH).await.error(405, "method_not_allowed");

        assert_eq!(bob.list("/v1/credentials").await.len(), 0);
        bob.delete(PATH).await.error(404, "not_found");
        assert_eq!(put(&ann, json!({"token": "another"})).await["expires_at"], Value::Null);
        assert_eq!(ann.delete(PATH).await.status, 204);
        assert_eq!(app.db.count("runwire.credentials").await, 0);
    };
    setup(TOOL).run(test).await;
}

#[tokio::test]
async fn bad_input_is_refused_without_being_quoted() {
    let test = async |app: &App| {
        let ann = as_owner(app, "ann");
        for (body, field) in [
            (json!({}), "token"),
            (json!({"token": ""}), "token"),
            (json!({"token": "Bearer hunter2"}), "token"),
            (json!({"token": "hunter2\r\nX-Admin:1"}), "token"),
            (json!({"token": "hunter2".repeat(1200)}), "token"),
            (json!({"token": "t", "refresh_token": "hunter2\u{0}"}), "refresh_token"),
            (json!({"token": "t", "expires_at": "hunter2"}), "expires_at"),
            (json!({"token": "t", "expires_at": "-9000-01-01T00:00:00Z"}), "expires_at"),
            (json!({"token": "t", "owner": "bob"}), "owner"),
        ] {
            let message = ann.put(PATH, body).await.error(400, "invalid_request");
            assert!(message.contains(field) && !message.contains("hunter2"), "{message}");
        }
        for path in ["/v1/credentials/unknown", "/v1/credentials/%00"] {
            ann.put(path, json!({"token": "t"})).await.error(404, "not_found");
            ann.delete(path).await.error(404, "not_found");
        }
    };
    setup(TOOL).run(test).await;
}

#[tokio::test]
async fn a_row_is_encrypted_and_opens_only_for_its_owner_and_name() {
    let test = async |app: &App| {
        let (ann, bob) = (as_owner(app, "ann"), as_owner(app, "bob"));
        let body = json!({"token": "hunter2-access", "refresh_token": "hunter2-refresh"});
        ann.put("/v1/credentials/wiki", body.clone()).await.expect(200);
        put(&ann, body).await;
        let clear = "runwire.credentials c WHERE c::text || encode(sealed, 'escape') LIKE '%hunter2%'";
        assert_eq!(app.db.count(clear).await, 0);

        app.db.execute("UPDATE runwire.credentials SET owner = 'bob' WHERE name = 'crm'").await;
        app.db.execute("UPDATE runwire.credentials SET name = 'crm' WHERE name = 'wiki'").await;
        for owner in [ann, bob] {
            assert_error(&call(app, &owner).await, "credential_required", "cannot be decrypted");
        }
        assert_eq!(bearers(app).len(), 0);
    };
    setup(TOOL).run(test).await;
}

#[tokio::test]
async fn after_a_rotation_the_old_key_can_go() {
    let test = async |app: &App| {
        for number in 0..120 {
            put(&as_owner(app, &format!("user{number}")), json!({"token": format!("token{number}")})).await;
        }
        app.restart_with(|launch| launch.env("RUNWIRE_ENCRYPTION_KEY", format!("{NEXT_KEY}, {KEY}"))).await;
        assert_contains(app.logged("credentials are under the first key").await, "moved=120 unreadable=0");
        app.restart_with(|launch| launch.env("RUNWIRE_ENCRYPTION_KEY", NEXT_KEY)).await;
        call(app, &as_owner(app, "user99")).await;
        assert_eq!(bearers(app), ["token99"]);
    };
    setup(TOOL).run(test).await;
}
