//! The fold, on logs that are written out and on random ones. The translators' tests use the same logs.

pub mod logs;

use proptest::prelude::*;
use serde_json::json;

use self::logs::*;
use super::*;
use crate::domain::{ActionType, Citation, EventEnvelope, MessageBody, RunId, RunKey, ThreadId};

/// Folds `log`, and releases items after every `batch` events.
pub fn fold(log: &[Event], options: SegmentOptions, batch: usize) -> Vec<Item> {
    let unread = &log[options.after_seq as usize..];
    let mut fold = Fold::new(options);
    let mut items = Vec::new();
    for events in unread.chunks(batch) {
        events.iter().for_each(|event| fold.push(Some(event.clone())));
        items.extend(fold.release());
    }
    items
}

pub fn with_timing(timing: TextTiming) -> SegmentOptions {
    SegmentOptions { timing, ..SegmentOptions::default() }
}

/// The items in short: text as it is, reasoning in brackets, and a word for each of the others.
fn outline(items: &[Item]) -> String {
    let word = |item: &Item| match item {
        Item::Text { text, .. } => text.clone(),
        Item::Reasoning { text, .. } => format!("({text})"),
        Item::Withdrawn => "withdrawn".into(),
        Item::ModelCallEnd(_) => "|".into(),
        Item::ToolResult { call_id, outcome: ToolOutcome::Succeeded { text, json } } => {
            format!("{call_id}={}", json.as_ref().map_or(text.clone(), |json| format!("json:{json}")))
        }
        Item::StateDelta(_) => "state".into(),
        Item::End(Ending::Paused(pending), _) => {
            format!("paused:{}", Vec::from_iter(pending.iter().map(|it| &*it.tool_call_id)).join(","))
        }
        Item::End(Ending::Failed { code, .. }, _) => format!("failed:{code}"),
        Item::End(Ending::Completed(_), _) => "done".into(),
        other => format!("{other:?}"),
    };
    Vec::from_iter(items.iter().map(word)).join(" ")
}

#[test]
fn each_timing_has_its_own_way_with_a_retry() {
    let retried = |second: &[&str]| {
        let mut log = vec![request(), thought("r"), text("ab"), retry(), request(), thought("s")];
        log.extend(second.iter().map(|piece| text(piece)));
        log.extend([response(&second.concat(), &[]), completed()]);
        log
    };
    for (timing, second, batch, expected) in [
        (TextTiming::Withdrawable, &["x"][..], 1, "(r) ab withdrawn (s) x | done"),
        (TextTiming::Withdrawable, &["x"], 99, "(s) x | done"),
        (TextTiming::AppendOnly, &["a", "bc", "d"], 1, "(r) ab c d | done"),
        (TextTiming::AppendOnly, &["ax"], 99, "(r) ab failed:answer_withdrawn"),
        (TextTiming::AppendOnly, &["a"], 1, "(r) ab failed:answer_withdrawn"),
        (TextTiming::WholeCalls, &["x", "y"], 1, "(s) xy | done"),
        (TextTiming::LastAnswer, &["x", "y"], 1, "(s) | xy done"),
    ] {
        let items = fold(&retried(second), with_timing(timing), batch);
        assert_eq!(outline(&items), expected, "{timing:?} {second:?}");
    }
}

#[test]
fn a_failed_run_withdraws_its_open_call_and_gives_no_last_answer() {
    let mut log = vec![request(), text("a"), response("a", &[]), request(), text("b")];
    log.extend(failure());
    assert_eq!(outline(&fold(&log, SegmentOptions::default(), 1)), "a | b withdrawn failed:provider");
    assert_eq!(outline(&fold(&log, with_timing(TextTiming::LastAnswer), 1)), "| failed:provider");
}

