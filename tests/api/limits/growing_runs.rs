//! What reaches a run while it is under way counts against `memory_bytes`.

use base64::{Engine, prelude::BASE64_STANDARD};

use super::{
    memory::{CONFIG, fill_the_node, metric, until_nothing_is_held},
    *,
};
use crate::{
    mcp::fake::{Fake, Transport, says},
    workspace::noise,
};

const HELD: &str = "runwire_memory_held_bytes";
const WITH_TOOL: &str = "[agents.default]\ntools = ['look']\n[tools.look]";

async fn until_a_run_waits(app: &App) {
    eventually("the wait", async || metric(app, "runwire_memory_waits_total").await == 1).await;
}

#[tokio::test]
async fn long_answers_count_as_they_arrive_and_all_end_whole() {
    scenario(CONFIG, async |app| {
        let gate = Gate::new();
        let answer = "a".repeat(1_500_000);
        let mut runs = Vec::new();
        // The first has room and the second overdraws. The third is not read on.
        for (count, least_held) in [(1, 9_000_000), (2, 18_000_000), (3, 18_000_000)] {
            app.provider.push(Chat::new().text(&answer).gate(&gate).text("!"));
            runs.push(id(&app
                .post("/v1/runs", json!({"input": "Long", "background": true}))
                .await
                .expect(202)));
            app.provider.request(count - 1).await;
            eventually("the answer to count", async || metric(app, HELD).await >= least_held).await;
        }
        app.provider.push(Chat::new().text("Done"));
        assert_eq!(app.run(json!({"input": "Small"})).await["output"], "Done");
        assert!(metric(app, HELD).await < 22_000_000);

        gate.open();
        // Until then, a response of this size may get a 503.
        until_nothing_is_held(app).await;
        for run in runs {
            assert!(app.wait(&run).await["output"] == format!("{answer}!"));
        }
    })
    .await;
}

#[tokio::test]
async fn a_result_stays_counted_while_its_run_waits_for_another_call() {
    scenario(WITH_TOOL, async |app| {
        let gate = Gate::new();
        app.provider.push(Chat::new().call("look", json!({})).call("look", json!({})));
        app.tools.push(Reply::text("a".repeat(900_000)));
        app.tools.push(Reply::text("late").after(&gate));
        let mut stream = app.start(json!({"input": "Look"})).await;
        stream.until("tool_result").await;
        assert!(metric(app, HELD).await >= 6 * 900_000);
        gate.open();
        assert_eq!(stream.finish().await.one("execution_complete")["status"], "completed");
        until_nothing_is_held(app).await;
    })
    .await;
}

#[tokio::test]
async fn an_mcp_servers_result_counts_for_the_run_that_has_called() {
    let fake = Fake::new(&["work"]).await;
    scenario(&fake.config(Transport::Http, ""), async |app| {
        // The text is in the model's answer too, and the second call never ends.
        let long = says(&"a".repeat(900_000));
        app.provider.push(Chat::new().call("fake__work", long).call("fake__work", json!({})));
        let mut stream = app.start(json!({"input": "Go"})).await;
        stream.until("tool_result").await;
        eventually("the result to count", async || metric(app, HELD).await >= 2 * 6 * 900_000).await;
        app.cancel(&stream.run_id()).await;
        stream.finish().await;
        until_nothing_is_held(app).await;
    })
    .await;
}

#[tokio::test]
async fn a_run_reads_large_steering_messages_only_once_there_is_room() {
    scenario(&format!("{CONFIG}\n{WITH_TOOL}"), async |app| {
        let others = fill_the_node(app).await;
        let tool = Gate::new();
        app.provider.push(Chat::new().call("look", json!({})));
        app.tools.push(Reply::text("seen").after(&tool));
        let mut stream = app.start(json!({"input": "Look"})).await;
        tool.reached().await;
        let long = "s".repeat(1_000_000);
        let steering = json!({"input": long, "on_busy": "steer", "background": true});
        app.post(format!("/v1/threads/{}/runs", stream.thread_id()), steering).await.expect(202);
        tool.open();
        until_a_run_waits(app).await;
        assert_eq!(app.provider.requests().len(), 3);

        others.open();
        assert_eq!(stream.finish().await.of("execution_steered").len(), 1);
        assert!(app.provider.requests()[3].last_message()["content"] == long);
        until_nothing_is_held(app).await;
    })
    .await;
}

#[tokio::test]
async fn a_run_leaves_its_pause_only_once_there_is_room_for_the_answers() {
    scenario(CONFIG, async |app| {
        app.provider.push(Chat::new().call("ask", json!({})).call("ask", json!({})).call("ask", json!({})));
        let paused = app.run(json!({"input": "Ask", "client_tools": [{"name": "ask"}]})).await;
        let answer_with = |result: &str| {
            let answer = |call: &Value| json!({"tool_call_id": call["tool_call_id"], "result": result});
            let actions: Value = paused["pending_actions"].as_array().unwrap().iter().map(answer).collect();
            app.post(format!("/v1/runs/{}/actions", id(&paused)), json!({"actions": actions}))
        };
        assert_contains(answer_with(&"r".repeat(900_000)).await.error(413, "body_too_large"), "memory_bytes");

        let others = fill_the_node(app).await;
        // It does not compress, and so is too large to come with the run's claim.
        let result = BASE64_STANDARD.encode(noise(120_000));
        let answered = tokio::spawn(answer_with(&result).try_send());
        until_a_run_waits(app).await;
        assert_eq!(app.db.count("runwire.inbox WHERE kind = 'answers'").await, 1);
        others.open();
        answered.await.unwrap().unwrap().expect(200);
        assert!(app.provider.request(3).await.last_message()["content"] == result);
        until_nothing_is_held(app).await;
    })
    .await;
}
