//! The chunks, held to the rules that the AI SDK's client enforces.

use std::collections::HashSet;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::chunks::Chunks;
use crate::{
    domain::{StopReason, Usage},
    http::protocols::translate::{CUT_SHORT, translated},
    service::{
        chats::ClientReply,
        segment::{
            Ending, Item,
            tests::{fold, logs::*},
        },
    },
};

fn chunks(can_reset: bool, items: Vec<Item>) -> Vec<Value> {
    translated(&mut Chunks::new("m".into(), can_reset, &ClientReply::default(), &[]), items)
}

#[test]
fn each_ending_has_its_chunks() {
    let finish = |reason| json!({"type": "finish", "finishReason": reason});
    let error = |text| json!({"type": "error", "errorText": text});
    for (ending, expected) in [
        (Ending::Completed(StopReason::Stop), vec![finish("stop")]),
        (Ending::Completed(StopReason::Refusal), vec![finish("content-filter")]),
        (Ending::Completed(StopReason::Budget), vec![finish("other")]),
        (Ending::Cancelled, vec![json!({"type": "abort", "reason": "the run was cancelled"})]),
        (Ending::Failed { code: "provider", message: "down".into() }, vec![error("down"), finish("error")]),
        (Ending::CutShort, vec![error(CUT_SHORT)]),
    ] {
        let whole = [vec![json!({"type": "start", "messageId": "m"})], expected, vec![json!("[DONE]")]];
        assert_eq!(chunks(false, vec![Item::End(ending, Usage::default())]), whole.concat());
    }
}

#[test]
fn an_attempt_is_reset_in_version_7_and_marked_before_that() {
    let items = vec![Item::Text { model_call: 0, text: "a".into() }, Item::Withdrawn];
    let marked = json!({"type": "text-end", "id": "1", "providerMetadata": {"runwire": {"withdrawn": true}}});
    assert_eq!(chunks(true, items.clone())[4..], [json!({"type": "reset-step"})]);
    assert_eq!(chunks(false, items)[4..], [marked, json!({"type": "finish-step"})]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_client_accepts_every_stream_and_keeps_the_answers(log in any_log(), can_reset: bool, batch in 1..9_usize) {
        let mut open = HashSet::new();
        let mut calls = HashSet::new();
        let mut kept = String::new();
        let mut step = String::new();
        let chunks = chunks(can_reset, fold(&log, Default::default(), batch));
        for chunk in &chunks {
            let id = chunk["id"].to_string();
            let call = chunk["toolCallId"].to_string();
            match chunk["type"].as_str().unwrap_or_default() {
                "text-start" | "reasoning-start" => prop_assert!(open.insert(id)),
                "reasoning-delta" => prop_assert!(open.contains(&id)),
                "text-delta" => {
                    prop_assert!(open.contains(&id));
                    step += chunk["delta"].as_str().unwrap();
                }
                "text-end" | "reasoning-end" => {
                    prop_assert!(open.remove(&id));
                    if chunk["providerMetadata"]["runwire"]["withdrawn"] == true {
                        step.clear();
                    }
                }
                "reset-step" => {
                    prop_assert!(can_reset);
                    open.clear();
                    step.clear();
                }
                "finish-step" => {
                    prop_assert!(open.is_empty());
                    kept += &std::mem::take(&mut step);
                }
                "tool-input-start" | "tool-input-available" => _ = calls.insert(call),
                kind if kind.starts_with("tool-") => prop_assert!(calls.contains(&call)),
                _ => {}
            }
        }
        prop_assert_eq!(kept, answers_in(&log).concat());
        prop_assert_eq!(chunks.last(), Some(&json!("[DONE]")));
    }
}
