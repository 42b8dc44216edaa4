//! Loads on a database that is not on loopback: what a turn costs in round trips to it.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use futures_util::{StreamExt, TryStreamExt, stream};
use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};
use sqlx::{Connection, PgConnection};
use tokio::time::sleep;
use uuid::Uuid;

use crate::{
    Figures,
    client::{json_of, median_of, middle, millis_since, send_all, tally},
    conversation::{Answer, Conversation, Protocol},
    node::{ADMIN_KEY, Node},
    proxy::Proxy,
    rig::{Database, Rig},
};

struct Pace {
    /// Enough for each of the pool's connections to have planned a case's statements.
    warm_up: usize,
    samples: usize,
    /// Before each sample. It keeps one run's end from the next one's start.
    pause: Duration,
}

const BUSY: Pace = Pace { warm_up: 40, samples: 9, pause: Duration::from_millis(60) };
const IDLE: Pace = Pace { warm_up: 0, samples: 5, pause: Duration::from_secs(2) };
const LOOPING: Pace = Pace { warm_up: 8, samples: 3, ..BUSY };

pub async fn round_trips(rig: &Rig, millis: usize) -> Result<Figures> {
    let database = rig.database().await?;
    let proxy = Proxy::start(&database.url)?;
    let settings = format!("tools.echo.url = '{}/echo'\nagents.caller.tools = ['echo']", rig.provider.url);
    let node = &rig.node_in(&[("DATABASE_URL", &proxy.url)], &settings).await?;
    let mut meter = Meter::new(proxy, Duration::from_millis(millis as u64)).await?;

    let first_token = async |request| Ok(Answer::to(request).await?.first_token_ms);
    let plain = json!({"input": "1 0"});
    let runs = format!("{}/runs", node.new_thread(&json!({})).await?);
    meter.measure_from_the_start(async || first_token(node.post(&runs, &plain)).await).await?;
    meter.measure("a first turn", BUSY, async || first_token(node.post("/v1/runs", &plain)).await).await?;
    meter.measure("a later turn", BUSY, async || first_token(node.post(&runs, &plain)).await).await?;

    for (name, protocol) in [
        ("a later turn by AI SDK", Protocol::AiSdk),
        ("the same with one message", Protocol::AiSdkMessage),
        ("a later chat completion", Protocol::Completions),
        ("a later response", Protocol::Responses),
    ] {
        let mut conversation = Conversation::new(node, protocol);
        meter.measure(name, BUSY, async || conversation.say("1 0").await).await?;
    }

    let iteration = async || tool_iteration(rig, node, "caller").await;
    meter.measure("a tool iteration", LOOPING, iteration).await?;

    // These come last, since every run asks about its quota once any owner has one.
    let runs = customers_thread(node, &database).await?;
    let with_everything = async || {
        let request = node.post(&runs, &json!({"input": "1 0", "agent": "acme"}));
        first_token(request.header("idempotency-key", Uuid::new_v4().to_string())).await
    };
    meter.measure("a later turn with everything", BUSY, with_everything).await?;
    meter.measure("the same after 2 s of idleness", IDLE, with_everything).await?;
    meter.measure("a tool iteration with quotas", LOOPING, iteration).await?;
    Ok(meter.figures)
}

