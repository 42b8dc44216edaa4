//! The round's summary, and the proof that no check passed for want of anything to check.

use std::{cell::RefCell, collections::BTreeMap};

/// What even a short round has plenty of.
const ALWAYS: &[&str] =
    &["events", "events that clients read", "tool calls", "usage events", "webhooks", "titles"];

const IN_A_LONG_ROUND: &[&str] = &[
    "answers through AgUi",
    "answers through AiSdk",
    "answers through Completions",
    "answers through Responses",
    "calls to an MCP server",
    "calls with a credential",
    "deferred results",
    "denied calls",
    "exports and erasures",
    "files",
    "firings of schedules",
    "model calls by a full node",
    "model calls by a lean node",
    "model calls by a slow node",
    "notes forgotten",
    "notes kept",
    "pauses",
    "pauses of sub-agents",
    "prompts from a template",
    "prunes",
    "refreshes of a credential",
    "replays",
    "requests to remote agents",
    "results of a client's tool",
    "results that a compact stream sent once",
    "resumes after action",
    "resumes after handover",
    "resumes after recovery",
    "runs of end users",
    "runs that a spent quota refused",
    "searches",
    "steered messages",
    "steered messages that joined a run",
    "stored model requests",
    "streams of sub-agents",
    "times that active_runs was reached",
    "versions of an agent",
];

#[derive(Default)]
pub struct Tally {
    happened: RefCell<BTreeMap<String, usize>>,
    checked: RefCell<BTreeMap<String, usize>>,
}

impl Tally {
    /// Counts something for the summary alone.
    pub fn note(&self, what: impl Into<String>) {
        *self.happened.borrow_mut().entry(what.into()).or_default() += 1;
    }

    pub fn checked(&self, what: impl Into<String>, count: usize) {
        let what = what.into();
        assert!([ALWAYS, IN_A_LONG_ROUND].iter().any(|list| list.contains(&what.as_str())), "list `{what}`");
        *self.checked.borrow_mut().entry(what).or_default() += count;
    }

    pub fn report(&self, is_long: bool) {
        for (heading, counts) in [("Happened", &self.happened), ("Checked", &self.checked)] {
            println!("{heading}:");
            counts.borrow().iter().for_each(|(what, count)| println!("{count:>9}  {what}"));
        }
        for what in ALWAYS.iter().chain(IN_A_LONG_ROUND.iter().filter(|_| is_long)) {
            assert!(self.checked.borrow().get(*what) > Some(&0), "the round had no {what} to check");
        }
    }
}
