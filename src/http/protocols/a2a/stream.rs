//! Streams a task until it has ended or needs its caller.

use std::time::Duration;

use a2a::{Artifact, Part, StreamResponse, TaskArtifactUpdateEvent, TaskStatus, TaskStatusUpdateEvent};
use async_stream::try_stream;
use axum::response::{IntoResponse, Response};
use futures_util::{Stream, StreamExt};
use tokio::time::sleep;

use super::{Call, error::RpcResult, tasks};
use crate::{
    domain::Timestamp,
    http::{
        capacity::StreamSlot,
        error::{ApiError, Code},
        headers::id_headers,
        protocols::{
            calling,
            translate::{CUT_SHORT, Frames},
        },
        stream::sse,
    },
    service::{
        segment::{Item, TextTiming},
        tasks::{Task, Update},
    },
};

/// By default, the Python client gives up after 5 seconds of silence.
const KEEP_ALIVE: Duration = Duration::from_secs(2);

impl Call {
    /// `until` is when the caller's token expires, if the stream is to end then.
    pub(super) fn stream(
        self,
        slot: StreamSlot,
        task: Task,
        history: Option<i32>,
        until: Option<Timestamp>,
    ) -> Response {
        let app = self.app.clone();
        let ids = id_headers(&task.run.address());
        let frames = async_stream::stream! {
            let left = until.map_or(Duration::MAX, |end| Duration::from_millis(end.millis_since(Timestamp::now())));
            let mut batches = Box::pin(self.events(task, history).take_until(sleep(left)));
            while let Some(batch) = batches.next().await {
                let mut out = Frames::default();
                match batch {
                    Ok(events) => events.into_iter().for_each(|event| out.push(self.envelope(event))),
                    Err(failure) => out.push(failure.envelope(&self.id)),
                }
                if !out.0.is_empty() {
                    yield out.0.into();
                }
            }
        };
        (ids, sse::respond_alive_every(KEEP_ALIVE, &app, slot, frames)).into_response()
    }

    fn events(&self, task: Task, history: Option<i32>) -> impl Stream<Item = RpcResult<Vec<StreamResponse>>> {
        try_stream! {
            let first = self.whole(&task, history).await?;
            yield vec![StreamResponse::Task(first)];
            if is_over(&task) {
                return;
            }
            let mut events = Events::of(&task);
            let mut follower = self.app.service.follow_task(&self.caller, &task, TextTiming::Withdrawable);
            drop(task);
            loop {
                match follower.next().await? {
                    Update::Items(items) => yield items.into_iter().flat_map(|item| events.of_item(item)).collect(),
                    Update::Changed(task) => {
                        self.note_shown(&task).await?;
                        let artifacts = self.artifacts(&task).await?;
                        yield events.of_change(&task, artifacts);
                        if is_over(&task) {
                            return;
                        }
                    }
                    Update::CutShort => Err(ApiError::new(Code::Unavailable, CUT_SHORT))?,
                }
            }
        }
    }
}

/// A run goes on by itself after a sign-in, so the stream stays open for one.
fn is_over(task: &Task) -> bool {
    task.run.status.has_ended() || task.prompt().is_some_and(|prompt| !prompt.is_sign_in())
}

/// The text that is being written is a draft of the artifact `answer`. Whatever makes it void replaces that artifact.
struct Events {
    task_id: String,
    context_id: String,
    /// The model call whose text the client has.
    draft: Option<u32>,
    /// A client that has joined in the middle of a model call gets none of that call's pieces.
    has_seen_start: bool,
}

impl Events {
    fn of(task: &Task) -> Self {
        Self {
            task_id: task.run.id.to_string(),
            context_id: tasks::context_id(task),
            draft: None,
            has_seen_start: false,
        }
    }

