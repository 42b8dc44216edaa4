//! Odd answers of particular servers, and what particular vendors want back.

use super::*;

#[tokio::test]
async fn a_whole_json_answer_is_read_and_one_that_holds_nothing_fails() {
    on_all_protocols(&format!("{WEATHER}[providers.mock]\nmax_retries = 0"), async |app| {
        let (name, arguments) = ("weather", json!({"city": "Oslo"}));
        let call = json!({"id": "c", "function": {"name": name, "arguments": arguments.to_string()}});
        let answers = [
            json!({"choices": [{"message": {"content": "Hi", "tool_calls": [call]}}]}),
            json!({"object": "response", "status": "completed", "output": [
                {"type": "message", "content": [{"type": "output_text", "text": "Hi"}]},
                {"type": "function_call", "call_id": "c", "name": name, "arguments": arguments.to_string()},
            ]}),
            json!({"type": "message", "stop_reason": "tool_use", "content": [
                {"type": "text", "text": "Hi"}, {"type": "tool_use", "id": "c", "name": name, "input": arguments},
            ]}),
            json!([{"candidates": [{"finishReason": "STOP", "content": {"parts": [
                {"text": "Hi"}, {"functionCall": {"name": name, "args": arguments}},
            ]}}]}]),
        ];
        for (wire, answer) in Wire::ALL.into_iter().zip(answers) {
            app.provider.push(Reply::text(format!("\n {answer:#}")).split_every(7));
            app.provider.push(wire.says("!"));
            let events = app.start(wire.ask()).await.finish().await;
            assert_eq!((events.text().as_str(), &events.one("tool_selected")["arguments"]), ("Hi!", &arguments));
        }
        for nothing in ["", "<html>", "{}", r#"{"choices": [{"message": {}, "finish_reason": "stop"}]}"#] {
            app.provider.push(Reply::text(nothing));
            assert_eq!(app.run(Wire::Chat.ask()).await["status"], "failed", "{nothing}");
        }
        app.provider.push(Chat::new());
        let events = app.start(Wire::Chat.ask()).await.finish().await;
        assert_contains(text(&events.one("warning")["message"]), "empty answer");
    })
    .await;
}

#[tokio::test]
async fn halves_of_a_character_are_joined_or_replaced() {
    scenario("", async |app| {
        for (deltas, answer) in [
            (&[r"Done \ud83d", r"\ude00\ud83d", r"\uDE00 bye"][..], "Done 😀😀 bye"),
            (&[r"a\ud83d", r"b\ude00 \\ud83d", r"\ud83d"], "a\u{fffd}b\u{fffd} \\ud83d\u{fffd}"),
        ] {
            let events = deltas
                .iter()
                .map(|it| format!("data: {{\"choices\":[{{\"delta\":{{\"content\":\"{it}\"}}}}]}}\n\n"));
            app.provider.push(Reply::sse().bytes(events.collect::<String>() + "data: [DONE]\n\n"));
            assert_eq!(app.run(json!({"input": "Hi"})).await["output"], answer);
        }
    })
    .await;
}

#[tokio::test]
async fn think_tags_that_open_an_answer_hold_its_reasoning() {
    scenario("", async |app| {
        for (content, thought, answer) in [
            ("\n<think>1 < 2</think>\n\nUse <think>.", "1 < 2", "Use <think>."),
            ("<thin ice>", "", "<thin ice>"),
            ("<thi", "", "<thi"),
        ] {
            app.provider.push(content.chars().fold(Chat::new(), |chat, c| chat.text(&c.to_string())));
            let events = app.start(json!({"input": "Hi"})).await.finish().await;
            let chunks = events.of("llm_thinking_chunk");
            let reasoning: String = chunks.iter().map(|it| text(&it["thinking_chunk"])).collect();
            assert_eq!((&*reasoning, &*events.text()), (thought, answer));
        }
    })
    .await;
}

