//! What one node takes on at a time: connections, streams, and the bytes of large bodies. An end user gets a
//! share of each.

use std::sync::Arc;

use futures_util::FutureExt;
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::error::{ApiError, ApiResult, Code};
use crate::{
    config::Limits,
    domain::Owner,
    service::Error,
    shares::{FairSemaphore, Held, MemoryBudget, Permit, Share, Shares, Unread, UnreadMemory},
};

/// Descriptors for the database, MCP servers and webhooks, beside one for each run's model call.
const OWN_DESCRIPTORS: usize = 256;
/// Connections that streams cannot take, so that a full node can still answer and refuse.
const SPARE_CONNECTIONS: usize = 1024;
const KIB: usize = 1024;
/// A body up to this size uses the reserve for small work, and so does not wait behind larger ones.
const MEDIUM_BODY_BYTES: usize = 512 * KIB;
/// A body is held as it came, and as it is parsed.
const BODY_COPIES: usize = 2;

pub struct Capacity {
    connections: Arc<Semaphore>,
    streams: Arc<Semaphore>,
    stream_limit: usize,
    streams_are_full: String,
    stream_shares: Shares,
    tenants_stream_shares: Shares,
    request_shares: Shares,
    large_body_shares: Shares,
    memory: MemoryBudget,
    kept_by_streams: UnreadMemory,
    /// How much of the memory large bodies may take, while they are read and stored.
    body_kib: Arc<Semaphore>,
    /// Room for one more body of any size, which owners get in turn. Without it, half-read bodies could all wait for
    /// each other.
    overflow: FairSemaphore,
}

/// A stream's place among the node's `streams`.
pub struct StreamSlot {
    _place: OwnedSemaphorePermit,
    _shares: [Share; 2],
    _kept: Option<Unread>,
}

/// A body's part of the memory for bodies. Keep it for as long as what was parsed from the body.
#[derive(Default)]
pub struct BodyShare {
    held: Option<Held>,
    kib: Option<OwnedSemaphorePermit>,
    overflow: Option<Permit>,
    /// An end user sends one large body at a time.
    large_body: Option<Share>,
}

impl BodyShare {
    /// How many more KiB a body of this size needs, if any.
    fn lacks(&self, bytes: usize) -> Option<u32> {
        let held = self.kib.as_ref().map_or(0, OwnedSemaphorePermit::num_permits);
        let more = (bytes / KIB).saturating_sub(held);
        (more > 0 && self.overflow.is_none()).then(|| more.try_into().unwrap_or(u32::MAX))
    }

    fn add(&mut self, more: OwnedSemaphorePermit) {
        match &mut self.kib {
            Some(held) => held.merge(more),
            None => self.kib = Some(more),
        }
    }

    /// The overflow covers the whole body, so the memory that the body held goes to other bodies.
    fn move_to_overflow(&mut self, permit: Permit) {
        self.kib = None;
        self.overflow = Some(permit);
    }
}

impl Capacity {
    /// Raises the process's descriptor limit, and shares out what it then has.
    pub fn new(limits: &Limits, memory: MemoryBudget) -> anyhow::Result<Self> {
        let descriptors = raise_descriptor_limit()?;
        let connections = descriptors - kept_from_clients(descriptors, limits.active_runs);
        let stream_limit = limits.streams.min(connections - (connections / 8).min(SPARE_CONNECTIONS));
        let mut limit = format!("streams ({})", limits.streams);
        if stream_limit < limits.streams {
            limit =
                format!("streams ({stream_limit}, lowered to fit the limit of {descriptors} descriptors)");
            tracing::info!(descriptors, streams = stream_limit, "the descriptor limit lowers `streams`");
        }
        // This is a quarter more, so that two stalled bodies of the greatest size still leave room.
        let body_kib = (limits.largest_body_kib() / 4 * 5).min(limits.memory_bytes / 8 / KIB);

        Ok(Self {
            connections: Arc::new(Semaphore::new(connections)),
            streams: Arc::new(Semaphore::new(stream_limit)),
            stream_limit,
            kept_by_streams: UnreadMemory::new(memory.clone(), 8),
            memory,
            stream_shares: Shares::of(stream_limit, limits.streams_per_end_user),
            tenants_stream_shares: Shares::new(stream_limit.div_ceil(2)),
            request_shares: Shares::of(connections - stream_limit, None),
            large_body_shares: Shares::new(1),
            streams_are_full: format!("this server has reached {limit}; try again"),
            body_kib: Arc::new(Semaphore::new(body_kib)),
            overflow: FairSemaphore::new(1),
        })
    }

    /// Waits for room, so that clients never take the descriptors that runs need.
    pub async fn connection(&self) -> OwnedSemaphorePermit {
        self.connections.clone().acquire_owned().await.expect("never closed")
    }

