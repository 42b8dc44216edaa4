//! Hooks. The scripted one replaces `CARD`, blocks `FORBIDDEN`, and asks about amounts over 50.

mod answers;
mod calls;
mod failures;
mod input;
mod protocols;
mod remote;
mod results;
mod rights;

use sqlx::AssertSqlSafe;

use crate::support::*;

pub const CARD: &str = "4111111111111111";
pub const FORBIDDEN: &str = "forbidden-words";
pub const ALL: &str = r#"["input", "tool_call", "tool_result", "output"]"#;

/// The hook `guard` on these points. More of its keys may follow.
pub fn guard(on: &str) -> String {
    format!("[hooks.guard]\nurl = \"@TOOLS@/guard\"\non = {on}\n")
}

/// The default agent with `agent`'s keys, and with that hook.
fn config(agent: &str, on: &str) -> String {
    format!("[agents.default]\nhooks = [\"guard\"]\n{agent}\n{}", guard(on))
}

pub fn verdict(request: &Request) -> Reply {
    let content = &request.json["content"];
    let sent = content.to_string();
    let answer = if sent.contains(FORBIDDEN) {
        json!({"action": "block", "reason": "not here"})
    } else if sent.contains(CARD) {
        let new: Value = serde_json::from_str(&sent.replace(CARD, "[card]")).unwrap();
        json!({"action": "replace", "content": new})
    } else if content["amount"].as_i64() > Some(50) {
        json!({"action": "ask", "reason": "over 50"})
    } else {
        json!({"action": "allow"})
    };
    Reply::json(200, answer)
}

/// Runs `body` with the scripted hook, and then looks everywhere for what it has replaced or blocked.
async fn guarded(config: &str, body: impl AsyncFnOnce(&App)) {
    scenario(config, async |app| {
        app.tools.on("/guard", verdict);
        body(app).await;
        assert_nothing_leaked(app).await;
    })
    .await;
}

async fn assert_nothing_leaked(app: &App) {
    let mut places = vec![("the log".to_owned(), app.log())];
    places.extend(dump(app).await);
    let others = app.tools.requests().into_iter().filter(|request| request.path != "/guard");
    for request in others.chain(app.provider.requests()) {
        places.push((request.path.clone(), String::from_utf8_lossy(&request.body).into()));
    }
    for (place, content) in places {
        assert!(!content.contains(CARD) && !content.contains(FORBIDDEN), "{place} has {content}");
    }
}

/// Every value of every column, with compressed ones unpacked.
pub async fn dump(app: &App) -> Vec<(String, String)> {
    let mut connection = app.db.connect().await;
    let columns: Vec<(String, String, String)> = sqlx::query_as(
        "SELECT table_name::text, column_name::text, udt_name::text FROM information_schema.columns
         JOIN pg_tables ON (schemaname, tablename) = (table_schema, table_name) WHERE table_schema = 'runwire'",
    )
    .fetch_all(&mut connection)
    .await
    .unwrap();
    let mut values = Vec::new();
    for (table, column, kind) in columns {
        let bytes = match kind.as_str() {
            "bytea" => format!("\"{column}\""),
            "_bytea" => format!("unnest(\"{column}\")"),
            _ => format!("convert_to(\"{column}\"::text, 'UTF8')"),
        };
        let query = sqlx::query_scalar(AssertSqlSafe(format!("SELECT {bytes} FROM runwire.{table}")));
        let rows: Vec<Option<Vec<u8>>> = query.fetch_all(&mut connection).await.unwrap();
        for bytes in rows.into_iter().flatten() {
            let unpacked = stored::decompressed(&bytes);
            values.push((format!("{table}.{column}"), String::from_utf8_lossy(&unpacked).into()));
        }
    }
    values
}

/// What the hook has been sent.
fn asked(app: &App) -> Vec<Value> {
    app.tools.requests_to("/guard").into_iter().map(|request| request.json).collect()
}

/// Each verdict as `point action`.
pub fn verdicts(events: &[Value]) -> Vec<String> {
    let of = |event: &Value| format!("{} {}", text(&event["point"]), text(&event["action"]));
    events.of("hook_result").into_iter().map(of).collect()
}

async fn events_of(app: &App, input: &str) -> Vec<Value> {
    app.start(json!({"input": input})).await.finish().await
}

/// Answers the run's only pending action, and waits until it pauses again or ends.
async fn answer(client: &Client, run: &Value, mut action: Value) -> Value {
    action["tool_call_id"] = run["pending_actions"][0]["tool_call_id"].clone();
    client.post(format!("/v1/runs/{}/actions", id(run)), json!({"actions": [action]})).await.expect(200);
    client.wait(&id(run)).await
}

#[tokio::test]
async fn the_dump_finds_a_card_that_no_hook_has_seen() {
    scenario(&format!("[agents.default]\n{}", guard(ALL)), async |app| {
        app.run(json!({"input": format!("{} {CARD}", "Long enough to be compressed. ".repeat(100))})).await;
        let places = dump(app).await.into_iter().filter(|(_, value)| value.contains(CARD));
        let places: Vec<String> = places.map(|(place, _)| place).collect();
        assert!(places.contains(&"runs.spec".into()) && places.len() >= 3, "{places:?}");
        assert_eq!(asked(app), [] as [Value; 0]);
    })
    .await;
}

#[tokio::test]
async fn no_title_webhook_trace_or_request_record_has_what_was_replaced() {
    let agent = r#"
        tools = ["pay"]
        title_model = "mock/titles"
        [tools.pay]
        [webhooks.all]
        url = "@TOOLS@/webhook"
        secret = "whsec_MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY="
    "#;
    let setup = Setup::new(&config(agent, ALL)).env("OTEL_EXPORTER_OTLP_ENDPOINT", "@TOOLS@");
    setup
        .env("OTEL_BSP_SCHEDULE_DELAY", "10")
        .run(async |app| {
            app.tools.on("/guard", verdict);
            app.tools.on("/pay", |_| Reply::text(format!("Paid with {CARD}")));
            app.provider.respond(|request| match request.last_message()["role"].as_str() {
                _ if request.json["model"] == "titles" => Chat::new().text(&format!("About {CARD}")),
                Some("user") => Chat::new().call("pay", json!({"card": CARD})),
                _ => Chat::new().reasoning(&format!("It was {CARD}")).text(&format!("Done with {CARD}")),
            });

            let events = events_of(app, &format!("Pay with {CARD}")).await;
            assert_eq!(
                verdicts(&events),
                ["input replace", "tool_call replace", "tool_result replace", "output replace"]
            );
            let thread = format!("/v1/threads/{}", text(&events.one("execution_start")["thread_id"]));
            eventually("the title", async || app.get(&thread).await.json()["title"] == "About [card]").await;
            for path in ["/webhook", "/v1/traces"] {
                eventually(path, async || !app.tools.requests_to(path).is_empty()).await;
            }
            let record = app.get(format!("/v1/runs/{}/requests/2", text(&events[0]["run_id"]))).await;
            assert_contains(record.text(), "Paid with [card]");
            assert_contains(
                app.get("/metrics").await.text(),
                r#"runwire_hook_calls_total{hook="guard",point="input",outcome="replace"} 1"#,
            );
            assert_nothing_leaked(app).await;
        })
        .await;
}
