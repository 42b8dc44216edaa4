//! Walks `openapi.yaml`, so that a new route is tested without anyone remembering to.

use super::*;
use crate::support::*;

const OPEN: [&str; 4] = ["/healthz", "/readyz", "/openapi.yaml", "/openapi.json"];

/// Each operation's method and path template.
fn operations() -> Vec<(Method, String)> {
    let spec: Value = yaml_serde::from_str(&std::fs::read_to_string(crate::spec::PATH).unwrap()).unwrap();
    let mut operations = Vec::new();
    for (path, item) in spec["paths"].as_object().unwrap() {
        for (method, operation) in item.as_object().unwrap() {
            assert_eq!(
                operation["security"] == json!([]),
                OPEN.contains(&path.as_str()),
                "the security of {path}"
            );
            operations.push((method.to_uppercase().parse().unwrap(), path.clone()));
        }
    }
    operations
}

#[tokio::test]
async fn every_route_refuses_no_key_another_owners_key_and_a_ticket() {
    scenario(KEYS, async |app| {
        let (acme, globex) = (app.with_key(ACME), app.with_key(GLOBEX));
        let thread = id(&acme.post("/v1/threads", json!({"external_id": "chat"})).await.expect(201));
        app.provider.push(Chat::new().text("Secret").hang());
        let mut stream = acme.start_on(&thread, json!({"input": "Hi"})).await;
        stream.until("llm_stream_chunk").await;
        let run = stream.run_id();
        let ticket = acme.post(format!("/v1/threads/{thread}/tickets"), json!({})).await.expect(201);

        for (method, template) in operations() {
            println!("{method} {template}");
            let resource = if template.starts_with("/v1/runs/") { &run } else { &thread };
            let path =
                template.replace("{id}", resource).replace("{name}", "default").replace("{chat_id}", "chat");
            assert!(!path.contains('{'), "give this route's parameters values that belong to acme");
            if OPEN.contains(&path.as_str()) {
                assert_eq!(app.request(method, &path).await.status, 200);
                continue;
            }

            // The 401 comes first, whatever else is wrong.
            let anonymous =
                app.request(method.clone(), format!("{path}?limit=x&named=x&wait=x")).body("{").await;
            anonymous.error(401, "unauthorized");
            assert_eq!(anonymous.header("www-authenticate"), Some("Bearer"));

            let ticketed = app.request(method.clone(), format!("{path}?ticket={}", text(&ticket["ticket"])));
            if path.ends_with("/events") {
                ticketed.stream().await.until("llm_stream_chunk").await;
            } else {
                ticketed.await.error(401, "unauthorized");
            }

            let foreign = globex.request(method, &path).await;
            if template.contains("{id}") {
                foreign.error(404, "not_found");
            } else if path == "/metrics" {
                foreign.error(403, "forbidden");
            }
            let seen = format!("{:?} {}", foreign.headers, foreign.text());
            assert!(![thread.as_str(), &run, "Secret"].iter().any(|own| seen.contains(own)), "{seen}");
        }

        assert_eq!(acme.get_run(&run).await["status"], "running");
        assert_eq!(app.with_key(ADMIN).get("/metrics").await.status, 200);
        for page in ["/", "/docs"] {
            assert_eq!(app.get(page).await.status, 200);
        }
    })
    .await;
}
