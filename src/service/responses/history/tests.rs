use proptest::{collection::vec, prelude::*};

use super::*;
use crate::{
    domain::{ActionType, Input},
    service::segment::tests::logs::{pending, seeded},
};

fn has_said(status: RunStatus, output: &str, resent: &str) -> bool {
    let outcome = Outcome { output: Some(output.into()), ..Outcome::default() };
    has_given(status, &outcome, &ImportedMessage::new(Role::Assistant, Some(Input::Text(resent.into()))), &[])
}

#[test]
fn a_text_is_recognised_as_a_client_may_have_kept_it() {
    for (status, resent, expected) in [
        (RunStatus::Completed, "Yes", true),
        (RunStatus::Completed, " Yes\n", true),
        (RunStatus::Completed, "I will look.\n\nYes", true),
        (RunStatus::Completed, "No. Yes", false),
        (RunStatus::Completed, "Ye", false),
        (RunStatus::Failed, "Yes", false),
    ] {
        assert_eq!(has_said(status, "Yes", resent), expected, "{resent:?}");
    }
}

#[test]
fn calls_are_recognised_by_the_pause_that_waits_for_them() {
    let pending_actions = ["a", "b"].map(|id| pending(id, ActionType::ClientTool, 0)).into();
    let outcome = Outcome { pending_actions, ..Outcome::default() };
    let answer = ImportedMessage::new(Role::Assistant, None);
    let [a, b, c] = ["a", "b", "c"].map(String::from);
    for (status, calls, expected) in [
        (RunStatus::Paused, vec![&b, &a], true),
        (RunStatus::Paused, vec![&a], false),
        (RunStatus::Paused, vec![&a, &c], false),
        (RunStatus::Running, vec![&a], true),
    ] {
        assert_eq!(has_given(status, &outcome, &answer, &calls), expected, "{status:?} {calls:?}");
    }
}

/// Each run is a pair: whether its instructions are the request's, and whether its `store` is.
fn chosen(runs: &[(bool, bool)], is_identified: bool) -> Option<usize> {
    let candidate =
        |(run, &(same_instructions, same_storage))| Candidate { run, same_instructions, same_storage };
    only_match(runs.iter().enumerate().map(candidate).collect(), is_identified)
}

#[test]
fn a_history_joins_a_run_only_if_it_can_be_no_others() {
    for (runs, is_identified, expected) in [
        (&[(true, true)][..], false, Some(0)),
        (&[(true, false)], true, None),
        (&[(true, true), (true, false)], true, None),
        (&[(false, true), (true, true)], true, Some(1)),
        (&[(false, true)], true, Some(0)),
        (&[(false, true)], false, None),
    ] {
        assert_eq!(chosen(runs, is_identified), expected, "{runs:?} {is_identified}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_streamed_answer_is_recognised(texts in vec("[ \n]?[a-c]{1,3}[ \n]?", 1..4)) {
        prop_assert!(has_said(RunStatus::Completed, texts.last().unwrap(), &texts.join("\n\n")));
    }

    #[test]
    fn the_choice_does_not_depend_on_the_order_of_runs(
        mut runs in vec(any::<(bool, bool)>(), 0..4),
        is_identified: bool,
    ) {
        let first = chosen(&runs, is_identified);
        runs.reverse();
        prop_assert_eq!(chosen(&runs, is_identified).map(|index| runs.len() - 1 - index), first);
    }
}
