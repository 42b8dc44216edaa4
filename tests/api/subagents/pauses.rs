//! A descendant's pause, as its ancestors show and answer it.

use super::*;

const NESTED: &str = r#"
    [server]
    lease_secs = 1
    [quota]
    active_runs = 1
    [agents.default]
    subagents = ["middle"]
    tools = ["look"]
    [agents.middle]
    subagents = ["helper"]
    [agents.helper]
    tools = ["pay"]
    [tools.look]
    [tools.pay]
    approval = true
"#;

fn answer(client: &Client, run: &str, action: &Value, approved: bool) -> Call {
    let actions = [json!({"tool_call_id": action["tool_call_id"], "approved": approved})];
    client.post(format!("/v1/runs/{run}/actions"), json!({"actions": actions}))
}

async fn pending(stream: &mut Stream, count: usize) -> Vec<Value> {
    loop {
        let actions = stream.until("subagent_paused").await["pending_actions"].as_array().unwrap().clone();
        if actions.len() == count {
            return actions;
        }
    }
}

#[tokio::test]
async fn a_grandchilds_pause_is_answered_at_the_root_after_every_node_was_lost() {
    scenario(NESTED, async |app| {
        app.provider.push(Chat::new().call("middle", json!({"input": "Go"})));
        app.provider.push(delegate());
        app.provider.push(Chat::new().call("pay", json!({"sum": 1})));
        let mut stream = app.start(json!({"input": "Go"})).await;
        let (actions, root) = (pending(&mut stream, 1).await, stream.run_id());
        let run = app.get_run(&root).await;
        assert_eq!((&run["status"], &run["pending_actions"]), (&json!("running"), &json!(actions)));
        let paused = app.get_run(text(&actions[0]["run_id"])).await;
        assert_eq!((text(&paused["status"]), text(&actions[0]["agent"])), ("paused", "helper"));

        let with_a_node = async || app.db.count("runwire.queue WHERE node_id IS NOT NULL").await;
        eventually("all to wait as rows", async || with_a_node().await == 0).await;
        // The family keeps its owner's one place.
        let mut queued = app.start(json!({"input": "Later"})).await;
        queued.until("execution_queued").await;
        app.kill().await;
        let other = app.add_node().await;

        assert_eq!(answer(&other, &root, &actions[0], true).await.expect(200)["pending_actions"], json!([]));
        answer(&other, &root, &actions[0], false).await.error(409, "not_paused");
        let events = other.events(&root).await;
        assert_eq!(pluck(events.of("subagent_paused"), "pending_actions"), json!([actions, []]));
        assert_eq!((events.of("execution_resumed").len(), app.tools.requests().len()), (0, 1));
        assert_eq!(other.events(&queued.run_id()).await.one("execution_complete")["status"], "completed");
    })
    .await;
}

#[tokio::test]
async fn children_whose_calls_share_an_id_are_answered_apart() {
    scenario(CONFIG, async |app| {
        app.provider.push(delegate().call("helper", json!({"input": "And this"})));
        (1..=2).for_each(|sum| {
            app.provider
                .push(Chat::new().open_call("same", "pay").arguments(&json!({"sum": sum}).to_string()))
        });
        let mut stream = app.start(json!({"input": "Go"})).await;
        let (actions, parent) = (pending(&mut stream, 2).await, stream.run_id());
        assert_ne!(actions[0]["tool_call_id"], actions[1]["tool_call_id"]);

        let left = answer(app, &parent, &actions[0], false).await.expect(200);
        assert_eq!(left["pending_actions"], json!([actions[1]]));
        answer(app, &parent, &actions[1], true).await.expect(200);
        assert_eq!(stream.finish().await.of("tool_result").len(), 2);
        assert_eq!(
            Vec::from_iter(app.tools.requests().iter().map(|it| &it.json)),
            [&actions[1]["arguments"]]
        );
    })
    .await;
}

#[tokio::test]
async fn a_pause_shows_while_the_parent_runs_a_tool_and_goes_with_a_cancel() {
    scenario(NESTED, async |app| {
        app.tools.push(Reply::text("").gate(&Gate::new()));
        app.provider.push(Chat::new().call("middle", json!({"input": "Go"})).call("look", json!({})));
        app.provider.push(delegate());
        app.provider.push(Chat::new().call("pay", json!({})));
        let mut stream = app.start(json!({"input": "Go"})).await;
        let actions = pending(&mut stream, 1).await;

        assert_eq!(app.cancel(&stream.run_id()).await["pending_actions"], json!([]));
        pending(&mut stream, 0).await;
        let events = app.events(text(&actions[0]["run_id"])).await;
        assert_eq!(events.one("execution_complete")["status"], "cancelled");
    })
    .await;
}

#[tokio::test]
async fn a_parent_goes_on_when_its_childs_thread_is_deleted() {
    scenario(CONFIG, async |app| {
        let (mut parent, child) = start_family(app, Chat::new().call("pay", json!({}))).await;
        pending(&mut parent, 1).await;
        let thread = app.get_run(&child).await["thread_id"].clone();
        app.delete(format!("/v1/threads/{}", text(&thread))).await.expect(204);
        assert_contains(text(&parent.finish().await.one("tool_error")["error"]), "deleted");
    })
    .await;
}
