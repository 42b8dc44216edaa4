use base64::{Engine, prelude::BASE64_STANDARD};

use super::*;
use crate::{files::upload, knowledge};

/// The tables that hold nothing of an owner once an erasure is over, but for its usage totals, its quota and
/// what webhooks have yet to be told.
const NOT_ERASED: &[&str] = &[
    "_sqlx_migrations",
    "compatibility",
    "generations",
    "nodes",
    "tenants",
    "keys",
    "blocks",
    "access_changes",
    "agents",
    "agent_versions",
    "skills",
    "skill_versions",
    "skill_files",
    "usage",
    "deleted_threads",
    "dead_passages",
    "erasures",
    "installed_files",
    "unpacked_logs",
    "unindexed_threads",
    "quotas",
    "webhook_deliveries",
    "cut_off_runs",
    "storage_totals",
    "storage_changes",
];

const EVERYTHING: &str = r#"
    [server]
    public_url = "https://runwire.test"
    [agents.exporter]
    tools = ["export"]
    [tools.export]
    deferred = true
    [webhooks.down]
    url = "@TOOLS@/down"
    secret = "whsec_MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY="
"#;

/// Leaves rows in every table, and returns the stream of a run that does not end.
async fn fill(app: &App, owner: &str) -> Stream {
    let client = acting(app, owner);
    app.tools.on("/down", |_| Reply::status(500));
    let file =
        upload(&client, "notes.txt", "text/plain", format!("Notes of {owner}").as_bytes()).await.expect(201);
    let store = knowledge::new_store(&client, "docs").await;
    client.post(format!("{store}/file_batches"), json!({"file_ids": [file["id"]]})).await.expect(200);
    knowledge::settled(&client, &store).await;
    app.provider.push(spend("helper"));
    let body = json!({"input": [{"type": "file", "file_id": file["id"]}], "stream": false, "context": {"plan": "gold"}});
    let run = client.post("/v1/runs", body).header("idempotency-key", "once").await.expect(200);
    client.post(format!("/v1/threads/{}/tickets", text(&run["thread_id"])), json!({})).await.expect(201);
    let fork =
        client.post(format!("/v1/threads/{}/fork", text(&run["thread_id"])), json!({})).await.expect(201);
    app.db
        .execute(&format!("INSERT INTO runwire.parked_blocks VALUES ('{}', 0, '{{[2,4)}}')", id(&fork)))
        .await;
    let summary = format!("'{}', 0, 3, '{{[2,4)}}', '\"So far\"'", id(&fork));
    app.db.execute(&format!("INSERT INTO runwire.parked_summaries VALUES ({summary})")).await;
    crate::workspace::put(&client, &id(&fork), "plan", format!("Plan of {owner}")).await.expect(200);
    let link = format!(
        "'{owner}', thread_id, head, 'plan', 'infinity' FROM runwire.workspaces WHERE thread_id = '{}'",
        id(&fork)
    );
    app.db.execute(&format!("INSERT INTO runwire.file_links SELECT {link}")).await;
    let message = json!({"id": "1", "role": "user", "parts": [{"type": "text", "text": "Hi"}], "metadata": {"from": owner}});
    client
        .post("/v1/agents/default/ai-sdk", json!({"id": "chat", "messages": [message]}))
        .stream()
        .await
        .finish()
        .await;
    client.post("/v1/schedules", json!({"cron": "0 0 29 2 *", "run": {"input": owner}})).await.expect(201);
    client.post("/v1/memories", json!({"text": format!("Note of {owner}\0")})).await.expect(201);
    client.post("/v1/responses", json!({"model": "default", "input": "Hi"})).await.expect(200);
    app.with_key(ADMIN)
        .put(format!("/v1/owners/{owner}/quota"), json!({"tokens_per_day": 1_000_000}))
        .await
        .expect(200);
    app.db
        .execute(&format!(
            "INSERT INTO runwire.credentials (owner, name, sealed) VALUES ('{owner}', 'mail', 'sealed bytes')"
        ))
        .await;
    let link = format!("'{owner}', '{owner}', 'sealed bytes', now() + interval '1 hour'");
    app.db.execute(&format!("INSERT INTO runwire.attachment_links VALUES ({link})")).await;
    let sign_in = format!("'{owner}', 'begun', '{owner}', 'crm', 'sealed bytes', now() + interval '1 hour'");
    app.db.execute(&format!("INSERT INTO runwire.sign_ins VALUES ({sign_in})")).await;
    app.db.execute(&format!("INSERT INTO runwire.deleted_histories VALUES ('{owner}', '{owner}')")).await;
    app.provider.push(Chat::new().call("export", json!({})));
    client.run(json!({"input": "Hi", "agent": "exporter"})).await;
    client.list("/v1/threads?q=Hi").await;
    eventually("the packing", async || app.db.count("runwire.packed_events").await > 0).await;

    app.provider.push(Chat::new().text("Endless").hang());
    let mut stream = client.start(json!({"input": "Hi"})).await;
    stream.until("llm_stream_chunk").await;
    stream
}

