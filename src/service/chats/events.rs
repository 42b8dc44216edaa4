//! The part of a run's log that one response shows: from what the client holds to the next pause or the end.

use super::{ClientReply, replay_filter::ReplayFilter};
use crate::{
    domain::{Action, Event, PendingAction, Run, RunId, RunKey, pauses},
    log::{Read, Reader},
    service::{Audience, Caller, Error, Result, Service},
    store::{GivenAnswer, LogState, Store},
};

pub struct ChatEvents {
    pub run: Run,
    reader: Reader,
    filter: ReplayFilter,
    store: Store,
    audience: Audience,
}

impl Service {
    /// For a run that this request has created.
    pub(super) fn follow_new(&self, caller: &Caller, run: Run) -> ChatEvents {
        ChatEvents {
            reader: self.log.reader(run.key(), 0),
            run,
            filter: ReplayFilter::default(),
            store: self.store.clone(),
            audience: caller.audience(),
        }
    }

    /// For a run that the client holds `reply` of. If that answers the run's pause, the run goes on.
    pub(super) async fn rejoin(
        &self,
        caller: &Caller,
        run: RunId,
        key: RunKey,
        reply: &ClientReply,
    ) -> Result<ChatEvents> {
        let log = self.store.log_head(key).await?;
        if log.state == LogState::Expired {
            let message =
                "this answer's events are past event_retention_days; regenerate it, or send a new message";
            return Err(Error::EventsExpired(message.into()));
        }
        // After the head, so that a pause up to there is either this one or over.
        let run = self.store.run(run).await?;
        let pending = &run.outcome.pending_actions;
        let answers = reply.answers(pending);
        let whole = whole_answers(pending, &answers);
        if !whole.is_empty() {
            // If the pause is over, a copy of this request was quicker.
            self.answer_in_chat(caller, &run, reply, &whole).await?;
        }
        let filter = ReplayFilter::new(log.head, reply, pending, answers);
        Ok(ChatEvents { filter, ..self.follow_new(caller, run) })
    }

    /// Answers the run's pause, and notes how, for the chat's history. Returns `false` if the pause is over.
    pub(super) async fn answer_in_chat(
        &self,
        caller: &Caller,
        run: &Run,
        reply: &ClientReply,
        answers: &[Action],
    ) -> Result<bool> {
        let answered = self.answer_pause(caller, run, answers, None).await?;
        if answered {
            let given = |action: &Action| GivenAnswer {
                message: reply
                    .result_messages
                    .get(&action.tool_call_id)
                    .filter(|_| action.approved.is_none())
                    .cloned(),
                action: action.clone(),
            };
            // The run goes on either way, and without this its history shows the results as the model saw them.
            self.store.note_answers(run, &answers.iter().map(given).collect::<Vec<_>>()).await.ok();
        }
        Ok(answered)
    }
}

/// The answers to those pauses that `answers` leaves nothing open of.
fn whole_answers(pending: &[PendingAction], answers: &[Action]) -> Vec<Action> {
    let answer =
        |it: &PendingAction| answers.iter().find(|answer| answer.tool_call_id == it.tool_call_id).cloned();
    pauses(pending)
        .filter_map(|pause| pause.iter().map(answer).collect::<Option<Vec<_>>>())
        .flatten()
        .collect()
}

impl ChatEvents {
    /// The next events, and whether they end with a pause or the run's end. `None` if the log closes before that.
    pub async fn next(&mut self) -> Option<(Vec<Event>, bool)> {
        let Read::Events(chunks) = self.reader.next().await else { return None };
        for (seq, line) in chunks.iter().flat_map(|chunk| chunk.events()) {
            if let Some(event) = Event::from_line(&self.audience.event(line)) {
                self.filter.take(seq, event);
            }
        }
        let mut events = self.filter.release();
        let is_last =
            |event: &Event| matches!(event, Event::ExecutionPaused { .. } | Event::ExecutionComplete { .. });
        let Some(last) = events.iter().position(is_last) else { return Some((events, false)) };
        events.truncate(last + 1);
        if matches!(events[last], Event::ExecutionComplete { .. }) {
            // If this fails, a resume replays the answer once more, which does no harm.
            self.store.note_delivered(&self.run).await.ok();
        }
        Some((events, true))
    }
}
