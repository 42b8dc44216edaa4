//! Whose rights and context a schedule's runs have.

use super::{end_users::with_claims, jwt::CONFIG, *};
use crate::{
    defaults::access::paused_reason,
    schedules::{RARELY, create, fired, last_run, make_due},
    support::*,
};

fn config(allow: &str) -> String {
    format!(
        "{CONFIG}context_claims = ['org']\nallow = [{allow}]\n{KEYS}\n\
         [agents.default]\ninstructions_template = 'For {{{{ context.org }}}}'"
    )
}

#[tokio::test]
async fn an_end_users_schedule_has_their_context_and_only_the_rights_that_they_still_have() {
    scenario(&config("'schedules', 'temperature'"), async |app| {
        let (user, admin) = (with_claims(app, json!({"org": "acme"})), app.with_key(ADMIN));
        for run in [json!({"model": "echo"}), json!({"context": {"org": "globex"}})] {
            user.post("/v1/schedules", json!({"cron": RARELY, "run": run})).await.error(403, "forbidden");
        }
        let path = create(&user, json!({"cron": RARELY, "run": {"input": "Hi", "temperature": 1}})).await;
        make_due(app).await;
        assert_eq!(last_run(&user, &fired(&user, &path, 1).await).await["owner"], "jwt:alice");
        assert_eq!(app.provider.request(0).await.messages()[0]["content"], "For acme");

        for (allow, cause) in [("'schedules'", "temperature"), ("'temperature'", "schedules")] {
            app.stop().await;
            app.restart_with(|launch| launch.config(app.config(&config(allow)))).await;
            admin.patch(&path, json!({"paused": false})).await.expect(200);
            make_due(app).await;
            assert_contains(paused_reason(&admin, &path).await, cause);
        }
        let post = user.post("/v1/schedules", json!({"cron": RARELY, "run": {}}));
        for call in [post, user.get("/v1/schedules"), user.get(&path), user.delete(&path)] {
            assert_contains(call.await.error(403, "forbidden"), "add \"schedules\" to `allow`");
        }
    })
    .await;
}

#[tokio::test]
async fn an_end_user_can_neither_borrow_a_keys_rights_nor_read_its_instructions() {
    scenario(&config("'schedules'"), async |app| {
        let (user, admin) = (with_claims(app, json!({"org": "acme"})), app.with_key(ADMIN));
        let run = json!({"input": "Hi", "instructions": "Private", "context": {"org": "ops"}});
        let path =
            create(&admin, json!({"cron": RARELY, "thread_id": user.thread().await, "run": run})).await;
        assert_eq!(admin.get(&path).await.expect(200)["run"], run);

        for change in
            [json!({"run": {"input": "Mine"}}), json!({"cron": "* * * * *"}), json!({"thread_id": null})]
        {
            user.patch(&path, change).await.error(403, "forbidden");
        }
        let pause = user.patch(&path, json!({"paused": true}));
        for call in
            [pause, user.get(&path), user.get("/v1/schedules"), user.get("/v1/owners/jwt:alice/export")]
        {
            let seen = call.await.text();
            assert!(seen.contains(RARELY) && !seen.contains("Private"), "{seen}");
        }
        user.patch(&path, json!({"paused": false})).await.expect(200);
        make_due(app).await;
        assert_eq!(last_run(&user, &fired(&user, &path, 1).await).await["owner"], "jwt:alice");
        assert_eq!(app.provider.request(0).await.messages()[0]["content"], "Private");
    })
    .await;
}

#[tokio::test]
async fn a_schedule_reaches_no_thread_of_another_owner() {
    scenario(KEYS, async |app| {
        let (acme, globex) = (app.with_key(ACME), app.with_key(GLOBEX));
        let (path, thread) = (create(&acme, json!({"cron": RARELY, "run": {}})).await, globex.thread().await);
        let body = json!({"cron": RARELY, "run": {}, "thread_id": thread});
        acme.post("/v1/schedules", body.clone()).await.error(404, "not_found");
        acme.patch(&path, body.clone()).await.error(404, "not_found");
        app.with_key(ADMIN).patch(&path, body).await.error(400, "invalid_request");
    })
    .await;
}
