//! Numbers and serializes one run's events, and queues them for the writer.

use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use tokio::{sync::watch, time::Instant};
use tokio_util::sync::CancellationToken;

use super::{
    buffer::{Pending, RunBuffer, Stage},
    commit_interval::{LONGEST_HOLD, Urgency},
    hub::Publisher,
    short_log::ShortLog,
    writer::Writer,
};
use crate::{
    domain::{Effect, Event, EventEnvelope, Owner, RequestRecord, RunId, RunSummary, Timestamp, UsageEntry},
    store::Effects,
};

/// With this much waiting for the writer, a run stops reading from its provider.
const BUFFER_BYTES: usize = 96 * 1024;
/// Room for two tokens' lines, which an emptied buffer would otherwise reach by doubling six times.
const FIRST_BYTES: usize = 384;

pub struct Appender {
    pub(super) writer: Writer,
    /// Whom the usage is booked to: an owner and an agent.
    account: OnceLock<(Owner, String)>,
    pub(super) run: Arc<RunBuffer>,
}

impl Appender {
    pub(super) fn new(writer: Writer, publisher: Publisher, id: RunId, epoch: i32, head: i64) -> Self {
        let pending = Mutex::new(Pending {
            taken: head,
            last_seq: head,
            last_usage: head,
            lines: Vec::new(),
            effects: Effects::default(),
            short_log: ShortLog::after(head),
            steered: None,
            due: Instant::now(),
            urgency: Urgency::Tokens,
            is_streaming: false,
            stage: Stage::Idle,
        });
        let run = RunBuffer {
            publisher,
            id,
            epoch,
            pending,
            committed: watch::Sender::new(Some(head)),
            refused: CancellationToken::new(),
        };
        Self { writer, account: OnceLock::new(), run: Arc::new(run) }
    }

    /// Call it before any `usage` event.
    pub fn book_to(&self, owner: &Owner, agent: Option<&str>) {
        self.account.get_or_init(|| (owner.clone(), agent.unwrap_or_default().into()));
    }

    /// Queues events. They commit together, and with what they announce: their messages, the blocks that they park,
    /// their usage, the run's new `summary`, and the `effects` of a call whose result is among them.
    pub fn append(
        &self,
        events: impl IntoIterator<Item = Event>,
        time: Timestamp,
        summary: Option<RunSummary>,
        effects: Vec<Effect>,
    ) {
        let run_id = self.run.id;
        let turn = self.run.publisher.key().turn;
        let mut pending = self.run.pending.lock();
        for event in events {
            if pending.lines.is_empty() {
                pending.lines.reserve(FIRST_BYTES);
                pending.due = Instant::now() + LONGEST_HOLD;
            }
            pending.last_seq += 1;
            event
                .write_line(&EventEnvelope { seq: pending.last_seq, run_id, turn, time }, &mut pending.lines);
            let is_delta = event.is_delta();
            let continues_answer = pending.is_streaming && is_delta;
            pending.is_streaming = is_delta;
            if !continues_answer || pending.lines.len() >= BUFFER_BYTES {
                pending.urgency = Urgency::Step;
            }
            match event {
                Event::MessageCreated { message } => pending.effects.messages.push(*message),
                Event::Usage { model, usage, .. } => {
                    pending.last_usage = pending.last_seq;
                    let (owner, agent) = self.account.get().expect("set before the loop starts").clone();
                    pending.effects.usage.push(UsageEntry {
                        owner,
                        day: time.0.date_naive(),
                        agent,
                        model,
                        run_id: Some(run_id),
                        usage,
                    });
                }
                Event::PruneEnd { parked, .. } => pending.effects.parked.extend(parked),
                _ => {}
            }
        }
        pending.effects.of_calls.extend(effects);
        if let Some(summary) = summary {
            pending.effects.summary = Some(Box::new(summary));
        }
        if let Some(urgency) = pending.schedule() {
            self.writer.enqueue(self.run.clone(), urgency);
        }
    }

    /// Queues a request's record, to commit with the next events. It replaces one of the same number.
    pub fn append_request(&self, mut record: RequestRecord) {
        let requests = &mut self.run.pending.lock().effects.requests;
        if let Some(earlier) = requests.pop_if(|earlier| earlier.number == record.number) {
            record.new_parts.extend(earlier.new_parts);
        }
        requests.push(record);
    }

    /// Waits while the buffer is full.
    pub async fn wait_for_room(&self) {
        if self.run.pending.lock().lines.len() >= BUFFER_BYTES {
            self.committed().await;
        }
    }

    /// Waits until everything appended so far is committed: for ever, if it is [refused](Self::refused).
    pub async fn committed(&self) {
        let last_seq = self.run.pending.lock().last_seq;
        self.committed_through(last_seq).await;
    }

    /// Waits like [`Self::committed`], and tells how many steering messages the run had been sent at that commit.
    /// `None` if nothing was left to commit, since an earlier commit's count may be out of date.
    pub async fn steered_at_commit(&self) -> Option<i32> {
        let last_seq = self.run.pending.lock().last_seq;
        if *self.run.committed.borrow() >= Some(last_seq) {
            return None;
        }
        self.committed_through(last_seq).await;
        self.run.pending.lock().steered
    }

    /// Waits until the ledger has all the usage that was appended.
    pub async fn usage_committed(&self) {
        let last_usage = self.run.pending.lock().last_usage;
        self.committed_through(last_usage).await;
    }

    /// Waits until the run itself is stored, which only a run with an [`Opening`](super::Opening) may not be.
    pub async fn stored(&self) {
        self.committed_through(0).await;
    }

    async fn committed_through(&self, last_seq: i64) {
        if self.run.committed.subscribe().wait_for(|seq| *seq >= Some(last_seq)).await.is_err() {
            std::future::pending::<()>().await;
        }
    }

    /// Resolves once the store has refused an append, as it does when the claim is lost.
    pub async fn refused(&self) {
        self.run.refused.cancelled().await;
    }
}
