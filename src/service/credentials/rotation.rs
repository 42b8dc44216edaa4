//! Moves stored credentials to the first encryption key, so that the others can be dropped.

use super::cipher::Cipher;
use crate::{
    service::Service,
    store::{Store, StoreError, retry_until_available},
};

impl Service {
    pub async fn move_credentials_to_first_key(&self) -> Result<(), StoreError> {
        let (moved, unreadable) = reencrypt(&Cipher(&self.config.credentials), &self.store).await?;
        tracing::info!(moved, unreadable, "credentials are under the first key");
        Ok(())
    }
}

/// Returns how many were moved, and how many no key opens.
async fn reencrypt(cipher: &Cipher<'_>, store: &Store) -> Result<(usize, usize), StoreError> {
    let key_id = cipher.current_key_id();
    let mut last = None;
    let mut moved = 0;
    let mut unreadable = 0;
    loop {
        let mut batch =
            retry_until_available(|| store.credentials_without_prefix(&key_id, last.as_ref())).await?;
        for row in &batch {
            let Some(tokens) = cipher.open(row) else {
                unreadable += 1;
                continue;
            };
            let sealed = cipher.seal(&row.owner, &row.name, &tokens);
            retry_until_available(|| store.reseal_credential(row, &sealed)).await?;
            moved += 1;
        }
        last = batch.pop();
        if last.is_none() {
            return Ok((moved, unreadable));
        }
    }
}
