//! The owners, their quota of active runs, and their usage.

use std::collections::BTreeMap;

use super::{Round, credentials, export::Logged};
use crate::{
    auth::issuer::{Key, now},
    support::*,
};

pub const ADMIN: &str = "admin-key-0123456789abcdef";
/// The owners take turns in groups, so that no export grows with the round.
const GROUP: usize = 7;
const RUNS_PER_GROUP: u64 = 2000;
pub const ACTIVE_RUNS: i32 = 4;

pub struct Owner {
    pub name: String,
    pub key: String,
    pub has_quota: bool,
    /// The context of every run, for a caller who may send none. An end user's comes from the JWT in `key`.
    pub claims: Option<Value>,
}

pub fn enough_for(runs: u64, issuer: &Key) -> Vec<Owner> {
    let owner = |number| {
        let (name, has_quota) = (format!("owner{number}"), number % GROUP == 0);
        if number % GROUP != 2 {
            return Owner { name, key: format!("the-key-of-owner-{number:08}"), has_quota, claims: None };
        }
        let key = issuer.sign(None, json!({"sub": name, "customer": name, "exp": now() + 86_400}));
        Owner { name: format!("jwt:{name}"), key, has_quota, claims: Some(json!({"customer": name})) }
    };
    let groups = runs.div_ceil(RUNS_PER_GROUP).max(1) as usize;
    (0..groups * GROUP + 1).map(owner).collect()
}

/// The last owner has a quota and is in no group, so the clients leave it alone.
pub fn reserved<'a>(round: &Round<'a>) -> &'a Owner {
    round.owners.last().unwrap()
}

pub fn current<'a>(round: &Round<'a>) -> &'a [Owner] {
    round.owners.chunks_exact(GROUP).cycle().nth((round.runs.begun.get() / RUNS_PER_GROUP) as usize).unwrap()
}

pub async fn enrol(app: &App, owners: &[Owner]) {
    for Owner { name, key, has_quota, .. } in owners {
        credentials::store(&app.with_key(key), name).await;
        if *has_quota {
            let quota = json!({"active_runs": ACTIVE_RUNS});
            app.with_key(ADMIN).put(format!("/v1/owners/{name}/quota"), quota).await.expect(200);
        }
    }
}

/// Counts how often the logs of an owner's top-level runs reach its `active_runs`, and fails if they pass it.
///
/// A run that pauses, defers or finds no node to serve it gives up its place, and has one again by its next iteration.
/// Ending a run takes no place. The nodes share a clock.
///
/// A new run dates its first events before the commit that gives it its place, so a run counts from the event after its
/// first call.
pub fn times_at_active_runs<'a>(logs: impl Iterator<Item = &'a Vec<Value>>) -> usize {
    let is_break = |it: &Value| match text(&it["kind"]) {
        "execution_resumed" => it["reason"] == "action",
        "warning" => text(&it["message"]).starts_with("no running node"),
        kind => kind == "tool_deferred",
    };
    let change = |event: &Value, by: i32| (text(&event["time"]).to_owned(), by, event["run_id"].to_string());
    let mut changes = Vec::new();
    for events in logs {
        if events.last().is_some_and(|end| end["status"] == "completed") {
            for stretch in events.split(is_break) {
                let is_call = |it: &&Value| ["llm_request", "remote_start"].contains(&text(&it["kind"]));
                if let Some(first) = stretch.iter().skip_while(|it| !is_call(it)).nth(1) {
                    changes.extend([change(first, 1), change(stretch.last().unwrap(), -1)]);
                }
            }
        }
    }
    changes.sort();
    let mut active = 0;
    let mut times = 0;
    for (index, (_, change, _)) in changes.iter().enumerate() {
        active += change;
        assert!(
            active <= ACTIVE_RUNS,
            "active_runs was passed: {:?}",
            &changes[index.saturating_sub(20)..=index]
        );
        times += usize::from(active == ACTIVE_RUNS);
    }
    times
}

/// By agent and model: the calls, those that are not estimated, three counts of tokens, and the cost in millionths of a dollar.
pub type Usage = BTreeMap<(String, String), [u64; 6]>;

fn add(usage: &mut Usage, agent: &Value, figures: &Value) {
    let [prompt, completion, total] =
        ["prompt_tokens", "completion_tokens", "total_tokens"].map(|it| figures[it].as_u64().unwrap());
    let cost = (figures["cost_usd"].as_f64().unwrap_or(0.0) * 1e6).round() as u64;
    let calls = figures["calls"].as_u64().unwrap_or(1);
    let estimated = figures["estimated_calls"].as_u64().unwrap_or((figures["estimated"] == true).into());
    let more = [calls, calls - estimated, prompt, completion, total, cost];
    let sums = usage.entry((text(agent).into(), text(&figures["model"]).into())).or_default();
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}

pub fn logged_usage<'a>(runs: impl IntoIterator<Item = &'a Logged>) -> Usage {
    let mut usage = Usage::new();
    for logged in runs {
        logged.events.of("usage").iter().for_each(|event| add(&mut usage, &logged.run["agent"], event));
    }
    usage
}

pub async fn ledger(admin: &Client, owner: &str) -> Usage {
    usage_seen_by(&admin.with_header("runwire-owner", owner)).await
}

pub async fn usage_seen_by(client: &Client) -> Usage {
    let mut ledger = Usage::new();
    for row in client.list("/v1/usage?group_by=agent,model").await {
        add(&mut ledger, &row["agent"], &row);
    }
    ledger
}

pub async fn check_ledger(round: &Round<'_>, admin: &Client, owner: &str, logged: &Usage) {
    assert_eq!(
        ledger(admin, owner).await,
        *logged,
        "the ledger of {owner}, and the sums of its usage events"
    );
    round.tally.checked("usage events", logged.values().map(|sums| sums[0] as usize).sum());
}
