use chrono::{DateTime, Utc};

use super::*;
use crate::support::*;

#[tokio::test]
async fn a_ticket_reads_one_threads_streams_on_any_node_until_it_expires() {
    scenario(KEYS, async |app| {
        let acme = app.with_key(ACME);
        let (thread, other_thread) = (acme.thread().await, acme.thread().await);
        let created = acme.post(format!("/v1/threads/{thread}/tickets"), json!({})).await.expect(201);
        let lifetime = text(&created["expires_at"]).parse::<DateTime<Utc>>().unwrap() - Utc::now();
        assert_eq!((lifetime.num_minutes() + 30) / 60, 12);
        let ticket = text(&created["ticket"]);
        let run = id(&acme.run_on(&thread, json!({"input": "Hi"})).await);
        let other_run = id(&acme.run_on(&other_thread, json!({"input": "Hi"})).await);

        let node = app.add_node().await;
        let read =
            |kind: &str, id: &str, ticket: &str| node.get(format!("/v1/{kind}/{id}/events?ticket={ticket}"));
        for _ in 0..2 {
            assert_eq!(read("runs", &run, ticket).stream().await.finish().await.text(), "OK");
            read("threads", &thread, ticket).stream().await.until("execution_complete").await;
        }
        read("runs", &other_run, ticket).await.error(404, "not_found");
        read("threads", &other_thread, ticket).await.error(404, "not_found");
        read("threads", &other_thread, &ticket.replace(&thread, &other_thread))
            .await
            .error(401, "unauthorized");
        node.with_key(ticket).get(format!("/v1/runs/{run}/events")).await.error(401, "unauthorized");

        let secret = ticket.rsplit('.').next().unwrap();
        let stored = app.db.column("SELECT t::text || encode(hash, 'escape') FROM runwire.tickets t").await;
        assert!(stored.len() == 1 && !stored[0].contains(secret), "{stored:?}");

        app.db.execute("UPDATE runwire.tickets SET expires_at = now()").await;
        assert_contains(read("runs", &run, ticket).await.error(401, "unauthorized"), "expired");
    })
    .await;
}
