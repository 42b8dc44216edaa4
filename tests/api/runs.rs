//! Starting runs in each mode, waiting for them, and listing them.

use crate::support::*;

#[tokio::test]
async fn each_mode_answers_in_its_own_way() {
    scenario("", async |app| {
        let check_ids = |run: &Value, response: &Response| {
            assert_eq!(response.header("runwire-run-id"), run["id"].as_str());
            assert_eq!(response.header("runwire-thread-id"), run["thread_id"].as_str());
        };

        for body in [json!({"input": "Hi"}), json!({"input": "Hi", "background": true, "stream": true})] {
            let mut stream = app.start(body).await;
            let events = stream.finish().await;
            assert_eq!(events.text(), "OK");
            assert_eq!(stream.header("runwire-run-id"), events[0]["run_id"].as_str());
            assert_eq!(stream.header("runwire-thread-id"), events[0]["thread_id"].as_str());
        }

        let waited = app.post("/v1/runs", json!({"input": "Hi", "stream": false})).await;
        let run = waited.expect(200);
        assert_eq!((&run["status"], &run["output"]), (&json!("completed"), &json!("OK")));
        check_ids(&run, &waited);

        app.provider.push(Chat::new().hang());
        let accepted = app.post("/v1/runs", json!({"input": "Hi", "background": true})).await;
        let run = accepted.expect(202);
        assert!(["queued", "running"].contains(&text(&run["status"])), "{run}");
        check_ids(&run, &accepted);
    })
    .await;
}

#[tokio::test]
async fn a_run_outlives_its_connection() {
    scenario("", async |app| {
        let gate = Gate::new();
        app.provider.respond({
            let gate = gate.clone();
            move |_| Chat::new().text("Still ").gate(&gate).text("here")
        });
        let proxy = Proxy::to_node(app).await;
        let client = app.via(proxy.address());
        let mut streamed = client.start(json!({"input": "Hi"})).await;
        let waited =
            tokio::spawn(client.post("/v1/runs", json!({"input": "Hi", "stream": false})).try_send());
        gate.reached_by(2).await;

        proxy.cut();
        streamed.drain().await;
        assert!(streamed.broken && waited.await.unwrap().is_err());
        let runs = app.list("/v1/runs").await;
        gate.open();

        assert_eq!(runs.len(), 2);
        for run in runs {
            assert_eq!(app.wait(&id(&run)).await["output"], "Still here");
        }
    })
    .await;
}

#[tokio::test]
async fn wait_holds_until_the_end_or_until_its_time_is_up() {
    scenario("", async |app| {
        let gate = Gate::new();
        app.provider.push(Chat::new().gate(&gate).text("Done"));
        let mut stream = app.start(json!({"input": "Hi"})).await;
        stream.until("llm_request").await;
        let run = stream.run_id();

        let (ended, ()) = tokio::join!(app.wait(&run), async {
            let asked = std::time::Instant::now();
            assert_eq!(app.get(format!("/v1/runs/{run}?wait=1")).await.expect(200)["status"], "running");
            assert!(asked.elapsed() >= Duration::from_secs(1));
            gate.open();
        });

        assert_eq!((&ended["status"], &ended["output"]), (&json!("completed"), &json!("Done")));
        assert_eq!(app.wait(&run).await, ended);
    })
    .await;
}

const AGENTS: &str = r#"
    [agents.default]
    instructions = "Be brief."
    temperature = 0.5
    max_tokens = 100
    max_iterations = 7

    [agents.poet]
    model = "mock/org/verse"
    description = "Writes verse"
    tools = ["rhyme"]

    [tools.rhyme]
    url = "@TOOLS@/rhyme?token=secret-in-url"
    headers = { Authorization = "Bearer secret-in-header" }

    [providers.mock]
    api_key = "secret-key"
"#;

#[tokio::test]
async fn a_request_picks_its_agent_and_overrides_it() {
    scenario(AGENTS, async |app| {
        let sent = async |body: Value| {
            let events = app.start(body).await.finish().await;
            let request = app.provider.requests().pop().unwrap().json;
            let system = Some(&request["messages"][0]).filter(|message| message["role"] != "user");
            json!([
                events.one("execution_start")["agent"],
                request["model"],
                system.map(|message| &message["content"]),
                request["temperature"],
                request.get("max_tokens").or(request.get("max_completion_tokens")),
                request["reasoning_effort"],
                events.one("iteration_start")["max_iterations"],
            ])
        };

        let overrides = json!({
            "input": "Hi", "model": "mock/other", "instructions": "Be long.", "temperature": 0.0,
            "max_tokens": 5, "reasoning": "high", "max_iterations": 2,
        });
        assert_eq!(sent(overrides).await, json!(["default", "other", "Be long.", 0.0, 5, "high", 2]));
        assert_eq!(
            sent(json!({"input": "Hi"})).await,
            json!(["default", "model", "Be brief.", 0.5, 100, null, 7])
        );
        assert_eq!(
            sent(json!({"input": "Hi", "agent": "poet"})).await,
            json!(["poet", "org/verse", null, null, null, null, 10])
        );
    })
    .await;
}

