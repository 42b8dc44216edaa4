//! What must be true once the faults have stopped, beyond the audit that every scenario gets.

use std::{
    collections::{BTreeSet, HashMap},
    hash::{DefaultHasher, Hash, Hasher},
};

use fastrand::Rng;
use futures_util::{StreamExt, stream};

use super::{
    Round,
    agents::{self, Editions},
    clients::Witnessed,
    credentials, deferred, dumps,
    erasure::{self, Erased},
    export::{Export, Logged},
    hooks,
    indexing::{self, Document},
    memory, outside,
    owners::{self, ADMIN},
    requests,
    schedules::{self, Planned},
    summaries, tasks, tenants, threads, tools,
    user::User,
    webhooks,
    workload::{self, task_of},
    workspaces,
};
use crate::support::*;

/// What the clients know when the faults are over.
pub struct Records {
    pub witnessed: Vec<Witnessed>,
    /// Each tenant's runs, which `witnessed` leaves out.
    pub of_tenants: Vec<Vec<Witnessed>>,
    pub editions: Editions,
    pub erased: Vec<Erased>,
    pub documents: Vec<Document>,
}

/// Lets all work end, and has each thread take one more run.
pub async fn settle(round: &Round<'_>, witnessed: &[Witnessed], planned: &[Planned]) {
    for site in &round.sites {
        eventually("the node to be ready", async || site.node.get("/readyz").await.status == 200).await;
    }
    // The verdict asks a node that reaches Postgres directly, and not through this busy thread.
    round.app.restart().await;
    schedules::judge(round, &round.app.with_key(ADMIN), planned).await;
    until_idle(round).await;

    let threads: BTreeSet<_> = witnessed.iter().map(|run| &run.thread).collect();
    let last_words = threads.iter().map(async |thread| {
        let body = json!({"input": "hush last", "agent": "helper", "on_busy": "reject", "stream": false});
        let mut admin = User::new(round, Rng::new());
        let run = admin.create(&format!("/v1/threads/{thread}/runs"), body).await.expect(200);
        assert_eq!(run["status"], "completed", "{run}");
    });
    stream::iter(last_words).buffer_unordered(16).count().await;
    eventually("the last callbacks", async || round.outside.borrow().jobs.are_done()).await;
    // Until it has stopped, a node may still start the title of a run that has ended.
    together(round.sites.iter().map(|site| site.node.stop())).await;
    until_idle(round).await;
    webhooks::until_delivered(&round.app.db).await;
}

async fn until_idle(round: &Round<'_>) {
    for work in
        ["runwire.inbox WHERE kind = 'steering'", "runwire.queue", "runwire.threads WHERE gives_title"]
    {
        eventually(&format!("the last of {work}"), async || round.app.db.count(work).await == 0).await;
    }
}

pub async fn judge(round: &Round<'_>, records: &Records) {
    let Records { witnessed, of_tenants, editions, erased, documents } = records;
    outside::collect(round);
    let admin = round.app.with_key(ADMIN);

    let editions = agents::judge(round, &admin, editions).await;
    for owner in round.owners {
        // An end user's own export leaves out the model's requests.
        let key = if owner.claims.is_some() { ADMIN } else { &owner.key };
        let export = Export::parse(&round.app.with_key(key).get(Export::path(&owner.name)).await);
        let witnessed = Vec::from_iter(witnessed.iter().filter(|run| run.owner == owner.name));
        check_clients(round, &export, &witnessed);
        threads::check_messages(round, &export, &witnessed);
        threads::check_titles(round, &export, &witnessed);
        memory::check(round, &export);
        export.check_files(round);
        workspaces::check(round, &admin, &export).await;
        summaries::check(round, &export);
        owners::check_ledger(round, &admin, &owner.name, &owners::logged_usage(&export.runs)).await;
        if owner.has_quota {
            let top_level = export.runs.iter().filter(|logged| logged.run["parent_run_id"].is_null());
            let times = owners::times_at_active_runs(top_level.map(|logged| &logged.events));
            round.tally.checked("times that active_runs was reached", times);
        }
        check_runs(round, &admin, &editions, &export).await;
    }
    for (tenant, witnessed) in round.tenants.iter().zip(of_tenants) {
        let export = Export::parse(&admin.get(format!("/v1/tenants/{}/export", tenant.name)).await);
        let witnessed = Vec::from_iter(witnessed);
        check_clients(round, &export, &witnessed);
        threads::check_messages(round, &export, &witnessed);
        tenants::check_sums(round, tenant, &export).await;
        check_runs(round, &admin, &editions, &export).await;
    }
    erasure::judge(round, &admin, erased).await;
    credentials::count(round);
    hooks::judge(round).await;
    Box::pin(dumps::judge(round, &admin)).await;
    indexing::judge(round, &admin, documents).await;
    let calls = &round.outside.borrow().calls.by_run;
    assert!(calls.is_empty(), "calls of runs that no owner has: {calls:#?}");
}

