//! Transactions. The service decides what goes into one; each subject's file has its statements.

use sqlx::Postgres;

use super::{Result, Store};

/// Rolled back unless it is committed. Lock a thread first, then rows of the queue in key order, then a run's own row.
pub struct Transaction(pub(in crate::store) sqlx::Transaction<'static, Postgres>);

impl Store {
    /// The timeout frees the locks of a node that freezes in mid-transaction.
    pub async fn begin(&self) -> Result<Transaction> {
        const BEGIN: &str =
            "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '4s'";
        Ok(Transaction(self.pool.get().await?.begin_with(BEGIN).await?))
    }
}

impl Transaction {
    pub async fn commit(self) -> Result<()> {
        Ok(self.0.commit().await?)
    }

    pub async fn rollback(self) -> Result<()> {
        Ok(self.0.rollback().await?)
    }
}