    pub fn stream(&self, owner: &Owner) -> ApiResult<StreamSlot> {
        let share = self.stream_shares.try_take(owner).ok_or_else(|| {
            let most = self.stream_shares.each;
            too_many(format!("you have reached streams_per_end_user ({most}); close a stream"))
        })?;
        let tenants_share = match owner.tenant() {
            Some(tenant) => {
                self.tenants_stream_shares.try_take(&Owner::of_tenant(tenant)).ok_or_else(|| {
                    let most = self.tenants_stream_shares.each;
                    too_many(format!(
                        "your tenant has {most} streams on this server, which is the most; close one"
                    ))
                })?
            }
            None => Share::default(),
        };
        let full = |_| ApiError::new(Code::TooManyStreams, &self.streams_are_full).retry_after(1);
        Ok(StreamSlot {
            _place: self.streams.clone().try_acquire_owned().map_err(full)?,
            _shares: [share, tenants_share],
            _kept: None,
        })
    }

    /// For a stream that keeps these bytes for as long as it is open.
    pub fn stream_keeping(&self, owner: &Owner, bytes: usize) -> ApiResult<StreamSlot> {
        let slot = self.stream(owner)?;
        if bytes < UnreadMemory::LEAST_BYTES {
            return Ok(slot);
        }
        let kept = self.kept_by_streams.try_keep(owner, bytes).ok_or(Error::NoMemory)?;
        Ok(StreamSlot { _kept: Some(kept), ..slot })
    }

    /// Takes a share for a request that has yet to be answered, such as one that waits for a run.
    pub fn request(&self, owner: &Owner) -> ApiResult<Share> {
        self.request_shares.try_take(owner).ok_or_else(|| {
            let most = self.request_shares.each;
            too_many(format!("you have {most} requests under way, which is the most; wait for one"))
        })
    }

    pub fn open_streams(&self) -> usize {
        self.stream_limit - self.streams.available_permits()
    }

    /// Waits until `share` covers the `bytes` that have arrived so far.
    pub async fn grow(&self, owner: &Owner, share: &mut BodyShare, bytes: usize) {
        if share.large_body.is_none() {
            share.large_body = Some(self.large_body_shares.take(owner).await);
        }
        if self.holds_as_medium(share, bytes) {
            return;
        }
        if let Some(kib) = share.lacks(bytes) {
            tokio::select! {
                biased;
                Ok(more) = self.body_kib.clone().acquire_many_owned(kib) => share.add(more),
                permit = self.overflow.acquire(owner) => share.move_to_overflow(permit),
            }
        }
        self.held_by(share).set(BODY_COPIES * bytes);
    }

    fn held_by<'a>(&self, share: &'a mut BodyShare) -> &'a Held {
        share.held.get_or_insert_with(|| self.memory.nothing())
    }

    fn holds_as_medium(&self, share: &mut BodyShare, bytes: usize) -> bool {
        bytes <= MEDIUM_BODY_BYTES && self.held_by(share).try_reach(BODY_COPIES * bytes)
    }

    /// Like [`Self::grow`], but it fails at once. A large step that waited would hold up every smaller one.
    pub fn try_grow(&self, owner: &Owner, share: &mut BodyShare, bytes: usize) -> ApiResult<()> {
        let Some(kib) = share.lacks(bytes) else { return Ok(()) };
        if share.large_body.is_none() {
            share.large_body = Some(self.large_body_shares.try_take(owner).ok_or(Error::NoMemory)?);
        }
        if self.holds_as_medium(share, bytes) {
            return Ok(());
        }
        if let Ok(more) = self.body_kib.clone().try_acquire_many_owned(kib) {
            share.add(more);
        } else {
            let permit = self.overflow.acquire(owner).now_or_never().ok_or(Error::NoMemory)?;
            share.move_to_overflow(permit);
        }
        self.held_by(share).set(BODY_COPIES * bytes);
        Ok(())
    }
}

fn too_many(message: String) -> ApiError {
    ApiError::new(Code::RateLimited, message).retry_after(1)
}

/// What runs could use, but no more than an eighth of a large limit or a quarter of a small one.
fn kept_from_clients(descriptors: usize, active_runs: usize) -> usize {
    let share = (descriptors / 8).max((descriptors / 4).min(OWN_DESCRIPTORS));
    share.min(active_runs + OWN_DESCRIPTORS)
}

fn raise_descriptor_limit() -> nix::Result<usize> {
    let (soft, hard) = getrlimit(Resource::RLIMIT_NOFILE)?;
    let limit = setrlimit(Resource::RLIMIT_NOFILE, hard, hard).map_or(soft, |()| hard);
    Ok(limit.min(u32::MAX.into()) as usize)
}
