//! The event log. The writer commits, the hub shares what is committed, and readers follow the hub or,
//! when they are behind it, Postgres. The relay feeds the hub with what other nodes commit.

mod appender;
mod buffer;
mod bus;
mod commit_interval;
mod health;
mod hub;
mod opening;
mod reader;
mod relay;
mod short_log;
mod tail;
mod writer;

use std::sync::Arc;

pub use appender::Appender;
pub use bus::{Bus, Notice};
pub use health::Health;
pub use opening::Opening;
pub use reader::{Read, Reader};
use tokio::task::JoinSet;

use self::{hub::Hub, writer::Writer};
use crate::{
    domain::{NodeId, Owner, Run, RunAddress, RunId, RunKey},
    shares::{MemoryBudget, UnreadMemory},
    store::{Store, StoreError, retry_until_available},
};

#[derive(Clone)]
pub struct Log {
    store: Store,
    hub: Arc<Hub>,
    bus: Bus,
    writer: Writer,
    health: Health,
    memory: UnreadMemory,
}

impl Log {
    /// Starts the log's background tasks in `tasks`.
    pub fn start(store: Store, node: NodeId, memory: MemoryBudget, tasks: &mut JoinSet<()>) -> Self {
        let hub = Arc::new(Hub::default());
        let bus = Bus::start(store.clone(), node, tasks);
        let health = Health::default();
        let writer = Writer::start(&store, &bus, &health, tasks);
        relay::start(store.clone(), hub.clone(), &bus, tasks);
        Self { store, hub, bus, writer, health, memory: UnreadMemory::new(memory, 4) }
    }

    pub fn health(&self) -> &Health {
        &self.health
    }

    pub fn bus(&self) -> &Bus {
        &self.bus
    }

    /// For the claimant of a run whose log ends at `head`.
    pub fn appender(&self, key: RunKey, id: RunId, epoch: i32, head: i64) -> Appender {
        Appender::new(self.writer.clone(), self.hub.publish(key, head), id, epoch, head)
    }

    /// For a run that is yet to be stored.
    pub fn opening(&self, appender: &Appender) -> Opening {
        Opening::new(appender, self.bus.clone())
    }

    /// Follows one turn's log from the event after `seq`, for a client of `owner`. The turn need not exist yet.
    pub fn reader(&self, owner: &Owner, key: RunKey, seq: i64) -> Reader {
        Reader::new(self.store.clone(), self.hub.subscribe(key, seq), seq, self.memory.clone(), owner.clone())
    }

    /// Returns the run once `done` holds for it, or as it stands when this node stops serving.
    /// It is looked at again whenever its status or pending actions may have changed.
    pub async fn wait(&self, run: &RunAddress, done: impl Fn(&Run) -> bool) -> Result<Run, StoreError> {
        let RunAddress { id, key, .. } = *run;
        // The reader starts before the look, so that no change falls between the two.
        let mut reader =
            self.reader(&run.owner, key, retry_until_available(|| self.store.log_head(key)).await?.head);
        loop {
            let run = retry_until_available(|| self.store.run(id)).await?;
            if done(&run) {
                return Ok(run);
            }
            drop(run);
            if !reader
                .skip_to(&["execution_paused", "execution_resumed", "subagent_paused", "execution_complete"])
                .await
            {
                return self.store.run(id).await;
            }
        }
    }

    /// Ends every reader, now and from now on, once it has what the hub holds for it.
    pub fn close(&self) {
        self.hub.close();
    }
}
