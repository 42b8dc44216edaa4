//! What one caller's refused request does to others: nothing.

use super::*;

const AGENT: &str = r#"
    [agents.default]
    instructions = "Serve the shop."
    tools = ["look"]
    reasoning = "high"
    max_tokens = 900
    temperature = 0.3
    [tools.look]
"#;

fn tool_names(request: &Request) -> Vec<&str> {
    request.json["tools"]
        .as_array()
        .into_iter()
        .flatten()
        .map(|tool| text(&tool["function"]["name"]))
        .collect()
}

fn with_tools(names: impl IntoIterator<Item = String>) -> Value {
    let parameters = json!({"type": "object", "title": "Arguments", "properties": {"n": {"type": "integer", "default": 1}}});
    let tools: Vec<_> =
        names.into_iter().map(|name| json!({"name": name, "parameters": parameters})).collect();
    json!({"input": "Hi", "client_tools": tools})
}

fn numbered_tools(count: usize) -> Value {
    with_tools((0..count).map(|n| format!("tool_{n}")))
}

fn coded(code: &str, message: &str) -> Reply {
    Reply::json(400, json!({"error": {"message": message, "type": "invalid_request_error", "code": code}}))
}

/// Refuses what real providers do, in their words, and quotes the request as they do.
fn fussy(request: &Request) -> Reply {
    let (tools, body) = (tool_names(request), request.json["messages"].to_string());
    if tools.len() > 128 {
        let message = format!(
            "Invalid 'tools': array too long. Expected an array with maximum length 128, but got an array with length {} instead.",
            tools.len()
        );
        coded("array_above_max_length", &message)
    } else if let Some(name) = tools.iter().find(|name| RESERVED.contains(name)) {
        coded("invalid_value", &format!("Invalid function name: '{name}' is not supported."))
    } else if body.contains("flagged") {
        coded(
            "invalid_prompt",
            "Invalid prompt: your prompt was flagged as potentially violating our usage policy.",
        )
    } else if let Some(word) = RESERVED.iter().find(|word| body.contains(&format!("Say {word}"))) {
        coded(
            "invalid_value",
            &format!("Unsupported content: 'Say {word}' is not supported with this model."),
        )
    } else if request.json["response_format"].to_string().contains("uniqueItems") {
        coded("invalid_json_schema", "Invalid schema for response_format: 'uniqueItems' is not permitted.")
    } else if request.json["temperature"].as_f64() > Some(1.0) {
        coded(
            "unsupported_value",
            "Unsupported value: 'temperature' does not support this value with this model.",
        )
    } else if request.json["reasoning_effort"] == "xhigh" {
        coded(
            "unsupported_value",
            "Unsupported value: 'reasoning_effort' does not support 'xhigh' with this model.",
        )
    } else {
        Chat::new().text("[]").usage(9, 1).into()
    }
}

const RESERVED: [&str; 5] = ["stream_options", "temperature", "max_tokens", "reasoning_effort", "system"];

/// Holds a plain run of each owner to what it was before `disturb`.
async fn assert_nothing_is_learned(app: &App, disturb: impl AsyncFnOnce(&Client)) {
    app.provider.respond(fussy);
    let (acme, other) = (app.with_key(ACME), end_user(app, "bob"));
    other.run(hi()).await;
    let before = last_request(app).json;
    disturb(&acme).await;
    for client in [other, acme] {
        let events = client.start(hi()).await.finish().await;
        assert_eq!((last_request(app).json, events.of("warning").len()), (before.clone(), 0));
    }
}

#[tokio::test]
async fn a_refusal_that_quotes_a_tools_name_switches_off_no_parameter() {
    with_customers(AGENT, async |app| {
        assert_nothing_is_learned(app, async |acme| {
            for name in RESERVED {
                acme.run(with_tools([name.into()])).await;
            }
        })
        .await;
        for request in app.provider.requests() {
            assert_eq!(request.json["stream_options"]["include_usage"], true);
            assert_eq!(
                (&request.json["temperature"], &request.json["reasoning_effort"]),
                (&json!(0.3), &json!("high"))
            );
        }
    })
    .await;
}

