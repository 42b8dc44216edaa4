use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use serde_json::json;

use super::*;
use crate::domain::{ActionType, EventEnvelope, Tokens, Usage};

const ID: &str = "01a2cc4b-f05f-71b4-b728-06cd710bbba2";
const TIME: &str = "2030-01-01T00:00:00Z";

/// Reads one step of a script: a word for the event, and then the calls that it is about.
fn event(step: &str) -> Event {
    let mut words = step.split(' ');
    let word = words.next().unwrap();
    let calls: Vec<&str> = words.collect();
    let for_calls = |item: &dyn Fn(&str) -> Value| Value::from_iter(calls.iter().map(|id| item(id)));
    let call = calls.first();
    let response = |stop_reason| {
        let tool_calls = for_calls(&|id| json!({"id": id, "name": "pay", "arguments": {"sum": 1}}));
        json!({"kind": "llm_response", "content": "Done", "tool_calls": tool_calls, "tokens": Tokens::from(Usage::default()),
               "latency_ms": 1, "stop_reason": stop_reason})
    };
    let resumed = |actions| json!({"kind": "execution_resumed", "reason": "action", "actions": actions});
    let event = match word {
        "start" => json!({"kind": "execution_start", "thread_id": ID, "pruner_on": true}),
        "iterate" => json!({"kind": "iteration_start", "iteration_number": 0, "max_iterations": 10}),
        "ask" => {
            json!({"kind": "llm_request", "model": "echo", "attempt": 1, "message_count": 1})
        }
        "token" => json!({"kind": "llm_stream_chunk", "content_chunk": "é\n"}),
        "retry" => {
            json!({"kind": "llm_retry", "attempt": 1, "delay_ms": 0, "reason": "503", "model": "echo"})
        }
        "usage" => {
            json!({"kind": "usage", "model": "echo", "purpose": "agent", "total_tokens": 7, "cost_usd": 0.1})
        }
        "answer" => response("stop"),
        "provider_pause" => response("pause"),
        "execute" => json!({"kind": "tool_executing", "tool_call_id": call, "tool_name": "pay"}),
        "delegate" => {
            json!({"kind": "tool_executing", "tool_call_id": call, "tool_name": "pay", "child_run_id": ID})
        }
        "defer" => {
            json!({"kind": "tool_deferred", "tool_call_id": call, "tool_name": "pay", "expires_at": TIME})
        }
        "result" => json!({"kind": "tool_result", "tool_call_id": call, "tool_name": "pay", "result": "",
                           "duration_ms": 1, "block_id": "m3"}),
        "pause" => json!({"kind": "execution_paused", "pending_actions": for_calls(&|id| json!({
            "tool_call_id": id, "tool_name": "pay", "arguments": {}, "type": "approval", "expires_at": TIME,
        }))}),
        "approve" => resumed(for_calls(&|id| json!({"tool_call_id": id, "approved": true}))),
        "edit" => {
            resumed(for_calls(&|id| json!({"tool_call_id": id, "approved": true, "arguments": {"sum": 2}})))
        }
        "deny" => resumed(for_calls(&|id| json!({"tool_call_id": id, "approved": false}))),
        "recover" => json!({"kind": "execution_resumed", "reason": "recovery", "actions": []}),
        "steer" => json!({"kind": "execution_steered"}),
        "end" => {
            json!({"kind": "execution_complete", "status": "completed", "stop_reason": "stop", "duration_ms": 1})
        }
        _ => panic!("unknown step {step}"),
    };
    serde_json::from_value(event).unwrap_or_else(|error| panic!("{step}: {error}"))
}

fn time() -> Timestamp {
    serde_json::from_value(json!(TIME)).unwrap()
}

fn fold(script: &str) -> RunState {
    let mut state = RunState::default();
    for step in format!("start, iterate, ask, {script}").split(", ") {
        state.apply(&event(step), time());
    }
    state
}

