//! Starts, reads and cancels a run's sub-agents.

use super::RunHost;
use crate::{
    agent::Children,
    domain::{ChildRequest, Role, Run, RunId, ThreadId},
    store::ParentCall,
};

impl Children for RunHost {
    async fn child(&self, call_id: &str, request: ChildRequest) -> Result<Run, String> {
        self.query(|| async {
            if let Some(child) = self.node.store.child_run(self.id, call_id).await? {
                return Ok(Ok(child));
            }
            let call = ParentCall {
                owner: self.owner.clone(),
                key: self.key,
                run_id: self.id,
                epoch: self.epoch,
                call_id: call_id.into(),
            };
            self.node.service().start_subagent(call, request.clone()).await
        })
        .await
    }

    async fn subagents(&self, children: &[RunId]) -> Vec<Run> {
        self.query(|| self.node.store.subagents(children)).await
    }

    async fn answer_before_last(&self, thread: ThreadId) -> Option<String> {
        let page = self.query(|| self.node.store.messages(thread, None, true, 200)).await;
        let mut answers: Vec<_> =
            page.items.into_iter().filter(|it| it.body.role == Role::Assistant).collect();
        answers.sort_by_key(|answer| answer.block_id);
        answers.into_iter().nth_back(1).map(|answer| answer.content)
    }

    async fn cancel_children(&self) {
        let claimed = self.query(|| self.node.store.cancel_children(self.id)).await;
        self.node.announce_cancels(claimed);
    }
}
