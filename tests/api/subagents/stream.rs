//! `?subagents=true`.

use super::*;

const TREE: &str = "[agents.default]\nsubagents = ['default']";

/// The root has two children, and each of those has one.
fn script(app: &App) {
    app.provider.respond(|request| {
        let call = |chat: Chat, input: &str| chat.call("default", json!({"input": input}));
        match text(&request.last_message()["content"]) {
            "root" => call(call(Chat::new(), "child"), "child"),
            "child" => call(Chat::new(), "leaf"),
            _ => Chat::new().text("Done ").text("here"),
        }
    });
}

fn sorted(mut events: Vec<Value>) -> Vec<Value> {
    events.sort_by_key(|event| (text(&event["run_id"]).to_owned(), event["seq"].as_u64()));
    events
}

#[tokio::test]
async fn every_descendants_events_lie_within_its_call_and_resume_from_any_cursor() {
    scenario(TREE, async |app| {
        script(app);
        let mut live = app.post("/v1/runs?subagents=true", json!({"input": "root"})).stream().await;
        let (events, root) = (live.finish().await, live.run_id());
        let mut stored = Vec::new();
        for run in app.list("/v1/runs").await {
            stored.extend(app.events(&id(&run)).await);
        }
        assert_eq!(sorted(events.clone()), sorted(stored));
        for (start, call) in events.iter().enumerate().filter(|(_, it)| it["kind"] == "tool_executing") {
            let is_result = |it: &Value| {
                it["kind"] == "tool_result"
                    && [("run_id"), "tool_call_id"].iter().all(|key| it[key] == call[key])
            };
            let within = &events[start..events.iter().position(is_result).unwrap()];
            let count =
                |events: &[Value]| events.iter().filter(|it| it["run_id"] == call["child_run_id"]).count();
            assert_eq!(count(within), count(&events));
        }

        let (other, path) = (app.add_node().await, format!("/v1/runs/{root}/events?subagents=true"));
        let (last, cursors) = live.ids().split_last().map(|(last, rest)| (*last, rest.to_vec())).unwrap();
        for (index, cursor) in cursors.iter().enumerate() {
            let rest = other.get(&path).header("last-event-id", *cursor).stream().await.finish().await;
            assert_eq!(sorted(rest), sorted(events[index + 1..].to_vec()), "after {cursor}");
        }
        other.get(format!("{path}&after={last}")).await.expect(204);

        let mut thread = other
            .get(format!("/v1/threads/{}/events?subagents=true&kinds=execution_complete", live.thread_id()))
            .stream()
            .await;
        while thread.until("execution_complete").await["run_id"] != root {}
        assert_eq!((thread.events().len(), thread.last_id()), (5, Some(format!("1:{last}"))));
    })
    .await;
}

#[tokio::test]
async fn a_cursor_cannot_name_a_run_outside_the_family() {
    scenario(TREE, async |app| {
        let (own, foreign) = (app.run(json!({"input": "Hi"})).await, app.run(json!({"input": "Hi"})).await);
        let path = format!("/v1/runs/{}/events?after=0~{}.0", id(&own), id(&foreign));
        let events = app.get(format!("{path}&subagents=true")).stream().await.finish().await;
        assert_eq!(events, app.events(&id(&own)).await);
        app.get(path).await.error(400, "invalid_cursor");
    })
    .await;
}
