//! The round's summary, and the proof that no check passed for want of anything to check.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    io::{Write, stderr},
};

/// The checks that are made as the clients go along.
pub const DURING_THE_FAULTS: &[&str] = &[
    "answers through A2a",
    "answers through AgUi",
    "answers through AiSdk",
    "answers through Completions",
    "answers through Mcp",
    "answers through Responses",
    "hook: input block",
    "looks at another tenant's run",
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
    "commands",
    "commands that were begun again",
    "deferred results",
    "denied calls",
    "dumps",
    "events",
    "events that clients read",
    "exports and erasures",
    "files",
    "files deleted from a store",
    "files of workspaces",
    "firings of schedules",
    "hook: input replace",
    "hook: output block",
    "hook: output replace",
    "hook: tool_call block",
    "hook: tool_call replace",
    "hook: tool_result block",
    "hook: tool_result replace",
    "indexed files",
    "notes forgotten",
    "notes kept",
    "outputs of workspaces",
    "pauses",
    "pauses of sub-agents",
    "prompts from a template",
    "prompts of a tenant's agent",
    "prunes",
    "refreshes of a credential",
    "replays",
    "requests to remote agents",
    "results of a client's tool",
    "results through MCP or A2A",
    "resumes after action",
    "resumes after handover",
    "resumes after recovery",
    "runs of a restored dump",
    "runs of end users",
    "runs that were read across a failover",
    "steered messages",
    "steered messages that joined a run",
    "stored model requests",
    "streams of sub-agents",
    "summaries",
    "sums of a tenant",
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
    skipped: RefCell<Vec<&'static str>>,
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

    /// Excuses these checks, since this machine lacks a program, and says so as for a test that is ignored.
    pub fn skip(&self, checks: &[&'static str], subject: &str, need: &str) {
        self.skipped.borrow_mut().extend(checks);
        // `cargo test` would hide what `eprintln!` writes.
        let line = format!("chaos: {subject} ... ignored, needs {need}\n");
        stderr().write_all(line.as_bytes()).unwrap();
    }

    pub fn skips(&self, checks: &[&str]) -> bool {
        checks.iter().all(|check| self.skipped.borrow().contains(check))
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
            assert!(self.has(what) || self.skips(&[what]), "the round had no {what} to check");
        }
    }
}
