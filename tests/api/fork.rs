//! Forks, for editing a question and regenerating an answer.

use std::collections::HashSet;

use crate::support::*;

const CONFIG: &str = r#"
    [agents.default]
    tools = ["look"]
    [tools.look]
"#;

fn fork(client: &Client, thread: &str, body: Value) -> Call {
    client.post(format!("/v1/threads/{thread}/fork"), body)
}

async fn fork_at(client: &Client, thread: &str, message: &Value) -> String {
    id(&fork(client, thread, json!({"message_id": message["id"]})).await.expect(201))
}

/// Question, two calls, two results, answer, question, answer.
async fn conversation(app: &App) -> (String, Vec<Value>) {
    let thread =
        id(&app.post("/v1/threads", json!({"title": "Trip", "metadata": {"a": "b"}})).await.expect(201));
    app.provider.push(Chat::new().call("look", json!({"n": 1})).call("look", json!({"n": 2})));
    app.run_on(&thread, json!({"input": "First"})).await;
    app.run_on(&thread, json!({"input": "Second"})).await;
    let messages = app.messages(&thread).await;
    assert_eq!(messages.len(), 7);
    (thread, messages)
}

#[tokio::test]
async fn a_fork_has_the_history_but_no_runs_and_outlives_its_original_and_its_node() {
    scenario(CONFIG, async |app| {
        let (thread, originals) = conversation(app).await;
        let copy = fork(app, &thread, json!({})).await.expect(201);
        assert_eq!((&copy["title"], &copy["metadata"]), (&json!("Trip"), &json!({"a": "b"})));
        app.delete(format!("/v1/threads/{thread}")).await.expect(204);
        app.kill().await;

        let (other, copy) = (app.add_node().await, id(&copy));
        let copies = other.messages(&copy).await;
        for field in ["block_id", "role", "parts", "tool_call_id"] {
            assert_eq!(pluck(&copies, field), pluck(&originals, field));
        }
        for (message, original) in copies.iter().zip(&originals) {
            assert!(
                message["id"] != original["id"]
                    && message["run_id"].is_null()
                    && message["thread_id"] == copy
            );
        }
        assert!(other.list(format!("/v1/threads/{copy}/runs")).await.is_empty());
        assert_eq!(other.run_on(&copy, json!({"input": "Third"})).await["turn"], 1);
        assert_eq!(app.provider.requests().pop().unwrap().messages().len(), 8);
    })
    .await;
}

#[tokio::test]
async fn a_fork_at_any_message_keeps_calls_with_their_results_and_takes_a_run() {
    scenario(CONFIG, async |app| {
        let (thread, messages) = conversation(app).await;
        for (message, length) in messages.iter().zip([1, 4, 4, 4, 5, 6, 7]) {
            let copy = fork_at(app, &thread, message).await;
            assert_eq!(app.messages(&copy).await.len(), length, "at {}", message["block_id"]);
            assert_eq!(app.run_on(&copy, json!({"input": "Instead"})).await["status"], "completed");
        }
        assert_eq!(app.messages(&thread).await, messages);
    })
    .await;
}

#[tokio::test]
async fn a_run_without_input_regenerates_the_answer() {
    scenario(CONFIG, async |app| {
        let (thread, messages) = conversation(app).await;
        let original = app.provider.requests().pop().unwrap();
        app.provider.push(Chat::new().text("Another answer"));
        let run = app.run_on(&fork_at(app, &thread, &messages[5]).await, json!({})).await;
        assert_eq!(run["output"], "Another answer");
        assert_eq!(app.provider.requests().pop().unwrap().json, original.json);
    })
    .await;
}

#[tokio::test]
async fn a_fork_during_a_run_leaves_out_calls_that_still_lack_results() {
    scenario(CONFIG, async |app| {
        app.provider.push(Chat::new().call("look", json!({})).call("look", json!({})));
        app.tools.push(Reply::text("slow").after(&Gate::new()));
        let mut stream = app.start(json!({"input": "First"})).await;
        stream.until("tool_result").await;

        let copy = id(&fork(app, &stream.thread_id(), json!({})).await.expect(201));
        assert_eq!(pluck(&app.messages(&copy).await, "content"), json!(["First"]));
        assert_eq!(app.run_on(&copy, json!({})).await["status"], "completed");
    })
    .await;
}

#[tokio::test]
async fn a_fork_keeps_reasoning_state() {
    scenario(CONFIG, async |app| {
        let details = json!([{"type": "reasoning.encrypted", "data": "sealed", "index": 0}]);
        app.provider.push(Chat::new().delta(json!({"reasoning_details": details})).call("look", json!({})));
        let run = app.run(json!({"input": "First"})).await;
        let (thread, replayed) = (text(&run["thread_id"]), app.provider.request(1).await);
        assert_eq!(replayed.messages()[1]["reasoning_details"], details);

        let copy = fork_at(app, thread, &app.messages(thread).await[2]).await;
        app.run_on(&copy, json!({})).await;
        assert_eq!(app.provider.request(2).await.json, replayed.json);
    })
    .await;
}

