//! Threads under faults: each holds its messages once, is found by a search, and gets its title.

use std::collections::{BTreeSet, HashMap};

use super::{Round, clients::Witnessed, export::Export, hooks, user::User, workload};
use crate::support::*;

/// A replay's fork is found too.
pub async fn search(user: &mut User<'_>, thread: &str) {
    let stored = user.insist(|node| node.get(format!("/v1/threads/{thread}"))).await.expect(200);
    let Some((_, token)) = stored["preview"].as_str().and_then(|it| it.split_once(' ')) else { return };
    let found = user.insist(|node| node.get(format!("/v1/threads?q={token}"))).await.expect(200);
    let hits = found["data"].as_array().unwrap().iter().filter(|it| it["id"] == thread);
    assert_eq!(hits.count(), 1, "the search for {stored} gave {found}");
    user.round.tally.checked("searches", 1);
}

pub fn check_messages(round: &Round, export: &Export, witnessed: &[&Witnessed]) {
    let mut copies = HashMap::<_, usize>::new();
    for message in export.of("message").iter().filter(|it| it["role"] == "user") {
        *copies.entry((text(&message["thread_id"]), text(&message["content"]).trim())).or_default() += 1;
    }
    let started = export.runs.iter().filter(|it| !it.events.of("execution_start").is_empty());
    let started = BTreeSet::from_iter(started.map(|it| id(&it.run)));
    for run in witnessed.iter().filter(|run| !run.is_replay) {
        let count = |content: &str| copies.get(&(run.thread.as_str(), content)).copied().unwrap_or(0);
        assert_eq!(
            count(&hooks::cleaned(&run.input())),
            usize::from(started.contains(&run.run)),
            "the input of {}",
            run.run
        );
        assert_eq!(count(&workload::steering(&run.token)), usize::from(run.steered), "steering {}", run.run);
        round.tally.checked("steered messages", run.steered.into());
    }
}

/// At most one title is written for a thread, and it is given.
pub fn check_titles(round: &Round, export: &Export, witnessed: &[&Witnessed]) {
    let runs = || export.runs.iter().map(|logged| &logged.run);
    let thread_of: HashMap<_, _> = runs().map(|run| (&run["id"], text(&run["thread_id"]))).collect();
    let mut written = HashMap::<_, Vec<_>>::new();
    for run in runs().filter(|run| run["model"] == "mock/namer" && run["status"] == "completed") {
        written.entry(thread_of[&run["parent_run_id"]]).or_default().push(&run["output"]);
    }
    let threads =
        BTreeSet::from_iter(witnessed.iter().filter(|it| !it.is_replay).map(|it| it.thread.as_str()));
    for thread in export.of("thread").iter().filter(|thread| threads.contains(text(&thread["id"]))) {
        let titles = written.remove(text(&thread["id"])).unwrap_or_default();
        let is_given = titles.contains(&&thread["title"]) || titles.is_empty() && thread["title"].is_null();
        assert!(is_given, "{titles:?} were written for {thread}");
        round.tally.checked("titles", titles.len());
        assert!(titles.len() <= 1, "{titles:?} were written for {thread}");
    }
}
