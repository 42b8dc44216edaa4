//! Connects the built-ins to the loop: finds those that a run has, puts their text in the prompt, and calls them.

use std::{
    collections::{BTreeMap, HashMap},
    pin::pin,
    sync::LazyLock,
    time::Instant,
};

use tokio::sync::mpsc;

use super::{
    ClaimedRun, Host, Runtime,
    run_loop::RunLoop,
    runtime::without_runner,
    settings::{OfferedTool, RunSettings, ToolKind},
};
use crate::{
    builtin::{
        Builtin, Output, PromptRequest, REGISTERED, Registration, RunContext, find_tools::FindTools,
        recall::Recall,
    },
    domain::{BlockId, Event, MessageBody, PromptPart, Role, RunSpec, Timestamp, ToolCall, verdict_events},
};

/// The built-ins' tools, by the built-in's name.
static OFFERS: LazyLock<HashMap<&str, Vec<OfferedTool>>> = LazyLock::new(|| {
    REGISTERED.iter().map(|registered| (registered.name, offers_of(registered.builtin))).collect()
});
static LOOPS_OFFERS: LazyLock<Vec<OfferedTool>> =
    LazyLock::new(|| [offers_of(&Recall), offers_of(&FindTools)].concat());

fn offers_of(builtin: &'static dyn Builtin) -> Vec<OfferedTool> {
    let tools = builtin.tools().iter().map(|spec| without_runner(spec.clone()).expect("a valid schema"));
    tools.map(|tool| OfferedTool { tool, kind: ToolKind::Builtin(builtin) }).collect()
}

pub fn offers(registered: &Registration) -> &'static [OfferedTool] {
    &OFFERS[registered.name]
}

/// `recall` or `find_tools`, under either of its names.
pub fn loops_offer(name: &str) -> Option<&'static OfferedTool> {
    LOOPS_OFFERS.iter().find(|offer| offer.tool.spec.name == name)
}

pub fn of_run(spec: &RunSpec) -> Vec<&'static Registration> {
    let names = &spec.from_agent.builtins;
    REGISTERED.iter().filter(|registered| names.iter().any(|name| name == registered.name)).collect()
}

impl Runtime {
    /// Returns `None` if the run has no built-in. For a run that resumes after a pause or a crash, `resumed_from` is
    /// the time at which it first started.
    pub fn prompt_request(&self, job: &ClaimedRun, resumed_from: Option<Timestamp>) -> Option<PromptRequest> {
        let builtins = of_run(&job.spec);
        (!builtins.is_empty()).then(|| PromptRequest { builtins, run: self.run_context(job, resumed_from) })
    }

    /// What the built-ins add to the instructions, of those whose tools are among `offered`.
    pub(super) fn builtin_instructions(&self, job: &ClaimedRun, offered: &[OfferedTool]) -> Vec<String> {
        let is_offered = |name| {
            offered
                .iter()
                .any(|offer| matches!(offer.kind, ToolKind::Builtin(_)) && offer.tool.spec.name == name)
        };
        let builtins =
            of_run(&job.spec).into_iter().filter(|registered| registered.tool_names().any(is_offered));
        builtins
            .filter_map(|registered| registered.builtin.instructions(&self.run_context(job, None)))
            .collect()
    }

    fn run_context(&self, job: &ClaimedRun, resumed_from: Option<Timestamp>) -> RunContext {
        let ClaimedRun { id, key, owner, spec, .. } = job;
        let of_agent = || Some(self.config.model_of(self.agent_of(spec).ok()?));
        let model = spec.settings.model.as_deref().or_else(of_agent);
        RunContext {
            config: self.config.clone(),
            id: *id,
            thread_id: key.thread_id,
            owner: owner.clone(),
            data_owner: spec.kind.data_owner(owner).clone(),
            person: spec.options.person.clone(),
            agent: spec.agent.clone().unwrap_or_default(),
            skills: spec.from_agent.skills.clone(),
            knowledge: self.knowledge.clone(),
            stores: spec.from_agent.stores.clone(),
            file_search: spec.options.file_search.clone(),
            context_window: model.and_then(|model| self.providers.resolve(model).ok()?.facts.context_window),
            prompt_as_of: spec.kind.replay().map_or(resumed_from, |replay| replay.as_of),
            cut_blocks: Vec::new(),
            next_block: BlockId::FIRST,
            progress: None,
            sandbox: self.sandbox.clone(),
            catalogue: None,
        }
    }
}

