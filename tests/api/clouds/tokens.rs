//! What all clouds share: when a token is fetched, kept and replaced.

use super::{on_cloud, refused, sent, token};
use crate::support::*;

const AZURE: &str = "cloud = 'azure'\nprotocol = 'openai-chat'";

#[tokio::test]
async fn many_calls_share_one_fetch_at_first_use() {
    on_cloud(AZURE, async |app| {
        assert!(app.tools.requests().is_empty());
        let gate = Gate::new();
        app.tools.respond(gate.holding(token("hush-token", 3600)));
        let mut streams =
            together((0..10).map(|_| app.start(json!({"input": "Hi", "model": "cloud/model"})))).await;
        for stream in &mut streams {
            stream.until("llm_request").await;
        }
        gate.open();
        for stream in &mut streams {
            assert_eq!(stream.finish().await.text(), "OK");
        }
        assert_eq!(app.tools.requests().len(), 1);

        app.provider.push(Reply::error(401, "hush-token is revoked"));
        assert_contains(refused(app).await, "[secret] is revoked");
    })
    .await;
}

#[tokio::test]
async fn a_token_is_replaced_before_its_end_and_serves_while_that_fails() {
    on_cloud(AZURE, async |app| {
        let bearer = async || sent(app, "model").await.header("authorization").unwrap().to_owned();
        app.tools.push(Reply::status(503));
        app.tools.push(token("hush-first", 2));
        app.tools.push(token("hush-second", 10));
        app.tools.respond(|_| Reply::status(503));

        assert_eq!(bearer().await, "Bearer hush-first");
        eventually("the second token", async || bearer().await == "Bearer hush-second").await;
        eventually("a renewal that fails", async || {
            assert_eq!(bearer().await, "Bearer hush-second");
            app.tools.requests().len() == 4
        })
        .await;
    })
    .await;
}

#[tokio::test]
async fn a_cancel_during_a_fetch_leaves_the_next_call_its_own() {
    on_cloud(AZURE, async |app| {
        let gate = Gate::new();
        app.tools.push(token("hush-never", 3600).after(&gate));
        app.tools.push(token("hush-token", 3600));
        let stream = app.start(json!({"input": "Hi", "model": "cloud/model"})).await;
        gate.reached().await;
        app.cancel(&stream.run_id()).await;
        assert_eq!(sent(app, "model").await.header("authorization"), Some("Bearer hush-token"));
    })
    .await;
}
