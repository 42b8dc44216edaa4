//! The pruner's summaries: each is, whole, one that the model wrote, and its call is metered in the same pass.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Round, export::Export, requests::hash};
use crate::support::*;

/// The first word of the last line of the pruner's question.
pub const TASK: &str = "Summarise";

fn summary(question: u64, prompt_tokens: u64) -> String {
    format!("Question {question} had {prompt_tokens} tokens.")
}

/// Names the request, and the usage that the provider reports for it.
pub fn write(request: &Request, prompt_tokens: u64) -> String {
    summary(hash(&request.body), prompt_tokens)
}

pub fn has_one(events: &[Value]) -> bool {
    events.of("prune_end").iter().any(|end| end["summary"].is_string())
}

pub fn check(round: &Round, export: &Export) {
    // By thread and turn.
    let mut announced = HashMap::<&str, BTreeMap<u64, Vec<&str>>>::new();
    for logged in &export.runs {
        for pass in logged.events.split_inclusive(|event| event["kind"] == "prune_end") {
            let end = pass.last().unwrap();
            let Some(written) = end["summary"].as_str() else { continue };
            check_pass(round, pass, written);
            let of_thread = announced.entry(text(&logged.run["thread_id"])).or_default();
            of_thread.entry(end["turn"].as_u64().unwrap()).or_default().push(written);
        }
    }

    let all = HashSet::<&str>::from_iter(announced.values().flat_map(BTreeMap::values).flatten().copied());
    let replays = export.runs.iter().filter(|logged| logged.run["replay_of"].is_string());
    let forks = HashSet::<&str>::from_iter(replays.map(|logged| text(&logged.run["thread_id"])));
    for stored in export.of("summary") {
        let (thread, written) = (text(&stored["thread_id"]), text(&stored["text"]));
        let is_announced = match announced.remove(thread) {
            Some(by_turn) => by_turn.values().next_back().unwrap().contains(&written),
            None => forks.contains(thread) && all.contains(written),
        };
        assert!(is_announced, "{stored} is not the latest summary of its thread's logs");
    }
    assert!(announced.is_empty(), "summaries were announced, and not stored: {announced:?}");
}

fn check_pass(round: &Round, pass: &[Value], written: &str) {
    let question = written.split(' ').nth(1).and_then(|word| word.parse().ok());
    let was_asked = question.is_some_and(|question| round.outside.borrow().prompts.contains(&question));
    assert!(was_asked, "no model wrote the summary of {}", pass.last().unwrap());
    let is_its_usage = |usage: &&Value| {
        let is_reported = usage["purpose"] == "summary" && usage["estimated"] != true;
        is_reported && written == summary(question.unwrap(), usage["prompt_tokens"].as_u64().unwrap())
    };
    assert!(pass.of("usage").iter().any(is_its_usage), "the summary is cut, or not metered: {pass:#?}");
    round.tally.checked("summaries", 1);
}
