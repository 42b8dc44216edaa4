//! Each pause and end of a run is one webhook, which may be delivered again unchanged.

use std::{
    collections::{BTreeMap, HashMap},
    sync::atomic::{AtomicU64, Ordering},
};

use super::{Round, erasure, export::Logged, requests::hash};
use crate::support::*;

/// By run and `webhook-id`: the type, and the hashes of the body and of what an erasure leaves of it.
#[derive(Default)]
pub struct Deliveries(HashMap<String, HashMap<String, (String, [u64; 2])>>);

impl Deliveries {
    pub fn record(&mut self, request: &Request) {
        let run = &request.json["data"];
        let lasting = ["id", "status", "stop_reason", "ended_at"].map(|field| &run[field]);
        // An erasure changes the order of an object's fields.
        let usage = run["usage"].as_object().map(BTreeMap::from_iter);
        let lasting = json!([request.json["timestamp"], lasting, usage]).to_string();
        let (kind, hashes) = (text(&request.json["type"]), [hash(&request.body), hash(lasting.as_bytes())]);
        let of_run = self.0.entry(id(run)).or_default();
        let first =
            of_run.entry(request.header("webhook-id").unwrap().into()).or_insert((kind.into(), hashes));

        // A repeat that comes after its owner's erasure has lost the run's text.
        let is_erased = text(&run["owner"]).starts_with(erasure::VISITOR) && run["output"].is_null();
        let compared = usize::from(is_erased);
        assert!(
            first.0 == kind && first.1[compared] == hashes[compared],
            "a webhook changed when repeated: {request:?}"
        );
    }
}

pub fn script(app: &App) {
    let requests = AtomicU64::new(1);
    app.tools.on("/hook", move |_| match requests.fetch_add(1, Ordering::Relaxed) % 20 {
        0 => Reply::status(500),
        _ => Reply::status(204),
    });
}

pub async fn until_delivered(db: &Database) {
    // Spares the round the 30 s for which a lost node's deliveries wait.
    db.execute("UPDATE runwire.webhook_deliveries SET due_at = now()").await;
    eventually("the last webhooks", async || db.count("runwire.webhook_deliveries").await == 0).await;
}

pub fn check(round: &Round, Logged { run, events, .. }: &Logged) {
    let delivered = round.outside.borrow_mut().deliveries.0.remove(text(&run["id"])).unwrap_or_default();
    let mut delivered = Vec::from_iter(delivered.into_values().map(|(kind, _)| kind));
    let mut due = vec!["run.paused".to_owned(); events.of("execution_paused").len()];
    due.push(format!("run.{}", text(&run["status"])));
    delivered.sort();
    due.sort();
    assert_eq!(delivered, due, "the webhooks of {run}");
    round.tally.checked("webhooks", due.len());
}
