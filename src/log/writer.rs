//! Commits the pending events of all of a node's runs together. Large appends go a second way, on a
//! connection of their own, so that tokens do not wait behind them.

use std::{slice, sync::Arc, time::Duration};

use tokio::{
    sync::mpsc,
    task::JoinSet,
    time::{Instant, sleep, sleep_until},
};

use super::{
    Bus, Health, Notice,
    buffer::{RunBuffer, Taken},
    commit_interval::{CommitInterval, Urgency},
};
use crate::{
    cpu,
    domain::RunKey,
    store::{Append, AppendOutcome, LogConnection, Store, StoreError},
    telemetry::metrics::Commits,
};

const BATCH_BYTES: usize = 4 * 1024 * 1024;
const RETRY_DELAY: Duration = Duration::from_millis(100);
/// An idle writer checks its connection this often, so that readiness does not wait for a run to find out.
const PROBE_INTERVAL: Duration = Duration::from_secs(1);

type Queue = mpsc::UnboundedReceiver<Arc<RunBuffer>>;

/// The queues hold only pointers to runs, and each run's buffer is bounded.
#[derive(Clone)]
pub(super) struct Writer {
    tokens: mpsc::UnboundedSender<Arc<RunBuffer>>,
    steps: mpsc::UnboundedSender<Arc<RunBuffer>>,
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
        let [(tokens, token_queue), (steps, step_queue), (large, large_queue)] =
            [(); 3].map(|()| mpsc::unbounded_channel());
        let writer = Self { tokens, steps, large };
        let lane = || Lane {
            writer: writer.clone(),
            connection: LogConnection::new(store),
            bus: bus.clone(),
            health: health.clone(),
            commits: Commits::default(),
        };
        tasks.spawn(lane().write_together(step_queue, token_queue));
        tasks.spawn(cpu::carrying(|| cpu::LARGE_BYTES, lane().write_singly(large_queue)));
        writer
    }

    pub fn enqueue(&self, run: Arc<RunBuffer>, urgency: Urgency) {
        let queue = if urgency == Urgency::Step { &self.steps } else { &self.tokens };
        queue.send(run).ok();
    }
}

/// The runs of one commit.
#[derive(Default)]
struct Batch {
    taken: Vec<(Taken, Append)>,
    bytes: usize,
}

impl Lane {
    async fn write_together(mut self, mut steps: Queue, mut tokens: Queue) {
        let mut interval = CommitInterval::new();
        self.commit_with_retry(&[]).await.ok();
        loop {
            let (step, token) = tokio::select! {
                biased;
                step = steps.recv() => (step, None),
                token = next_from(&mut tokens, interval.due()) => (None, token),
                () = sleep(PROBE_INTERVAL) => {
                    self.commit_with_retry(&[]).await.ok();
                    continue;
                }
            };
            // Steps join any commit, and tokens only when they are due.
            let began = Instant::now();
            let mut batch = Batch::default();
            self.gather(step, &mut steps, &mut batch);
            let is_due = began >= interval.due();
            let with_tokens = if is_due { self.gather(token, &mut tokens, &mut batch) } else { 0 };
            // Key order is the order of locking.
            batch.taken.sort_unstable_by_key(|(_, append)| append.key);
            let (runs, appends): (Vec<_>, Vec<_>) = batch.taken.into_iter().unzip();
            interval.count_events(count_events(&appends), began);
            interval.put_off_next(with_tokens);
            self.flush(runs, appends).await;
        }
    }

    async fn write_singly(mut self, mut queue: Queue) {
        while let Some(run) = queue.recv().await {
            if let Some((taken, append)) = run.take() {
                self.flush(vec![taken], vec![append]).await;
            }
            if queue.is_empty() {
                self.connection.close().await;
            }
        }
    }

    /// Adds the waiting runs of one queue to `batch`, and returns how many they were.
    fn gather(&self, first: Option<Arc<RunBuffer>>, queue: &mut Queue, batch: &mut Batch) -> usize {
        let before = batch.taken.len();
        let waiting = first.into_iter().chain(std::iter::from_fn(|| queue.try_recv().ok()));
        for run in waiting.filter(|run| run.begin_writing()) {
            if run.is_large() {
                self.writer.large.send(run).ok();
            } else if let Some((taken, append)) = run.take() {
                batch.bytes += append.chunk.lines.len();
                batch.taken.push((taken, append));
            }
            if batch.bytes >= BATCH_BYTES {
                break;
            }
        }
        batch.taken.len() - before
    }

    async fn flush(&mut self, runs: Vec<Taken>, batch: Vec<Append>) {
        let Some(due) = runs.iter().map(|taken| taken.due).min() else { return };
        let began = Instant::now();
        let outcomes = self.commit(&batch).await;
        self.commits.record(began.elapsed(), count_events(&batch));
        for ((taken, append), outcome) in runs.into_iter().zip(&batch).zip(outcomes) {
            match outcome {
                AppendOutcome::Committed { steered } => taken.confirm(append, steered),
                AppendOutcome::Refused => taken.run.refuse(),
            }
            if let Some(urgency) = taken.run.end_writing() {
                self.writer.enqueue(taken.run, urgency);
            }
        }
        self.bus.tell_peers_by(due, batch.iter().map(|append| Notice::Appended(append.key)));
    }

    /// Tells for each run whether its events are stored. If the batch is refused, each run is sent alone,
    /// so that one run's bad data does not fail the others.
    async fn commit(&mut self, batch: &[Append]) -> Vec<AppendOutcome> {
        if let Ok(outcomes) = self.commit_with_retry(batch).await {
            return outcomes;
        }
        let mut outcomes = Vec::with_capacity(batch.len());
        for append in batch {
            match self.commit_with_retry(slice::from_ref(append)).await {
                Ok(outcome) => outcomes.extend(outcome),
                Err(error) => {
                    let RunKey { thread_id, turn } = append.key;
                    tracing::error!(%thread_id, turn, %error, "cannot store a run's events");
                    outcomes.push(AppendOutcome::Refused);
                }
            }
        }
        outcomes
    }

    /// Fails only if the data itself is refused. Any other trouble is the node's, and is waited out.
    async fn commit_with_retry(&mut self, batch: &[Append]) -> Result<Vec<AppendOutcome>, StoreError> {
        let mut failed_before = false;
        let mut failing = None;
        loop {
            let error = match self.connection.append(batch).await {
                Err(error) if !error.is_about_the_data() => error,
                result => return result,
            };
            // The first failure may be no more than a lost connection, which the next try replaces.
            if failed_before {
                failing.get_or_insert_with(|| self.health.failing(&error));
                sleep(RETRY_DELAY).await;
            }
            failed_before = true;
        }
    }
}

async fn next_from(queue: &mut Queue, due: Instant) -> Option<Arc<RunBuffer>> {
    // A timer takes up to a millisecond to find that it has expired.
    if due > Instant::now() {
        sleep_until(due).await;
    }
    queue.recv().await
}

fn count_events(batch: &[Append]) -> i64 {
    batch.iter().map(|run| run.chunk.last_seq - run.chunk.first_seq + 1).sum()
}
