//! Memory under faults: the stored notes are exactly those that the logs' results announce.

use std::collections::BTreeMap;

use super::{clients::Witnessed, workload::answer};
use crate::support::*;

pub const TOOLS: [&str; 3] = ["remember", "forget", "search_memory"];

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

pub async fn check(node: &Client, witnessed: &[Witnessed]) {
    let (mut announced, mut forgotten) = (BTreeMap::new(), 0);
    for run in witnessed {
        let events = node.events(&run.run).await;
        let of_memory =
            |kind| events.of(kind).into_iter().filter(|it| TOOLS.contains(&text(&it["tool_name"])));
        for error in of_memory("tool_error") {
            assert_eq!(error["code"], "cancelled", "a memory call fails only by not being made: {error}");
        }
        for event in of_memory("tool_result") {
            let result = text(&event["result"]);
            if let Some(id) = result.strip_prefix("Saved as ") {
                announced.insert(id.to_owned(), json!(run.run));
            } else if let Some(id) = result.strip_prefix("Forgot ") {
                assert!(announced.remove(id).is_some(), "{event}");
                forgotten += 1;
            } else {
                // "Already saved" would mean that a note had been stored without its result.
                assert_eq!(event["tool_name"], "search_memory", "{event}");
                assert!(
                    result.contains(&format!("\"keep {}\"", run.token))
                        && !result.contains(&format!("\"drop {}\"", run.token)),
                    "{event}"
                );
            }
        }
    }
    let stored = node.list("/v1/memories?limit=200").await;
    let stored: BTreeMap<_, _> = stored.iter().map(|note| (id(note), note["run_id"].clone())).collect();
    assert_eq!(stored, announced, "the notes, each with its run");
    assert!(forgotten > 0, "no run forgot a note; the round is too short");
}
