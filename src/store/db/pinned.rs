//! A connection for a query with `.persistent(false)`.
//!
//! sqlx sends such a query in one round trip and its values in the next. A transaction pooler may give the
//! two to different backends, and the values would then go to another client's query.

use sqlx::{PgConnection, Postgres, pool::PoolConnection};

use super::{Result, Store, Transaction};

/// Stays on one backend until it is dropped.
pub enum Pinned {
    Direct(PoolConnection<Postgres>),
    /// The transaction costs two round trips, so it is used only where a pooler may be.
    Pooled(Transaction),
}

impl Store {
    pub(in crate::store) async fn pin(&self) -> Result<Pinned> {
        Ok(if self.behind_pooler {
            Pinned::Pooled(self.begin().await?)
        } else {
            Pinned::Direct(self.acquire().await?)
        })
    }
}

impl Pinned {
    pub fn connection(&mut self) -> &mut PgConnection {
        match self {
            Self::Direct(connection) => connection,
            Self::Pooled(transaction) => &mut transaction.0,
        }
    }

    /// A write must end with this. After a read, dropping will do.
    pub async fn commit(self) -> Result<()> {
        match self {
            Self::Direct(_) => Ok(()),
            Self::Pooled(transaction) => transaction.commit().await,
        }
    }
}
