//! A response's events, as output that is never taken back: these protocols have no way to.

use crate::{
    domain::{ActionType, Chunk, Event, PendingAction, RunStatus, StopReason, Usage},
    http::App,
    log::{Read, Reader},
    service::{Audience, responses::Response},
};

const DIVERGED: &str = "the model's answer broke off, and its next attempt differs from the text that was sent. \
    Discard that text; the run goes on, and its own answer is whole";

pub enum Output {
    /// Of the model call with this number.
    Reasoning(u32, String),
    Text(u32, String),
    End(Ending),
}

pub enum Ending {
    Paused(Vec<PendingAction>),
    Completed(StopReason),
    Cancelled,
    Failed { code: &'static str, message: String },
}

/// When text is given out.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// As it comes. After a retry, what the new attempt repeats is left out; if it differs, the response fails.
    Live,
    /// Once its model call has ended.
    ByCall,
    /// Only the last answer, at the end. A structured answer may go back to the model, and must come alone.
    Last,
}

/// The same events give the same output, however they arrive, so that a stream resumes on any node.
pub struct OutputReader {
    reader: Reader,
    audience: Audience,
    pace: Pace,
    /// Go on through a pause for approvals, which somebody else gives.
    pub waits_for_approvals: bool,
    answered: Vec<String>,
    /// The last event that was read.
    pub seq: i64,
    pub usage: Usage,
    call: u32,
    /// What has been given out of the open model call, and how much of it the current attempt has repeated.
    sent: String,
    repeated: usize,
    reasoning: String,
    is_retry: bool,
    last_answer: Option<Output>,
    error: Option<Ending>,
}

impl OutputReader {
    pub fn new(app: &App, response: &Response, pace: Pace) -> Self {
        let seq = response.id.after_seq;
        Self {
            reader: app.log.reader(response.run.key(), seq),
            audience: response.audience,
            pace,
            waits_for_approvals: false,
            answered: response.answered.clone(),
            seq,
            usage: Usage::default(),
            call: 0,
            sent: String::new(),
            repeated: 0,
            reasoning: String::new(),
            is_retry: false,
            last_answer: None,
            error: None,
        }
    }

    /// Nothing follows an [`Output::End`]. `None` if the log closes before that.
    pub async fn next(&mut self) -> Option<Vec<Output>> {
        let Read::Events(chunks) = self.reader.next().await else { return None };
        let mut out = Vec::new();
        for (seq, line) in chunks.iter().flat_map(Chunk::events) {
            self.seq = seq;
            // Messages are large, and repeat what other events have said.
            if Event::kind_of(line) != b"message_created"
                && let Some(event) = Event::from_line(&self.audience.event(line))
            {
                self.take(event, &mut out);
            }
            if matches!(out.last(), Some(Output::End(_))) {
                break;
            }
        }
        Some(out)
    }

    fn take(&mut self, event: Event, out: &mut Vec<Output>) {
        let is_live = self.pace == Pace::Live;
        match event {
            Event::LlmThinkingChunk { thinking_chunk } if !is_live => self.reasoning += &thinking_chunk,
            Event::LlmThinkingChunk { thinking_chunk } if self.sent.is_empty() && !self.is_retry => {
                self.reasoning += &thinking_chunk;
                out.push(Output::Reasoning(self.call, thinking_chunk));
            }
            Event::LlmStreamChunk { content_chunk } if is_live => out.extend(self.say(&content_chunk)),
            Event::LlmRetry { .. } => {
                self.is_retry |= !std::mem::take(&mut self.reasoning).is_empty();
                self.repeated = 0;
            }
            Event::LlmResponse { stop_reason, .. }
                if self.repeated < self.sent.len() && stop_reason != StopReason::Cancelled =>
            {
                out.push(diverged())
            }
            Event::LlmResponse { content, tool_calls, .. } => {
                self.end_call(content, !tool_calls.is_empty(), out)
            }
            Event::Usage { usage, .. } => self.usage += usage,
            Event::ExecutionPaused { mut pending_actions }
            | Event::SubagentPaused { mut pending_actions } => {
                pending_actions.retain(|action| {
                    let is_for_others =
                        self.waits_for_approvals && action.action_type == ActionType::Approval;
                    !is_for_others && !self.answered.contains(&action.tool_call_id)
                });
                if !pending_actions.is_empty() {
                    out.push(Output::End(Ending::Paused(pending_actions)));
                }
            }
            Event::ExecutionError { error_type, message, .. } => {
                self.error = Some(Ending::Failed { code: error_type.into(), message })
            }
            Event::ExecutionComplete { status, stop_reason, .. } => {
                out.extend(self.last_answer.take().filter(|_| self.error.is_none()));
                let ending = match (status, stop_reason) {
                    (RunStatus::Cancelled, _) => Ending::Cancelled,
                    (_, StopReason::Expired) => Ending::Failed {
                        code: "expired",
                        message: "nobody approved a call in time, so the run has ended".into(),
                    },
                    _ => Ending::Completed(stop_reason),
                };
                out.push(Output::End(self.error.take().unwrap_or(ending)));
            }
            _ => {}
        }
    }

    fn say(&mut self, text: &str) -> Option<Output> {
        let expected = &self.sent.as_bytes()[self.repeated..];
        let overlap = expected.len().min(text.len());
        if text.as_bytes()[..overlap] != expected[..overlap] {
            return Some(diverged());
        }
        let new = &text[overlap..];
        self.sent += new;
        self.repeated += text.len();
        (!new.is_empty()).then(|| Output::Text(self.call, new.into()))
    }

    fn end_call(&mut self, content: String, has_calls: bool, out: &mut Vec<Output>) {
        let (reasoning, text) = (
            std::mem::take(&mut self.reasoning),
            (!content.is_empty()).then(|| Output::Text(self.call, content)),
        );
        if self.pace != Pace::Live && !reasoning.is_empty() {
            out.push(Output::Reasoning(self.call, reasoning));
        }
        match self.pace {
            Pace::Live => {}
            Pace::ByCall => out.extend(text),
            Pace::Last => self.last_answer = text.filter(|_| !has_calls),
        }
        self.sent.clear();
        (self.call, self.repeated, self.is_retry) = (self.call + 1, 0, false);
    }
}

fn diverged() -> Output {
    Output::End(Ending::Failed { code: "answer_withdrawn", message: DIVERGED.into() })
}
