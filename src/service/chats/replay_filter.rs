//! Filters a replay: it drops the events that the client already has, and model calls that were withdrawn.

use std::collections::HashSet;

use super::{conversation::ClientReply, subagents::SubagentPauses};
use crate::domain::{Action, Event, PendingAction, Timestamp, pause_expiry};

#[derive(Default)]
pub struct ReplayFilter {
    /// The end of the log when the request came.
    head: i64,
    /// The calls that the client has, each with all that came before it.
    held: HashSet<String>,
    /// The pause that the request found, and the calls of it that it answers.
    pause: Option<Timestamp>,
    answered: HashSet<String>,
    subagents: SubagentPauses,
    seq: i64,
    waiting: Vec<Event>,
    /// How many of `waiting` nothing can take back.
    certain: usize,
    /// Where in `waiting` the open model call begins.
    attempt: Option<usize>,
}

impl ReplayFilter {
    /// For a client that holds `reply`, and gives `answers` to the actions that are `pending`.
    pub fn new(head: i64, reply: &ClientReply, pending: &[PendingAction], answers: Vec<Action>) -> Self {
        Self {
            head,
            held: reply.calls().map(|call| call.id.clone()).collect(),
            pause: pause_expiry(pending),
            answered: answers.into_iter().map(|answer| answer.tool_call_id).collect(),
            subagents: SubagentPauses::new(reply),
            ..Self::default()
        }
    }

    pub fn take(&mut self, seq: i64, mut event: Event) {
        self.seq = seq;
        match &mut event {
            Event::LlmRequest { .. } => self.attempt = Some(self.waiting.len()),
            Event::LlmRetry { .. } => {
                if let Some(start) = self.attempt.take() {
                    return self.drop_from(start);
                }
            }
            Event::LlmResponse { tool_calls, .. } => {
                self.attempt = None;
                if seq <= self.head && tool_calls.iter().any(|call| self.held.contains(&call.id)) {
                    self.drop_from(0);
                    self.certain = 0;
                    return;
                }
                if self.held.is_empty() {
                    self.certain = self.waiting.len();
                }
            }
            Event::ExecutionPaused { pending_actions } if pause_expiry(pending_actions) == self.pause => {
                pending_actions.retain(|action| !self.answered.contains(&action.tool_call_id));
                if pending_actions.is_empty() {
                    return;
                }
            }
            Event::ExecutionPaused { .. } if seq <= self.head => return,
            Event::SubagentPaused { pending_actions } => {
                return self.waiting.extend(self.subagents.replace(std::mem::take(pending_actions)));
            }
            _ => {}
        }
        self.waiting.push(event);
    }

    /// A remote agent's state is kept, since its later patches build on it.
    fn drop_from(&mut self, start: usize) {
        let mut dropped = self.waiting.split_off(start);
        dropped.retain(|event| matches!(event, Event::StateSnapshot { .. } | Event::StateDelta { .. }));
        self.waiting.append(&mut dropped);
    }

    pub fn release(&mut self) -> Vec<Event> {
        if self.seq >= self.head {
            self.waiting.extend(self.subagents.pause(&self.answered));
        }
        let count = if self.seq >= self.head { self.waiting.len() } else { self.certain };
        self.attempt = self.attempt.and_then(|start| start.checked_sub(count));
        self.certain = 0;
        self.waiting.drain(..count).collect()
    }
}
