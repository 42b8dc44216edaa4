//! Every model call that may have been billed is counted, and a limit that cannot be enforced refuses.

use super::*;

const PRICED: &str = "[models.'mock/model']\nprice = { input = 1000.0, output = 1000.0 }\n";

fn long_answer() -> Chat {
    Chat::new().text(&"word".repeat(100))
}

/// A run that has streamed 100 tokens, and whose provider has yet to report them.
async fn read_to_the_last_word(app: &App, client: &Client) -> Stream {
    app.provider.push(long_answer().hang());
    let mut stream = client.start(json!({"input": "long".repeat(50)})).await;
    stream.until("llm_stream_chunk").await;
    stream
}

/// Of the calls, the estimated ones, the prompts' tokens and the answers' tokens.
async fn totals(client: &Client) -> Value {
    let row = client.list("/v1/usage").await.remove(0);
    json!([row["calls"], row["estimated_calls"], row["prompt_tokens"], row["completion_tokens"]])
}

#[tokio::test]
async fn an_answer_that_is_cancelled_or_deleted_is_counted_by_an_estimate() {
    with_customers(PRICED, async |app| {
        let (alice, other_node) = (end_user(app, "alice"), app.add_node().await);
        let run = alice.cancel(&read_to_the_last_word(app, &alice).await.run_id()).await;
        assert_eq!((&run["usage"]["estimated"], &run["cost_usd"]), (&json!(true), &json!(0.154)));
        assert_eq!(totals(&alice).await, json!([1, 1, 54, 100]));

        let thread = read_to_the_last_word(app, &alice).await.thread_id();
        end_user(&other_node, "alice").delete(format!("/v1/threads/{thread}")).await.expect(204);
        assert_eq!(totals(&alice).await, json!([2, 2, 108, 200]));

        read_to_the_last_word(app, &alice).await;
        admin(app).delete("/v1/owners/jwt:alice").await.expect(204);
        assert_eq!(totals(&alice).await, json!([3, 3, 162, 300]));
    })
    .await;
}

#[tokio::test]
async fn so_is_one_that_a_crash_or_a_broken_stream_cuts_off() {
    scenario("[server]\nlease_secs = 1", async |app| {
        app.provider.respond(|_| Chat::new().text("OK").usage(1, 1));
        let run = read_to_the_last_word(app, app).await.run_id();
        app.kill().await;
        app.restart().await;
        app.wait(&run).await;
        assert_eq!(totals(app).await, json!([2, 1, 55, 101]));

        app.provider.push(long_answer().unfinished().cut());
        app.run(json!({"input": "long".repeat(50)})).await;
        assert_eq!(totals(app).await, json!([4, 2, 110, 202]));
    })
    .await;
}

#[tokio::test]
async fn a_call_that_the_provider_refuses_is_not_counted() {
    scenario("", async |app| {
        app.provider.push(Reply::error(503, "busy"));
        app.provider.push(Chat::new().text("OK").usage(1, 1));
        app.run(hi()).await;
        assert_eq!(totals(app).await, json!([1, 0, 1, 1]));
    })
    .await;
}

#[tokio::test]
async fn a_quota_holds_when_the_provider_reports_no_usage_or_zeros() {
    with_customers("[quota]\ntokens_per_day = 100", async |app| {
        for (name, answer) in [("alice", long_answer()), ("bob", long_answer().usage(0, 0))] {
            let user = end_user(app, name);
            app.provider.push(answer);
            assert_eq!(user.run(hi()).await["usage"]["estimated"], true);
            user.post("/v1/runs", hi()).await.error(429, "quota_exceeded");
        }
    })
    .await;
}

#[tokio::test]
async fn a_limit_on_cost_refuses_a_model_without_a_price() {
    let agents = r#"
        [models."mock/free"]
        price = { input = 0, output = 0 }
        [agents.thrifty]
        max_cost_usd = 1.0
        [agents.backed]
        fallback_models = ["mock/unknown"]
        [agents.remote]
        url = "@TOOLS@/agent"
    "#;
    with_customers(&format!("{PRICED}{agents}"), async |app| {
        admin(app).put("/v1/owners/capped/quota", json!({"cost_usd_per_month": 1})).await.expect(200);
        let (capped, acme) = (backend(app, "capped"), app.with_key(ACME));
        for (client, body, table) in [
            (&capped, json!({"model": "mock/unknown"}), r#"[models."mock/unknown"]"#),
            (&capped, json!({"agent": "backed"}), r#"[models."mock/unknown"]"#),
            (&capped, json!({"agent": "remote"}), "[agents.remote]"),
            (&acme, json!({"agent": "thrifty", "model": "mock/unknown"}), r#"[models."mock/unknown"]"#),
        ] {
            let message = client.post("/v1/runs", body).await.error(400, "invalid_request");
            assert_contains(message, &format!("set `price` under {table}"));
        }
        assert!(app.provider.requests().is_empty());
        assert_eq!(capped.run(json!({"input": "Hi", "model": "mock/free"})).await["cost_usd"], 0.0);
    })
    .await;
}

#[tokio::test]
async fn calls_under_way_count_toward_a_quota_on_all_nodes() {
    scenario("[quota]\ntokens_per_day = 100", async |app| {
        let (gate, nodes) = (Gate::new(), [app.node.clone(), app.add_node().await]);
        app.provider.respond(gate.holding(Chat::new().text("OK").usage(90, 10)));
        let start = |n: usize| nodes[n % 2].post("/v1/runs", json!({"input": "Hi", "background": true}));
        let runs = together((0..100).map(start)).await;
        gate.reached_by(3).await;
        gate.open();

        let mut answered = 0;
        for run in runs {
            answered += usize::from(app.wait(&id(&run.expect(202))).await["stop_reason"] == "stop");
        }
        assert_eq!((answered, app.provider.requests().len()), (3, 3));
    })
    .await;
}

#[tokio::test]
async fn so_do_those_of_sub_agents_under_a_quota_or_a_budget() {
    let agents = "[agents.helper]\n[agents.default]\nsubagents = ['helper']\n";
    for limit in ["[quota]\ntokens_per_day = 100", "max_total_tokens = 100"] {
        scenario(&format!("{agents}{limit}"), async |app| {
            let gate = Gate::new();
            app.provider.respond(gate.holding(Chat::new().text("OK").usage(90, 10)));
            app.provider.push(
                (0..40).fold(Chat::new(), |chat, _| chat.call("helper", json!({"input": "Go"}))).usage(1, 1),
            );
            let mut stream = app.start(hi()).await;
            stream.until("tool_executing").await;
            gate.reached_by(3).await;
            gate.open();
            assert_eq!(stream.finish().await.one("execution_complete")["stop_reason"], "budget");
            assert_eq!(app.provider.requests().len(), 4, "{limit}");
        })
        .await;
    }
}

#[tokio::test]
async fn calls_do_not_wait_for_each_other_while_a_quota_is_far_off() {
    scenario("[quota]\ntokens_per_day = 1000000", async |app| {
        let gate = Gate::new();
        app.provider.respond(gate.holding(Chat::new().text("OK")));
        together((0..20).map(|_| app.post("/v1/runs", json!({"input": "Hi", "background": true})))).await;
        gate.reached_by(20).await;
        assert_eq!(app.db.count("runwire.reservations").await, 20);
        gate.open();
        eventually("the reservations to go", async || app.db.count("runwire.reservations").await == 0).await;
    })
    .await;
}
