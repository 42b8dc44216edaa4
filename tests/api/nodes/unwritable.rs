//! A log that cannot write, while the rest of the database works.

use super::*;

const FAILURE: &str = "the log cannot write";

/// Call it before [`refuse_events`], which then needs no lock on the table.
pub async fn watch_events(db: &Database) {
    accept_events(db).await;
    db.execute(
        "CREATE TRIGGER refuse BEFORE INSERT ON runwire.live_events FOR EACH ROW EXECUTE FUNCTION refuse()",
    )
    .await;
}

/// Makes Postgres refuse every event with this error condition.
pub async fn refuse_events(db: &Database, condition: &str) {
    db.execute(&format!(
        "CREATE OR REPLACE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE {condition}; END $$"
    ))
    .await;
}

pub async fn accept_events(db: &Database) {
    db.execute(
        "CREATE OR REPLACE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RETURN NEW; END $$",
    )
    .await;
}

async fn assert_unfit(app: &App, cause: &str) {
    until_readiness_is(app, 503).await;
    assert_contains(
        app.post("/v1/runs", json!({"input": "Hi"})).await.error(503, "unavailable"),
        "cannot write",
    );
    assert_contains(app.logged(FAILURE).await, cause);
    let metrics = app.get("/metrics").await.text();
    assert_contains(&metrics, "runwire_log_writable 0");
    assert_contains(&metrics, "runwire_log_failures_total 1");
}

#[tokio::test]
async fn a_refused_write_stops_the_node_until_it_passes() {
    for condition in ["disk_full", "insufficient_privilege"] {
        scenario(&format!("[server]\n{SHORT_LEASE}"), async |app| {
            watch_events(&app.db).await;
            refuse_events(&app.db, condition).await;
            let body = json!({"input": "Hi", "background": true});
            let runs = together([app.post("/v1/runs", body.clone()), app.post("/v1/runs", body)]).await;
            let runs: Vec<Value> = runs.iter().filter(|run| run.status == 202).map(Response::json).collect();
            assert_unfit(app, condition).await;
            app.cancel(&id(&runs[0])).await;
            assert_eq!(app.provider.requests().len(), 0);

            accept_events(&app.db).await;
            until_readiness_is(app, 200).await;
            assert_eq!(app.wait(&id(&runs[0])).await["status"], "cancelled");
            for run in &runs[1..] {
                assert_eq!(app.wait(&id(run)).await["status"], "completed");
            }
            assert_eq!(app.log().matches(FAILURE).count(), 1);
        })
        .await;
    }
}

#[tokio::test]
async fn at_max_connections_a_node_that_has_lost_its_logs_connection_is_not_ready() {
    Setup::new("").own_postgres().run(async |app| {
        app.run(json!({"input": "Hi"})).await;
        let mut admin = app.db.connect().await;
        let mut others = Vec::new();
        let fill = async |others: &mut Vec<_>| {
            while let Ok(connection) = <sqlx::PgConnection as sqlx::Connection>::connect(&app.db.url()).await {
                others.push(connection);
            }
        };
        fill(&mut others).await;
        app.freeze();
        let end = "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE query LIKE 'SELECT runwire.%append%'";
        sqlx::query(end).execute(&mut admin).await.unwrap();
        fill(&mut others).await;
        app.thaw();

        until_readiness_is(app, 503).await;
        app.post("/v1/runs", json!({"input": "Hi"})).await.error(503, "unavailable");
        eventually("the cause", async || app.log().contains("too many clients")).await;
        drop(others);
        until_readiness_is(app, 200).await;
        assert_eq!(app.run(json!({"input": "Hi"})).await["status"], "completed");
    })
    .await;
}

#[tokio::test]
async fn no_sub_agent_starts_for_a_call_that_is_not_stored() {
    let config =
        format!("[server]\n{SHORT_LEASE}\n[agents.default]\nsubagents = ['helper']\n[agents.helper]");
    scenario(&config, async |app| {
        watch_events(&app.db).await;
        let gate = Gate::new();
        app.provider.push(Chat::new().text("Wait").gate(&gate).call("helper", json!({"input": "Pay"})));
        let mut parent = app.start(json!({"input": "Go"})).await;
        parent.until("llm_stream_chunk").await;
        refuse_events(&app.db, "disk_full").await;
        gate.open();
        until_readiness_is(app, 503).await;
        app.kill().await;

        accept_events(&app.db).await;
        app.restart().await;
        assert_eq!(app.wait(&parent.run_id()).await["status"], "completed");
        assert_eq!(app.get("/v1/runs").await.expect(200)["data"].as_array().unwrap().len(), 1);
    })
    .await;
}
