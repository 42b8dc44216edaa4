//! Owners who spend a quota of tokens, take their export and are erased with a run under way.

use fastrand::Rng;

use super::{
    Round,
    clients::{Witnessed, follow},
    export::Export,
    owners::{self, Usage},
    user::{User, despite_faults},
    workload::file_content,
};
use crate::{files::upload, support::*};

/// What these owners' names start with.
pub const VISITOR: &str = "visitor";

pub struct Erased {
    owner: String,
    ids: Vec<String>,
    usage: Usage,
}

pub async fn come_and_go(round: &Round<'_>, random: Rng) -> Vec<Erased> {
    let (mut admin, mut erased) = (User::new(round, random), Vec::new());
    while round.goes_on() {
        let owner = format!("{VISITOR}{}", erased.len());
        let path = format!("/v1/owners/{owner}");
        admin
            .insist(|node| node.put(format!("{path}/quota"), json!({"tokens_per_day": 1_000_000})))
            .await
            .expect(200);
        visit(&mut admin, &owner).await;

        let export = Export::parse(&admin.insist(|node| node.get(Export::path(&owner))).await);
        export.check_files(round);
        assert_eq!((export.runs.len(), export.of("memory").len()), (2, 1), "the export of {owner}");
        let erasing = async { while admin.insist(|node| node.delete(&path)).await.status != 204 {} };
        despite_faults("an erasure", erasing).await;
        erased.push(Erased { owner, ids: export.ids(), usage: owners::logged_usage(&export.runs) });
    }
    erased
}

async fn visit(admin: &mut User<'_>, owner: &str) {
    let acting = |node: &Client| node.with_header("runwire-owner", owner);
    let content = file_content(owner);
    admin.insist(|node| upload(&acting(node), owner, "text/plain", content.as_bytes())).await.expect(201);
    admin.insist(|node| acting(node).post("/v1/memories", json!({"text": owner}))).await;

    // On a thread that exists, so that a late copy of the request finds nothing after the erasure.
    let start = async |admin: &mut User<'_>, task: &str| {
        let thread =
            admin.insist(|node| acting(node).post("/v1/threads", json!({"external_id": task}))).await;
        let body = json!({"input": format!("{task} {owner}"), "agent": "helper", "background": true});
        admin.create(&format!("/v1/threads/{}/runs", id(&thread.json())), body).await
    };
    start(admin, "hang").await.expect(202);
    let mut run = Witnessed { run: id(&start(admin, "talk").await.expect(202)), ..Witnessed::default() };
    follow(admin, &mut run, None, None).await;
    let run = admin.insist(|node| node.get(format!("/v1/runs/{}", run.run))).await.expect(200);
    if run["status"] == "completed" {
        let quota = format!("/v1/owners/{owner}/quota");
        admin.insist(|node| node.put(&quota, json!({"tokens_per_day": 1}))).await.expect(200);
        start(admin, "talk").await.error(429, "quota_exceeded");
        admin.round.tally.checked("runs that a spent quota refused", 1);
    }
}

/// Nothing of the export is left but its usage. A late copy of a request may have made something new.
pub async fn judge(round: &Round<'_>, admin: &Client, erased: &[Erased]) {
    for Erased { owner, ids, usage } in erased {
        let left = Export::parse(&admin.get(Export::path(owner)).await).ids();
        assert!(left.iter().all(|id| !ids.contains(id)), "{owner} was erased, and has {left:?}");
        // The call that the erasure has cut off adds an estimate.
        let ledger = owners::ledger(admin, owner).await;
        for (key, logged) in usage {
            let kept = ledger[key];
            assert!(
                kept[1] == logged[1] && kept.iter().zip(logged).all(|(a, b)| a >= b),
                "{owner}: {kept:?}, {logged:?}"
            );
        }
    }
    round.tally.checked("exports and erasures", erased.len());
}
