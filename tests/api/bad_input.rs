//! Every mistake in a request gets the one error shape, names its cause, and stores nothing.

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::support::*;

const NOBODY: &str = "01980000-0000-7000-8000-000000000000";

async fn assert_nothing_stored(app: &App) {
    assert_eq!(app.db.count("runwire.threads").await + app.db.count("runwire.runs").await, 0);
    assert!(app.provider.requests().is_empty());
}

/// Sends these bytes, and reads until the server closes the connection.
async fn exchange(app: &App, request: &str) -> String {
    let mut socket = TcpStream::connect(app.address()).await.unwrap();
    socket.write_all(request.as_bytes()).await.unwrap();
    let mut answer = String::new();
    within("the server to hang up", socket.read_to_string(&mut answer)).await.unwrap();
    answer
}

#[tokio::test]
async fn a_body_is_json_whatever_its_type_and_however_it_was_saved() {
    scenario("", async |app| {
        for (media_type, body) in [
            ("application/x-www-form-urlencoded", r#"{"title": "Grüße"}"#),
            ("text/plain", "{\r\n\t\"title\": \"Gr\\u00fc\\u00dfe\"\r\n}\r\n"),
            ("application/json", "\u{feff}{\"title\": \"Grüße\"}"),
        ] {
            let request = app.request(Method::POST, "/v1/threads").header("content-type", media_type);
            assert_eq!(request.body(body).await.expect(201)["title"], "Grüße");
        }
        assert_eq!(app.request(Method::POST, "/v1/threads").await.expect(201)["title"], Value::Null);
    })
    .await;
}

#[tokio::test]
async fn malformed_json_is_located() {
    scenario("", async |app| {
        let bodies: [&[u8]; 6] = [
            br#"{"input": "Hi""#,
            br#"{"input": "Hi",}"#,
            br#"{'input': 'Hi'}"#,
            br#"{"input": "Hi"} {}"#,
            br#"{"input": "\ud8"}"#,
            b"{\"input\": \"caf\xe9\"}",
        ];
        for body in bodies {
            let cause = if body.is_ascii() { "line 1 column" } else { "not UTF-8" };
            let refusal = app.request(Method::POST, "/v1/runs").body(body).await;
            assert_contains(refusal.error(400, "invalid_json"), cause);
        }
        assert_nothing_stored(app).await;
    })
    .await;
}

#[tokio::test]
async fn a_wrong_or_unknown_field_is_named() {
    scenario("", async |app| {
        let deep = (0..200).fold(json!(1), |inner, _| json!([inner]));
        let too_deep = app.post("/v1/threads", json!({"metadata": {"a": deep}})).await;
        assert_contains(text(&too_deep.expect(400)["error"]["message"]), "128");

        for (path, body, cause) in [
            ("runs", json!({"inptu": "Hi"}), "inptu"),
            ("runs", json!({"input": 5}), "input"),
            ("runs", json!({"input": []}), "input"),
            ("runs", json!({"input": [{"type": "video"}]}), "input[0]"),
            ("runs", json!({"input": [{"type": "text", "text": "Hi", "bold": true}]}), "bold"),
            ("runs", json!({"input": "Hi", "stream": "yes"}), "stream"),
            ("runs", json!({"input": "Hi", "on_busy": "wait"}), "interrupt"),
            ("runs", json!({"input": "Hi", "model": "nobody/model"}), "nobody"),
            ("runs", json!({"input": "Hi", "model": "no-slash"}), "no-slash"),
            ("runs", json!({"input": "Hi", "temperature": -1}), "temperature"),
            ("runs", json!({"input": "Hi", "max_tokens": -1}), "max_tokens"),
            ("runs", json!({"input": "Hi", "max_iterations": 0}), "max_iterations"),
            ("runs", json!({"input": "Hi", "metadata": []}), "metadata"),
            ("runs", json!({"input": "Hi", "metadata": {"a": "x".repeat(16 * 1024)}}), "metadata"),
            ("runs", json!({"input": "Hi", "metadata": {"a": "\0"}}), "metadata"),
            ("threads", json!({"name": "Hi"}), "name"),
            ("threads", json!({"title": "a\0b"}), "title"),
            ("threads", json!({"external_id": "a\0b"}), "external_id"),
            ("threads", json!({"external_id": "x".repeat(10_000)}), "external_id"),
            ("threads", json!({"messages": [{"content": "Hi"}]}), "role"),
        ] {
            let refusal = app.post(format!("/v1/{path}"), body.clone()).await;
            assert_eq!(refusal.status, 400, "{:.200}", body.to_string());
            assert_contains(refusal.error(400, "invalid_request"), cause);
        }

        assert_contains(app.post("/v1/runs", json!(["Hi"])).await.error(400, "invalid_json"), "object");
        let message = app.post("/v1/runs", json!({"input": "Hi", "agent": "nobody"})).await;
        assert_contains(message.error(400, "unknown_agent"), "nobody");
        assert_nothing_stored(app).await;
    })
    .await;
}

#[tokio::test]
async fn a_wrong_or_unknown_parameter_is_named() {
    scenario("", async |app| {
        let run = app.run(json!({"input": "Hi"})).await;
        let (thread, run) = (format!("threads/{}", text(&run["thread_id"])), format!("runs/{}", id(&run)));
        for (path, cause) in [
            ("threads?limit=0", "limit"),
            ("threads?limit=201", "limit"),
            ("threads?limit=many", "limit"),
            ("threads?titel=a", "titel"),
            ("threads?external_id=%00", "external_id"),
            ("threads?metadata.a=%00", "metadata"),
            ("runs?status=done", "status"),
            (&format!("{thread}/messages?order=up"), "order"),
            (&format!("{run}?wait=soon"), "wait"),
            (&format!("{run}?wait=-1"), "wait"),
            (&format!("{run}/events?kinds=llm_chunk"), "llm_chunk"),
            (&format!("{run}/events?named=maybe"), "named"),
        ] {
            let refusal = app.get(format!("/v1/{path}")).await;
            assert_eq!(refusal.status, 400, "{path}");
            assert_contains(refusal.error(400, "invalid_request"), cause);
        }
        for list in ["threads", "runs", &format!("{thread}/runs"), &format!("{thread}/messages")] {
            assert_contains(
                app.get(format!("/v1/{list}?cursor=oops")).await.error(400, "invalid_cursor"),
                "cursor",
            );
        }
    })
    .await;
}

#[tokio::test]
async fn an_unknown_id_route_or_method_has_the_same_error_shape() {
    scenario("", async |app| {
        for id in [NOBODY, "not-an-id"] {
            for path in ["threads/ID", "threads/ID/messages", "threads/ID/runs", "threads/ID/events"] {
                let path = format!("/v1/{}", path.replace("ID", id));
                assert_contains(app.get(path).await.error(404, "not_found"), "thread");
            }
            for request in [
                app.get(format!("/v1/runs/{id}")),
                app.get(format!("/v1/runs/{id}/events")),
                app.post(format!("/v1/runs/{id}/cancel"), json!({})),
                app.post(format!("/v1/threads/{id}/runs"), json!({"input": "Hi"})),
                app.post(format!("/v1/threads/{id}/messages"), json!({"role": "user", "content": "Hi"})),
                app.patch(format!("/v1/threads/{id}"), json!({"title": "Hi"})),
            ] {
                request.await.error(404, "not_found");
            }
        }
        assert_contains(app.get("/v1/thread").await.error(404, "not_found"), "/v1/thread");
        let wrong_method = app.request(Method::PUT, "/v1/threads").await;
        wrong_method.error(405, "method_not_allowed");
        assert_contains(wrong_method.header("allow").unwrap(), "POST");
        assert_nothing_stored(app).await;
    })
    .await;
}

#[tokio::test]
async fn a_body_past_the_limit_is_refused_without_waiting_for_it() {
    scenario("[limits]\nbody_bytes = 1000", async |app| {
        let head = "POST /v1/runs HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n";
        let announced = format!("{head}Content-Length: 1001\r\n\r\n");
        let chunked = format!("{head}Transfer-Encoding: chunked\r\n\r\n3e9\r\n{}\r\n", " ".repeat(1001));
        for request in [announced, chunked] {
            let answer = exchange(app, &request).await;
            for part in ["HTTP/1.1 413", "body_too_large", "body_bytes"] {
                assert_contains(&answer, part);
            }
        }
        assert_nothing_stored(app).await;

        app.request(Method::POST, "/v1/threads").body(format!("{:1000}", "{}")).await.expect(201);
    })
    .await;
}

#[tokio::test]
async fn a_request_must_arrive_in_time_but_its_answer_may_take_long() {
    scenario("[server]\nrequest_timeout_secs = 2", async |app| {
        let gate = Gate::new();
        app.provider.push(Chat::new().gate(&gate).text("Slow"));
        let (run, ()) = tokio::join!(app.run(json!({"input": "Hi"})), async {
            gate.reached().await;
            let half_a_body = "POST /v1/runs HTTP/1.1\r\nHost: localhost\r\nContent-Length: 20\r\n\r\n{";
            let (answer, _) = tokio::join!(exchange(app, half_a_body), exchange(app, "POST /v1/ru"));
            for part in ["HTTP/1.1 408", "request_timeout_secs"] {
                assert_contains(&answer, part);
            }
            gate.open();
        });
        assert_eq!(run["output"], "Slow");
        assert_eq!(app.db.count("runwire.runs").await, 1);
    })
    .await;
}

#[tokio::test]
async fn runs_past_the_rate_are_told_when_to_return() {
    scenario("[limits]\nruns_per_minute = 2", async |app| {
        let thread = text(&app.run(json!({"input": "One"})).await["thread_id"]).to_owned();
        app.run_on(&thread, json!({"input": "Two"})).await;

        let refusal = app.post("/v1/runs", json!({"input": "Three"})).await;
        assert_contains(refusal.error(429, "rate_limited"), "runs_per_minute");
        assert!((1..=60).contains(&refusal.header("retry-after").unwrap().parse::<u32>().unwrap()));
        assert_eq!(app.list("/v1/threads").await.len(), 1);
    })
    .await;
}
