//! Opaque state returns to the model that made it, and to no other.

use super::*;

#[tokio::test]
async fn state_returns_in_the_next_iteration_and_run_behind_an_unchanged_prefix() {
    on_all_protocols(WEATHER, async |app| {
        for wire in Wire::ALL {
            let (thread, first) = (app.thread().await, app.provider.requests().len());
            app.provider.push(wire.busy());
            app.provider.respond(move |_| wire.says("Sunny"));
            app.run_on(&thread, wire.ask()).await;
            app.run_on(&thread, wire.ask()).await;

            let requests = &app.provider.requests()[first..];
            assert_eq!(requests.len(), 3);
            for pair in requests.windows(2) {
                let (before, after) = (body(&pair[0]), body(&pair[1]));
                assert!(after.starts_with(before.strip_suffix("]}").unwrap()), "{before}\n{after}");
                assert_eq!(after.matches("SIGNED").count(), 1, "{wire:?}");
            }
        }
    })
    .await;
}

#[tokio::test]
async fn after_a_crash_the_same_request_is_made_again() {
    on_all_protocols(&format!("{WEATHER}[server]\nlease_secs = 2"), async |app| {
        let (gate, mut runs) = (Gate::new(), Vec::new());
        for wire in Wire::ALL {
            app.provider.push(wire.busy());
            app.provider.push(Reply::sse().gate(&gate));
            let mut stream = app.start(wire.ask()).await;
            // A request may reach the provider before the results in it are committed; its event cannot.
            stream.until("llm_response").await;
            stream.until("llm_request").await;
            runs.push(stream.run_id());
            gate.reached_by(runs.len()).await;
        }
        let interrupted: Vec<_> = app.provider.requests().into_iter().skip(1).step_by(2).collect();
        for (wire, request) in Wire::ALL.into_iter().zip(&interrupted) {
            app.provider.on(&request.path, move |_| wire.says("Sunny"));
        }
        app.restart().await;

        for (run, before) in runs.iter().zip(&interrupted) {
            assert_eq!(app.wait(run).await["output"], "Sunny");
            let requests = app.provider.requests_to(&before.path);
            assert_eq!((requests.len(), body(&requests[2])), (3, body(before)));
            assert_contains(body(before), "SIGNED");
        }
    })
    .await;
}

#[tokio::test]
async fn a_thread_switches_provider_and_no_state_or_bad_id_crosses_over() {
    on_all_protocols(WEATHER, async |app| {
        let thread = app.thread().await;
        let long_id = "x".repeat(41);
        for wire in Wire::ALL {
            let stream = wire.fixture().replace("SIGNED", &format!("SIGNED-{wire:?}"));
            app.provider.push(
                Reply::sse()
                    .bytes(stream.replace("call_1", "functions.weather:0").replace("call_2", &long_id)),
            );
            app.provider.push(wire.says("Sunny"));
            assert_eq!(app.run_on(&thread, wire.ask()).await["output"], "Sunny");
        }
        for wire in Wire::ALL {
            app.provider.push(wire.says("Still sunny"));
            assert_eq!(app.run_on(&thread, wire.ask()).await["output"], "Still sunny");
            let request = latest(app);
            let sent = body(&request);
            assert_contains(sent, &format!("SIGNED-{wire:?}"));
            assert_eq!((sent.matches("SIGNED").count(), sent.matches("Looking up").count()), (1, 4));
            assert!(!sent.contains("functions.weather") && !sent.contains(&long_id), "{sent}");
        }
    })
    .await;
}

#[tokio::test]
async fn new_instructions_drop_the_thinking_that_was_bound_to_the_old_ones() {
    on_all_protocols(WEATHER, async |app| {
        let thread = app.thread().await;
        app.provider.push(Wire::Anthropic.busy());
        app.provider.respond(|_| Wire::Anthropic.says("Sunny"));
        app.run_on(&thread, Wire::Anthropic.ask()).await;
        app.run_on(&thread, json!({"input": "More", "model": "claude/model", "instructions": "Be long."}))
            .await;
        let blocks = latest(app).messages()[1]["content"].clone();
        let kept = json!(["server_tool_use", "web_search_tool_result", "text", "tool_use", "tool_use"]);
        assert_eq!(pluck(blocks.as_array().unwrap(), "type"), kept);
    })
    .await;
}
