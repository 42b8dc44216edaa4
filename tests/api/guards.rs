//! What keeps a web page from using a local server: the `Origin` and `Host` guards, and CORS.

use crate::support::*;

const ALLOWED: &str = "https://app.example.com";
const CONFIG: &str = r#"server.cors_origins = ["https://app.example.com"]"#;

#[tokio::test]
async fn a_foreign_origin_is_refused_before_anything_happens() {
    scenario(CONFIG, async |app| {
        for origin in
            ["https://other.example", "null", "http://127.0.0.1:1", "https://app.example.com.other.example"]
        {
            let client = app.with_header("origin", origin);
            let refusal = client.post("/v1/runs", json!({"input": "Hi"})).await;
            assert_contains(refusal.error(403, "forbidden_origin"), "cors_origins");
            assert_eq!(refusal.header("access-control-allow-origin"), None);
            client.get("/v1/threads").await.error(403, "forbidden_origin");
        }
        assert_eq!(app.db.count("runwire.threads").await, 0);

        app.with_header("origin", &app.url("")).thread().await;
    })
    .await;
}

#[tokio::test]
async fn without_authentication_the_host_must_be_loopback() {
    scenario("", async |app| {
        for host in ["localhost", "localhost:8080", "127.0.0.1:8080", "[::1]:8080"] {
            app.get("/v1/threads").header("host", host).await.expect(200);
        }
        // A page whose name has been pointed at this machine has a matching Origin.
        for host in ["rebound.example", "localhost.rebound.example:8080", "127.0.0.1.rebound.example"] {
            let request =
                app.get("/v1/threads").header("host", host).header("origin", format!("http://{host}"));
            assert_contains(request.await.error(403, "forbidden_host"), "Host");
        }
    })
    .await;
}

#[tokio::test]
async fn a_listed_origin_can_resume_streams_and_read_the_ids() {
    scenario(CONFIG, async |app| {
        let page = app.with_header("origin", ALLOWED);
        let preflight = (page.request(Method::OPTIONS, "/v1/threads/any"))
            .header("access-control-request-method", "PATCH")
            .header(
                "access-control-request-headers",
                "authorization,content-type,idempotency-key,last-event-id",
            )
            .await;
        assert!((200..300).contains(&preflight.status));
        assert_eq!(preflight.header("access-control-allow-origin"), Some(ALLOWED));
        assert_contains(preflight.header("access-control-allow-methods").unwrap(), "PATCH");
        for name in ["authorization", "content-type", "idempotency-key", "last-event-id"] {
            assert_contains(preflight.header("access-control-allow-headers").unwrap().to_lowercase(), name);
        }

        let stream = page.start(json!({"input": "Hi"})).await;
        assert_eq!(stream.header("access-control-allow-origin"), Some(ALLOWED));
        for name in ["runwire-run-id", "runwire-thread-id"] {
            assert_contains(stream.header("access-control-expose-headers").unwrap().to_lowercase(), name);
        }

        let error = page.get("/v1/nothing").await;
        assert_eq!((error.status, error.header("access-control-allow-origin")), (404, Some(ALLOWED)));
    })
    .await;
}
