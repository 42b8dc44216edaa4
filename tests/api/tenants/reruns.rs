//! An admin who retries or replays a user's run must not mix up whose data it has.

use super::*;
use crate::workspace::write;

const TEMPLATE: &str = "[agents.default]\ninstructions_template = 'Account {{ context.account }}'";

#[tokio::test]
async fn a_replay_by_an_admins_token_keeps_the_users_claims() {
    with_tenants_and("context_claims = ['account']", TEMPLATE, async |app, world| {
        world.grant("acme", json!({"agents": ["default"]})).await;
        let holder = |claims| world.anyone.with_key(&world.token(claims));
        let ann = holder(json!({"sub": "ann", "org": "acme", "account": "A-1"}));
        let lead = holder(json!({"sub": "lead", "org": "acme", "role": "admin", "account": "L-1"}));
        let run = ann.run(hi()).await;
        lead.post(format!("/v1/runs/{}/replay", id(&run)), json!({"stream": false})).await.expect(200);
        assert_eq!((app.provider.requests().len(), system_prompt(app)), (2, "Account A-1".into()));
    })
    .await;
}

#[tokio::test]
async fn a_retry_cannot_move_to_another_owners_thread() {
    with_tenants("", async |app, world| {
        let run = world.user("acme", "ann").run(hi()).await;
        let body = json!({"thread_id": world.user("acme", "bob").thread().await, "input": "Hi"});
        let refused = world.admin("acme").post(format!("/v1/runs/{}/retry", id(&run)), body).await;
        assert_contains(refused.error(400, "invalid_request"), "a thread of the run's owner");
        assert_eq!(app.provider.requests().len(), 1);
    })
    .await;
}

#[tokio::test]
async fn erasing_a_user_leaves_an_admin_no_file_or_note_from_a_replay() {
    with_tenants("[agents.default]\nworkspace = true\nmemory = true", async |app, world| {
        world.grant("acme", json!({"agents": ["default"]})).await;
        let calls = || write("outputs/a.txt", "Ann's").call("remember", json!({"text": "Ann likes tea"}));
        app.provider.push(calls());
        let run = world.user("acme", "ann").run(hi()).await;
        let lead = world.admin("acme");
        app.provider.push(calls());
        let live = json!({"stream": false, "tools": "live"});
        lead.post(format!("/v1/runs/{}/replay", id(&run)), live).await.expect(200);
        let own = lead.with_header("runwire-owner", "jwt:lead");
        assert_eq!(own.list("/v1/files").await.len(), 1);
        assert_eq!(own.list("/v1/memories").await.len(), 0);

        assert_eq!(lead.delete("/v1/owners/jwt:ann").await.status, 204);
        assert_eq!(own.list("/v1/files").await.len(), 0);
    })
    .await;
}

#[tokio::test]
async fn a_schedule_cannot_name_a_draft_that_it_could_not_start() {
    with_tenants("", async |_, world| {
        let admin = world.key("acme", json!({"owner": "desk", "admin": true})).await;
        admin.put("/v1/agents/writer", json!({})).await.expect(200);
        let draft =
            admin.put("/v1/agents/writer?draft=true", json!({"instructions": "New"})).await.expect(200);
        let run = json!({"agent": "writer", "agent_version": draft["version"], "input": "Hi"});
        let refused = admin.post("/v1/schedules", json!({"cron": "0 0 * * *", "run": run})).await;
        assert_contains(refused.error(403, "forbidden"), "starting a draft");
    })
    .await;
}
