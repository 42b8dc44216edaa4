//! Brings about a case for every check, so that even a short round leaves none to chance.
//!
//! A fault can spoil any attempt, so each is repeated until its case has come about. The round waits for them.

use fastrand::Rng;
use tokio::time::{sleep, timeout};

use super::{
    Round,
    clients::{self, Witnessed},
    commands, dumps, failover,
    faults::{self, SharedFault, SiteFault},
    hooks,
    owners::{self, ACTIVE_RUNS},
    summaries, tally,
    user::{RETRY_DELAY, User, despite_faults},
    workload::LINGER,
    workspaces,
};
use crate::support::*;

const LINGERING: (&str, &str) = ("linger", "default");
const DRONING: (&str, &str) = ("drone", "helper");

/// What is done beside reading the run and answering its pauses.
#[derive(Clone, Copy, Debug)]
enum Twist {
    None,
    Deny,
    Steer,
    Replay,
    /// The fault strikes the run's node in the middle of the model's answer.
    Strike(SiteFault),
    /// The sandbox is lost once the command has begun.
    LoseSandbox,
    /// Postgres fails over while the client reads the model's answer. The run is then cancelled.
    FailOver,
}

/// What shows that a case has come about.
enum Sign {
    /// An event with these fields.
    Event(Value),
    /// This holds of the run and its events.
    Holds(fn(&Witnessed, &[Value]) -> bool),
}

/// A task with its agent.
struct Case {
    task: (&'static str, &'static str),
    twist: Twist,
    sign: Sign,
}

fn case(task: (&'static str, &'static str), twist: Twist, event: Value) -> Case {
    Case { task, twist, sign: Sign::Event(event) }
}

fn case_where(
    task: (&'static str, &'static str),
    twist: Twist,
    holds: fn(&Witnessed, &[Value]) -> bool,
) -> Case {
    Case { task, twist, sign: Sign::Holds(holds) }
}

/// There are more of these than owners, who take one each in turn. So an end user has one too.
fn cases_side_by_side(round: &Round) -> Vec<Case> {
    let completed = json!({"kind": "execution_complete", "status": "completed"});
    let result_of = |tool: &str| json!({"kind": "tool_result", "tool_name": tool});
    let mut cases = vec![
        case(("read", "default"), Twist::None, completed.clone()),
        case(("talk", "remote"), Twist::None, completed.clone()),
        case(("tools", "default"), Twist::Replay, completed),
        case(("post", "clerk"), Twist::None, result_of("books__post")),
        case(("contacts", "clerk"), Twist::None, result_of("contacts")),
        case(("locate", "clerk"), Twist::None, result_of("locate")),
        case(("defer", "clerk"), Twist::None, result_of("export")),
        case(("remember", "default"), Twist::None, result_of("forget")),
        case(("approval", "tenant"), Twist::Deny, json!({"kind": "tool_error", "code": "denied"})),
        case(("escalate", "default"), Twist::None, json!({"kind": "subagent_paused"})),
        case_where(("ramble", "default"), Twist::None, |_, events| summaries::has_one(events)),
        case(LINGERING, Twist::Steer, json!({"kind": "execution_steered"})),
        case(workspaces::TASK, Twist::None, json!({"kind": "file_created"})),
        case_where(hooks::TASK, Twist::None, |_, events| hooks::has_every_verdict(events)),
        case(
            hooks::BLOCKED_TASK,
            Twist::None,
            json!({"kind": "hook_result", "point": "output", "action": "block"}),
        ),
    ];
    if round.sandbox.is_some() {
        cases.push(case_where(commands::SLOW_TASK, Twist::LoseSandbox, |_, events| {
            commands::was_begun_again(events)
        }));
    }
    if !round.tally.skips(failover::CHECKS) {
        cases.push(case_where(DRONING, Twist::FailOver, |run, _| run.was_read_across_a_failover()));
    }
    cases
}

fn cases_with_a_fault() -> [Case; 2] {
    let resumed = |reason: &str| json!({"kind": "execution_resumed", "reason": reason});
    [
        case(LINGERING, Twist::Strike(SiteFault::Drain), resumed("handover")),
        case(LINGERING, Twist::Strike(SiteFault::Kill), resumed("recovery")),
    ]
}

/// Returns the runs that it took, which are judged like any client's.
pub async fn bring_about(round: &Round<'_>, mut random: Rng) -> Vec<Witnessed> {
    let mut user_of = |owner: usize| {
        let mut user = User::new(round, random.fork());
        user.sign_in(owner);
        user
    };
    let mut without_quota = user_of(1);
    let mut with_quota = without_quota.fork();
    with_quota.sign_in_as(owners::reserved(round));
    let side_by_side = cases_side_by_side(round).into_iter().enumerate().map(|(owner, case)| {
        let mut user = user_of(owner);
        async move { repeat_until_seen(&mut user, &case).await }
    });
    // Each of these reserves a site. They take turns, so that the saboteurs always find one to strike.
    let in_turn = async {
        let mut runs = reach_active_runs(&mut with_quota).await;
        for case in cases_with_a_fault() {
            runs.extend(repeat_until_seen(&mut without_quota, &case).await);
        }
        runs
    };
    let (side_by_side, in_turn) = tokio::join!(together(side_by_side), in_turn);

    while !round.tally.skips(dumps::CHECKS) && !dumps::has_ended_runs(round).await {
        faults::strike_shared(round, SharedFault::Dump, Duration::ZERO).await;
    }
    for what in tally::DURING_THE_FAULTS {
        let counted = async {
            while !round.tally.has(what) {
                sleep(RETRY_DELAY).await;
            }
        };
        despite_faults(what, counted).await;
    }
    println!("every check has a case after {:.0?}", round.start.elapsed());
    round.has_every_case.set(true);
    side_by_side.into_iter().flatten().chain(in_turn).collect()
}

