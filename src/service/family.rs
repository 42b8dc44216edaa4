//! A run's events together with its descendants'. A sub-agent's events lie between its call's start and result.

use std::{collections::VecDeque, fmt::Write};

use bytes::Bytes;
use futures_util::future::select_all;
use serde::Deserialize;

use super::{Error, Result, Service};
use crate::{
    domain::{Event, Owner, RunId, RunKey, from_stored},
    log::{Read, Reader},
    store::{Child, LogState, retry_until_available},
};

pub struct FamilyReader {
    service: Service,
    /// The client's.
    owner: Owner,
    /// The run that is followed, and then the descendants whose calls are open.
    members: Vec<Member>,
}

struct Member {
    /// `None` for the run that is followed.
    child: Option<Child>,
    reader: Reader,
    /// The last event that was given out.
    seq: i64,
    unsent: VecDeque<Bytes>,
    has_ended: bool,
}

/// What a tool's events say of its call.
#[derive(Deserialize)]
struct CallEvent {
    run_id: RunId,
    tool_call_id: String,
    child_run_id: Option<RunId>,
}

impl Service {
    /// `open` is where the reader stands in each descendant, as in [`FamilyReader::cursor`].
    pub async fn follow_family(
        &self,
        owner: &Owner,
        root: RunKey,
        seq: i64,
        open: &[(RunId, i64)],
    ) -> Result<FamilyReader> {
        let mut family = FamilyReader { service: self.clone(), owner: owner.clone(), members: vec![] };
        family.add(root, None, seq);
        for &(id, seq) in open {
            // One that is not found has been deleted since.
            if !family.has(id)
                && let Some(child) = self.store.descendant(root, id).await?
            {
                let log = self.store.log_head(child.key).await?;
                if seq > log.head && log.state < LogState::Expired {
                    return Err(Error::CursorBeyondEnd);
                }
                family.add(child.key, Some(child), seq);
            }
        }
        Ok(family)
    }
}

impl FamilyReader {
    pub fn key(&self) -> RunKey {
        self.members[0].reader.key()
    }

    /// Whether the followed run has been read to its end.
    pub fn has_ended(&self) -> bool {
        self.members[0].has_ended
    }

    /// Goes on to the thread's next run.
    pub fn next_turn(&mut self) {
        let key = self.key();
        self.members.clear();
        self.add(RunKey { turn: key.turn + 1, ..key }, None, 0);
    }

    /// `SEQ`, and `~RUN.SEQ` for each descendant whose call is open.
    pub fn cursor(&self) -> String {
        let mut cursor = String::new();
        for Member { child, seq, .. } in &self.members {
            match child {
                Some(child) => write!(cursor, "~{}.{seq}", child.id),
                None => write!(cursor, "{seq}"),
            }
            .expect("a String takes every write");
        }
        cursor
    }

    /// The next event's JSON. `None` at the end, or if there is no more to be had here.
    pub async fn next(&mut self) -> Option<Bytes> {
        while !self.has_ended() {
            if let Some(index) = (0..self.members.len()).rfind(|index| self.can_send(*index)) {
                return self.send(index).await;
            }
            self.read().await?;
        }
        None
    }

    fn add(&mut self, key: RunKey, child: Option<Child>, seq: i64) {
        let reader = self.service.log.reader(&self.owner, key, seq);
        self.members.push(Member { child, reader, seq, unsent: VecDeque::new(), has_ended: false });
    }

    fn has(&self, id: RunId) -> bool {
        self.members.iter().flat_map(|member| &member.child).any(|child| child.id == id)
    }

    /// The member whose answer this event gives to its parent.
    fn answered_by(&self, line: &[u8]) -> Option<usize> {
        if self.members.len() == 1 || !matches!(Event::kind_of(line), b"tool_result" | b"tool_error") {
            return None;
        }
        let CallEvent { run_id, tool_call_id, .. } = from_stored(line).ok()?;
        let is_it = |child: &Child| child.parent_run_id == run_id && child.parent_call_id == tool_call_id;
        self.members.iter().position(|member| member.child.as_ref().is_some_and(is_it))
    }

    fn can_send(&self, index: usize) -> bool {
        let line = self.members[index].unsent.front();
        line.is_some_and(|line| self.answered_by(line).is_none_or(|child| self.members[child].has_ended))
    }

    async fn send(&mut self, index: usize) -> Option<Bytes> {
        let line = self.members[index].unsent.pop_front()?;
        self.members[index].seq += 1;
        if let Some(child) = self.answered_by(&line) {
            self.members.remove(child);
        } else if Event::kind_of(&line) == b"tool_executing"
            && let Ok(CallEvent { child_run_id: Some(id), .. }) = from_stored(&line)
            && !self.has(id)
        {
            let root = self.key();
            if let Some(child) =
                retry_until_available(|| self.service.store.descendant(root, id)).await.ok()?
            {
                self.add(child.key, Some(child), 0);
            }
        }
        Some(line)
    }

    /// Waits for more of any member that has nothing left to send.
    async fn read(&mut self) -> Option<()> {
        let members = self.members.iter_mut().filter(|member| member.unsent.is_empty() && !member.has_ended);
        let reads = members.map(|member| Box::pin(async move { (member.reader.next().await, member) }));
        let ((read, member), ..) = select_all(reads).await;
        match read {
            Read::Events(chunks) => member.unsent.extend(
                chunks.iter().flat_map(|chunk| chunk.events().map(|(_, line)| chunk.lines.slice_ref(line))),
            ),
            Read::End => member.has_ended = true,
            // A descendant that has been deleted, or has expired, is passed over.
            Read::Closed => {
                let log = self.service.store.log_head(member.child.as_ref()?.key).await.ok()?;
                if log.state < LogState::Expired {
                    return None;
                }
                member.has_ended = true;
            }
        }
        Some(())
    }
}
