//! HTTP tools.

use super::*;

const CONFIG: &str = r#"
    [limits]
    tool_result_bytes = 1000
    [agents.default]
    tools = ["weather", "clock", "slow", "absent"]
    [tools.weather]
    parameters = { type = "object", properties = { city = { type = "string" } }, required = ["city"] }
    [tools.clock]
    [tools.slow]
    timeout_secs = 1
    [tools.absent]
    url = "http://127.0.0.1:1/absent?key=the-key-in-the-url"
"#;

#[tokio::test]
async fn a_call_posts_its_arguments_and_says_whose_it_is() {
    let config = r#"
        [agents.default]
        tools = ["weather"]
        [tools.weather]
        headers = { Authorization = "Bearer ${WEATHER_KEY}" }
        [auth.keys."Zoë 100%"]
        keys = ["a-key-of-zoe-0123456789abcdef"]
    "#;
    let test = async |app: &App| {
        let call = Chat::new().call("weather", json!({"city": "Tromsø\n\"x\""}));
        app.provider.push(call.call("weather", json!({"city": "Tromsø\n\"x\""})));
        let run = app.with_key("a-key-of-zoe-0123456789abcdef").run(json!({"input": "Go"})).await;

        let (request, twin) = (app.tools.request(0).await, app.tools.request(1).await);
        assert_eq!((&request.method, request.path.as_str()), (&Method::POST, "/weather"));
        assert_eq!(request.json, json!({"city": "Tromsø\n\"x\""}));
        assert_eq!(request.header("content-type"), Some("application/json"));
        assert_eq!(request.header("authorization"), Some("Bearer the-weather-key"));
        assert_eq!(request.header("runwire-run-id"), run["id"].as_str());
        assert_eq!(request.header("runwire-thread-id"), run["thread_id"].as_str());
        assert_eq!(request.header("runwire-owner"), Some("Zo%C3%AB%20100%25"));
        assert_ne!(request.header("idempotency-key").unwrap(), twin.header("idempotency-key").unwrap());
    };
    Setup::new(config).env("WEATHER_KEY", "the-weather-key").run(test).await;
}

#[tokio::test]
async fn calls_run_side_by_side_and_reach_the_model_in_call_order() {
    scenario(CONFIG, async |app| {
        let gate = Gate::new();
        let held = Reply::text("snow").after(&gate);
        app.tools.on("/weather", move |_| held.clone());
        app.tools.on("/clock", |_| Reply::text("noon"));
        app.provider.push(Chat::new().call("weather", json!({"city": "Oslo"})).call("clock", json!({})));

        let mut stream = app.start(json!({"input": "Go"})).await;
        assert_eq!(stream.until("tool_result").await["result"], "noon");
        gate.open();
        stream.finish().await;
        assert_eq!(pluck(&app.provider.request(1).await.messages()[2..], "content"), json!(["snow", "noon"]));
    })
    .await;
}

#[tokio::test]
async fn a_call_that_is_wrong_never_reaches_a_tool() {
    scenario(CONFIG, async |app| {
        assert_error(&outcome_of(app, "weather", json!({"city": 7})).await, "invalid_arguments", "/city");
        assert_error(&outcome_of(app, "weather", json!({})).await, "invalid_arguments", "required");
        assert_error(&outcome_of(app, "wether", json!({})).await, "unknown_tool", "wether");

        app.provider.push(Chat::new().open_call("broken", "clock").arguments("{\"zone\": "));
        let events = app.start(json!({"input": "Go"})).await.finish().await;
        assert_eq!(events.one("tool_selected")["arguments"], json!({}));
        assert_eq!(events.one("tool_selected")["raw_arguments"], "{\"zone\": ");
        assert_eq!(events.one("tool_error")["code"], "invalid_arguments");
        assert!(app.tools.requests().is_empty());
    })
    .await;
}

