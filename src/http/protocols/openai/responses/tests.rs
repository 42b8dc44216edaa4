//! The events of Responses.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::{render::Rendering, wire::ResponseObject};
use crate::{
    domain::{StopReason, Usage},
    http::protocols::translate::translated,
    service::segment::{
        Ending, Item, TextTiming,
        tests::{fold, logs::*, with_timing},
    },
};

fn events(items: Vec<Item>, first_wanted: u64) -> Vec<Value> {
    let response = ResponseObject { id: "resp_run_0".into(), ..ResponseObject::default() };
    translated(&mut Rendering::new(response, first_wanted), items)
}

#[test]
fn each_ending_has_its_event_and_statuses() {
    let failed = Ending::Failed { code: "provider", message: "down".into() };
    for (ending, expected) in [
        (Ending::Completed(StopReason::Stop), json!(["response.completed", "completed", "completed", 8])),
        (
            Ending::Completed(StopReason::Length),
            json!(["response.incomplete", "incomplete", "incomplete", 8]),
        ),
        (Ending::Cancelled, json!(["response.incomplete", "cancelled", "incomplete", 8])),
        (failed, json!(["response.failed", "failed", "incomplete", 8])),
        (Ending::CutShort, json!(["error", null, null, 4])),
    ] {
        let items = vec![Item::Text { model_call: 0, text: "a".into() }, Item::End(ending, Usage::default())];
        let last = events(items, 0).pop().unwrap();
        let response = &last["response"];
        let seen =
            [&last["type"], &response["status"], &response["output"][0]["status"], &last["sequence_number"]];
        assert_eq!(json!(seen), expected);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_events_add_up_to_the_response(log in any_log()) {
        let events = events(fold(&log, with_timing(TextTiming::AppendOnly), 1), 0);
        let output = events.last().unwrap()["response"]["output"].as_array().unwrap();
        let mut texts = vec![String::new(); output.len()];
        for (number, event) in events.iter().enumerate() {
            prop_assert_eq!(&event["sequence_number"], number);
            if let Some(delta) = event["delta"].as_str() {
                let index = event["output_index"].as_u64().unwrap() as usize;
                prop_assert_eq!(&event["item_id"], &output[index]["id"]);
                texts[index] += delta;
            }
        }
        for (item, text) in output.iter().zip(&texts).filter(|(item, _)| item["type"] != "mcp_approval_request") {
            let whole = [&item["content"][0]["text"], &item["summary"][0]["text"], &item["arguments"]];
            prop_assert_eq!(whole.into_iter().find_map(Value::as_str), Some(text.as_str()));
        }
    }

    #[test]
    fn a_resumed_stream_is_the_rest_of_the_whole(log in any_log(), skipped in 0..30_usize, batch in 1..9_usize) {
        let whole = events(fold(&log, with_timing(TextTiming::AppendOnly), 1), 0);
        let rest = events(fold(&log, with_timing(TextTiming::AppendOnly), batch), skipped as u64);
        prop_assert_eq!(&rest, whole.get(skipped..).unwrap_or_default());
    }
}
