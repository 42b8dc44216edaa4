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
            (json!({}), "block_id to read, or a query"),
        ];
        for (arguments, cause) in cases {
            assert_error(recall(app, &thread, arguments).await.one("tool_error"), "invalid_arguments", cause);
        }
    })
    .await;
}

#[tokio::test]
async fn a_query_searches_the_parked_messages_of_this_thread_alone() {
    scenario(CONFIG, async |app| {
        let thread_with = async |finding: &str| {
            let said = |role, content: &str| json!({"role": role, "content": content});
            let long = format!("{}. {finding} {}", words(400), words(400));
            let messages = [said("user", "Hi, about invoices"), said("assistant", &long)];
            id(&app.post("/v1/threads", json!({"messages": messages})).await.expect(201))
        };
        ask(app, &thread_with("The invoice of another thread").await, "default", "Now").await;
        let thread = thread_with("The unpaid invoice is ZX-4417").await;
        let fork = id(&app.post(format!("/v1/threads/{thread}/fork"), json!({})).await.expect(201));

        for thread in [&thread, &thread, &fork] {
            let events = recall(app, thread, json!({"query": "unpaid invoices", "block_id": ""})).await;
            let found = text(&events.one("tool_result")["result"]);
            assert!(found.starts_with("m2 (assistant, page 4): ") && found.contains("ZX-4417"), "{found}");
            assert_eq!(found.lines().count(), 1);
        }
        let events = recall(app, &thread, json!({"query": "another"})).await;
        assert_contains(text(&events.one("tool_result")["result"]), "No parked message");
    })
    .await;
}

#[tokio::test]
async fn a_query_also_searches_the_rest_of_a_result_that_was_cut() {
    scenario(CONFIG, async |app| {
        app.tools.push(Reply::text(format!("{} The needle is here.", words(5000))));
        app.provider.push(Chat::new().call("look", json!({})));
        let events = recall(app, &app.thread().await, json!({"query": "needle"})).await;
        assert_contains(text(&events.of("tool_result")[1]["result"]), "The needle is here.");
    })
    .await;
}

#[tokio::test]
async fn recall_does_not_read_a_system_message() {
    scenario(CONFIG, async |app| {
        let thread = thread_of(app, &[10]).await;
        for (role, content) in [("system", "Secret".into()), ("user", "long ".repeat(2000))] {
            let message = json!({"role": role, "content": content});
            app.post(format!("/v1/threads/{thread}/messages"), message).await.expect(201);
        }
        let events = recall(app, &thread, json!({"block_id": "m3"})).await;
        assert_contains(events.one("tool_error").to_string(), "m3 is a system message");
    })
    .await;
}
