//! What commits together with a run's events, and its form as arguments of `runwire.append`.

use sqlx::types::Json as Jsonb;

use super::requests::RequestColumns;
use crate::{
    domain::{
        BlockId, Effect, Message, RequestRecord, RunStatus, RunSummary, Timestamp, UsageEntry, pause_expiry,
    },
    store::{
        MessageColumns,
        db::{Call, codec, column},
    },
};

#[derive(Default)]
pub struct Effects {
    pub messages: Vec<Message>,
    pub parked: Vec<BlockId>,
    pub of_calls: Vec<Effect>,
    pub usage: Vec<UsageEntry>,
    pub requests: Vec<RequestRecord>,
    pub summary: Option<Box<RunSummary>>,
}

impl Effects {
    /// The size of the requests' new parts, which are the only large effects that no event repeats.
    pub fn request_bytes(&self) -> usize {
        self.requests.iter().flat_map(|request| &request.new_parts).map(|part| part.json.len()).sum()
    }

    pub fn end_the_run(&self) -> bool {
        self.summary.as_ref().is_some_and(|summary| summary.status.has_ended())
    }

    pub(super) fn is_empty(&self) -> bool {
        let Self { messages, parked, of_calls, usage, requests, summary } = self;
        summary.is_none()
            && messages.len() + parked.len() + of_calls.len() + usage.len() + requests.len() == 0
    }
}

/// The effects of a batch. Each group's `runs` says whose its elements are, by the run's index from 1.
#[derive(Default)]
pub(super) struct EffectColumns<'a> {
    message_runs: Vec<i32>,
    messages: MessageColumns,
    park_runs: Vec<i32>,
    parked: Vec<BlockId>,
    usage_runs: Vec<i32>,
    usage: Vec<Jsonb<&'a UsageEntry>>,
    requests: RequestColumns,
    effect_runs: Vec<i32>,
    of_calls: Vec<&'a Effect>,
    summaries: SummaryColumns,
}

#[derive(Default)]
struct SummaryColumns {
    runs: Vec<i32>,
    statuses: Vec<&'static str>,
    bodies: Vec<Vec<u8>>,
    pause_expiries: Vec<Option<Timestamp>>,
    error_types: Vec<Option<&'static str>>,
    last_steering: Vec<Option<i32>>,
}

impl SummaryColumns {
    fn push(&mut self, run: i32, summary: &RunSummary) {
        let RunSummary { status, outcome, .. } = summary;
        self.runs.push(run);
        self.statuses.push(status.as_str());
        self.bodies.push(codec::encode(summary));
        // A running run's pending actions are its sub-agents', whose pauses expire by themselves.
        let is_paused = *status == RunStatus::Paused;
        self.pause_expiries.push(if is_paused { pause_expiry(&outcome.pending_actions) } else { None });
        self.error_types.push(outcome.error.as_ref().map(|error| error.error_type.into()));
        self.last_steering.push(summary.has_answer.then_some(summary.steered));
    }
}

impl<'a> EffectColumns<'a> {
    pub fn of(batch: impl Iterator<Item = &'a Effects>) -> Self {
        let mut columns = Self::default();
        for (run, effects) in (1..).zip(batch) {
            columns.push(run, effects);
        }
        columns
    }

    fn push(&mut self, run: i32, effects: &'a Effects) {
        let Effects { messages, parked, of_calls, usage, requests, summary } = effects;
        for message in messages {
            self.message_runs.push(run);
            self.messages.push(message);
        }
        for block in parked {
            self.park_runs.push(run);
            self.parked.push(*block);
        }
        for entry in usage {
            self.usage_runs.push(run);
            self.usage.push(Jsonb(entry));
        }
        for request in requests {
            self.requests.push(run, request);
        }
        for effect in of_calls {
            self.effect_runs.push(run);
            self.of_calls.push(effect);
        }
        if let Some(summary) = summary {
            self.summaries.push(run, summary);
        }
    }

    pub fn add_to(self, call: Call<'_>) -> Call<'_> {
        call.arg("message_runs", self.message_runs)
            .arg("message_positions", self.messages.positions)
            .arg("message_ids", self.messages.ids)
            .arg("message_run_ids", self.messages.run_ids)
            .arg("message_call_ids", self.messages.call_ids)
            .arg("message_bodies", self.messages.bodies)
            .arg("message_times", self.messages.times)
            .arg("park_runs", self.park_runs)
            .arg("park_positions", self.parked)
            .arg("request_runs", self.requests.runs)
            .arg("request_numbers", self.requests.numbers)
            .arg("request_outlines", self.requests.outlines)
            .arg("request_part_lists", self.requests.part_lists)
            .arg("part_runs", self.requests.part_runs)
            .arg("part_digests", self.requests.part_digests)
            .arg("part_bodies", self.requests.part_bodies)
            .arg("effect_runs", self.effect_runs)
            .arg("effect_functions", column(&self.of_calls, |effect| effect.function))
            .arg("effect_arguments", column(&self.of_calls, |effect| &effect.arguments))
            .arg("effect_contents", column(&self.of_calls, |effect| effect.content.as_slice()))
            .arg("summary_runs", self.summaries.runs)
            .arg("summary_statuses", self.summaries.statuses)
            .arg("summary_bodies", self.summaries.bodies)
            .arg("summary_pause_expiries", self.summaries.pause_expiries)
            .arg("summary_error_types", self.summaries.error_types)
            .arg("summary_last_steering", self.summaries.last_steering)
            .arg("usage_runs", self.usage_runs)
            .arg("usage_entries", self.usage)
    }
}