#[tokio::test]
async fn arguments_that_a_gateway_repeats_make_one_call() {
    scenario(WEATHER, async |app| {
        let whole = r#"{"city":"Oslo"}"#;
        let fragments =
            || Chat::new().open_call("c", "weather").arguments(&whole[..5]).arguments(&whole[5..]);
        let named = json!({"index": 0, "function": {"name": "weather", "arguments": whole}});
        for answer in [
            fragments().arguments(r#"{"city": "Oslo"}"#),
            fragments().arguments(&json!(whole).to_string()),
            fragments().arguments(&whole[..5]).arguments(&whole[5..]),
            fragments().delta(json!({"tool_calls": [named]})),
            Chat::new().open_call("c", "weather").arguments(&json!(whole).to_string()),
        ] {
            app.provider.push(answer);
            let events = app.start(json!({"input": "Hi"})).await.finish().await;
            assert_eq!(events.one("tool_selected")["arguments"], json!({"city": "Oslo"}));
        }
    })
    .await;
}

#[tokio::test]
async fn claude_is_asked_to_cache_through_openrouter() {
    scenario(
        "[providers.openrouter]\nprotocol = \"openai-chat\"\nbase_url = \"@PROVIDER@/v1\"",
        async |app| {
            for (model, marker) in
                [("anthropic/claude-opus-5", json!({"type": "ephemeral"})), ("a/b", Value::Null)]
            {
                app.run(json!({"input": "Hi", "model": format!("openrouter/{model}")})).await;
                assert_eq!(latest(app).json["cache_control"], marker);
            }
        },
    )
    .await;
}

#[tokio::test]
async fn anthropics_container_is_sent_back_until_it_has_expired() {
    on_all_protocols("[agents.default]\nbuiltin_tools = [\"code_execution\"]", async |app| {
        let thread = app.thread().await;
        let block = json!({"type": "text", "text": "Done"});
        app.provider.push(
            Reply::sse()
                .data(json!({"type": "content_block_start", "index": 0, "content_block": block}))
                .data(json!({"type": "message_delta", "delta": {"container": {"id": "container_1"}}}))
                .data(json!({"type": "message_stop"})),
        );
        app.provider.push(Reply::error(400, "Container not found"));
        app.provider.push(Wire::Anthropic.says("Again"));
        app.run_on(&thread, Wire::Anthropic.ask()).await;
        assert_eq!(app.run_on(&thread, Wire::Anthropic.ask()).await["output"], "Again");
        let requests = app.provider.requests();
        assert_eq!(
            pluck(requests.iter().map(|it| &it.json), "container"),
            json!([null, "container_1", null])
        );
    })
    .await;
}

#[tokio::test]
async fn a_gemini_answer_goes_on_from_its_continuation_token() {
    on_all_protocols("", async |app| {
        let piece = |text: &str, reason: &str, token: Option<&str>| {
            let candidate = json!({"content": {"parts": [{"text": text}]}, "finishReason": reason, "continuationToken": token});
            let usage = json!({"promptTokenCount": 5, "candidatesTokenCount": 2});
            Reply::sse().data(json!({"candidates": [candidate], "usageMetadata": usage}))
        };
        app.provider.push(piece("One, ", "CONTINUATION", Some("TOKEN")));
        app.provider.push(piece("two.", "STOP", None));
        let run = app.run(Wire::Gemini.ask()).await;
        assert_eq!((&run["output"], &run["usage"]["total_tokens"]), (&json!("One, two."), &json!(14)));
        let mut again = app.provider.request(0).await.json;
        again["continuationToken"] = "TOKEN".into();
        assert_eq!(latest(app).json, again);

        app.provider.push(piece("One, ", "CONTINUATION", None));
        assert_eq!(app.run(Wire::Gemini.ask()).await["stop_reason"], "length");
    })
    .await;
}

#[tokio::test]
async fn calls_have_ids_only_from_gemini_3() {
    on_all_protocols(WEATHER, async |app| {
        for (model, has_ids) in [("google/gemini-2.5-pro", false), ("google/gemini-3-pro", true)] {
            app.provider.push(Wire::Gemini.busy());
            app.provider.push(Wire::Gemini.says("Sunny"));
            app.run(json!({"input": "Hi", "model": model})).await;
            assert_eq!(body(&latest(app)).contains("\"id\""), has_ids);
        }
    })
    .await;
}
