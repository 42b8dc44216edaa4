//! Reading streams: what all protocols promise, and the oddities of particular servers.

use serde_json::json;

use super::*;
use crate::domain::StopReason;

/// Each call's name, with its arguments or with the text that keeps it from running.
fn calls(outcome: &Outcome) -> Value {
    let summary = |call: &ToolCall| {
        json!([call.name, call.raw_arguments.as_ref().map_or(json!(call.arguments), |raw| json!(raw))])
    };
    outcome.calls.iter().map(summary).collect()
}

fn chat_calls(fragments: &[Value], finish: &str) -> Outcome {
    let chunks =
        fragments.iter().map(|call| format!("{}\n", json!({"choices": [{"delta": {"tool_calls": [call]}}]})));
    CHAT.events(&format!("{}{}", chunks.collect::<String>(), json!({"choices": [{"finish_reason": finish}]})))
}

#[test]
fn all_protocols_yield_the_same_answer_whatever_the_line_ends_and_reads() {
    let mut rng = fastrand::Rng::with_seed(4);
    for adapter in ALL {
        for (line_end, longest) in [("\n", 100_000), ("\n", 1), ("\r\n", 1), ("\r\n", 50), ("\r", 9)] {
            let stream = format!("\u{feff}: hello\n\n{}", adapter.fixture()).replace('\n', line_end);
            let reads = split(stream.trim_end().as_bytes(), longest, &mut rng);
            let outcome = (adapter.decode)(&request(&[question()]), &reads);
            assert_eq!(
                (&*outcome.text, &*outcome.reasoning),
                ("Looking up ☀️", "Two cities."),
                "{}",
                adapter.name
            );
            assert_eq!(
                calls(&outcome),
                json!([["weather", {"city": "Oslo"}], ["weather", {"city": "Lima"}]])
            );
            assert_eq!((outcome.states.len(), outcome.builtins.len()), (1, 1));
            let expected = Usage {
                prompt_tokens: Some(100),
                completion_tokens: Some(20),
                total_tokens: Some(120),
                reasoning_tokens: Some(5),
                cache_read_tokens: Some(60),
                cache_write_tokens: (adapter.name == "anthropic").then_some(10),
                ..Usage::default()
            };
            assert_eq!(outcome.usage, Some(expected));
            let reply = outcome.reply.unwrap();
            assert_eq!(reply.stop_reason, StopReason::ToolCalls);
            assert_eq!(
                json!(reply.citations),
                json!([{"url": "https://example.com/sky", "title": "Sky", "text": null}])
            );
        }
    }
}

#[test]
fn a_stream_cut_anywhere_before_its_last_event_is_a_retryable_failure() {
    for adapter in ALL {
        let stream = adapter.fixture();
        for end in (0..stream.rfind('}').unwrap()).rev().step_by(11) {
            let outcome = adapter.read(&stream.as_bytes()[..end]);
            assert!(outcome.error.is_some_and(|error| error.retryable), "{} at {end}", adapter.name);
            assert_eq!(outcome.calls, []);
        }
    }
}

#[test]
fn unknown_events_and_fields_are_ignored() {
    let unknown =
        "data: {\"type\":\"novel\",\"delta\":[1],\"item\":7,\"message\":\"hi\"}\n\nnovel: x\ndata: ping\n\n";
    for adapter in ALL {
        assert_eq!(adapter.read(format!("{unknown}{}", adapter.fixture())).text, "Looking up ☀️");
    }
}

#[test]
fn chat_calls_are_told_apart_without_a_usable_index_or_id() {
    let call = |index: Value, id: &str, name: &str, arguments: &str| json!({"index": index, "id": id, "function": {"name": name, "arguments": arguments}});
    for [first, second] in [[json!(1), json!(2)], [json!(0), json!(0)], [json!(null), json!(null)]] {
        for [a, b] in [["a", "b"], ["", ""]] {
            let fragments = [
                call(first.clone(), a, "f", "{\"x\":"),
                call(first.clone(), a, "f", "{}"),
                call(first.clone(), "", "", "}"),
                call(second.clone(), b, "g", "{}"),
            ];
            assert_eq!(calls(&chat_calls(&fragments, "stop")), json!([["f", {"x": {}}], ["g", {}]]));
        }
    }
}

#[test]
fn a_call_that_is_malformed_or_may_be_cut_off_keeps_its_raw_arguments() {
    let call = |index: u8, arguments: Value| json!({"index": index, "function": {"name": "f", "arguments": arguments}});
    let odd = [call(0, json!("")), call(1, json!("[1]")), call(2, json!({"a": 1})), call(3, json!("{\"a\""))];
    assert_eq!(
        calls(&chat_calls(&odd, "tool_calls")),
        json!([["f", {}], ["f", "[1]"], ["f", {"a": 1}], ["f", "{\"a\""]])
    );
    let cut = [call(0, json!("{}")), call(1, json!("")), call(2, json!("{}"))];
    assert_eq!(calls(&chat_calls(&cut, "length")), json!([["f", {}], ["f", ""], ["f", "{}"]]));
}

