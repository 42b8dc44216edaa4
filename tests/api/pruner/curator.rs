//! A model chooses what to park. It answers on the mock that other tests use for tools.

use super::*;

const SIZES: [usize; 4] = [10, 150, 600, 50];

#[tokio::test]
async fn the_curator_chooses_and_what_is_protected_or_unknown_is_rejected() {
    scenario(CONFIG, async |app| {
        app.tools.push(Chat::new().text(r#"Park ["m1", "m5", "m9", "m77"]."#).usage(50, 5));
        app.provider.push(Chat::new().text("OK").usage(300, 1));
        let events = ask(app, &thread_of(app, &SIZES).await, "curated", "Now").await;

        assert_eq!(events.kinds()[3..7], ["prune_start", "usage", "prune_end", "llm_request"]);
        let end = events.one("prune_end");
        assert_eq!((&end["method"], &end["parked"]), (&json!("curator"), &json!(["m5"])));
        assert_eq!(end["rejected"], json!(["m1", "m9", "m77"]));
        assert_eq!(pluck(events.of("usage"), "purpose"), json!(["curator", "agent"]));
        assert_eq!(events.one("execution_complete")["total_tokens"], 356);
        assert_eq!(events.text(), "OK");
        assert_eq!(last_prompt(app)[4], "[m5 is parked; recall reads it]");
        assert_contains(text(&app.tools.request(0).await.last_message()["content"]), "m5");
    })
    .await;
}

#[tokio::test]
async fn rules_take_over_when_the_curator_fails_rambles_or_frees_too_little() {
    scenario(CONFIG, async |app| {
        let answers =
            [Reply::error(500, "Down"), Chat::new().text("Hmm").into(), Chat::new().text("[\"m7\"]").into()];
        for (answer, warnings) in answers.into_iter().zip([1, 0, 0]) {
            app.tools.push(answer);
            let events = ask(app, &thread_of(app, &SIZES).await, "curated", "Now").await;
            assert_eq!(events.one("prune_end")["method"], "rules");
            assert!(events.one("prune_end")["after"].as_u64() <= Some(400));
            assert_eq!((events.of("warning").len(), events.text().as_str()), (warnings, "OK"));
        }
    })
    .await;
}

#[tokio::test]
async fn a_curator_that_spends_the_budget_is_the_last_model_call() {
    let config = CONFIG.replace("[agents.curated]", "[agents.curated]\nmax_total_tokens = 50");
    scenario(&config, async |app| {
        app.tools.push(Chat::new().text("[\"m5\"]").usage(50, 5));
        let events = ask(app, &thread_of(app, &SIZES).await, "curated", "Now").await;
        assert_eq!(events.one("execution_complete")["stop_reason"], "budget");
        assert!(app.provider.requests().is_empty());
    })
    .await;
}

#[tokio::test]
async fn a_prune_that_a_cancel_or_a_crash_cuts_short_is_closed_and_done_again() {
    scenario(CONFIG, async |app| {
        let thread = thread_of(app, &SIZES).await;
        let stuck_in_a_prune = async || {
            let gate = Gate::new();
            app.tools.push(Chat::new().gate(&gate));
            let mut stream = app.start_on(&thread, json!({"agent": "curated", "input": "Now"})).await;
            stream.until("prune_start").await;
            gate.reached().await;
            stream.run_id()
        };
        let run = stuck_in_a_prune().await;
        app.cancel(&run).await;
        assert_eq!(app.events(&run).await.one("prune_end")["parked"], json!([]));

        let run = stuck_in_a_prune().await;
        app.tools.push(Chat::new().text("[\"m5\"]"));
        let other = app.add_node().await;
        app.kill().await;
        let events = other.events(&run).await;
        assert_eq!(pluck(events.of("prune_end"), "parked"), json!([[], ["m5"]]));
        assert_eq!(events.text(), "OK");
    })
    .await;
}
