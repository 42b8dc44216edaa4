//! Moves stored credentials to the first encryption key, so that the others can be dropped.

use std::{sync::Arc, time::Duration};

use super::cipher::Cipher;
use crate::{
    config::Config,
    store::{Store, StoreError, retry_until_available},
};

/// During a deploy, nodes with the earlier order of keys still write.
const INTERVAL: Duration = Duration::from_secs(60);

/// Never returns.
pub async fn reencrypt_regularly(config: Arc<Config>, store: Store) {
    if config.credentials.keys.len() < 2 {
        return std::future::pending().await;
    }
    loop {
        match reencrypt(&Cipher(&config.credentials), &store).await {
            Ok((moved, unreadable)) => {
                tracing::info!(moved, unreadable, "credentials are under the first key")
            }
            Err(error) => tracing::error!(%error, "cannot move credentials to the first key"),
        }
        tokio::time::sleep(INTERVAL).await;
    }
}

/// Returns how many were moved, and how many no key opens.
async fn reencrypt(cipher: &Cipher<'_>, store: &Store) -> Result<(usize, usize), StoreError> {
    let (key_id, mut last, mut moved, mut unreadable) = (cipher.current_key_id(), None, 0, 0);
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