#[tokio::test]
async fn agents_are_listed_with_their_tools_and_without_secrets() {
    scenario(AGENTS, async |app| {
        let agents = app.list("/v1/agents").await;

        assert_eq!(pluck(&agents, "name"), json!(["default", "poet"]));
        assert_eq!(agents[1]["description"], "Writes verse");
        assert_eq!(pluck(agents[1]["tools"].as_array().unwrap(), "name"), json!(["rhyme"]));
        assert!(!json!(agents).to_string().contains("secret"));
    })
    .await;
}

#[tokio::test]
async fn runs_are_listed_newest_first_and_filtered() {
    scenario("", async |app| {
        let thread = app.thread().await;
        app.run_on(&thread, json!({"input": "a", "metadata": {"job": "sync"}})).await;
        app.provider.push(Reply::error(401, "No"));
        app.run_on(&thread, json!({"input": "b", "metadata": {"job": "sync"}})).await;
        app.run(json!({"input": "c", "metadata": {"job": "chat"}})).await;
        app.provider.push(Chat::new().hang());
        app.start_on(&thread, json!({"input": "d"})).await.until("llm_request").await;

        let inputs = async |path: String| pluck(&app.list(path).await, "input");
        assert_eq!(inputs("/v1/runs?limit=3".into()).await, json!(["d", "c", "b", "a"]));
        assert_eq!(inputs("/v1/runs?status=completed&limit=1".into()).await, json!(["c", "a"]));
        assert_eq!(inputs("/v1/runs?status=running".into()).await, json!(["d"]));
        assert_eq!(inputs("/v1/runs?metadata.job=sync".into()).await, json!(["b", "a"]));
        assert_eq!(inputs(format!("/v1/threads/{thread}/runs?limit=2")).await, json!(["d", "b", "a"]));
        assert_eq!(
            inputs(format!("/v1/threads/{thread}/runs?status=failed&metadata.job=sync")).await,
            json!(["b"])
        );
    })
    .await;
}

#[tokio::test]
async fn health_routes_answer() {
    scenario("", async |app| {
        for path in ["/healthz", "/readyz"] {
            assert_eq!(app.get(path).await.status, 200, "{path}");
        }
    })
    .await;
}

#[tokio::test]
async fn a_run_commits_together_with_its_start_and_its_first_request() {
    scenario("", async |app| {
        let thread = text(&app.run(json!({"input": "One"})).await["thread_id"]).to_owned();
        app.provider.push(Chat::new().hang());
        let stream = app.start_on(&thread, json!({"input": "Two"})).await;
        let request = app.provider.request(1).await;
        assert_eq!(pluck(request.messages(), "content"), json!(["One", "OK", "Two"]));

        let transactions = sqlx::query_scalar(
            "SELECT count(DISTINCT xmin) = 1 AND count(*) = 3 FROM (
                 SELECT xmin::text FROM runwire.runs WHERE turn = 2
                 UNION ALL SELECT xmin::text FROM runwire.messages WHERE turn = 2
                 UNION ALL SELECT xmin::text FROM runwire.model_requests WHERE turn = 2
             ) rows",
        );
        let is_one_commit: bool = transactions.fetch_one(&mut app.db.connect().await).await.unwrap();
        assert!(is_one_commit);
        app.cancel(&stream.run_id()).await;
    })
    .await;
}

#[tokio::test]
async fn a_run_that_loses_its_turn_calls_no_model_and_leaves_nothing() {
    scenario("", async |app| {
        let thread = app.thread().await;
        // Both runs find the thread idle, begin, and then wait for its row.
        let mut blocker = app.db.connect().await;
        sqlx::raw_sql("BEGIN; SELECT FROM runwire.threads FOR UPDATE").execute(&mut blocker).await.unwrap();
        let gate = Gate::new();
        app.provider.push(Chat::new().gate(&gate).text("OK"));
        let start = |input| app.post(format!("/v1/threads/{thread}/runs"), json!({"input": input, "on_busy": "reject", "background": true}));
        let release = async {
            let mut watcher = app.db.connect().await;
            let waiting = "SELECT count(*) = 2 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
            eventually("both to wait", async || sqlx::query_scalar(waiting).fetch_one(&mut watcher).await.unwrap()).await;
            sqlx::raw_sql("COMMIT").execute(&mut blocker).await.unwrap();
        };
        let (mut answers, ()) = tokio::join!(together([start("One"), start("Two")]), release);
        answers.sort_by_key(|answer| answer.status);
        answers[1].error(409, "thread_busy");
        gate.open();

        let run = app.wait(&id(&answers[0].expect(202))).await;
        assert_eq!(pluck(&app.messages(&thread).await, "content"), json!([run["input"], "OK"]));
        assert_eq!(app.provider.requests().len(), 1);
    })
    .await;
}
