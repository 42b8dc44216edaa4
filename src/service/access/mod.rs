//! Tenants, stored keys and blocks: managing them, and letting callers in by them.

mod callers;
mod directory;
mod keys;
mod tenants;

use super::{Result, Service};
use crate::store::{StoreError, Transaction};

pub(super) use self::directory::Directory;
pub use self::{
    callers::TokenHolder,
    keys::{CreatedKey, NewKey},
};

impl Service {
    /// Reads the tenants, keys and blocks, so that the first caller need not wait for them.
    pub async fn load_access(&self) -> Result<(), StoreError> {
        if self.config.auth.is_on() { self.directory.refresh().await } else { Ok(()) }
    }

    /// Keeps this node's copy of the tenants, keys and blocks up to date. It never returns.
    pub async fn follow_access_changes(self) {
        self.directory.follow_changes().await;
    }

    /// The change holds on this node at once.
    pub(super) async fn commit_access_change(&self, tx: Transaction) -> Result<()> {
        tx.commit().await?;
        // If this fails, the copy grows too old to be used.
        self.directory.refresh().await.ok();
        Ok(())
    }
}
