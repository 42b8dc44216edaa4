//! What MCP and A2A have in common: a request makes one run, and its result is that run's log's.

use super::{Round, clients::Witnessed, export::Logged, user::User};
use crate::support::*;

/// How a caller was told that its run had ended.
#[derive(Debug, PartialEq)]
pub enum Told {
    Answer(String),
    Failure,
}

pub fn with_context(user: &User, run: &Witnessed) -> impl Fn(&Client) -> Client + use<> {
    let context = user.claims.is_none().then(|| run.context.to_string());
    move |node| context.as_ref().map_or_else(|| node.clone(), |it| node.with_header("runwire-context", it))
}

/// Both protocols put into a 200 what the API says by a 503 or by `unknown_agent`.
pub fn is_for_another_node(refusal: &Value) -> bool {
    let refusal = refusal.to_string().to_lowercase();
    ["try again", "unavailable", "unknown_agent"].iter().any(|sign| refusal.contains(sign))
}

pub fn check(round: &Round, witnessed: &Witnessed, Logged { run, events, .. }: &Logged) {
    let Some(told) = &witnessed.told else { return };
    let logged = match text(&run["status"]) {
        "completed" => {
            let messages = events.of("message_created");
            Told::Answer(text(&messages.last().unwrap()["message"]["content"]).into())
        }
        _ => Told::Failure,
    };
    assert_eq!(*told, logged, "the result of {run}");
    let was_denied = events.of("tool_error").iter().any(|error| error["code"] == "denied");
    assert!(witnessed.denies || !was_denied, "its caller approved, and {run} had a call denied");
    round.tally.checked("results through MCP or A2A", 1);
}
