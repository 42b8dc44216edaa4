//! Who may follow a run or a thread, and from where.

use std::time::Duration;

use serde::Serialize;
use sha2::{Digest, Sha256};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Audience, Caller, Error, Result, Service, rights::Right};
use crate::{
    config::Secret,
    domain::{Access, Cursor, Owner, RunAddress, RunId, RunKey, Thread, ThreadId, Timestamp},
    store::{LogState, TicketRow},
};

/// Some issuers' tokens last for a minute, and a page should not need a new ticket that often.
const SHORTEST_TICKET: Duration = Duration::from_secs(10 * 60);
const LONGEST_TICKET: Duration = Duration::from_secs(12 * 3600);

#[derive(Serialize, ToSchema)]
pub struct Ticket {
    /// Safe in a URL as it is. It is shown only this once.
    ticket: String,
    expires_at: Timestamp,
}

impl Service {
    /// A ticket lets EventSource, which cannot send a header, read one thread's streams. It is meant for a page, so it
    /// shows a provider's errors only if that is asked for.
    pub async fn create_ticket(
        &self,
        caller: &Caller,
        thread: &Thread,
        provider_errors: bool,
    ) -> Result<Ticket> {
        if provider_errors {
            caller.ensure(Right::ReadProviderErrors, "provider_errors")?;
        }
        let ticket = format!("{}.{}", thread.id, Uuid::new_v4().simple());
        let now = Timestamp::now();
        let latest = now.after(LONGEST_TICKET);
        let expires_at =
            caller.valid_until.map_or(latest, |end| end.clamp(now.after(SHORTEST_TICKET), latest));
        let Access { key_id, owner } = caller.access();
        // A stored key ends when its maker has said, and cannot be renewed as a token can.
        let expires_at = expires_at.min(key_id.and(caller.valid_until).unwrap_or(latest));
        let row = TicketRow { expires_at, provider_errors, maker: owner, maker_key_id: key_id };
        self.store.add_ticket(thread.id, &hash(&ticket, caller.file_key()), row).await?;
        Ok(Ticket { ticket, expires_at })
    }

    pub async fn redeem_ticket(&self, ticket: &str) -> Result<TicketHolder> {
        let thread =
            ticket.split_once('.').and_then(|(thread, _)| thread.parse().ok()).ok_or(Error::BadTicket)?;
        let makers = self.config.auth.keys.iter().map(|key| Some(&key.key)).chain([None]);
        let hashes: Vec<_> = makers.map(|key| hash(ticket, key)).collect();
        let row = self.store.ticket(thread, &hashes).await?.ok_or(Error::BadTicket)?;
        let audience = if row.provider_errors { Audience::Operator } else { Audience::EndUser };
        let access = Access { key_id: row.maker_key_id, owner: row.maker };
        if !self.still_holds(&access).await? {
            return Err(Error::BadTicket);
        }
        Ok(TicketHolder { thread, audience, expires_at: row.expires_at, access })
    }

    pub async fn ticketed_thread(&self, holder: &TicketHolder, id: ThreadId) -> Result<Thread> {
        let thread = self.store.thread(id).await?;
        if thread.id == holder.thread { Ok(thread) } else { Err(Error::NotFound("thread")) }
    }

    pub async fn ticketed_run(&self, holder: &TicketHolder, id: RunId) -> Result<RunAddress> {
        let run = self.store.run_address(id).await?;
        if run.key.thread_id == holder.thread { Ok(run) } else { Err(Error::NotFound("run")) }
    }

    pub async fn check_thread_cursor(&self, thread: &Thread, cursor: Cursor) -> Result<()> {
        if cursor != thread.resume_cursor {
            let state =
                self.check_run_cursor(RunKey { thread_id: thread.id, turn: cursor.turn }, cursor.seq).await?;
            if state == LogState::Absent && cursor.turn - 1 > self.store.last_turn(thread.id).await? {
                return Err(Error::CursorBeyondEnd);
            }
        }
        Ok(())
    }

    /// Checks that a run can be followed from `seq`, and returns how its log stands. It asks the store, not the hub,
    /// which may be behind the node where the client saw its last event.
    pub async fn check_run_cursor(&self, key: RunKey, seq: i64) -> Result<LogState> {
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
pub struct TicketHolder {
    access: Access,
    thread: ThreadId,
    audience: Audience,
    expires_at: Timestamp,
}

impl TicketHolder {
    /// `owner` is the thread's.
    pub fn follower(self, owner: &Owner) -> Follower {
        // A backend's users have no tokens, and are told apart only by the threads that their tickets are for.
        let owner = if owner.is_end_user() {
            owner.clone()
        } else {
            Owner::of_subject(owner.tenant(), &self.thread.to_string())
        };
        Follower { owner, audience: self.audience, valid_until: Some(self.expires_at), access: self.access }
    }
}

/// Whoever reads a stream.
pub struct Follower {
    /// Whose share of the streams it takes.
    pub owner: Owner,
    pub audience: Audience,
    /// The end of the token or ticket.
    pub valid_until: Option<Timestamp>,
    pub access: Access,
}

impl From<&Caller> for Follower {
    fn from(caller: &Caller) -> Self {
        Self {
            owner: caller.owner.clone(),
            audience: caller.audience(),
            valid_until: caller.valid_until,
            access: caller.access(),
        }
    }
}

/// Covers the key of the file that has made the ticket, so that the ticket ends when that key is removed.
fn hash(ticket: &str, key: Option<&Secret>) -> Vec<u8> {
    Sha256::new_with_prefix(ticket).chain_update(key.map_or("", Secret::expose)).finalize().to_vec()
}