    fn of_item(&mut self, item: Item) -> Vec<StreamResponse> {
        match item {
            Item::Iteration(_) => {
                self.has_seen_start = true;
                self.withdraw().into_iter().chain([self.working(None)]).collect()
            }
            Item::Text { model_call, text } if self.has_seen_start => {
                let append = self.draft.replace(model_call) == Some(model_call);
                vec![self.artifact(tasks::answer(Part::text(text)), append, false)]
            }
            Item::Withdrawn => Vec::from_iter(self.withdraw()),
            Item::ModelCallEnd(calls) if let Some(activity) = calling(&calls) => {
                self.withdraw().into_iter().chain([self.working(Some(activity))]).collect()
            }
            _ => vec![],
        }
    }

    fn of_change(&mut self, task: &Task, artifacts: Vec<Artifact>) -> Vec<StreamResponse> {
        let mut events = Vec::from_iter(if task.answer.is_empty() { self.withdraw() } else { None });
        events.extend(artifacts.into_iter().map(|artifact| self.artifact(artifact, false, true)));
        events.push(self.status(tasks::status(task)));
        events
    }

    fn withdraw(&mut self) -> Option<StreamResponse> {
        self.draft.take().map(|_| self.artifact(tasks::answer(Part::text("")), false, false))
    }

    fn working(&self, activity: Option<String>) -> StreamResponse {
        let message =
            activity.map(|text| tasks::message(&self.task_id, &self.context_id, vec![Part::text(text)]));
        self.status(TaskStatus {
            state: a2a::TaskState::Working,
            message,
            timestamp: Some(Timestamp::now().0),
        })
    }

    fn status(&self, status: TaskStatus) -> StreamResponse {
        let task_id = self.task_id.clone();
        let context_id = self.context_id.clone();
        StreamResponse::StatusUpdate(TaskStatusUpdateEvent { task_id, context_id, status, metadata: None })
    }

    fn artifact(&self, artifact: Artifact, append: bool, is_last: bool) -> StreamResponse {
        StreamResponse::ArtifactUpdate(TaskArtifactUpdateEvent {
            task_id: self.task_id.clone(),
            context_id: self.context_id.clone(),
            artifact,
            append: Some(append),
            last_chunk: Some(is_last),
            metadata: None,
        })
    }
}

#[cfg(test)]
mod tests {
    use a2a::PartContent;
    use proptest::prelude::*;

    use super::*;
    use crate::{
        domain::Event,
        service::segment::tests::{fold, logs::*, with_timing},
    };

    /// The text of the artifact `answer`, as a client has it after this log.
    fn draft_after(log: &[Event], batch: usize) -> String {
        let mut events =
            Events { task_id: "t".into(), context_id: "c".into(), draft: None, has_seen_start: false };
        let mut draft = String::new();
        for item in fold(log, with_timing(TextTiming::Withdrawable), batch) {
            for event in events.of_item(item) {
                let StreamResponse::ArtifactUpdate(update) = event else { continue };
                let PartContent::Text(piece) = &update.artifact.parts[0].content else {
                    panic!("a draft is text")
                };
                if update.append != Some(true) {
                    draft.clear();
                }
                draft += piece;
            }
        }
        draft
    }

    fn iteration() -> Event {
        Event::IterationStart { iteration_number: 0, max_iterations: 10 }
    }

    #[test]
    fn the_draft_holds_only_what_may_yet_be_the_answer() {
        for (log, expected) in [
            (vec![iteration(), request(), text("A"), text("B")], "AB"),
            (vec![iteration(), request(), text("A"), retry(), request(), text("B")], "B"),
            (vec![iteration(), request(), text("A"), response("A", &["c1"])], ""),
            (vec![iteration(), request(), text("A"), response("A", &[]), iteration()], ""),
            // The client has joined in the middle of the call.
            (vec![text("B")], ""),
        ] {
            assert_eq!(draft_after(&log, 1), expected, "{log:?}");
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn the_last_draft_is_the_answer_if_the_model_called_no_tool(log in any_log(), batch in 1..9_usize) {
            let expected = match &log[log.len() - 2] {
                Event::LlmResponse { content, tool_calls, .. } if tool_calls.is_empty() => content.as_str(),
                Event::LlmResponse { .. } => "",
                // A failed run's draft is withdrawn with its last status, which no item brings.
                _ => return Ok(()),
            };
            prop_assert_eq!(draft_after(&log, batch), expected);
        }
    }
}
