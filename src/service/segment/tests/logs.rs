//! Events in short, and random logs that keep the order which the manual promises.

use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use serde_json::{Value, json};

use crate::{
    domain::{Action, ActionType, Event, PendingAction, Timestamp},
    service::segment::TextTiming,
};

pub fn seeded() -> Config {
    Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn event(json: Value) -> Event {
    serde_json::from_value(json).unwrap()
}

pub fn request() -> Event {
    event(json!({"kind": "llm_request", "model": "m", "message_count": 1, "attempt": 1}))
}

pub fn text(piece: &str) -> Event {
    Event::LlmStreamChunk { content_chunk: piece.into() }
}

pub fn thought(piece: &str) -> Event {
    Event::LlmThinkingChunk { thinking_chunk: piece.into() }
}

pub fn retry() -> Event {
    event(json!({"kind": "llm_retry", "attempt": 1, "delay_ms": 0, "reason": "broken", "model": "m"}))
}

pub fn response(content: &str, call_ids: &[&str]) -> Event {
    let calls = Vec::from_iter(call_ids.iter().map(|id| json!({"id": id, "name": "tool", "arguments": {}})));
    event(json!({
        "kind": "llm_response", "content": content, "tool_calls": calls, "tokens": {}, "latency_ms": 0,
        "stop_reason": "stop",
    }))
}

pub fn result(call_id: &str, text: &str) -> Event {
    event(json!({
        "kind": "tool_result", "tool_call_id": call_id, "tool_name": "tool", "result": text, "duration_ms": 0,
        "block_id": crate::domain::BlockId(1),
    }))
}

/// `pause` numbers the pause, and so sets the expiry that tells it from the others.
pub fn pending(call_id: &str, kind: ActionType, pause: i64) -> PendingAction {
    let expires_at = Timestamp(chrono::DateTime::from_timestamp(pause, 0).unwrap());
    let json = json!({
        "tool_call_id": call_id, "tool_name": "tool", "arguments": {}, "type": kind, "expires_at": expires_at,
    });
    serde_json::from_value(json).unwrap()
}

pub fn paused(pending: &[PendingAction]) -> Event {
    Event::ExecutionPaused { pending_actions: pending.to_vec() }
}

pub fn approval(call_id: &str) -> Action {
    Action { tool_call_id: call_id.into(), approved: Some(true), ..Action::default() }
}

pub fn resumed(call_id: &str, result: Value) -> Event {
    let actions = json!([{"tool_call_id": call_id, "result": result}]);
    event(json!({"kind": "execution_resumed", "reason": "action", "actions": actions}))
}

fn ended(status: &str, stop_reason: &str) -> Event {
    event(
        json!({"kind": "execution_complete", "status": status, "stop_reason": stop_reason, "duration_ms": 0}),
    )
}

pub fn completed() -> Event {
    ended("completed", "stop")
}

pub fn failure() -> [Event; 2] {
    [
        event(json!({"kind": "execution_error", "error_type": "provider", "message": "down"})),
        ended("failed", "error"),
    ]
}

/// The text of each model call that has ended.
pub fn answers_in(log: &[Event]) -> Vec<String> {
    let answer = |event: &Event| match event {
        Event::LlmResponse { content, .. } => Some(content.clone()),
        _ => None,
    };
    log.iter().filter_map(answer).collect()
}

pub fn any_timing() -> impl Strategy<Value = TextTiming> {
    select(&[
        TextTiming::Withdrawable,
        TextTiming::AppendOnly,
        TextTiming::WholeCalls,
        TextTiming::LastAnswer,
    ])
}

#[derive(Clone, Copy, Debug)]
enum Delta {
    Text(&'static str),
    Thought,
    Call,
}

#[derive(Clone, Copy, Debug)]
enum End {
    Complete,
    Cancel,
    Fail,
    Pause(ActionType),
}

/// Appends one attempt, and returns its text and the ids of the calls that it has begun.
fn push_attempt(deltas: &[Delta], log: &mut Vec<Event>) -> (String, Vec<String>) {
    let mut content = String::new();
    let mut call_ids = Vec::new();
    log.push(request());
    for delta in deltas {
        match delta {
            Delta::Text(piece) => {
                content += piece;
                log.push(text(piece));
            }
            Delta::Thought => log.push(thought("hm")),
            Delta::Call => {
                let id = format!("c{}", log.len());
                log.extend(["", "{", "}"].map(|fragment| Event::ToolCallDelta {
                    tool_call_id: id.clone(),
                    tool_name: "tool".into(),
                    arguments_fragment: fragment.into(),
                }));
                call_ids.push(id);
            }
        }
    }
    log.push(event(json!({"kind": "usage", "model": "m", "purpose": "agent", "total_tokens": 1})));
    (content, call_ids)
}

/// A log up to its first pause or its end. The texts are few, so that a retry often repeats its predecessor.
pub fn any_log() -> impl Strategy<Value = Vec<Event>> {
    use Delta::*;
    let attempt = vec(select(&[Text("é"), Text("éé"), Text("é"), Text("è"), Text(""), Thought, Call]), 0..5);
    let pauses = [ActionType::Approval, ActionType::ClientTool].map(End::Pause);
    let end = select(vec![End::Complete, End::Cancel, End::Fail, pauses[0], pauses[1]]);
    (vec(vec(attempt, 1..4), 1..4), end).prop_map(|(iterations, end)| {
        let mut log = Vec::new();
        for (number, attempts) in iterations.iter().enumerate() {
            log.push(Event::IterationStart { iteration_number: number as u32, max_iterations: 9 });
            let (last, broken) = attempts.split_last().unwrap();
            for deltas in broken {
                push_attempt(deltas, &mut log);
                log.push(retry());
            }
            let (content, ids) = push_attempt(last, &mut log);
            let ids = Vec::from_iter(ids.iter().map(String::as_str));
            match end {
                _ if number + 1 < iterations.len() => {
                    log.push(response(&content, &ids));
                    log.extend(ids.iter().map(|id| result(id, "ok")));
                }
                End::Complete => log.extend([response(&content, &[]), completed()]),
                End::Cancel => log.extend([response(&content, &[]), ended("cancelled", "cancelled")]),
                End::Fail => log.extend(failure()),
                End::Pause(kind) => {
                    let ids = [&ids[..], &["unstreamed"]].concat();
                    log.push(response(&content, &ids));
                    log.push(paused(&Vec::from_iter(ids.iter().map(|id| pending(id, kind, 0)))));
                }
            }
        }
        log
    })
}
