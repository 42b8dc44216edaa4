//! What the providers, tools and other servers around the nodes were sent, kept small.

use std::collections::HashSet;

use fastrand::Rng;
use tokio::time::sleep;

use super::{
    Round, credentials::Refreshes, deferred, hooks, requests, tools::Calls, webhooks::Deliveries, workload,
};
use crate::support::*;

#[derive(Default)]
pub struct Outside {
    /// The hash of each request to a model.
    pub prompts: HashSet<u64>,
    /// The tokens of the runs that have asked a model to `linger`.
    pub lingering: HashSet<String>,
    pub calls: Calls,
    pub jobs: deferred::Jobs,
    pub refreshes: Refreshes,
    pub deliveries: Deliveries,
}

/// Never ends.
pub async fn serve(round: &Round<'_>, mut random: Rng) {
    let collecting = async {
        loop {
            collect(round);
            sleep(Duration::from_millis(20)).await;
        }
    };
    tokio::join!(collecting, together((0..8).map(|_| deferred::work(round, random.fork()))));
}

pub fn collect(round: &Round) {
    let mut outside = round.outside.borrow_mut();
    for request in round.app.provider.take_requests() {
        hooks::check_request(&request);
        outside.prompts.insert(requests::hash(&request.body));
        if let ("linger", token) = workload::asked(&request) {
            outside.lingering.insert(token.into());
        }
        if let Some(node) = request.header("x-node") {
            round.tally.checked(format!("model calls by a {node} node"), 1);
        }
    }
    for request in round.app.tools.take_requests() {
        if request.path == "/guard" {
            continue;
        }
        hooks::check_request(&request);
        match request.path.as_str() {
            "/hook" => outside.deliveries.record(&request),
            "/jwks" => {}
            "/mcp" => outside.calls.record_mcp(&request),
            "/token" => outside.refreshes.record(&request),
            _ => outside.calls.record(&request),
        }
        outside.jobs.record(&request);
    }
}
