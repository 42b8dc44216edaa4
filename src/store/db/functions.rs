//! Installs the functions, views and triggers in `migrations/functions`. Each file has the current text of one.
//!
//! A file replaces its object in place, so nodes that are running go on. A change to a function's arguments or result
//! needs a migration too, which drops the old function and raises `runwire.compatibility`.

use std::collections::HashMap;

use sha2::{Digest, Sha256};
use sqlx::{Connection, PgConnection};

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../../migrations/functions/", $name, ".sql")))),*]
    };
}

/// Names and texts. A view, or a function in plain SQL, must come after what it uses.
const FILES: &[(&str, &str)] = files![
    "search/search_vector",
    "search/search_query",
    "queue/live_generations",
    "queue/live_runs",
    "queue/join_generation",
    "owners/tenant_of",
    "owners/is_in_tenant",
    "owners/owners_of",
    "owners/is_end_user",
    "owners/add_usage",
    "owners/quota_status",
    "owners/reserve_call",
    "owners/note_cut_off_run",
    "storage/size_of",
    "storage/count_rows",
    "storage/total_storage",
    "storage/storage_status",
    "owners/tenant_room",
    "storage/storage_exceeded_by",
    "queue/ready_runs",
    "queue/ready_needs",
    "queue/is_served",
    "queue/missing_needs",
    "queue/has_place_free",
    "queue/has_room",
    "queue/claims",
    "queue/wake_runs",
    "queue/next_run_of",
    "queue/claim_in_turn",
    "queue/claim",
    "queue/claim_unserved",
    "queue/unblock_next_run",
    "queue/tell_ancestors",
    "queue/lock_tree",
    "queue/tree_size",
    "queue/advance_generation",
    "queue/cancel_trees",
    "messages/stretches_of",
    "messages/shared_message_id",
    "messages/parked_blocks_of",
    "messages/messages_of",
    "messages/chat_prompts_of",
    "messages/thread_length",
    "runs/runs_with_status",
    "runs/last_agent",
    "runs/find_agent",
    "runs/admission_snapshot",
    "runs/insert_runs",
    "runs/initial_context",
    "workspaces/workspace_chain",
    "workspaces/workspace_at",
    "workspaces/collect_workspaces",
    "workspaces/note_deleted_pieces",
    "knowledge/note_store_files",
    "knowledge/open_stores",
    "knowledge/postings_of",
    "threads/advance_chat",
    "threads/fork_thread",
    "threads/purge_threads",
    "threads/root_thread",
    "threads/note_deleted_thread",
    "threads/note_unindexed",
    "threads/note_deleted_history",
    "effects/add_memory",
    "effects/remove_memory",
    "effects/add_parked_summary",
    "effects/commit_workspace",
    "log/events",
    "log/append",
    "log/append_tokens",
    "log/read_logs",
    "log/pack",
    "log/expire_logs",
];

/// Installs the files whose text is not the installed one. The caller holds the lock on the schema.
pub async fn install(connection: &mut PgConnection) -> sqlx::Result<()> {
    let release =
        [env!("CARGO_PKG_VERSION_MAJOR"), env!("CARGO_PKG_VERSION_MINOR"), env!("CARGO_PKG_VERSION_PATCH")];
    let mut tx = connection.begin().await?;

    // A newer release may be live, and needs its own functions. They also serve this one, or it could not have started.
    let newer = sqlx::query("SELECT FROM runwire.installed_files WHERE release > $1::text[]::integer[]");
    if newer.bind(release).fetch_optional(&mut *tx).await?.is_some() {
        return tx.rollback().await;
    }

    let installed: Vec<(String, Vec<u8>)> =
        sqlx::query_as("SELECT name, digest FROM runwire.installed_files").fetch_all(&mut *tx).await?;
    let installed: HashMap<_, _> = installed.into_iter().collect();
    for &(name, text) in FILES {
        let digest = Sha256::digest(text).to_vec();
        if installed.get(name) == Some(&digest) {
            continue;
        }
        sqlx::raw_sql(text).execute(&mut *tx).await?;
        sqlx::query(
            "INSERT INTO runwire.installed_files (name, digest, release) VALUES ($1, $2, $3::text[]::integer[])
             ON CONFLICT (name) DO UPDATE SET digest = excluded.digest, release = excluded.release",
        )
        .bind(name)
        .bind(digest)
        .bind(release)
        .execute(&mut *tx)
        .await?;
    }
    tx.commit().await
}

#[cfg(test)]
mod tests {
    use std::{collections::BTreeSet, fs, path::Path};

    use super::FILES;

    #[test]
    fn every_file_is_listed() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("migrations/functions");
        let entries = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let found: BTreeSet<_> = entries(&root).flat_map(|folder| entries(&folder)).collect();
        let listed: BTreeSet<_> = FILES.iter().map(|(name, _)| root.join(format!("{name}.sql"))).collect();
        assert_eq!(found, listed);
    }
}