async fn check_runs(round: &Round<'_>, admin: &Client, editions: &Editions, export: &Export) {
    let checks = export.runs.iter().map(async |logged| {
        count(round, logged);
        tools::check(round, logged);
        deferred::check(round, logged);
        webhooks::check(round, logged);
        hooks::check(round, logged);
        requests::check(round, admin, editions, logged).await;
    });
    stream::iter(checks).buffer_unordered(4).count().await;
}

/// The runs are those that the clients asked for, and each client saw what is stored.
fn check_clients(round: &Round, export: &Export, witnessed: &[&Witnessed]) {
    let logs: HashMap<_, _> = export.runs.iter().map(|logged| (text(&logged.run["id"]), logged)).collect();
    let is_asked_for = |run: &Value| {
        let is_top = run["parent_run_id"].is_null() && run["schedule_id"].is_null();
        is_top && !["steer", "hush"].contains(&task_of(&run["input"]).0)
    };
    let stored = BTreeSet::from_iter(logs.iter().filter(|it| is_asked_for(&it.1.run)).map(|it| *it.0));
    let asked_for = BTreeSet::from_iter(witnessed.iter().map(|run| run.run.as_str()));
    assert_eq!(stored.symmetric_difference(&asked_for).next(), None, "a run was lost or doubled");

    for run in witnessed {
        let logged = logs[run.run.as_str()];
        check_ending(run, logged);
        tasks::check(round, run, logged);
        assert!(run.is_replay || logged.run["context"] == run.context, "the context of {}", logged.run);
        for (id, (seq, hash)) in &run.read {
            let (events, mut stored) = (&logs[id.as_str()].events, DefaultHasher::new());
            events.iter().for_each(|event| run.kept_of(event.clone()).hash(&mut stored));
            assert_eq!(hash.finish(), stored.finish(), "a client read {seq} events, and not {events:#?}");
            round.tally.checked("events that clients read", events.len());
        }
        for child in logged.events.iter().filter_map(|event| event["child_run_id"].as_str()) {
            assert_eq!(run.read.contains_key(child), run.with_subagents, "the sub-agent of {}", run.run);
            round.tally.checked("streams of sub-agents", run.with_subagents.into());
        }
        if let Some(shown) = &run.shown {
            // Chat Completions puts an empty line between two iterations' texts.
            assert_eq!(shown.replace('\n', ""), logged.events.text(), "the answer of {}", run.run);
        }
        let has_deployed = round.outside.borrow().calls.made.contains(&("deploy".into(), run.token.clone()));
        assert!(!(run.denies && has_deployed), "run {} deployed without leave", run.run);
        round.tally.checked("runs of end users", run.owner.starts_with("jwt:").into());
        round.tally.checked("runs that were read across a failover", run.was_read_across_a_failover().into());
        round.tally.checked("replays", run.is_replay.into());
    }
}

fn check_ending(witnessed: &Witnessed, Logged { run, events, .. }: &Logged) {
    match text(&run["status"]) {
        "completed" if run["stop_reason"] == "content_filter" => assert_eq!(events.text(), "", "{run}"),
        "completed" if !events.of("execution_steered").is_empty() => {
            assert_contains(text(&run["output"]), &workload::answer(""))
        }
        "completed" => assert!(events.text().ends_with(&workload::answer(&witnessed.token)), "{run}"),
        "cancelled" => assert!(witnessed.cancelled, "nobody cancelled {run}"),
        _ => assert_eq!(run["error"]["error_type"], "crashed", "{run}"),
    }
}

/// Counts the events that the audit is about to hold to the promises.
fn count(Round { tally, .. }: &Round, Logged { events, .. }: &Logged) {
    tally.checked("events", events.len());
    for event in events {
        match text(&event["kind"]) {
            "execution_complete" => tally.note(format!("run {}", text(&event["status"]))),
            "llm_retry" => tally.note("model call retried"),
            "tool_error" if event["code"] == "denied" => tally.checked("denied calls", 1),
            "tool_error" => tally.note(format!("tool_error {}", text(&event["code"]))),
            "execution_resumed" => tally.checked(format!("resumes after {}", text(&event["reason"])), 1),
            "execution_paused" => tally.checked("pauses", 1),
            "execution_steered" => tally.checked("steered messages that joined a run", 1),
            "subagent_paused" if event["pending_actions"][0].is_object() => {
                tally.checked("pauses of sub-agents", 1)
            }
            "prune_end" => tally.checked("prunes", 1),
            _ => {}
        }
    }
}
