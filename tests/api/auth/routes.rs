//! Walks `openapi.yaml`, and fails for a route that does not say here how it keeps owners and tenants apart.

use super::*;
use crate::{support::*, tenants};

const OPEN: [&str; 4] = ["/healthz", "/readyz", "/openapi.yaml", "/openapi.json"];
/// These are for a browser, or a client that has no token yet. `credentials/sign_in.rs` shows what keeps owners apart.
const FOR_SIGN_IN: [&str; 4] = [
    "/v1/credentials/{name}/authorize",
    "/v1/credentials/{name}/callback",
    "/client-metadata.json",
    "/.well-known/oauth-protected-resource/mcp",
];

/// What another owner's key gets from an operation, when the path names something of acme's.
enum Isolation {
    /// 404, as if it were not there.
    Hidden,
    /// 403.
    Forbidden,
    /// It acts on the caller's own data, and shows nothing of acme's.
    Own,
    /// No key counts, only the token that a tool was given.
    ByToken,
}

fn isolation(method: &Method, template: &str) -> Isolation {
    let hidden = [
        "/v1/threads/{id}",
        "/v1/threads/{id}/fork",
        "/v1/threads/{id}/messages",
        "/v1/threads/{id}/runs",
        "/v1/threads/{id}/events",
        "/v1/threads/{id}/tickets",
        "/v1/threads/{id}/workspace",
        "/v1/threads/{id}/workspace/{path}",
        "/v1/runs/{id}",
        "/v1/runs/{id}/cancel",
        "/v1/runs/{id}/replay",
        "/v1/runs/{id}/retry",
        "/v1/runs/{id}/settings",
        "/v1/runs/{id}/requests/{n}",
        "/v1/runs/{id}/actions",
        "/v1/runs/{id}/events",
        "/v1/schedules/{id}",
        "/v1/chats/{chat_id}",
        "/v1/files/{id}",
        "/v1/files/{id}/content",
        "/v1/memories/{id}",
        "/v1/responses/{response_id}",
        "/v1/responses/{response_id}/cancel",
        "/v1/responses/{response_id}/input_items",
        "/v1/conversations/{conversation_id}",
        "/v1/conversations/{conversation_id}/items",
        "/v1/conversations/{conversation_id}/items/{item_id}",
    ];
    let forbidden = [
        "/metrics",
        "/v1/agents/{name}/versions",
        "/v1/agents/{name}/publish",
        "/v1/owners/{owner}",
        "/v1/owners/{owner}/quota",
        "/v1/owners/{owner}/export",
        "/v1/owners/{owner}/block",
        "/v1/keys",
        "/v1/keys/{id}",
        "/v1/skills",
        "/v1/skills/{id}",
        "/v1/skills/{id}/content",
        "/v1/skills/{id}/versions",
        "/v1/skills/{id}/versions/{version}",
        "/v1/skills/{id}/versions/{version}/content",
        "/v1/tenants",
        "/v1/tenants/{tenant}",
        "/v1/tenants/{tenant}/quota",
        "/v1/tenants/{tenant}/export",
        "/v1/tenants/{tenant}/credentials",
        "/v1/tenants/{tenant}/credentials/{name}",
    ];
    let own = [
        "/v1/me",
        "/v1/models",
        "/v1/models/{name}",
        "/v1/chat/completions",
        "/v1/responses",
        "/v1/conversations",
        "/v1/threads",
        "/v1/vector_stores",
        "/v1/runs",
        "/v1/trials",
        "/v1/schedules",
        "/v1/schedules/preview",
        "/v1/files",
        "/v1/memories",
        "/v1/usage",
        "/v1/credentials",
        "/v1/credentials/{name}",
        "/v1/agents",
        "/v1/agents/{name}/ai-sdk",
        "/v1/agents/{name}/ai-sdk/{chat_id}/stream",
        "/v1/agents/{name}/ai-sdk/{chat_id}/messages",
        "/v1/agents/{name}/ag-ui",
        "/v1/agents/{name}/ag-ui/{chat_id}/messages",
        "/v1/agents/{name}/a2a",
        "/v1/agents/{name}/a2a/.well-known/agent-card.json",
        "/mcp",
        "/v1/credentials/{name}/authorize",
        "/v1/credentials/{name}/confirm",
        "/v1/chats",
    ];
    match template {
        "/v1/agents/{name}" if method == Method::GET => Isolation::Own,
        "/v1/agents/{name}" => Isolation::Forbidden,
        "/v1/runs/{id}/callback" | "/v1/file-link" | "/v1/attachment-link" => Isolation::ByToken,
        _ if hidden.contains(&template) || template.starts_with("/v1/vector_stores/") => Isolation::Hidden,
        _ if forbidden.contains(&template) => Isolation::Forbidden,
        _ if own.contains(&template) => Isolation::Own,
        _ => panic!("say how {method} {template} keeps owners apart"),
    }
}

