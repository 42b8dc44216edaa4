//! What a caller may ask of a run: at its start, and in answer to a pause.

use super::{Caller, Right};
use crate::{
    domain::{Action, CallSettings, MessageBody, PendingAction, Permission, Role, RunSpec},
    service::Result,
};

impl Caller {
    pub(in crate::service) fn ensure_may_start(&self, spec: &RunSpec) -> Result<()> {
        // Every field is named, so that a new one does not compile until it is decided who may set it.
        let RunSpec {
            model,
            instructions,
            additional_instructions,
            temperature,
            max_tokens,
            max_iterations,
            reasoning,
            call,
            client_tools,
            response_schema,
            only_tools,
            agent_version,
            preamble,
            // Anyone may send these. The agent is checked where it is looked up.
            agent: _,
            input: _,
            is_temporary: _,
            approvals_apart: _,
            ends_if_unanswered: _,
            // The server sets these.
            by_end_user: _,
            person: _,
            context: _,
            traceparent: _,
            replay: _,
            is_experiment: _,
            depth: _,
            writes_title: _,
            definition: _,
            inherits_model: _,
            inherits_instructions: _,
            pins_version: _,
            retry_of: _,
            forced_call: _,
            warnings: _,
            tools: _,
            subagents: _,
            missing_subagents: _,
            parent_budgets: _,
            has_quota: _,
            has_memory: _,
            is_remote: _,
        } = spec;
        let overrides = [
            (Permission::Model, model.is_some()),
            (Permission::Instructions, instructions.is_some()),
            (Permission::AdditionalInstructions, additional_instructions.is_some()),
            (Permission::Temperature, temperature.is_some()),
            (Permission::MaxTokens, max_tokens.is_some()),
            (Permission::MaxIterations, max_iterations.is_some()),
            (Permission::Reasoning, reasoning.is_some()),
            (Permission::ClientTools, !client_tools.is_empty()),
            (Permission::ResponseSchema, response_schema.is_some()),
            (Permission::Tools, only_tools.is_some()),
            (Permission::AgentVersion, agent_version.is_some()),
        ];
        let sent = overrides.into_iter().filter(|(_, is_sent)| *is_sent).map(|(permission, _)| permission);
        for permission in sent.chain(call.names()) {
            self.ensure(Right::Granted(permission), &permission.to_string())?;
        }
        // A protocol keeps only the results that are stored already, or are the client's to give.
        self.ensure_may_write(preamble.iter().filter(|body| body.role != Role::Tool))
    }

    /// OpenAI's clients send the protocol's defaults unasked, and nobody is refused for that.
    pub(in crate::service) fn without_forbidden_defaults(&self, call: CallSettings) -> CallSettings {
        let chosen = call.clone().without_defaults();
        chosen.or(call.filter(|name| self.may(Right::Granted(name))))
    }

    /// A model trusts a `system` or a `tool` message as the operator's word, so each is `instructions` by another way.
    pub(in crate::service) fn ensure_may_write<'a>(
        &self,
        messages: impl IntoIterator<Item = &'a MessageBody>,
    ) -> Result<()> {
        if messages.into_iter().any(|body| matches!(body.role, Role::System | Role::Tool)) {
            self.ensure(Right::Granted(Permission::Instructions), "a `system` or `tool` message")?;
        }
        Ok(())
    }

    pub(in crate::service) fn ensure_may_answer(
        &self,
        pending: &PendingAction,
        is_for_backend: bool,
        answer: Option<&Action>,
    ) -> Result<()> {
        if is_for_backend {
            self.ensure(Right::ApproveForBackend, &format!("the approval of `{}`", pending.tool_name))?;
        }
        let arguments = answer.and_then(|answer| answer.arguments.as_ref());
        if arguments.is_some_and(|arguments| *arguments != pending.arguments) {
            self.ensure(Right::Granted(Permission::EditArguments), "arguments")?;
        }
        Ok(())
    }

    /// The request that has made a stored run, and this caller with the context to send it under. An end user must not
    /// act with what the backend has vouched for, or go back to an earlier version of an agent.
    pub(in crate::service) fn asking_again(&self, old: RunSpec) -> Result<(Self, RunSpec)> {
        let is_trusted = self.may(Right::UseBackendSettings);
        let instructions = old.instructions.filter(|_| !old.inherits_instructions);
        if (instructions.is_some() || old.additional_instructions.is_some()) && !old.by_end_user {
            self.ensure(Right::UseBackendSettings, "running again what the backend has given instructions")?;
        }
        let mut caller = self.clone();
        caller.context = caller.context.or(old.context.filter(|_| is_trusted));
        let may_pin = is_trusted || old.pins_version && old.by_end_user;
        let spec = RunSpec {
            agent: old.agent,
            agent_version: old.agent_version.filter(|_| may_pin),
            model: old.model.filter(|_| !old.inherits_model),
            instructions,
            additional_instructions: old.additional_instructions,
            person: old.person.filter(|_| is_trusted),
            is_temporary: old.is_temporary,
            approvals_apart: old.approvals_apart,
            ends_if_unanswered: old.ends_if_unanswered,
            preamble: old.preamble,
            input: old.input,
            only_tools: old.only_tools,
            client_tools: old.client_tools,
            temperature: old.temperature,
            max_tokens: old.max_tokens,
            max_iterations: old.max_iterations,
            reasoning: old.reasoning,
            call: old.call,
            response_schema: old.response_schema,
            depth: old.depth,
            ..RunSpec::default()
        };
        Ok((caller, spec))
    }

    /// Whether the caller may see, and build on, the instructions and context of a run or a schedule.
    pub(in crate::service) fn may_use_settings(&self, by_end_user: bool) -> bool {
        by_end_user || self.may(Right::UseBackendSettings)
    }

    /// The settings that a paused run goes on with, after an answer that states its own. One that is left out is cleared
    /// only if the caller has set it, by an earlier request that stated them all.
    pub(in crate::service) fn settings_after_answer(
        &self,
        old: RunSpec,
        stated: RunSpec,
        were_stated: bool,
    ) -> Result<RunSpec> {
        self.ensure_may_start(&stated)?;
        let is_own = were_stated && old.by_end_user == self.is_end_user();
        let clears = |permission| is_own && self.may(Right::Granted(permission));
        let keeps_tools = stated.client_tools.is_empty() && !clears(Permission::ClientTools);
        Ok(RunSpec {
            // What a key's holder adds to an end user's run is not for that user to read.
            by_end_user: old.by_end_user && (self.is_end_user() || stated.additional_instructions.is_none()),
            additional_instructions: merge(
                old.additional_instructions,
                stated.additional_instructions,
                clears(Permission::AdditionalInstructions),
            ),
            response_schema: merge(
                old.response_schema,
                stated.response_schema,
                clears(Permission::ResponseSchema),
            ),
            temperature: merge(old.temperature, stated.temperature, clears(Permission::Temperature)),
            max_tokens: merge(old.max_tokens, stated.max_tokens, clears(Permission::MaxTokens)),
            reasoning: merge(old.reasoning, stated.reasoning, clears(Permission::Reasoning)),
            only_tools: merge(old.only_tools, stated.only_tools, clears(Permission::Tools)),
            call: stated.call.or(old.call.filter(|name| !clears(name))),
            warnings: stated.warnings,
            client_tools: if keeps_tools { old.client_tools } else { stated.client_tools },
            ..old
        })
    }
}

fn merge<T>(old: Option<T>, stated: Option<T>, clears: bool) -> Option<T> {
    if clears { stated } else { stated.or(old) }
}
