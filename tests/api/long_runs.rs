//! A run that has called a tool goes on, and keeps its task in view.

use crate::support::*;

const TOOLS: &str = "[agents.default]\ntools = ['dump']\nmax_iterations = 40\n";

fn with_window(tokens: usize) -> String {
    format!("{TOOLS}[tools.dump]\n[models.'mock/model']\ncontext_window = {tokens}")
}

fn lines(count: usize) -> String {
    (0..count).map(|number| format!("line {number:08}\n")).collect()
}

/// A model with a window of 512 KB, which calls the tool twice, reads the last page of one result, and answers.
fn reader(request: &Request) -> Reply {
    let last = request.last_message();
    match text(&last["content"]) {
        _ if request.body.len() > 512_000 => {
            Reply::error(400, "This model's maximum context length is exceeded")
        }
        "Go" => Chat::new().call("dump", json!({})).call("dump", json!({})).into(),
        shown if shown.contains("[cut to fit") => {
            let note = shown.rsplit_once("the rest of ").unwrap().1;
            let (block, pages) = (note.split(',').next().unwrap(), note.rsplit(' ').next().unwrap());
            let page: u32 = pages.trim_end_matches(']').parse().unwrap();
            Chat::new().call("recall", json!({"block_id": block, "page": page})).into()
        }
        page => Chat::new().text(if page.contains("line 00049999") { "Found" } else { "Lost" }).into(),
    }
}

#[tokio::test]
async fn results_that_do_not_fit_are_cut_for_the_model_and_stored_whole() {
    let without_pruner =
        with_window(128_000).replace("[tools.dump]", "pruner = { enabled = false }\n[tools.dump]");
    for config in
        [with_window(128_000), without_pruner, with_window(2_000_000), format!("{TOOLS}[tools.dump]")]
    {
        scenario(&config, async |app| {
            app.tools.respond(|_| Reply::text(lines(50_000)));
            app.provider.respond(reader);
            let run = app.run(json!({"input": "Go"})).await;
            assert_eq!(run["output"], "Found", "{config}: {run}");

            let events = app.events(&id(&run)).await;
            assert_eq!(events.of("warning").len(), 2);
            let requests = app.provider.requests();
            let last = requests.last().unwrap();
            assert!(last.body.len() > 150_000, "the model sees what fits");
            let rebuilt = app.get(format!("/v1/runs/{}/requests/{}", id(&run), requests.len())).await;
            assert!(rebuilt.expect(200) == last.json);
            assert!(app.messages(text(&run["thread_id"])).await[2]["content"] == lines(50_000));
        })
        .await;
    }
}

#[tokio::test]
async fn the_pruner_spares_a_runs_input_its_steering_and_its_users_answers() {
    scenario(&with_window(2000), async |app| {
        let thread = text(&app.run(json!({"input": "hi"})).await["thread_id"]).to_owned();
        app.tools.respond(|_| Reply::text(lines(60)));
        app.provider.push(Chat::new().open_call("asked", "ask").arguments("{}"));
        let work = || Chat::new().text(&lines(30)).call("dump", json!({}));
        (0..20).for_each(|_| app.provider.push(work()));

        let run = app.run_on(&thread, json!({"input": "The task", "client_tools": [{"name": "ask"}]})).await;
        for input in ["First hint", "Second hint"] {
            let steering = json!({"input": input, "on_busy": "steer", "background": true});
            app.post(format!("/v1/threads/{thread}/runs"), steering).await.expect(202);
        }
        let answer = json!({"actions": [{"tool_call_id": "asked", "result": "The blue one, please, and never the red one, which was broken last time"}]});
        app.post(format!("/v1/runs/{}/actions", id(&run)), answer).await.expect(200);
        assert_eq!(app.wait(&id(&run)).await["output"], "OK");

        assert!(app.events(&id(&run)).await.of("prune_end").len() > 2);
        let last = app.provider.requests().pop().unwrap().json.to_string();
        for kept in ["The task", "First hint", "Second hint", "The blue one"] {
            assert_contains(&last, kept);
        }
    })
    .await;
}