async fn tables_with_rows(app: &App) -> (Vec<String>, Vec<String>) {
    let (mut full, mut empty) = (Vec::new(), Vec::new());
    for table in app.db.column("SELECT tablename::text FROM pg_tables WHERE schemaname = 'runwire'").await {
        if !NOT_ERASED.contains(&table.as_str()) {
            if app.db.count(&format!("runwire.{table}")).await > 0 { &mut full } else { &mut empty }
                .push(table);
        }
    }
    (full, empty)
}

async fn export(client: &Client, owner: &str) -> Vec<Value> {
    let text = client.get(format!("/v1/owners/{owner}/export")).await.text();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[tokio::test]
async fn erasure_ends_the_runs_and_empties_every_table_but_usage() {
    with_owners(EVERYTHING, async |app| {
        let (admin, mut stream) = (app.with_key(ADMIN), fill(app, "acme").await);
        let steer = json!({"input": "More", "on_busy": "steer", "background": true});
        acting(app, "acme").post(format!("/v1/threads/{}/runs", stream.thread_id()), steer).await.expect(202);
        assert!(export(&admin, "acme").await.iter().any(|line| line["data"]["steering"] == json!(["More"])));
        assert_eq!(
            tables_with_rows(app).await.1,
            [""; 0],
            "add these tables to `fill`, to export and to erasure"
        );
        let usage = admin.list("/v1/usage").await;

        acting(app, "acme").delete("/v1/owners/acme").await.error(403, "forbidden");
        admin.delete("/v1/owners/acme").await.expect(204);
        stream.finish().await;
        assert_eq!(tables_with_rows(app).await.0, [""; 0]);
        assert_eq!(app.db.count("runwire.unindexed_threads").await, 0);
        for table in ["runwire.storage_changes", "runwire.storage_totals"] {
            eventually("the stored bytes to be taken off", async || app.db.count(table).await == 0).await;
        }
        let calls = |usage: &[Value]| usage[0]["calls"].as_u64().unwrap();
        assert_eq!(
            calls(&admin.list("/v1/usage").await),
            calls(&usage) + 1,
            "the call that was cut off is counted"
        );
        assert_eq!(
            app.db.count("runwire.webhook_deliveries WHERE report -> 'metadata' IS DISTINCT FROM '{}'").await,
            0
        );
    })
    .await;
}

#[tokio::test]
async fn an_erasure_that_a_crash_cut_off_is_finished_and_spares_other_owners() {
    with_owners(EVERYTHING, async |app| {
        let admin = app.with_key(ADMIN);
        for owner in ["acme", "globex"] {
            admin.cancel(&fill(app, owner).await.run_id()).await;
        }
        let spared = export(&admin, "globex").await;
        let blocker = app.db.lock("files IN ACCESS EXCLUSIVE MODE").await;
        let crash = async {
            app.db.until_blocked("SELECT id FROM runwire.files", 1).await;
            eventually("the threads to go", async || {
                acting(app, "acme").list("/v1/threads").await.is_empty()
            })
            .await;
            app.kill().await;
        };
        assert!(tokio::join!(admin.delete("/v1/owners/acme").try_send(), crash).0.is_err());
        drop(blocker);
        app.restart().await;

        eventually("the erasure", async || app.db.count("runwire.erasures").await == 0).await;
        assert!(
            export(&admin, "acme")
                .await
                .iter()
                .all(|line| ["quota", "usage", "end"].contains(&text(&line["type"])))
        );
        assert_eq!(export(&admin, "globex").await, spared);
    })
    .await;
}

#[tokio::test]
async fn an_erasure_removes_what_a_deletion_that_was_cut_off_has_left() {
    with_owners("", async |app| {
        acting(app, "acme").run(json!({"input": "Hi"})).await;
        app.db.execute("DELETE FROM runwire.threads").await;
        assert_eq!(app.db.count("runwire.messages").await, 2);

        app.with_key(ADMIN).delete("/v1/owners/acme").await.expect(204);
        for table in ["messages", "live_events", "packed_events"] {
            assert_eq!(app.db.count(&format!("runwire.{table}")).await, 0, "{table}");
        }
    })
    .await;
}

#[tokio::test]
async fn an_export_holds_all_of_one_owners_data_and_no_secret() {
    with_owners(EVERYTHING, async |app| {
        let (acme, stream) = (acting(app, "acme"), fill(app, "acme").await);
        fill(app, "globex").await;
        acme.cancel(&stream.run_id()).await;
        let lines = export(&acme, "acme").await;
        let of = |kind: &str| {
            lines.iter().filter(|line| line["type"] == kind).map(|line| &line["data"]).collect::<Vec<_>>()
        };

        let counts = [
            "thread",
            "run",
            "message",
            "file",
            "chat",
            "chat_message",
            "credential",
            "quota",
            "callback",
            "end",
        ]
        .map(|kind| of(kind).len());
        assert_eq!(counts, [7, 6, 20, 1, 1, 1, 1, 1, 1, 1]);

        for run in of("run") {
            let events: Vec<_> =
                of("event").into_iter().filter(|event| event["run_id"] == run["id"]).cloned().collect();
            assert_eq!(events, acme.events(&id(run)).await);
            let requests = of("request").into_iter().filter(|request| request["run_id"] == run["id"]);
            assert_eq!(requests.count(), events.of("llm_request").len());
        }
        assert_eq!(pluck(of("schedule"), "run"), json!([{"input": "acme"}]));
        assert_eq!(of("run")[0]["context"], json!({"plan": "gold"}));
        assert_eq!(pluck(of("memory"), "text"), json!(["Note of acme\0"]));
        assert_eq!(of("request")[0]["record"]["tools"][0]["name"], "look");
        assert_eq!(of("chat_message")[0]["original"]["metadata"], json!({"from": "acme"}));
        assert_eq!(of("file_content")[0]["base64"], BASE64_STANDARD.encode("Notes of acme"));
        assert_eq!(of("workspace")[0]["commits"], pluck(of("workspace_change"), "commit"));
        assert_eq!(of("workspace_content")[0]["base64"], BASE64_STANDARD.encode("Plan of acme"));
        assert!(!["globex", "sealed"].iter().any(|word| json!(lines).to_string().contains(word)));
    })
    .await;
}

#[tokio::test]
async fn past_thread_retention_days_idle_threads_go_and_busy_ones_stay() {
    scenario("[server]\nthread_retention_days = 1\n", async |app| {
        let paused_run = async || {
            app.provider.push(Chat::new().call("ask", json!({})));
            app.run(json!({"input": "Hi", "client_tools": [{"name": "ask"}]})).await
        };
        let (idle, paused, just_ended) = (
            app.run(json!({"input": "Hi"})).await,
            paused_run().await,
            app.run(json!({"input": "Hi"})).await,
        );
        app.db
            .execute(&format!(
                "UPDATE runwire.threads SET updated_at = now() - interval '2 days';
             UPDATE runwire.runs SET ended_at = now() - interval '2 days' WHERE id = '{}'",
                id(&idle)
            ))
            .await;
        app.restart().await;

        eventually("the idle thread to go", async || app.db.count("runwire.threads").await < 3).await;
        assert_eq!(pluck(&app.list("/v1/runs").await, "id"), json!([just_ended["id"], paused["id"]]));
    })
    .await;
}

#[tokio::test]
async fn past_thread_retention_days_an_idle_chat_goes_and_a_busy_one_loses_only_old_versions() {
    scenario("[server]\nthread_retention_days = 1\n", async |app| {
        let ask = |chat: &str, text: &str| {
            let message = json!({"id": "1", "role": "user", "parts": [{"type": "text", "text": text}]});
            app.post("/v1/agents/default/ai-sdk", json!({"id": chat, "message": message}))
        };
        ask("idle", "Hi").await;
        ask("busy", "Hi").await;
        app.db
            .execute(
                "UPDATE runwire.threads SET updated_at = now() - interval '2 days';
                 UPDATE runwire.runs SET ended_at = now() - interval '2 days'",
            )
            .await;
        ask("busy", "Edited").await;
        app.restart().await;

        eventually("the idle threads to go", async || app.db.count("runwire.threads").await == 1).await;
        assert_eq!(pluck(&app.list("/v1/chats").await, "preview"), json!(["Edited"]));
        eventually("their prompts to go", async || app.db.count("runwire.chat_prompts").await == 1).await;
    })
    .await;
}