/// The same turn and iteration on a server without hooks, for an agent without those of its server, and for one with a
/// hook on every point.
pub async fn hooks(rig: &Rig, millis: usize) -> Result<Figures> {
    let url = &rig.provider.url;
    let plain = format!("tools.echo.url = '{url}/echo'\nagents.plain.tools = ['echo']");
    let with_hook = format!(
        "{plain}
         hooks.all = {{ url = '{url}/allow', on = ['input', 'tool_call', 'tool_result', 'output'] }}
         agents.checked = {{ tools = ['echo'], hooks = ['all'] }}"
    );
    let cases = [
        ("on a server without hooks", &plain, "plain"),
        ("of an agent without hooks", &with_hook, "plain"),
        ("with a hook on every point", &with_hook, "checked"),
    ];
    let mut figures = Vec::new();
    for (name, settings, agent) in cases {
        let database = rig.database().await?;
        let proxy = Proxy::start(&database.url)?;
        let node = &rig.node_in(&[("DATABASE_URL", &proxy.url)], settings).await?;
        let mut meter = Meter::new(proxy, Duration::from_millis(millis as u64)).await?;

        let runs = format!("{}/runs", node.new_thread(&json!({})).await?);
        let turn = json!({"input": "1 0", "agent": agent});
        let first_token = async || Ok(Answer::to(node.post(&runs, &turn)).await?.first_token_ms);
        meter.measure(&format!("a later turn {name}"), BUSY, first_token).await?;
        meter.figures.push(("  the same on loopback, ms", median_of(101, first_token).await?));
        meter.measure("  a tool iteration", LOOPING, async || tool_iteration(rig, node, agent).await).await?;
        figures.extend(meter.figures.into_iter().skip(1));
    }
    Ok(figures)
}

/// From the end of one answer to the next request, in milliseconds.
async fn tool_iteration(rig: &Rig, node: &Node, agent: &str) -> Result<f64> {
    // The model takes its time, so the commits that came before its answer are out of the way.
    let calls = json!({"input": "call echo 5 1 50", "agent": agent, "model": "mock/metered"});
    rig.provider.take_turnarounds();
    ensure!(tally(node.post("/v1/runs", &calls).send().await?).await?.completed, "the run failed");
    let turnarounds = rig.provider.take_turnarounds();
    ensure!(turnarounds.len() == 5, "{} iterations followed the first", turnarounds.len());
    Ok(middle(turnarounds))
}

/// A run by a tenant's key, with the tenant's own agent and quota: alone on the server, and among that many tenants.
pub async fn tenants(rig: &Rig, tenants: usize) -> Result<Figures> {
    let database = rig.database().await?;
    let proxy = Proxy::start(&database.url)?;
    let node = &rig.node_in(&[("DATABASE_URL", &proxy.url), ADMIN_KEY], "").await?;
    let mut meter = Meter::new(proxy, Duration::from_millis(20)).await?;
    let quota = json!({"active_runs": 100, "stored_bytes": 1_000_000_000});
    let agent = json!({"instructions": "Be brief."});
    let put = |path: &str, body: &Value| node.request(Method::PUT, path).json(body);
    let add_tenant = async |number: usize| {
        let inside = |request: RequestBuilder| request.header("runwire-tenant", number);
        json_of(put(&format!("/v1/tenants/{number}"), &json!({}))).await?;
        json_of(put(&format!("/v1/tenants/{number}/quota"), &quota)).await?;
        json_of(inside(put("/v1/agents/default", &agent))).await?;
        json_of(inside(node.post("/v1/keys", &json!({"owner": "backend"})))).await
    };

    json_of(put("/v1/owners/default/quota", &quota)).await?;
    json_of(put("/v1/agents/stored", &agent)).await?;
    let outside = json!({"input": "1 0", "agent": "stored"});
    let first_token = async |request| Ok(Answer::to(request).await?.first_token_ms);
    let run = async || first_token(node.post("/v1/runs", &outside)).await;
    meter.measure("with a stored agent and a quota, and no tenant", BUSY, run).await?;
    meter.figures.push(("  the same on loopback, ms", median_of(101, run).await?));

    let key = add_tenant(0).await?["key"].as_str().unwrap_or_default().to_owned();
    let run = async || first_token(node.post("/v1/runs", &json!({"input": "1 0"})).bearer_auth(&key)).await;
    meter.measure("in the only tenant", BUSY, run).await?;
    meter.figures.push(("  the same on loopback, ms", median_of(101, run).await?));

    let add_all = stream::iter(1..tenants).map(add_tenant).buffer_unordered(4).try_for_each(async |_| Ok(()));
    let ((), growth) = node.growth_during(add_all).await?;
    meter.measure("among all the tenants", BUSY, run).await?;
    meter.figures.push(("  the same on loopback, ms", median_of(101, run).await?));
    meter.figures.push(("memory for a tenant and its key, KiB", growth / tenants as f64));
    Ok(meter.figures)
}

