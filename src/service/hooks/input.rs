//! Has messages checked: a run's, a schedule's, and those that are added or imported.

use std::collections::{HashMap, HashSet};

use futures_util::{StreamExt, TryStreamExt, stream};
use serde_json::Value;

use crate::{
    domain::{
        HookPoint, HookScope, HookVerdict, Input, MessageBody, Owner, Part, Pattern, QuotaStatus, Role,
        RunId, RunKind, RunSpec, ThreadId,
    },
    hook::{Chain, Checked, Details, Outcome, PARAGRAPH, Topic, join_text, replace_text},
    service::{Caller, Error, NewRun, Placement, Result, Service},
    store::{Shown, SnapshotQuery, ThreadRef},
};

/// Of one request's messages.
const CHECKS_AT_ONCE: usize = 8;
const AGENTS_PER_READ: i64 = 100;
const PLACEHOLDER: &str = "[A hook has kept this message out.]";

/// Whether a client sends its whole conversation with each request.
#[derive(Clone, Copy, PartialEq)]
enum History {
    Resent,
    SentOnce,
}

/// A message that a client sends again with each later one. To refuse it would end the chat for good.
#[derive(Clone, Copy, PartialEq)]
enum Earlier {
    /// A user's message that has had no answer.
    Refused,
    Answer,
}

/// What is the same for each message of a request.
#[derive(Clone, Copy)]
struct Check<'a> {
    service: &'a Service,
    hooks: &'a Chain,
    owner: &'a Owner,
}

impl Service {
    /// Changes the run's messages to what may be stored, and gives it the verdicts. `run_id` is that of the run which
    /// they are to join.
    pub(in crate::service) async fn check_run_input(
        &self,
        new: &mut NewRun<RunSpec>,
        owner: &Owner,
        run_id: RunId,
        quota: &QuotaStatus,
    ) -> Result<()> {
        let hooks = self.hooks(new.run.hook_scope(), owner, Some(new.thread_id()), Some(run_id))?;
        // A title is written from text that its parent has had checked.
        if !hooks.checks(Topic::ImportedResult) || new.run.kind == RunKind::Title {
            return Ok(());
        }
        // A request that its limits refuse must not cost a hook anything.
        self.admit_early(new, owner, quota)?;
        // A front end's side requests, such as for suggestions, bring the whole chat to a temporary thread.
        let is_resent = matches!(new.placement, Placement::Chat(_))
            || new.run.options.is_temporary && new.response.is_none()
            || new.response.as_ref().is_some_and(|response| response.history_digest.is_some());
        let history = if is_resent { History::Resent } else { History::SentOnce };
        let verdicts = Check { service: self, hooks: &hooks, owner }.spec(&mut new.run, history).await?;
        if let Placement::Chat(update) = &mut new.placement {
            for message in &mut update.user_messages {
                let is_changed = verdicts[(message.position - update.keep - 1) as usize]
                    .iter()
                    .any(HookVerdict::changes_content);
                if is_changed && let Some(form) = message.form.as_mut() {
                    form.original = None;
                }
            }
        }
        new.run.verdicts = verdicts.concat();
        Ok(())
    }

    /// What a schedule stores in place of its input, if a hook has replaced that. It is checked again whenever it starts a run.
    pub(in crate::service) async fn check_scheduled_input(
        &self,
        mut spec: RunSpec,
        owner: &Owner,
        thread_id: Option<ThreadId>,
    ) -> Result<Option<Input>> {
        let hooks = self.hooks(spec.hook_scope(), owner, thread_id, None)?;
        let verdicts =
            Check { service: self, hooks: &hooks, owner }.spec(&mut spec, History::SentOnce).await?;
        let is_changed = verdicts.concat().iter().any(HookVerdict::changes_content);
        Ok(if is_changed { spec.input } else { None })
    }

