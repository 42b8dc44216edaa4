//! Workspaces under faults: each holds exactly the writes that its thread's results announce.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use futures_util::{StreamExt, stream};

use super::{
    Round, commands,
    export::{Export, Logged},
    workload::{file_content, task_of},
};
use crate::{support::*, workspace};

pub const TASK: (&str, &str) = ("write", "scribe");
pub const AGENT: &str = "[agents.scribe]\nworkspace = true\n";

const DRAFT: &str = "draft";
/// It holds the text that it replaces, so a second edit would show.
const EDITED: &str = "draft, edited";

/// Each path with its content.
pub type Files = BTreeMap<String, String>;

pub fn calls(chat: Chat, token: &str) -> Chat {
    chat.call("write_file", json!({"path": token, "content": DRAFT}))
        .call("edit_file", json!({"path": token, "old_text": DRAFT, "new_text": EDITED}))
        .call("write_file", json!({"path": format!("outputs/{token}"), "content": file_content(token)}))
}

pub async fn check(round: &Round<'_>, admin: &Client, export: &Export) {
    let has_workspace = BTreeSet::from_iter(export.of("workspace").iter().map(|it| text(&it["thread_id"])));
    let compare = async |(thread, announced): (&str, Files)| {
        if has_workspace.contains(thread) || !announced.is_empty() {
            assert_eq!(stored(admin, thread).await, announced, "the workspace of {thread}");
            round.tally.checked("files of workspaces", announced.len());
        }
    };
    stream::iter(announced(round, export)).for_each_concurrent(4, compare).await;
    check_outputs(round, export);
}

/// By thread.
fn announced<'a>(round: &Round, export: &'a Export) -> HashMap<&'a str, Files> {
    let mut threads = HashMap::<&str, Files>::new();
    let mut before_run = HashMap::<&str, Files>::new();
    let replays = export.runs.iter().filter(|logged| logged.run["replay_of"].is_string());
    let forks = BTreeSet::from_iter(replays.map(|logged| text(&logged.run["thread_id"])));
    let mut runs = Vec::from_iter(&export.runs);
    runs.sort_by_key(|logged| (forks.contains(text(&logged.run["thread_id"])), logged.run["turn"].as_u64()));
    for logged in runs {
        let files = threads.entry(text(&logged.run["thread_id"])).or_default();
        if let Some(original) = logged.run["replay_of"].as_str() {
            *files = before_run[original].clone();
        }
        before_run.insert(text(&logged.run["id"]), files.clone());
        apply(logged, files);
        commands::apply(round, logged, files);
    }
    threads
}

fn apply(Logged { run, events, .. }: &Logged, files: &mut Files) {
    let is_of_a_file_tool =
        |event: &&Value| event["tool_name"] == "write_file" || event["tool_name"] == "edit_file";
    for event in events.iter().filter(is_of_a_file_tool) {
        if event["kind"] == "tool_error" {
            assert!(run["status"] != "completed", "a file tool fails only when its run is stopped: {event}");
        } else if event["kind"] == "tool_result" {
            let path = text(&event["result"]).rsplit(' ').next().unwrap();
            let content = match path.strip_prefix("outputs/") {
                Some(token) => file_content(token),
                None if event["tool_name"] == "edit_file" => EDITED.into(),
                None => DRAFT.into(),
            };
            files.insert(path.into(), content);
        }
    }
}

/// Attachments are left out, since no result announces them.
async fn stored(admin: &Client, thread: &str) -> Files {
    let mut files = Files::new();
    for path in workspace::paths(admin, thread).await.as_array().unwrap().iter().map(text) {
        if !path.starts_with("uploads/") {
            files.insert(path.into(), workspace::read(admin, thread, path).await);
        }
    }
    files
}

/// Each write of an output has made one file, which its log announces. The export's own check has their bytes.
fn check_outputs(round: &Round, export: &Export) {
    let (mut tokens, mut announced) = (BTreeSet::new(), BTreeSet::new());
    for Logged { run, events, .. } in export.runs.iter().filter(|logged| logged.run["agent"] == TASK.1) {
        let results = events.of("tool_result").into_iter().map(|event| text(&event["result"]));
        let written = results.filter(|result| result.contains("outputs/")).count();
        assert_eq!(events.of("file_created").len(), written, "the outputs of {run}");
        announced.extend(events.of("file_created").iter().map(|event| id(&event["file"])));
        if let ("write", token) = task_of(&run["input"]) {
            tokens.insert(token);
        }
    }
    let stored = export.of("file").iter().filter(|file| tokens.contains(text(&file["filename"])));
    assert_eq!(BTreeSet::from_iter(stored.map(id)), announced, "the files that were made from outputs");
    round.tally.checked("outputs of workspaces", announced.len());
}
