//! The three tools, and who has them.

use super::*;
use crate::tools::assert_error;

fn offered(app: &App) -> Value {
    let tools = last_request(app).json["tools"].clone();
    pluck(tools.as_array().into_iter().flatten().map(|tool| &tool["function"]), "name")
}

#[tokio::test]
async fn a_note_outlasts_its_thread_and_is_found_and_forgotten_on_another_node() {
    scenario(CONFIG, async |app| {
        let events =
            calling(app, app, remember("Has a cat\0").call("remember", json!({"text": "Has a cat\0"}))).await;
        let [note] = &app.list("/v1/memories").await[..] else { panic!("not one note") };
        let note_id = id(note);
        assert_eq!((&note["text"], &note["run_id"]), (&json!("Has a cat\0"), &events[0]["run_id"]));
        assert_eq!(
            pluck(events.of("tool_result"), "result"),
            json!([format!("Saved as {note_id}"), format!("Already saved as {note_id}")])
        );
        app.delete(format!("/v1/threads/{}", text(&events[0]["thread_id"]))).await.expect(204);

        let (other, query) = (app.add_node().await, json!({"query": "cats"}));
        let calls = Chat::new().call("search_memory", query.clone()).call("forget", json!({"id": note_id}));
        let events = calling(app, &other, calls.call("search_memory", query)).await;
        let results = pluck(events.of("tool_result"), "result");
        assert_contains(text(&results[0]), &format!("\n{note_id} \"Has a cat\\u0000\"\n"));
        assert_eq!(results[1], format!("Forgot {note_id}"));
        assert_eq!(results[2], "No note has any of these words.");
        assert_eq!(texts(app).await, json!([]));
    })
    .await;
}

#[tokio::test]
async fn a_bad_call_and_a_full_memory_are_errors_that_the_model_can_act_on() {
    scenario(&format!("{CONFIG}[limits]\nmemories_per_owner = 1"), async |app| {
        let first = add(app, "First").await;
        for (calls, code, cause) in [
            (remember(" "), "invalid_arguments", "text: must not be blank"),
            (remember(&"語".repeat(1001)), "invalid_arguments", "at most 1000 characters"),
            (Chat::new().call("search_memory", json!({})), "invalid_arguments", "query"),
            (Chat::new().call("forget", json!({"id": "first"})), "invalid_arguments", "no note with that id"),
            (remember("Second"), "failed", "full, at 1 notes"),
        ] {
            assert_error(calling(app, app, calls).await.one("tool_error"), code, cause);
        }
        let calls =
            Chat::new().call("forget", json!({"id": first})).call("remember", json!({"text": "Second"}));
        calling(app, app, calls.call("remember", json!({"text": "Third"}))).await.one("tool_error");
        assert_eq!(texts(app).await, json!(["Second"]));
    })
    .await;
}

#[tokio::test]
async fn only_an_agent_with_memory_has_it_and_a_run_can_narrow_its_tools() {
    scenario("", async |app| {
        add(app, "Likes tea").await;
        let sees_note = || last_request(app).json.to_string().contains("Likes tea");
        assert_eq!(calling(app, app, remember("No")).await.one("tool_error")["code"], "unknown_tool");
        assert!(offered(app) == json!([]) && !sees_note());
        app.post("/v1/runs", json!({"input": "Hi", "tools": ["forget"]})).await.error(400, "invalid_request");

        assert_eq!(app.put("/v1/agents/friend", json!({"memory": true})).await.expect(200)["memory"], true);
        app.run(json!({"input": "Hi", "agent": "friend"})).await;
        assert!(offered(app) == json!(["remember", "forget", "search_memory"]) && sees_note());
        app.run(json!({"input": "Hi", "agent": "friend", "tools": ["search_memory"]})).await;
        assert!(offered(app) == json!(["search_memory"]) && sees_note());
    })
    .await;
}

#[tokio::test]
async fn a_tool_that_has_one_of_the_names_keeps_it() {
    let config = r#"
        [agents.default]
        tools = ["remember"]
        [agents.both]
        memory = true
        tools = ["remember"]
        [tools.remember]
    "#;
    scenario(config, async |app| {
        for (agent, names) in [
            ("default", json!(["remember", "forget"])),
            ("both", json!(["remember", "forget", "search_memory"])),
        ] {
            app.provider.push(remember("Mine").call("forget", json!({})));
            let run =
                app.run(json!({"input": "Hi", "agent": agent, "client_tools": [{"name": "forget"}]})).await;
            assert_eq!(
                (offered(app), pluck(run["pending_actions"].as_array().unwrap(), "tool_name")),
                (names, json!(["forget"]))
            );
        }
        assert_eq!((app.tools.requests_to("/remember").len(), texts(app).await), (2, json!([])));
    })
    .await;
}

#[tokio::test]
async fn no_tool_or_prompt_reaches_another_owners_note_and_a_sub_agent_has_its_parents_owner() {
    let config = format!("{CONFIG}subagents = [\"helper\"]\n[agents.helper]\nmemory = true");
    let test = async |app: &App| {
        let (acme, globex) = (acting(app, "acme"), acting(app, "globex"));
        app.provider.push(Chat::new().call("helper", json!({"input": "Note it"})));
        calling(app, &acme, remember("Secret plan")).await;
        let note = id(&acme.list("/v1/memories").await[0]);

        let calls =
            Chat::new().call("search_memory", json!({"query": "plan"})).call("forget", json!({"id": note}));
        assert_error(calling(app, &globex, calls).await.one("tool_error"), "invalid_arguments", "no note");
        assert!(!last_request(app).json.to_string().contains("Secret"));

        // A run on an owner's thread is that owner's, whoever starts it.
        add(&app.with_key(ADMIN), "Secret of the admin").await;
        app.with_key(ADMIN).run_on(&globex.thread().await, json!({"input": "Hi"})).await;
        assert!(!last_request(app).json.to_string().contains("Secret"));
        assert_eq!((texts(&acme).await, texts(&globex).await), (json!(["Secret plan"]), json!([])));
    };
    Setup::new(&config).env("RUNWIRE_API_KEY", ADMIN).run(test).await;
}
