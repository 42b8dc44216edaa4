//! Finding the run that a resent history has come from, so that the history is not stored again.
//!
//! A thread holds more than its client has seen, such as its tools' results. So a history joins a thread only if it can
//! be no other's. Otherwise it starts a new one.

use serde::Serialize;
use sha2::{Digest, Sha256};

use super::ResponseRequest;
use crate::{
    domain::{Role, Run, RunSpec, RunStatus, to_stored},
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
    /// The run that gave the history's last answer, and where the messages after that answer begin. Beside it,
    /// the basis of a run on the likeliest thread.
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
        let search = async {
            let run = self.only_run_answering(caller, request, &asked, &messages[last]).await?;
            Ok(run.map(|run| (run, last + 1)))
        };
        let thread = Some(ThreadRef::Answering(&asked));
        let (found, basis) = tokio::try_join!(
            search,
            self.admission_snapshot(caller, thread, &request.run, request.idempotency.as_ref())
        )?;
        Ok((found, Some(basis)))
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
        let (mut alike, mut with_other_instructions) = (Vec::new(), Vec::new());
        let sort = |run: Run, spec: RunSpec| {
            // A backend must not build on what an end user has put in its way.
            if has_given(&run, answer, &calls) && (caller.is_end_user() || !run.by_end_user) {
                let is_alike =
                    spec.settings.additional_instructions == request.run.overrides.additional_instructions;
                if is_alike { &mut alike } else { &mut with_other_instructions }
                    .push((Run { input: None, ..run }, spec.options.is_temporary));
            }
        };
        let is_one_person = request.run.options.person.is_some() || caller.is_one_user();
        let may_be_of_deleted_run =
            async { Ok(!is_one_person && self.store.is_history_deleted(asked).await?) };
        let (count, may_be_of_deleted_run) = tokio::try_join!(
            self.store.runs_answering(asked, MAX_CANDIDATES + 1, sort),
            may_be_of_deleted_run
        )?;
        if (count > MAX_CANDIDATES || may_be_of_deleted_run) && calls.is_empty() {
            return Ok(None);
        }
        // Clients change their system messages from turn to turn, but on a shared key those may be all that names a user.
        let is_identified = !calls.is_empty() || is_one_person;
        let mut candidates = if alike.is_empty() && is_identified { with_other_instructions } else { alike };
        let only = candidates.pop().filter(|(_, is_temporary)| {
            candidates.is_empty() && *is_temporary == request.run.options.is_temporary
        });
        Ok(only.map(|(run, _)| run))
    }
}

fn has_given(run: &Run, answer: &ImportedMessage, calls: &[&String]) -> bool {
    if !calls.is_empty() {
        let pending = &run.outcome.pending_actions;
        // Further sub-agents may have paused since.
        return (pending.len() == calls.len() || run.status == RunStatus::Running)
            && calls.iter().all(|id| pending.iter().any(|action| action.tool_call_id == **id));
    }
    let (theirs, ours) = (answer.text(), run.outcome.output.as_deref().unwrap_or_default());
    // A stream also shows what the model said before its tool calls.
    let before = theirs.trim_end().strip_suffix(ours.trim());
    run.status == RunStatus::Completed
        && before.is_some_and(|before| {
            before.trim().is_empty() || before.contains("\n\n") && before.ends_with(char::is_whitespace)
        })
}
