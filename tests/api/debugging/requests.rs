//! A model call's request, as it was sent.

use super::*;
use crate::files::upload;

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n and its pixels";

async fn stored_bytes(app: &App) -> usize {
    let sum = "SELECT ((SELECT sum(length(outline)) FROM runwire.model_requests)
                       + (SELECT coalesce(sum(length(body)), 0) FROM runwire.request_parts))::text";
    app.db.column(sum).await[0].parse().unwrap()
}

/// Text that does not compress to less than half.
fn noise(bytes: usize) -> String {
    std::iter::repeat_with(fastrand::alphanumeric).take(bytes).collect()
}

#[tokio::test]
async fn requests_stay_as_sent_through_retries_prunes_and_a_new_config() {
    scenario(SMALL_WINDOW, async |app| {
        let thread = long_thread(app).await;
        app.provider.push(Reply::error(503, "Overloaded").header("retry-after-ms", "1"));
        let first = id(&app.run_on(&thread, json!({"input": "Nul: \u{0}", "temperature": 0.3})).await);
        app.provider.push(Chat::new().call("look", json!({})).call("look", json!({})));
        app.provider.push(Chat::new().call("look", json!({})));
        app.tools.respond(|_| Reply::text("abc ".repeat(280)));
        let events = app.start_on(&thread, json!({"input": "Look"})).await.finish().await;
        assert!(!events.of("prune_end").is_empty());
        app.run_on(&thread, json!({"input": "More", "instructions": "Be long."})).await;
        app.run(json!({})).await;

        let changed =
            app.config("[providers.mock]\nprotocol = 'gemini'\n[agents.default]\ninstructions = 'New'");
        app.restart_with(|launch| launch.config(changed)).await;
        assert_requests_are_as_sent(app).await;
        assert_contains(request(app, &first, 3).await.error(404, "not_found"), "no request 3");
        request(app, &first, 0).await.error(404, "not_found");
        app.get(format!("/v1/runs/{first}/requests/last")).await.error(400, "invalid_request");
    })
    .await;
}

#[tokio::test]
async fn a_call_is_on_record_before_it_is_answered_and_the_count_survives_a_crash() {
    scenario("[server]\nlease_secs = 1\n[agents.default]\ninstructions = 'Be brief.'", async |app| {
        let gate = Gate::new();
        app.provider.push(Reply::sse().after(&gate));
        let run = app.start(json!({"input": "Hi"})).await.run_id();
        gate.reached().await;
        assert_eq!(request(app, &run, 1).await.text(), body(&last_request(app)));
        app.kill().await;
        app.restart().await;
        assert_eq!(app.events(&run).await.of("llm_request").len(), 2);
        assert_requests_are_as_sent(app).await;
    })
    .await;
}

#[tokio::test]
async fn a_request_has_the_workarounds_that_it_went_out_with_and_no_credential() {
    let config = r#"
        [agents.default]
        temperature = 0.2
        [agents.guarded]
        provider_options = { user = "ann", source = { api_key = "hush-1", headers = { X-Id = "hush-2" } } }
    "#;
    scenario(config, async |app| {
        app.provider.push(Reply::error(400, "'temperature' does not support 0.2 with this model."));
        // The first run is refused once, and the second knows better.
        for number in [2, 1] {
            let run = id(&app.run(json!({"input": "Hi"})).await);
            assert_eq!(request(app, &run, number).await.text(), body(&last_request(app)));
        }

        let run = id(&app.run(json!({"input": "Hi", "agent": "guarded"})).await);
        let hidden = body(&last_request(app)).replace("hush-1", "[secret]").replace("hush-2", "[secret]");
        assert_eq!(request(app, &run, 1).await.text(), hidden);
        assert_eq!(app.db.count("runwire.request_parts WHERE position('hush' IN body) > 0").await, 0);

        let run = id(&app.run(json!({"input": "Hi", "model": "echo"})).await);
        assert_eq!(
            request(app, &run, 1).await.json()["messages"],
            json!([{"role": "user", "content": "Hi"}])
        );
    })
    .await;
}

#[tokio::test]
async fn a_call_stores_neither_the_history_nor_files_nor_what_the_thread_has_stored_before() {
    let config = format!("[agents.default]\ninstructions = '{}'", noise(20_000));
    scenario(&config, async |app| {
        let notes = upload(app, "notes.txt", "text/plain", noise(50_000).as_bytes()).await.expect(201);
        let image = upload(app, "dot.png", "image/png", PNG).await.expect(201);
        let thread = app.thread().await;
        let input =
            json!([{"type": "file", "file_id": notes["id"]}, {"type": "image", "file_id": image["id"]}]);
        let first = id(&app.run_on(&thread, json!({"input": input})).await);
        let after_one = stored_bytes(app).await;
        assert!(after_one < 21_000, "{after_one}");
        for _ in 0..3 {
            app.run_on(&thread, json!({"input": noise(10_000)})).await;
        }
        assert!(stored_bytes(app).await - after_one < 1000);
        assert_requests_are_as_sent(app).await;

        app.delete(format!("/v1/files/{}", id(&notes))).await.expect(204);
        let shown = request(app, &first, 1).await.text();
        assert_contains(&shown, &format!("[the file {} stood here, and has been deleted since]", id(&notes)));
        assert!(shown.len() < 21_000);
        let later = id(&app.run_on(&thread, json!({"input": "And now?"})).await);
        assert_eq!(request(app, &later, 1).await.text(), body(&last_request(app)));
    })
    .await;
}

#[tokio::test]
async fn requests_expire_with_their_events_but_for_what_later_ones_share() {
    scenario(
        "[server]\nevent_retention_days = 30\n[agents.default]\ninstructions = 'Be brief.'",
        async |app| {
            let thread = app.thread().await;
            let old =
                id(&app.run_on(&thread, json!({"input": "Hi", "client_tools": [{"name": "ask"}]})).await);
            let recent = id(&app.run_on(&thread, json!({"input": "Hi"})).await);
            eventually("packed logs", async || app.db.count("runwire.packed_events").await == 2).await;
            app.db
                .execute("UPDATE runwire.runs SET ended_at = now() - interval '31 days' WHERE turn = 1")
                .await;
            app.restart().await;
            eventually("the removal", async || app.db.count("runwire.model_requests").await == 1).await;

            request(app, &old, 1).await.error(410, "events_expired");
            assert_eq!(app.db.count("runwire.request_parts").await, 1);
            assert_eq!(request(app, &recent, 1).await.text(), body(&last_request(app)));
            app.delete(format!("/v1/threads/{thread}")).await.expect(204);
            assert_eq!(stored_rows(app).await, 0);
        },
    )
    .await;
}

async fn stored_rows(app: &App) -> usize {
    app.db.count("runwire.model_requests").await + app.db.count("runwire.request_parts").await
}