/// All attempts are on one thread, which a prune needs.
async fn repeat_until_seen(user: &mut User<'_>, case: &Case) -> Vec<Witnessed> {
    let thread = clients::new_thread(user).await;
    let mut runs = Vec::new();
    let attempts = async {
        loop {
            let run = attempt(user, &thread, case).await;
            let events = events_of(user, &run).await;
            let is_seen = match &case.sign {
                Sign::Event(fields) => events.iter().any(|event| has_fields(event, fields)),
                Sign::Holds(holds) => holds(&run, &events),
            };
            if is_seen && matches!(case.twist, Twist::Replay) {
                runs.push(clients::replay(user, &run).await);
            }
            runs.push(run);
            if is_seen {
                break;
            }
        }
    };
    let what = format!("the case of {:?} with {:?}", case.task, case.twist);
    despite_faults(&what, attempts).await;
    println!("{what} took {} run(s), until {:.0?}", runs.len(), user.round.start.elapsed());
    runs
}

async fn attempt(user: &mut User<'_>, thread: &str, case: &Case) -> Witnessed {
    let denies = matches!(case.twist, Twist::Deny);
    let mut run =
        Witnessed { denies, with_subagents: true, compact: true, ..Witnessed::new(user, case.task) };
    match case.twist {
        Twist::Strike(fault) => start_and_strike(user, thread, &mut run, fault).await,
        _ => clients::start(user, thread, &mut run).await,
    }
    if matches!(case.twist, Twist::Steer) {
        until_lingering(user.round, &run).await;
        clients::steer(user, &mut run).await;
    }
    run.cancelled = matches!(case.twist, Twist::FailOver);
    let strike = Box::pin(strike_beside(user.fork(), run.run.clone(), case.twist));
    tokio::join!(clients::follow(user, &mut run, None, None), strike);
    run
}

/// The twists that strike while the run's own client reads it.
async fn strike_beside(mut user: User<'_>, run: String, twist: Twist) {
    let round = user.round;
    match twist {
        Twist::LoseSandbox => {
            clients::until_event(&mut user, &run, "tool_progress").await;
            faults::strike_shared(round, SharedFault::LoseSandbox, Duration::ZERO).await;
        }
        Twist::FailOver => {
            clients::until_event(&mut user, &run, "llm_stream_chunk").await;
            let before = round.failovers.done.get();
            // This does nothing until a standby is ready, which a saboteur may take first.
            while round.failovers.done.get() == before {
                faults::strike_shared(round, SharedFault::Failover, Duration::from_secs(2)).await;
                sleep(RETRY_DELAY).await;
            }
            user.insist(|node| node.post(format!("/v1/runs/{run}/cancel"), json!({}))).await.expect(200);
        }
        _ => {}
    }
}

/// A run starts on the node that was asked for it, if that node has a free slot.
async fn start_and_strike(user: &mut User<'_>, thread: &str, run: &mut Witnessed, fault: SiteFault) {
    let round = user.round;
    let index = faults::reserve_site(round, &mut user.random);
    user.only_site = Some(index);
    clients::start(user, thread, run).await;
    user.only_site = None;
    until_lingering(round, run).await;
    faults::strike_site(round, fault, index, Duration::ZERO).await;
}

/// Waits until the model has been asked, but not for a run that another fault holds up.
async fn until_lingering(round: &Round<'_>, run: &Witnessed) {
    let asked = eventually("a model call", async || round.outside.borrow().lingering.contains(&run.token));
    let _ = timeout(LINGER, asked).await;
}

async fn events_of(user: &mut User<'_>, run: &Witnessed) -> Vec<Value> {
    let stream = user.insist(|node| node.get(format!("/v1/runs/{}/events", run.run))).await.text();
    let lines = stream.lines().filter_map(|line| line.strip_prefix("data:"));
    lines.map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn has_fields(event: &Value, fields: &Value) -> bool {
    fields.as_object().unwrap().iter().all(|(name, value)| event[name] == *value)
}

/// Starts more slow runs at once than the owner's quota allows, on a node that the saboteurs leave alone.
async fn reach_active_runs(user: &mut User<'_>) -> Vec<Witnessed> {
    let round = user.round;
    let mut runs = Vec::new();
    let attempts = async {
        loop {
            let index = faults::reserve_site(round, &mut user.random);
            user.only_site = Some(index);
            let attempt = together((0..=ACTIVE_RUNS).map(|_| linger_on_new_thread(user.fork()))).await;
            faults::release_site(round, index);
            let (witnessed, logs): (Vec<_>, Vec<_>) = attempt.into_iter().unzip();
            runs.extend(witnessed);
            if owners::times_at_active_runs(logs.iter()) > 0 {
                break;
            }
        }
    };
    despite_faults("active_runs to be reached", attempts).await;
    runs
}

async fn linger_on_new_thread(mut user: User<'_>) -> (Witnessed, Vec<Value>) {
    let thread = clients::new_thread(&mut user).await;
    let mut run = Witnessed::new(&mut user, LINGERING);
    clients::start(&mut user, &thread, &mut run).await;
    clients::follow(&mut user, &mut run, None, None).await;
    let events = events_of(&mut user, &run).await;
    (run, events)
}
