//! The runs that a worker starts: sub-agents, titles, and steering messages that were never read. Also its
//! background jobs that need the service.

use futures_util::{FutureExt, TryFutureExt, future::BoxFuture};

use super::{
    Caller, Error, NewRun, Placement, Result, Service,
    admission::{
        admit::admit,
        commit::{Guard, Start, commit},
    },
};
use crate::{
    config::Secret,
    domain::{ChildRequest, QuotaStatus, Run, RunId, Timestamp},
    log::Notice,
    store::{Backlog, ParentCall, StoreError},
    worker::WorkerService,
};

impl WorkerService for Service {
    fn start_subagent(
        &self,
        call: ParentCall,
        request: ChildRequest,
    ) -> BoxFuture<'_, Result<Result<Run, String>, StoreError>> {
        let mut caller = Caller::for_run(call.owner.clone(), request.context, request.by_operator);
        caller.traceparent = request.traceparent;
        let new = NewRun::new(request.run, Placement::Subagent(call));
        Box::pin(async move {
            // A shared agent brings its own sub-agents, whatever the tenant has been granted or has named.
            if request.is_tenants
                && let Some(name) = caller.owner.tenant()
            {
                let Some(tenant) = self.directory.tenant(name).await? else {
                    return Ok(Err("the tenant has been deleted".into()));
                };
                caller = caller.inside(tenant);
            }
            match self.start_run(&caller, new).await {
                Err(error @ (Error::DatabaseUnavailable | Error::Internal | Error::NotFound(_))) => {
                    Err(store_error(error))
                }
                started => Ok(started.map_err(|refusal| refusal.to_string())),
            }
        })
    }

    fn queue_unread_steering(&self, run: RunId) -> BoxFuture<'_, Result<(), StoreError>> {
        self.queue_unread(run).map_err(store_error).boxed()
    }

    fn fire_schedules<'a>(&'a self, offers: &'a [String]) -> BoxFuture<'a, Result<Backlog, StoreError>> {
        self.fire_due_schedules(offers).boxed()
    }

    fn provider_key<'a>(
        &'a self,
        tenant: &'a str,
        name: &'a str,
    ) -> BoxFuture<'a, Result<Option<Secret>, StoreError>> {
        self.open_provider_key(tenant, name).boxed()
    }

    fn reencrypt_credentials(&self) -> BoxFuture<'_, Result<(), StoreError>> {
        self.move_credentials_to_first_key().boxed()
    }
}

impl Service {
    async fn queue_unread(&self, run: RunId) -> Result<()> {
        let Some((thread_id, read)) = self.store.steering_read(run).await? else { return Ok(()) };
        let mut tx = self.store.begin().await?;
        tx.lock_thread(thread_id).await?;
        let mut notices = Vec::new();
        for (spec, metadata) in tx.take_steering(run, read).await? {
            let new = NewRun { metadata, ..NewRun::new(spec, Placement::UnreadSteering(thread_id)) };
            let turn = tx.next_turn(thread_id).await?;
            let admission = admit(&new, turn, &QuotaStatus::default(), usize::MAX)?;
            commit(Guard::Locks(&mut tx), &new, &admission, Start::Queued, Timestamp::now()).await?;
            notices.extend([Notice::Appended(admission.turn.key), Notice::Work]);
        }
        tx.commit().await?;
        notices.into_iter().for_each(|notice| self.log.bus().tell_all(notice));
        Ok(())
    }
}

/// The worker waits out an outage, drops a run that is gone, and reports anything else.
fn store_error(error: Error) -> StoreError {
    match error {
        Error::DatabaseUnavailable => StoreError::Unavailable(error.to_string()),
        Error::NotFound(what) => StoreError::NotFound(what),
        _ => StoreError::Corrupt(error.to_string()),
    }
}
