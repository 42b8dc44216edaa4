//! People who share one key: whose thread a resent history joins, and whose notes a prompt holds.

use super::*;

const LOOKUP: &str = "[agents.default]\ntools = ['account']\n[tools.account]";

fn complete(app: &App, extra: &Value, system: &str, turns: &[&str]) -> Call {
    let turns =
        turns.iter().zip(["user", "assistant"].into_iter().cycle()).map(|(text, role)| said(role, text));
    let mut body = extra.clone();
    (body["model"], body["messages"]) =
        ("default".into(), [said("system", system)].into_iter().chain(turns).collect());
    app.post("/v1/chat/completions", body)
}

fn thread_of(response: &Response) -> String {
    response.expect(200);
    response.header("runwire-thread-id").unwrap().into()
}

#[tokio::test]
async fn a_history_joins_a_thread_only_if_it_can_be_no_others() {
    scenario(LOOKUP, async |app| {
        let (nobody, ann, bob) = (json!({}), json!({"user": "ann"}), json!({"safety_identifier": "bob"}));
        let cases = [
            ([(&ann, "You serve Ann"), (&bob, "You serve Bob")], true),
            ([(&ann, "You serve"), (&bob, "You serve")], true),
            ([(&nobody, "You serve Ann"), (&nobody, "You serve Bob")], true),
            ([(&nobody, "You serve"), (&nobody, "You serve")], false),
        ];
        for (index, (people, can_be_told_apart)) in cases.into_iter().enumerate() {
            let (hi, mut threads) = (format!("Hi {index}"), Vec::new());
            for (person, (extra, system)) in people.into_iter().enumerate() {
                app.provider.push(Chat::new().call("account", json!({})));
                app.tools.push(Reply::text(format!("Account of {person}")));
                threads.push(thread_of(&complete(app, extra, system, &[&hi]).await));
            }
            for (person, (extra, system)) in people.into_iter().enumerate() {
                let thread = thread_of(&complete(app, extra, system, &[&hi, "OK", "More"]).await);
                let sent = last_request(app).json.to_string();
                assert!(!sent.contains(&format!("Account of {}", 1 - person)), "case {index}: {sent}");
                assert_eq!(thread == threads[person], can_be_told_apart, "case {index}");
            }
        }
    })
    .await;
}

#[tokio::test]
async fn changed_system_messages_join_only_for_a_person_who_is_named() {
    scenario("", async |app| {
        for (extra, joins) in [(json!({}), false), (json!({"user": "ann"}), true)] {
            let first = thread_of(&complete(app, &extra, "It is Monday", &["Hi"]).await);
            let second = thread_of(&complete(app, &extra, "It is Tuesday", &["Hi", "OK", "More"]).await);
            assert_eq!(first == second, joins);
        }
    })
    .await;
}

#[tokio::test]
async fn notes_are_kept_apart_by_user_and_safety_identifier() {
    scenario("[agents.default]\nmemory = true\nsubagents = ['default']", async |app| {
        app.provider.push(Chat::new().call("remember", json!({"text": "Allergic to nuts"})));
        let first = id(&respond(app, json!({"input": "Hi", "user": "ann"})).await.expect(200));
        let note = app.list("/v1/memories").await.remove(0);
        assert_eq!(note["user"], "ann");

        for (mut body, knows) in [
            (json!({"safety_identifier": "ann", "user": "the-app"}), true),
            (json!({"previous_response_id": first}), true),
            (json!({"user": "bob"}), false),
            (json!({}), false),
        ] {
            app.provider.take_requests();
            app.provider.push(
                Chat::new()
                    .call("search_memory", json!({"query": "allergic"}))
                    .call("default", json!({"input": "Help"})),
            );
            body["input"] = "Hi".into();
            respond(app, body.clone()).await.expect(200);
            let seen: Vec<_> =
                app.provider.requests().iter().map(|it| it.json.to_string().contains("nuts")).collect();
            assert_eq!(seen, [knows; 3], "{body}");
        }

        app.provider.push(Chat::new().call("forget", json!({"id": note["id"]})));
        respond(app, json!({"input": "Hi", "user": "bob"})).await.expect(200);
        app.post("/v1/memories", json!({"text": "Likes tea", "user": "bob"})).await.expect(201);
        assert_eq!(app.list("/v1/memories?user=ann").await, [note]);
    })
    .await;
}

#[tokio::test]
async fn what_is_not_to_be_stored_is_never_listed_and_soon_deleted() {
    scenario("", async |app| {
        let stored = respond(app, json!({"input": "Kept"})).await;
        let conversation = format!("conv_{}", thread_of(&stored));
        for mut body in [json!({}), json!({"previous_response_id": stored.json()["id"]}), json!({"conversation": conversation})] {
            let has_history = body != json!({});
            (body["input"], body["store"]) = ("Private".into(), false.into());
            respond(app, body).await.expect(200);
            assert_eq!(last_request(app).json.to_string().contains("Kept"), has_history);
        }
        complete(app, &json!({"store": false}), "Serve", &["Kept", "OK", "Private"]).await.expect(200);

        let tools = json!([{"type": "function", "name": "ask"}]);
        app.provider.push(Chat::new().open_call("c1", "ask").arguments("{}"));
        let paused = respond(app, json!({"input": "Private", "store": false, "tools": tools})).await;
        let input = json!([said("user", "Private"), paused.json()["output"][0], {"type": "function_call_output", "call_id": "c1", "output": "yes"}]);
        assert_eq!(thread_of(&respond(app, json!({"input": input, "store": false, "tools": tools})).await), thread_of(&paused));

        assert_eq!((app.list("/v1/threads").await.len(), app.list("/v1/runs").await.len()), (1, 1));
        app.db.execute("UPDATE runwire.runs SET ended_at = ended_at - interval '30 seconds'").await;
        eventually("the threads to go", async || app.db.count("runwire.messages").await == 2).await;
        assert_eq!(pluck(&app.messages(&thread_of(&stored)).await, "content"), json!(["Kept", "OK"]));
    })
    .await;
}

#[tokio::test]
async fn a_history_whose_own_run_is_gone_or_temporary_does_not_join_another() {
    scenario("", async |app| {
        for (first, greeting) in [(json!({}), "Hi"), (json!({"store": false}), "Hello")] {
            let own = thread_of(&complete(app, &first, "Help.", &[greeting]).await);
            let other = thread_of(&complete(app, &json!({}), "Help.", &[greeting]).await);
            if first == json!({}) {
                app.delete(format!("/v1/threads/{own}")).await.expect(204);
            }
            assert_ne!(
                thread_of(&complete(app, &json!({}), "Help.", &[greeting, "OK", "More"]).await),
                other
            );
        }
    })
    .await;
}
