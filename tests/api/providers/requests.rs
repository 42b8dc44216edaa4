//! Where requests go, and what they carry.

use super::*;

#[tokio::test]
async fn each_preset_works_from_its_variables_alone() {
    let mut setup = Setup::new("").env("OLLAMA_HOST", "@PROVIDER@");
    for (preset, path) in [("OPENAI", "/v1"), ("ANTHROPIC", ""), ("GEMINI", ""), ("OPENROUTER", "/api/v1")] {
        setup = setup.env(&format!("{preset}_API_KEY"), format!("{preset}-key"));
        setup = setup.env(&format!("{preset}_BASE_URL"), format!("@PROVIDER@{path}"));
    }
    let gemini_path = "/v1beta/models/a%2Fb:streamGenerateContent";
    let presets = [
        ("openai", Wire::Responses, "/v1/responses", "authorization", Some("Bearer OPENAI-key")),
        ("anthropic", Wire::Anthropic, "/v1/messages", "x-api-key", Some("ANTHROPIC-key")),
        ("gemini", Wire::Gemini, gemini_path, "x-goog-api-key", Some("GEMINI-key")),
        (
            "openrouter",
            Wire::Chat,
            "/api/v1/chat/completions",
            "authorization",
            Some("Bearer OPENROUTER-key"),
        ),
        ("ollama", Wire::Chat, "/v1/chat/completions", "authorization", None),
    ];
    setup
        .run(async |app| {
            let node =
                app.add_node_with(|launch| launch.config("").arg("--model").arg("anthropic/claude")).await;
            app.provider.push(Wire::Anthropic.says("Hello"));
            assert_eq!(node.run(json!({"input": "Hi"})).await["output"], "Hello");
            assert_eq!(latest(app).header("anthropic-version"), Some("2023-06-01"));

            for (preset, wire, path, header, key) in presets {
                app.provider.push(wire.says("Hello"));
                let run = node.run(json!({"input": "Hi", "model": format!("{preset}/a/b")})).await;
                assert_eq!(run["output"], "Hello", "{run}");
                let request = latest(app);
                assert_eq!((&*request.path, request.header(header)), (path, key));
                assert_eq!(request.query.as_deref(), (wire == Wire::Gemini).then_some("alt=sse"));
            }
        })
        .await;
}

#[tokio::test]
async fn a_missing_key_is_named_at_start_up_and_in_a_request() {
    let exit = Launch::new().arg("--model").arg("anthropic/claude").output().await;
    assert!(!exit.status.success());
    assert_contains(exit.stderr, "ANTHROPIC_API_KEY");
    scenario("", async |app| {
        let refusal = app.post("/v1/runs", json!({"input": "Hi", "model": "openai/gpt"})).await.expect(400);
        assert_contains(text(&refusal["error"]["message"]), "OPENAI_API_KEY");
    })
    .await;
}

#[tokio::test]
async fn echo_pauses_between_words_and_a_long_input_does_not_make_it_slow() {
    scenario("", async |app| {
        // A pause after each of 4,000 words would outlast the test's deadline.
        for words in [3, 4000] {
            let events =
                app.start(json!({"input": "a ".repeat(words), "model": "echo"})).await.finish().await;
            assert_eq!(events.of("llm_stream_chunk").len(), words);
            assert!(events.one("llm_response")["latency_ms"].as_u64() >= Some(90));
        }
    })
    .await;
}

#[tokio::test]
async fn echo_streams_the_input_back_and_says_what_it_is() {
    scenario("", async |app| {
        let events = app.start(json!({"input": "one two\nthree", "model": "echo"})).await.finish().await;
        assert_eq!(events.text(), "one two\nthree");
        assert_contains(text(&events.one("info")["message"]), "--model");
    })
    .await;
}

