//! Finding the run that a resent history has come from, so that the history is not stored again.
//!
//! A thread holds more than its client has seen, such as its tools' results. So a history joins a thread only if it can
//! be no other's. Otherwise it starts a new one.

#[cfg(test)]
mod tests;

use serde::Serialize;
use sha2::{Digest, Sha256};

use super::ResponseRequest;
use crate::{
    domain::{Outcome, Role, Run, RunSpec, RunStatus, to_stored},
    service::{Caller, ImportedMessage, Result, Service},
    store::{AdmissionSnapshot, ThreadRef},
};

/// More runs than this that answered the very same history are not told apart by their text.
const MAX_CANDIDATES: i64 = 32;

/// Covers whose request it is, so that no owner's, person's, context's or agent's run is ever taken for another's.
pub fn digest(caller: &Caller, request: &ResponseRequest, content: &impl Serialize) -> Vec<u8> {
    let agent = &request.run.agent;
    let person = &request.run.options.person;
    let mut digest = Sha256::new_with_prefix(to_stored(&(&caller.owner, &caller.context, agent, content)));
    if person.is_some() {
        digest.update(to_stored(person));
    }
    digest.finalize().to_vec()
}

/// The part of a history that one run answers: all up to the last message of the user.
pub fn question(messages: &[ImportedMessage]) -> &[ImportedMessage] {
    &messages[..messages.iter().rposition(|message| message.role == Role::User).map_or(0, |last| last + 1)]
}

impl Service {
    /// Finds the run that gave the history's last answer, and where the messages after that answer begin. It also
    /// reads the admission snapshot of the likeliest thread.
    pub(super) async fn match_history(
        &self,
        caller: &Caller,
        request: &ResponseRequest,
    ) -> Result<(Option<(Run, usize)>, Option<AdmissionSnapshot>)> {
        let messages = &request.messages;
        let Some(last) = messages.iter().rposition(|message| message.role == Role::Assistant) else {
            return Ok((None, None));
        };
        let asked = digest(caller, request, &question(&messages[..last]));
        let search = self.only_run_answering(caller, request, &asked, &messages[last]);
        let thread = Some(ThreadRef::Answering(&asked));
        let snapshot = self.admission_snapshot(caller, thread, &request.run, request.idempotency.as_ref());
        let (run, snapshot) = tokio::try_join!(search, snapshot)?;
        Ok((run.map(|run| (run, last + 1)), Some(snapshot)))
    }

    async fn only_run_answering(
        &self,
        caller: &Caller,
        request: &ResponseRequest,
        asked: &[u8],
        answer: &ImportedMessage,
    ) -> Result<Option<Run>> {
        let calls = answer.tool_calls.iter().flatten().map(|call| &call.id);
        let calls: Vec<&String> =
            calls.chain(request.approvals.iter().map(|approval| &approval.tool_call_id)).collect();
        if request.run.options.is_temporary && calls.is_empty() {
            return Ok(None);
        }
        let mut candidates = Vec::new();
        let consider = |run: Run, spec: RunSpec| {
            // A backend must not build on what an end user has put in its way.
            let is_trusted = caller.is_end_user() || !spec.by_end_user;
            if is_trusted && has_given(run.status, &run.outcome, answer, &calls) {
                let instructions = &request.run.overrides.additional_instructions;
                candidates.push(Candidate {
                    run: Run { input: None, ..run },
                    same_instructions: spec.settings.additional_instructions == *instructions,
                    same_storage: spec.options.is_temporary == request.run.options.is_temporary,
                });
            }
        };
        let is_one_person = request.run.options.person.is_some() || caller.is_one_user();
        let search = self.store.runs_answering(asked, MAX_CANDIDATES + 1, consider);
        let deleted = async { Ok(!is_one_person && self.store.is_history_deleted(asked).await?) };
        let (count, may_be_of_deleted_run) = tokio::try_join!(search, deleted)?;
        if (count > MAX_CANDIDATES || may_be_of_deleted_run) && calls.is_empty() {
            return Ok(None);
        }
        Ok(only_match(candidates, is_one_person || !calls.is_empty()))
    }
}

/// A run that has answered the same history with the same answer.
struct Candidate<R> {
    run: R,
    same_instructions: bool,
    /// The run and the request agree on `store`.
    same_storage: bool,
}

/// Clients change their system messages from turn to turn, but on a shared key those may be all that names a user.
/// So other instructions are accepted only if the client `is_identified`, by its person or by a call's id.
fn only_match<R>(mut candidates: Vec<Candidate<R>>, is_identified: bool) -> Option<R> {
    if !is_identified || candidates.iter().any(|it| it.same_instructions) {
        candidates.retain(|it| it.same_instructions);
    }
    let only = candidates.pop()?;
    (candidates.is_empty() && only.same_storage).then_some(only.run)
}

fn has_given(status: RunStatus, outcome: &Outcome, answer: &ImportedMessage, calls: &[&String]) -> bool {
    if !calls.is_empty() {
        let pending = &outcome.pending_actions;
        // Further sub-agents may have paused since.
        return (pending.len() == calls.len() || status == RunStatus::Running)
            && calls.iter().all(|id| pending.iter().any(|action| action.tool_call_id == **id));
    }
    let output = outcome.output.as_deref().unwrap_or_default();
    let text = answer.text();
    let Some(before) = text.trim_end().strip_suffix(output.trim()) else { return false };
    // A stream also shows what the model said before its tool calls.
    let is_earlier_text = before.contains("\n\n") && before.ends_with(char::is_whitespace);
    status == RunStatus::Completed && (before.trim().is_empty() || is_earlier_text)
}
