use super::WITH_TOOL;
use crate::support::*;

#[tokio::test]
async fn json_lines_carry_the_ids_of_the_request_thread_and_run() {
    Setup::new("")
        .arg("--log-format=json")
        .run(async |app| {
            app.get("/healthz").await.expect(200);
            let start = app.post("/v1/runs", json!({"input": "Hi", "stream": false}));
            let response = start.header("x-request-id", "proxy-17").await;
            assert_eq!(response.header("x-request-id"), Some("proxy-17"));
            let run = response.expect(200);

            let lines: Vec<Value> =
                app.log().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
            let of_run: Vec<_> = lines.iter().filter(|line| line["run_id"] == run["id"]).collect();
            assert_eq!(pluck(of_run.clone(), "message"), json!(["run started", "run ended", "answered"]));
            assert!(
                of_run.iter().all(|line| line["thread_id"] == run["thread_id"] && line["level"] == "INFO")
            );
            assert_eq!(pluck(of_run.clone(), "status"), json!([null, "completed", 200]));
            assert_eq!(
                (&of_run[2]["request_id"], &of_run[2]["path"]),
                (&json!("proxy-17"), &json!("/v1/runs"))
            );
            assert!(!app.log().contains("healthz"));
        })
        .await;
}

#[tokio::test]
async fn a_text_line_names_each_request_also_a_refused_one() {
    scenario("", async |app| {
        let response =
            app.get("/v1/runs").header("origin", "https://example.com").header("x-request-id", "a b=c").await;
        let id = response.header("x-request-id").unwrap();
        assert!(id.parse::<uuid::Uuid>().is_ok());
        assert_contains(app.logged(id).await, "method=GET path=/v1/runs status=403");
    })
    .await;
}

#[tokio::test]
async fn the_log_holds_no_key_ticket_password_or_message_text() {
    let key = "hush-key-0123456789abcdef";
    let config = format!("{WITH_TOOL}\n[providers.mock]\napi_key = \"hush-provider\"");
    Setup::new(&config)
        .env("RUNWIRE_API_KEY", key)
        .env("RUST_LOG", "debug")
        .run(async |app| {
            let database = format!("{}&password=hush-database", app.db.url());
            app.restart_with(|launch| launch.env("DATABASE_URL", database)).await;
            let client = app.with_key(key);
            app.provider
                .push(Chat::new().text("hush-answer").call("weather", json!({"city": "hush-argument"})));
            app.tools.push(Reply::error(500, "hush-result"));
            app.provider.push(Reply::error(400, "cannot read the prompt hush-input"));
            let run = client.run(json!({"input": "hush-input", "metadata": {"a": "hush-metadata"}})).await;
            assert_eq!(run["status"], "failed");

            let thread = format!("/v1/threads/{}", text(&run["thread_id"]));
            let ticket =
                client.post(format!("{thread}/tickets"), json!({"provider_errors": true})).await.expect(201);
            let ticket = text(&ticket["ticket"]);
            app.get(format!("{thread}/events?ticket={ticket}"))
                .stream()
                .await
                .until("execution_complete")
                .await;
            app.get(format!("{thread}/events&ticket={ticket}")).await.error(404, "not_found");
            app.with_key("hush-wrong").get("/v1/runs?metadata.a=hush-query").await.error(401, "unauthorized");
            client.post("/v1/runs", json!({"temperature": "hush-body"})).await.error(400, "invalid_request");

            app.stop().await;
            assert_contains(app.log(), "run failed");
            let leaks: Vec<_> = app
                .log()
                .lines()
                .filter(|line| line.contains("hush-") || line.contains(ticket))
                .map(String::from)
                .collect();
            assert!(leaks.is_empty(), "{leaks:#?}");
        })
        .await;
}