impl<H: Host> RunLoop<'_, H> {
    /// Puts each of the built-ins' entries before the first user message that is at least as new, or else before the
    /// last one. This is done once for each claim. `times` says when each stored message joined the thread.
    pub fn place_prompt_parts(&mut self, parts: Vec<PromptPart>, times: Vec<(BlockId, Timestamp)>) {
        if parts.is_empty() {
            return;
        }
        let times: HashMap<BlockId, Timestamp> = times.into_iter().collect();
        let of_user = self.history.blocks().iter().filter(|block| block.body.role == Role::User);
        let places: Vec<_> = of_user.map(|block| (block.id, times.get(&block.id))).collect();
        let mut texts: BTreeMap<(BlockId, usize), String> = BTreeMap::new();
        for (index, part) in parts.iter().enumerate() {
            for (since, entry) in &part.entries {
                // A message without a time was added during this claim, so it is newer than any entry.
                let newer = places.iter().find(|(_, time)| time.is_none_or(|time| time >= since));
                let place = newer.or(places.last()).map_or(self.history.next_block(), |(block, _)| *block);
                texts.entry((place, index)).or_insert_with(|| part.heading.into()).push_str(entry);
            }
        }
        let messages = texts.into_iter().map(|((place, index), text)| {
            (place, MessageBody::from_text(Role::User, text + parts[index].ending))
        });
        self.history.set_prompt_parts(messages.collect());
    }

    /// Takes the built-ins' calls out of `calls`, and makes them in order.
    pub async fn call_builtins(
        &mut self,
        settings: &RunSettings<'_>,
        calls: &mut Vec<(ToolCall, &OfferedTool)>,
    ) {
        for (call, offer) in std::mem::take(calls) {
            match offer.kind {
                // Boxed, or every run's future would be large enough to hold these queries.
                ToolKind::Builtin(builtin) => Box::pin(self.call_builtin(settings, builtin, &call)).await,
                _ => calls.push((call, offer)),
            }
        }
    }

    /// The call's result and effects commit together, so after a crash the call has either finished or changed nothing.
    async fn call_builtin(
        &mut self,
        settings: &RunSettings<'_>,
        builtin: &'static dyn Builtin,
        call: &ToolCall,
    ) {
        let host = self.host;
        let _handover_delay = if builtin.is_repeatable(&self.runtime.config) {
            None
        } else {
            Some(host.delay_handover().await)
        };
        let mut executing = Some(Event::ToolExecuting {
            tool_call_id: call.id.clone(),
            tool_name: call.name.clone(),
            child_run_id: None,
        });
        if builtin.takes_long() {
            self.record(Vec::from_iter(executing.take()));
        }
        // The call reads the store, which must have all that the run has done so far.
        host.commit().await;
        let began = Instant::now();
        self.observer.begin_call(call);
        let (progress, mut reports) = mpsc::unbounded_channel();
        let run = RunContext {
            cut_blocks: self.history.cuts().map(|(block, _)| block).collect(),
            next_block: self.history.next_block(),
            progress: Some(progress),
            catalogue: settings.tool_search.as_ref().map(|search| search.catalogue.clone()),
            ..self.runtime.run_context(self.job, None)
        };
        let mut output = pin!(host.call_builtin(builtin, &run, call));
        let Output { mut result, effects, files } = loop {
            tokio::select! {
                output = &mut output => break output,
                Some(report) = reports.recv() => self.record_progress(&call.id, report),
            }
        };
        while let Ok(report) = reports.try_recv() {
            self.record_progress(&call.id, report);
        }
        let duration_ms = began.elapsed().as_millis() as u64;
        let verdicts = verdict_events(self.hooks.check_result(&call.name, &call.id, &mut result).await);
        let ending = self.finish_call_with(call, result, files, duration_ms);
        self.record_with(Vec::from_iter(executing.into_iter().chain(verdicts).chain(ending)), effects);
    }
}
