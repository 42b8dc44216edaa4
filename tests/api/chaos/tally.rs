//! The round's summary, and the proof that no check passed for want of anything to check.

use std::{cell::RefCell, collections::BTreeMap};

/// The checks that are made as the clients go along.
pub const DURING_THE_FAULTS: &[&str] = &[
    "answers through AgUi",
    "answers through AiSdk",
    "answers through Completions",
    "answers through Responses",
    "model calls by a full node",
    "model calls by a lean node",
    "model calls by a slow node",
    "results that a compact stream sent once",
    "runs that a spent quota refused",
    "searches",
];

/// The checks of the verdict. One whose case depends on chance needs an entry in `cases.rs`.
const AFTERWARDS: &[&str] = &[
    "calls to an MCP server",
    "calls with a credential",
    "deferred results",
    "denied calls",
    "events",
    "events that clients read",
    "exports and erasures",
    "files",
    "firings of schedules",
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
    "resumes after action",
    "resumes after handover",
    "resumes after recovery",
    "runs of end users",
    "steered messages",
    "steered messages that joined a run",
    "stored model requests",
    "streams of sub-agents",
    "times that active_runs was reached",
    "titles",
    "tool calls",
    "usage events",
    "versions of an agent",
    "webhooks",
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
        let is_listed = DURING_THE_FAULTS.iter().chain(AFTERWARDS).any(|listed| *listed == what);
        assert!(is_listed, "list `{what}`");
        *self.checked.borrow_mut().entry(what).or_default() += count;
    }

    pub fn has(&self, what: &str) -> bool {
        self.checked.borrow().get(what).is_some_and(|count| *count > 0)
    }

    pub fn report(&self) {
        for (heading, counts) in [("Happened", &self.happened), ("Checked", &self.checked)] {
            println!("{heading}:");
            counts.borrow().iter().for_each(|(what, count)| println!("{count:>9}  {what}"));
        }
        for what in DURING_THE_FAULTS.iter().chain(AFTERWARDS) {
            assert!(self.has(what), "the round had no {what} to check");
        }
    }
}
