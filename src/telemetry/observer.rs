//! Turns a run's events into log lines, metrics and spans, so that the loop need not know of those.

use std::time::Instant;

use super::{metrics, spans::Spans};
use crate::{
    config::Config,
    domain::{Event, RECALL, ResumeReason, RunId, RunSpec, RunStatus, ThreadId, ToolCall, is_of_mcp_server},
};

/// The label for a name that comes from a request or a model, since there is no limit to such names.
const OTHER: &str = "other";

/// Follows one run for as long as this node works on it.
pub struct RunObserver<'a> {
    config: &'a Config,
    spec: &'a RunSpec,
    is_builtin_tool: fn(&str) -> bool,
    /// The label of the model that is being called.
    calling: Option<&'a str>,
    /// When that call began, until its first output.
    silent_since: Option<Instant>,
    spans: Option<Box<Spans<'a>>>,
}

impl<'a> RunObserver<'a> {
    pub fn new(
        config: &'a Config,
        id: RunId,
        thread_id: ThreadId,
        spec: &'a RunSpec,
        is_builtin_tool: fn(&str) -> bool,
    ) -> Self {
        Self {
            config,
            spec,
            is_builtin_tool,
            calling: None,
            silent_since: None,
            spans: Spans::open(config, id, thread_id, spec),
        }
    }

    /// Starts a call's span, and returns the `traceparent` for its tool or sub-agent.
    pub fn begin_call(&mut self, call: &ToolCall) -> Option<String> {
        match &mut self.spans {
            Some(spans) => spans.begin_call(call),
            None => self.spec.traceparent.clone(),
        }
    }

    #[inline]
    pub fn observe(&mut self, event: &Event) {
        match event {
            Event::LlmStreamChunk { .. } | Event::LlmThinkingChunk { .. } | Event::ToolCallDelta { .. } => {
                if let Some(since) = self.silent_since.take() {
                    metrics::first_token(self.calling.unwrap_or(OTHER), since.elapsed());
                }
            }
            _ => self.observe_step(event),
        }
    }

    fn observe_step(&mut self, event: &Event) {
        log(event);
        self.count(event);
        if let Some(spans) = &mut self.spans {
            spans.observe(event);
        }
    }

    fn count(&mut self, event: &Event) {
        let agent = match (&self.spec.agent, self.spec.settings.agent_version) {
            (Some(of_file), None) => of_file,
            _ => OTHER,
        };
        match event {
            Event::ExecutionResumed { reason, .. } if *reason != ResumeReason::Action => {
                metrics::takeover(reason.into());
            }
            Event::LlmRequest { model, .. } => {
                self.calling = Some(self.model_label(model));
                self.silent_since = Some(Instant::now());
            }
            Event::Usage { model, usage, .. } => metrics::usage(self.model_label(model), usage),
            Event::LlmResponse { .. } => self.end_model_call("ok"),
            Event::LlmRetry { .. } | Event::ExecutionError { .. } => self.end_model_call("failed"),
            Event::ToolResult { tool_name, .. } => metrics::tool_call(self.tool_label(tool_name), "ok"),
            Event::ToolError { tool_name, code, .. } => {
                metrics::tool_call(self.tool_label(tool_name), code.into());
            }
            Event::ExecutionPaused { .. } => metrics::run_settled(agent, RunStatus::Paused),
            Event::ExecutionComplete { status, .. } => metrics::run_settled(agent, *status),
            _ => {}
        }
    }

    fn end_model_call(&mut self, outcome: &'static str) {
        if let Some(model) = self.calling.take() {
            metrics::model_call(model, outcome);
        }
    }

    fn model_label(&self, model: &str) -> &'a str {
        let agents = self.config.agents.values();
        let of_agents =
            agents.flat_map(|agent| agent.model.as_deref().into_iter().chain(agent.further_models()));
        let mut known = of_agents.chain(self.config.models.keys().map(String::as_str));
        known.find(|known| *known == model).unwrap_or(OTHER)
    }

    /// An MCP server's tools share its name.
    fn tool_label<'n>(&self, name: &'n str) -> &'n str
    where
        'a: 'n,
    {
        let Config { tools, agents, mcp, .. } = self.config;
        if tools.contains_key(name)
            || agents.contains_key(name)
            || name == RECALL
            || (self.is_builtin_tool)(name)
        {
            return name;
        }
        mcp.keys().find(|server| is_of_mcp_server(name, server)).map_or(OTHER, String::as_str)
    }
}

/// The run's span has its ids. An error's message stays out, since providers quote prompts in theirs.
fn log(event: &Event) {
    match event {
        Event::ExecutionStart { agent, model, .. } => tracing::info!(agent, model, "run started"),
        Event::ExecutionResumed { reason, .. } => {
            tracing::info!(reason = <&str>::from(reason), "run resumed")
        }
        Event::LlmRetry { attempt, delay_ms, model, .. } => {
            tracing::warn!(attempt, delay_ms, model, "calling the model again");
        }
        Event::ExecutionError { error_type, .. } => {
            tracing::warn!(error_type = <&str>::from(error_type), "run failed; its `error` has the cause");
        }
        Event::ExecutionPaused { pending_actions } => {
            tracing::info!(actions = pending_actions.len(), "run paused");
        }
        Event::ExecutionComplete { status, duration_ms, total_tokens, cost_usd, .. } => {
            tracing::info!(status = status.as_str(), duration_ms, total_tokens, cost_usd, "run ended");
        }
        _ => {}
    }
}