#[tokio::test]
async fn moderation_teaches_nothing_and_a_prompt_that_stays_flagged_fails_soon() {
    with_customers(AGENT, async |app| {
        assert_nothing_is_learned(app, async |acme| {
            let usual = last_request(app).json;
            for code in ["invalid_prompt", "content_filter"] {
                app.provider
                    .push(coded(code, "Your prompt was flagged. Please try again with a different prompt."));
                assert_eq!(acme.run(hi()).await["status"], "completed");
                assert_eq!(last_request(app).json, usual);
            }

            app.provider.take_requests();
            let run = acme.run(json!({"input": "Something flagged"})).await;
            assert_eq!(run["error"]["error_type"], "content_filter");
            assert_contains(text(&run["error"]["message"]), "violating our usage policy");
            assert_eq!(app.provider.requests().len(), 2);
            assert_eq!(
                acme.run_on(text(&run["thread_id"]), hi()).await["status"],
                "completed",
                "the thread goes on"
            );
        })
        .await;
    })
    .await;
}

#[tokio::test]
async fn a_run_with_too_many_tools_fails_alone_with_the_providers_message() {
    with_customers(AGENT, async |app| {
        assert_nothing_is_learned(app, async |acme| {
            for count in [128, 150] {
                let run = acme.run(numbered_tools(count)).await;
                assert_eq!(run["status"], "failed");
                assert_contains(text(&run["error"]["message"]), "maximum length 128");
            }
        })
        .await;
        assert!(app.provider.requests().iter().all(|request| tool_names(request).contains(&"look")));
    })
    .await;
}

fn random_request(random: &mut fastrand::Rng, owner: &str) -> Value {
    let word = RESERVED[random.usize(..RESERVED.len())];
    let mut body = match random.u8(..9) {
        0 => with_tools([word.into()]),
        1 => numbered_tools(random.usize(126..130)),
        2 => json!({"input": "Something flagged"}),
        3 => json!({"input": format!("Say {word}")}),
        4 => json!({"input": "Hi", "response_schema": {"type": "array", "uniqueItems": true}}),
        5 => json!({"input": "Hi", "temperature": 1.5}),
        6 => json!({"input": "Hi", "reasoning": "xhigh"}),
        _ => hi(),
    };
    body["additional_instructions"] = format!("You serve {owner}.").into();
    body
}

/// What the provider receives for `one`, whose requests depend on the seed alone.
async fn received_for_one(seed: u64, is_alone: bool) -> Vec<Value> {
    let mut received = Vec::new();
    with_customers(AGENT, async |app| {
        app.provider.respond(fussy);
        let mut turns = fastrand::Rng::with_seed(seed);
        let mut owners = [("one", 1), ("two", 2)]
            .map(|(name, salt)| (name, fastrand::Rng::with_seed(seed ^ salt << 32), None));
        for _ in 0..40 {
            let (name, random, thread) = &mut owners[turns.usize(..2)];
            if is_alone && *name == "two" {
                continue;
            }
            let client = backend(app, name);
            if thread.is_none() || random.bool() {
                *thread = Some(client.thread().await);
            }
            client.run_on(thread.as_ref().unwrap(), random_request(random, name)).await;
            let requests = app.provider.take_requests();
            if *name == "one" {
                received.extend(requests.into_iter().map(|request| request.json));
            }
        }
    })
    .await;
    received
}

#[tokio::test]
async fn what_a_provider_receives_for_one_owner_is_the_same_with_and_without_another() {
    for seed in 1..=3 {
        let (alone, beside) = (received_for_one(seed, true).await, received_for_one(seed, false).await);
        assert!(
            alone.len() > 20 && alone.len() == beside.len(),
            "seed {seed}: {} and {}",
            alone.len(),
            beside.len()
        );
        for (index, (alone, beside)) in alone.iter().zip(&beside).enumerate() {
            assert_eq!(alone, beside, "seed {seed}, request {index}");
        }
    }
}

#[tokio::test]
async fn a_passing_error_that_lists_the_requests_settings_teaches_nothing() {
    with_customers(AGENT, async |app| {
        let acme = app.with_key(ACME);
        acme.run(hi()).await;
        let usual = last_request(app).json;
        for words in
            ["Failed (model=a, reasoning_effort=high)", "Bad stream_options.include_usage. Please try again."]
        {
            app.provider.push(Reply::error(400, words));
            for _ in 0..2 {
                acme.run(hi()).await;
                assert_eq!(last_request(app).json, usual, "{words}");
            }
        }
    })
    .await;
}
