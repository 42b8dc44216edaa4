//! The checker that audits every run can itself fail.

use crate::support::*;

const ID: &str = "01980000-0000-7000-8000-000000000000";
const TIME: &str = "2026-01-01T00:00:00.000Z";

fn message(role: &str, block: &str, content: &str, parts: Value) -> Value {
    json!({"message": {
        "id": ID, "thread_id": ID, "run_id": ID, "turn": 1, "block_id": block, "role": role, "content": content,
        "parts": parts, "citations": [], "tool_call_id": (role == "tool").then_some("c"), "is_error": false,
        "incomplete": false, "parked": false, "created_at": TIME,
    }})
}

/// A run that prunes, loses its node in mid-answer, pauses for an approval and calls a tool.
fn sound_log() -> Vec<(&'static str, Value)> {
    let call = json!({"type": "tool_call", "id": "c", "name": "t", "arguments": {}});
    let tool = json!({
        "tool_call_id": "c", "tool_name": "t", "arguments": {}, "result": "r", "duration_ms": 1, "block_id": "m3",
        "type": "approval", "expires_at": TIME,
    });
    let request = json!({"model": "m", "message_count": 1, "attempt": 1});
    let response = json!({"content": "Hi", "tool_calls": [call], "tokens": {}, "latency_ms": 1, "stop_reason": "tool_calls"});
    vec![
        ("execution_start", json!({"thread_id": ID, "pruner_on": true})),
        ("message_created", message("user", "m1", "Hello", json!([]))),
        ("iteration_start", json!({"iteration_number": 0, "max_iterations": 1})),
        ("prune_start", json!({"before": 9})),
        ("prune_end", json!({"before": 9, "after": 4, "parked": [], "rejected": [], "method": "rules"})),
        ("llm_request", request.clone()),
        ("llm_stream_chunk", json!({"content_chunk": "Lost"})),
        ("execution_resumed", json!({"reason": "recovery", "actions": []})),
        ("llm_retry", json!({"attempt": 1, "delay_ms": 0, "reason": "crash", "model": "m"})),
        ("llm_request", request),
        ("llm_stream_chunk", json!({"content_chunk": "Hi"})),
        ("llm_response", response),
        ("message_created", message("assistant", "m2", "Hi", json!([call]))),
        ("tool_selected", tool.clone()),
        ("execution_paused", json!({"pending_actions": [tool]})),
        (
            "execution_resumed",
            json!({"reason": "action", "actions": [{"tool_call_id": "c", "approved": true}]}),
        ),
        ("tool_executing", tool.clone()),
        ("tool_result", tool),
        ("message_created", message("tool", "m3", "r", json!([]))),
        ("iteration_limit", json!({"iterations_used": 1})),
        (
            "execution_complete",
            json!({"status": "completed", "stop_reason": "iteration_limit", "duration_ms": 1}),
        ),
    ]
}

fn numbered(log: Vec<(&str, Value)>) -> Vec<Value> {
    let number = |((kind, mut event), seq): ((&str, Value), u64)| {
        let envelope = json!({"kind": kind, "seq": seq, "run_id": ID, "turn": 1, "time": TIME});
        event.as_object_mut().unwrap().extend(envelope.as_object().unwrap().clone());
        event
    };
    log.into_iter().zip(1..).map(number).collect()
}

#[track_caller]
fn verdict(events: &[Value]) -> String {
    format!("{:#}", promises::check(events).expect_err("the log is broken"))
}

#[test]
fn a_sound_log_passes() {
    promises::check(&numbered(sound_log())).unwrap();
}

#[test]
fn a_missing_event_is_caught() {
    // Without one of these the log is still one that a run could write.
    let optional = ["message_created 1", "llm_stream_chunk 6", "execution_resumed 7"];
    for (at, (kind, _)) in sound_log().into_iter().enumerate() {
        let mut log = sound_log();
        log.remove(at);
        let name = format!("{kind} {at}");
        assert_eq!(promises::check(&numbered(log)).is_ok(), optional.contains(&name.as_str()), "{name}");
    }
}

#[test]
fn a_doubled_event_is_caught() {
    let harmless = ["message_created 1", "llm_stream_chunk 6", "execution_resumed 7"];
    for (at, event) in sound_log().into_iter().enumerate() {
        let name = format!("{} {at}", event.0);
        let mut log = sound_log();
        log.insert(at, event);
        assert_eq!(promises::check(&numbered(log)).is_ok(), harmless.contains(&name.as_str()), "{name}");
    }
}

#[test]
fn the_verdict_names_the_promise() {
    let changed = |at: usize, field: &str, value: Value| {
        let mut events = numbered(sound_log());
        events[at][field] = value;
        verdict(&events)
    };
    assert_contains(changed(4, "seq", json!(6)), "promise 1");
    assert_contains(changed(20, "status", json!("failed")), "promise 3");
    assert_contains(changed(17, "tool_call_id", json!("other")), "promise 4");
    assert_contains(changed(10, "content_chunk", json!("Ho")), "promise 5");

    let mut log = sound_log();
    log.remove(4);
    assert_contains(verdict(&numbered(log)), "promise 6");
}
