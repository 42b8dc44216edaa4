//! The loop over a model and its tools, as its events tell it.

use std::collections::HashMap;

use crate::support::*;

const CONFIG: &str = r#"
    [agents.default]
    instructions = "Answer briefly."
    temperature = 0.2
    tools = ["weather", "clock"]

    [models."mock/model"]
    price = { input = 250000, output = 500000 }

    [tools.weather]
    parameters = { type = "object", properties = { city = { type = "string" } }, required = ["city"] }
    [tools.clock]
"#;

/// Numbers ids in order of appearance, so that a snapshot still shows which are the same.
fn redact(value: &mut Value, ids: &mut HashMap<String, usize>) {
    match value {
        Value::String(text) if text.parse::<uuid::Uuid>().is_ok() => {
            let next = ids.len() + 1;
            *text = format!("[id {}]", ids.entry(text.clone()).or_insert(next));
        }
        Value::String(text) if text.len() == 24 && chrono::DateTime::parse_from_rfc3339(text).is_ok() => {
            *text = "[time]".into();
        }
        Value::Array(items) => items.iter_mut().for_each(|item| redact(item, ids)),
        Value::Object(fields) => {
            for (name, field) in fields {
                if name.ends_with("_ms") && field.is_u64() {
                    *field = "[ms]".into();
                }
                redact(field, ids);
            }
        }
        _ => {}
    }
}

