//! Finding the run that a resent history has come from, so that the history is not stored again.

use serde::Serialize;
use sha2::{Digest, Sha256};

use super::ResponseRequest;
use crate::{
    domain::{Action, Role, Run, RunStatus, to_stored},
    service::{Caller, ImportedMessage, Result, Service},
    store::{RunBasis, ThreadRef},
};

/// Covers whose request it is, so that no owner's, context's or agent's run is ever taken for another's.
pub fn digest(caller: &Caller, request: &ResponseRequest, content: &impl Serialize) -> Vec<u8> {
    Sha256::digest(to_stored(&(&caller.owner, &caller.context, &request.spec.agent, content))).to_vec()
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
    ) -> Result<(Option<(Run, usize)>, Option<RunBasis>)> {
        let messages = &request.messages;
        let Some(last) = messages.iter().rposition(|message| message.role == Role::Assistant) else {
            return Ok((None, None));
        };
        let asked = digest(caller, request, &question(&messages[..last]));
        let search = async {
            let mut tried = Vec::new();
            while let Some(run) = self.store.run_answering(&asked, &tried).await? {
                if has_given(&run, &messages[last], &request.approvals) {
                    return Ok(Some((run, last + 1)));
                }
                tried.push(run.id);
            }
            Ok(None)
        };
        let thread = Some(ThreadRef::Answering(&asked));
        let (found, basis) = tokio::try_join!(
            search,
            self.read_basis(caller, thread, &request.spec, request.idempotency.as_ref())
        )?;
        Ok((found, Some(basis)))
    }
}

fn has_given(run: &Run, answer: &ImportedMessage, approvals: &[Action]) -> bool {
    let calls = answer.tool_calls.iter().flatten().map(|call| &call.id);
    let calls: Vec<&String> = calls.chain(approvals.iter().map(|approval| &approval.tool_call_id)).collect();
    if !calls.is_empty() {
        let pending = &run.outcome.pending_actions;
        return pending.len() == calls.len()
            && pending.iter().all(|action| calls.contains(&&action.tool_call_id));
    }
    let (theirs, ours) = (answer.text(), run.outcome.output.as_deref().unwrap_or_default());
    // A stream also shows what the model said before its tool calls.
    let before = theirs.trim_end().strip_suffix(ours.trim());
    run.status == RunStatus::Completed
        && before.is_some_and(|before| {
            before.trim().is_empty() || before.contains("\n\n") && before.ends_with(char::is_whitespace)
        })
}
