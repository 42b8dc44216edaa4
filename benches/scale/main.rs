//! How cost grows: each load at its usual size and at ten times that. `README.md` has the
//! method and the current figures.
//!
//!     cargo bench [-- LOAD…]
//!
//! It runs the real binary on a Postgres of its own, under `prlimit`, and reads `/proc`. So it needs Linux.

mod agents;
mod attachments;
mod chats;
mod client;
mod conversation;
mod debugging;
mod distance;
mod history;
mod knowledge;
mod node;
mod nodes;
mod overload;
mod owners;
mod provider;
mod proxy;
mod queue;
mod readers;
mod rig;
mod runs;
mod sandbox;
mod schedules;
mod tools;
mod waiting;

use anyhow::{Context, Result};
use futures_util::{FutureExt, future::LocalBoxFuture};
use nix::sys::resource::{Resource, getrlimit, setrlimit};

use self::{
    overload::{database, fan_out, memory, unread},
    rig::Rig,
};

/// What a load measured: a name with its unit, and a value.
type Figures = Vec<(&'static str, f64)>;

/// A name, the usual size, and how to run it at a size.
type Load = (&'static str, usize, for<'a> fn(&'a Rig, usize) -> LocalBoxFuture<'a, Result<Figures>>);

const LOADS: &[Load] = &[
    ("concurrent-runs", 200, |rig, size| runs::concurrent(rig, size).boxed_local()),
    ("idle-streams", 1_500, |rig, size| readers::idle(rig, size).boxed_local()),
    ("events-in-a-run", 10_000, |rig, size| runs::long(rig, size).boxed_local()),
    ("messages-in-a-thread", 1_000, |rig, size| history::long_thread(rig, size).boxed_local()),
    ("threads-and-runs-stored", 100_000, |rig, size| history::many_threads(rig, size).boxed_local()),
    ("stalled-readers", 20, |rig, size| readers::stalled(rig, size).boxed_local()),
    ("remote-subscribers", 100, |rig, size| readers::remote(rig, size).boxed_local()),
    ("storage", 100, |rig, size| runs::storage(rig, size).boxed_local()),
    ("queued-behind-pauses", 2_000, |rig, size| queue::blocked(rig, size).boxed_local()),
    ("queued-by-one-owner", 300, |rig, size| queue::crowded(rig, size).boxed_local()),
    ("rate-limited-runs", 30, |rig, size| queue::rate_limited(rig, size).boxed_local()),
    ("inline-attachment-kb", 2_200, |rig, size| attachments::inline(rig, size).boxed_local()),
    ("uploaded-file-kb", 3_000, |rig, size| attachments::uploaded(rig, size).boxed_local()),
    ("agents-stored", 1_000, |rig, size| agents::stored(rig, size).boxed_local()),
    ("tools-searched", 500, |rig, size| tools::search(rig, size).boxed_local()),
    ("sandbox-files", 1_000, |rig, size| sandbox::many_files(rig, size).boxed_local()),
    ("sandbox-file-mb", 6, |rig, size| sandbox::large_file(rig, size).boxed_local()),
    ("passages-searched", 10_000, |rig, size| knowledge::search(rig, size).boxed_local()),
    ("pdf-pages-indexed", 100, |rig, size| knowledge::long_pdf(rig, size).boxed_local()),
    ("idle-schedules", 10_000, |rig, size| schedules::idle(rig, size).boxed_local()),
    ("notes-of-an-owner", 1_000, |rig, size| owners::notes(rig, size).boxed_local()),
    ("usage-rows", 30_000, |rig, size| owners::ledger(rig, size).boxed_local()),
    ("credentials-stored", 1_000, |rig, size| owners::credentials(rig, size).boxed_local()),
    ("threads-exported-and-erased", 200, |rig, size| owners::export_and_erasure(rig, size).boxed_local()),
    ("threads-searched", 10_000, |rig, size| debugging::search(rig, size).boxed_local()),
    ("model-requests-of-a-run", 20, |rig, size| debugging::requests(rig, size).boxed_local()),
    ("turns-by-ai-sdk", 50, |rig, size| chats::ai_sdk(rig, size).boxed_local()),
    ("turns-by-openai", 50, |rig, size| chats::openai(rig, size).boxed_local()),
    ("chats-listed", 10_000, |rig, size| chats::listed(rig, size).boxed_local()),
    ("deferred-calls", 200, |rig, size| waiting::deferred(rig, size).boxed_local()),
    ("steering-messages", 10, |rig, size| waiting::steering(rig, size).boxed_local()),
    ("sub-agents-in-a-stream", 20, |rig, size| waiting::subagents(rig, size).boxed_local()),
    ("remote-agent-runs", 100, |rig, size| runs::remote(rig, size).boxed_local()),
    ("overload-runs-on-one-pdf", 4, |rig, size| memory::one_pdf(rig, size).boxed_local()),
    ("overload-long-histories", 150, |rig, size| memory::long_histories(rig, size).boxed_local()),
    ("overload-calls-in-one-answer", 100, |rig, size| fan_out::calls_in_one_answer(rig, size).boxed_local()),
    ("overload-long-results", 30, |rig, size| memory::long_results(rig, size).boxed_local()),
    ("overload-long-answers", 4, |rig, size| memory::long_answers(rig, size).boxed_local()),
    ("overload-cancelled-tree", 240, |rig, size| fan_out::cancelled_tree(rig, size).boxed_local()),
    ("overload-memory-returned", 4, |rig, size| memory::memory_returned(rig, size).boxed_local()),
    ("overload-unread-pages", 17, |rig, size| unread::pages(rig, size).boxed_local()),
    ("overload-unread-streams", 17, |rig, size| unread::streams(rig, size).boxed_local()),
    ("overload-followers-of-a-large-run", 90, |rig, size| unread::large_run(rig, size).boxed_local()),
    ("overload-unread-changes", 7, |rig, size| unread::changes(rig, size).boxed_local()),
    ("overload-unread-downloads", 200, |rig, size| unread::downloads(rig, size).boxed_local()),
    ("overload-large-chat", 2, |rig, size| memory::large_chat(rig, size).boxed_local()),
    ("overload-stalled-uploads-kb", 2_500, |rig, size| unread::stalled_uploads(rig, size).boxed_local()),
    ("overload-queued-photos", 15, |rig, size| memory::queued_photos(rig, size).boxed_local()),
    ("overload-listed-photos", 20, |rig, size| database::listed_photos(rig, size).boxed_local()),
    ("overload-snapshot-seconds", 15, |rig, size| database::held_snapshot(rig, size).boxed_local()),
    ("overload-migration-seconds", 4, |rig, size| database::migration_during_backup(rig, size).boxed_local()),
    ("overload-edited-chat", 10, |rig, size| database::edited_chat(rig, size).boxed_local()),
    ("overload-progress-flood", 20_000, |rig, size| fan_out::progress_flood(rig, size).boxed_local()),
    ("short-runs", 300, |rig, size| runs::short(rig, size).boxed_local()),
    ("between-nodes-samples", 5, |rig, size| nodes::between(rig, size).boxed_local()),
    ("tenants-stored", 1000, |rig, size| distance::tenants(rig, size).boxed_local()),
    ("hooks-round-trip-ms", 2, |rig, size| distance::hooks(rig, size).boxed_local()),
    ("database-round-trip-ms", 2, |rig, size| distance::round_trips(rig, size).boxed_local()),
];

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let (_, most) = getrlimit(Resource::RLIMIT_NOFILE)?;
    setrlimit(Resource::RLIMIT_NOFILE, most, most)?;
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let rig = Rig::start().await?;
    for &(name, size, load) in LOADS {
        if wanted.is_empty() || wanted.iter().any(|wanted| name.contains(wanted)) {
            let run = async |size| {
                rig.unless_a_node_dies(load(&rig, size)).await.with_context(|| format!("{name} at {size}"))
            };
            let (usual, tenfold) = (run(size).await?, run(size * 10).await?);
            println!("\n{name:<56}{size:>10}{:>10}", size * 10);
            for ((figure, usual), (_, tenfold)) in usual.iter().zip(tenfold) {
                println!("  {figure:<54}{usual:>10.1}{tenfold:>10.1}");
            }
        }
    }
    rig.stop().await;
    Ok(())
}
