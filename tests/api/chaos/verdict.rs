//! What must be true once the faults have stopped, beyond the audit that every scenario gets.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use futures_util::{StreamExt, stream};

use super::{Round, clients::Witnessed, memory, workload};
use crate::support::*;

pub(super) async fn judge(round: &Round<'_>, witnessed: Vec<Witnessed>) {
    let app = round.app;
    for site in &round.sites {
        eventually("the node to be ready", async || site.node.get("/readyz").await.status == 200).await;
    }
    let unfinished = async || app.db.count("runwire.runs WHERE ended_at IS NULL").await;
    eventually("the last steering messages", async || app.db.count("runwire.steering").await == 0).await;
    eventually("the last sub-agents to end", async || unfinished().await == 0).await;
    let mut asked_for = 0;
    for thread in witnessed.iter().map(|run| &run.thread).collect::<BTreeSet<_>>() {
        let runs = round.sites[0].node.list(format!("/v1/threads/{thread}/runs")).await;
        asked_for += runs.iter().filter(|run| !text(&run["input"]).starts_with("steer ")).count();
    }
    assert_eq!(asked_for, witnessed.len(), "a repeated request made a second run");

    let mut calls: HashMap<String, Vec<Request>> = HashMap::new();
    for call in app.tools.requests() {
        calls.entry(text(&call.json["token"]).into()).or_default().push(call);
    }
    let mut tally = BTreeMap::<String, usize>::new();
    for (run, site) in witnessed.iter().zip(round.sites.iter().cycle()) {
        let mut stored = site.node.follow(&run.run).await;
        let events = stored.finish().await;
        assert!(
            run.frames == stored.raw(),
            "the client of {} saw:\n{}\nstored:\n{}",
            run.run,
            run.frames,
            stored.raw()
        );
        check_ending(run, &events, &site.node.get_run(&run.run).await);
        check_calls(run, &events, calls.get(&run.token).map_or(&[], Vec::as_slice));
        check_steering(run, &site.node).await;
        check_family(run, &events, &site.node).await;
        events.iter().filter_map(label).for_each(|label| *tally.entry(label).or_default() += 1);
    }

    memory::check(&round.sites[0].node, &witnessed).await;

    let threads: BTreeSet<_> = witnessed.iter().map(|run| &run.thread).collect();
    let last_words = threads.iter().zip(round.sites.iter().cycle()).map(async |(thread, site)| {
        let run = site.node.run_on(thread, json!({"input": "talk last", "on_busy": "reject"})).await;
        assert_eq!(run["status"], "completed", "{run}");
    });
    stream::iter(last_words).buffer_unordered(16).count().await;

    println!(
        "{} faults, {} runs on {} threads: {tally:#?}",
        round.faults.begun.get(),
        witnessed.len(),
        threads.len()
    );
    for needed in ["paused", "pruned", "delegated", "steered", "sub-agent paused"] {
        assert!(tally.contains_key(needed), "no run {needed}; the round is too short");
    }
}

fn check_ending(witnessed: &Witnessed, events: &[Value], run: &Value) {
    match text(&run["status"]) {
        "completed" if !events.of("execution_steered").is_empty() => {
            assert_contains(text(&run["output"]), &workload::answer(""))
        }
        "completed" => assert!(events.text().ends_with(&workload::answer(&witnessed.token)), "{run}"),
        "cancelled" => assert!(witnessed.cancelled, "nobody cancelled {run}"),
        _ => assert_eq!(run["error"]["error_type"], "crashed", "{run}"),
    }
}

async fn check_steering(run: &Witnessed, node: &Client) {
    let messages = node.messages(&run.thread).await;
    let count = messages.iter().filter(|it| it["content"] == workload::steering(&run.token)).count();
    assert_eq!(count, usize::from(run.steered), "the steering message of {}", run.run);
}

/// The stream with sub-agents has the run's own events, and each of its children's.
async fn check_family(run: &Witnessed, events: &[Value], node: &Client) {
    for child in events.iter().filter_map(|event| event["child_run_id"].as_str()) {
        let mut family = node.get(format!("/v1/runs/{}/events?subagents=true", run.run)).stream().await;
        let (theirs, own): (Vec<_>, Vec<_>) =
            family.finish().await.into_iter().partition(|it| it["run_id"] == child);
        assert!(own == events && theirs == node.events(child).await, "the family of {}", run.run);
    }
}

/// `calls` are those that reached a tool from this run or its sub-agent.
fn check_calls(run: &Witnessed, events: &[Value], calls: &[Request]) {
    let to = |path: &'static str| calls.iter().filter(move |call| call.path == path);
    assert!(to("/charge").count() <= 1, "run {} charged twice: {calls:#?}\n{}", run.run, run.frames);
    assert!(to("/deploy").count() <= usize::from(!run.denied), "run {} deployed without leave", run.run);
    let keys: BTreeSet<_> = to("/lookup").map(|call| call.header("idempotency-key").unwrap()).collect();
    assert!(keys.len() <= 1, "run {} repeated a call under another key", run.run);

    for call in calls.iter().filter(|call| call.header("runwire-run-id") == Some(&run.run)) {
        let announced = events.of("tool_executing").iter().any(|event| event["tool_name"] == call.path[1..]);
        assert!(announced, "run {} called {} off the record", run.run, call.path);
    }
    for result in events.of("tool_result").into_iter().filter(|result| result["tool_name"] != "helper") {
        if memory::TOOLS.contains(&text(&result["tool_name"])) {
            continue;
        }
        assert_eq!(result["result"], format!("/{} {}", text(&result["tool_name"]), run.token));
    }
}

/// What the round's summary counts.
fn label(event: &Value) -> Option<String> {
    Some(match text(&event["kind"]) {
        "execution_complete" => text(&event["status"]).into(),
        "execution_resumed" => format!("resumed after {}", text(&event["reason"])),
        "tool_error" => format!("tool_error {}", text(&event["code"])),
        "llm_retry" => "retried".into(),
        "execution_paused" => "paused".into(),
        "execution_steered" => "steered".into(),
        "subagent_paused" => "sub-agent paused".into(),
        "prune_end" => "pruned".into(),
        "tool_executing" if event["child_run_id"].is_string() => "delegated".into(),
        _ => return None,
    })
}