#[tokio::test]
async fn a_whole_transcript() {
    scenario(CONFIG, async |app| {
        let asks =
            Chat::new().reasoning("They want weather.").text("Checking.").open_call("call_1", "weather");
        app.provider.push(asks.arguments(r#"{"city":"#).arguments(r#""Oslo"}"#).usage(20, 8));
        app.tools.push(Reply::json(200, json!({"sky": "snow"})));
        app.provider.push(Chat::new().text("It ").text("snows.").usage(40, 4));

        let mut stream = app.start(json!({"input": "Weather in Oslo?", "metadata": {"app": "demo"}})).await;
        let mut lines = stream.finish().await;
        lines.push(app.get_run(&stream.run_id()).await);
        lines.push(app.get(format!("/v1/threads/{}", stream.thread_id())).await.expect(200));

        let mut ids = HashMap::new();
        lines.iter_mut().for_each(|line| redact(line, &mut ids));
        insta::assert_snapshot!(
            "transcript",
            lines.iter().map(|line| format!("{line}\n")).collect::<String>()
        );
    })
    .await;
}

#[tokio::test]
async fn calls_run_side_by_side_and_the_model_reads_their_results_in_call_order() {
    scenario(CONFIG, async |app| {
        let gate = Gate::new();
        app.provider.push(Chat::new().call("weather", json!({"city": "Oslo"})).call("clock", json!({})));
        app.tools.on("/weather", gate.holding(Reply::text("snow")));
        app.tools.on("/clock", |_| Reply::text("noon"));

        let mut stream = app.start(json!({"input": "Hi"})).await;
        assert_eq!(stream.until("tool_result").await["result"], "noon");
        gate.open();
        stream.finish().await;
        app.run_on(&stream.thread_id(), json!({"input": "Again"})).await;

        for request in &app.provider.requests()[1..] {
            assert_eq!(pluck(&request.messages()[3..5], "content"), json!(["snow", "noon"]));
        }
    })
    .await;
}

#[tokio::test]
async fn a_call_that_cannot_succeed_is_a_result_that_the_model_reads() {
    scenario(&format!("{CONFIG}timeout_secs = 0.2"), async |app| {
        let calls = Chat::new()
            .call("teleport", json!({}))
            .call("weather", json!({"city": 7}))
            .open_call("torn", "weather")
            .arguments(r#"{"city": "Os"#)
            .call("weather", json!({"city": "Oslo"}))
            .call("clock", json!({}));
        app.provider.push(calls);
        app.tools.on("/weather", |_| Reply::status(500).bytes("station down"));
        app.tools.on("/clock", Gate::new().holding(Reply::text("never")));

        let events = app.start(json!({"input": "Hi"})).await.finish().await;

        assert_eq!(events.one("execution_complete")["status"], "completed");
        let (selected, errors) = (events.of("tool_selected"), events.of("tool_error"));
        assert_eq!(
            (&selected[2]["arguments"], &selected[2]["raw_arguments"]),
            (&json!({}), &json!(r#"{"city": "Os"#))
        );
        let told = app.provider.request(1).await;
        let expected = [
            ("unknown_tool", "teleport"),
            ("invalid_arguments", "city"),
            ("invalid_arguments", "JSON"),
            ("failed", "station down"),
            ("timeout", "0.2"),
        ];
        for ((call, message), (code, cause)) in selected.iter().zip(&told.messages()[3..8]).zip(expected) {
            let error = errors.iter().find(|error| error["tool_call_id"] == call["tool_call_id"]).unwrap();
            assert_eq!(error["code"], code);
            assert_contains(text(&message["content"]), cause);
        }
        assert_eq!(app.tools.requests_to("/weather").len(), 1);
    })
    .await;
}

#[tokio::test]
async fn a_long_result_is_cut_with_a_marker() {
    scenario(&format!("[limits]\ntool_result_bytes = 1000\n{CONFIG}"), async |app| {
        app.provider.push(Chat::new().call("clock", json!({})));
        app.tools.push(Reply::text("時".repeat(5000)));

        let events = app.start(json!({"input": "Hi"})).await.finish().await;

        let result = text(&events.one("tool_result")["result"]);
        assert!(
            result.starts_with("時時") && result.len() < 1200 && !result.contains('\u{fffd}'),
            "{result}"
        );
        assert_contains(result, "tool_result_bytes");
        assert_eq!(app.provider.request(1).await.last_message()["content"], result);
    })
    .await;
}

#[tokio::test]
async fn the_iteration_limit_ends_a_run_with_every_call_answered() {
    scenario(CONFIG, async |app| {
        // The same id each time, as some providers send.
        (0..3).for_each(|_| app.provider.push(Chat::new().open_call("call_0", "clock").arguments("{}")));

        let mut stream = app.start(json!({"input": "Hi", "max_iterations": 2})).await;
        let events = stream.finish().await;

        assert_eq!(events.one("iteration_limit")["iterations_used"], 2);
        assert_eq!(events.one("execution_complete")["status"], "completed");
        assert_eq!(app.provider.requests().len(), 2);
        assert_eq!(app.run_on(&stream.thread_id(), json!({})).await["output"], "OK");
    })
    .await;
}

#[tokio::test]
async fn tokens_that_the_provider_did_not_report_are_estimated_and_other_figures_are_null() {
    scenario("", async |app| {
        app.provider.push(Chat::new().text("Cut sh").finish("length"));

        let events = app.start(json!({"input": "Hi"})).await.finish().await;

        assert_eq!(events.one("usage")["estimated"], true);
        assert_eq!(events.one("usage")["reasoning_tokens"], Value::Null);
        assert_eq!(events.one("llm_request")["temperature"], Value::Null);
        let estimate = json!({"prompt_tokens": 5, "completion_tokens": 2, "total_tokens": 7});
        assert_eq!(events.one("llm_response")["tokens"], estimate);
        let end = events.one("execution_complete");
        assert_eq!(
            json!([end["stop_reason"], end["total_tokens"], end["cost_usd"]]),
            json!(["length", 7, null])
        );
    })
    .await;
}

#[tokio::test]
async fn a_failed_run_says_why_and_its_thread_goes_on() {
    scenario("", async |app| {
        app.provider.push(Reply::error(401, "Incorrect API key"));

        let run = app.run(json!({"input": "Hi"})).await;

        assert_eq!(
            (&run["status"], &run["error"]["error_type"]),
            (&json!("failed"), &json!("authentication"))
        );
        assert_contains(text(&run["error"]["message"]), "Incorrect API key");
        assert_eq!(app.run_on(text(&run["thread_id"]), json!({})).await["output"], "OK");
    })
    .await;
}

#[tokio::test]
async fn echo_streams_the_input_back_and_says_that_it_is_no_model() {
    scenario("", async |app| {
        let events = app.start(json!({"input": "Hello there, 世界", "model": "echo"})).await.finish().await;

        assert_eq!(events.text(), "Hello there, 世界");
        assert_contains(text(&events.one("info")["message"]), "echo");
    })
    .await;
}
