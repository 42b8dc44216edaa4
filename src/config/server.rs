//! `[server]`, `[limits]` and `[quota]`.

use std::time::Duration;

use anyhow::Result;

use super::{Limits, Server, field::Field, machine, web};
use crate::domain::Quota;

const MIB: usize = 1 << 20;
/// Postgres stores at most 1 GiB in a value.
const MAX_BYTES: usize = 1024 * MIB;
const MAX_COUNT: usize = 10_000_000;
const SECONDS_PER_DAY: f64 = 86_400.0;

pub fn read(table: &Field) -> Result<Server> {
    let [
        origins,
        anonymous,
        lease,
        drain,
        keepalive,
        request_timeout,
        connections,
        events,
        files,
        threads,
        unserved,
        public_url,
        connect_url,
    ] = table.table([
        "cors_origins",
        "allow_anonymous",
        "lease_secs",
        "drain_secs",
        "keepalive_secs",
        "request_timeout_secs",
        "database_connections",
        "event_retention_days",
        "file_retention_days",
        "thread_retention_days",
        "unserved_timeout_secs",
        "public_url",
        "connect_url",
    ])?;
    Ok(Server {
        public_url: public_url.optional(|url| url.expanded(web::public_url))?,
        connect_url: connect_url.optional(|url| url.expanded(web::parse_url))?,
        cors_origins: origins.list(|origin| origin.expanded(web::origin))?,
        allow_anonymous: anonymous.or(false, Field::boolean)?,
        lease: lease.seconds_or(6)?,
        // Unlike the other durations, `drain_secs` may be zero, which hands every run over at once.
        drain: Duration::from_secs_f64(drain.or(8.0, |seconds| seconds.number(0.0..=SECONDS_PER_DAY))?),
        unserved_timeout: unserved.seconds_or(3600)?,
        keepalive: keepalive.seconds_or(15)?,
        request_timeout: request_timeout.seconds_or(60)?,
        database_connections: connections.or(10, |count| count.integer(1..=1000))?,
        event_retention: events.optional(days)?,
        thread_retention: threads.optional(days)?,
        file_retention: files.optional(days)?,
    })
}

fn days(field: &Field) -> Result<Duration> {
    field.number(0.000_001..=36_500.0).map(|days| Duration::from_secs_f64(days * SECONDS_PER_DAY))
}

pub fn quota(table: &Field) -> Result<Quota> {
    let [tokens, cost, active, stored] =
        table.table(["tokens_per_day", "cost_usd_per_month", "active_runs", "stored_bytes"])?;
    Ok(Quota {
        tokens_per_day: tokens.optional(|tokens| tokens.integer(0..=i64::MAX))?,
        cost_usd_per_month: cost.optional(|usd| usd.number(0.0..=1e12))?,
        active_runs: active.optional(|runs| runs.integer(1..=i32::MAX))?,
        stored_bytes: stored.optional(|bytes| bytes.integer(0..=i64::MAX))?,
    })
}

pub fn limits(table: &Field) -> Result<Limits> {
    let [
        memory,
        body,
        file,
        workspace_bytes,
        workspace_files,
        tool_result,
        iteration_result,
        calls_at_once,
        runs_per_tree,
        model_output,
        memories,
        memory_prompt,
        queued,
        per_minute,
        active,
        streams,
        schedules,
        active_per_user,
        streams_per_user,
    ] = table.table([
        "memory_bytes",
        "body_bytes",
        "file_bytes",
        "workspace_bytes",
        "workspace_files",
        "tool_result_bytes",
        "iteration_result_bytes",
        "calls_at_once",
        "runs_per_tree",
        "model_output_bytes",
        "memories_per_owner",
        "memory_prompt_bytes",
        "queued_runs_per_thread",
        "runs_per_minute",
        "active_runs",
        "streams",
        "schedules_per_owner",
        "active_runs_per_end_user",
        "streams_per_end_user",
    ])?;
    let bytes = |field: &Field| field.integer(1..=MAX_BYTES);
    let count = |field: &Field| field.integer(1..=MAX_COUNT);
    let tool_result_bytes = tool_result.or(MIB, bytes)?;
    let memory_bytes = match memory.optional(|bytes| bytes.integer(16 * MIB..=1 << 44))? {
        Some(bytes) => bytes,
        // The other half is for connections, the allocator's slack, and what is held only for a moment.
        None => machine::usable_memory()? / 2,
    };
    Ok(Limits {
        memory_bytes,
        body_bytes: body.or(32 * MIB, bytes)?,
        file_bytes: file.or(64 * MIB, bytes)?,
        workspace_bytes: workspace_bytes.or(1 << 30, |bytes| bytes.integer(1..=1 << 40))?,
        workspace_files: workspace_files.or(50_000, |count| count.integer(1..=200_000))?,
        tool_result_bytes,
        iteration_result_bytes: iteration_result.or(tool_result_bytes.max(32 * MIB), bytes)?,
        calls_at_once: calls_at_once.or(64, count)?,
        // Each new sub-agent counts the runs of its tree.
        runs_per_tree: runs_per_tree.or(1000, |count| count.integer(1..=10_000))?,
        model_output_bytes: model_output.or(16 * MIB, bytes)?,
        // Each run and each search reads through all of an owner's notes.
        memories_per_owner: memories.or(1000, |count| count.integer(1..=10_000))?,
        memory_prompt_bytes: memory_prompt.or(8192, |bytes| bytes.integer(0..=MIB))?,
        queued_runs_per_thread: queued.or(100, count)?,
        runs_per_minute: per_minute.or(6000, |rate| rate.integer(1..=1_000_000_000))?,
        active_runs: active.or(5000, count)?,
        streams: streams.or(50_000, count)?,
        schedules_per_owner: schedules.or(100, count)?,
        active_runs_per_end_user: active_per_user.optional(count)?,
        streams_per_end_user: streams_per_user.optional(count)?,
    })
}

impl Limits {
    /// The size from which the memory for large bodies is derived. A low `body_bytes` does not shrink it.
    pub fn largest_body_kib(&self) -> usize {
        self.body_bytes.max(32 * MIB) / 1024
    }
}