#[test]
fn reasoning_is_added_to_the_completion_only_where_the_total_shows_that_it_is_missing() {
    for (total, completion) in [(18, 8), (15, 5)] {
        let details = json!({"reasoning_tokens": 3});
        let usage = json!({"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": total, "completion_tokens_details": details, "cost_in_usd_ticks": 5e9});
        let chunk = json!({"choices": [{"finish_reason": "stop"}], "x_groq": {"usage": usage}});
        let usage = CHAT.events(&chunk.to_string()).usage.unwrap();
        assert_eq!((usage.completion_tokens, usage.cost_usd), (Some(completion), Some(0.5)));
    }
}

#[test]
fn stops_that_are_no_errors_keep_their_reason() {
    use StopReason::*;
    let anthropic = |reason| {
        format!(
            "{}\n{}",
            json!({"type": "message_delta", "delta": {"stop_reason": reason}}),
            json!({"type": "message_stop"})
        )
    };
    let responses = |reason| {
        json!({"type": "response.incomplete", "response": {"incomplete_details": {"reason": reason}}})
            .to_string()
    };
    for (adapter, events, stop) in [
        (CHAT, "{\"choices\":[{\"delta\":{\"content\":\"Hi\"}}]}\n[DONE]".into(), Stop),
        (CHAT, r#"{"choices":[{"delta":{"refusal":"No"},"finish_reason":"stop"}]}"#.into(), Refusal),
        (CHAT, r#"{"choices":[{"finish_reason":"content_filter"}]}"#.into(), ContentFilter),
        (RESPONSES, responses("max_output_tokens"), Length),
        (RESPONSES, responses("content_filter"), ContentFilter),
        (ANTHROPIC, anthropic("refusal"), Refusal),
        (ANTHROPIC, anthropic("model_context_window_exceeded"), Length),
        (GEMINI, r#"{"promptFeedback":{"blockReason":"SAFETY"}}"#.into(), ContentFilter),
        (GEMINI, r#"{"candidates":[{"finishReason":"MAX_TOKENS"}]}"#.into(), Length),
    ] {
        assert_eq!(adapter.events(&events).reply.unwrap().stop_reason, stop, "{events}");
    }
}

#[test]
fn a_response_that_used_every_token_is_a_length_stop_whatever_it_says() {
    for (max_tokens, stop) in [(20, StopReason::Length), (21, StopReason::ToolCalls)] {
        let limited = ModelRequest { max_tokens: Some(max_tokens), ..request(&[]) };
        let outcome = (RESPONSES.decode)(&limited, &[RESPONSES.fixture().as_bytes()]);
        assert_eq!(outcome.reply.unwrap().stop_reason, stop);
    }
}

#[test]
fn responses_items_are_found_by_id_where_they_have_no_index() {
    let outcome = RESPONSES.events(
        r#"{"type":"response.output_item.added","item":{"type":"message","id":"m"}}
        {"type":"response.output_text.delta","item_id":"m","delta":"Hi"}
        {"type":"response.output_item.added","item":{"type":"function_call","call_id":"c","name":"f"}}
        {"type":"response.function_call_arguments.delta","item_id":"c","delta":"{}"}
        {"type":"response.output_item.done","item":{"type":"message","id":"m","content":[{"text":"Hi!"}]}}
        {"type":"response.output_item.done","item":{"type":"function_call","call_id":"c","arguments":"{}"}}
        {"type":"response.completed"}"#,
    );
    assert_eq!((&*outcome.text, calls(&outcome)), ("Hi!", json!([["f", {}]])));
}

#[test]
fn gemini_arguments_are_assembled_from_paths() {
    let chunk = |call: Value| {
        format!("{}\n", json!({"candidates": [{"content": {"parts": [{"functionCall": call}]}}]}))
    };
    let start = chunk(json!({"name": "f", "willContinue": true}))
        + &chunk(json!({"willContinue": true, "partialArgs": [
            {"jsonPath": "$.stops[0].city", "stringValue": "Os"},
            {"jsonPath": "$.stops[0].city", "stringValue": "lo"},
            {"jsonPath": "$['a.b']", "numberValue": 2},
        ]}));
    let arguments = json!({"stops": [{"city": "Oslo"}], "a.b": 2});
    let end = |reason| json!({"candidates": [{"finishReason": reason}]});
    let whole = GEMINI.events(&format!("{start}{}{}", chunk(json!({})), end("STOP")));
    assert_eq!(calls(&whole), json!([["f", arguments]]));
    let cut = GEMINI.events(&format!("{start}{}", end("MAX_TOKENS")));
    assert_eq!(calls(&cut), json!([["f", arguments.to_string()]]));
}
