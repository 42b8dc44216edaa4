//! The chunks of Chat Completions.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::{
    completion::{Chunks, Completion},
    tools::Tools,
};
use crate::{
    domain::{ActionType, RunId, StopReason, Timestamp, Usage},
    http::protocols::translate::translated,
    service::{
        responses::ResponseId,
        segment::{
            Ending, Item, TextTiming,
            tests::{fold, logs::*, with_timing},
        },
    },
};

/// It has the braces that mark where a delta goes.
const MODEL: &str = "a{}b";

fn chunks(items: Vec<Item>) -> Vec<Value> {
    let id = ResponseId { run: RunId::generate(), after_seq: 0 };
    let completion = Completion::new(id, Timestamp::now(), Some(MODEL.into()));
    translated(&mut Chunks::new(completion, Tools::default(), false), items)
}

#[test]
fn each_ending_has_its_chunk() {
    let call =
        json!({"index": 0, "id": "c1", "type": "function", "function": {"name": "tool", "arguments": "{}"}});
    for (ending, pointer, expected) in [
        (
            Ending::Completed(StopReason::Stop),
            "/choices",
            json!([{"index": 0, "delta": {}, "finish_reason": "stop"}]),
        ),
        (Ending::Completed(StopReason::Budget), "/choices/0/finish_reason", json!("length")),
        (Ending::Completed(StopReason::Refusal), "/choices/0/finish_reason", json!("content_filter")),
        (
            Ending::Paused(vec![pending("c1", ActionType::ClientTool, 0)]),
            "/choices/0/delta/tool_calls/0",
            call,
        ),
        (Ending::Cancelled, "/error/code", json!("cancelled")),
        (Ending::CutShort, "/error/code", json!("unavailable")),
    ] {
        assert_eq!(chunks(vec![Item::End(ending, Usage::default())])[1].pointer(pointer), Some(&expected));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_stream_has_all_the_answers_or_ends_with_an_error(log in any_log()) {
        let chunks = chunks(fold(&log, with_timing(TextTiming::AppendOnly), 1));
        let (last, chunks) = chunks.split_last().unwrap();
        prop_assert!(chunks.iter().all(|chunk| chunk["model"] == MODEL && chunk["id"] == chunks[0]["id"]));
        if last == "[DONE]" {
            let text: String = chunks.iter().filter_map(|it| it["choices"][0]["delta"]["content"].as_str()).collect();
            let answers = Vec::from_iter(answers_in(&log).into_iter().filter(|answer| !answer.is_empty()));
            prop_assert_eq!(text, answers.join("\n\n"));
        } else {
            prop_assert_eq!(&last["error"]["type"], "server_error");
        }
    }
}
