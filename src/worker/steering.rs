//! A steering message that its run never read becomes a run of its own. It was admitted when it was sent.

use super::node::Node;
use crate::{
    domain::{Event, RunId, Timestamp},
    log::Notice,
    store::{NewRunRow, StoreError},
};

/// For a run that has ended.
pub(super) async fn queue_unread(node: &Node, run: RunId) -> Result<(), StoreError> {
    let Some((thread_id, read)) = node.store.steering_read(run).await? else { return Ok(()) };
    let (mut tx, mut queued) = (node.store.begin().await?, Vec::new());
    tx.lock_thread(thread_id).await?;
    for (spec, metadata) in tx.take_steering(run, read).await? {
        let turn = tx.next_turn(thread_id).await?;
        let behind_run_id = turn.unfinished.last().map(|run| run.id);
        tx.insert_run(&NewRunRow {
            id: RunId::generate(),
            turn: &turn,
            spec: &spec,
            metadata: &metadata,
            parent: None,
            schedule_id: None,
            node: None,
            ended: None,
            events: &[Event::ExecutionQueued { behind_run_id }],
            time: Timestamp::now(),
            response: None,
            chat: None,
        })
        .await?;
        queued.extend([Notice::Appended(turn.key), Notice::Work]);
    }
    tx.commit().await?;
    queued.into_iter().for_each(|notice| node.log.bus().tell_all(notice));
    Ok(())
}
