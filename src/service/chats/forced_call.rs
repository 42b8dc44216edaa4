//! A request that forces a call to one of the client's tools, as CopilotKit's suggestions do. It is a
//! question about a conversation and no turn of it, so it runs on a temporary thread.

use std::collections::HashSet;

use super::{
    ChatRequest,
    change::Change,
    overlap::{Overlap, StoredChat},
};
use crate::{
    domain::{Input, InputPart, Overrides, Permission, RunOptions, RunRequest, ToolSpec},
    service::{
        Caller, NewRun, Placement, Result, Service,
        segment::{Segment, SegmentOptions, TextTiming},
    },
};

impl Service {
    /// The run's answer is the arguments for `tool`, as structured output, which every provider can give.
    pub async fn force_call(
        &self,
        caller: &Caller,
        request: ChatRequest<'_>,
        tool: ToolSpec,
    ) -> Result<Segment> {
        self.ensure_agent(caller, &request.agent).await?;
        let empty = StoredChat::default();
        let overlap = Overlap::new(&empty, request.conversation);
        let Change { preamble, input, .. } = Change::new(&overlap, &HashSet::new(), vec![])?;
        let ToolSpec { name, description, parameters } = &tool;
        let text = format!(
            "\n\nDo not call a tool. Answer only with the arguments for `{name}` ({description}), as JSON that fits {parameters}"
        );
        let mut parts = if let Some(Input::Parts(parts)) = input { parts } else { vec![] };
        parts.push(InputPart::Text { text });
        let mut run = RunRequest {
            agent: Some(request.agent),
            preamble,
            input: Some(Input::Parts(parts)),
            overrides: Overrides {
                additional_instructions: request.conversation.joined_instructions(),
                client_tools: vec![tool],
                ..Overrides::default()
            },
            options: RunOptions { is_temporary: true, ..RunOptions::default() },
            ..RunRequest::default()
        };
        caller.sign(&caller.owner, &mut run.preamble);
        // The caller is held to what it has sent, a client's tool, and not to the fields that we put in its place.
        caller.ensure_may_start(&run)?;
        run.overrides.response_schema = run.overrides.client_tools.pop().map(|tool| tool.parameters);
        run.overrides.only_tools = Some(vec![]);
        let checked = caller.clone().also_allowed(&[Permission::ResponseSchema, Permission::Tools]);
        let new = NewRun { metadata: request.metadata, ..NewRun::new(run, Placement::NewThread) };
        let run = self.start_run(&checked, new).await?;
        let options = SegmentOptions { timing: TextTiming::LastAnswer, ..SegmentOptions::default() };
        Ok(self.read_segment(caller, run, options))
    }
}
