//! Reading parked blocks back.

use super::*;
use crate::tools::assert_error;

async fn recall(app: &App, thread: &str, arguments: Value) -> Vec<Value> {
    app.provider.push(Chat::new().call("recall", arguments));
    ask(app, thread, "default", "Recall").await
}

#[tokio::test]
async fn recall_is_offered_once_something_is_parked_and_reads_all_of_it_in_pages() {
    scenario(CONFIG, async |app| {
        let long: String = (0..400).map(|n| format!("{n}語😀 ")).collect();
        let thread = thread_of(app, &[10]).await;
        let offers_recall =
            || app.provider.requests().pop().unwrap().json["tools"].to_string().contains("recall");
        ask(app, &thread, "default", "Hello").await;
        assert!(!offers_recall());
        app.post(format!("/v1/threads/{thread}/messages"), json!({"role": "user", "content": long}))
            .await
            .expect(201);

        let mut read = String::new();
        for page in 1.. {
            let events = recall(app, &thread, json!({"block_id": "m5", "page": page})).await;
            assert!(offers_recall());
            let (content, footer) = text(&events.one("tool_result")["result"]).rsplit_once('\n').unwrap();
            read += content;
            if footer == format!("[m5, page {page} of {page}]") {
                break;
            }
        }
        assert_eq!(read, long);
    })
    .await;
}

#[tokio::test]
async fn recall_reads_a_parked_text_file() {
    scenario(CONFIG, async |app| {
        let thread = thread_of(app, &[10]).await;
        let file = json!({"type": "file", "media_type": "text/csv", "filename": "a.csv", "data": "YSxi".repeat(1000)});
        app.post(format!("/v1/threads/{thread}/messages"), json!({"role": "user", "content": [file]})).await.expect(201);
        let events = recall(app, &thread, json!({"block_id": "m3"})).await;
        assert_contains(events.of("prune_end")[0]["parked"].to_string(), "m3");
        assert_contains(text(&events.one("tool_result")["result"]), "File a.csv:\na,ba,b");
    })
    .await;
}

#[tokio::test]
async fn recall_names_a_block_or_page_that_does_not_exist() {
    scenario(CONFIG, async |app| {
        let thread = thread_of(app, &[10, 800]).await;
        let cases = [
            (json!({"block_id": "m999"}), "no block m999"),
            (json!({"block_id": "third"}), "not a block id"),
            (json!({"block_id": "m2", "page": 2}), "only 1 page"),
            (json!({"block_id": "m2", "page": 0}), "/page"),
        ];
        for (arguments, cause) in cases {
            assert_error(recall(app, &thread, arguments).await.one("tool_error"), "invalid_arguments", cause);
        }
    })
    .await;
}
