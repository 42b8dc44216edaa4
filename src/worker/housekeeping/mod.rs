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

use tokio::{
    sync::Semaphore,
    task::JoinSet,
    time::{sleep, timeout},
};

use self::backlog::Round;
use super::node::Node;

/// How often a node that is not the leader looks whether it has become it.
const LEADER_POLL_INTERVAL: Duration = Duration::from_secs(1);

/// A job that has waited this long for its turn goes ahead, since the others may hang.
const TURN_TIMEOUT: Duration = Duration::from_secs(1);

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
}

pub(super) fn start(node: &Arc<Node>, tasks: &mut JoinSet<()>) {
    let jobs = jobs::table(&node.runtime.config);
    // Jobs that all ran at once would take every core and connection, and delay tokens.
    let stagger = LEADER_POLL_INTERVAL / jobs.len() as u32;
    let turns =
        Arc::new(Semaphore::new(node.runtime.config.server.database_connections.div_ceil(3) as usize));
    for (index, job) in (0..).zip(jobs) {
        if let Some(interval) = job.interval {
            let context = Context { job: job.name, node: node.clone() };
            tasks.spawn(repeat(job, stagger * index, interval, context, turns.clone()));
        }
    }
}

async fn repeat(job: Job, offset: Duration, interval: Duration, context: Context, turns: Arc<Semaphore>) {
    sleep(offset).await;
    // The first round comes soon after the start, or a node that is restarted often would never get to it.
    if job.runs_on == RunsOn::Leader {
        sleep(LEADER_POLL_INTERVAL).await;
    }
    loop {
        if job.runs_on == RunsOn::Leader && !context.node.is_leader.load(Ordering::Relaxed) {
            sleep(LEADER_POLL_INTERVAL).await;
            continue;
        }
        let turn = timeout(TURN_TIMEOUT, turns.acquire()).await;
        if let Err(error) = (job.round)(&context).await {
            error.report_for(job.name);
        }
        drop(turn);
        sleep(interval).await;
    }
}