    /// For messages that join a thread without a model call. `run_id` is `None` if they come with a new thread.
    pub(in crate::service) async fn check_added_messages(
        &self,
        caller: &Caller,
        owner: &Owner,
        thread_id: ThreadId,
        run_id: Option<RunId>,
        bodies: &mut [MessageBody],
    ) -> Result<Vec<HookVerdict>> {
        if self.config.hooks.is_empty() || bodies.is_empty() {
            return Ok(Vec::new());
        }
        let last = if run_id.is_some() { self.hooks_of_last_agent(owner, thread_id).await? } else { None };
        let (agent, names) = match last {
            Some((agent, of_agent)) => (Some(agent), self.config.hooks_of_run(&[], &of_agent)),
            // Until a thread has an agent, it may go to any.
            None => (None, self.hooks_of_any_agent(owner).await?),
        };
        let scope = HookScope {
            agent,
            names,
            context: caller.context.clone(),
            traceparent: caller.traceparent.clone(),
            ..HookScope::default()
        };
        let hooks = self.hooks(scope, owner, Some(thread_id), run_id)?;
        Ok(Check { service: self, hooks: &hooks, owner }.messages(bodies, History::SentOnce).await?.concat())
    }

    /// A hook that no agent of a tenant can have may be another tenant's, and must not see this one's text.
    async fn hooks_of_any_agent(&self, owner: &Owner) -> Result<Vec<String>> {
        let hooks = self.config.hooks.iter();
        let Some(tenant) = owner.tenant() else { return Ok(hooks.map(|hook| hook.name.clone()).collect()) };
        let tenant = self.directory.tenant(tenant).await?.ok_or(Error::NotFound("tenant"))?;
        let of_file =
            self.config.agents.iter().filter(|(name, _)| Pattern::any_matches(&tenant.agents, name));
        let mut of_shared: HashSet<String> = of_file.flat_map(|(_, agent)| agent.hooks()).cloned().collect();
        let mut after = String::new();
        loop {
            let page =
                self.store.agents(None, Shown::Live, &[&tenant.agents], &after, AGENTS_PER_READ).await?;
            of_shared.extend(page.items.iter().flat_map(|agent| agent.definition.hooks()).cloned());
            match page.items.last() {
                Some(last) if page.more => after.clone_from(&last.name),
                _ => break,
            }
        }
        let is_granted = |name| Pattern::any_matches(&tenant.tools, name) || of_shared.contains(name);
        Ok(hooks.filter(|hook| hook.always || is_granted(&hook.name)).map(|hook| hook.name.clone()).collect())
    }

    async fn hooks_of_last_agent(
        &self,
        owner: &Owner,
        thread_id: ThreadId,
    ) -> Result<Option<(String, Vec<String>)>> {
        let thread = Some(ThreadRef::Id(thread_id));
        let query = SnapshotQuery {
            thread,
            owner,
            tenant: owner.tenant(),
            agent: None,
            agent_version: None,
            key: None,
            memory_for_history: None,
        };
        let snapshot = self.store.admission_snapshot(query, &self.config.quota).await?;
        let Some(name) = snapshot.thread.and_then(|thread| thread.last_agent) else { return Ok(None) };
        let stored = snapshot.agent.filter(|stored| stored.name == name);
        let of_file = self.config.agents.get(&name);
        let definition = match &stored {
            Some(stored) if stored.is_tenants || of_file.is_none() => Some(&stored.definition),
            _ => of_file,
        };
        Ok(definition.map(|agent| (name.clone(), agent.hooks().to_vec())))
    }
}

