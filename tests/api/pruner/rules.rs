//! When the pruner acts, and what its rules park.

use super::*;

#[tokio::test]
async fn past_70_percent_the_oldest_exchanges_are_parked_behind_one_stub() {
    scenario(CONFIG, async |app| {
        let short = ask(app, &thread_of(app, &[10, 200, 200, 200]).await, "default", "Now").await;
        assert_eq!(short.one("execution_start")["pruner_on"], true);
        assert!(short.of("prune_start").is_empty());

        let thread = thread_of(app, &[10, 200, 200, 200, 200]).await;
        let stored = app.messages(&thread).await;
        let events = ask(app, &thread, "default", "Now").await;
        assert_eq!(events.kinds()[2..6], ["iteration_start", "prune_start", "prune_end", "llm_request"]);
        let end = events.one("prune_end");
        assert_eq!(end["before"], events.one("prune_start")["before"]);
        assert!(end["before"].as_u64() > Some(700) && end["after"].as_u64() <= Some(400), "{end}");
        assert_eq!((&end["method"], &end["rejected"]), (&json!("rules"), &json!([])));
        assert_eq!(end["parked"], json!(["m2", "m3", "m4", "m5", "m6", "m7", "m8"]));

        let stub = "[m2 to m8 are parked; recall reads them]";
        let asked = [&words(10), stub, &words(200)].join("\n\n");
        assert_eq!(last_prompt(app), json!(["Be brief.", asked, "OK", "Now"]));
        assert_eq!(parked(app, &thread).await, end["parked"]);
        assert_eq!(pluck(&app.messages(&thread).await[..10], "parts"), pluck(&stored, "parts"));
    })
    .await;
}

#[tokio::test]
async fn old_results_go_first_and_stay_paired_with_their_calls() {
    scenario(CONFIG, async |app| {
        app.provider.push(Chat::new().call("look", json!({})).call("look", json!({})));
        app.provider.push(Chat::new().call("look", json!({})));
        app.tools.respond(|_| Reply::text(words(280)));
        let mut stream = app.start(json!({"input": "Go"})).await;
        assert_eq!(stream.finish().await.one("prune_end")["parked"], json!(["m3", "m4"]));

        // The mock refuses a call without its result. This run reads the view from the store.
        let events = ask(&*app.add_node().await, &stream.thread_id(), "default", "And?").await;
        assert_eq!(events.one("execution_complete")["status"], "completed");
        let prompt = last_prompt(app);
        assert_contains(text(&prompt[3]), "is parked");
        assert_contains(text(&prompt[4]), "is parked");
        assert_eq!(prompt[6], words(280));
    })
    .await;
}

#[tokio::test]
async fn the_estimate_follows_the_reported_usage_from_run_to_run() {
    scenario(CONFIG, async |app| {
        let thread = thread_of(app, &[10, 100, 100]).await;
        app.provider.push(Chat::new().text("OK").usage(800, 1));
        assert!(ask(app, &thread, "default", "Now").await.of("prune_start").is_empty());
        let events = ask(&*app.add_node().await, &thread, "default", "And?").await;
        assert!((800..850).contains(&events.one("prune_start")["before"].as_u64().unwrap()));
    })
    .await;
}

#[tokio::test]
async fn a_conversation_five_times_the_window_keeps_answering_with_rare_passes() {
    scenario(CONFIG, async |app| {
        enforce_window(app);
        for agent in ["default", "windowless"] {
            let (thread, mut events) = (app.thread().await, Vec::new());
            for _ in 0..50 {
                events.extend(ask(app, &thread, agent, &words(100)).await);
            }
            assert!(events.of("execution_error").is_empty());
            let passes = events.of("prune_end").len();
            assert!((5..=16).contains(&passes), "{passes} passes");
            assert_eq!(events.of("llm_retry").len(), if agent == "default" { 0 } else { passes });
            assert_eq!(app.messages(&thread).await.len(), 100);
        }
    })
    .await;
}

#[tokio::test]
async fn a_refused_prompt_is_pruned_and_sent_again_unless_the_pruner_is_off() {
    scenario(CONFIG, async |app| {
        enforce_window(app);
        let thread = thread_of(app, &[10, 400, 400, 400]).await;
        let events = ask(app, &thread, "unpruned", "Now").await;
        assert_eq!(events.one("execution_start")["pruner_on"], false);
        assert_eq!(events.one("execution_error")["error_type"], "context_length");
        assert_eq!(parked(app, &thread).await, json!([]));

        let events = ask(app, &thread, "windowless", "Again").await;
        assert_eq!(
            events.kinds()[3..8],
            ["llm_request", "llm_retry", "prune_start", "prune_end", "llm_request"]
        );
        assert_eq!(events.text(), "OK");
    })
    .await;
}

