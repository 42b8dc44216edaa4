use super::WITH_TOOL;
use crate::support::*;

async fn sample(client: &Client, series: &str) -> Option<f64> {
    let page = client.get("/metrics").await.text();
    page.lines().find_map(|line| line.strip_prefix(series)?.strip_prefix(' ')?.parse().ok())
}

#[tokio::test]
async fn a_run_is_counted_under_configured_names_only() {
    let config = format!("{WITH_TOOL}\n[models.\"mock/model\"]\nprice = {{ input = 1000, output = 2000 }}");
    scenario(&config, async |app| {
        app.provider.push(Chat::new().call("weather", json!({})).call("invented", json!({})).usage(100, 50));
        app.provider.push(Chat::new().text("It ").text("snows").usage(200, 50));
        let events = app.start(json!({"input": "Hi"})).await.finish().await;
        app.provider.push(Reply::error(400, "no"));
        let failed = app.start(json!({"input": "Hi", "model": "mock/invented"})).await.finish().await;

        for (series, value) in [
            (r#"runwire_runs_total{agent="default",status="completed"}"#, 1.),
            (r#"runwire_runs_total{agent="default",status="failed"}"#, 1.),
            (r#"runwire_tokens_total{model="mock/model",type="prompt"}"#, 300.),
            (r#"runwire_tokens_total{model="mock/model",type="completion"}"#, 100.),
            (r#"runwire_cost_usd_total{model="mock/model"}"#, 0.5),
            (r#"runwire_time_to_first_token_seconds_count{model="mock/model"}"#, 2.),
            (r#"runwire_model_calls_total{model="other",outcome="failed"}"#, 1.),
            (r#"runwire_tool_calls_total{tool="weather",outcome="ok"}"#, 1.),
            (r#"runwire_tool_calls_total{tool="other",outcome="unknown_tool"}"#, 1.),
        ] {
            assert_eq!(sample(app, series).await, Some(value), "{series}");
        }
        let committed = Some((events.len() + failed.len()) as f64);
        eventually("the last commit", async || {
            sample(app, "runwire_commit_batch_events_sum").await == committed
        })
        .await;
        assert!(sample(app, "runwire_commit_seconds_sum").await > Some(0.));
        assert!(!app.get("/metrics").await.text().contains("invented"));
    })
    .await;
}

#[tokio::test]
async fn gauges_follow_the_queue_and_the_streams() {
    scenario("", async |app| {
        app.provider.push(Chat::new().text("Busy").hang());
        let mut first = app.start(json!({"input": "Hi"})).await;
        first.until("llm_stream_chunk").await;
        let mut second = app.start_on(&first.thread_id(), json!({"input": "Hi"})).await;
        let gauges = async || {
            let running = r#"runwire_unfinished_runs{status="running"}"#;
            [
                sample(app, "runwire_queue_depth").await,
                sample(app, running).await,
                sample(app, "runwire_open_streams").await,
            ]
        };
        assert_eq!(gauges().await, [Some(1.), Some(1.), Some(2.)]);

        app.cancel(&first.run_id()).await;
        second.finish().await;
        eventually("an idle node", async || gauges().await == [Some(0.); 3]).await;
    })
    .await;
}

#[tokio::test]
async fn a_takeover_is_counted_by_the_node_that_carries_on() {
    scenario("[server]\nlease_secs = 2", async |app| {
        app.provider.push(Chat::new().text("Busy").hang());
        let mut stream = app.start(json!({"input": "Hi"})).await;
        stream.until("llm_stream_chunk").await;
        app.restart().await;
        assert_eq!(app.wait(&stream.run_id()).await["status"], "completed");
        assert_eq!(sample(app, r#"runwire_takeovers_total{reason="recovery"}"#).await, Some(1.));
    })
    .await;
}
