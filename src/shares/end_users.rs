//! Limits each end user to a share of a node's limited resource. Anyone can become an end user, so no single one may
//! take it all. The operator trusts the holders of keys, so they are not limited. A tenant as a whole can have a share too.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::domain::Owner;

const LARGEST_DEFAULT: usize = 250;

pub struct Shares {
    pub each: usize,
    /// A semaphore lives for as long as any of its permits does.
    by_owner: Mutex<HashMap<Owner, Weak<Semaphore>>>,
}

/// One unit of an owner's share, which is given back when this is dropped.
#[derive(Default)]
pub struct Share(#[expect(dead_code, reason = "held for its drop")] Option<OwnedSemaphorePermit>);

impl Shares {
    pub fn new(each: usize) -> Self {
        Self { each, by_owner: Mutex::default() }
    }

    /// The share that the file sets, or else a quarter of the `whole`.
    pub fn of(whole: usize, configured: Option<usize>) -> Self {
        Self::new(configured.unwrap_or((whole / 4).clamp(1, LARGEST_DEFAULT)))
    }

    /// `None` if the owner's share is used up.
    pub fn try_take(&self, owner: &Owner) -> Option<Share> {
        self.semaphore(owner).map(Semaphore::try_acquire_owned).transpose().ok().map(Share)
    }

    pub async fn take(&self, owner: &Owner) -> Share {
        match self.semaphore(owner) {
            Some(semaphore) => Share(semaphore.acquire_owned().await.ok()),
            None => Share(None),
        }
    }

    pub fn is_used_up(&self, owner: &Owner) -> bool {
        self.semaphore(owner).is_some_and(|semaphore| semaphore.available_permits() == 0)
    }

    /// The end users who have fewer than `wanted` left, and how many each has left.
    pub fn short_of(&self, wanted: usize) -> HashMap<Owner, usize> {
        let by_owner = self.by_owner.lock();
        let left = by_owner
            .iter()
            .filter_map(|(owner, semaphore)| Some((owner, semaphore.upgrade()?.available_permits())));
        left.filter(|(_, left)| *left < wanted).map(|(owner, left)| (owner.clone(), left)).collect()
    }

    fn semaphore(&self, owner: &Owner) -> Option<Arc<Semaphore>> {
        if !owner.is_end_user() && !owner.is_whole_tenant() {
            return None;
        }
        let mut by_owner = self.by_owner.lock();
        if let Some(semaphore) = by_owner.get(owner).and_then(Weak::upgrade) {
            return Some(semaphore);
        }
        if by_owner.len() == by_owner.capacity() {
            by_owner.retain(|_, semaphore| semaphore.strong_count() > 0);
            // Reserve room for as many owners again, so that sweeps stay rare.
            let live = by_owner.len();
            by_owner.reserve(live);
        }
        let semaphore = Arc::new(Semaphore::new(self.each));
        by_owner.insert(owner.clone(), Arc::downgrade(&semaphore));
        Some(semaphore)
    }
}
