//! Schedules that fire during the faults, and what must be true of them afterwards.

use fastrand::Rng;
use tokio::time::sleep;

use super::{Round, user::User, workload};
use crate::{
    schedules::{RARELY, fired, in_seconds},
    support::*,
};

const RECURRING: usize = 4;
/// Shorter than some runs take under faults, so that some firings are skipped.
const PACE: Duration = Duration::from_millis(700);

pub struct Planned {
    id: String,
    token: String,
    /// How many of its times have come.
    times: u64,
}

/// Adds single times, and makes the recurring schedules' times come, until the round is over.
pub async fn plan(round: &Round<'_>, random: Rng) -> Vec<Planned> {
    let (mut user, mut planned) = (User::new(round, random), Vec::<Planned>::new());
    while round.goes_on() || planned.len() <= RECURRING {
        let (number, token) = (planned.len(), format!("s{}", planned.len()));
        let is_recurring = number < RECURRING;
        let mut body = match is_recurring {
            true => json!({"cron": RARELY, "run": {"input": format!("talk {token}")}}),
            false => json!({"at": in_seconds(1), "run": {"input": format!("tools {token}")}}),
        };
        user.sign_in(number);
        if number % 2 == 0 {
            let thread = user.insist(|node| node.post("/v1/threads", json!({"external_id": token}))).await;
            body["thread_id"] = thread.json()["id"].clone();
        }
        let created = user.create("/v1/schedules", body).await;
        // Its time may have passed before any node answered.
        if !created.text().contains("is in the past") {
            planned.push(Planned { id: id(&created.expect(201)), token, times: (!is_recurring).into() });
        }

        sleep(PACE).await;
        let _postgres = round.postgres.read().await;
        let make_due = "UPDATE runwire.schedules SET next_run_at = now() WHERE cron IS NOT NULL AND next_run_at > now() RETURNING id";
        let due = round.app.db.column(make_due).await;
        planned
            .iter_mut()
            .filter(|schedule| due.contains(&schedule.id))
            .for_each(|schedule| schedule.times += 1);
    }
    planned
}

/// Each time has fired once, and has started one run or been skipped for the one before.
pub async fn judge(round: &Round<'_>, node: &Client, planned: &[Planned]) {
    assert_eq!(
        round.app.db.count("runwire.schedules").await,
        planned.len(),
        "a repeated request made a second schedule"
    );
    for Planned { id: schedule_id, token, times } in planned {
        let schedule = fired(node, &format!("/v1/schedules/{schedule_id}"), *times).await;
        let mut runs = node.list(format!("/v1/runs?schedule_id={schedule_id}")).await;
        if let Some(latest) = runs.first_mut() {
            *latest = node.wait(&id(latest)).await;
        }
        let skips = times - runs.len() as u64;
        assert_eq!(
            schedule["firings"],
            json!({"started": runs.len(), "skipped": skips, "failed": 0}),
            "{schedule}"
        );
        assert_eq!(runs.is_empty(), *times == 0, "{schedule}");
        for pair in runs.windows(2) {
            assert!(
                text(&pair[1]["ended_at"]) <= text(&pair[0]["created_at"]),
                "two firings overlapped: {pair:?}"
            );
        }
        for run in &runs {
            assert!(
                run["output"] == workload::answer(token) || run["error"]["error_type"] == "crashed",
                "{run}"
            );
        }
        round.tally.checked("firings of schedules", *times as usize);
    }
}
