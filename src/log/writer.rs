//! Commits the pending events of all of a node's runs together. Large appends go a second way, on a
//! connection of their own, so that tokens do not wait behind them.

use std::{slice, sync::Arc, time::Duration};

use tokio::{
    sync::mpsc,
    task::JoinSet,
    time::{Instant, sleep, sleep_until, timeout},
};

use super::{Bus, Health, Notice, buffer::RunBuffer};
use crate::{
    cpu,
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
/// An idle writer checks its connection this often, so that readiness does not wait for a run to find out.
const PROBE_INTERVAL: Duration = Duration::from_secs(1);

type Queue = mpsc::UnboundedReceiver<Arc<RunBuffer>>;

/// The queues hold each run at most once, and each run's buffer is bounded.
#[derive(Clone)]
pub(super) struct Writer {
    usual: mpsc::UnboundedSender<Arc<RunBuffer>>,
    large: mpsc::UnboundedSender<Arc<RunBuffer>>,
}

/// One connection's share of the writing.
struct Lane {
    writer: Writer,
    connection: LogConnection,
    bus: Bus,
    health: Health,
    commits: Commits,
}

impl Writer {
    pub fn start(store: &Store, bus: &Bus, health: &Health, tasks: &mut JoinSet<()>) -> Self {
        let ((usual, usual_queue), (large, large_queue)) =
            (mpsc::unbounded_channel(), mpsc::unbounded_channel());
        let writer = Self { usual, large };
        let lane = || Lane {
            writer: writer.clone(),
            connection: LogConnection::new(store),
            bus: bus.clone(),
            health: health.clone(),
            commits: Commits::default(),
        };
        tasks.spawn(lane().write_together(usual_queue));
        tasks.spawn(cpu::carrying(|| cpu::LARGE_BYTES, lane().write_singly(large_queue)));
        writer
    }

    pub fn enqueue(&self, run: Arc<RunBuffer>) {
        self.usual.send(run).ok();
    }
}

impl Lane {
    async fn write_together(mut self, mut queue: Queue) {
        loop {
            self.commit_with_retry(&[]).await.ok();
            while let Ok(Some(first)) = timeout(PROBE_INTERVAL, queue.recv()).await {
                let began = Instant::now();
                let (runs, batch) = self.gather(first, &mut queue);
                let spacing = spacing_after(&batch);
                self.flush(runs, batch).await;
                if let Some(spacing) = spacing {
                    sleep_until(began + spacing).await;
                }
            }
        }
    }

    async fn write_singly(mut self, mut queue: Queue) {
        while let Some(run) = queue.recv().await {
            if let Some(append) = run.take() {
                self.flush(vec![run], vec![append]).await;
            }
            if queue.is_empty() {
                self.connection.close().await;
            }
        }
    }

    /// Takes what is waiting, in key order, which is the order of locking.
    fn gather(&self, first: Arc<RunBuffer>, queue: &mut Queue) -> (Vec<Arc<RunBuffer>>, Vec<Append>) {
        let (mut taken, mut bytes) = (Vec::with_capacity(queue.len() + 1), 0);
        for run in std::iter::once(first).chain(std::iter::from_fn(|| queue.try_recv().ok())) {
            if run.is_large() {
                self.writer.large.send(run).ok();
            } else if let Some(append) = run.take() {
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

    async fn flush(&mut self, runs: Vec<Arc<RunBuffer>>, batch: Vec<Append>) {
        if batch.is_empty() {
            return;
        }
        let began = Instant::now();
        let committed = self.commit(&batch).await;
        self.commits.record(
            began.elapsed(),
            batch.iter().map(|run| run.chunk.last_seq - run.chunk.first_seq + 1).sum(),
        );
        for ((run, append), committed) in runs.into_iter().zip(&batch).zip(committed) {
            if committed {
                run.confirm(append)
            } else {
                run.refuse()
            }
            if run.reschedule() {
                self.writer.enqueue(run);
            }
        }
        self.bus.tell_peers(batch.iter().map(|append| Notice::Appended(append.key)));
    }

    /// Tells for each run whether its events are stored. If the batch is refused, each run is sent alone,
    /// so that one run's bad data does not fail the others.
    async fn commit(&mut self, batch: &[Append]) -> Vec<bool> {
        if let Ok(committed) = self.commit_with_retry(batch).await {
            return committed;
        }
        let mut committed = Vec::with_capacity(batch.len());
        for append in batch {
            let result = self.commit_with_retry(slice::from_ref(append)).await;
            if let Err(error) = &result {
                tracing::error!(thread_id = %append.key.thread_id, turn = append.key.turn, %error, "cannot store a run's events");
            }
            committed.push(result.is_ok_and(|committed| committed == [true]));
        }
        committed
    }

    /// Fails only if the data itself is refused. Any other trouble is the node's, and is waited out.
    async fn commit_with_retry(&mut self, batch: &[Append]) -> Result<Vec<bool>, StoreError> {
        let (mut failed_before, mut failing) = (false, None);
        loop {
            let error = match self.connection.append(batch).await {
                Err(error) if !error.is_about_the_data() => error,
                result => return result,
            };
            // The first failure may be no more than a lost connection, which the next try replaces.
            if std::mem::replace(&mut failed_before, true) {
                failing.get_or_insert_with(|| self.health.failing(&error));
                sleep(RETRY_DELAY).await;
            }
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
