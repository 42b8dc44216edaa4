//! Conversations through Runwire's own API, and what each client saw of its runs.

use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hash},
};

use fastrand::Rng;
use tokio::time::{sleep, timeout};

use super::{
    Round, agents, hooks,
    protocols::{self, PROTOCOLS},
    tasks::Told,
    threads,
    user::{RETRY_DELAY, User, despite_faults},
    workload::{self, file_content, steering},
};
use crate::{files::upload, support::*};

/// One run, as its client experienced it.
#[derive(Default)]
pub struct Witnessed {
    pub owner: String,
    pub agent: &'static str,
    pub task: &'static str,
    pub token: String,
    pub context: Value,
    pub run: String,
    pub thread: String,
    /// For the run, and each sub-agent that was followed: the last `seq` and a hash of the events.
    pub read: HashMap<String, (u64, DefaultHasher)>,
    /// The answer that another protocol gave.
    pub shown: Option<String>,
    /// The result that MCP or A2A gave.
    pub told: Option<Told>,
    /// How many failovers there had been when the first event was read, and when the last was.
    pub failovers: Option<[u64; 2]>,
    pub is_replay: bool,
    pub with_subagents: bool,
    pub compact: bool,
    pub denies: bool,
    pub cancelled: bool,
    pub steered: bool,
}

impl Witnessed {
    pub fn new(user: &mut User, (task, agent): (&'static str, &'static str)) -> Self {
        // All of one length, so that a search for one finds no other.
        let token = format!("r{:07}", user.round.runs.next());
        user.round.tally.note(format!("task {task}, agent {agent}"));
        Self {
            owner: user.owner.clone(),
            agent,
            task,
            context: user.context(&token),
            token,
            denies: user.random.u8(..3) == 0,
            ..Self::default()
        }
    }

    pub fn input(&self) -> String {
        format!("{} {}", self.task, self.token)
    }

    pub fn was_read_across_a_failover(&self) -> bool {
        self.failovers.is_some_and(|[first, last]| first < last)
    }

    /// What this client is sure to be sent of an event. A compact stream repeats a result only if it was resumed there.
    pub fn kept_of(&self, mut event: Value) -> Value {
        if self.compact && event["message"]["role"] == "tool" {
            (event["message"]["content"], event["message"]["parts"]) = Default::default();
        }
        // End users and tenants get plain words in place of a provider's.
        let is_of_the_pruner = |message: &str| {
            ["the curator failed", "the summary failed"].iter().any(|it| message.starts_with(it))
        };
        match text(&event["kind"]) {
            "llm_retry" => event["reason"] = Value::Null,
            "warning" if is_of_the_pruner(text(&event["message"])) => event["message"] = Value::Null,
            "execution_error" => (event["message"], event["traceback"]) = Default::default(),
            _ => {}
        }
        event
    }
}

/// Holds conversations until the round is over. One client in four speaks another protocol.
pub async fn converse(round: &Round<'_>, index: usize, random: Rng) -> Vec<Witnessed> {
    let (mut user, mut witnessed) = (User::new(round, random), Vec::new());
    while round.goes_on() {
        if round.runs_are_ahead() {
            sleep(RETRY_DELAY * user.random.u32(1..20)).await;
            continue;
        }
        user.sign_in(index);
        let runs = match PROTOCOLS.get(index % (4 * PROTOCOLS.len())) {
            Some(protocol) => protocols::converse(&mut user, *protocol).await,
            None => use_thread(&mut user).await,
        };
        threads::search(&mut user, &runs[0].thread).await;
        witnessed.extend(runs);
    }
    witnessed
}

pub async fn new_thread(user: &mut User<'_>) -> String {
    id(&user.create("/v1/threads", json!({})).await.expect(201))
}

async fn use_thread(user: &mut User<'_>) -> Vec<Witnessed> {
    let thread = new_thread(user).await;
    let tasks = workload::tasks(user.round);
    let mut witnessed = Vec::new();
    while witnessed.is_empty() || witnessed.len() < 5 && user.round.goes_on() {
        // A second run has to queue behind the first.
        let mut runs = Vec::new();
        for _ in 0..user.random.usize(1..=2) {
            let task = tasks[user.round.runs.begun.get() as usize % tasks.len()];
            let with_subagents = user.random.bool();
            let compact = user.random.u8(..4) == 0;
            let mut run = Witnessed { with_subagents, compact, ..Witnessed::new(user, task) };
            start(user, &thread, &mut run).await;
            runs.push(run);
        }
        for run in &mut runs {
            let cancel_at = (user.random.u8(..8) == 0).then(|| user.random.u64(1..20));
            let steer_at = (user.random.u8(..4) == 0).then(|| user.random.u64(4..20));
            follow(user, run, cancel_at, steer_at).await;
        }
        // An end user may replay only an agent's latest version.
        let is_outdated = user.claims.is_some() && runs[0].agent == agents::NAME;
        if user.random.u8(..8) == 0 && !runs[0].agent.starts_with("remote") && !is_outdated {
            runs.push(replay(user, &runs[0]).await);
        }
        witnessed.extend(runs);
    }
    witnessed
}

