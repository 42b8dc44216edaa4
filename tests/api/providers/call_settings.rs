//! `tool_choice`, `stop` and the like are honoured, warned of or refused.

use super::*;

fn with(wire: Wire, settings: Value) -> Value {
    let mut body = wire.ask();
    body.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
    body
}

/// Makes a run that completes, and returns its warnings.
async fn warnings(app: &App, body: Value) -> String {
    let events = app.start(body).await.finish().await;
    assert_eq!(events.one("execution_complete")["status"], "completed", "{events:#?}");
    events.of("warning").iter().map(|warning| format!("{}\n", text(&warning["message"]))).collect()
}

fn tool_choice(wire: Wire, request: &Request) -> Value {
    match wire {
        Wire::Gemini => request.json["toolConfig"]["functionCallingConfig"].clone(),
        _ => request.json["tool_choice"].clone(),
    }
}

#[tokio::test]
async fn a_forced_call_holds_for_the_first_model_call_only() {
    on_all_protocols(WEATHER, async |app| {
        let required = [json!("required"), json!("required"), json!({"type": "any"}), json!({"mode": "ANY"})];
        let named = [
            json!({"type": "function", "function": {"name": "weather"}}),
            json!({"type": "function", "name": "weather"}),
            json!({"type": "tool", "name": "weather"}),
            json!({"mode": "ANY", "allowedFunctionNames": ["weather"]}),
        ];
        for (choice, sent) in [(json!("required"), required), (json!({"name": "weather"}), named)] {
            for (wire, sent) in Wire::ALL.into_iter().zip(sent) {
                app.provider.take_requests();
                [overloaded(), wire.busy(), wire.says("Snow")]
                    .into_iter()
                    .for_each(|it| app.provider.push(it));
                let run = app.run(with(wire, json!({"tool_choice": choice}))).await;
                let requests = app.provider.requests();
                let choices: Vec<Value> = requests.iter().map(|it| tool_choice(wire, it)).collect();
                assert_eq!(choices, [sent.clone(), sent, Value::Null], "{wire:?}");
                let rebuilt = app.get(format!("/v1/runs/{}/requests/2", id(&run))).await.expect(200);
                assert_eq!(rebuilt, requests[1].json);
            }
        }
    })
    .await;
}

#[tokio::test]
async fn with_none_no_tool_runs_even_if_the_model_calls_one() {
    on_all_protocols(WEATHER, async |app| {
        let sent = [json!("none"), json!("none"), json!({"type": "none"}), json!({"mode": "NONE"})];
        for (wire, sent) in Wire::ALL.into_iter().zip(sent) {
            app.provider.push(wire.busy());
            app.provider.push(wire.says("No idea"));
            assert_eq!(app.run(with(wire, json!({"tool_choice": "none"}))).await["output"], "No idea");
            assert_eq!(tool_choice(wire, &latest(app)), sent);
        }
        assert!(app.tools.requests().is_empty());
    })
    .await;
}

#[tokio::test]
async fn each_setting_is_sent_or_warned_of() {
    let agent = "top_p = 0.5\nseed = 7\nstop = ['END']\nparallel_tool_calls = false\npresence_penalty = 1";
    on_all_protocols(
        &WEATHER.replace("[tools.weather]", &format!("{agent}\n[tools.weather]")),
        async |app| {
            let places = [
                [
                    "/top_p",
                    "/seed",
                    "/stop/0",
                    "/parallel_tool_calls",
                    "/presence_penalty",
                    "/frequency_penalty",
                ],
                ["/top_p", "", "", "/parallel_tool_calls", "", ""],
                ["/top_p", "", "/stop_sequences/0", "/tool_choice/disable_parallel_tool_use", "", ""],
                ["/topP", "/seed", "/stopSequences/0", "", "/presencePenalty", "/frequencyPenalty"],
            ];
            for (wire, places) in Wire::ALL.into_iter().zip(places) {
                app.provider.push(wire.says("Snow"));
                let warned = warnings(app, with(wire, json!({"seed": 8, "frequency_penalty": -1}))).await;
                let body = latest(app).json;
                let expected = [
                    ("top_p", json!(0.5)),
                    ("seed", json!(8)),
                    ("stop", json!("END")),
                    ("parallel_tool_calls", json!(wire == Wire::Anthropic)),
                    ("presence_penalty", json!(1.0)),
                    ("frequency_penalty", json!(-1.0)),
                ];
                for ((name, value), place) in expected.into_iter().zip(places) {
                    assert_eq!(
                        warned.contains(&format!("`{name}`")),
                        place.is_empty(),
                        "{name} on {wire:?}: {warned}"
                    );
                    if !place.is_empty() {
                        assert_eq!(
                            body.get("generationConfig").unwrap_or(&body).pointer(place),
                            Some(&value)
                        );
                    }
                }
            }
        },
    )
    .await;
}

