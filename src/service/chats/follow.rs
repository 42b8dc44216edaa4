//! The segment that answers a request to a chat: from what the client holds to the next pause or the end.

use super::{ClientCall, ClientReply};
use crate::{
    domain::{Action, PendingAction, Run, RunId, RunKey, pause_expiry, pauses},
    service::{
        AnswerOutcome, Caller, Error, Result, Service,
        segment::{CatchUp, Segment, SegmentOptions, ToolOutcome},
    },
    store::{GivenAnswer, LogState},
};

impl Service {
    pub(super) fn read_chat_segment(&self, caller: &Caller, run: Run, options: SegmentOptions) -> Segment {
        let mut segment = self.read_segment(caller, run, options);
        segment.chat_store = Some(self.store.clone());
        segment
    }

    /// Follows a run of which the client holds `reply`. If that answers the run's pause, the run goes on.
    pub(super) async fn rejoin(
        &self,
        caller: &Caller,
        id: RunId,
        key: RunKey,
        reply: &ClientReply,
    ) -> Result<Segment> {
        let log = self.store.log_head(key).await?;
        if log.state == LogState::Expired {
            let message =
                "this answer's events are past event_retention_days; regenerate it, or send a new message";
            return Err(Error::EventsExpired(message.into()));
        }
        // The run is read after the head, so any pause up to the head is either the run's current one or over.
        let run = self.store.run(id).await?;
        let pending = &run.outcome.pending_actions;
        let answers = reply.answers(pending);
        let complete = answers_to_whole_pauses(pending, &answers);
        if !complete.is_empty() {
            // If the pause is over, a copy of this request was quicker, and the run is followed all the same.
            self.answer_in_chat(caller, &run, reply, &complete).await?;
        }
        let held_calls = reply.calls().map(|call| (call.id.clone(), subagent_outcome(call))).collect();
        let catch_up = CatchUp { head: log.head, open_pause: pause_expiry(pending), held_calls };
        Ok(self.read_chat_segment(caller, run, SegmentOptions { answers, catch_up, ..Default::default() }))
    }

    /// Answers the run's pause, and notes the answers for the chat's history.
    pub(super) async fn answer_in_chat(
        &self,
        caller: &Caller,
        run: &Run,
        reply: &ClientReply,
        answers: &[Action],
    ) -> Result<AnswerOutcome> {
        let outcome = self.answer_pause(caller, run, answers, None).await?;
        if outcome == AnswerOutcome::Stored {
            let given = answers.iter().cloned().map(|action| match action.approved {
                Some(_) => GivenAnswer { message: None, action },
                None => {
                    GivenAnswer { message: reply.result_messages.get(&action.tool_call_id).cloned(), action }
                }
            });
            // If this fails, the run still goes on, and its history shows the results as the model saw them.
            self.store.note_answers(run, &Vec::from_iter(given)).await.ok();
        }
        Ok(outcome)
    }
}

/// Leaves out the answers to a pause that is answered only in part.
fn answers_to_whole_pauses(pending: &[PendingAction], answers: &[Action]) -> Vec<Action> {
    let answer =
        |it: &PendingAction| answers.iter().find(|answer| answer.tool_call_id == it.tool_call_id).cloned();
    let whole = pauses(pending).filter_map(|pause| pause.iter().map(answer).collect::<Option<Vec<_>>>());
    whole.flatten().collect()
}

/// How the client is told that a sub-agent's call has ended. The true result goes to the sub-agent alone.
fn subagent_outcome(call: &ClientCall) -> ToolOutcome {
    match call.result_text() {
        _ if call.is_denied() => ToolOutcome::Denied("the user denied this call".into()),
        Some(Ok(text)) => ToolOutcome::Succeeded { text, json: None },
        Some(Err(error)) => ToolOutcome::Failed(error),
        None => ToolOutcome::Succeeded { text: "The sub-agent has gone on.".into(), json: None },
    }
}