#[tokio::test]
async fn headers_the_urls_query_and_provider_options_are_sent() {
    let config = r#"
        [providers.mock]
        base_url = "@PROVIDER@/openai/v1?api-version=preview"
        headers = { api-key = "azure-key" }
        [agents.default]
        tools = ["weather"]
        max_tokens = 5
        provider_options = { seed = 7, max_tokens = 9, stream_options = { extra = true }, tools = [{ type = "own" }] }
        [tools.weather]
    "#;
    scenario(config, async |app| {
        app.run(json!({"input": "Hi"})).await;
        let request = latest(app);
        assert_eq!(request.path, "/openai/v1/chat/completions");
        assert_eq!(request.query.as_deref(), Some("api-version=preview"));
        assert_eq!((request.header("api-key"), request.header("authorization")), (Some("azure-key"), None));
        assert_eq!((&request.json["seed"], &request.json["max_tokens"]), (&json!(7), &json!(9)));
        assert_eq!(request.json["stream_options"], json!({"include_usage": true, "extra": true}));
        assert_eq!(pluck(request.json["tools"].as_array().unwrap(), "type"), json!(["function", "own"]));
    })
    .await;
}

#[tokio::test]
async fn images_pdfs_effort_and_built_in_tools_reach_every_protocol() {
    let config = "[agents.default]\nbuiltin_tools = [\"web_search\"]\nreasoning = \"high\"";
    on_all_protocols(config, async |app| {
        let input = json!([
            {"type": "text", "text": "Read these"},
            {"type": "image", "media_type": "image/png", "data": "UE5HUE5H"},
            {"type": "file", "media_type": "application/pdf", "data": "UERGUERG"},
        ]);
        for (wire, effort, search) in [
            (Wire::Chat, "/reasoning_effort", "web_search_options"),
            (Wire::Responses, "/reasoning/effort", r#"{"type":"web_search"}"#),
            (Wire::Anthropic, "/output_config/effort", "web_search_20250305"),
            (Wire::Gemini, "/generationConfig/thinkingConfig/thinkingLevel", "googleSearch"),
        ] {
            app.provider.push(wire.says("Done"));
            assert_eq!(app.run(json!({"input": input, "model": wire.model()})).await["output"], "Done");
            let request = latest(app);
            assert_eq!(request.json.pointer(effort), Some(&json!("high")));
            for sent in ["image/png", "UE5HUE5H", "application/pdf", "UERGUERG", search] {
                assert_contains(body(&request), sent);
            }
        }
    })
    .await;
}

#[tokio::test]
async fn anthropics_prompt_caching_is_on_unless_turned_off() {
    let config = r#"
        [agents.default]
        model = "claude/model"
        instructions = "Be brief."
        [agents.hour]
        model = "claude/model"
        instructions = "Be brief."
        provider_options = { cache_control = { ttl = "1h" } }
        [agents.off]
        model = "claude/model"
        instructions = "Be brief."
        provider_options = { cache_control = false }
    "#;
    on_all_protocols(config, async |app| {
        app.provider.respond(|_| Wire::Anthropic.says("OK"));
        for (agent, marker) in [
            ("default", Some(json!({"type": "ephemeral"}))),
            ("hour", Some(json!({"type": "ephemeral", "ttl": "1h"}))),
            ("off", None),
        ] {
            app.run(json!({"input": "Hi", "agent": agent})).await;
            let request = latest(app).json;
            assert_eq!(request.get("cache_control"), marker.as_ref());
            assert_eq!(request["system"][0].get("cache_control"), marker.as_ref());
        }
    })
    .await;
}

#[tokio::test]
async fn each_protocols_requests_can_be_read_back_as_they_were_sent() {
    on_all_protocols(WEATHER, async |app| {
        let thread = app.thread().await;
        for wire in Wire::ALL {
            app.provider.push(wire.busy());
            app.provider.push(wire.says("Snow"));
            app.run_on(&thread, wire.ask()).await;
        }
        crate::debugging::assert_requests_are_as_sent(app).await;
    })
    .await;
}
