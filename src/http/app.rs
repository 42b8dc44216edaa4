//! What handlers share.

use std::{ops::Deref, sync::Arc};

use tokio_util::task::TaskTracker;

use super::{auth::Authenticator, capacity::Capacity};
use crate::{
    config::Config,
    log::Log,
    service::Service,
    shares::{FairSemaphore, MemoryBudget, UnreadMemory},
};

#[derive(Clone)]
pub struct App(Arc<Shared>);

pub struct Shared {
    pub config: Arc<Config>,
    pub service: Service,
    pub log: Log,
    /// Counts the requests and streams under way, for the shutdown to wait for.
    pub in_flight: TaskTracker,
    pub(super) authenticator: Authenticator,
    pub(super) capacity: Capacity,
    pub(super) responses: UnreadMemory,
    pub(super) transfers: UnreadMemory,
    /// Rendering Markdown takes a thread with a large stack.
    pub(super) markdown_turns: FairSemaphore,
}

impl App {
    pub fn new(
        config: Arc<Config>,
        service: Service,
        log: Log,
        memory: MemoryBudget,
    ) -> anyhow::Result<Self> {
        Ok(Self(Arc::new(Shared {
            authenticator: Authenticator::new(&config)?,
            capacity: Capacity::new(&config.limits, memory.clone())?,
            responses: UnreadMemory::new(memory.clone(), 8),
            transfers: UnreadMemory::new(memory, 4),
            markdown_turns: FairSemaphore::new(1),
            in_flight: TaskTracker::new(),
            config,
            service,
            log,
        })))
    }
}

impl Deref for App {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}
