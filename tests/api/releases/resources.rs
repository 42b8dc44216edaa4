//! What is stored beside threads and runs. Release 927baa3 has none of it.

use crate::{files::upload, support::*};

pub const ENCRYPTION_KEY: (&str, &str) =
    ("RUNWIRE_ENCRYPTION_KEY", "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=");
const TOKEN: &str = "the-stored-token";
const NOTE: &str = "Prefers short answers";

/// Returns the paths that show what it has stored.
pub async fn store(app: &App) -> Vec<String> {
    let agent =
        json!({"instructions_template": "Serve {{ context.plan }}", "memory": true, "tools": ["contacts"]});
    let schedule = json!({"at": "2999-01-01T00:00:00Z", "run": {"input": "Report"}});
    for call in [
        app.put("/v1/agents/stored", agent),
        app.put("/v1/credentials/crm", json!({"token": TOKEN})),
        app.put("/v1/owners/acme/quota", json!({"active_runs": 2})),
        app.post("/v1/memories", json!({"text": NOTE})),
        app.post("/v1/schedules", schedule),
    ] {
        let answer = call.await;
        assert!(answer.status < 300, "{}", answer.text());
    }
    let file = id(&upload(app, "notes.txt", "text/plain", b"Uploaded words").await.expect(201));
    // The stored request then has a workaround in it.
    app.provider.push(Reply::error(400, "'temperature' is not supported with this model"));
    app.provider.push(Chat::new().text("Read").usage(7, 1));
    let input = json!([{"type": "file", "file_id": file}]);
    let run = json!({"agent": "stored", "context": {"plan": "gold"}, "temperature": 0.5, "input": input});
    let run = id(&app.run(run).await);
    app.provider.push(Chat::new().text("Responded"));
    let response =
        id(&app.post("/v1/responses", json!({"model": "default", "input": "Hi"})).await.expect(200));

    let lists = [
        "agents/stored/versions",
        "credentials",
        "owners/acme/quota",
        "memories",
        "schedules",
        "chats",
        "usage",
    ];
    let items = [format!("files/{file}"), format!("runs/{run}/requests/1"), format!("responses/{response}")];
    lists.map(String::from).into_iter().chain(items).map(|path| format!("/v1/{path}")).collect()
}

/// The stored agent gets its note, and its tool the token.
pub async fn are_usable(app: &App) {
    app.provider.push(Chat::new().call("contacts", json!({})));
    app.run(json!({"agent": "stored", "context": {"plan": "gold"}, "input": "Hi"})).await;
    assert_contains(app.provider.requests().pop().unwrap().json.to_string(), NOTE);
    assert_eq!(
        app.tools.requests().pop().unwrap().header("authorization"),
        Some(&*format!("Bearer {TOKEN}"))
    );
}