#[tokio::test]
async fn a_message_of_another_thread_is_refused_and_a_key_makes_one_fork() {
    scenario(CONFIG, async |app| {
        let (thread, messages) = conversation(app).await;
        let empty = app.thread().await;
        let foreign = fork(app, &empty, json!({"message_id": messages[0]["id"]})).await;
        assert_contains(foreign.error(404, "not_found"), "message");
        fork(app, &id(&messages[0]), json!({})).await.error(404, "not_found");
        assert_eq!(app.list("/v1/threads").await.len(), 2);

        let keyed = || fork(app, &thread, json!({})).header("idempotency-key", "once");
        assert_eq!(keyed().await.json()["id"], keyed().await.json()["id"]);
        assert_eq!(app.list("/v1/threads").await.len(), 3);
        assert!(app.messages(&id(&fork(app, &empty, json!({})).await.expect(201))).await.is_empty());
    })
    .await;
}

/// How many messages are stored. It also checks that the owners' counts of stored bytes are right.
async fn stored(app: &App) -> usize {
    let counted = "SELECT (coalesce((SELECT sum(bytes) FROM runwire.storage_totals), 0)
                           + coalesce((SELECT sum(bytes) FROM runwire.storage_changes), 0)
                           - coalesce((SELECT sum(bytes) FROM runwire.stored_rows), 0))::text";
    assert_eq!(app.db.column(counted).await, ["0"]);
    app.db.count("runwire.messages").await
}

#[tokio::test]
async fn whatever_is_forked_and_deleted_each_message_is_stored_once_and_only_while_a_thread_shows_it() {
    scenario("", async |app| {
        let mut random = fastrand::Rng::with_seed(1);
        let mut threads: Vec<(String, Vec<Value>)> = vec![(app.thread().await, vec![])];
        for step in 0..150 {
            let index = random.usize(..threads.len());
            let (thread, messages) = threads[index].clone();
            match random.u8(..6) {
                0 if threads.len() > 1 => {
                    app.delete(format!("/v1/threads/{}", threads.remove(index).0)).await.expect(204);
                    for (thread, messages) in &threads {
                        assert_eq!(&app.messages(thread).await, messages, "after step {step}");
                    }
                }
                1 | 2 if !messages.is_empty() => {
                    let last = random.usize(..messages.len());
                    let fork = fork_at(app, &thread, &messages[last]).await;
                    let shared = app.messages(&fork).await;
                    assert_eq!(pluck(&shared, "content"), pluck(&messages[..=last], "content"));
                    let mut backwards =
                        app.list(format!("/v1/threads/{fork}/messages?order=desc&limit=2")).await;
                    backwards.reverse();
                    assert_eq!(backwards, shared);
                    threads.push((fork, shared));
                }
                _ => {
                    let message = json!({"role": "user", "content": step.to_string()});
                    threads[index]
                        .1
                        .push(app.post(format!("/v1/threads/{thread}/messages"), message).await.expect(201));
                }
            }
            let shown = threads.iter().flat_map(|(_, messages)| messages).map(|it| text(&it["content"]));
            assert_eq!(stored(app).await, shown.collect::<HashSet<_>>().len(), "after step {step}");
        }
        for deleted in
            together(threads.iter().map(|(thread, _)| app.delete(format!("/v1/threads/{thread}")))).await
        {
            deleted.expect(204);
        }
        assert_eq!((stored(app).await, app.db.count("runwire.forks").await), (0, 0));
    })
    .await;
}

#[tokio::test]
async fn a_fork_that_is_made_while_the_thread_with_its_messages_is_purged_is_whole() {
    scenario(CONFIG, async |app| {
        let (thread, originals) = conversation(app).await;
        let first = fork_at(app, &thread, &originals[6]).await;
        // The second fork stops just after it has noted which thread stores its messages.
        app.db
            .execute(
                "CREATE TABLE public.gate ();
                 CREATE FUNCTION public.wait() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM FROM public.gate; RETURN NULL; END $$;
                 CREATE TRIGGER wait AFTER INSERT ON runwire.forks FOR EACH ROW EXECUTE FUNCTION public.wait()",
            )
            .await;
        let mut lock = app.db.connect().await;
        sqlx::raw_sql("BEGIN; LOCK public.gate").execute(&mut lock).await.unwrap();
        let delete_meanwhile = async {
            app.db.until_blocked("fork_thread", 1).await;
            let release = async {
                app.db.until_blocked("purge_threads", 1).await;
                drop(lock);
            };
            tokio::join!(app.delete(format!("/v1/threads/{thread}")).into_future(), release).0.expect(204);
        };
        let (second, ()) = tokio::join!(fork(app, &first, json!({})).into_future(), delete_meanwhile);
        app.delete(format!("/v1/threads/{first}")).await.expect(204);
        let messages = app.messages(&id(&second.expect(201))).await;
        assert_eq!(pluck(&messages, "content"), pluck(&originals, "content"));
        assert_eq!(stored(app).await, 7);
    })
    .await;
}
