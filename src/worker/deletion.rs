//! Deleting threads and erasing owners and tenants, for requests and for housekeeping alike.

use std::time::Duration;

use tokio::time::sleep;

use super::node::Node;
use crate::{
    domain::{Chunk, Event, Meter, Owner, ThreadId, Timestamp, UsageEntry},
    log::Notice,
    store::{Backlog, CutOffRun, StoreError},
};

const TENANT_POLL_INTERVAL: Duration = Duration::from_millis(200);

impl Node {
    /// With `if_idle`, only if nothing has happened on it for that long.
    pub async fn delete_thread(&self, id: ThreadId, if_idle: Option<Duration>) -> Result<(), StoreError> {
        let deleted = self.store.delete_thread(id, if_idle).await?;
        for thread in &deleted {
            self.log.bus().tell_all(Notice::Deleted(*thread));
        }
        self.purge(&deleted).await
    }

    /// For a thread that was deleted a while ago.
    pub async fn purge_and_forget(&self, thread: ThreadId) -> Result<(), StoreError> {
        self.purge(&[thread]).await?;
        self.store.forget_deleted_thread(thread).await
    }

    /// Removes the messages and events of deleted threads, once the calls that were cut off are in the ledger.
    async fn purge(&self, threads: &[ThreadId]) -> Result<(), StoreError> {
        for run in self.store.cut_off_runs(threads).await? {
            self.meter_cut_off_run(run).await?;
        }
        self.store.purge(threads).await
    }

    async fn meter_cut_off_run(&self, CutOffRun { key, owner, agent }: CutOffRun) -> Result<(), StoreError> {
        let mut meter = Meter::default();
        let mut seq = 0;
        loop {
            let page = self.store.cut_off_events(key, seq).await?;
            let Some(last) = page.last() else { break };
            seq = last.last_seq;
            // Messages are large, and say nothing about usage.
            let lines = page
                .iter()
                .flat_map(Chunk::events)
                .filter(|(_, line)| Event::kind_of(line) != b"message_created");
            lines.filter_map(|(_, line)| Event::from_line(line)).for_each(|event| meter.apply(&event));
        }
        let entry = meter.call.map(|call| UsageEntry {
            usage: self.runtime.priced(&agent, &call.model, call.usage_if_cut_off()),
            owner,
            day: Timestamp::now().0.date_naive(),
            agent,
            model: call.model,
            run_id: None,
        });
        self.store.settle_cut_off_run(key, entry).await
    }

    /// A thread or file that cannot be deleted is an error only once the others are gone.
    pub async fn erase_batch(&self, owner: &Owner) -> Result<Backlog, StoreError> {
        let mut results = Vec::new();
        for thread in self.store.threads_to_erase(owner).await? {
            results.push(self.delete_thread(thread, None).await);
        }
        for file in self.store.files_to_erase(owner).await? {
            results.push(self.store.delete_file(file).await);
        }
        if results.iter().any(Result::is_ok) {
            return Ok(Backlog::More);
        }
        results.into_iter().collect::<Result<(), _>>()?;
        let half_deleted = self.store.half_deleted_threads(owner).await?;
        if !half_deleted.is_empty() {
            self.purge(&half_deleted).await?;
            return Ok(Backlog::More);
        }
        self.store.abandon_staged(owner).await?;
        if self.store.collect_workspaces().await? == Backlog::More
            || self.store.purge_passages().await? == Backlog::More
        {
            return Ok(Backlog::More);
        }
        self.store.end_erasure(owner).await
    }

    /// Erases a batch of the data of one of the tenant's owners, or else what is left of the tenant.
    pub async fn erase_tenant_batch(&self, tenant: &str) -> Result<Backlog, StoreError> {
        if let Some(owner) = self.store.next_owner_to_erase(tenant).await? {
            self.store.begin_erasure(&owner).await?;
            self.erase_batch(&owner).await?;
            return Ok(Backlog::More);
        }
        let backlog = self.store.end_tenant_erasure(tenant).await?;
        if backlog == Backlog::Busy {
            sleep(TENANT_POLL_INTERVAL).await;
        }
        Ok(backlog)
    }
}
