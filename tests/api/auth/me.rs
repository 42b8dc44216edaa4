//! What callers are told about themselves.

use super::{end_users::with_claims, jwt::CONFIG, *};
use crate::support::*;

async fn rights(client: &Client) -> Value {
    let me = client.get("/v1/me").await.expect(200);
    assert!(text(&me["time"]).parse::<chrono::DateTime<chrono::Utc>>().is_ok());
    json!([me["owner"], me["admin"], me["end_user"], me["allow"]])
}

#[tokio::test]
async fn each_kind_of_caller_learns_its_owner_and_rights() {
    scenario(&format!("{CONFIG}allow = ['model']\n{KEYS}"), async |app| {
        assert_eq!(rights(&app.with_key(ADMIN)).await, json!(["ops", true, false, null]));
        assert_eq!(rights(&app.with_key(ACME)).await, json!(["acme", false, false, null]));
        let user = with_claims(app, json!({"sub": "ann"}));
        assert_eq!(rights(&user).await, json!(["jwt:ann", false, true, ["model"]]));
        app.post("/console/markdown", json!({"texts": []})).await.error(401, "unauthorized");
    })
    .await;
}
