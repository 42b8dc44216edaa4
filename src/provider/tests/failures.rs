//! What each provider's errors mean.

use std::time::{Duration, SystemTime};

use http::HeaderMap;
use serde_json::json;

use super::*;
use crate::{domain::ErrorType::*, provider::wire::Failure};

fn failure(status: u16, headers: &[(&'static str, &str)], body: Value) -> ModelError {
    let headers: HeaderMap =
        headers.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect();
    Failure::response(status, &headers, body.to_string().as_bytes())
}

fn said(message: &str) -> Value {
    json!({"error": {"message": message}})
}

fn coded(code: &str) -> Value {
    json!({"error": {"message": "No.", "code": code}})
}

fn gemini_quota(id: &str) -> Value {
    let details = json!([{"violations": [{"quotaId": id}]}, {"retryDelay": "48s"}]);
    json!({"error": {"code": 429, "message": "You exceeded your current quota", "details": details}})
}

#[test]
fn errors_that_no_retry_would_cure_get_their_own_type() {
    for (status, body, error_type) in [
        (401, said("No."), Authentication),
        (400, said("API key not valid. Please pass a valid API key."), Authentication),
        (400, json!({"code": "Invalid argument", "error": "Incorrect API key provided"}), Authentication),
        (402, said("No."), Quota),
        (429, coded("insufficient_quota"), Quota),
        (429, json!({"error": {"details": {"error_code": "enforced_spend_limit_reached"}}}), Quota),
        (429, gemini_quota("GenerateRequestsPerDayPerProjectPerModel"), Quota),
        (403, coded("model_not_found"), UnknownModel),
        (404, json!({"error": {"type": "not_found_error", "message": "model: claude-9"}}), UnknownModel),
        (400, json!({"message": "Invalid model: large-9"}), UnknownModel),
        (400, coded("context_length_exceeded"), ContextLength),
        (
            400,
            said("The input token count (9) exceeds the maximum number of tokens allowed (8)."),
            ContextLength,
        ),
        (429, said("Request too large for gpt-4o on tokens per min"), ContextLength),
        (500, json!({"error": {"type": "exceed_context_size_error"}}), ContextLength),
        (404, json!({"detail": "Not Found"}), Provider),
        (500, said("tools param requires --jinja flag"), Provider),
        (400, json!({"error": {"message": "No.", "failed_generation": "prompt is too long"}}), Provider),
    ] {
        let error = failure(status, &[], body.clone());
        assert_eq!((error.error_type, error.retryable), (error_type, false), "{body}");
    }
}

#[test]
fn passing_trouble_is_retried_unless_the_provider_says_otherwise() {
    for status in [408, 409, 429, 500, 503, 529] {
        assert!(failure(status, &[], said("Later.")).retryable);
        assert!(!failure(status, &[("x-should-retry", "false")], said("Later.")).retryable);
    }
    assert!(failure(400, &[("x-should-retry", "true")], said("Later.")).retryable);
}

#[test]
fn the_providers_delay_is_read_in_each_form_unless_it_is_absurd() {
    let delay = |headers: &[_]| failure(429, headers, said("Later.")).retry_after;
    assert_eq!(delay(&[("retry-after", "7")]), Some(Duration::from_secs(7)));
    assert_eq!(delay(&[("retry-after", "7"), ("retry-after-ms", "250")]), Some(Duration::from_millis(250)));
    let date = httpdate::fmt_http_date(SystemTime::now() + Duration::from_secs(200));
    assert!((100..=200).contains(&delay(&[("retry-after", &date)]).unwrap().as_secs()));
    for absurd in ["86400", "-1", "NaN", "1e400", "soon"] {
        assert_eq!(delay(&[("retry-after", absurd)]), None);
    }
    let per_minute = failure(429, &[], gemini_quota("GenerateRequestsPerMinute"));
    assert_eq!((per_minute.retryable, per_minute.retry_after), (true, Some(Duration::from_secs(48))));
}

#[test]
fn an_error_inside_a_stream_fails_the_call() {
    let finished = |adapter: Adapter| adapter.fixture().replace("data: [DONE]\n\n", "");
    for (adapter, stream, retryable) in [
        (CHAT, finished(CHAT) + r#"data: {"error":{"code":502,"message":"Oh"}}"#, true),
        (CHAT, "event: error\ndata: {\"error\":{\"status_code\":400,\"message\":\"Oh\"}}".into(), false),
        (CHAT, r#"{"error":"Oh"}"#.into(), true),
        (RESPONSES, r#"data: {"type":"error","code":"server_error","message":"Oh"}"#.into(), true),
        (RESPONSES, r#"data: {"type":"response.failed","response":{"error":{"code":"insufficient_quota","message":"Oh"}}}"#.into(), false),
        (ANTHROPIC, r#"data: {"type":"error","error":{"type":"overloaded_error","message":"Oh"}}"#.into(), true),
        (ANTHROPIC, r#"data: {"type":"error","error":{"type":"invalid_request_error","message":"Oh"}}"#.into(), false),
        (GEMINI, finished(GEMINI) + "{\n \"error\": {\n  \"code\": 503, \"message\": \"Oh\"\n }\n}\n", true),
    ] {
        let error = adapter.read(&stream).error.unwrap();
        assert_eq!((&*error.message, error.retryable), ("Oh", retryable), "{stream}");
    }
}

#[test]
fn an_endless_line_meets_the_output_limit() {
    let read = vec![b'x'; 1 << 16];
    for adapter in ALL {
        let error = (adapter.decode)(&request(&[question()]), &vec![&read[..]; 100]).error.unwrap();
        assert!(error.message.contains("model_output_bytes") && !error.retryable);
    }
}
