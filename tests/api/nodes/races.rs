//! Requests that race over two nodes.

use super::*;

/// Sends twenty requests at once, half to each node.
async fn race(app: &App, other: &Node, request: impl Fn(&Client) -> Call) -> Vec<Response> {
    together([&app.node, other].into_iter().cycle().take(20).map(|node| request(node))).await
}

#[tokio::test]
async fn of_twenty_reject_runs_exactly_one_starts() {
    scenario("", async |app| {
        let other = app.add_node().await;
        app.provider.respond(|_| Chat::new().hang());
        for _ in 0..5 {
            let path = format!("/v1/threads/{}/runs", app.thread().await);
            let body = json!({"input": "Hi", "on_busy": "reject", "background": true});

            let answers = race(app, &other, |node| node.post(&path, body.clone())).await;

            let (started, refused): (Vec<_>, Vec<_>) =
                answers.iter().partition(|answer| answer.status == 202);
            assert_eq!(started.len(), 1);
            refused.iter().for_each(|answer| drop(answer.error(409, "thread_busy")));
            assert_eq!(pluck(&app.list(&path).await, "id"), json!([started[0].json()["id"]]));
        }
    })
    .await;
}

#[tokio::test]
async fn twenty_requests_with_one_key_make_one_run() {
    scenario("", async |app| {
        let other = app.add_node().await;
        let on_thread = format!("/v1/threads/{}/runs", app.thread().await);
        for path in ["/v1/runs", &on_thread] {
            let body = json!({"input": "Hi", "on_busy": "reject", "stream": false});

            let answers =
                race(app, &other, |node| node.post(path, body.clone()).header("idempotency-key", path)).await;

            assert!(answers.iter().all(|answer| answer.expect(200) == answers[0].json()));
        }
        assert_eq!((app.db.count("runwire.threads").await, app.provider.requests().len()), (2, 2));
    })
    .await;
}

#[tokio::test]
async fn of_twenty_interrupts_the_last_one_answers() {
    scenario("", async |app| {
        let other = app.add_node().await;
        let path = format!("/v1/threads/{}/runs", app.thread().await);
        let body = json!({"input": "Hi", "on_busy": "interrupt", "stream": false});

        let answers = race(app, &other, |node| node.post(&path, body.clone())).await;

        let last = answers.iter().map(|answer| answer.expect(200)).find(|run| run["turn"] == 20);
        assert_eq!(last.unwrap()["status"], "completed");
    })
    .await;
}
