//! Commands without network. Each adds a line to its thread's ledger, and must do so once however often it is begun.

use super::{Round, export::Logged, workload::task_of, workspaces::Files};
use crate::{sandbox::bash, support::*};

pub const CHECKS: &[&str] = &["commands", "commands that were begun again"];
pub const TASK: (&str, &str) = ("command", "coder");
/// Long enough for a fault to be aimed at it.
pub const SLOW_TASK: (&str, &str) = ("toil", "coder");
pub const AGENT: &str = "[agents.coder]\nsandbox = true\n";

const LEDGER: &str = "ledger";
const BEGUN: &str = "begun\n";
/// A call fails once its sandbox has been lost this often.
const MOST_LOSSES: usize = 3;

/// The line is written before the wait, so an attempt that is cut off leaves it in the sandbox's copy.
pub fn call(task: &str, token: &str) -> Chat {
    let seconds = if task == SLOW_TASK.0 { 1.5 } else { 0.3 };
    bash(&format!("echo {token} >>{LEDGER}; echo begun; sleep {seconds}; cat {LEDGER}"))
}

/// Whether a command has a result although an earlier attempt had changed the ledger.
pub fn was_begun_again(events: &[Value]) -> bool {
    let output = events.of("tool_progress").into_iter().filter_map(|event| event["message"].as_str());
    output.filter(|message| message.starts_with(BEGUN)).count() > 1 && !events.of("tool_result").is_empty()
}

/// Adds what the run's commands announce to `files`. Each must have seen the lines of all earlier ones, and no other.
pub fn apply(round: &Round, Logged { run, events, .. }: &Logged, files: &mut Files) {
    let of_bash = |kind| events.of(kind).into_iter().filter(|event| event["tool_name"] == "bash");
    for event in of_bash("tool_result") {
        let ledger = files.entry(LEDGER.into()).or_default();
        *ledger += &format!("{}\n", task_of(&run["input"]).1);
        assert_eq!(event["result"], format!("{BEGUN}{ledger}"), "{event}");
        round.tally.checked("commands", 1);
        round.tally.checked("commands that were begun again", was_begun_again(events).into());
    }
    for error in of_bash("tool_error") {
        let was_stopped = run["status"] != "completed" && error["code"] != "failed";
        let losses = round.sandbox.unwrap().losses_during(run);
        assert!(was_stopped || losses >= MOST_LOSSES, "after {losses} losses of the sandbox: {error}");
    }
}
