//! The table of background jobs.

use std::{sync::Arc, time::Duration};

use futures_util::TryFutureExt;

use super::{
    Context, Job, RunsOn,
    backlog::{at_once, in_batches, one_by_one},
};
use crate::{
    config::Config,
    log::Notice,
    store::{Backlog, Expiring, StoreError},
    worker::{
        node::Node,
        task::{Resources, RunTask},
        titles::give_title,
    },
};

const SECOND: Duration = Duration::from_secs(1);
const FIVE_SECONDS: Duration = Duration::from_secs(5);
const MINUTE: Duration = Duration::from_secs(60);
const UNSERVED_BATCH: usize = 32;

pub(super) fn table(config: &Config) -> Vec<Job> {
    let every =
        |interval, name, round| Job { name, runs_on: RunsOn::Leader, interval: Some(interval), round };
    let with_retention = |retention: Option<Duration>, name, round| Job {
        name,
        runs_on: RunsOn::Leader,
        interval: retention.map(|retention| (retention / 10).clamp(SECOND, MINUTE)),
        round,
    };
    vec![
        // Nodes may differ in their agents and their keys, so each does these two for itself.
        Job {
            name: "fire_schedules",
            runs_on: RunsOn::EveryNode,
            interval: Some(SECOND),
            round: |Context { node, .. }| in_batches(|| node.service().fire_schedules(&node.offers)),
        },
        Job {
            name: "reencrypt_credentials",
            runs_on: RunsOn::EveryNode,
            // During a deploy, nodes with the earlier order of keys still write.
            interval: (config.credentials.keys.len() > 1).then_some(MINUTE),
            round: |Context { node, .. }| node.service().reencrypt_credentials(),
        },
        Job {
            name: "return_freed_memory",
            runs_on: RunsOn::EveryNode,
            interval: Some(FIVE_SECONDS),
            round: |Context { node, .. }| {
                Box::pin(async {
                    node.runtime.memory.return_freed();
                    Ok(())
                })
            },
        },
        every(SECOND, "pack_logs", |Context { node, .. }| in_batches(|| node.store.pack_logs())),
        every(SECOND, "advance_generation", |Context { node, .. }| in_batches(|| advance_generation(node))),
        every(SECOND, "claim_unserved_runs", |Context { node, .. }| in_batches(|| claim_unserved(node))),
        every(SECOND, "queue_unread_messages", |Context { node, job, .. }| {
            let find = |failed| node.store.ended_steered_runs(failed);
            one_by_one(job, find, |run| node.service().queue_unread_steering(run))
        }),
        every(FIVE_SECONDS, "finish_erasures", |Context { node, job, .. }| {
            let erase = move |owner| async move { node.erase_batch(&owner).map_ok(drop).await };
            one_by_one(job, |failed| node.store.unfinished_erasures(failed), erase)
        }),
        every(FIVE_SECONDS, "finish_tenant_erasures", |Context { node, job, .. }| {
            let erase =
                move |tenant: String| async move { node.erase_tenant_batch(&tenant).map_ok(drop).await };
            one_by_one(job, |failed| node.store.unfinished_tenant_erasures(failed), erase)
        }),
        every(FIVE_SECONDS, "give_titles", |Context { node, job, .. }| {
            one_by_one(job, |failed| node.store.ended_title_runs(failed), |run| give_title(node, run))
        }),
        every(FIVE_SECONDS, "total_storage", |Context { node, .. }| {
            in_batches(|| node.store.total_storage())
        }),
        every(FIVE_SECONDS, "index_threads", |Context { node, .. }| {
            in_batches(|| node.store.index_threads(None))
        }),
        every(FIVE_SECONDS, "delete_temporary_threads", |Context { node, job, .. }| {
            let find = |failed| node.store.spent_temporary_threads(failed);
            one_by_one(job, find, |id| node.delete_thread(id, None))
        }),
        every(FIVE_SECONDS, "expire_files", |Context { node, job, .. }| {
            one_by_one(job, |failed| node.store.expired_files(failed), |id| node.store.delete_file(id))
        }),
        every(FIVE_SECONDS, "collect_workspaces", |Context { node, .. }| {
            in_batches(|| node.store.collect_workspaces())
        }),
        every(MINUTE, "expire_file_links", |Context { node, .. }| {
            in_batches(|| node.store.expire(&Expiring::FILE_LINKS))
        }),
        every(MINUTE, "expire_attachment_links", |Context { node, .. }| {
            in_batches(|| node.store.expire(&Expiring::ATTACHMENT_LINKS))
        }),
        every(FIVE_SECONDS, "purge_deleted_skills", |Context { node, job, .. }| {
            let find = |failed| node.store.skill_versions_to_purge(failed);
            one_by_one(job, find, |version| node.store.purge_skill_version(version))
        }),
        every(FIVE_SECONDS, "purge_passages", |Context { node, .. }| {
            in_batches(|| node.store.purge_passages())
        }),
        every(MINUTE, "expire_vector_stores", |Context { node, .. }| {
            in_batches(|| node.store.expire_vector_store())
        }),
        // The leader is the newest node, so during a deploy the new model wins.
        Job {
            name: "follow_embedding_model",
            runs_on: RunsOn::Leader,
            interval: config.knowledge.embedding_model.as_ref().map(|_| MINUTE),
            round: |Context { node, .. }| in_batches(|| follow_embedding_model(node)),
        },
        every(MINUTE, "purge_deleted_threads", |Context { node, job, .. }| {
            one_by_one(job, |failed| node.store.deleted_threads(failed), |id| node.purge_and_forget(id))
        }),
        every(MINUTE, "pause_schedules_of_removed_keys", |Context { node, .. }| {
            at_once(|| node.store.pause_schedules_of_removed_keys())
        }),
        every(MINUTE, "forget_nodes", |Context { node, .. }| at_once(|| node.store.forget_nodes())),
        every(MINUTE, "expire_idempotency_keys", |Context { node, .. }| {
            in_batches(|| node.store.expire(&Expiring::IDEMPOTENCY_KEYS))
        }),
        every(MINUTE, "expire_deleted_histories", |Context { node, .. }| {
            in_batches(|| node.store.expire(&Expiring::DELETED_HISTORIES))
        }),
        every(MINUTE, "expire_access_changes", |Context { node, .. }| {
            at_once(|| node.store.expire_access_changes())
        }),
        every(MINUTE, "expire_tickets", |Context { node, .. }| {
            in_batches(|| node.store.expire(&Expiring::TICKETS))
        }),
        every(MINUTE, "expire_sign_ins", |Context { node, .. }| {
            in_batches(|| node.store.expire(&Expiring::SIGN_INS))
        }),
        every(MINUTE, "expire_deliveries", |Context { node, .. }| {
            in_batches(|| node.store.expire(&Expiring::DELIVERIES))
        }),
        with_retention(config.server.event_retention, "expire_events", |Context { node, .. }| {
            let retention = node.runtime.config.server.event_retention.expect("the job is on");
            in_batches(move || node.store.expire_logs(retention))
        }),
        with_retention(
            config.server.thread_retention,
            "delete_idle_threads",
            |Context { node, job, .. }| {
                let idle = node.runtime.config.server.thread_retention.expect("the job is on");
                let find = move |failed| node.store.idle_threads(idle, failed);
                one_by_one(job, find, move |id| node.delete_thread(id, Some(idle)))
            },
        ),
    ]
}

async fn advance_generation(node: &Node) -> Result<Backlog, StoreError> {
    let Some(backlog) = node.store.advance_generation().await? else { return Ok(Backlog::Done) };
    // A claim skips the runs that are being moved.
    node.log.bus().tell_all(Notice::Work);
    Ok(backlog)
}

async fn follow_embedding_model(node: &Node) -> Result<Backlog, StoreError> {
    let model = node.runtime.config.knowledge.embedding_model.as_deref().expect("the job is on");
    let backlog = node.store.queue_for_model(model).await?;
    if backlog == Backlog::Done {
        node.store.drop_unused_vectors(model).await?;
    }
    Ok(backlog)
}

async fn claim_unserved(node: &Arc<Node>) -> Result<Backlog, StoreError> {
    if node.draining.is_cancelled() || !node.log.health().is_writable() {
        return Ok(Backlog::Done);
    }
    let wait = node.runtime.config.server.unserved_timeout;
    let claims = node.store.claim_unserved(node.id, wait, UNSERVED_BATCH).await?;
    let backlog = Backlog::after_batch(claims.len(), UNSERVED_BATCH);
    for claim in claims {
        RunTask::new(node, claim, Resources::default()).spawn(None, None);
    }
    Ok(backlog)
}
