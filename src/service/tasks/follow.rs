//! Following a task through its pauses, one segment after another.

use super::Task;
use crate::{
    domain::Run,
    service::{
        Caller, Error, Result, Service,
        segment::{Ending, Item, Segment, SegmentOptions, TextTiming},
    },
};

pub struct Follower {
    service: Service,
    caller: Caller,
    timing: TextTiming,
    segment: Segment,
    /// The segment's end has been read, and has yet to be reported.
    ending: Option<Ending>,
}

pub enum Update {
    /// None of them is an [`Item::End`].
    Items(Vec<Item>),
    /// The run has paused or ended. A pause may be over again by now.
    Changed(Box<Task>),
    /// This node is stopping. The run goes on, and any other node can follow it.
    CutShort,
}

impl Service {
    /// For a task that has not ended.
    pub fn follow_task(&self, caller: &Caller, task: &Task, timing: TextTiming) -> Follower {
        let segment = segment(self, caller, task.run.clone(), task.head, timing);
        Follower { service: self.clone(), caller: caller.clone(), timing, segment, ending: None }
    }
}

fn segment(service: &Service, caller: &Caller, run: Run, after_seq: i64, timing: TextTiming) -> Segment {
    service.read_segment(caller, run, SegmentOptions { after_seq, timing, ..SegmentOptions::default() })
}

impl Follower {
    /// Call this only until the task has ended.
    pub async fn next(&mut self) -> Result<Update> {
        let Self { service, caller, .. } = &*self;
        let Some(ending) = &self.ending else { return self.read().await };
        let task = service.task(caller, self.segment.run.id).await?;
        if *ending == Ending::CutShort && !task.run.status.has_ended() {
            return Ok(Update::CutShort);
        }
        self.segment = segment(service, caller, self.segment.run.clone(), self.segment.seq(), self.timing);
        self.ending = None;
        Ok(Update::Changed(Box::new(task)))
    }

    async fn read(&mut self) -> Result<Update> {
        let access = self.caller.access();
        let mut items = tokio::select! {
            items = self.segment.next() => items.unwrap_or_default(),
            () = self.service.access_ended(&access) => return Err(Error::Forbidden("your access has ended".into())),
        };
        if let Some(Item::End(ending, _)) = items.pop_if(|item| matches!(item, Item::End(..))) {
            self.ending = Some(ending);
        }
        Ok(Update::Items(items))
    }
}
