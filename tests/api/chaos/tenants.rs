//! Two tenants that use the same names for everything. Neither sees the other's data, and each one's sums add up.

use fastrand::Rng;
use tokio::time::sleep;

use super::{
    Round,
    clients::{self, Witnessed},
    export::Export,
    owners::{self, ADMIN, Owner},
    user::{RETRY_DELAY, User},
};
use crate::support::*;

/// Each tenant has an agent of its own by this name.
pub const AGENT: &str = "desk";
const USERS: [&str; 2] = ["ann", "bob"];
const RUNS_PER_THREAD: usize = 4;

pub struct Tenant {
    pub name: &'static str,
    admin: Owner,
    users: Vec<Owner>,
}

pub fn instructions(tenant: &str) -> String {
    format!("You serve {tenant}")
}

pub async fn enrol(app: &App) -> Vec<Tenant> {
    let operator = app.with_key(ADMIN);
    let enrol = async |name: &'static str| {
        let tools = ["charge", "lookup", "deploy"];
        operator.put(format!("/v1/tenants/{name}"), json!({"tools": tools})).await.expect(200);
        let inside = operator.with_header("runwire-tenant", name);
        let agent = json!({"instructions": instructions(name), "tools": tools});
        inside.put(format!("/v1/agents/{AGENT}"), agent).await.expect(200);
        let with_key = async |owner: &str, admin: bool| {
            let made = inside.post("/v1/keys", json!({"owner": owner, "admin": admin})).await.expect(201);
            // No caller of a tenant may send a context.
            Owner {
                name: owner.into(),
                key: text(&made["key"]).into(),
                has_quota: false,
                claims: Some(Value::Null),
            }
        };
        let users = together(USERS.map(|name| with_key(name, false))).await;
        Tenant { name, admin: with_key("lead", true).await, users }
    };
    together(["acme", "globex"].map(enrol)).await
}

/// Returns each tenant's runs.
pub async fn work(round: &Round<'_>, mut random: Rng) -> Vec<Vec<Witnessed>> {
    let of_tenant = |(tenant, neighbour)| {
        let users = (0..USERS.len()).map(|index| converse(round, random.fork(), tenant, neighbour, index));
        together(Vec::from_iter(users))
    };
    let [first, second] = &round.tenants[..] else { unreachable!() };
    let by_user = together([(first, second), (second, first)].map(of_tenant)).await;
    by_user.into_iter().map(|runs| runs.into_iter().flatten().collect()).collect()
}

/// The user's namesake in the other tenant sends the same external ids and idempotency keys.
async fn converse<'a>(
    round: &'a Round<'a>,
    random: Rng,
    tenant: &'a Tenant,
    neighbour: &'a Tenant,
    index: usize,
) -> Vec<Witnessed> {
    let (mut user, mut witnessed) = (User::new(round, random), Vec::new());
    while round.goes_on() || witnessed.is_empty() {
        if round.runs_are_ahead() && !witnessed.is_empty() {
            sleep(RETRY_DELAY * user.random.u32(1..8)).await;
            continue;
        }
        user.sign_in_as(&tenant.users[index]);
        let named = json!({"external_id": format!("chat-{}", witnessed.len() / RUNS_PER_THREAD)});
        let thread = user.insist(|node| node.post("/v1/threads", named.clone())).await.json();
        assert_eq!(thread["tenant"], tenant.name, "{thread}");

        let task = user.random.choice(["talk", "tools", "approval"]).unwrap();
        let mut run = Witnessed { thread: id(&thread), ..Witnessed::new(&mut user, (task, AGENT)) };
        let body = json!({"input": run.input(), "agent": AGENT, "background": true});
        let (path, key) = (format!("/v1/threads/{}/runs", run.thread), witnessed.len().to_string());
        let created =
            user.insist(|node| node.post(&path, body.clone()).header("idempotency-key", &key)).await;
        run.run = id(&created.expect(202));

        let mut stranger = user.fork();
        let is_admin = stranger.random.bool();
        stranger.sign_in_as(if is_admin { &neighbour.admin } else { &neighbour.users[index] });
        let paths = [
            format!("/v1/runs/{}", run.run),
            format!("/v1/runs/{}/events", run.run),
            format!("/v1/threads/{}/messages", run.thread),
        ];
        tokio::join!(
            clients::follow(&mut user, &mut run, None, None),
            look_over(&mut stranger, neighbour, &paths)
        );
        witnessed.push(run);
    }
    witnessed
}

/// A caller of `own` tenant finds nothing at the other's `paths`, and nothing of the other's in its lists.
async fn look_over(stranger: &mut User<'_>, own: &Tenant, paths: &[String]) {
    for path in paths {
        let mut response = stranger.insist(|node| node.get(path)).await;
        // On a stream's route, this is what a node says in place of a 503.
        while response.text().trim() == "retry: 1000" {
            sleep(RETRY_DELAY).await;
            response = stranger.insist(|node| node.get(path)).await;
        }
        response.error(404, "not_found");
    }
    for list in ["/v1/runs", "/v1/threads"] {
        let page = stranger.insist(|node| node.get(list)).await.expect(200);
        let foreign = page["data"].as_array().unwrap().iter().find(|item| item["tenant"] != own.name);
        assert_eq!(foreign, None, "in a list of {}", own.name);
    }
    stranger.round.tally.checked("looks at another tenant's run", 1);
}

/// The ledgers of the tenant and of each of its users equal its logs, and the operator sees the same total.
pub async fn check_sums(round: &Round<'_>, tenant: &Tenant, export: &Export) {
    let admin = round.app.with_key(&tenant.admin.key);
    for Owner { name, .. } in &tenant.users {
        let runs = export.runs.iter().filter(|logged| logged.run["owner"] == *name);
        owners::check_ledger(round, &admin, name, &owners::logged_usage(runs)).await;
    }
    let logged = owners::logged_usage(&export.runs);
    assert_eq!(owners::usage_seen_by(&admin).await, logged, "the ledger of {}", tenant.name);

    let totals = round.app.with_key(ADMIN).list("/v1/usage?group_by=tenant").await;
    let total = totals.iter().find(|row| row["tenant"] == tenant.name).expect("the tenant has usage");
    let tokens = export.runs.iter().filter_map(|logged| logged.run["usage"]["total_tokens"].as_u64());
    assert_eq!(total["total_tokens"], tokens.sum::<u64>(), "the total of {}", tenant.name);
    round.tally.checked("sums of a tenant", 1);
}