fn stages(state: &RunState) -> Vec<CallStage> {
    state.open_calls.iter().map(|open| open.stage.clone()).collect()
}

#[test]
fn the_log_says_which_step_comes_next() {
    for (script, step) in [
        ("token", Step::CallModel),
        ("token, retry", Step::CallModel),
        ("answer", Step::Conclude(StopReason::Stop)),
        ("answer a b", Step::CallTools),
        ("answer a b, execute a, result a", Step::CallTools),
        ("answer a b, result b, result a", Step::Iterate),
        ("provider_pause", Step::CallModel),
        (&["provider_pause"; PAUSES_PER_ITERATION as usize].join(", "), Step::Iterate),
    ] {
        assert_eq!(fold(script).step, step, "{script}");
    }
}

#[test]
fn each_call_keeps_its_stage() {
    use CallStage::*;
    for (script, expected, only_waits) in [
        ("execute a", [Started, Selected], false),
        ("execute a, recover", [Started, Selected], false),
        ("execute a, execute b, defer a", [Deferred, Started], false),
        ("execute a, defer a, delegate b", [Deferred, Delegated(ID.parse().unwrap())], true),
        ("pause b", [Selected, Pending(ActionType::Approval)], false),
        ("pause a b, approve a b", [Approved, Approved], false),
        ("pause a, deny a", [Denied(None), Selected], false),
        ("pause a b, approve", [Expired, Expired], false),
    ] {
        let state = fold(&format!("answer a b, {script}"));
        assert_eq!(stages(&state), expected, "{script}");
        assert_eq!(state.only_waits(), only_waits, "{script}");
    }
}

#[test]
fn an_approval_can_replace_the_arguments() {
    let state = fold("answer a, pause a, edit a");
    assert!(state.open_calls[0].edited);
    assert_eq!(state.open_calls[0].call.arguments["sum"], 2);
    assert_eq!(state.summary.status, RunStatus::Running);
    assert!(state.summary.outcome.pending_actions.is_empty());
}

#[test]
fn a_retry_discards_the_text_so_far() {
    let text = |script| fold(script).open_request.map(|request| request.text);
    assert_eq!(text("token, token").as_deref(), Some("é\né\n"));
    assert_eq!(text("token, retry"), None);
    assert_eq!(text("token, retry, ask, token").as_deref(), Some("é\n"));
}

#[rustfmt::skip]
const STEPS: &[&str] = &[
    "start", "iterate", "ask", "token", "retry", "usage", "answer", "answer a b", "provider_pause", "execute a",
    "delegate b", "defer a", "result a", "result b", "pause a b", "approve a", "edit b", "deny a b", "recover", "steer", "end",
];

/// All that decides how a run goes on.
fn describe(state: &RunState) -> String {
    let calls: Vec<_> = state.open_calls.iter().map(|open| (&open.call, &open.stage, open.edited)).collect();
    let request = state.open_request.as_ref().map(|request| (&request.text, request.since));
    let counts = (state.iterations, state.requests, state.attempts, state.pauses, state.corrections);
    format!("{:?}", (&state.summary, state.step, calls, request, counts, state.meter.call.is_some()))
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// The steps come in any order, as they may in a log that is damaged.
    #[test]
    fn the_stored_log_gives_the_live_state(steps in prop::collection::vec(prop::sample::select(STEPS), 1..40)) {
        let mut live = RunState::default();
        let mut recovered = RunState::default();
        for (seq, step) in (1..).zip(steps) {
            let event = event(step);
            let before = json!(live.summary);
            let has_changed = live.apply(&event, time());
            prop_assert!(has_changed || json!(live.summary) == before, "a change to the summary would not be stored");

            let mut line = Vec::new();
            event.write_line(&EventEnvelope { seq, run_id: ID.parse().unwrap(), turn: 1, time: time() }, &mut line);
            recovered.apply_line(&line).unwrap();
            prop_assert_eq!(describe(&recovered), describe(&live));
        }
    }
}
