//! What a caller may ask of a run: at its start, and in answer to a pause.

use super::{Caller, Right};
use crate::{
    domain::{
        Action, Approver, CallSettings, MessageBody, Owner, PendingAction, Permission, Role, RunOptions,
        RunRequest, RunSpec, SetBy,
    },
    service::Result,
};

impl Caller {
    pub(in crate::service) fn ensure_may_start(&self, request: &RunRequest) -> Result<()> {
        // Every field is named, so that a new one does not compile until it is decided who may set it.
        let RunRequest {
            overrides,
            preamble,
            // Anyone may send these. The agent is checked where it is looked up.
            agent: _,
            input: _,
            // Only the server sets these.
            kind: _,
            options:
                RunOptions {
                    person: _,
                    is_temporary: _,
                    is_experiment: _,
                    trial,
                    approvals_apart: _,
                    ends_if_unanswered: _,
                    depth: _,
                    parent_budgets: _,
                    parent_hooks: _,
                    parent_workspace: _,
                    retry_of: _,
                    forced_call: _,
                    warnings: _,
                    // Anyone may send this. The stores are checked where they are looked up.
                    file_search: _,
                },
        } = request;
        if trial.is_some() {
            self.ensure(Right::UseBackendSettings, "a trial")?;
        }
        for permission in overrides.names() {
            self.ensure(Right::Granted(permission), &permission.to_string())?;
        }
        // Tool results are exempt: a protocol passes on only those that are already stored or are the client's to give.
        self.ensure_may_write(preamble.iter().filter(|body| body.role != Role::Tool))
    }

    /// Drops the default values of settings that the caller may not set. OpenAI's clients send defaults unasked, and
    /// should not be refused for that.
    pub(in crate::service) fn without_forbidden_defaults(&self, call: CallSettings) -> CallSettings {
        let chosen = call.clone().without_defaults();
        chosen.or(call.filter(|name| self.may(Right::Granted(name))))
    }

    /// A model trusts `system` and `tool` messages as the operator's word, so they need the `instructions` permission.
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
        approvers: impl IntoIterator<Item = Approver>,
        answer: Option<&Action>,
    ) -> Result<()> {
        for right in approvers.into_iter().filter_map(right_to_approve_as) {
            self.ensure(right, &format!("the approval of `{}`", pending.tool_name))?;
        }
        let arguments = answer.and_then(|answer| answer.arguments.as_ref());
        if arguments.is_some_and(|arguments| *arguments != pending.arguments) {
            self.ensure(Right::Granted(Permission::EditArguments), "arguments")?;
        }
        Ok(())
    }

    pub(in crate::service) fn may_approve_as(&self, approver: Approver) -> bool {
        right_to_approve_as(approver).is_none_or(|right| self.may(right))
    }

    /// Rebuilds the request of a stored run, and returns it with the caller to send it as. An end user must not inherit
    /// the context or the person that the backend vouched for, or an agent version that the backend chose.
    pub(in crate::service) fn asking_again(
        &self,
        owner: &Owner,
        mut old: RunSpec,
    ) -> Result<(Self, RunRequest)> {
        let set_by = old.set_by();
        let old_context = old.context.take();
        let context = if self.may_use_settings(set_by) { old_context } else { None };
        let is_own = *old.kind.data_owner(owner) == self.owner;
        let mut request = old.into_request();
        let overrides = &mut request.overrides;
        if !self.may_use_settings(set_by) {
            if overrides.instructions.is_some() || overrides.additional_instructions.is_some() {
                self.ensure_may_use_settings(
                    set_by,
                    "running again what the backend has given instructions",
                )?;
            }
            overrides.agent_version = None;
        }
        let mut caller = self.clone();
        if !self.may(Right::UseBackendSettings) {
            request.options.person = None;
        } else if self.has_token() && !is_own {
            // An admin's claims are about that admin, and not about the run's owner.
            caller.context = context;
        } else {
            caller.context = caller.context.or(context);
        }
        Ok((caller, request))
    }

    /// Whether the caller may see, and build on, the instructions and context of a run or a schedule.
    pub(in crate::service) fn may_use_settings(&self, set_by: SetBy) -> bool {
        Right::to_use(set_by).is_none_or(|right| self.may(right))
    }

    pub(in crate::service) fn ensure_may_use_settings(&self, set_by: SetBy, what: &str) -> Result<()> {
        Right::to_use(set_by).map_or(Ok(()), |right| self.ensure(right, what))
    }

    /// The settings with which a paused run resumes, when the answer carries settings of its own. A
    /// setting that the answer omits is cleared only if the same kind of caller set it, in a
    /// request that stated all settings (`were_stated`).
    pub(in crate::service) fn settings_after_answer(
        &self,
        owner: &Owner,
        old: RunSpec,
        stated: RunRequest,
        were_stated: bool,
    ) -> Result<RunSpec> {
        self.ensure_may_start(&stated)?;
        let is_own =
            were_stated && old.set_by() == SetBy::new(self.is_end_user(), self.is_operator_inside(owner));
        let is_cleared = |name| is_own && can_change_at_pause(name) && self.may(Right::Granted(name));
        // An end user must not read the instructions that a key's holder adds to that user's run.
        let has_backends_text = !self.is_end_user() && stated.overrides.additional_instructions.is_some();
        let kept = old.settings.filter(|name| !is_cleared(name));
        Ok(RunSpec {
            by_end_user: old.by_end_user && !has_backends_text,
            by_operator: old.by_operator || has_backends_text && self.is_operator_inside(owner),
            settings: stated.overrides.filter(can_change_at_pause).or(kept),
            options: RunOptions { warnings: stated.options.warnings, ..old.options },
            ..old
        })
    }
}

fn right_to_approve_as(approver: Approver) -> Option<Right> {
    match approver {
        Approver::Owner => None,
        Approver::Backend => Some(Right::ApproveForBackend),
        Approver::TenantAdmin => Some(Right::ApproveAsAdmin),
    }
}

fn can_change_at_pause(setting: Permission) -> bool {
    use Permission::{AgentVersion, Instructions, MaxIterations, Model};
    !matches!(setting, AgentVersion | Instructions | MaxIterations | Model)
}