#[tokio::test]
async fn a_protected_part_that_does_not_fit_fails_one_run_and_not_the_thread() {
    scenario(CONFIG, async |app| {
        enforce_window(app);
        for agent in ["default", "windowless"] {
            // The first message, and a later one.
            for earlier in [&[][..], &[10, 10]] {
                let thread = thread_of(app, earlier).await;
                let events = ask(app, &thread, agent, &words(2000)).await;
                assert_eq!(events.one("execution_error")["error_type"], "context_length");
                assert_contains(text(&events.one("execution_error")["message"]), "never parked");

                assert_eq!(ask(app, &thread, agent, "Shorter").await.text(), "OK");
                assert_eq!(app.messages(&thread).await[0]["parked"], earlier.is_empty(), "{agent}");
            }
        }
    })
    .await;
}

#[tokio::test]
async fn an_overflow_is_recognised_in_unlisted_words() {
    scenario(CONFIG, async |app| {
        for (status, words) in [
            (400, "the model is loaded with context length of only 2048 tokens"),
            (422, "`inputs` tokens + `max_new_tokens` exceed 4096"),
            (500, "Input is too long for requested model."),
        ] {
            app.provider.push(Reply::error(status, words));
            let events = ask(app, &thread_of(app, &[10, 100, 100]).await, "windowless", "Now").await;
            assert_eq!((events.of("prune_end").len(), events.text().as_str()), (1, "OK"), "{words}");
        }
        app.provider.push(Reply::error(500, "context deadline exceeded").header("retry-after-ms", "1"));
        let events = ask(app, &thread_of(app, &[10, 100, 100]).await, "windowless", "Now").await;
        assert!(events.of("prune_end").is_empty());
    })
    .await;
}

#[tokio::test]
async fn a_system_message_that_fills_the_window_is_parked() {
    scenario(CONFIG, async |app| {
        enforce_window(app);
        for agent in ["default", "windowless"] {
            let system = |content: &str| json!({"role": "system", "content": content});
            let messages =
                json!({"messages": [system("Be very kind to everyone who asks."), system(&words(2000))]});
            let thread = id(&app.post("/v1/threads", messages).await.expect(201));
            assert_eq!(ask(app, &thread, agent, "Hi").await.text(), "OK");
            assert_eq!(parked(app, &thread).await, json!(["m2"]));
        }
    })
    .await;
}

#[tokio::test]
async fn a_run_does_not_read_what_is_parked() {
    scenario(CONFIG, async |app| {
        let thread = thread_of(app, &[10, 400, 400, 400]).await;
        ask(app, &thread, "default", "Now").await;
        // Bodies that no longer parse would fail whoever read them.
        let is_parked = "position <@ runwire.parked_blocks_of(thread_id)";
        let swap = |body: &str| {
            format!("UPDATE runwire.messages SET body = {body} WHERE {is_parked} RETURNING id::text")
        };
        assert!(!app.db.column(&swap("'!' || body")).await.is_empty());
        assert_eq!(ask(&*app.add_node().await, &thread, "default", "And?").await.text(), "OK");
        app.db.column(&swap("substring(body FROM 2)")).await;
    })
    .await;
}

#[tokio::test]
async fn a_fork_keeps_what_is_parked_unless_it_ends_there() {
    scenario(CONFIG, async |app| {
        let thread = thread_of(app, &[10, 400, 400, 400]).await;
        ask(app, &thread, "default", "Now").await;
        let (prompt, messages) = (last_prompt(app), app.messages(&thread).await);
        let regenerate = async |message: &Value| {
            let fork =
                app.post(format!("/v1/threads/{thread}/fork"), json!({"message_id": message["id"]})).await;
            let events = app.start_on(&id(&fork.expect(201)), json!({})).await.finish().await;
            assert!(events.of("prune_start").is_empty());
            last_prompt(app)
        };
        assert_eq!(regenerate(&messages[8]).await, prompt);
        assert_eq!(regenerate(&messages[2]).await, json!(["Be brief.", words(10), "OK", words(400)]));
    })
    .await;
}

#[tokio::test]
async fn a_fork_and_its_original_park_their_shared_messages_apart() {
    scenario(CONFIG, async |app| {
        let thread = thread_of(app, &[10, 400, 400, 400]).await;
        let fork = async || id(&app.post(format!("/v1/threads/{thread}/fork"), json!({})).await.expect(201));
        let (pruned, untouched) = (fork().await, fork().await);
        ask(app, &pruned, "default", "Now").await;
        let (blocks, prompt) = (parked(app, &pruned).await, last_prompt(app));
        assert_ne!(blocks, json!([]));
        assert_eq!(parked(app, &thread).await, json!([]));

        ask(app, &thread, "default", "Now").await;
        assert_eq!(last_prompt(app), prompt);
        app.delete(format!("/v1/threads/{thread}")).await.expect(204);
        assert_eq!((parked(app, &pruned).await, parked(app, &untouched).await), (blocks, json!([])));
    })
    .await;
}
