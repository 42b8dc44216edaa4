//! The events, held to the rules that AG-UI's client enforces.

use std::collections::HashSet;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::{client_run::ClientRun, events::Events, transcript::Transcript};
use crate::{
    domain::{ActionType, RunId, StopReason, Usage},
    http::protocols::translate::translated,
    service::segment::{
        Ending, Item,
        tests::{fold, logs::*},
    },
};

fn events(items: Vec<Item>) -> Vec<Value> {
    let client = ClientRun { thread_id: "t".into(), run_id: "r".into() };
    translated(&mut Events::new(client, RunId::generate(), Transcript::new(&[], 0, false)), items)
}

#[test]
fn each_ending_has_its_last_event() {
    let approve = pending("c1", ActionType::Approval, 0);
    let run = pending("c2", ActionType::ClientTool, 0);
    for (ending, pointer, expected) in [
        (Ending::Completed(StopReason::Stop), "/outcome", json!({"type": "success"})),
        (Ending::Cancelled, "/outcome", json!({"type": "cancelled"})),
        (Ending::Paused(vec![approve.clone()]), "/outcome/interrupts/0/toolCallId", json!("c1")),
        (
            Ending::Paused(vec![approve, run]),
            "/outcome",
            json!({"type": "success", "pendingToolCallIds": ["c2"]}),
        ),
        (
            Ending::Failed { code: "quota", message: "spent".into() },
            "",
            json!({"type": "RUN_ERROR", "message": "spent", "code": "quota"}),
        ),
        (Ending::CutShort, "/code", json!("unavailable")),
    ] {
        assert_eq!(events(vec![Item::End(ending, Usage::default())])[1].pointer(pointer), Some(&expected));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_client_accepts_every_stream_and_keeps_the_answers(log in any_log(), batch in 1..9_usize) {
        let mut open = HashSet::new();
        let mut kept = String::new();
        let events = events(fold(&log, Default::default(), batch));
        for event in &events {
            let (subject, step) = event["type"].as_str().unwrap().rsplit_once('_').unwrap();
            let key = format!("{subject} {} {}", event["messageId"], event["toolCallId"]);
            match step {
                "START" => prop_assert!(open.insert(key)),
                "CONTENT" | "ARGS" => prop_assert!(open.contains(&key) && event["delta"] != ""),
                "END" => prop_assert!(open.remove(&key)),
                "FINISHED" | "SNAPSHOT" => prop_assert!(open.is_empty()),
                _ => {}
            }
            if event["type"] == "TEXT_MESSAGE_CONTENT" {
                kept += event["delta"].as_str().unwrap();
            } else if let Some(messages) = event["messages"].as_array() {
                let answers = messages.iter().filter(|message| message["role"] == "assistant");
                kept = answers.filter_map(|message| message["content"].as_str()).collect();
            }
        }
        prop_assert_eq!(kept, answers_in(&log).concat());
        prop_assert!(matches!(events.last().unwrap()["type"].as_str(), Some("RUN_FINISHED" | "RUN_ERROR")));
    }
}
