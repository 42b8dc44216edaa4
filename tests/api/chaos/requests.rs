//! Each model call has its record, from which the very request that was sent can be built again.

use std::hash::{DefaultHasher, Hasher};

use super::{
    Round,
    agents::{self, Editions},
    export::Logged,
    tenants,
};
use crate::support::*;

pub fn hash(body: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(body);
    hasher.finish()
}

pub async fn check(round: &Round<'_>, node: &Client, editions: &Editions, logged: &Logged) {
    let Logged { run, events, requests } = logged;
    if text(&run["agent"]).starts_with("remote") {
        return;
    }
    assert_eq!(*requests, events.of("llm_request").len(), "the records of {run}");
    let mut number = 0;
    for event in events {
        number += usize::from(event["kind"] == "llm_request");
        // Only a call that was answered is sure to have been sent.
        if event["kind"] == "llm_response" && event["stop_reason"] != "cancelled" {
            let stored = node.get(format!("/v1/runs/{}/requests/{number}", id(run))).await;
            let was_sent = round.outside.borrow().prompts.contains(&hash(&stored.body));
            assert!(was_sent, "request {number} of {run} was never sent: {}", stored.text());
            round.tally.checked("stored model requests", 1);
            if run["agent"] == agents::NAME {
                agents::check_prompt(round, editions, run, &stored.json());
            } else if let Some(tenant) = run["tenant"].as_str() {
                assert_eq!(stored.json()["messages"][0]["content"], tenants::instructions(tenant), "{run}");
                round.tally.checked("prompts of a tenant's agent", 1);
            }
        }
    }
}
