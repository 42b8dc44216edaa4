//! What one node takes on at a time: connections, streams, and the bytes of large bodies.

use std::sync::Arc;

use nix::sys::resource::{Resource, getrlimit, setrlimit};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::error::{ApiError, ApiResult, Code};
use crate::{config::Limits, service::Error};

/// Descriptors for the database, MCP servers and webhooks, beside one for each run's model call.
const OWN_DESCRIPTORS: usize = 256;
/// Connections that streams cannot take, so that a full node can still answer and refuse.
const SPARE_CONNECTIONS: usize = 1024;
/// How many bodies of the greatest size are read and stored at a time. Each is copied a few times over.
const LARGEST_BODIES_AT_ONCE: usize = 2;
const KIB: usize = 1024;

pub struct Capacity {
    connections: Arc<Semaphore>,
    streams: Arc<Semaphore>,
    stream_limit: usize,
    streams_are_full: String,
    body_kib: Arc<Semaphore>,
}

/// A stream's place among the node's `streams`.
pub struct StreamSlot(#[expect(dead_code, reason = "held for its drop")] OwnedSemaphorePermit);

/// A body's part of the memory for bodies. Keep it for as long as what was parsed from the body.
#[derive(Default)]
pub struct BodyShare(Vec<OwnedSemaphorePermit>);

impl Capacity {
    /// Raises the process's descriptor limit, and shares out what it then has.
    pub fn new(limits: &Limits) -> anyhow::Result<Self> {
        let descriptors = raise_descriptor_limit()?;
        let connections = descriptors - kept_from_clients(descriptors, limits.active_runs);
        let stream_limit = limits.streams.min(connections - (connections / 8).min(SPARE_CONNECTIONS));
        let mut limit = format!("streams ({})", limits.streams);
        if stream_limit < limits.streams {
            limit =
                format!("streams ({stream_limit}, lowered to fit the limit of {descriptors} descriptors)");
            tracing::info!(descriptors, streams = stream_limit, "the descriptor limit lowers `streams`");
        }

        Ok(Self {
            connections: Arc::new(Semaphore::new(connections)),
            streams: Arc::new(Semaphore::new(stream_limit)),
            stream_limit,
            streams_are_full: format!("this server has reached {limit}; try again"),
            body_kib: Arc::new(Semaphore::new(limits.largest_body_kib() * LARGEST_BODIES_AT_ONCE)),
        })
    }

    /// Waits for room, so that clients never take the descriptors that runs need.
    pub async fn connection(&self) -> OwnedSemaphorePermit {
        self.connections.clone().acquire_owned().await.expect("never closed")
    }

    pub fn stream(&self) -> ApiResult<StreamSlot> {
        let full = |_| ApiError::new(Code::TooManyStreams, &self.streams_are_full).retry_after(1);
        self.streams.clone().try_acquire_owned().map(StreamSlot).map_err(full)
    }

    pub fn open_streams(&self) -> usize {
        self.stream_limit - self.streams.available_permits()
    }

    /// Waits for room for a body of this size.
    pub async fn body(&self, bytes: usize) -> BodyShare {
        BodyShare(vec![self.body_kib.clone().acquire_many_owned(kib(bytes)).await.expect("never closed")])
    }

    /// Does not wait, since bodies that all waited for more would never get it.
    pub fn enlarge(&self, share: &mut BodyShare, bytes: usize) -> ApiResult<()> {
        let more = self.body_kib.clone().try_acquire_many_owned(kib(bytes));
        share.0.push(more.map_err(|_| Error::NoMemory)?);
        Ok(())
    }
}

/// What runs could use, but no more than an eighth of a large limit or a quarter of a small one.
fn kept_from_clients(descriptors: usize, active_runs: usize) -> usize {
    let share = (descriptors / 8).max((descriptors / 4).min(OWN_DESCRIPTORS));
    share.min(active_runs + OWN_DESCRIPTORS)
}

fn kib(bytes: usize) -> u32 {
    (bytes / KIB).try_into().unwrap_or(u32::MAX)
}

fn raise_descriptor_limit() -> nix::Result<usize> {
    let (soft, hard) = getrlimit(Resource::RLIMIT_NOFILE)?;
    let limit = setrlimit(Resource::RLIMIT_NOFILE, hard, hard).map_or(soft, |()| hard);
    Ok(limit.min(u32::MAX.into()) as usize)
}