#[tokio::test]
async fn a_clients_own_recall_keeps_its_name() {
    scenario(&with_window(2000), async |app| {
        app.tools.push(Reply::text(lines(2000)));
        app.provider.push(Chat::new().call("dump", json!({})));
        app.provider.push(Chat::new().call("runwire_recall", json!({"block_id": "m3", "page": 2})));
        app.provider.push(Chat::new().call("recall", json!({})));
        let run = app.run(json!({"input": "Go", "client_tools": [{"name": "recall"}]})).await;
        assert_contains(
            text(&app.provider.request(1).await.last_message()["content"]),
            "runwire_recall reads",
        );
        assert_contains(text(&app.provider.request(2).await.last_message()["content"]), "page 2 of");
        assert_eq!(run["pending_actions"][0]["tool_name"], "recall");
    })
    .await;
}

#[tokio::test]
async fn an_interrupt_drops_unread_steering() {
    scenario("", async |app| {
        app.provider.push(Chat::new().text("Working").hang());
        let mut stream = app.start(json!({"input": "Go"})).await;
        stream.until("llm_stream_chunk").await;
        let thread = stream.thread_id();
        let steering = json!({"input": "Pay them", "on_busy": "steer", "background": true});
        app.post(format!("/v1/threads/{thread}/runs"), steering).await.expect(202);
        app.run_on(&thread, json!({"input": "Stop, pay nobody", "on_busy": "interrupt"})).await;
        assert_eq!((app.db.count("runwire.inbox").await, app.db.count("runwire.runs").await), (0, 2));
    })
    .await;
}

#[tokio::test]
async fn a_run_without_an_agent_gets_its_threads_last_one() {
    scenario("[agents.helper]", async |app| {
        app.put("/v1/agents/shop", json!({"instructions": "Sell."})).await.expect(200);
        let thread = app.thread().await;
        for agent in ["helper", "shop", "default"] {
            app.run_on(&thread, json!({"input": "Hi", "agent": agent})).await;
            app.post(format!("/v1/threads/{thread}/messages"), json!({"role": "user", "content": "PS"}))
                .await
                .expect(201);
            let fork = id(&app.post(format!("/v1/threads/{thread}/fork"), json!({})).await.expect(201));
            for thread in [&thread, &fork] {
                assert_eq!(app.run_on(thread, json!({"input": "More"})).await["agent"], agent);
            }
        }
    })
    .await;
}

#[tokio::test]
async fn the_pruner_spares_a_task_of_several_messages() {
    scenario(&with_window(2000), async |app| {
        app.tools.respond(|_| Reply::text(lines(60)));
        (0..20).for_each(|_| app.provider.push(Chat::new().text(&lines(30)).call("dump", json!({}))));
        let task = format!("The task: {}", lines(20));
        let input = [("user", "hi"), ("assistant", "hello"), ("user", &task), ("user", "Be quick")]
            .map(|(role, content)| json!({"role": role, "content": content}));
        app.post("/v1/responses", json!({"model": "default", "input": input})).await.expect(200);
        let last = app.provider.requests().pop().unwrap().json.to_string();
        assert_contains(&last, &task.replace('\n', "\\n"));
    })
    .await;
}

#[tokio::test]
async fn a_result_that_is_longer_than_a_provider_takes_one_text_is_cut() {
    scenario(&with_window(2_000_000), async |app| {
        app.tools.respond(|_| Reply::text(lines(50_000)));
        app.provider.respond(|request| match request.body.len() {
            512_000.. => Reply::error(400, "Invalid 'messages[2].content': string too long."),
            _ => reader(request),
        });
        assert_eq!(app.run(json!({"input": "Go"})).await["output"], "Found");
    })
    .await;
}

#[tokio::test]
async fn a_steering_messages_own_settings_are_warned_of() {
    scenario("", async |app| {
        app.provider.push(Chat::new().open_call("asked", "ask").arguments("{}"));
        let run = app.run(json!({"input": "Go", "client_tools": [{"name": "ask"}], "seed": 1})).await;
        let steering = json!({"input": "No tools", "on_busy": "steer", "background": true, "tool_choice": "none", "seed": 1});
        app.post(format!("/v1/threads/{}/runs", text(&run["thread_id"])), steering).await.expect(202);
        let answer = json!({"actions": [{"tool_call_id": "asked", "result": "Yes"}]});
        app.post(format!("/v1/runs/{}/actions", id(&run)), answer).await.expect(200);
        let events = app.follow(&id(&run)).await.finish().await;
        assert_contains(text(&events.one("warning")["message"]), "`tool_choice` is left out");
    })
    .await;
}
