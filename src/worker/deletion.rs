//! Deleting threads and erasing owners, for requests and for housekeeping alike.

use std::time::Duration;

use super::node::Node;
use crate::{
    domain::{Owner, ThreadId},
    log::Notice,
    store::StoreError,
};

impl Node {
    /// With `if_idle`, only if nothing has happened on it for that long.
    pub async fn delete_thread(&self, id: ThreadId, if_idle: Option<Duration>) -> Result<(), StoreError> {
        let family = self.store.thread_family(id).await?;
        while self.store.count_old_usage(Some(&family)).await? {}
        let deleted = self.store.delete_thread(id, if_idle).await?;
        for thread in &deleted {
            self.log.bus().tell_all(Notice::Deleted(*thread));
        }
        self.store.purge(&deleted).await
    }

    /// Returns whether more is left.
    pub async fn erase_batch(&self, owner: &Owner) -> Result<bool, StoreError> {
        let threads = self.store.threads_to_erase(owner).await?;
        for thread in &threads {
            self.delete_thread(*thread, None).await?;
        }
        Ok(!threads.is_empty()
            || self.store.erase_file(owner).await?
            || !self.store.end_erasure(owner).await?)
    }
}
