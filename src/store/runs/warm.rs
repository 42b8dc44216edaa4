//! The statements between a request and its first token. Preparing one takes a round trip, so each connection does
//! that before it is needed.

use super::{
    insert::{Related, statement},
    snapshot,
};
use crate::{
    domain::{Json, Owner, RunId, RunSpec, ThreadId, Timestamp},
    store::{
        Assumed, ChatUpdate, IdempotencyKey, NewResponse, NewRunRow, NextTurn, Store, chats::recent,
        memories, responses, runs::read,
    },
};

impl Store {
    /// Opens the pool's connections, and has them and all later ones prepare for runs. The schema must be current.
    pub async fn warm_up(&self) {
        let reads = [
            snapshot::OF_THREAD,
            snapshot::OF_CHAT,
            snapshot::OF_RUN,
            snapshot::OF_ANSWER,
            recent::RECENT_CHAT,
            responses::OF_RUN,
            responses::RUNS_ANSWERING,
            responses::TO_REQUEST,
            responses::DELETED_HISTORY,
            memories::LATEST,
            read::RUN,
        ];
        self.pool.prepare_everywhere(reads.map(String::from).into_iter().chain(inserts()).collect()).await;
    }
}

/// The text of an insert depends only on what is stored beside the run.
fn inserts() -> [String; 5] {
    let owner = Owner::default();
    let key = IdempotencyKey { owner: owner.clone(), key: String::new(), fingerprint: vec![] };
    let time = Timestamp::now();
    let response =
        NewResponse { request_digest: vec![], history_digest: None, settings: None, created_at: time };
    let chat = ChatUpdate {
        chat_id: String::new(),
        agent: String::new(),
        from: None,
        keep: 0,
        user_messages: vec![],
    };
    let text = |new_key, response, chat| {
        let row = NewRunRow {
            id: RunId::generate(),
            turn: &NextTurn::of_new_thread(ThreadId::generate(), owner.clone()),
            spec: &RunSpec::default(),
            metadata: &Json::new(),
            parent: None,
            schedule_id: None,
            node: None,
            ended: None,
            events: &[],
            time,
            response,
            chat,
        };
        statement(&[&row.encode(Some(Assumed::default()))], Related { new_key, response, chat }, &[])
            .into_string()
    };
    [
        text(None, None, None),
        text(Some(&key), None, None),
        text(None, Some(&response), None),
        text(Some(&key), Some(&response), None),
        text(None, None, Some(&chat)),
    ]
}
