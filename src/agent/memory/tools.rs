//! `remember`, `forget` and `search_memory`. A call commits its announcement, its result and its change together, so
//! after a crash it has either happened or not begun.

use std::{sync::LazyLock, time::Instant};

use serde_json::Value;

use super::show;
use crate::{
    agent::{
        Host,
        run_loop::RunLoop,
        runtime::without_runner,
        settings::{OfferedTool, ToolKind},
    },
    domain::{Event, Memory, MemoryChange, MemoryTool, Part, Room, RunSpec, ToolCall, ToolErrorCode as Code},
    tool::{ToolFailure, cut_to_limit},
};

const SEARCH_RESULTS: i64 = 10;

static OFFERS: LazyLock<[OfferedTool; 3]> = LazyLock::new(|| {
    MemoryTool::ALL.map(|tool| OfferedTool {
        tool: without_runner(tool.spec()).expect("a valid schema"),
        kind: ToolKind::Memory(tool),
    })
});

/// The memory tools of a run that has these `others`, which keep their names.
pub fn offers(spec: &RunSpec, others: &[OfferedTool]) -> Vec<OfferedTool> {
    if !spec.has_memory {
        return Vec::new();
    }
    let is_free = |name: &str| others.iter().all(|other| other.tool.spec.name != name);
    OFFERS
        .iter()
        .filter(|offer| spec.allows_tool(&offer.tool.spec.name) && is_free(&offer.tool.spec.name))
        .cloned()
        .collect()
}

/// What the model is told, and what is to change.
type Answer = Result<(String, Option<MemoryChange>), ToolFailure>;

impl<H: Host> RunLoop<'_, H> {
    /// Takes the memory calls out of `calls` and runs them in order, so that each sees what the last has done.
    pub async fn run_memory_calls(&mut self, calls: &mut Vec<(ToolCall, &OfferedTool)>) {
        for (call, offer) in std::mem::take(calls) {
            match offer.kind {
                // Boxed, or every run would carry the state of these queries.
                ToolKind::Memory(tool) => Box::pin(self.run_memory_call(tool, &call)).await,
                _ => calls.push((call, offer)),
            }
        }
    }

    async fn run_memory_call(&mut self, tool: MemoryTool, call: &ToolCall) {
        let began = Instant::now();
        self.observer.begin_call(call);
        let argument = call.arguments.get(tool.argument()).and_then(Value::as_str).unwrap_or_default();
        let answer = match (Memory::check(tool.argument(), argument), tool) {
            (Err(cause), _) => Err(ToolFailure::new(Code::InvalidArguments, cause)),
            (_, MemoryTool::Remember) => self.remember(argument).await,
            (_, MemoryTool::Forget) => self.forget(argument).await,
            (_, MemoryTool::SearchMemory) => self.search_memory(argument).await,
        };
        let result = answer.map(|(text, change)| {
            if let Some(change) = change {
                self.host.stage_change(change);
            }
            vec![Part::text(cut_to_limit(text, self.runtime.config.limits.tool_result_bytes))]
        });
        let executing = Event::ToolExecuting {
            tool_call_id: call.id.clone(),
            tool_name: call.name.clone(),
            child_run_id: None,
        };
        let [ended, message] = self.finish_call(call, result, began.elapsed().as_millis() as u64);
        self.record([executing, ended, message]);
        self.host.commit().await;
    }

    async fn remember(&self, text: &str) -> Answer {
        match self.host.room_for_note(self.job.spec.person.as_deref(), text).await {
            Room::Known(note) => Ok((format!("Already saved as {}", note.id), None)),
            Room::Full => {
                let limit = self.runtime.config.limits.memories_per_owner;
                let message = format!("the memory is full, at {limit} notes; forget one first");
                Err(ToolFailure::new(Code::Failed, message))
            }
            Room::Free => {
                let note = Memory::new(
                    self.job.owner.clone(),
                    self.job.spec.person.clone(),
                    text.into(),
                    Some(self.job.id),
                );
                Ok((format!("Saved as {}", note.id), Some(MemoryChange::Add(note))))
            }
        }
    }

    async fn forget(&self, id: &str) -> Answer {
        let unknown = || {
            ToolFailure::new(Code::InvalidArguments, "there is no note with that id; search_memory gives ids")
        };
        let id = id.trim().parse().map_err(|_| unknown())?;
        let note =
            self.host.note(id).await.filter(|note| note.user == self.job.spec.person).ok_or_else(unknown)?;
        Ok((format!("Forgot {id}"), Some(MemoryChange::Remove(note.owner, id))))
    }

    async fn search_memory(&self, query: &str) -> Answer {
        let notes = self.host.search_notes(self.job.spec.person.as_deref(), query, SEARCH_RESULTS).await;
        Ok((if notes.is_empty() { "No note has any of these words.".into() } else { show(&notes) }, None))
    }
}
