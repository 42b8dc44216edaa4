//! Memory under faults: the stored notes are exactly those that the logs' results announce.

use std::collections::BTreeMap;

use super::{
    Round,
    export::{Export, Logged},
    workload::{answer, task_of},
};
use crate::support::*;

const TOOLS: [&str; 3] = ["remember", "forget", "search_memory"];

/// Writes two notes, then forgets the second and searches for what is left.
pub fn reply(chat: Chat, request: &Request, token: &str) -> Chat {
    let last = request.last_message();
    if last["role"] != "tool" {
        let note = |word: &str| json!({"text": format!("{word} {token}")});
        return chat.call("remember", note("keep")).call("remember", note("drop"));
    }
    match text(&last["content"]).strip_prefix("Saved as ") {
        Some(id) => chat.call("forget", json!({"id": id})).call("search_memory", json!({"query": token})),
        None => chat.text(&answer(token)),
    }
}

pub fn check(round: &Round, export: &Export) {
    let (mut announced, mut forgotten) = (BTreeMap::new(), 0);
    // A replay only repeats its original's results.
    for Logged { run, events, .. } in export.runs.iter().filter(|it| it.run["replay_of"].is_null()) {
        let token = task_of(&run["input"]).1;
        let of_memory =
            |kind| events.of(kind).into_iter().filter(|it| TOOLS.contains(&text(&it["tool_name"])));
        for error in of_memory("tool_error") {
            assert_eq!(error["code"], "cancelled", "a memory call fails only by not being made: {error}");
        }
        for event in of_memory("tool_result") {
            let result = text(&event["result"]);
            if let Some(id) = result.strip_prefix("Saved as ") {
                announced.insert(id.to_owned(), run["id"].clone());
            } else if let Some(id) = result.strip_prefix("Forgot ") {
                assert!(announced.remove(id).is_some(), "{event}");
                forgotten += 1;
            } else {
                // "Already saved" would mean that a note had been stored without its result.
                assert_eq!(event["tool_name"], "search_memory", "{event}");
                assert!(
                    result.contains(&format!("\"keep {token}\""))
                        && !result.contains(&format!("\"drop {token}\"")),
                    "{event}"
                );
            }
        }
    }
    let stored: BTreeMap<_, _> =
        export.of("memory").iter().map(|note| (id(note), note["run_id"].clone())).collect();
    assert_eq!(stored, announced, "the notes, each with its run");
    round.tally.checked("notes kept", stored.len());
    round.tally.checked("notes forgotten", forgotten);
}