pub async fn start(user: &mut User<'_>, thread: &str, run: &mut Witnessed) {
    let mut input = json!(run.input());
    if run.task == "read" {
        let content = file_content(&run.token);
        let file = user.insist(|node| upload(node, &run.token, "text/plain", content.as_bytes())).await;
        input = json!([{"type": "file", "file_id": id(&file.expect(201))}, {"type": "text", "text": input}]);
    }
    if run.task == hooks::BLOCKED_TASK.0 {
        hooks::send_blocked_input(user, thread).await;
    }
    let context = user.claims.is_none().then_some(&run.context);
    let body = json!({"input": input, "agent": run.agent, "context": context, "background": true});
    run.run = id(&user.create(&format!("/v1/threads/{thread}/runs"), body).await.expect(202));
    run.thread = thread.into();
}

pub async fn replay(user: &mut User<'_>, original: &Witnessed) -> Witnessed {
    let path = format!("/v1/runs/{}/replay", original.run);
    let created = user.create(&path, json!({"background": true})).await.expect(202);
    let mut run = Witnessed {
        owner: original.owner.clone(),
        token: original.token.clone(),
        run: id(&created),
        thread: text(&created["thread_id"]).into(),
        is_replay: true,
        ..Witnessed::default()
    };
    follow(user, &mut run, None, None).await;
    run
}

/// Reads the run to its end, answers its pause or its sub-agent's, and cancels or steers it at that `seq`.
pub async fn follow(user: &mut User<'_>, run: &mut Witnessed, cancel_at: Option<u64>, steer_at: Option<u64>) {
    let (path, what) = (format!("/v1/runs/{}", run.run), format!("run {} to end", run.run));
    let mut cursor = "0".to_owned();
    let reading = async {
        loop {
            let options = format!("subagents={}&compact={}", run.with_subagents, run.compact);
            let request = user.any_node().get(format!("{path}/events?{options}"));
            match timeout(user.patience, request.header("last-event-id", &cursor).try_stream()).await {
                Ok(Ok(Ok(stream))) => {
                    let differs = run.compact || user.claims.is_some();
                    let mut stream = if differs { stream.unaudited() } else { stream };
                    while let Ok(Some(event)) = timeout(user.patience, stream.next()).await {
                        cursor = stream.last_id().unwrap();
                        let failovers = user.round.failovers.done.get();
                        run.failovers.get_or_insert([failovers; 2])[1] = failovers;
                        let is_shortened =
                            event["message"]["role"] == "tool" && event["message"]["content"] == "";
                        user.round
                            .tally
                            .checked("results that a compact stream sent once", is_shortened.into());
                        let event = run.kept_of(event);
                        let (seq, hash) = run.read.entry(text(&event["run_id"]).into()).or_default();
                        *seq += 1;
                        assert_eq!(event["seq"], *seq, "an event was lost or doubled before {event}");
                        event.hash(hash);
                        let seq = Some(*seq);
                        if event["run_id"] != run.run {
                            continue;
                        } else if seq == cancel_at {
                            run.cancelled = true;
                            user.insist(|node| node.post(format!("{path}/cancel"), json!({})))
                                .await
                                .expect(200);
                        } else if seq == steer_at {
                            steer(user, run).await;
                        }
                        if event["pending_actions"][0].is_object() && !run.cancelled {
                            answer(user, run, &event["pending_actions"][0]).await;
                        }
                    }
                }
                Ok(Ok(Err(response))) => return drop(response.expect(204)),
                _ => {}
            }
            sleep(RETRY_DELAY).await;
        }
    };
    despite_faults(&what, reading).await
}

/// Reads the run, beside its own client, until it has an event of this kind or has ended.
pub async fn until_event(user: &mut User<'_>, run: &str, kind: &str) {
    loop {
        let request = user.any_node().get(format!("/v1/runs/{run}/events"));
        if let Ok(Ok(Ok(stream))) = timeout(user.patience, request.try_stream()).await {
            let mut stream = stream.unaudited();
            while let Ok(Some(event)) = timeout(user.patience, stream.next()).await {
                if event["kind"] == kind || event["kind"] == "execution_complete" {
                    return;
                }
            }
        }
        sleep(RETRY_DELAY).await;
    }
}

/// The message may come too late for this run, and then joins the next or becomes one.
pub async fn steer(user: &mut User<'_>, run: &mut Witnessed) {
    let body = json!({"input": steering(&run.token), "on_busy": "steer", "background": true});
    user.create(&format!("/v1/threads/{}/runs", run.thread), body).await.expect(202);
    run.steered = true;
}

async fn answer(user: &mut User<'_>, run: &Witnessed, pending: &Value) {
    let action = match text(&pending["type"]) {
        "client_tool" => {
            json!({"tool_call_id": pending["tool_call_id"], "result": format!("/locate {}", run.token)})
        }
        _ => json!({"tool_call_id": pending["tool_call_id"], "approved": !run.denies}),
    };
    let (path, body) = (format!("/v1/runs/{}/actions", run.run), json!({"actions": [action]}));
    let response = user.insist(|node| node.post(&path, body.clone())).await;
    // An earlier attempt may have been stored without our hearing of it.
    assert!([200, 202, 409].contains(&response.status), "{}", response.text());
}
