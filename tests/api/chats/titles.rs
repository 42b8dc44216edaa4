//! `title_model`.

use super::*;

const CONFIG: &str = r#"
    [providers.small]
    protocol = "openai-chat"
    base_url = "@TOOLS@/v1"
    [agents.default]
    instructions = "Be brief."
    title_model = "small/namer"
"#;

/// Holds the title back, until the gate opens.
fn script_title(app: &App) -> Gate {
    let gate = Gate::new();
    app.tools.respond(gate.holding(Chat::new().text("**\"Snow in Oslo\"**\nI hope it fits").usage(30, 4)));
    gate
}

/// The chat's title, once none is being written.
async fn title(app: &App, client: &Client) -> Value {
    eventually("the title", async || app.db.count("runwire.threads WHERE gives_title").await == 0).await;
    client.get("/v1/chats/chat").await.expect(200)["title"].clone()
}

#[tokio::test]
async fn a_title_is_written_once_beside_the_answer_and_is_counted() {
    scenario(CONFIG, async |app| {
        let gate = script_title(app);
        answered(send(app, user("Does it snow?"))).await;
        gate.reached().await;
        answered(send(app, user("Sure?"))).await;
        gate.open();
        assert_eq!(title(app, app).await, "Snow in Oslo");
        answered(send(app, user("Thanks"))).await;

        let [request] = &app.tools.requests()[..] else { panic!("one title is enough") };
        assert_eq!(request.last_message()["content"], "Does it snow?");
        assert!(!request.json.to_string().contains("Be brief"));
        let usage = app.list("/v1/usage?group_by=agent,model").await;
        let row = usage.iter().find(|row| row["model"] == "small/namer").unwrap();
        assert_eq!((&row["agent"], &row["total_tokens"]), (&json!("default"), &json!(34)));
        assert_eq!(pluck(&app.list("/v1/threads").await, "title"), json!(["Snow in Oslo"]));
    })
    .await;
}

#[tokio::test]
async fn a_users_title_wins() {
    scenario(CONFIG, async |app| {
        let gate = script_title(app);
        let titled = id(&app.post("/v1/threads", json!({"title": "Given"})).await.expect(201));
        app.run_on(&titled, json!({"input": "Hi"})).await;
        answered(send(app, user("a"))).await;
        gate.reached().await;
        app.patch("/v1/chats/chat", json!({"title": "Mine"})).await.expect(200);
        gate.open();

        assert_eq!((title(app, app).await, app.tools.requests().len()), (json!("Mine"), 1));
    })
    .await;
}

#[tokio::test]
async fn a_title_that_fails_harms_no_answer_and_the_next_run_tries_again() {
    scenario(CONFIG, async |app| {
        script_title(app).open();
        app.tools.push(Reply::error(401, "No"));
        answered(send(app, user("Does it snow?"))).await;
        app.tools.request(0).await;
        assert_eq!(title(app, app).await, Value::Null);

        answered(send(app, user("Thanks"))).await;
        assert_eq!(app.tools.request(1).await.last_message()["content"], "Does it snow?\n\nThanks");
        assert_eq!(title(app, app).await, "Snow in Oslo");
    })
    .await;
}

#[tokio::test]
async fn another_node_writes_a_title_whose_node_was_killed() {
    scenario(&format!("[server]\nlease_secs = 1\n{CONFIG}"), async |app| {
        let gate = script_title(app);
        answered(send(app, user("a"))).await;
        gate.reached().await;
        app.kill().await;
        gate.open();

        assert_eq!(title(app, &*app.add_node().await).await, "Snow in Oslo");
    })
    .await;
}

#[tokio::test]
async fn an_agent_from_the_api_names_any_thread_with_a_model_that_exists() {
    scenario(CONFIG, async |app| {
        script_title(app).open();
        let refusal = app.put("/v1/agents/made", json!({"title_model": "nobody/namer"})).await;
        assert_contains(refusal.error(400, "invalid_request"), "title_model");
        app.put("/v1/agents/made", json!({"title_model": "small/namer"})).await.expect(200);
        app.run(json!({"agent": "made", "input": "Hi"})).await;

        eventually("the title", async || app.list("/v1/threads").await[0]["title"] == "Snow in Oslo").await;
    })
    .await;
}
