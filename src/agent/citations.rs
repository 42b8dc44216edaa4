//! Marks the sources in tools' results, and finds those that an answer cites.

use std::collections::BTreeSet;

use super::{Host, run_loop::RunLoop};
use crate::domain::{
    Citation, Part, ToolCall,
    knowledge::{KNOWLEDGE, SEARCH_KNOWLEDGE, sources},
};

impl<H: Host> RunLoop<'_, H> {
    /// Returns whether the result, which is to be the next block, has sources. Only the server's own tools can supply
    /// them, and not a client, a sub-agent or a file that a command prints.
    pub(super) fn mark_sources(&self, call: &ToolCall, parts: &mut [Part]) -> bool {
        let spec = &self.job.spec;
        let is_subagent = spec.from_agent.subagents.iter().any(|agent| agent.name == call.name);
        let is_of_server = self.runtime.config.tool_access(&call.name).is_some()
            || call.name == SEARCH_KNOWLEDGE && spec.has_builtin(KNOWLEDGE);
        if let Some(Part::Text { text, .. }) = parts.first_mut()
            && is_of_server
            && !is_subagent
            && !spec.from_agent.is_remote
            && let Some(marked) = sources::mark(text, self.history.next_block())
        {
            *text = marked;
            return true;
        }
        false
    }

    /// A marker counts only if it names a source that this run has retrieved. The results are read from the store,
    /// since the history may have parked or cut them.
    pub(super) async fn cited_sources(&self, answer: &str) -> Vec<Citation> {
        let mut markers = sources::markers_in(answer);
        markers
            .retain(|marker| self.state.is_output(marker.block) && marker.block < self.history.next_block());
        if markers.is_empty() {
            return Vec::new();
        }
        let blocks = BTreeSet::from_iter(markers.iter().map(|marker| marker.block));
        // Boxed, or every run's future would be large enough to hold this query.
        let results = Box::pin(self.host.messages_at(blocks.into_iter().collect())).await;
        let cited = |marker: &sources::Marker| {
            let (_, result) =
                results.iter().find(|(block, result)| *block == marker.block && result.has_sources)?;
            sources::cited(marker, result.first_text()?)
        };
        markers.iter().filter_map(cited).collect()
    }
}
