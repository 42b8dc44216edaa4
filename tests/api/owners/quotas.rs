use super::*;

async fn set_quota(app: &App, quota: Value) -> Value {
    app.with_key(ADMIN).put("/v1/owners/acme/quota", quota).await.expect(200)
}

#[tokio::test]
async fn past_a_quota_a_running_run_stops_and_a_new_one_is_refused_on_every_node() {
    for (limit, value) in [("tokens_per_day", json!(250)), ("cost_usd_per_month", json!(0.25))] {
        with_owners("", async |app| {
            let acme = acting(&*app.add_node().await, "acme");
            set_quota(app, json!({limit: value})).await;
            (0..3).for_each(|_| app.provider.push(spend("look")));
            let start = |key| acme.post("/v1/runs", json!({"input": "Hi"})).header("idempotency-key", key);
            let events = start("first").stream().await.finish().await;
            assert_eq!(
                (&events.one("execution_complete")["stop_reason"], events.of("usage").len()),
                (&json!("budget"), 3)
            );
            assert_contains(text(&events.one("warning")["message"]), limit);

            let refusal = acting(app, "acme").post("/v1/runs", json!({"input": "Hi"})).await;
            assert_contains(refusal.error(429, "quota_exceeded"), limit);
            assert!(refusal.header("retry-after").is_some());
            assert_eq!(start("first").stream().await.finish().await, events);
            assert_eq!(acting(app, "globex").run(json!({"input": "Hi"})).await["output"], "OK");

            app.db.execute("UPDATE runwire.usage SET day = day - 31").await;
            assert_eq!(acme.run(json!({"input": "Hi"})).await["output"], "OK");
        })
        .await;
    }
}

#[tokio::test]
async fn the_first_quota_holds_at_once_on_a_node_that_knows_of_none() {
    with_owners("", async |app| {
        let acme = acting(&*app.add_node().await, "acme");
        acme.run(json!({"input": "Hi"})).await;
        set_quota(app, json!({"tokens_per_day": 1})).await;
        acme.post("/v1/runs", json!({"input": "Hi"})).await.error(429, "quota_exceeded");
        assert_eq!(app.db.count("runwire.threads").await, 1);
    })
    .await;
}

#[tokio::test]
async fn an_owners_quota_overrides_the_files_limit_by_limit() {
    with_owners("[quota]\ntokens_per_day = 100\nactive_runs = 5", async |app| {
        let acme = acting(app, "acme");
        acme.run(json!({"input": "Hi"})).await;
        acme.post("/v1/runs", json!({"input": "Hi"})).await.error(429, "quota_exceeded");
        acme.put("/v1/owners/acme/quota", json!({})).await.error(403, "forbidden");

        let status = set_quota(app, json!({"tokens_per_day": 1000})).await;
        let expected = json!({"tokens_per_day": 1000, "cost_usd_per_month": null, "active_runs": 5, "tokens_today": 100, "cost_usd_this_month": null, "stored_bytes": null, "stored_bytes_now": null});
        assert_eq!((&status, &acme.get("/v1/owners/acme/quota").await.expect(200)), (&expected, &expected));
        assert_eq!(acme.run(json!({"input": "Hi"})).await["output"], "OK");
    })
    .await;
}

#[tokio::test]
async fn past_active_runs_an_owners_runs_queue_across_nodes_and_sub_agents_go_on() {
    with_owners("", async |app| {
        set_quota(app, json!({"active_runs": 2})).await;
        let (nodes, gate) = ([acting(app, "acme"), acting(&*app.add_node().await, "acme")], Gate::new());
        let held = gate.clone();
        app.provider.respond(move |request| match text(&request.last_message()["content"]) {
            "Delegate" => Chat::new().gate(&held).call("helper", json!({"input": "Go"})),
            _ => Chat::new().text("OK"),
        });
        let start = |node: &Client| node.post("/v1/runs", json!({"input": "Delegate", "background": true}));
        let runs = together(nodes.iter().cycle().take(8).map(start)).await;
        gate.reached_by(2).await;
        assert_eq!(acting(app, "globex").run(json!({"input": "Hi"})).await["output"], "OK");
        assert_eq!(nodes[0].list("/v1/runs?status=queued").await.len(), 6);

        gate.open();
        for run in runs {
            assert_eq!(nodes[0].wait(&id(&run.expect(202))).await["output"], "OK");
        }
    })
    .await;
}

#[tokio::test]
async fn a_sub_agent_stops_when_its_parents_budget_is_spent() {
    with_owners("[agents.boss]\nsubagents = ['helper']\nmax_total_tokens = 250", async |app| {
        app.provider.push(spend("helper"));
        app.provider.respond(|_| spend("look"));
        let run = app.with_key(ADMIN).run(json!({"input": "Hi", "agent": "boss"})).await;
        assert_eq!((&run["stop_reason"], app.provider.requests().len()), (&json!("budget"), 3));
    })
    .await;
}
