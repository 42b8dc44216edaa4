//! Gives the loop the posts of its deferred tools, and its steering messages.

use std::time::Duration;

use super::RunHost;
use crate::{
    agent::Inbox,
    domain::{CallOutcome, Callback, CallbackToken, Input, RunSpec, Timestamp, ToolCall},
};

impl Inbox for RunHost {
    async fn open_callback(&self, call: &ToolCall, token: &CallbackToken, timeout: Duration) -> Timestamp {
        let claim = (self.id, self.epoch);
        let hash = token.hash();
        self.query(|| self.node.store.open_callback(claim, &call.id, &call.name, &hash, timeout)).await
    }

    async fn callback(&self, call_id: &str, reported: i32) -> Option<Callback> {
        self.query(|| self.node.store.callback(self.id, call_id, reported)).await
    }

    async fn settle_callback(&self, call_id: &str, outcome: &CallOutcome) {
        self.query(|| self.node.store.settle_callback(self.id, call_id, outcome)).await;
    }

    async fn close_callback(&self, call_id: &str) {
        self.query(|| self.node.store.close_callback((self.id, self.epoch), call_id)).await;
    }

    async fn steering_bytes(&self, read: i32) -> usize {
        self.query(|| self.node.store.steering_bytes(self.id, read)).await
    }

    async fn steering(&self, read: i32) -> Vec<RunSpec> {
        let specs = self.query(|| self.node.store.steering(self.id, read)).await;
        self.note_bytes(specs.iter().flat_map(|spec| &spec.input).map(Input::bytes).sum());
        specs
    }

    async fn steered(&self) -> i32 {
        match self.appender.steered_at_commit().await {
            Some(steered) => steered,
            None => self.query(|| self.node.store.steered((self.id, self.epoch))).await,
        }
    }

    async fn close_steering(&self) {
        self.query(|| self.node.store.close_steering((self.id, self.epoch))).await;
    }
}
