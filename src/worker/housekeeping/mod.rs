//! Background work, in small batches. `jobs.rs` has the table of jobs.
//!
//! Each job has a task of its own, so one that fails or hangs holds up no other. A failure is logged and counted under
//! the job's name.

mod backlog;
mod jobs;

use std::{
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use futures_util::future::BoxFuture;
use tokio::{task::JoinSet, time::sleep};

use self::backlog::{Round, report_failure};
use super::node::Node;
use crate::store::{Backlog, StoreError};

/// How often a node that is not the leader looks whether it has become it.
const LEADER_POLL_INTERVAL: Duration = Duration::from_secs(1);

/// The jobs that need the service, which is a layer above the worker.
pub trait ServiceJobs: Send + Sync {
    /// Fires a batch of the schedules that are due.
    fn fire_schedules<'a>(&'a self, offers: &'a [String]) -> BoxFuture<'a, Result<Backlog, StoreError>>;

    /// Moves all stored credentials to the first encryption key.
    fn reencrypt_credentials(&self) -> BoxFuture<'_, Result<(), StoreError>>;
}

struct Job {
    /// Its label in the log and the metrics.
    name: &'static str,
    runs_on: RunsOn,
    /// From the end of one round to the start of the next. `None` if the job is off.
    interval: Option<Duration>,
    /// Does all that is waiting.
    round: fn(&Context) -> Round<'_>,
}

#[derive(Clone, Copy, PartialEq)]
enum RunsOn {
    /// The newest live node does it for all. If two overlap, no harm is done.
    Leader,
    EveryNode,
}

/// What a job works with.
struct Context {
    job: &'static str,
    node: Arc<Node>,
    service: Arc<dyn ServiceJobs>,
}

pub(super) fn start(node: &Arc<Node>, service: Arc<dyn ServiceJobs>, tasks: &mut JoinSet<()>) {
    for job in jobs::table(&node.runtime.config) {
        if let Some(interval) = job.interval {
            let context = Context { job: job.name, node: node.clone(), service: service.clone() };
            tasks.spawn(repeat(job, interval, context));
        }
    }
}

async fn repeat(job: Job, interval: Duration, context: Context) {
    // The first round comes soon after the start, or a node that is restarted often would never get to it.
    if job.runs_on == RunsOn::Leader {
        sleep(LEADER_POLL_INTERVAL).await;
    }
    loop {
        if job.runs_on == RunsOn::Leader && !context.node.is_leader.load(Ordering::Relaxed) {
            sleep(LEADER_POLL_INTERVAL).await;
            continue;
        }
        if let Err(error) = (job.round)(&context).await {
            report_failure(job.name, &error);
        }
        sleep(interval).await;
    }
}
