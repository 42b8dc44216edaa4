//! What is asked for, and what comes back.

use crate::{
    domain::{Action, Json, Role, Run, RunId, RunRequest, Thread, Timestamp},
    service::{IdempotencyKey, ImportedMessage},
};

#[derive(Clone, Copy, PartialEq)]
pub struct ResponseId {
    pub run: RunId,
    /// The event of that run which the response follows; 0 for the run's first.
    pub after_seq: i64,
}

pub struct Response {
    pub id: ResponseId,
    pub run: Run,
    /// What the protocol shows of the request.
    pub settings: Json,
    pub created_at: Timestamp,
    /// What its request has answered of the pause before it.
    pub answers: Vec<Action>,
    /// No later response has carried its run on.
    pub(super) is_latest: bool,
}

/// What a request's messages follow.
#[derive(Default)]
pub enum Predecessor {
    /// The messages are the whole history, whose start may be stored already.
    #[default]
    InHistory,
    Response(ResponseId),
    Thread(Box<Thread>),
}

pub struct ResponseRequest {
    /// The agent, the overrides and the person, without any input.
    pub run: RunRequest,
    pub metadata: Json,
    pub predecessor: Predecessor,
    /// Without system messages, which hold for one run and are in `run`.
    pub messages: Vec<ImportedMessage>,
    pub approvals: Vec<Action>,
    pub settings: Json,
    /// Whether the response can be retrieved later.
    pub store: bool,
    /// A hash of the request's path and body.
    pub fingerprint: Vec<u8>,
    /// The client says that it has sent this request before.
    pub is_retry: bool,
    pub idempotency: Option<IdempotencyKey>,
}

impl ResponseRequest {
    pub(super) fn into_response(self, run: Run, after_seq: i64, created_at: Timestamp) -> Response {
        Response {
            id: ResponseId { run: run.id, after_seq },
            run,
            answers: self.answers(),
            settings: self.settings,
            created_at,
            is_latest: true,
        }
    }

    /// The results and approvals that the messages start with, as answers to a pause.
    pub(super) fn answers(&self) -> Vec<Action> {
        let result = |message: &ImportedMessage| Action {
            tool_call_id: message.tool_call_id.clone().unwrap_or_default(),
            result: Some(message.text().into()),
            ..Action::default()
        };
        let results = self.messages.iter().take_while(|message| message.role == Role::Tool);
        results.map(result).chain(self.approvals.clone()).collect()
    }
}
