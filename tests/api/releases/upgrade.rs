//! The upgrade itself: what was waiting to be read when the old release stopped, and an upgrade that is cut off.

use super::{fixture::*, resources, schema};
use crate::support::*;

/// The owners' stored bytes as they are counted, and as they would be from scratch.
pub async fn assert_stored_bytes_are_counted(db: &Database) {
    assert!(db.count("runwire.stored_rows").await > 0);
    let miscounted = "(
        SELECT FROM (TABLE runwire.storage_totals UNION ALL TABLE runwire.storage_changes
                     UNION ALL SELECT owner, -bytes FROM runwire.stored_rows WHERE owner IS NOT NULL) counts
        GROUP BY owner HAVING sum(bytes) <> 0
    ) owners";
    assert_eq!(db.count(miscounted).await, 0);
}

/// These statements write what release 0.2.0 does when it takes an answer, a tool's posts and steering messages.
const UNREAD_INPUT: &str = r#"
    UPDATE runwire.runs SET due_at = '-infinity', answers = convert_to((
        SELECT jsonb_agg(jsonb_build_object('tool_call_id', action -> 'tool_call_id') ||
                         CASE action ->> 'type' WHEN 'approval' THEN '{"approved": true}' ELSE '{"result": "Oslo"}' END::jsonb)
        FROM jsonb_array_elements(convert_from(state, 'UTF8')::jsonb #> '{outcome, pending_actions}') action
    )::text, 'UTF8')
    WHERE status = 'paused';

    UPDATE runwire.callbacks
    SET progress = progress || ARRAY['{"progress": 71}', '{"progress": 72}']::bytea[], outcome = '{"result": "Exported"}';
    UPDATE runwire.runs SET due_at = '-infinity', steered = 2 WHERE id IN (SELECT run_id FROM runwire.callbacks);
    INSERT INTO runwire.steering
    SELECT run_id, number, convert_to(format('{"agent": "default", "input": "Steer %s"}', number), 'UTF8'), '{}'
    FROM runwire.callbacks, unnest(ARRAY[2, 1]) number;
"#;

#[tokio::test]
async fn answers_posts_and_steering_that_were_unread_reach_their_runs() {
    let release = Release::named("223c325");
    let threads: Vec<ThreadRecord> = serde_json::from_str(&release.read(THREADS)).unwrap();
    let unfinished: Vec<_> = threads.iter().flat_map(|it| &it.runs).filter(|run| !has_ended(run)).collect();
    let checks = async |app: &App| {
        let mut events = Vec::new();
        for run in &unfinished {
            // A parent's stream shows a sub-agent's pause, and then goes on to its end.
            let of_run = app.follow(&id(run)).await.finish().await;
            assert_eq!(of_run.one("execution_complete")["status"], "completed", "{run}");
            events.extend(of_run);
        }
        assert_eq!(events.of("tool_error"), [&Value::Null; 0]);

        let answered =
            events.iter().filter(|event| event["reason"] == "action" && event["actions"] != json!([]));
        assert_eq!(answered.count(), unfinished.iter().filter(|run| run["status"] == "paused").count());
        let reports = pluck(events.of("tool_progress"), "progress");
        assert!(reports.as_array().unwrap().ends_with(&[json!(71.0), json!(72.0)]), "{reports}");
        assert!(events.of("tool_result").iter().any(|event| event["result"] == "Exported"));
        let texts = events.iter().filter_map(|event| event["message"]["content"].as_str());
        assert_eq!(
            texts.filter(|text| text.starts_with("Steer")).collect::<Vec<_>>(),
            ["Steer 1", "Steer 2"]
        );
    };
    let (variable, key) = resources::ENCRYPTION_KEY;
    let dump = release.read(DUMP) + UNREAD_INPUT;
    Setup::new(&release.read(CONFIG)).env(variable, key).restore(dump).run(checks).await;
}

#[tokio::test]
async fn an_unfinished_run_keeps_its_memory_whatever_the_file_now_says() {
    const WITH_MEMORY: &str = r#"
        UPDATE runwire.runs SET spec = convert_to((convert_from(spec, 'UTF8')::jsonb || '{"has_memory": true}')::text, 'UTF8')
        WHERE ended_at IS NULL;
    "#;
    let release = Release::named("223c325");
    let checks = async |app: &App| {
        let request = app.provider.request(0).await;
        assert_contains(request.json["tools"].to_string(), "search_memory");
    };
    let (variable, key) = resources::ENCRYPTION_KEY;
    let dump = release.read(DUMP) + WITH_MEMORY + UNREAD_INPUT;
    Setup::new(&release.read(CONFIG)).env(variable, key).restore(dump).run(checks).await;
}

#[tokio::test]
async fn an_upgrade_that_is_cut_off_is_finished_by_the_next_node_and_counts_usage_once() {
    let release = Release::named("927baa3");
    let db = Database::new().await;
    db.execute(&release.read(DUMP)).await;
    // The chats' agents are filled in by the last step, when the runs and their usage have been converted.
    db.execute(
        "CREATE FUNCTION public.refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''cut off''; END';
         CREATE TRIGGER refuse BEFORE UPDATE ON runwire.chats EXECUTE FUNCTION public.refuse()",
    )
    .await;
    let launch = Launch::new().env("DATABASE_URL", db.url());
    let exit = launch.clone().output().await;
    assert_contains(&exit.stderr, "cannot convert the data of an earlier release");
    let ledger = async || db.column("SELECT sum(total_tokens) FROM runwire.usage").await;
    let threads: Vec<ThreadRecord> = serde_json::from_str(&release.read(THREADS)).unwrap();
    let runs = threads.iter().flat_map(|record| &record.runs);
    let tokens: u64 = runs.filter_map(|run| run["usage"]["total_tokens"].as_u64()).sum();
    assert!(tokens > 0);
    assert_eq!(ledger().await, [tokens.to_string()]);

    // Unfinished runs would add usage of their own.
    db.execute("DROP FUNCTION public.refuse CASCADE; UPDATE runwire.queue SET needs = '{nothing}'").await;
    let node = launch.start().await;
    assert_eq!(pluck(&node.list("/v1/chats").await, "agent"), json!(["default"]));
    assert_eq!(ledger().await, [tokens.to_string()]);
    schema::assert_is_current(&db).await;
    assert_stored_bytes_are_counted(&db).await;
}

#[tokio::test]
async fn an_upgrade_gives_way_to_a_backup_and_names_it() {
    let db = Database::new().await;
    db.execute(&Release::named("927baa3").read(DUMP)).await;
    // This is the lock that `pg_dump` takes.
    let mut backup = db.lock("runs IN ACCESS SHARE MODE").await;
    sqlx::query("SET application_name = 'pg_dump'").execute(&mut backup).await.unwrap();

    let node = Launch::new().env("DATABASE_URL", db.url()).spawn();
    assert_contains(node.logged("the schema cannot change").await, "pg_dump");
    db.execute("UPDATE runwire.runs SET metadata = metadata").await;
    drop(backup);
    node.listening().await;
    schema::assert_is_current(&db).await;
}
