//! A node's lease, and taking runs away from nodes that have lost theirs.

use std::{sync::Arc, time::Duration};

use sqlx::FromRow;
use tokio::time::timeout;

use crate::{
    domain::{NodeId, RunKey},
    store::{
        Store, StoreError,
        db::{Dedicated, Pool, Result},
    },
};

/// A heartbeat slower than this counts as an outage, however short the lease.
const MIN_RENEWAL_TIMEOUT: Duration = Duration::from_secs(3);

/// The heartbeat's own connection. All times are the database's.
pub struct LeaseConnection {
    connection: Dedicated,
    pool: Arc<Pool>,
    node: NodeId,
    lease: Duration,
    offers: Arc<[String]>,
}

/// A run that the database says this node holds.
#[derive(FromRow)]
pub struct HeldRun {
    #[sqlx(flatten)]
    pub key: RunKey,
    pub epoch: i32,
    pub cancel_requested: bool,
}

pub struct Renewal {
    pub held: Vec<HeldRun>,
    /// Whether any other node has a lease.
    pub has_peers: bool,
    /// Whether a node whose lease has lapsed still holds runs.
    pub has_orphans: bool,
    /// Whether this is the newest live node, which does the housekeeping for all.
    pub is_leader: bool,
    /// Whether any owner has a quota of its own.
    pub has_quotas: bool,
    pub database_uptime: Duration,
}

impl LeaseConnection {
    pub fn new(store: &Store, node: NodeId, lease: Duration, offers: Arc<[String]>) -> Self {
        Self { connection: store.dedicated(), pool: store.pool.clone(), node, lease, offers }
    }

    /// Renews the lease on all of the node's runs, and tells the store whether the database answers.
    pub async fn renew(&mut self) -> Result<Renewal> {
        let limit = (self.lease / 2).max(MIN_RENEWAL_TIMEOUT);
        // The second try is on a new connection: losing one is no outage.
        let tries = async {
            match self.try_renew().await {
                Err(_) => self.try_renew().await,
                renewed => renewed,
            }
        };
        let Ok(result) = timeout(limit, tries).await else {
            self.pool.note_outage();
            return Err(StoreError::no_answer());
        };
        self.pool.set_reachable(result.is_ok());
        result
    }

    async fn try_renew(&mut self) -> Result<Renewal> {
        let mut connection = self.connection.take().await?;
        let (has_peers, has_orphans, is_leader, has_quotas, uptime): (bool, bool, bool, bool, f64) = sqlx::query_as(
            "INSERT INTO runwire.nodes (id, lease_until, offers) VALUES ($1, now() + make_interval(secs => $2), $3)
             ON CONFLICT (id) DO UPDATE SET lease_until = excluded.lease_until
             RETURNING
                 EXISTS (SELECT FROM runwire.nodes WHERE id <> $1 AND lease_until > now()),
                 EXISTS (SELECT FROM runwire.nodes n, LATERAL (SELECT FROM runwire.live_runs WHERE node_id = n.id LIMIT 1) r
                         WHERE n.id <> $1 AND n.lease_until < now()),
                 NOT EXISTS (SELECT FROM runwire.nodes WHERE id > $1 AND lease_until > now()),
                 EXISTS (SELECT FROM runwire.quotas),
                 extract(epoch FROM now() - pg_postmaster_start_time())::float8",
        )
        .bind(self.node)
        .bind(self.lease.as_secs_f64())
        .bind(&*self.offers)
        .fetch_one(&mut connection)
        .await?;
        let held = sqlx::query_as(
            "SELECT thread_id, turn, epoch, cancel_requested FROM runwire.live_runs WHERE node_id = $1",
        )
        .bind(self.node)
        .fetch_all(&mut connection)
        .await?;
        self.connection.put_back(connection);
        Ok(Renewal {
            held,
            has_peers,
            has_orphans,
            is_leader,
            has_quotas,
            database_uptime: Duration::try_from_secs_f64(uptime).unwrap_or_default(),
        })
    }
}

impl Store {
    /// Makes the runs of nodes whose lease has lapsed ready, and returns how many.
    pub async fn release_orphans(&self) -> Result<u64> {
        let released = sqlx::query(
            "UPDATE runwire.queue
             SET state = 'ready', node_id = NULL, epoch = epoch + 1, handed_over = false, crashes = crashes + 1,
                 has_place = has_place AND status <> 'queued'
             WHERE run_id = ANY (ARRAY(
                 SELECT run_id FROM runwire.live_runs
                 WHERE node_id = ANY (ARRAY(SELECT id FROM runwire.nodes WHERE lease_until < now()))
                 FOR NO KEY UPDATE SKIP LOCKED
             ))",
        )
        .execute(&mut *self.acquire().await?)
        .await?;
        Ok(released.rows_affected())
    }

    /// Ends a node's lease now, so that whatever it still holds is taken over at once.
    pub async fn end_lease(&self, node: NodeId) -> Result<()> {
        sqlx::query("UPDATE runwire.nodes SET lease_until = now() WHERE id = $1")
            .bind(node)
            .execute(&mut *self.acquire().await?)
            .await?;
        Ok(())
    }

    /// Forgets nodes that are long gone and hold nothing.
    pub async fn forget_nodes(&self) -> Result<()> {
        sqlx::query(
            "DELETE FROM runwire.nodes n WHERE lease_until < now() - interval '1 hour'
             AND NOT EXISTS (SELECT FROM runwire.live_runs WHERE node_id = n.id)",
        )
        .execute(&mut *self.acquire().await?)
        .await?;
        Ok(())
    }
}
