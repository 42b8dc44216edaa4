//! The audit of the usage ledger, which must equal the usage of all runs, deleted ones included.

use std::collections::{BTreeMap, HashMap};

use base64::{Engine, prelude::BASE64_STANDARD};

use super::{Chat, Client, Database, Value, id, json, scenario, text};

/// From here on, the sum of a provider's wild figures is cut off.
const MAX_EXACT_TOKENS: u128 = 1 << 62;

/// Has Postgres note each run that is deleted, since the ledger keeps its usage and the API forgets it.
/// A test that drops the schema must call this again before it deletes a thread.
pub async fn watch_deleted_runs(db: &Database) {
    db.execute(
        "CREATE TABLE IF NOT EXISTS public.deleted_runs (id uuid, owner text, has_ended boolean, summary bytea);
         CREATE OR REPLACE FUNCTION public.note_deleted_run() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS $$
         BEGIN
             INSERT INTO public.deleted_runs SELECT id, owner, ended_at IS NOT NULL, summary
             FROM runwire.runs_with_status WHERE id = OLD.id;
             RETURN OLD;
         END $$;
         CREATE TRIGGER note_for_audit BEFORE DELETE ON runwire.runs
             FOR EACH ROW EXECUTE FUNCTION public.note_deleted_run()",
    )
    .await;
}

pub struct RunUsage {
    pub owner: String,
    tokens: u128,
    /// False for a run that was deleted under way, whose last call the ledger estimates, or with a damaged row.
    is_exact: bool,
}

/// The usage of each deleted run, by its id.
pub async fn deleted_runs(db: &Database) -> HashMap<String, RunUsage> {
    if db.count("pg_tables WHERE schemaname = 'public' AND tablename = 'deleted_runs'").await == 0 {
        return HashMap::new();
    }
    let sql = "SELECT json_build_object('id', id, 'owner', owner, 'has_ended', has_ended,
                                        'summary', translate(encode(coalesce(summary, '{}'), 'base64'), E'\\n', ''))
               FROM public.deleted_runs";
    let mut runs = HashMap::new();
    for row in db.column(sql).await {
        let row: Value = serde_json::from_str(&row).unwrap();
        let stored = BASE64_STANDARD.decode(text(&row["summary"])).unwrap();
        let json = super::stored::decompressed(&stored);
        let summary: Value = serde_json::from_slice(&json).unwrap_or_default();
        let usage = RunUsage {
            owner: text(&row["owner"]).into(),
            tokens: total_tokens(&summary["outcome"]["usage"]),
            is_exact: row["has_ended"] == true && summary.is_object(),
        };
        runs.insert(id(&row), usage);
    }
    runs
}

pub async fn check(client: &Client, db: &Database) {
    // The listing comes first, so that a run which is deleted meanwhile is not missed.
    let mut listed = client.list("/v1/runs?limit=200").await;
    for thread in db.column("SELECT id::text FROM runwire.threads WHERE is_temporary").await {
        listed.extend(client.list(format!("/v1/threads/{thread}/runs?limit=200")).await);
    }
    let mut runs = deleted_runs(db).await;
    for run in listed {
        let owner = stored_owner(&run);
        runs.insert(id(&run), RunUsage { owner, tokens: total_tokens(&run["usage"]), is_exact: true });
    }

    let mut ledger: BTreeMap<String, u128> = runs.values().map(|run| (run.owner.clone(), 0)).collect();
    for row in client.list("/v1/usage?group_by=owner,model").await {
        // No run's usage has those of an embedding model.
        if !text(&row["model"]).contains("/embed") {
            *ledger.entry(stored_owner(&row)).or_default() += total_tokens(&row);
        }
    }
    for (owner, in_ledger) in ledger {
        let owned: Vec<_> = runs.values().filter(|run| run.owner == owner).collect();
        let in_runs: u128 = owned.iter().map(|run| run.tokens).sum();
        let is_right = if in_runs < MAX_EXACT_TOKENS && owned.iter().all(|run| run.is_exact) {
            in_ledger == in_runs
        } else {
            in_ledger >= in_runs.min(MAX_EXACT_TOKENS)
        };
        assert!(is_right, "the ledger of {owner} has {in_ledger} tokens, and its runs have {in_runs}");
    }
}

/// An owner with its tenant, as the database has it.
fn stored_owner(shown: &Value) -> String {
    let name = text(&shown["owner"]);
    shown["tenant"].as_str().map_or(name.into(), |tenant| format!("\u{1f}{tenant}\u{1f}{name}"))
}

fn total_tokens(usage: &Value) -> u128 {
    usage["total_tokens"].as_u64().unwrap_or(0).into()
}

#[tokio::test]
#[should_panic = "the ledger of default has 20 tokens, and its runs have 10"]
async fn a_wrong_ledger_fails_the_audit_even_if_no_thread_is_left() {
    scenario("", async |app| {
        app.provider.push(Chat::new().text("OK").usage(7, 3));
        let run = app.run(json!({"input": "Hi"})).await;
        app.delete(format!("/v1/threads/{}", text(&run["thread_id"]))).await.expect(204);
        app.db.execute("UPDATE runwire.usage SET total_tokens = 2 * total_tokens").await;
    })
    .await;
}
