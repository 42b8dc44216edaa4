//! A hook on all four points. Nothing that it blocks or replaces is stored, run or shown.
//!
//! Clients are shown only what is stored, which the verdict checks for every run.

use std::collections::HashSet;

use super::{Round, export::Logged, user::User, workload::task_of};
use crate::{
    hooks::{self, ALL, CARD, FORBIDDEN},
    support::*,
};

const AGENT: &str = "guarded";
/// The input itself has the card.
pub const TASK: (&str, &str) = ("pay:4111111111111111", AGENT);
/// That task, as the model gets it.
pub const CLEANED_TASK: &str = "pay:[card]";
/// The model's answer is one that the hook blocks.
pub const BLOCKED_TASK: (&str, &str) = ("blurt", AGENT);

/// The timeout outlasts any freeze, so the hook never fails.
pub fn config() -> String {
    let agent = format!("[agents.{AGENT}]\nhooks = ['guard']\ntools = ['refund', 'wipe', 'peek']\n");
    format!("{agent}[tools.refund]\n[tools.wipe]\n[tools.peek]\n{}timeout_secs = 120\n", hooks::guard(ALL))
}

pub fn script(app: &App, pause: Duration) {
    app.tools.on("/guard", move |request| hooks::verdict(request).pause(pause));
    app.tools.on("/refund", move |_| Reply::text("").pause(pause).bytes(format!("Refunded to {CARD}")));
    app.tools.on("/peek", |_| Reply::text(FORBIDDEN));
}

pub fn calls(chat: Chat, token: &str) -> Chat {
    chat.text(&format!("Paying with {CARD} "))
        .call("refund", json!({"token": token, "card": CARD}))
        .call("wipe", json!({"token": token, "why": FORBIDDEN}))
        .call("peek", json!({"token": token}))
}

pub fn blocked_answer(chat: Chat, pause: Duration) -> Chat {
    chat.text(FORBIDDEN).pause(pause).text(" and more")
}

/// What the hook leaves of a text.
pub fn cleaned(text: &str) -> String {
    text.replace(CARD, "[card]")
}

pub async fn send_blocked_input(user: &mut User<'_>, thread: &str) {
    let body = json!({"input": format!("talk {FORBIDDEN}"), "agent": AGENT, "background": true});
    user.create(&format!("/v1/threads/{thread}/runs"), body).await.error(400, "blocked");
    user.round.tally.checked("hook: input block", 1);
}

fn assert_clean(place: &str, content: &str) {
    assert!(!content.contains(CARD) && !content.contains(FORBIDDEN), "{place} has {content:.2000}");
}

/// For a request to anyone but the hook.
pub fn check_request(request: &Request) {
    assert_ne!(request.path, "/wipe", "a blocked call was made: {request:?}");
    assert_clean(&request.path, &String::from_utf8_lossy(&request.body));
}

/// Whether the run has met every verdict that [`TASK`] can.
pub fn has_every_verdict(events: &[Value]) -> bool {
    let verdicts = hooks::verdicts(events);
    let of_tools = ["tool_call replace", "tool_call block", "tool_result replace", "tool_result block"];
    of_tools.iter().chain(&["input replace", "output replace"]).all(|it| verdicts.contains(&it.to_string()))
}

/// A call or a result has one verdict, also after a crash, and no tool starts before its call's.
pub fn check(round: &Round, Logged { run, events, .. }: &Logged) {
    if run["agent"] != AGENT {
        return;
    }
    let mut judged = HashSet::new();
    for event in events {
        let Some(call) = event["tool_call_id"].as_str() else { continue };
        match text(&event["kind"]) {
            "hook_result" => {
                assert!(judged.insert((text(&event["point"]), call)), "a second verdict: {event}")
            }
            "tool_executing" => assert!(judged.contains(&("tool_call", call)), "no verdict before {event}"),
            "tool_result" => assert_eq!(event["result"], "Refunded to [card]", "{event}"),
            _ => {}
        }
    }
    for verdict in hooks::verdicts(events).iter().filter(|verdict| !verdict.ends_with("allow")) {
        round.tally.checked(format!("hook: {verdict}"), 1);
    }
    let is_blocked = run["stop_reason"] == "content_filter";
    assert!(!is_blocked || task_of(&run["input"]).0 == BLOCKED_TASK.0, "the hook has blocked {run}");
}

/// Looks in every column of every table, and in the nodes' logs.
pub async fn judge(round: &Round<'_>) {
    for (column, value) in hooks::dump(round.app).await {
        assert_clean(&column, &value);
    }
    for site in &round.sites {
        site.node.log().lines().for_each(|line| assert_clean("a node's log", line));
    }
}
