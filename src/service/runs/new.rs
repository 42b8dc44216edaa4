//! A run that is asked for, and where it is to go.

use crate::{
    domain::{Json, OnBusy, RunKey, RunRequest, RunSpec, ThreadId},
    store::{ChatUpdate, Firing, IdempotencyKey, NewResponse, ParentCall},
};

pub struct NewRun {
    pub placement: Placement,
    pub spec: RunSpec,
    pub metadata: Json,
    pub idempotency: Option<IdempotencyKey>,
    /// For a run that a request of the OpenAI protocols starts.
    pub response: Option<NewResponse>,
    /// For a run that a schedule starts. The schedule moves on in the same commit.
    pub firing: Option<Firing>,
}

impl NewRun {
    /// On that thread, or else on a new one.
    pub fn from_request(thread: Option<ThreadId>, mut request: RunRequest) -> Self {
        let on_busy = request.on_busy.unwrap_or_default();
        Self {
            placement: thread.map_or(Placement::NewThread, |id| Placement::Thread { id, on_busy }),
            metadata: request.metadata.take().unwrap_or_default(),
            spec: request.into_spec(),
            idempotency: None,
            response: None,
            firing: None,
        }
    }
}

pub enum Placement {
    NewThread,
    Thread {
        id: ThreadId,
        on_busy: OnBusy,
    },
    /// A front end's chat: its thread, a fork of that, or a new one.
    Chat(ChatUpdate),
    /// What follows an earlier run: on its thread if nothing has followed it yet, else on a fork.
    After {
        run: RunKey,
        /// Makes it a fork in any case, which keeps this many messages.
        fork_at: Option<i32>,
    },
    /// A thread of its own, for a call that a claimed run makes to a sub-agent.
    Subagent(ParentCall),
}

impl Placement {
    /// A sub-agent is part of a run that is under way, which has passed the limits on new work.
    pub(super) fn is_new_work(&self) -> bool {
        !matches!(self, Self::Subagent(_))
    }

    /// The thread that the run goes on, or is forked from.
    pub(super) fn thread_id(&self) -> Option<ThreadId> {
        match self {
            Self::Thread { id, .. } => Some(*id),
            Self::After { run, .. } => Some(run.thread_id),
            Self::Chat(update) => update.from.map(|chat| chat.thread_id),
            Self::NewThread | Self::Subagent(_) => None,
        }
    }
}
