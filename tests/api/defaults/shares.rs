//! One end user cannot take all of anything.

use std::cell::Cell;

use super::*;
use crate::{files::upload, schedules::RARELY};

const KIB: usize = 1024;

async fn stored(client: &Client) -> u64 {
    client.get("/v1/owners/jwt:alice/quota").await.expect(200)["stored_bytes_now"].as_u64().unwrap()
}

fn in_background() -> Value {
    json!({"input": "Hi", "background": true})
}

#[tokio::test]
async fn an_end_user_may_store_one_gibibyte_and_a_key_any_amount() {
    with_customers("", async |app| {
        let limit = async |owner: &str| {
            admin(app).get(format!("/v1/owners/{owner}/quota")).await.expect(200)["stored_bytes"].take()
        };
        assert_eq!((limit("jwt:alice").await, limit("acme").await), (json!(1 << 30), Value::Null));

        let alice = end_user(app, "alice");
        for size in [2 * KIB, 100 * KIB, 3000 * KIB] {
            let thread = id(&alice
                .post("/v1/threads", json!({"messages": [said("user", &"x".repeat(size))]}))
                .await
                .expect(201));
            assert!((size..size + 2 * KIB).contains(&(stored(&alice).await as usize)), "{size}");
            alice.delete(format!("/v1/threads/{thread}")).await.expect(204);
        }
        assert_eq!(stored(&alice).await, 0);
    })
    .await;
}

#[tokio::test]
async fn every_way_of_storing_is_refused_past_stored_bytes_until_something_is_deleted() {
    with_customers("allow = ['schedules']", async |app| {
        admin(app).put("/v1/owners/jwt:alice/quota", json!({"stored_bytes": 1000 * KIB})).await.expect(200);
        let (alice, large) = (end_user(app, "alice"), "x".repeat(220 * KIB));
        let thread = id(&alice.post("/v1/threads", json!({"messages": [said("user", &large)]})).await.expect(201));
        let path = format!("/v1/threads/{thread}");
        let run = id(&alice.run_on(&thread, hi()).await);

        let new_thread = || alice.post("/v1/threads", json!({"messages": [said("user", &large)]}));
        let threads = together((0..10).map(|_| new_thread())).await;
        let threads: Vec<_> = threads.iter().filter(|it| it.status == 201).map(|it| id(&it.json())).collect();
        assert_eq!(threads.len(), 3);
        let chat = json!({"id": "chat", "message": {"id": "1", "role": "user", "parts": [{"type": "text", "text": large}]}});
        for call in [
            alice.post(format!("{path}/messages"), said("user", &large)),
            new_thread(),
            alice.post("/v1/runs", json!({"input": large})),
            alice.post("/v1/agents/default/ai-sdk", chat),
            alice.post("/v1/schedules", json!({"cron": RARELY, "run": {"input": large}})),
            upload(&alice, "a.txt", "text/plain", large.as_bytes()),
        ] {
            assert_contains(call.await.error(429, "quota_exceeded"), "stored_bytes");
        }
        assert!(stored(&alice).await as usize <= 1000 * KIB);

        upload(&end_user(app, "bob"), "a.txt", "text/plain", large.as_bytes()).await.expect(201);
        alice.delete(format!("/v1/threads/{}", threads[0])).await.expect(204);
        upload(&alice, "a.txt", "text/plain", large.as_bytes()).await.expect(201);

        // A fork stores no message, but does store its thread.
        alice.post(format!("{path}/fork"), json!({})).await.expect(201);
        admin(app).put("/v1/owners/jwt:alice/quota", json!({"stored_bytes": 0})).await.expect(200);
        for path in [format!("{path}/fork"), format!("/v1/runs/{run}/replay")] {
            assert_contains(alice.post(path, json!({})).await.error(429, "quota_exceeded"), "stored_bytes");
        }
    })
    .await;
}

#[tokio::test]
async fn an_end_user_gets_a_share_of_the_streams() {
    with_customers("[limits]\nstreams = 8", async |app| {
        let (alice, bob) = (end_user(app, "alice"), end_user(app, "bob"));
        let path = format!("/v1/threads/{}", alice.thread().await);
        let ticket = alice.post(format!("{path}/tickets"), json!({})).await.expect(201);
        let by_ticket = || app.get(format!("{path}/events?ticket={}", text(&ticket["ticket"])));
        let open = [alice.get(format!("{path}/events")).stream().await, by_ticket().stream().await];

        for call in [by_ticket(), alice.post("/v1/runs", hi())] {
            assert_contains(call.await.error(429, "rate_limited"), "streams_per_end_user (2)");
        }
        assert_eq!(bob.start(hi()).await.finish().await.text(), "OK");
        drop(open);
        eventually("a free stream", async || by_ticket().try_stream().await.unwrap().is_ok()).await;
    })
    .await;
}

#[tokio::test]
async fn an_end_user_gets_a_share_of_the_active_runs_and_of_a_providers_calls() {
    for limit in ["[limits]\nactive_runs = 8", "[providers.mock]\nmax_concurrent = 4"] {
        with_customers(limit, async |app| {
            let (alice, gate) = (end_user(app, "alice"), Gate::new());
            app.provider.respond(gate.holding(Chat::new().text("Long")));
            let runs = together((0..12).map(|_| alice.post("/v1/runs", in_background()))).await;
            gate.reached_by(2).await;

            app.provider.push(Chat::new().text("Quick"));
            assert_eq!(end_user(app, "bob").run(hi()).await["output"], "Quick");
            assert_eq!(app.provider.requests().len(), 3, "{limit}");
            gate.open();
            for run in runs {
                assert_eq!(alice.wait(&id(&run.expect(202))).await["output"], "Long");
            }
        })
        .await;
    }
}

#[tokio::test]
async fn an_end_user_gets_a_share_of_the_requests_that_wait() {
    raise_descriptor_limit();
    with_customers("", async |app| {
        let (alice, gate) = (end_user(app, "alice"), Gate::new());
        app.provider.push(Reply::from(Chat::new().text("OK")).after(&gate));
        let run = id(&alice.post("/v1/runs", in_background()).await.expect(202));
        let was_refused = Cell::new(false);
        let wait = async |_| {
            let response = alice.get(format!("/v1/runs/{run}?wait=55")).await;
            // Only once, or Bob would pass his own share.
            if response.status == 429 && !was_refused.replace(true) {
                end_user(app, "bob").get("/v1/threads").await.expect(200);
                gate.open();
            }
            response.status
        };
        let statuses = together((0..251).map(wait)).await;
        assert!(statuses.contains(&429) && statuses.iter().all(|status| [200, 429].contains(status)));
    })
    .await;
}

#[tokio::test]
async fn so_does_a_backends_user_who_holds_a_ticket() {
    with_customers("[limits]\nstreams = 8", async |app| {
        let thread = backend(app, "ann").thread().await;
        let ticket = admin(app).post(format!("/v1/threads/{thread}/tickets"), json!({})).await.expect(201);
        let open = || app.get(format!("/v1/threads/{thread}/events?ticket={}", text(&ticket["ticket"])));
        let _held = [open().stream().await, open().stream().await];
        open().await.error(429, "rate_limited");
    })
    .await;
}
