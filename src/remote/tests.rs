//! What the decoder makes of a remote agent's events.

use std::collections::VecDeque;

use proptest::{
    prelude::*,
    sample::Index,
    test_runner::{Config, RngSeed},
};
use serde_json::{Value, json};

use super::{Update, decoder::Decoder};

/// An event from its type and the words that follow it: an id, and a piece of text or a tool's name.
fn event(line: &str) -> Value {
    let mut words = line.split(' ');
    let (kind, id, text) = (words.next(), words.next(), words.next());
    match kind.unwrap() {
        "start" => json!({"type": "TEXT_MESSAGE_START", "messageId": id}),
        "text" => json!({"type": "TEXT_MESSAGE_CONTENT", "messageId": id, "delta": text}),
        "end" => json!({"type": "TEXT_MESSAGE_END", "messageId": id}),
        "chunk" => json!({"type": "TEXT_MESSAGE_CHUNK", "messageId": id, "delta": text}),
        "nested" => {
            json!({"type": "TEXT_MESSAGE_CHUNK", "messageId": id, "delta": text, "subagentRunId": "inner"})
        }
        "call" => json!({"type": "TOOL_CALL_CHUNK", "toolCallId": id, "toolCallName": text}),
        "result" => json!({"type": "TOOL_CALL_RESULT", "toolCallId": id, "content": text}),
        "snapshot" => {
            json!({"type": "MESSAGES_SNAPSHOT", "messages": [{"id": id, "role": "assistant", "content": text}]})
        }
        other => json!({"type": other}),
    }
}

/// The updates of a whole run, with `|` between two answers. The request offers the tool `ours`.
fn decode<'a>(lines: impl IntoIterator<Item = &'a str>) -> Result<String, String> {
    let request = json!({"messages": [{"id": "sent"}], "tools": [{"name": "ours"}], "state": {}});
    let mut decoder = Decoder::new(request.as_object().unwrap(), 1 << 20);
    let mut updates = Vec::new();
    for line in ["RUN_STARTED"].into_iter().chain(lines).chain(["RUN_FINISHED"]) {
        decoder.take(serde_json::from_value(event(line)).unwrap(), &mut updates)?;
    }
    assert!(matches!(updates.pop(), Some(Update::End(_))));
    let show = |update| match update {
        Update::Text { delta, .. } => delta,
        Update::Call { name, .. } => format!("({name})"),
        Update::Result { text, .. } => format!("={text}"),
        Update::Final { text, .. } => format!("final:{text}"),
        Update::NextAnswer => "|".into(),
        _ => "?".into(),
    };
    let shown: String = updates.into_iter().map(show).collect();
    Ok(shown.trim_start_matches('|').into())
}

#[test]
fn answers_come_one_after_another_each_with_its_results() {
    for (events, expected) in [
        ("start m, text m A, text m B, end m", "AB"),
        ("chunk m A, chunk m B", "AB"),
        ("start m, start n, text n B, text m A, end n, end m", "A|B"),
        ("chunk m A, call c theirs, result c R, chunk n B", "A(theirs)=R|B"),
        // The run must end with the answer whose call is left to us.
        ("chunk m A, call c ours, chunk n B", "A(ours)B"),
        ("chunk m A, nested n X, chunk m B", "AB"),
        ("snapshot m A", "A"),
        ("chunk m A, snapshot m A", "A"),
        ("chunk m A, snapshot n B", "A|final:B"),
        ("snapshot sent A", ""),
        ("STEP_STARTED, chunk m A", "A"),
    ] {
        assert_eq!(decode(events.split(", ")).as_deref(), Ok(expected), "{events}");
    }
}

#[test]
fn an_error_names_the_rule_that_is_broken() {
    for (events, expected) in [
        ("RUN_STARTED", "a second RUN_STARTED"),
        ("text m A", "TEXT_MESSAGE_CONTENT without TEXT_MESSAGE_START for `m`"),
        ("end m", "TEXT_MESSAGE_END without TEXT_MESSAGE_START for `m`"),
        ("start m, start m", "TEXT_MESSAGE_START for the open message `m`"),
        ("start m", "RUN_FINISHED before the end of `m`"),
        ("chunk", "the first TEXT_MESSAGE_CHUNK has no messageId"),
        ("call c", "a call's first TOOL_CALL_CHUNK has no toolCallName"),
    ] {
        assert_eq!(decode(events.split(", ")), Err(expected.into()), "{events}");
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn messages_that_stream_at_once_come_out_whole_in_the_order_of_their_starts(
        messages in prop::collection::vec(prop::collection::vec("[a-z]{1,3}", 1..4), 1..5),
        choices in prop::collection::vec(any::<Index>(), 20),
    ) {
        let lines_of = |(id, pieces): (usize, &Vec<String>)| {
            let texts = pieces.iter().map(|piece| format!("text {id} {piece}"));
            let lines = [format!("start {id}")].into_iter().chain(texts).chain([format!("end {id}")]);
            (pieces.concat(), VecDeque::from_iter(lines))
        };
        let mut streams = Vec::from_iter(messages.iter().enumerate().map(lines_of));
        let mut lines = Vec::new();
        let mut expected = Vec::new();
        for choice in choices {
            if streams.is_empty() {
                break;
            }
            let (text, stream) = choice.get_mut(&mut streams);
            let line = stream.pop_front().unwrap();
            if line.starts_with("start") {
                expected.push(text.clone());
            }
            lines.push(line);
            streams.retain(|(_, stream)| !stream.is_empty());
        }
        prop_assert_eq!(decode(lines.iter().map(String::as_str)), Ok(expected.join("|")));
    }
}
