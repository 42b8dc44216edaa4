//! Stored data that does not decode costs its own run, and no other.

use super::*;

const ONE_AT_A_TIME: &str = "[limits]\nactive_runs = 1";

#[tokio::test]
async fn a_bad_spec_fails_its_run_and_not_those_claimed_with_it() {
    scenario(ONE_AT_A_TIME, async |app| {
        in_mid_answer(app, app, &Gate::new()).await;
        let mut runs = Vec::new();
        for _ in 0..5 {
            runs.push(id(&app
                .post("/v1/runs", json!({"input": "Hi", "background": true}))
                .await
                .expect(202)));
        }
        app.db
            .execute(&format!(
                "UPDATE runwire.runs SET spec = 'junk' WHERE id IN ('{}', '{}')",
                runs[0], runs[1]
            ))
            .await;
        assert_eq!(app.list("/v1/runs").await.len(), 6);
        assert_eq!(app.cancel(&runs[0]).await["status"], "cancelled");

        app.add_node_with(|launch| launch.config(app.config(""))).await;
        assert_contains(text(&app.wait(&runs[1]).await["error"]["message"]), "request cannot be read");
        for run in &runs[2..] {
            assert_eq!(app.wait(run).await["status"], "completed");
        }
    })
    .await;
}

#[tokio::test]
async fn a_bad_event_fails_its_run_and_the_thread_and_the_packing_go_on() {
    // No JSON; no whole line; the start of a zstd frame.
    for junk in [r"E'junk\n'::bytea", "'junk'", r"'\x28b52ffd2005ffff'"] {
        scenario(&format!("[server]\n{SHORT_LEASE}"), async |app| {
            let (stream, neighbour) = (in_mid_answer(app, app, &Gate::new()).await, in_mid_answer(app, app, &Gate::new()).await);
            let thread = stream.thread_id();
            app.kill().await;
            app.db.execute(&format!(
                "UPDATE runwire.live_events SET lines = {junk} WHERE thread_id = '{thread}' AND last_seq = {}",
                stream.last_id().unwrap()
            ))
            .await;
            app.restart().await;

            assert_contains(text(&app.wait(&stream.run_id()).await["error"]["message"]), "log cannot be read");
            assert_eq!(app.wait(&neighbour.run_id()).await["status"], "completed");
            assert_takes_another_run(app, &stream).await;
            eventually("the packing", async || app.db.count("runwire.live_events").await == 0).await;
            // The audit would find the damage.
            app.delete(format!("/v1/threads/{thread}")).await.expect(204);
        })
        .await;
    }
}

#[tokio::test]
async fn a_bad_message_or_outcome_leaves_lists_and_the_thread_working() {
    scenario("", async |app| {
        let thread = app.run(json!({"input": "Hi"})).await["thread_id"].as_str().unwrap().to_owned();
        app.db.execute("UPDATE runwire.runs SET final_summary = 'junk'; UPDATE runwire.messages SET body = 'junk' WHERE position = 1").await;

        assert_contains(text(&app.list("/v1/runs").await[0]["error"]["message"]), "cannot be read");
        assert_contains(text(&app.messages(&thread).await[0]["content"]), "cannot be read");
        assert_eq!(app.run_on(&thread, json!({"input": "Again"})).await["status"], "completed");
        app.delete(format!("/v1/threads/{thread}")).await.expect(204);
    })
    .await;
}