#[tokio::test]
async fn a_failure_is_a_result_and_the_request_is_not_repeated() {
    scenario(CONFIG, async |app| {
        let elsewhere = format!("{}/elsewhere", app.tools.url());
        let cases = [
            (Reply::status(503).bytes("try later"), "503 Service Unavailable: try later"),
            (Reply::status(307).header("location", elsewhere), "redirects are not followed"),
        ];
        for (sent, (reply, words)) in cases.into_iter().enumerate() {
            app.tools.push(reply);
            assert_error(&outcome_of(app, "clock", json!({})).await, "failed", words);
            assert_eq!(app.tools.requests().len(), sent + 1);
        }
        let refused = outcome_of(app, "absent", json!({})).await;
        assert_error(&refused, "failed", "refused");
        assert!(!format!("{refused}{}", app.log()).contains("the-key-in-the-url"));
    })
    .await;
}

#[tokio::test]
async fn a_tool_that_hangs_up_without_an_answer_has_an_unknown_outcome() {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let config = CONFIG.replace("127.0.0.1:1/", &format!("{}/", listener.local_addr().unwrap()));
    scenario(&config, async |app| {
        let hang_up = async { listener.accept().await.unwrap().0.readable().await.unwrap() };
        let (outcome, ()) = tokio::join!(outcome_of(app, "absent", json!({})), hang_up);
        assert_error(&outcome, "outcome_unknown", "may or may not");
    })
    .await;
}

#[tokio::test]
async fn the_timeout_covers_the_head_and_the_body() {
    scenario(CONFIG, async |app| {
        let never = Gate::new();
        for reply in [Reply::text("late").after(&never), Reply::text("half").gate(&never)] {
            app.tools.push(reply);
            assert_error(&outcome_of(app, "slow", json!({})).await, "timeout", "timeout_secs");
        }
    })
    .await;
}

#[tokio::test]
async fn a_result_is_whole_up_to_the_limit_and_cut_past_it_without_reading_on() {
    scenario(CONFIG, async |app| {
        for body in [String::new(), "é".repeat(500)] {
            app.tools.push(Reply::text(body.clone()));
            assert_eq!(outcome_of(app, "clock", json!({})).await["result"], body);
        }
        let endless = Gate::new();
        app.tools.push(Reply::text("€".repeat(334)).split_every(7).gate(&endless));
        let marker = "\n[cut: the result is longer than tool_result_bytes, 1000 bytes]";
        assert_eq!(outcome_of(app, "clock", json!({})).await["result"], "€".repeat(333) + marker);
    })
    .await;
}

#[tokio::test]
async fn an_error_that_quotes_the_request_shows_no_credential() {
    let config = r#"
        [agents.default]
        tools = ["post"]
        [tools.post]
        url = "@TOOLS@/hooks/token-in-the-path-0123?key=token%2Bin-the-query"
        headers = { Authorization = "Bearer token-in-a-header" }
    "#;
    scenario(config, async |app| {
        app.tools.respond(|request| {
            let (query, key) = (request.query.as_ref().unwrap(), request.header("authorization").unwrap());
            Reply::status(401).bytes(format!("{}?{query} with {key}, token+in-the-query", request.path))
        });
        let hidden = "401 Unauthorized: /hooks/[secret]?key=[secret] with [secret], [secret]";
        assert_error(&outcome_of(app, "post", json!({})).await, "failed", hidden);
    })
    .await;
}

#[tokio::test]
async fn the_weather_example_is_a_valid_config() {
    scenario(include_str!("../../../examples/weather/runwire.toml"), async |app| {
        app.run(json!({"input": "Go"})).await;
        assert_eq!(offered(&app.provider.request(0).await), ["weather"]);
    })
    .await;
}

#[tokio::test]
async fn half_a_surrogate_pair_in_json_becomes_the_replacement_character() {
    scenario(CONFIG, async |app| {
        let body = r#"["\ud83d\ude00 \ud83d"]"#;
        app.tools.push(Reply::status(200).header("content-type", "application/json").bytes(body));
        let outcome = outcome_of(app, "clock", json!({})).await;
        assert_eq!(serde_json::from_str::<Value>(text(&outcome["result"])).unwrap(), json!(["😀 \u{fffd}"]));
    })
    .await;
}
