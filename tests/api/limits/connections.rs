use super::*;

#[tokio::test]
async fn a_request_that_never_finishes_times_out_and_an_answer_does_not() {
    scenario("[server]\nrequest_timeout_secs = 3", async |app| {
        let gate = Gate::new();
        app.provider.push(Chat::new().gate(&gate).text("Late"));
        let mut stream = app.start(json!({"input": "Hi"})).await;

        let silent = begin(app, "").await;
        let half_a_head = begin(app, "GET /healthz HTTP/1.1\r\nHost: local").await;
        let half_a_body = begin(app, &(post_head("Content-Length: 10") + "{")).await;
        assert_eq!(answer(silent).await, "");
        assert!(!answer(half_a_head).await.contains("200 OK"));
        let refusal = answer(half_a_body).await;
        assert_contains(&refusal, "HTTP/1.1 408");
        assert_contains(&refusal, "request_timeout_secs (3)");

        gate.open();
        assert_eq!(stream.finish().await.text(), "Late");
    })
    .await;
}

#[tokio::test]
async fn past_streams_no_stream_opens_and_no_streaming_run_is_made() {
    scenario("[limits]\nstreams = 2", async |app| {
        let events = format!("/v1/threads/{}/events", app.thread().await);
        let (first, _second) = (app.get(&events).stream().await, app.get(&events).stream().await);

        for refusal in [app.get(&events).await, app.post("/v1/runs", json!({"input": "Hi"})).await] {
            assert_contains(refusal.error(503, "too_many_streams"), "streams (2)");
            assert_eq!(refusal.header("retry-after"), Some("1"));
        }
        assert_eq!(app.db.count("runwire.runs").await, 0);
        assert_eq!(app.run(json!({"input": "Hi"})).await["status"], "completed");

        drop(first);
        eventually("room for a stream", async || app.get(&events).try_stream().await.unwrap().is_ok()).await;
    })
    .await;
}

#[tokio::test]
async fn the_server_raises_its_descriptor_limit_and_fits_its_streams_inside() {
    scenario("", async |app| {
        let node = app.add_node_with(|launch| launch.ulimit("-Sn 48").ulimit("-Hn 128")).await;
        let events = format!("/v1/threads/{}/events", node.thread().await);
        let mut streams = Vec::new();
        let refusal = loop {
            match node.get(&events).try_stream().await.unwrap() {
                Ok(stream) => streams.push(stream),
                Err(refusal) => break refusal,
            }
        };
        assert!(streams.len() > 48);
        assert_contains(refusal.error(503, "too_many_streams"), "128 descriptors");
        assert_eq!(node.run(json!({"input": "Hi"})).await["status"], "completed");
    })
    .await;
}

#[tokio::test]
async fn more_connections_than_descriptors_harm_no_run_and_pass() {
    scenario("[agents.default]\ntools = [\"look\"]\n[tools.look]", async |app| {
        app.restart_with(|launch| launch.ulimit("-n 128")).await;
        let gate = Gate::new();
        app.provider.push(Chat::new().gate(&gate).call("look", json!({})));
        let mut stream = app.start(json!({"input": "Hi"})).await;
        gate.reached().await;

        let mut idle = Vec::new();
        for _ in 0..200 {
            idle.push(begin(app, "").await);
        }
        gate.open();
        assert_eq!(stream.finish().await.one("tool_result")["result"], "ok");

        drop(idle);
        app.get("/readyz").await.expect(200);
    })
    .await;
}