/// Sets up an agent by API with memory and a known window, an owner with notes and all three quotas, and a
/// thread with parked tool results. Returns the path of that thread's runs.
async fn customers_thread(node: &Node, database: &Database) -> Result<String> {
    let agent =
        json!({"model": "mock/metered", "instructions": "Be brief.", "memory": true, "tools": ["echo"]});
    json_of(node.request(Method::PUT, "/v1/agents/acme").json(&agent)).await?;
    let quota = json!({"tokens_per_day": 1_000_000_000, "cost_usd_per_month": 1000, "active_runs": 10});
    json_of(node.request(Method::PUT, "/v1/owners/default/quota").json(&quota)).await?;
    let note = |n| node.post("/v1/memories", &json!({"text": format!("Has placed order {n}.")}));
    send_all((0..20).map(note)).await?;

    let exchange = |n| {
        let id = format!("call_{n}");
        [
            json!({"role": "user", "content": "Look it up."}),
            json!({"role": "assistant", "content": "", "tool_calls": [{"id": id, "name": "echo", "arguments": {}}]}),
            json!({"role": "tool", "tool_call_id": id, "content": "word ".repeat(1200)}),
            json!({"role": "assistant", "content": "Here it is."}),
        ]
    };
    let messages: Value = (0..6).flat_map(exchange).collect();
    let runs = format!("{}/runs", node.new_thread(&json!({"messages": messages})).await?);
    Answer::to(node.post(&runs, &json!({"input": "1 0", "agent": "acme"}))).await?;
    let parked = "SELECT count(*) FROM runwire.threads t, runwire.messages_of(t.id) WHERE parked AND tool_call_id IS NOT NULL";
    ensure!(database.figure(parked).await? > 0.0, "no tool result was parked");
    Ok(runs)
}

/// Times a case without the delay and with it.
struct Meter {
    proxy: Proxy,
    delay: Duration,
    /// What the delay adds to `SELECT 1`, in milliseconds.
    round_trip: f64,
    figures: Figures,
}

impl Meter {
    async fn new(proxy: Proxy, delay: Duration) -> Result<Self> {
        let mut connection = PgConnection::connect(&proxy.url).await?;
        let mut select = async || {
            let start = Instant::now();
            sqlx::raw_sql("SELECT 1").execute(&mut connection).await?;
            Ok(millis_since(start))
        };
        let near = median_of(41, &mut select).await?;
        proxy.set_round_trip(delay);
        let round_trip = median_of(41, &mut select).await? - near;
        proxy.set_round_trip(Duration::ZERO);
        Ok(Self { proxy, delay, round_trip, figures: vec![("the measured round trip, ms", round_trip)] })
    }

    /// For a node that has served no run. A turn cannot have taken more round trips than fit in its time.
    async fn measure_from_the_start(&mut self, mut turn: impl AsyncFnMut() -> Result<f64>) -> Result<()> {
        const DELAY: Duration = Duration::from_millis(100);
        self.proxy.set_round_trip(DELAY);
        let mut slowest = 0_f64;
        for _ in 0..25 {
            sleep(DELAY * 2).await;
            slowest = slowest.max(turn().await?);
        }
        self.proxy.set_round_trip(Duration::ZERO);
        let round_trips = (slowest / DELAY.as_millis() as f64).floor();
        self.figures.push(("the most round trips in a new node's first 25 turns", round_trips));
        Ok(())
    }

    async fn measure(
        &mut self,
        name: &str,
        Pace { warm_up, samples, pause }: Pace,
        mut case: impl AsyncFnMut() -> Result<f64>,
    ) -> Result<()> {
        for _ in 0..warm_up {
            case().await?;
        }
        let mut paced = async || {
            sleep(pause).await;
            case().await
        };
        let near = median_of(samples, &mut paced).await?;
        self.proxy.set_round_trip(self.delay);
        let far = median_of(samples, &mut paced).await?;
        self.proxy.set_round_trip(Duration::ZERO);
        self.figures.push((format!("{name}, ms").leak(), far));
        self.figures.push(("  in round trips", (far - near) / self.round_trip));
        Ok(())
    }
}
