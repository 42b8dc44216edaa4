//! The node's one writer, which commits the pending events of all its runs together.

use std::{slice, sync::Arc, time::Duration};

use tokio::{
    sync::mpsc,
    task::JoinSet,
    time::{Instant, sleep, sleep_until},
};

use super::{Bus, Notice, buffer::RunBuffer};
use crate::{
    store::{Append, LogConnection, Store, StoreError},
    telemetry::metrics::Commits,
};

/// An idle writer flushes at once. A busy one spaces its commits, so that many tokens share each, and
/// the more runs are writing, the further: a commit then has much to gather.
const LEAST_SPACING: Duration = Duration::from_millis(2);
const SPACING_PER_RUN: Duration = Duration::from_micros(300);
const MOST_SPACING: Duration = Duration::from_millis(12);
const BATCH_BYTES: usize = 4 * 1024 * 1024;
const RETRY_DELAY: Duration = Duration::from_millis(100);

/// The queue holds each run at most once, and each run's buffer is bounded.
#[derive(Clone)]
pub(super) struct Writer(mpsc::UnboundedSender<Arc<RunBuffer>>);

impl Writer {
    pub fn start(store: &Store, bus: Bus, tasks: &mut JoinSet<()>) -> Self {
        let (sender, queue) = mpsc::unbounded_channel();
        tasks.spawn(write(queue, LogConnection::new(store), bus));
        Self(sender)
    }

    pub fn enqueue(&self, run: Arc<RunBuffer>) {
        self.0.send(run).ok();
    }
}

async fn write(mut queue: mpsc::UnboundedReceiver<Arc<RunBuffer>>, mut connection: LogConnection, bus: Bus) {
    let commits = Commits::default();
    while let Some(first) = queue.recv().await {
        let began = Instant::now();
        let (runs, batch) = gather(first, &mut queue);
        let committed = commit(&mut connection, &batch).await;
        let took = began.elapsed();
        for ((run, append), committed) in runs.iter().zip(&batch).zip(committed) {
            if committed { run.confirm(append) } else { run.refuse() }
        }
        bus.tell_peers(batch.iter().map(|append| Notice::Appended(append.key)));
        commits.record(took, batch.iter().map(|run| run.chunk.last_seq - run.chunk.first_seq + 1).sum());
        let spacing = spacing_after(&batch);
        drop((runs, batch));
        if let Some(spacing) = spacing {
            sleep_until(began + spacing).await;
        }
    }
}

fn spacing_after(batch: &[Append]) -> Option<Duration> {
    match batch {
        // A lone run's start or end does not indicate load, and a delay now would hold up a first token.
        [only] if only.effects.summary.is_some() => None,
        _ => Some((LEAST_SPACING + SPACING_PER_RUN * batch.len() as u32).min(MOST_SPACING)),
    }
}

/// Takes what is waiting, in key order, which is the order of locking.
fn gather(
    first: Arc<RunBuffer>,
    queue: &mut mpsc::UnboundedReceiver<Arc<RunBuffer>>,
) -> (Vec<Arc<RunBuffer>>, Vec<Append>) {
    // Only those already queued: a run that refills its buffer meanwhile must not be in the batch twice.
    let waiting = queue.len();
    let runs = std::iter::once(first).chain(std::iter::from_fn(|| queue.try_recv().ok()).take(waiting));
    let (mut taken, mut bytes) = (Vec::with_capacity(waiting + 1), 0);
    for run in runs {
        if let Some(append) = run.take() {
            bytes += append.chunk.lines.len();
            taken.push((run, append));
        }
        if bytes >= BATCH_BYTES {
            break;
        }
    }
    taken.sort_unstable_by_key(|(_, append)| append.key);
    taken.into_iter().unzip()
}

/// Tells for each run whether its events are stored. If the batch is refused, each run is sent alone,
/// so that one's trouble is not the others'.
async fn commit(connection: &mut LogConnection, batch: &[Append]) -> Vec<bool> {
    if let Ok(committed) = commit_with_retry(connection, batch).await {
        return committed;
    }
    let mut committed = Vec::with_capacity(batch.len());
    for append in batch {
        let result = commit_with_retry(connection, slice::from_ref(append)).await;
        if let Err(error) = &result {
            tracing::error!(thread_id = %append.key.thread_id, turn = append.key.turn, %error, "cannot store a run's events");
        }
        committed.push(result.is_ok_and(|committed| committed == [true]));
    }
    committed
}

async fn commit_with_retry(
    connection: &mut LogConnection,
    batch: &[Append],
) -> Result<Vec<bool>, StoreError> {
    loop {
        match connection.append(batch).await {
            Err(StoreError::Unavailable(_)) => sleep(RETRY_DELAY).await,
            result => return result,
        }
    }
}