#[tokio::test]
async fn a_setting_that_a_model_refuses_or_ignores_is_warned_of() {
    on_all_protocols(WEATHER, async |app| {
        let cases = [
            (
                Wire::Chat,
                json!({"stop": "END"}),
                "Unsupported parameter: 'stop' is not supported with this model.",
                "`stop`",
            ),
            (
                Wire::Responses,
                json!({"top_p": 0.1}),
                "Unsupported parameter: 'top_p' is not supported with this model.",
                "`top_p`",
            ),
            (
                Wire::Gemini,
                json!({"presence_penalty": 1}),
                "Penalty is not enabled for this model",
                "`presence_penalty`",
            ),
            (
                Wire::Anthropic,
                json!({"tool_choice": "required"}),
                r#"tool_choice: type "tool" and "any" are not supported for this model."#,
                "`tool_choice` is sent as auto",
            ),
            (
                Wire::Chat,
                json!({"model": "mock/gpt-5.6"}),
                "Function tools with reasoning_effort are not supported for gpt-5.6 in /v1/chat/completions. \
                 To use function tools, use /v1/responses or set reasoning_effort to 'none'.",
                "`openai-responses`",
            ),
        ];
        for (wire, settings, refusal, warning) in cases {
            app.provider.take_requests();
            app.provider.push(Reply::error(400, refusal));
            for _ in 0..2 {
                app.provider.push(wire.says("Snow"));
                assert_contains(warnings(app, with(wire, settings.clone())).await, warning);
            }
            assert_eq!(app.provider.requests().len(), 3, "{settings}");
        }
        assert_eq!(latest(app).json["reasoning_effort"], "none");
        assert_contains(
            warnings(app, json!({"input": "Hi", "tool_choice": "weather"})).await,
            "did not honour",
        );
    })
    .await;
}

#[tokio::test]
async fn a_setting_that_cannot_work_is_refused() {
    on_all_protocols(WEATHER, async |app| {
        for (settings, cause) in [
            (json!({"tool_choice": "any"}), "no tool `any`"),
            (json!({"tool_choice": {"name": "weather"}, "tools": []}), "no tool `weather`"),
            (json!({"tool_choice": "required", "tools": []}), "needs a tool"),
            (json!({"tool_choice": 1}), "tool_choice"),
            (json!({"top_p": 1.5}), "top_p: must be from 0 to 1"),
            (json!({"stop": [""]}), "stop:"),
        ] {
            assert_contains(
                app.post("/v1/runs", with(Wire::Chat, settings)).await.error(400, "invalid_request"),
                cause,
            );
        }
        let agent = app.put("/v1/agents/other", json!({"tool_choice": {"name": "weather"}})).await;
        assert_contains(agent.error(400, "invalid_request"), "no tool `weather`");
    })
    .await;
}

#[tokio::test]
async fn gemini_gets_a_name_that_starts_with_a_digit_under_another() {
    on_all_protocols("", async |app| {
        let call = json!({"functionCall": {"name": "_1password", "args": {}}});
        app.provider.push(
            Reply::sse()
                .data(json!({"candidates": [{"content": {"parts": [call]}, "finishReason": "STOP"}]})),
        );
        let run = app.run(with(Wire::Gemini, json!({"client_tools": [{"name": "1password"}]}))).await;
        assert_eq!(latest(app).json["tools"][0]["functionDeclarations"][0]["name"], "_1password");
        assert_eq!(run["pending_actions"][0]["tool_name"], "1password");
    })
    .await;
}

#[tokio::test]
async fn current_models_get_what_they_can_take() {
    on_all_protocols(WEATHER, async |app| {
        app.provider.push(Wire::Responses.says("Snow"));
        app.run(json!({"input": "Hi", "model": "responses/gpt-6.3-astra"})).await;
        let part = json!({"type": "input_text", "text": "Be brief.", "prompt_cache_breakpoint": {"mode": "explicit"}});
        let body = latest(app).json;
        assert_eq!((&body["instructions"], &body["input"][0]), (&Value::Null, &json!({"role": "developer", "content": [part]})));

        for (model, level) in [("gemini-4-neon", "xhigh"), ("gemini-3.8-flash", "high")] {
            app.provider.push(Wire::Gemini.says("Snow"));
            let warned = warnings(app, json!({"input": "Hi", "model": format!("google/{model}"), "reasoning": "xhigh"})).await;
            assert_eq!(latest(app).json["generationConfig"]["thinkingConfig"]["thinkingLevel"], level);
            assert_eq!(warned.is_empty(), level == "xhigh", "{warned}");
        }
    })
    .await;
}

#[tokio::test]
async fn a_spent_budget_fails_at_once() {
    on_all_protocols("", async |app| {
        for (wire, status, words) in [
            (Wire::Gemini, 429, "Your project has exceeded its monthly spending cap."),
            (Wire::Anthropic, 400, "You have reached your specified API usage limits."),
            (Wire::Chat, 403, "Key limit exceeded (monthly limit)"),
        ] {
            app.provider.push(Reply::error(status, words));
            assert_eq!(app.run(wire.ask()).await["error"]["error_type"], "quota");
        }
        assert_eq!(app.provider.requests().len(), 3);
    })
    .await;
}

#[tokio::test]
async fn signs_of_life_hold_a_call_open_only_while_its_model_may_think() {
    scenario("[providers.mock]\nidle_timeout_secs = 1\nmax_retries = 0", async |app| {
        let alive_for = |tenths| {
            (0..tenths).fold(Chat::new(), |chat, _| {
                chat.pause(Duration::from_millis(100)).delta(json!({"content": ""}))
            })
        };
        app.provider.push(alive_for(20).text("Late"));
        assert_contains(
            text(&app.run(json!({"input": "Hi"})).await["error"]["message"]),
            "no content for 1 s",
        );
        app.provider.push(alive_for(20).text("Late"));
        assert_eq!(app.run(json!({"input": "Hi", "reasoning": "high"})).await["output"], "Late");
    })
    .await;
}

#[tokio::test]
async fn a_value_that_is_refused_leaves_the_next_runs_setting_alone() {
    scenario("", async |app| {
        app.provider.push(Reply::error(400, "Invalid 'stop': more than 4 sequences are not supported"));
        app.run(json!({"input": "Hi", "stop": ["a", "b", "c", "d", "e"]})).await;
        app.run(json!({"input": "Hi", "stop": ["z"]})).await;
        assert_eq!(app.provider.request(2).await.json["stop"], json!(["z"]));
    })
    .await;
}