impl Check<'_> {
    /// The verdicts on each message of the preamble, and then on the input.
    async fn spec(self, spec: &mut RunSpec, history: History) -> Result<Vec<Vec<HookVerdict>>> {
        let was_text = spec.input.as_ref().map(|input| matches!(input, Input::Text(_)));
        spec.preamble.extend(spec.input.take().map(|input| MessageBody::new(Role::User, input.into_parts())));
        let verdicts = self.messages(&mut spec.preamble, history).await?;
        spec.input = was_text.and_then(|was_text| {
            let input = spec.preamble.pop()?;
            Some(if was_text { Input::Text(input.text()) } else { Input::from_parts(input.parts) })
        });
        Ok(verdicts)
    }

    async fn messages(self, bodies: &mut [MessageBody], history: History) -> Result<Vec<Vec<HookVerdict>>> {
        let calls = bodies.iter().flat_map(MessageBody::tool_calls);
        let tools: HashMap<String, String> = calls.map(|call| (call.id.clone(), call.name.clone())).collect();
        let roles = Vec::from_iter(bodies.iter().map(|body| body.role));
        let mut checks = Vec::new();
        for (index, body) in bodies.iter_mut().enumerate() {
            let earlier = match roles[index..] {
                _ if history == History::SentOnce => None,
                [Role::User, Role::User, ..] => Some(Earlier::Refused),
                [Role::Assistant, _, ..] => Some(Earlier::Answer),
                _ => None,
            };
            let tool = body.tool_call_id.as_ref().and_then(|id| tools.get(id)).map(String::as_str);
            checks.push(self.message(body, tool, earlier));
        }
        stream::iter(checks).buffered(CHECKS_AT_ONCE).try_collect().await
    }

    /// `tool` is that of a result's call.
    async fn message(
        self,
        body: &mut MessageBody,
        tool: Option<&str>,
        earlier: Option<Earlier>,
    ) -> Result<Vec<HookVerdict>> {
        let Checked { mut verdicts, outcome } = self.content(body, tool).await?;
        match outcome {
            Outcome::Allowed => {}
            Outcome::Replaced(new) => replace_text(&mut body.parts, &new, PARAGRAPH),
            Outcome::Blocked(_) if earlier == Some(Earlier::Refused) => {
                body.parts = vec![Part::text(PLACEHOLDER)]
            }
            Outcome::Blocked(verdict) if verdict.has_failed() => return Err(Error::refused_by(&verdict)),
            Outcome::Blocked(verdict) if verdict.point == HookPoint::ToolResult => {
                body.parts = vec![Part::text(format!("Error: {}", verdict.refusal()))];
                body.is_error = true;
            }
            Outcome::Blocked(_) if earlier.is_some() => replace_text(&mut body.parts, PLACEHOLDER, PARAGRAPH),
            Outcome::Blocked(verdict) => return Err(Error::refused_by(&verdict)),
        }
        verdicts.extend(self.imported_calls(body, earlier).await?);
        Ok(verdicts)
    }

    async fn content(self, body: &MessageBody, tool: Option<&str>) -> Result<Checked<String>> {
        let topic = if body.role == Role::Tool { Topic::ImportedResult } else { Topic::Input };
        let text = join_text(&body.parts, PARAGRAPH);
        if !self.hooks.checks(topic) || text.is_empty() && body.attachments().next().is_none() {
            return Ok(Checked { verdicts: vec![], outcome: Outcome::Allowed });
        }
        let mut hashes = Vec::new();
        let mut attachments = Vec::new();
        for attachment in Vec::from_iter(body.attachments()) {
            attachments.push(self.service.link_attachment(self.owner, attachment, &mut hashes).await?);
        }
        let details = Details {
            role: Some(body.role),
            attachments: &attachments,
            tool,
            tool_call_id: body.tool_call_id.as_deref(),
            ..Details::default()
        };
        let checked = self.hooks.check_text(topic, &text, details).await;
        if matches!(checked.outcome, Outcome::Blocked(_)) && !hashes.is_empty() {
            self.service.store.remove_attachment_links(&hashes).await?;
        }
        Ok(checked)
    }

    async fn imported_calls(
        self,
        body: &mut MessageBody,
        earlier: Option<Earlier>,
    ) -> Result<Vec<HookVerdict>> {
        let mut verdicts = Vec::new();
        for part in &mut body.parts {
            let Part::ToolCall { call, .. } = part else { continue };
            if call.arguments.is_empty() {
                continue;
            }
            let text = Value::Object(call.arguments.clone()).to_string();
            let details = Details {
                role: Some(Role::Assistant),
                tool: Some(&call.name),
                tool_call_id: Some(&call.id),
                ..Details::default()
            };
            let checked = self.hooks.check_text(Topic::ImportedCall, &text, details).await;
            match checked.outcome {
                Outcome::Allowed => {}
                Outcome::Replaced(new) => call.arguments = serde_json::from_str(&new).unwrap_or_default(),
                Outcome::Blocked(verdict) if earlier.is_some() && !verdict.has_failed() => {
                    call.arguments.clear()
                }
                Outcome::Blocked(verdict) => return Err(Error::refused_by(&verdict)),
            }
            verdicts.extend(checked.verdicts);
        }
        Ok(verdicts)
    }
}
