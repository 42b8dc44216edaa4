//! Who may follow a run or a thread, and from where.

use serde::Serialize;
use sha2::{Digest, Sha256};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Error, Result, Service};
use crate::{
    domain::{Cursor, Run, RunId, RunKey, Thread, ThreadId, Timestamp},
    store::LogState,
};

#[derive(Serialize, ToSchema)]
pub struct Ticket {
    /// Safe in a URL as it is. It is shown only this once.
    ticket: String,
    expires_at: Timestamp,
}

impl Service {
    /// A ticket lets EventSource, which cannot send a header, read one thread's streams.
    pub async fn create_ticket(&self, thread: &Thread) -> Result<Ticket> {
        let ticket = format!("{}.{}", thread.id, Uuid::new_v4().simple());
        let expires_at = self.store.add_ticket(thread.id, &Sha256::digest(&ticket)).await?;
        Ok(Ticket { ticket, expires_at })
    }

    /// The thread that a ticket is good for.
    pub async fn redeem_ticket(&self, ticket: &str) -> Result<TicketHolder> {
        match ticket.split_once('.').and_then(|(thread, _)| thread.parse().ok()) {
            Some(thread) if self.store.has_ticket(thread, &Sha256::digest(ticket)).await? => {
                Ok(TicketHolder(thread))
            }
            _ => Err(Error::BadTicket),
        }
    }

    pub async fn ticketed_thread(&self, holder: TicketHolder, id: ThreadId) -> Result<Thread> {
        Some(self.store.thread(id).await?)
            .filter(|thread| thread.id == holder.0)
            .ok_or(Error::NotFound("thread"))
    }

    pub async fn ticketed_run(&self, holder: TicketHolder, id: RunId) -> Result<Run> {
        Some(self.store.run(id).await?).filter(|run| run.thread_id == holder.0).ok_or(Error::NotFound("run"))
    }

    /// Checks that a run can be followed from `seq`, and returns whether it has ended.
    pub async fn check_run_cursor(&self, run: &Run, seq: i64) -> Result<bool> {
        Ok(self.check_cursor(run.key(), seq).await? == LogState::Ended)
    }

    pub async fn check_thread_cursor(&self, thread: &Thread, cursor: Cursor) -> Result<()> {
        if cursor != thread.resume_cursor {
            let state =
                self.check_cursor(RunKey { thread_id: thread.id, turn: cursor.turn }, cursor.seq).await?;
            if state == LogState::Absent && cursor.turn - 1 > self.store.last_turn(thread.id).await? {
                return Err(Error::CursorBeyondEnd);
            }
        }
        Ok(())
    }

    /// Asks the store, not the hub, which may be behind the node where the client saw its last event.
    async fn check_cursor(&self, key: RunKey, seq: i64) -> Result<LogState> {
        let log = self.store.log_head(key).await?;
        match log.state {
            LogState::Gone => Err(Error::NotFound("thread")),
            LogState::Expired => Err(Error::EventsExpired(format!(
                "the events of turn {} are past event_retention_days; read the thread's messages, and follow from its resume_cursor",
                key.turn
            ))),
            _ if seq > log.head => Err(Error::CursorBeyondEnd),
            state => Ok(state),
        }
    }
}

/// Someone who has shown a valid ticket for this thread.
pub struct TicketHolder(ThreadId);
