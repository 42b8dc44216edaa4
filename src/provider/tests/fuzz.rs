//! No bytes from a provider panic an adapter, or leave it with an answer that breaks its promises.

use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::{Config, RngSeed},
};
use serde_json::{Value, json};

use super::*;

/// Values of the wrong type, at the edge of their range, or with a meaning somewhere else.
fn odd_values() -> Vec<Value> {
    let partial = |path| json!({"name": "f", "partialArgs": [{"jsonPath": path, "stringValue": "é"}]});
    let mut values = vec![json!(null), json!(true), json!(-1), json!(0), json!(u64::MAX), json!(1e308)];
    values.extend([json!([]), json!({}), json!([[], 1, null]), partial("$.a[99999999999]"), partial("$['é")]);
    let words = "é\0 { error length text thinking tool_use server_tool_use x_tool_result reasoning message \
        function_call content_block_start response.output_item.done pause_turn MAX_TOKENS ";
    values.extend(words.split(' ').map(Value::from));
    values
}

fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, value)| pointers(value, format!("{at}/{key}"), all))
        }
        Value::Array(list) => {
            (0..).zip(list).for_each(|(i, value)| pointers(value, format!("{at}/{i}"), all))
        }
        _ => {}
    }
    all.push(at);
}

/// Reading checks the promises. Whatever was read must also be fit to send, on any protocol.
fn survive(adapter: Adapter, stream: &[u8], seed: u64) {
    let reads = split(stream, 200, &mut fastrand::Rng::with_seed(seed));
    let history = (adapter.decode)(&request(&[question()]), &reads).history();
    for next in ALL {
        assert!((next.encode)(&request(&history)).is_object());
    }
}

proptest! {
    #![proptest_config(Config { cases: 500, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn damaged_bytes_never_panic(
        protocol in 0..ALL.len(),
        edits in prop::collection::vec((any::<Index>(), 0..40usize, prop::collection::vec(any::<u8>(), 0..8)), 1..5),
        seed: u64,
    ) {
        let mut stream = ALL[protocol].fixture().into_bytes();
        for (at, removed, inserted) in edits {
            let at = at.index(stream.len());
            stream.splice(at..stream.len().min(at + removed), inserted);
        }
        survive(ALL[protocol], &stream, seed);
    }

    #[test]
    fn odd_values_and_misplaced_events_never_panic(
        protocol in 0..ALL.len(),
        edits in prop::collection::vec((any::<Index>(), select(odd_values())), 1..5),
        copies in prop::collection::vec(any::<(Index, Index)>(), 0..4),
        seed: u64,
    ) {
        let fixture = ALL[protocol].fixture();
        let parse = |line: &str| serde_json::from_str(line.strip_prefix("data: ")?).ok();
        let mut events: Vec<Value> = fixture.lines().filter_map(parse).collect();
        for (from, to) in copies {
            events.insert(to.index(events.len()), from.get(&events).clone());
        }
        let mut events = Value::from(events);
        for (at, value) in edits {
            let mut all = Vec::new();
            pointers(&events, String::new(), &mut all);
            all.pop();
            *events.pointer_mut(at.get::<String>(&all)).unwrap() = value;
        }
        let stream: String = events.as_array().unwrap().iter().map(|event| format!("data: {event}\n\n")).collect();
        survive(ALL[protocol], stream.as_bytes(), seed);
    }
}
