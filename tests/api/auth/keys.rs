use super::*;
use crate::support::*;

#[tokio::test]
async fn each_of_an_owners_keys_reaches_the_same_threads() {
    scenario(KEYS, async |app| {
        let thread = app.with_key(ACME).thread().await;
        let path = format!("/v1/threads/{thread}");
        assert_eq!(app.with_key(ACME_NEXT).get(&path).await.expect(200)["owner"], "acme");
        app.get(&path).header("authorization", format!("bearer  {ACME}")).await.expect(200);

        for wrong in [&ACME[1..], &format!("{ACME}0"), &ACME.to_uppercase(), "a.b.c", ""] {
            app.with_key(wrong).get(&path).await.error(401, "unauthorized");
        }
        app.get(&path).header("authorization", ACME).await.error(401, "unauthorized");
    })
    .await;
}

#[tokio::test]
async fn owners_share_no_list_external_id_or_idempotency_key() {
    scenario(KEYS, async |app| {
        for key in [ACME, GLOBEX] {
            let client = app.with_key(key);
            let create = client.post("/v1/threads", json!({"external_id": "chat"}));
            let thread = create.header("idempotency-key", "once").await.expect(201);
            let run = client.run_on(&id(&thread), json!({"input": "Hi"})).await;
            assert_eq!(
                pluck(&client.list("/v1/threads?external_id=chat").await, "id"),
                json!([thread["id"]])
            );
            assert_eq!(pluck(&client.list("/v1/runs").await, "id"), json!([run["id"]]));
        }
        for list in ["/v1/threads", "/v1/runs"] {
            assert_eq!(pluck(&app.with_key(ADMIN).list(list).await, "owner"), json!(["globex", "acme"]));
        }
    })
    .await;
}

#[tokio::test]
async fn an_admin_who_acts_for_an_owner_is_that_owner_and_no_more() {
    scenario(&format!("{KEYS}\n[agents.default]\ntools = [\"whoami\"]\n[tools.whoami]"), async |app| {
        let of_acme = app.with_key(ACME).thread().await;
        let zoe = app.with_key(ADMIN).with_header("runwire-owner", "jwt:Zo%C3%AB%20100%25");
        app.provider.push(Chat::new().call("whoami", json!({})));
        assert_eq!(zoe.run(json!({"input": "Hi"})).await["owner"], "jwt:Zoë 100%");
        assert_eq!(app.tools.request(0).await.header("runwire-owner"), Some("jwt:Zo%C3%AB%20100%25"));
        assert_eq!(zoe.list("/v1/threads").await.len(), 1);
        zoe.get(format!("/v1/threads/{of_acme}")).await.error(404, "not_found");

        let act = |key, owner| app.with_key(key).get("/v1/threads").header("runwire-owner", owner);
        act(GLOBEX, "acme").await.error(403, "forbidden");
        act(GLOBEX, "globex").await.expect(200);
        for malformed in ["", "%FF", "a%00"] {
            assert_contains(act(ADMIN, malformed).await.error(400, "invalid_request"), "Runwire-Owner");
        }
    })
    .await;
}

#[tokio::test]
async fn an_admin_reaches_what_was_stored_before_authentication() {
    scenario("", async |app| {
        let run = id(&app.run(json!({"input": "Hi"})).await);
        let variable = "variable-key-0123456789abcdef";
        app.restart_with(|launch| launch.config(app.config(KEYS)).env("RUNWIRE_API_KEY", variable)).await;

        for admin in [ADMIN, variable] {
            assert_eq!(app.with_key(admin).get_run(&run).await["owner"], "default");
        }
        app.with_key(ACME).get(format!("/v1/runs/{run}")).await.error(404, "not_found");
    })
    .await;
}
