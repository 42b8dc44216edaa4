//! The deferred tool's workers, which post to any node. A result that was accepted is the call's.

use std::collections::{HashMap, VecDeque};

use fastrand::Rng;
use tokio::time::sleep;

use super::{Round, export::Logged, sites::PUBLIC_URL, user::User};
use crate::support::*;

#[derive(Default)]
pub struct Jobs {
    waiting: VecDeque<Request>,
    /// By run: the status that answered the result, once there is one.
    receipts: HashMap<String, Option<u16>>,
}

impl Jobs {
    pub fn record(&mut self, request: &Request) {
        if request.header("runwire-callback").is_some() {
            self.receipts.insert(request.header("runwire-run-id").unwrap().into(), None);
            self.waiting.push_back(request.clone());
        }
    }

    pub fn are_done(&self) -> bool {
        self.receipts.values().all(Option::is_some)
    }
}

/// Never ends.
pub async fn work(round: &Round<'_>, random: Rng) {
    let mut user = User::new(round, random);
    loop {
        sleep(Duration::from_millis(user.random.u64(20..300))).await;
        let Some(job) = round.outside.borrow_mut().jobs.waiting.pop_front() else { continue };
        let callback = job.header("runwire-callback").unwrap().strip_prefix(PUBLIC_URL).unwrap();
        let result = json!({"result": format!("/export {}", text(&job.json["token"]))});
        user.insist(|node| node.post(callback, json!({"progress": 1}))).await;
        let receipt = user.insist(|node| node.post(callback, result.clone())).await;
        assert!([200, 409].contains(&receipt.status), "{}", receipt.text());
        let run = job.header("runwire-run-id").unwrap().into();
        round.outside.borrow_mut().jobs.receipts.insert(run, Some(receipt.status));
    }
}

pub fn check(round: &Round, Logged { run, events, .. }: &Logged) {
    let Some(&receipt) = round.outside.borrow().jobs.receipts.get(text(&run["id"])) else { return };
    let (is_accepted, has_result) = (receipt == Some(200), !events.of("tool_result").is_empty());
    // A cancel or a failure may come between the receipt and the result's event.
    let was_overtaken = is_accepted && run["status"] != "completed";
    assert!(is_accepted == has_result || was_overtaken, "a callback got {receipt:?}, in {events:#?}");
    round.tally.checked("deferred results", usize::from(has_result));
}