#[test]
fn a_catch_up_leaves_out_what_is_held_withdrawn_or_over() {
    let first = [pending("c1", ActionType::ClientTool, 1)];
    let second = [pending("c2", ActionType::Approval, 2), pending("c3", ActionType::Approval, 2)];
    let log = [
        vec![request(), text("lost"), Event::StateDelta { patch: vec![] }, retry()],
        vec![request(), text("one"), response("one", &["c1"]), paused(&first)],
        vec![resumed("c1", json!({"n": 1})), result("c1", "text")],
        vec![request(), text("two"), response("two", &["c2", "c3"]), paused(&second)],
        vec![request(), text("three"), response("three", &[]), completed()],
    ]
    .concat();
    for (held, approved, expected) in [
        (&[][..], &[][..], r#"state one | c1=json:{"n":1} two | paused:c2,c3"#),
        (&["c1"], &[], r#"state c1=json:{"n":1} two | paused:c2,c3"#),
        (&["c1", "c2", "c3"], &["c2"], "state paused:c3"),
        (&["c1", "c2", "c3"], &["c2", "c3"], "state three | done"),
    ] {
        for batch in [1, 3, 99] {
            let held_calls = held.iter().map(|id| (id.to_string(), ToolOutcome::Failed("".into()))).collect();
            let catch_up = CatchUp { head: 14, open_pause: Some(second[0].expires_at), held_calls };
            let answers = approved.iter().map(|id| approval(id)).collect();
            let items = fold(&log, SegmentOptions { answers, catch_up, ..Default::default() }, batch);
            assert_eq!(outline(&items), expected, "{held:?} {approved:?} {batch}");
        }
    }
}

#[test]
fn a_pause_ends_the_segment_only_if_the_client_has_something_to_answer() {
    let approve = pending("c1", ActionType::Approval, 1);
    let run = pending("c1", ActionType::ClientTool, 2);
    let of_subagent = |action: &_| Event::SubagentPaused { pending_actions: vec![Clone::clone(action)] };
    for (log, answers, waits_for_approvals, expected) in [
        (vec![paused(std::slice::from_ref(&approve))], vec![], false, "paused:c1"),
        (vec![paused(std::slice::from_ref(&approve))], vec![], true, "done"),
        (vec![of_subagent(&approve)], vec![], false, "paused:c1"),
        (vec![of_subagent(&approve)], vec![approval("c1")], false, "done"),
        // The approved call is the client's to run.
        (vec![paused(std::slice::from_ref(&run))], vec![approval("c1")], false, "paused:c1"),
        (vec![of_subagent(&approve), of_subagent(&run)], vec![approval("c1")], false, "paused:c1"),
    ] {
        let log = [log, vec![completed()]].concat();
        let items = fold(&log, SegmentOptions { answers, waits_for_approvals, ..Default::default() }, 1);
        assert_eq!(outline(&items), expected, "{log:?}");
    }
}

#[test]
fn a_subagents_call_ends_for_the_client_that_holds_it() {
    let waiting = Event::SubagentPaused { pending_actions: vec![pending("s1", ActionType::Approval, 1)] };
    let log = [waiting, Event::SubagentPaused { pending_actions: vec![] }, completed()];
    let outcome = ToolOutcome::Succeeded { text: "shown".into(), json: None };
    let catch_up = CatchUp { head: 1, open_pause: None, held_calls: [("s1".into(), outcome)].into() };
    let options = SegmentOptions { answers: vec![approval("s1")], catch_up, ..Default::default() };
    assert_eq!(outline(&fold(&log, options, 1)), "s1=shown done");
}

#[test]
fn a_message_is_decoded_only_for_its_citations() {
    for (citations, is_decoded) in [(vec![], false), (vec![Citation::default()], true)] {
        let body =
            MessageBody { citations, ..MessageBody::from_text(Default::default(), r#""citations":[{"#) };
        let key = RunKey { thread_id: ThreadId::generate(), turn: 1 };
        let message = Box::new(body.place(key, None, crate::domain::BlockId(1)));
        let envelope = EventEnvelope { seq: 1, run_id: RunId::generate(), turn: 1, time: Timestamp::now() };
        let mut line = Vec::new();
        Event::MessageCreated { message }.write_line(&envelope, &mut line);
        assert_eq!(decode(Audience::Operator, &line).is_some(), is_decoded);
    }
}

/// The text of each model call that has ended, as a client keeps it.
fn kept_texts(items: &[Item]) -> Vec<String> {
    let mut texts = Vec::new();
    let mut open = String::new();
    for item in items {
        match item {
            Item::Text { text, .. } => open += text,
            Item::Withdrawn => open.clear(),
            Item::ModelCallEnd(_) => texts.push(std::mem::take(&mut open)),
            _ => {}
        }
    }
    texts
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_segment_has_one_end_and_that_is_last(log in any_log(), timing in any_timing(), batch in 1..20_usize) {
        let items = fold(&log, with_timing(timing), batch);
        let end = items.iter().position(|item| matches!(item, Item::End(..)));
        prop_assert_eq!(end, Some(items.len() - 1));
    }

    #[test]
    fn the_text_that_a_client_keeps_is_the_models_answers(log in any_log(), batch in 1..20_usize) {
        let answers = answers_in(&log);
        for timing in [TextTiming::Withdrawable, TextTiming::WholeCalls] {
            prop_assert_eq!(&kept_texts(&fold(&log, with_timing(timing), batch)), &answers);
        }
        let items = fold(&log, with_timing(TextTiming::AppendOnly), batch);
        let has_diverged = outline(&items).ends_with("failed:answer_withdrawn");
        let kept = kept_texts(&items);
        prop_assert!(answers.starts_with(&kept) && (has_diverged || kept == answers));
    }

    /// A stream of Responses is resumed by its sequence numbers, on any node.
    #[test]
    fn text_that_stays_does_not_depend_on_batches(log in any_log(), batch in 2..20_usize) {
        for timing in [TextTiming::AppendOnly, TextTiming::WholeCalls, TextTiming::LastAnswer] {
            let items = fold(&log, with_timing(timing), batch);
            prop_assert!(!items.contains(&Item::Withdrawn));
            prop_assert_eq!(items, fold(&log, with_timing(timing), 1));
        }
    }

    #[test]
    fn a_catch_up_never_sends_a_retried_attempt(log in any_log(), batch in 1..20_usize) {
        let open_pause = Some(pending("", ActionType::Approval, 0).expires_at);
        let catch_up = CatchUp { head: log.len() as i64, open_pause, ..CatchUp::default() };
        let items = fold(&log, SegmentOptions { catch_up, ..Default::default() }, batch);
        let has_failed = outline(&items).ends_with("failed:provider");
        prop_assert_eq!(items.iter().filter(|item| **item == Item::Withdrawn).count(), usize::from(has_failed));
        prop_assert_eq!(kept_texts(&items), answers_in(&log));
    }

    #[test]
    fn the_end_has_the_usage_of_every_attempt(log in any_log(), batch in 1..20_usize) {
        let attempts = log.iter().filter(|event| matches!(event, Event::Usage { .. })).count() as u64;
        let Some(Item::End(_, usage)) = fold(&log, SegmentOptions::default(), batch).pop() else { panic!() };
        prop_assert_eq!(usage.total_tokens, Some(attempts));
    }
}