/// What the admin of another tenant gets from an operation that is for admins. An owner's name is one in their own tenant.
fn isolation_from_admin(method: &Method, template: &str) -> Isolation {
    match template {
        "/metrics" | "/v1/tenants" => Isolation::Forbidden,
        "/v1/tenants/{tenant}" if method != Method::GET => Isolation::Forbidden,
        _ if template.starts_with("/v1/skills/") => Isolation::Hidden,
        _ if template.starts_with("/v1/tenants/") || template == "/v1/keys/{id}" => Isolation::Hidden,
        _ => Isolation::Own,
    }
}

/// Each operation's method and path template.
fn operations() -> Vec<(Method, String)> {
    let spec: Value = yaml_serde::from_str(&std::fs::read_to_string(crate::spec::PATH).unwrap()).unwrap();
    let mut operations = Vec::new();
    for (path, item) in spec["paths"].as_object().unwrap() {
        for (method, operation) in item.as_object().unwrap() {
            if method == "get" && FOR_SIGN_IN.contains(&path.as_str()) {
                assert_eq!(operation["security"], json!([]));
                continue;
            }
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

/// One of everything that an owner can have. Wherever it has text, that is `Secret`.
struct Belongings {
    thread: String,
    run: String,
    file: String,
    response: String,
    item: String,
    schedule: String,
    note: String,
    skill: String,
    store: String,
    batch: String,
    key: String,
    /// The name of the owner.
    owner: &'static str,
    _stream: Stream,
}

impl Belongings {
    async fn make(app: &App, client: &Client, owner: &'static str, admin: &Client, key: String) -> Self {
        let skill = crate::skills::store(admin, "Secret", "Secret").await;
        let thread = id(&client.post("/v1/threads", json!({"external_id": "chat"})).await.expect(201));
        crate::workspace::put(client, &thread, "Secret", "Secret").await.expect(200);
        app.provider.push(Chat::new().text("Secret").hang());
        let mut stream = client.start_on(&thread, json!({"input": "Hi"})).await;
        stream.until("llm_stream_chunk").await;
        let file = id(&crate::files::upload(client, "Secret.txt", "text/plain", b"Secret").await.expect(201));
        app.provider.push(Chat::new().text("Secret").usage(1, 1));
        let message = json!({"id": "1", "role": "user", "parts": [{"type": "text", "text": "Secret"}]});
        let chat = json!({"id": "chat", "messages": [message]});
        client.post("/v1/agents/default/ai-sdk", chat).stream().await.finish().await;
        app.db.execute("UPDATE runwire.chats SET delivered = false").await;
        app.provider.push(Chat::new().text("Secret"));
        let response =
            id(&client.post("/v1/responses", json!({"model": "default", "input": "Hi"})).await.expect(200));
        let item = id(&client.list(format!("/v1/conversations/conv_{thread}/items")).await[0]);
        let schedule = json!({"cron": "0 0 29 2 *", "run": {"input": "Secret"}});
        let schedule = id(&client.post("/v1/schedules", schedule).await.expect(201));
        let note = id(&client.post("/v1/memories", json!({"text": "Secret"})).await.expect(201));
        let store = id(&client.post("/v1/vector_stores", json!({"name": "Secret"})).await.expect(200));
        let path = format!("/v1/vector_stores/{store}");
        let batch =
            id(&client.post(format!("{path}/file_batches"), json!({"file_ids": [file]})).await.expect(200));
        crate::knowledge::settled(client, &path).await;
        Self {
            store,
            batch,
            thread,
            run: stream.run_id(),
            file,
            response,
            item,
            schedule,
            note,
            skill,
            key,
            owner,
            _stream: stream,
        }
    }

    fn path(&self, template: &str) -> String {
        let resource = match template.split('/').nth(2) {
            Some("runs") => &self.run,
            Some("files") => &self.file,
            Some("schedules") => &self.schedule,
            Some("memories") => &self.note,
            Some("keys") => &self.key,
            Some("skills") => &self.skill,
            Some("vector_stores") => &self.store,
            _ => &self.thread,
        };
        let path = template
            .replace("{id}", resource)
            .replace("{file_id}", &self.file)
            .replace("{batch_id}", &self.batch)
            .replace("{n}", "1")
            .replace("{path}", "Secret")
            .replace("{version}", "1")
            .replace("{name}", "default")
            .replace("{chat_id}", "chat")
            .replace("{response_id}", &self.response)
            .replace("{conversation_id}", &format!("conv_{}", self.thread))
            .replace("{item_id}", &self.item)
            .replace("{tenant}", "acme")
            .replace("{owner}", self.owner);
        assert!(!path.contains('{'), "give this route's parameters values that belong to acme");
        path
    }

    async fn assert_kept_from(
        &self,
        stranger: &Client,
        method: Method,
        template: &str,
        isolation: Isolation,
    ) {
        let path = self.path(template);
        let body = match template {
            "/v1/keys" => json!({"owner": "stranger"}),
            "/v1/agents/{name}/publish" => json!({"version": 1}),
            _ => json!({}),
        };
        let foreign = stranger.request(method.clone(), &path).json(body).await;
        match isolation {
            Isolation::Hidden => _ = foreign.error(404, "not_found"),
            Isolation::Forbidden => _ = foreign.error(403, "forbidden"),
            Isolation::ByToken => {
                foreign.error(401, "unauthorized");
                stranger.request(method, format!("{path}?token={GLOBEX}")).await.error(404, "not_found");
            }
            Isolation::Own => assert!(foreign.status < 500 && !foreign.text().contains("acme")),
        }
        let seen = format!("{:?} {}", foreign.headers, foreign.text());
        let own = [&self.thread, &self.run, &self.file, &self.key, "Secret"];
        assert!(!own.iter().any(|own| seen.contains(own)), "{seen}");
    }
}

#[tokio::test]
async fn every_route_refuses_no_key_another_owners_key_and_a_ticket() {
    scenario(KEYS, async |app| {
        let (acme, globex) = (app.with_key(ACME), app.with_key(GLOBEX));
        let key = id(&app.with_key(ADMIN).post("/v1/keys", json!({"owner": "acme"})).await.expect(201));
        let acmes = Belongings::make(app, &acme, "acme", &app.with_key(ADMIN), key).await;
        let ticket = acme.post(format!("/v1/threads/{}/tickets", acmes.thread), json!({})).await.expect(201);

        for (method, template) in operations() {
            println!("{method} {template}");
            let path = acmes.path(&template);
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
            acmes.assert_kept_from(&globex, method.clone(), &template, isolation(&method, &template)).await;
        }

        assert_eq!(pluck(&globex.list("/v1/usage?group_by=owner").await, "owner"), json!(["globex"]));
        assert_eq!(acme.get_run(&acmes.run).await["status"], "running");
        assert_eq!(app.with_key(ADMIN).get("/metrics").await.status, 200);
        for page in ["/", "/docs"] {
            assert_eq!(app.get(page).await.status, 200);
        }
    })
    .await;
}

#[tokio::test]
async fn every_route_keeps_a_tenant_from_another_tenants_users_keys_and_admins() {
    tenants::with_tenants("", async |app, world| {
        let acme = world.admin("acme");
        acme.put("/v1/agents/default", json!({"description": "Secret", "instructions": "Secret"}))
            .await
            .expect(200);
        let key = id(&acme.post("/v1/keys", json!({"owner": "Secret"})).await.expect(201));
        let acmes = Belongings::make(app, &world.user("acme", "alice"), "jwt:alice", &acme, key).await;
        let export = async || acme.get("/v1/tenants/acme/export").await.text();
        let before = export().await;

        // The user, and the owner for whom the key acts, have the same name as acme's user.
        let admin_key = world.key("globex", json!({"owner": "backend", "admin": true})).await;
        let strangers = [
            (world.user("globex", "alice"), false),
            (admin_key.with_header("runwire-owner", "jwt:alice"), false),
            (world.admin("globex"), true),
            (admin_key, true),
        ];
        for (stranger, is_admin) in strangers {
            for (method, template) in
                operations().into_iter().filter(|(_, path)| !OPEN.contains(&path.as_str()))
            {
                println!("{method} {template}, by an admin: {is_admin}");
                let isolation = match isolation(&method, &template) {
                    Isolation::Forbidden if is_admin => isolation_from_admin(&method, &template),
                    // The owner's name is the stranger's own.
                    _ if method == Method::GET && template.starts_with("/v1/owners/") => Isolation::Own,
                    isolation => isolation,
                };
                let takes_keys = !matches!(isolation, Isolation::ByToken);
                acmes.assert_kept_from(&stranger, method.clone(), &template, isolation).await;
                if template.starts_with("/v1/") && takes_keys {
                    let inside = stranger.with_header("runwire-tenant", "acme");
                    acmes.assert_kept_from(&inside, method, &template, Isolation::Forbidden).await;
                }
            }
        }
        assert_eq!(export().await, before);
        assert_eq!(world.user("acme", "alice").get_run(&acmes.run).await["status"], "running");
    })
    .await;
}
