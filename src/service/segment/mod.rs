//! A segment is a run from a cursor to its next pause or its end. Every protocol answers a request with
//! one, and reads it here as typed items.

mod fold;
mod item;
#[cfg(test)]
pub mod tests;
mod timing;

use std::collections::HashMap;

use self::fold::Fold;
pub use self::{
    item::{Ending, Item, ToolOutcome},
    timing::TextTiming,
};
use super::{Audience, Caller, Error, Result, Service};
use crate::{
    domain::{Action, Chunk, Event, Run, Timestamp},
    log::{Read, Reader},
    store::{LogState, Store},
};

#[derive(Default)]
pub struct SegmentOptions {
    /// The event that the segment follows: 0 for a new run, or [`Service::last_seq`] from before an answer.
    pub after_seq: i64,
    pub timing: TextTiming,
    /// What the client has just answered. The log may show those actions as pending for a moment longer.
    pub answers: Vec<Action>,
    /// The client can only run tools, so the segment goes on through a pause for anything else.
    pub waits_for_approvals: bool,
    pub catch_up: CatchUp,
}

/// For a client that has no cursor. It is sent the run from its start, without the pauses that are over and
/// without what it already has.
#[derive(Default)]
pub struct CatchUp {
    /// The run's last event when the request came.
    pub head: i64,
    /// The expiry of the pause that the run was in then, which tells that pause from the run's others.
    pub open_pause: Option<Timestamp>,
    /// The calls that the client has, each with the outcome to show if it turns out to be a sub-agent's.
    pub held_calls: HashMap<String, ToolOutcome>,
}

pub struct Segment {
    /// Without its input, which a slow client would otherwise keep in memory.
    pub run: Run,
    reader: Reader,
    audience: Audience,
    fold: Fold,
    /// Set for a chat's run, whose chat notes that a client has been sent the run's end.
    pub(super) chat_store: Option<Store>,
}

impl Service {
    pub fn read_segment(&self, caller: &Caller, run: Run, mut options: SegmentOptions) -> Segment {
        // An answer that does not fit goes back to the model, and these clients would keep both.
        if run.is_structured && matches!(options.timing, TextTiming::AppendOnly | TextTiming::WholeCalls) {
            options.timing = TextTiming::LastAnswer;
        }
        let reader = self.log.reader(&caller.owner, run.key(), options.after_seq);
        let run = Run { input: None, ..run };
        Segment { run, reader, audience: caller.audience(), fold: Fold::new(options), chat_store: None }
    }

    /// The run's last event so far. A segment can be read up to there without waiting.
    pub async fn last_seq(&self, run: &Run) -> Result<i64> {
        let log = self.store.log_head(run.key()).await?;
        if log.state == LogState::Expired {
            return Err(Error::EventsExpired("this response is past event_retention_days".into()));
        }
        Ok(log.head)
    }
}

impl Segment {
    /// The last event that was read.
    pub fn seq(&self) -> i64 {
        self.fold.seq
    }

    /// Waits for more events, and returns their items, which may be none. After [`Item::End`] it returns `None`.
    pub async fn next(&mut self) -> Option<Vec<Item>> {
        if self.fold.has_ended {
            return None;
        }
        let Read::Events(chunks) = self.reader.next().await else {
            self.fold.cut_short();
            return Some(self.fold.release());
        };
        for (_, line) in chunks.iter().flat_map(Chunk::events) {
            self.fold.push(decode(self.audience, line));
        }
        let items = self.fold.release();
        if let (Some(store), Some(Item::End(ending, _))) = (&self.chat_store, items.last())
            && !matches!(ending, Ending::Paused(_))
        {
            // If this fails, a client that resumes is sent the answer once more, which does no harm.
            store.note_delivered(&self.run).await.ok();
        }
        Some(items)
    }
}

/// Messages are large, and apart from their citations they repeat other events. So most are never parsed.
fn decode(audience: Audience, line: &[u8]) -> Option<Event> {
    let has_citations = || memchr::memmem::find(line, br#""citations":[{"#).is_some();
    if Event::kind_of(line) == b"message_created" && !has_citations() {
        return None;
    }
    Event::from_line(&audience.event(line))
}
